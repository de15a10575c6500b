//! How other programs, and we, write puzzles of other sizes and rules.
//!
//! Recognising a form is apart from parsing it. Once a form has claimed some text, that text is its
//! puzzle or its error, and no other reader is asked.

mod build;
mod claim;
mod classic;
mod drawing;
mod fpuzzles;
pub mod iss;
mod json;
mod killer;
mod link;
mod lz;
mod solo;
pub mod stored;
mod sudokumaker;
mod sudokupad;
#[cfg(test)]
mod tests;
mod text;
pub mod typed;

pub use self::claim::{Claim, claims};
pub use self::link::Document;
pub use self::text::Unwritable;
use super::error::opening;

/// Why a variant cannot be read, with the place in its own terms.
pub type Fault = String;

fn unknown(name: &str) -> Fault {
    format!("the rule `{}` is not one that we know", opening(name).escape_debug())
}
