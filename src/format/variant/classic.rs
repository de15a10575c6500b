//! Between the two cores: a 9x9 grid as a variant with no rules of its own, and back.

use crate::grid::{Cell, Digits, Grid};
use crate::variant::{Rule, Shape, Spot, Values, Variant, rules};

impl From<&Grid> for Variant {
    fn from(grid: &Grid) -> Self {
        let digits: &[u8; 81] = grid.digits().as_ref();
        let spot = |cell: Cell| Spot::at(cell.row() as u8, cell.column() as u8);
        let entries = grid.entries().iter().map(spot).collect();
        Self { values: Values::of(9, *digits), entries, ..Self::blank(Shape::usual(9)) }
    }
}

impl Variant {
    /// A classic position, with a rule for each cell that has lost some of its pencil marks.
    pub(crate) fn with_marks(grid: &Grid) -> Self {
        let mut puzzle = Self::from(grid);
        for (cell, spot) in Cell::all()
            .zip(puzzle.shape.spots())
            .filter(|(cell, _)| grid.has_marks() && grid.digit(*cell).is_none())
        {
            let numbers = grid.candidates(cell).iter().map(|digit| digit.get().into()).collect();
            puzzle.rules.push(Rule { kind: &rules::ALLOWED, numbers, cells: vec![spot] });
        }
        puzzle
    }
}

/// The position and the givens of a puzzle that is classic after all.
pub fn as_classic(puzzle: &Variant) -> Option<(Grid, Digits)> {
    let digits = |values: &Values| values.to_string().parse::<Digits>().ok();
    (puzzle.size() == 9 && puzzle.is_plain()).then_some(())?;
    let givens = digits(&puzzle.givens())?;
    Some((Grid::new(digits(puzzle.values())?, givens.filled()), givens))
}
