//! Making puzzles, each with exactly one solution.
//!
//! An *attempt* draws a full grid at random and takes clues away, in a random order, wherever the
//! solution stays unique. If the result is harder than was asked for, clues go back, latest first.

use std::ops::{Range, RangeInclusive};

use crate::grid::{Cell, CellSet, Digits, Symmetry};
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
        let orbits: Vec<CellSet> = Cell::all()
            .map(|cell| (cell, self.symmetry.orbit(cell)))
            .filter(|(cell, orbit)| orbit.first() == Some(*cell))
            .map(|(_, orbit)| orbit)
            .collect();
        let begin = |number| {
            let (mut random, mut orbits) = (Random::new(self.seed, number), orbits.clone());
            let solution = random.solution();
            random.shuffle(&mut orbits);
            Attempt { solution, puzzle: solution, orbits }
        };
        let mut attempts: Vec<Attempt> = numbers.map(begin).collect();
        for round in 0..orbits.len() {
            let trials: Vec<Digits> =
                attempts.iter().map(|attempt| attempt.puzzle.only_in(CellSet::ALL - attempt.orbits[round])).collect();
            for ((attempt, trial), answer) in attempts.iter_mut().zip(&trials).zip(search::how_many(&trials)) {
                if answer == HowMany::One {
                    attempt.puzzle = *trial;
                }
            }
        }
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
