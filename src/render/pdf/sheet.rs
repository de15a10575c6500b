//! One puzzle of a booklet, and what is known of it.

use crate::format::Puzzle;
use crate::grid::{Digits, Grid};
use crate::logic::{Difficulty, Level};
use crate::render::drawing::Drawing;
use crate::render::square::Square;
use crate::render::variant;
use crate::variant::Variant;

/// One puzzle of a booklet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sheet {
    /// The position to print.
    pub grid: Grid,
    /// The level to print beside its number.
    pub level: Option<Level>,
    /// The rating, for a caption.
    pub rating: Option<Difficulty>,
    /// The grid to print in the answer section. With no answers there is no such section.
    pub answer: Option<Grid>,
    /// A variant and its answer, which are printed in place of those grids.
    variant: Option<Box<(Variant, Option<Variant>)>>,
    pub(super) fields: Vec<(String, String)>,
}

/// What stands in one place of a page.
#[derive(Clone, Copy)]
pub(super) enum Figure<'a> {
    Classic(&'a Grid),
    Variant(&'a Variant),
}

impl Sheet {
    /// A puzzle with no level and no answer.
    pub const fn new(grid: Grid) -> Self {
        Self { grid, level: None, rating: None, answer: None, variant: None, fields: Vec::new() }
    }

    /// A variant with no level, and with its answer if it is to have one.
    pub fn of_variant(puzzle: Variant, answer: Option<Variant>) -> Self {
        Self { variant: Some(Box::new((puzzle, answer))), ..Self::new(Digits::EMPTY.into()) }
    }

    /// Takes the named fields of a puzzle's record, for a caption.
    pub fn with_fields_of(self, puzzle: &Puzzle) -> Self {
        let fields = puzzle.original().into_iter().flat_map(|record| record.fields());
        let fields = fields.map(|(name, value)| (name.to_owned(), value.into_owned())).collect();
        Self { fields, ..self }
    }

    pub(crate) fn variant(&self) -> Option<&Variant> {
        self.variant.as_ref().map(|both| &both.0)
    }

    pub(super) fn clues(&self) -> usize {
        self.variant().map_or(self.grid.givens().len(), |puzzle| puzzle.givens().filled().len())
    }

    pub(super) fn puzzle_figure(&self) -> Figure<'_> {
        self.variant().map_or(Figure::Classic(&self.grid), Figure::Variant)
    }

    pub(super) fn answer_figure(&self) -> Option<Figure<'_>> {
        let of_variant = self.variant.as_ref().and_then(|both| both.1.as_ref());
        of_variant.map(Figure::Variant).or(self.answer.as_ref().map(Figure::Classic))
    }
}

impl Figure<'_> {
    pub fn draw(self, drawing: &mut Drawing, square: Square) {
        match self {
            Self::Classic(grid) => square.draw(drawing, grid, grid.has_marks()),
            Self::Variant(puzzle) => variant::draw(drawing, square, puzzle, None),
        }
    }
}
