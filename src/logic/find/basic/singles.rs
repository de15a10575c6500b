//! Constraints with one candidate left.

use crate::grid::{Candidate, Digit, House, HouseKind};
use crate::logic::constraint::MEMBERS;
use crate::logic::find::found::Found;
use crate::logic::position::Position;
use crate::logic::{Constraint, Proof};

pub fn full_house(position: &Position, found: &mut Found) {
    let blanks = position.blanks();
    for house in House::all() {
        if let Some(digit) =
            (blanks & house.cells()).only().and_then(|cell| position.candidates(cell).only())
        {
            single(position, found, Constraint::House { house, digit });
        }
    }
}

pub fn hidden(position: &Position, found: &mut Found, kinds: &[HouseKind]) {
    for house in kinds.iter().flat_map(|kind| kind.houses()) {
        for digit in Digit::all() {
            single(position, found, Constraint::House { house, digit });
        }
    }
}

pub fn naked(position: &Position, found: &mut Found) {
    for cell in position.blanks() {
        single(position, found, Constraint::Cell { cell });
    }
}

/// Places singles until there are none.
pub fn sweep(position: &mut Position) {
    while has_any(position) {
        for (index, members) in MEMBERS.iter().enumerate() {
            let open = position.all_open()[index];
            if open.is_power_of_two() {
                position.place(Candidate::at(members[open.trailing_zeros() as usize].into()));
            }
        }
    }
}

pub fn has_any(position: &Position) -> bool {
    // No early exit, so that it vectorises.
    position
        .all_open()
        .iter()
        .fold(false, |any, &open| any | ((open != 0) & (open & open.wrapping_sub(1) == 0)))
}

#[inline]
fn single(position: &Position, found: &mut Found, within: Constraint) {
    let open = position.open(within);
    if open.is_power_of_two() {
        found.place(within.member(open.trailing_zeros() as usize), || Proof::Single { within });
    }
}
