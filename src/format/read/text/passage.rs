//! A piece of the input, as text that knows where it stood.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use super::cursor::Place;
use crate::format::Record;
use crate::format::error::{Cause, ReadError};
use crate::format::read::syntax::symbol::{is_space, span_of};

/// A line, or a value that may span several.
#[derive(Clone)]
pub struct Passage<'a> {
    pub text: Cow<'a, str>,
    /// The line on which it starts.
    pub line: u64,
    /// How far into that line it starts.
    pub column: usize,
    /// Where its later lines start; worked out only when a place is asked for.
    line_starts: OnceCell<Vec<usize>>,
}

impl<'a> Passage<'a> {
    pub fn new(place: Place, bytes: &'a [u8]) -> Self {
        let text =
            str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed);
        Self { text, line: place.line, column: place.column, line_starts: OnceCell::new() }
    }

    /// Text whose place will not be reported.
    pub fn unplaced(bytes: &'a [u8]) -> Self {
        Self::new(Place::START, bytes)
    }

    pub fn trimmed(&self) -> &str {
        self.text.trim_matches(is_space)
    }

    /// The line on which the byte at `offset` stands.
    pub fn line_at(&self, offset: usize) -> u64 {
        if offset == 0 {
            self.line
        } else {
            self.line + self.line_starts().partition_point(|&start| start <= offset) as u64
        }
    }

    /// A record that was read from the value of a field, moved to the `span` of that field.
    pub fn placed(&self, record: Record, span: Range<usize>) -> Record {
        let mut puzzle = record.map_err(|error| self.fault_at(error.into_cause(), span.clone()))?;
        puzzle.line = self.line_at(span.start);
        Ok(puzzle)
    }

    /// The error for a slice of the text.
    pub fn fault_in(&self, cause: Cause, part: &str) -> ReadError {
        self.fault_at(cause, span_of(part, &self.text))
    }

    /// The error for all of the text.
    pub fn fault(&self, cause: Cause) -> ReadError {
        self.fault_at(cause, 0..self.text.len())
    }

    pub fn fault_at(&self, cause: Cause, span: Range<usize>) -> ReadError {
        let starts = self.line_starts();
        let offset = span.start.min(self.text.len());
        let later = starts.partition_point(|&start| start <= offset);
        let start = later.checked_sub(1).map_or(0, |index| starts[index]);
        let line = self.text[start..*starts.get(later).unwrap_or(&self.text.len())]
            .trim_end_matches(['\r', '\n']);
        let error =
            cause.at(self.line + later as u64, line, offset - start..span.end.max(offset) - start);
        error.shifted(if later == 0 { self.column } else { 0 })
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
                .filter(|&end| !bytes[end..].starts_with(b"\r\n"));
            ends.map(|end| end + 1).collect()
        })
    }
}
