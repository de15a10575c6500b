//! The ways to set one digit in all its remaining rows at once.
//!
//! A place that is in none of them is *spare*. No argument about that digit alone can eliminate any
//! other place, so a digit with none is not worth searching.

use crate::grid::{CellSet, Digit, HouseKind, Order};
use crate::logic::position::Position;

/// For each digit, the places that were last asked about, and the spare ones among them.
#[derive(Default)]
pub struct Templates([(CellSet, CellSet); 9]);

impl Templates {
    pub fn spare_places(&mut self, position: &Position, digit: Digit) -> CellSet {
        let (places, (known, spare)) = (position.places(digit), &mut self.0[digit.index()]);
        if *known != places {
            let mut rows: Vec<CellSet> = HouseKind::Row
                .houses()
                .map(|row| places & row.cells())
                .filter(|row| !row.is_empty())
                .collect();
            rows.order_by_key(|row| row.len());
            (*known, *spare) = (places, places);
            fill(&rows, places, spare);
        }
        *spare
    }
}

/// Returns whether the rows can be filled from `free`, and strikes from `unused` each cell that
/// helps.
fn fill(rows: &[CellSet], free: CellSet, unused: &mut CellSet) -> bool {
    let Some((&row, rest)) = rows.split_first() else { return true };
    let mut is_possible = false;
    for cell in row & free {
        let left = free - cell.peers() - cell;
        // Once one way is known, another matters only if it could strike something new.
        let could_matter = !is_possible || unused.contains(cell) || !(left & *unused).is_empty();
        if could_matter && fill(rest, left, unused) {
            *unused -= cell;
            is_possible = true;
        }
    }
    is_possible
}
