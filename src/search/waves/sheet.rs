//! Many positions, one to a bit, and the counting that is done on their planes.

use crate::search::simd::plane::{MOST_LANES, Plane};

/// The candidates of a box, by cell and then by digit.
pub type Square<P> = [[P; 9]; 9];

/// Something for each cell, by box and then by place in the box.
pub type Cells<T> = [[T; 9]; 9];

/// A position in each lane: a plane for each digit in each cell.
pub struct Sheet<P> {
    pub boxes: [Square<P>; 9],
    /// Which puzzle of the batch each position comes from.
    pub puzzles: [u32; MOST_LANES],
}

impl<P: Plane> Sheet<P> {
    pub fn new() -> Box<Self> {
        Box::new(Self { boxes: [[[P::ZERO; 9]; 9]; 9], puzzles: [0; MOST_LANES] })
    }

    /// Fills the upper half of its lanes with the lower half of another's.
    #[inline(always)]
    pub fn take_half_from(&mut self, other: &Self) {
        let planes = self.boxes.as_flattened_mut().as_flattened_mut();
        for (own, other) in planes.iter_mut().zip(other.boxes.as_flattened().as_flattened()) {
            *own = halves(*own, *other);
        }
        self.puzzles[P::LANES / 2..P::LANES].copy_from_slice(&other.puzzles[..P::LANES / 2]);
    }
}

/// The lower halves of two planes, side by side.
#[inline(always)]
pub fn halves<P: Plane>(mut first: P, second: P) -> P {
    first.words_mut()[P::WORDS / 2..].copy_from_slice(&second.words()[..P::WORDS / 2]);
    first
}

/// The other two boxes of each box's band, and the other two of its stack.
pub const NEIGHBOURS: [[usize; 4]; 9] = [
    [1, 2, 3, 6],
    [2, 0, 4, 7],
    [0, 1, 5, 8],
    [4, 5, 6, 0],
    [5, 3, 7, 1],
    [3, 4, 8, 2],
    [7, 8, 0, 3],
    [8, 6, 1, 4],
    [6, 7, 2, 5],
];

/// Which rows and which columns of a box have something.
#[derive(Clone, Copy)]
pub struct Lines<P> {
    pub rows: [P; 3],
    pub columns: [P; 3],
}

impl<P: Plane> Lines<P> {
    pub const NONE: Self = Self { rows: [P::ZERO; 3], columns: [P::ZERO; 3] };

    /// The lines of the cells that have it.
    #[inline(always)]
    pub fn of(cells: [P; 9]) -> Self {
        let mut lines = Self::NONE;
        for (cell, &has_it) in cells.iter().enumerate() {
            lines.add(cell, has_it);
        }
        lines
    }

    #[inline(always)]
    pub fn add(&mut self, cell: usize, has_it: P) {
        self.rows[cell / 3] |= has_it;
        self.columns[cell % 3] |= has_it;
    }

    /// Where more than one cell has it.
    #[inline(always)]
    pub fn has_several(&self) -> P {
        two_of(self.rows) | two_of(self.columns)
    }
}

/// Where at least two of three are true.
#[inline(always)]
pub fn two_of<P: Plane>([first, second, third]: [P; 3]) -> P {
    first & second | (first | second) & third
}

/// A count that stops at `N`: its planes say where there is at least one, at least two, and so on.
#[derive(Clone, Copy)]
pub struct Tally<P, const N: usize>(pub [P; N]);

impl<P: Plane, const N: usize> Tally<P, N> {
    pub const ZERO: Self = Self([P::ZERO; N]);

    #[inline(always)]
    pub fn of(planes: [P; 9]) -> Self {
        let mut tally = Self::ZERO;
        for plane in planes {
            tally.add(plane);
        }
        tally
    }

    #[inline(always)]
    pub fn add(&mut self, one_more: P) {
        for count in (1..N).rev() {
            let reached = self.0[count - 1] & one_more;
            self.0[count] |= reached;
        }
        self.0[0] |= one_more;
    }
}

/// The array of an expression's values at 0 to 8. Unlike a closure, it is sure to be compiled for
/// the instructions of the code around it.
macro_rules! nine {
    (|$at:ident| $value:expr) => {{
        let mut values = [P::ZERO; 9];
        #[allow(clippy::needless_range_loop)]
        for $at in 0..9 {
            values[$at] = $value;
        }
        values
    }};
}
pub(super) use nine;
