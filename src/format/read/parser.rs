//! The state of one text as it is read: which kind of run the cursor is in, and what has been found.
//!
//! A table or a JSON collection is recognised once, at its start, and its own parser then says
//! where each record ends. Whatever lies between such runs is XML or loose text.

use std::collections::VecDeque;

use super::forms::{self, IssStrings};
use super::found::{Context, Found, Skipped, original_of};
use super::game::{self, Sections};
use super::grid::{self, other_sizes};
use super::json::Json;
use super::lines::Lines;
use super::strays::{self, Stray};
use super::syntax::rules::{Regions, regions_in};
use super::syntax::symbol::{is_comment, is_separator, words};
use super::table::{Next, Table};
use super::text::cursor::{Cursor, Wait};
use super::text::passage::Passage;
use super::text::pattern::LinePattern;
use super::{answer, loose, markup};
use crate::format::error::{Cause, ReadError};
use crate::format::options::Options;
use crate::format::original::Shape;
use crate::format::variant::{stored, typed};
use crate::format::{AnyPuzzle, Dialect, Format, Keep, Original, Record, foreign};

/// How deep text may lie in the fields of other text, as JSON may in a table's field.
const DEEPEST_FIELD: u8 = 3;

/// What an input has shown beside its records.
#[derive(Default)]
pub struct Remarks {
    pub skipped: Vec<Skipped>,
    pub has_skipped: bool,
    pub has_notes: bool,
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
    iss: IssStrings,
    /// Rules that were stated above any puzzle that they may be about: their line and their name.
    stray: Option<(u64, String)>,
    /// Whether those stood above the first puzzle, and so may be about all.
    is_stray_a_heading: bool,
    /// The size of the last puzzle.
    size: Option<usize>,
    sections: Sections,
    has_puzzles: bool,
    /// Whether the last puzzle stood on one line.
    in_collection: bool,
    expected_line: Option<LinePattern>,
}

impl Parser {
    /// The pattern of a line that would be the next record, and would change nothing here.
    #[inline]
    pub fn expected_line(&self) -> Option<&LinePattern> {
        self.expected_line.as_ref().filter(|_| self.ready.is_empty())
    }

    /// Reads a record, a block of them, or a line that is in none.
    pub fn step(&mut self, cursor: &mut Cursor, options: &Options) -> Wait<()> {
        let context = Context {
            options,
            has_puzzles: self.has_puzzles,
            in_collection: self.in_collection,
            expected_size: options.shape.as_ref().map(|shape| shape.size.into()).or(self.size),
            records_in,
        };
        let start = *cursor;
        let mut found = match self.table.as_mut().map(|table| table.read(cursor, context)) {
            None => self.read(cursor, context)?,
            Some(next) => match next? {
                Next::Record(record) => {
                    self.accept(record, cursor, context);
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

        let is_line = |record: &Record| {
            record
                .as_ref()
                .is_ok_and(|grid| grid.format == Format::Line && grid.classic().is_some())
        };
        let is_in_plain_collection = found.records.last().is_some_and(is_line)
            && context.admits(Dialect::Lines)
            && options.rules.is_empty()
            && options.shape.is_none()
            && self.stray.is_none()
            && self.sections.is_outside()
            && self.json.is_idle();
        let is_wanted = |pattern: &LinePattern| {
            !pattern.has_notes()
                || options.keep == Keep::Puzzle && self.table.is_none() && !options.of_answers
        };
        self.expected_line = self
            .lines
            .take_pattern()
            .filter(|pattern| is_in_plain_collection && is_wanted(pattern));
        let remarks = &mut self.remarks;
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
            self.accept(
                if needs_game { game::only_saved(record, text) } else { record },
                cursor,
                context,
            );
        }

        Ok(())
    }

    #[inline]
    fn accept(&mut self, mut record: Record, cursor: &Cursor, context: Context) {
        if let Some((_, name)) = &self.stray {
            record = context.unread(record, name);
            self.has_puzzles = true;
            if !self.is_stray_a_heading {
                self.stray = None;
            }
        }

        if let Some(original) = original_of(&mut record) {
            original.crlf = cursor.place().crlf;
        }
        match record {
            Ok(ref puzzle) => {
                (self.has_puzzles, self.in_collection) = (true, puzzle.format == Format::Line);
                self.size = Some(puzzle.size());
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
        if let Some((line, name)) =
            self.stray.take().filter(|_| !self.is_stray_a_heading || !self.has_puzzles)
        {
            self.ready.push_back(Err(Cause::Unread(name).on_line(line)));
        }
        self.ready.extend(failure.or(unclosed).map(Err));
        self.expected_line = None;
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
            return forms::read_typed(cursor, &line);
        }
        if let Some(found) = self.read_aside(&line, context) {
            *cursor = after;
            return Ok(found);
        }

        if !options.of_answers
            && let Some(stray) = strays::at(*cursor, false)?
        {
            *cursor = stray.end;
            if let Some(found) = Self::read_laid_out(cursor, &stray, context)? {
                return Ok(found);
            }
            if !options.as_read && self.stray.is_none() {
                self.stray = Some((stray.line, stray.name));
                self.is_stray_a_heading = !self.has_puzzles;
            }
            return Ok(Found::remark(&line));
        }

        let start = *cursor;
        let mut found = self.read_puzzles(cursor, &line, context)?;
        if self.table.is_none()
            && found.records.last().is_some_and(Result::is_ok)
            && !options.of_answers
        {
            let rule = match strays::below(*cursor)? {
                Some(stray) => {
                    *cursor = stray.end;
                    found.has_notes = true;
                    let is_read =
                        found.records.last_mut().is_some_and(|last| lay_out(last, &stray));
                    (!is_read).then_some(stray.name)
                }
                None if found.has_notes => map_beside(cursor.since(&start)),
                None => None,
            };
            if let Some(name) = rule {
                let last = found.records.pop();
                found.records.extend(last.map(|record| context.unread(record, &name)));
                found.has_notes = true;
            }
        }

        Ok(found)
    }

    /// The puzzle of some cages or regions that stand below no grid. Its givens may come next, and a killer needs none.
    fn read_laid_out(cursor: &mut Cursor, stray: &Stray, context: Context) -> Wait<Option<Found>> {
        let Some(layout) = &stray.layout else { return Ok(None) };
        let mut ahead = *cursor;
        while ahead.peek_line()?.is_some_and(|line| line.trimmed().is_empty()) {
            ahead.raw_line()?;
        }

        // A grid that has more such lines below it goes with those.
        if let Some(line) = ahead.peek_line()?
            && strays::at(ahead, false)?.is_none()
        {
            let mut found = Self::default().read_puzzles(&mut ahead, &line, context)?;
            if let [grid] = &mut found.records[..]
                && strays::below(ahead)?.is_none()
                && lay_out(grid, stray)
            {
                *cursor = ahead;
                return Ok(Some(Found { has_notes: true, ..found }));
            }
        }

        let puzzle = AnyPuzzle::stated(layout.clone(), stray.line, Format::Variant);
        Ok(layout.has_cages().then(|| Found { has_notes: true, ..Found::one(Ok(puzzle)) }))
    }

    /// Offers a line that may start a puzzle to each form and dialect in turn.
    fn read_puzzles(
        &mut self,
        cursor: &mut Cursor,
        line: &Passage,
        context: Context,
    ) -> Wait<Found> {
        let may_be = |dialect| context.admits(dialect) || context.admits(Dialect::Game);
        if may_be(Dialect::Grid)
            && let Some(found) = grid::read_tidy(cursor, context)?
        {
            return Ok(found);
        }

        if let Some(found) = self.iss.read(cursor, line)? {
            return Ok(found);
        }
        if !is_comment(line.trimmed())
            && let Some(found) = forms::read_claimed(cursor, line)?
        {
            return Ok(found);
        }

        // Among classic puzzles, another size is looked for only where no classic one is found.
        let may_be_other = may_be(Dialect::Grid) || may_be(Dialect::Lines);
        let expects_classic = context.expected_size == Some(9);
        let mut other = *cursor;
        if may_be_other
            && !expects_classic
            && let Some(found) = other_sizes::read(cursor, context)?
        {
            return Ok(found);
        }

        let found = self.read_classic(cursor, line, context)?;
        let is_found = self.table.is_some() || found.records.iter().any(Result::is_ok);
        if may_be_other
            && expects_classic
            && !is_found
            && let Some(instead) = other_sizes::read(&mut other, context)?
            && instead
                .records
                .iter()
                .all(|record| record.as_ref().map_or(true, AnyPuzzle::shows_its_size))
        {
            *cursor = other;
            return Ok(instead);
        }

        Ok(found)
    }

    fn read_classic(
        &mut self,
        cursor: &mut Cursor,
        line: &Passage,
        context: Context,
    ) -> Wait<Found> {
        let options = context.options;
        if context.admits(Dialect::Code)
            && let Some(found) = markup::read(cursor, context)?
        {
            return Ok(found);
        }

        let may_be_table = context.admits(Dialect::Table) && options.depth == 0;
        if may_be_table && let Some((table, found)) = Table::open(cursor, line, context)? {
            self.table = table;
            return Ok(found);
        }

        if is_comment(line.trimmed()) {
            cursor.raw_line()?;
            return Ok(Found::remark(line));
        }

        let is_strict = matches!(options.dialect, Some(Dialect::Lines | Dialect::Json));
        loose::read(cursor, line, &mut self.lines, is_strict || self.json.ends_above(line), context)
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

/// How a message is to name a map of regions that stands as a word beside a puzzle, if one does.
fn map_beside(record: &[u8]) -> Option<String> {
    /// A line that is shorter than two 9x9 grids is not worth splitting.
    const SHORTEST: usize = 162;
    let text = str::from_utf8(record).ok().filter(|text| text.len() > SHORTEST)?;
    let has_map =
        words(text, is_separator).any(|word| regions_in(word) == Some(Regions::Irregular));
    has_map.then(|| "a map of regions".to_owned())
}

/// The records in the text of a field. Where answers are being read, there is at most the last.
fn records_in(text: &str, outer: &Options) -> Vec<Record> {
    if outer.depth == DEEPEST_FIELD {
        return Vec::new();
    }
    let options = Options {
        depth: outer.depth + 1,
        as_read: outer.as_read,
        shape: outer.shape.clone(),
        ..Options::default()
    };

    let plain = outer.of_answers.then(|| answer::without_markup(text));
    let mut parser = Parser::default();
    let mut cursor = Cursor::over(plain.as_deref().unwrap_or(text));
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

/// Gives a plain grid the cages or the regions of some lines, and returns whether they fit it.
fn lay_out(record: &mut Record, stray: &Stray) -> bool {
    let (Ok(grid), Some(layout)) = (record, &stray.layout) else { return false };
    let Some(puzzle) =
        stored::combined(&grid.position(), layout).filter(|_| !grid.states_its_rules())
    else {
        return false;
    };
    *grid = AnyPuzzle::stated(puzzle, grid.line, Format::Variant);
    true
}
