//! From 81 values to a puzzle: which of them are blanks, entries and pencil marks.

use super::symbol::Value;
use crate::format::{AnyPuzzle, Format};
use crate::grid::{Cell, CellSet, DigitSet, Digits, Grid};

pub type Values = [Value; 81];

/// The 81 values of a list that is known to have them.
pub fn gather(values: impl IntoIterator<Item = Value>) -> Values {
    let mut all = [Value::Empty; 81];
    for (slot, value) in all.iter_mut().zip(values) {
        *slot = value;
    }
    all
}

/// The letter or the `-1` that stands for every blank.
pub fn filler(values: &[Value]) -> Option<Value> {
    let first = *values.iter().find(|value| matches!(value, Value::Filler(_)))?;
    // A digit stands at most nine times, so a letter that stands more often is no misread digit.
    let is_frequent = values.iter().filter(|&&value| value == first).count() > 9;
    (is_frequent && !values.iter().any(|value| value.is_blank())).then_some(first)
}

/// The puzzle of digits and blanks, or else the place of the first value that is neither.
pub fn puzzle(values: &Values, line: u64, format: Format) -> Result<AnyPuzzle, usize> {
    let filler = filler(values);
    if let Some(place) = values
        .iter()
        .position(|&value| !value.is_cell() && !value.is_blank() && Some(value) != filler)
    {
        return Err(place);
    }
    let entries = entries(values);
    Ok(if entries.is_empty() {
        AnyPuzzle::plain(digits(values), line, format)
    } else {
        AnyPuzzle::game(Grid::new(digits(values), CellSet::ALL - entries), line)
    })
}

/// The puzzle of a grid of pencil marks, or else the place of the first value that fits none. A lone digit that a peer still lists is an open
/// cell's last candidate.
pub fn marked_puzzle(values: &Values, line: u64) -> Result<AnyPuzzle, usize> {
    if let Some(place) = values
        .iter()
        .position(|value| !value.is_cell() && !value.is_blank() && value.marks().is_none())
    {
        return Err(place);
    }

    let listed = values
        .map(|value| value.marks().or(value.digit().map(DigitSet::from)).unwrap_or(DigitSet::ALL));
    let entries = entries(values);
    let mut digits = Digits::EMPTY;
    for cell in Cell::all() {
        let Some(digit) = listed[cell.index()].only() else { continue };
        let holders = cell.peers().iter().filter(|peer| {
            !values[peer.index()].is_blank() && listed[peer.index()].contains(digit)
        });
        let sizes = holders.map(|peer| listed[peer.index()].len());
        // Two lone digits that clash are a broken rule, which `check` must be able to see.
        let is_open = sizes.min().is_some_and(|fewest| fewest > 1) && !entries.contains(cell);
        digits.set(cell, (!is_open).then_some(digit));
    }

    let grid = with_marks(Grid::new(digits, CellSet::ALL - entries), &listed);
    Ok(if entries.is_empty() {
        AnyPuzzle::detailed(grid, None, line, Format::Candidates)
    } else {
        AnyPuzzle::game(grid, line)
    })
}

/// The grid with no candidates but those listed for each cell.
pub fn with_marks(mut grid: Grid, listed: &[DigitSet; 81]) -> Grid {
    for cell in Cell::all() {
        grid.eliminate(cell, DigitSet::ALL - listed[cell.index()]);
    }
    grid
}

fn digits(values: &Values) -> Digits {
    Digits::from_values(values.map(|value| value.digit().map_or(0, |digit| digit.get())))
}

fn entries(values: &Values) -> CellSet {
    Cell::all().filter(|cell| matches!(values[cell.index()], Value::Entry(_))).collect()
}
