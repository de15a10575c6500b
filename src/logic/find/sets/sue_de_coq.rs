//! Sue de Coq: a cover whose base is some cells of a line and a box that cross.
//!
//! The cells hold as many digits as they are, each confined to the line or to the box, so every
//! digit is used.

use crate::grid::{CellSet, DigitSet, House, HouseKind};
use crate::logic::find::found::Found;
use crate::logic::position::Position;
use crate::logic::{Constraint, Proof};

/// Some cells of one house, outside the crossing.
#[derive(Clone, Copy)]
struct Arm {
    house: House,
    cells: CellSet,
    digits: DigitSet,
    /// Its cells less its digits that the crossing lacks: how many of the crossing's digits it must
    /// take.
    takes: usize,
}

pub fn find(position: &Position, found: &mut Found) {
    let blanks = position.blanks();
    for line in House::all().filter(|house| house.kind() != HouseKind::Box) {
        for block in HouseKind::Box.houses() {
            let shared = line.cells() & block.cells() & blanks;
            let pairs = shared.iter().map(|cell| shared - cell).filter(|_| shared.len() == 3);
            for crossing in pairs.chain([shared]).filter(|crossing| crossing.len() >= 2) {
                around(position, found, crossing, [line, block]);
            }
        }
    }
}

fn around(position: &Position, found: &mut Found, crossing: CellSet, houses: [House; 2]) {
    let digits = position.digits_in(crossing);
    let Some(spare @ 2..) = digits.len().checked_sub(crossing.len()) else { return };
    let [in_line, in_box] = houses.map(|house| arms(position, house, crossing, digits));
    for one in &in_line {
        for other in &in_box {
            let is_apart = (one.cells & other.cells).is_empty()
                && (one.digits & other.digits & digits).is_empty();
            if is_apart && one.takes + other.takes == spare {
                report(position, found, crossing, [*one, *other]);
            }
        }
    }
}

fn arms(position: &Position, house: House, crossing: CellSet, wanted: DigitSet) -> Vec<Arm> {
    let others = (position.blanks() & house.cells()) - crossing;
    let arm = |cells: CellSet| {
        let digits = position.digits_in(cells);
        let takes = cells.len().checked_sub((digits - wanted).len()).filter(|&takes| takes > 0)?;
        (cells != others).then_some(Arm { house, cells, digits, takes })
    };
    others.subsets().filter_map(arm).collect()
}

fn report(position: &Position, found: &mut Found, crossing: CellSet, [one, other]: [Arm; 2]) {
    let (digits, cells) = (position.digits_in(crossing), crossing | one.cells | other.cells);
    // A digit of the crossing alone is confined to both houses.
    let victims = |arm: Arm, rest: Arm| {
        position.candidates_in(arm.house.cells() - cells, (digits - rest.digits) | arm.digits)
    };
    found.eliminate(victims(one, other).chain(victims(other, one)), || {
        let confined = |house: House, digits: DigitSet| {
            digits.iter().map(move |digit| Constraint::House { house, digit })
        };
        Proof::Cover {
            base: cells.iter().map(|cell| Constraint::Cell { cell }).collect(),
            cover: confined(one.house, (digits - other.digits) | one.digits)
                .chain(confined(other.house, other.digits))
                .collect(),
            single: None,
            fins: Vec::new(),
        }
    });
}
