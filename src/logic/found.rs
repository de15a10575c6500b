//! What a finder is, and where it puts its steps.

use super::position::Position;
use super::{Difficulty, Proof, Step, Technique};
use crate::grid::Candidate;

/// One rung of the ladder: a finder, and the least that its steps can cost.
pub struct Rung {
    pub difficulty: Difficulty,
    /// The names that its steps can have; the first, unless the finder says otherwise.
    pub techniques: &'static [Technique],
    pub find: fn(&Position, &mut Found),
}

/// The steps found so far in one position.
pub struct Found {
    pub steps: Vec<Step>,
    /// No harder step is wanted.
    ceiling: Difficulty,
    /// Each step lowers the ceiling to its own difficulty, but not below this.
    floor: Difficulty,
    /// The name and the least difficulty of the rung being climbed.
    pub technique: Technique,
    pub difficulty: Difficulty,
}

impl Found {
    /// Keeps the easiest steps up to `ceiling`, and with them any that are no harder than `floor`.
    pub fn between(floor: Difficulty, ceiling: Difficulty) -> Self {
        Self { steps: Vec::new(), ceiling, floor, technique: Technique::FullHouse, difficulty: Difficulty::ZERO }
    }

    pub fn wants(&self, difficulty: Difficulty) -> bool {
        difficulty <= self.ceiling
    }

    pub fn climb(&mut self, rung: &Rung, position: &Position) {
        (self.technique, self.difficulty) = (rung.techniques[0], rung.difficulty);
        (rung.find)(position, self);
    }

    /// Stops wanting anything harder than a step that is known to exist.
    pub fn expect(&mut self, difficulty: Difficulty) {
        if difficulty.max(self.floor) < self.ceiling {
            self.ceiling = difficulty.max(self.floor);
            self.steps.retain(|step| step.difficulty <= self.ceiling);
        }
    }

    pub fn add(&mut self, step: Step) {
        if self.wants(step.difficulty) {
            self.expect(step.difficulty);
            self.steps.push(step);
        }
    }

    /// Adds a step of the rung's own name and difficulty that places a digit.
    pub fn place(&mut self, placement: Candidate, proof: Proof) {
        let (technique, difficulty) = (self.technique, self.difficulty);
        self.add(Step { technique, difficulty, placements: vec![placement], eliminations: Vec::new(), proof });
    }

    /// Adds a step of the rung's own name and difficulty, if there is anything to eliminate.
    pub fn eliminate(&mut self, eliminations: impl IntoIterator<Item = Candidate>, proof: impl FnOnce() -> Proof) {
        self.eliminate_as(self.technique, self.difficulty, eliminations, proof);
    }

    /// Adds a step, if there is anything to eliminate.
    pub fn eliminate_as(
        &mut self,
        technique: Technique,
        difficulty: Difficulty,
        eliminations: impl IntoIterator<Item = Candidate>,
        proof: impl FnOnce() -> Proof,
    ) {
        if !self.wants(difficulty) {
            return;
        }
        let mut eliminations: Vec<Candidate> = eliminations.into_iter().collect();
        if !eliminations.is_empty() {
            eliminations.sort();
            eliminations.dedup();
            self.add(Step { technique, difficulty, placements: Vec::new(), eliminations, proof: proof() });
        }
    }
}
