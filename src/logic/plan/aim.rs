//! The few steps that settle one cell or one candidate. Here a single is a step like any other, and
//! is dropped if the aim can do without it.

use super::route::Leg;
use super::{Goal, Path, catalog, plan};
use crate::grid::{Candidate, Cell, Grid};
use crate::logic::find::found::Found;
use crate::logic::position::Position;
use crate::logic::{Logic, Step};

/// What a stuck player wants to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// Which digit goes in a cell.
    Fill(Cell),
    /// Why a digit does not go in a cell.
    RuleOut(Candidate),
}

impl Aim {
    pub(super) fn is_met(self, position: &Position) -> bool {
        match self {
            Self::Fill(cell) => position.candidates(cell).is_empty(),
            Self::RuleOut(candidate) => !position.has(candidate),
        }
    }

    /// Whether a position leaves nothing to show.
    pub(crate) fn is_met_in(self, grid: &Grid) -> bool {
        self.is_met(&Position::new(grid))
    }
}

/// Steps that reach the aim, none of them spare, or `None` if the techniques run out.
pub fn towards(logic: Logic, grid: &Grid, path: Path, aim: Aim) -> Option<Vec<Step>> {
    let (planned, start) = (plan(logic, grid, path, Goal::Aim(aim))?, logic.position(grid));
    let mut hard = planned.into_iter().filter(|step| !step.technique.is_single());
    let (mut position, mut legs) = (start.clone(), Vec::new());
    // Singles go in rounds, all that there are at once, so that none comes later than it must.
    while !aim.is_met(&position) {
        let round = singles(&position);
        for step in if round.is_empty() { vec![hard.next()?] } else { round } {
            if step.placements.iter().all(|&placed| position.has(placed)) {
                let leg = Leg::new(step, &position);
                position.apply(&leg.step);
                legs.push(leg);
            }
        }
    }
    let mut steps = replay(&start, &legs, aim)?;
    for place in (0..legs.len()).rev() {
        let leg = legs.remove(place);
        match replay(&start, &legs, aim) {
            Some(fewer) => steps = fewer,
            None => legs.insert(place, leg),
        }
    }
    Some(steps)
}

/// Every single of a position, easiest first.
fn singles(position: &Position) -> Vec<Step> {
    let mut found = Found::steps();
    catalog::singles().for_each(|rung| found.climb(rung, position));
    found.steps
}

/// Those of the legs that still hold, if they reach the aim. A single may hold for a new reason.
fn replay(start: &Position, legs: &[Leg], aim: Aim) -> Option<Vec<Step>> {
    let (mut position, mut steps) = (start.clone(), Vec::new());
    for leg in legs {
        let step = if leg.step.technique.is_single() {
            singles(&position).into_iter().find(|own| own.placements == leg.step.placements)
        } else {
            leg.holds_in(&position).then(|| leg.step.clone())
        };
        let Some(step) = step else { continue };
        position.apply(&step);
        steps.push(step);
        if aim.is_met(&position) {
            return Some(steps);
        }
    }
    None
}
