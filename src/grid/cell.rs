use std::fmt;

use super::{CellSet, Digit, House, HouseKind, ParseError};

/// One of the 81 cells. It displays as `r4c7`: row 4, column 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

static PEERS: [CellSet; 81] = {
    let mut peers = [CellSet::EMPTY; 81];
    let mut index = 0;
    while index < 81 {
        let [row, column, block] = Cell::at(index).houses();
        let houses = row.cells().bits() | column.cells().bits() | block.cells().bits();
        peers[index] = CellSet::from_bits(houses & !(1 << index));
        index += 1;
    }
    peers
};

impl Cell {
    /// The cell in this row and column, both counted from 0.
    pub const fn new(row: usize, column: usize) -> Option<Self> {
        if row < 9 && column < 9 { Some(Self::at(9 * row + column)) } else { None }
    }

    /// The 81 cells in reading order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..81).map(Self)
    }

    /// The place in reading order, from 0 to 80.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The row, from 0 to 8.
    pub const fn row(self) -> usize {
        self.index() / 9
    }

    /// The column, from 0 to 8.
    pub const fn column(self) -> usize {
        self.index() % 9
    }

    /// The cell's row, column and box.
    pub const fn houses(self) -> [House; 3] {
        [
            House::at(HouseKind::Row, self.row()),
            House::at(HouseKind::Column, self.column()),
            House::at(HouseKind::Box, self.row() / 3 * 3 + self.column() / 3),
        ]
    }

    /// The 20 other cells that share a house with this one.
    pub fn peers(self) -> CellSet {
        PEERS[self.index()]
    }

    pub(crate) const fn at(index: usize) -> Self {
        debug_assert!(index < 81);
        Self(index as u8)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl std::str::FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match *text.as_bytes() {
            [b'r' | b'R', row @ b'1'..=b'9', b'c' | b'C', column @ b'1'..=b'9'] => {
                Ok(Self(9 * (row - b'1') + (column - b'1')))
            }
            _ => Err(ParseError::expected("a cell, such as r4c7")),
        }
    }
}

/// A digit in a cell: something that a step can place or eliminate.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct Candidate {
    /// Where.
    pub cell: Cell,
    /// What.
    pub digit: Digit,
}

impl Candidate {
    pub(crate) const COUNT: usize = 729;

    /// Whether the two cannot both be true.
    pub(crate) fn clashes_with(self, other: Self) -> bool {
        if self.digit == other.digit {
            self.cell.peers().contains(other.cell)
        } else {
            self.cell == other.cell
        }
    }

    pub(crate) const fn at(index: usize) -> Self {
        Self { cell: Cell::at(index / 9), digit: Digit::at(index % 9) }
    }

    pub(crate) const fn index(self) -> usize {
        9 * self.cell.index() + self.digit.index()
    }
}
