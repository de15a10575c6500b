//! What is wrong with a grid: broken rules, a player's mistakes, or a clue that was copied wrongly.

mod diagnosis;
mod mistakes;
mod rules;

pub use diagnosis::{Diagnosis, Repair, diagnose};
pub use mistakes::{Improper, Mistakes, mistakes};
pub use rules::{Conflict, boxes, columns, conflicts, house, rows};
