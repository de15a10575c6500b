use super::{Difficulty, Proof, Technique};
use crate::grid::{Candidate, Grid};

/// One deduction: what it places or eliminates, and why.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The technique.
    pub technique: Technique,
    /// How hard this use of it is.
    pub difficulty: Difficulty,
    /// The digits that it places.
    pub placements: Vec<Candidate>,
    /// The candidates that it eliminates, besides those that a placement clears from its peers.
    pub eliminations: Vec<Candidate>,
    /// Why that follows from the position.
    pub proof: Proof,
}

impl Step {
    /// Makes the step's changes.
    pub fn apply(&self, grid: &mut Grid) {
        for candidate in &self.eliminations {
            grid.eliminate(candidate.cell, candidate.digit);
        }
        for &candidate in &self.placements {
            grid.place(candidate);
        }
    }

    /// Whether it is a use of a technique, in its plain form or its direct one.
    pub(crate) fn is_of(&self, technique: Technique) -> bool {
        self.technique.plain() == technique.plain()
    }

    /// A digit that search supplied: the only one possible or, with several solutions, a `choice`.
    pub(crate) fn from_search(placement: Candidate, choice: bool) -> Self {
        Self {
            technique: Technique::Search,
            difficulty: Difficulty::SEARCH,
            placements: vec![placement],
            eliminations: Vec::new(),
            proof: Proof::Search { choice },
        }
    }
}
