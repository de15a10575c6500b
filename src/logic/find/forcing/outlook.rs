//! What each candidate implies by plain links, as sets and with no reasons. That is far quicker
//! than following its trail, and shows which few trails are worth following.

use crate::grid::{Candidate, CellSet, Digit, DigitSet};
use crate::logic::Constraint;
use crate::logic::constraint::{MEMBERS, MEMBERSHIPS};
use crate::logic::position::Position;

/// For each digit the cells in which it is true, and then for each those in which it is false.
#[derive(Clone, Copy, Default)]
struct Implied([[CellSet; 9]; 2]);

pub struct Outlook {
    implied: Vec<Implied>,
    /// For each candidate, one more than its place in `implied`, or 0.
    places: [u16; Candidate::COUNT],
}

impl Outlook {
    pub fn new(position: &Position) -> Self {
        let mut linked = [CellSet::EMPTY; 9];
        for (open, members) in position
            .all_open()
            .iter()
            .zip(&MEMBERS)
            .filter(|(open, _)| DigitSet::from_bits(**open).len() == 2)
        {
            for slot in [open.trailing_zeros(), open.ilog2()] {
                let end = Candidate::at(members[slot as usize].into());
                linked[end.digit.index()] |= end.cell;
            }
        }
        let mut outlook =
            Self { implied: Vec::with_capacity(position.count()), places: [0; Candidate::COUNT] };
        let mut waiting = Vec::new();
        // Only the ends of strong links are ever implied, so doing them first lets the others reuse
        // their sets.
        for is_linked in [true, false] {
            for digit in Digit::all() {
                let cells = if is_linked {
                    linked[digit.index()]
                } else {
                    position.places(digit) - linked[digit.index()]
                };
                for cell in cells {
                    outlook.add(position, &linked, Candidate { cell, digit }, &mut waiting);
                }
            }
        }
        outlook
    }

    fn add(
        &mut self,
        position: &Position,
        linked: &[CellSet; 9],
        start: Candidate,
        waiting: &mut Vec<Candidate>,
    ) {
        let mut implied = Implied::default();
        waiting.push(start);
        while let Some(held @ Candidate { cell, digit }) = waiting.pop() {
            if implied.0[0][digit.index()].contains(cell) {
                continue;
            }
            if let Some(known) = self.of(held) {
                for (own, &more) in
                    implied.0.as_flattened_mut().iter_mut().zip(known.0.as_flattened())
                {
                    *own |= more;
                }
                continue;
            }
            implied.0[0][digit.index()] |= cell;
            for other in position.candidates(cell) {
                let gone = if other == digit {
                    cell.peers() & position.places(digit)
                } else {
                    cell.into()
                };
                let falses = &mut implied.0[1][other.index()];
                for cell in (gone - *falses) & linked[other.index()] {
                    for (constraint, bit) in MEMBERSHIPS[Candidate { cell, digit: other }.index()] {
                        let left = position.all_open()[usize::from(constraint)] & !bit;
                        if left.is_power_of_two() {
                            waiting.push(Candidate::at(
                                MEMBERS[usize::from(constraint)][left.trailing_zeros() as usize]
                                    .into(),
                            ));
                        }
                    }
                }
                *falses |= gone;
            }
        }
        self.implied.push(implied);
        self.places[start.index()] = self.implied.len() as u16;
    }

    fn of(&self, candidate: Candidate) -> Option<&Implied> {
        self.implied.get(usize::from(self.places[candidate.index()]).checked_sub(1)?)
    }

    pub fn contradicts_itself(&self, candidate: Candidate) -> bool {
        self.of(candidate).is_some_and(|Implied([trues, falses])| {
            trues.iter().zip(falses).any(|(&held, &gone)| !(held & gone).is_empty())
        })
    }

    /// Whether every candidate of a constraint implies one same thing.
    pub fn cases_agree(&self, position: &Position, within: Constraint) -> bool {
        let mut common = [CellSet::ALL; 18];
        for implied in position.members(within).filter_map(|case| self.of(case)) {
            for (common, &own) in common.iter_mut().zip(implied.0.as_flattened()) {
                *common &= own;
            }
        }
        common != [CellSet::EMPTY; 18]
    }
}
