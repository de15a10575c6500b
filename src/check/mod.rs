//! What is wrong with a grid: broken rules, a player's mistakes, or a clue that was copied wrongly.
//!
//! ```
//! use sudoku::check;
//! use sudoku::grid::{Candidate, Digits, Grid};
//!
//! let givens: Digits = "..1.78......9..2..7.4.2.6......47..3.1.....8.5..86......3.8.7.5..2..5......31.4..".parse()?;
//! let mut game = Grid::from(givens);
//! game.place(Candidate { cell: "r1c1".parse()?, digit: "2".parse()? });
//!
//! // Nothing clashes yet, but the entry is wrong.
//! assert!(check::verdict(&game).conflicts.is_empty());
//! assert_eq!(check::mistakes(&givens, &game)?.to_string(), "the entry in r1c1 is wrong");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod diagnosis;
mod mistakes;
mod rules;
mod verdict;

pub use diagnosis::{Diagnosis, Repair, Shift, diagnose};
pub use mistakes::{Improper, Mistakes, mistakes};
pub use rules::{Conflict, boxes, columns, conflicts, house, rows};
pub use verdict::{State, Verdict, verdict};
