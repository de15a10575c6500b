//! The way between puzzles, which have a byte for each cell, and a sheet, which has a bit for each
//! puzzle.
//!
//! Half way lie the nibbles: four planes for each cell, which hold its digit in every lane. Byte `k`
//! of plane `j` has lane `8k + j` in its low half and lane `8k + j + 4` in its high half.

use super::sheet::{Sheet, nine};
use crate::grid::Digits;
use crate::search::simd::plane::{MOST_LANES, Plane};

/// The first cells of some runs of 16 that cover the grid.
const RUNS: [usize; 6] = [0, 16, 32, 48, 64, 65];
/// Fewer solutions than this are picked out byte by byte, which is quicker than turning all lanes.
const FEW_SOLUTIONS: usize = 24;

const fn reading_order(square: usize, cell: usize) -> usize {
    27 * (square / 3) + 9 * (cell / 3) + 3 * (square % 3) + cell % 3
}

/// Transposes the square of 16 by 16 bytes in each piece of some planes.
#[inline(always)]
fn transpose_bytes<P: Plane>(mut rows: [P; 16]) -> [P; 16] {
    for _ in 0..4 {
        let old = rows;
        for row in 0..8 {
            [rows[2 * row], rows[2 * row + 1]] = old[row].interleave(old[row + 8]);
        }
    }
    rows
}

/// Swaps the bits of `second` that are in a mask with those of `first` that are `BY` places higher.
#[inline(always)]
fn swap_bits<P: Plane, const BY: i32>(first: P, second: P, mask: u8) -> [P; 2] {
    let changes = (first.down::<BY>() ^ second) & P::by_word(|_| u64::from_le_bytes([mask; 8]));
    [first ^ changes.up::<BY>(), second ^ changes]
}

/// Transposes the square of 4 by 4 bits in each nibble of four planes.
#[inline(always)]
fn transpose_nibbles<P: Plane>(planes: [P; 4]) -> [P; 4] {
    let [first, second] = swap_bits::<P, 1>(planes[0], planes[1], 0b0101_0101);
    let [third, fourth] = swap_bits::<P, 1>(planes[2], planes[3], 0b0101_0101);
    let [first, third] = swap_bits::<P, 2>(first, third, 0b0011_0011);
    let [second, fourth] = swap_bits::<P, 2>(second, fourth, 0b0011_0011);
    [first, second, third, fourth]
}

/// Room for the digits of a sheet on their way in or out.
pub struct Nibbles<P> {
    /// The planes of each cell in reading order.
    cells: [[P; 4]; 81],
    /// For each byte of each plane, that byte of every cell.
    pairs: [[[u8; 81]; 4]; MOST_LANES / 8],
}

impl<P: Plane> Nibbles<P> {
    pub fn new() -> Box<Self> {
        Box::new(Self { cells: [[P::ZERO; 4]; 81], pairs: [[[0; 81]; 4]; MOST_LANES / 8] })
    }

    /// Puts in each lane of a sheet the puzzle that the sheet names for it.
    #[inline(always)]
    pub fn load(&mut self, sheet: &mut Sheet<P>, batch: &[&Digits]) {
        let puzzles = sheet.puzzles.map(|puzzle| batch[puzzle as usize].values());
        for plane in 0..4 {
            for run in RUNS {
                let mut rows = [P::ZERO; 16];
                for (byte, row) in rows.iter_mut().enumerate() {
                    let lane = 8 * byte + plane;
                    let cells = |lane: usize| &puzzles[lane][run..].as_chunks().0[0];
                    let low = P::of_pieces(|piece| cells(128 * piece + lane));
                    let high = P::of_pieces(|piece| cells(128 * piece + lane + 4));
                    *row = low | high.up::<4>();
                }
                for (cell, column) in self.cells[run..].iter_mut().zip(transpose_bytes(rows)) {
                    cell[plane] = column;
                }
            }
        }

        for (at, square) in sheet.boxes.iter_mut().enumerate() {
            for (cell, candidates) in square.iter_mut().enumerate() {
                let [one, two, four, eight] =
                    transpose_nibbles(self.cells[reading_order(at, cell)]);
                let remainder = [!(one | two), one.without(two), two.without(one), one & two];
                let fours = [!(four | eight), four, eight];
                let is_blank = remainder[0] & fours[0];
                *candidates =
                    nine!(|digit| remainder[(digit + 1) % 4] & fours[(digit + 1) / 4] | is_blank);
            }
        }
    }

    /// Shows `visit` the puzzle and the digits of each `solved` lane.
    #[inline(always)]
    pub fn unload(&mut self, sheet: &Sheet<P>, solved: P, mut visit: impl FnMut(u32, Digits)) {
        for (at, square) in sheet.boxes.iter().enumerate() {
            for (cell, candidates) in square.iter().enumerate() {
                let [one, two, three, four, five, six, seven, eight, nine] = *candidates;
                self.cells[reading_order(at, cell)] = transpose_nibbles([
                    one | three | five | seven | nine,
                    two | three | six | seven,
                    four | five | six | seven,
                    eight | nine,
                ]);
            }
        }

        if solved.count() < FEW_SOLUTIONS {
            solved.for_each_lane(
                #[inline(always)]
                |lane| self.pick_pair(lane),
            );
        } else {
            self.turn_all_pairs();
        }
        solved.for_each_lane(
            #[inline(always)]
            |lane| {
                let mut values = self.pairs[lane / 8][lane % 4];
                for value in &mut values {
                    *value = *value >> (lane & 4) & 0xf;
                }
                visit(sheet.puzzles[lane], Digits::from_values(values));
            },
        );
    }

    /// Gathers the bytes that hold one lane's digits.
    #[inline(always)]
    fn pick_pair(&mut self, lane: usize) {
        let (byte, plane) = (lane % P::LANES / 8, lane % 4);
        for (pair, cell) in self.pairs[byte][plane].iter_mut().zip(&self.cells) {
            *pair = cell[plane].byte(byte);
        }
    }

    /// The same for every lane at once.
    #[inline(always)]
    fn turn_all_pairs(&mut self) {
        for plane in 0..4 {
            for run in RUNS {
                let cells = &self.cells[run..][..16];
                let rows = transpose_bytes(std::array::from_fn(|cell| cells[cell][plane]));
                for (byte, row) in rows.iter().enumerate() {
                    for piece in 0..P::WORDS / 2 {
                        self.pairs[16 * piece + byte][plane][run..][..16]
                            .copy_from_slice(&row.piece(piece));
                    }
                }
            }
        }
    }
}
