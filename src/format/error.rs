use std::ops::Range;

use super::{Format, Original};

/// Why a puzzle could not be read, and where. It displays as the cause alone, with no control
/// characters.
#[derive(Debug, thiserror::Error)]
#[error("{}{}", .0.part, .0.cause)]
pub struct ReadError(Box<Inner>);

/// The sort of fault that a [`ReadError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The source could not be read.
    Io(std::io::ErrorKind),
    /// The input holds no puzzle at all.
    NoPuzzle,
    /// It is a kind of file that is not read, such as Parquet.
    NotText,
    /// It is past one of the stated limits.
    OverLimit,
    /// The grid has this many rows and columns, and not nine.
    OtherSize(usize),
    /// It could be read in more than one way.
    Ambiguous,
    /// It lacks the column that was asked for.
    NoSuchColumn,
    /// A record is damaged or has lost its puzzle.
    Malformed,
    /// The puzzle has rules beyond the classic ones, and the reader was not to take those.
    OtherRules,
    /// The input has, or may have, a rule or a digit that was not read.
    Unread,
    /// The time ran out before it was known that nothing is missing.
    TimedOut,
}

#[derive(Debug)]
struct Inner {
    cause: Cause,
    /// Words that name its file or sheet, if it is in an archive or a workbook.
    part: String,
    line: Option<u64>,
    spot: Option<Spot>,
    format: Option<Format>,
    original: Option<Box<Original>>,
}

#[derive(Debug)]
struct Spot {
    column: usize,
    excerpt: String,
    span: Range<usize>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("no puzzle found")]
    NoPuzzle,
    #[error("this is {0}; {1}")]
    NotText(&'static str, &'static str),
    #[error("the archive is cut short or damaged: {}", .0.escape_debug())]
    Damaged(String),
    #[error("the line holds NUL bytes; save the file as UTF-8")]
    NulBytes,
    #[error("{0}")]
    OverLimit(&'static str),
    #[error("{0:?} is not a digit from 1 to 9 or a blank")]
    NotACell(String),
    #[error("the puzzle has {}, not 81", counted(*.0, "cell"))]
    CellCount(usize),
    #[error("row {row} has {}, not {expected}", counted(*cells, "cell"))]
    RowLength { row: usize, cells: usize, expected: usize },
    #[error("the grid has {}, not {expected}", counted(*rows, "row"))]
    RowCount { rows: usize, expected: usize },
    #[error("this looks like a {0}x{0} grid{advice}", advice = if *.0 > 16 { ", and sizes go from 4x4 to 16x16" } else { ", where 9x9 is expected; if that is its size, see --size" })]
    OtherSize(usize),
    #[error("this looks like a samurai, whose five grids overlap; only single grids are read")]
    Samurai,
    #[error("{0:?} is not a blank or a digit of a {1}x{1} grid")]
    NotInSize(String, usize),
    #[error("a formula has no saved value; open the workbook in a spreadsheet, and save it again")]
    NoValue,
    #[error(
        "{0} states a rule that was not read; type the puzzle under a line `[variant]`, with a line for each clue such as `cage 12 r1c1 r1c2`, or use --as-read to go by the digits alone"
    )]
    Unread(String),
    #[error("{0}")]
    Doubtful(String),
    #[error(
        "the grid has {0}, and only cages, regions and diagonals are read from pictures; type the puzzle under [variant], or use --as-read to go by what was read"
    )]
    Drawn(&'static str),
    #[error(
        "not shown within the --timeout to be the whole puzzle; allow longer, or use --as-read"
    )]
    Unconfirmed,
    #[error(
        "cannot tell which empty {0}s belong to the grid; delete the spare ones, or write 0 in the blank cells"
    )]
    Ambiguous(&'static str),
    #[error(
        "a spreadsheet has rounded the 81 digits to {0}; go back to the original, and import the column as text"
    )]
    Rounded(String),
    #[error("{0:?} is not a removed candidate: expected its digit, row and column, such as 436")]
    NotACandidate(String),
    #[error("invalid JSON: {0}")]
    Json(String),
    #[error("this JSON value holds no puzzle")]
    JsonWithoutPuzzle,
    #[error("{0:?} and {1:?} hold different puzzles; name the one that you mean with --column")]
    Rivals(String, String),
    #[error(
        "this is a one-hot array, which does not show which of its axes is the digit; store the digits themselves"
    )]
    OneHot,
    #[error("this is no saved game or link; read it without --from game")]
    NotAGame,
    #[error("there is no answer")]
    NoAnswer,
    #[error("the puzzle is missing")]
    Missing,
    #[error("{0:?} is not a puzzle")]
    NotAPuzzle(String),
    #[error(
        "this holds several grids, where one puzzle belongs; in a record, name its field with --column"
    )]
    SeveralGrids,
    #[error("the row has {}, not {expected}; if this is no table, read it with --from lines", counted(*found, "field"))]
    FieldCount { found: usize, expected: usize },
    #[error("a quoted field is never closed")]
    OpenQuote,
    #[error("there is no column {name:?}; the columns are {columns}")]
    NoSuchColumn { name: String, columns: String },
    #[error("cannot tell which column holds the puzzle; name it with --column")]
    UnknownColumn,
    #[error("more cells stand beside the grid; put grids one below another")]
    SideBySide,
    #[error("these cells stand outside any row or grid; a bracket is missing")]
    StrayCells,
    #[error("expected a row, a column and a digit")]
    NotATriple,
    #[error("{0} is given two different digits")]
    CellTwice(crate::grid::Cell),
    #[error(
        "cannot tell whether rows and columns count from 0 or from 1; list a cell of an outer row or column, with 0 for a blank"
    )]
    UnknownBase,
    #[error("rows and columns are numbered both 0 and 9")]
    MixedBase,
    #[error("{0:?} is not a move in the grid above it, such as I063 or E03005")]
    NotAMove(String),
    #[error("the link's puzzle is damaged: {0}")]
    Link(&'static str),
    #[error("{0}")]
    Variant(String),
    #[error("this is a {0}x{0} puzzle{1}, and only classic 9x9 ones are taken here")]
    NotClassic(usize, String),
    #[cfg(feature = "pictures")]
    #[error(transparent)]
    Picture(#[from] crate::picture::Error),
}

/// What stands in a sheet's text for a formula that has no saved value.
pub(super) const NO_VALUE: &str = "?=?";

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// As much of a text as a message quotes.
pub(super) fn opening(text: &str) -> String {
    const QUOTED: usize = 20;
    text.chars().take(QUOTED).collect()
}

impl Cause {
    pub fn not_a_cell(text: &str) -> Self {
        if text == NO_VALUE { Self::NoValue } else { Self::NotACell(opening(text)) }
    }

    pub fn no_column<'a>(name: &str, columns: impl Iterator<Item = &'a str>) -> Self {
        const LISTED: usize = 20;
        let columns: Vec<_> =
            columns.take(LISTED).map(|column| format!("{:?}", opening(column))).collect();
        Self::NoSuchColumn { name: name.to_owned(), columns: columns.join(", ") }
    }

    /// The cause for a puzzle with this many cells in all.
    pub fn cell_count(cells: usize) -> Self {
        // A samurai has 369 cells, or 441 with its gaps.
        if matches!(cells, 369 | 441) {
            return Self::Samurai;
        }
        [4, 6, 12, 16, 25]
            .into_iter()
            .find(|size| size * size == cells)
            .map_or(Self::CellCount(cells), Self::OtherSize)
    }

    /// The error for a whole input.
    pub fn anywhere(self) -> ReadError {
        ReadError(Box::new(Inner {
            cause: self,
            part: String::new(),
            line: None,
            spot: None,
            format: None,
            original: None,
        }))
    }

    pub fn on_line(self, line: u64) -> ReadError {
        let mut error = self.anywhere();
        error.0.line = Some(line);
        error
    }

    /// The error for the bytes `span` of a line's `text`.
    pub fn at(self, line: u64, text: &str, span: Range<usize>) -> ReadError {
        /// Bytes of the line kept on each side of the fault.
        const CONTEXT: usize = 100;
        /// Past this many bytes, a column counts bytes: many faults on one huge line stay cheap.
        const COUNTED: usize = 4096;
        let start = text.floor_char_boundary(span.start);
        let end = text.ceil_char_boundary(span.end.clamp(start, start + CONTEXT));
        let shown = |part: &str| part.replace('\t', " ").replace(char::is_control, "\u{fffd}");
        let before = shown(&text[text.floor_char_boundary(start.saturating_sub(CONTEXT))..start]);
        let fault = shown(&text[start..end]);
        let after = shown(&text[end..text.ceil_char_boundary(end + CONTEXT)]);
        let counted = text.floor_char_boundary(start.min(COUNTED));
        let mut error = self.on_line(line);
        error.0.spot = Some(Spot {
            column: text[..counted].chars().count() + (start - counted) + 1,
            span: before.len()..before.len() + fault.len(),
            excerpt: before + &fault + &after,
        });

        error
    }
}

impl ReadError {
    /// The sort of fault, to match on.
    pub fn kind(&self) -> ErrorKind {
        match &self.0.cause {
            Cause::Io(error) => ErrorKind::Io(error.kind()),
            Cause::NoPuzzle => ErrorKind::NoPuzzle,
            Cause::NotText(..) | Cause::NulBytes => ErrorKind::NotText,
            Cause::OverLimit(_) => ErrorKind::OverLimit,
            Cause::NotClassic(9, _) => ErrorKind::OtherRules,
            Cause::OtherSize(size) | Cause::NotClassic(size, _) => ErrorKind::OtherSize(*size),
            #[cfg(feature = "pictures")]
            Cause::Picture(crate::picture::Error::OverLimit(_)) => ErrorKind::OverLimit,
            #[cfg(feature = "pictures")]
            Cause::Picture(crate::picture::Error::NoGrid) => ErrorKind::NoPuzzle,
            Cause::Ambiguous(_)
            | Cause::UnknownColumn
            | Cause::UnknownBase
            | Cause::Rivals(..)
            | Cause::OneHot
            | Cause::SeveralGrids => ErrorKind::Ambiguous,
            Cause::Unread(_) | Cause::Doubtful(_) | Cause::Drawn(_) => ErrorKind::Unread,
            Cause::Unconfirmed => ErrorKind::TimedOut,
            Cause::NoSuchColumn { .. } => ErrorKind::NoSuchColumn,
            _ => ErrorKind::Malformed,
        }
    }

    /// The line of the fault, counted from 1, unless the whole input is at fault.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The column of the fault, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.spot.as_ref().map(|spot| spot.column)
    }

    /// The text around the fault, with control characters replaced, and the fault's bytes within
    /// it.
    pub fn excerpt(&self) -> Option<(&str, Range<usize>)> {
        self.0.spot.as_ref().map(|spot| (spot.excerpt.as_str(), spot.span.clone()))
    }

    /// The format that the unreadable puzzle seems to have been in.
    pub fn format(&self) -> Option<Format> {
        self.0.format
    }

    pub(super) fn in_format(mut self, format: Format) -> Self {
        self.0.format = Some(format);
        self
    }

    /// The record's text and fields, if the reader was [keeping](super::Reader::keeping) them.
    pub fn original(&self) -> Option<&Original> {
        self.0.original.as_deref()
    }

    pub(super) fn original_mut(&mut self) -> &mut Option<Box<Original>> {
        &mut self.0.original
    }

    /// Says that the error is in the file or the sheet with this name.
    pub(super) fn in_part(mut self, name: &str) -> Self {
        self.0.part = format!("in {name:?}: ");
        self
    }

    pub(super) fn cause(&self) -> &Cause {
        &self.0.cause
    }

    /// Moves the error along, for text that starts this many columns into its line.
    pub(super) fn shifted(mut self, columns: usize) -> Self {
        if let Some(spot) = &mut self.0.spot {
            spot.column += columns;
        }
        self
    }

    pub(super) fn into_cause(self) -> Cause {
        self.0.cause
    }
}
