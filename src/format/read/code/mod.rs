//! The `code` dialect: a grid as a literal in any programming language.
//!
//! One rule serves them all: a literal is a pair of brackets with only cells and other such
//! brackets inside. Whatever stands around it is its declaration.

mod tree;

use tree::{Group, Item};

use super::cells;
use super::found::{Context, Found};
use super::syntax::names;
use super::syntax::nested::{self, List, MANY_CELLS};
use super::syntax::symbol::Token;
use super::text::cursor::{Cursor, Wait};
use super::text::passage::Passage;
use crate::format::error::Cause;
use crate::format::{Format, Record};

/// Brackets tried in one line. A declaration has a handful before its literal.
const MOST_OPENINGS: usize = 32;

/// Reads the first literal that opens in the line at the cursor, if there is one.
pub fn read(cursor: &mut Cursor, context: Context) -> Wait<Option<Found>> {
    let line = cursor.clone().raw_line()?.unwrap_or_default();
    for opening in memchr::memchr3_iter(b'[', b'{', b'(', line).take(MOST_OPENINGS) {
        let mut ahead = *cursor;
        ahead.advance(opening);
        let Some((passage, group)) = tree::parse(&ahead)? else { continue };
        let mut records = Vec::new();
        grids(&passage, &group, &mut records);
        if records.is_empty() {
            continue;
        }
        let declaration = cursor.peek(opening);
        let mut found = Found::default();
        if declaration.text.contains(char::is_alphanumeric) {
            found.skip(&declaration);
        }
        // The solution that follows a puzzle in the same program is not another puzzle.
        let is_solution = |record: &Record| record.as_ref().is_ok_and(|grid| grid.is_full());
        let follows_puzzle = context.has_puzzles && names::is_solution(&declaration.text);
        if follows_puzzle && records.iter().all(is_solution) {
            found.skip(&passage);
        } else {
            found.records = records;
        }
        ahead.advance(group.span.end);
        *cursor = ahead;
        return Ok(Some(Found { has_notes: true, ..found }));
    }

    Ok(None)
}

fn grids(passage: &Passage, group: &Group, records: &mut Vec<Record>) {
    let format = if passage.text.contains(',') { Format::Csv } else { Format::Spaces };
    let groups = group.groups().count();
    let cells = group.cells().count();
    if groups == 0 {
        records.extend(flat(passage, group, format));
        return;
    }

    let rows: Option<Vec<List>> = group.groups().map(row).collect();
    let found = rows.and_then(|rows| {
        let format = if group.groups().all(|row| row.is_string) { Format::Dots } else { format };
        cells::of_triples(passage, &rows)
            .or_else(|| nested::of_rows(passage, group.span.clone(), &rows, format))
    });

    // An argument or two may stand beside a grid, as in `array([[...]], int)`.
    let is_mixed = cells > 0 && (found.is_some() || cells >= 9);
    match (found, group.cells().next()) {
        (_, Some(stray)) if is_mixed => {
            let text = &passage.text[stray.span.clone()];
            let cause = if stray.value.is_cell() && cells > 3 {
                Cause::StrayCells
            } else {
                Cause::not_a_cell(text)
            };
            records.push(Err(passage.fault_at(cause, stray.span.clone()).in_format(format)));
        }
        (Some(record), _) => records.push(record),
        (None, _) => collection(passage, group, records),
    }
}

/// The grids of a list of them. Once one item is a grid, an item that is none has lost it.
fn collection(passage: &Passage, group: &Group, records: &mut Vec<Record>) {
    let mut items: Vec<(&Group, Vec<Record>)> = Vec::new();
    for item in group.groups() {
        let mut found = Vec::new();
        grids(passage, item, &mut found);
        items.push((item, found));
    }

    if items.iter().all(|(_, found)| found.is_empty()) {
        return;
    }
    for (item, mut found) in items {
        if found.is_empty() && !item.is_string && item.items.len() != 2 {
            records.push(Err(passage.fault_at(Cause::Missing, item.span.clone())));
        }
        records.append(&mut found);
    }
}

fn row(group: &Group) -> Option<List> {
    match &group.items[..] {
        // As in `list("53..7....")` or `Row([5, 3, 0])`.
        [Item::Group(only)] => row(only),
        _ if group.groups().next().is_some() || group.items.len() >= MANY_CELLS => None,
        _ => Some(List { span: group.span.clone(), tokens: group.cells().cloned().collect() }),
    }
}

/// A list of cells alone. Semicolons or line ends may part its rows, but a formatter breaks lines
/// anywhere.
fn flat(passage: &Passage, group: &Group, format: Format) -> Option<Record> {
    let tokens: Vec<Token> = group.cells().cloned().collect();
    let between = |one: &Token, next: &Token| {
        passage.text.get(one.span.end..next.span.start).unwrap_or_default()
    };
    let rows = |breaks: &[char]| -> Vec<List> {
        let rows = tokens.chunk_by(|one, next| !between(one, next).contains(breaks));
        rows.map(|row| List {
            span: row[0].span.start..row[row.len() - 1].span.end,
            tokens: row.to_vec(),
        })
        .collect()
    };

    let are_rows = |rows: &Vec<List>| {
        let with = |length: usize| rows.iter().filter(|row| row.tokens.len() == length).count();
        rows.len() > 1 && (2 * with(9) > rows.len() || with(rows.len()) == rows.len())
    };
    match [rows(&[';']), rows(&['\n', '\r'])].into_iter().find(are_rows) {
        Some(rows) => nested::of_rows(passage, group.span.clone(), &rows, format),
        None => nested::flat(passage, &List { span: group.span.clone(), tokens }, format),
    }
}
