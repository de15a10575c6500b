//! The moves across lanes, four words at a time.

use std::arch::aarch64::*;
use std::mem::transmute;

use crate::search::state::{Block, State, WORDS};
use crate::search::word::{WIDTH, Word};

#[inline(always)]
const fn load(words: [Word; 4]) -> uint32x4_t {
    // SAFETY: the two are the same size, and any bits are valid in either.
    unsafe { transmute::<[Word; 4], uint32x4_t>(words) }
}

#[inline(always)]
const fn words(vector: uint32x4_t) -> [Word; 4] {
    // SAFETY: as in `load`.
    unsafe { transmute::<uint32x4_t, [Word; 4]>(vector) }
}

/// In squares of four words by four lanes. Interleaving the top half of a square's rows with the
/// bottom half, twice over, transposes it.
#[target_feature(enable = "neon")]
pub fn transpose(block: &Block, states: &mut [State; WIDTH]) {
    let interleave = |[a, b, c, d]: [uint32x4_t; 4]| {
        [vzip1q_u32(a, c), vzip2q_u32(a, c), vzip1q_u32(b, d), vzip2q_u32(b, d)]
    };
    for (quarter, states) in states.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        for square in 0..WORDS.div_ceil(4) {
            let row = |word: usize| {
                let lanes = block.0.get(4 * square + word);
                load(lanes.map_or([0; 4], |lanes| lanes.0.as_chunks().0[quarter]))
            };
            let columns = interleave(interleave([row(0), row(1), row(2), row(3)]));
            for (state, column) in states.iter_mut().zip(columns) {
                state.0.as_chunks_mut().0[square] = words(column);
            }
        }
    }
}
