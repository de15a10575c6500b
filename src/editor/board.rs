use super::Refusal;
use crate::grid::{Cell, CellSet, Digit, DigitSet, Digits, Grid, ParseError};
use crate::logic::Step;

/// What is on the board at one moment.
///
/// Unlike a [`Grid`]'s candidates, its pencil marks are only what the player wrote, and a cell may
/// have none.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Board {
    digits: Digits,
    givens: CellSet,
    marks: [DigitSet; 81],
    locked: bool,
}

impl Board {
    /// The empty board, unlocked for a puzzle to be typed in.
    pub const EMPTY: Self = Self {
        digits: Digits::EMPTY,
        givens: CellSet::EMPTY,
        marks: [DigitSet::EMPTY; 81],
        locked: false,
    };

    /// The board for playing a position, with all its candidates as pencil marks.
    pub fn with_every_mark(grid: &Grid) -> Self {
        let marks = std::array::from_fn(|index| grid.candidates(Cell::at(index)));
        Self { digits: *grid.digits(), givens: grid.givens(), marks, locked: true }
    }

    /// Every digit, given or entered.
    pub const fn digits(&self) -> &Digits {
        &self.digits
    }

    /// The cells that hold givens.
    pub const fn givens(&self) -> CellSet {
        self.givens
    }

    /// The pencil marks of a cell.
    pub const fn marks(&self, cell: Cell) -> DigitSet {
        self.marks[cell.index()]
    }

    /// Whether the givens are safe from change.
    pub const fn is_locked(&self) -> bool {
        self.locked
    }

    /// The position. A cell with no marks has every candidate that its peers allow.
    pub fn grid(&self) -> Grid {
        let mut grid = Grid::new(self.digits, self.givens);
        for cell in Cell::all().filter(|&cell| !self.marks(cell).is_empty()) {
            grid.eliminate(cell, DigitSet::ALL - self.marks(cell));
        }
        grid
    }

    pub(super) fn set(&mut self, cell: Cell, digit: Option<Digit>) -> Result<(), Refusal> {
        if self.locked && self.givens.contains(cell) {
            return Err(Refusal::Locked(cell));
        }
        let allowed_before = self.allowed();
        self.digits.set(cell, digit);
        self.givens =
            if digit.is_some() && !self.locked { self.givens | cell } else { self.givens - cell };
        self.marks[cell.index()] = DigitSet::EMPTY;
        // A digit wipes itself from its peers' marks, so taking it back must put it back: otherwise
        // a corrected slip would leave marks that have lost the right digit.
        let allowed = self.allowed();
        for peer in cell
            .peers()
            .iter()
            .filter(|&peer| !self.marks(peer).is_empty())
            .collect::<CellSet>()
            .iter()
        {
            let freed = allowed.candidates(peer) - allowed_before.candidates(peer);
            self.marks[peer.index()] =
                (self.marks(peer) | freed) - digit.into_iter().collect::<DigitSet>();
        }
        Ok(())
    }

    /// A cell that loses a candidate is given marks if it has none, or the step would leave no
    /// trace.
    pub(super) fn take(&mut self, step: &Step) -> Result<(), Refusal> {
        for gone in &step.eliminations {
            self.marks[gone.cell.index()] = self.grid().candidates(gone.cell) - gone.digit;
        }
        for placed in &step.placements {
            self.set(placed.cell, Some(placed.digit))?;
            self.givens -= placed.cell;
        }
        Ok(())
    }

    /// Whether every cell is filled and no rule is broken.
    pub fn is_solved(&self) -> bool {
        self.digits.is_full() && crate::check::conflicts(&self.digits).is_empty()
    }

    pub(super) fn toggle_mark(&mut self, cell: Cell, digit: Digit) -> Result<(), Refusal> {
        if self.digits.get(cell).is_some() {
            return Err(Refusal::Filled(cell));
        }
        let marks = &mut self.marks[cell.index()];
        *marks = if marks.contains(digit) { *marks - digit } else { *marks | digit };
        Ok(())
    }

    pub(super) fn auto_mark(&mut self) {
        let (allowed, before) = (self.allowed(), self.marks);
        for cell in Cell::all().filter(|cell| before[cell.index()].is_empty()) {
            self.marks[cell.index()] = allowed.candidates(cell);
        }
        if self.marks == before {
            self.marks = Self::EMPTY.marks;
        }
    }

    pub(super) const fn toggle_lock(&mut self) {
        self.locked = !self.locked;
    }

    pub(super) const fn completed(&self, solution: Digits) -> Self {
        Self { digits: solution, marks: Self::EMPTY.marks, ..*self }
    }

    /// The candidates that the digits alone allow.
    fn allowed(&self) -> Grid {
        self.digits.into()
    }
}

impl From<&Grid> for Board {
    /// The board for playing a position: locked, and with its candidates as marks if any are ruled
    /// out.
    fn from(grid: &Grid) -> Self {
        let board = Self::with_every_mark(grid);
        if grid.has_marks() { board } else { Self { marks: Self::EMPTY.marks, ..board } }
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Stored {
    digits: Digits,
    givens: CellSet,
    marks: Vec<DigitSet>,
    locked: bool,
}

impl From<Board> for Stored {
    fn from(Board { digits, givens, marks, locked }: Board) -> Self {
        Self { digits, givens, marks: marks.into(), locked }
    }
}

impl TryFrom<Stored> for Board {
    type Error = ParseError;

    fn try_from(Stored { digits, givens, marks, locked }: Stored) -> Result<Self, ParseError> {
        let marks =
            marks.try_into().map_err(|_| ParseError::expected("pencil marks for 81 cells"))?;
        if !givens.is_subset(digits.filled()) {
            return Err(ParseError::expected("a digit in each given cell"));
        }
        Ok(Self { digits, givens, marks, locked })
    }
}
