//! The plane of 128 lanes in plain Rust, for a CPU of any other architecture.

use super::operators::operators;
use super::plane::Plane;

#[derive(Clone, Copy)]
pub(super) struct Narrow([u64; 2]);

operators! {
    impl[] Narrow, one, other:
    BitAnd bitand Self([one.0[0] & other.0[0], one.0[1] & other.0[1]]);
    BitOr bitor Self([one.0[0] | other.0[0], one.0[1] | other.0[1]]);
    BitXor bitxor Self([one.0[0] ^ other.0[0], one.0[1] ^ other.0[1]]);
}

impl Plane for Narrow {
    const WORDS: usize = 2;
    const ZERO: Self = Self([0; 2]);
    const FULL: Self = Self([u64::MAX; 2]);

    #[inline(always)]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    #[inline(always)]
    fn of_pieces<'a>(piece: impl Fn(usize) -> &'a [u8; 16]) -> Self {
        let (halves, _) = piece(0).as_chunks();
        Self([u64::from_le_bytes(halves[0]), u64::from_le_bytes(halves[1])])
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let (own, others) = (self.piece(0), other.piece(0));
        let mut mixed = [[0; 16]; 2];
        for at in 0..16 {
            mixed[at / 8][2 * (at % 8)] = own[at];
            mixed[at / 8][2 * (at % 8) + 1] = others[at];
        }
        [Self::of_pieces(|_| &mixed[0]), Self::of_pieces(|_| &mixed[1])]
    }
}
