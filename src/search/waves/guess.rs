//! Where to guess, and the guess itself, in every lane of a sheet at once.
//!
//! The best cell has two candidates, or else three, and the highest score. It scores one for each
//! open peer, and more for each digit that makes both halves of the split go far: four if a
//! two-candidate peer shares it, eight if it has places beyond the box in both the row and the
//! column, and then four more if it has just one other place in the box. These gave the least search.

use super::deduce::Notes;
use super::sheet::{Cells, Lines, NEIGHBOURS, Sheet, Square, Tally, nine, two_of};
use crate::search::simd::plane::{Plane, read_afresh};

/// A number in each lane, lowest bit first.
type Number<P, const BITS: usize> = [P; BITS];

/// A cell's score, below whether it has at most three candidates, and whether two.
type Rank<P> = Number<P, 8>;

#[inline(always)]
fn add<P: Plane, const A: usize, const B: usize, const BITS: usize>(
    one: Number<P, A>,
    other: Number<P, B>,
) -> Number<P, BITS> {
    let mut sum = [P::ZERO; BITS];
    let mut carry = P::ZERO;
    for bit in 0..BITS {
        let one = if bit < A { one[bit] } else { P::ZERO };
        let other = if bit < B { other[bit] } else { P::ZERO };
        sum[bit] = one ^ other ^ carry;
        carry = one & other | (one ^ other) & carry;
    }
    sum
}

#[inline(always)]
fn count_three<P: Plane>(one: P, two: P, three: P) -> Number<P, 2> {
    add([one, P::ZERO], add::<P, 1, 1, 2>([two], [three]))
}

/// How many of nine are true, if that is two at most. It is a fair guess for three.
#[inline(always)]
fn count_to_two<P: Plane>(planes: [P; 9]) -> Number<P, 2> {
    let mut odd = P::ZERO;
    let mut any = P::ZERO;
    for plane in planes {
        odd = odd ^ plane;
        any |= plane;
    }
    [odd, any.without(odd)]
}

/// What a box offers to the cells that see it.
#[derive(Clone, Copy)]
struct Survey<P> {
    /// The cells with two candidates, and those with two or three.
    pairs: [P; 9],
    small: [P; 9],
    /// The open cells of each row and of each column.
    open_in_row: [Number<P, 2>; 3],
    open_in_column: [Number<P, 2>; 3],
}

/// Room for the choice of a cell.
pub struct Chooser<P> {
    surveys: [Survey<P>; 9],
    merits: Merits<P>,
    /// Where each cell is better than all before it. So a lane's choice is its last such cell.
    leads: Cells<P>,
}

impl<P: Plane> Chooser<P> {
    pub fn new() -> Box<Self> {
        let counts = [[P::ZERO; 2]; 3];
        let cells = [P::ZERO; 9];
        let survey =
            Survey { pairs: cells, small: cells, open_in_row: counts, open_in_column: counts };
        let merits = Merits { shared: [Lines::NONE; 9], scarce: cells, far_reaching: cells };
        Box::new(Self { surveys: [survey; 9], merits, leads: [cells; 9] })
    }

    /// Chooses a cell in each lane. It borrows the room of the `notes`, and spoils them.
    #[inline(always)]
    pub fn choose(&mut self, sheet: &Sheet<P>, notes: &mut Notes<P>) {
        let Notes { lines: lines_of_pairs, open } = notes;
        for (at, square) in sheet.boxes.iter().enumerate() {
            self.surveys[at].take(square, &mut open[at], &mut lines_of_pairs[at]);
        }

        let mut best: Rank<P> = [P::ZERO; 8];
        for (at, square) in sheet.boxes.iter().enumerate() {
            self.merits.take(square, at, lines_of_pairs);
            let (in_box_or_row, in_column) = self.open_peers(at);
            for (cell, candidates) in square.iter().enumerate() {
                let peers: Number<P, 5> = add(in_box_or_row[cell / 3], in_column[cell % 3]);
                let fours: Number<P, 4> =
                    add([peers[2], peers[3], peers[4]], self.merits.in_fours(cell, candidates));
                let (is_small, is_pair) =
                    (self.surveys[at].small[cell], self.surveys[at].pairs[cell]);
                let rank =
                    [peers[0], peers[1], fours[0], fours[1], fours[2], fours[3], is_small, is_pair];

                let leads = exceeds(rank, best) & open[at][cell];
                for bit in 0..rank.len() {
                    best[bit] = select(leads, rank[bit], best[bit]);
                }
                self.leads[at][cell] = leads;
                read_afresh();
            }
        }
    }

    /// The open cells that a box's cells see: for each row those of the box and the row, and for
    /// each column those beyond the box.
    #[inline(always)]
    fn open_peers(&self, at: usize) -> ([Number<P, 4>; 3], [Number<P, 3>; 3]) {
        let [left, right, above, below] = NEIGHBOURS[at];
        let surveys = &self.surveys;
        let [top, middle, bottom] = surveys[at].open_in_row;
        let in_box: Number<P, 4> = add(add::<P, 2, 2, 3>(top, middle), bottom);

        let mut in_box_or_row = [[P::ZERO; 4]; 3];
        let mut in_column = [[P::ZERO; 3]; 3];
        for line in 0..3 {
            let in_row: Number<P, 3> =
                add(surveys[left].open_in_row[line], surveys[right].open_in_row[line]);
            in_box_or_row[line] = add(in_box, in_row);
            in_column[line] =
                add(surveys[above].open_in_column[line], surveys[below].open_in_column[line]);
        }
        (in_box_or_row, in_column)
    }

    /// Splits the chosen cell of each `wanted` lane: `sheet` keeps its lowest candidate, and `other`
    /// gets the rest. Returns the lanes that had such a cell.
    #[inline(always)]
    pub fn split(&self, sheet: &mut Sheet<P>, other: &mut Sheet<P>, wanted: P) -> P {
        let mut unsplit = wanted;
        let cells = sheet.boxes.as_flattened_mut().iter_mut().zip(other.boxes.as_flattened_mut());
        for ((own, others), &leads) in cells.zip(self.leads.as_flattened()).rev() {
            let chosen = leads & unsplit;
            unsplit = unsplit.without(leads);

            let mut has_lower = P::ZERO;
            for digit in 0..9 {
                let candidate = own[digit];
                let is_split = candidate & chosen;
                own[digit] = candidate.without(has_lower);
                others[digit] = candidate ^ is_split.without(has_lower);
                has_lower |= is_split;
            }
        }
        other.puzzles = sheet.puzzles;
        wanted.without(unsplit)
    }
}

impl<P: Plane> Survey<P> {
    /// Surveys a box. It also notes the `open` cells, and the lines in which each digit is one of a
    /// cell's two candidates.
    #[inline(always)]
    fn take(&mut self, square: &Square<P>, open: &mut [P; 9], lines_of_pairs: &mut [Lines<P>; 9]) {
        for cell in 0..9 {
            let Tally([_, two, three, four]) = Tally::of(square[cell]);
            open[cell] = two;
            self.pairs[cell] = two.without(three);
            self.small[cell] = two.without(four);
        }
        for line in 0..3 {
            self.open_in_row[line] =
                count_three(open[3 * line], open[3 * line + 1], open[3 * line + 2]);
            self.open_in_column[line] = count_three(open[line], open[line + 3], open[line + 6]);
        }
        for digit in 0..9 {
            lines_of_pairs[digit] = Lines::of(nine!(|cell| square[cell][digit] & self.pairs[cell]));
            read_afresh();
        }
    }
}

/// What each digit is worth to the cells of a box.
struct Merits<P> {
    /// The lines from which a two-candidate cell sees another that has the digit.
    shared: [Lines<P>; 9],
    scarce: [P; 9],
    far_reaching: [P; 9],
}

impl<P: Plane> Merits<P> {
    #[inline(always)]
    fn take(&mut self, square: &Square<P>, at: usize, lines_of_pairs: &[[Lines<P>; 9]; 9]) {
        let [left, right, above, below] = NEIGHBOURS[at];

        for digit in 0..9 {
            let in_box = lines_of_pairs[at][digit].has_several();
            for line in 0..3 {
                self.shared[digit].rows[line] = in_box
                    | lines_of_pairs[left][digit].rows[line]
                    | lines_of_pairs[right][digit].rows[line];
                self.shared[digit].columns[line] = lines_of_pairs[above][digit].columns[line]
                    | lines_of_pairs[below][digit].columns[line];
            }

            // After the deductions, a digit that has several lines of a box has places beyond the
            // box in each.
            let places = nine!(|cell| square[cell][digit]);
            let lines = Lines::of(places);
            self.far_reaching[digit] = two_of(lines.rows) & two_of(lines.columns);
            let Tally([_, two, three]) = Tally::of(places);
            self.scarce[digit] = two.without(three) & self.far_reaching[digit];
            read_afresh();
        }
    }

    /// A quarter of what a cell scores for its candidates.
    #[inline(always)]
    fn in_fours(&self, cell: usize, candidates: &[P; 9]) -> Number<P, 4> {
        let shared = count_to_two(nine!(|digit| {
            let lines = &self.shared[digit];
            candidates[digit] & (lines.rows[cell / 3] | lines.columns[cell % 3])
        }));
        let scarce = count_to_two(nine!(|digit| candidates[digit] & self.scarce[digit]));
        let [one, two] = count_to_two(nine!(|digit| candidates[digit] & self.far_reaching[digit]));
        add(add::<P, 2, 2, 3>(shared, scarce), [P::ZERO, one, two])
    }
}

#[inline(always)]
fn select<P: Plane>(condition: P, if_true: P, if_false: P) -> P {
    if_false ^ (if_true ^ if_false) & condition
}

/// Where one rank is the greater. The highest bit in which they differ decides.
#[inline(always)]
fn exceeds<P: Plane>(one: Rank<P>, other: Rank<P>) -> P {
    let mut is_greater = P::ZERO;
    for bit in 0..one.len() {
        is_greater = select(one[bit] ^ other[bit], one[bit], is_greater);
    }
    is_greater
}
