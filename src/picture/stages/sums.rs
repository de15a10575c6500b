//! The small numbers in the corners of cells.

use super::geometry::{Quad, nudged, part_of, point};
use super::network::{self, SUM, Scores, best, chances};
use super::sheet::Sheet;
use crate::variant::{Spot, Spots};

/// The network's outputs are the tens, and then the units. An eleventh unit says that there is no number.
const TENS: usize = 10;
const NO_NUMBER: usize = 10;
/// A reading with a lower chance than this is looked at again, from four places around it.
const SECOND_LOOK: f32 = 0.99;

/// What the corner of one cell holds.
#[derive(Clone)]
pub struct Corner {
    pub cell: Spot,
    /// The chance that it has a number.
    pub presence: f32,
    /// The chance of each number from 0 to 99, if it has one.
    pub chances: Vec<f32>,
}

impl Corner {
    fn of(cell: Spot, scores: &Scores) -> Self {
        let (tens, units) = scores.split_at(TENS);
        let presence = 1.0 - chances(units)[NO_NUMBER];
        let (tens, units) = (chances(tens), chances(&units[..NO_NUMBER]));
        let chances = (0..100).map(|number| tens[number / 10] * units[number % 10]).collect();
        Self { cell, presence, chances }
    }

    /// The chance of its likeliest reading, which may be that it has no number.
    fn certainty(&self) -> f32 {
        (self.presence * best(&self.chances).1).max(1.0 - self.presence)
    }
}

/// The corners of some cells.
pub fn read(sheet: &Sheet, cells: Spots) -> Vec<Corner> {
    /// Where the sums are tiny, they are seen this much closer.
    const CLOSER: f32 = 0.68;
    /// With this mean chance, the sums have been read as well as they can be.
    const CLEAR: f32 = 0.97;
    let part = |cell: Spot, zoom: f32| -> Quad {
        part_of(&sheet.mesh.cell(cell), point(-0.09, -0.14) * zoom, 0.72 * zoom)
    };
    let at_zoom = |zoom: f32| -> Vec<Corner> {
        let scores = SUM.look_at(&sheet.page.gray, cells.iter().map(|cell| part(cell, zoom)));
        cells.iter().zip(&scores).map(|(cell, scores)| Corner::of(cell, scores)).collect()
    };
    let clear_sums = |corners: &[Corner]| -> f32 {
        corners.iter().map(|corner| corner.presence * best(&corner.chances).1).sum()
    };

    let mut zoom = 1.0;
    let mut corners = at_zoom(zoom);
    if clear_sums(&corners)
        < CLEAR * corners.iter().map(|corner| corner.presence.sqrt().round()).sum::<f32>()
    {
        let closer = at_zoom(CLOSER);
        if clear_sums(&closer) > clear_sums(&corners) + 1.0 {
            (zoom, corners) = (CLOSER, closer);
        }
    }

    /// Beyond this many unsure corners there are no sums, and a second look would only take time.
    const MOST_UNSURE: usize = 20;
    for corner in
        corners.iter_mut().filter(|corner| corner.certainty() < SECOND_LOOK).take(MOST_UNSURE)
    {
        let part = part(corner.cell, zoom);
        let looks = SUM.look_at(&sheet.page.gray, nudged(&part, 0.025).into_iter().chain([part]));
        *corner = Corner::of(corner.cell, &network::mean_of(&looks));
    }
    corners
}
