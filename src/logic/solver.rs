use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::found::{Found, Rung};
use super::ladder::{COSTLY, LADDER};
use super::position::Position;
use super::{Difficulty, Proof, Rating, Reason, Step, Technique};
use crate::grid::Grid;

/// The logical solver, and which techniques it may use.
///
/// It trusts the position: on one with no solution its steps mean nothing, though it still ends.
#[derive(Clone, Copy, Debug)]
pub struct Logic {
    unique: bool,
    ceiling: Difficulty,
}

impl Logic {
    /// Every technique, for a puzzle that the caller has shown to have exactly one solution.
    pub const PROPER: Self = Self { unique: true, ceiling: Difficulty::SEARCH };

    /// For a grid that may have several solutions. It leaves out the techniques that assume one, and the
    /// chains with steps inside them, which take seconds to find nothing in a grid that is wide open.
    pub const CAUTIOUS: Self = Self { unique: false, ceiling: Difficulty(COSTLY.0 - 1) };

    /// The same, but with no step harder than `ceiling`.
    pub(crate) fn up_to(self, ceiling: Difficulty) -> Self {
        Self { ceiling: ceiling.min(self.ceiling), ..self }
    }

    /// The steps from a position, until it is solved or the techniques run out. Each is the easiest
    /// available, except that any single comes before anything else.
    pub fn steps(self, grid: &Grid) -> Steps {
        Steps { logic: self, position: Position::new(grid), hardest: Difficulty::ZERO, spare: Vec::new() }
    }

    /// Every step available in a position, easiest first and each distinct effect once. A direct step
    /// stands in its plain form. Unless `only` is empty, only its techniques are listed.
    pub fn available(self, grid: &Grid, only: &[Technique]) -> Vec<Step> {
        let is_listed = |technique: Technique| only.is_empty() || only.iter().any(|other| other.plain() == technique);
        let is_useful = |rung: &&Rung| {
            rung.techniques.iter().any(|&technique| technique == technique.plain() && is_listed(technique))
        };
        let (position, mut found) = (Position::new(grid), Found::between(self.ceiling, self.ceiling));
        self.rungs().filter(is_useful).for_each(|rung| found.climb(rung, &position));
        let (mut steps, mut effects) = (found.steps, HashSet::new());
        steps.sort_by_cached_key(preference);
        steps.retain(|step| {
            is_listed(step.technique) && effects.insert((step.placements.clone(), step.eliminations.clone()))
        });
        steps
    }

    /// The rating, or `None` if the techniques run out.
    ///
    /// Every step of the easiest available difficulty is taken at once, so that turning or relabelling
    /// the puzzle does not change the order in which things are found.
    pub fn rate(self, grid: &Grid) -> Option<Rating> {
        let mut position = Position::new(grid);
        let mut rating = Rating { difficulty: Difficulty::ZERO, technique: None };
        while !position.blanks().is_empty() {
            let steps = self.easiest(&position, rating.difficulty, |_| true);
            let (difficulty, technique) = steps.iter().map(|step| (step.difficulty, step.technique)).min()?;
            if difficulty > rating.difficulty {
                rating = Rating { difficulty, technique: Some(technique) };
            }
            steps.iter().for_each(|step| position.apply(step));
        }
        Some(rating)
    }

    /// A range that holds the difficulty of every step of a technique, or nearly every one.
    pub(crate) fn difficulties(technique: Technique) -> RangeInclusive<Difficulty> {
        /// What shape and length may add to a rung's difficulty, short of the costly ones.
        const SPREAD: usize = 9;
        let rungs = || LADDER.iter().filter(|rung| rung.techniques.contains(&technique)).map(|rung| rung.difficulty);
        let hardest = rungs().max().filter(|&hardest| hardest < COSTLY);
        rungs().min().unwrap_or(Difficulty::SEARCH)..=hardest.map_or(Difficulty::SEARCH, |hardest| hardest.plus(SPREAD))
    }

    fn rungs(self) -> impl Iterator<Item = &'static Rung> {
        let allowed = LADDER.iter().take_while(move |rung| rung.difficulty <= self.ceiling);
        allowed.filter(move |rung| self.unique || !rung.techniques[0].needs_uniqueness())
    }

    /// The easiest steps on the chosen rungs. Once a step as hard as `floor` has been needed, nothing is
    /// gained by telling easier ones apart, so the first rung that has any gives them all.
    fn easiest(self, position: &Position, floor: Difficulty, chosen: impl Fn(&Rung) -> bool) -> Vec<Step> {
        let mut found = Found::between(floor, self.ceiling);
        for rung in self.rungs().filter(|rung| chosen(rung)) {
            let is_settled =
                found.steps.first().is_some_and(|step| step.difficulty <= floor || rung.difficulty >= COSTLY);
            if is_settled || !found.wants(rung.difficulty) {
                break;
            }
            found.climb(rung, position);
        }
        found.steps
    }
}

/// Of two steps, a reader would rather have the easier, then the shorter, then the one that does more.
fn preference(step: &Step) -> (Difficulty, usize, Technique, Reverse<usize>) {
    (step.difficulty, step.proof.size(), step.technique, Reverse(step.eliminations.len()))
}

/// The steps from a position; see [`Logic::steps`].
pub struct Steps {
    logic: Logic,
    position: Position,
    hardest: Difficulty,
    /// Costly steps found along with an earlier one, best last.
    spare: Vec<Step>,
}

impl Steps {
    fn best(&self, chosen: impl Fn(&Rung) -> bool) -> Option<Step> {
        self.logic.easiest(&self.position, Difficulty::ZERO, chosen).into_iter().min_by_key(preference)
    }

    fn costly(&mut self) -> Option<Step> {
        self.spare.retain(|step| is_intact(&step.proof, &self.position));
        if self.spare.is_empty() {
            self.spare = self.logic.easiest(&self.position, self.hardest, |rung| rung.difficulty >= COSTLY);
            self.spare.sort_by_cached_key(|step| Reverse(preference(step)));
        }
        self.spare.pop()
    }
}

/// Whether every candidate that a forcing chain speaks of is still there.
fn is_intact(proof: &Proof, position: &Position) -> bool {
    proof.branches().iter().flatten().all(|link| {
        let inner_is_intact = match &link.reason {
            Reason::Step(step) => {
                step.eliminations.iter().all(|&gone| position.has(gone)) && is_intact(&step.proof, position)
            }
            _ => true,
        };
        inner_is_intact && link.candidates().all(|candidate| position.has(candidate))
    })
}

impl Iterator for Steps {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        if self.position.blanks().is_empty() {
            return None;
        }
        let step = (self.best(|rung| rung.techniques[0].is_single()))
            .or_else(|| self.best(|rung| rung.difficulty < COSTLY))
            .or_else(|| self.costly())?;
        self.hardest = self.hardest.max(step.difficulty);
        self.position.apply(&step);
        Some(step)
    }
}
