//! A grid's picture as if it lay flat: the ink along its lines, and the colour of its paper.
//!
//! Lengths here are in cells, from the grid's top left corner.

use image::RgbImage;

use super::geometry::{Point, median, point};
use super::gray::Gray;
use super::mesh::Mesh;
use crate::variant::Spot;

/// Red, green and blue, from 0 to 255.
pub type Colour = [f32; 3];

/// The greatest difference of two colours in any of the three.
pub fn distance(one: Colour, other: Colour) -> f32 {
    (0..3).map(|at| (one[at] - other[at]).abs()).fold(0.0, f32::max)
}

/// One page, in colour and in grey.
pub struct Page<'a> {
    pub colours: &'a RgbImage,
    pub gray: Gray,
}

impl<'a> Page<'a> {
    pub fn of(colours: &'a RgbImage) -> Self {
        Self { colours, gray: Gray::of(colours) }
    }

    /// The pixel at a place, or the nearest one.
    pub fn pixel(&self, place: Point) -> [u8; 3] {
        let x = (place.x as u32).min(self.colours.width() - 1);
        let y = (place.y as u32).min(self.colours.height() - 1);
        self.colours.get_pixel(x, y).0
    }
}

pub struct Sheet<'a> {
    pub page: &'a Page<'a>,
    pub mesh: &'a Mesh,
    /// The colour of each cell's paper, in reading order.
    papers: Vec<Colour>,
    /// Whether the paper is darker than the ink.
    is_dark: bool,
}

/// The top left corner of a cell.
pub fn corner_of(cell: Spot) -> Point {
    point(cell.column().into(), cell.row().into())
}

impl<'a> Sheet<'a> {
    pub fn new(page: &'a Page<'a>, mesh: &'a Mesh) -> Self {
        let papers = mesh.spots().map(|cell| paper_of(page, mesh, cell)).collect();
        let mut sheet = Self { page, mesh, papers, is_dark: false };

        // Most of a cell is paper, so the ink is on the side to which the mean is drawn.
        let mut excess = 0.0;
        for cell in mesh.spots() {
            let start = corner_of(cell) + point(0.0, 0.5);
            let row = sheet.inks::<25>(start, start + point(1.0, 0.0));
            excess += row.iter().sum::<f32>() / row.len() as f32 - median(&row);
        }
        sheet.is_dark = excess < 0.0;
        sheet
    }

    pub fn paper(&self, cell: Spot) -> Colour {
        self.papers[self.mesh.place_of(cell)]
    }

    /// How much ink there is at even steps from one place of the grid to another.
    pub fn inks<const N: usize>(&self, from: Point, to: Point) -> [f32; N] {
        let first = self.mesh.at(from);
        let step = (self.mesh.at(to) - first) * (1.0 / (N - 1) as f32);
        let mut levels = self.page.gray.along(first, step);
        let sign = if self.is_dark { 1.0 } else { -1.0 };
        std::array::from_fn(|_| sign * levels.next().unwrap_or_default())
    }
}

/// The usual colour in a ring that lies inside any cage's outline, and outside most of a digit.
fn paper_of(page: &Page, mesh: &Mesh, cell: Spot) -> Colour {
    const RING: [(f32, f32); 9] = [
        (0.2, 0.4),
        (0.2, 0.6),
        (0.2, 0.8),
        (0.4, 0.82),
        (0.6, 0.82),
        (0.8, 0.8),
        (0.8, 0.6),
        (0.8, 0.4),
        (0.8, 0.2),
    ];
    let pixels =
        RING.map(|(across, down)| page.pixel(mesh.at(corner_of(cell) + point(across, down))));
    [0, 1, 2].map(|channel| median(&pixels.map(|pixel| f32::from(pixel[channel]))))
}
