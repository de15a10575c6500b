//! The digits of a grid of any size.

use std::fmt;

use super::spot::{Marks, Spot, Spots, mark, symbol};
use crate::grid::{Digits, ParseError, Symmetry};

/// The digit in each cell of a grid. It displays as a character for each cell: a dot for a blank,
/// and `A` to `G` for 10 to 16.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C)]
pub struct Values {
    /// The cells in reading order, with 0 for a blank, and then zeros. Up to 9x9 they take no heap
    /// memory, since millions of classic grids pass through here. They come first, and in no enum, so
    /// that every copy takes them in the same pieces. Any other copy stalls the processor.
    small: [u8; 81],
    size: u8,
    large: Option<Box<[u8; 256]>>,
}

impl Values {
    pub(crate) fn blank(size: u8) -> Self {
        Self { size, small: [0; 81], large: (size > 9).then(|| Box::new([0; 256])) }
    }

    /// A grid whose cells, in reading order, have these values, with 0 for a blank.
    pub(crate) fn of(size: u8, values: impl IntoIterator<Item = u8>) -> Self {
        let mut grid = Self::blank(size);
        for (cell, value) in grid.as_mut_slice().iter_mut().zip(values) {
            *cell = value;
        }
        grid
    }

    /// The digit in a cell, or 0 if it is blank or the grid has no such cell.
    pub fn get(&self, spot: Spot) -> u8 {
        if self.has(spot) { self.as_slice()[self.place_of(spot)] } else { 0 }
    }

    /// Whether the grid has such a cell.
    pub const fn has(&self, spot: Spot) -> bool {
        spot.row() < self.size && spot.column() < self.size
    }

    pub(crate) fn set(&mut self, spot: Spot, value: u8) {
        let place = self.place_of(spot);
        self.as_mut_slice()[place] = value;
    }

    const fn place_of(&self, spot: Spot) -> usize {
        spot.row() as usize * self.size as usize + spot.column() as usize
    }

    pub(crate) const fn size(&self) -> u8 {
        self.size
    }

    /// Each cell's digit in reading order, with 0 for a blank.
    #[inline]
    pub fn as_slice(&self) -> &[u8] {
        let count = usize::from(self.size).pow(2);
        match &self.large {
            Some(cells) => &cells[..count],
            None => &self.small[..count],
        }
    }

    fn as_mut_slice(&mut self) -> &mut [u8] {
        let count = usize::from(self.size).pow(2);
        match &mut self.large {
            Some(cells) => &mut cells[..count],
            None => &mut self.small[..count],
        }
    }

    /// The same digits for the classic core, if the grid is 9x9.
    #[inline]
    pub fn digits(&self) -> Option<Digits> {
        (self.size == 9).then(|| Digits::from_values(self.small))
    }

    /// The grid's cells in reading order.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + Clone + use<> {
        let size = self.size;
        (0..size).flat_map(move |row| (0..size).map(move |column| Spot::at(row, column)))
    }

    /// The cells that have a digit.
    pub fn filled(&self) -> Spots {
        self.spots().filter(|&spot| self.get(spot) != 0).collect()
    }

    /// The symmetry of its filled cells.
    pub fn symmetry(&self) -> Symmetry {
        if let Some(digits) = self.digits() {
            return Symmetry::of(digits.filled());
        }
        let filled = self.filled();
        Symmetry::best(|symmetry| {
            filled.iter().all(|spot| filled.contains(self.image(spot, symmetry)))
        })
    }

    /// Each group of cells that a symmetry has given or blank together, in reading order.
    pub(crate) fn orbits(&self, symmetry: Symmetry) -> Vec<Spots> {
        let mut orbits = Vec::new();
        for spot in self.spots() {
            let turns = std::iter::successors(Some(spot), |&spot| Some(self.image(spot, symmetry)));
            let orbit: Spots = turns.take(4).collect();
            if orbit.iter().next() == Some(spot) {
                orbits.push(orbit);
            }
        }
        orbits
    }

    fn image(&self, spot: Spot, symmetry: Symmetry) -> Spot {
        let (row, column) =
            symmetry.moved((spot.row().into(), spot.column().into()), self.size.into());
        Spot::at(row as u8, column as u8)
    }

    /// The digits that stand in some cells.
    pub(crate) fn digits_in(&self, cells: Spots) -> Marks {
        cells
            .iter()
            .map(|spot| self.get(spot))
            .filter(|&digit| digit != 0)
            .fold(0, |all, digit| all | mark(digit))
    }

    /// The number of filled cells.
    pub fn count(&self) -> usize {
        self.as_slice().iter().filter(|&&value| value != 0).count()
    }

    /// Whether no cell is blank.
    pub fn is_full(&self) -> bool {
        !self.as_slice().contains(&0)
    }

    /// Whether it is of another grid's size, and has every digit of that one.
    pub fn extends(&self, other: &Self) -> bool {
        let mut pairs = self.as_slice().iter().zip(other.as_slice());
        self.size == other.size && pairs.all(|(&later, &earlier)| earlier == 0 || later == earlier)
    }

    /// The cells in which two grids differ.
    pub(crate) fn differences(&self, other: &Self) -> Spots {
        self.spots().filter(|&spot| self.get(spot) != other.get(spot)).collect()
    }

    /// The grid with some cells emptied.
    pub(crate) fn without(&self, cells: Spots) -> Self {
        let mut fewer = self.clone();
        for spot in cells.iter() {
            fewer.set(spot, 0);
        }
        fewer
    }

    /// Those of some cells whose digit is in another of them too.
    pub(crate) fn repeated(&self, cells: &[Spot]) -> Vec<Spot> {
        let has_twin = |&spot: &Spot| {
            cells.iter().any(|&other| other != spot && self.get(other) == self.get(spot))
        };
        cells.iter().copied().filter(|&spot| self.get(spot) != 0).filter(has_twin).collect()
    }
}

impl From<&Digits> for Values {
    #[inline]
    fn from(digits: &Digits) -> Self {
        Self { size: 9, small: *digits.values(), large: None }
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = self.as_slice();
        let mut text = [0; 256];
        for (byte, &value) in text.iter_mut().zip(cells) {
            *byte = symbol(value) as u8;
        }
        f.write_str(str::from_utf8(&text[..cells.len()]).map_err(|_| fmt::Error)?)
    }
}

/// Reads what it displays as.
impl std::str::FromStr for Values {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let size = text.len().isqrt();
        let value = |symbol: char| match symbol {
            '.' => Some(0),
            _ => {
                symbol.to_digit(17).filter(|&digit| digit as usize <= size).map(|digit| digit as u8)
            }
        };
        let values: Option<Vec<u8>> = text.chars().map(value).collect();
        let is_square = (4..=16).contains(&size) && size * size == text.len();
        let values = values
            .filter(|_| is_square)
            .ok_or(ParseError::expected("a character for each cell of a grid"))?;
        Ok(Self::of(size as u8, values))
    }
}

impl<'de> serde::Deserialize<'de> for Values {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl serde::Serialize for Values {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
