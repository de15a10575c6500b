//! The commands that show steps.

pub mod explain;
pub mod hint;
pub mod learn;
pub mod steps;
