//! Grids in nested lists, as JSON, program source and XML all have them: 81 cells, or nine rows of
//! nine.

use std::ops::Range;

use super::sized::{self, Written};
use super::symbol::{Token, Value, is_separator};
use super::values;
use crate::format::any_puzzle::Layout;
use crate::format::error::Cause;
use crate::format::read::text::passage::Passage;
use crate::format::{AnyPuzzle, Format, Record};
use crate::variant::Shape;

/// From this many cells up, a list was meant as a whole grid rather than a row.
pub const MANY_CELLS: usize = 40;
/// The side of the smallest Sudoku that is made. Lists of shorter rows are coordinates and the
/// like.
const SMALLEST_SIDE: usize = 4;

/// A list of values, and the bytes of its passage that it covers.
pub struct List {
    pub span: Range<usize>,
    pub tokens: Vec<Token>,
}

impl List {
    /// A row written as a string, with a character for each cell.
    pub fn of_characters(text: &str, span: Range<usize>) -> Self {
        let token = |symbol| Token { value: Value::of_char(symbol), span: span.clone() };
        let tokens =
            if text.len() == 9 && text.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9')) {
                text.chars().map(|symbol| token(if symbol == ' ' { '.' } else { symbol })).collect()
            } else {
                text.chars().filter(|&symbol| !is_separator(symbol)).map(token).collect()
            };
        Self { span, tokens }
    }
}

/// The grid of one list, if it was meant as one.
pub fn flat(passage: &Passage, list: &List, format: Format) -> Option<Record> {
    let other = of_other_size(passage, list.span.start, list.tokens.iter(), Layout::Line, format);
    // A shorter list is as likely to be a row, or some other numbers.
    if let Some(puzzle) =
        other.filter(|puzzle| list.tokens.len() >= MANY_CELLS || puzzle.shows_its_size())
    {
        return Some(Ok(puzzle));
    }

    if list.tokens.len() < MANY_CELLS || !are_meant_as_cells(list.tokens.iter()) {
        return None;
    }
    Some(match list.tokens.len() {
        81 => grid(passage, list.span.start, list.tokens.iter(), format),
        cells => {
            Err(passage.fault_at(Cause::cell_count(cells), list.span.clone()).in_format(format))
        }
    })
}

/// The grid of some rows that together cover `span`, if they were meant as one.
pub fn of_rows(
    passage: &Passage,
    span: Range<usize>,
    rows: &[List],
    format: Format,
) -> Option<Record> {
    let tokens = rows.iter().flat_map(|row| &row.tokens);
    if rows.iter().all(|row| row.tokens.len() == rows.len())
        && let Some(puzzle) =
            of_other_size(passage, span.start, tokens.clone(), Layout::Rows, format)
    {
        return Some(Ok(puzzle));
    }

    let is_large = tokens.clone().count() >= SMALLEST_SIDE * SMALLEST_SIDE;
    if !is_large
        || rows.iter().all(|row| row.tokens.len() < SMALLEST_SIDE)
        || !are_meant_as_cells(tokens.clone())
    {
        return None;
    }

    let (cause, span) = match rows.iter().position(|row| row.tokens.len() != 9) {
        Some(_) if rows.iter().all(|row| row.tokens.len() == rows.len()) => {
            (Cause::OtherSize(rows.len()), span)
        }
        Some(row) => (
            Cause::RowLength { row: row + 1, cells: rows[row].tokens.len(), expected: 9 },
            rows[row].span.clone(),
        ),
        None if rows.len() != 9 => (Cause::RowCount { rows: rows.len(), expected: 9 }, span),
        None => return Some(grid(passage, span.start, tokens, format)),
    };

    Some(Err(passage.fault_at(cause, span).in_format(format)))
}

/// The grid of some tokens, if they are as many as the cells of one that is not 9x9.
fn of_other_size<'a>(
    passage: &Passage,
    start: usize,
    tokens: impl Iterator<Item = &'a Token> + Clone,
    layout: Layout,
    format: Format,
) -> Option<AnyPuzzle> {
    let count = tokens.clone().count();
    let side = Some(count.isqrt())
        .filter(|&side| side * side == count && side != 9 && Shape::SIZES.contains(&side))?;
    let cells: Vec<Written> = tokens.map(|token| Written::of(token, &passage.text)).collect();
    let grid = sized::grid(Shape::usual(side as u8), &cells).ok()?;
    Some(AnyPuzzle::of_unstated_size(grid, layout, passage.line_at(start), format))
}

/// Whether over a quarter are cells. Even a 16x16 grid has that many; a list of times or words has
/// not.
fn are_meant_as_cells<'a>(tokens: impl Iterator<Item = &'a Token> + Clone) -> bool {
    let cells = tokens.clone().filter(|token| token.value.is_cell() || token.value.is_blank());
    let digits = tokens.clone().filter(|token| token.value.digit().is_some()).count();
    let fillers = tokens.clone().filter(|token| matches!(token.value, Value::Filler(_))).count();
    4 * (cells.count() + if digits >= 9 { fillers } else { 0 }) > tokens.count()
}

fn grid<'a>(
    passage: &Passage,
    start: usize,
    mut tokens: impl Iterator<Item = &'a Token> + Clone,
    format: Format,
) -> Record {
    let mut all = values::gather(tokens.clone().map(|token| token.value));
    // In a program, -1 is never a slip of the pen, unless there are blanks of another kind.
    if !all.iter().any(|value| value.is_blank()) {
        all = all.map(|value| if value == Value::Filler('-') { Value::Empty } else { value });
    }
    values::puzzle(&all, passage.line_at(start), format).map_err(|place| {
        let span = tokens.nth(place).map_or(0..0, |token| token.span.clone());
        let text = passage.text.get(span.clone()).unwrap_or_default();
        let cause = Cause::not_a_cell(text.trim_matches(['"', '\'']));
        passage.fault_at(cause, span).in_format(format)
    })
}
