//! Aligned exclusion: list the ways to fill two or three cells, and strike those that would empty a cell that sees them.

use crate::grid::{Candidate, Cell, CellSet, Digit, DigitSet};
use crate::logic::find::found::Found;
use crate::logic::position::Position;
use crate::logic::{Constraint, Proof};

pub fn pairs(position: &Position, found: &mut Found) {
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

/// Three cells, of which the last is itself an excluder of one of the others.
pub fn triples(position: &Position, found: &mut Found) {
    let blanks = position.blanks();
    let small: CellSet = blanks.iter().filter(|&cell| position.candidates(cell).len() <= 3).collect();
    for first in blanks.iter() {
        for second in blanks.iter().filter(|&second| second > first) {
            let common = small & first.peers() & second.peers();
            for third in
                ((small & (first.peers() | second.peers())) - first - second).iter().filter(|_| common.len() >= 2)
            {
                let excluders = common & third.peers();
                if excluders.len() >= 2 {
                    exclude_from_three(position, found, [first, second, third], excluders);
                }
            }
        }
    }
}

fn exclude_from_three(position: &Position, found: &mut Found, cells: [Cell; 3], excluders: CellSet) {
    let options = |place: usize| position.members(Constraint::Cell { cell: cells[place] });
    let (mut possible, mut used) = ([DigitSet::EMPTY; 3], CellSet::EMPTY);
    for one in options(0) {
        for two in options(1).filter(|two| !two.clashes_with(one)) {
            for three in options(2).filter(|three| !three.clashes_with(one) && !three.clashes_with(two)) {
                let taken = DigitSet::from(one.digit) | two.digit | three.digit;
                match excluders.iter().find(|&excluder| position.candidates(excluder).is_subset(taken)) {
                    Some(emptied) => used |= emptied,
                    None => possible = [possible[0] | one.digit, possible[1] | two.digit, possible[2] | three.digit],
                }
            }
        }
    }
    let victims = (0..3).flat_map(|place| options(place).filter(move |option| !possible[place].contains(option.digit)));
    found.eliminate(victims.filter(|_| !used.is_empty()), || Proof::Exclusion {
        pair: cells.into_iter().collect(),
        excluders: used,
    });
}
