//! One grid as a picture, with a title above it and words below.
//!
//! ```
//! use sudoku::grid::Digits;
//! use sudoku::render::svg::Picture;
//!
//! let picture = Picture::new(Some("Rows & columns"))?.grid(&Digits::EMPTY.into());
//! assert!(picture.contains("Rows &amp; columns"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use super::drawing::{Drawing, Face};
use super::font::{self, Block, TitleError, check_title};

use super::sentence::Notation;
use super::square::Square;
use super::{Reveal, Teller, file, sketch, step};
use crate::engine;
use crate::grid::Grid;
use crate::logic::Step;
use crate::variant::Variant;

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

    /// Has [`position`](Self::position) and a hint's job write a PNG in place of an SVG.
    #[cfg(feature = "pictures")]
    pub fn in_png(self) -> Result<Self, TitleError> {
        check_title(self.title.as_deref().unwrap_or_default(), font::has)?;
        Ok(Self { is_png: true, ..self })
    }

    /// The position as SVG, with its pencil marks if it has any.
    pub fn grid(self, grid: &Grid) -> String {
        file::svg::write(&self.of_position(&grid.into()))
    }

    /// The position as SVG with a step drawn on it, as far as that is revealed, above a legend and
    /// the step in words.
    pub fn step(self, grid: &Grid, step: &Step, reveal: Reveal) -> String {
        let teller = Teller { puzzle: &grid.into(), notation: Notation::Words, is_full: false };
        file::svg::write(&self.of_step(teller, &engine::Step::classic(grid, step), reveal))
    }

    /// The file that shows a position of any puzzle. Unusual rules stand in words below it.
    pub fn position(&self, position: &Variant) -> Vec<u8> {
        self.file(&self.of_position(position))
    }

    pub(crate) fn file(&self, drawing: &Drawing) -> Vec<u8> {
        #[cfg(feature = "pictures")]
        if self.is_png {
            return file::png::write(drawing);
        }
        file::svg::write(drawing).into()
    }

    fn of_position(&self, position: &Variant) -> Drawing {
        let side = step::SIDE;
        let mut figure = Drawing { size: (side, side), ..Drawing::default() };
        sketch::draw(&mut figure, Square { corner: (0.0, 0.0), side }, position);
        self.framed(figure, &position.unusual_rules())
    }

    pub(crate) fn of_step(&self, teller: Teller, step: &engine::Step, reveal: Reveal) -> Drawing {
        let words = Teller { is_full: false, ..teller }.text(step, reveal);
        let caption =
            if reveal == Reveal::All { format!("{}: {words}", step.technique()) } else { words };
        let mut lines = Block::wrapped(&caption, Face::Mark, step::SMALL, step::SIDE).lines;
        if let count @ CAPTION_LINES.. = lines.len() {
            lines.splice(CAPTION_LINES - 3..count - 2, ["...".to_owned()]);
        }
        self.framed(teller.drawing(step, reveal), &lines.join("\n"))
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
