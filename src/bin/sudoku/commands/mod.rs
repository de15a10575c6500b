//! One file for each command.

pub mod check;
pub mod collections;
pub mod count;
pub mod generate;
pub mod manual;
pub mod rate;
pub mod show;
pub mod solve;
pub mod teaching;
