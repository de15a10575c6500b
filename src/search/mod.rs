//! The search engine: it solves, counts and lists, fast and with no record of its reasoning.
//!
//! A large batch goes to the *waves*, which keep one position to a bit and settle the puzzles that
//! have one solution or none. The rest goes to the *lanes*: 64 positions side by side, one to a SIMD
//! lane. Both make the same deductions in all their positions at once, and guess where those run
//! out. Results never depend on the CPU or on a puzzle's neighbours.
//!
//! Pencil marks may be mere notes, so they narrow the search only where the digits alone leave
//! several solutions.
//!
//! ```
//! use sudoku::grid::Digits;
//! use sudoku::search::{self, Solutions};
//!
//! let puzzle: Digits = "..1.78......9..2..7.4.2.6......47..3.1.....8.5..86......3.8.7.5..2..5......31.4..".parse()?;
//! let answers = search::solve_all(&[puzzle, Digits::EMPTY]);
//! assert!(matches!(answers[..], [Solutions::One(_), Solutions::Many(_)]));
//! assert_eq!(search::count(&Digits::EMPTY.into(), 1000), 1000);
//! # Ok::<(), sudoku::grid::ParseDigitsError>(())
//! ```

mod answer;
mod batch;
mod careful;
mod choose;
mod deduce;
mod explore;
mod matching;
mod pool;
mod simd;
mod state;
#[cfg(test)]
mod tests;
mod waves;
mod word;

use std::ops::ControlFlow;

use answer::Countdown;
pub use answer::{HowMany, Solutions};
pub use simd::Simd;
pub(crate) use simd::vector;
use state::Start;

use crate::grid::{Digits, Grid};

/// Solves one grid. For more than a few, [`solve_all`] is many times faster.
pub fn solve(grid: &Grid) -> Solutions {
    settle(grid).1
}

/// Solves each puzzle, on the calling thread. It runs at full speed from a few thousand puzzles up.
pub fn solve_all<'a>(puzzles: impl IntoIterator<Item = &'a Digits>) -> Vec<Solutions> {
    solutions_of_many(Simd::in_use(), &Vec::from_iter(puzzles))
}

/// Like [`solve_all`], and a little faster, for when the solutions themselves are not wanted.
pub fn how_many<'a>(puzzles: impl IntoIterator<Item = &'a Digits>) -> Vec<HowMany> {
    how_many_of(Simd::in_use(), &Vec::from_iter(puzzles))
}

fn starts<'a>(puzzles: impl IntoIterator<Item = &'a Digits>) -> Vec<Start<'a>> {
    puzzles.into_iter().map(Start::Digits).collect()
}

// These are not generic, so that the engine is compiled here and not again in each caller's
// crate.
#[inline(never)]
fn solutions_of(starts: &[Start]) -> Vec<Solutions> {
    batch::solve(Simd::in_use(), starts, Solutions::None).0
}

#[inline(never)]
fn solutions_of_many(simd: Simd, puzzles: &[&Digits]) -> Vec<Solutions> {
    let waves::Settled { mut answers, left } = waves::solve(simd, puzzles);
    let others = starts(left.iter().map(|&puzzle| puzzles[puzzle]));
    for (puzzle, answer) in left.into_iter().zip(batch::solve(simd, &others, Solutions::None).0) {
        answers[puzzle] = answer;
    }
    answers
}

#[inline(never)]
fn how_many_of(simd: Simd, puzzles: &[&Digits]) -> Vec<HowMany> {
    let waves::Settled { answers, left } = waves::solve(simd, puzzles);
    let mut answers: Vec<HowMany> = answers.into_iter().map(HowMany::from).collect();
    let others = starts(left.iter().map(|&puzzle| puzzles[puzzle]));
    for (puzzle, count) in left.into_iter().zip(counts_of(&others, 2)) {
        answers[puzzle] = [HowMany::None, HowMany::One, HowMany::Many][count as usize];
    }
    answers
}

#[inline(never)]
fn counts_of(starts: &[Start], limit: u64) -> Vec<u64> {
    batch::solve(Simd::in_use(), starts, Countdown(limit))
        .0
        .into_iter()
        .map(|Countdown(left)| limit - left)
        .collect()
}

/// The number of solutions, or `limit` if there are at least that many.
pub fn count(grid: &Grid, limit: u64) -> u64 {
    let start = if grid.has_marks() { settle(grid).0 } else { Start::Digits(grid.digits()) };
    counts_of(&[start], limit)[0]
}

/// Like [`count`], for each puzzle.
pub fn count_all<'a>(puzzles: impl IntoIterator<Item = &'a Digits>, limit: u64) -> Vec<u64> {
    counts_of(&starts(puzzles), limit)
}

/// Shows `visit` each solution once, until it breaks. Memory does not grow with the solutions.
pub fn for_each_solution(grid: &Grid, mut visit: impl FnMut(Digits) -> ControlFlow<()>) {
    explore::explore(Simd::in_use(), &settle(grid).0.state(), &mut |solution| {
        visit(solution.digits())
    });
}

/// Where the search of a grid starts, with or without its pencil marks, and what it finds.
fn settle(grid: &Grid) -> (Start<'_>, Solutions) {
    let solve_from = |start| (start, solutions_of(&[start])[0]);
    match solve_from(Start::Digits(grid.digits())) {
        (_, Solutions::Many(_)) if grid.has_marks() => solve_from(Start::Marks(grid)),
        settled => settled,
    }
}
