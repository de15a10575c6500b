//! From the hard steps that the planner chose to the steps that a reader is shown.

use super::cost::cost;
use super::{Goal, Planner, catalog};
use crate::grid::Order;
use crate::logic::find::basic::singles;
use crate::logic::find::found::{Found, Rung};
use crate::logic::position::Position;
use crate::logic::scale::preference;
use crate::logic::{Constraint, Step, Technique};

/// A step beyond singles, and what it rests on.
#[derive(Clone)]
pub struct Leg {
    pub step: Step,
    /// The constraints that its proof counts on, each with the candidates that it had.
    rests_on: Vec<(Constraint, u16)>,
}

impl Leg {
    pub fn new(step: Step, position: &Position) -> Self {
        let foundations = step.proof.foundations().into_iter();
        Self {
            rests_on: foundations
                .map(|constraint| (constraint, position.open(constraint)))
                .collect(),
            step,
        }
    }

    pub fn holds_in(&self, position: &Position) -> bool {
        self.rests_on.iter().all(|&(constraint, open)| position.open(constraint) == open)
    }
}

impl Planner {
    /// The steps beyond singles that reach the goal by way of `moves`, less each one that proves
    /// spare.
    pub(super) fn legs(&self, moves: &[&Step]) -> Vec<Leg> {
        let (mut position, mut legs) = (self.start.clone(), Vec::new());
        let mut moves = moves.iter();
        while !self.take_singles(&mut position) {
            let basic =
                best_of(catalog::quick_basics().filter(|_| self.has_free_basics()), &position);
            let Some(step) = basic.or_else(|| moves.next().map(|&step| step.clone())) else {
                break;
            };
            legs.push(Leg::new(step, &position));
            position.apply(&legs[legs.len() - 1].step);
        }
        self.without_spares(legs, &[])
    }

    /// The legs that the goal needs, and with them one of each `pinned` technique that they have.
    pub(super) fn without_spares(&self, legs: Vec<Leg>, pinned: &[Technique]) -> Vec<Leg> {
        let shows = |kept: &[bool], technique: Technique| {
            legs.iter().zip(kept).any(|(leg, &is_kept)| is_kept && leg.step.is_of(technique))
        };
        let is_enough = |before: &[bool], mut kept: Vec<bool>| {
            self.replay(&legs, &mut kept)
                && pinned.iter().all(|&own| shows(&kept, own) || !shows(before, own))
        };
        let all = vec![true; legs.len()];
        // The dearest first, and of equals the latest, which may be all that an earlier one was
        // for.
        let mut order: Vec<usize> = (0..legs.len()).collect();
        order.order_by_key(|&place| cost(&legs[place].step, self.path));
        let mut kept = all.clone();
        let mut has_dropped = true;
        while std::mem::take(&mut has_dropped) {
            for &place in order.iter().rev() {
                if std::mem::take(&mut kept[place]) {
                    kept[place] = !is_enough(&all, kept.clone());
                    has_dropped |= !kept[place];
                }
            }
        }
        self.replay(&legs, &mut kept);
        legs.into_iter().zip(kept).filter_map(|(leg, is_kept)| is_kept.then_some(leg)).collect()
    }

    /// Whether the goal is reached by those of the `kept` legs that still hold. The others are no
    /// longer kept.
    fn replay(&self, legs: &[Leg], kept: &mut [bool]) -> bool {
        let mut position = self.start.clone();
        let mut is_reached = self.take_singles(&mut position);
        for (leg, is_kept) in legs.iter().zip(kept).filter(|(_, is_kept)| **is_kept) {
            *is_kept = !is_reached && leg.holds_in(&position);
            if *is_kept {
                position.apply(&leg.step);
                is_reached = self.take_singles(&mut position);
            }
        }
        is_reached
    }

    /// Takes the singles that the goal allows, and returns whether it is reached.
    pub(super) fn take_singles(&self, position: &mut Position) -> bool {
        match self.goal {
            Goal::Digit => singles::has_any(position) || position.blanks() != self.start.blanks(),
            Goal::Solution => {
                singles::sweep(position);
                position.blanks().is_empty()
            }
            Goal::Aim(aim) => {
                singles::sweep(position);
                aim.is_met(position)
            }
        }
    }

    /// The legs with the singles between them, each the easiest there is.
    pub(super) fn with_singles(&self, legs: Vec<Leg>) -> Vec<Step> {
        let (mut position, mut steps) = (self.start.clone(), Vec::<Step>::new());
        let mut legs = legs.into_iter().map(|leg| leg.step);
        while let Some(step) = best_of(catalog::singles(), &position).or_else(|| legs.next()) {
            position.apply(&step);
            let is_last = self.goal.is_met_by(&step, &position);
            steps.push(step);
            if is_last {
                break;
            }
        }
        steps
    }
}

/// The best step of the first rung that has any.
pub fn best_of(rungs: impl Iterator<Item = &'static Rung>, position: &Position) -> Option<Step> {
    let mut found = Found::steps();
    for rung in rungs {
        found.climb(rung, position);
        if !found.steps.is_empty() {
            break;
        }
    }
    found.steps.into_iter().min_by_key(preference)
}
