//! Where the board's cells and the words around it go, at the largest size that fits.

use ratatui::layout::{Position, Rect};
use sudoku::grid::Cell;

/// The columns for the rows' numbers.
const LEFT: u16 = 1;
/// The least room for words: lines below the board, or columns beside it.
const LINES_BELOW: u16 = 4;
const COLUMNS_BESIDE: u16 = 20;

#[derive(Clone, Copy)]
pub struct Geometry {
    /// The size of a cell.
    pub width: u16,
    pub height: u16,
    /// The thickness of the lines within a box.
    pub gap: u16,
}

impl Geometry {
    /// Nine pencil marks take three lines of three, or two of five, which just fits 80x24. The
    /// smallest size shows none.
    const SIZES: [Self; 4] = [
        Self { width: 7, height: 3, gap: 1 },
        Self { width: 7, height: 3, gap: 0 },
        Self { width: 6, height: 2, gap: 0 },
        Self { width: 5, height: 1, gap: 0 },
    ];

    pub fn fitting(screen: Rect) -> Option<Self> {
        Self::SIZES.into_iter().find(|size| size.words(screen).is_some())
    }

    /// The board. The columns' numbers are on the line above it.
    pub fn area(self) -> Rect {
        Rect::new(LEFT, 1, self.offset(9, self.width), self.offset(9, self.height))
    }

    /// The room for messages and keys: beside the board, or else below it. The last line is the
    /// status line.
    pub fn words(self, screen: Rect) -> Option<Rect> {
        let board = self.area();
        let (spare_width, spare_height) = (
            screen.width.checked_sub(board.right())?,
            screen.height.checked_sub(board.bottom() + 1)?,
        );
        let beside =
            Rect::new(board.right() + 1, 0, spare_width.saturating_sub(1), screen.height - 1);
        let below = Rect::new(0, board.bottom(), screen.width, spare_height);
        [(spare_width >= COLUMNS_BESIDE, beside), (spare_height + 1 >= LINES_BELOW, below)]
            .into_iter()
            .find_map(|(fits, area)| fits.then_some(area))
    }

    pub fn cell_at(self, position: Position) -> Option<Cell> {
        Cell::all().find(|&cell| self.cell(cell).contains(position))
    }

    /// How far from the board's edge the cell at this place starts, for cells of this size.
    pub fn offset(self, place: usize, size: u16) -> u16 {
        let (place, boxes) = (place as u16, place as u16 / 3);
        1 + place * size + boxes + (place - boxes) * self.gap
    }

    pub fn cell(self, cell: Cell) -> Rect {
        let board = self.area();
        Rect::new(
            board.x + self.offset(cell.column(), self.width),
            board.y + self.offset(cell.row(), self.height),
            self.width,
            self.height,
        )
    }

    /// Where a cell's digit goes.
    pub fn middle(self, cell: Cell) -> Position {
        let area = self.cell(cell);
        Position::new(area.x + self.width / 2, area.y + (self.height - 1) / 2)
    }
}
