//! The `table` dialect: records with the same fields, one of which is the puzzle.

mod columns;
mod open;

use std::ops::Range;
use std::sync::Arc;

use columns::Columns;

use super::findings::Findings;
use super::lines;
use super::syntax::symbol::{Value, is_comment, is_rule, is_space};
use super::syntax::{delimited, names, values};
use super::text::cursor::{Cursor, Wait};
use super::text::passage::Passage;
use crate::format::error::Cause;
use crate::format::original::{Heading, Shape, unquoted};
use crate::format::{Format, Original, Puzzle, Record};
use crate::grid::Digits;

/// A quoted field that runs on for longer than this was never closed.
const LONGEST_RECORD: usize = 1 << 20;

pub struct Table {
    heading: Arc<Heading>,
    columns: Columns,
    /// Where the fields of the record in hand lie.
    spans: Vec<Range<usize>>,
    is_after_gap: bool,
    /// Whether no record has been read yet.
    is_fresh: bool,
}

impl Table {
    /// Reads one record, or returns `false` if the table has ended.
    pub fn read(&mut self, cursor: &mut Cursor, findings: &mut Findings) -> Wait<bool> {
        let (delimiter, column) = (self.heading.delimiter, self.columns.puzzles[0].start);
        let is_record = |line: &[u8]| {
            let fields: Vec<&[u8]> = line.split(|&byte| byte == delimiter).collect();
            let is_whole = fields.len() >= self.heading.names.len()
                && memchr::memchr_iter(b'"', line).count().is_multiple_of(2);
            is_whole && unquoted(fields[column].trim_ascii()).parse::<Digits>().is_ok()
        };
        let mut after = *cursor;
        let record = take_record(&mut after, delimiter, &mut self.spans, is_record)?;
        if let Some(digits) = self.plain_digits(record) {
            let puzzle = Puzzle::plain(digits, cursor.place().line, Format::Line);
            self.add(Ok(puzzle), record, column..column + 1, findings);
        } else {
            let passage = Passage::new(cursor.place(), record);
            if self.ends_before(&passage, record) && !self.is_fresh {
                return Ok(false);
            }
            self.read_with_care(&passage, record, findings);
        }
        (self.is_after_gap, self.is_fresh) = (record.trim_ascii().is_empty(), false);
        *cursor = after;
        Ok(true)
    }

    /// The puzzle of an ordinary record: one that has every field, and 81 characters in the
    /// puzzle's.
    #[inline]
    fn plain_digits(&self, record: &[u8]) -> Option<Digits> {
        let [puzzle] = &self.columns.puzzles[..] else { return None };
        if self.spans.len() != self.heading.names.len() || record.starts_with(b"# ") {
            return None;
        }
        let ([b'"', field @ .., b'"'] | field) = &record[self.spans[puzzle.start].clone()];
        Digits::from_ascii(field.try_into().ok()?)
    }

    fn ends_before(&self, passage: &Passage, record: &[u8]) -> bool {
        let is_misfit = self.spans.len() != self.heading.names.len();
        let is_name = |span: &Range<usize>| {
            names::is_only_puzzle(unquoted(&record[span.clone()]).trim_matches(is_space))
        };
        let has_grid = || lines::runs(passage).is_some();
        let is_new_header = self.spans.iter().any(is_name) && !has_grid();
        if self.heading.text.is_empty() {
            // With no header, only the likeness of its rows holds a table together.
            let field = |column: usize| unquoted(&record[self.spans[column].clone()]);
            let has_moved = || {
                self.columns.puzzles.iter().any(|run| field(run.start).len() < 81)
                    && lines::runs(passage)
                        .is_some_and(|grids| grids.is_ok_and(|grids| grids.has_unfinished()))
            };
            return is_misfit || is_new_header || has_moved();
        }
        let is_prose = is_misfit
            && self.is_after_gap
            && self.spans.len() == 1
            && !passage.trimmed().is_empty();
        is_new_header || is_prose || record.starts_with(b"```")
    }

    fn read_with_care(&self, passage: &Passage, record: &[u8], findings: &mut Findings) {
        let (text, width) = (passage.trimmed(), self.heading.names.len());
        let is_empty = text.bytes().all(|byte| byte == self.heading.delimiter);
        // `#17` is a record's id; a comment has a space, or is not in the table's shape, or hides
        // the puzzle.
        let is_remark = is_comment(text)
            && (text[1..].starts_with([' ', '/'])
                || self.spans.len() != width
                || self.columns.puzzles[0].start == 0);
        if is_remark {
            return findings.skip(passage);
        }
        if is_empty || is_rule(text) && !text.contains('.') || record == self.heading.text {
            return;
        }
        for mut run in self.columns.puzzles.iter().cloned() {
            let mut found = self.grid_in(run.clone(), passage, record, findings);
            // Two runs of unnamed cells may come in either order.
            if run.len() == 81 && found.as_ref().is_ok_and(|grid| grid.digits().is_full()) {
                let other = self.grid_in(self.columns.solution.clone(), passage, record, findings);
                if other.as_ref().is_ok_and(|other| !other.digits().is_full()) {
                    (found, run) = (other, self.columns.solution.clone());
                }
            }
            if found.is_err() && self.spans.len() != width {
                if let Some(Ok(grids)) = lines::runs(passage)
                    .filter(|grids| grids.as_ref().is_ok_and(lines::Grids::has_unfinished))
                {
                    return grids.add_to(passage, findings);
                }
                let is_open = text.matches('"').count() % 2 == 1;
                let cause = if is_open {
                    Cause::OpenQuote
                } else {
                    Cause::FieldCount { found: self.spans.len(), expected: width }
                };
                found = Err(passage.fault(cause));
            }
            self.add(found.map_err(|error| error.in_format(Format::Line)), record, run, findings);
        }
    }

    /// The grid in one field of the record in hand, or in 81.
    fn grid_in(
        &self,
        run: Range<usize>,
        passage: &Passage,
        record: &[u8],
        findings: &Findings,
    ) -> Record {
        let field = |span: &Range<usize>| unquoted(record[span.clone()].trim_ascii());
        match self.spans.get(run).unwrap_or_default() {
            [span] => {
                let mut puzzle = findings
                    .puzzle_in(&field(span))
                    .map_err(|cause| passage.fault_at(cause, span.clone()))?;
                puzzle.line = passage.line;
                puzzle.format =
                    if puzzle.format == Format::Hodoku { Format::Hodoku } else { Format::Line };
                Ok(puzzle)
            }
            // A lost field would move every cell after it.
            spans
                if spans.is_empty()
                    || self.spans.len() < self.heading.names.len()
                    || self.has_spare_cell() =>
            {
                Err(passage.fault(Cause::Missing))
            }
            spans => {
                let all = values::gather(spans.iter().map(|span| Value::of(field(span).trim())));
                if all.iter().all(|&value| value == Value::Empty) {
                    return Err(passage.fault(Cause::Missing));
                }
                let fault = |place: usize| {
                    passage.fault_at(Cause::not_a_cell(&field(&spans[place])), spans[place].clone())
                };
                values::puzzle(&all, passage.line, Format::Csv).map_err(fault)
            }
        }
    }

    fn has_spare_cell(&self) -> bool {
        self.spans.iter().skip(self.heading.names.len()).any(|span| !span.is_empty())
    }

    #[inline]
    fn add(&self, found: Record, record: &[u8], run: Range<usize>, findings: &mut Findings) {
        if findings.options.keep == crate::format::Keep::Puzzle {
            return findings.add(found);
        }
        let mut original = Original::new(record, Shape::Row(Arc::clone(&self.heading)));
        let solution = if run == self.columns.solution {
            &self.columns.puzzles[0]
        } else {
            &self.columns.solution
        };
        if !solution.is_empty() && solution.end <= self.spans.len() {
            let stated =
                self.grid_in(solution.clone(), &Passage::unplaced(record), record, findings);
            (original.solution, original.solution_fields) =
                (stated.ok().map(|grid| *grid.digits()), solution.clone());
        }
        (original.spans, original.puzzle_fields) = (self.spans.clone(), run);
        findings.add_with(found, || original);
    }
}

/// Takes a record, sets `spans` to its fields, and gives its bytes. A quote that is never closed,
/// or only in a later line that `is_record` by itself, ends with its own line.
#[inline]
fn take_record<'a>(
    cursor: &mut Cursor<'a>,
    delimiter: u8,
    spans: &mut Vec<Range<usize>>,
    is_record: impl Fn(&[u8]) -> bool,
) -> Wait<&'a [u8]> {
    let start = *cursor;
    let line = cursor.raw_line()?.unwrap_or_default();
    delimited::split(line, delimiter, spans);
    let last = spans.last().map_or(line, |span| &line[span.clone()]);
    let is_open = last.starts_with(b"\"") && memchr::memchr_iter(b'"', last).count() % 2 == 1;
    if !is_open {
        return Ok(line);
    }
    let rest = &start.rest()[..start.rest().len().min(LONGEST_RECORD)];
    let is_ended = delimited::split(rest, delimiter, spans);
    let record = &rest[..spans.last().map_or(0, |span| span.end)];
    let swallows_records =
        record[line.len().min(record.len())..].split(|&byte| byte == b'\n').any(is_record);
    if !swallows_records && !is_ended && rest.len() < LONGEST_RECORD {
        start.wait_for_end()?;
    }
    if swallows_records
        || !is_ended && memchr::memchr_iter(b'"', record).count() % 2 == 1
        || record.len() == LONGEST_RECORD
    {
        delimited::split(line, delimiter, spans);
        return Ok(line);
    }
    *cursor = start;
    cursor.advance(record.len());
    cursor.raw_line()?;
    Ok(record)
}
