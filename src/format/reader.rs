use std::fmt;
use std::io::Read;

use super::error::{Cause, ReadError};
use super::options::{Dialect, Keep};
use super::read::{Parser, Pending, Skipped, Window};
use super::{Format, Original, Puzzle, Record};

/// The puzzles of an input, in order, in whatever dialects it holds them.
///
/// A bad puzzle is an error in its place, and reading goes on. An input with no puzzle gives one
/// error. Every line that says anything is in a record, in an error, or
/// [skipped](Self::listing_skipped). Memory does not grow with the input.
pub struct Reader<R> {
    window: Window<R>,
    parser: Parser,
    has_records: bool,
    finished: bool,
}

impl<R: Read> Reader<R> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        Self {
            window: Window::new(source),
            parser: Parser::new(),
            has_records: false,
            finished: false,
        }
    }

    /// Takes a grid as whole at its ninth row, without waiting to see a tenth: for a person who is
    /// typing.
    pub fn interactive(mut self) -> Self {
        self.parser.findings.options.interactive = true;
        self
    }

    /// Reads this dialect alone, in place of recognising one.
    pub fn in_dialect(mut self, dialect: Dialect) -> Self {
        self.parser.findings.options.dialect = Some(dialect);
        self
    }

    /// Takes the puzzle from the column of a table, or the member of a JSON object, that has this
    /// name.
    pub fn with_column(mut self, name: impl Into<String>) -> Self {
        self.parser.findings.options.column = Some(name.into());
        self
    }

    /// Takes the stated solution from the column or member that has this name, whatever it holds.
    pub fn with_solution_column(mut self, name: impl Into<String>) -> Self {
        self.parser.findings.options.solution_column = Some(name.into());
        self
    }

    /// Takes each line as one record, so that an empty line or a remark is an error in its place.
    pub fn by_line(mut self) -> Self {
        self.parser.findings.options.by_line = true;
        self
    }

    /// Keeps this much of each record, for [`Puzzle::original`] and [`ReadError::original`].
    pub fn keeping(mut self, keep: Keep) -> Self {
        self.parser.findings.options.keep = keep;
        self
    }

    /// Keeps the lines that are in no record, such as titles and comments, for
    /// [`take_skipped`](Self::take_skipped).
    pub fn listing_skipped(mut self) -> Self {
        self.parser.findings.options.lists_skipped = true;
        self
    }

    /// The lines skipped since the last call.
    pub fn take_skipped(&mut self) -> Vec<Skipped> {
        std::mem::take(&mut self.parser.findings.skipped)
    }

    /// Whether any line so far has been skipped.
    pub const fn has_skipped(&self) -> bool {
        self.parser.findings.has_skipped
    }

    /// Whether any record so far has held more than its grid: notes, fields or a solution.
    pub const fn has_notes(&self) -> bool {
        self.parser.findings.has_notes
    }

    /// The first rule beyond the classic ones that the input so far has named, such as `cages`.
    pub const fn variant_rule(&self) -> Option<&'static str> {
        self.parser.findings.variant_rule
    }

    /// The next record, if it can be had without waiting for more input.
    #[inline(always)]
    pub fn next_ready(&mut self) -> Option<Record> {
        if self.parser.expects_clean_lines()
            && let Some(line) = self.window.take_clean_line()
        {
            let keeps_text = self.parser.findings.options.keep == Keep::Text;
            let original = keeps_text.then(|| Original::of_line(line.text, line.crlf));
            let mut puzzle = Puzzle::plain(line.digits, line.number, Format::Line);
            puzzle.original = original;
            return Some(Ok(puzzle));
        }
        self.next_parsed()
    }

    #[inline(never)]
    fn next_parsed(&mut self) -> Option<Record> {
        while self.parser.findings.ready.is_empty() && !self.finished {
            let mut cursor = self.window.cursor();
            if cursor.is_at_end() || self.parser.findings.has_given_up {
                self.finish();
                break;
            }
            if let Err(Pending) = self.parser.step(&mut cursor) {
                return None;
            }
            let place = cursor.place();
            self.window.move_to(place);
        }
        let record = self.parser.findings.ready.pop_front();
        let is_first = !std::mem::replace(&mut self.has_records, true);
        record.or_else(|| is_first.then(|| Err(Cause::NoPuzzle.anywhere())))
    }

    fn finish(&mut self) {
        let failure: Option<ReadError> = self.window.take_failure();
        self.parser.finish(failure);
        self.finished = true;
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Record;

    #[inline(always)]
    fn next(&mut self) -> Option<Record> {
        loop {
            match self.next_ready() {
                None if !self.finished => self.window.fill(),
                record => return record,
            }
        }
    }
}

/// Reads the one puzzle of a text, in any dialect.
///
/// ```
/// use sudoku::format::{ErrorKind, Puzzle};
///
/// let pasted = format!("Puzzle 7\n5 3 0 0 7 0 0 0 0\n{}", "0 0 0 0 0 0 0 0 0\n".repeat(8));
/// assert_eq!(pasted.parse::<Puzzle>()?.digits().count(), 3);
/// assert_eq!("hello".parse::<Puzzle>().unwrap_err().kind(), ErrorKind::NoPuzzle);
/// # Ok::<(), sudoku::format::ReadError>(())
/// ```
impl std::str::FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Record {
        let mut records = Reader::new(text.as_bytes());
        let first = records.next().unwrap_or_else(|| Err(Cause::NoPuzzle.anywhere()))?;
        match records.next() {
            None => Ok(first),
            Some(second) => Err(Cause::SeveralGrids.on_line(second?.line)),
        }
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("options", &self.parser.findings.options)
            .finish_non_exhaustive()
    }
}
