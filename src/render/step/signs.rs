//! The signs that a step's picture is made of. Each part of a proof has a shape as well as a
//! colour.

use crate::render::drawing::{Drawing, Face, Item, Pen, Point, Rgb, WHITE};

/// Half the width of a sign: as much as the pencil marks' spacing allows.
const RADIUS: f32 = 8.5;
/// A colour that no line of the grid has.
pub const CHAIN_INK: Rgb = [0xa2, 0x1c, 0xaf];

#[derive(Clone, Copy)]
pub struct Style {
    /// The corners of its shape, or 0 for a disc, and how far it is turned, in corners.
    corners: u8,
    turn: f32,
    fill: Rgb,
    pub ink: Rgb,
}

impl Style {
    /// The style of a proof's part number `part`. After six colours and shapes, the two go on in
    /// other pairs.
    pub const fn of_part(part: usize) -> Self {
        const SHAPES: [(u8, f32); 6] = [(0, 0.0), (4, 0.5), (4, 0.0), (6, 0.0), (3, 0.0), (3, 0.5)];
        const COLOURS: [(Rgb, Rgb); 6] = [
            ([0xbf, 0xdb, 0xfe], [0x1d, 0x4e, 0xd8]),
            ([0xfe, 0xd7, 0xaa], [0xc2, 0x41, 0x0c]),
            ([0xe9, 0xd5, 0xff], [0x7e, 0x22, 0xce]),
            ([0x99, 0xf6, 0xe4], [0x0f, 0x76, 0x6e]),
            ([0xfb, 0xcf, 0xe8], [0xbe, 0x18, 0x5d]),
            ([0xe5, 0xe7, 0xeb], [0x37, 0x41, 0x51]),
        ];
        let ((corners, turn), (fill, ink)) = (SHAPES[part % 6], COLOURS[(part + part / 6) % 6]);
        Self { corners, turn, fill, ink }
    }
}

#[derive(Clone, Copy)]
pub enum Sign {
    Part(Style),
    Placed,
    Removed,
    Arrow { is_strong: bool },
}

impl Sign {
    pub fn draw(self, drawing: &mut Drawing, at @ (x, y): Point) {
        let mut ring = |radius: f32, fill: Rgb, ink: Rgb| {
            drawing.disc(at, radius + 0.5, ink);
            drawing.disc(at, radius - 0.5, fill);
        };
        match self {
            Self::Part(Style { corners: 0, fill, ink, .. }) => ring(RADIUS, fill, ink),
            Self::Part(style) => {
                let outline = polygon(at, style);
                drawing.fill(&outline, style.fill);
                drawing.stroke(&outline, Pen::round(style.ink, 1.0));
            }
            Self::Placed => {
                for radius in [RADIUS + 2.0, RADIUS - 0.5] {
                    ring(radius, [0x86, 0xef, 0xac], [0x14, 0x53, 0x2d]);
                }
            }
            Self::Removed => {
                drawing.disc(at, RADIUS, [0xfe, 0xca, 0xca]);
                let ends = [(x - 7.0, y + 7.0), (x + 7.0, y - 7.0)];
                drawing.stroke(&ends, Pen::round([0xdc, 0x26, 0x26], 1.8));
            }
            Self::Arrow { is_strong } => {
                let course = [(x - 12.0, y), at, (x + 12.0, y)];
                Arrow { course, is_strong, ink: CHAIN_INK }.draw(drawing, 1.0);
            }
        }
    }
}

/// The corners of a sign, with the first again at the end.
fn polygon((x, y): Point, Style { corners, turn, .. }: Style) -> Vec<Point> {
    // The fewer corners, the further out they must be to hold a digit.
    let reach = RADIUS * (1.0 + 1.0 / f32::from(corners));
    let corner = |number: u8| {
        let angle = std::f32::consts::TAU * (f32::from(number) + turn) / f32::from(corners);
        (x + reach * angle.sin(), y - reach * angle.cos())
    };
    (0..=corners).map(corner).collect()
}

pub fn distance(from: Point, to: Point) -> f32 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

/// The point that is some `length` from one point towards another.
fn towards(from: Point, to: Point, length: f32) -> Point {
    let share = length / distance(from, to);
    (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
}

pub struct Arrow {
    course: [Point; 3],
    is_strong: bool,
    ink: Rgb,
}

impl Arrow {
    /// An arrow between two signs. It bows to one side, so that it passes the marks in its line
    /// rather than through them.
    pub fn between(start: Point, end: Point, is_strong: bool, ink: Rgb) -> Self {
        let bow = (0.1 * distance(start, end)).clamp(22.0, 28.0) / distance(start, end);
        let bend = (
            (start.0 + end.0) / 2.0 + bow * (end.1 - start.1),
            (start.1 + end.1) / 2.0 - bow * (end.0 - start.0),
        );
        let course = [towards(start, bend, RADIUS), bend, towards(end, bend, RADIUS)];
        Self { course, is_strong, ink }
    }

    /// Draws it at a share of its full `weight`, on a white bed that parts it from the grid's lines.
    pub fn draw(&self, drawing: &mut Drawing, weight: f32) {
        let (pen, [_, bend, end]) = (Pen::round(self.ink, 1.8 * weight), self.course);
        let dash = if self.is_strong { 0.0 } else { 4.0 };
        drawing.items.push(Item::Curve(self.course, Pen::round(WHITE, 3.4 * weight)));
        drawing.items.push(Item::Curve(self.course, Pen { dash, is_round: false, ..pen }));
        let neck = towards(end, bend, 7.0);
        let across = 0.45 * (end.1 - neck.1);
        let down = 0.45 * (neck.0 - end.0);
        let head = [end, (neck.0 + across, neck.1 + down), (neck.0 - across, neck.1 - down)];
        drawing.fill(&head, self.ink);
    }

    /// Puts a number on it, at the place near its middle that is furthest from what is `taken`.
    pub fn number(&self, drawing: &mut Drawing, number: usize, taken: &mut Vec<Point>) {
        /// A number that is this far from a digit or another number covers neither.
        const CLEAR: f32 = 14.0;
        let [start, bend, end] = self.course;
        let along = |share: f32| {
            let weights = [(1.0 - share).powi(2), 2.0 * share * (1.0 - share), share.powi(2)];
            let mix = |a: f32, b: f32, c: f32| weights[0] * a + weights[1] * b + weights[2] * c;
            (mix(start.0, bend.0, end.0), mix(start.1, bend.1, end.1))
        };

        let room = |at: Point| taken.iter().map(|&other| distance(at, other)).fold(CLEAR, f32::min);
        let mut at = along(0.5);
        for other in [0.42, 0.58, 0.34, 0.66, 0.26, 0.74].map(along) {
            at = if room(other) > room(at) { other } else { at };
        }

        drawing.disc(at, if number < 100 { 6.0 } else { 8.0 }, self.ink);
        drawing.in_the_middle(&number.to_string(), at, 8.5, Face::Badge);
        taken.push(at);
    }
}
