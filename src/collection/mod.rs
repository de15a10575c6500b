//! Work on many puzzles at once: facts about each, filters, summaries and marking.
//!
//! Everything here takes a batch of puzzles as they were read, and runs on the calling thread. A
//! few thousand at a time keep the search engine's lanes full.
//!
//! ```
//! use sudoku::collection::{self, Fact};
//! use sudoku::format::{Puzzle, Reader};
//!
//! let text = "..1.78......9..2..7.4.2.6......47..3.1.....8.5..86......3.8.7.5..2..5......31.4..";
//! let puzzles: Vec<Puzzle> = Reader::new(text.as_bytes()).collect::<Result<_, _>>()?;
//! let rows = collection::facts(&puzzles, &[Fact::CLUES, Fact::LEVEL]);
//! assert_eq!(format!("{} {}", rows[0][0], rows[0][1]), "26 hard");
//! # Ok::<(), sudoku::format::ReadError>(())
//! ```

mod facts;
mod filter;
mod grade;
mod profile;
mod stats;

pub use facts::{Fact, Timed, Value, facts, facts_within};
pub use filter::{Filter, Seen};
pub use grade::{Grade, Mark, Tally, grade};
pub use stats::Stats;

use crate::disguise::Fingerprint;
use crate::format::Puzzle;
use crate::search::{self, HowMany, Solutions};

/// Solves each puzzle. Pencil marks narrow the search where the digits alone leave several
/// solutions.
pub fn solve<'a>(puzzles: impl IntoIterator<Item = &'a Puzzle, IntoIter: Clone>) -> Vec<Solutions> {
    let puzzles = puzzles.into_iter();
    let answers = search::solve_all(puzzles.clone().map(Puzzle::digits));
    within_marks(puzzles, answers, |solutions| matches!(solutions, Solutions::Many(_)))
}

/// Like [`solve`], and a little faster, for when the solutions themselves are not wanted.
pub fn how_many<'a>(
    puzzles: impl IntoIterator<Item = &'a Puzzle, IntoIter: Clone>,
) -> Vec<HowMany> {
    let puzzles = puzzles.into_iter();
    let answers = search::how_many(puzzles.clone().map(Puzzle::digits));
    within_marks(puzzles, answers, |&count| count == HowMany::Many)
}

/// The number of each puzzle's solutions, or `limit` if there are at least that many.
pub fn count<'a>(
    puzzles: impl IntoIterator<Item = &'a Puzzle, IntoIter: Clone>,
    limit: u64,
) -> Vec<u64> {
    let puzzles = puzzles.into_iter();
    let mut counts = search::count_all(puzzles.clone().map(Puzzle::digits), limit);
    for (count, puzzle) in counts.iter_mut().zip(puzzles).filter(|(_, puzzle)| puzzle.has_marks()) {
        *count = search::count(&puzzle.grid(), limit);
    }
    counts
}

fn within_marks<'a, A: From<Solutions>>(
    puzzles: impl Iterator<Item = &'a Puzzle>,
    mut answers: Vec<A>,
    is_many: fn(&A) -> bool,
) -> Vec<A> {
    for (answer, puzzle) in answers.iter_mut().zip(puzzles) {
        if is_many(answer) && puzzle.has_marks() {
            *answer = search::solve(&puzzle.grid()).into();
        }
    }
    answers
}

fn fingerprint(puzzle: &Puzzle) -> Fingerprint {
    if puzzle.has_marks() {
        Fingerprint::of_marks(&puzzle.grid())
    } else {
        Fingerprint::of(puzzle.digits())
    }
}
