//! The commands that work on whole collections.

pub mod annotate;
pub mod canon;
pub mod filter;
pub mod grade;
pub mod minimize;
pub mod shuffle;
pub mod stats;
