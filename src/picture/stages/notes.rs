//! An app's pencil marks.

use std::collections::BTreeMap;

use super::cells::Seen;
use super::geometry::nudged;
use super::gray::Gray;
use super::network::{self, NOTES};
use crate::variant::{Marks, Spot, Spots, mark};

/// The marks of those `blank` cells in which they are all clear.
pub fn read(picture: &Gray, seen: &Seen, blank: Spots) -> BTreeMap<Spot, Marks> {
    /// Beyond these odds, as a logarithm, a mark is clearly there or clearly not.
    const CLEAR: f32 = 2.0;
    /// Print and handwriting pass for an app's marks in fewer cells than this.
    const FEWEST_CELLS: usize = 2;
    let is_clear = |scores: &[f32]| scores.iter().all(|score| score.abs() > CLEAR);

    // The network knows the marks from 1 to 9.
    let size = seen.mesh.size;
    let mut notes = BTreeMap::new();
    if size > 9 || blank.iter().filter(|&cell| seen.at(cell).is_pencilled).count() < FEWEST_CELLS {
        return notes;
    }

    let parts = blank.iter().map(|cell| seen.mesh.cell(cell));
    for (cell, mut scores) in blank.iter().zip(NOTES.look_at(picture, parts)) {
        if !is_clear(&scores) {
            scores =
                network::mean_of(&NOTES.look_at(picture, nudged(&seen.mesh.cell(cell), 0.015)));
        }
        let marks: Marks = (1..)
            .zip(&scores)
            .filter(|(_, score)| **score > 0.0)
            .map(|(digit, _)| mark(digit))
            .sum();
        if marks != 0 && marks >> size == 0 && is_clear(&scores) {
            notes.insert(cell, marks);
        }
    }
    notes
}
