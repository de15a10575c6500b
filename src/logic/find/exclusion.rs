//! Aligned pair exclusion: list the ways to fill two cells, and strike those that would empty a third.

use crate::grid::{Candidate, Cell, CellSet, Digit, DigitSet};
use crate::logic::Proof;
use crate::logic::found::Found;
use crate::logic::position::Position;

pub fn find(position: &Position, found: &mut Found) {
    let (blanks, pairs) = (position.blanks(), position.pairs());
    for cell in blanks.iter() {
        let own = position.candidates(cell);
        for digit in own.iter() {
            // Only a cell that has the digit can be emptied by it, and one such alone would be a plainer step.
            let threatened = pairs & cell.peers() & position.places(digit);
            if threatened.len() < 2 {
                continue;
            }
            for partner in (blanks - cell).iter() {
                exclude(position, found, Candidate { cell, digit }, partner, threatened & partner.peers());
            }
        }
    }
}

/// Eliminates `candidate` if nothing in `partner` can go with it.
fn exclude(position: &Position, found: &mut Found, candidate: Candidate, partner: Cell, excluders: CellSet) {
    if excluders.is_empty() {
        return;
    }
    let mut options = position.candidates(partner);
    if partner.peers().contains(candidate.cell) {
        options -= candidate.digit;
    }
    let other_digit = |excluder: Cell| position.candidates(excluder) - candidate.digit;
    if options.len() >= 2 && options.is_subset(excluders.iter().map(other_digit).collect()) {
        let excluder_of =
            |digit: Digit| excluders.iter().find(|&excluder| other_digit(excluder) == DigitSet::from(digit));
        let excluders = options.iter().filter_map(excluder_of).collect();
        found.eliminate([candidate], || Proof::Exclusion { pair: CellSet::from(candidate.cell) | partner, excluders });
    }
}
