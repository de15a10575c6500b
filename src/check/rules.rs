//! The validators. Blank cells are not checked.

use std::fmt;

use crate::grid::{CellSet, Digit, DigitSet, Digits, House, HouseKind};

/// A digit that stands more than once in a house. It displays as `row 1 has 9 in r1c1 and r1c5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Conflict {
    /// The house.
    pub house: House,
    /// The digit.
    pub digit: Digit,
    /// The cells of the house that hold it.
    pub cells: CellSet,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} has {} in {}", self.house, self.digit, self.cells)
    }
}

/// The conflicts in one row, column or box.
pub fn house(digits: &Digits, house: House) -> Vec<Conflict> {
    let (mut seen, mut repeated) = (DigitSet::EMPTY, DigitSet::EMPTY);
    for digit in house.cells().iter().filter_map(|cell| digits.get(cell)) {
        repeated |= seen & digit;
        seen |= digit;
    }
    let holders =
        |digit| house.cells().iter().filter(|&cell| digits.get(cell) == Some(digit)).collect();
    repeated.iter().map(|digit| Conflict { house, digit, cells: holders(digit) }).collect()
}

/// The conflicts in the nine rows.
pub fn rows(digits: &Digits) -> Vec<Conflict> {
    in_each(digits, HouseKind::Row.houses())
}

/// The conflicts in the nine columns.
pub fn columns(digits: &Digits) -> Vec<Conflict> {
    in_each(digits, HouseKind::Column.houses())
}

/// The conflicts in the nine boxes. For one box, use [`house`].
pub fn boxes(digits: &Digits) -> Vec<Conflict> {
    in_each(digits, HouseKind::Box.houses())
}

/// Every conflict: those in rows, then columns, then boxes.
pub fn conflicts(digits: &Digits) -> Vec<Conflict> {
    in_each(digits, House::all())
}

fn in_each(digits: &Digits, houses: impl Iterator<Item = House>) -> Vec<Conflict> {
    houses.flat_map(|each| house(digits, each)).collect()
}
