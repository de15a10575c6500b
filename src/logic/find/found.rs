//! What a finder is, and where it puts its steps.

use crate::grid::{Candidate, CellSet, Digit, DigitSet};
use crate::logic::find::chain::Links;
use crate::logic::find::changes::Changes;
use crate::logic::find::forcing::Memory;
use crate::logic::find::one_digit::templates::Templates;
use crate::logic::position::Position;
use crate::logic::{Deadline, Difficulty, Proof, Step, Technique};

/// What about a step, beyond its technique, can make it harder.
#[derive(Clone, Copy)]
pub enum Shape {
    Plain,
    /// `widest` is the most candidates in a cell of its set.
    Wing {
        cells: usize,
        widest: usize,
    },
    /// `subset` counts the cells that join the extras in a naked subset.
    Deadly {
        cells: usize,
        subset: usize,
    },
    /// `roof` counts the cells with extras.
    Grave {
        roof: usize,
        subset: usize,
    },
    Chain {
        kinds: Links,
        strong_links: usize,
        is_loop: bool,
        is_parallel: bool,
        is_grouped: bool,
    },
    Forcing {
        links: usize,
    },
}

/// A finder, with what its caller knows about it.
pub struct Rung {
    /// The least that its steps can cost.
    pub difficulty: Difficulty,
    /// The names that its steps can have; the first, unless the finder says otherwise.
    pub techniques: &'static [Technique],
    pub find: fn(&Position, &mut Found),
    /// What a step of some shape costs, given the rung's own difficulty.
    pub price: fn(Difficulty, Shape) -> Difficulty,
}

/// One result of a step whose proof is not wanted.
#[derive(Clone, Copy)]
pub struct Effect {
    pub difficulty: Difficulty,
    pub technique: Technique,
    pub candidate: Candidate,
    /// Whether the candidate is placed, or else eliminated.
    pub holds: bool,
}

/// The steps found so far in one position, or only their effects.
pub struct Found {
    pub steps: Vec<Step>,
    pub effects: Vec<Effect>,
    keeps_proofs: bool,
    /// No harder step is wanted.
    ceiling: Difficulty,
    /// Each step lowers the ceiling to its own difficulty, but not below this.
    floor: Difficulty,
    /// No step of a later tier is wanted.
    pub tier: u8,
    /// When a slow finder is to give up.
    pub deadline: Deadline,
    /// Whether a subset is wanted even where a smaller one, of the other cells, says the same.
    pub wants_every_subset: bool,
    /// Where the rung being climbed need look.
    pub changes: Changes,
    /// For each rung of a caller's list, the places with which it last found nothing.
    barren: Vec<Option<[CellSet; 9]>>,
    templates: Templates,
    pub memory: Memory,
    /// The name, the least difficulty and the pricing of the rung being climbed.
    pub technique: Technique,
    base: Difficulty,
    price: fn(Difficulty, Shape) -> Difficulty,
}

impl Found {
    /// Keeps every step.
    pub fn steps() -> Self {
        Self {
            steps: Vec::new(),
            effects: Vec::new(),
            keeps_proofs: true,
            ceiling: Difficulty::SEARCH,
            floor: Difficulty::SEARCH,
            tier: u8::MAX,
            deadline: Deadline::NEVER,
            wants_every_subset: false,
            changes: Changes::ALL,
            barren: Vec::new(),
            templates: Templates::default(),
            memory: Memory::default(),
            technique: Technique::FullHouse,
            base: Difficulty::ZERO,
            price: |base, _| base,
        }
    }

    /// Keeps the effects of every step.
    pub fn effects() -> Self {
        Self { keeps_proofs: false, ..Self::steps() }
    }

    /// Starts again, to keep the easiest steps up to `ceiling`, and with them any that are no
    /// harder than `floor`.
    pub fn keep_between(&mut self, floor: Difficulty, ceiling: Difficulty) {
        self.steps.clear();
        self.effects.clear();
        (self.floor, self.ceiling) = (floor, ceiling);
    }

    /// The difficulty of the first step that is kept.
    pub fn first_difficulty(&self) -> Option<Difficulty> {
        self.steps
            .first()
            .map(|step| step.difficulty)
            .or(self.effects.first().map(|effect| effect.difficulty))
    }

    pub fn has_room_for(&self, rung: &Rung) -> bool {
        rung.difficulty <= self.ceiling && !self.is_out_of_time()
    }

    pub fn is_out_of_time(&self) -> bool {
        self.deadline.has_passed()
    }

    pub fn climb(&mut self, rung: &Rung, position: &Position) {
        (self.technique, self.base, self.price) = (rung.techniques[0], rung.difficulty, rung.price);
        (rung.find)(position, self);
    }

    /// Climbs rung `number` of a list that is climbed again and again, as one position loses
    /// candidates.
    pub fn climb_again(&mut self, number: usize, rung: &Rung, position: &Position) {
        if self.barren.len() <= number {
            self.barren.resize(number + 1, None);
        }
        self.changes = self.barren[number]
            .as_ref()
            .map_or(Changes::ALL, |places| Changes::between(places, position));
        self.climb(rung, position);
        self.changes = Changes::ALL;
        if self.first_difficulty().is_none() {
            self.barren[number] = Some(*position.all_places());
        }
    }

    /// The places of a digit that an argument about it alone could eliminate.
    pub fn spare_places(&mut self, position: &Position, digit: Digit) -> CellSet {
        self.templates.spare_places(position, digit)
    }

    /// The digits for which such an argument is worth looking for.
    pub fn promising_digits(&mut self, position: &Position) -> DigitSet {
        self.changes
            .digits()
            .iter()
            .filter(|&digit| !self.spare_places(position, digit).is_empty())
            .collect()
    }

    pub fn wants(&self, shape: Shape) -> bool {
        (self.price)(self.base, shape) <= self.ceiling
    }

    /// Whether neither the proof nor the name of such a step matters, since one as hard has been
    /// needed already.
    pub fn wants_only_results(&self, shape: Shape) -> bool {
        !self.keeps_proofs && self.tier == u8::MAX && (self.price)(self.base, shape) <= self.floor
    }

    /// Stops wanting anything harder than a step that is known to exist.
    pub fn expect(&mut self, shape: Shape) {
        let ceiling = (self.price)(self.base, shape).max(self.floor);
        if ceiling < self.ceiling {
            self.ceiling = ceiling;
            self.steps.retain(|step| step.difficulty <= ceiling);
            self.effects.retain(|effect| effect.difficulty <= ceiling);
        }
    }

    /// Adds a step of the rung's own name that places a digit.
    pub fn place(&mut self, placement: Candidate, proof: impl FnOnce() -> Proof) {
        self.add(self.technique, Shape::Plain, [placement], true, proof);
    }

    /// Adds a step of the rung's own name, if there is anything to eliminate.
    pub fn eliminate(
        &mut self,
        eliminations: impl IntoIterator<Item = Candidate>,
        proof: impl FnOnce() -> Proof,
    ) {
        self.add(self.technique, Shape::Plain, eliminations, false, proof);
    }

    /// Adds a step, if there is anything to eliminate.
    pub fn eliminate_as(
        &mut self,
        technique: Technique,
        shape: Shape,
        eliminations: impl IntoIterator<Item = Candidate>,
        proof: impl FnOnce() -> Proof,
    ) {
        self.add(technique, shape, eliminations, false, proof);
    }

    /// Adds a step that shows some candidates to be true, if `holds`, or else false.
    pub fn add(
        &mut self,
        technique: Technique,
        shape: Shape,
        candidates: impl IntoIterator<Item = Candidate>,
        holds: bool,
        proof: impl FnOnce() -> Proof,
    ) {
        let mut candidates = candidates.into_iter().peekable();
        if candidates.peek().is_none() || !self.wants(shape) || technique.tier() > self.tier {
            return;
        }
        if !self.keeps_proofs {
            return self.add_effects(technique, shape, candidates, holds);
        }
        self.expect(shape);
        let difficulty = (self.price)(self.base, shape);
        let mut candidates: Vec<Candidate> = candidates.collect();
        candidates.sort();
        candidates.dedup();
        let (placements, eliminations) =
            if holds { (candidates, Vec::new()) } else { (Vec::new(), candidates) };
        self.steps.push(Step { technique, difficulty, placements, eliminations, proof: proof() });
    }

    /// Adds the results of a step that is known to be wanted, with no proof.
    pub fn add_effects(
        &mut self,
        technique: Technique,
        shape: Shape,
        candidates: impl Iterator<Item = Candidate>,
        holds: bool,
    ) {
        let (difficulty, before) = ((self.price)(self.base, shape), self.effects.len());
        self.effects.extend(candidates.map(|candidate| Effect {
            difficulty,
            technique,
            candidate,
            holds,
        }));
        if self.effects.len() > before {
            self.expect(shape);
        }
    }

    /// Makes the changes of the effects that are kept.
    pub fn apply(&self, position: &mut Position) {
        for effect in &self.effects {
            if effect.holds {
                position.place(effect.candidate)
            } else {
                position.eliminate(effect.candidate)
            }
        }
    }
}
