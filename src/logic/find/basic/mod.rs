//! Singles, locked candidates, subsets and fish.

pub mod locked;
pub mod singles;
pub mod subsets;
