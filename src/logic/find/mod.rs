//! The finders. Each looks at one position and adds what it sees to a `Found`; none knows any wording.

mod bit_matrix;
pub mod chains;
pub mod exclusion;
pub mod forcing;
mod graph;
pub mod locked;
pub mod singles;
pub mod subsets;
mod trail;
pub mod unique;
pub mod wings;
