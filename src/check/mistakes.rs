//! A player's position against the solution of its givens.

use std::fmt;
use std::ops::BitOr;

use crate::grid::{Cell, CellSet, Digits, Grid};
use crate::search::{self, Solutions};

/// Where a position has gone wrong. It holds no digits, so it cannot spoil the puzzle.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[non_exhaustive]
pub struct Mistakes<Cells = CellSet> {
    /// Entries that disagree with the solution.
    pub wrong_entries: Cells,
    /// Givens that the position has changed or dropped.
    pub changed_givens: Cells,
    /// Blank cells whose pencil marks have lost the right digit.
    pub lost_marks: Cells,
}

impl<Cells: Copy + BitOr<Output = Cells>> Mistakes<Cells> {
    /// Every cell that has a mistake of any kind.
    pub fn cells(&self) -> Cells {
        self.wrong_entries | self.changed_givens | self.lost_marks
    }
}

impl Mistakes {
    /// The mistakes of a position, where the givens' solution is known.
    pub(crate) fn against(solution: &Digits, givens: &Digits, position: &Grid) -> Self {
        let unmarked = Grid::from(*position.digits());
        // A digit that a wrong entry has pushed out of its peers is that entry's fault, not the
        // marks'.
        let is_lost = |&cell: &Cell| {
            solution.get(cell).is_some_and(|digit| {
                (unmarked.candidates(cell) - position.candidates(cell)).contains(digit)
            })
        };
        let differences = solution.differences(position.digits());
        Self {
            wrong_entries: (differences & position.digits().filled()) - givens.filled(),
            changed_givens: differences & givens.filled(),
            lost_marks: differences.iter().filter(is_lost).collect(),
        }
    }
}

impl<Cells: Copy + IntoIterator + fmt::Display> fmt::Display for Mistakes<Cells> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds = [
            (
                self.changed_givens,
                ["the given in", "the givens in"],
                ["is changed or missing", "are changed or missing"],
            ),
            (self.wrong_entries, ["the entry in", "the entries in"], ["is wrong", "are wrong"]),
            (self.lost_marks, ["the pencil marks in"; 2], ["have lost the right digit"; 2]),
        ];
        let mut clauses = Vec::new();
        for (cells, [one, several], [is, are]) in kinds {
            match cells.into_iter().count() {
                0 => {}
                1 => clauses.push(format!("{one} {cells} {is}")),
                _ => clauses.push(format!("{several} {cells} {are}")),
            }
        }
        if clauses.is_empty() {
            f.write_str("no mistakes")
        } else {
            f.write_str(&clauses.join("; "))
        }
    }
}

/// The givens do not have exactly one solution, so no entry can be called wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Improper {
    /// They have none.
    #[error("the givens have no solution, so no entry is to blame")]
    NoSolution,
    /// They have several.
    #[error("the givens have several solutions, so no entry can be called wrong")]
    SeveralSolutions,
}

/// The mistakes in a position that was played from `givens`.
pub fn mistakes(givens: &Digits, position: &Grid) -> Result<Mistakes, Improper> {
    match search::solve(&Grid::from(*givens)) {
        Solutions::None => Err(Improper::NoSolution),
        Solutions::One(solution) => Ok(Mistakes::against(&solution, givens, position)),
        Solutions::Many(_) => Err(Improper::SeveralSolutions),
    }
}
