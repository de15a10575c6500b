//! Locked candidates: one house confines a digit to the cells that it shares with another.

use crate::grid::{Candidate, Digit, House, HouseKind};
use crate::logic::find::found::Found;
use crate::logic::position::Position;
use crate::logic::{Constraint, Proof};

/// The places of a house's three triads that lie side by side, and of those that lie one above another.
const TRIADS: [u16; 6] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444];

/// Eliminates the digit from the rest of the other house.
pub fn plain(position: &Position, found: &mut Found, kinds: &[HouseKind]) {
    each_lock(position, kinds, |digit, base, cover| {
        found
            .eliminate(position.candidates_in(cover.cells() - base.cells(), digit), || proof(digit, base, cover, None));
    });
}

/// Places the digit where that elimination leaves it one cell, in another house like the first.
pub fn direct(position: &Position, found: &mut Found, kinds: &[HouseKind]) {
    each_lock(position, kinds, |digit, base, cover| {
        for house in base.kind().houses().filter(|&house| house != base) {
            let places = position.places(digit) & house.cells();
            if let Some(cell) = (places - cover.cells()).only().filter(|_| places.len() > 1) {
                found.place(Candidate { cell, digit }, || proof(digit, base, cover, Some(house)));
            }
        }
    });
}

/// Visits each digit that a house of these kinds confines to another, where it has more places.
fn each_lock(position: &Position, kinds: &[HouseKind], mut visit: impl FnMut(Digit, House, House)) {
    for base in kinds.iter().flat_map(|kind| kind.houses()) {
        let triads = if base.kind() == HouseKind::Box { &TRIADS[..] } else { &TRIADS[..3] };
        for digit in Digit::all() {
            let open = position.open(Constraint::House { house: base, digit });
            if open & open.wrapping_sub(1) != 0 && triads.iter().any(|triad| open & !triad == 0) {
                let places = position.places(digit) & base.cells();
                let covers = places.common_houses().filter(|cover| position.places(digit) & cover.cells() != places);
                covers.for_each(|cover| visit(digit, base, cover));
            }
        }
    }
}

fn proof(digit: Digit, base: House, cover: House, single: Option<House>) -> Proof {
    let of = |house| Constraint::House { house, digit };
    Proof::Cover { base: vec![of(base)], cover: vec![of(cover)], single: single.map(of), fins: Vec::new() }
}
