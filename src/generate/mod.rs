//! Making puzzles, each with exactly one solution.
//!
//! An *attempt* draws a full grid at random and takes clues away, in a random order, wherever the
//! solution stays unique. If the result is harder or sparser than was asked for, clues go back,
//! latest first. Where that misses a range of clues or ratings, or there is a pattern, the attempt
//! goes on to search from puzzle to puzzle.
//!
//! ```
//! use sudoku::generate::Generator;
//! use sudoku::grid::Symmetry;
//! use sudoku::logic::Level;
//!
//! let gentle = Generator::new(7, Symmetry::Rotate180).with_level(Level::Easy).with_clues(45..=50);
//! for puzzle in gentle.puzzles()?.take(3) {
//!     assert!((45..=50).contains(&puzzle.count()));
//! }
//! assert!(gentle.with_clues(0..=16).puzzles().is_err());
//! # Ok::<(), sudoku::generate::Impossible>(())
//! ```

mod climb;
mod impossible;
mod neighbours;
mod order;
mod removal;

use std::ops::{ControlFlow, Range, RangeInclusive};

pub use climb::Progress;
pub use impossible::Impossible;
pub use order::{Order, Share};
use removal::Attempt;
pub use removal::minimize;
use rustc_hash::FxHashSet;

use crate::disguise::Fingerprint;
use crate::grid::{CellSet, Digits, Symmetry};
use crate::logic::{Difficulty, Level, Logic, Rating, Technique};
use crate::random::Random;

/// A repeatable source of puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    clues: Option<(usize, usize)>,
    ratings: Option<(Difficulty, Difficulty)>,
    pattern: Option<CellSet>,
}

/// Is told how near a search has come, and says whether it is to go on.
pub type Watcher<'a> = &'a dyn Fn(Progress) -> ControlFlow<()>;

impl Generator {
    /// A source of puzzles of any difficulty, minimal for their symmetry.
    pub const fn new(seed: u64, symmetry: Symmetry) -> Self {
        Self {
            seed,
            symmetry,
            level: None,
            technique: None,
            clues: None,
            ratings: None,
            pattern: None,
        }
    }

    /// This generator, for puzzles of one level.
    pub const fn with_level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// This generator, for puzzles with a number of clues in this range.
    pub fn with_clues(self, clues: RangeInclusive<usize>) -> Self {
        Self { clues: Some(clues.into_inner()), ..self }
    }

    /// This generator, for puzzles rated in this range.
    pub fn with_ratings(self, ratings: RangeInclusive<Difficulty>) -> Self {
        Self { ratings: Some(ratings.into_inner()), ..self }
    }

    /// Asks for puzzles with clues on just these cells.
    pub const fn with_pattern(self, pattern: CellSet) -> Self {
        Self { pattern: Some(pattern), ..self }
    }

    /// Puzzles without end, no two of them the same. For a very rare request, the next may never
    /// come.
    pub fn puzzles(self) -> Result<impl Iterator<Item = Digits>, Impossible> {
        self.check()?;
        let mut made = Made::default();
        let puzzles = self.ranges(0).flat_map(move |numbers| self.attempts(numbers));
        Ok(puzzles.filter(move |puzzle| made.is_new(&self, puzzle)))
    }

    /// The numbers of attempts from `first` on, in ranges that start small, so that a few puzzles
    /// come at once, and grow until they fill the search engine's lanes. An attempt that may be
    /// long has a range to itself.
    pub fn ranges(&self, first: u64) -> impl Iterator<Item = Range<u64>> + use<> {
        /// With this many clues allowed, removal alone nearly always gets there.
        const PLENTY: usize = 30;
        let is_gentle = self.pattern.is_none()
            && *self.clue_range().end() >= PLENTY
            && *self.difficulties().start() == Difficulty::ZERO;
        let largest = match (self.is_searching(), self.asks_for_a_rating()) {
            (true, _) if !is_gentle => 1,
            (false, false) => 1024,
            _ => 128,
        };
        let next = move |range: &Range<u64>| {
            Some(range.end..range.end.checked_add(largest.min(range.end - first))?)
        };
        std::iter::successors(Some(first..first + largest.min(16)), next)
    }

    /// The puzzles that these attempts give: one each, or none where it misses the request.
    ///
    /// Attempts are independent, so [`ranges`](Self::ranges) can be shared among threads.
    pub fn attempts(&self, numbers: Range<u64>) -> Vec<Digits> {
        self.watched_attempts(numbers, &|_| ControlFlow::Continue(()))
    }

    /// The puzzles of some attempts, with a watcher that can stop any search. The puzzles end at the first attempt
    /// that is stopped.
    pub fn watched_attempts(&self, numbers: Range<u64>, watcher: Watcher) -> Vec<Digits> {
        let orbits = self.symmetry.orbits();
        let begin = |number| {
            let mut random = Random::new(self.seed, number);
            (Attempt::new(random.solution(), orbits.clone(), &mut random), random)
        };
        let (mut attempts, randoms): (Vec<Attempt>, Vec<Random>) = numbers.map(begin).unzip();
        if self.pattern.is_none() {
            removal::reduce(&mut attempts);
        }
        let mut puzzles = Vec::new();
        for (attempt, random) in attempts.iter().zip(randoms) {
            let direct = if self.pattern.is_none() { self.graded(attempt) } else { None };
            if direct.is_some() || !self.is_searching() {
                puzzles.extend(direct);
            } else if let ControlFlow::Continue(found) =
                climb::search(self, attempt.puzzle, random, watcher)
            {
                puzzles.extend(found);
            } else {
                break;
            }
        }
        puzzles
    }

    /// The attempt's puzzle with the fewest clues put back that meets the request.
    fn graded(&self, attempt: &Attempt) -> Option<Digits> {
        let (clues, wanted) = (self.clue_range(), self.difficulties());
        let fuller = attempt.way_back().skip_while(|puzzle| puzzle.count() < *clues.start());
        for puzzle in fuller.take_while(|puzzle| puzzle.count() <= *clues.end()) {
            if !self.asks_for_a_rating() {
                return Some(puzzle);
            }
            match self.rate(&puzzle) {
                Some(rating) if rating.difficulty < *wanted.start() => return None,
                Some(rating) if self.has_the_technique(rating) => return Some(puzzle),
                _ => {}
            }
        }
        None
    }

    /// The rating, unless it is harder than is wanted.
    fn rate(&self, puzzle: &Digits) -> Option<Rating> {
        Logic::PROPER.up_to(*self.difficulties().end()).rate(&(*puzzle).into())
    }

    fn has_the_technique(&self, rating: Rating) -> bool {
        self.technique.is_none_or(|technique| rating.technique == Some(technique))
    }

    const fn asks_for_a_rating(&self) -> bool {
        self.level.is_some() || self.technique.is_some() || self.ratings.is_some()
    }

    /// Whether an attempt that misses goes on to search. Luck alone finds any level, and any
    /// technique but the last.
    fn is_searching(&self) -> bool {
        self.clues.is_some()
            || self.ratings.is_some()
            || self.pattern.is_some()
            || self.technique == Some(Technique::NestedForcingChain)
    }

    fn clue_range(&self) -> RangeInclusive<usize> {
        self.clues.map_or(0..=81, |(least, most)| least..=most)
    }

    /// Where the level, the technique and the ratings overlap.
    fn difficulties(&self) -> RangeInclusive<Difficulty> {
        let ranges = [
            self.level.map(Level::difficulties),
            self.technique.map(Logic::difficulties),
            self.ratings.map(|(least, most)| least..=most),
        ];
        let (mut least, mut most) = (Difficulty::ZERO, Difficulty::SEARCH);
        for range in ranges.into_iter().flatten() {
            (least, most) = (least.max(*range.start()), most.min(*range.end()));
        }
        least..=most
    }
}

/// The puzzles that a run has made, so that none comes twice.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Made(FxHashSet<Fingerprint>);

impl Made {
    /// Notes one of a generator's puzzles, and returns whether it is the first of its kind.
    ///
    /// Attempts start from independent grids, so only a range of clues or ratings, or a pattern,
    /// can lead two of them to the same puzzle. Other puzzles take no memory.
    pub fn is_new(&mut self, generator: &Generator, puzzle: &Digits) -> bool {
        !generator.is_searching() || self.0.insert(Fingerprint::of(puzzle))
    }
}
