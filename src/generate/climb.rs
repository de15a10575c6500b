//! The search from puzzle to puzzle. It keeps those nearest to the request, and tries the
//! neighbours of the best.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::ControlFlow::{self, Continue};

use rustc_hash::FxHashSet;

use super::neighbours::{self, Gap};
use super::{Generator, Watcher};
use crate::disguise::Fingerprint;
use crate::grid::{CellSet, Digits, Symmetry};
use crate::logic::Difficulty;
use crate::random::Random;
use crate::search;

/// Puzzles whose neighbours are tried before an attempt gives up, so that a fresh one can start
/// elsewhere.
const MOST_VISITS: usize = 3000;
/// Puzzles kept waiting: more than could ever be visited.
const MOST_WAITING: usize = 4096;
/// Random gaps tried at each visit: some hundreds of grids, which fill the lanes.
const GAPS: usize = 96;

/// Distances are in tenths of a rating. A clue too many outweighs any rating, since it is far
/// harder to mend.
const CLUE_TOO_MANY: usize = 200;
const CLUE_TOO_FEW: usize = 3;
/// A puzzle that is too hard is not rated to the end, so it counts as this far off.
const TOO_HARD: usize = 5;
/// Beyond any proper puzzle's distance.
const IMPROPER: usize = 1 << 20;

/// The nearest that a search has come. It displays as such, and the nearer of two is the less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Progress {
    distance: usize,
    clues: usize,
    rating: Option<Difficulty>,
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} clues", self.clues)?;
        match (self.distance.checked_sub(IMPROPER), self.rating) {
            (Some(solutions), _) => write!(f, " with {solutions} solutions"),
            (None, Some(rating)) => write!(f, " rated {rating}"),
            (None, None) => Ok(()),
        }
    }
}

struct Search<'a> {
    request: &'a Generator,
    orbits: Vec<CellSet>,
    random: Random,
    watcher: Watcher<'a>,
    /// By distance, and then at random.
    waiting: BTreeMap<(usize, usize), (Digits, Progress)>,
    seen: FxHashSet<Fingerprint>,
}

/// A puzzle that meets the request, unless the attempt gives up. With a pattern, `start` is a full
/// grid.
pub fn search(
    request: &Generator,
    start: Digits,
    random: Random,
    watcher: Watcher,
) -> ControlFlow<(), Option<Digits>> {
    let orbits = request.symmetry.orbits();
    let mut search = Search {
        request,
        orbits,
        random,
        watcher,
        waiting: BTreeMap::new(),
        seen: FxHashSet::default(),
    };
    let start = match request.pattern {
        Some(pattern) => search.make_proper(start.only_in(pattern))?,
        None => Some(start),
    };
    search.weigh(start.into_iter().collect(), 0)?;
    for _ in 0..MOST_VISITS {
        let Some(((rank, _), (puzzle, progress))) = search.waiting.pop_first() else { break };
        if progress.distance == 0 {
            return Continue(Some(puzzle));
        }
        watcher(progress)?;
        let neighbours = search.neighbours(&puzzle, progress);
        search.weigh(neighbours, rank)?;
        if !search.tries_every_swap() {
            search.wait(rank + 1, puzzle, progress);
        }
    }
    Continue(None)
}

impl Search<'_> {
    /// Whether one visit tries all of a puzzle's neighbours, or only a sample.
    fn tries_every_swap(&self) -> bool {
        self.request.pattern.is_none() && self.request.symmetry == Symmetry::None
    }

    /// Changes digits for as long as that leaves fewer solutions, until there is one.
    fn make_proper(&mut self, mut grid: Digits) -> ControlFlow<(), Option<Digits>> {
        /// A start with more solutions than this takes longer to count than to draw again.
        const MOST_SOLUTIONS: u64 = 200_000;
        /// Gaps tried with no gain, after which another start is a better hope.
        const PATIENCE: usize = 1500;
        /// Solutions counted for each batch of gaps: few gaps while counting is dear, and many once
        /// it is cheap.
        const BUDGET: u64 = 256;
        let (mut solutions, mut stale) = (search::count(&grid.into(), MOST_SOLUTIONS), 0);
        while solutions > 1 && stale < PATIENCE {
            (self.watcher)(Progress {
                distance: IMPROPER + solutions as usize,
                clues: grid.count(),
                rating: None,
            })?;
            let size = (BUDGET / solutions).clamp(1, GAPS as u64) as usize;
            let gaps: Vec<Gap> =
                (0..size).filter_map(|_| Gap::new_digits(&grid, &mut self.random)).collect();
            let trials: Vec<Digits> =
                gaps.iter().flat_map(Gap::fillings).filter(|trial| *trial != grid).collect();
            let counted = search::count_all(&trials, solutions + 1).into_iter().zip(trials);
            // One that is still at the limit may have any number, so trying it is worth little.
            stale += if solutions == MOST_SOLUTIONS { PATIENCE / 10 } else { size };
            if let Some((fewer, trial)) = counted
                .filter(|(count, _)| (1..=solutions).contains(count))
                .min_by_key(|(count, _)| *count)
            {
                stale = if fewer < solutions { 0 } else { stale };
                (solutions, grid) = (fewer, trial);
            }
        }
        Continue((solutions == 1).then_some(grid))
    }

    /// Proper puzzles near this one, in a random order.
    fn neighbours(&mut self, puzzle: &Digits, progress: Progress) -> Vec<Digits> {
        let (clues, wanted) = (self.request.clue_range(), self.request.difficulties());
        let gaps = match self.tries_every_swap() {
            true => Gap::every_swap(puzzle, &mut self.random),
            false => (0..GAPS).filter_map(|_| self.random_gap(puzzle)).collect(),
        };
        let mut found = neighbours::proper_fillings(&gaps);
        found.retain(|neighbour| neighbour != puzzle);
        self.random.shuffle(&mut found);
        found.truncate(GAPS);
        if self.request.pattern.is_some() {
            return found;
        }
        let has_too_many = progress.clues > *clues.end();
        if has_too_many || progress.rating.is_some_and(|rating| rating < *wanted.start()) {
            found = neighbours::without_spares(found, &self.orbits, *clues.start());
        }
        let wants_more =
            progress.clues < *clues.start() || !has_too_many && progress.rating.is_none();
        if let Some(solution) = search::solve(&(*puzzle).into()).unique().filter(|_| wants_more) {
            found
                .extend(self.orbits.iter().map(|&orbit| solution.only_in(puzzle.filled() | orbit)));
            self.random.shuffle(&mut found);
        }
        found
    }

    /// New digits for some clues or, where the cells are free, half the time one orbit for another.
    fn random_gap(&mut self, puzzle: &Digits) -> Option<Gap> {
        if self.request.pattern.is_some() || self.random.below(2) == 0 {
            return Gap::new_digits(puzzle, &mut self.random);
        }
        let clues = puzzle.filled();
        let orbits = |are_filled: bool| {
            self.orbits.iter().copied().filter(move |orbit| orbit.is_subset(clues) == are_filled)
        };
        let (old, new) = (self.random.pick(orbits(true))?, self.random.pick(orbits(false))?);
        Gap::random(puzzle, old, new, &mut self.random)
    }

    /// Puts new puzzles in line. Rating is dear, so it stops at the first that rates nearer than
    /// `to_beat`.
    fn weigh(&mut self, puzzles: Vec<Digits>, to_beat: usize) -> ControlFlow<()> {
        for puzzle in puzzles {
            if self.seen.insert(Fingerprint::of(&puzzle)) {
                let progress = self.progress(&puzzle);
                (self.watcher)(progress)?;
                self.wait(progress.distance, puzzle, progress);
                if progress.distance == 0
                    || progress.rating.is_some() && progress.distance < to_beat
                {
                    break;
                }
            }
        }
        Continue(())
    }

    fn wait(&mut self, rank: usize, puzzle: Digits, progress: Progress) {
        self.waiting.insert((rank, self.random.below(1 << 30)), (puzzle, progress));
        if self.waiting.len() > MOST_WAITING {
            self.waiting.pop_last();
        }
    }

    fn progress(&self, puzzle: &Digits) -> Progress {
        let (request, clues) = (self.request, puzzle.count());
        let (too_few, too_many) = (
            request.clue_range().start().saturating_sub(clues),
            clues.saturating_sub(*request.clue_range().end()),
        );
        let mut progress = Progress {
            distance: CLUE_TOO_FEW * too_few + CLUE_TOO_MANY * too_many,
            clues,
            rating: None,
        };
        if too_many == 0 && request.asks_for_a_rating() {
            let rating = request.rate(puzzle);
            progress.rating = rating.map(|rating| rating.difficulty);
            progress.distance += rating.map_or(TOO_HARD, |rating| {
                let shortfall = request
                    .difficulties()
                    .start()
                    .tenths()
                    .saturating_sub(rating.difficulty.tenths());
                usize::from(shortfall) + usize::from(!request.has_the_technique(rating))
            });
        }
        progress
    }
}
