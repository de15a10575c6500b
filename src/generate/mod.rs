//! Making puzzles, each with exactly one solution.
//!
//! An *attempt* draws a full grid at random and takes clues away, in a random order, wherever the
//! solution stays unique. If the result is harder than was asked for, clues go back, latest first.

use std::ops::{Range, RangeInclusive};

use crate::grid::{CellSet, Digits, Symmetry};
use crate::logic::{Difficulty, Level, Logic, Technique};
use crate::random::Random;
use crate::search::{self, HowMany};

/// A repeatable source of puzzles.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Generator {
    /// The same seed gives the same puzzles on every machine.
    pub seed: u64,
    /// The symmetry of the givens.
    pub symmetry: Symmetry,
    /// The level that each puzzle must rate at.
    pub level: Option<Level>,
    /// The hardest technique that each puzzle must need.
    pub technique: Option<Technique>,
}

/// A puzzle on its way down from a full grid.
struct Attempt {
    solution: Digits,
    puzzle: Digits,
    /// The groups of cells to take away, in order.
    orbits: Vec<CellSet>,
}

impl Generator {
    /// A source of puzzles of any difficulty, minimal for their symmetry.
    pub const fn new(seed: u64, symmetry: Symmetry) -> Self {
        Self { seed, symmetry, level: None, technique: None }
    }

    /// The puzzles that these attempts give: one each, or none where it misses the level or technique.
    ///
    /// Attempts are independent, so ranges can be shared among threads. A few hundred at a time keep
    /// the search engine's lanes full.
    pub fn attempts(&self, numbers: Range<u64>) -> Vec<Digits> {
        let orbits = self.symmetry.orbits();
        let begin = |number| {
            let (mut random, mut orbits) = (Random::new(self.seed, number), orbits.clone());
            let solution = random.solution();
            random.shuffle(&mut orbits);
            Attempt { solution, puzzle: solution, orbits }
        };
        let mut attempts: Vec<Attempt> = numbers.map(begin).collect();
        reduce(&mut attempts);
        attempts.iter().filter_map(|attempt| self.graded(attempt)).collect()
    }

    /// The attempt's puzzle with the fewest clues put back that meets the request.
    fn graded(&self, attempt: &Attempt) -> Option<Digits> {
        let ranges = [self.level.map(Level::difficulties), self.technique.map(Logic::difficulties)];
        let overlap = |a: RangeInclusive<Difficulty>, b: RangeInclusive<Difficulty>| {
            *a.start().max(b.start())..=*a.end().min(b.end())
        };
        let Some(wanted) = ranges.into_iter().flatten().reduce(overlap) else { return Some(attempt.puzzle) };
        let mut clues = attempt.puzzle.filled();
        for &orbit in attempt.orbits.iter().rev().filter(|orbit| !orbit.is_subset(attempt.puzzle.filled())) {
            let puzzle = attempt.solution.only_in(clues);
            match Logic::PROPER.up_to(*wanted.end()).rate(&puzzle.into()) {
                Some(rating) if rating.difficulty < *wanted.start() => return None,
                Some(rating) if self.technique.is_none_or(|technique| rating.technique == Some(technique)) => {
                    return Some(puzzle);
                }
                _ => clues |= orbit,
            }
        }
        None
    }
}

/// Takes away each of the attempts' orbits in turn, wherever the solution stays unique.
fn reduce(attempts: &mut [Attempt]) {
    for round in 0..attempts.iter().map(|attempt| attempt.orbits.len()).max().unwrap_or(0) {
        let going = || attempts.iter().enumerate().filter(|(_, attempt)| round < attempt.orbits.len());
        let (places, trials): (Vec<usize>, Vec<Digits>) = going()
            .map(|(place, attempt)| (place, attempt.puzzle.only_in(CellSet::ALL - attempt.orbits[round])))
            .unzip();
        for ((place, trial), answer) in places.into_iter().zip(&trials).zip(search::how_many(&trials)) {
            if answer == HowMany::One {
                attempts[place].puzzle = *trial;
            }
        }
    }
}

/// Takes clues from each puzzle until none is spare, or no group of them under the symmetry.
///
/// The order is random, by the seed and the number that comes with the puzzle. A puzzle with several solutions loses
/// nothing, and one with none gives no useful result.
pub fn minimize(puzzles: impl IntoIterator<Item = (u64, Digits)>, symmetry: Symmetry, seed: u64) -> Vec<Digits> {
    let orbits = symmetry.orbits();
    let begin = |(number, puzzle): (u64, Digits)| {
        let clues = puzzle.filled();
        let mut orbits: Vec<CellSet> = orbits.iter().copied().filter(|&orbit| !(orbit & clues).is_empty()).collect();
        Random::new(seed, number).shuffle(&mut orbits);
        Attempt { solution: puzzle, puzzle, orbits }
    };
    let mut attempts: Vec<Attempt> = puzzles.into_iter().map(begin).collect();
    reduce(&mut attempts);
    attempts.into_iter().map(|attempt| attempt.puzzle).collect()
}
