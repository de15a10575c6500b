//! How each figure of a scene is drawn.

use std::f32::consts::FRAC_1_SQRT_2;

use super::{Sketch, middle, moved};
use crate::render::drawing::{BLACK, Face, Pen, Point, Rgb, WHITE};
use crate::render::scene::{Badge, Figure, Line};
use crate::variant::{Spot, Spots};

const GREY: Rgb = [0xc8; 3];
const DARK: Rgb = [0x80; 3];
const SKY: Rgb = [0x34, 0xbb, 0xe6];
/// The steps to a cell's four sides, clockwise from the right.
const SIDES: [Point; 4] = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)];

fn path(cells: &[Spot]) -> Vec<Point> {
    cells.iter().copied().map(middle).collect()
}

fn centre(points: &[Point]) -> Point {
    points.iter().fold((0.0, 0.0), |sum, &point| moved(sum, point, 1.0 / points.len() as f32))
}

/// The step of length 1 from one point toward another.
fn toward(from: Point, to: Point) -> Point {
    let (across, down) = moved(to, from, -1.0);
    moved((0.0, 0.0), (across, down), 1.0 / across.hypot(down).max(0.01))
}

impl Sketch<'_> {
    /// The lines, which any badge or circle covers.
    pub(super) fn lowest(&mut self, figure: &Figure) {
        match figure {
            Figure::Line(cells, line) => self.along(&path(cells), *line),
            Figure::Arrow(pill, shaft) => self.shaft(pill, shaft),
            _ => {}
        }
    }

    pub(super) fn under_the_lines(&mut self, figure: &Figure) {
        match figure {
            Figure::Arrow(pill, _) => self.ring(&path(pill), DARK, 0.8),
            Figure::InCell(cell, badge) => self.badge(*badge, middle(*cell)),
            Figure::Tag(cell, text) => self.tag(text, *cell),
            // A cell's digit would hide its list of digits, and says more.
            Figure::Digits(cell, digits) if self.position.values.get(*cell) == 0 => {
                let size = (1.4 / digits.len() as f32).min(0.26);
                self.text(digits, middle(*cell), size, Face::Mark);
            }
            _ => {}
        }
    }

    pub(super) fn over_the_lines(&mut self, figure: &Figure) {
        match figure {
            Figure::Cage(cells, label) => self.cage(*cells, label),
            Figure::Outline(cells) => self.outline(*cells, 0.0),
            Figure::OnSide(cells, badge, number) => self.on_side(&path(cells), *badge, number),
            Figure::OnCorner(cells, digits) => {
                let at = centre(&path(cells));
                self.ring(&[at], BLACK, 0.56);
                if digits.len() <= 2 {
                    return self.text(digits, at, 0.2, Face::Given);
                }
                self.text(&digits[..2], (at.0, at.1 - 0.09), 0.2, Face::Given);
                self.text(&digits[2..], (at.0, at.1 + 0.09), 0.2, Face::Given);
            }
            Figure::Label(cells, text) => self.label(cells, text),
            Figure::Outside(first, (down, across), text) => {
                let step = (*across as f32, *down as f32);
                let at = moved(middle(*first), step, -1.0);
                self.text(text, at, 0.4, Face::Given);
                if *down != 0 && *across != 0 {
                    self.arrow(&[moved(at, step, 0.25), moved(at, step, 0.43)], BLACK, 0.1);
                }
            }
            _ => {}
        }
    }

    fn along(&mut self, points: &[Point], line: Line) {
        match line {
            Line::Thermo | Line::HollowThermo => {
                self.line(points, GREY, 0.28);
                self.line(&points[..1], GREY, 0.78);
                if line == Line::HollowThermo {
                    self.line(points, WHITE, 0.14);
                    self.line(&points[..1], WHITE, 0.64);
                }
            }
            Line::Wide(colour) => self.line(points, colour, 0.24),
            Line::Narrow(colour) => self.line(points, colour, 0.12),
            Line::Diagonal => {
                let step = moved(points[1], points[0], -1.0);
                let last = points[points.len() - 1];
                self.line(&[moved(points[0], step, -0.5), moved(last, step, 0.5)], SKY, 0.04);
            }
        }
    }

    /// A white disc, or a pill along several points, with an outline.
    fn ring(&mut self, points: &[Point], colour: Rgb, width: f32) {
        self.line(points, colour, width);
        self.line(points, WHITE, width - 0.06);
    }

    /// A square whose sides lie along a direction and across it.
    fn block(&mut self, at: Point, along: Point, colour: Rgb, side: f32) {
        let ends = [moved(at, along, -side / 2.0), moved(at, along, side / 2.0)];
        self.stroke(&ends, Pen { colour, width: side, dash: 0.0, is_round: false });
    }

    fn tag(&mut self, text: &str, cell: Spot) {
        let earlier = self.tagged.iter().filter(|&&tagged| tagged == cell).count() as f32;
        self.text(text, moved(middle(cell), (0.34 - 0.2 * earlier, -0.34), 1.0), 0.22, Face::Mark);
        self.tagged.push(cell);
    }

    /// A text between two cells. It moves along their side if a dot or a sign stands there.
    fn label(&mut self, cells: &[Spot], text: &str) {
        let points = path(cells);
        let is_in_the_way = |figure: &Figure| matches!(figure, Figure::OnSide(pair, ..) if pair.iter().all(|cell| cells.contains(cell)));
        let mut at = centre(&points);
        if self.scene.figures.iter().any(is_in_the_way) {
            let (across, down) = toward(points[0], points[1]);
            at = moved(at, (down, -across), 0.3);
        }
        self.line(&[at], WHITE, 0.3);
        self.text(text, at, 0.2, Face::Given);
    }

    fn badge(&mut self, badge: Badge, at: Point) {
        const SLANT: Point = (FRAC_1_SQRT_2, FRAC_1_SQRT_2);
        match badge {
            Badge::Disc => self.line(&[at], GREY, 0.76),
            Badge::Square => self.block(at, (1.0, 0.0), GREY, 0.72),
            Badge::Diamond => {
                self.block(at, SLANT, DARK, 0.66);
                self.block(at, SLANT, WHITE, 0.6);
            }
            Badge::Chevrons { is_inward } => {
                let (reach, sign) = if is_inward { (0.33, -1.0) } else { (0.44, 1.0) };
                for side in SIDES {
                    self.point(moved(at, side, reach), moved((0.0, 0.0), side, sign), BLACK, 0.1);
                }
            }
            Badge::Ring | Badge::Text(_) | Badge::Numbers => self.ring(&[at], DARK, 0.8),
        }
    }

    fn on_side(&mut self, ends: &[Point], badge: Badge, number: &str) {
        let at = centre(ends);
        match badge {
            Badge::Chevrons { .. } => {
                let step = toward(ends[0], ends[1]);
                self.line(&[at], WHITE, 0.3);
                self.point(moved(at, step, 0.07), step, BLACK, 0.13);
            }
            Badge::Text(text) => {
                self.line(&[at], WHITE, 0.3);
                self.text(text, at, 0.3, Face::Given);
            }
            Badge::Disc => self.line(&[at], BLACK, 0.26),
            _ => self.ring(&[at], BLACK, 0.26),
        }

        // A dot's number stands beside it, so that it shows on a black one too.
        if !number.is_empty() {
            self.text(number, moved(at, (0.2, -0.2), 1.0), 0.22, Face::Given);
        }
    }

    /// The two strokes of an arrow's head.
    fn point(&mut self, tip: Point, (across, down): Point, colour: Rgb, length: f32) {
        let back = moved(tip, (across, down), -length);
        self.line(
            &[moved(back, (down, -across), length), tip, moved(back, (down, -across), -length)],
            colour,
            0.035,
        );
    }

    fn arrow(&mut self, points: &[Point], colour: Rgb, head: f32) {
        let [.., before, tip] = *points else { return };
        self.line(points, colour, 0.035);
        self.point(tip, toward(before, tip), colour, head);
    }

    /// An arrow's line, from the nearest cell of its circle or its pill.
    fn shaft(&mut self, pill: &[Spot], shaft: &[Spot]) {
        let distance =
            |spot: &&Spot| spot.step_to(shaft[0]).0.pow(2) + spot.step_to(shaft[0]).1.pow(2);
        let cells: Vec<Spot> =
            pill.iter().min_by_key(distance).into_iter().chain(shaft).copied().collect();
        let mut points = path(&cells);
        if let [.., before, tip] = &mut points[..] {
            *tip = moved(*tip, toward(*before, *tip), 0.2);
        }
        self.arrow(&points, DARK, 0.15);
    }

    fn cage(&mut self, cells: Spots, label: &str) {
        self.outline(cells, 0.07);
        let Some(first) = cells.iter().next().filter(|_| !label.is_empty()) else { return };
        let start = moved(middle(first), (-0.45, -0.34), 1.0);
        let width = 0.155 * label.len() as f32;
        self.stroke(
            &[start, (start.0 + width, start.1)],
            Pen { colour: WHITE, width: 0.24, dash: 0.0, is_round: false },
        );
        self.text(label, (start.0 + width / 2.0, start.1), 0.27, Face::Given);
    }

    /// A line just inside the edge of some cells.
    fn outline(&mut self, cells: Spots, dash: f32) {
        const INSET: f32 = 0.09;
        let shape = &self.position.shape;
        let has = |spot, (across, down): Point| {
            shape
                .moved(spot, (down as i32, across as i32))
                .is_some_and(|beside| cells.contains(beside))
        };
        for spot in cells.iter() {
            for side in SIDES.into_iter().filter(|&side| !has(spot, side)) {
                // An end stops short at an outer corner, and runs on at an inner one.
                let end = |along: Point| {
                    let reach = match (has(spot, along), has(spot, moved(along, side, 1.0))) {
                        (false, _) => 0.5 - INSET,
                        (true, false) => 0.5,
                        (true, true) => 0.5 + INSET,
                    };
                    moved(moved(middle(spot), side, 0.5 - INSET), along, reach)
                };
                self.stroke(
                    &[end((side.1, -side.0)), end((-side.1, side.0))],
                    Pen { colour: BLACK, width: 0.018, dash, is_round: false },
                );
            }
        }
    }
}
