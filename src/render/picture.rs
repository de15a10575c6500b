//! A grid as lines and digits, on any canvas. `y` grows downwards.

use crate::grid::{Candidate, Cell, Grid};

pub type Point = (f32, f32);

/// How a digit is set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Face {
    /// Bold and black.
    Given,
    /// Regular and blue.
    Entry,
    /// Regular and grey.
    Mark,
}

impl Face {
    pub const fn rgb(self) -> [u8; 3] {
        match self {
            Self::Given => [0x00, 0x00, 0x00],
            Self::Entry => [0x1a, 0x56, 0xb0],
            Self::Mark => [0x44, 0x44, 0x44],
        }
    }
}

/// How a stroke is drawn. With a `dash` of 0 it is whole.
#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: [u8; 3],
    pub width: f32,
    pub dash: f32,
    /// Whether its ends and corners are round. They are otherwise cut off square at its points.
    pub is_round: bool,
}

pub trait Canvas {
    fn stroke(&mut self, points: &[Point], pen: Pen);
    /// A black line with square ends.
    fn line(&mut self, from: Point, to: Point, width: f32);
    /// A few digits or letters, whose baseline has its middle at `at`.
    fn centred(&mut self, text: &str, at: Point, size: f32, face: Face);
}

/// Where a grid lies on a canvas.
#[derive(Clone, Copy)]
pub struct Square {
    pub corner: Point,
    pub side: f32,
}

impl Square {
    /// The side of one cell.
    pub fn unit(self) -> f32 {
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

    pub fn draw(self, canvas: &mut impl Canvas, grid: &Grid, with_marks: bool) {
        self.draw_lines(canvas);
        self.draw_digits(canvas, grid, with_marks);
    }

    pub fn draw_lines(self, canvas: &mut impl Canvas) {
        for line in 0..=9_u8 {
            let (place, width) =
                (f32::from(line), self.unit() * if line % 3 == 0 { 0.055 } else { 0.014 });
            canvas.line(self.at(place, 0.0), self.at(place, 9.0), width);
            canvas.line(self.at(0.0, place), self.at(9.0, place), width);
        }
    }

    pub fn draw_digits(self, canvas: &mut impl Canvas, grid: &Grid, with_marks: bool) {
        let mut centred = |digit: char, (x, y): Point, share: f32, face| {
            /// The height of a digit in Helvetica, as a share of the font size.
            const DIGIT_HEIGHT: f32 = 0.71;
            let size = share * self.unit();
            canvas.centred(&digit.to_string(), (x, y + DIGIT_HEIGHT * size / 2.0), size, face);
        };
        for cell in Cell::all() {
            if let Some(digit) = grid.digit(cell) {
                let face = if grid.givens().contains(cell) { Face::Given } else { Face::Entry };
                centred(
                    digit.to_char(),
                    self.at(cell.column() as f32 + 0.5, cell.row() as f32 + 0.5),
                    0.62,
                    face,
                );
            }
            for digit in grid.candidates(cell).iter().filter(|_| with_marks) {
                centred(digit.to_char(), self.mark(Candidate { cell, digit }), 0.24, Face::Mark);
            }
        }
    }
}

/// A title that a picture cannot show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TitleError {
    /// It has this character.
    #[error("the title has the character {0:?}, which the font cannot show")]
    Character(char),
    /// It has too many.
    #[error("the title is longer than {LONGEST_TITLE} characters")]
    TooLong,
}

const LONGEST_TITLE: usize = 100;

/// Checks that a title is short enough, and that `can_show` each of its characters.
pub fn check_title(title: &str, can_show: impl Fn(char) -> bool) -> Result<(), TitleError> {
    match title.chars().find(|&symbol| symbol.is_control() || !can_show(symbol)) {
        Some(symbol) => Err(TitleError::Character(symbol)),
        None if title.chars().count() > LONGEST_TITLE => Err(TitleError::TooLong),
        None => Ok(()),
    }
}

/// A font size of at most `largest` at which a bold title fits in `width`, by a generous guess at
/// each letter.
pub fn title_size(title: &str, width: f32, largest: f32) -> f32 {
    let ems = |symbol: char| match symbol {
        'm' | 'w' | '%' => 0.9,
        ' ' | 'a'..='z' | '0'..='9' | '.' | ',' => 0.62,
        _ => 1.0,
    };
    largest.min(width / title.chars().map(ems).sum::<f32>().max(1.0))
}
