//! Forcing chains: follow an assumption to a contradiction, or every case of a constraint to one
//! result.
//!
//! A chain only ever draws consequences. It never tries a second assumption to see what happens,
//! except as an inner step that is itself a whole proof.

mod memory;
mod outlook;
mod trail;

pub use memory::Memory;
use outlook::Outlook;
use rustc_hash::FxHashMap;
use trail::{Fact, Reach, Trail};

use crate::grid::{Candidate, DigitSet};
use crate::logic::constraint::count;
use crate::logic::find::found::{Found, Rung, Shape};
use crate::logic::position::Position;
use crate::logic::{Constraint, Proof, Technique};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Argument {
    Contradiction,
    Cases,
    Either,
}

pub struct Rules {
    /// Whether a strong link may count on the chain's own earlier eliminations.
    pub dynamic: bool,
    /// Whether the chain keeps to one digit.
    pub one_digit: bool,
    pub argument: Argument,
    /// Whether it may prove a candidate true, as well as false.
    pub places: bool,
    /// The steps that it may take inside.
    pub inner: &'static [Rung],
}

/// The shortest proof so far of one result.
#[derive(Clone, Copy)]
struct Best {
    result: Fact,
    size: usize,
    /// The constraint whose cases it goes through, or none for a contradiction.
    cases: Option<Constraint>,
}

/// What follows from each fact that was assumed.
type Trails = FxHashMap<Fact, Trail>;

struct Search<'a> {
    position: &'a Position,
    found: &'a mut Found,
    rules: &'a Rules,
    trails: Trails,
    best: Vec<Best>,
    /// For each fact, one more than its place in `best`, or 0.
    places: [u16; Fact::COUNT],
}

/// Finds the shortest proof of each result.
pub fn find(position: &Position, found: &mut Found, rules: &Rules) {
    if !rules.inner.is_empty() {
        found.memory.start_from(position);
    }
    let outlook = (!rules.dynamic).then(|| found.memory.outlook(position)).flatten();
    let mut search = Search {
        position,
        found,
        rules,
        trails: Trails::default(),
        best: Vec::new(),
        places: [0; Fact::COUNT],
    };
    if rules.argument != Argument::Cases {
        search.assume_each_candidate(outlook.as_deref());
    }
    // Without dynamic links, two cases are just a chain.
    let fewest_cases = if rules.dynamic { 2 } else { 3 };
    for within in (0..Constraint::COUNT)
        .map(Constraint::at)
        .filter(|_| rules.argument != Argument::Contradiction)
    {
        if count(position.open(within)) >= fewest_cases
            && outlook.as_ref().is_none_or(|outlook| outlook.cases_agree(position, within))
        {
            search.compare_cases(within);
        }
    }
    search.report();
}

impl Search<'_> {
    fn assume_each_candidate(&mut self, outlook: Option<&Outlook>) {
        let (position, rules) = (self.position, self.rules);
        let values: &[bool] = if rules.places { &[true, false] } else { &[true] };
        let digits =
            if rules.one_digit { self.found.promising_digits(position) } else { DigitSet::ALL };
        for candidate in position.candidates_in(position.blanks(), digits) {
            let is_hopeless = outlook.is_some_and(|outlook| !outlook.contradicts_itself(candidate));
            if is_hopeless || !rules.inner.is_empty() && self.found.is_out_of_time() {
                continue;
            }
            for &holds in values {
                self.assume(Fact::new(candidate, holds));
            }
        }
    }

    /// Follows an assumption, and keeps its trail if that ends in a contradiction or may be one of
    /// some cases.
    fn assume(&mut self, assumption: Fact) {
        let Rules { dynamic, one_digit, inner, argument, .. } = *self.rules;
        if !self.position.candidates(assumption.candidate().cell).has_several() {
            return;
        }
        let mut trail = self.found.memory.trails.pop().unwrap_or_else(Trail::new);
        trail.follow(
            self.position,
            assumption,
            &Reach { dynamic, one_digit, inner, deadline: self.found.deadline },
            &mut self.found.memory,
        );
        let contradiction = trail.contradiction.filter(|_| argument != Argument::Cases);
        if let Some(fact) = contradiction {
            let result = assumption.opposite();
            if self.could_use(result, trail.depth(fact) + trail.depth(fact.opposite())) {
                self.offer(Best {
                    result,
                    size: trail.size(fact) + trail.size(fact.opposite()),
                    cases: None,
                });
            }
        }
        if contradiction.is_some() || assumption.holds() && argument != Argument::Contradiction {
            self.trails.insert(assumption, trail);
        } else {
            self.found.memory.trails.push(trail);
        }
    }

    fn compare_cases(&mut self, within: Constraint) {
        for case in self.position.members(within).map(|case| Fact::new(case, true)) {
            if self.rules.argument == Argument::Cases && !self.trails.contains_key(&case) {
                self.assume(case);
            }
        }
        let trails = std::mem::take(&mut self.trails);
        if let Some(cases) = cases(&trails, self.position, within) {
            let places = self.rules.places;
            let is_common = |fact: &Fact| {
                (places || !fact.holds()) && cases[1..].iter().all(|case| case.has(*fact))
            };
            for result in cases[0].facts().filter(is_common) {
                if self.could_use(result, cases.iter().map(|case| case.depth(result)).sum()) {
                    self.offer(Best {
                        result,
                        size: cases.iter().map(|case| case.size(result)).sum(),
                        cases: Some(within),
                    });
                }
            }
        }
        self.trails = trails;
    }

    fn place_of(&self, result: Fact) -> Option<usize> {
        usize::from(self.places[result.index()]).checked_sub(1)
    }

    fn could_use(&self, result: Fact, size: usize) -> bool {
        self.place_of(result).is_none_or(|place| size < self.best[place].size)
            && self.found.wants(Shape::Forcing { links: size })
    }

    fn offer(&mut self, proof: Best) {
        if self.could_use(proof.result, proof.size) {
            self.found.expect(Shape::Forcing { links: proof.size });
            if let Some(place) = self.place_of(proof.result) {
                self.best[place] = proof;
            } else {
                self.best.push(proof);
                self.places[proof.result.index()] = self.best.len() as u16;
            }
        }
    }

    fn report(self) {
        for &Best { result, size, cases } in &self.best {
            let technique = match (self.found.technique, cases) {
                (Technique::CellForcingChain, Some(Constraint::House { .. })) => {
                    Technique::RegionForcingChain
                }
                (technique, _) => technique,
            };
            let proof = || {
                proof(&self.trails, self.position, result, cases)
                    .expect("each offer came from a kept trail")
            };
            self.found.add(
                technique,
                Shape::Forcing { links: size },
                [result.candidate()],
                result.holds(),
                proof,
            );
        }
        self.found.memory.trails.extend(self.trails.into_values());
    }
}

fn proof(
    trails: &Trails,
    position: &Position,
    result: Fact,
    within: Option<Constraint>,
) -> Option<Proof> {
    Some(match within {
        Some(within) => {
            let branches =
                cases(trails, position, within)?.iter().map(|case| case.links(&[result])).collect();
            Proof::Cases { within, branches }
        }
        None => {
            let trail = trails.get(&result.opposite())?;
            Proof::Contradiction {
                links: trail.links(&[trail.contradiction?, trail.contradiction?.opposite()]),
            }
        }
    })
}

/// What follows from each candidate of a constraint.
fn cases<'a>(
    trails: &'a Trails,
    position: &Position,
    within: Constraint,
) -> Option<Vec<&'a Trail>> {
    position
        .members(within)
        .map(|candidate: Candidate| trails.get(&Fact::new(candidate, true)))
        .collect()
}
