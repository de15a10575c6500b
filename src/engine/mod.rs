//! The one place that chooses a core.
//!
//! A classic puzzle goes to the specialists, `search` and `logic`, and any other to `variant`. Whichever
//! it was, the answer comes back in the same types, so that jobs, collections, the board and printing
//! never ask what kind of puzzle they hold.
//!
//! ```
//! use sudoku::engine;
//! use sudoku::format::AnyPuzzle;
//!
//! let puzzle: AnyPuzzle = "[variant]\nsize 4\nthermo r1c1 r1c2 r1c3 r1c4\ncage 5 r2c1 r3c1\nwhite r3c2 r3c3\nodd r4c4".parse()?;
//! let found = engine::solve_one(&puzzle, None)?;
//! assert_eq!(found.unique().unwrap().to_string(), "1234341223414123");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod diagnose;
mod judge;
mod rate;
mod reduce;
mod solve;
mod step;
mod tutor;

use std::time::{Duration, Instant};

pub(crate) use self::diagnose::Finding;
pub use self::diagnose::{Diagnosis, diagnose};
pub use self::judge::{
    Faults, Mistakes, NoSolution, faults, is_solved_by, mistakes, why_unsolvable,
};
pub use self::rate::{Rating, Reason, level, opening, rating};
pub use self::reduce::{are_minimal, canonical, fingerprint, minimize};
pub use self::solve::{
    Count, Found, candidates, count, for_each_solution, how_many, solve, solve_one,
};
pub(crate) use self::step::Proof;
pub use self::step::Step;
pub use self::tutor::{Aim, Blocked, Tutor};
use crate::format::AnyPuzzle;
pub use crate::solve::OutOfTime;
pub use crate::variant::search::{Cores, Occupied};

/// How long one puzzle may take, if there is a limit.
pub type Timeout = Option<Duration>;

/// Some puzzles, which can be gone through more than once.
pub trait Puzzles<'a>: Iterator<Item = &'a AnyPuzzle> + Clone {}

impl<'a, I: Iterator<Item = &'a AnyPuzzle> + Clone> Puzzles<'a> for I {}

/// Whether one search of a puzzle can take seconds, so that it is worth a batch of its own.
#[inline]
pub fn can_be_slow(puzzle: &AnyPuzzle) -> bool {
    puzzle.classic().is_none() || puzzle.sighting().is_some()
}

fn deadline(timeout: Timeout) -> Option<Instant> {
    Instant::now().checked_add(timeout?)
}
