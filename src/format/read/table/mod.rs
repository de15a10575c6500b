//! The `table` dialect: each row is one record, whose puzzle is in the same column as the others'.

mod open;
mod rows;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::answer;
use super::fields::Holds;
use super::found::{Context, Found};
use super::lines;
use super::syntax::symbol::{Value, is_comment, is_rule, is_space};
use super::syntax::{names, rules, values};
use super::text::cursor::{Cursor, Wait};
use super::text::passage::Passage;
use crate::format::error::{Cause, opening};
use crate::format::original::{Heading, Shape, unquoted};
use crate::format::{AnyPuzzle, Format, Original, Record};
use crate::grid::Digits;

pub struct Table {
    heading: Arc<Heading>,
    /// The puzzle's column, or its 81.
    puzzle: Range<usize>,
    /// Columns with as good a claim, which must hold the same puzzle or none.
    rivals: Vec<usize>,
    solution: Range<usize>,
    /// Columns that may state a rule for the puzzle.
    rules: Vec<usize>,
    /// Where the fields of the row in hand lie.
    spans: Vec<Range<usize>>,
    is_after_gap: bool,
    /// Whether no row has been read yet.
    is_fresh: bool,
}

/// What comes next in a table.
pub enum Next {
    Record(Record),
    Other(Found),
    End,
}

impl Table {
    /// Reads one row.
    #[inline]
    pub fn read(&mut self, cursor: &mut Cursor, context: Context) -> Wait<Next> {
        let mut after = *cursor;
        let row = rows::take(&mut after, self.heading.delimiter, &mut self.spans)?;
        let next = if let Some(digits) = self.plain_digits(row) {
            let puzzle = AnyPuzzle::plain(digits, cursor.place().line, Format::Line);
            Next::Record(context.keep(Ok(puzzle), || self.original(row, false, context)))
        } else {
            let passage = Passage::new(cursor.place(), row);
            if !self.is_fresh && self.ends_before(&passage, row) {
                return Ok(Next::End);
            }
            self.read_with_care(&passage, row, context)
        };

        (self.is_after_gap, self.is_fresh) = (row.trim_ascii().is_empty(), false);
        *cursor = after;
        Ok(next)
    }

    /// The puzzle of an ordinary row: one that has every field, and 81 characters in the puzzle's.
    #[inline]
    fn plain_digits(&self, row: &[u8]) -> Option<Digits> {
        if self.is_misfit()
            || self.puzzle.len() > 1
            || !self.rivals.is_empty()
            || !self.rules.is_empty()
        {
            return None;
        }
        let ([b'"', field @ .., b'"'] | field) = &row[self.spans[self.puzzle.start].clone()];
        Digits::from_ascii(field.try_into().ok()?)
    }

    fn is_misfit(&self) -> bool {
        self.spans.len() != self.heading.names.len()
    }

    fn field<'a>(&self, row: &'a [u8], column: usize) -> Cow<'a, str> {
        unquoted(self.spans.get(column).map_or(&[], |span| row[span.clone()].trim_ascii()))
    }

    fn ends_before(&self, passage: &Passage, row: &[u8]) -> bool {
        let is_name =
            |column| names::is_only_puzzle(self.field(row, column).trim_matches(is_space));
        let is_new_header = (0..self.spans.len()).any(is_name) && lines::runs(passage).is_none();
        if self.heading.text.is_empty() {
            // With no header, only the likeness of its rows holds a table together.
            let has_moved = || {
                self.field(row, self.puzzle.start).len() < 81
                    && lines::runs(passage)
                        .is_some_and(|grids| grids.is_ok_and(|grids| grids.has_unfinished()))
            };
            return self.is_misfit() || is_new_header || has_moved();
        }

        let is_alone = self.is_misfit() && self.spans.len() == 1 && !passage.trimmed().is_empty();
        let is_fence = row.starts_with(b"```") && self.spans.len() == 1;
        is_new_header && !is_comment(passage.trimmed()) || is_alone && self.is_after_gap || is_fence
    }

    fn read_with_care(&self, passage: &Passage, row: &[u8], context: Context) -> Next {
        let text = passage.trimmed();
        let width = self.heading.names.len();
        // A row of the table's width is a record whatever it starts with, unless the mark stands
        // on the puzzle itself.
        let hides_puzzle = || {
            let hidden = self.field(row, 0).trim_start_matches(['#', '/', '%', ' ']).to_owned();
            self.puzzle.start == 0 && (width == 1 || context.puzzle_in(&hidden).is_ok())
        };

        if is_comment(text) && (self.spans.len() < width || hides_puzzle()) {
            return Next::Other(Found::remark(passage));
        }
        let is_empty = text.bytes().all(|byte| byte == self.heading.delimiter);
        if is_empty || is_rule(text) && !text.contains('.') || row == self.heading.text {
            return Next::Other(Found::default());
        }

        let mut found = self.grid_in(self.puzzle.clone(), passage, row, context);
        // Two runs of unnamed cells may come in either order.
        let mut is_swapped = false;
        if self.puzzle.len() == 81 && found.as_ref().is_ok_and(|grid| grid.is_full()) {
            let other = self.grid_in(self.solution.clone(), passage, row, context);
            is_swapped = other.as_ref().is_ok_and(|other| !other.is_full());
            found = if is_swapped { other } else { found };
        }

        for &column in &self.rivals {
            match (&found, self.grid_in(column..column + 1, passage, row, context)) {
                (Ok(puzzle), Ok(rival))
                    if !rival.is_copy_of(puzzle) && !rival.completes(puzzle) =>
                {
                    let name = |column: usize| opening(&self.heading.names[column]);
                    found =
                        Err(passage.fault(Cause::Rivals(name(self.puzzle.start), name(column))));
                }
                (Err(_), Ok(rival)) if self.field(row, self.puzzle.start).is_empty() => {
                    found = Ok(rival);
                }
                _ => {}
            }
        }

        if found.is_err() && self.is_misfit() {
            if is_comment(text) {
                return Next::Other(Found::remark(passage));
            }
            found = self.anywhere_in(passage, row, context);
        }

        let stated = |&column: &usize| {
            rules::stated_by(&self.heading.names[column], &self.field(row, column))
        };
        if let Some(name) = self.rules.iter().find_map(stated) {
            found = context.unread(found, &name);
        }

        let found = found.map_err(|error| error.in_format(Format::Line));
        Next::Record(context.keep(found, || self.original(row, is_swapped, context)))
    }

    /// The only puzzle of a row whose fields have moved.
    fn anywhere_in(&self, passage: &Passage, row: &[u8], context: Context) -> Record {
        let grid_at = |column: usize| self.grid_in(column..column + 1, passage, row, context);
        let columns = (0..self.spans.len()).filter(|&column| self.spans[column].len() >= 81);
        let mut puzzles = columns.map(grid_at).filter(|grid| Holds::of(grid, "") == Holds::Puzzle);
        if let (Some(puzzle), None) = (puzzles.next(), puzzles.next()) {
            return puzzle;
        }
        let found = self.spans.len();
        let expected = self.heading.names.len();
        let is_open = self.spans.iter().any(|span| rows::is_open(&row[span.clone()]));
        Err(passage.fault(if is_open {
            Cause::OpenQuote
        } else {
            Cause::FieldCount { found, expected }
        }))
    }

    /// The grid in one field of the row in hand, or in 81.
    fn grid_in(
        &self,
        run: Range<usize>,
        passage: &Passage,
        row: &[u8],
        context: Context,
    ) -> Record {
        let has_spare_cell =
            || self.spans.iter().skip(self.heading.names.len()).any(|span| !span.is_empty());
        match self.spans.get(run.clone()).unwrap_or_default() {
            [span] => {
                let puzzle = context.puzzle_in(&self.field(row, run.start));
                let mut puzzle = puzzle.map_err(|cause| passage.fault_at(cause, span.clone()))?;
                puzzle.line = passage.line;
                if !matches!(puzzle.format, Format::Hodoku | Format::Variant) {
                    puzzle.format = Format::Line;
                }
                Ok(puzzle)
            }
            // A lost field would move every cell after it.
            [] => Err(passage.fault(Cause::Missing)),
            _ if self.spans.len() < self.heading.names.len() || has_spare_cell() => {
                Err(passage.fault(Cause::Missing))
            }
            spans => {
                let field = |place: usize| self.field(row, run.start + place);
                let all = values::gather((0..81).map(|place| Value::of(field(place).trim())));
                if all.iter().all(|&value| value == Value::Empty) {
                    return Err(passage.fault(Cause::Missing));
                }
                let fault = |place: usize| {
                    passage.fault_at(Cause::not_a_cell(&field(place)), spans[place].clone())
                };
                values::puzzle(&all, passage.line, Format::Csv).map_err(fault)
            }
        }
    }

    #[inline(never)]
    fn original(&self, row: &[u8], is_swapped: bool, context: Context) -> Original {
        let mut original = Original::new(row, Shape::Row(Arc::clone(&self.heading)));
        let mut puzzle = self.puzzle.clone();
        let mut solution = self.solution.clone();
        if is_swapped {
            (puzzle, solution) = (solution, puzzle);
        }

        if !solution.is_empty() && solution.end <= self.spans.len() {
            original.state(if solution.len() == 1 {
                answer::read(&self.field(row, solution.start), context)
            } else {
                let stated = self.grid_in(solution.clone(), &Passage::unplaced(row), row, context);
                stated.map_err(|error| error.into_cause())
            });
            original.solution_fields = solution;
        }

        if puzzle.end <= self.spans.len() {
            original.puzzle_fields = puzzle;
        }
        original.spans = self.spans.clone();
        original
    }
}
