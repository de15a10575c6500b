//! The check that each house can still give every digit a cell of its own.
//!
//! Sparse grids can hide a contradiction, such as four digits confined to three cells of a box, that
//! guessing elsewhere would meet again in millions of branches. A bipartite matching sees it at once.

use super::state::State;
use crate::grid::{DigitSet, House};

/// A house whose cells cannot all take different digits.
pub fn overfull_house(state: &State) -> Option<House> {
    House::all().find(|house| !can_be_filled(&std::array::from_fn(|place| state.candidates(house.cell(place)))))
}

fn can_be_filled(cells: &[DigitSet; 9]) -> bool {
    let mut seating = Seating { cells, holders: [0; 9], free: DigitSet::ALL, untried: DigitSet::ALL };
    (0..9).all(|place| {
        seating.untried = DigitSet::ALL;
        seating.fill(place)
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
    /// Finds the cell at `place` a digit, moving other cells to other digits if it must.
    fn fill(&mut self, place: usize) -> bool {
        if let Some(digit) = (self.cells[place] & self.free).first() {
            self.free -= digit;
            self.holders[digit.index()] = place;
            return true;
        }
        while let Some(digit) = (self.cells[place] & self.untried).first() {
            self.untried -= digit;
            if self.fill(self.holders[digit.index()]) {
                self.holders[digit.index()] = place;
                return true;
            }
        }
        false
    }
}
