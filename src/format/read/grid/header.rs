//! Telling a row of column numbers from a row of the grid, which can be `1 2 3 4 5 6 7 8 9` too.

use super::row::Row;
use crate::format::read::syntax::row::counts_up;
use crate::format::read::syntax::symbol::Value;

/// The place of the first row, if it numbers the columns. `unfinished` says that more rows may
/// come.
pub fn find(block: &[Row], unfinished: bool) -> Option<usize> {
    let place = block.iter().position(Row::is_firm).filter(|&place| block[place].is_counting())?;
    let first = &block[place];
    let below = &block[place + 1..];
    let next = below.iter().find(|row| row.is_firm())?;
    let rows: Vec<&Row> = below.iter().filter(|row| row.is_firm()).take(9).collect();
    let is_extra = (unfinished || below.len() >= 9) && (first.style.is_table() || next.set_apart);
    (is_laid_out_unlike(first, &rows) || is_extra && cannot_stand_above(first, &rows))
        .then_some(place)
}

/// Whether it lacks the frame of the rows below, or the names that they have.
fn is_laid_out_unlike(first: &Row, rows: &[&Row]) -> bool {
    let is_wider = |row: &&Row| {
        row.tokens.len() > first.tokens.len() && row.values().next_back() != Some(Value::Empty)
    };
    let names = || rows.iter().map(|row| row.tokens[0].value);
    let has_corner = first.tokens.len() > 9 && !first.tokens[0].value.is_cell();
    rows[0].style != first.style
        || rows.iter().all(is_wider)
        || has_corner && (counts_up(names().map(Value::number)) || names().all(Value::is_text))
}

/// Whether it would make no sense as the first row of the same grid.
fn cannot_stand_above(first: &Row, rows: &[&Row]) -> bool {
    let has = |value: Value| rows.iter().any(|row| row.values().any(|other| other == value));
    let is_from_zero = first.values().any(|value| value == Value::Blank('0'));
    let repeats_in_column =
        |row: &&Row| row.values().zip(first.values()).any(|(a, b)| a == b && a.digit().is_some());
    let repeats_in_box = |row: &&Row| {
        let above = |column: usize| first.values().skip(column / 3 * 3).take(3);
        row.values().enumerate().any(|(column, value)| {
            value.digit().is_some() && above(column).any(|other| other == value)
        })
    };

    // A full grid that is up for checking, such as a Latin square, may well break its boxes.
    let is_full = rows.iter().all(|row| row.values().take(9).all(|value| !value.is_blank()));
    is_from_zero && (rows.len() == 9 || has(Value::Empty))
        || rows.iter().take(8).any(repeats_in_column)
        || !is_full && rows.iter().take(2).any(repeats_in_box)
}
