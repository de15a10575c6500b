use super::{Candidate, Cell, CellSet, Digit, DigitSet, Digits, ParseError};

/// A position: 81 cells, each with its digit, whether that is a given or an entry, and its
/// candidates.
///
/// A filled cell has no candidates, and no cell has a candidate that one of its peers holds. The
/// digits themselves may break the rules; [`check`](crate::check) finds out whether they do.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Grid {
    digits: Digits,
    givens: CellSet,
    candidates: [DigitSet; 81],
}

impl Grid {
    /// The position with these digits, of which those in `givens` are givens and the rest entries.
    pub fn new(digits: Digits, givens: CellSet) -> Self {
        let (filled, mut candidates) = (digits.filled(), [DigitSet::EMPTY; 81]);
        // Solutions are written by the million, and have no candidates to work out.
        if filled != CellSet::ALL {
            let mut held = [DigitSet::EMPTY; 27];
            for cell in filled.iter() {
                let digit = digits.get(cell).map_or(DigitSet::EMPTY, DigitSet::from);
                cell.houses().iter().for_each(|house| held[house.index()] |= digit);
            }
            for cell in (CellSet::ALL - filled).iter() {
                candidates[cell.index()] = cell
                    .houses()
                    .iter()
                    .fold(DigitSet::ALL, |set, house| set - held[house.index()]);
            }
        }
        Self { digits, givens: givens & filled, candidates }
    }

    /// Every digit, given or entered.
    pub const fn digits(&self) -> &Digits {
        &self.digits
    }

    /// The digit in a cell.
    pub const fn digit(&self, cell: Cell) -> Option<Digit> {
        self.digits.get(cell)
    }

    /// The cells whose digits came with the puzzle.
    pub const fn givens(&self) -> CellSet {
        self.givens
    }

    /// The cells whose digits were entered.
    pub fn entries(&self) -> CellSet {
        self.digits.filled() - self.givens
    }

    /// The digits that a cell may still take.
    pub const fn candidates(&self, cell: Cell) -> DigitSet {
        self.candidates[cell.index()]
    }

    /// The cells in which each digit is a candidate.
    pub(crate) fn places(&self) -> [CellSet; 9] {
        // Nine bits at a time, since wide shifts are slow.
        std::array::from_fn(|digit| {
            let row = |cells: &[DigitSet]| {
                cells.iter().rev().fold(0, |bits, marks| bits << 1 | marks.bits() >> digit & 1)
            };
            CellSet::from_bits(
                self.candidates
                    .chunks(9)
                    .rev()
                    .fold(0, |bits, cells| bits << 9 | u128::from(row(cells))),
            )
        })
    }

    /// Whether the position has pencil marks: some candidate is gone that the digits alone allow.
    pub fn has_marks(&self) -> bool {
        self.candidates != Self::from(self.digits).candidates
    }

    /// Enters a digit and takes it from the candidates of the cell's peers. A filled cell stays as
    /// it is.
    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        if self.digit(cell).is_none() {
            self.digits.set(cell, Some(digit));
            self.candidates[cell.index()] = DigitSet::EMPTY;
            for peer in cell.peers() {
                self.candidates[peer.index()] -= digit;
            }
        }
    }

    /// Takes digits from the candidates of a cell.
    pub fn eliminate(&mut self, cell: Cell, digits: impl Into<DigitSet>) {
        self.candidates[cell.index()] -= digits;
    }
}

impl From<Digits> for Grid {
    /// The puzzle with these givens.
    fn from(givens: Digits) -> Self {
        Self::new(givens, CellSet::ALL)
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Stored {
    digits: Digits,
    givens: CellSet,
    candidates: Vec<DigitSet>,
}

impl From<Grid> for Stored {
    fn from(grid: Grid) -> Self {
        Self { digits: grid.digits, givens: grid.givens, candidates: grid.candidates.into() }
    }
}

impl TryFrom<Stored> for Grid {
    type Error = ParseError;

    fn try_from(stored: Stored) -> Result<Self, ParseError> {
        if stored.candidates.len() != 81 {
            return Err(ParseError::expected("candidates for 81 cells"));
        }
        let mut grid = Self::new(stored.digits, stored.givens);
        for (own, kept) in grid.candidates.iter_mut().zip(stored.candidates) {
            *own &= kept;
        }
        Ok(grid)
    }
}
