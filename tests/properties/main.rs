//! Seeded properties of the core.

mod architecture;
mod diagnosis;
mod disguise;
mod generator;
mod rating;
mod sat;
mod types;
mod validators;
mod variants;

use sudoku::generate::Generator;
use sudoku::grid::{Digits, Symmetry};

fn puzzles(seed: u64, symmetry: Symmetry, count: u64) -> Vec<Digits> {
    Generator::new(seed, symmetry).attempts(0..count)
}
