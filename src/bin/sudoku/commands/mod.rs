//! One file for each command.

pub mod check;
pub mod collections;
pub mod count;
mod diagnosis;
pub mod explain;
pub mod generate;
pub mod hint;
pub mod learn;
pub mod manual;
pub mod rate;
pub mod show;
pub mod solve;
mod steps;
