use std::fmt;
use std::str::FromStr;

use super::{Cell, CellSet, Digit, ParseError};

/// The digits of a grid and nothing else, in 81 bytes: the form for bulk work.
///
/// It displays as, and parses from, 81 characters with `.` for a blank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digits([u8; 81]);

/// The text was not 81 characters from `1` to `9`, `0` and `.`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected 81 characters: digits, with 0 or . for a blank")]
#[non_exhaustive]
pub struct ParseDigitsError;

impl Digits {
    /// The grid with every cell blank.
    pub const EMPTY: Self = Self([0; 81]);

    /// The digit in a cell.
    pub const fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.0[cell.index()])
    }

    /// Fills or clears a cell.
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        self.0[cell.index()] = digit.map_or(0, Digit::get);
    }

    /// The cells that hold a digit.
    pub fn filled(&self) -> CellSet {
        self.differences(&Self::EMPTY)
    }

    /// The number of cells that hold a digit.
    pub fn count(&self) -> usize {
        self.0.iter().filter(|&&value| value != 0).count()
    }

    /// Whether no cell is blank.
    pub fn is_full(&self) -> bool {
        !self.0.contains(&0)
    }

    /// The cells in which the two grids differ.
    pub fn differences(&self, other: &Self) -> CellSet {
        // In halves, since wide shifts are slow.
        let bits = |cells: std::ops::Range<usize>| {
            cells.rev().fold(0, |bits, cell| bits << 1 | u64::from(self.0[cell] != other.0[cell]))
        };
        CellSet::from_bits(u128::from(bits(64..81)) << 64 | u128::from(bits(0..64)))
    }

    /// Whether this grid holds every digit of `other`, in the same cell.
    pub fn extends(&self, other: &Self) -> bool {
        // No early exit, so that it vectorises.
        self.0
            .iter()
            .zip(&other.0)
            .fold(true, |all, (&own, &theirs)| all & (theirs == 0 || own == theirs))
    }

    /// The same digits in `cells`, and blanks everywhere else.
    pub fn only_in(self, cells: CellSet) -> Self {
        self.without(CellSet::ALL - cells)
    }

    pub(crate) fn without(mut self, cells: CellSet) -> Self {
        for cell in cells.iter() {
            self.set(cell, None);
        }
        self
    }

    /// The 81 ASCII characters that it displays as.
    pub fn to_ascii(&self) -> [u8; 81] {
        let mut text = self.0;
        for value in &mut text {
            *value = if *value == 0 { b'.' } else { b'0' + *value };
        }
        text
    }

    /// Reads 81 digits and dots. The loop has no early exit, so that it vectorises.
    #[inline]
    pub(crate) fn from_ascii(text: &[u8; 81]) -> Option<Self> {
        let mut values = [0; 81];
        let mut highest = 0;
        for (value, &byte) in values.iter_mut().zip(text) {
            *value = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
            highest = highest.max(*value);
        }
        (highest <= 9).then_some(Self(values))
    }

    /// Takes each cell's value, with 0 for a blank.
    #[inline]
    pub(crate) fn from_values(values: [u8; 81]) -> Self {
        debug_assert!(values.iter().all(|&value| value <= 9));
        Self(values)
    }

    pub(crate) const fn values(&self) -> &[u8; 81] {
        &self.0
    }
}

/// From each cell's value in reading order, with 0 for a blank.
impl TryFrom<[u8; 81]> for Digits {
    type Error = ParseError;

    fn try_from(values: [u8; 81]) -> Result<Self, ParseError> {
        values
            .iter()
            .all(|&value| value <= 9)
            .then_some(Self(values))
            .ok_or(ParseError::expected("values from 0 to 9"))
    }
}

/// From nine rows, with 0 for a blank.
impl TryFrom<[[u8; 9]; 9]> for Digits {
    type Error = ParseError;

    fn try_from(rows: [[u8; 9]; 9]) -> Result<Self, ParseError> {
        Self::try_from(std::array::from_fn::<u8, 81, _>(|cell| rows[cell / 9][cell % 9]))
    }
}

impl AsRef<[u8; 81]> for Digits {
    fn as_ref(&self) -> &[u8; 81] {
        &self.0
    }
}

impl From<Digits> for [u8; 81] {
    fn from(digits: Digits) -> Self {
        digits.0
    }
}

impl From<Digits> for [[u8; 9]; 9] {
    fn from(digits: Digits) -> Self {
        std::array::from_fn(|row| std::array::from_fn(|column| digits.0[9 * row + column]))
    }
}

impl Default for Digits {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl FromStr for Digits {
    type Err = ParseDigitsError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.as_bytes().try_into().ok().and_then(Self::from_ascii).ok_or(ParseDigitsError)
    }
}

impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(str::from_utf8(&self.to_ascii()).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
