//! The digits of a grid of any size.

use std::fmt;

use super::spot::{Marks, Spot, Spots, mark, symbol};
use crate::grid::Digits;

/// The digit in each cell of a grid. It displays as a character for each cell: a dot for a blank,
/// and `A` to `G` for 10 to 16.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Values {
    size: u8,
    /// The cells in reading order, with 0 for a blank, and then zeros.
    cells: [u8; 256],
}

impl Values {
    pub(crate) const fn blank(size: u8) -> Self {
        Self { size, cells: [0; 256] }
    }

    /// A grid whose cells, in reading order, have these values, with 0 for a blank.
    pub(crate) fn of(size: u8, values: impl IntoIterator<Item = u8>) -> Self {
        let mut grid = Self::blank(size);
        for (cell, value) in grid.cells[..usize::from(size).pow(2)].iter_mut().zip(values) {
            *cell = value;
        }
        grid
    }

    /// The digit in a cell, or 0 if it is blank or the grid has no such cell.
    pub const fn get(&self, spot: Spot) -> u8 {
        if spot.column() < self.size { self.cells[self.place_of(spot)] } else { 0 }
    }

    pub(crate) const fn set(&mut self, spot: Spot, value: u8) {
        self.cells[self.place_of(spot)] = value;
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
        &self.cells[..usize::from(self.size).pow(2)]
    }

    /// The same digits for the classic core, if the grid is 9x9.
    #[inline]
    pub fn digits(&self) -> Option<Digits> {
        self.as_slice().try_into().ok().map(Digits::from_values)
    }

    /// The grid's cells in reading order.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + Clone + use<> {
        let size = self.size;
        (0..size).flat_map(move |row| (0..size).map(move |column| Spot::at(row, column)))
    }

    pub(crate) fn filled(&self) -> Spots {
        self.spots().filter(|&spot| self.get(spot) != 0).collect()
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
    pub(crate) fn extends(&self, other: &Self) -> bool {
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
        let mut grid = Self::blank(9);
        grid.cells[..81].copy_from_slice(digits.values());
        grid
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

impl serde::Serialize for Values {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
