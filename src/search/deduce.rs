//! The deductions that every lane makes at once.
//!
//! The body of each lane loop is scalar and branch-free, so it compiles to vector code for
//! whichever instruction set it is inlined into.
//!
//! A *triad* is the three cells that a box shares with a row or a column. In a band, a digit lies
//! in one triad of each row and one of each box, so its triads form a 3x3 permutation matrix;
//! likewise in a stack. Dropping every triad that is on no permutation is pointing and claiming at
//! once, and also clears a placed digit from the rest of its row and column.

use super::state::Block;
use super::word::{
    DIGITS, GUARDS, Lanes, ONES, WIDTH, Word, lowest, next_band, others, three, where_empty,
};

/// The three boxes of a stack, by row and column within the box.
type Stack = [[Word; 3]; 3];

/// A lane's *progress* is the sum over the stacks of the digits placed in each box. It grows with
/// every placement.
pub const FRESH: Word = 0;
const FULL: Word = 3 * DIGITS;
/// The progress of a lane that waits for a guess. Passes leave it as it is, so that how long it
/// waits changes nothing.
const FROZEN: Word = Word::MAX;

/// What one pass made of a lane. With none of these bits, it is still making progress.
pub const DEAD: u8 = 1;
pub const SOLVED: u8 = 2;
pub const STUCK: u8 = 4;

/// One round of deductions. Each stack sees what the stacks before it found.
///
/// Leaves in `placed`, for each stack, the digits placed in its boxes.
#[inline(always)]
pub fn pass(
    block: &mut Block,
    progress: &mut Lanes,
    placed: &mut [Lanes; 3],
    outcomes: &mut [u8; WIDTH],
) {
    let mut round = Round { faults: Lanes::ZERO, frozen: Lanes::ZERO };
    for lane in 0..WIDTH {
        round.frozen.0[lane] = if progress.0[lane] == FROZEN { FROZEN } else { 0 };
    }
    round.narrow::<0>(block, &mut placed[0]);
    round.narrow::<1>(block, &mut placed[1]);
    round.narrow::<2>(block, &mut placed[2]);

    for (lane, outcome) in outcomes.iter_mut().enumerate() {
        // Each stack is checked against those before it, so a grid that is full and has no fault is
        // solved.
        let sum = placed[0].0[lane].wrapping_add(placed[1].0[lane]).wrapping_add(placed[2].0[lane]);
        let (is_dead, is_stuck) = (round.faults.0[lane] != 0, sum == progress.0[lane]);
        *outcome =
            u8::from(is_dead) * DEAD + u8::from(sum == FULL) * SOLVED + u8::from(is_stuck) * STUCK;
        progress.0[lane] = if is_stuck { FROZEN } else { sum | round.frozen.0[lane] };
    }
}

struct Round {
    /// Nonzero where a rule is broken.
    faults: Lanes,
    /// All ones where the lane is frozen, which each deduction takes as leave to keep everything.
    frozen: Lanes,
}

impl Round {
    #[inline(always)]
    fn narrow<const STACK: usize>(&mut self, block: &mut Block, all_placed: &mut Lanes) {
        for lane in 0..WIDTH {
            let stacks = three(
                #[inline(always)]
                |stack| three(|row| three(|column| block.0[9 * row + 3 * stack + column].0[lane])),
            );
            let ((left, right), frozen) = (others(&stacks, STACK), self.frozen.0[lane]);
            let cells = close_bands(stacks[STACK], row_triads(left), row_triads(right), frozen);
            let (cells, placed, emptied) = naked_singles(hidden_singles(cells, frozen), frozen);
            let (cells, possible) = close_stack(cells, frozen);

            self.faults.0[lane] |= emptied | (possible ^ DIGITS);
            all_placed.0[lane] = placed;
            for (place, &word) in cells.as_flattened().iter().enumerate() {
                block.0[9 * (place / 3) + 3 * STACK + place % 3].0[lane] = word;
            }
        }
    }
}

#[inline(always)]
fn each_cell(f: impl Fn(usize, usize) -> Word) -> Stack {
    three(
        #[inline(always)]
        |row| three(|column| f(row, column)),
    )
}

#[inline(always)]
fn row_triads(cells: Stack) -> [Word; 3] {
    three(|row| cells[row][0] | cells[row][1] | cells[row][2])
}

#[inline(always)]
fn column_triads(cells: Stack) -> [Word; 3] {
    three(|column| cells[0][column] | cells[1][column] | cells[2][column])
}

/// Keeps a digit in a row only if the band's other two boxes can put it in the other two rows.
#[inline(always)]
fn close_bands(cells: Stack, left: [Word; 3], right: [Word; 3], frozen: Word) -> Stack {
    let allowed = three(|row| {
        let ((a, b), (c, d)) = (others(&left, row), others(&right, row));
        a & d | b & c | frozen
    });
    each_cell(|row, column| cells[row][column] & allowed[row])
}

/// Keeps a digit in a column only if the stack's other two boxes can put it in the other two
/// columns. Also returns the digits that still have a place in each box.
#[inline(always)]
fn close_stack(cells: Stack, frozen: Word) -> (Stack, Word) {
    let triads = column_triads(cells);
    let allowed = three(|column| {
        let (a, b) = others(&triads, column);
        triads[column] & next_band(a & next_band(b) | b & next_band(a)) | frozen
    });
    (
        each_cell(|row, column| cells[row][column] & allowed[column]),
        allowed[0] | allowed[1] | allowed[2],
    )
}

/// Fills each cell that is the last place for a digit in its box. Once bands and stacks are closed,
/// the last place in a row or a column is one of those too.
#[inline(always)]
fn hidden_singles(cells: Stack, frozen: Word) -> Stack {
    let repeated = twice(row_triads(cells)) | twice(column_triads(cells)) | frozen;
    each_cell(
        #[inline(always)]
        |row, column| {
            let hidden = cells[row][column] & !repeated;
            // Of two such digits one is dropped, which the box then lacks: a fault, as it should
            // be.
            cells[row][column] & where_empty(hidden) | lowest(hidden)
        },
    )
}

/// Clears the digit of each filled cell from the rest of its box. Also returns those digits, and a
/// word that is nonzero if some cell has no candidate.
#[inline(always)]
fn naked_singles(cells: Stack, frozen: Word) -> (Stack, Word, Word) {
    let borrowed = each_cell(|row, column| cells[row][column].wrapping_sub(ONES));
    let singles = each_cell(|row, column| {
        cells[row][column] & where_empty(cells[row][column] & borrowed[row][column])
    });
    let [placed, borrows] = [singles, borrowed].map(|words| {
        let [a, b, c] = row_triads(words);
        a | b | c
    });
    (
        each_cell(|row, column| cells[row][column] & (!placed | frozen) | singles[row][column]),
        placed,
        borrows & GUARDS,
    )
}

/// The digits that are in at least two of three words.
#[inline(always)]
fn twice([a, b, c]: [Word; 3]) -> Word {
    a & b | (a | b) & c
}
