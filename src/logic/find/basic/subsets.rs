//! Naked subsets, hidden subsets and fish: one search on three views of the grid.
//!
//! Each view is a set of 9x9 matrices whose rows and columns are both constraints. If some rows
//! have all their candidates in as many columns, those columns have no room for any other row.

use crate::grid::{Digit, House, HouseKind};
use crate::logic::constraint::{count, slots};
use crate::logic::find::changes::Changes;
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

pub fn plain(position: &Position, found: &mut Found, view: View, size: usize) {
    // Where rows are fewer than this, the others make a smaller subset in the opposite view, or at
    // one size a naked one.
    let fewest_rows = match view {
        _ if found.wants_every_subset => size + 1,
        View::Naked | View::Fish => 2 * size,
        View::Hidden => 2 * size + 1,
    };
    each_subset(position, found.changes, view, (size, fewest_rows), &mut |subset| {
        let lost = |row| {
            slots(subset.matrix[row] & subset.columns)
                .map(move |slot| subset.axis.at(row).member(slot))
        };
        found.eliminate(subset.intruders().flat_map(lost), || subset.proof(None));
    });
}

/// Hidden subsets that leave another digit one cell in the same house.
pub fn direct(position: &Position, found: &mut Found, size: usize) {
    each_subset(position, found.changes, View::Hidden, (size, size + 1), &mut |subset| {
        for row in subset.intruders() {
            let (single, left) = (subset.axis.at(row), subset.matrix[row] & !subset.columns);
            if left.is_power_of_two() {
                found.place(single.member(left.trailing_zeros() as usize), || {
                    subset.proof(Some(single))
                });
            }
        }
    });
}

fn each_subset(
    position: &Position,
    changes: Changes,
    view: View,
    (size, fewest_rows): (usize, usize),
    visit: &mut dyn FnMut(Subset),
) {
    let mut search = |axis: Axis, matrix: &[u16; 9]| {
        let (mut open, mut small) = (0, 0);
        for (row, &columns) in matrix.iter().enumerate() {
            open += usize::from(columns != 0);
            small |= u16::from(count(columns).wrapping_sub(2) <= size - 2) << row;
        }
        if open >= fewest_rows && count(small) >= size {
            grow(Subset { axis, matrix, rows: 0, columns: 0 }, small, size, visit);
        }
    };
    if let View::Fish = view {
        for digit in changes.digits() {
            for kind in [HouseKind::Row, HouseKind::Column] {
                search(
                    Axis::Lines(kind, digit),
                    &std::array::from_fn(|line| {
                        position.open_in(House::at(kind, line))[digit.index()]
                    }),
                );
            }
        }
        return;
    }
    for house in House::all().rev().filter(|&house| changes.touch(house)) {
        match view {
            View::Naked => search(
                Axis::Cells(house),
                &std::array::from_fn(|place| position.candidates(house.members()[place]).bits()),
            ),
            View::Hidden | View::Fish => search(Axis::Digits(house), position.open_in(house)),
        }
    }
}

/// Adds rows from `unused` in every way that keeps within `size` columns.
fn grow(subset: Subset, mut unused: u16, size: usize, visit: &mut dyn FnMut(Subset)) {
    for row in slots(unused) {
        unused &= unused - 1;
        let larger = Subset {
            rows: subset.rows | 1 << row,
            columns: subset.columns | subset.matrix[row],
            ..subset
        };
        match (count(larger.rows), count(larger.columns)) {
            (_, columns) if columns > size => {}
            (rows, _) if rows < size => grow(larger, unused, size, visit),
            (_, columns) if columns == size => visit(larger),
            _ => {}
        }
    }
}
