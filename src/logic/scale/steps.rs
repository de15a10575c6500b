//! The path that always takes the easiest step.

use std::cmp::Reverse;

use super::ladder::COSTLY;
use crate::grid::{Grid, Order};
use crate::logic::find::found::{Found, Rung};
use crate::logic::position::Position;
use crate::logic::{Difficulty, Logic, Step, Technique};

/// Of two steps, a reader would rather have the easier, then the shorter, then the one that does
/// more.
pub fn preference(step: &Step) -> (Difficulty, usize, Technique, Reverse<usize>) {
    (step.difficulty, step.proof.size(), step.technique, Reverse(step.eliminations.len()))
}

/// The steps from a position; see [`Logic::steps`].
#[derive(Clone, Debug)]
pub struct Steps {
    logic: Logic,
    position: Position,
    hardest: Difficulty,
    /// Costly steps found along with an earlier one, best last.
    spare: Vec<Step>,
}

impl Steps {
    pub(in crate::logic) fn new(logic: Logic, grid: &Grid) -> Self {
        Self { logic, position: Position::new(grid), hardest: Difficulty::ZERO, spare: Vec::new() }
    }

    fn easiest(&self, floor: Difficulty, chosen: impl Fn(&Rung) -> bool) -> Vec<Step> {
        let mut found = self.logic.collect(Found::steps());
        super::easiest(self.logic, &self.position, &mut found, floor, chosen);
        found.steps
    }

    fn best(&self, chosen: impl Fn(&Rung) -> bool) -> Option<Step> {
        self.easiest(Difficulty::ZERO, chosen).into_iter().min_by_key(preference)
    }

    fn costly(&mut self) -> Option<Step> {
        self.spare.retain(|step| step.proof.is_intact(&self.position));
        if self.spare.is_empty() {
            self.spare = self.easiest(self.hardest, |rung| rung.difficulty >= COSTLY);
            self.spare.order_by_key(|step| Reverse(preference(step)));
        }
        self.spare.pop()
    }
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
