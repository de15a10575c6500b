//! The check that each house can still give every digit a cell of its own.
//!
//! Sparse grids can hide a contradiction, such as four digits confined to three cells of a box,
//! that guessing elsewhere would meet again in millions of branches. A bipartite matching sees it
//! at once.

use crate::grid::{DigitSet, House};

/// A house whose cells cannot all take different digits, given each cell's candidates.
#[inline(always)]
pub fn overfull_house(candidates: &[DigitSet; 81]) -> Option<House> {
    House::all().find(|house| !can_be_filled(&house.members().map(|cell| candidates[cell.index()])))
}

#[inline(always)]
fn can_be_filled(cells: &[DigitSet; 9]) -> bool {
    let mut seating =
        Seating { cells, holders: [0; 9], free: DigitSet::ALL, untried: DigitSet::ALL };
    (0..9).all(|place| {
        seating.untried = DigitSet::ALL;
        seating.take_free(place) || seating.displace(place)
    })
}

struct Seating<'a> {
    cells: &'a [DigitSet; 9],
    /// For each digit that is not free, the place that has it.
    holders: [usize; 9],
    free: DigitSet,
    untried: DigitSet,
}

impl Seating<'_> {
    /// Gives the cell at `place` a digit that no other cell has, if it can hold one.
    #[inline(always)]
    fn take_free(&mut self, place: usize) -> bool {
        let Some(digit) = (self.cells[place] & self.free).first() else { return false };
        self.free -= digit;
        self.holders[digit.index()] = place;
        true
    }

    /// Gives it another cell's digit, if that cell can be given another in turn.
    fn displace(&mut self, place: usize) -> bool {
        while let Some(digit) = (self.cells[place] & self.untried).first() {
            self.untried -= digit;
            let holder = self.holders[digit.index()];
            if self.take_free(holder) || self.displace(holder) {
                self.holders[digit.index()] = place;
                return true;
            }
        }
        false
    }
}
