//! Nine rows to a grid: which of their columns are cells, and whether each cell can be read.

use super::error::{Cause, ReadError};
use super::nine::{self, Nine, Readings};
use super::row::{Row, Style, counts_up};
use super::symbol::{Token, Value};
use super::{Format, Puzzle, Record};

/// Reads one grid. `has_header` says that a row above it numbered its columns.
pub fn read(rows: [&Row; 9], has_header: bool) -> Record {
    let columns = columns(&rows, has_header)?;
    let cells = || rows.iter().flat_map(|&row| columns.iter().map(move |&column| (row, &row.tokens[column])));
    let values = cells().map(|(_, token)| token.value);

    // One `12` among single digits is a slip; pencil marks are many, or stand aligned in a frame.
    let marks = values.clone().filter(|value| value.marks().is_some()).count();
    let blanks = values.clone().filter(|value| value.is_blank()).count();
    let length = |row: &Row| row.text.trim_end().chars().count();
    let is_aligned = rows.iter().all(|row| row.style == Style::Boxed && length(row) == length(rows[0]));
    let has_marks = marks > blanks.max(1) || marks > 0 && is_aligned;

    let is_readable = |value: Value| value.is_cell() || value.is_blank() || has_marks && value.marks().is_some();
    if let Some((row, token)) = cells().find(|(_, token)| !is_readable(token.value)) {
        return Err(row.not_a_cell(token));
    }
    Ok(Puzzle::from_values(values, rows[0].line, if has_marks { Format::Candidates } else { rows[0].style.format() }))
}

/// The places of the grid's columns among the tokens of each row.
fn columns(rows: &[&Row; 9], has_header: bool) -> Result<Nine, ReadError> {
    let written =
        |row: &Row| row.tokens.iter().rposition(|token| token.value != Value::Empty).map_or(0, |last| last + 1);
    // Where blanks are written out, empty fields at the end are only trailing separators.
    let writes_blanks = rows.iter().all(|row| {
        written(row) >= 9 && row.tokens[written(row) - 9..written(row)].iter().all(|token| token.value != Value::Empty)
    });
    let lines: [&[Token]; 9] =
        rows.map(|row| &row.tokens[..if writes_blanks { written(row) } else { row.tokens.len() }]);

    let rows_of = |width: usize| lines.iter().filter(|line| line.len() == width).count();
    let width = lines.iter().map(|line| line.len()).find(|&width| width > 9 && rows_of(width) > 4).unwrap_or(9);
    let wrong_length =
        |row: usize, expected| rows[row].fault(Cause::RowLength { row: row + 1, cells: lines[row].len(), expected });
    if let Some(row) = lines.iter().position(|line| line.len() != width) {
        return Err(wrong_length(row, width));
    }
    if width == 9 {
        return Ok(std::array::from_fn(|column| column));
    }

    let column = |place: usize| lines.iter().map(move |line| line[place].value);
    let is_empty = |place: usize| column(place).all(|value| value == Value::Empty);
    let is_note =
        |place: usize| !is_empty(place) && column(place).all(|value| value.is_text() || value == Value::Empty);
    let is_index = |place: usize| counts_up(column(place).map(Value::number));
    let mut range = 0..width;
    if let Some(first) = (0..width - 9).find(|&place| !is_empty(place)) {
        // A first column that counts up could be the grid's own, if it fits its rows and another is spare.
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
    range.end = (range.start + 9..width).find(|&place| is_note(place) || is_second_index(place)).unwrap_or(width);

    match nine::readings(&range.clone().map(|place| !is_empty(place)).collect::<Vec<_>>()) {
        Readings::One(grids) if grids.len() == 1 => Ok(grids[0].map(|place| range.start + place)),
        Readings::Several => Err(rows[0].fault(Cause::Ambiguous("column"))),
        _ => Err(wrong_length(0, 9)),
    }
}
