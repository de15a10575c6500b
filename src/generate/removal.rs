//! Taking clues away wherever the solution stays unique.

use crate::grid::{CellSet, Digits, Symmetry};
use crate::random::Random;
use crate::search::{self, HowMany};

/// A puzzle on its way down from a fuller grid.
pub struct Attempt {
    pub start: Digits,
    pub puzzle: Digits,
    /// The groups of cells to take away, in order.
    orbits: Vec<CellSet>,
}

impl Attempt {
    pub fn new(start: Digits, mut orbits: Vec<CellSet>, random: &mut Random) -> Self {
        random.shuffle(&mut orbits);
        Self { start, puzzle: start, orbits }
    }

    /// The puzzle, and then what it becomes as its clues go back, latest first.
    pub fn way_back(&self) -> impl Iterator<Item = Digits> {
        let mut clues = self.puzzle.filled();
        let fuller = self.orbits.iter().rev().filter_map(move |&orbit| {
            let was_taken = !orbit.is_subset(clues);
            clues |= orbit;
            was_taken.then(|| self.start.only_in(clues))
        });
        std::iter::once(self.puzzle).chain(fuller)
    }
}

/// Takes away each of the attempts' orbits in turn, wherever the solution stays unique.
pub fn reduce(attempts: &mut [Attempt]) {
    for round in 0..attempts.iter().map(|attempt| attempt.orbits.len()).max().unwrap_or(0) {
        let going =
            || attempts.iter().enumerate().filter(|(_, attempt)| round < attempt.orbits.len());
        let (places, trials): (Vec<usize>, Vec<Digits>) = going()
            .map(|(place, attempt)| (place, attempt.puzzle.without(attempt.orbits[round])))
            .unzip();
        for ((place, trial), answer) in
            places.into_iter().zip(&trials).zip(search::how_many(&trials))
        {
            if answer == HowMany::One {
                attempts[place].puzzle = *trial;
            }
        }
    }
}

/// Takes clues from each puzzle until none is spare, or no group of them under the symmetry.
///
/// The order is random, by the seed and the number that comes with the puzzle. A puzzle with
/// several solutions loses nothing, and one with none gives no useful result.
pub fn minimize(
    puzzles: impl IntoIterator<Item = (u64, Digits)>,
    symmetry: Symmetry,
    seed: u64,
) -> Vec<Digits> {
    let orbits = symmetry.orbits();
    let begin = |(number, puzzle): (u64, Digits)| {
        let clues = puzzle.filled();
        let orbits: Vec<CellSet> =
            orbits.iter().copied().filter(|&orbit| !(orbit & clues).is_empty()).collect();
        Attempt::new(puzzle, orbits, &mut Random::new(seed, number))
    };
    let mut attempts: Vec<Attempt> = puzzles.into_iter().map(begin).collect();
    reduce(&mut attempts);
    attempts.into_iter().map(|attempt| attempt.puzzle).collect()
}
