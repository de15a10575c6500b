//! Going through the ways to fill a few cells: a short clue, or the place where two meet.
//!
//! That is how a person sees that a chain of dots rises or falls, that a whisper's 6 needs two 1s, or that
//! an arrow must hold some digit. It takes in that the cells see each other, which no pruner does.

use super::reason::{Board, Knowledge, Reason, View, exhaust};
use crate::grid::Order;
use crate::variant::search::model::Pruner;
use crate::variant::search::state::{Conflict, Outcome, State};
use crate::variant::spot::{Marks, Spot, Spots, digits, mark};

/// The most ways that a step lists. A longer list is not read.
pub const MOST_LISTED: usize = 12;
/// The most ways among which a step finds that some digit is in none, and says only that.
const MOST_SCANNED: usize = 100;
/// The most cells of a patch whose ways are listed, and of one whose ways are not.
const LARGEST_LISTED: usize = 6;
const LARGEST_SCANNED: usize = 4;

/// A few cells, and some mechanisms that lie among them.
#[derive(Clone, Debug)]
pub struct Patch {
    pub cells: Spots,
    pub parts: Vec<Part>,
}

/// One pruner of one clue, by their places.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub clue: usize,
    pruner: usize,
}

/// A digit for each cell of a patch, in reading order.
pub type Way = Vec<u8>;

impl Knowledge<'_> {
    /// The reasons of this kind, those that list their ways first.
    pub fn reasons_by_ways(&self) -> impl Iterator<Item = Reason> {
        let patches = self.patches.get_or_init(|| self.all_patches());
        let listed = patches.iter().map(|patch| Reason::Ways(patch.clone(), MOST_LISTED));
        let small = patches.iter().filter(|patch| patch.cells.len() <= LARGEST_SCANNED);
        listed.chain(small.map(|patch| Reason::Ways(patch.clone(), MOST_SCANNED)))
    }

    /// Each short clue, and each two mechanisms that share a cell. The smallest come first.
    fn all_patches(&self) -> Vec<Patch> {
        let mut patches = Vec::new();
        let mut earlier: Vec<(Part, Spots)> = Vec::new();
        for (place, clue) in self.clues.iter().enumerate() {
            let parts: Vec<Part> =
                (0..clue.pruners.len()).map(|pruner| Part { clue: place, pruner }).collect();
            for &part in &parts {
                let cells = clue.pruners[part.pruner].cells();
                for &(other, others) in &earlier {
                    if !(cells & others).is_empty() && (cells | others).len() <= LARGEST_SCANNED {
                        patches.push(Patch { cells: cells | others, parts: vec![other, part] });
                    }
                }
                earlier.push((part, cells));
            }

            if (2..=LARGEST_LISTED).contains(&clue.cells.len()) {
                patches.push(Patch { cells: clue.cells, parts });
            }
        }
        patches.order_by_key(|patch| patch.cells.len());
        patches
    }

    /// Every way to fill a patch, unless there are more than `most`.
    pub fn ways(&self, patch: &Patch, board: &Board, most: usize) -> Option<Vec<Way>> {
        let pruner = |part: &Part| self.clues[part.clue].pruners[part.pruner].clone();
        let mut walk = Walk {
            peers: &self.peers,
            pruners: patch.parts.iter().map(pruner).collect(),
            cells: patch.cells.iter().collect(),
            found: Vec::new(),
            most,
        };
        walk.go_on(&mut Vec::new(), board);
        (walk.found.len() <= most).then_some(walk.found)
    }

    /// Keeps in a patch the digits that some way has. Where the ways are listed, a digit also leaves any
    /// other cell that sees it in every one.
    pub fn narrow_by_ways(&self, patch: &Patch, most: usize, view: &mut View) -> Outcome {
        let Some(ways) = self.ways(patch, view.0, most) else { return Ok(()) };
        if ways.is_empty() {
            return Err(Conflict);
        }

        for (place, cell) in patch.cells.iter().enumerate() {
            view.keep(cell, ways.iter().fold(0, |used, way| used | mark(way[place])))?;
        }
        if most > MOST_LISTED {
            return Ok(());
        }

        for other in (self.cells - patch.cells - view.0.placed).iter() {
            let mut always_seen = Marks::MAX;
            for way in &ways {
                let mut seen = 0;
                for (cell, &digit) in patch.cells.iter().zip(way) {
                    if self.peers[other.index()].contains(cell) {
                        seen |= mark(digit);
                    }
                }
                always_seen &= seen;
            }
            view.keep(other, !always_seen)?;
        }
        Ok(())
    }
}

/// The search for a patch's ways.
struct Walk<'a> {
    peers: &'a [Spots; 256],
    pruners: Vec<Pruner>,
    cells: Vec<Spot>,
    found: Vec<Way>,
    most: usize,
}

impl Walk<'_> {
    /// Finds the ways that start with some digits, which `board` has in their cells.
    fn go_on(&mut self, start: &mut Way, board: &Board) {
        let Some(&cell) = self.cells.get(start.len()) else {
            return self.found.push(start.clone());
        };

        let mut open = board.get(cell);
        for (&earlier, &digit) in self.cells.iter().zip(start.iter()) {
            if self.peers[cell.index()].contains(earlier) {
                open &= !mark(digit);
            }
        }

        for digit in digits(open) {
            if self.found.len() > self.most {
                return;
            }
            let mut next = board.clone();
            next.candidates[cell.index()] = mark(digit);
            if exhaust(&self.pruners, &mut View(&mut next, self.peers)).is_ok() {
                start.push(digit);
                self.go_on(start, &next);
                start.pop();
            }
        }
    }
}
