//! Chains of alternating strong and weak links, named by their shape.
//!
//! ```text
//!   a = b - c = d        = strong: at least one is true      - weak: at most one is
//! ```
//!
//! If `a` is false then `d` is true, so whatever clashes with both is false. If `d` also excludes
//! `a` the chain is a loop, and the same holds of the two ends of each weak link.
//!
//! There are two searches of the same links. [`every`] gives a chain for each two end links, as the
//! scale counts them. [`shortest`] gives one for each result, which stays quick when almost locked
//! sets make thousands of links.

mod bit_matrix;
mod graph;
mod links;
mod nodes;
mod path;
mod strong;

pub use links::every;
pub use nodes::shortest;
pub use path::remote_pairs;
pub use strong::Links;
