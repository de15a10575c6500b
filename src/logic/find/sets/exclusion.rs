//! Aligned exclusion: list the ways to fill two or three cells, and strike those that would empty a
//! cell that sees them.

use crate::grid::{Candidate, Cell, CellSet, Digit, DigitSet};
use crate::logic::Proof;
use crate::logic::find::found::Found;
use crate::logic::position::Position;

pub fn pairs(position: &Position, found: &mut Found) {
    let (blanks, pairs) = (position.blanks(), position.pairs());
    for cell in blanks.iter() {
        let own = position.candidates(cell);
        for digit in own.iter() {
            // Only a cell that has the digit can be emptied by it, and one such alone would be a
            // plainer step.
            let threatened = pairs & cell.peers() & position.places(digit);
            if !threatened.has_several() {
                continue;
            }
            for partner in (blanks - cell) & seeing_several(threatened) {
                exclude(
                    position,
                    found,
                    Candidate { cell, digit },
                    partner,
                    threatened & partner.peers(),
                );
            }
        }
    }
}

/// The cells that see two or more of some cells.
fn seeing_several(cells: CellSet) -> CellSet {
    let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
    for cell in cells {
        (once, twice) = (once | cell.peers(), twice | (once & cell.peers()));
    }
    twice
}

/// Eliminates `candidate` if nothing in `partner` can go with it.
fn exclude(
    position: &Position,
    found: &mut Found,
    candidate: Candidate,
    partner: Cell,
    excluders: CellSet,
) {
    if excluders.is_empty() {
        return;
    }
    let mut options = position.candidates(partner);
    if partner.peers().contains(candidate.cell) {
        options -= candidate.digit;
    }
    let other_digit = |excluder: Cell| position.candidates(excluder) - candidate.digit;
    if options.len() >= 2 && options.is_subset(excluders.iter().map(other_digit).collect()) {
        let excluder_of = |digit: Digit| {
            excluders.iter().find(|&excluder| other_digit(excluder) == DigitSet::from(digit))
        };
        let excluders = options.iter().filter_map(excluder_of).collect();
        found.eliminate([candidate], || Proof::Exclusion {
            pair: CellSet::from(candidate.cell) | partner,
            excluders,
        });
    }
}

/// Three cells, of which the last is itself an excluder of one of the others.
pub fn triples(position: &Position, found: &mut Found) {
    let blanks = position.blanks();
    let small: CellSet =
        blanks.iter().filter(|&cell| position.candidates(cell).len() <= 3).collect();
    let mut later = blanks;
    for first in blanks {
        later -= first;
        for second in later & seeing_several(small & first.peers()) {
            // The third cell takes one digit, so an excluder can have only one that these two lack.
            let (common, own) = (
                small & first.peers() & second.peers(),
                position.candidates(first) | position.candidates(second),
            );
            let near: CellSet = common
                .iter()
                .filter(|&cell| !(position.candidates(cell) - own).has_several())
                .collect();
            // What one excluder alone rules out, a subset or a wing does too.
            let thirds =
                (small & (first.peers() | second.peers()) & seeing_several(near)) - first - second;
            for third in thirds {
                let digits = own | position.candidates(third);
                let excluders: CellSet = (near & third.peers())
                    .iter()
                    .filter(|&cell| position.candidates(cell).is_subset(digits))
                    .collect();
                if excluders.has_several() {
                    exclude_from_three(position, found, [first, second, third], excluders);
                }
            }
        }
    }
}

fn exclude_from_three(
    position: &Position,
    found: &mut Found,
    cells: [Cell; 3],
    excluders: CellSet,
) {
    let options = [
        position.candidates(cells[0]),
        position.candidates(cells[1]),
        position.candidates(cells[2]),
    ];
    let beside = |one: usize, digit: Digit, other: usize| {
        if cells[one].peers().contains(cells[other]) {
            options[other] - digit
        } else {
            options[other]
        }
    };
    let (mut possible, mut used) = ([DigitSet::EMPTY; 3], CellSet::EMPTY);
    for one in options[0] {
        for two in beside(0, one, 1) {
            let mut threes = beside(0, one, 2) & beside(1, two, 2);
            for excluder in excluders {
                let left = position.candidates(excluder) - one - two;
                let emptying = if left.is_empty() {
                    threes
                } else if left.has_several() {
                    DigitSet::EMPTY
                } else {
                    threes & left
                };
                threes -= emptying;
                used |= if emptying.is_empty() { CellSet::EMPTY } else { excluder.into() };
            }
            if !threes.is_empty() {
                possible = [possible[0] | one, possible[1] | two, possible[2] | threes];
            }
            if possible == options {
                return;
            }
        }
    }
    let victims = (0..3).flat_map(|place| {
        position.candidates_in(cells[place].into(), options[place] - possible[place])
    });
    found.eliminate(victims.filter(|_| !used.is_empty()), || Proof::Exclusion {
        pair: cells.into_iter().collect(),
        excluders: used,
    });
}
