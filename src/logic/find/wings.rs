//! Wings: a cell of two candidates, x and z, and an almost locked set that has both.
//!
//! The set is n cells of one house with n + 1 digits between them, so it can lack only one. If the cell
//! sees every x in the set, then either the cell is z, or the set lacks x and holds z. XY-wings and
//! XYZ-wings are the case n = 2.

use crate::grid::{Candidate, Cell, CellSet, DigitSet, House};
use crate::logic::found::Found;
use crate::logic::position::Position;
use crate::logic::{Difficulty, Proof, Technique};

/// Finds the wings of `size` cells in all.
pub fn find(position: &Position, found: &mut Found, size: usize) {
    let pairs: Vec<(Cell, DigitSet)> = position.pairs().iter().map(|cell| (cell, position.candidates(cell))).collect();
    let blanks = position.blanks();
    for house in House::all() {
        let cells: Vec<Cell> = (blanks & house.cells()).iter().collect();
        each_almost_locked_set(
            position,
            &cells,
            size - 1,
            size,
            (CellSet::EMPTY, DigitSet::EMPTY),
            &mut |set, digits| {
                for &(pair, pair_digits) in &pairs {
                    if pair_digits.is_subset(digits) && !house.cells().contains(pair) {
                        wing(position, found, pair, set, digits);
                    }
                }
            },
        );
    }
}

/// Adds `missing` more of `cells` to a set in every way that ends with exactly `size` digits.
fn each_almost_locked_set(
    position: &Position,
    cells: &[Cell],
    missing: usize,
    size: usize,
    (set, digits): (CellSet, DigitSet),
    visit: &mut impl FnMut(CellSet, DigitSet),
) {
    for (place, &cell) in cells.iter().enumerate().take((cells.len() + 1).saturating_sub(missing)) {
        let larger = (set | cell, digits | position.candidates(cell));
        match larger.1.len() {
            count if count <= size && missing > 1 => {
                each_almost_locked_set(position, &cells[place + 1..], missing - 1, size, larger, visit);
            }
            count if count == size => visit(larger.0, larger.1),
            _ => {}
        }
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
    let (technique, tenths) = match (set.len() + 1, widest) {
        // Three cells with both digits shared, or with two alike, are a naked subset.
        (3, _) if shared.len() == 2 || set.iter().any(|cell| position.candidates(cell) == pair_digits) => return,
        (3, 2) => (Technique::XyWing, 42),
        (3, _) => (Technique::XyzWing, 44),
        // Within the range for its size, a wing is the harder the more candidates its widest cell has.
        (4, ..=3) => (Technique::AlsWing, 55),
        (4, _) => (Technique::AlsWing, 56),
        (5, 2) => (Technique::AlsWing, 62),
        (5, 3) => (Technique::AlsWing, 63),
        (5, _) => (Technique::AlsWing, 64),
        _ => (Technique::AlsWing, 66),
    };
    let proof = || Proof::Wing { pair, pair_digits, set, set_digits, shared };
    found.eliminate_as(technique, Difficulty(tenths), eliminations, proof);
}
