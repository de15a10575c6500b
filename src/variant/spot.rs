//! Cells, sets of cells and sets of digits, for a grid of up to 16 by 16.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use crate::grid::{Cell, CellSet, ParseError};

/// A set of digits, in which bit 0 stands for the digit 1.
pub type Marks = u16;

/// The set of one digit, from 1 to 16.
pub const fn mark(digit: u8) -> Marks {
    1 << (digit - 1)
}

/// The digits of a set, from the lowest.
pub fn digits(mut marks: Marks) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let digit = (marks != 0).then(|| lowest(marks));
        marks &= marks.wrapping_sub(1);
        digit
    })
}

pub const fn lowest(marks: Marks) -> u8 {
    marks.trailing_zeros() as u8 + 1
}

pub const fn highest(marks: Marks) -> u8 {
    16 - marks.leading_zeros() as u8
}

/// Whether a set has one digit or none.
pub const fn is_settled(marks: Marks) -> bool {
    marks & marks.wrapping_sub(1) == 0
}

/// The character for a cell's value: a dot for a blank, and `A` to `G` for 10 to 16.
pub const fn symbol(value: u8) -> char {
    b".123456789ABCDEFG"[value as usize] as char
}

/// A cell of a grid of any size. It displays as `r4c12`, and sorts in reading order.
// Rows are 16 apart at every size, so a cell needs no size to name itself, and any array of 256 can
// be indexed by it with no check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot(u8);

impl Spot {
    /// The cell in this row and column, counted from 0, if a grid of 16 has it.
    pub const fn new(row: usize, column: usize) -> Option<Self> {
        if row < 16 && column < 16 { Some(Self::at(row as u8, column as u8)) } else { None }
    }

    pub(crate) const fn at(row: u8, column: u8) -> Self {
        Self(16 * row + column)
    }

    /// The same cell for the classic core, if a 9x9 grid has it.
    pub const fn cell(self) -> Option<Cell> {
        Cell::new(self.row() as usize, self.column() as usize)
    }

    /// Its row, counted from 0.
    pub const fn row(self) -> u8 {
        self.0 / 16
    }

    /// Its column, counted from 0.
    pub const fn column(self) -> u8 {
        self.0 % 16
    }

    pub(crate) const fn with_index(index: u8) -> Self {
        Self(index)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The steps down and across from this cell to another.
    pub(crate) const fn step_to(self, other: Self) -> (i32, i32) {
        (other.row() as i32 - self.row() as i32, other.column() as i32 - self.column() as i32)
    }

    /// Whether it shares a side with another cell.
    pub(crate) const fn touches(self, other: Self) -> bool {
        self.step_to(other).0.abs() + self.step_to(other).1.abs() == 1
    }
}

impl From<Cell> for Spot {
    fn from(cell: Cell) -> Self {
        Self::at(cell.row() as u8, cell.column() as u8)
    }
}

impl std::str::FromStr for Spot {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        let place = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        let numbers = name.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
        let spot = numbers.and_then(|(row, column)| Self::new(place(row)?, place(column)?));
        spot.ok_or(ParseError::expected("a cell, such as r4c7"))
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl serde::Serialize for Spot {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Spot {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

/// A set of cells. It displays as a list in words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spots([u64; 4]);

impl Spots {
    /// No cell.
    pub const EMPTY: Self = Self([0; 4]);
    pub(crate) const EVERY: Self = Self([u64::MAX; 4]);

    /// Adds a cell.
    pub const fn insert(&mut self, spot: Spot) {
        self.0[spot.index() / 64] |= 1 << (spot.index() % 64);
    }

    /// Takes a cell out.
    pub const fn remove(&mut self, spot: Spot) {
        self.0[spot.index() / 64] &= !(1 << (spot.index() % 64));
    }

    /// Whether it has a cell.
    pub const fn contains(&self, spot: Spot) -> bool {
        self.0[spot.index() / 64] >> (spot.index() % 64) & 1 == 1
    }

    /// The number of its cells.
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it has no cell.
    pub fn is_empty(&self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    /// The set as it is after a step right, left, down and up. Cells that leave the largest grid go.
    #[inline]
    fn steps(self) -> [Self; 4] {
        const FIRST_COLUMN: u64 = 0x0001_0001_0001_0001;
        let [a, b, c, d] = self.0;
        [
            self.0.map(|word| word << 1 & !FIRST_COLUMN),
            self.0.map(|word| (word & !FIRST_COLUMN) >> 1),
            [a << 16, b << 16 | a >> 48, c << 16 | b >> 48, d << 16 | c >> 48],
            [a >> 16 | b << 48, b >> 16 | c << 48, c >> 16 | d << 48, d >> 16],
        ]
        .map(Self)
    }

    /// The cells that share a side with one of these, whether or not a smaller grid has them.
    #[inline]
    pub(crate) fn neighbours(self) -> Self {
        self.steps().into_iter().fold(Self::EMPTY, BitOr::bitor)
    }

    /// The number of the cells' sides that no two of them share.
    pub(crate) fn outline(self) -> usize {
        self.steps().into_iter().map(|moved| (self - moved).len()).sum()
    }

    /// Whether each cell can be reached from any other through their sides.
    pub(crate) fn is_joined(self) -> bool {
        self.iter().next().is_none_or(|first| self.joined_to(first) == self)
    }

    /// Those of its cells that can be reached from one of them through their sides.
    pub(crate) fn joined_to(self, first: Spot) -> Self {
        let mut left = self;
        let mut newest = Self::from_iter([first]);
        while !newest.is_empty() {
            left = left - newest;
            newest = left & newest.neighbours();
        }
        self - left
    }

    /// The cells in reading order.
    #[inline]
    pub const fn iter(self) -> SpotsIter {
        SpotsIter { words: self.0, place: 0, word: self.0[0] }
    }
}

/// The cells of a set, in reading order.
#[derive(Clone, Debug)]
pub struct SpotsIter {
    words: [u64; 4],
    place: usize,
    /// What is left of the word at that place.
    word: u64,
}

impl Iterator for SpotsIter {
    type Item = Spot;

    #[inline]
    fn next(&mut self) -> Option<Spot> {
        while self.word == 0 {
            self.word = *self.words.get(self.place + 1)?;
            self.place += 1;
        }
        let spot = Spot((64 * self.place + self.word.trailing_zeros() as usize) as u8);
        self.word &= self.word - 1;
        Some(spot)
    }
}

impl IntoIterator for Spots {
    type Item = Spot;
    type IntoIter = SpotsIter;

    fn into_iter(self) -> SpotsIter {
        self.iter()
    }
}

macro_rules! set_operations {
    ($($name:ident $method:ident $word:expr;)*) => {$(
        impl $name for Spots {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|place| $word(self.0[place], other.0[place])))
            }
        }
    )*};
}

set_operations! {
    BitAnd bitand u64::bitand;
    BitOr bitor u64::bitor;
    Sub sub |one: u64, other: u64| one & !other;
}

impl<S: std::borrow::Borrow<Spot>> FromIterator<S> for Spots {
    fn from_iter<I: IntoIterator<Item = S>>(spots: I) -> Self {
        let mut set = Self::EMPTY;
        for spot in spots {
            set.insert(*spot.borrow());
        }
        set
    }
}

impl From<CellSet> for Spots {
    fn from(cells: CellSet) -> Self {
        cells.iter().map(Spot::from).collect()
    }
}

impl serde::Serialize for Spots {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> serde::Deserialize<'de> for Spots {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::<Spot>::deserialize(deserializer)?.iter().collect())
    }
}

impl fmt::Display for Spots {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&crate::grid::listed(self.iter(), "and"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn shifting_a_set_agrees_with_comparing_its_cells() {
        let mut random = Random::new(1, 0);
        for _ in 0..500 {
            let top = random.below(14);
            let left = random.below(14);
            let mut near =
                || Spot::at((top + random.below(3)) as u8, (left + random.below(3)) as u8);
            let cells: Spots = (0..5).map(|_| near()).collect();
            let touching = |spot: Spot| cells.iter().filter(|cell| cell.touches(spot)).count();
            let neighbours: Spots =
                Spots::EVERY.iter().filter(|&cell| touching(cell) > 0).collect();
            assert_eq!(cells.neighbours(), neighbours, "{cells}");
            assert_eq!(cells.outline(), cells.iter().map(|cell| 4 - touching(cell)).sum::<usize>());
            let mut reached: Vec<Spot> = cells.iter().take(1).collect();
            while let Some(next) = cells.iter().find(|cell| {
                !reached.contains(cell) && reached.iter().any(|other| other.touches(*cell))
            }) {
                reached.push(next);
            }
            assert_eq!(cells.is_joined(), reached.len() == cells.len(), "{cells}");
        }
    }
}
