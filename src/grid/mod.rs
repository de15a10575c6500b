//! The board and its parts: digits, cells, houses and sets of them.
//!
//! Every type here but [`Grid`] is a small `Copy` value, and none can hold an illegal one.

mod board;
mod cell;
mod digit;
mod digits;
mod house;
mod set;
mod symmetry;
mod text;

pub use board::Grid;
pub use cell::{Candidate, Cell};
pub use digit::Digit;
pub use digits::{Digits, ParseDigitsError};
pub use house::{House, HouseKind};
pub(crate) use set::listed;
pub use set::{CellSet, DigitSet};
pub use symmetry::Symmetry;
pub use text::ParseError;

/// Serializes each type as the text that it displays.
macro_rules! serialize_as_text {
    ($($type:ty),*) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}
serialize_as_text!(Cell, House, Digits, Symmetry);
