//! The tridagon: three digits cannot fill twelve cells like these, so one of their other candidates
//! is true.
//!
//! ```text
//!   # . . | # . .      Four boxes that form a rectangle, each with three cells on a diagonal, which may wrap round.
//!   . # . | . # .      The three digits of a box read in a cyclic order. Between two boxes in a band or a stack,
//!   . . # | . . #      rising and falling diagonals reverse that order, so an odd number of rising ones cannot
//!   ------+------      come back to where it started.
//!   # . . | . . #
//!   . # . | . # .
//!   . . # | # . .
//! ```

use crate::grid::{Candidate, CellSet, DigitSet, House, HouseKind};
use crate::logic::Proof;
use crate::logic::find::found::Found;
use crate::logic::position::Position;

/// The column of each row of a box: three falling diagonals, and three rising.
const DIAGONALS: [[usize; 3]; 6] =
    [[0, 1, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0], [1, 0, 2], [0, 2, 1]];
/// Extras that all clash with one candidate lie in no more cells of a box than this.
const MOST_ROOF: usize = 2;

#[derive(Clone, Copy)]
struct Diagonal {
    cells: CellSet,
    is_rising: bool,
}

pub fn find(position: &Position, found: &mut Found) {
    let blanks = position.blanks();
    for digits in (0..512).map(DigitSet::from_bits).filter(|digits| digits.len() == 3) {
        let places = |digits: DigitSet| {
            digits.iter().map(|digit| position.places(digit)).collect::<CellSet>()
        };
        let (usable, roof) = (blanks & places(digits), places(DigitSet::ALL - digits));
        let diagonals: Vec<Vec<Diagonal>> =
            HouseKind::Box.houses().map(|house| diagonals(house, usable, roof)).collect();
        for [upper, lower] in [[0, 3], [0, 6], [3, 6]] {
            for [left, right] in [[0, 1], [0, 2], [1, 2]] {
                let boxes = [upper + left, upper + right, lower + left, lower + right]
                    .map(|number| &diagonals[number][..]);
                let none = Diagonal { cells: CellSet::EMPTY, is_rising: false };
                combine(&boxes, none, &mut |cells| conclude(position, found, cells, digits));
            }
        }
    }
}

fn diagonals(house: House, usable: CellSet, roof: CellSet) -> Vec<Diagonal> {
    let diagonal = |(number, columns): (usize, &[usize; 3])| Diagonal {
        cells: (0..3).map(|row| house.cell(3 * row + columns[row])).collect(),
        is_rising: number >= 3,
    };
    let fits = |diagonal: &Diagonal| {
        diagonal.cells.is_subset(usable) && (diagonal.cells & roof).len() <= MOST_ROOF
    };
    DIAGONALS.iter().enumerate().map(diagonal).filter(fits).collect()
}

/// Visits each way to take a diagonal from each box so that an odd number rise.
fn combine(boxes: &[&[Diagonal]], taken: Diagonal, visit: &mut impl FnMut(CellSet)) {
    match boxes.split_first() {
        None if taken.is_rising => visit(taken.cells),
        None => {}
        Some((options, rest)) => {
            for option in *options {
                combine(
                    rest,
                    Diagonal {
                        cells: taken.cells | option.cells,
                        is_rising: taken.is_rising != option.is_rising,
                    },
                    visit,
                );
            }
        }
    }
}

fn conclude(position: &Position, found: &mut Found, cells: CellSet, digits: DigitSet) {
    let extras: Vec<Candidate> = position.candidates_in(cells, DigitSet::ALL - digits).collect();
    let Some(&first) = extras.first() else { return };
    let victims = position
        .clashes(first)
        .filter(|&victim| extras.iter().all(|&extra| extra.clashes_with(victim)));
    found.eliminate(victims, || Proof::Tridagon { cells, digits, extras: extras.clone() });
}
