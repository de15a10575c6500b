//! Solves and rates a data set of any size, a batch at a time.
//!
//!     cargo run -- generate -n 10000 | cargo run --release --example data_set

use std::io;

use sudoku::collection::{self, Fact};
use sudoku::format::{Puzzle, Reader};

/// Enough puzzles to keep the search engine's lanes full.
const BATCH: usize = 4096;

fn main() {
    let mut puzzles = Reader::new(io::stdin()).filter_map(|record| {
        record.inspect_err(|error| eprintln!("line {}: {error}", error.line().unwrap_or(1))).ok()
    });
    loop {
        let batch: Vec<Puzzle> = puzzles.by_ref().take(BATCH).collect();
        if batch.is_empty() {
            break;
        }
        let rows = collection::facts(&batch, &[Fact::SOLUTION, Fact::RATING]);
        for (puzzle, row) in batch.iter().zip(rows) {
            println!("{},{},{}", puzzle.digits(), row[0], row[1]);
        }
    }
}
