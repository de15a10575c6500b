//! Wings: a cell of two candidates, x and z, and an almost locked set that has both.
//!
//! The set is n cells of one house with n + 1 digits between them, so it can lack only one. If the cell
//! sees every x in the set, then either the cell is z, or the set lacks x and holds z. XY-wings and
//! XYZ-wings are the case n = 2.

use super::found::{Found, Shape};
use super::sets::{self, AlmostLocked};
use crate::grid::{Candidate, Cell, CellSet, DigitSet, House};
use crate::logic::position::Position;
use crate::logic::{Proof, Technique};

/// Finds the wings of `size` cells in all.
pub fn find(position: &Position, found: &mut Found, size: usize) {
    let pairs = position.pairs();
    for house in House::all() {
        sets::each_in(position, house, &(size - 1..=size - 1), &mut |AlmostLocked { cells, digits }| {
            // The cell has no digit that the set lacks, and sees all of the set's places for one.
            let (mut alike, mut seeing) = (pairs - house.cells(), CellSet::EMPTY);
            for digit in (DigitSet::ALL - digits).iter() {
                alike -= position.places(digit);
            }
            for digit in digits.iter().filter(|_| !alike.is_empty()) {
                seeing |= (position.places(digit) & cells).common_peers() & position.places(digit);
            }
            for pair in (alike & seeing).iter() {
                wing(position, found, pair, cells, digits);
            }
        });
    }
}

fn wing(position: &Position, found: &mut Found, pair: Cell, set: CellSet, set_digits: DigitSet) {
    let pair_digits = position.candidates(pair);
    let shared: DigitSet =
        pair_digits.iter().filter(|&digit| (position.places(digit) & set).is_subset(pair.peers())).collect();
    // With both digits shared, the cell takes one and the set all the rest: every digit is in the wing.
    let certain = match shared.len() {
        0 => return,
        1 => pair_digits - shared,
        _ => set_digits,
    };
    let eliminations: Vec<Candidate> = (certain.iter())
        .flat_map(|digit| position.candidates_in((position.places(digit) & (set | pair)).common_peers(), digit))
        .collect();
    if eliminations.is_empty() {
        return;
    }
    let widest = set.iter().map(|cell| position.candidates(cell).len()).max().unwrap_or(2);
    let technique = match (set.len() + 1, widest) {
        // Three cells with both digits shared, or with two alike, are a naked subset.
        (3, _) if shared.len() == 2 || set.iter().any(|cell| position.candidates(cell) == pair_digits) => return,
        (3, 2) => Technique::XyWing,
        (3, _) => Technique::XyzWing,
        _ => Technique::AlsWing,
    };
    let proof = || Proof::Wing { pair, pair_digits, set, set_digits, shared };
    found.eliminate_as(technique, Shape::Wing { cells: set.len() + 1, widest }, eliminations, proof);
}
