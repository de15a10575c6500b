//! Putting grids on a page.

use sudoku::format::{Format, Puzzle};
use sudoku::grid::{Digits, Grid};
use sudoku::job::{Height, Remark};
use sudoku::render::ascii;
use sudoku::render::pdf::Sheet;
use sudoku::solve::Solver;
use sudoku::variant::Variant;

use crate::input::batch::Item;
use crate::output::page::{Located, Page};
use crate::output::print::{Medium, Needs};
use crate::run::{BULK, FEW};

/// Prints grids in the way that was asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Printer {
    Text(Format),
    /// Each in the format that it came in.
    AsRead,
    Picture(Medium),
    Pdf(Needs),
}

impl Printer {
    /// How many puzzles to take at a time. A booklet finds the level of each, which is slower.
    pub const fn batch_size(self) -> usize {
        if matches!(self, Self::Pdf(_)) { FEW } else { BULK }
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
            self.print_grid(page, puzzle, grid());
        }
    }

    pub fn print_variant(self, page: &mut Page, located: Located, grid: &Variant) {
        let format = match self {
            Self::Text(format) => format,
            Self::AsRead => located.puzzle.format(),
            Self::Picture(_) => return page.sheets.push(Sheet::of_variant(grid.clone(), None)),
            Self::Pdf(needs) => {
                return page
                    .sheets
                    .push(variant_sheet(grid, needs.answer).with_fields_of(located.puzzle));
            }
        };
        let text = match format.write_variant(grid) {
            Ok(text) if format == Format::Csv && page.look.with_tabs => text.replace(',', "\t"),
            Ok(text) => text,
            Err(refusal) => return page.remark(located, Remark::Unfit(refusal.to_string())),
        };
        page.begin(if format.is_one_line() { Height::OneLine } else { Height::Tall });
        page.push(text);
        page.is_lossy |= !format.keeps_rules_of(grid);
        // A solution has no more need of its rules, and a framed grid shows them.
        if !format.keeps_rules_of(grid) && !grid.values().is_full() && format != Format::Grid {
            let warning = format!(
                "the {format} format drops this puzzle's rules; --format variant keeps them"
            );
            page.remark(located, Remark::Warning(warning));
        }
    }

    fn print_grid(self, page: &mut Page, puzzle: &Puzzle, grid: Grid) {
        let format = match self {
            Self::Text(format) => format,
            Self::AsRead => puzzle.format(),
            Self::Picture(_) => return page.sheets.push(Sheet::new(grid)),
            Self::Pdf(needs) => return page.sheets.push(sheet(grid, needs).with_fields_of(puzzle)),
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
fn sheet(grid: Grid, needs: Needs) -> Sheet {
    // In a Sukaku, it takes the pencil marks too.
    let puzzles = [Grid::from(grid.digits().only_in(grid.givens())), grid.clone()];
    let proper = |puzzle| Solver::new(puzzle).ok().filter(Solver::is_unique);
    let solver =
        puzzles.into_iter().take(if grid.entries().is_empty() { 2 } else { 1 }).find_map(proper);
    let mut sheet = Sheet::new(grid);
    sheet.level = solver.as_ref().map(|solver| solver.logic().level(solver.grid()));
    let rating = solver.as_ref().filter(|_| needs.rating).and_then(Solver::rating);
    sheet.rating = rating.map(|rating| rating.difficulty);
    sheet.answer = solver
        .filter(|_| needs.answer)
        .map(|solver| Grid::new(*solver.solution(), sheet.grid.givens()));
    sheet
}

/// A booklet's variant, with the level and the answer of its givens if they are proper.
fn variant_sheet(grid: &Variant, with_answer: bool) -> Sheet {
    let puzzle = grid.with_values(grid.givens());
    let only = <[_; 1]>::try_from(puzzle.solutions().take(2).collect::<Vec<_>>()).ok();
    let level = only.as_ref().and_then(|_| puzzle.level());
    let answer = only.filter(|_| with_answer).map(|[solution]| puzzle.with_values(solution));
    let mut sheet = Sheet::of_variant(grid.clone(), answer);
    sheet.level = level;
    sheet
}
