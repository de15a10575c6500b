//! What Simple Sudoku and HoDoKu save after the framed givens: a move a line, or the position and
//! its pencil marks.

use super::links::packed;
use crate::format::error::{Cause, opening};
use crate::format::read::syntax::symbol::is_rule;
use crate::format::read::syntax::values::with_marks;
use crate::format::read::text::cursor::{Cursor, Wait};
use crate::format::{AnyPuzzle, Classic, Format, Record};
use crate::grid::{Cell, Digit, DigitSet, Digits, Grid};

/// Far more lines than any game has moves.
const MOST_LINES: usize = 10_000;

/// Reads the framed grid at a cursor, if there is just one.
pub type ReadGrid = fn(&mut Cursor) -> Wait<Option<AnyPuzzle>>;

/// Whether a line is the top of a frame as those two programs draw it.
pub fn opens_save(text: &str) -> bool {
    (text.starts_with("*--") || text.starts_with(".--")) && is_rule(text)
}

/// The record, unless it is a bare puzzle that came in no link or save. It was read from `text`.
pub fn only_saved(record: Record, text: &[u8]) -> Record {
    let puzzle = record?;
    let text = String::from_utf8_lossy(text);
    let is_saved = opens_save(text.trim_start().lines().next().unwrap_or_default());
    if puzzle.givens().is_some() || puzzle.has_marks() || is_saved || packed(&text, 1).is_some() {
        return Ok(puzzle);
    }
    Err(Cause::NotAGame.on_line(puzzle.line).in_format(puzzle.format))
}

pub fn is_move(text: &str) -> bool {
    let digits = text.strip_prefix(['I', 'E']).unwrap_or_default();
    digits.len() >= 3 && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// The whole game, if the text after `givens` holds the rest of one.
pub fn read_rest(
    cursor: &mut Cursor,
    givens: &AnyPuzzle,
    read_grid: ReadGrid,
) -> Wait<Option<Record>> {
    let Some(classic) = givens.classic() else { return Ok(None) };
    let line = givens.line;
    let givens = classic.digits();
    let mut ahead = *cursor;
    let game = match next_text(&mut ahead)? {
        Some(text) if is_move(&text) => Some(moves(&mut ahead, givens, line)?),
        Some(text) if opens_save(&text) => two_more_grids(&mut ahead, givens, read_grid)?
            .map(|grid| Ok(AnyPuzzle::game(grid, line))),
        _ => None,
    };
    if game.is_some() {
        *cursor = ahead;
    }
    Ok(game)
}

/// Passes a few empty lines, and gives the text of the line after them.
fn next_text(cursor: &mut Cursor) -> Wait<Option<String>> {
    const MOST_EMPTY_LINES: usize = 4;
    for _ in 0..=MOST_EMPTY_LINES {
        match cursor.peek_line()? {
            Some(line) if line.trimmed().is_empty() => drop(cursor.line()?),
            line => return Ok(line.map(|line| line.trimmed().to_owned())),
        }
    }
    Ok(None)
}

fn moves(cursor: &mut Cursor, givens: &Digits, first_line: u64) -> Wait<Record> {
    let mut digits = *givens;
    let mut listed = [DigitSet::ALL; 81];
    let mut fault = None;
    for _ in 0..MOST_LINES {
        let is_meant_as_move =
            |text: &str| text.starts_with(['I', 'E']) && text[1..].starts_with(char::is_numeric);
        if !next_text(&mut cursor.clone())?.is_some_and(|text| is_meant_as_move(&text)) {
            break;
        }
        next_text(cursor)?;
        let Some(line) = cursor.line()? else { break };
        match parse_move(line.trimmed()).filter(|&(_, cell, _)| givens.get(cell).is_none()) {
            Some((b'I', cell, digit)) => digits.set(cell, digit),
            Some((_, cell, Some(digit))) => listed[cell.index()] -= digit,
            _ => {
                fault = fault.or_else(|| Some(line.fault(Cause::NotAMove(opening(line.trimmed())))))
            }
        }
    }

    let grid = with_marks(Grid::new(digits, givens.filled()), &listed);
    Ok(fault.map_or_else(|| Ok(AnyPuzzle::game(grid, first_line)), Err))
}

/// `I063` enters 3 in cell 06, and `E03005` removes 5 from cell 03.
fn parse_move(text: &str) -> Option<(u8, Cell, Option<Digit>)> {
    let (&[kind @ b'I', tens, ones, digit] | &[kind @ b'E', tens, ones, b'0', b'0', digit]) =
        text.as_bytes()
    else {
        return None;
    };
    let [tens, ones, digit] = [tens, ones, digit].map(|byte| char::from(byte).to_digit(10));
    let index = (10 * tens? + ones?) as usize;
    Some((kind, Cell::new(index / 9, index % 9)?, Digit::new(digit? as u8)))
}

fn two_more_grids(cursor: &mut Cursor, givens: &Digits, read_grid: ReadGrid) -> Wait<Option<Grid>> {
    let position = read_grid(cursor)?.filter(|position| position.format != Format::Candidates);
    let Some(position) = position
        .and_then(|position| position.values().digits())
        .filter(|digits| digits.extends(givens))
    else {
        return Ok(None);
    };
    if !next_text(cursor)?.is_some_and(|text| opens_save(&text)) {
        return Ok(None);
    }

    let Some(marks) = read_grid(cursor)?.filter(|marks| marks.format == Format::Candidates) else {
        return Ok(None);
    };
    let Some(marks) = marks.classic().map(Classic::grid) else { return Ok(None) };
    let listed: [DigitSet; 81] = std::array::from_fn(|index| {
        let cell = Cell::at(index);
        marks.digit(cell).map_or(marks.candidates(cell), DigitSet::from)
    });

    let agrees =
        |cell: Cell| position.get(cell).is_none_or(|digit| listed[cell.index()] == digit.into());
    let grid = with_marks(Grid::new(position, givens.filled()), &listed);
    Ok(Cell::all().all(agrees).then_some(grid))
}
