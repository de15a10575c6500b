//! Putting grids on a page.

use sudoku::format::{Format, Puzzle};
use sudoku::grid::{Digits, Grid};
use sudoku::job::Height;
use sudoku::render::ascii;
use sudoku::render::pdf::Sheet;
use sudoku::solve::Solver;

use crate::input::batch::Item;
use crate::output::page::{Located, Page};
use crate::run::{BULK, FEW};

/// Prints grids in the way that was asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Printer {
    Text(Format),
    /// Each in the format that it came in.
    AsRead,
    Svg,
    Pdf {
        with_answers: bool,
    },
}

impl Printer {
    /// How many puzzles to take at a time. A booklet finds the level of each, which is slower.
    pub const fn batch_size(self) -> usize {
        if matches!(self, Self::Pdf { .. }) { FEW } else { BULK }
    }

    /// Whether a puzzle that came in this format goes out as a `line`.
    #[inline]
    pub fn prints_lines(self, came_in: Format) -> bool {
        matches!(self, Self::Text(Format::Line | Format::Sdm))
            || self == Self::AsRead && came_in == Format::Line
    }

    /// The item's puzzle. If it could not be read, that is reported instead.
    #[inline]
    pub fn read<'a>(self, page: &mut Page, item: &'a Item) -> Option<Located<'a>> {
        match &item.record {
            Err(error) if self.prints_lines(error.format().unwrap_or(Format::Grid)) => {
                page.read_in_line(item)
            }
            _ => page.read(item),
        }
    }

    /// Prints `digits`, whose whole position `grid` gives for the formats that need more.
    #[inline]
    pub fn print(
        self,
        page: &mut Page,
        puzzle: &Puzzle,
        digits: &Digits,
        grid: impl FnOnce() -> Grid,
    ) {
        let came_in = puzzle.format();
        if self.prints_lines(came_in) {
            page.begin(Height::OneLine);
            let blank = if self == Self::Text(Format::Sdm) { b'0' } else { b'.' };
            let values: &[u8; 81] = digits.as_ref();
            page.text
                .extend(values.iter().map(|&value| if value == 0 { blank } else { b'0' + value }));
            page.push("\n");
        } else {
            self.print_grid(page, came_in, grid());
        }
    }

    fn print_grid(self, page: &mut Page, came_in: Format, grid: Grid) {
        let format = match self {
            Self::Text(format) => format,
            Self::AsRead => came_in,
            Self::Svg => return page.sheets.push(Sheet::new(grid)),
            Self::Pdf { with_answers } => return page.sheets.push(sheet(grid, with_answers)),
        };
        page.begin(if format.is_one_line() { Height::OneLine } else { Height::Tall });
        page.push(match format {
            Format::Grid => ascii::grid(&grid, page.look.ink),
            Format::Csv if page.look.with_tabs => format.write(&grid).replace(',', "\t"),
            _ => format.write(&grid),
        });
    }
}

/// A booklet's puzzle, with the level and the answer of its givens if they are proper.
fn sheet(grid: Grid, with_answer: bool) -> Sheet {
    // In a Sukaku, it takes the pencil marks too.
    let puzzles = [Grid::from(grid.digits().only_in(grid.givens())), grid.clone()];
    let proper = |puzzle| Solver::new(puzzle).ok().filter(Solver::is_unique);
    let solver =
        puzzles.into_iter().take(if grid.entries().is_empty() { 2 } else { 1 }).find_map(proper);
    let mut sheet = Sheet::new(grid);
    sheet.level = solver.as_ref().map(|solver| solver.logic().level(solver.grid()));
    sheet.answer = solver
        .filter(|_| with_answer)
        .map(|solver| Grid::new(*solver.solution(), sheet.grid.givens()));
    sheet
}
