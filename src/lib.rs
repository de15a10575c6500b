//! Check, solve, explain, rate and generate Sudoku puzzles. This is the core of the `sudoku`
//! command.
//!
//! ```
//! use sudoku::check::{self, State};
//! use sudoku::format::Puzzle;
//! use sudoku::render::{Reveal, sentence};
//! use sudoku::solve::Solver;
//!
//! let puzzle: Puzzle = "
//!     .7.2.8.31
//!     48.3.7...
//!     9.3..4758
//!     .4687...3
//!     89..3.56.
//!     ..792.81.
//!     754.12...
//!     ...7.3145
//!     3.8.4.2.6"
//!     .parse()?;
//! assert_eq!(check::verdict(&puzzle.grid()).status, State::Incomplete);
//!
//! let solver = Solver::new(puzzle.grid())?;
//! assert!(solver.solution().to_string().starts_with("675298431"));
//! let hint = sentence::describe(&solver.hint()[0], Reveal::All);
//! assert_eq!(hint, "In box 2, only r3c4 can hold a 1.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read a paste, a file or a data set | [`format::Puzzle`], [`format::Reader`] |
//! | say whether a grid is right | [`check::verdict`], [`check::mistakes`] |
//! | solve, hint, explain or rate one puzzle | [`solve::Solver`], [`solve::without_guessing`] |
//! | solve, count, rate or teach a puzzle of any kind | [`engine`], with [`format::AnyPuzzle`] |
//! | sum up, filter or mark many | [`collection`], or [`search`] for bare digits |
//! | get what a command would say, as text or JSON | [`job`] |
//! | read a photograph, a screenshot or a PDF | [`format::Reader`], or [`picture`] |
//! | solve or make puzzles of other sizes and rules | [`variant::Variant`], [`variant::Maker`] |
//! | make puzzles | [`generate::Generator`] |
//! | tell whether two puzzles are the same | [`disguise`] |
//! | teach | [`learn`], [`render`] |
//!
//! Nothing here prints or exits, and "no solution" is a result rather than a failure. The package's
//! `examples` folder has whole programs.

pub mod check;
pub mod collection;
pub mod disguise;
#[cfg(feature = "edit")]
pub mod editor;
pub mod engine;
pub mod format;
pub mod generate;
pub mod grid;
pub mod job;
pub mod learn;
pub mod logic;
pub mod picture;
mod random;
pub mod render;
pub mod search;
pub mod solve;
pub mod variant;
