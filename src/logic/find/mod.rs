//! The finders. Each looks at one position and tells a `Found` what is there: a technique, a shape and a proof.
//! None knows a price or any wording.

pub mod blossom;
pub mod chain;
pub mod changes;
pub mod coloring;
pub mod exclusion;
pub mod finned;
pub mod forcing;
pub mod found;
pub mod locked;
mod sets;
pub mod singles;
pub mod subsets;
pub mod sue_de_coq;
mod templates;
pub mod tridagon;
pub mod unique;
pub mod wings;
