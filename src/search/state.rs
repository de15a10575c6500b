//! One position of the search, outside the lanes.

use super::word::{FIELD, Word};
use crate::grid::{Candidate, Cell, Digit, DigitSet, Digits, Grid};

/// Words in a position.
pub const WORDS: usize = 27;

/// The candidates of all 81 cells. Word `w` holds cells `w`, `w + 27` and `w + 54`: the same place in
/// each band. A filled cell is a cell with one candidate.
#[derive(Clone, Copy)]
pub struct State(pub [Word; WORDS]);

/// The word that holds a cell, and how far up in it the cell's field lies.
#[inline(always)]
pub fn locate(cell: Cell) -> (usize, usize) {
    (cell.index() % WORDS, cell.index() / WORDS * FIELD)
}

/// What a search starts from.
#[derive(Clone, Copy)]
pub enum Start<'a> {
    Digits(&'a Digits),
    Marks(&'a Grid),
}

impl Start<'_> {
    #[inline(always)]
    pub fn state(self) -> State {
        match self {
            Self::Digits(digits) => State::from_digits(digits),
            Self::Marks(grid) => State::from_marks(grid),
        }
    }
}

impl State {
    /// The position in which a blank cell may hold anything.
    #[inline(always)]
    pub fn from_digits(digits: &Digits) -> Self {
        let mut words = [0; WORDS];
        for (band, values) in digits.values().as_chunks::<WORDS>().0.iter().enumerate() {
            for (word, &value) in words.iter_mut().zip(values) {
                let field: Word = if value == 0 { 0x1ff } else { (1 as Word).wrapping_shl(value.into()) >> 1 };
                *word |= field << (FIELD * band);
            }
        }
        Self(words)
    }

    /// The position in which a blank cell may hold only its candidates.
    fn from_marks(grid: &Grid) -> Self {
        let mut words = [0; WORDS];
        for cell in Cell::all() {
            let (word, shift) = locate(cell);
            let candidates = grid.digit(cell).map_or(grid.candidates(cell), DigitSet::from);
            words[word] |= Word::from(candidates.bits()) << shift;
        }
        Self(words)
    }

    /// The digits of a position in which every cell has one candidate.
    #[inline(always)]
    pub fn to_digits(self) -> Digits {
        let mut values = [0; 81];
        for (band, values) in values.as_chunks_mut::<WORDS>().0.iter_mut().enumerate() {
            for (value, word) in values.iter_mut().zip(self.0) {
                // A float's exponent is the place of its top bit, and every vector unit converts to float.
                let field = (word >> (FIELD * band) & 0x1ff) as i32;
                *value = ((field as f32).to_bits() >> 23).wrapping_sub(126) as u8;
            }
        }
        Digits::from_values(values)
    }

    #[inline(always)]
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        let (word, shift) = locate(cell);
        DigitSet::from_bits((self.0[word] >> shift) as u16)
    }

    /// The candidates of every cell, in reading order.
    #[inline(always)]
    pub fn all_candidates(&self) -> [DigitSet; 81] {
        let mut all = [DigitSet::EMPTY; 81];
        for (band, cells) in all.as_chunks_mut::<WORDS>().0.iter_mut().enumerate() {
            for (cell, word) in cells.iter_mut().zip(self.0) {
                *cell = DigitSet::from_bits((word >> (FIELD * band)) as u16);
            }
        }
        all
    }

    /// Splits the position in two. It keeps the half in which `guess` is false, and returns the one
    /// word that differs in the half where it is true, with that word's index.
    #[inline(always)]
    pub fn split(&mut self, guess: Candidate) -> (usize, Word) {
        let (word, shift) = locate(guess.cell);
        let bit = 1 << (shift + guess.digit.index());
        let assumed = self.0[word] & !(0x1ff << shift) | self.0[word] & bit;
        self.0[word] &= !bit;
        (word, assumed)
    }

    /// The guess that a cell holds its lowest candidate.
    #[inline(always)]
    pub fn lowest_in(&self, cell: Cell) -> Candidate {
        Candidate { cell, digit: self.candidates(cell).first().unwrap_or(Digit::at(0)) }
    }
}
