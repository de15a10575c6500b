//! What is asked of the set of digits in each lane.

use crate::search::vector::Vector;

/// For each set of the first four digits, its highest one; and likewise for each later four.
const HIGHEST: [[u8; 16]; 4] = {
    let mut tables = [[0; 16]; 4];
    let mut entry = 0;
    while entry < 64 {
        let four = entry / 16;
        let set = entry % 16;
        if set != 0 {
            tables[four][set] = (4 * four) as u8 + set.ilog2() as u8 + 1;
        }
        entry += 1;
    }
    tables
};
/// The low byte and the high byte of the set of all digits above each number from 0 to 15.
const ABOVE: [[u8; 16]; 2] = {
    let mut bytes = [[0; 16]; 2];
    let mut number = 0;
    while number < 16 {
        [bytes[0][number], bytes[1][number]] = (u16::MAX << number).to_le_bytes();
        number += 1;
    }
    bytes
};

pub trait Digits: Vector {
    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self + Self::FULL)
    }

    /// The set where it has just one digit, and nothing elsewhere.
    #[inline(always)]
    fn if_single(self) -> Self {
        self & self.without_lowest().is_zero()
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self & (Self::ZERO - self)
    }

    #[inline(always)]
    fn highest(self) -> Self {
        let up_to = self.up_to_highest();
        up_to ^ up_to.shifted_down::<1>()
    }

    /// Its lowest digit and all that are higher.
    #[inline(always)]
    fn lowest_and_up(self) -> Self {
        self | (Self::ZERO - self)
    }

    /// Its highest digit and all that are lower.
    #[inline(always)]
    fn up_to_highest(self) -> Self {
        let two = self | self.shifted_down::<1>();
        let four = two | two.shifted_down::<2>();
        let eight = four | four.shifted_down::<4>();
        eight | eight.shifted_down::<8>()
    }

    /// Its highest digit as a number, or 0 if it has none.
    #[inline(always)]
    fn value(self) -> Self {
        let low = self.look_up(&HIGHEST[0]).max(self.shifted_down::<4>().look_up(&HIGHEST[1]));
        let high = self
            .shifted_down::<8>()
            .look_up(&HIGHEST[2])
            .max(self.shifted_down::<12>().look_up(&HIGHEST[3]));
        low.max(high)
    }

    /// The digits above a number from 0 to 15.
    #[inline(always)]
    fn digits_above(self) -> Self {
        self.look_up(&ABOVE[0]) | self.look_up(&ABOVE[1]).times(256)
    }
}

impl<V: Vector> Digits for V {}

/// Which digits some cells have at least once, and which at least twice.
#[derive(Clone, Copy)]
pub struct Census<V> {
    pub once: V,
    pub twice: V,
}

impl<V: Vector> Census<V> {
    pub const EMPTY: Self = Self { once: V::ZERO, twice: V::ZERO };

    #[inline(always)]
    pub fn add(&mut self, digits: V) {
        self.twice |= self.once & digits;
        self.once |= digits;
    }
}
