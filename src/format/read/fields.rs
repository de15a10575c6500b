//! Which of a record's fields holds its puzzle, and which its solution. Tables, JSON and XML all
//! ask here, once their own parsers have said where the record and its fields are.

use super::syntax::names;
use super::syntax::symbol::is_cell;
use crate::format::error::Cause;
use crate::format::{AnyPuzzle, Record};

/// A field is not read for grids if it is shorter than a 4x4 one, unless a spreadsheet rounded it.
pub const SHORTEST_GRID: usize = 16;

/// What a field holds, from the least like a puzzle to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holds {
    Other,
    /// Only zeros and ones, as a mask of the clues or a one-hot array has.
    Mask,
    Damaged,
    Full,
    Puzzle,
}

impl Holds {
    /// What a grid, or the fault of one, shows of the field with this `text`.
    pub fn of(record: &Record, text: &str) -> Self {
        let is_mask = |grid: &AnyPuzzle| {
            let digits = grid.classic().map(|classic| classic.digits());
            digits.is_some_and(|digits| {
                digits.values().iter().all(|&value| value <= 1) && digits.count() > 9
            })
        };
        match record.as_ref().map_err(|error| error.cause()) {
            // Sixteen digits are as often an id.
            Ok(grid) if !grid.shows_its_size() || grid.size() == 4 && grid.is_full() => {
                Self::Damaged
            }
            Ok(grid) if is_mask(grid) => Self::Mask,
            Ok(grid) if grid.is_full() => Self::Full,
            Ok(_) => Self::Puzzle,
            Err(Cause::Unread(_) | Cause::Variant(_)) => Self::Puzzle,
            Err(Cause::OneHot) => Self::Mask,
            Err(Cause::Rounded(_) | Cause::OtherSize(_) | Cause::NotACell(_)) => Self::Damaged,
            Err(Cause::CellCount(40..) | Cause::RowLength { .. }) => Self::Damaged,
            Err(_) if text.chars().all(is_cell) => Self::Damaged,
            Err(_) => Self::Other,
        }
    }

    /// The most that any of a field's records shows.
    pub fn best(records: &[Record], text: &str) -> Self {
        records.iter().map(|record| Self::of(record, text)).max().unwrap_or(Self::Other)
    }
}

/// What is known of a field before its value is read.
#[derive(Clone, Copy, Default)]
pub struct Label<'a> {
    pub name: &'a str,
    /// How deep in the record it lies.
    pub depth: usize,
    /// Whether the user named it as the puzzle.
    pub is_chosen: bool,
    /// Whether the user named it as the solution.
    pub is_stated: bool,
}

/// The places of the fields with the best claim to hold the puzzle. They must all hold the same one.
///
/// Each rank tests a name before it asks `holds`, so a record with a well-named puzzle never has its
/// other fields read.
pub fn puzzles(labels: &[Label], holds: impl Fn(usize) -> Holds) -> Vec<usize> {
    use Holds::{Damaged, Full, Mask, Other, Puzzle};
    type Rank = (fn(&str) -> bool, &'static [Holds]);
    let is_no_solution = |name: &str| !names::is_solution(name);
    let named: [Rank; 3] = [
        (names::is_only_puzzle, &[Puzzle]),
        (names::is_puzzle, &[Puzzle]),
        (names::is_only_puzzle, &[Full, Damaged]),
    ];
    let unnamed: [Rank; 7] = [
        (is_no_solution, &[Puzzle]),
        (names::is_only_puzzle, &[Mask, Other]),
        (is_no_solution, &[Damaged]),
        (|_| true, &[Puzzle]),
        (is_no_solution, &[Full]),
        (|_| true, &[Full]),
        (|_| true, &[Mask]),
    ];
    let has_choice = labels.iter().any(|label| label.is_chosen);
    let is_open = |label: &Label| if has_choice { label.is_chosen } else { !label.is_stated };
    let of_rank = |(fits, held): Rank| {
        let claims = |&place: &usize| {
            is_open(&labels[place]) && fits(labels[place].name) && held.contains(&holds(place))
        };
        Some((0..labels.len()).filter(claims).collect::<Vec<_>>()).filter(|found| !found.is_empty())
    };

    if let Some(mut places) = named.into_iter().find_map(of_rank) {
        // A puzzle named deeper down is an example or an earlier record, and no rival.
        let top = places.iter().map(|&place| labels[place].depth).min();
        places.retain(|&place| Some(labels[place].depth) == top);
        return places;
    }

    let chosen = || Vec::from_iter(labels.iter().position(|label| label.is_chosen));
    unnamed.into_iter().find_map(of_rank).unwrap_or_else(chosen)
}

/// The place of the field that states the solution, among those that are not the `puzzles`.
pub fn solution(
    labels: &[Label],
    holds: impl Fn(usize) -> Holds,
    puzzles: &[usize],
    completes: impl Fn(usize) -> bool,
) -> Option<usize> {
    let others = || (0..labels.len()).filter(|place| !puzzles.contains(place));
    let is_named = |&place: &usize| names::is_solution(labels[place].name);
    // Of the messages of a chat, the last is the answer.
    let stated = others().filter(|&place| labels[place].is_stated);
    (stated.clone().rfind(|&place| holds(place) >= Holds::Full).or(stated.clone().next_back()))
        .or_else(|| others().filter(is_named).find(|&place| holds(place) >= Holds::Damaged))
        .or_else(|| others().find(|&place| names::is_only_solution(labels[place].name)))
        .or_else(|| others().find(|&place| holds(place) == Holds::Full && completes(place)))
}
