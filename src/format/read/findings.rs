//! Where dialects put what they find, so that every line is accounted for.

use std::collections::VecDeque;

use super::game::Sections;
use super::syntax::symbol::is_rounded;
use super::syntax::variants;
use super::text::passage::Passage;
use crate::format::error::{Cause, ReadError, opening};
use crate::format::options::{Keep, Options};
use crate::format::{Dialect, Format, Original, Puzzle, Record};

/// A line that says something but is in no record: a title, a comment or a note.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// Its number, counted from 1.
    pub line: u64,
    /// Its text, which may hold control characters.
    pub text: String,
}

/// Reads the records in the text of a field or a string.
pub type ReadInner = fn(&str) -> Vec<Record>;

pub struct Findings {
    pub options: Options,
    /// What the dialect in hand has found, for the parser to pass on.
    pub found: Vec<Record>,
    pub sections: Sections,
    pub ready: VecDeque<Record>,
    pub skipped: Vec<Skipped>,
    pub has_skipped: bool,
    /// Whether a record has had notes, fields or a solution beside its puzzle.
    pub has_notes: bool,
    pub variant_rule: Option<&'static str>,
    pub has_puzzles: bool,
    /// Whether the last puzzle stood on one line.
    pub in_collection: bool,
    pub ends_in_error: bool,
    /// Whether an error has ended the input.
    pub has_given_up: bool,
    pub read_inner: ReadInner,
}

impl Findings {
    pub fn new(read_inner: ReadInner) -> Self {
        Self {
            options: Options::default(),
            found: Vec::new(),
            sections: Sections::default(),
            ready: VecDeque::new(),
            skipped: Vec::new(),
            has_skipped: false,
            has_notes: false,
            variant_rule: None,
            has_puzzles: false,
            in_collection: false,
            ends_in_error: false,
            has_given_up: false,
            read_inner,
        }
    }

    pub fn add(&mut self, record: Record) {
        self.found.push(record);
    }

    /// Adds a record that has fields or a solution, with its original if that is wanted.
    pub fn add_with(&mut self, mut record: Record, original: impl FnOnce() -> Original) {
        if self.options.keep >= Keep::Fields {
            *original_of(&mut record) = Some(Box::new(original()));
        }
        self.add(record);
    }

    /// Whether the options let this dialect be read.
    pub fn admits(&self, dialect: Dialect) -> bool {
        self.options.dialect.is_none_or(|chosen| chosen == dialect)
    }

    /// Moves what has been found to the records that are ready, unless its section holds it back.
    pub fn pass_on(&mut self) {
        for mut record in self.found.drain(..) {
            self.ends_in_error = record.is_err();
            match record {
                Ok(ref puzzle) => {
                    (self.has_puzzles, self.in_collection) = (true, puzzle.format == Format::Line)
                }
                Err(error) if self.in_collection => record = Err(error.in_format(Format::Line)),
                Err(_) => {}
            }
            self.sections.add(record, &mut self.ready);
        }
    }

    pub fn enter_section(&mut self, name: &str, heading: &Passage) {
        let discarded = self.sections.enter(name, &mut self.ready);
        if self.options.lists_skipped {
            let text = "a grid that is no part of the saved position";
            self.skipped
                .extend(discarded.into_iter().map(|line| Skipped { line, text: text.to_owned() }));
        }
        self.skip(heading);
    }

    /// Adds an error after which nothing more is read.
    pub fn give_up(&mut self, error: ReadError) {
        self.sections.finish(&mut self.ready);
        self.has_given_up = true;
        self.add(Err(error));
    }

    pub fn skip(&mut self, line: &Passage) {
        self.has_skipped = true;
        self.variant_rule = self.variant_rule.or_else(|| variants::named_in(&line.text));
        if self.options.lists_skipped {
            self.skipped.push(Skipped { line: line.line, text: line.text.to_string() });
        }
    }

    /// The one puzzle that a field or a member should hold, in any dialect.
    pub fn puzzle_in(&self, text: &str) -> Result<Puzzle, Cause> {
        if let Ok(digits) = text.parse() {
            return Ok(Puzzle::plain(digits, 1, Format::Line));
        }
        if is_rounded(text) {
            return Err(Cause::Rounded(text.to_owned()));
        }
        let mut records = (self.read_inner)(text).into_iter();
        match (records.next(), records.next()) {
            (Some(Ok(puzzle)), None) => Ok(puzzle),
            (Some(Ok(_)), Some(_)) => Err(Cause::SeveralGrids),
            (Some(Err(error)), _) => Err(error.into_cause()),
            (None, _) if text.trim().is_empty() => Err(Cause::Missing),
            (None, _) => Err(Cause::NotAPuzzle(opening(text))),
        }
    }
}

pub fn original_of(record: &mut Record) -> &mut Option<Box<Original>> {
    match record {
        Ok(puzzle) => &mut puzzle.original,
        Err(error) => error.original_mut(),
    }
}
