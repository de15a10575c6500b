//! Loose text, such as a paste, a post or a program. It has no syntax to say where a record ends, so
//! each dialect is offered the text in turn.

use super::found::{Context, Found};
use super::lines::Lines;
use super::text::cursor::{Cursor, Wait};
use super::text::passage::Passage;
use super::{cells, code, game, grid};
use crate::format::error::{Cause, opening};
use crate::format::{Dialect, Format};

/// The most bytes in a line of loose text.
const LONGEST_LINE: usize = 64 << 10;

/// Reads the record or the block that starts at `line`, or else passes that line. With `is_strict`,
/// a line that holds no puzzle is an error and not a title.
pub fn read(
    cursor: &mut Cursor,
    line: &Passage,
    lines: &mut Lines,
    is_strict: bool,
    context: Context,
) -> Wait<Found> {
    let may_be = |dialect| context.admits(dialect) || context.admits(Dialect::Game);
    let text = line.trimmed();
    let found = if line.text.len() > LONGEST_LINE {
        Found::one(Err(Cause::OverLimit("the line is longer than 64 KiB").on_line(line.line)))
    } else if may_be(Dialect::Lines)
        && let Some(found) = lines.read_runs(line, context)
    {
        found
    } else if context.admits(Dialect::Code)
        && let Some(found) = code::read(cursor, context)?
    {
        return Ok(found);
    } else if context.admits(Dialect::Cells)
        && let Some(found) = cells::read(cursor, line, context)?
    {
        return Ok(found);
    } else if may_be(Dialect::Lines)
        && let Some(found) = lines.read_other(line, context)
    {
        found
    } else if may_be(Dialect::Grid)
        && let Some(found) = grid::read(cursor, context)?
    {
        return Ok(found);
    } else if game::is_move(text) && context.has_puzzles {
        Found::one(Err(line.fault(Cause::NotAMove(opening(text)))))
    } else if is_strict && !text.is_empty() {
        Found::one(Err(line.fault(Cause::NotAPuzzle(opening(text))).in_format(Format::Line)))
    } else if text.contains(char::is_alphanumeric) {
        Found::remark(line)
    } else {
        Found::default()
    };

    cursor.raw_line()?;
    Ok(found)
}
