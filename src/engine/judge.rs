//! What is wrong with a position: broken rules, a player's mistakes, or why it has no solution.

use std::fmt;

use serde::Serialize;

use super::solve::first_two;
use super::{OutOfTime, Timeout, deadline};
use crate::check::{self, Conflict, Improper};
use crate::format::AnyPuzzle;
use crate::grid::HouseKind;
use crate::search::HowMany;
use crate::solve::Obstacle;
use crate::variant::{Broken, Spots, Values, Variant, mark};

/// Where a position of any size has gone wrong.
pub type Mistakes = check::Mistakes<Spots>;

/// The rules that a position's filled cells break. It serializes as one member, under its own name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Faults {
    /// The digits that repeat in the houses of a classic puzzle.
    Conflicts(Vec<Conflict>),
    /// The rules of any other.
    Broken(Vec<Broken>),
}

impl Faults {
    /// Whether no rule is broken.
    #[inline]
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Conflicts(conflicts) => conflicts.is_empty(),
            Self::Broken(broken) => broken.is_empty(),
        }
    }

    /// Whether no digit repeats in any row, in any column, and in any box.
    #[inline]
    pub fn houses_hold(&self) -> [bool; 3] {
        match self {
            Self::Conflicts(conflicts) => HouseKind::ALL
                .map(|kind| conflicts.iter().all(|conflict| conflict.house.kind() != kind)),
            Self::Broken(broken) => {
                ["row", "column", "box"].map(|name| broken.iter().all(|fault| fault.rule != name))
            }
        }
    }

    /// The cells that break a rule.
    pub fn cells(&self) -> Spots {
        match self {
            Self::Conflicts(conflicts) => {
                conflicts.iter().flat_map(|conflict| Spots::from(conflict.cells)).collect()
            }
            Self::Broken(broken) => broken.iter().flat_map(|fault| &fault.cells).collect(),
        }
    }

    /// A clause for each fault.
    pub fn in_words(&self) -> Vec<String> {
        match self {
            Self::Conflicts(conflicts) => conflicts.iter().map(Conflict::to_string).collect(),
            Self::Broken(broken) => broken.iter().map(Broken::to_string).collect(),
        }
    }

    /// The end of a verdict's line, and a line for each fault.
    #[inline]
    pub(crate) fn tell(&self, mut write: impl FnMut(&str)) {
        match self {
            Self::Conflicts(conflicts) if conflicts.is_empty() => {
                write(" (rows ok, columns ok, boxes ok)\n")
            }
            Self::Broken(broken) if broken.is_empty() => write(" (no rule is broken)\n"),
            Self::Conflicts(_) => {
                let [rows, columns, boxes] =
                    self.houses_hold().map(|holds| if holds { "ok" } else { "FAIL" });
                write(&format!(" (rows {rows}, columns {columns}, boxes {boxes})\n"));
            }
            Self::Broken(_) => write("\n"),
        }
        if !self.is_empty() {
            for fault in self.in_words() {
                write(&format!("  {fault}\n"));
            }
        }
    }
}

/// The rules that a position breaks. One that is known to have a solution breaks none.
#[inline]
pub fn faults(puzzle: &AnyPuzzle, is_solvable: bool) -> Faults {
    match puzzle.classic() {
        Some(_) if is_solvable => Faults::Conflicts(Vec::new()),
        None if is_solvable => Faults::Broken(Vec::new()),
        Some(classic) => Faults::Conflicts(check::conflicts(classic.digits())),
        None => Faults::Broken(puzzle.position().broken()),
    }
}

/// Whether a grid is full, has every digit of a puzzle, and obeys its rules.
pub fn is_solved_by(puzzle: &AnyPuzzle, grid: &Values) -> bool {
    match (puzzle.classic(), grid.digits()) {
        (Some(classic), Some(grid)) => {
            grid.is_full() && grid.extends(classic.digits()) && check::conflicts(&grid).is_empty()
        }
        _ => puzzle.position().is_solved_by(grid),
    }
}

/// The plainest reason that a puzzle has no solution. It names no right digit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoSolution {
    words: String,
    /// The cells to look at.
    pub cells: Spots,
}

impl fmt::Display for NoSolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}

impl From<Obstacle> for NoSolution {
    fn from(obstacle: Obstacle) -> Self {
        Self { words: obstacle.to_string(), cells: obstacle.cells().into() }
    }
}

/// Why a puzzle that is known to have no solution has none.
pub fn why_unsolvable(puzzle: &AnyPuzzle) -> NoSolution {
    if let Some(classic) = puzzle.classic() {
        return Obstacle::of_unsolvable(&classic.grid()).into();
    }
    let position = puzzle.position();
    if let Some(broken) = position.broken().first() {
        return NoSolution {
            words: format!("no solution: {broken}"),
            cells: broken.cells.iter().collect(),
        };
    }
    let mut cells = position.shape.spots().zip(position.open_candidates());
    match cells.find(|&(_, marks)| marks == 0) {
        Some((cell, _)) => NoSolution {
            words: format!("no solution: no digit fits in {cell}"),
            cells: [cell].into_iter().collect(),
        },
        None => NoSolution { words: "no solution".to_owned(), cells: Spots::EMPTY },
    }
}

/// The mistakes in a position that was played from some `givens`, if those have exactly one solution.
pub fn mistakes(
    puzzle: &AnyPuzzle,
    givens: &Values,
    timeout: Timeout,
) -> Result<Result<Mistakes, Improper>, OutOfTime> {
    if let (Some(classic), Some(givens)) = (puzzle.classic(), givens.digits()) {
        return Ok(check::mistakes(&givens, &classic.grid()).map(widened));
    }

    let position = puzzle.position();
    let set = Variant { values: givens.clone(), ..position.without_candidates() };
    let found = first_two(&set, deadline(timeout))?;
    Ok(match found.first {
        None => Err(Improper::NoSolution),
        Some(_) if found.how_many == HowMany::Many => Err(Improper::SeveralSolutions),
        Some(solution) => Ok(against(&solution, givens, &position)),
    })
}

/// The mistakes of a position, where the solution of its givens is known.
fn against(solution: &Values, givens: &Values, position: &Variant) -> Mistakes {
    let differences = solution.differences(&position.values);
    // A digit that a wrong entry has pushed out of its peers is that entry's fault, not the marks'.
    let unmarked = position.without_candidates().open_candidates();
    let mut lost_marks = Spots::EMPTY;
    for (spot, open) in position.shape.spots().zip(unmarked) {
        if position.values.get(spot) == 0
            && open & !position.allowed(spot) & mark(solution.get(spot)) != 0
        {
            lost_marks.insert(spot);
        }
    }
    Mistakes {
        wrong_entries: (differences & position.values.filled()) - givens.filled(),
        changed_givens: differences & givens.filled(),
        lost_marks,
    }
}

pub(super) fn widened(mistakes: check::Mistakes) -> Mistakes {
    Mistakes {
        wrong_entries: mistakes.wrong_entries.into(),
        changed_givens: mistakes.changed_givens.into(),
        lost_marks: mistakes.lost_marks.into(),
    }
}
