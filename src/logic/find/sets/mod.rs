//! Almost locked sets: n cells of one house with n + 1 digits between them, which can lack only
//! one.

pub mod blossom;
pub mod exclusion;
pub mod sue_de_coq;
pub mod wings;

use std::ops::RangeInclusive;

use crate::grid::{Cell, CellSet, DigitSet, House, HouseKind, Order};
use crate::logic::constraint::slots;
use crate::logic::position::Position;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct AlmostLocked {
    pub cells: CellSet,
    pub digits: DigitSet,
}

/// Visits each set in a house whose number of cells is in `sizes`.
pub fn each_in(
    position: &Position,
    house: House,
    sizes: &RangeInclusive<usize>,
    visit: &mut impl FnMut(AlmostLocked),
) {
    let (mut cells, mut usable) = ([Cell::at(0); 9], 0);
    for &cell in house.members() {
        cells[usable] = cell;
        usable += usize::from((2..=sizes.end() + 1).contains(&position.candidates(cell).len()));
    }
    if usable < *sizes.start() {
        return;
    }
    // The digits of each subset of those cells: with one more cell, each subset so far gives one
    // more.
    let mut digits = [DigitSet::EMPTY; 512];
    for (place, &cell) in cells[..usable].iter().enumerate() {
        let (without, with) = digits.split_at_mut(1 << place);
        for (larger, &smaller) in with.iter_mut().zip(&*without) {
            *larger = smaller | position.candidates(cell);
        }
    }
    for size in sizes.clone() {
        for &subset in BY_SIZE[size].iter().take_while(|&&subset| subset < 1 << usable) {
            let digits = digits[usize::from(subset) % 512];
            if digits.len() == size + 1 {
                visit(AlmostLocked {
                    cells: slots(subset).map(|place| cells[place]).collect(),
                    digits,
                });
            }
        }
    }
}

/// The subsets of nine things that have each size, in order, and then a mask beyond them all.
static BY_SIZE: [[u16; 127]; 10] = {
    let (mut table, mut lengths, mut subset) = ([[512; 127]; 10], [0; 10], 0_u16);
    while subset < 512 {
        let size = subset.count_ones() as usize;
        table[size][lengths[size]] = subset;
        lengths[size] += 1;
        subset += 1;
    }
    table
};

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
    sets.order_by_key(|set| set.cells.len());
    sets
}
