//! The deductions that every lane makes at once.
//!
//! The body of each lane loop is scalar and branch-free, so it compiles to vector code for whichever
//! instruction set it is inlined into.
//!
//! A *triad* is the three cells that a box shares with a row or a column. In a band, a digit lies in
//! one triad of each row and one of each box, so its triads form a 3x3 permutation matrix; likewise
//! in a stack. Dropping every triad that is on no permutation is pointing and claiming at once, and
//! also clears a placed digit from the rest of its row and column.

use super::state::WORDS;
use super::word::{DIGITS, GUARDS, Lanes, ONES, Word, lowest, next_band, others, three, where_empty};

/// Lanes in a block: one AVX-512 vector or two of AVX2.
pub const WIDTH: usize = 16;

/// The three boxes of a stack, by row and column within the box.
type Stack = [[Word; 3]; 3];

/// `WIDTH` positions side by side.
pub struct Block {
    pub words: [Lanes<WIDTH>; WORDS],
    /// The sum over the stacks of the digits placed in each box. It grows with every placement.
    pub progress: Lanes<WIDTH>,
}

/// What one pass made of the lanes, a bit for each.
#[derive(Clone, Copy, Default)]
pub struct Report {
    /// A rule is broken.
    pub dead: u64,
    /// Nothing new was placed.
    pub still: u64,
    /// Every cell is filled.
    pub full: u64,
}

impl Block {
    pub const EMPTY: Self = Self { words: [Lanes::ZERO; WORDS], progress: Lanes::ZERO };

    /// One round of deductions. Each stack sees what the stacks before it found.
    #[inline(always)]
    pub fn pass(&mut self) -> Report {
        let (mut faults, mut progress) = (Lanes::ZERO, Lanes::ZERO);
        self.narrow::<0>(&mut faults, &mut progress);
        self.narrow::<1>(&mut faults, &mut progress);
        self.narrow::<2>(&mut faults, &mut progress);

        let report = Report {
            dead: lanes_where(|lane| faults.0[lane] != 0),
            still: lanes_where(|lane| progress.0[lane] == self.progress.0[lane]),
            full: lanes_where(|lane| progress.0[lane] == 3 * DIGITS),
        };
        self.progress = progress;
        report
    }

    #[inline(always)]
    fn narrow<const STACK: usize>(&mut self, faults: &mut Lanes<WIDTH>, progress: &mut Lanes<WIDTH>) {
        for lane in 0..WIDTH {
            let stacks = three(
                #[inline(always)]
                |stack| three(|row| three(|column| self.words[9 * row + 3 * stack + column].0[lane])),
            );
            let (left, right) = others(&stacks, STACK);
            let cells = hidden_singles(close_bands(stacks[STACK], row_triads(left), row_triads(right)));
            let (cells, placed, emptied) = naked_singles(cells);
            let (cells, possible) = close_stack(cells);

            faults.0[lane] |= emptied | (possible ^ DIGITS);
            progress.0[lane] = progress.0[lane].wrapping_add(placed);
            for (place, &word) in cells.as_flattened().iter().enumerate() {
                self.words[9 * (place / 3) + 3 * STACK + place % 3].0[lane] = word;
            }
        }
    }
}

#[inline(always)]
fn lanes_where(holds: impl Fn(usize) -> bool) -> u64 {
    (0..WIDTH).fold(0, |lanes: u32, lane| lanes | u32::from(holds(lane)) << lane).into()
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
fn close_bands(cells: Stack, left: [Word; 3], right: [Word; 3]) -> Stack {
    let allowed = three(|row| {
        let ((a, b), (c, d)) = (others(&left, row), others(&right, row));
        a & d | b & c
    });
    each_cell(|row, column| cells[row][column] & allowed[row])
}

/// Keeps a digit in a column only if the stack's other two boxes can put it in the other two columns.
/// Also returns the digits that still have a place in each box.
#[inline(always)]
fn close_stack(cells: Stack) -> (Stack, Word) {
    let triads = column_triads(cells);
    let allowed = three(|column| {
        let (a, b) = others(&triads, column);
        triads[column] & next_band(a & next_band(b) | b & next_band(a))
    });
    (each_cell(|row, column| cells[row][column] & allowed[column]), allowed[0] | allowed[1] | allowed[2])
}

/// Fills each cell that is the last place for a digit in its box. Once bands and stacks are closed,
/// the last place in a row or a column is one of those too.
#[inline(always)]
fn hidden_singles(cells: Stack) -> Stack {
    let (rows, columns) = (row_triads(cells), column_triads(cells));
    each_cell(
        #[inline(always)]
        |row, column| {
            let ((a, b), (c, d)) = (others(&rows, row), others(&columns, column));
            let hidden = cells[row][column] & !(a | b) & !(c | d);
            // Of two such digits one is dropped, which the box then lacks: a fault, as it should be.
            cells[row][column] & where_empty(hidden) | lowest(hidden)
        },
    )
}

/// Clears the digit of each filled cell from the rest of its box. Also returns those digits, and a
/// word that is nonzero if some cell has no candidate.
#[inline(always)]
fn naked_singles(cells: Stack) -> (Stack, Word, Word) {
    let borrowed = each_cell(|row, column| cells[row][column].wrapping_sub(ONES));
    let singles = each_cell(|row, column| cells[row][column] & where_empty(cells[row][column] & borrowed[row][column]));
    let [placed, borrows] = [singles, borrowed].map(|words| {
        let [a, b, c] = row_triads(words);
        a | b | c
    });
    (each_cell(|row, column| cells[row][column] & !placed | singles[row][column]), placed, borrows & GUARDS)
}
