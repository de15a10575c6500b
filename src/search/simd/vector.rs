//! Sixteen lanes of sixteen bits, for the search of variants.
//!
//! That search is too long for the compiler to vectorise reliably, so it is written once against this
//! trait. The portable vector is what each operation means, and a test holds the others to it.

use std::ops::{Add, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Sub};

use super::operators::operators;

pub const LANES: usize = 16;

/// A bit for each lane.
pub type LaneSet = u16;

/// In each lane a set of digits, a number, or a mask, which has every bit or none. Sums wrap round.
pub trait Vector:
    Copy
    + Send
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    const ZERO: Self;
    const FULL: Self;

    /// Runs `job` compiled for the instructions of this vector. That reaches only the code inlined into it.
    fn compiled<T>(job: impl FnOnce() -> T) -> T;

    /// The same in every lane.
    fn of(value: u16) -> Self;
    fn words(&self) -> &[u16; LANES];
    fn words_mut(&mut self) -> &mut [u16; LANES];

    fn equals(self, other: Self) -> Self;
    /// Where it is the greater, as a signed number.
    fn exceeds(self, other: Self) -> Self;
    /// The less, as an unsigned number.
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn times(self, factor: u16) -> Self;
    fn shifted_down<const BY: i32>(self) -> Self;
    /// The entry of a table for each number from 0 to 15.
    fn look_up(self, table: &[u8; 16]) -> Self;

    /// Whether no lane has a bit.
    fn is_empty(self) -> bool;
    /// The lanes in which a mask is set.
    fn lanes(self) -> LaneSet;

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(Self::ZERO)
    }

    /// The vector that has a function's value in each lane.
    #[inline(always)]
    fn by_lane(value: impl Fn(usize) -> u16) -> Self {
        let mut vector = Self::ZERO;
        for (lane, word) in vector.words_mut().iter_mut().enumerate() {
            *word = value(lane);
        }
        vector
    }

    /// The mask of some lanes.
    #[inline(always)]
    fn of_lanes(set: LaneSet) -> Self {
        !(Self::of(set) & Self::by_lane(|lane| 1 << lane)).is_zero()
    }
}

/// Something that is made for whichever vector an instruction set has.
pub trait WithVector {
    type Made;

    fn make<V: Vector>() -> Self::Made;
}

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Portable([u16; LANES]);

impl Portable {
    #[inline(always)]
    fn with(self, other: Self, of_lanes: impl Fn(u16, u16) -> u16) -> Self {
        Self::by_lane(|lane| of_lanes(self.0[lane], other.0[lane]))
    }
}

operators! {
    impl[] Portable, one, other:
    BitAnd bitand one.with(other, u16::bitand);
    BitOr bitor one.with(other, u16::bitor);
    BitXor bitxor one.with(other, u16::bitxor);
    Add add one.with(other, u16::wrapping_add);
    Sub sub one.with(other, u16::wrapping_sub);
}

impl Vector for Portable {
    const ZERO: Self = Self([0; LANES]);
    const FULL: Self = Self([u16::MAX; LANES]);

    #[inline(always)]
    fn compiled<T>(job: impl FnOnce() -> T) -> T {
        job()
    }

    #[inline(always)]
    fn of(value: u16) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn words(&self) -> &[u16; LANES] {
        &self.0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u16; LANES] {
        &mut self.0
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        self.with(other, |one, other| u16::from(one == other).wrapping_neg())
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        self.with(other, |one, other| u16::from(one as i16 > other as i16).wrapping_neg())
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.with(other, u16::min)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.with(other, u16::max)
    }

    #[inline(always)]
    fn times(self, factor: u16) -> Self {
        self.with(Self::of(factor), u16::wrapping_mul)
    }

    #[inline(always)]
    fn shifted_down<const BY: i32>(self) -> Self {
        Self::by_lane(|lane| self.0[lane] >> BY)
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        Self::by_lane(|lane| table[usize::from(self.0[lane] & 15)].into())
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0 == [0; LANES]
    }

    #[inline(always)]
    fn lanes(self) -> LaneSet {
        Self::by_lane(|lane| self.0[lane] & 1 << lane).0.iter().fold(0, |set, bit| set | bit)
    }
}

#[cfg(test)]
mod tests;
