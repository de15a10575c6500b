//! The lines of a grid, followed from cell to cell, so that a curved page is read as a flat one.

use super::geometry::{self, Perspective, Point, Quad, point};
use super::gray::Gray;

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

/// The hundred crossings of a grid's lines, by row and column.
#[derive(Clone, Debug)]
pub struct Mesh {
    nodes: [[Point; 10]; 10],
    pub lines: Lines,
    /// How much of each cell's width is looked at, about its middle.
    pub crop: f32,
}

/// The share of each kind of line that was seen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lines {
    pub frame: f32,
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
}

impl Mesh {
    /// Follows the lines of the grid whose corners are about those of `quad`.
    pub fn follow(picture: &Gray, quad: &Quad) -> Option<Self> {
        let flat = Perspective::of_square(9.0, quad).filter(|_| geometry::is_squarish(quad))?;
        // A grid may touch the picture's edge, but a third of a cell beyond it a digit could be cut.
        let is_inside = |place: Point| {
            (0.0..picture.width as f32).contains(&place.x)
                && (0.0..picture.height as f32).contains(&place.y)
        };
        flat.quad(point(0.35, 0.35), point(8.3, 8.3)).into_iter().all(is_inside).then_some(())?;
        let mut lines = Lines::default();
        let mut shifts = [[[0.0; 10]; 10]; 2];
        for (is_upright, shifts) in [false, true].into_iter().zip(&mut shifts) {
            for (line, shifts) in shifts.iter_mut().enumerate() {
                let place = |along: f32, off: f32| {
                    let across = line as f32 + off;
                    flat.map(if is_upright { point(across, along) } else { point(along, across) })
                };
                let strengths = std::array::from_fn(|cell| strengths(picture, cell, place));
                let path = best_path(&strengths);
                let seen =
                    (0..9).filter(|&cell| strengths[cell][path[cell]] > FAINTEST).count() as f32;
                match line {
                    0 | 9 => lines.frame += seen / 36.0,
                    3 | 6 => lines.boxes += seen / 36.0,
                    _ => lines.cells += seen / 108.0,
                }
                // A line that is mostly missing would only follow the edges of digits.
                let shift = |cell: usize| {
                    if seen > 3.0 { (path[cell] as f32 - REACH as f32) / PITCH as f32 } else { 0.0 }
                };
                *shifts =
                    std::array::from_fn(|node| (shift(node.max(1) - 1) + shift(node.min(8))) / 2.0);
                lines.strain += shifts.iter().map(|shift| shift.abs()).sum::<f32>() / 200.0;
            }
        }

        let node = |row: usize, column: usize| {
            point(column as f32 + shifts[1][column][row], row as f32 + shifts[0][row][column])
        };
        Some(Self {
            nodes: std::array::from_fn(|row| {
                std::array::from_fn(|column| flat.map(node(row, column)))
            }),
            lines,
            crop: 1.0,
        })
    }

    pub fn corners(&self) -> Quad {
        [self.nodes[0][0], self.nodes[0][9], self.nodes[9][9], self.nodes[9][0]]
    }

    pub fn centre(&self) -> Point {
        geometry::centre(&self.corners())
    }

    /// The length of the grid's side, in pixels.
    pub fn side(&self) -> f32 {
        geometry::area(&self.corners()).abs().sqrt()
    }

    /// The corners of the cell with this place in reading order.
    pub fn cell(&self, index: usize) -> Quad {
        let upper = &self.nodes[index / 9];
        let lower = &self.nodes[index / 9 + 1];
        let column = index % 9;
        let whole = [upper[column], upper[column + 1], lower[column + 1], lower[column]];
        whole.map(|corner| geometry::centre(&whole).toward(corner, self.crop))
    }

    /// Where a place of the grid lies in the picture. It is given in cells from the top left corner.
    pub fn at(&self, place: Point) -> Point {
        let row = (place.y as usize).min(8);
        let column = (place.x as usize).min(8);
        let along = |row: usize| {
            self.nodes[row][column].toward(self.nodes[row][column + 1], place.x - column as f32)
        };
        along(row).toward(along(row + 1), place.y - row as f32)
    }

    /// The same grid in a picture that is larger by this factor.
    pub fn scaled(&self, factor: f32) -> Self {
        Self { nodes: self.nodes.map(|row| row.map(|node| node * factor)), ..*self }
    }

    /// The grid with its corner at the top right taken as its top left.
    pub fn turned(&self) -> Self {
        Self {
            nodes: std::array::from_fn(|row| {
                std::array::from_fn(|column| self.nodes[column][9 - row])
            }),
            ..*self
        }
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

/// The place of a line in each of nine cells: the path that is strongest for its bending.
fn best_path(strengths: &[[f32; PLACES]; 9]) -> [usize; 9] {
    let best_of = |worth: &dyn Fn(usize) -> f32| {
        (0..PLACES).max_by(|&a, &b| worth(a).total_cmp(&worth(b))).unwrap_or(REACH)
    };
    let mut totals = [0.0; PLACES];
    let mut sources = [[0; PLACES]; 9];
    for (strengths, sources) in strengths.iter().zip(&mut sources) {
        totals = std::array::from_fn(|place| {
            let arriving =
                |from: usize| totals[from] - BENDING * from.abs_diff(place).pow(2) as f32;
            sources[place] = best_of(&arriving);
            let straying = STRAYING * place.abs_diff(REACH).pow(2) as f32;
            arriving(sources[place]) + (strengths[place] / FAINTEST).ln_1p() - straying
        });
    }

    let mut path = [best_of(&|place| totals[place]); 9];
    for cell in (1..9).rev() {
        path[cell - 1] = sources[cell][path[cell]];
    }

    path
}
