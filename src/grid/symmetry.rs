use super::{Cell, CellSet, by_name};

/// A symmetry that the givens of a puzzle can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// The same on both sides of the diagonal from r1c1 to r9c9.
    Diagonal,
    /// The same on both sides of the diagonal from r1c9 to r9c1.
    Antidiagonal,
}

by_name!(Symmetry, "a symmetry, such as rotate180");

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] = &[
        Self::None,
        Self::Rotate180,
        Self::Rotate90,
        Self::Mirror,
        Self::Flip,
        Self::Diagonal,
        Self::Antidiagonal,
    ];

    /// The name that the command line uses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rotate180 => "rotate180",
            Self::Rotate90 => "rotate90",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::Diagonal => "diagonal",
            Self::Antidiagonal => "antidiagonal",
        }
    }

    /// Whether a pattern of cells has this symmetry.
    pub fn holds_for(self, cells: CellSet) -> bool {
        cells.iter().all(|cell| cells.contains(self.image(cell)))
    }

    /// The symmetry of a pattern of cells. Of several, it is the quarter turn or else the first.
    pub fn of(cells: CellSet) -> Self {
        Self::best(|symmetry| symmetry.holds_for(cells))
    }

    /// The most telling symmetry that passes a test.
    pub(crate) fn best(holds: impl Fn(Self) -> bool) -> Self {
        let mut preferred = [Self::Rotate90].into_iter().chain(Self::ALL[1..].iter().copied());
        preferred.find(|&symmetry| holds(symmetry)).unwrap_or(Self::None)
    }

    /// Each group of cells that are given or blank together, in reading order.
    pub(crate) fn orbits(self) -> Vec<CellSet> {
        Cell::all()
            .filter(|&cell| self.orbit(cell).first() == Some(cell))
            .map(|cell| self.orbit(cell))
            .collect()
    }

    /// The cells that must be given or blank together with this one.
    fn orbit(self, cell: Cell) -> CellSet {
        std::iter::successors(Some(cell), |&cell| Some(self.image(cell))).take(4).collect()
    }

    fn image(self, cell: Cell) -> Cell {
        let (row, column) = self.moved((cell.row(), cell.column()), 9);
        Cell::at(9 * row + column)
    }

    /// Where it takes the cell at a row and a column, in a grid of any size.
    pub(crate) const fn moved(self, (row, column): (usize, usize), size: usize) -> (usize, usize) {
        let last = size - 1;
        match self {
            Self::None => (row, column),
            Self::Rotate180 => (last - row, last - column),
            Self::Rotate90 => (column, last - row),
            Self::Mirror => (row, last - column),
            Self::Flip => (last - row, column),
            Self::Diagonal => (column, row),
            Self::Antidiagonal => (last - column, last - row),
        }
    }
}
