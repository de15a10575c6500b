//! The board and its parts: digits, cells, houses and sets of them.
//!
//! Every type here but [`Grid`] is a small `Copy` value, and none can hold an illegal one.
//!
//! ```
//! use sudoku::grid::{Cell, Digits, Grid};
//!
//! let mut rows = [[0; 9]; 9];
//! rows[0] = [0, 2, 3, 4, 5, 6, 7, 0, 0];
//! let grid = Grid::from(Digits::try_from(rows)?);
//!
//! let corner: Cell = "r1c1".parse()?;
//! let candidates: Vec<u8> = grid.candidates(corner).into_iter().map(u8::from).collect();
//! assert_eq!(candidates, [1, 8, 9]);
//! # Ok::<(), sudoku::grid::ParseError>(())
//! ```

mod board;
mod cell;
mod digit;
mod digits;
mod house;
mod order;
mod set;
mod symmetry;
mod text;

pub use board::Grid;
pub use cell::{Candidate, Cell};
pub use digit::Digit;
pub use digits::{Digits, ParseDigitsError};
pub use house::{House, HouseKind};
pub(crate) use order::Order;
pub(crate) use set::listed;
pub use set::{CellIter, CellSet, DigitIter, DigitSet};
pub use symmetry::Symmetry;
pub use text::ParseError;
pub(crate) use text::{by_name, capital, serde_as_text};

serde_as_text!(Cell, House, Digits);
