//! One grid as a picture, with a title above it and words below.

use super::drawing::{Drawing, Face};
use super::font::{self, Block, TitleError, check_title};
use super::pdf::Sheet;
use super::sentence::Notation;
use super::square::Square;
use super::{Reveal, file, step, variant};
use crate::grid::Grid;
use crate::logic::Step;
use crate::variant::{Variant, teach};

const MARGIN: f32 = 12.0;
const HEADING: f32 = 44.0;
const TITLE_SIZE: f32 = 26.0;
/// A step with more lines, such as a forcing chain, gives its opening and its result.
const CAPTION_LINES: usize = 14;

/// A picture that is ready for its grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    title: Option<String>,
    is_png: bool,
}

impl Picture {
    pub(super) const PLAIN: Self = Self { title: None, is_png: false };

    /// A blank picture, with a title above the grid if there is one.
    pub fn new(title: Option<&str>) -> Result<Self, TitleError> {
        // XML has no way to write these two.
        check_title(title.unwrap_or_default(), |symbol| {
            !matches!(symbol, '\u{fffe}' | '\u{ffff}')
        })?;
        let title = title.filter(|title| !title.trim().is_empty()).map(str::to_owned);
        Ok(Self { title, is_png: false })
    }

    /// Has [`sheet`](Self::sheet) and a hint's job write a PNG in place of an SVG.
    #[cfg(feature = "pictures")]
    pub fn in_png(self) -> Result<Self, TitleError> {
        check_title(self.title.as_deref().unwrap_or_default(), font::has)?;
        Ok(Self { is_png: true, ..self })
    }

    /// The position as SVG, with its pencil marks if it has any.
    pub fn grid(self, grid: &Grid) -> String {
        file::svg::write(&self.of_grid(grid))
    }

    /// The position as SVG with a step drawn on it, as far as that is revealed, above a legend and
    /// the step in words.
    pub fn step(self, grid: &Grid, step: &Step, reveal: Reveal) -> String {
        file::svg::write(&self.of_step(grid, step, reveal, Notation::Words))
    }

    /// The file that shows a puzzle of any kind. A variant has its rules in words below it.
    pub fn sheet(&self, sheet: &Sheet) -> Vec<u8> {
        self.file(&match sheet.variant() {
            Some(puzzle) => self.of_variant(puzzle, None, &puzzle.legend()),
            None => self.of_grid(&sheet.grid),
        })
    }

    pub(crate) fn file(&self, drawing: &Drawing) -> Vec<u8> {
        #[cfg(feature = "pictures")]
        if self.is_png {
            return file::png::write(drawing);
        }
        file::svg::write(drawing).into()
    }

    pub(crate) fn of_grid(&self, grid: &Grid) -> Drawing {
        let (square, mut figure) = blank();
        square.draw(&mut figure, grid, grid.has_marks());
        self.framed(figure, "")
    }

    pub(crate) fn of_step(
        &self,
        grid: &Grid,
        step: &Step,
        reveal: Reveal,
        notation: Notation,
    ) -> Drawing {
        let words = notation.describe(step, reveal);
        let caption =
            if reveal == Reveal::All { format!("{}: {words}", step.technique) } else { words };
        let mut lines = Block::wrapped(&caption, Face::Mark, step::SMALL, step::SIDE).lines;
        if let count @ CAPTION_LINES.. = lines.len() {
            lines.splice(CAPTION_LINES - 3..count - 2, ["...".to_owned()]);
        }
        self.framed(step::draw(grid, step, reveal), &lines.join("\n"))
    }

    pub(crate) fn of_variant(
        &self,
        puzzle: &Variant,
        step: Option<(&teach::Step, Reveal)>,
        caption: &str,
    ) -> Drawing {
        let (square, mut figure) = blank();
        let step = step.map(|(step, reveal)| (step, reveal == Reveal::All));
        variant::draw(&mut figure, square, puzzle, step);
        self.framed(figure, caption)
    }

    /// A figure between its title and its caption, with a margin round them all.
    pub(super) fn framed(&self, figure: Drawing, caption: &str) -> Drawing {
        let ((width, height), mut drawing) = (figure.size, Drawing::default());
        let top = MARGIN + if self.title.is_some() { HEADING } else { 0.0 };
        if let Some(title) = &self.title {
            let size = TITLE_SIZE.min(width / font::width(title, Face::Given));
            drawing.centred(title, (MARGIN + width / 2.0, top - 18.0), size, Face::Given);
        }
        drawing.inset(figure, (MARGIN, top), 1.0);
        let words = Block::wrapped(caption, Face::Mark, step::SMALL, width);
        words.draw(&mut drawing, (MARGIN, top + height + MARGIN / 2.0));
        drawing.size = (width + 2.0 * MARGIN, top + height + words.height() + MARGIN);
        drawing.description = self.title.clone().unwrap_or_else(|| "Sudoku".to_owned());
        drawing
    }
}

/// An empty figure, and the square that fills it.
fn blank() -> (Square, Drawing) {
    let side = step::SIDE;
    (Square { corner: (0.0, 0.0), side }, Drawing { size: (side, side), ..Drawing::default() })
}
