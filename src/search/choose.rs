//! Where to guess.
//!
//! The best cell has two candidates, many open peers, and digits that other two-candidate peers
//! hold too, so that both halves of the split go far. Few lanes are stuck after any one pass, so
//! they are gathered side by side and scored together.

use super::state::{Block, Spot, State, WORDS};
use super::word::{
    DIGITS, FIELD, Lanes, ONES, WIDTH, Word, is_empty, next_band, others, three, where_empty,
    without_lowest,
};
use crate::grid::{Cell, CellSet};

/// What a digit shared with a two-candidate peer is worth, in open peers.
const SHARED_DIGIT: Word = 2;
/// A cell's field holds its score, at most 1 + 20 + 2 * 2 + 1, above this many bits for its word's
/// index.
const INDEX_BITS: usize = 5;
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
    /// The highest score so far, above the band and the word of its cell.
    best: Lanes,
}

impl Chooser {
    pub const EMPTY: Self =
        Self { cells: Groups::EMPTY, row_triads: Groups::EMPTY, best: Lanes::ZERO };

    /// Finds the best two-candidate cell in every seat.
    #[inline(always)]
    pub fn score(&mut self, seats: &Block) {
        for triad in 0..9 {
            for seat in 0..WIDTH {
                let [a, b, c] = three(
                    #[inline(always)]
                    |column| Group::of(seats.0[3 * triad + column].0[seat]),
                );
                self.cells.set(3 * triad, seat, a);
                self.cells.set(3 * triad + 1, seat, b);
                self.cells.set(3 * triad + 2, seat, c);
                self.row_triads.set(triad, seat, a.and(b).and(c));
            }
        }
        self.best = Lanes::ZERO;
        self.score_stack::<0>();
        self.score_stack::<1>();
        self.score_stack::<2>();
    }

    #[inline(always)]
    fn score_stack<const STACK: usize>(&mut self) {
        for seat in 0..WIDTH {
            let word = |row: usize, column: usize| 9 * row + 3 * STACK + column;
            let cells = three(|row| three(|column| self.cells.get(word(row, column), seat)));
            let triads = three(|row| three(|stack| self.row_triads.get(3 * row + stack, seat)));
            let twice = |[a, b, c]: [Group; 3]| a.pairs & b.pairs | (a.pairs | b.pairs) & c.pairs;
            let own = three(|row| triads[row][STACK]);
            // A cell is in its own box, so there a digit counts as shared once two cells have it.
            let in_box = Group {
                // A pass starts with the first stack, so a guess there is followed up sooner.
                open: own[0].and(own[1]).and(own[2]).open.wrapping_add(if STACK == 0 {
                    ONES
                } else {
                    0
                }),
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
            let ranked = three(
                #[inline(always)]
                |row| {
                    three(
                        #[inline(always)]
                        |column| {
                            let scores = score(
                                cells[row][column].pairs,
                                in_box_or_row[row].and(in_column[column]),
                            );
                            scores << INDEX_BITS | (word(row, column) as Word * ONES)
                        },
                    )
                },
            );
            // With a band's field moved to the top, comparing whole words compares that field.
            let best = three(|band| {
                let top = highest(three(|row| {
                    highest(three(|column| ranked[row][column] << (2 + FIELD * (2 - band))))
                }));
                top & TOP_FIELD | band as Word
            });
            self.best.0[seat] = self.best.0[seat].max(highest(best));
        }
    }

    /// The cell to guess in, for the position that was scored in `seat`. There is none if every
    /// cell is filled.
    #[inline(always)]
    pub fn guess(&self, seat: usize, state: &State) -> Option<Spot> {
        let best = self.best.0[seat] as usize;
        let (score, word, band) = (best >> 27, best >> 22 & 31, best & 3);
        if score == 0 {
            narrowest(state).map(Spot::from)
        } else {
            Some(Spot { word, shift: FIELD * band })
        }
    }
}

/// The score of each cell whose two candidates are in `pair`, and 0 for the others.
#[inline(always)]
fn score(pair: Word, peers: Group) -> Word {
    let shared = pair & peers.pairs;
    let shared_digits = (is_empty(shared) ^ ONES).wrapping_add(is_empty(shared ^ pair));
    peers.open.wrapping_add(shared_digits.wrapping_mul(SHARED_DIGIT)) & (where_empty(pair) ^ DIGITS)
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
