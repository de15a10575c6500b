//! How each look of rule is drawn.

use std::f32::consts::FRAC_1_SQRT_2;

use super::{GREY, SHADE, Sketch, middle, moved};
use crate::render::drawing::{BLACK, Face, Pen, Point, Rgb, WHITE};
use crate::variant::rules::{self, Badge, Look};
use crate::variant::{Rule, Spot, Spots, symbol};

const DARK: Rgb = [0x80; 3];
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

fn numbers(rule: &Rule, separator: &str) -> String {
    rule.numbers.iter().map(i32::to_string).collect::<Vec<_>>().join(separator)
}

fn as_digits(numbers: &[i32]) -> String {
    numbers.iter().map(|&digit| symbol(digit as u8)).collect()
}

impl Sketch<'_> {
    pub(super) fn shadings(&mut self) {
        let puzzle = self.puzzle;
        for rule in &puzzle.rules {
            match rule.kind.look {
                Look::Shaded => {
                    rule.groups(puzzle).into_iter().for_each(|cells| self.shade(cells, SHADE))
                }
                Look::Clones | Look::InCells(Badge::Chevrons { .. } | Badge::Text(_)) => {
                    self.shade(rule.cells.iter().collect(), SHADE)
                }
                _ => {}
            }
        }
    }

    pub(super) fn under_the_lines(&mut self) {
        let puzzle = self.puzzle;
        for rule in &puzzle.rules {
            let points = path(&rule.cells);
            match rule.kind.look {
                Look::Thermo => {
                    self.line(&points, GREY, 0.28);
                    self.line(&points[..1], GREY, 0.78);
                    if *rule.kind == rules::SLOW_THERMO {
                        self.line(&points, WHITE, 0.14);
                        self.line(&points[..1], WHITE, 0.64);
                    }
                }
                Look::Line { colour, ends, .. } => {
                    self.line(&points, colour, if ends.is_some() { 0.12 } else { 0.24 });
                    for badge in ends.into_iter() {
                        [points[0], points[points.len() - 1]]
                            .into_iter()
                            .for_each(|end| self.badge(badge, end, rule));
                    }
                }
                Look::Diagonals => {
                    for cells in rule
                        .groups(puzzle)
                        .into_iter()
                        .map(|cells| path(&Vec::from_iter(cells.iter())))
                    {
                        let (step, last) =
                            (moved(cells[1], cells[0], -1.0), cells[cells.len() - 1]);
                        self.line(
                            &[moved(cells[0], step, -0.5), moved(last, step, 0.5)],
                            [0x34, 0xbb, 0xe6],
                            0.04,
                        );
                    }
                }
                _ => {}
            }
        }
        for rule in &puzzle.rules {
            match rule.kind.look {
                Look::InCells(badge) => {
                    // A cell's digit would hide its list of digits, and says more.
                    let is_shown =
                        |spot: &&Spot| badge != Badge::Numbers || puzzle.values.get(**spot) == 0;
                    rule.cells
                        .iter()
                        .filter(is_shown)
                        .for_each(|&spot| self.badge(badge, middle(spot), rule))
                }
                Look::Arrow => self.shaft(rule),
                _ => {}
            }
        }
        for rule in puzzle.rules.iter().filter(|rule| rule.kind.look == Look::Arrow) {
            self.ring(&path(&rule.cells[..rule.number_or(1) as usize]), DARK, 0.8);
        }
    }

    pub(super) fn over_the_lines(&mut self) {
        let (puzzle, mut twins) = (self.puzzle, ('a'..='z').cycle());
        for rule in &puzzle.rules {
            let points = path(&rule.cells);
            match rule.kind.look {
                Look::Cage => self.cage(rule),
                // Shading alone would run two groups together where they touch.
                Look::Shaded if !rule.cells.is_empty() => {
                    self.outline(rule.cells.iter().collect(), 0.0)
                }
                Look::OnSide(badge) => self.on_side(badge, rule, &points),
                Look::Quadruple => {
                    let (at, half) = (centre(&points), if rule.numbers.len() > 2 { 2 } else { 0 });
                    self.ring(&[at], BLACK, 0.56);
                    let shift = if half == 0 { 0.0 } else { 0.09 };
                    self.text(
                        &as_digits(&rule.numbers[..half]),
                        (at.0, at.1 - shift),
                        0.2,
                        Face::Given,
                    );
                    self.text(
                        &as_digits(&rule.numbers[half..]),
                        (at.0, at.1 + shift),
                        0.2,
                        Face::Given,
                    );
                }
                Look::Clones => {
                    for ((&one, &other), letter) in
                        points.iter().zip(&points[points.len() / 2..]).zip(&mut twins)
                    {
                        [one, other].into_iter().for_each(|at| self.tag(&letter.to_string(), at));
                    }
                }
                Look::Line { tag, .. } => {
                    let at = centre(&points[..points.len().min(2)]);
                    let number =
                        if rule.numbers.len() == 1 { numbers(rule, "") } else { String::new() };
                    self.line(&[at], WHITE, 0.3);
                    self.text(&format!("{tag}{number}"), at, 0.2, Face::Given);
                }
                Look::Outside(tag) => {
                    let (down, across) = rule.direction(&puzzle.shape);
                    let step = (across as f32, down as f32);
                    let at = moved(points[0], step, -1.0);
                    self.text(&format!("{tag}{}", numbers(rule, "")), at, 0.4, Face::Given);
                    if down != 0 && across != 0 {
                        self.arrow(&[moved(at, step, 0.25), moved(at, step, 0.43)], BLACK, 0.1);
                    }
                }
                // A ban between just two cells has no usual sign, so it is written out.
                Look::Unseen if points.len() == 2 => self.text(
                    &format!("not {}", numbers(rule, ",")),
                    centre(&points),
                    0.18,
                    Face::Given,
                ),
                _ => {}
            }
        }
    }

    fn tag(&mut self, text: &str, at: Point) {
        let earlier = self.tagged.iter().filter(|&&own| own == at).count() as f32;
        self.text(text, moved(at, (0.34 - 0.2 * earlier, -0.34), 1.0), 0.22, Face::Mark);
        self.tagged.push(at);
    }

    fn badge(&mut self, badge: Badge, at: Point, rule: &Rule) {
        match badge {
            Badge::Disc => self.line(&[at], GREY, 0.76),
            Badge::Square => self.block(at, (1.0, 0.0), GREY, 0.72),
            Badge::Ring => self.ring(&[at], DARK, 0.8),
            Badge::Diamond => {
                self.block(at, (FRAC_1_SQRT_2, FRAC_1_SQRT_2), DARK, 0.66);
                self.block(at, (FRAC_1_SQRT_2, FRAC_1_SQRT_2), WHITE, 0.6);
            }
            Badge::Chevrons { is_inward } => {
                let (reach, sign) = if is_inward { (0.33, -1.0) } else { (0.44, 1.0) };
                SIDES.into_iter().for_each(|side| {
                    self.point(moved(at, side, reach), moved((0.0, 0.0), side, sign), BLACK, 0.1)
                });
            }
            Badge::Text(text) => self.tag(text, at),
            Badge::Numbers => self.text(
                &as_digits(&rule.numbers),
                at,
                (1.4 / rule.numbers.len() as f32).min(0.26),
                Face::Mark,
            ),
        }
    }

    fn on_side(&mut self, badge: Badge, rule: &Rule, ends: &[Point]) {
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
        if !rule.numbers.is_empty() {
            self.text(&numbers(rule, ""), moved(at, (0.2, -0.2), 1.0), 0.22, Face::Given);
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
    fn shaft(&mut self, rule: &Rule) {
        let (pill, shaft) = rule.cells.split_at(rule.number_or(1) as usize);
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

    fn cage(&mut self, rule: &Rule) {
        let cells: Spots = rule.cells.iter().collect();
        self.outline(cells, 0.07);
        let (Some(first), 1..) = (cells.iter().next(), rule.number_or(0)) else { return };
        let label = numbers(rule, "") + if *rule.kind == rules::SUM { "*" } else { "" };
        let (start, width) =
            (moved(middle(first), (-0.45, -0.35), 1.0), 0.135 * label.len() as f32);
        self.stroke(
            &[start, (start.0 + width, start.1)],
            Pen { colour: WHITE, width: 0.22, dash: 0.0, is_round: false },
        );
        self.text(&label, (start.0 + width / 2.0, start.1), 0.23, Face::Given);
    }

    /// A line just inside the edge of some cells.
    fn outline(&mut self, cells: Spots, dash: f32) {
        const INSET: f32 = 0.09;
        let shape = &self.puzzle.shape;
        let has = |spot, (across, down): Point| {
            shape.moved(spot, (down as i32, across as i32)).is_some_and(|own| cells.contains(own))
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
