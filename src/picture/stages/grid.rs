//! One grid of a page: its symbols, and what is drawn in it.

use super::cells::Seen;
use super::drawn::Drawn;
use super::mesh::Mesh;
use super::sheet::{Page, Sheet};

pub struct Grid {
    pub seen: Seen,
    pub drawn: Drawn,
}

impl Grid {
    /// What a mesh holds, if that is like a Sudoku.
    pub fn read(page: &Page, mesh: Mesh) -> Option<Self> {
        let is_ruled = mesh.lines.is_ruled();
        let seen = Seen::upright(&page.gray, mesh);
        if !(is_ruled && seen.is_legible() || seen.is_surely_a_puzzle()) {
            return None;
        }

        let drawn_in = |seen: &Seen| Drawn::on(&Sheet::new(page, &seen.mesh.smoothed()));
        let grid = Self { drawn: drawn_in(&seen)?, seen };
        if grid.has_digits() || !grid.drawn.is_outlined || grid.drawn.is_a_whole_killer() {
            return Some(grid);
        }

        // With hardly a digit to show which way up a killer lies, its sums must.
        let mut seen = None;
        for _ in 0..3 {
            let turned = seen.as_ref().unwrap_or(&grid.seen).turned(&page.gray);
            match drawn_in(&turned) {
                Some(drawn) if drawn.is_a_whole_killer() => {
                    return Some(Self { seen: turned, drawn });
                }
                _ => seen = Some(turned),
            }
        }
        Some(grid)
    }

    /// Whether it has enough digits to be a puzzle without cages: all its digits but one must be given.
    pub fn has_digits(&self) -> bool {
        self.seen.likeliest().count() + 1 >= self.seen.mesh.size
    }
}
