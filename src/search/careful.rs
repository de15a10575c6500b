//! Slower guessing for a search that keeps meeting dead ends.
//!
//! The fast chooser sees only the shape of a position. On a sparse grid it can spend its guesses
//! far from the trouble, and meet the same contradiction under each of them. This one learns: a
//! cell gains blame when a guess in it leads straight to a dead end, and the most blamed cells are
//! settled first.

use super::matching::overfull_house;
use super::pool::{LANES, LaneSet, Pool};
use super::state::State;
use crate::grid::{Cell, CellSet, DigitSet};

pub struct Careful {
    blame: [u32; 81],
    /// The cell of each lane's latest guess.
    guessed: [Option<Cell>; LANES],
}

impl Careful {
    pub const NEW: Self = Self { blame: [1; 81], guessed: [None; LANES] };

    /// Blames the latest guess of each lane that has come to an end.
    pub fn learn(&mut self, ended: LaneSet) {
        for lane in ended {
            if let Some(cell) = self.guessed[lane].take() {
                self.accuse(cell.into());
            }
        }
    }

    /// Gives up each stuck lane in which a house cannot be filled, and makes a guess in the others.
    #[inline(always)]
    pub fn branch(&mut self, pool: &mut Pool, open: &mut Vec<State>) {
        for lane in pool.stuck() {
            let state = pool.get(lane);
            let candidates = state.all_candidates();
            self.guessed[lane] = None;
            if let Some(house) = overfull_house(&candidates) {
                self.accuse(house.cells());
                pool.abandon(lane);
            } else if let Some(cell) = self.most_blamed(&candidates) {
                pool.assume(lane, &state, cell.into(), open);
                self.guessed[lane] = Some(cell);
            } else {
                pool.abandon(lane);
            }
        }
    }

    fn accuse(&mut self, cells: CellSet) {
        for cell in cells {
            self.blame[cell.index()] = self.blame[cell.index()].saturating_add(1);
        }
    }

    /// The open cell with the most blame for each of its candidates.
    #[inline(always)]
    fn most_blamed(&self, candidates: &[DigitSet; 81]) -> Option<Cell> {
        /// 2520 over the number of candidates, and nothing for a cell that is not open.
        const WEIGHTS: [u64; 10] = [0, 0, 1260, 840, 630, 504, 420, 360, 315, 280];
        let rank = |index: usize| {
            (u64::from(self.blame[index]) * WEIGHTS[candidates[index].len()]) << 8 | index as u64
        };
        (0..81)
            .map(rank)
            .max()
            .filter(|best| best >> 8 != 0)
            .map(|best| Cell::at(best as usize & 0xff))
    }
}
