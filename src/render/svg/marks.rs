//! The signs that a step's picture is made of. Each part of a proof has a shape as well as a
//! colour.

use svg::node::element::{Circle, Group, Path};

use super::line;
use crate::render::picture::Point;

/// Half the width of a sign: as much as the pencil marks' spacing allows.
const RADIUS: f32 = 8.5;

#[derive(Clone, Copy)]
pub struct Style {
    /// The corners of its shape, or 0 for a disc, and how far it is turned, in corners.
    corners: u8,
    turn: f32,
    fill: &'static str,
    pub ink: &'static str,
}

impl Style {
    /// The style of a proof's part number `part`. After six colours and shapes, the two go on in
    /// other pairs.
    pub const fn of_part(part: usize) -> Self {
        const SHAPES: [(u8, f32); 6] = [(0, 0.0), (4, 0.5), (4, 0.0), (6, 0.0), (3, 0.0), (3, 0.5)];
        const COLOURS: [(&str, &str); 6] = [
            ("#bfdbfe", "#1d4ed8"),
            ("#fed7aa", "#c2410c"),
            ("#e9d5ff", "#7e22ce"),
            ("#99f6e4", "#0f766e"),
            ("#fbcfe8", "#be185d"),
            ("#e5e7eb", "#374151"),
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
    pub fn at(self, (x, y): Point) -> Group {
        let disc = |radius: f32| Circle::new().set("cx", x).set("cy", y).set("r", radius);
        match self {
            Self::Part(Style { corners: 0, fill, ink, .. }) => {
                Group::new().add(disc(RADIUS)).set("fill", fill).set("stroke", ink)
            }
            Self::Part(style) => Group::new()
                .add(polygon((x, y), style))
                .set("fill", style.fill)
                .set("stroke", style.ink),
            Self::Placed => Group::new()
                .add(disc(RADIUS + 2.0))
                .add(disc(RADIUS - 0.5))
                .set("fill", "#86efac")
                .set("stroke", "#14532d"),
            Self::Removed => {
                let stroke = line((x - 7.0, y + 7.0), (x + 7.0, y - 7.0), "#dc2626", 1.8);
                Group::new().add(disc(RADIUS).set("fill", "#fecaca")).add(stroke)
            }
            Self::Arrow { is_strong } => {
                curve((x - 12.0, y), (x, y), (x + 12.0, y), is_strong, CHAIN_INK)
            }
        }
    }
}

pub const CHAIN_INK: &str = "#334155";

fn polygon((x, y): Point, Style { corners, turn, .. }: Style) -> Path {
    // The fewer corners, the further out they must be to hold a digit.
    let reach = RADIUS * (1.0 + 1.0 / f32::from(corners));
    let corner = |number: u8| {
        let angle = std::f32::consts::TAU * (f32::from(number) + turn) / f32::from(corners);
        format!("{:.1},{:.1}", x + reach * angle.sin(), y - reach * angle.cos())
    };
    Path::new().set("d", format!("M{}z", (0..corners).map(corner).collect::<Vec<_>>().join(" ")))
}

pub fn distance(from: Point, to: Point) -> f32 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

/// The point that is some `length` from one point towards another.
fn towards(from: Point, to: Point, length: f32) -> Point {
    let share = length / distance(from, to);
    (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
}

/// An arrow between two signs. It bows to one side, so that it passes the marks in its line rather
/// than through them.
pub fn arrow(start: Point, end: Point, is_strong: bool, ink: &str) -> Group {
    let bow = (0.1 * distance(start, end)).clamp(16.0, 24.0) / distance(start, end);
    let bend = (
        (start.0 + end.0) / 2.0 + bow * (end.1 - start.1),
        (start.1 + end.1) / 2.0 - bow * (end.0 - start.0),
    );
    curve(towards(start, bend, RADIUS), bend, towards(end, bend, RADIUS), is_strong, ink)
}

fn curve(start: Point, bend: Point, end: Point, is_strong: bool, ink: &str) -> Group {
    let point = |(x, y): Point| format!("{x:.1},{y:.1}");
    let shaft = Path::new()
        .set("d", format!("M{} Q{} {}", point(start), point(bend), point(end)))
        .set("fill", "none");
    let shaft = shaft
        .set("stroke", ink)
        .set("stroke-width", 1.6)
        .set("stroke-dasharray", if is_strong { "none" } else { "4 3" });
    let neck = towards(end, bend, 7.0);
    let (across, down) = (0.45 * (end.1 - neck.1), 0.45 * (neck.0 - end.0));
    let barbs = [(neck.0 + across, neck.1 + down), (neck.0 - across, neck.1 - down)].map(point);
    Group::new()
        .set("class", "arrow")
        .add(shaft)
        .add(Path::new().set("d", format!("M{} {}z", point(end), barbs.join(" "))).set("fill", ink))
}
