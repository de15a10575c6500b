//! Rating on Sudoku Explainer's scale: always take the easiest step, and note the hardest that was
//! needed.

pub mod ladder;
mod price;
mod steps;
mod sweep;

use ladder::{COSTLY, LADDER, is_last_resort};
pub use price::can_cost;
pub use steps::{Steps, preference};

use super::position::Position;
use super::{Difficulty, Logic, Rating, Technique};
use crate::grid::Grid;
use crate::logic::find::basic::singles;
use crate::logic::find::found::{Found, Rung};

/// How hard a puzzle is to start. Forums quote these after its rating, as
/// `ED=rating/pearl/diamond`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Opening {
    /// The hardest step up to and including the first placement.
    pub pearl: Difficulty,
    /// The first step.
    pub diamond: Difficulty,
}

impl Opening {
    /// That of a puzzle in which the techniques place nothing.
    pub const BEYOND_LOGIC: Self = Self { pearl: Difficulty::SEARCH, diamond: Difficulty::SEARCH };
}

/// The difficulty from which every single is as easy as what has been needed already.
const ALL_SINGLES: Difficulty = Difficulty(23);

/// Every step of the easiest available difficulty is taken at once, so that turning or relabelling
/// the puzzle does not change the order in which things are found.
pub fn rate(logic: Logic, grid: &Grid) -> Option<Rating> {
    let (mut rating, places) = sweep::hidden_singles(grid);
    if rating.difficulty > logic.ceiling {
        return None;
    }
    let Some(places) = places else { return Some(rating) };
    let (mut position, mut found) = (Position::of_places(places), logic.collect(Found::effects()));
    loop {
        let is_past_singles = rating.difficulty >= ALL_SINGLES;
        if is_past_singles {
            singles::sweep(&mut position);
        }
        if position.blanks().is_empty() {
            return Some(rating);
        }
        // Where singles have been swept, a direct step is only its plain form and a single.
        let is_needed = |technique: Technique| match technique.plain() == technique {
            true => !(is_past_singles && technique.is_single()),
            false => rating.difficulty < ladder::ALL_PLAIN_FORMS,
        };
        easiest(logic, &position, &mut found, rating.difficulty, |rung| {
            is_needed(rung.techniques[0])
        });
        let (difficulty, technique) =
            found.effects.iter().map(|effect| (effect.difficulty, effect.technique)).min()?;
        if difficulty > rating.difficulty {
            rating = Rating { difficulty, technique: Some(technique) };
        }
        found.apply(&mut position);
    }
}

pub fn opening(logic: Logic, grid: &Grid) -> Option<Opening> {
    let (mut position, mut found) = (Position::new(grid), logic.collect(Found::effects()));
    let mut opening = Opening { pearl: Difficulty::ZERO, diamond: Difficulty::ZERO };
    while !position.blanks().is_empty() && !found.effects.iter().any(|effect| effect.holds) {
        easiest(logic, &position, &mut found, opening.pearl, |_| true);
        let difficulty = found.effects.iter().map(|effect| effect.difficulty).min()?;
        if opening.pearl == Difficulty::ZERO {
            opening.diamond = difficulty;
        }
        opening.pearl = opening.pearl.max(difficulty);
        found.apply(&mut position);
    }
    Some(opening)
}

/// Leaves in `found` the easiest steps on the chosen rungs. Once a step as hard as `floor` has been
/// needed, nothing is gained by telling easier ones apart, so the first rung that has any gives
/// them all.
pub fn easiest(
    logic: Logic,
    position: &Position,
    found: &mut Found,
    floor: Difficulty,
    chosen: impl Fn(&Rung) -> bool,
) {
    found.keep_between(floor, logic.ceiling);
    for (number, rung) in
        LADDER.iter().enumerate().filter(|(_, rung)| logic.allows(rung) && chosen(rung))
    {
        let first = found.first_difficulty();
        let is_settled = first.is_some_and(|first| first <= floor || rung.difficulty >= COSTLY);
        if is_settled || !found.has_room_for(rung) {
            break;
        }
        if first.is_none() || !is_last_resort(rung) {
            found.climb_again(number, rung, position);
        }
    }
    if found.is_out_of_time() {
        found.keep_between(floor, logic.ceiling);
    }
}
