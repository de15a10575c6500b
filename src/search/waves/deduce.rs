//! The deductions, made in every lane of a sheet at once: singles, and the digits that a band or a
//! stack leaves to each line of a box.

use super::sheet::{Cells, Lines, NEIGHBOURS, Sheet, Square, Tally, nine};
use crate::search::simd::plane::{Plane, read_afresh};

/// Each box in this order shares a line with the one before it, and so sees what that has found.
const ORDER: [usize; 9] = [0, 1, 2, 5, 8, 7, 6, 3, 4];

/// What passes keep beside the sheet that they work on.
pub struct Notes<P> {
    /// For each box and each digit, the lines in which it has a place.
    pub lines: [[Lines<P>; 9]; 9],
    /// The cells with more than one candidate.
    pub open: Cells<P>,
}

/// What a pass made of each lane. One that is alive and not open is solved.
pub struct Report<P> {
    pub alive: P,
    pub open: P,
    /// Where it filled a cell.
    pub moved: P,
}

impl<P: Plane> Notes<P> {
    pub fn new() -> Box<Self> {
        Box::new(Self { lines: [[Lines::NONE; 9]; 9], open: [[P::ZERO; 9]; 9] })
    }

    /// Makes the notes for a sheet that is about to take passes.
    #[inline(always)]
    pub fn take(&mut self, sheet: &mut Sheet<P>) {
        for (at, square) in sheet.boxes.iter_mut().enumerate() {
            for (candidates, open) in square.iter().zip(&mut self.open[at]) {
                let Tally([_, several]) = Tally::of(*candidates);
                *open = several;
            }
            clear_placed(square, &self.open[at], &mut self.lines[at]);
        }
    }
}

/// One round of deductions, box by box.
#[inline(always)]
pub fn pass<P: Plane>(sheet: &mut Sheet<P>, notes: &mut Notes<P>) -> Report<P> {
    let mut report = Report { alive: P::FULL, open: P::ZERO, moved: P::ZERO };
    for &at in &ORDER {
        let square = &mut sheet.boxes[at];
        let repeated = keep_to_lines(square, at, &notes.lines);
        place_hidden(square, &repeated, &mut notes.open[at], &mut report);
        report.alive &= clear_placed(square, &notes.open[at], &mut notes.lines[at]);
    }
    report
}

/// The lines of a box that are left to a digit, given its lines in the other two boxes along them.
/// Those two must be able to take the other two lines between them.
#[inline(always)]
fn lines_left<P: Plane>(one: [P; 3], other: [P; 3]) -> [P; 3] {
    [
        one[1] & other[2] | one[2] & other[1],
        one[0] & other[2] | one[2] & other[0],
        one[0] & other[1] | one[1] & other[0],
    ]
}

/// Keeps each digit of a box to the lines that are left to it. Returns, for each digit, where it
/// still has several places.
#[inline(always)]
fn keep_to_lines<P: Plane>(
    square: &mut Square<P>,
    at: usize,
    lines: &[[Lines<P>; 9]; 9],
) -> [P; 9] {
    let [left, right, above, below] = NEIGHBOURS[at];
    let mut repeated = [P::ZERO; 9];
    for digit in 0..9 {
        let rows = lines_left(lines[left][digit].rows, lines[right][digit].rows);
        let columns = lines_left(lines[above][digit].columns, lines[below][digit].columns);

        let mut places = Lines::NONE;
        for cell in 0..9 {
            square[cell][digit] &= rows[cell / 3] & columns[cell % 3];
            places.add(cell, square[cell][digit]);
        }
        repeated[digit] = places.has_several();
        read_afresh();
    }
    repeated
}

/// Gives each cell of a box the digit that has no other place there, and notes which stay open.
#[inline(always)]
fn place_hidden<P: Plane>(
    square: &mut Square<P>,
    repeated: &[P; 9],
    open: &mut [P; 9],
    report: &mut Report<P>,
) {
    let mut repeated = nine!(|digit| repeated[digit].opaque());
    for (candidates, open) in square.iter_mut().zip(open) {
        repeated = nine!(|digit| repeated[digit].opaque());
        let mut has_hidden = P::ZERO;
        for digit in 0..9 {
            has_hidden |= candidates[digit].without(repeated[digit]);
        }

        read_afresh();
        let mut tally = Tally::ZERO;
        for digit in 0..9 {
            let kept = candidates[digit].without(has_hidden & repeated[digit]);
            candidates[digit] = kept;
            tally.add(kept);
        }

        let Tally([any, several]) = tally;
        report.alive &= any.without(several & has_hidden);
        report.open |= several;
        report.moved |= open.without(several);
        *open = several;
        read_afresh();
    }
}

/// Clears the digit of each filled cell from the rest of its box, and notes each digit's lines.
/// Returns where every digit still has a place.
#[inline(always)]
fn clear_placed<P: Plane>(square: &mut Square<P>, open: &[P; 9], lines: &mut [Lines<P>; 9]) -> P {
    let mut open = *open;
    let mut is_complete = P::FULL;
    for digit in 0..9 {
        open = nine!(|cell| open[cell].opaque());
        let mut is_placed = P::ZERO;
        for cell in 0..9 {
            is_placed |= square[cell][digit].without(open[cell]);
        }

        read_afresh();
        let mut places = Lines::NONE;
        for cell in 0..9 {
            let kept = square[cell][digit].without(is_placed & open[cell]);
            square[cell][digit] = kept;
            places.add(cell, kept);
        }
        lines[digit] = places;
        is_complete &= places.columns[0] | places.columns[1] | places.columns[2];
    }
    is_complete
}
