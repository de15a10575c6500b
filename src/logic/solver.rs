use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::time::Instant;

use super::plan::{self, Aim, Goal, Path};
use super::position::Position;
use super::scale::ladder::{COSTLY, LADDER};
use super::scale::{self, Opening, Steps};
use super::{Deadline, Difficulty, Level, Rating, Step, Technique, Token};
use crate::grid::{Grid, Order};
use crate::logic::find::found::{Found, Rung};

/// The logical solver, and which techniques it may use.
///
/// It trusts the position: on one with no solution its steps mean nothing, though it still ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Logic {
    unique: Unique,
    pub(super) ceiling: Difficulty,
    deadline: Deadline,
}

/// What is known to have exactly one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Unique {
    Nothing,
    /// The position, perhaps only thanks to its entries or pencil marks.
    Position,
    Givens,
}

impl Logic {
    /// For a position that the caller has shown to have exactly one solution.
    pub const PROPER: Self =
        Self { unique: Unique::Position, ceiling: Difficulty::SEARCH, deadline: Deadline::NEVER };

    /// For a position whose givens alone have exactly one solution. Only then is a rectangle still
    /// deadly when a corner has been filled or has lost a digit.
    pub const PROPER_GIVENS: Self = Self { unique: Unique::Givens, ..Self::PROPER };

    /// For a grid that may have several solutions. It leaves out the techniques that assume one,
    /// and the chains with steps inside them, which take seconds to find nothing in a grid that is
    /// wide open.
    pub const CAUTIOUS: Self = Self {
        unique: Unique::Nothing,
        ceiling: Difficulty(COSTLY.0 - 1),
        deadline: Deadline::NEVER,
    };

    /// Leaves out the steps that are harder than `ceiling`.
    pub(crate) fn up_to(self, ceiling: Difficulty) -> Self {
        Self { ceiling: ceiling.min(self.ceiling), ..self }
    }

    /// Has the techniques run out at the `deadline`.
    pub const fn until(self, deadline: Option<Instant>) -> Self {
        Self { deadline: self.deadline.at(deadline), ..self }
    }

    /// Has the techniques run out when the token is dropped.
    pub(crate) const fn while_held(self, token: &Token) -> Self {
        Self { deadline: self.deadline.under(token), ..self }
    }

    /// Whether the deadline has passed, so that a missing result says nothing about the puzzle.
    pub fn is_out_of_time(self) -> bool {
        self.deadline.has_passed()
    }

    /// The steps from a position, until it is solved or the techniques run out. Each is the easiest
    /// on the scale, except that any single comes before anything else.
    pub fn steps(self, grid: &Grid) -> Steps {
        Steps::new(self, grid)
    }

    /// The steps to the solution, chosen by looking ahead, or `None` if the techniques run out.
    pub fn plan(self, grid: &Grid, path: Path) -> Option<Vec<Step>> {
        plan::plan(self, grid, path, Goal::Solution)
    }

    /// The steps as far as the next digit, chosen by looking ahead. A single comes before anything else.
    pub fn hint(self, grid: &Grid, path: Path) -> Option<Vec<Step>> {
        plan::plan(self, grid, path, Goal::Digit)
    }

    /// As [`plan`](Self::plan), by way of some techniques where the puzzle allows.
    pub(crate) fn showing(
        self,
        grid: &Grid,
        path: Path,
        wanted: &[Technique],
    ) -> Option<Vec<Step>> {
        plan::showing(self, grid, path, wanted)
    }

    /// The steps that settle one cell or candidate, none of them spare.
    pub(crate) fn towards(self, grid: &Grid, path: Path, aim: Aim) -> Option<Vec<Step>> {
        plan::towards(self, grid, path, aim)
    }

    /// Every step available in a position, easiest first and each distinct effect once. A direct
    /// step stands in its plain form. Unless `only` is empty, only its techniques are listed. Of
    /// nested chains, only those of the first kind that has any are listed.
    pub fn available(self, grid: &Grid, only: &[Technique]) -> Vec<Step> {
        let is_listed = |technique: Technique| {
            only.is_empty() || only.iter().any(|other| other.plain() == technique)
        };
        let is_useful = |rung: &&Rung| {
            rung.techniques
                .iter()
                .any(|&technique| technique == technique.plain() && is_listed(technique))
        };
        let (position, mut found) = (self.position(grid), self.collect(Found::steps()));
        found.wants_every_subset = true;
        for rung in LADDER.iter().chain(plan::off_the_scale()).filter(is_useful) {
            let has_nested = found
                .steps
                .last()
                .is_some_and(|step| step.technique == Technique::NestedForcingChain);
            if self.allows(rung)
                && found.has_room_for(rung)
                && !(has_nested && rung.difficulty >= COSTLY)
            {
                found.climb(rung, &position);
                // A search that may nest also finds chains that do not, and those go by another
                // name.
                found.steps.retain(|step| {
                    step.technique != Technique::NestedForcingChain || step.proof.is_nested()
                });
            }
        }
        let (mut steps, mut effects) = (found.steps, HashSet::new());
        steps.order_by_key(scale::preference);
        steps.retain(|step| {
            is_listed(step.technique)
                && effects.insert((step.placements.clone(), step.eliminations.clone()))
        });
        steps
    }

    /// The rating, or `None` if the techniques run out. It is the same however the puzzle is turned
    /// or relabelled.
    pub fn rate(self, grid: &Grid) -> Option<Rating> {
        scale::rate(self, grid)
    }

    /// The rating of a proper puzzle, in which one that is beyond every technique rates as `search`.
    pub(crate) fn rating(self, grid: &Grid) -> Rating {
        self.rate(grid).unwrap_or(Rating::BEYOND_LOGIC)
    }

    /// The level of the rating. Rating stops once that is known, so this is quick on the hardest
    /// puzzles too.
    pub fn level(self, grid: &Grid) -> Level {
        let rating = self.up_to(*Level::Hard.difficulties().end()).rate(grid);
        rating.map_or(Level::Diabolical, |rating| rating.difficulty.level())
    }

    /// The pearl and diamond ratings, or `None` if the techniques run out before the first digit.
    pub fn opening(self, grid: &Grid) -> Option<Opening> {
        scale::opening(self, grid)
    }

    /// A range that holds the difficulty of every step of a technique, or nearly every one.
    pub(crate) fn difficulties(technique: Technique) -> RangeInclusive<Difficulty> {
        /// What shape and length may add to a rung's difficulty, short of the costly ones.
        const SPREAD: usize = 9;
        let rungs = || {
            LADDER
                .iter()
                .filter(|rung| rung.techniques.contains(&technique))
                .map(|rung| rung.difficulty)
        };
        let hardest = rungs().max().filter(|&hardest| hardest < COSTLY);
        rungs().min().unwrap_or(Difficulty::SEARCH)
            ..=hardest.map_or(Difficulty::SEARCH, |hardest| hardest.plus(SPREAD))
    }

    pub(super) fn allows(self, rung: &Rung) -> bool {
        rung.difficulty <= self.ceiling
            && (self.unique > Unique::Nothing || !rung.techniques[0].needs_uniqueness())
    }

    pub(super) fn collect(self, mut found: Found) -> Found {
        found.keep_between(self.ceiling, self.ceiling);
        found.deadline = self.deadline;
        found
    }

    pub(super) fn position(self, grid: &Grid) -> Position {
        let mut position = Position::new(grid);
        position.entries =
            (self.unique == Unique::Givens).then(|| grid.digits().only_in(grid.entries()));
        position
    }
}

impl Technique {
    /// Whether a rating can name it along with this difficulty.
    pub(crate) fn can_cost(self, difficulty: Difficulty) -> bool {
        scale::can_cost(self, difficulty)
    }

    /// Whether a rating can name it. The others only teach.
    pub fn is_on_the_scale(self) -> bool {
        LADDER.iter().any(|rung| rung.techniques.contains(&self))
    }
}
