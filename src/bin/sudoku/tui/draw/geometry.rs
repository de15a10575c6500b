//! Where the board's cells and the words around it go, at the largest size that fits.

use ratatui::layout::{Position, Rect, Size};
use sudoku::render::scene::Scene;
use sudoku::variant::Spot;

/// The least room for words: lines below the board, or columns beside it.
const LINES_BELOW: u16 = 4;
const COLUMNS_BESIDE: u16 = 20;
/// The room on each side of the board for clues that stand outside it.
const MARGIN: Size = Size::new(4, 1);

#[derive(Clone, Copy)]
pub struct Geometry {
    /// The size of a cell.
    pub width: u16,
    pub height: u16,
    /// Whether there is room for a line between any two cells, and not just between boxes.
    pub is_ruled: bool,
    /// The number of rows and of columns.
    pub size: u16,
    boxes: Size,
    margin: Size,
}

impl Geometry {
    /// The ways to lay a scene out, largest first. Cages, walls and signs need a line between all cells.
    fn all(scene: &Scene) -> Vec<Self> {
        let size = scene.size as u16;
        let (rows, columns) = scene.boxes.unwrap_or((1, 1));
        let margin = if scene.has_margin() { MARGIN } else { Size::ZERO };
        let boxes = Size::new(columns.into(), rows.into());
        let of = |(width, height, is_ruled)| Self { width, height, is_ruled, size, boxes, margin };

        // Nine pencil marks take three lines of three, or two of five, which just fits 80x24.
        let tall = if size > 9 { 4 } else { 3 };
        let narrow = (size.div_ceil(2) + 1).max(6);
        let mut sizes = vec![(7, tall, true)];
        if scene.boxes.is_some() && scene.figures.is_empty() {
            sizes.extend([(7, tall, false), (narrow, 2, false), (5, 1, false)]);
            sizes.extend((size > 9).then_some((3, 1, false)));
        } else {
            sizes.extend([(narrow | 1, 2, true), (5, 1, true), (3, 1, true)]);
        }
        sizes.into_iter().map(of).collect()
    }

    pub fn fitting(screen: Rect, scene: &Scene) -> Option<Self> {
        Self::all(scene).into_iter().find(|geometry| geometry.words(screen).is_some())
    }

    /// The smallest window that shows a scene, with its words below it.
    pub fn least_window(scene: &Scene) -> Size {
        let smallest = Self::all(scene).pop().map(Self::outer_corner).unwrap_or_default();
        Size::new(smallest.x, smallest.y + LINES_BELOW)
    }

    /// The board. The numbers of its rows and columns are at the left and the top of the screen.
    pub fn area(self) -> Rect {
        let numbers = if self.size > 9 { 2 } else { 1 };
        Rect::new(
            numbers + self.margin.width,
            1 + self.margin.height,
            self.left_of(self.size),
            self.top_of(self.size),
        )
    }

    fn outer_corner(self) -> Position {
        Position::new(
            self.area().right() + self.margin.width,
            self.area().bottom() + self.margin.height,
        )
    }

    /// The room for messages and keys: beside the board, or else below it. The last line is the
    /// status line.
    pub fn words(self, screen: Rect) -> Option<Rect> {
        let corner = self.outer_corner();
        let spare_width = screen.width.checked_sub(corner.x)?;
        let spare_height = screen.height.checked_sub(corner.y + 1)?;
        if spare_width >= COLUMNS_BESIDE {
            return Some(Rect::new(corner.x + 1, 0, spare_width - 1, screen.height - 1));
        }
        (spare_height + 1 >= LINES_BELOW)
            .then(|| Rect::new(0, corner.y, screen.width, spare_height))
    }

    pub fn cell_at(self, position: Position) -> Option<Spot> {
        let size = usize::from(self.size);
        let mut cells = (0..size * size).filter_map(|place| Spot::new(place / size, place % size));
        cells.find(|&cell| self.cell(cell).contains(position))
    }

    /// Whether there is room for a line to the left of a column.
    pub const fn has_line_left_of(self, column: u16) -> bool {
        self.is_ruled || column.is_multiple_of(self.boxes.width)
    }

    /// Whether there is room for a line above a row.
    pub const fn has_line_above(self, row: u16) -> bool {
        self.is_ruled || row.is_multiple_of(self.boxes.height)
    }

    /// How far from the board's left edge a column starts.
    pub fn left_of(self, column: u16) -> u16 {
        let lines = if self.is_ruled { column } else { column / self.boxes.width };
        1 + lines + column * self.width
    }

    /// How far from the board's top a row starts.
    pub fn top_of(self, row: u16) -> u16 {
        let lines = if self.is_ruled { row } else { row / self.boxes.height };
        1 + lines + row * self.height
    }

    pub fn cell(self, cell: Spot) -> Rect {
        let board = self.area();
        Rect::new(
            board.x + self.left_of(cell.column().into()),
            board.y + self.top_of(cell.row().into()),
            self.width,
            self.height,
        )
    }

    /// Where a cell's digit goes.
    pub fn middle(self, cell: Spot) -> Position {
        let area = self.cell(cell);
        Position::new(area.x + self.width / 2, area.y + (self.height - 1) / 2)
    }

    /// The place just outside a cell, by a step down and across: on its side, or on its corner.
    pub fn edge(self, cell: Spot, (down, across): (i32, i32)) -> Position {
        let (area, middle) = (self.cell(cell), self.middle(cell));
        let x = match across {
            ..0 => area.x - 1,
            0 => middle.x,
            1.. => area.right(),
        };
        let y = match down {
            ..0 => area.y - 1,
            0 => middle.y,
            1.. => area.bottom(),
        };
        Position::new(x, y)
    }
}
