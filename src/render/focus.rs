//! Which parts of the grid a step is about.

use crate::grid::{Candidate, Cell, CellSet, DigitSet, Grid, House, HouseKind, listed};
use crate::logic::{Constraint, Link, Proof, Step, Technique};

use super::Reveal;

/// What to mark on a board to show a step, or as much of it as is revealed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Focus {
    /// The cells to look at.
    pub cells: CellSet,
    /// The candidates that make up the pattern.
    pub pattern: Vec<Candidate>,
    /// The digits that the step places.
    pub placements: Vec<Candidate>,
    /// The candidates that it eliminates.
    pub eliminations: Vec<Candidate>,
}

impl Focus {
    /// The focus of a step in the position that it was found in.
    pub fn of(step: &Step, grid: &Grid, reveal: Reveal) -> Self {
        if reveal < Reveal::All {
            return Self { cells: region(step).into_iter().map(House::cells).collect(), ..Self::default() };
        }
        let present = |cells: CellSet| {
            cells.iter().flat_map(|cell| grid.candidates(cell).iter().map(move |digit| Candidate { cell, digit }))
        };
        let within = |constraints: &[Constraint]| {
            present(CellSet::ALL)
                .filter(|&candidate| constraints.iter().any(|constraint| constraint.covers(candidate)))
                .collect()
        };
        let mut pattern: Vec<Candidate> = match &step.proof {
            Proof::Single { .. } | Proof::Search { .. } => step.placements.clone(),
            Proof::Cover { base, .. } => within(base),
            Proof::Wing { pair, set, .. } => present(*set | *pair).collect(),
            Proof::Exclusion { pair, excluders } => present(*pair | *excluders).collect(),
            Proof::Deadly { pattern, extras, subset, .. } => {
                let roof: CellSet = extras.iter().map(|extra| extra.cell).collect();
                // In a grave the pattern is the whole grid, so only its exceptions are worth marking.
                let shown = pattern
                    .iter()
                    .filter(|candidate| step.technique != Technique::Bug || roof.contains(candidate.cell));
                shown.chain(extras).copied().chain(present(*subset)).collect()
            }
            proof => proof
                .branches()
                .iter()
                .flatten()
                .filter(|link| is_landmark(proof, link))
                .flat_map(Link::candidates)
                .collect(),
        };
        pattern.retain(|candidate| !step.eliminations.contains(candidate));
        let cells = pattern.iter().map(|candidate| candidate.cell).collect();
        Self { cells, pattern, placements: step.placements.clone(), eliminations: step.eliminations.clone() }
    }

    /// The digits of a cell among some candidates.
    pub(super) fn digits(candidates: &[Candidate], cell: Cell) -> DigitSet {
        candidates.iter().filter(|candidate| candidate.cell == cell).map(|candidate| candidate.digit).collect()
    }
}

/// Whether a link is worth marking. A forcing chain rules out too much to mark it all.
fn is_landmark(proof: &Proof, link: &Link) -> bool {
    link.holds || matches!(proof, Proof::Chain { .. })
}

/// The houses in which to look for a step.
pub(super) fn region(step: &Step) -> Vec<House> {
    let around = |cells: CellSet| match cells.common_houses().last() {
        Some(house) => vec![house],
        None => HouseKind::Box.houses().filter(|house| !(house.cells() & cells).is_empty()).collect(),
    };
    let mut houses = match &step.proof {
        Proof::Single { within: Constraint::House { house, .. } } => vec![*house],
        Proof::Cover { base, cover, .. } => {
            let side = if base[0].house().is_some() { base } else { cover };
            side.iter().filter_map(|constraint| constraint.house()).collect()
        }
        Proof::Wing { pair, set, .. } => around(*set | *pair),
        Proof::Exclusion { pair, .. } => around(*pair),
        Proof::Deadly { extras, .. } => around(extras.iter().map(|extra| extra.cell).collect()),
        Proof::Chain { links, .. } => around(links[0].cells | links[links.len() - 1].cells),
        Proof::Single { .. } | Proof::Search { .. } => {
            around(step.placements.iter().map(|placed| placed.cell).collect())
        }
        proof => around(proof.branches().iter().map(|links| links[0].cells).collect()),
    };
    houses.dedup();
    houses
}

/// Houses of one kind, as in `box 4` or `rows 2 and 7`.
pub(super) fn named(houses: &[House]) -> String {
    let plural = match houses {
        [] | [_] => return listed(houses, "and"),
        [first, ..] => ["rows", "columns", "boxes"][first.kind() as usize],
    };
    format!("{plural} {}", listed(houses.iter().map(|house| house.number() + 1), "and"))
}
