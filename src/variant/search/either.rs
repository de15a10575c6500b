//! A choice among groups of mechanisms. A cell keeps the digits that some group leaves it.

use super::model::Pruner;
use super::state::{Candidates, Conflict, Outcome, Plain, State};
use crate::variant::constraint::Constraint;
use crate::variant::spot::{Spot, Spots};

#[derive(Clone, Debug)]
pub struct Either {
    pub cells: Vec<Spot>,
    options: Vec<Vec<Pruner>>,
    peers: Box<[Spots; 256]>,
}

impl Either {
    pub fn new(options: Vec<Vec<Constraint>>, size: u8, peers: &[Spots; 256]) -> Self {
        let cells: Spots = options.iter().flatten().flat_map(Constraint::cells).collect();
        let pruners = |option: Vec<Constraint>| {
            let constraints = option.into_iter().flat_map(|constraint| spelt_out(constraint, size));
            constraints.filter_map(|constraint| Pruner::of(constraint, size, peers)).collect()
        };
        Self {
            cells: cells.iter().collect(),
            options: options.into_iter().map(pruners).collect(),
            peers: Box::new(*peers),
        }
    }

    #[inline]
    pub fn prune(&self, state: &mut impl State) -> Outcome {
        let mut candidates = [0; 256];
        for &cell in &self.cells {
            candidates[cell.index()] = state.get(cell);
        }
        let supported = self.supported(&candidates)?;
        self.cells.iter().try_for_each(|&cell| state.keep(cell, supported[cell.index()]))
    }

    #[inline(never)]
    fn supported(&self, candidates: &Candidates) -> Result<Candidates, Conflict> {
        let mut supported = Err(Conflict);
        let mut scratch = Vec::new();
        for option in &self.options {
            let mut state = Plain { candidates: *candidates, peers: &self.peers };
            if option.iter().any(|pruner| pruner.prune(&mut state, &mut scratch).is_err()) {
                continue;
            }
            let mut kept = supported.unwrap_or([0; 256]);
            for cell in &self.cells {
                kept[cell.index()] |= state.candidates[cell.index()];
            }
            supported = Ok(kept);
        }
        supported
    }
}

/// Cells that differ only under one option are no peers, so each two of them need a constraint.
fn spelt_out(constraint: Constraint, size: u8) -> Vec<Constraint> {
    let Constraint::Distinct(cells) = constraint else { return vec![constraint] };
    let mut pairs = Vec::new();
    for (place, &later) in cells.iter().enumerate() {
        for &earlier in &cells[..place] {
            pairs.push(Constraint::pair(size, [earlier, later], |one, other| one != other));
        }
    }
    pairs
}
