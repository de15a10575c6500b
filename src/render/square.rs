//! A classic grid as lines and digits.

use super::drawing::{BLACK, Drawing, Face, Pen, Point};
use crate::grid::{Candidate, Cell, Grid};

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

    /// The corners of a cell.
    pub fn outline(self, cell: Cell) -> [Point; 4] {
        [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
            .map(|(across, down)| self.at(cell.column() as f32 + across, cell.row() as f32 + down))
    }

    /// The middle of a pencil mark.
    pub fn mark(self, Candidate { cell, digit }: Candidate) -> Point {
        let offset = |place: usize| 0.2 + 0.3 * place as f32;
        self.at(
            cell.column() as f32 + offset(digit.index() % 3),
            cell.row() as f32 + offset(digit.index() / 3),
        )
    }

    pub fn draw(self, drawing: &mut Drawing, grid: &Grid, with_marks: bool) {
        self.draw_lines(drawing);
        self.draw_digits(drawing, grid, with_marks);
    }

    pub fn draw_lines(self, drawing: &mut Drawing) {
        for line in 0..=9_u8 {
            let (place, width) = (f32::from(line), if line % 3 == 0 { 0.055 } else { 0.014 });
            let pen = Pen { is_round: false, ..Pen::round(BLACK, width * self.unit()) };
            // A line runs on by half its width, which squares the corners.
            let (start, end) = (-width / 2.0, 9.0 + width / 2.0);
            drawing.stroke(&[self.at(place, start), self.at(place, end)], pen);
            drawing.stroke(&[self.at(start, place), self.at(end, place)], pen);
        }
    }

    pub fn draw_digits(self, drawing: &mut Drawing, grid: &Grid, with_marks: bool) {
        for cell in Cell::all() {
            if let Some(digit) = grid.digit(cell) {
                let face = if grid.givens().contains(cell) { Face::Given } else { Face::Entry };
                let middle = self.at(cell.column() as f32 + 0.5, cell.row() as f32 + 0.5);
                drawing.in_the_middle(&digit.to_string(), middle, 0.62 * self.unit(), face);
            }
            for digit in grid.candidates(cell).iter().filter(|_| with_marks) {
                let at = self.mark(Candidate { cell, digit });
                drawing.in_the_middle(&digit.to_string(), at, 0.24 * self.unit(), Face::Mark);
            }
        }
    }
}
