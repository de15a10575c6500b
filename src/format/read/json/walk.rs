//! The grids in a JSON value: wherever it has the shape of one, whatever its key.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::object::Members;
use crate::format::error::{Cause, ReadError};
use crate::format::original::Shape;
use crate::format::read::cells::{self, Listed};
use crate::format::read::findings::{Findings, original_of};
use crate::format::read::lines::SHORTEST;
use crate::format::read::syntax::nested::{self, List, MANY_CELLS};
use crate::format::read::syntax::symbol::{Token, Value, is_cell, is_rounded, span_of};
use crate::format::read::text::passage::Passage;
use crate::format::{Format, Keep, Original, Puzzle, Record};

pub struct Walk<'a> {
    /// The text that the values lie in.
    pub passage: &'a Passage<'a>,
    pub findings: &'a mut Findings,
}

/// A value as a `T`, if it opens as one does.
pub fn parse<'a, T: Deserialize<'a>>(value: &'a RawValue, opening: char) -> Option<T> {
    value.get().starts_with(opening).then(|| serde_json::from_str(value.get()).ok())?
}

impl Walk<'_> {
    pub fn grids(&mut self, value: &RawValue) -> Vec<Record> {
        let mut records = if let Some(members) = parse::<Members>(value, '{') {
            self.object(value, &members)
        } else if let Some(items) = parse::<Vec<&RawValue>>(value, '[') {
            self.array(value, &items)
        } else {
            self.string(value, parse::<String>(value, '"').as_deref().unwrap_or(value.get()))
        };
        if let ([record], Keep::Text) = (&mut records[..], self.findings.options.keep) {
            original_of(record).get_or_insert_with(|| {
                Box::new(Original::new(value.get().as_bytes(), Shape::Value))
            });
        }
        records
    }

    pub fn fault(&self, cause: Cause, value: &RawValue) -> ReadError {
        self.passage.fault_in(cause, value.get()).in_format(Format::Line)
    }

    /// The error for a value that should hold a puzzle, and holds none.
    pub fn lost(&self, value: &RawValue) -> ReadError {
        let is_cells = |text: &String| !text.is_empty() && text.chars().all(is_cell);
        let cut = parse::<String>(value, '"')
            .filter(is_cells)
            .map(|text| Cause::cell_count(text.chars().count()));
        let mut error = self.fault(cut.unwrap_or(Cause::JsonWithoutPuzzle), value);
        if self.findings.options.keep >= Keep::Fields {
            let members = parse::<Members>(value, '{');
            let original = members.map_or_else(
                || Original::new(value.get().as_bytes(), Shape::Value),
                |members| members.original(value),
            );
            *error.original_mut() = Some(Box::new(original));
        }
        error
    }

    pub fn line_of(&self, value: &RawValue) -> u64 {
        self.passage.line_at(span_of(value.get(), &self.passage.text).start)
    }

    /// The grids in `text`, which stands in or beside `value`.
    pub fn string(&self, value: &RawValue, text: &str) -> Vec<Record> {
        if let Ok(digits) = text.parse() {
            return vec![Ok(Puzzle::plain(digits, self.line_of(value), Format::Line))];
        }
        if text.len() < SHORTEST && !is_rounded(text) {
            return Vec::new();
        }
        let relocate = |record: Record| match record {
            Ok(mut puzzle) => {
                puzzle.line = self.line_of(value);
                Ok(puzzle)
            }
            Err(error) => Err(self.fault(error.into_cause(), value)),
        };
        (self.findings.read_inner)(text).into_iter().map(relocate).collect()
    }

    fn array(&mut self, value: &RawValue, items: &[&RawValue]) -> Vec<Record> {
        if let Some(list) = self.cells(value, items) {
            return Vec::from_iter(nested::flat(self.passage, &list, Format::Line));
        }
        if let Some(rows) =
            items.iter().take(cells::MOST).map(|item| self.row(item)).collect::<Option<Vec<_>>>()
        {
            let span = span_of(value.get(), &self.passage.text);
            let found = cells::of_triples(self.passage, &rows);
            return Vec::from_iter(
                found.or_else(|| nested::of_rows(self.passage, span, &rows, Format::Line)),
            );
        }
        match self.listed(items) {
            Some(list) => vec![cells::puzzle(self.passage, &list)],
            None => self.collection(items),
        }
    }

    /// An array of numbers, nulls and short strings.
    fn cells(&self, value: &RawValue, items: &[&RawValue]) -> Option<List> {
        let token = |item: &&RawValue| {
            let text = item.get();
            let is_short =
                if text.starts_with('"') { text.len() <= 6 } else { text.len() < MANY_CELLS };
            let value = Value::of(text.trim_matches('"').trim());
            (is_short && !text.starts_with(['[', '{']))
                .then(|| Token { value, span: span_of(text, &self.passage.text) })
        };
        Some(List {
            span: span_of(value.get(), &self.passage.text),
            tokens: items.iter().map(token).collect::<Option<_>>()?,
        })
    }

    /// An array of a few cells, or a string with a character for each.
    fn row(&self, value: &RawValue) -> Option<List> {
        let list = match parse::<String>(value, '"') {
            Some(text) => List::of_characters(&text, span_of(value.get(), &self.passage.text)),
            None => self.cells(value, &parse::<Vec<_>>(value, '[')?)?,
        };
        (list.tokens.len() < MANY_CELLS).then_some(list)
    }

    /// Objects that are each a cell: they name their places, or there are 81 of them, in a list or
    /// in rows.
    fn listed(&self, items: &[&RawValue]) -> Option<Vec<Listed>> {
        let mut list = Vec::new();
        for &item in items {
            for cell in parse::<Vec<&RawValue>>(item, '[').unwrap_or_else(|| vec![item]) {
                let mut listed =
                    Listed { span: span_of(cell.get(), &self.passage.text), ..Listed::default() };
                for (name, value) in
                    parse::<Members>(cell, '{').filter(|_| list.len() < cells::MOST)?.0
                {
                    // A cell's members are short; a record's puzzle is not.
                    listed.set(
                        &name,
                        Some(value.get())
                            .filter(|text| !text.starts_with('"') || text.len() < MANY_CELLS)?,
                    );
                }
                list.push(listed);
            }
        }
        let are_digits = list.iter().all(|cell| cell.digit <= 9);
        if list.len() == 81 && are_digits && !list.iter().any(Listed::has_place) {
            for (place, cell) in (0..).zip(&mut list) {
                (cell.row, cell.column) = (Some(place / 9), Some(place % 9));
            }
        }
        cells::is_list(&list).then_some(list)
    }

    /// Once an item is a puzzle, an item that is none has lost it.
    fn collection(&mut self, items: &[&RawValue]) -> Vec<Record> {
        let found: Vec<Vec<Record>> = items.iter().map(|item| self.grids(item)).collect();
        let with_grids = found.iter().filter(|records| !records.is_empty()).count();
        if with_grids == 0 {
            return Vec::new();
        }
        let is_row = is_one_row(items, &found);
        let (mut records, mut is_in_fragment) = (Vec::new(), false);
        for (item, mut found) in items.iter().zip(found) {
            // The rows and cells that a lost bracket has spilt are one fault.
            let is_fragment =
                found.is_empty() && !item.get().starts_with(['{', '"', 'n']) && item.get() != "[]";
            if is_fragment && !is_row && !is_in_fragment {
                records.push(Err(self.fault(Cause::StrayCells, item)));
            } else if found.is_empty() && !is_row && !is_fragment {
                records.push(Err(self.lost(item)));
            }
            is_in_fragment = is_fragment;
            records.append(&mut found);
        }
        self.findings.has_notes |= with_grids < items.len();
        if let [Ok(one), Ok(other)] = &records[..]
            && let Some(solution) =
                [one.completes(other), other.completes(one)].iter().position(|&solves| solves)
        {
            self.findings.has_notes = true;
            drop(records.remove(solution));
        }
        records
    }
}

/// Whether an array is one row of a data set, such as an id, a puzzle and its solution, and not a
/// list of puzzles. `found` has the grids of each item.
fn is_one_row(items: &[&RawValue], found: &[Vec<Record>]) -> bool {
    let is_full = |record: &&Record| record.as_ref().is_ok_and(|grid| grid.digits().is_full());
    let puzzles = found.iter().flatten().filter(|record| !is_full(record)).count();
    let is_field = |text: &str| {
        !text.starts_with(['[', '{']) && text.contains(char::is_alphanumeric) && text != "null"
    };
    let mut with_grids = items.iter().zip(found);
    puzzles <= 1
        && items.len() < 9
        && with_grids.all(|(item, grids)| !grids.is_empty() || is_field(item.get()))
}
