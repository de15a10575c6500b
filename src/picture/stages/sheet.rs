//! Whether anything is drawn in a grid that stands for a rule: cages, walls, colours, lines or dots.
//!
//! All of these show at the sides and the corners of cells, where digits and pencil marks seldom reach.
//! Lengths here are in cells.

use image::RgbImage;

use super::geometry::{Point, point};
use super::gray::Gray;
use super::mesh::Mesh;

/// The places along a side that are looked at, from `FIRST` to as far from its other end.
const ALONG: usize = 13;
const FIRST: f32 = 0.2;
/// The steps to each side of a line that are looked at, and their length.
const REACH: usize = 12;
const STEP: f32 = 0.02;
const ACROSS: usize = 2 * REACH + 1;

// Each of these lies just above the most that some 360 pictures of classic grids showed, in which
// creases, handwriting and highlights pass for a few such things. A variant has far more.
const FEWEST_INSETS: usize = 24;
const FEWEST_UNEVEN_SIDES: usize = 27;
const FEWEST_PATCH_SIDES: usize = 36;
const FEWEST_CROSSINGS: usize = 4;
const FEWEST_MARKS: usize = 11;

/// What the grid has, in words, if it has anything.
pub fn in_grid(mesh: &Mesh, gray: &Gray, picture: &RgbImage) -> Option<&'static str> {
    let sheet = Sheet::new(mesh, gray);
    let lines: Vec<Vec<Side>> =
        inner_lines().map(|line| (0..9).map(|cell| sheet.side(line, cell)).collect()).collect();
    let sides = || lines.iter().flatten();

    let insets: usize = sides().map(Side::inset_lines).sum();
    let uneven: usize = lines.iter().map(|line| uneven_sides(line)).sum();
    let marks = sides().filter(|side| side.has_mark()).count();
    let crossings = sheet.crossed_corners();
    let patches = patches_of_colour(mesh, picture);
    let findings = [
        (insets >= FEWEST_INSETS, "cages"),
        (uneven >= FEWEST_UNEVEN_SIDES, "irregular walls"),
        (patches >= FEWEST_PATCH_SIDES, "coloured regions or cages"),
        (crossings >= FEWEST_CROSSINGS, "diagonal lines"),
        (marks >= FEWEST_MARKS, "lines, dots or signs between its cells"),
    ];
    findings.into_iter().find(|&(is_found, _)| is_found).map(|(_, words)| words)
}

/// One of the lines between cells.
#[derive(Clone, Copy)]
struct Line {
    number: usize,
    is_upright: bool,
}

fn inner_lines() -> impl Iterator<Item = Line> {
    [false, true]
        .into_iter()
        .flat_map(|is_upright| (1..9).map(move |number| Line { number, is_upright }))
}

/// A grid's picture, as if it lay flat and had dark ink on light paper.
struct Sheet<'a> {
    mesh: &'a Mesh,
    gray: &'a Gray,
    is_dark: bool,
}

impl<'a> Sheet<'a> {
    fn new(mesh: &'a Mesh, gray: &'a Gray) -> Self {
        let mut sheet = Self { mesh, gray, is_dark: false };
        // Most of a cell is paper, so the ink is on the side to which the mean is drawn.
        let mut levels: Vec<f32> = Vec::new();
        for cell in 0..81 {
            let middle = point((cell % 9) as f32 + 0.5, (cell / 9) as f32 + 0.5);
            let row = sheet.inks::<ACROSS>(middle - point(0.5, 0.0), middle + point(0.5, 0.0));
            let paper = median(&row);
            levels.extend(row.map(|level| level - paper));
        }
        sheet.is_dark = levels.iter().sum::<f32>() < 0.0;
        sheet
    }

    /// How much ink there is at even steps from one place of the grid to another.
    fn inks<const N: usize>(&self, from: Point, to: Point) -> [f32; N] {
        let first = self.mesh.at(from);
        let step = (self.mesh.at(to) - first) * (1.0 / (N - 1) as f32);
        let mut levels = self.gray.along(first, step);
        let sign = if self.is_dark { 1.0 } else { -1.0 };
        std::array::from_fn(|_| sign * levels.next().unwrap_or_default())
    }

    fn side(&self, line: Line, cell: usize) -> Side {
        let place = |along: f32, off: f32| {
            let across = line.number as f32 + off;
            if line.is_upright { point(across, along) } else { point(along, across) }
        };
        let reach = REACH as f32 * STEP;
        Side(std::array::from_fn(|sample| {
            let along =
                cell as f32 + FIRST + (1.0 - 2.0 * FIRST) * sample as f32 / (ALONG - 1) as f32;
            self.inks(place(along, -reach), place(along, reach))
        }))
    }

    /// The number of corners through which a stroke runs from one cell to the one opposite.
    fn crossed_corners(&self) -> usize {
        /// A stroke stands out from the paper on both its flanks by this many levels.
        const CONTRAST: f32 = 12.0;
        let has_stroke = |corner: Point, toward: Point| {
            [0.17, 0.21, 0.25].into_iter().all(|distance| {
                let middle = corner + toward * distance;
                let flank = point(toward.x, -toward.y) * 0.11;
                let cut: [f32; 9] = self.inks(middle - flank, middle + flank);
                let core = cut[2..7].iter().copied().fold(f32::MIN, f32::max);
                // A wide stroke fills the cut, and so is compared with the paper beside the corner.
                let beside = self.inks::<2>(
                    corner + point(0.13 * toward.x, 0.5 * toward.y),
                    corner + point(0.5 * toward.x, 0.13 * toward.y),
                );
                core - cut[0].max(cut[8]) > CONTRAST
                    || median(&cut) - beside[0].max(beside[1]) > 2.0 * CONTRAST
            })
        };

        let mut count = 0;
        for row in 1..9_u8 {
            for column in 1..9_u8 {
                let corner = point(column.into(), row.into());
                let is_crossed =
                    |toward: Point| has_stroke(corner, toward) && has_stroke(corner, toward * -1.0);
                count += usize::from(is_crossed(point(1.0, 1.0)) || is_crossed(point(1.0, -1.0)));
            }
        }

        count
    }
}

/// The ink around the side between two cells: a cut across it at each place along it.
struct Side([[f32; ACROSS]; ALONG]);

impl Side {
    /// The mean of some of the cuts.
    fn mean(&self, cuts: std::ops::Range<usize>) -> [f32; ACROSS] {
        let cuts = &self.0[cuts];
        std::array::from_fn(|place| {
            cuts.iter().map(|cut| cut[place]).sum::<f32>() / cuts.len() as f32
        })
    }

    /// How much ink its line has, beyond that of the paper on its two sides.
    fn weight(&self) -> f32 {
        /// The heaviest wall reaches this many steps to each side.
        const HALF_WIDTH: usize = 5;
        let of_cut = |cut: &[f32; ACROSS]| {
            let line = &cut[REACH - HALF_WIDTH..=REACH + HALF_WIDTH];
            let least = |levels: &[f32]| levels.iter().copied().fold(f32::MAX, f32::min);
            let paper = least(&cut[2..REACH - 2]).max(least(&cut[REACH + 3..ACROSS - 2]));
            line.iter().map(|level| (level - paper).max(0.0)).sum::<f32>()
        };
        median(&self.0.each_ref().map(of_cut))
    }

    /// On how many of its two sides a second line runs, just inside the cell, as a cage's does.
    fn inset_lines(&self) -> usize {
        /// A dashed line is paper for half its length, and still stands out by this many levels.
        const CONTRAST: f32 = 7.0;
        let thirds = [0..4, 4..9, 9..ALONG].map(|cuts| self.mean(cuts));
        let is_ridge = |place: usize| {
            thirds.iter().all(|cut| {
                let least = |levels: &[f32]| levels.iter().copied().fold(f32::MAX, f32::min);
                cut[place] - least(&cut[place - 2..place]).max(least(&cut[place + 1..place + 3]))
                    > CONTRAST
            })
        };
        let before = (REACH - 8..REACH - 2).any(is_ridge);
        let after = (REACH + 3..=REACH + 8).any(is_ridge);
        usize::from(before) + usize::from(after)
    }

    /// Whether a dot, a sign or a stroke stands on its middle, and so reaches into both cells.
    fn has_mark(&self) -> bool {
        /// The palest grey of a thermometer stands out by more levels than this.
        const CONTRAST: f32 = 25.0;
        let start = self.mean(0..2);
        let middle = self.mean(5..8);
        let end = self.mean(ALONG - 2..ALONG);
        let excess = |place: usize| middle[place] - start[place].max(end[place]);
        // The mesh may lie a step off the line.
        let is_marked =
            |place: usize| excess(place - 1).max(excess(place)).max(excess(place + 1)) > CONTRAST;
        (4..=6).any(|steps| is_marked(REACH - steps) && is_marked(REACH + steps))
    }
}

/// How many sides of one line are far heavier or lighter than most of it. A classic grid's lines are
/// even from end to end, and a jigsaw's walls turn off.
fn uneven_sides(line: &[Side]) -> usize {
    /// A wall has at least this many times the ink of a plain line.
    const RATIO: f32 = 1.8;
    /// Faint lines vary by this much ink for no reason but noise.
    const NOISE: f32 = 40.0;
    let weights: Vec<f32> = line.iter().map(Side::weight).collect();
    let usual = median(&weights);
    let is_unlike = |&&weight: &&f32| weight.max(usual) > RATIO * weight.min(usual) + NOISE;
    weights.iter().filter(is_unlike).count()
}

/// The number of sides within boxes at which the hue of the paper changes, if the paper has three hues
/// or more. An app's highlights are shades of one or two.
fn patches_of_colour(mesh: &Mesh, picture: &RgbImage) -> usize {
    /// Two pale tints differ by at least this much.
    const UNLIKE: f32 = 16.0;
    /// A hue that fewer cells have is a highlight.
    const FEWEST_CELLS: usize = 8;
    let hues: Vec<Point> = (0..81).map(|cell| hue_of(mesh, picture, cell)).collect();
    let differ = |one: usize, other: usize| (hues[one] - hues[other]).length() > UNLIKE;

    let mut distinct: Vec<usize> = Vec::new();
    for cell in 0..81 {
        let is_common = (0..81).filter(|&other| !differ(cell, other)).count() >= FEWEST_CELLS;
        if is_common
            && distinct.iter().all(|&known| (hues[known] - hues[cell]).length() > 1.5 * UNLIKE)
        {
            distinct.push(cell);
        }
    }

    if distinct.len() < 3 {
        return 0;
    }
    let across = (0..81).filter(|cell| cell % 3 != 2 && differ(*cell, cell + 1)).count();
    let down = (0..81).filter(|cell| cell / 9 % 3 != 2 && differ(*cell, cell + 9)).count();
    across + down
}

/// How much redder and how much bluer than green a cell's paper is.
fn hue_of(mesh: &Mesh, picture: &RgbImage, cell: usize) -> Point {
    let places = [(0.2, 0.5), (0.8, 0.5), (0.2, 0.8), (0.8, 0.8), (0.8, 0.2)];
    let colours = places.map(|(across, down)| {
        let place = mesh.at(point((cell % 9) as f32 + across, (cell / 9) as f32 + down));
        let x = (place.x as u32).min(picture.width() - 1);
        let y = (place.y as u32).min(picture.height() - 1);
        picture.get_pixel(x, y).0.map(f32::from)
    });
    point(
        median(&colours.map(|[red, green, _]| red - green)),
        median(&colours.map(|[_, green, blue]| blue - green)),
    )
}

fn median(values: &[f32]) -> f32 {
    let mut values = values.to_vec();
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f32::total_cmp).1
}
