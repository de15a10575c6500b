//! Where a grid lies, and where the pencil marks of a classic one do.

use super::drawing::Point;
use crate::grid::Candidate;

/// Where a grid lies in a drawing.
#[derive(Clone, Copy)]
pub struct Square {
    pub corner: Point,
    pub side: f32,
}

impl Square {
    /// The side of one cell.
    fn unit(self) -> f32 {
        self.side / 9.0
    }

    /// The point that is so many cells across and down.
    pub fn at(self, across: f32, down: f32) -> Point {
        (self.corner.0 + across * self.unit(), self.corner.1 + down * self.unit())
    }

    /// The middle of a pencil mark.
    pub fn mark(self, Candidate { cell, digit }: Candidate) -> Point {
        let offset = |place: usize| 0.2 + 0.3 * place as f32;
        self.at(
            cell.column() as f32 + offset(digit.index() % 3),
            cell.row() as f32 + offset(digit.index() / 3),
        )
    }
}
