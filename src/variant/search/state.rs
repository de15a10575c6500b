//! What each cell may still hold.

use crate::variant::spot::{Marks, Spot, Spots};

/// Some cell can hold nothing.
#[derive(Clone, Copy)]
pub struct Conflict;

pub type Outcome = Result<(), Conflict>;

/// The candidates of every cell, by its index.
pub type Candidates = [Marks; 256];

/// Candidates that a mechanism can narrow. The search keeps track of what must then be looked at
/// again, and the teacher of what to say.
pub trait State {
    fn get(&self, spot: Spot) -> Marks;

    /// Gives a cell fewer candidates than it had, and at least one.
    fn set(&mut self, spot: Spot, marks: Marks);

    /// The cells that cannot hold the same digit as this one.
    fn peers(&self, spot: Spot) -> &Spots;

    /// Takes from a cell every candidate but these.
    #[inline(always)]
    fn keep(&mut self, spot: Spot, marks: Marks) -> Outcome {
        let old = self.get(spot);
        match old & marks {
            0 => return Err(Conflict),
            new if new != old => self.set(spot, new),
            _ => {}
        }
        Ok(())
    }

    /// The digits that any of some cells may hold.
    #[inline(always)]
    fn union(&self, cells: &[Spot]) -> Marks {
        cells.iter().fold(0, |all, &spot| all | self.get(spot))
    }
}

/// Candidates and nothing more.
pub struct Plain<'a> {
    pub candidates: Candidates,
    pub peers: &'a [Spots; 256],
}

impl State for Plain<'_> {
    fn get(&self, spot: Spot) -> Marks {
        self.candidates[spot.index()]
    }

    fn set(&mut self, spot: Spot, marks: Marks) {
        self.candidates[spot.index()] = marks;
    }

    fn peers(&self, spot: Spot) -> &Spots {
        &self.peers[spot.index()]
    }
}
