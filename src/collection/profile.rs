//! What has been worked out about one puzzle, so that no two facts pay for the same work.

use std::cell::{Cell, OnceCell};

use super::Timed;
use crate::engine::{self, Blocked, Found, Rating, Timeout};
use crate::format::AnyPuzzle;
use crate::logic::{Level, Opening};
use crate::variant::Values;

pub struct Profile<'a> {
    pub puzzle: &'a AnyPuzzle,
    timeout: Timeout,
    is_cut_short: Cell<bool>,
    found: OnceCell<Option<Found>>,
    is_minimal: OnceCell<Option<bool>>,
    rating: OnceCell<Option<Rating>>,
    opening: OnceCell<Option<Opening>>,
}

impl<'a> Profile<'a> {
    pub const fn new(puzzle: &'a AnyPuzzle, timeout: Timeout) -> Self {
        Self {
            puzzle,
            timeout,
            is_cut_short: Cell::new(false),
            found: OnceCell::new(),
            is_minimal: OnceCell::new(),
            rating: OnceCell::new(),
            opening: OnceCell::new(),
        }
    }

    /// Solves all that are not solved yet, side by side.
    pub fn solve_all(profiles: &[&Self]) {
        let unsolved: Vec<&Self> =
            profiles.iter().copied().filter(|profile| profile.found.get().is_none()).collect();
        let Some(first) = unsolved.first() else { return };
        let all_found = engine::solve(unsolved.iter().map(|profile| profile.puzzle), first.timeout);
        for (profile, found) in unsolved.iter().zip(all_found) {
            profile.found.get_or_init(|| profile.in_time(found));
        }
    }

    /// Tries each proper puzzle without each of its clues, side by side.
    pub fn try_all_clues(profiles: &[&Self]) {
        Self::solve_all(profiles);
        let proper: Vec<&Self> =
            profiles.iter().copied().filter(|profile| profile.solution().is_some()).collect();
        let Some(first) = proper.first() else { return };
        let solved: Vec<(&AnyPuzzle, &Values)> = proper
            .iter()
            .filter_map(|profile| Some((profile.puzzle, profile.solution()?)))
            .collect();
        for (profile, verdict) in proper.iter().zip(engine::are_minimal(&solved, first.timeout)) {
            profile.is_minimal.get_or_init(|| profile.in_time(verdict));
        }
    }

    pub fn found(&self) -> Option<&Found> {
        self.found
            .get_or_init(|| self.in_time(engine::solve_one(self.puzzle, self.timeout)))
            .as_ref()
    }

    pub fn solution(&self) -> Option<&Values> {
        self.found()?.unique()
    }

    /// Known after `try_all_clues`, for a proper puzzle.
    pub fn is_minimal(&self) -> Option<bool> {
        *self.is_minimal.get()?
    }

    pub fn level(&self) -> Option<Level> {
        match self.rating.get() {
            Some(Some(rating)) => Some(rating.level),
            _ => self.if_proper(engine::level),
        }
    }

    pub fn rating(&self) -> Option<Rating> {
        *self.rating.get_or_init(|| self.if_proper(engine::rating))
    }

    pub fn opening(&self) -> Option<Opening> {
        *self.opening.get_or_init(|| self.if_proper(engine::opening).flatten())
    }

    /// A result, with whether any of the work on this puzzle was given up.
    pub fn timed<T>(&self, value: T) -> Timed<T> {
        Timed { value, is_cut_short: self.is_cut_short.get() }
    }

    fn if_proper<T>(&self, work: fn(&AnyPuzzle, Timeout) -> Result<T, Blocked>) -> Option<T> {
        self.solution()?;
        self.in_time(work(self.puzzle, self.timeout))
    }

    /// A result, if there is one. It is noted if the timeout is why there is none.
    fn in_time<T>(&self, result: Result<T, impl Into<Blocked>>) -> Option<T> {
        let blocked = match result {
            Ok(value) => return Some(value),
            Err(blocked) => blocked.into(),
        };
        self.is_cut_short.set(self.is_cut_short.get() || blocked == Blocked::OutOfTime);
        None
    }
}
