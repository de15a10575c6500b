//! A puzzle that is known to be classic.

use std::ops::Deref;

use super::error::{Cause, ReadError};
use super::{AnyPuzzle, Classic};
use crate::grid::{Digits, Grid};

/// A classic puzzle as it was read. It has all the methods of an [`AnyPuzzle`], and a grid of 81 cells
/// too. No other puzzle becomes one, so that grid never lacks a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle(AnyPuzzle);

impl Puzzle {
    /// Every filled cell, given or entered.
    pub fn digits(&self) -> &Digits {
        self.core().digits()
    }

    /// The whole position, with any entries and pencil marks.
    pub fn grid(&self) -> Grid {
        self.core().grid()
    }

    /// The puzzle as it was set, where the format keeps givens apart from entries.
    pub fn givens(&self) -> Option<&Digits> {
        self.core().givens()
    }

    #[inline]
    fn core(&self) -> &Classic {
        self.0.classic().expect("only a classic puzzle converts to this type")
    }
}

impl TryFrom<AnyPuzzle> for Puzzle {
    type Error = ReadError;

    #[inline]
    fn try_from(puzzle: AnyPuzzle) -> Result<Self, ReadError> {
        if puzzle.classic().is_some() { Ok(Self(puzzle)) } else { Err(refusal(puzzle)) }
    }
}

#[cold]
fn refusal(puzzle: AnyPuzzle) -> ReadError {
    let names = puzzle.position().rule_names().join(", ");
    let rules = if names.is_empty() { names } else { format!(" with other rules ({names})") };
    let cause = Cause::NotClassic(puzzle.size(), rules);
    puzzle.into_error(cause)
}

impl From<Puzzle> for AnyPuzzle {
    fn from(puzzle: Puzzle) -> Self {
        puzzle.0
    }
}

impl Deref for Puzzle {
    type Target = AnyPuzzle;

    fn deref(&self) -> &AnyPuzzle {
        &self.0
    }
}

impl AsRef<AnyPuzzle> for Puzzle {
    fn as_ref(&self) -> &AnyPuzzle {
        &self.0
    }
}

impl AsRef<Self> for AnyPuzzle {
    fn as_ref(&self) -> &Self {
        self
    }
}
