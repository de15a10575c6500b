//! Solving as a person does: named techniques, each step with a proof that can be checked.
//!
//! Two questions share the finders. The *scale* asks how hard a puzzle is, with Sudoku Explainer's
//! techniques and prices. The *planner* asks what a person should be shown, with every technique.
//! This module never sees the search engine, so it cannot peek at the answer.
//!
//! ```
//! use sudoku::grid::{Digits, Grid};
//! use sudoku::logic::{Logic, Path, Technique};
//!
//! let digits: Digits = "..1.78......9..2..7.4.2.6......47..3.1.....8.5..86......3.8.7.5..2..5......31.4..".parse()?;
//! let grid = Grid::from(digits);
//! assert_eq!(Logic::PROPER.rate(&grid).unwrap().technique, Some(Technique::XWing));
//!
//! // A hidden triple rates higher than an X-wing, but players learn it first, so the planner prefers it.
//! let steps = Logic::PROPER.plan(&grid, Path::Clearest).unwrap();
//! assert_eq!(steps.iter().map(|step| step.technique.tier()).max(), Some(2));
//! # Ok::<(), sudoku::grid::ParseDigitsError>(())
//! ```

mod constraint;
mod deadline;
mod difficulty;
mod find;
mod plan;
mod position;
mod proof;
mod scale;
mod solver;
mod step;
mod technique;

pub use constraint::Constraint;
pub(crate) use deadline::Deadline;
pub use deadline::Token;
pub use difficulty::{Difficulty, Level, Rating};
pub use plan::{Aim, Path};
pub use proof::{Link, Petal, Proof, Reason};
pub use scale::{Opening, Steps};
pub use solver::Logic;
pub use step::Step;
pub use technique::Technique;
