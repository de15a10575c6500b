//! One grid as an SVG picture.

use svg::node::element::{Circle, Line, Marker, Path, Rectangle, Text, Title};
use svg::{Document, Node};

use super::picture::{Canvas, Face, Point, Square, TitleError, check_title, title_size};
use super::{Focus, Reveal};
use crate::grid::{Candidate, Grid};
use crate::logic::{Link, Proof, Reason, Step};

const SIDE: f32 = 540.0;
const MARGIN: f32 = 12.0;
const HEADING: f32 = 44.0;
/// The radius of the disc behind a marked candidate.
const DISC: f32 = 8.5;
const ARROW_COLOR: &str = "#c2410c";

/// A picture that is ready for its grid.
#[derive(Clone, Debug)]
pub struct Picture {
    document: Document,
    top: f32,
}

impl Picture {
    /// A blank picture, with a title above the grid if there is one.
    pub fn new(title: Option<&str>) -> Result<Self, TitleError> {
        let title = title.filter(|title| !title.trim_matches(' ').is_empty());
        let top = MARGIN + if title.is_some() { HEADING } else { 0.0 };
        let (width, height) = (SIDE + 2.0 * MARGIN, top + SIDE + MARGIN);
        let mut document = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", "Helvetica, Arial, sans-serif")
            .set("text-anchor", "middle")
            .add(Title::new(title.unwrap_or("Sudoku")))
            .add(Rectangle::new().set("width", width).set("height", height).set("fill", "white"));
        if let Some(title) = title {
            // XML has no way to write these two.
            check_title(title, |symbol| !matches!(symbol, '\u{fffe}' | '\u{ffff}'))?;
            document.append(text(title, (width / 2.0, top - 18.0), title_size(title, SIDE, 26.0), Face::Given));
        }
        Ok(Self { document, top })
    }

    /// The position, with its pencil marks if it has any.
    pub fn grid(mut self, grid: &Grid) -> String {
        self.square().draw(&mut self.document, grid, grid.has_marks());
        format!("{}\n", self.document)
    }

    /// The position with a step drawn on it, as far as that is revealed. Strong links are solid arrows,
    /// and weak links dashed.
    pub fn step(mut self, grid: &Grid, step: &Step, reveal: Reveal) -> String {
        let (square, focus) = (self.square(), Focus::of(step, grid, reveal));
        for cell in focus.cells.iter() {
            let (x, y) = square.at(cell.column() as f32, cell.row() as f32);
            let shade =
                Rectangle::new().set("x", x).set("y", y).set("width", square.unit()).set("height", square.unit());
            self.document.append(shade.set("fill", "#fef6d5"));
        }
        for (candidates, fill, outline) in [
            (&focus.pattern, "#bfdbfe", "none"),
            (&focus.placements, "#86efac", "black"),
            (&focus.eliminations, "#fecaca", "none"),
        ] {
            for &candidate in candidates {
                let (x, y) = square.mark(candidate);
                self.document.append(
                    Circle::new().set("cx", x).set("cy", y).set("r", DISC).set("fill", fill).set("stroke", outline),
                );
            }
        }
        square.draw(&mut self.document, grid, reveal == Reveal::All || grid.has_marks());
        for &candidate in &focus.eliminations {
            let (x, y) = square.mark(candidate);
            self.document.append(line((x - 6.0, y + 6.0), (x + 6.0, y - 6.0), "#b91c1c", 1.6));
        }
        if reveal == Reveal::All {
            self.arrows(&step.proof);
        }
        format!("{}\n", self.document)
    }

    fn square(&self) -> Square {
        Square { corner: (MARGIN, self.top), side: SIDE }
    }

    fn arrows(&mut self, proof: &Proof) {
        let head = Marker::new().set("id", "head").set("viewBox", (0, 0, 10, 10)).set("refX", 9).set("refY", 5);
        let head = head.set("markerWidth", 6).set("markerHeight", 6).set("orient", "auto");
        self.document.append(head.add(Path::new().set("d", "M0,1 L10,5 L0,9 z").set("fill", ARROW_COLOR)));
        for links in proof.branches() {
            for link in links {
                link.premises.iter().for_each(|&premise| {
                    self.arrow(&links[premise], link, matches!(link.reason, Reason::Remaining(_)))
                });
            }
        }
        if let Proof::Chain { links, closed: Some(_) } = proof {
            self.arrow(&links[links.len() - 1], &links[0], false);
        }
    }

    /// An arrow that bows to one side, so that it passes the marks in its line rather than through them.
    fn arrow(&mut self, from: &Link, to: &Link, is_strong: bool) {
        let mark = |candidate: Candidate| self.square().mark(candidate);
        let pairs =
            from.candidates().flat_map(|a| to.candidates().map(move |b| (a, b))).map(|(a, b)| (mark(a), mark(b)));
        let distance = |a: Point, b: Point| (b.0 - a.0).hypot(b.1 - a.1);
        let Some((start, end)) = pairs.min_by(|a, b| distance(a.0, a.1).total_cmp(&distance(b.0, b.1))) else { return };
        let bow = (0.1 * distance(start, end)).clamp(14.0, 24.0) / distance(start, end);
        let bend =
            ((start.0 + end.0) / 2.0 + bow * (end.1 - start.1), (start.1 + end.1) / 2.0 - bow * (end.0 - start.0));
        let [(x1, y1), (x2, y2)] = [start, end].map(|(x, y)| {
            let share = DISC / distance((x, y), bend);
            (x + share * (bend.0 - x), y + share * (bend.1 - y))
        });
        let arrow = Path::new().set("d", format!("M{x1:.1},{y1:.1} Q{:.1},{:.1} {x2:.1},{y2:.1}", bend.0, bend.1));
        let arrow = arrow
            .set("fill", "none")
            .set("stroke", ARROW_COLOR)
            .set("stroke-width", 1.5)
            .set("marker-end", "url(#head)");
        self.document.append(if is_strong { arrow } else { arrow.set("stroke-dasharray", "4 3") });
    }
}

/// A length to two decimals, which keeps the file short.
fn round(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

fn line(from: Point, to: Point, color: &str, width: f32) -> Line {
    let ends =
        Line::new().set("x1", round(from.0)).set("y1", round(from.1)).set("x2", round(to.0)).set("y2", round(to.1));
    ends.set("stroke", color).set("stroke-width", round(width)).set("stroke-linecap", "square")
}

fn text(content: &str, (x, y): Point, size: f32, face: Face) -> Text {
    let [red, green, blue] = face.rgb();
    let text = Text::new(content).set("x", round(x)).set("y", round(y)).set("font-size", round(size));
    let text = text.set("fill", format!("#{red:02x}{green:02x}{blue:02x}"));
    if face == Face::Given { text.set("font-weight", "bold") } else { text }
}

impl Canvas for Document {
    fn line(&mut self, from: Point, to: Point, width: f32) {
        self.append(line(from, to, "black", width));
    }

    fn digit(&mut self, digit: char, at: Point, size: f32, face: Face) {
        self.append(text(&digit.to_string(), at, size, face));
    }
}
