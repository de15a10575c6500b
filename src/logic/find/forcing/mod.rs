//! Forcing chains: follow an assumption to a contradiction, or every case of a constraint to one result.
//!
//! A chain only ever draws consequences. It never tries a second assumption to see what happens, except
//! as an inner step that is itself a whole proof.

mod trail;

use trail::{Fact, Reach, Trail};

use crate::grid::{Candidate, DigitSet};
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
    size: usize,
    /// The constraint whose cases it goes through, or none for a contradiction.
    cases: Option<Constraint>,
}

struct Search<'a> {
    position: &'a Position,
    found: &'a mut Found,
    /// What follows from each fact that was assumed.
    trails: Vec<Option<Trail>>,
    best: Vec<Option<Best>>,
    results: Vec<Fact>,
}

/// Finds the shortest proof of each result.
pub fn find(position: &Position, found: &mut Found, rules: &Rules) {
    let trails = std::iter::repeat_with(|| None).take(Fact::COUNT).collect();
    let mut search = Search { position, found, trails, best: vec![None; Fact::COUNT], results: Vec::new() };
    search.assume_each_candidate(rules);
    if rules.argument != Argument::Contradiction {
        (0..Constraint::COUNT).for_each(|index| search.compare_cases(Constraint::at(index), rules));
    }
    search.report();
}

impl Search<'_> {
    fn assume_each_candidate(&mut self, rules: &Rules) {
        let reach = Reach {
            dynamic: rules.dynamic,
            one_digit: rules.one_digit,
            inner: rules.inner,
            deadline: self.found.deadline,
        };
        let values: &[bool] = if rules.places && rules.argument != Argument::Cases { &[true, false] } else { &[true] };
        let mut trail = Trail::new();
        for candidate in self.position.candidates_in(self.position.blanks(), DigitSet::ALL) {
            if self.position.candidates(candidate.cell).len() == 1
                || !rules.inner.is_empty() && self.found.is_out_of_time()
            {
                continue;
            }
            for &holds in values {
                let assumption = Fact::new(candidate, holds);
                trail.follow(self.position, assumption, &reach);
                let contradiction = trail.contradiction.filter(|_| rules.argument != Argument::Cases);
                if let Some(fact) = contradiction {
                    self.offer(
                        assumption.opposite(),
                        Best { size: trail.size(fact) + trail.size(fact.opposite()), cases: None },
                    );
                }
                if contradiction.is_some() || holds && rules.argument != Argument::Contradiction {
                    self.trails[assumption.index()] = Some(std::mem::replace(&mut trail, Trail::new()));
                }
            }
        }
    }

    fn compare_cases(&mut self, within: Constraint, rules: &Rules) {
        // Without dynamic links, two cases are just a chain.
        if self.position.open(within).count_ones() < if rules.dynamic { 2 } else { 3 } {
            return;
        }
        let trails = std::mem::take(&mut self.trails);
        if let Some(cases) = cases(&trails, self.position, within) {
            let is_common =
                |fact: &Fact| (rules.places || !fact.holds()) && cases[1..].iter().all(|case| case.has(*fact));
            for fact in cases[0].facts().filter(is_common) {
                if self.could_use(fact, cases.iter().map(|case| case.depth(fact)).sum()) {
                    self.offer(
                        fact,
                        Best { size: cases.iter().map(|case| case.size(fact)).sum(), cases: Some(within) },
                    );
                }
            }
        }
        self.trails = trails;
    }

    fn could_use(&self, result: Fact, size: usize) -> bool {
        self.best[result.index()].is_none_or(|best| size < best.size)
            && self.found.wants(Shape::Forcing { links: size })
    }

    fn offer(&mut self, result: Fact, proof: Best) {
        if self.could_use(result, proof.size) {
            self.found.expect(Shape::Forcing { links: proof.size });
            if self.best[result.index()].replace(proof).is_none() {
                self.results.push(result);
            }
        }
    }

    fn report(self) {
        for &result in &self.results {
            let Some(Best { size, cases }) = self.best[result.index()] else { continue };
            let technique = match (self.found.technique, cases) {
                (Technique::CellForcingChain, Some(Constraint::House { .. })) => Technique::RegionForcingChain,
                (technique, _) => technique,
            };
            let proof =
                || proof(&self.trails, self.position, result, cases).expect("each offer came from a kept trail");
            self.found.add(technique, Shape::Forcing { links: size }, [result.candidate()], result.holds(), proof);
        }
    }
}

fn proof(trails: &[Option<Trail>], position: &Position, result: Fact, within: Option<Constraint>) -> Option<Proof> {
    Some(match within {
        Some(within) => {
            let branches = cases(trails, position, within)?.iter().map(|case| case.links(&[result])).collect();
            Proof::Cases { within, branches }
        }
        None => {
            let trail = trails[result.opposite().index()].as_ref()?;
            Proof::Contradiction { links: trail.links(&[trail.contradiction?, trail.contradiction?.opposite()]) }
        }
    })
}

/// What follows from each candidate of a constraint.
fn cases<'a>(trails: &'a [Option<Trail>], position: &Position, within: Constraint) -> Option<Vec<&'a Trail>> {
    position.members(within).map(|candidate: Candidate| trails[Fact::new(candidate, true).index()].as_ref()).collect()
}
