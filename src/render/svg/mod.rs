//! One grid as an SVG picture.
//!
//! ```
//! use sudoku::grid::Digits;
//! use sudoku::render::svg::Picture;
//!
//! let picture = Picture::new(Some("Rows & columns"))?.grid(&Digits::EMPTY.into());
//! assert!(picture.contains("Rows &amp; columns"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod marks;
mod step;

use svg::node::element::{Group, Line, Polyline, Rectangle, Text, Title};
use svg::{Document, Node};

use super::picture::{Canvas, Face, Pen, Point, Square, TitleError, check_title, title_size};
use super::{Reveal, sentence, variant};
use crate::grid::Grid;
use crate::logic::Step;
use crate::variant::{Variant, teach};

const SIDE: f32 = 540.0;
const MARGIN: f32 = 12.0;
const HEADING: f32 = 44.0;
/// The room for the numbers of rows and columns.
const NUMBERS: f32 = 16.0;
/// The size of a caption's letters, the distance between its lines, and how many letters fit in
/// one.
const SMALL: f32 = 15.0;
const LEADING: f32 = 22.0;
const CAPTION_WIDTH: usize = 70;
/// A longer caption, such as a forcing chain's, gives its opening and its result.
const CAPTION_LINES: usize = 14;

/// A picture that is ready for its grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    title: Option<String>,
}

impl Picture {
    /// A blank picture, with a title above the grid if there is one.
    pub fn new(title: Option<&str>) -> Result<Self, TitleError> {
        // XML has no way to write these two.
        check_title(title.unwrap_or_default(), |symbol| {
            !matches!(symbol, '\u{fffe}' | '\u{ffff}')
        })?;
        Ok(Self { title: title.filter(|title| !title.trim().is_empty()).map(str::to_owned) })
    }

    /// The position, with its pencil marks if it has any.
    pub fn grid(self, grid: &Grid) -> String {
        let (square, mut drawing) =
            (Square { corner: (MARGIN, self.top()), side: SIDE }, Group::new());
        square.draw(&mut drawing, grid, grid.has_marks());
        self.finish(drawing, (SIDE + 2.0 * MARGIN, self.top() + SIDE + MARGIN), "Sudoku")
    }

    /// The position with a step drawn on it, as far as that is revealed, above a legend and the
    /// step in words.
    pub fn step(self, grid: &Grid, step: &Step, reveal: Reveal) -> String {
        let words = sentence::describe(step, reveal);
        let caption =
            if reveal == Reveal::All { format!("{}: {words}", step.technique) } else { words };
        let mut lines = textwrap::wrap(&caption, CAPTION_WIDTH);
        if lines.len() > CAPTION_LINES {
            lines.splice(CAPTION_LINES - 3..lines.len() - 2, ["...".into()]);
        }
        let (mut drawing, mut bottom) =
            step::draw(self.numbered_square(), grid, Some((step, reveal)));
        for line in lines {
            bottom += LEADING;
            drawing.append(label(&line, (MARGIN + NUMBERS, bottom)));
        }
        self.finish_numbered(drawing, bottom, "Sudoku")
    }

    /// A variant with its clues drawn, above its rules in words.
    pub fn variant(&self, puzzle: &Variant) -> String {
        self.variant_with(puzzle, None, &puzzle.legend())
    }

    /// A variant with a step drawn on it, as far as that is revealed, above the step's words.
    pub(crate) fn variant_step(
        &self,
        puzzle: &Variant,
        step: Option<(&teach::Step, &str)>,
        reveal: Reveal,
    ) -> String {
        let Some((step, words)) = step else { return self.variant(puzzle) };
        self.variant_with(puzzle, Some((step, reveal == Reveal::All)), words)
    }

    /// A variant with no words, for a page that has its own.
    pub(super) fn variant_figure(puzzle: &Variant, step: Option<&teach::Step>) -> String {
        Self { title: None }.variant_with(puzzle, step.map(|step| (step, true)), "")
    }

    fn variant_with(
        &self,
        puzzle: &Variant,
        step: Option<(&teach::Step, bool)>,
        caption: &str,
    ) -> String {
        let (mut drawing, mut bottom) = (Group::new(), self.top() + SIDE);
        variant::draw(
            &mut drawing,
            Square { corner: (MARGIN, self.top()), side: SIDE },
            puzzle,
            step,
        );
        for line in textwrap::wrap(caption, CAPTION_WIDTH).iter().filter(|line| !line.is_empty()) {
            bottom += LEADING;
            drawing.append(label(line, (MARGIN, bottom)));
        }
        self.finish(drawing, (SIDE + 2.0 * MARGIN, bottom + MARGIN), "Sudoku")
    }

    /// A position and its step with no words, for a page that has its own. With no step, it is just
    /// the numbered grid.
    pub(super) fn figure(grid: &Grid, step: Option<&Step>, description: &str) -> String {
        let picture = Self { title: None };
        let (drawing, bottom) =
            step::draw(picture.numbered_square(), grid, step.map(|step| (step, Reveal::All)));
        picture.finish_numbered(drawing, bottom, description)
    }

    fn top(&self) -> f32 {
        MARGIN + if self.title.is_some() { HEADING } else { 0.0 }
    }

    fn numbered_square(&self) -> Square {
        Square { corner: (MARGIN + NUMBERS, self.top() + NUMBERS), side: SIDE }
    }

    fn finish_numbered(&self, drawing: Group, bottom: f32, description: &str) -> String {
        self.finish(drawing, (SIDE + NUMBERS + 2.0 * MARGIN, bottom + MARGIN), description)
    }

    fn finish(&self, drawing: Group, (width, height): Point, description: &str) -> String {
        let mut document = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("role", "img")
            .set("font-family", "Helvetica, Arial, sans-serif")
            .set("text-anchor", "middle")
            .add(Title::new(self.title.as_deref().unwrap_or(description)))
            .add(Rectangle::new().set("width", width).set("height", height).set("fill", "white"));
        if let Some(title) = &self.title {
            document.append(text(
                title,
                (width / 2.0, self.top() - 18.0),
                title_size(title, SIDE, 26.0),
                Face::Given,
            ));
        }
        format!("{}\n", document.add(drawing))
    }
}

/// Small words that start at a point.
fn label(words: &str, at: Point) -> Text {
    text(words, at, SMALL, Face::Mark).set("text-anchor", "start")
}

/// A length to two decimals, which keeps the file short.
fn round(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

fn line(from: Point, to: Point, color: &str, width: f32) -> Line {
    let ends = Line::new()
        .set("x1", round(from.0))
        .set("y1", round(from.1))
        .set("x2", round(to.0))
        .set("y2", round(to.1));
    ends.set("stroke", color).set("stroke-width", round(width)).set("stroke-linecap", "square")
}

fn text(content: &str, (x, y): Point, size: f32, face: Face) -> Text {
    let [red, green, blue] = face.rgb();
    let text =
        Text::new(content).set("x", round(x)).set("y", round(y)).set("font-size", round(size));
    let text = text.set("fill", format!("#{red:02x}{green:02x}{blue:02x}"));
    if face == Face::Given { text.set("font-weight", "bold") } else { text }
}

impl Canvas for Group {
    fn line(&mut self, from: Point, to: Point, width: f32) {
        self.append(line(from, to, "black", width));
    }

    fn stroke(
        &mut self,
        points: &[Point],
        Pen { colour: [red, green, blue], width, dash, is_round }: Pen,
    ) {
        let points: Vec<f32> = points.iter().flat_map(|&(x, y)| [round(x), round(y)]).collect();
        let mut line = Polyline::new()
            .set("points", points)
            .set("fill", "none")
            .set("stroke-width", round(width));
        line.assign("stroke", format!("#{red:02x}{green:02x}{blue:02x}"));
        if is_round {
            line = line.set("stroke-linecap", "round").set("stroke-linejoin", "round");
        }
        self.append(if dash > 0.0 { line.set("stroke-dasharray", round(dash)) } else { line });
    }

    fn centred(&mut self, content: &str, at: Point, size: f32, face: Face) {
        self.append(text(content, at, size, face));
    }
}
