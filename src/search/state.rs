//! Positions of the search: one by itself, or sixteen side by side.

use super::word::{FIELD, Lanes, WIDTH, Word};
use crate::grid::{Cell, DigitSet, Digits, Grid};

/// Words in a position.
pub const WORDS: usize = 27;

/// The candidates of all 81 cells. Word `w` holds cells `w`, `w + 27` and `w + 54`: the same place
/// in each band. A filled cell is a cell with one candidate. Zeros pad it to two whole vectors.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct State(pub [Word; 2 * WIDTH]);

/// A position in each lane.
pub struct Block(pub [Lanes; WORDS]);

impl Block {
    pub const EMPTY: Self = Self([Lanes::ZERO; WORDS]);

    #[inline(always)]
    pub fn put(&mut self, lane: usize, state: &State) {
        for (lanes, &word) in self.0.iter_mut().zip(&state.0) {
            lanes.0[lane % WIDTH] = word;
        }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> State {
        let mut state = State::EMPTY;
        for (word, lanes) in state.0.iter_mut().zip(&self.0) {
            *word = lanes.0[lane % WIDTH];
        }
        state
    }
}

/// The word that holds a cell, and how far up in it the cell's field lies.
#[derive(Clone, Copy)]
pub struct Spot {
    pub word: usize,
    pub shift: usize,
}

impl From<Cell> for Spot {
    #[inline(always)]
    fn from(cell: Cell) -> Self {
        Self { word: cell.index() % WORDS, shift: cell.index() / WORDS * FIELD }
    }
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
    pub const EMPTY: Self = Self([0; 2 * WIDTH]);

    /// The position in which a blank cell may hold anything.
    #[inline(always)]
    pub fn from_digits(digits: &Digits) -> Self {
        // Two whole vectors that overlap cover the words, where 27 would leave a scalar tail.
        const SECOND: usize = WORDS - WIDTH;
        let mut state = Self::EMPTY;
        state.0[..WIDTH].copy_from_slice(&words_from::<0>(digits.values()));
        state.0[SECOND..WORDS].copy_from_slice(&words_from::<SECOND>(digits.values()));
        state
    }

    /// The position in which a blank cell may hold only its candidates.
    fn from_marks(grid: &Grid) -> Self {
        let Self(mut words) = Self::EMPTY;
        for cell in Cell::all() {
            let Spot { word, shift } = cell.into();
            let candidates = grid.digit(cell).map_or(grid.candidates(cell), DigitSet::from);
            words[word] |= Word::from(candidates.bits()) << shift;
        }
        Self(words)
    }

    /// The digits of a position in which every cell has one candidate.
    #[inline(always)]
    pub fn digits(&self) -> Digits {
        // Each band is written as two whole vectors, and the next one overwrites the excess.
        let mut values = [0; 2 * WORDS + 2 * WIDTH];
        for band in 0..3 {
            for (value, word) in values[WORDS * band..].iter_mut().zip(&self.0) {
                // A float's exponent is the place of its top bit, and every vector unit converts to
                // float.
                let field = (word >> (FIELD * band) & 0x1ff) as i32;
                *value = ((field as f32).to_bits() >> 23).wrapping_sub(126) as u8;
            }
        }
        Digits::from_values(*values.first_chunk().unwrap_or(&[0; 81]))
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

    /// The word of a cell if it holds its lowest candidate, and if it does not.
    #[inline(always)]
    pub fn split(&self, Spot { word, shift }: Spot) -> [Word; 2] {
        let field = self.0[word] & 0x1ff << shift;
        let lowest = field & field.wrapping_neg();
        [self.0[word] ^ field ^ lowest, self.0[word] ^ lowest]
    }
}

/// A vector's worth of the words for some digits, from word `FIRST` on.
#[inline(always)]
fn words_from<const FIRST: usize>(values: &[u8; 81]) -> [Word; WIDTH] {
    let field = |value: u8| {
        ((1 as Word).wrapping_shl(value.into()) >> 1) | (Word::from(value == 0) * 0x1ff)
    };
    let mut words = [0; WIDTH];
    for (place, word) in words.iter_mut().enumerate() {
        let cell = FIRST + place;
        *word = field(values[cell])
            | field(values[WORDS + cell]) << FIELD
            | field(values[2 * WORDS + cell]) << (2 * FIELD);
    }
    words
}
