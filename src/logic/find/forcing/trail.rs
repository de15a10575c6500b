//! Everything that follows from one assumption, in the order found, with the reason for each fact.

use std::ops::Range;
use std::sync::Arc;

use super::Memory;
use crate::grid::Candidate;
use crate::logic::constraint::{MEMBERS, MEMBERSHIPS, slots};
use crate::logic::find::found::Rung;
use crate::logic::position::Position;
use crate::logic::{Constraint, Deadline, Link, Reason, Step};

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fact(u16);

impl Fact {
    pub const COUNT: usize = 2 * Candidate::COUNT;

    pub fn new(candidate: Candidate, holds: bool) -> Self {
        Self::of(candidate.index() as u16, holds)
    }

    fn of(candidate: u16, holds: bool) -> Self {
        Self(2 * candidate + u16::from(holds))
    }

    pub fn candidate(self) -> Candidate {
        Candidate::at(self.index() / 2)
    }

    pub fn holds(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// How a chain may go on from a fact.
pub struct Reach {
    /// Whether a strong link may count on the chain's own earlier eliminations.
    pub dynamic: bool,
    /// Whether it keeps to the digit of its assumption.
    pub one_digit: bool,
    /// The steps that it may take inside, when singles run out.
    pub inner: &'static [Rung],
    pub deadline: Deadline,
}

#[derive(Clone, Copy)]
enum Cause {
    Assumed,
    Excluded(u16),
    Remaining(u16),
    /// By this one of the trail's inner steps.
    Step(u16),
}

struct Inference {
    fact: Fact,
    cause: Cause,
    /// Where in the trail's `premises` this inference's are.
    premises: Range<u32>,
    /// The facts on the longest path from the assumption: the least that a proof can have.
    depth: u16,
}

pub struct Trail {
    inferences: Vec<Inference>,
    premises: Vec<u16>,
    steps: Vec<Arc<Step>>,
    /// For each fact, one more than its place in `inferences`, or 0.
    places: Box<[u16; Fact::COUNT]>,
    /// A fact whose opposite was already known. It is the last on the trail.
    pub contradiction: Option<Fact>,
}

impl Trail {
    pub fn new() -> Self {
        let (inferences, premises) = (Vec::with_capacity(128), Vec::with_capacity(256));
        Self {
            inferences,
            premises,
            steps: Vec::new(),
            places: Box::new([0; Fact::COUNT]),
            contradiction: None,
        }
    }

    /// Forgets what it held, and follows an assumption breadth first, to its end or a
    /// contradiction.
    pub fn follow(
        &mut self,
        start: &Position,
        assumption: Fact,
        reach: &Reach,
        memory: &mut Memory,
    ) {
        self.places.fill(0);
        self.inferences.clear();
        self.premises.clear();
        self.steps.clear();
        self.contradiction = None;
        self.add(assumption, Cause::Assumed, []);

        let mut position = start.clone();
        let mut next = 0;
        while self.contradiction.is_none()
            && (next < self.inferences.len()
                || self.take_inner_steps(start, &position, reach, memory))
        {
            let fact = self.inferences[next].fact;
            next += 1;
            if reach.dynamic && !fact.holds() {
                position.eliminate(fact.candidate());
            }
            for &(constraint, bit) in &MEMBERSHIPS[fact.index() / 2][reach.one_digit.into()..] {
                let (members, left) = (
                    &MEMBERS[usize::from(constraint)],
                    position.all_open()[usize::from(constraint)] & !bit,
                );
                if fact.holds() {
                    for slot in slots(left) {
                        self.add(
                            Fact::of(members[slot], false),
                            Cause::Excluded(constraint),
                            [fact],
                        );
                    }
                } else if left.is_power_of_two() {
                    let gone = slots(start.all_open()[usize::from(constraint)] & !left)
                        .map(|slot| Fact::of(members[slot], false));
                    self.add(
                        Fact::of(members[left.trailing_zeros() as usize], true),
                        Cause::Remaining(constraint),
                        gone,
                    );
                }
            }
        }
    }

    #[inline]
    fn add(&mut self, fact: Fact, cause: Cause, premises: impl IntoIterator<Item = Fact>) {
        if self.has(fact) || self.contradiction.is_some() {
            return;
        }
        let (first, mut depth) = (self.premises.len() as u32, 0);
        for premise in premises {
            let place = self.places[premise.index()] - 1;
            depth = depth.max(self.inferences[usize::from(place)].depth);
            self.premises.push(place);
        }
        self.inferences.push(Inference {
            fact,
            cause,
            premises: first..self.premises.len() as u32,
            depth: depth + 1,
        });
        self.places[fact.index()] = self.inferences.len() as u16;
        self.contradiction = self.has(fact.opposite()).then_some(fact);
    }

    /// Adds the eliminations of the weakest rung that has any, and returns whether there was one.
    fn take_inner_steps(
        &mut self,
        start: &Position,
        position: &Position,
        reach: &Reach,
        memory: &mut Memory,
    ) -> bool {
        if reach.inner.is_empty() {
            return false;
        }
        let known = self.inferences.len();
        for step in memory.steps(position, reach.inner, reach.deadline) {
            let is_known = |gone: &Candidate| self.has(Fact::new(*gone, false));
            if self.contradiction.is_some() || step.eliminations.iter().all(is_known) {
                continue;
            }
            let members = step
                .proof
                .foundations()
                .into_iter()
                .flat_map(|constraint| start.members(constraint));
            let mut gone: Vec<Candidate> =
                members.filter(|&candidate| !position.has(candidate)).collect();
            gone.sort();
            gone.dedup();
            let premises = gone.iter().map(|&candidate| Fact::new(candidate, false));
            for &candidate in &step.eliminations {
                self.add(
                    Fact::new(candidate, false),
                    Cause::Step(self.steps.len() as u16),
                    premises.clone(),
                );
            }
            self.steps.push(Arc::clone(step));
        }
        self.inferences.len() > known
    }

    pub fn facts(&self) -> impl Iterator<Item = Fact> {
        self.inferences.iter().map(|inference| inference.fact)
    }

    pub fn has(&self, fact: Fact) -> bool {
        self.places[fact.index()] != 0
    }

    /// A quick lower bound on `size`.
    pub fn depth(&self, fact: Fact) -> usize {
        self.inferences[usize::from(self.places[fact.index()]) - 1].depth.into()
    }

    /// The number of links in the proof of a fact on the trail, those of inner steps included.
    pub fn size(&self, fact: Fact) -> usize {
        let inner = |place: usize| {
            if let Cause::Step(step) = self.inferences[place].cause {
                self.steps[usize::from(step)].proof.size()
            } else {
                0
            }
        };
        self.needed_for(&[fact]).into_iter().map(|place| 1 + inner(place)).sum()
    }

    /// The proof of some facts on the trail, from the assumption on.
    pub fn links(&self, facts: &[Fact]) -> Vec<Link> {
        let mut needed = self.needed_for(facts);
        needed.sort_unstable();
        let link = |&place: &usize| {
            let Inference { fact, cause, .. } = self.inferences[place];
            let reason = match cause {
                Cause::Assumed => Reason::Assumed,
                Cause::Excluded(constraint) => Reason::Excluded(Constraint::at(constraint.into())),
                Cause::Remaining(constraint) => {
                    Reason::Remaining(Constraint::at(constraint.into()))
                }
                Cause::Step(step) => {
                    let step = &self.steps[usize::from(step)];
                    Reason::Step(Box::new(Step {
                        eliminations: vec![fact.candidate()],
                        ..Step::clone(step)
                    }))
                }
            };
            let premises = self
                .premises_of(place)
                .map(|premise| needed.partition_point(|&other| other < premise))
                .collect();
            Link {
                digit: fact.candidate().digit,
                cells: fact.candidate().cell.into(),
                holds: fact.holds(),
                premises,
                reason,
            }
        };
        needed.iter().map(link).collect()
    }

    fn premises_of(&self, place: usize) -> impl Iterator<Item = usize> {
        let Range { start, end } = self.inferences[place].premises;
        self.premises[start as usize..end as usize].iter().map(|&premise| premise.into())
    }

    /// The places of the assumption, of some facts, and of all that they rest on.
    fn needed_for(&self, facts: &[Fact]) -> Vec<usize> {
        let mut seen = [0_u64; Fact::COUNT.div_ceil(64)];
        let mut is_new = |&place: &usize| {
            let (word, bit) = (&mut seen[place / 64], 1 << (place % 64));
            std::mem::replace(word, *word | bit) & bit == 0
        };
        let mut needed = Vec::with_capacity(32);
        needed.extend(
            facts
                .iter()
                .map(|fact| usize::from(self.places[fact.index()]) - 1)
                .chain([0])
                .filter(&mut is_new),
        );
        let mut next = 0;
        while let Some(&place) = needed.get(next) {
            needed.extend(self.premises_of(place).filter(&mut is_new));
            next += 1;
        }
        needed
    }
}
