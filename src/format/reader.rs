use std::io::Read;

use super::error::{Cause, ReadError};
use super::lines::{self, Lines, Next};
use super::parser::Parser;
use super::{Format, Puzzle, Record};

/// The puzzles of an input, in order, in whatever formats it holds them.
///
/// A bad puzzle is an error in its place, and reading goes on. An input with no puzzle gives one error.
/// Memory does not grow with the input.
pub struct Reader<R> {
    lines: Lines<R>,
    parser: Parser,
    has_records: bool,
    finished: bool,
}

impl<R: Read> Reader<R> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        Self { lines: Lines::new(source), parser: Parser::default(), has_records: false, finished: false }
    }

    /// Takes a grid as whole at its ninth row, without waiting to see a tenth: for a person who is typing.
    pub fn interactive(mut self) -> Self {
        self.parser.interactive = true;
        self
    }

    /// The next record, if it can be had without waiting for more input.
    #[inline]
    pub fn next_ready(&mut self) -> Option<Record> {
        if self.parser.is_idle()
            && !self.finished
            && let Some(digits) = self.lines.take_clean()
        {
            (self.has_records, self.parser.in_collection) = (true, true);
            return Some(Ok(Puzzle::plain(digits, self.lines.number, Format::Line)));
        }
        self.next_parsed()
    }

    fn next_parsed(&mut self) -> Option<Record> {
        while self.parser.sections.ready.is_empty() && !self.finished {
            let number = self.lines.number + 1;
            let outcome = match self.lines.take() {
                Next::Pending => return None,
                Next::End => self.parser.flush().map(|()| self.finished = true),
                Next::Line(bytes) => match (number == 1).then(|| lines::not_text(bytes)).flatten() {
                    Some(cause) => Err(cause.anywhere()),
                    None => self.parser.line(number, &String::from_utf8_lossy(bytes)),
                },
            };
            outcome.unwrap_or_else(|error| self.fail(error));
        }
        let record = self.parser.sections.ready.pop_front();
        let is_first = !std::mem::replace(&mut self.has_records, true);
        record.or_else(|| is_first.then(|| Err(Cause::NoPuzzle.anywhere())))
    }

    /// Ends the input with an error, after whatever was read before it.
    fn fail(&mut self, error: ReadError) {
        self.parser.close_block();
        self.parser.sections.fail(error);
        self.finished = true;
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Record;

    #[inline]
    fn next(&mut self) -> Option<Record> {
        loop {
            match self.next_ready() {
                None if !self.finished => match self.lines.fill() {
                    Ok(()) => {}
                    Err(cause @ Cause::Io(_)) => self.fail(cause.anywhere()),
                    Err(cause) => self.fail(cause.on_line(self.lines.number + 1)),
                },
                record => return record,
            }
        }
    }
}
