//! The lines of a grid, followed from cell to cell, so that a curved page is read as a flat one.

use super::geometry::{self, Perspective, Point, Quad, median, point};
use super::gray::Gray;
use crate::variant::{Spot, Values};

/// The steps in a cell's width at which a line is looked for.
const PITCH: usize = 24;
/// How many steps a line may lie from where a flat page would have it.
const REACH: usize = 7;
const PLACES: usize = 2 * REACH + 1;
/// A line is compared with the paper this many steps to each side of it.
const FLANK: usize = 2;
/// The places along a cell's side that are looked at.
const SAMPLES: usize = 7;
/// A side has a line if it stands out by this many levels of brightness.
const FAINTEST: f32 = 1.5;
/// What it costs a line to shift by one step between two cells, and to lie one step out of place.
/// A clear side is worth about 3.
const BENDING: f32 = 0.35;
const STRAYING: f32 = 0.012;

/// The crossings of a grid's lines.
#[derive(Clone, Debug)]
pub struct Mesh {
    /// The number of rows and of columns.
    pub size: usize,
    /// The crossings in reading order.
    nodes: Vec<Point>,
    pub lines: Lines,
}

/// The share of each kind of line that was seen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lines {
    pub frame: f32,
    /// Those that would part the boxes of a 9x9 grid. At other sizes this is the same as `cells`.
    pub boxes: f32,
    pub cells: f32,
    /// How far the lines lie from their places on average, in cells.
    pub strain: f32,
}

impl Lines {
    /// How much like a grid the lines are, up to 1.
    pub fn score(self) -> f32 {
        0.15 * self.frame + 0.3 * self.boxes + 0.55 * self.cells - self.strain
    }

    /// Whether there are lines between the cells, and not only between the boxes.
    pub fn is_ruled(self) -> bool {
        self.cells > 0.75
    }
}

/// One line of a grid, as it was followed.
struct Trace {
    /// The share of its length at which it was seen.
    seen: f32,
    /// How far each of its crossings lies from its place, in cells.
    shifts: Vec<f32>,
}

impl Trace {
    fn of(picture: &Gray, flat: &Perspective, size: usize, line: usize, is_upright: bool) -> Self {
        let place = |along: f32, off: f32| {
            let across = line as f32 + off;
            flat.map(if is_upright { point(across, along) } else { point(along, across) })
        };
        let strengths: Vec<_> = (0..size).map(|cell| strengths(picture, cell, place)).collect();
        let path = best_path(&strengths);
        let seen = (0..size).filter(|&cell| strengths[cell][path[cell]] > FAINTEST).count();

        // A line that is mostly missing would only follow the edges of digits.
        let shift = |cell: usize| {
            if 3 * seen > size { (path[cell] as f32 - REACH as f32) / PITCH as f32 } else { 0.0 }
        };
        let at_node = |node: usize| (shift(node.max(1) - 1) + shift(node.min(size - 1))) / 2.0;
        Self { seen: seen as f32 / size as f32, shifts: (0..=size).map(at_node).collect() }
    }
}

impl Mesh {
    /// Whether two lines run through an outline where those of a grid of this size would. That takes a
    /// small part of the time that following them all does.
    pub fn may_have_size(picture: &Gray, quad: &Quad, size: usize) -> bool {
        let Some(flat) = Perspective::of_square(size as f32, quad) else { return false };
        let is_seen =
            |line, is_upright| Trace::of(picture, &flat, size, line, is_upright).seen >= 0.5;
        is_seen(size / 2 - 1, false) && is_seen(size / 2 + 1, true)
    }

    /// Follows the lines of the grid whose corners are about those of `quad`.
    pub fn follow(picture: &Gray, quad: &Quad, size: usize) -> Option<Self> {
        let side = size as f32;
        let flat = Perspective::of_square(side, quad).filter(|_| geometry::is_squarish(quad))?;
        // A grid may touch the picture's edge, but a third of a cell beyond it a digit could be cut.
        let is_inside = |place: Point| {
            (0.0..picture.width as f32).contains(&place.x)
                && (0.0..picture.height as f32).contains(&place.y)
        };
        flat.quad(point(0.35, 0.35), point(side - 0.7, side - 0.7))
            .into_iter()
            .all(is_inside)
            .then_some(())?;

        let [level, upright]: [Vec<Trace>; 2] = [false, true].map(|is_upright| {
            (0..=size).map(|line| Trace::of(picture, &flat, size, line, is_upright)).collect()
        });
        let share = |is_counted: &dyn Fn(usize) -> bool| {
            let counted = || (0..=size).filter(|&line| is_counted(line));
            let seen: f32 = counted().map(|line| level[line].seen + upright[line].seen).sum();
            seen / (2 * counted().count()) as f32
        };
        let is_inner = |line: usize| !line.is_multiple_of(size);
        let shifts = level.iter().chain(&upright).flat_map(|trace| &trace.shifts);
        let lines = Lines {
            frame: share(&|line| !is_inner(line)),
            boxes: share(&|line| is_inner(line) && (size != 9 || line % 3 == 0)),
            cells: share(&|line| is_inner(line) && (size != 9 || line % 3 != 0)),
            strain: shifts.map(|shift| shift.abs()).sum::<f32>() / (2 * (size + 1).pow(2)) as f32,
        };

        let mut nodes = Vec::new();
        for (row, level) in level.iter().enumerate() {
            for (column, upright) in upright.iter().enumerate() {
                let shift = point(upright.shifts[row], level.shifts[column]);
                nodes.push(flat.map(point(column as f32, row as f32) + shift));
            }
        }
        Some(Self { size, nodes, lines })
    }

    fn node(&self, row: usize, column: usize) -> Point {
        self.nodes[row * (self.size + 1) + column]
    }

    /// Its cells in reading order.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + Clone + use<> {
        Values::blank(self.size as u8).spots()
    }

    /// A cell's place in reading order.
    pub const fn place_of(&self, cell: Spot) -> usize {
        cell.row() as usize * self.size + cell.column() as usize
    }

    pub fn corners(&self) -> Quad {
        self.square(0, 0, self.size)
    }

    fn square(&self, row: usize, column: usize, side: usize) -> Quad {
        [(0, 0), (0, side), (side, side), (side, 0)]
            .map(|(down, across)| self.node(row + down, column + across))
    }

    pub fn centre(&self) -> Point {
        geometry::centre(&self.corners())
    }

    /// The length of the grid's side, in pixels.
    pub fn side(&self) -> f32 {
        geometry::area(&self.corners()).abs().sqrt()
    }

    /// The corners of a cell.
    pub fn cell(&self, cell: Spot) -> Quad {
        self.square(cell.row().into(), cell.column().into(), 1)
    }

    /// Where a place of the grid lies in the picture. It is given in cells from the top left corner.
    pub fn at(&self, place: Point) -> Point {
        let row = (place.y as usize).min(self.size - 1);
        let column = (place.x as usize).min(self.size - 1);
        geometry::within(&self.square(row, column, 1), place - point(column as f32, row as f32))
    }

    /// The same grid in a picture that is larger by this factor.
    pub fn scaled(&self, factor: f32) -> Self {
        Self { nodes: self.nodes.iter().map(|&node| node * factor).collect(), ..*self }
    }

    /// The grid with its corner at the top right taken as its top left.
    pub fn turned(&self) -> Self {
        let mut nodes = Vec::new();
        for row in 0..=self.size {
            nodes.extend((0..=self.size).map(|column| self.node(column, self.size - row)));
        }
        Self { nodes, ..*self }
    }

    /// The grid without the kinks that come of following a cage's outline in place of the line beside it.
    /// A page bends smoothly, so each crossing is moved as most of those around it have been.
    pub fn smoothed(&self) -> Self {
        let places =
            || (0..=self.size).flat_map(|row| (0..=self.size).map(move |column| (row, column)));
        let on_sheet = |(row, column): (usize, usize)| point(column as f32, row as f32);
        let Some(flat) = Perspective::fit(places().map(on_sheet).zip(self.nodes.iter().copied()))
        else {
            return self.clone();
        };

        let mut nodes = Vec::new();
        for (row, column) in places() {
            let near =
                places().filter(|other| other.0.abs_diff(row).max(other.1.abs_diff(column)) <= 1);
            let shifts = near.map(|other| self.node(other.0, other.1) - flat.map(on_sheet(other)));
            let (across, down): (Vec<f32>, Vec<f32>) =
                shifts.map(|shift| (shift.x, shift.y)).unzip();
            nodes.push(flat.map(on_sheet((row, column))) + point(median(&across), median(&down)));
        }
        Self { nodes, ..*self }
    }
}

/// How far a line would stand out at each place near one cell's side, darker or lighter. It must do
/// so along most of the side, as no stroke of a digit does.
fn strengths(picture: &Gray, cell: usize, place: impl Fn(f32, f32) -> Point) -> [f32; PLACES] {
    /// How far to each side of a line its crossings reach, in cells.
    const SPAN: f32 = (REACH + FLANK) as f32 / PITCH as f32;
    // The two weakest crossings at each place, for a darker line and for a lighter one.
    let mut weakest = [[[f32::MAX; PLACES]; 2]; 2];
    for sample in 1..=SAMPLES {
        let along = cell as f32 + sample as f32 / (SAMPLES + 1) as f32;
        let first = place(along, -SPAN);
        let last = place(along, SPAN);
        let mut crossing = [0.0; PLACES + 2 * FLANK];
        let step = (last - first) * (1.0 / (crossing.len() - 1) as f32);
        for (place, level) in crossing.iter_mut().zip(picture.along(first, step)) {
            *place = level;
        }
        for (sign, [least, second]) in [1.0, -1.0].into_iter().zip(&mut weakest) {
            for at in 0..PLACES {
                let paper = (crossing[at] + crossing[at + 2 * FLANK]) / 2.0;
                let ridge = sign * (paper - crossing[at + FLANK]);
                second[at] = second[at].min(ridge.max(least[at]));
                least[at] = least[at].min(ridge);
            }
        }
    }

    let [[_, darker], [_, lighter]] = weakest;
    std::array::from_fn(|at| darker[at].max(lighter[at]).max(0.0))
}

/// The place of a line in each of its cells: the path that is strongest for its bending.
fn best_path(strengths: &[[f32; PLACES]]) -> Vec<usize> {
    let best_of = |worth: &dyn Fn(usize) -> f32| {
        (0..PLACES).max_by(|&a, &b| worth(a).total_cmp(&worth(b))).unwrap_or(REACH)
    };
    let mut totals = [0.0; PLACES];
    let mut sources = vec![[0; PLACES]; strengths.len()];
    for (strengths, sources) in strengths.iter().zip(&mut sources) {
        totals = std::array::from_fn(|place| {
            let arriving =
                |from: usize| totals[from] - BENDING * from.abs_diff(place).pow(2) as f32;
            sources[place] = best_of(&arriving);
            let straying = STRAYING * place.abs_diff(REACH).pow(2) as f32;
            arriving(sources[place]) + (strengths[place] / FAINTEST).ln_1p() - straying
        });
    }

    let mut path = vec![best_of(&|place| totals[place]); strengths.len()];
    for cell in (1..path.len()).rev() {
        path[cell - 1] = sources[cell][path[cell]];
    }

    path
}
