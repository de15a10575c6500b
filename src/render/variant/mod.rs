//! A variant as strokes and letters. Lengths here are in cells.
//!
//! Colour is never all that tells two rules apart: each line has a tag too, which its legend names.

mod clues;

use super::drawing::{BLACK, Drawing, Face, Pen, Point, Rgb, WHITE};
use super::square::Square;
use crate::variant::rules::Look;
use crate::variant::teach::Step;
use crate::variant::{Spot, Spots, Variant, digits, symbol};

const GREY: Rgb = [0xc8; 3];
const SHADE: Rgb = [0xe4; 3];
const HIGHLIGHT: Rgb = [0xff, 0xf0, 0xb0];
const STRUCK: Rgb = [0xd0, 0x20, 0x20];
const CHOSEN: Rgb = [0x98, 0xe0, 0x98];

struct Sketch<'a> {
    drawing: &'a mut Drawing,
    puzzle: &'a Variant,
    corner: Point,
    unit: f32,
    /// The middle of a cell, for each tag that has been put in it.
    tagged: Vec<Point>,
}

/// Draws a puzzle in a square, with any clues outside the grid inside the square too. With a step,
/// it is the position before that step, and what the step does is marked if it `is_revealed`.
pub fn draw(drawing: &mut Drawing, square: Square, puzzle: &Variant, step: Option<(&Step, bool)>) {
    let has_ring = puzzle.rules.iter().any(|rule| matches!(rule.kind.look, Look::Outside(_)));
    let unit = square.side / (puzzle.size() + 2 * usize::from(has_ring)) as f32;
    let ring = if has_ring { unit } else { 0.0 };
    let mut sketch = Sketch {
        drawing,
        puzzle,
        corner: (square.corner.0 + ring, square.corner.1 + ring),
        unit,
        tagged: Vec::new(),
    };
    sketch.shadings();
    step.iter().for_each(|(step, _)| sketch.shade(step.cells, HIGHLIGHT));
    sketch.under_the_lines();
    sketch.lines();
    sketch.over_the_lines();
    sketch.digits(step);
}

fn middle(spot: Spot) -> Point {
    (f32::from(spot.column()) + 0.5, f32::from(spot.row()) + 0.5)
}

fn moved(point: Point, (across, down): Point, times: f32) -> Point {
    (point.0 + times * across, point.1 + times * down)
}

impl Sketch<'_> {
    fn stroke(&mut self, points: &[Point], pen: Pen) {
        let mut points: Vec<Point> =
            points.iter().map(|&point| moved(self.corner, point, self.unit)).collect();
        // Some printers leave out a stroke that has no length.
        points.extend((points.len() == 1).then(|| (points[0].0 + 0.02, points[0].1)));
        self.drawing.stroke(
            &points,
            Pen { width: pen.width * self.unit, dash: pen.dash * self.unit, ..pen },
        );
    }

    fn line(&mut self, points: &[Point], colour: Rgb, width: f32) {
        self.stroke(points, Pen::round(colour, width));
    }

    /// A white disc, or a pill along several points, with an outline.
    fn ring(&mut self, points: &[Point], colour: Rgb, width: f32) {
        self.line(points, colour, width);
        self.line(points, WHITE, width - 0.06);
    }

    fn block(&mut self, at: Point, along: Point, colour: Rgb, side: f32) {
        let ends = [moved(at, along, -side / 2.0), moved(at, along, side / 2.0)];
        self.stroke(&ends, Pen { colour, width: side, dash: 0.0, is_round: false });
    }

    fn shade(&mut self, cells: Spots, colour: Rgb) {
        cells.iter().for_each(|spot| self.block(middle(spot), (1.0, 0.0), colour, 1.0));
    }

    fn text(&mut self, text: &str, at: Point, size: f32, face: Face) {
        let at = moved(self.corner, at, self.unit);
        self.drawing.in_the_middle(text, at, size * self.unit, face);
    }

    /// Thin lines between cells, and heavy ones around the regions.
    fn lines(&mut self) {
        let (shape, side) = (&self.puzzle.shape, self.puzzle.size() as f32);
        for place in (1..shape.size).map(f32::from) {
            self.line(&[(place, 0.0), (place, side)], BLACK, 0.014);
            self.line(&[(0.0, place), (side, place)], BLACK, 0.014);
        }
        self.line(&[(0.0, 0.0), (side, 0.0), (side, side), (0.0, side), (0.0, 0.0)], BLACK, 0.06);
        for [one, other] in shape.pairs(&[(0, 1), (1, 0)]) {
            if shape.region_of(one) != shape.region_of(other) {
                self.line(
                    &[moved(middle(other), (0.5, 0.5), -1.0), moved(middle(one), (0.5, 0.5), 1.0)],
                    BLACK,
                    0.06,
                );
            }
        }
    }

    fn digits(&mut self, step: Option<(&Step, bool)>) {
        let puzzle = self.puzzle;
        let (givens, across) = (puzzle.givens(), if puzzle.size() > 9 { 4 } else { 3 });
        for cell in puzzle.shape.spots() {
            let marks = step.map_or(0, |(step, _)| step.before.0[cell.index()]);
            let filled = step
                .filter(|(step, _)| step.before.1.contains(cell))
                .and_then(|_| digits(marks).next());
            if let Some(digit) =
                filled.or(Some(puzzle.values.get(cell)).filter(|&digit| digit != 0))
            {
                let face = if givens.get(cell) == 0 { Face::Entry } else { Face::Given };
                self.text(&symbol(digit).to_string(), middle(cell), 0.58, face);
                continue;
            }
            for digit in digits(marks) {
                // The marks keep clear of a cage's outline and of its sum.
                let (place, gap) = (digit - 1, 0.57 / f32::from(across));
                let offset = |line: u8| (f32::from(line) - f32::from(across - 1) / 2.0) * gap;
                let at = moved(
                    middle(cell),
                    (offset(place % across), offset(place / across) + 0.07),
                    1.0,
                );
                let revealed = step.filter(|(_, is_revealed)| *is_revealed).map(|(step, _)| step);
                if revealed.is_some_and(|step| {
                    step.placements.iter().any(|own| (own.cell, own.digit) == (cell, digit))
                }) {
                    self.line(&[at], CHOSEN, 1.3 * gap);
                }
                self.text(&symbol(digit).to_string(), at, gap, Face::Mark);
                if revealed.is_some_and(|step| {
                    step.eliminations.iter().any(|own| (own.cell, own.digit) == (cell, digit))
                }) {
                    self.line(
                        &[moved(at, (gap, -gap), -0.4), moved(at, (gap, -gap), 0.4)],
                        STRUCK,
                        0.025,
                    );
                }
            }
        }
    }
}
