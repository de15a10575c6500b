//! Check, solve, explain, rate and generate Sudoku puzzles. This is the core of the `sudoku` command.
//!
//! ```
//! use sudoku::format::Reader;
//! use sudoku::render::{Reveal, sentence};
//! use sudoku::solve::Solver;
//! use sudoku::{check, search};
//!
//! let text = ".7.2.8.31\n48.3.7...\n9.3..4758\n.4687...3\n89..3.56.\n..792.81.\n754.12...\n...7.3145\n3.8.4.2.6";
//! let puzzle = Reader::new(text.as_bytes()).next().expect("every input gives a record")?;
//! assert!(check::conflicts(puzzle.digits()).is_empty());
//!
//! let solutions = search::solve(&puzzle.grid());
//! assert!(solutions.unique().is_some_and(|solution| solution.to_string().starts_with("675298431")));
//!
//! let hint = Solver::new(puzzle.grid())?.hint();
//! assert_eq!(sentence::describe(&hint[0], Reveal::All), "In box 2, only r3c4 can hold a 1.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Data flows one way: [`format`](mod@format) reads a [`grid`]; [`check`], [`search`], [`logic`], [`solve`]
//! or [`generate`] works on it; [`render`] shows the result. Nothing here prints or exits, and "no
//! solution" is a result rather than a failure.

pub mod check;
pub mod collection;
pub mod disguise;
#[cfg(feature = "edit")]
pub mod editor;
pub mod format;
pub mod generate;
pub mod grid;
pub mod learn;
pub mod logic;
mod random;
pub mod render;
pub mod search;
pub mod solve;
