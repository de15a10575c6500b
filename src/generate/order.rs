//! A request for some puzzles, with whatever was left unsaid filled in.

use std::ops::RangeInclusive;

use super::{Generator, Impossible};
use crate::grid::{CellSet, Symmetry};
use crate::logic::{Difficulty, Level, Technique};

/// Each level of a mix starts this many attempts after the last, and so shares no grid with it.
const ATTEMPTS_FOR_A_LEVEL: u64 = 1 << 48;
/// Symmetric puzzles with fewer clues are too rare to be the default.
const FEWEST_SYMMETRIC: usize = 22;

/// What `sudoku generate` can be asked for. Every condition may be left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Order {
    /// The same seed gives the same puzzles on every machine.
    pub seed: u64,
    /// The levels, over which the puzzles are spread evenly, easiest first.
    pub levels: Vec<Level>,
    /// The range in which each puzzle must be rated.
    pub ratings: Option<RangeInclusive<Difficulty>>,
    /// The hardest technique that each puzzle must need.
    pub technique: Option<Technique>,
    /// The number of clues.
    pub clues: Option<RangeInclusive<usize>>,
    /// The cells that hold the clues.
    pub pattern: Option<CellSet>,
    /// The symmetry of the clues. It is a half turn by default, or none with a pattern or few clues.
    pub symmetry: Option<Symmetry>,
}

/// The part of an order that one generator makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Share {
    /// What makes the puzzles.
    pub generator: Generator,
    /// The number of its first attempt.
    pub first: u64,
    /// How many puzzles it is to make.
    pub count: u64,
}

impl Order {
    /// How to make `count` puzzles: a share for each level.
    pub fn shares(&self, count: u64) -> Result<Vec<Share>, Impossible> {
        let is_sparse = self.clues.as_ref().is_some_and(|clues| *clues.end() < FEWEST_SYMMETRIC);
        let usual =
            if is_sparse || self.pattern.is_some() { Symmetry::None } else { Symmetry::Rotate180 };
        let generator = Generator {
            technique: self.technique,
            clues: self.clues.clone().map(RangeInclusive::into_inner),
            ratings: self.ratings.clone().map(RangeInclusive::into_inner),
            pattern: self.pattern,
            ..Generator::new(self.seed, self.symmetry.unwrap_or(usual))
        };
        let asked = Level::ALL.iter().copied().filter(|level| self.levels.contains(level));
        let levels: Vec<Option<Level>> =
            if self.levels.is_empty() { vec![None] } else { asked.map(Some).collect() };
        let parts = levels.len() as u64;
        let share = |(part, level): (u64, Option<Level>)| {
            let (generator, count) =
                (Generator { level, ..generator }, count / parts + u64::from(part < count % parts));
            generator.check().map(|()| Share {
                generator,
                first: part * ATTEMPTS_FOR_A_LEVEL,
                count,
            })
        };
        (0..).zip(levels).map(share).collect()
    }
}
