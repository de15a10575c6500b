//! Counting one puzzle's solutions on several cores, once that has proved long and some are idle.
//!
//! Each helper has a search of its own, and takes the oldest open branch of another's whenever it has run
//! out. Whichever thread finds a solution, their number is the same.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::{LAST_RUN, Search};
use crate::variant::{Marks, Spot, Values, Variant};

/// The guesses between two looks at the other threads, which take a millisecond or two.
const STRETCH: u64 = 2000;
/// A search is long at this many guesses, and by then has started over for the last time.
const LONG: u64 = 4 * LAST_RUN;

/// To ask this takes longer than most puzzles do, so it waits until one has proved long.
static MACHINE: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
static ALLOWED: AtomicUsize = AtomicUsize::new(1);
static OCCUPIED: AtomicUsize = AtomicUsize::new(0);

/// The cores that a long search may take when they are idle. Unless a program allows more, each search
/// keeps to the thread that asked for it.
#[derive(Clone, Copy, Debug)]
pub struct Cores;

/// One core, which is not idle for as long as this lives.
#[derive(Debug)]
pub struct Occupied(());

impl Cores {
    /// Allows this many threads in all, or else one for each core of the machine.
    pub fn allow(threads: Option<NonZeroUsize>) {
        ALLOWED.store(threads.map_or(usize::MAX, NonZeroUsize::get), Ordering::Relaxed);
    }

    /// Says that the calling thread is at work.
    pub fn occupy() -> Occupied {
        OCCUPIED.fetch_add(1, Ordering::Relaxed);
        Occupied(())
    }

    /// An idle core, if there is one beside the caller's own.
    fn take_idle() -> Option<Occupied> {
        let allowed = ALLOWED.load(Ordering::Relaxed).min(*MACHINE);
        let core = Self::occupy();
        (OCCUPIED.load(Ordering::Relaxed).max(2) <= allowed).then_some(core)
    }
}

impl Drop for Occupied {
    fn drop(&mut self) {
        OCCUPIED.fetch_sub(1, Ordering::Relaxed);
    }
}

/// The solutions that have been counted.
#[derive(Default)]
pub struct Tally {
    pub count: u64,
    /// One of them.
    pub first: Option<Values>,
    /// Whether that is the one which a search on one thread finds first.
    pub is_in_order: bool,
    pub was_cut_short: bool,
}

/// Counts a puzzle's solutions, as far as a `limit`.
pub fn tally(puzzle: &Variant, limit: u64, deadline: Option<Instant>) -> Tally {
    tally_with(puzzle, limit, deadline, Cores::take_idle)
}

pub(super) fn tally_with<Core: Send>(
    puzzle: &Variant,
    limit: u64,
    deadline: Option<Instant>,
    mut take_idle: impl FnMut() -> Option<Core>,
) -> Tally {
    let mut search = Search::new(puzzle);
    search.deadline = deadline;
    let mut tally = Tally { is_in_order: true, ..Tally::default() };

    loop {
        tally.add(search.stretch(limit - tally.count));
        if tally.count == limit || !search.has_work() {
            return tally;
        }
        if search.guesses < LONG {
            continue;
        }
        let idle: Vec<Core> = std::iter::from_fn(&mut take_idle).collect();
        if !idle.is_empty() {
            tally.is_in_order = tally.first.is_some();
            return Team::new(tally, limit).finish(puzzle, search, idle);
        }
    }
}

impl Tally {
    fn add(&mut self, more: Self) {
        self.count += more.count;
        self.first = self.first.take().or(more.first);
        self.was_cut_short |= more.was_cut_short;
    }
}

/// A branch that one search has handed over: its candidates, and the cell whose guess made it.
type Branch = (Vec<Marks>, Spot);

impl Search {
    /// Counts for a short while.
    fn stretch(&mut self, limit: u64) -> Tally {
        self.pause_at = self.guesses + STRETCH;
        let first = if limit > 0 { self.next() } else { None };
        let count = if first.is_some() { 1 + self.count_to(limit - 1) } else { 0 };
        Tally { count, first, is_in_order: true, was_cut_short: self.was_cut_short }
    }

    /// Takes out the branch that has waited longest, which is likely the largest.
    fn give_away(&mut self) -> Option<Branch> {
        let guessed = *self.untried.guessed.first()?;
        self.untried.guessed.remove(0);
        Some((self.untried.candidates.drain(..self.root.len()).collect(), guessed))
    }

    fn take_over(&mut self, (candidates, guessed): Branch) {
        self.untried.candidates.extend(candidates);
        self.untried.guessed.push(guessed);
    }

    /// A search of the same puzzle that knows where to guess, and has no branch yet.
    fn helper(&self, puzzle: &Variant) -> Self {
        let mut helper = Self::new(puzzle);
        helper.give_away();
        helper.plan.be_thorough();
        helper.blame = self.blame.clone();
        helper.deadline = self.deadline;
        helper.next_start = u64::MAX;
        helper
    }
}

struct Team {
    limit: u64,
    state: Mutex<State>,
    has_changed: Condvar,
}

struct State {
    tally: Tally,
    offered: Vec<Branch>,
    /// How many threads have a branch, and how many wait for one.
    working: usize,
    waiting: usize,
}

impl Team {
    fn new(tally: Tally, limit: u64) -> Self {
        let state = State { tally, offered: Vec::new(), working: 1, waiting: 0 };
        Self { limit, state: Mutex::new(state), has_changed: Condvar::new() }
    }

    fn finish<Core: Send>(self, puzzle: &Variant, search: Search, idle: Vec<Core>) -> Tally {
        std::thread::scope(|scope| {
            for core in idle {
                let team = &self;
                let mut helper = search.helper(puzzle);
                // A thread that cannot be started is only help that is not had.
                let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                    let _core = core;
                    while team.wait_for_branch(&mut helper) {
                        team.work(&mut helper);
                    }
                });
            }
            let mut search = search;
            self.work(&mut search);
            while self.wait_for_branch(&mut search) {
                self.work(&mut search);
            }
        });

        let mut tally = self.state.into_inner().unwrap_or_else(PoisonError::into_inner).tally;
        tally.count = tally.count.min(self.limit);
        tally
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_over(&self, state: &State) -> bool {
        state.tally.count >= self.limit || state.tally.was_cut_short
    }

    /// Searches until its own branches run out, and offers some to those who wait.
    fn work(&self, search: &mut Search) {
        loop {
            let more = search.stretch(self.limit);
            let mut state = self.state();
            state.tally.add(more);
            while state.offered.len() < state.waiting
                && let Some(branch) = search.give_away()
            {
                state.offered.push(branch);
            }
            let is_done = self.is_over(&state) || !search.has_work();
            state.working -= usize::from(is_done);
            self.has_changed.notify_all();
            if is_done {
                return;
            }
        }
    }

    /// Gives a search another branch, and returns whether there was one to come.
    fn wait_for_branch(&self, search: &mut Search) -> bool {
        let mut state = self.state();
        state.waiting += 1;
        let must_wait = |state: &mut State| {
            state.offered.is_empty() && state.working > 0 && !self.is_over(state)
        };
        let mut state =
            self.has_changed.wait_while(state, must_wait).unwrap_or_else(PoisonError::into_inner);
        state.waiting -= 1;

        let Some(branch) = state.offered.pop().filter(|_| !self.is_over(&state)) else {
            return false;
        };
        state.working += 1;
        search.take_over(branch);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three threads, whatever the machine has.
    fn on_three_threads(puzzle: &Variant, limit: u64) -> Tally {
        let mut idle = 0..2;
        tally_with(puzzle, limit, None, || idle.next())
    }

    #[test]
    fn helpers_count_each_solution_once() {
        // There are 28,200,960 grids of 6x6, and so this many with a given first row.
        let puzzle: Variant =
            "[variant]\nsize 6\ngivens\n123456\n......\n......\n......\n......\n......"
                .parse()
                .unwrap();
        assert_eq!(on_three_threads(&puzzle, u64::MAX).count, 28_200_960 / 720);
        assert_eq!(on_three_threads(&puzzle, 30_000).count, 30_000);
    }
}
