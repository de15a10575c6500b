//! Reading and writing puzzles as text.
//!
//! [`Reader`] recognises the [`Dialect`] from the content, and [`Format::write`] writes a
//! [`Format`].
//!
//! ```
//! use sudoku::format::{Format, Keep, Reader};
//!
//! let table = "id,puzzle\n\
//!     7,..1.78......9..2..7.4.2.6......47..3.1.....8.5..86......3.8.7.5..2..5......31.4..\n\
//!     8,\n";
//! let mut reader = Reader::new(table.as_bytes()).keeping(Keep::Fields);
//!
//! let puzzle = reader.next().unwrap()?;
//! assert_eq!(puzzle.original().unwrap().field("id").unwrap(), "7");
//! assert!(Format::Csv.write(&puzzle.grid()).starts_with("0,0,1,0,7,8,0,0,0\n"));
//!
//! let error = reader.next().unwrap().unwrap_err();
//! assert_eq!((error.line(), error.to_string().as_str()), (Some(3), "the puzzle is missing"));
//! # Ok::<(), sudoku::format::ReadError>(())
//! ```

mod any_puzzle;
mod delimited;
mod doubt;
mod drawing;
mod error;
mod foreign;
pub(crate) mod frame;
mod json_text;
mod options;
mod original;
mod puzzle;
mod read;
mod reader;
mod rewrite;
mod unpack;
mod variant;
mod write;

pub use any_puzzle::{AnyPuzzle, Classic};
pub use drawing::drawing;
pub use error::{ErrorKind, ReadError};
pub use foreign::unwritable;
pub use options::{Dialect, Keep};
pub use original::Original;
pub use puzzle::Puzzle;
pub use read::Skipped;
pub use reader::Reader;
pub use rewrite::{Annotator, Rewriter};
pub use variant::Unwritable;
pub use write::Format;

/// One puzzle of an input, or the reason that it could not be read.
pub type Record = Result<AnyPuzzle, ReadError>;
