//! The plane of 128 lanes in one SSE2 or NEON register. Every target that has this file has those.

use std::mem::transmute;

use super::operators::operators;
use super::plane::Plane;

#[cfg(target_arch = "x86_64")]
mod register {
    pub use std::arch::x86_64::{
        __m128i as Register, _mm_and_si128 as and, _mm_or_si128 as or,
        _mm_unpackhi_epi8 as interleave_upper, _mm_unpacklo_epi8 as interleave_lower,
        _mm_xor_si128 as xor,
    };
}

#[cfg(target_arch = "aarch64")]
mod register {
    pub use std::arch::aarch64::{
        uint8x16_t as Register, vandq_u8 as and, veorq_u8 as xor, vorrq_u8 as or,
        vzip1q_u8 as interleave_lower, vzip2q_u8 as interleave_upper,
    };
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Narrow(register::Register);

/// The result of an instruction on two planes.
macro_rules! instruction {
    ($name:ident, $one:expr, $other:expr) => {
        // SAFETY: every target of these two architectures that has `std` has the instruction.
        Narrow(unsafe { register::$name($one.0, $other.0) })
    };
}

operators! {
    impl[] Narrow, one, other:
    BitAnd bitand instruction!(and, one, other);
    BitOr bitor instruction!(or, one, other);
    BitXor bitxor instruction!(xor, one, other);
}

impl Narrow {
    const fn of_bytes(bytes: [u8; 16]) -> Self {
        // SAFETY: the two are the same size, and any bits are valid in either.
        Self(unsafe { transmute::<[u8; 16], register::Register>(bytes) })
    }
}

impl Plane for Narrow {
    const WORDS: usize = 2;
    const ZERO: Self = Self::of_bytes([0; 16]);
    const FULL: Self = Self::of_bytes([u8::MAX; 16]);

    #[inline(always)]
    fn words(&self) -> &[u64] {
        // SAFETY: as in `of_bytes`, and the register is the more strictly aligned.
        unsafe { &*std::ptr::from_ref(self).cast::<[u64; 2]>() }
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        // SAFETY: as in `words`.
        unsafe { &mut *std::ptr::from_mut(self).cast::<[u64; 2]>() }
    }

    #[inline(always)]
    fn of_pieces<'a>(piece: impl Fn(usize) -> &'a [u8; 16]) -> Self {
        Self::of_bytes(*piece(0))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        [instruction!(interleave_lower, self, other), instruction!(interleave_upper, self, other)]
    }
}
