use std::path::Path;

use super::frame;
use crate::grid::{Cell, Digits, Grid, by_name};

/// A text format that puzzles can be written in. Each reads back as the same puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The framed ASCII grid.
    Grid,
    /// 81 characters, with `.` for a blank.
    Line,
    /// Nine lines of nine characters, with `.` for a blank.
    Dots,
    /// Nine lines of nine numbers between spaces, with `0` for a blank.
    Spaces,
    /// Nine lines of nine numbers between commas, with `0` for a blank.
    Csv,
    /// The framed grid of pencil marks. A cell's last candidate reads back as its digit, unless a
    /// peer lists it too.
    Candidates,
    /// HoDoKu's library line, the only format that keeps givens, entries and pencil marks apart.
    Hodoku,
    /// 81 digits, with `0` for a blank, as other programs need in an `.sdm` file.
    Sdm,
    /// Our typed format, which holds any size and rules.
    Variant,
    /// A link to f-puzzles, which SudokuPad opens too.
    Link,
    /// A link to SudokuPad, which shows any rule.
    SudokuPad,
}

by_name!(Format, "a format, such as line or csv");

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Grid,
        Self::Line,
        Self::Dots,
        Self::Spaces,
        Self::Csv,
        Self::Candidates,
        Self::Hodoku,
        Self::Sdm,
        Self::Variant,
        Self::Link,
        Self::SudokuPad,
    ];

    /// The name that the command line uses.
    pub const fn name(self) -> &'static str {
        [
            "grid",
            "line",
            "dots",
            "spaces",
            "csv",
            "candidates",
            "hodoku",
            "sdm",
            "variant",
            "link",
            "sudokupad",
        ][self as usize]
    }

    /// The format that a file's extension implies.
    pub fn from_extension(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "sudoku" | "csv" => Some(Self::Csv),
            "sdk" => Some(Self::Dots),
            "sdm" => Some(Self::Sdm),
            "hodoku" => Some(Self::Hodoku),
            "variant" => Some(Self::Variant),
            _ => None,
        }
    }

    /// Whether a puzzle takes one line. Puzzles in the other formats need an empty line between
    /// them.
    pub const fn is_one_line(self) -> bool {
        matches!(self, Self::Line | Self::Sdm | Self::Hodoku | Self::Link | Self::SudokuPad)
    }

    /// The text of a position, ending with a newline.
    pub fn write(self, grid: &Grid) -> String {
        match self {
            Self::Grid => frame::draw(|cell| frame::digit(grid, cell)),
            Self::Candidates => frame::draw(|cell| frame::candidates(grid, cell)),
            Self::Hodoku => library_line(grid),
            Self::Variant | Self::Link | Self::SudokuPad => {
                self.write_variant(&grid.into()).unwrap_or_default()
            }
            _ => self.write_digits(grid.digits()).unwrap_or_default(),
        }
    }

    /// The same for a format that has only a grid's digits, and so needs no candidates worked out.
    pub fn write_digits(self, digits: &Digits) -> Option<String> {
        match self {
            Self::Line => Some(format!("{digits}\n")),
            Self::Sdm => Some(format!("{digits}\n").replace('.', "0")),
            Self::Dots => Some(rows(digits, b'.', None)),
            Self::Spaces => Some(rows(digits, b'0', Some(b' '))),
            Self::Csv => Some(rows(digits, b'0', Some(b','))),
            _ => None,
        }
    }
}

fn rows(digits: &Digits, blank: u8, separator: Option<u8>) -> String {
    let mut text = Vec::with_capacity(2 * 81);
    for row in digits.values().as_chunks::<9>().0 {
        let symbols = row.map(|digit| if digit == 0 { blank } else { b'0' + digit });
        match separator {
            Some(separator) => {
                let mut fields = symbols.map(|symbol| [symbol, separator]);
                fields[8][1] = b'\n';
                text.extend_from_slice(fields.as_flattened());
            }
            None => {
                text.extend_from_slice(&symbols);
                text.push(b'\n');
            }
        }
    }

    String::from_utf8(text).unwrap_or_default()
}

fn library_line(grid: &Grid) -> String {
    let entries = grid.entries();
    let unmarked = Grid::from(*grid.digits());
    let mut cells = String::new();
    let mut removed = Vec::new();
    for cell in Cell::all() {
        cells += if entries.contains(cell) { "+" } else { "" };
        cells += &frame::digit(grid, cell);
        let gone = unmarked.candidates(cell) - grid.candidates(cell);
        removed.extend(
            gone.iter().map(|digit| format!("{digit}{}{}", cell.row() + 1, cell.column() + 1)),
        );
    }
    removed.sort();
    format!(":0000:x:{cells}:{}::\n", removed.join(" "))
}
