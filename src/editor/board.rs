use std::collections::BTreeMap;

use super::{Colour, Refusal};
use crate::grid::{Cell, CellSet, Digit, DigitSet, Digits, Grid, ParseError};
use crate::logic::Step;

/// What is on the board at one moment.
///
/// Unlike a [`Grid`]'s candidates, its pencil marks are only what the player wrote, and a cell may
/// have none. They are mere notes, which rule nothing out, unless the cell had all its candidates
/// filled in.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Board {
    digits: Digits,
    givens: CellSet,
    marks: [DigitSet; 81],
    /// The cells whose marks are all the candidates that they have left.
    complete: CellSet,
    /// The colour of a cell, or of one mark in it.
    colours: BTreeMap<(Cell, Option<Digit>), Colour>,
    locked: bool,
}

impl Board {
    /// The empty board, unlocked for a puzzle to be typed in.
    pub const EMPTY: Self = Self {
        digits: Digits::EMPTY,
        givens: CellSet::EMPTY,
        marks: [DigitSet::EMPTY; 81],
        complete: CellSet::EMPTY,
        colours: BTreeMap::new(),
        locked: false,
    };

    /// The board for playing a position, with all its candidates as pencil marks.
    pub fn with_every_mark(grid: &Grid) -> Self {
        let marks = std::array::from_fn(|index| grid.candidates(Cell::at(index)));
        let (digits, givens, colours) = (*grid.digits(), grid.givens(), BTreeMap::new());
        Self { digits, givens, marks, complete: marked(&marks), colours, locked: true }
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

    /// The colour of a cell, or of one of its pencil marks.
    pub fn colour(&self, cell: Cell, mark: Option<Digit>) -> Option<Colour> {
        self.colours.get(&(cell, mark)).copied()
    }

    /// The position with every cell's marks as its candidates, which is how a file keeps them. A
    /// cell with no marks has every candidate that its peers allow.
    pub fn grid(&self) -> Grid {
        self.narrowed_in(marked(&self.marks))
    }

    /// The position to check and to give hints on. Notes rule nothing out in it.
    pub fn position(&self) -> Grid {
        self.narrowed_in(self.complete)
    }

    fn narrowed_in(&self, cells: CellSet) -> Grid {
        let mut grid = Grid::new(self.digits, self.givens);
        for cell in cells.iter() {
            grid.eliminate(cell, DigitSet::ALL - self.marks(cell));
        }
        grid
    }

    /// Forgets what was known of marks that are gone.
    pub(super) fn tidy(&mut self) {
        let marks = &self.marks;
        self.complete &= marked(marks);
        self.colours
            .retain(|(cell, mark), _| mark.is_none_or(|own| marks[cell.index()].contains(own)));
    }

    pub(super) fn paint(
        &mut self,
        cell: Cell,
        mark: Option<Digit>,
        colour: Option<Colour>,
    ) -> Result<(), Refusal> {
        if let Some(digit) = mark.filter(|&digit| !self.marks(cell).contains(digit)) {
            return Err(Refusal::Unmarked(cell, digit));
        }
        self.colours.remove(&(cell, mark));
        self.colours.extend(colour.map(|colour| ((cell, mark), colour)));
        Ok(())
    }

    pub(super) fn wipe_colours(&mut self) {
        self.colours.clear();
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
            let freed = if self.complete.contains(peer) { freed } else { DigitSet::EMPTY };
            self.marks[peer.index()] =
                (self.marks(peer) | freed) - digit.into_iter().collect::<DigitSet>();
        }
        Ok(())
    }

    /// A cell that loses a candidate is given all its others, or the step would leave no trace.
    pub(super) fn take(&mut self, step: &Step) -> Result<(), Refusal> {
        for gone in &step.eliminations {
            self.marks[gone.cell.index()] = self.position().candidates(gone.cell) - gone.digit;
            self.complete |= gone.cell;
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
            self.complete |= cell;
        }
        if self.marks == before {
            self.marks = Self::EMPTY.marks;
        }
    }

    pub(super) const fn toggle_lock(&mut self) {
        self.locked = !self.locked;
    }

    pub(super) fn completed(&self, solution: Digits) -> Self {
        Self { digits: solution, givens: self.givens, locked: self.locked, ..Self::EMPTY }
    }

    /// The candidates that the digits alone allow.
    fn allowed(&self) -> Grid {
        self.digits.into()
    }
}

fn marked(marks: &[DigitSet; 81]) -> CellSet {
    Cell::all().filter(|cell| !marks[cell.index()].is_empty()).collect()
}

impl From<&Grid> for Board {
    /// The board for playing a position: locked, and with its candidates as marks if any are ruled
    /// out.
    fn from(grid: &Grid) -> Self {
        let board = Self::with_every_mark(grid);
        if grid.has_marks() { board } else { board.completed(board.digits) }
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Stored {
    digits: Digits,
    givens: CellSet,
    marks: Vec<DigitSet>,
    /// Where this is left out, the marks are complete if every blank cell has some.
    complete: Option<CellSet>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    colours: Vec<(Cell, Option<Digit>, Colour)>,
    locked: bool,
}

impl From<Board> for Stored {
    fn from(Board { digits, givens, marks, complete, colours, locked }: Board) -> Self {
        let colours = colours.into_iter().map(|((cell, mark), own)| (cell, mark, own)).collect();
        Self { digits, givens, marks: marks.into(), complete: Some(complete), colours, locked }
    }
}

impl TryFrom<Stored> for Board {
    type Error = ParseError;

    fn try_from(stored: Stored) -> Result<Self, ParseError> {
        let Stored { digits, givens, marks, complete, colours, locked } = stored;
        let marks =
            marks.try_into().map_err(|_| ParseError::expected("pencil marks for 81 cells"))?;
        if !givens.is_subset(digits.filled()) {
            return Err(ParseError::expected("a digit in each given cell"));
        }
        let blanks = CellSet::ALL - digits.filled();
        let complete =
            complete.or((marked(&marks) == blanks).then_some(blanks)).unwrap_or_default();
        let colours = colours.into_iter().map(|(cell, mark, own)| ((cell, mark), own)).collect();
        let mut board = Self { digits, givens, marks, complete, colours, locked };
        board.tidy();
        Ok(board)
    }
}
