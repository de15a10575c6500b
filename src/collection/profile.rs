//! What has been worked out about one puzzle, so that no two facts pay for the same work.

use std::cell::{Cell, OnceCell};
use std::time::{Duration, Instant};

use super::Timed;
use crate::format::Puzzle;
use crate::grid::{CellSet, Digits, Grid};
use crate::logic::{Level, Logic, Opening, Rating};
use crate::search::{self, HowMany, Solutions};
use crate::solve::Solver;

/// Puzzles whose clues are tried at once: at some 25 clues each, enough to fill the lanes.
const TRIED_AT_ONCE: usize = 128;

pub struct Profile<'a> {
    pub puzzle: &'a Puzzle,
    timeout: Option<Duration>,
    is_cut_short: Cell<bool>,
    solutions: OnceCell<Solutions>,
    is_minimal: OnceCell<bool>,
    rating: OnceCell<Option<Rating>>,
    opening: OnceCell<Option<Opening>>,
}

impl<'a> Profile<'a> {
    pub const fn new(puzzle: &'a Puzzle, timeout: Option<Duration>) -> Self {
        Self {
            puzzle,
            timeout,
            is_cut_short: Cell::new(false),
            solutions: OnceCell::new(),
            is_minimal: OnceCell::new(),
            rating: OnceCell::new(),
            opening: OnceCell::new(),
        }
    }

    /// Solves all that are not solved yet, side by side.
    pub fn solve_all(profiles: &[&Self]) {
        let unsolved: Vec<&Self> =
            profiles.iter().copied().filter(|profile| profile.solutions.get().is_none()).collect();
        for (profile, solutions) in
            unsolved.iter().zip(super::solve(unsolved.iter().map(|profile| profile.puzzle)))
        {
            profile.solutions.get_or_init(|| solutions);
        }
    }

    /// Tries each proper puzzle without each of its clues, side by side.
    pub fn try_all_clues(profiles: &[&Self]) {
        Self::solve_all(profiles);
        let proper: Vec<&Self> =
            profiles.iter().copied().filter(|profile| profile.solution().is_some()).collect();
        for some in proper.chunks(TRIED_AT_ONCE) {
            let without_each = |digits: &'a Digits| {
                digits.filled().iter().map(move |cell| digits.only_in(CellSet::ALL - cell))
            };
            let trials: Vec<Digits> =
                some.iter().flat_map(|profile| without_each(profile.puzzle.digits())).collect();
            let mut answers = search::how_many(&trials).into_iter();
            for profile in some {
                let spare = answers
                    .by_ref()
                    .take(profile.puzzle.digits().count())
                    .filter(|&answer| answer == HowMany::One)
                    .count();
                profile.is_minimal.get_or_init(|| spare == 0);
            }
        }
    }

    pub fn solutions(&self) -> &Solutions {
        self.solutions.get_or_init(|| search::solve(&self.puzzle.grid()))
    }

    pub fn solution(&self) -> Option<&Digits> {
        self.solutions().unique()
    }

    /// Known after `try_all_clues`, for a proper puzzle.
    pub fn is_minimal(&self) -> Option<bool> {
        self.is_minimal.get().copied()
    }

    pub fn level(&self) -> Option<Level> {
        match self.rating.get() {
            Some(Some(rating)) => Some(rating.difficulty.level()),
            _ => self.proper_grid().map(|grid| Logic::PROPER.level(&grid)),
        }
    }

    pub fn rating(&self) -> Option<Rating> {
        *self.rating.get_or_init(|| self.in_time(Logic::rating))
    }

    pub fn opening(&self) -> Option<Opening> {
        *self.opening.get_or_init(|| {
            self.in_time(|logic, grid| logic.opening(grid).unwrap_or(Opening::BEYOND_LOGIC))
        })
    }

    /// A result, with whether any of the work on this puzzle was given up.
    pub fn timed<T>(&self, value: T) -> Timed<T> {
        Timed { value, is_cut_short: self.is_cut_short.get() }
    }

    /// What logic makes of a proper puzzle, unless the timeout comes first.
    fn in_time<T>(&self, work: impl FnOnce(Logic, &Grid) -> T) -> Option<T> {
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let logic = Logic::PROPER.until(deadline);
        let result = work(logic, &self.proper_grid()?);
        self.is_cut_short.set(self.is_cut_short.get() || logic.is_out_of_time());
        (!self.is_cut_short.get()).then_some(result)
    }

    /// The position, if it has one solution and its pencil marks allow that.
    fn proper_grid(&self) -> Option<Grid> {
        let grid = self.solution().map(|_| self.puzzle.grid())?;
        (!self.puzzle.has_marks() || Solver::new(grid.clone()).is_ok()).then_some(grid)
    }
}
