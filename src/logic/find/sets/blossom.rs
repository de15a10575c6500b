//! Death blossom: each candidate of one cell, the stem, would lock a set, and every one of those
//! sets then holds z.

use crate::grid::{Cell, CellSet, Digit, DigitSet};
use crate::logic::find::found::Found;
use crate::logic::find::sets::{self, AlmostLocked};
use crate::logic::position::Position;
use crate::logic::{Petal, Proof};

pub fn find(position: &Position, found: &mut Found) {
    let sets = sets::all(position, 1..=7);
    // For each set and digit, the cells that see all of the digit's places in the set.
    let sight = |set: &AlmostLocked| {
        std::array::from_fn(|index| match position.places(Digit::at(index)) & set.cells {
            CellSet::EMPTY => CellSet::EMPTY,
            places => places.common_peers(),
        })
    };
    let sights: Vec<[CellSet; 9]> = sets.iter().map(sight).collect();
    for stem in position.blanks().iter() {
        let locked_by = |digit: Digit| {
            let is_locked = |&set: &usize| {
                sights[set][digit.index()].contains(stem) && !sets[set].cells.contains(stem)
            };
            (digit, (0..sets.len()).filter(is_locked).collect::<Vec<usize>>())
        };
        let petals: Vec<(Digit, Vec<usize>)> =
            position.candidates(stem).iter().map(locked_by).collect();
        for digit in (DigitSet::ALL - position.candidates(stem)).iter() {
            let sight = |set: usize| sights[set][digit.index()];
            let reach = |(_, options): &(Digit, Vec<usize>)| {
                options.iter().map(|&set| sight(set)).collect::<CellSet>()
            };
            let mut victims =
                petals.iter().fold(position.places(digit), |victims, petal| victims & reach(petal));
            while let Some(victim) = victims.first() {
                let smallest = |(own, options): &(Digit, Vec<usize>)| {
                    Some((*own, *options.iter().find(|&&set| sight(set).contains(victim))?))
                };
                let chosen: Vec<(Digit, usize)> = petals.iter().filter_map(smallest).collect();
                let seen = chosen.iter().fold(CellSet::ALL, |seen, &(_, set)| seen & sight(set));
                victims -= seen;
                found.eliminate(position.candidates_in(seen, digit), || {
                    proof(stem, digit, &chosen, &sets)
                });
            }
        }
    }
}

fn proof(stem: Cell, digit: Digit, chosen: &[(Digit, usize)], sets: &[AlmostLocked]) -> Proof {
    let petal = |&(lost, set): &(Digit, usize)| Petal {
        lost,
        cells: sets[set].cells,
        digits: sets[set].digits,
    };
    Proof::Blossom { stem, digit, petals: chosen.iter().map(petal).collect() }
}
