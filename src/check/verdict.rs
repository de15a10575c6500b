//! The answer to "is this right?".

use super::{Conflict, conflicts};
use crate::grid::{Digits, Grid, HouseKind};
use crate::search::{self, HowMany};

/// Whether a grid keeps the rules, and whether it is full.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    /// It is full, and breaks no rule.
    Solved,
    /// It has blank cells, and breaks no rule so far.
    Incomplete,
    /// A digit repeats in some house.
    Invalid,
}

/// What `sudoku check` says of a grid. It serializes as that command's JSON.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether it keeps the rules, and whether it is full.
    pub status: State,
    /// Whether no digit repeats in any row.
    pub rows: bool,
    /// Whether no digit repeats in any column.
    pub columns: bool,
    /// Whether no digit repeats in any box.
    pub boxes: bool,
    /// Each digit that repeats.
    pub conflicts: Vec<Conflict>,
    /// How many ways there are to finish it.
    pub solutions: HowMany,
}

/// Checks a grid against the rules, and whether it can be finished.
///
/// ```
/// use sudoku::check::{self, State};
/// use sudoku::grid::Digits;
///
/// let digits: Digits = format!("99{}", ".".repeat(79)).parse()?;
/// let verdict = check::verdict(&digits.into());
/// assert_eq!((verdict.status, verdict.rows, verdict.columns), (State::Invalid, false, true));
/// assert_eq!(verdict.conflicts[0].to_string(), "row 1 has 9 in r1c1 and r1c2");
/// # Ok::<(), sudoku::grid::ParseDigitsError>(())
/// ```
pub fn verdict(grid: &Grid) -> Verdict {
    Verdict::new(grid.digits(), search::solve(grid).into())
}

impl Verdict {
    /// The verdict on a grid whose solutions have been counted already, as in a batch.
    #[inline]
    pub fn new(digits: &Digits, solutions: HowMany) -> Self {
        // A grid that has a solution breaks no rule.
        let conflicts = if solutions == HowMany::None { conflicts(digits) } else { Vec::new() };
        let holds = |kind| conflicts.iter().all(|conflict| conflict.house.kind() != kind);
        let status = match (conflicts.is_empty(), digits.is_full()) {
            (false, _) => State::Invalid,
            (true, true) => State::Solved,
            (true, false) => State::Incomplete,
        };
        let [rows, columns, boxes] = HouseKind::ALL.map(holds);
        Self { status, rows, columns, boxes, conflicts, solutions }
    }
}
