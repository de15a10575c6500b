//! The moves across lanes, eight words at a time.

use std::arch::x86_64::*;
use std::mem::transmute;

use crate::search::state::{Block, State, WORDS};
use crate::search::word::{WIDTH, Word};

#[inline(always)]
const fn load(words: [Word; 8]) -> __m256i {
    // SAFETY: the two are the same size, and any bits are valid in either.
    unsafe { transmute::<[Word; 8], __m256i>(words) }
}

#[inline(always)]
const fn words(vector: __m256i) -> [Word; 8] {
    // SAFETY: as in `load`.
    unsafe { transmute::<__m256i, [Word; 8]>(vector) }
}

/// In tiles of four words by eight lanes. Each half of a vector holds a square of four, which
/// interleaving transposes.
#[target_feature(enable = "avx2")]
pub fn transpose(block: &Block, states: &mut [State; WIDTH]) {
    for (half, states) in states.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        for tile in 0..WORDS.div_ceil(4) {
            let row = |word: usize| {
                load(
                    block
                        .0
                        .get(4 * tile + word)
                        .map_or([0; 8], |lanes| lanes.0.as_chunks().0[half]),
                )
            };
            let (top_left, top_right) =
                (_mm256_unpacklo_epi32(row(0), row(1)), _mm256_unpackhi_epi32(row(0), row(1)));
            let (low_left, low_right) =
                (_mm256_unpacklo_epi32(row(2), row(3)), _mm256_unpackhi_epi32(row(2), row(3)));
            let columns = [
                _mm256_unpacklo_epi64(top_left, low_left),
                _mm256_unpackhi_epi64(top_left, low_left),
                _mm256_unpacklo_epi64(top_right, low_right),
                _mm256_unpackhi_epi64(top_right, low_right),
            ];
            for (lane, column) in columns.into_iter().enumerate() {
                let column = words(column);
                states[lane].0[4 * tile..][..4].copy_from_slice(&column[..4]);
                states[lane + 4].0[4 * tile..][..4].copy_from_slice(&column[4..]);
            }
        }
    }
}
