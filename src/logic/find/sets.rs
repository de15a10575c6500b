//! Almost locked sets: n cells of one house with n + 1 digits between them, which can lack only one.

use std::ops::RangeInclusive;

use crate::grid::{Cell, CellSet, DigitSet, House, HouseKind};
use crate::logic::position::Position;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct AlmostLocked {
    pub cells: CellSet,
    pub digits: DigitSet,
}

impl AlmostLocked {
    const NONE: Self = Self { cells: CellSet::EMPTY, digits: DigitSet::EMPTY };
}

/// Visits each set in a house whose number of cells is in `sizes`.
pub fn each_in(position: &Position, house: House, sizes: &RangeInclusive<usize>, visit: &mut impl FnMut(AlmostLocked)) {
    let (mut cells, mut count) = ([(Cell::at(0), DigitSet::EMPTY); 9], 0);
    for cell in (0..9).map(|place| house.cell(place)) {
        let digits = position.candidates(cell);
        if (2..=sizes.end() + 1).contains(&digits.len()) {
            cells[count] = (cell, digits);
            count += 1;
        }
    }
    grow(AlmostLocked::NONE, 1, &cells[..count], sizes, visit);
}

/// Adds one of `cells` as the set's cell number `size`, and then later ones, in every way.
fn grow(
    set: AlmostLocked,
    size: usize,
    cells: &[(Cell, DigitSet)],
    sizes: &RangeInclusive<usize>,
    visit: &mut impl FnMut(AlmostLocked),
) {
    let still_needed = sizes.start().saturating_sub(size);
    for (place, &(cell, digits)) in cells.iter().enumerate().take(cells.len().saturating_sub(still_needed)) {
        let larger = AlmostLocked { cells: set.cells | cell, digits: set.digits | digits };
        let count = larger.digits.len();
        if count == size + 1 && still_needed == 0 {
            visit(larger);
        }
        if count <= sizes.end() + 1 && size < *sizes.end() {
            grow(larger, size + 1, &cells[place + 1..], sizes, visit);
        }
    }
}

/// Every set once, smallest first.
pub fn all(position: &Position, sizes: RangeInclusive<usize>) -> Vec<AlmostLocked> {
    let mut sets = Vec::new();
    for house in House::all() {
        each_in(position, house, &sizes, &mut |set| {
            // Cells of one line and one box count for the line, and a lone cell for its row.
            if house.kind() == HouseKind::Row || set.cells.common_houses().next() == Some(house) {
                sets.push(set);
            }
        });
    }
    sets.sort_by_key(|set| set.cells.len());
    sets
}
