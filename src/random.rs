//! Seeded randomness that gives the same results on every machine and with every version of a
//! crate.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::grid::{Cell, Digit, DigitSet, Digits};

pub struct Random(Pcg64);

impl Random {
    /// One of the independent streams that a seed gives.
    pub fn new(seed: u64, stream: u64) -> Self {
        let spread = |number| Pcg64::seed_from_u64(number).next_u64();
        Self(Pcg64::seed_from_u64(spread(spread(seed) ^ stream)))
    }

    /// A number from 0 up to, but not including, `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// One of some items, if there are any.
    pub fn pick<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let place = self.below(items.clone().count());
        items.nth(place)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A full grid that breaks no rule. Any such grid can come out.
    pub fn solution(&mut self) -> Digits {
        let mut digits = Digits::EMPTY;
        let mut held = [DigitSet::EMPTY; 27];
        let mut untried = [DigitSet::ALL; 81];
        let toggle = |held: &mut [DigitSet; 27], cell: Cell, digit: Digit| {
            for house in cell.houses() {
                let set = &mut held[house.index()];
                *set = if set.contains(digit) { *set - digit } else { *set | digit };
            }
        };
        let mut index = 0;
        while index < 81 {
            let cell = Cell::at(index);
            if let Some(digit) = digits.get(cell) {
                toggle(&mut held, cell, digit);
            }
            let free =
                cell.houses().iter().fold(untried[index], |free, house| free - held[house.index()]);
            let choice = free.iter().nth(self.below(free.len()));
            digits.set(cell, choice);
            if let Some(digit) = choice {
                toggle(&mut held, cell, digit);
                untried[index] -= digit;
                index += 1;
            } else {
                untried[index] = DigitSet::ALL;
                index -= 1;
            }
        }
        digits
    }
}
