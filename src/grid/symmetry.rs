use super::{Cell, CellSet};

/// A symmetry that the givens of a puzzle can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// No symmetry.
    None,
    /// The same after half a turn.
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// The same on the left as on the right.
    Mirror,
    /// The same at the top as at the bottom.
    Flip,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] = &[Self::None, Self::Rotate180, Self::Rotate90, Self::Mirror, Self::Flip];

    /// The name that the command line uses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rotate180 => "rotate180",
            Self::Rotate90 => "rotate90",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
        }
    }

    /// Whether a pattern of cells has this symmetry.
    pub fn holds_for(self, cells: CellSet) -> bool {
        cells.iter().all(|cell| cells.contains(self.image(cell)))
    }

    /// The cells that must be given or blank together with this one.
    pub(crate) fn orbit(self, cell: Cell) -> CellSet {
        std::iter::successors(Some(cell), |&cell| Some(self.image(cell))).take(4).collect()
    }

    fn image(self, cell: Cell) -> Cell {
        let (row, column) = (cell.row(), cell.column());
        Cell::at(match self {
            Self::None => cell.index(),
            Self::Rotate180 => 80 - cell.index(),
            Self::Rotate90 => 9 * column + 8 - row,
            Self::Mirror => 9 * row + 8 - column,
            Self::Flip => 9 * (8 - row) + column,
        })
    }
}
