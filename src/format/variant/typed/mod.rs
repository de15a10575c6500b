//! Our own typed format, which holds any position. `docs/variants.md` has it.
//!
//! Version 2 adds lines to version 1 and changes none, so one reader serves both.

mod clue;
mod map;
mod read;
mod write;

pub use self::clue::read as read_clue;
pub use self::read::{is_clue, is_opening, is_statement, read};
pub use self::write::write;

/// The latest version of the format.
const VERSION: u32 = 2;

/// A line's number, counted from 1, and its text.
pub type Line<'a> = (u64, &'a str);
