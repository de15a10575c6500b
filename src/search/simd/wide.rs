//! The vector of sixteen lanes in one AVX2 register. AVX-512 uses it too.
//!
//! Every operation needs AVX2. That is safe because the type is named only by `Simd::with_vector`, which
//! has detected it.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::operators::operators;
use super::vector::{LANES, LaneSet, Vector};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Wide(__m256i);

/// The result of some AVX2 instructions.
macro_rules! avx2 {
    ($instructions:expr) => {
        // SAFETY: this type is used only where the CPU has AVX2.
        unsafe { $instructions }
    };
}

operators! {
    impl[] Wide, one, other:
    BitAnd bitand Self(avx2!(_mm256_and_si256(one.0, other.0)));
    BitOr bitor Self(avx2!(_mm256_or_si256(one.0, other.0)));
    BitXor bitxor Self(avx2!(_mm256_xor_si256(one.0, other.0)));
    Add add Self(avx2!(_mm256_add_epi16(one.0, other.0)));
    Sub sub Self(avx2!(_mm256_sub_epi16(one.0, other.0)));
}

impl Wide {
    const fn of_words(words: [u16; LANES]) -> Self {
        // SAFETY: the two are the same size, and any bits are valid in either.
        Self(unsafe { transmute::<[u16; LANES], __m256i>(words) })
    }
}

impl Vector for Wide {
    const ZERO: Self = Self::of_words([0; LANES]);
    const FULL: Self = Self::of_words([u16::MAX; LANES]);

    #[inline(always)]
    fn compiled<T>(job: impl FnOnce() -> T) -> T {
        avx2!(super::with_avx2(job))
    }

    #[inline(always)]
    fn of(value: u16) -> Self {
        Self(avx2!(_mm256_set1_epi16(value as i16)))
    }

    #[inline(always)]
    fn words(&self) -> &[u16; LANES] {
        // SAFETY: as in `of_words`, and the vector is the more strictly aligned.
        unsafe { &*std::ptr::from_ref(self).cast() }
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u16; LANES] {
        // SAFETY: as in `words`.
        unsafe { &mut *std::ptr::from_mut(self).cast() }
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(avx2!(_mm256_cmpeq_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        Self(avx2!(_mm256_cmpgt_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(avx2!(_mm256_min_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(avx2!(_mm256_max_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn times(self, factor: u16) -> Self {
        let factors = Self::of(factor);
        Self(avx2!(_mm256_mullo_epi16(self.0, factors.0)))
    }

    #[inline(always)]
    fn shifted_down<const BY: i32>(self) -> Self {
        Self(avx2!(_mm256_srli_epi16::<BY>(self.0)))
    }

    /// The top bit of a lane's high byte has the shuffle leave that byte empty.
    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        let places = self & Self::of(15) | Self::of(0x8000);
        Self(avx2!(_mm256_shuffle_epi8(
            _mm256_broadcastsi128_si256(transmute::<[u8; 16], __m128i>(*table)),
            places.0
        )))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        avx2!(_mm256_testz_si256(self.0, self.0)) == 1
    }

    #[inline(always)]
    fn lanes(self) -> LaneSet {
        let bytes = avx2!(_mm_packs_epi16(
            _mm256_castsi256_si128(self.0),
            _mm256_extracti128_si256::<1>(self.0)
        ));
        avx2!(_mm_movemask_epi8(bytes)) as LaneSet
    }
}
