//! The moves across lanes, for any CPU.

use crate::search::state::{Block, WORDS};
use crate::search::word::{BLOCKS, Lanes, WIDTH};

#[inline(always)]
pub fn gather(blocks: &[Block; BLOCKS], lanes: &Lanes, seats: &mut Block) {
    for (seat, &lane) in lanes.0.iter().enumerate() {
        let (block, lane) = (&blocks[lane as usize / WIDTH % BLOCKS], lane as usize % WIDTH);
        for word in 0..WORDS {
            seats.0[word].0[seat] = block.0[word].0[lane];
        }
    }
}

#[cfg(not(target_arch = "aarch64"))]
pub fn transpose(block: &Block, states: &mut [crate::search::state::State; WIDTH]) {
    for (lane, state) in states.iter_mut().enumerate() {
        *state = block.get(lane);
    }
}
