//! Naked subsets, hidden subsets and fish: one search on three views of the grid.
//!
//! Each view is a set of 9x9 matrices whose rows and columns are both constraints. If some rows have
//! all their candidates in as many columns, those columns have no room for any other row.

use crate::grid::{Digit, House, HouseKind};
use crate::logic::constraint::slots;
use crate::logic::find::found::Found;
use crate::logic::position::Position;
use crate::logic::{Constraint, Proof};

#[derive(Clone, Copy)]
pub enum View {
    /// The cells of a house against its digits.
    Naked,
    /// The digits of a house against its cells.
    Hidden,
    /// For one digit, rows against columns, or columns against rows.
    Fish,
}

/// Nine constraints that share no candidate.
#[derive(Clone, Copy)]
enum Axis {
    Cells(House),
    Digits(House),
    Lines(HouseKind, Digit),
}

impl Axis {
    fn at(self, place: usize) -> Constraint {
        match self {
            Self::Cells(house) => Constraint::Cell { cell: house.cell(place) },
            Self::Digits(house) => Constraint::House { house, digit: Digit::at(place) },
            Self::Lines(kind, digit) => Constraint::House { house: House::at(kind, place), digit },
        }
    }

    /// The axis whose constraint `k` holds the candidate in slot `k` of each of this one's.
    fn across(self) -> Self {
        match self {
            Self::Cells(house) => Self::Digits(house),
            Self::Digits(house) => Self::Cells(house),
            Self::Lines(HouseKind::Row, digit) => Self::Lines(HouseKind::Column, digit),
            Self::Lines(_, digit) => Self::Lines(HouseKind::Row, digit),
        }
    }
}

/// Some rows of a matrix, and the equally many columns that hold all their candidates.
#[derive(Clone, Copy)]
struct Subset<'a> {
    axis: Axis,
    matrix: &'a [u16; 9],
    rows: u16,
    columns: u16,
}

impl Subset<'_> {
    /// The other rows that have candidates in the subset's columns.
    fn intruders(self) -> impl Iterator<Item = usize> {
        (0..9).filter(move |row| self.rows >> row & 1 == 0 && self.matrix[*row] & self.columns != 0)
    }

    fn proof(self, single: Option<Constraint>) -> Proof {
        let list = |axis: Axis, places| slots(places).map(|place| axis.at(place)).collect();
        Proof::Cover {
            base: list(self.axis, self.rows),
            cover: list(self.axis.across(), self.columns),
            single,
            fins: Vec::new(),
        }
    }
}

pub fn plain(position: &Position, found: &mut Found, view: View, size: u32) {
    each_subset(position, view, size, &mut |subset| {
        let lost = |row| slots(subset.matrix[row] & subset.columns).map(move |slot| subset.axis.at(row).member(slot));
        found.eliminate(subset.intruders().flat_map(lost), || subset.proof(None));
    });
}

/// Hidden subsets that leave another digit one cell in the same house.
pub fn direct(position: &Position, found: &mut Found, size: u32) {
    each_subset(position, View::Hidden, size, &mut |subset| {
        for row in subset.intruders() {
            let (single, left) = (subset.axis.at(row), subset.matrix[row] & !subset.columns);
            if left.is_power_of_two() {
                found.place(single.member(left.trailing_zeros() as usize), || subset.proof(Some(single)));
            }
        }
    });
}

fn each_subset(position: &Position, view: View, size: u32, visit: &mut dyn FnMut(Subset)) {
    let mut search = |axis: Axis| {
        let matrix: [u16; 9] = std::array::from_fn(|row| position.open(axis.at(row)));
        let small = (0..9).fold(0, |rows, row| rows | u16::from((2..=size).contains(&count(matrix[row]))) << row);
        // A subset needs some other row to act on.
        if count(small) >= size && matrix.iter().filter(|&&row| row != 0).count() > size as usize {
            grow(Subset { axis, matrix: &matrix, rows: 0, columns: 0 }, small, size, visit);
        }
    };
    match view {
        View::Naked => House::all().rev().for_each(|house| search(Axis::Cells(house))),
        View::Hidden => House::all().rev().for_each(|house| search(Axis::Digits(house))),
        View::Fish => Digit::all().for_each(|digit| {
            search(Axis::Lines(HouseKind::Row, digit));
            search(Axis::Lines(HouseKind::Column, digit));
        }),
    }
}

/// Adds rows from `unused` in every way that keeps within `size` columns.
fn grow(subset: Subset, mut unused: u16, size: u32, visit: &mut dyn FnMut(Subset)) {
    for row in slots(unused) {
        unused &= unused - 1;
        let larger = Subset { rows: subset.rows | 1 << row, columns: subset.columns | subset.matrix[row], ..subset };
        match (count(larger.rows), count(larger.columns)) {
            (_, columns) if columns > size => {}
            (rows, _) if rows < size => grow(larger, unused, size, visit),
            (_, columns) if columns == size => visit(larger),
            _ => {}
        }
    }
}

/// The bits set in a mask of nine. A table beats `count_ones` on CPUs built for without POPCNT.
fn count(mask: u16) -> u32 {
    static COUNTS: [u8; 512] = {
        let (mut counts, mut mask) = ([0; 512], 0);
        while mask < 512 {
            counts[mask] = mask.count_ones() as u8;
            mask += 1;
        }
        counts
    };
    COUNTS[usize::from(mask) % 512].into()
}
