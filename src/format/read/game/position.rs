//! Positions on one line: HoDoKu's `:code:digits:cells:removed:...`, and the forums'
//! `cells:removed`.

use std::ops::Range;

use crate::format::error::{Cause, ReadError, opening};
use crate::format::read::syntax::symbol::span_of;
use crate::format::read::text::passage::Passage;
use crate::format::{AnyPuzzle, Classic};
use crate::grid::{Candidate, Cell, CellSet, Digit, Grid};

/// If the `puzzle` at `span` is part of a position, takes in the removed candidates and widens
/// `span` to cover them.
pub fn read_position(
    line: &Passage,
    puzzle: &mut AnyPuzzle,
    span: &mut Range<usize>,
) -> Result<(), ReadError> {
    let is_library_line = line.trimmed().starts_with(':');
    let after = line.text[span.end..].strip_prefix(':').unwrap_or_default();
    let removed = after.split([':', '#', '[', '<']).next().unwrap_or_default().trim();
    if !is_library_line && removed.is_empty() {
        return Ok(());
    }
    let words = removed.split_whitespace();
    let Some(mut grid) = puzzle.classic().map(Classic::grid) else { return Ok(()) };

    // A note such as a count of 136 solutions is no list of candidates, unless it names one that is
    // there.
    let is_open = |word| candidate(word).is_some_and(|gone| grid.digit(gone.cell).is_none());
    let is_count = words.clone().count() == 1 && after.contains(':');
    let is_list = words.clone().any(is_open) && !is_count && !removed.contains(char::is_alphabetic);
    if !is_library_line && !is_list {
        return Ok(());
    }

    for word in words {
        let gone = candidate(word)
            .ok_or_else(|| line.fault_in(Cause::NotACandidate(opening(word)), word))?;
        grid.eliminate(gone.cell, gone.digit);
    }

    *puzzle = AnyPuzzle::game(grid, puzzle.line);
    let is_plain = line.trimmed().starts_with(":0000:x:")
        && after[removed.len()..].trim_matches([':', ' ']).is_empty();
    if is_library_line && is_plain {
        *span = span_of(line.trimmed(), &line.text);
    } else if !removed.is_empty() {
        span.end = span_of(removed, &line.text).end;
    }

    Ok(())
}

/// A digit, its row and its column.
fn candidate(word: &str) -> Option<Candidate> {
    let [digit, row, column] = word.chars().map(Digit::from_char).collect::<Option<Vec<_>>>()?[..]
    else {
        return None;
    };
    Some(Candidate { cell: Cell::new(row.index(), column.index())?, digit })
}

/// The player's position. A state with none of the givens holds only entries, so they are put back.
pub fn played(puzzle: &AnyPuzzle, state: &AnyPuzzle) -> AnyPuzzle {
    let (Some(set), Some(reached)) = (puzzle.classic(), state.classic()) else {
        let mut position = state.clone();
        position.take_givens_from(puzzle);
        return position;
    };
    let givens = set.digits();
    let mut digits = *reached.digits();
    if (givens.filled() & digits.filled()).is_empty() {
        for cell in givens.filled().iter() {
            digits.set(cell, givens.get(cell));
        }
    }

    let mut grid = Grid::new(digits, CellSet::ALL - givens.differences(&digits));
    let marks = reached.grid();
    for cell in Cell::all() {
        grid.eliminate(cell, grid.candidates(cell) - marks.candidates(cell));
    }

    AnyPuzzle::detailed(grid, Some(*givens), puzzle.line.min(state.line), puzzle.format)
}
