//! The state of one text as it is read: which kind of run the cursor is in, and what has been found.
//!
//! A table or a JSON collection is recognised once, at its start, and its own parser then says
//! where each record ends. Whatever lies between such runs is XML or loose text.

use std::collections::VecDeque;

use super::found::{Context, Found, Skipped, original_of};
use super::game::{self, Sections};
use super::json::Json;
use super::lines::Lines;
use super::syntax::symbol::is_comment;
use super::syntax::variants::named_in;
use super::table::{Next, Table};
use super::text::cursor::{Cursor, Wait};
use super::text::passage::Passage;
use super::variants::{self, Variants};
use super::{answer, grid, loose, markup};
use crate::format::error::{Cause, ReadError};
use crate::format::options::Options;
use crate::format::original::Shape;
use crate::format::variant::typed;
use crate::format::{Dialect, Format, Keep, Original, Record, foreign};

/// How deep text may lie in the fields of other text, as JSON may in a table's field.
const DEEPEST_FIELD: u8 = 3;

/// What an input has shown beside its records.
#[derive(Default)]
pub struct Remarks {
    pub skipped: Vec<Skipped>,
    pub has_skipped: bool,
    pub has_notes: bool,
    pub variant_rule: Option<&'static str>,
}

#[derive(Default)]
pub struct Parser {
    pub ready: VecDeque<Record>,
    pub remarks: Remarks,
    /// Whether an error has ended the text.
    pub has_given_up: bool,
    table: Option<Table>,
    json: Json,
    lines: Lines,
    variants: Variants,
    sections: Sections,
    has_puzzles: bool,
    /// Whether the last puzzle stood on one line.
    in_collection: bool,
    is_in_plain_collection: bool,
}

impl Parser {
    /// Whether a line of just 81 cells would be the next record, and would change nothing here.
    #[inline]
    pub fn expects_clean_lines(&self) -> bool {
        self.is_in_plain_collection && self.ready.is_empty()
    }

    /// Reads a record, a block of them, or a line that is in none.
    pub fn step(&mut self, cursor: &mut Cursor, options: &Options) -> Wait<()> {
        let (has_puzzles, in_collection) = (self.has_puzzles, self.in_collection);
        let (context, start) =
            (Context { options, has_puzzles, in_collection, records_in }, *cursor);
        let mut found = match self.table.as_mut().map(|table| table.read(cursor, context)) {
            None => self.read(cursor, context)?,
            Some(next) => match next? {
                Next::Record(record) => {
                    self.accept(record, cursor);
                    return Ok(());
                }
                Next::Other(found) => found,
                Next::End => {
                    self.table = None;
                    return Ok(());
                }
            },
        };
        if let ([record], Keep::Text) = (&mut found.records[..], options.keep) {
            let text = cursor.since(&start);
            let ends = text.iter().rev().take_while(|byte| b"\r\n".contains(byte)).count();
            let whole = || Box::new(Original::new(&text[..text.len() - ends], Shape::Text));
            original_of(record).get_or_insert_with(whole);
        }
        let is_line =
            |record: &Record| record.as_ref().is_ok_and(|grid| grid.format == Format::Line);
        self.is_in_plain_collection = found.records.last().is_some_and(is_line)
            && context.admits(Dialect::Lines)
            && options.rules.is_empty()
            && options.shape.is_none()
            && self.sections.is_outside()
            && self.json.is_idle()
            && self.lines.is_plain();
        let named = || found.skipped.iter().find_map(|line| named_in(&line.text));
        let remarks = &mut self.remarks;
        remarks.variant_rule = remarks.variant_rule.or(found.variant_rule).or_else(named);
        remarks.has_notes |= found.has_notes;
        remarks.has_skipped |= !found.skipped.is_empty();
        remarks.skipped.extend(found.skipped.into_iter().filter(|_| options.lists_skipped));
        if found.is_last {
            self.sections.finish(&mut self.ready);
            self.has_given_up = true;
        }
        let needs_game = options.dialect == Some(Dialect::Game) && self.sections.is_outside();
        for record in found.records {
            let text = cursor.since(&start);
            self.accept(if needs_game { game::only_saved(record, text) } else { record }, cursor);
        }
        Ok(())
    }

    #[inline]
    fn accept(&mut self, mut record: Record, cursor: &Cursor) {
        if let Some(original) = original_of(&mut record) {
            original.crlf = cursor.place().crlf;
        }
        match record {
            Ok(ref puzzle) => {
                (self.has_puzzles, self.in_collection) = (true, puzzle.format == Format::Line);
            }
            Err(error) if self.in_collection => record = Err(error.in_format(Format::Line)),
            Err(_) => {}
        }
        self.sections.add(record, &mut self.ready);
    }

    /// Passes on whatever is left when the text has ended, perhaps by a `failure`.
    pub fn finish(&mut self, failure: Option<ReadError>) {
        self.sections.finish(&mut self.ready);
        let unclosed = self.json.finish().filter(|_| !self.has_given_up);
        self.ready.extend(failure.or(unclosed).map(Err));
        self.is_in_plain_collection = false;
    }

    fn read(&mut self, cursor: &mut Cursor, context: Context) -> Wait<Found> {
        let options = context.options;
        let may_be = |dialect| context.admits(dialect) || context.admits(Dialect::Game);
        let is_free = !options.by_line && !self.sections.is_ignored();
        if is_free
            && may_be(Dialect::Json)
            && let Some(found) = self.json.read(cursor, context)?
        {
            return Ok(found);
        }
        let mut after = *cursor;
        let bytes = after.raw_line()?.unwrap_or_default();
        let line = Passage::new(cursor.place(), bytes);
        let is_first = line.line == 1 && line.column == 0 && options.depth == 0;
        if let Some(cause) = is_first.then(|| foreign::kind_of(bytes)).flatten() {
            return Ok(Found::fatal(cause.anywhere()));
        }
        if is_free && typed::is_opening(&line.text) {
            return variants::read_typed(cursor, &line);
        }
        if let Some(found) = self.read_aside(&line, context) {
            *cursor = after;
            return Ok(found);
        }
        if may_be(Dialect::Grid)
            && let Some(found) = grid::read_tidy(cursor, context)?
        {
            return Ok(found);
        }
        if let Some(found) = variants::read_one_line(cursor, &line)? {
            return Ok(found);
        }
        if let Some(found) = self.variants.read_plain(cursor, context)? {
            return Ok(found);
        }
        if context.admits(Dialect::Code)
            && let Some(found) = markup::read(cursor, context)?
        {
            return Ok(found);
        }
        let may_be_table = context.admits(Dialect::Table) && options.depth == 0;
        if may_be_table && let Some((table, found)) = Table::open(cursor, &line, context)? {
            self.table = table;
            return Ok(found);
        }
        if is_comment(line.trimmed()) {
            *cursor = after;
            return Ok(Found::remark(&line));
        }
        let is_strict = matches!(options.dialect, Some(Dialect::Lines | Dialect::Json));
        loose::read(
            cursor,
            &line,
            &mut self.lines,
            is_strict || self.json.ends_above(&line),
            context,
        )
    }

    /// Deals with a line that needs no dialect, if this is one.
    fn read_aside(&mut self, line: &Passage, context: Context) -> Option<Found> {
        let text = line.trimmed();
        // A header may start with `#`, as `#,puzzle` does, but has no space after it.
        let is_remark = is_comment(text) && (!text.starts_with('#') || text[1..].starts_with(' '));
        if context.options.by_line {
            let record = context.puzzle_in(text).map_err(|cause| cause.anywhere());
            Some(Found::one(line.placed(record, 0..line.text.len())))
        } else if let Some(name) = game::section_name(text) {
            let text = || "a grid that is no part of the saved position".to_owned();
            let discarded = self.sections.enter(name, &mut self.ready).into_iter();
            let skipped = discarded.map(|line| Skipped { line, text: text() }).collect();
            let mut found = Found { skipped, ..Found::default() };
            found.skip(line);
            Some(found)
        } else if is_remark || self.sections.is_ignored() && !text.is_empty() {
            Some(Found::remark(line))
        } else if line.text.contains('\0') {
            Some(Found::one(Err(Cause::NulBytes.on_line(line.line))))
        } else {
            // Nine spaces may be a row of blanks.
            (text.is_empty() && line.text != "         ").then(Found::default)
        }
    }
}

/// The records in the text of a field. Where answers are being read, there is at most the last.
fn records_in(text: &str, outer: &Options) -> Vec<Record> {
    if outer.depth == DEEPEST_FIELD {
        return Vec::new();
    }
    let options = Options {
        depth: outer.depth + 1,
        takes_variants: outer.takes_variants,
        shape: outer.shape.clone(),
        ..Options::default()
    };
    let plain = outer.of_answers.then(|| answer::without_markup(text));
    let (mut parser, mut cursor) =
        (Parser::default(), Cursor::over(plain.as_deref().unwrap_or(text)));
    while !cursor.rest().is_empty()
        && !parser.has_given_up
        && parser.step(&mut cursor, &options).is_ok()
    {}
    parser.finish(None);
    if !outer.of_answers {
        return parser.ready.into();
    }
    Vec::from_iter(answer::last_grid(parser.ready.into()).map(|last| last.map_err(Cause::anywhere)))
}
