//! Putting grids on a page.

use sudoku::format::{AnyPuzzle, Format};
use sudoku::job::BULK;
use sudoku::job::{Height, Remark};
use sudoku::render::ascii;
use sudoku::render::pdf::Sheet;
use sudoku::variant::Values;

use crate::input::batch::FEW;
use crate::input::batch::Item;
use crate::output::page::{Located, Page};
use crate::output::print::{Medium, Needs};
use crate::output::sheet;

/// Prints grids in the way that was asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Printer {
    /// In this format, even if that leaves out a puzzle's rules.
    Text(Format),
    /// In the format that the name of the output implies. A puzzle whose rules it cannot hold is refused.
    Implied(Format),
    /// In this format, or in one that holds a puzzle's rules.
    Usual(Format),
    /// Each in the format that it came in, or in one that holds its rules.
    AsRead,
    Picture(Medium),
    Pdf(Needs),
}

/// What a grid is to the puzzle that it is printed for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Puzzle,
    Solution,
}

impl Printer {
    /// How many puzzles to take at a time. A booklet finds the level of each, which is slower.
    pub const fn batch_size(self) -> usize {
        if matches!(self, Self::Pdf(_)) { FEW } else { BULK }
    }

    /// The format for a puzzle that came in this one, if it goes out as text.
    #[inline]
    pub const fn format(self, came_in: Format) -> Option<Format> {
        match self {
            Self::Text(format) | Self::Implied(format) | Self::Usual(format) => Some(format),
            Self::AsRead => Some(came_in),
            Self::Picture(_) | Self::Pdf(_) => None,
        }
    }

    /// Whether a puzzle that came in this format goes out as one line of digits.
    #[inline]
    const fn prints_lines(self, came_in: Format) -> bool {
        matches!(self.format(came_in), Some(Format::Line | Format::Sdm))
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

    /// Prints a grid's `values`. `position` gives all the rest, for the formats that need it.
    #[inline(always)]
    pub fn print(
        self,
        page: &mut Page,
        located: Located,
        role: Role,
        values: &Values,
        position: impl FnOnce() -> AnyPuzzle,
    ) {
        let puzzle = located.puzzle;
        if puzzle.is_bare()
            && self.prints_lines(puzzle.format())
            && let Ok(cells) = <&[u8; 81]>::try_from(values.as_slice())
        {
            let blank = if self.format(puzzle.format()) == Some(Format::Sdm) { b'0' } else { b'.' };
            let mut line = [b'\n'; 82];
            for (byte, &digit) in line.iter_mut().zip(cells) {
                *byte = if digit == 0 { blank } else { b'0' + digit };
            }
            page.begin(Height::OneLine);
            page.push(line);
        } else if let Some(rows) = self.as_plain_rows(page, puzzle, values) {
            page.begin(Height::Tall);
            page.push(rows);
        } else {
            self.print_position(page, located, role, &position());
        }
    }

    /// The text of a classic grid, if it is to be only rows of digits.
    fn as_plain_rows(self, page: &Page, puzzle: &AnyPuzzle, values: &Values) -> Option<String> {
        let format =
            self.format(puzzle.format()).filter(|_| puzzle.is_bare() && !page.look.with_tabs)?;
        format.write_digits(&values.digits()?)
    }

    /// Prints a puzzle that has no answer, if line n of the output must stay puzzle n.
    pub fn pass_through(self, page: &mut Page, located: Located) {
        let puzzle = located.puzzle;
        match puzzle.as_written() {
            _ if !self.prints_lines(puzzle.format()) => {}
            Some(written) if self == Self::AsRead && puzzle.classic().is_none() => {
                page.line(written)
            }
            _ => self.print(page, located, Role::Solution, &puzzle.values(), || puzzle.clone()),
        }
    }

    fn print_position(self, page: &mut Page, located: Located, role: Role, position: &AnyPuzzle) {
        let format = match self {
            Self::Picture(_) => {
                return page.sheets.push(Sheet::new(position.position().into_owned()));
            }
            Self::Pdf(needs) => return sheet::add(page, located, position, needs),
            // A typed puzzle's answer is for a person to read.
            Self::AsRead
                if role == Role::Solution && located.puzzle.format() == Format::Variant =>
            {
                Format::Grid
            }
            Self::AsRead => located.puzzle.format(),
            Self::Text(format) | Self::Implied(format) | Self::Usual(format) => format,
        };

        let whole = format.or_one_that_holds(position);
        let format = match self {
            _ if whole == format || role == Role::Solution => format,
            Self::Text(_) => format,
            Self::Implied(_) => {
                let refusal = format!(
                    "the {format} format cannot hold this puzzle's rules; name the file .variant, or ask for its digits alone with --format {format}"
                );
                return page.remark(located, Remark::Unfit(refusal));
            }
            _ => whole,
        };
        page.is_lossy |= whole != format;

        let text = match format {
            Format::Grid => Ok(ascii::puzzle(position, page.look.ink)),
            Format::Csv if page.look.with_tabs => {
                format.write_any(position).map(|text| text.replace(',', "\t"))
            }
            _ => format.write_any(position),
        };
        match text {
            Ok(text) => {
                page.begin(if format.is_one_line() { Height::OneLine } else { Height::Tall });
                page.push(text);
            }
            Err(refusal) => page.remark(located, Remark::Unfit(refusal.to_string())),
        }
    }
}
