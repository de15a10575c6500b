//! Wings: a cell of two candidates, x and z, and an almost locked set that has both.
//!
//! The set is n cells of one house with n + 1 digits between them, so it can lack only one. If the
//! cell sees every x in the set, then either the cell is z, or the set lacks x and holds z.
//! XY-wings and XYZ-wings are the case n = 2.

use crate::grid::{Cell, CellSet, Digit, DigitSet, House};
use crate::logic::find::found::{Found, Shape};
use crate::logic::find::sets::{self, AlmostLocked};
use crate::logic::position::Position;
use crate::logic::{Proof, Technique};

/// A cell of two candidates that sees some of a house's places for one of them, x.
struct Anchor {
    pair: Cell,
    digits: DigitSet,
    /// The places for x that it does not see, which the set must leave out.
    unseen: CellSet,
}

/// Finds the wings of `size` cells in all.
pub fn find(position: &Position, found: &mut Found, size: usize) {
    let pairs = position.pairs();
    let mut anchors: Vec<Anchor> = Vec::new();
    for house in House::all() {
        let outside =
            if found.changes.touch(house) { pairs } else { pairs & found.changes.cells() }
                - house.cells();
        let open: DigitSet =
            Digit::all().filter(|digit| position.open_in(house)[digit.index()] != 0).collect();
        anchors.clear();
        for pair in outside
            .iter()
            .filter(|&pair| open.len() >= size && position.candidates(pair).is_subset(open))
        {
            let digits = position.candidates(pair);
            for x in digits {
                let places = position.places(x) & house.cells();
                if !(places & pair.peers()).is_empty() {
                    anchors.push(Anchor { pair, digits, unseen: places - pair.peers() });
                }
            }
        }
        if anchors.is_empty() {
            continue;
        }
        sets::each_in(
            position,
            house,
            &(size - 1..=size - 1),
            &mut |AlmostLocked { cells, digits }| {
                let mut fitting = CellSet::EMPTY;
                for anchor in &anchors {
                    if anchor.digits.is_subset(digits) & (anchor.unseen & cells).is_empty() {
                        fitting |= anchor.pair;
                    }
                }
                for pair in fitting {
                    wing(position, found, pair, cells, digits);
                }
            },
        );
    }
}

fn wing(position: &Position, found: &mut Found, pair: Cell, set: CellSet, set_digits: DigitSet) {
    let pair_digits = position.candidates(pair);
    let shared: DigitSet = pair_digits
        .iter()
        .filter(|&digit| (position.places(digit) & set).is_subset(pair.peers()))
        .collect();
    // With both digits shared, the cell takes one and the set all the rest: every digit is in the
    // wing.
    let certain = match shared.len() {
        0 => return,
        1 => pair_digits - shared,
        _ => set_digits,
    };
    let victims = |digit: Digit| {
        position.candidates_in((position.places(digit) & (set | pair)).common_peers(), digit)
    };
    let mut eliminations = certain.iter().flat_map(victims).peekable();
    if eliminations.peek().is_none() {
        return;
    }
    let widest = set.iter().map(|cell| position.candidates(cell).len()).max().unwrap_or(2);
    let technique = match (set.len() + 1, widest) {
        // Three cells with both digits shared, or with two alike, are a naked subset.
        (3, _)
            if shared.len() == 2
                || set.iter().any(|cell| position.candidates(cell) == pair_digits) =>
        {
            return;
        }
        (3, 2) => Technique::XyWing,
        (3, _) => Technique::XyzWing,
        _ => Technique::AlsWing,
    };
    let proof = || Proof::Wing { pair, pair_digits, set, set_digits, shared };
    found.eliminate_as(
        technique,
        Shape::Wing { cells: set.len() + 1, widest },
        eliminations,
        proof,
    );
}
