//! Where to guess.
//!
//! The best cell has two candidates and many open peers. Its digits have other places along both
//! its lines, and other two-candidate peers hold them too, so that both halves of the split go far.
//! Few lanes are stuck after any one pass, so they are gathered side by side and scored together.

use super::state::{Block, Spot, State, WORDS};
use super::word::{
    DIGITS, FIELD, Lanes, ONES, WIDTH, Word, is_empty, next_band, others, three, where_empty,
    without_lowest,
};
use crate::grid::{Cell, CellSet};

/// What each of a cell's two digits is worth, in open peers, if a two-candidate peer shares it, and
/// if it has places beyond the box in both the row and the column. These gave the least search.
const SHARED_DIGIT: Word = 4;
const FAR_REACHING_DIGIT: Word = 4;
/// A cell's field holds its score, at most 21 + 2 * 4 + 2 * 4 + 1, above its place in its box.
const PLACE_BITS: usize = 4;
const TOP_FIELD: Word = !0 << (32 - FIELD);

/// What a group of cells offers to a cell that sees them all.
#[derive(Clone, Copy)]
struct Group {
    /// How many are open.
    open: Word,
    /// The digits of those with two candidates.
    pairs: Word,
}

impl Group {
    /// The one cell in each field of a word.
    #[inline(always)]
    fn of(cells: Word) -> Self {
        let rest = without_lowest(cells);
        Self {
            open: is_empty(rest) ^ ONES,
            pairs: cells & where_empty(without_lowest(rest)) & !where_empty(rest),
        }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self { open: self.open.wrapping_add(other.open), pairs: self.pairs | other.pairs }
    }

    #[inline(always)]
    fn next_band(self) -> Self {
        Self { open: next_band(self.open), pairs: next_band(self.pairs) }
    }
}

/// `N` groups in every seat.
struct Groups<const N: usize> {
    open: [Lanes; N],
    pairs: [Lanes; N],
}

impl<const N: usize> Groups<N> {
    const EMPTY: Self = Self { open: [Lanes::ZERO; N], pairs: [Lanes::ZERO; N] };

    #[inline(always)]
    fn get(&self, index: usize, seat: usize) -> Group {
        Group { open: self.open[index].0[seat], pairs: self.pairs[index].0[seat] }
    }

    #[inline(always)]
    fn set(&mut self, index: usize, seat: usize, group: Group) {
        (self.open[index].0[seat], self.pairs[index].0[seat]) = (group.open, group.pairs);
    }
}

pub struct Chooser {
    cells: Groups<WORDS>,
    row_triads: Groups<9>,
    /// All the candidates of each row triad.
    row_digits: [Lanes; 9],
    /// The highest score so far, above its cell's place in its box, its stack and its band.
    best: Lanes,
}

impl Chooser {
    pub const EMPTY: Self = Self {
        cells: Groups::EMPTY,
        row_triads: Groups::EMPTY,
        row_digits: [Lanes::ZERO; 9],
        best: Lanes::ZERO,
    };

    /// Finds the best two-candidate cell in every seat. Unless `BY_DIGITS`, only open peers count,
    /// which is quicker and does as well where nearly every branch has solutions.
    #[inline(always)]
    pub fn score<const BY_DIGITS: bool>(&mut self, seats: &Block) {
        for triad in 0..9 {
            for seat in 0..WIDTH {
                let words = three(|column| seats.0[3 * triad + column].0[seat]);
                let [a, b, c] = three(
                    #[inline(always)]
                    |column| Group::of(words[column]),
                );
                self.row_digits[triad].0[seat] = words[0] | words[1] | words[2];
                self.cells.set(3 * triad, seat, a);
                self.cells.set(3 * triad + 1, seat, b);
                self.cells.set(3 * triad + 2, seat, c);
                self.row_triads.set(triad, seat, a.and(b).and(c));
            }
        }
        self.best = Lanes::ZERO;
        self.score_stack::<0, BY_DIGITS>(seats);
        self.score_stack::<1, BY_DIGITS>(seats);
        self.score_stack::<2, BY_DIGITS>(seats);
    }

    #[inline(always)]
    fn score_stack<const STACK: usize, const BY_DIGITS: bool>(&mut self, seats: &Block) {
        for seat in 0..WIDTH {
            let word = |row: usize, column: usize| 9 * row + 3 * STACK + column;
            let cells = three(|row| three(|column| self.cells.get(word(row, column), seat)));
            let triads = three(|row| three(|stack| self.row_triads.get(3 * row + stack, seat)));
            let twice = |[a, b, c]: [Group; 3]| a.pairs & b.pairs | (a.pairs | b.pairs) & c.pairs;
            let own = three(|row| triads[row][STACK]);
            // A pass starts with the first stack, so a guess there is followed up sooner.
            let head_start = if STACK == 0 { ONES } else { 0 };
            let in_box = Group {
                open: own[0].and(own[1]).and(own[2]).open.wrapping_add(head_start),
                // A cell is in its own box, so there a digit is shared once two cells have it.
                pairs: twice(own) | twice(cells[0]) | twice(cells[1]) | twice(cells[2]),
            };
            let in_box_or_row = three(|row| {
                let (left, right) = others(&triads[row], STACK);
                in_box.and(left).and(right)
            });
            let in_column = three(|column| {
                let next = cells[0][column].and(cells[1][column]).and(cells[2][column]).next_band();
                next.and(next.next_band())
            });
            let along_row = three(|row| {
                let (left, right) =
                    others(&three(|stack| self.row_digits[3 * row + stack].0[seat]), STACK);
                left | right
            });
            let along_column = three(|column| {
                let [a, b, c] = three(|row| seats.0[word(row, column)].0[seat]);
                next_band(a | b | c | next_band(a | b | c) & DIGITS)
            });
            let ranked = three(
                #[inline(always)]
                |row| {
                    three(
                        #[inline(always)]
                        |column| {
                            let peers = in_box_or_row[row].and(in_column[column]);
                            let far_reaching = along_row[row] & along_column[column];
                            let scores =
                                score::<BY_DIGITS>(cells[row][column].pairs, peers, far_reaching);
                            scores << PLACE_BITS | ((3 * row + column) as Word * ONES)
                        },
                    )
                },
            );
            // With a band's field moved to the top, comparing whole words compares that field.
            let best = three(|band| {
                let top = highest(three(|row| {
                    highest(three(|column| ranked[row][column] << (2 + FIELD * (2 - band))))
                }));
                top & TOP_FIELD | (STACK << 2 | band) as Word
            });
            self.best.0[seat] = self.best.0[seat].max(highest(best));
        }
    }

    /// The cell to guess in, for the position that was scored in `seat`. There is none if every
    /// cell is filled.
    #[inline(always)]
    pub fn guess(&self, seat: usize, state: &State) -> Option<Spot> {
        let best = self.best.0[seat] as usize;
        let (score, place, stack, band) = (best >> 26, best >> 22 & 15, best >> 2 & 3, best & 3);
        let word = 9 * (place / 3) + 3 * stack + place % 3;
        if score == 0 {
            narrowest(state).map(Spot::from)
        } else {
            Some(Spot { word, shift: FIELD * band })
        }
    }
}

/// The score of each cell whose two candidates are in `pair`, and 0 for the others.
#[inline(always)]
fn score<const BY_DIGITS: bool>(pair: Word, peers: Group, far_reaching: Word) -> Word {
    // How many of the two are among some digits: one if not none, and another if none is missing.
    let among =
        |digits: Word| (is_empty(pair & digits) ^ ONES).wrapping_add(is_empty(pair & !digits));
    let shared = among(peers.pairs).wrapping_mul(SHARED_DIGIT);
    let reaching = among(far_reaching).wrapping_mul(FAR_REACHING_DIGIT);
    let for_digits = if BY_DIGITS { shared.wrapping_add(reaching) } else { 0 };
    peers.open.wrapping_add(for_digits) & (where_empty(pair) ^ DIGITS)
}

#[inline(always)]
fn highest([a, b, c]: [Word; 3]) -> Word {
    a.max(b).max(c)
}

/// Of the open cells with the fewest candidates, the one with the most open peers.
#[inline(always)]
fn narrowest(state: &State) -> Option<Cell> {
    let mut by_size = [CellSet::EMPTY; 10];
    for (cell, candidates) in Cell::all().zip(state.all_candidates()) {
        by_size[candidates.len()] |= cell;
    }
    let fewest = by_size[2..].iter().find(|cells| !cells.is_empty())?;
    fewest.iter().max_by_key(|cell| (cell.peers() - by_size[1]).len())
}
