use crate::check::{self, Conflict, Mistakes};
use crate::grid::{Cell, CellSet, Digit, Grid, House};
use crate::search::{self, Solutions};

/// Why a position cannot be solved as it stands. It displays as the reason, and names no right
/// digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// The player has gone wrong.
    #[error("{0}")]
    Mistakes(Mistakes),
    /// A digit repeats; this is the first such conflict.
    #[error("no solution: {0}")]
    Conflict(Conflict),
    /// A cell sees all nine digits.
    #[error("no solution: no digit fits in {0}")]
    NoDigit(Cell),
    /// A digit cannot go anywhere in a house.
    #[error("no solution: {0} has no place for {1}")]
    NoPlace(House, Digit),
    /// The digits have solutions, but none that the pencil marks allow.
    #[error("no solution: the pencil marks rule out every way to fill the grid")]
    Marks,
    /// The digits have solutions, but the pencil marks of a blank cell leave it none.
    #[error("no solution: the pencil marks leave no candidate in {0}")]
    NoMark(Cell),
    /// The trouble lies deeper.
    #[error("no solution: no rule is broken yet, but every way to fill the grid breaks one")]
    Hidden,
}

impl Obstacle {
    /// The plainest reason for a grid that is known to have no solution.
    pub fn of_unsolvable(grid: &Grid) -> Self {
        if let Some(&conflict) = check::conflicts(grid.digits()).first() {
            return Self::Conflict(conflict);
        }
        let plain = Grid::from(*grid.digits());
        if grid.has_marks() && search::solve(&plain) != Solutions::None {
            let is_empty =
                |&cell: &Cell| grid.digit(cell).is_none() && grid.candidates(cell).is_empty();
            return Cell::all().find(is_empty).map_or(Self::Marks, Self::NoMark);
        }
        let can_hold = |cell: Cell, digit: Digit| {
            plain.digit(cell) == Some(digit) || plain.candidates(cell).contains(digit)
        };
        let no_digit = Cell::all().find(|&cell| !Digit::all().any(|digit| can_hold(cell, digit)));
        let mut needs =
            House::all().flat_map(|house| Digit::all().map(move |digit| (house, digit)));
        let mut no_place = || {
            needs.find(|&(house, digit)| !house.cells().iter().any(|cell| can_hold(cell, digit)))
        };
        no_digit
            .map(Self::NoDigit)
            .or_else(|| no_place().map(|(house, digit)| Self::NoPlace(house, digit)))
            .unwrap_or(Self::Hidden)
    }

    /// The cells to look at.
    pub fn cells(&self) -> CellSet {
        match *self {
            Self::Mistakes(mistakes) => mistakes.cells(),
            Self::Conflict(conflict) => conflict.cells,
            Self::NoDigit(cell) | Self::NoMark(cell) => cell.into(),
            Self::NoPlace(house, _) => house.cells(),
            Self::Marks | Self::Hidden => CellSet::EMPTY,
        }
    }
}
