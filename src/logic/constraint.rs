use crate::grid::{Candidate, Cell, Digit, DigitSet, House};

/// A rule of Sudoku: of up to nine candidates, exactly one is true. There are 324 of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(untagged)]
pub enum Constraint {
    /// A cell holds one digit.
    Cell {
        /// The cell.
        cell: Cell,
    },
    /// A house holds a digit once.
    House {
        /// The house.
        house: House,
        /// The digit.
        digit: Digit,
    },
}

/// For each constraint, the indices of its nine candidates.
pub(super) static MEMBERS: [[u16; 9]; Constraint::COUNT] = {
    let mut members = [[0; 9]; Constraint::COUNT];
    let mut index = 0;
    while index < 9 * Constraint::COUNT {
        members[index / 9][index % 9] = Constraint::at(index / 9).member(index % 9).index() as u16;
        index += 1;
    }
    members
};

/// For each candidate, its constraints (cell, row, column, box), each with the candidate's bit in
/// it.
pub(super) static MEMBERSHIPS: [[(u16, u16); 4]; Candidate::COUNT] = {
    let mut memberships = [[(0, 0); 4]; Candidate::COUNT];
    let mut index = 0;
    while index < 9 * Constraint::COUNT {
        let (constraint, slot) = (index / 9, index % 9);
        memberships[MEMBERS[constraint][slot] as usize][constraint / 81] =
            (constraint as u16, 1 << slot);
        index += 1;
    }
    memberships
};

impl Constraint {
    pub(super) const COUNT: usize = 324;

    pub(super) const fn at(index: usize) -> Self {
        match index.checked_sub(81) {
            None => Self::Cell { cell: Cell::at(index) },
            Some(index) => {
                Self::House { house: House::from_index(index / 9), digit: Digit::at(index % 9) }
            }
        }
    }

    pub(super) const fn index(self) -> usize {
        match self {
            Self::Cell { cell } => cell.index(),
            Self::House { house, digit } => 81 + 9 * house.index() + digit.index(),
        }
    }

    /// The candidate in this slot, from 0 to 8: a digit of the cell, or a cell of the house.
    pub(super) const fn member(self, slot: usize) -> Candidate {
        match self {
            Self::Cell { cell } => Candidate { cell, digit: Digit::at(slot) },
            Self::House { house, digit } => Candidate { cell: house.cell(slot), digit },
        }
    }

    pub(crate) const fn cell(self) -> Option<Cell> {
        if let Self::Cell { cell } = self { Some(cell) } else { None }
    }

    pub(crate) const fn house(self) -> Option<House> {
        if let Self::House { house, .. } = self { Some(house) } else { None }
    }

    pub(crate) const fn digit(self) -> Option<Digit> {
        if let Self::House { digit, .. } = self { Some(digit) } else { None }
    }

    /// Whether a candidate is one of the nine.
    pub(crate) fn covers(self, candidate: Candidate) -> bool {
        MEMBERSHIPS[candidate.index()]
            .iter()
            .any(|&(constraint, _)| usize::from(constraint) == self.index())
    }
}

/// The number of set bits in a mask of nine.
pub(super) const fn count(mask: u16) -> usize {
    DigitSet::from_bits(mask).len()
}

/// The places of the set bits of a mask, lowest first.
pub(super) fn slots(mut mask: u16) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let slot = mask.trailing_zeros() as usize;
        mask &= mask.checked_sub(1)?;
        Some(slot)
    })
}
