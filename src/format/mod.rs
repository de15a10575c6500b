//! Reading and writing puzzles as text.
//!
//! [`Reader`] recognises the format from the content, and [`Format::write`] writes one.
//!
//! Reading goes in stages, a file to each, and `parser` leads each line through them. `lines` cuts the
//! bytes into lines. `line` says what each one is, with `inline` for a puzzle on one line and `row` for
//! the cells of a row. `block` gathers rows, `judge` groups them into grids, and `table` finds the nine
//! columns of each. `sections` joins the parts of a saved game, and `json` takes over wherever a JSON
//! value starts.

mod block;
mod entry;
mod error;
pub(crate) mod frame;
mod header;
mod inline;
mod json;
mod judge;
mod line;
mod lines;
mod nine;
mod parser;
mod puzzle;
mod reader;
mod row;
mod sections;
mod symbol;
mod table;
mod write;

pub use error::ReadError;
pub use puzzle::Puzzle;
pub use reader::Reader;
pub use write::Format;

/// One puzzle of an input, or the reason that it could not be read.
pub type Record = Result<Puzzle, ReadError>;
