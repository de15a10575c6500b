//! Drawing the board, at the largest size that fits.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use sudoku::grid::{Candidate, Cell, Digit};
use sudoku::render::Focus;

use super::app::App;

/// Lines kept for the title above the board, and for the status and a message below it.
const ABOVE: u16 = 1;
const BELOW: u16 = 4;

#[derive(Clone, Copy)]
pub struct Geometry {
    /// The size of a cell.
    width: u16,
    height: u16,
    /// The thickness of the lines within a box.
    gap: u16,
}

impl Geometry {
    const SIZES: [Self; 3] = [
        Self { width: 7, height: 3, gap: 1 },
        Self { width: 7, height: 3, gap: 0 },
        Self { width: 5, height: 1, gap: 0 },
    ];

    pub fn fitting(screen: Rect) -> Option<Self> {
        Self::SIZES
            .into_iter()
            .find(|size| size.area().right() <= screen.width && size.area().bottom() + BELOW <= screen.height)
    }

    pub fn area(self) -> Rect {
        Rect::new(0, ABOVE, self.offset(9, self.width), self.offset(9, self.height))
    }

    pub fn cell_at(self, position: Position) -> Option<Cell> {
        Cell::all().find(|&cell| self.cell(cell).contains(position))
    }

    /// How far from the board's edge the cell at this place starts, for cells of this size.
    fn offset(self, place: usize, size: u16) -> u16 {
        let (place, boxes) = (place as u16, place as u16 / 3);
        1 + place * size + boxes + (place - boxes) * self.gap
    }

    fn cell(self, cell: Cell) -> Rect {
        Rect::new(
            self.offset(cell.column(), self.width),
            ABOVE + self.offset(cell.row(), self.height),
            self.width,
            self.height,
        )
    }

    pub fn draw(self, buffer: &mut Buffer, app: &App) {
        self.draw_lines(buffer);
        let focus = app.focus();
        Cell::all().for_each(|cell| self.draw_cell(buffer, app, &focus, cell));
    }

    fn draw_lines(self, buffer: &mut Buffer) {
        // Which of the four heavy lines lies at this offset or, as 4, that a thin one does.
        let line = |offset: u16, size: u16| {
            let place =
                (0..=9).find(|&place| self.offset(place, size) == offset + 1 && (place % 3 == 0 || self.gap > 0))?;
            Some(if place % 3 == 0 { place / 3 } else { 4 })
        };
        const CROSSINGS: [[&str; 5]; 5] = [
            ["┏", "┳", "┳", "┓", "┯"],
            ["┣", "╋", "╋", "┫", "┿"],
            ["┣", "╋", "╋", "┫", "┿"],
            ["┗", "┻", "┻", "┛", "┷"],
            ["┠", "╂", "╂", "┨", "┼"],
        ];
        for position in self.area().positions() {
            let symbol = match (line(position.y - ABOVE, self.height), line(position.x, self.width)) {
                (Some(across), Some(down)) => CROSSINGS[across][down],
                (Some(4), None) => "─",
                (Some(_), None) => "━",
                (None, Some(4)) => "│",
                (None, Some(_)) => "┃",
                (None, None) => " ",
            };
            buffer[position].set_symbol(symbol);
        }
    }

    /// A cell reads `[*5!]`: the cursor's brackets, a hint's star, the digit, and a fault's mark.
    fn draw_cell(self, buffer: &mut Buffer, app: &App, focus: &Focus, cell: Cell) {
        let (area, board) = (self.cell(cell), app.board());
        let (x, y) = (area.x + self.width / 2, area.y + self.height / 2);
        let (marks, mut reach) = (board.marks(cell), 1);
        match board.digits().get(cell) {
            Some(digit) if board.givens().contains(cell) => {
                buffer.set_string(x, y, digit.to_string(), Style::new().bold())
            }
            Some(digit) => buffer.set_string(x, y, digit.to_string(), Style::new().italic().underlined().cyan()),
            None if marks.is_empty() => buffer.set_string(x, y, "·", Style::new().dim()),
            None if self.height == 1 => buffer.set_string(x, y, ":", Style::new()),
            None => {
                for (place, digit) in (0..).zip(Digit::all()) {
                    let (symbol, style) = if marks.contains(digit) {
                        (digit.to_string(), mark_style(focus, Candidate { cell, digit }))
                    } else {
                        ("·".to_owned(), Style::new().dim())
                    };
                    buffer.set_string(x - 1 + place % 3, y - 1 + place / 3, symbol, style);
                }
                reach = 2;
            }
        }
        if focus.eliminations.iter().any(|gone| gone.cell == cell) {
            buffer.set_string(x - reach, y, "-", Style::new().red().bold());
        } else if focus.cells.contains(cell) || focus.placements.iter().any(|placed| placed.cell == cell) {
            buffer.set_string(x - reach, y, "*", Style::new().green().bold());
        }
        if app.faults.contains(cell) {
            buffer.set_string(x + reach, y, "!", Style::new().bold());
            buffer.set_style(area, Style::new().red());
        }
        if cell == app.cursor {
            buffer.set_string(area.x, y, "[", Style::new());
            buffer.set_string(area.right() - 1, y, "]", Style::new());
            buffer.set_style(area, Style::new().reversed());
        }
    }
}

fn mark_style(focus: &Focus, candidate: Candidate) -> Style {
    if focus.eliminations.contains(&candidate) {
        Style::new().red().crossed_out()
    } else if focus.pattern.contains(&candidate) {
        Style::new().green().bold()
    } else {
        Style::new().dim()
    }
}
