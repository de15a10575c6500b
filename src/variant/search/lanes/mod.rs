//! One puzzle's search tree, spread across the lanes of a vector.
//!
//! Each lane holds one open branch. A pass runs every constraint on all of them at once, with no branch,
//! no queue and no trail. There are 16 lanes on every instruction set, so all of them search the same tree.

mod choose;
mod digits;
mod pass;
mod plan;
mod sets;
mod sums;

pub use self::choose::{Blame, Guess};
pub use self::pass::Branches;
pub use self::plan::Plan;
use crate::search::vector::{LANES, LaneSet};

/// The lanes of a set, from the first.
#[inline(always)]
pub fn lanes_of(mut set: LaneSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (set != 0).then(|| set.trailing_zeros() as usize % LANES);
        set &= set.wrapping_sub(1);
        lane
    })
}
