//! Locked candidates: one house confines a digit to the cells that it shares with another.

use crate::grid::{Candidate, Digit, DigitSet, House, HouseKind};
use crate::logic::find::found::Found;
use crate::logic::position::Position;
use crate::logic::{Constraint, Proof};

/// The places of a house's three triads that lie side by side, and of those that lie one above
/// another.
const TRIADS: [u16; 6] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444];

/// Eliminates the digit from the rest of the other house.
pub fn plain(position: &Position, found: &mut Found, kinds: &[HouseKind]) {
    each_lock(position, kinds, |digit, base, cover| {
        found.eliminate(position.candidates_in(cover.cells() - base.cells(), digit), || {
            proof(digit, base, cover, None)
        });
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

/// For a line and for a box, whether each set of places is two or three of one triad.
static IS_LOCKED: [[bool; 512]; 2] = {
    let (mut table, mut case) = ([[false; 512]; 2], 0_usize);
    while case < 6 * 512 {
        let (triad, places) = (case / 512, case % 512);
        if places.count_ones() >= 2 && places as u16 & !TRIADS[triad] == 0 {
            table[0][places] |= triad < 3;
            table[1][places] = true;
        }
        case += 1;
    }
    table
};

/// Visits each digit that a house of these kinds confines to another, where it has more places.
fn each_lock(position: &Position, kinds: &[HouseKind], mut visit: impl FnMut(Digit, House, House)) {
    for &kind in kinds {
        let is_locked = &IS_LOCKED[usize::from(kind == HouseKind::Box)];
        for base in kind.houses() {
            let open = position.open_in(base);
            let locked = (0..9).fold(0, |digits, digit| {
                digits | u16::from(is_locked[usize::from(open[digit]) % 512]) << digit
            });
            for digit in DigitSet::from_bits(locked) {
                let places = position.places(digit) & base.cells();
                for cover in places
                    .common_houses()
                    .filter(|cover| position.places(digit) & cover.cells() != places)
                {
                    visit(digit, base, cover);
                }
            }
        }
    }
}

fn proof(digit: Digit, base: House, cover: House, single: Option<House>) -> Proof {
    let of = |house| Constraint::House { house, digit };
    Proof::Cover {
        base: vec![of(base)],
        cover: vec![of(cover)],
        single: single.map(of),
        fins: Vec::new(),
    }
}
