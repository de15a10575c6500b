//! Points, quadrilaterals, and the perspective between a grid and its picture.

use std::ops::{Add, Mul, Sub};

/// A place or a step. In a picture, pixel (0, 0) covers the square from (0, 0) to (1, 1).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

/// Four corners, clockwise as they are seen.
pub type Quad = [Point; 4];

pub const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

impl Point {
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// This is positive where `other` turns clockwise from `self`, since y grows downward.
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// The point that lies this share of the way to `other`.
    pub fn toward(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }
}

pub fn centre(quad: &Quad) -> Point {
    (quad[0] + quad[1] + quad[2] + quad[3]) * 0.25
}

/// The place that lies these shares of the way across and down a quadrilateral.
#[inline]
pub fn within([a, b, c, d]: &Quad, place: Point) -> Point {
    a.toward(*d, place.y).toward(b.toward(*c, place.y), place.x)
}

/// The square part of a quadrilateral with this top left corner and this side, both in shares of it.
pub fn part_of(quad: &Quad, corner: Point, side: f32) -> Quad {
    [point(0.0, 0.0), point(side, 0.0), point(side, side), point(0.0, side)]
        .map(|offset| within(quad, corner + offset))
}

/// Four copies of a part, each moved toward one corner by this share of its side.
pub fn nudged(part: &Quad, share: f32) -> [Quad; 4] {
    [point(-1.0, -1.0), point(1.0, -1.0), point(1.0, 1.0), point(-1.0, 1.0)]
        .map(|toward| part_of(part, toward * share, 1.0))
}

pub fn median(values: &[f32]) -> f32 {
    let mut values = values.to_vec();
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f32::total_cmp).1
}

/// The area of a polygon whose corners go clockwise.
pub fn area(corners: &[Point]) -> f32 {
    let next = corners.iter().cycle().skip(1);
    corners
        .iter()
        .zip(next)
        .map(|(&one, &next)| (one - corners[0]).cross(next - corners[0]))
        .sum::<f32>()
        / 2.0
}

pub fn contains(quad: &Quad, place: Point) -> bool {
    (0..4).all(|side| (quad[(side + 1) % 4] - quad[side]).cross(place - quad[side]) > 0.0)
}

/// Whether a quadrilateral could be a square, seen from no steeper an angle than people use.
pub fn is_squarish(quad: &Quad) -> bool {
    let sides = [0, 1, 2, 3].map(|side| (quad[(side + 1) % 4] - quad[side]).length());
    let longest = sides.into_iter().fold(0.0, f32::max);
    sides.iter().all(|&side| side > 0.45 * longest) && area(quad) > 0.45 * longest * longest
}

/// The convex hull, clockwise, of points that are sorted by y and then by x.
pub fn hull(points: &[Point]) -> Vec<Point> {
    let mut hull: Vec<Point> = Vec::new();
    for half in [points.to_vec(), points.iter().rev().copied().collect()] {
        let start = hull.len();
        for next in half {
            while let [.., before, last] = hull[start..]
                && (last - before).cross(next - last) <= 0.0
            {
                hull.pop();
            }
            hull.push(next);
        }
        hull.pop();
    }
    hull
}

/// Nearly the largest quadrilateral within a hull: each diagonal in turn is made to span the most
/// area with the other.
pub fn largest_quad(hull: &[Point]) -> Quad {
    let farthest = |measure: &dyn Fn(Point) -> f32| {
        hull.iter()
            .copied()
            .max_by(|&one, &other| measure(one).total_cmp(&measure(other)))
            .unwrap_or_default()
    };
    let opposite = |from: Point| farthest(&|place| (place - from).dot(place - from));
    let first = opposite(hull[0]);
    let mut quad = [first, first, opposite(first), first];
    for _ in 0..3 {
        let diagonal = quad[2] - quad[0];
        quad = [
            farthest(&|place| place.cross(diagonal)),
            quad[2],
            farthest(&|place| diagonal.cross(place)),
            quad[0],
        ];
    }

    // The corner nearest to the top left comes first, so that an upright grid needs no turning.
    let top_left =
        (0..4).min_by(|&a, &b| (quad[a].x + quad[a].y).total_cmp(&(quad[b].x + quad[b].y)));
    quad.rotate_left(top_left.unwrap_or(0));
    quad
}

/// The map from a flat sheet to its picture.
#[derive(Clone, Copy, Debug)]
pub struct Perspective([f32; 8]);

impl Perspective {
    /// The map that takes the square from (0, 0) to (`side`, `side`) to a quadrilateral.
    pub fn of_square(side: f32, quad: &Quad) -> Option<Self> {
        let square = [point(0.0, 0.0), point(side, 0.0), point(side, side), point(0.0, side)];
        Self::fit(square.into_iter().zip(*quad))
    }

    /// The map that best takes the first point of each pair to the second, by least squares.
    pub fn fit(pairs: impl Iterator<Item = (Point, Point)>) -> Option<Self> {
        let mut normal = [[0.0_f64; 9]; 8];
        for (from, to) in pairs {
            let [u, v, x, y] = [from.x, from.y, to.x, to.y].map(f64::from);
            let for_x = [u, v, 1.0, 0.0, 0.0, 0.0, -u * x, -v * x, x];
            let for_y = [0.0, 0.0, 0.0, u, v, 1.0, -u * y, -v * y, y];
            for (row, sums) in normal.iter_mut().enumerate() {
                for (column, sum) in sums.iter_mut().enumerate() {
                    *sum += for_x[row] * for_x[column] + for_y[row] * for_y[column];
                }
            }
        }

        // The normal equations are positive definite, so elimination needs no pivoting.
        for row in 0..8 {
            let pivot = normal[row].map(|value| value / normal[row][row]);
            for other in &mut normal {
                let factor = other[row];
                *other = std::array::from_fn(|column| other[column] - factor * pivot[column]);
            }
            normal[row] = pivot;
        }

        let terms = normal.map(|row| row[8] as f32);
        terms.iter().all(|term| term.is_finite()).then_some(Self(terms))
    }

    #[inline]
    pub fn map(&self, Point { x, y }: Point) -> Point {
        let [a, b, c, d, e, f, g, h] = self.0;
        point(a * x + b * y + c, d * x + e * y + f) * (1.0 / (g * x + h * y + 1.0))
    }

    /// The map to a picture that is larger by this factor.
    pub fn scaled(mut self, factor: f32) -> Self {
        for term in &mut self.0[..6] {
            *term *= factor;
        }
        self
    }

    /// The picture of the rectangle with this top left corner and this size.
    pub fn quad(&self, corner: Point, size: Point) -> Quad {
        [point(0.0, 0.0), point(size.x, 0.0), size, point(0.0, size.y)]
            .map(|offset| self.map(corner + offset))
    }
}
