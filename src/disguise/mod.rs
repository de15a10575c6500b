//! One puzzle in its many disguises.
//!
//! Two puzzles are *the same* if one is the other with its digits relabelled, its rows, columns,
//! bands and stacks permuted, or its grid transposed. They then take the same steps to solve.
//!
//! ```
//! use sudoku::disguise::{Disguise, canonical};
//! use sudoku::grid::Digits;
//!
//! let puzzle: Digits = "..1.78......9..2..7.4.2.6......47..3.1.....8.5..86......3.8.7.5..2..5......31.4..".parse()?;
//! let other = Disguise::random(7, 0).apply(&puzzle);
//! assert_ne!(other, puzzle);
//! assert_eq!(canonical(&other), canonical(&puzzle));
//! # Ok::<(), sudoku::grid::ParseDigitsError>(())
//! ```

mod minlex;

use xxhash_rust::xxh3::xxh3_128;

use crate::grid::{Cell, Digit, DigitSet, Digits, Grid};
use crate::random::Random;

/// A way to turn a puzzle into one that is the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Disguise {
    /// Whether the grid is transposed before its lines are moved.
    is_transposed: bool,
    /// The old number of each new row.
    rows: [u8; 9],
    columns: [u8; 9],
    /// The new value for each old one; 0 is a blank.
    labels: [u8; 10],
}

impl Disguise {
    /// Disguise `number` of those that a seed gives, on any machine. All 1,218,998,108,160 are
    /// equally likely.
    pub fn random(seed: u64, number: u64) -> Self {
        let mut random = Random::new(seed, number);
        let mut labels = std::array::from_fn(|value| value as u8);
        random.shuffle(&mut labels[1..]);
        let (rows, columns) = (shuffled_lines(&mut random), shuffled_lines(&mut random));
        Self { is_transposed: random.below(2) == 1, rows, columns, labels }
    }

    /// One that turns a grid into its [`canonical`] form.
    pub fn to_canonical(digits: &Digits) -> Self {
        minlex::find(digits)
    }

    /// The digits in this disguise.
    pub fn apply(&self, digits: &Digits) -> Digits {
        let mut values = [0; 81];
        for (row, values) in values.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            for (column, value) in values.iter_mut().enumerate() {
                *value = self.labels[usize::from(digits.values()[self.source(row, column)])];
            }
        }
        Digits::from_values(values)
    }

    /// The position in this disguise, with its entries and pencil marks.
    pub fn apply_to_grid(&self, grid: &Grid) -> Grid {
        let source = |cell: Cell| Cell::at(self.source(cell.row(), cell.column()));
        let givens = Cell::all().filter(|&cell| grid.givens().contains(source(cell))).collect();
        let mut disguised = Grid::new(self.apply(grid.digits()), givens);
        for cell in Cell::all() {
            let gone = DigitSet::ALL - grid.candidates(source(cell));
            let relabelled =
                gone.iter().filter_map(|digit| Digit::new(self.labels[usize::from(digit.get())]));
            disguised.eliminate(cell, relabelled.collect::<DigitSet>());
        }
        disguised
    }

    /// The index of the cell that moves to this row and column.
    fn source(&self, row: usize, column: usize) -> usize {
        let (row, column) = (usize::from(self.rows[row]), usize::from(self.columns[column]));
        if self.is_transposed { 9 * column + row } else { 9 * row + column }
    }
}

fn shuffled_lines(random: &mut Random) -> [u8; 9] {
    let mut thirds = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    random.shuffle(&mut thirds);
    for third in &mut thirds {
        random.shuffle(third);
    }
    std::array::from_fn(|line| thirds[line / 3][line % 3])
}

/// The *minlex* form: of all grids that are the same as this one, the least as a line, with a blank
/// lowest.
pub fn canonical(digits: &Digits) -> Digits {
    Disguise::to_canonical(digits).apply(digits)
}

/// Sixteen bytes that are equal for puzzles that are the same.
///
/// It is a hash, so others could be equal too: among a billion puzzles, the odds of any such pair
/// are 1 in 10²⁰.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(u128);

impl Fingerprint {
    /// That of a grid's digits.
    pub fn of(digits: &Digits) -> Self {
        Self(xxh3_128(canonical(digits).values()))
    }

    /// That of a text which says all that a puzzle is. It is not disguised.
    pub(crate) fn of_text(text: &str) -> Self {
        Self(xxh3_128(text.as_bytes()))
    }

    /// Which of some equally likely parts it falls in.
    pub(crate) const fn part(self, parts: usize) -> usize {
        self.0 as usize % parts
    }

    /// That of a position with pencil marks, which may be all that tells two puzzles apart. It is
    /// not disguised.
    pub(crate) fn of_marks(grid: &Grid) -> Self {
        let marks = Cell::all().flat_map(|cell| grid.candidates(cell).bits().to_le_bytes());
        Self(xxh3_128(&marks.chain(*grid.digits().values()).collect::<Vec<u8>>()))
    }
}
