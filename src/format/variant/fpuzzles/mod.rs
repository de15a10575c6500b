//! The JSON of f-puzzles, which SudokuPad's links carry too.

mod drawings;
mod figures;
mod read;
mod write;

use std::collections::BTreeSet;

pub use self::read::{is_one, read};
pub use self::write::{Host, link};
use crate::variant::Variant;
use crate::variant::rules::{self, Badge, Kind, Look};

/// The ways in which a little killer can point, and the step down and across of each.
const DIRECTIONS: [(&str, (i32, i32)); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];

/// The key of the clues that f-puzzles lacks, each as a line of our typed format. SudokuPad passes over it.
const TYPED_CLUES: &str = "typedClues";

/// Where a clue keeps its cells.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// It has none, and is `true`.
    Flag,
    Cell,
    Cells,
    Lines,
    /// It has a `cell` in the ring around the grid.
    Outside,
}

impl Form {
    fn of(kind: &Kind) -> Self {
        match kind.look {
            _ if kind.needs_no_clue() => Self::Flag,
            _ if kind.is_a_line() => Self::Lines,
            Look::Outside(_) => Self::Outside,
            Look::InCells(Badge::Disc | Badge::Square | Badge::Chevrons { .. }) => Self::Cell,
            _ => Self::Cells,
        }
    }
}

fn has_dots(puzzle: &Variant) -> bool {
    puzzle.rules.iter().any(|rule| [rules::WHITE, rules::BLACK].contains(rule.kind))
}

/// The ratios that a negative rule bans: those of the black dots, or else 2.
fn banned_ratios(puzzle: &Variant) -> Vec<i32> {
    let dots = puzzle.rules.iter().filter(|rule| *rule.kind == rules::BLACK);
    let ratios: BTreeSet<i32> = dots.map(|dot| dot.number_or(2)).collect();
    if ratios.is_empty() { vec![2] } else { ratios.into_iter().collect() }
}
