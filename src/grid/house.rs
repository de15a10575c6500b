use std::fmt;

use super::{Cell, CellSet, ParseError};

/// Whether a house is a row, a column or a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum HouseKind {
    /// Nine cells side by side.
    Row,
    /// Nine cells one above another.
    Column,
    /// Three cells by three. Boxes are numbered in reading order.
    Box,
}

impl HouseKind {
    pub(crate) const ALL: [Self; 3] = [Self::Row, Self::Column, Self::Box];

    /// The nine houses of this kind.
    pub fn houses(self) -> impl Iterator<Item = House> + Clone {
        (0..9).map(move |number| House::at(self, number))
    }
}

/// Nine cells that hold each digit once. It displays as `row 4`, `column 7` or `box 6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct House(u8);

static CELLS: [CellSet; 27] = {
    let mut cells = [CellSet::EMPTY; 27];
    let mut index = 0;
    while index < 27 * 9 {
        let cell = House((index / 9) as u8).cell(index % 9);
        cells[index / 9] = CellSet::from_bits(cells[index / 9].bits() | 1 << cell.index());
        index += 1;
    }
    cells
};

impl House {
    /// The row, column or box with this number, counted from 0.
    pub const fn new(kind: HouseKind, number: usize) -> Option<Self> {
        if number < 9 { Some(Self::at(kind, number)) } else { None }
    }

    /// The rows, then the columns, then the boxes.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..27).map(Self)
    }

    /// Whether this is a row, a column or a box.
    pub const fn kind(self) -> HouseKind {
        HouseKind::ALL[self.index() / 9]
    }

    /// Which of the nine houses of its kind this is, from 0 to 8.
    pub const fn number(self) -> usize {
        self.index() % 9
    }

    /// The nine cells.
    pub const fn cells(self) -> CellSet {
        CELLS[self.index()]
    }

    pub(crate) const fn at(kind: HouseKind, number: usize) -> Self {
        Self((9 * kind as usize + number) as u8)
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The nine cells in reading order.
    pub(crate) const fn members(self) -> &'static [Cell; 9] {
        static MEMBERS: [[Cell; 9]; 27] = {
            let (mut members, mut index) = ([[Cell::at(0); 9]; 27], 0);
            while index < 27 * 9 {
                members[index / 9][index % 9] = House((index / 9) as u8).cell(index % 9);
                index += 1;
            }
            members
        };
        &MEMBERS[self.index()]
    }

    /// The house's cell at this place in reading order, from 0 to 8.
    pub(crate) const fn cell(self, place: usize) -> Cell {
        let number = self.number();
        Cell::at(match self.kind() {
            HouseKind::Row => 9 * number + place,
            HouseKind::Column => 9 * place + number,
            HouseKind::Box => 27 * (number / 3) + 3 * (number % 3) + 9 * (place / 3) + place % 3,
        })
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind() {
            HouseKind::Row => "row",
            HouseKind::Column => "column",
            HouseKind::Box => "box",
        };
        write!(f, "{kind} {}", self.number() + 1)
    }
}

impl std::str::FromStr for House {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::all()
            .find(|house| house.to_string().eq_ignore_ascii_case(text))
            .ok_or(ParseError::expected("a house, such as row 4"))
    }
}
