//! A scene and its digits as strokes and letters. Lengths here are in cells.

mod figures;

use super::drawing::{BLACK, Drawing, Face, Pen, Point, Rgb, WHITE};
use super::scene::Scene;
use super::square::Square;
use crate::variant::{Marks, Spot, Spots, Variant, digits};

const SHADE: Rgb = [0xe4; 3];
const STRUCK: Rgb = [0xd0, 0x20, 0x20];
const CHOSEN: Rgb = [0x98, 0xe0, 0x98];
const THIN: f32 = 0.014;
const HEAVY: f32 = 0.055;

/// A position that is being drawn.
pub struct Sketch<'a> {
    pub drawing: &'a mut Drawing,
    position: &'a Variant,
    scene: Scene,
    corner: Point,
    unit: f32,
    /// The cell of each tag that has been drawn.
    tagged: Vec<Spot>,
}

/// Draws a position in a square, with its pencil marks if it has any.
pub fn draw(drawing: &mut Drawing, square: Square, position: &Variant) {
    let mut sketch = Sketch::new(drawing, square, position);
    sketch.grid(Spots::EMPTY, WHITE);
    sketch.digits();
    sketch.marks(&position.written_marks());
}

fn middle(spot: Spot) -> Point {
    (f32::from(spot.column()) + 0.5, f32::from(spot.row()) + 0.5)
}

fn moved(point: Point, (across, down): Point, times: f32) -> Point {
    (point.0 + times * across, point.1 + times * down)
}

impl<'a> Sketch<'a> {
    /// A sketch that fills a square. Any clues outside the grid lie inside the square too.
    pub fn new(drawing: &'a mut Drawing, square: Square, position: &'a Variant) -> Self {
        let scene = Scene::of(position);
        let margin = if scene.has_margin() { 1.0 } else { 0.0 };
        let unit = square.side / (scene.size as f32 + 2.0 * margin);
        let corner = moved(square.corner, (unit, unit), margin);
        Self { drawing, position, scene, corner, unit, tagged: Vec::new() }
    }

    /// Everything but the digits, with some cells highlighted.
    pub fn grid(&mut self, highlighted: Spots, highlight: Rgb) {
        self.shade(self.scene.shaded - highlighted, SHADE);
        self.shade(highlighted, highlight);
        let figures = self.scene.figures.clone();
        for layer in [Self::lowest, Self::under_the_lines] {
            for figure in &figures {
                layer(self, figure);
            }
        }
        self.lines();
        for figure in &figures {
            self.over_the_lines(figure);
        }
    }

    /// The names of the rows and the columns, which stand this far from the drawing's edges.
    pub fn names_of_lines(&mut self, from_edge: f32, size: f32) {
        for line in 1..=self.scene.size {
            let (x, y) = moved(self.corner, (self.unit, self.unit), line as f32 - 0.5);
            let size = size.min(0.32 * self.unit);
            self.drawing.in_the_middle(&format!("c{line}"), (x, from_edge), size, Face::Mark);
            self.drawing.in_the_middle(&format!("r{line}"), (from_edge, y), size, Face::Mark);
        }
    }

    /// The givens and the entries.
    pub fn digits(&mut self) {
        let position = self.position;
        // Beside a cage's sum a digit has less room.
        let size = if self.scene.has_cages() { 0.58 } else { 0.62 };
        for cell in position.values.filled() {
            let face = if position.entries.contains(cell) { Face::Entry } else { Face::Given };
            let name = position.symbols.name(position.values.get(cell));
            self.text(&name, middle(cell), size, face);
        }
    }

    /// The pencil marks of the blank cells, which come in reading order.
    pub fn marks(&mut self, marks: &[Marks]) {
        let position = self.position;
        for (cell, &marks) in position.shape.spots().zip(marks) {
            for digit in digits(marks).filter(|_| position.values.get(cell) == 0) {
                let name = position.symbols.name(digit);
                let (at, room) = self.place_of_mark(cell, digit);
                let size = if name.len() > 1 { 0.75 * room } else { room };
                self.text(&name, at, size, Face::Mark);
            }
        }
    }

    /// A disc behind a pencil mark that is to be placed.
    pub fn choose(&mut self, cell: Spot, digit: u8) {
        let (at, room) = self.place_of_mark(cell, digit);
        self.line(&[at], CHOSEN, 1.3 * room);
    }

    /// A stroke through a pencil mark that is to go.
    pub fn strike(&mut self, cell: Spot, digit: u8) {
        let (at, room) = self.place_of_mark(cell, digit);
        self.line(&[moved(at, (room, -room), -0.4), moved(at, (room, -room), 0.4)], STRUCK, 0.025);
    }

    /// The middle of a pencil mark, and its height. The marks keep clear of a cage's outline and its sum.
    fn place_of_mark(&self, cell: Spot, digit: u8) -> (Point, f32) {
        let across: u8 = if self.scene.size > 9 { 4 } else { 3 };
        let (width, drop, share) =
            if self.scene.has_cages() { (0.57, 0.07, 1.0) } else { (0.9, 0.0, 0.8) };
        let gap = width / f32::from(across);
        let offset = |line: u8| (f32::from(line) - f32::from(across - 1) / 2.0) * gap;
        let place = digit - 1;
        (
            moved(middle(cell), (offset(place % across), offset(place / across) + drop), 1.0),
            share * gap,
        )
    }

    fn stroke(&mut self, points: &[Point], pen: Pen) {
        let mut points: Vec<Point> =
            points.iter().map(|&point| moved(self.corner, point, self.unit)).collect();
        // Some printers leave out a stroke that has no length.
        if let [(x, y)] = points[..] {
            points.push((x + 0.02, y));
        }
        self.drawing.stroke(
            &points,
            Pen { width: pen.width * self.unit, dash: pen.dash * self.unit, ..pen },
        );
    }

    fn line(&mut self, points: &[Point], colour: Rgb, width: f32) {
        self.stroke(points, Pen::round(colour, width));
    }

    /// Fills some cells with a colour, over whatever has been drawn there.
    pub fn shade(&mut self, cells: Spots, colour: Rgb) {
        for cell in cells {
            let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
            let outline = corners
                .map(|corner| moved(self.corner, moved(middle(cell), corner, 1.0), self.unit));
            self.drawing.fill(&outline, colour);
        }
    }

    fn text(&mut self, text: &str, at: Point, size: f32, face: Face) {
        let at = moved(self.corner, at, self.unit);
        self.drawing.in_the_middle(text, at, size * self.unit, face);
    }

    /// Thin lines between cells, and heavy ones around the regions.
    fn lines(&mut self) {
        let size = self.scene.size as u8;
        for line in 0..=size {
            for is_upright in [true, false] {
                let cell = |along: u8, across: u8| {
                    if is_upright { Spot::at(along, across) } else { Spot::at(across, along) }
                };
                let is_wall = |along: u8| {
                    line == 0
                        || line == size
                        || self.scene.has_wall(cell(along, line - 1), cell(along, line))
                };
                let walls: Vec<bool> = (0..size).map(is_wall).collect();

                let mut done = 0.0;
                for run in walls.chunk_by(|one, next| one == next) {
                    let width = if run[0] { HEAVY } else { THIN };
                    // A line runs on by half its width, which squares the corners.
                    let ends = [done - width / 2.0, done + run.len() as f32 + width / 2.0];
                    let ends = ends.map(|along| {
                        if is_upright { (line.into(), along) } else { (along, line.into()) }
                    });
                    self.stroke(&ends, Pen { is_round: false, ..Pen::round(BLACK, width) });
                    done += run.len() as f32;
                }
            }
        }
    }
}
