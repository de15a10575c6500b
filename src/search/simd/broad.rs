//! The plane of 256 lanes in one AVX2 register.
//!
//! Every operation needs AVX2. That is safe because the types are named only by `Simd::with_plane`,
//! which has detected it.

use std::arch::asm;
use std::arch::x86_64::*;
use std::mem::transmute;
use std::sync::LazyLock;

use super::operators::operators;
use super::plane::Plane;

/// With AVX-512 the plane is no wider, so that a sheet still fits the first-level cache. It gains
/// twice the registers, and instructions that combine three planes.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Broad<const HAS_AVX512: bool>(__m256i);

/// The result of some AVX2 or BMI2 instructions.
macro_rules! avx2 {
    ($instructions:expr) => {
        // SAFETY: this type is used only where the CPU has both.
        unsafe { $instructions }
    };
}

operators! {
    impl[const HAS_AVX512: bool] Broad<HAS_AVX512>, one, other:
    BitAnd bitand Self(avx2!(_mm256_and_si256(one.0, other.0)));
    BitOr bitor Self(avx2!(_mm256_or_si256(one.0, other.0)));
    BitXor bitxor Self(avx2!(_mm256_xor_si256(one.0, other.0)));
}

/// Whether `pext` is quick. AMD's was microcode before Zen 3, which is its family 19h.
static HAS_QUICK_PEXT: LazyLock<bool> = LazyLock::new(|| {
    // SAFETY: every x86-64 CPU has `cpuid`. Later compilers know that.
    #[allow(unused_unsafe)]
    let (vendor, version) = unsafe { (__cpuid(0).ebx, __cpuid(1).eax) };
    let family = (version >> 8 & 0xf) + (version >> 20 & 0xff);
    vendor.to_le_bytes() == *b"Genu" || family >= 0x19
});

#[target_feature(enable = "avx2")]
#[inline]
fn opaque(mut bits: __m256i) -> __m256i {
    // SAFETY: it is no instruction at all.
    unsafe {
        asm!("/* {0} */", inout(ymm_reg) bits, options(nostack, preserves_flags, nomem, pure))
    };
    bits
}

impl<const HAS_AVX512: bool> Broad<HAS_AVX512> {
    const fn of_words(words: [u64; 4]) -> Self {
        // SAFETY: the two are the same size, and any bits are valid in either.
        Self(unsafe { transmute::<[u64; 4], __m256i>(words) })
    }
}

impl<const HAS_AVX512: bool> Plane for Broad<HAS_AVX512> {
    const WORDS: usize = 4;
    const ZERO: Self = Self::of_words([0; 4]);
    const FULL: Self = Self::of_words([u64::MAX; 4]);

    #[inline(never)]
    fn compiled<T>(job: impl FnOnce() -> T) -> T {
        // SAFETY: `Simd::with_plane` has detected the features of whichever type it names.
        unsafe { if HAS_AVX512 { super::with_avx512(job) } else { super::with_avx2(job) } }
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        // SAFETY: as in `of_words`, and the vector is the more strictly aligned.
        unsafe { &*std::ptr::from_ref(self).cast::<[u64; 4]>() }
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        // SAFETY: as in `words`.
        unsafe { &mut *std::ptr::from_mut(self).cast::<[u64; 4]>() }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn of_pieces<'a>(piece: impl Fn(usize) -> &'a [u8; 16]) -> Self {
        // SAFETY: each pointer is to 16 bytes, and the CPU has AVX.
        Self(unsafe { _mm256_loadu2_m128i(piece(1).as_ptr().cast(), piece(0).as_ptr().cast()) })
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        [
            Self(avx2!(_mm256_unpacklo_epi8(self.0, other.0))),
            Self(avx2!(_mm256_unpackhi_epi8(self.0, other.0))),
        ]
    }

    #[inline(always)]
    fn up<const BY: i32>(self) -> Self {
        Self(avx2!(_mm256_slli_epi64::<BY>(self.0)))
    }

    #[inline(always)]
    fn down<const BY: i32>(self) -> Self {
        Self(avx2!(_mm256_srli_epi64::<BY>(self.0)))
    }

    #[inline(always)]
    fn extractor() -> Option<impl Fn(u64, u64) -> u64> {
        HAS_QUICK_PEXT.then_some(
            #[inline(always)]
            |word, mask| avx2!(_pext_u64(word, mask)),
        )
    }

    #[inline(always)]
    fn opaque(self) -> Self {
        if HAS_AVX512 { self } else { Self(avx2!(opaque(self.0))) }
    }
}
