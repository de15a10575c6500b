//! How hard a puzzle with exactly one solution is.

use std::fmt;

use serde::Serialize;

use super::{Blocked, OutOfTime, Timeout, Tutor, deadline};
use crate::format::AnyPuzzle;
use crate::grid::Grid;
use crate::logic::{self, Difficulty, Level, Logic, Opening, Technique};

/// What a step rests on. It displays and serializes as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(untagged)]
pub enum Reason {
    /// A technique that classic puzzles have too.
    Technique(Technique),
    /// A rule, such as `cage`, or a way to reason from rules, such as `rule-of-45`.
    Rule(&'static str),
}

impl Reason {
    pub(super) fn named(name: &'static str) -> Self {
        let technique = Technique::ALL.iter().find(|technique| technique.name() == name);
        technique.map_or(Self::Rule(name), |&technique| Self::Technique(technique))
    }

    /// The name that the command line uses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Technique(technique) => technique.name(),
            Self::Rule(name) => name,
        }
    }

    /// Whether it is a technique, in its plain form or its direct one.
    pub fn is(self, wanted: Technique) -> bool {
        matches!(self, Self::Technique(technique) if technique.plain() == wanted.plain())
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A puzzle's hardest step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rating {
    /// Its number on Sudoku Explainer's scale, which is for classic puzzles.
    pub difficulty: Option<Difficulty>,
    /// Its level.
    pub level: Level,
    /// What it rests on. A full grid has no step.
    pub technique: Option<Reason>,
}

impl From<logic::Rating> for Rating {
    #[inline]
    fn from(rating: logic::Rating) -> Self {
        Self {
            difficulty: Some(rating.difficulty),
            level: rating.difficulty.level(),
            technique: rating.technique.map(Reason::Technique),
        }
    }
}

/// The grid of a classic puzzle that is only its givens. The lanes have shown all that a tutor would check.
#[inline]
fn plain_grid(puzzle: &AnyPuzzle) -> Option<Grid> {
    let classic = puzzle.classic()?;
    (classic.givens().is_none() && !classic.has_marks()).then(|| classic.grid())
}

#[inline]
fn in_time<T>(timeout: Timeout, work: impl FnOnce(Logic) -> T) -> Result<T, Blocked> {
    let logic = Logic::PROPER.until(deadline(timeout));
    let result = work(logic);
    if logic.is_out_of_time() { Err(OutOfTime.into()) } else { Ok(result) }
}

/// The rating of a puzzle that is known to have exactly one solution.
#[inline]
pub fn rating(puzzle: &AnyPuzzle, timeout: Timeout) -> Result<Rating, Blocked> {
    match plain_grid(puzzle) {
        Some(grid) => in_time(timeout, |logic| logic.rating(&grid).into()),
        None => Tutor::new(puzzle, timeout)?.rating(),
    }
}

/// The level of its rating, which can be much quicker to find.
pub fn level(puzzle: &AnyPuzzle, timeout: Timeout) -> Result<Level, Blocked> {
    match plain_grid(puzzle) {
        Some(grid) => Ok(Logic::PROPER.level(&grid)),
        None => Tutor::new(puzzle, timeout)?.level(),
    }
}

/// Its pearl and diamond ratings, which only a classic puzzle has.
pub fn opening(puzzle: &AnyPuzzle, timeout: Timeout) -> Result<Option<Opening>, Blocked> {
    match plain_grid(puzzle) {
        Some(grid) => {
            in_time(timeout, |logic| logic.opening(&grid).or(Some(Opening::BEYOND_LOGIC)))
        }
        None if puzzle.classic().is_some() => Ok(Tutor::new(puzzle, timeout)?.opening()?),
        None => Ok(None),
    }
}
