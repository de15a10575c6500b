//! The moves across lanes, sixteen words at a time.

use std::arch::x86_64::*;
use std::mem::transmute;

use crate::search::state::{Block, State, WORDS};
use crate::search::word::{BLOCKS, Lanes, WIDTH, Word};

#[inline(always)]
const fn load(lanes: &Lanes) -> __m512i {
    // SAFETY: the two are the same size, and any bits are valid in either.
    unsafe { transmute::<[Word; WIDTH], __m512i>(lanes.0) }
}

#[inline(always)]
const fn words(vector: __m512i) -> [Word; WIDTH] {
    // SAFETY: as in `load`.
    unsafe { transmute::<__m512i, [Word; WIDTH]>(vector) }
}

/// One permutation picks from two blocks, by the low five bits of each lane's number. The sixth
/// says which two.
#[target_feature(enable = "avx512f")]
pub fn gather([a, b, c, d]: &[Block; BLOCKS], lanes: &Lanes, seats: &mut Block) {
    let lanes = load(lanes);
    let is_high = _mm512_test_epi32_mask(lanes, _mm512_set1_epi32(32));
    for word in 0..WORDS {
        let low = _mm512_permutex2var_epi32(load(&a.0[word]), lanes, load(&b.0[word]));
        let high = _mm512_permutex2var_epi32(load(&c.0[word]), lanes, load(&d.0[word]));
        seats.0[word].0 = words(_mm512_mask_blend_epi32(is_high, low, high));
    }
}

/// Interleaving the top half of a square's rows with the bottom half, four times over, transposes
/// it.
#[target_feature(enable = "avx512f")]
pub fn transpose(block: &Block, states: &mut [State; WIDTH]) {
    let first_halves = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    let second_halves = _mm512_add_epi32(first_halves, _mm512_set1_epi32(8));
    for half in 0..2 {
        let mut rows = [_mm512_setzero_si512(); WIDTH];
        for (row, lanes) in rows.iter_mut().zip(&block.0[WIDTH * half..]) {
            *row = load(lanes);
        }
        for _ in 0..4 {
            let old = rows;
            for row in 0..WIDTH / 2 {
                rows[2 * row] =
                    _mm512_permutex2var_epi32(old[row], first_halves, old[row + WIDTH / 2]);
                rows[2 * row + 1] =
                    _mm512_permutex2var_epi32(old[row], second_halves, old[row + WIDTH / 2]);
            }
        }
        for (state, row) in states.iter_mut().zip(rows) {
            state.0.as_chunks_mut().0[half] = words(row);
        }
    }
}
