//! The `grid` dialect: nine rows, plain, framed or a spreadsheet's.

mod block;
mod columns;
mod header;
mod judge;
mod nine;
mod row;
mod tidy;

use block::Block;

use super::findings::Findings;
use super::game;
use super::syntax::symbol::without_comment;
use super::text::cursor::{Cursor, Wait};
use crate::format::error::Cause;
use crate::format::{Dialect, Puzzle};

/// Reads a grid in one of the commonest layouts, and returns whether there was one.
pub fn read_tidy(cursor: &mut Cursor, findings: &mut Findings) -> Wait<bool> {
    let Some((puzzle, end)) = tidy::grid(*cursor, findings.options.interactive)? else {
        return Ok(false);
    };
    findings.add(Ok(puzzle));
    *cursor = end;
    Ok(true)
}

/// Reads a block of rows, and returns whether there was one.
pub fn read(cursor: &mut Cursor, findings: &mut Findings) -> Wait<bool> {
    let Block { mut rows, comments, mut end, is_over_limit, .. } =
        Block::gather(*cursor, findings)?;
    if end.since(cursor).is_empty() {
        return Ok(false);
    }
    if is_over_limit {
        let limit = "more than 100,000 rows or 4 MiB run on without a break; put an empty line between grids";
        findings.give_up(Cause::OverLimit(limit).on_line(rows[0].line.line));
        return Ok(true);
    }
    let mut dropped = Vec::new();
    let mut records = judge::judge(&mut rows, findings.in_collection, &mut dropped);

    let is_save = cursor.peek_line()?.is_some_and(|top| game::opens_save(top.trimmed()));
    if let [Ok(givens)] = &records[..]
        && is_save
        && findings.admits(Dialect::Game)
        && !findings.options.interactive
        && let Some(game) = game::read_rest(&mut end, givens, one_grid)?
    {
        records = vec![game];
    }
    let dropped = dropped
        .iter()
        .map(|row| &row.line)
        .filter(|line| line.text.contains(char::is_alphanumeric));
    for line in dropped.chain(comments.iter().filter(|line| line.line < end.place().line)) {
        findings.skip(line);
    }
    findings.has_notes |= rows.iter().any(|row| {
        let last = row.tokens.last().map_or(0, |token| token.span.end);
        let has_note = row.line.text[last..].contains(char::is_alphanumeric);
        let has_words = row.tokens.len() > 9 && row.values().any(|value| value.is_text());
        has_note || has_words || without_comment(&row.line.text).len() < row.line.text.len()
    });
    findings.found.append(&mut records);
    *cursor = end;
    Ok(true)
}

fn one_grid(cursor: &mut Cursor) -> Wait<Option<Puzzle>> {
    let mut block = Block::gather(*cursor, &Findings::new(|_| Vec::new()))?;
    let mut records = judge::judge(&mut block.rows, false, &mut Vec::new());
    *cursor = block.end;
    Ok(records.pop().and_then(Result::ok).filter(|_| records.is_empty()))
}
