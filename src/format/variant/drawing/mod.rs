//! Clues that are only drawn, in SudokuPad's links and among those of f-puzzles and SudokuMaker.
//!
//! Each reader gathers its program's strokes, shapes and outlines in a [`Drawing`]. `marks` sorts those into
//! kinds of mark, and `meaning` gives each kind the rule that convention and the setter's words say. What is
//! left over is a doubt, and so is all that was read in this way.

mod lines;
mod marks;
mod meaning;
mod paint;
mod shapes;

pub use self::paint::Paint;
use super::Fault;
use crate::variant::{Spot, Variant};

/// The most strokes, shapes and outlines of one drawing. A 16x16 grid with a dot on every side has 480.
const MOST_PIECES: usize = 4096;

/// A place, in cells from the grid's top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub down: f32,
    pub across: f32,
}

impl Place {
    pub fn middle_of(row: i32, column: i32) -> Self {
        Self { down: row as f32 + 0.5, across: column as f32 + 0.5 }
    }

    /// The row and the column that it lies in, which may be outside the grid.
    fn square(self) -> (i32, i32) {
        /// No clue lies further out than this, and the bound keeps walks between two places short.
        const FARTHEST: f32 = 40.0;
        let line = |length: f32| length.clamp(-FARTHEST, FARTHEST).floor() as i32;
        (line(self.down), line(self.across))
    }

    fn cell(self, puzzle: &Variant) -> Option<Spot> {
        let (row, column) = self.square();
        puzzle.shape.spot(row, column)
    }

    fn distance_to(self, other: Self) -> f32 {
        (self.down - other.down).hypot(self.across - other.across)
    }

    /// Whether it lies on a line between rows, and whether on one between columns.
    fn on_lines(self) -> (bool, bool) {
        let is_whole = |length: f32| (length - length.round()).abs() < 0.2;
        (is_whole(self.down), is_whole(self.across))
    }
}

#[derive(Clone, Debug)]
pub struct Stroke {
    pub points: Vec<Place>,
    pub paint: Paint,
    pub has_arrowhead: bool,
}

/// A circle, a rectangle or a text, or one of those shapes with a text in it.
#[derive(Clone, Debug)]
pub struct Shape {
    pub middle: Place,
    pub width: f32,
    pub height: f32,
    pub is_round: bool,
    /// In degrees clockwise.
    pub angle: f32,
    pub fill: Paint,
    pub border: Paint,
    pub text: String,
}

impl Shape {
    pub fn of_text(middle: Place, text: String) -> Self {
        let paint = Paint::NONE;
        Self {
            middle,
            width: 0.0,
            height: 0.0,
            is_round: false,
            angle: 0.0,
            fill: paint,
            border: paint,
            text,
        }
    }

    pub fn of_shade(middle: Place, fill: Paint) -> Self {
        Self { width: 1.0, height: 1.0, fill, ..Self::of_text(middle, String::new()) }
    }
}

/// A cage that its program gives no meaning.
#[derive(Clone, Debug)]
pub struct Outline {
    pub cells: Vec<Spot>,
    pub text: String,
}

#[derive(Default)]
pub struct Drawing {
    pub strokes: Vec<Stroke>,
    pub shapes: Vec<Shape>,
    pub outlines: Vec<Outline>,
}

impl Drawing {
    /// Gives a puzzle the rules that this drawing and the setter's `words` stand for.
    pub fn add_to(self, puzzle: &mut Variant, words: Option<String>) -> Result<(), Fault> {
        if self.strokes.iter().map(|stroke| stroke.points.len() / 8 + 1).sum::<usize>()
            + self.shapes.len()
            + self.outlines.len()
            > MOST_PIECES
        {
            return Err("the puzzle has more than 4,096 drawings".to_owned());
        }
        let marks = marks::gather(self, puzzle);
        if let Some(words) = words {
            puzzle.set_words(words);
        }
        meaning::add(puzzle, marks)
    }
}
