//! Solving as a person does: named techniques, each step with a proof that can be checked.
//!
//! This module never sees the search engine, so it cannot peek at the answer.

mod constraint;
mod find;
mod found;
mod ladder;
mod position;
mod proof;
mod scale;
mod solver;
mod step;
mod technique;

pub use constraint::Constraint;
pub use proof::{Link, Proof, Reason};
pub use scale::{Difficulty, Level, Rating};
pub use solver::{Logic, Steps};
pub use step::Step;
pub use technique::Technique;
