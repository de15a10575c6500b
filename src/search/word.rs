//! Three cells in one 32-bit word, and arithmetic on all three at once.
//!
//! ```text
//!  bit  29 28 ....... 20   19 18 ....... 10    9 8 ........ 0
//!      | g| 987654321    | g| 987654321    | g| 987654321    |
//!        bottom band        middle band        top band
//! ```
//!
//! Each field holds one cell's candidates under a guard bit, `g`, which is clear at rest. The guard
//! stops a borrow at the edge of its field, so one subtraction asks a question of all three cells.

pub type Word = u32;

/// Bits from one field to the next.
pub const FIELD: usize = 10;
/// The lowest bit of each field.
pub const ONES: Word = 1 | 1 << FIELD | 1 << (2 * FIELD);
/// Every digit in each field.
pub const DIGITS: Word = 0x1ff * ONES;
/// The guard of each field.
pub const GUARDS: Word = 0x200 * ONES;

/// Moves each field to the band above, and the top one to the bottom. Bits 30 and 31 are left
/// dirty.
#[inline(always)]
pub fn next_band(word: Word) -> Word {
    word >> FIELD | word << (2 * FIELD)
}

/// 1 in each field that is empty, and 0 in the others.
#[inline(always)]
pub fn is_empty(word: Word) -> Word {
    (GUARDS.wrapping_sub(word) & GUARDS) >> 9
}

/// Every digit in each field that is empty, and none in the others.
#[inline(always)]
pub fn where_empty(word: Word) -> Word {
    let guards = GUARDS.wrapping_sub(word) & GUARDS;
    guards.wrapping_sub(guards >> 9)
}

/// The lowest digit of each field.
#[inline(always)]
pub fn lowest(word: Word) -> Word {
    word & GUARDS.wrapping_sub(word)
}

/// Each field without its lowest digit.
#[inline(always)]
pub fn without_lowest(word: Word) -> Word {
    word ^ lowest(word)
}

/// Lanes in a block: one AVX-512 vector or two of AVX2.
pub const WIDTH: usize = 16;
/// Blocks searched side by side. It is the same on every CPU, so that results are too.
pub const BLOCKS: usize = 4;

/// The same word in each lane of a block, aligned for the widest vectors.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Lanes(pub [Word; WIDTH]);

impl Lanes {
    pub const ZERO: Self = Self([0; WIDTH]);
}

/// The values of `f` at 0, 1 and 2. Unlike `array::from_fn`, it always inlines into a lane loop.
#[inline(always)]
pub fn three<T>(f: impl Fn(usize) -> T) -> [T; 3] {
    [f(0), f(1), f(2)]
}

/// The two items other than item `skip`.
#[inline(always)]
pub fn others<T: Copy>(items: &[T; 3], skip: usize) -> (T, T) {
    (items[(skip + 1) % 3], items[(skip + 2) % 3])
}
