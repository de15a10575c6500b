//! Between the two cores: a classic grid as a position with no clues, and back.

use crate::grid::{Cell, DigitSet, Grid};
use crate::variant::{Shape, Spot, Variant};

impl From<&Grid> for Variant {
    fn from(grid: &Grid) -> Self {
        let mut position = Self::blank(Shape::usual(9));
        position.values = grid.digits().into();
        position.entries = grid.entries().into();
        if grid.has_marks() {
            for cell in Cell::all().filter(|&cell| grid.digit(cell).is_none()) {
                position.pencilling.candidates.insert(cell.into(), grid.candidates(cell).bits());
            }
        }
        position
    }
}

impl Variant {
    /// The same position for the classic core, if it has the classic size and rules.
    pub fn grid(&self) -> Option<Grid> {
        let digits = self.values.digits().filter(|_| self.is_plain())?;
        let mut grid = Grid::new(digits, self.givens().digits()?.filled());
        for cell in Cell::all() {
            grid.eliminate(
                cell,
                DigitSet::ALL - DigitSet::from_bits(self.allowed(Spot::from(cell))),
            );
        }
        Some(grid)
    }
}
