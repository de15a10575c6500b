//! What a dialect is told before it reads, and what it gives back. Dialects share nothing else.

use super::syntax::symbol::is_rounded;
use super::text::passage::Passage;
use crate::format::error::{Cause, NO_VALUE, ReadError, opening};
use crate::format::options::{Keep, Options};
use crate::format::{AnyPuzzle, Dialect, Format, Original, Record};

/// A line that says something but is in no record: a title, a comment or a note.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// Its number, counted from 1.
    pub line: u64,
    /// Its text, which may hold control characters.
    pub text: String,
}

/// What is known of the input before the text in hand.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub options: &'a Options,
    pub has_puzzles: bool,
    /// Whether the last puzzle stood on one line.
    pub in_collection: bool,
    /// The size that a plain grid is told to have, or that the last one had.
    pub expected_size: Option<usize>,
    /// Reads the records in the text of a field, which may be in any dialect.
    pub records_in: fn(&str, &Options) -> Vec<Record>,
}

impl Context<'_> {
    /// Whether the options let this dialect be read.
    pub fn admits(&self, dialect: Dialect) -> bool {
        self.options.dialect.is_none_or(|chosen| chosen == dialect)
    }

    /// The grids in the text of a field, and the faults of any that are damaged.
    pub fn grids_in(&self, text: &str) -> Vec<Record> {
        match text.parse() {
            Ok(digits) => vec![Ok(AnyPuzzle::plain(digits, 1, Format::Line))],
            Err(_) if is_rounded(text) => vec![Err(Cause::Rounded(text.to_owned()).anywhere())],
            Err(_) => (self.records_in)(text, self.options),
        }
    }

    /// The one puzzle that a field should hold.
    pub fn puzzle_in(&self, text: &str) -> Result<AnyPuzzle, Cause> {
        let mut records = self.grids_in(text);
        // A prompt may have the solution after its puzzle, and numbers that look like a damaged one.
        let is_unfinished =
            |grid: &AnyPuzzle| !grid.is_full() && (grid.size() == 9 || grid.shows_its_size());
        if records.iter().flatten().any(is_unfinished) {
            records.retain(|record| record.as_ref().is_ok_and(is_unfinished));
        }

        records.dedup_by(|one, next| matches!((one, next), (Ok(a), Ok(b)) if a.is_copy_of(b)));
        let mut records = records.into_iter();
        match (records.next(), records.next()) {
            (Some(Ok(puzzle)), None) => Ok(puzzle),
            (Some(Ok(_)), Some(_)) => Err(Cause::SeveralGrids),
            (Some(Err(error)), _) => Err(error.into_cause()),
            (None, _) if text.trim().is_empty() => Err(Cause::Missing),
            (None, _) if text == NO_VALUE => Err(Cause::NoValue),
            (None, _) => Err(Cause::NotAPuzzle(opening(text))),
        }
    }

    /// The error in the place of a puzzle whose text also states a rule, which this names.
    pub fn unread(&self, record: Record, name: &str) -> Record {
        match record {
            Ok(puzzle) if !self.options.as_read => {
                Err(puzzle.into_error(Cause::Unread(name.to_owned())))
            }
            record => record,
        }
    }

    /// Gives a record its original, if the options ask for fields.
    pub fn keep(&self, mut record: Record, original: impl FnOnce() -> Original) -> Record {
        if self.options.keep >= Keep::Fields {
            *original_of(&mut record) = Some(Box::new(original()));
        }
        record
    }
}

/// What a dialect made of some text.
#[derive(Default)]
pub struct Found {
    pub records: Vec<Record>,
    pub skipped: Vec<Skipped>,
    /// Whether the text had notes, fields or a solution beside its puzzles.
    pub has_notes: bool,

    /// Whether nothing after this text can be read.
    pub is_last: bool,
}

impl Found {
    pub fn one(record: Record) -> Self {
        Self { records: vec![record], ..Self::default() }
    }

    /// An error that ends the input.
    pub fn fatal(error: ReadError) -> Self {
        Self { is_last: true, ..Self::one(Err(error)) }
    }

    /// A line that is in no record.
    pub fn remark(line: &Passage) -> Self {
        let mut found = Self::default();
        found.skip(line);
        found
    }

    pub fn skip(&mut self, line: &Passage) {
        self.skipped.push(Skipped { line: line.line, text: line.text.to_string() });
    }
}

pub fn original_of(record: &mut Record) -> &mut Option<Box<Original>> {
    match record {
        Ok(puzzle) => &mut puzzle.original,
        Err(error) => error.original_mut(),
    }
}
