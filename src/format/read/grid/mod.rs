//! The `grid` dialect: nine rows, plain, framed or a spreadsheet's.

mod block;
mod columns;
mod frame;
mod header;
mod judge;
mod nine;
pub mod other_sizes;
mod row;
mod tidy;

use block::Block;
use row::Part;

use super::found::{Context, Found};
use super::game;
use super::syntax::symbol::without_comment;
use super::text::cursor::{Cursor, Wait};
use crate::format::error::Cause;
use crate::format::{AnyPuzzle, Dialect, Format};

/// Reads a grid in one of the commonest layouts, if there is one.
pub fn read_tidy(cursor: &mut Cursor, context: Context) -> Wait<Option<Found>> {
    let Some((puzzle, end)) = tidy::grid(*cursor, context.options.interactive)? else {
        return Ok(None);
    };
    *cursor = end;
    Ok(Some(Found::one(Ok(puzzle))))
}

/// Reads a block of rows, if there is one.
pub fn read(cursor: &mut Cursor, context: Context) -> Wait<Option<Found>> {
    // A number or two open no grid. They are passed alone, so that a list below them is not lost.
    let is_scrap = |part| matches!(part, Part::Row(row) if !row.is_firm() && row.tokens.len() <= 3);
    let Some(top) = cursor.peek_line()? else { return Ok(None) };
    if !context.in_collection && is_scrap(Part::of(top.clone())) {
        return Ok(None);
    }

    let Block { mut rows, comments, mut end, is_over_limit, .. } =
        Block::gather(*cursor, context.in_collection, context.options.interactive)?;
    if end.since(cursor).is_empty() {
        return Ok(None);
    }

    if is_over_limit {
        let limit = "more than 100,000 rows or 4 MiB run on without a break; put an empty line between grids";
        return Ok(Some(Found::fatal(Cause::OverLimit(limit).on_line(rows[0].line.line))));
    }

    let mut dropped = Vec::new();
    let mut records = judge::judge(&mut rows, context.in_collection, &mut dropped);

    if let [Ok(givens)] = &records[..]
        && game::opens_save(top.trimmed())
        && givens.format != Format::Candidates
        && context.admits(Dialect::Game)
        && !context.options.interactive
        && let Some(game) = game::read_rest(&mut end, givens, one_grid)?
    {
        records = vec![game];
    }

    let mut found = Found { records, ..Found::default() };
    let dropped = dropped
        .iter()
        .map(|row| &row.line)
        .filter(|line| line.text.contains(char::is_alphanumeric));
    for line in dropped.chain(comments.iter().filter(|line| line.line < end.place().line)) {
        found.skip(line);
    }

    found.has_notes = rows.iter().any(|row| {
        let last = row.tokens.last().map_or(0, |token| token.span.end);
        let has_note = row.line.text[last..].contains(char::is_alphanumeric);
        let has_words = row.tokens.len() > 9 && row.values().any(|value| value.is_text());
        has_note || has_words || without_comment(&row.line.text).len() < row.line.text.len()
    });
    *cursor = end;
    Ok(Some(found))
}

fn one_grid(cursor: &mut Cursor) -> Wait<Option<AnyPuzzle>> {
    let mut block = Block::gather(*cursor, false, false)?;
    let mut records = judge::judge(&mut block.rows, false, &mut Vec::new());
    *cursor = block.end;
    Ok(records.pop().and_then(Result::ok).filter(|_| records.is_empty()))
}
