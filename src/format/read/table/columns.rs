//! Which columns of a table hold its puzzles, by their names and by what its first rows hold.

use std::collections::HashSet;
use std::ops::Range;

use crate::format::error::Cause;
use crate::format::read::findings::Findings;
use crate::format::read::syntax::names;
use crate::format::read::syntax::symbol::{is_cell, is_rounded};

/// The cells of the smallest Sudoku that is made.
const SHORTEST_GRID: usize = 16;

/// What a field holds. A column is known by the greatest that any of its fields holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holds {
    Other,
    Damaged,
    Full,
    Puzzle,
}

impl Holds {
    pub fn of(field: &str, findings: &Findings) -> Self {
        if field.len() < SHORTEST_GRID {
            return if is_rounded(field) { Self::Damaged } else { Self::Other };
        }
        match findings.puzzle_in(field) {
            Ok(grid) if grid.digits().is_full() => Self::Full,
            Ok(_) => Self::Puzzle,
            Err(
                Cause::Rounded(_)
                | Cause::OtherSize(_)
                | Cause::NotACell(_)
                | Cause::CellCount(40..),
            ) => Self::Damaged,
            Err(_) if field.chars().all(is_cell) => Self::Damaged,
            Err(_) => Self::Other,
        }
    }
}

/// Runs of columns: one column for a whole grid, or 81.
pub struct Columns {
    pub puzzles: Vec<Range<usize>>,
    pub solution: Range<usize>,
}

impl Columns {
    /// `chosen` and `stated` are the columns that were asked for, as the puzzle's and the
    /// solution's.
    pub fn choose(
        names: &[String],
        holds: &[Holds],
        chosen: Option<usize>,
        stated: Option<usize>,
    ) -> Option<Self> {
        let those = |test: &dyn Fn(&str, Holds) -> bool| -> Vec<usize> {
            (0..names.len())
                .filter(|&column| Some(column) != stated && test(&names[column], holds[column]))
                .collect()
        };
        let preferences = [
            Vec::from_iter(chosen),
            those(&|name, holds| names::is_only_puzzle(name) && holds == Holds::Puzzle),
            those(&|name, holds| names::is_puzzle(name) && holds == Holds::Puzzle),
            those(&|name, holds| names::is_only_puzzle(name) && holds != Holds::Other),
            those(&|name, holds| !names::is_solution(name) && holds == Holds::Puzzle),
            those(&|name, _| names::is_only_puzzle(name)),
            those(&|name, holds| !names::is_solution(name) && holds == Holds::Damaged),
            those(&|_, holds| holds == Holds::Puzzle),
            those(&|_, holds| holds == Holds::Full).into_iter().take(1).collect(),
        ];
        let puzzles = preferences.into_iter().find(|columns| !columns.is_empty())?;
        let solutions = [
            Vec::from_iter(stated),
            those(&|name, holds| names::is_solution(name) && holds != Holds::Other),
            those(&|name, _| names::is_only_solution(name)),
            those(&|_, holds| holds == Holds::Full),
        ];
        let solution = solutions.concat().into_iter().find(|column| !puzzles.contains(column));
        Some(Self {
            puzzles: puzzles.into_iter().map(|column| column..column + 1).collect(),
            solution: solution.map_or(0..0, |column| column..column + 1),
        })
    }

    /// The columns of a header that names each cell: 81 names that differ only in their numbers, or
    /// just 81.
    pub fn for_each_cell(names: &[String]) -> Option<Self> {
        // The cells of a puzzle are ten different things, not forty.
        if names.len() < 81 || names.iter().collect::<HashSet<_>>().len() < 40 {
            return None;
        }
        let stem = |name: &String| name.replace(|symbol: char| symbol.is_ascii_digit(), "");
        let (mut starts, mut end) = (Vec::new(), 0);
        for run in names.chunk_by(|one, next| stem(one) == stem(next)) {
            end += run.len();
            // One name too many is that of an index, which comes first.
            if run.len() % 81 <= 1 {
                starts.extend((1..=run.len() / 81).rev().map(|grids| end - 81 * grids));
            }
        }
        if starts.is_empty() && names.len() % 81 <= 1 {
            starts.extend((names.len() % 81..names.len()).step_by(81));
        }
        starts.sort_by_key(|&start| names::is_solution(&names[start]));
        let puzzle = *starts.first()?;
        let puzzles = std::iter::once(puzzle..puzzle + 81).collect();
        Some(Self { puzzles, solution: starts.get(1).map_or(0..0, |&start| start..start + 81) })
    }
}
