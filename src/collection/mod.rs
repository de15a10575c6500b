//! Work on many puzzles at once: facts about each, filters, summaries and marking.
//!
//! Everything here takes a batch of puzzles as they were read, and runs on the calling thread. A
//! few thousand at a time keep the search engine's lanes full.
//!
//! ```
//! use sudoku::collection::{self, Fact};
//! use sudoku::format::{Puzzle, Reader};
//!
//! let text = "..1.78......9..2..7.4.2.6......47..3.1.....8.5..86......3.8.7.5..2..5......31.4..";
//! let puzzles: Vec<Puzzle> = Reader::new(text.as_bytes()).collect::<Result<_, _>>()?;
//! let rows = collection::facts(&puzzles, &[Fact::CLUES, Fact::LEVEL]);
//! assert_eq!(format!("{} {}", rows[0][0], rows[0][1]), "26 hard");
//! # Ok::<(), sudoku::format::ReadError>(())
//! ```

mod facts;
mod filter;
mod grade;
mod profile;
mod stats;

pub use facts::{Fact, Survey, Timed, Value, facts};
pub use filter::{Filter, Seen};
pub use grade::{Grade, Mark, Tally, grade};
pub use stats::Stats;
