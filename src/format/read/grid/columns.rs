//! Nine rows to a grid: which of their columns are cells, and whether each cell can be read.

use super::nine::{self, Nine, Readings};
use super::row::Row;
use crate::format::Record;
use crate::format::error::{Cause, ReadError};
use crate::format::read::syntax::row::{Style, counts_up};
use crate::format::read::syntax::symbol::{Token, Value};
use crate::format::read::syntax::values;

/// With cells in this many columns beyond the ninth, another grid stands there.
const SECOND_GRID: usize = 8;

/// Reads one grid. `has_header` says that a row above it numbered its columns.
pub fn read(rows: [&Row; 9], has_header: bool) -> Record {
    let columns = columns(&rows, has_header)?;
    let token = |place: usize| &rows[place / 9].tokens[columns[place % 9]];
    let all = values::gather((0..81).map(|place| token(place).value));

    // One `12` among single digits is a slip; pencil marks are many, or stand aligned in a frame.
    let marks =
        all.iter().filter(|value| matches!(value, Value::Marks(_) | Value::Annotated(_))).count();
    let blanks =
        all.iter().filter(|value| value.is_blank() || matches!(value, Value::Filler(_))).count();
    let length = |row: &Row| row.line.text.trim_end().chars().count();
    let is_aligned =
        rows.iter().all(|row| row.style == Style::Boxed && length(row) == length(rows[0]));
    let puzzle = if marks > blanks.max(1) || marks > 0 && is_aligned {
        values::marked_puzzle(&all, rows[0].line.line)
    } else {
        values::puzzle(&all, rows[0].line.line, rows[0].style.format())
    };

    puzzle.map_err(|place| rows[place / 9].not_a_cell(token(place)))
}

/// The places of the grid's columns among the tokens of each row.
fn columns(rows: &[&Row; 9], has_header: bool) -> Result<Nine, ReadError> {
    let written = |row: &Row| {
        row.tokens.iter().rposition(|token| token.value != Value::Empty).map_or(0, |last| last + 1)
    };

    // Where blanks are written out, empty fields at the end are only trailing separators.
    let writes_blanks = rows.iter().all(|row| {
        written(row) >= 9
            && row.tokens[written(row) - 9..written(row)]
                .iter()
                .all(|token| token.value != Value::Empty)
    });
    let lines: [&[Token]; 9] =
        rows.map(|row| &row.tokens[..if writes_blanks { written(row) } else { row.tokens.len() }]);

    let rows_of = |width: usize| lines.iter().filter(|line| line.len() == width).count();
    let width = lines
        .iter()
        .map(|line| line.len())
        .find(|&width| width > 9 && rows_of(width) > 4)
        .unwrap_or(9);
    let wrong_length = |row: usize, expected| {
        rows[row].fault(Cause::RowLength { row: row + 1, cells: lines[row].len(), expected })
    };

    if let Some(row) = lines.iter().position(|line| line.len() != width) {
        return Err(wrong_length(row, width));
    }
    if width == 9 {
        return Ok(std::array::from_fn(|column| column));
    }

    let column = |place: usize| lines.iter().map(move |line| line[place].value);
    let is_empty = |place: usize| column(place).all(|value| value == Value::Empty);
    let filler =
        values::filler(&lines.concat().iter().map(|token| token.value).collect::<Vec<_>>());
    let is_words = |value: Value| value.is_text() && Some(value) != filler || value == Value::Empty;
    let is_note = |place: usize| !is_empty(place) && column(place).all(is_words);
    let is_index = |place: usize| counts_up(column(place).map(Value::number));
    let mut range = 0..width;
    if let Some(first) = (0..width - 9).find(|&place| !is_empty(place)) {
        // A first column that counts up could be the grid's own, if it fits its rows and another is
        // spare.
        let filled = (first..width).filter(|&place| !is_empty(place) && !is_note(place)).count();
        let clashes = |line: &&[Token]| {
            line[first].value.digit().is_none()
                || line[first + 1..].iter().any(|token| token.value == line[first].value)
        };
        if is_index(first) && !has_header && filled <= 9 && !lines.iter().any(clashes) {
            return Err(rows[0].fault(Cause::Ambiguous("column")));
        }
        if is_note(first) || is_index(first) {
            range.start = first + 1;
        }
    }

    let is_second_index = |place: usize| range.start > 0 && is_index(place);
    range.end = (range.start + 9..width)
        .find(|&place| is_note(place) || is_second_index(place))
        .unwrap_or(width);

    let cells_in = |place: usize| column(place).filter(|value| value.is_cell()).count();
    if (range.start..width).filter(|&place| cells_in(place) > 0).count() >= 9 + SECOND_GRID {
        return Err(rows[0].fault(Cause::SideBySide));
    }

    match nine::readings(&range.clone().map(|place| !is_empty(place)).collect::<Vec<_>>()) {
        Readings::One(grids) if grids.len() == 1 => Ok(grids[0].map(|place| range.start + place)),
        Readings::Several => Err(rows[0].fault(Cause::Ambiguous("column"))),
        _ => Err(wrong_length(0, 9)),
    }
}
