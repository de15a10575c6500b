//! The lanes: what goes into them, and which need attention after a pass.

use super::choose::{Chooser, SEATS};
use super::deduce::{Block, Report, WIDTH};
use super::state::{State, WORDS};
use crate::grid::Candidate;

/// Positions searched side by side. It is the same on every CPU, so that results are too.
pub const LANES: usize = 64;

/// A set of lanes. Iterating takes them out, lowest first.
#[derive(Clone, Copy)]
pub struct LaneSet(u64);

impl LaneSet {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for LaneSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = self.0.trailing_zeros() as usize;
        self.0 = self.0.checked_sub(1)? & self.0;
        Some(lane % LANES)
    }
}

/// The lanes that a pass left in need of attention.
pub struct Attention {
    /// These need a guess.
    pub stuck: LaneSet,
    /// These hold a solution, and are now idle.
    pub solved: LaneSet,
    /// These have come to an end, solved or dead, and are now idle.
    pub ended: LaneSet,
}

pub struct Pool {
    blocks: [Block; LANES / WIDTH],
    chooser: Chooser,
    busy: u64,
}

impl Pool {
    pub const EMPTY: Self = Self { blocks: [Block::EMPTY; LANES / WIDTH], chooser: Chooser::EMPTY, busy: 0 };

    pub fn busy(&self) -> LaneSet {
        LaneSet(self.busy)
    }

    pub fn idle(&self) -> LaneSet {
        LaneSet(!self.busy)
    }

    #[inline(always)]
    pub fn put(&mut self, lane: usize, state: &State) {
        let block = &mut self.blocks[lane / WIDTH];
        for (lanes, &word) in block.words.iter_mut().zip(&state.0) {
            lanes.0[lane % WIDTH] = word;
        }
        block.progress.0[lane % WIDTH] = 0;
        self.busy |= 1 << lane;
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> State {
        let mut state = State([0; WORDS]);
        for (word, lanes) in state.0.iter_mut().zip(&self.blocks[lane / WIDTH].words) {
            *word = lanes.0[lane % WIDTH];
        }
        state
    }

    /// Gives up the position in a lane.
    pub fn abandon(&mut self, lane: usize) {
        self.busy &= !(1 << lane);
    }

    /// One round of deductions in every block that has a busy lane.
    #[inline(always)]
    pub fn pass(&mut self) -> Attention {
        let mut all = Report::default();
        for (index, block) in self.blocks.iter_mut().enumerate() {
            let first = WIDTH * index;
            if self.busy >> first & ((1 << WIDTH) - 1) != 0 {
                let report = block.pass();
                all.dead |= report.dead << first;
                all.still |= report.still << first;
                all.full |= report.full << first;
            }
        }
        let settled = self.busy & all.still & !all.dead;
        let ended = self.busy & all.dead | settled & all.full;
        self.busy &= !ended;
        Attention { stuck: LaneSet(settled & !all.full), solved: LaneSet(settled & all.full), ended: LaneSet(ended) }
    }

    /// Makes a guess in each stuck lane, and hands `defer` the lane and the position without that guess.
    #[inline(always)]
    pub fn branch(&mut self, mut stuck: LaneSet, mut defer: impl FnMut(usize, &State)) {
        let mut states = [State([0; WORDS]); SEATS];
        while !stuck.is_empty() {
            let seated = stuck;
            for (seat, lane) in (0..SEATS).zip(&mut stuck) {
                states[seat] = self.get(lane);
                self.chooser.seat(seat, &states[seat]);
            }
            self.chooser.score();
            for (seat, lane) in (0..SEATS).zip(seated) {
                if let Some(guess) = self.chooser.guess(seat, &states[seat]) {
                    self.assume(lane, &mut states[seat], guess);
                    defer(lane, &states[seat]);
                }
            }
        }
    }

    /// Makes `guess` true in a lane and false in `state`, which must be a copy of that lane.
    #[inline(always)]
    pub fn assume(&mut self, lane: usize, state: &mut State, guess: Candidate) {
        let (word, assumed) = state.split(guess);
        self.blocks[lane / WIDTH].words[word].0[lane % WIDTH] = assumed;
    }
}
