//! One bit for each of many lanes, for the search in waves.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

/// The lanes of the widest plane.
pub const MOST_LANES: usize = 256;

/// Something that is true or false in each lane.
pub trait Plane:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    /// Its size, in words of 64 lanes. This is even.
    const WORDS: usize;
    const LANES: usize = 64 * Self::WORDS;
    const ZERO: Self;
    const FULL: Self;

    /// Runs `job` as a function of its own, compiled for the instructions of this plane. That
    /// reaches only the code inlined into it.
    #[inline(never)]
    fn compiled<T>(job: impl FnOnce() -> T) -> T {
        job()
    }

    fn words(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];

    /// The lanes that are in this plane and not in the other.
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    /// The plane that has some 16 bytes in each of its pieces of that size.
    fn of_pieces<'a>(piece: impl Fn(usize) -> &'a [u8; 16]) -> Self;

    /// The bytes of two planes in turn, piece by piece: first the lower eight, and then the upper.
    fn interleave(self, other: Self) -> [Self; 2];

    /// Each word shifted towards its high end.
    #[inline(always)]
    fn up<const BY: i32>(self) -> Self {
        Self::by_word(|at| self.words()[at] << BY)
    }

    /// Each word shifted towards its low end.
    #[inline(always)]
    fn down<const BY: i32>(self) -> Self {
        Self::by_word(|at| self.words()[at] >> BY)
    }

    /// An instruction that packs the bits of a word that are in a mask, if there is a quick one.
    #[inline(always)]
    fn extractor() -> Option<impl Fn(u64, u64) -> u64> {
        None::<fn(u64, u64) -> u64>
    }

    /// The same plane, of which the compiler is to assume nothing.
    #[inline(always)]
    fn opaque(self) -> Self {
        self
    }

    /// The plane that has a function's value in each word.
    #[inline(always)]
    fn by_word(value: impl Fn(usize) -> u64) -> Self {
        let mut plane = Self::ZERO;
        for (at, word) in plane.words_mut().iter_mut().enumerate() {
            *word = value(at);
        }
        plane
    }

    /// The first `count` lanes.
    #[inline(always)]
    fn first(count: usize) -> Self {
        Self::by_word(|at| !u64::MAX.unbounded_shl(count.saturating_sub(64 * at).min(64) as u32))
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    fn for_each_lane(self, mut visit: impl FnMut(usize)) {
        for (at, mut word) in self.words().iter().copied().enumerate() {
            while word != 0 {
                visit(64 * at + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    /// The eight lanes from `8 * at` on.
    #[inline(always)]
    fn byte(&self, at: usize) -> u8 {
        // SAFETY: the bytes of some words are as valid as they are.
        let (_, bytes, _) = unsafe { self.words().align_to::<u8>() };
        bytes[if cfg!(target_endian = "big") { at ^ 7 } else { at }]
    }

    /// One of its pieces of 16 bytes.
    #[inline(always)]
    fn piece(&self, at: usize) -> [u8; 16] {
        let mut bytes = [0; 16];
        bytes[..8].copy_from_slice(&self.words()[2 * at].to_le_bytes());
        bytes[8..].copy_from_slice(&self.words()[2 * at + 1].to_le_bytes());
        bytes
    }
}

/// A job that can be done with any plane.
pub trait WithPlane {
    type Output;

    fn run<P: Plane>(self) -> Self::Output;
}

/// Stops the compiler from keeping what it has read for later. There are too few registers for
/// that, so it would only copy the values to the stack.
#[inline(always)]
pub fn read_afresh() {
    std::sync::atomic::compiler_fence(std::sync::atomic::Ordering::SeqCst);
}
