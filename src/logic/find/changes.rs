//! What a finder need not look at again.

use crate::grid::{CellSet, Digit, DigitSet, House};
use crate::logic::position::Position;

/// Where a position differs from one in which a finder found nothing. A pattern that lies elsewhere
/// is still not there.
#[derive(Clone, Copy)]
pub struct Changes {
    digits: DigitSet,
    cells: CellSet,
}

impl Changes {
    pub const ALL: Self = Self { digits: DigitSet::ALL, cells: CellSet::ALL };

    pub fn between(places: &[CellSet; 9], position: &Position) -> Self {
        let lost = |digit: Digit| places[digit.index()] - position.places(digit);
        Self {
            digits: Digit::all().filter(|&digit| !lost(digit).is_empty()).collect(),
            cells: Digit::all().map(lost).collect(),
        }
    }

    pub const fn digits(self) -> DigitSet {
        self.digits
    }

    pub const fn cells(self) -> CellSet {
        self.cells
    }

    pub fn touch(self, house: House) -> bool {
        !(self.cells & house.cells()).is_empty()
    }
}
