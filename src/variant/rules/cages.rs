//! Cages of different digits whose clue is not their sum.

use super::trial::all_differ;
use super::{CLUE, Constraint, Cue, Foreign, Kind, Look, Sign};
use crate::variant::{Marks, digits};

pub const LUNCHBOX: Kind = Kind {
    keyword: "lunchbox",
    name: "lunchbox",
    foreign: Foreign::NONE.iss("Lunchbox"),
    cues: &[Cue::new(
        Sign::Cage,
        &["lunchbox", "between+smallest+largest", "between+lowest+highest"],
    )],
    numbers: 1..=1,
    cells: 2..=16,
    holds: |trial| {
        let digits = trial.digits();
        let is_crust =
            |digit: &i32| [digits.iter().min(), digits.iter().max()].contains(&Some(digit));
        let filling = digits.split(is_crust).nth(1).unwrap_or_default();
        all_differ(&digits) && filling.iter().sum::<i32>() == trial.rule.numbers[0]
    },
    compile: |rule, puzzle| {
        /// Each state has the least and the greatest digit that the filling and the rest may have.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        enum Walk {
            Before(u8, u8),
            /// The first crust, and the sum so far.
            Inside(u8, u8, u8, i32),
            After(u8, u8),
        }
        let total = rule.numbers[0];
        // Any digit may be a crust, and the walk goes on both ways until that is shown false.
        let step = |state, _, digit: u8| -> Vec<Walk> {
            match state {
                Walk::Before(low, high) => {
                    let (least, most) = (low.min(digit), high.max(digit));
                    let crust =
                        (digit < low || digit > high).then_some(Walk::Inside(low, high, digit, 0));
                    [Walk::Before(least, most)].into_iter().chain(crust).collect()
                }
                Walk::Inside(low, high, crust, sum) => {
                    let (least, most) = (low.min(digit), high.max(digit));
                    let fills = sum + i32::from(digit) <= total && (crust < least || crust > most);
                    let (bottom, top) = (crust.min(digit), crust.max(digit));
                    let closes = sum == total && bottom < top && bottom < low && high < top;
                    let filling =
                        fills.then_some(Walk::Inside(least, most, crust, sum + i32::from(digit)));
                    filling.into_iter().chain(closes.then_some(Walk::After(bottom, top))).collect()
                }
                Walk::After(bottom, top) => {
                    Vec::from_iter((bottom < digit && digit < top).then_some(state))
                }
            }
        };
        let is_done = |end| matches!(end, Walk::After(..));
        let walk = Constraint::walk(
            puzzle.shape.size,
            &rule.cells,
            Walk::Before(u8::MAX, 0),
            step,
            is_done,
        );
        vec![Constraint::Distinct(rule.cells.clone()), walk]
    },
    fault: |rule, _| (rule.different_cells().len() < rule.cells.len()).then_some("each cell once"),
    law: |rule, _| {
        format!(
            "the lunchbox {} repeats no digit, and has {} between its least and its greatest",
            rule.course(),
            rule.numbers[0]
        )
    },
    legend: "The digits of an LB line differ, and its number is the sum of those between its least and its greatest.",
    look: super::lines::line([0xe8, 0xd0, 0xa0], "LB"),
    example: "lunchbox 2 r2c2 r3c2 r3c3 r3c4",
    ..CLUE
};

/// Whether any of some digits, or several, make a total.
fn can_make(digits: &[i32], total: i32) -> bool {
    digits.split_first().is_some_and(|(&first, rest)| {
        first == total || can_make(rest, total) || can_make(rest, total - first)
    })
}

pub const RELLIK: Kind = Kind {
    keyword: "rellik",
    name: "rellik",
    foreign: Foreign::NONE.iss("RellikCage"),
    cues: &[Cue::new(Sign::Cage, &["rellik"])],
    numbers: 1..=1,
    cells: 1..=16,
    holds: |trial| {
        all_differ(&trial.digits_once()) && !can_make(&trial.digits_once(), trial.rule.numbers[0])
    },
    compile: |rule, puzzle| {
        let avoids = |set: Marks| {
            // Bit s is set if some of the digits make s. Where some make the total, the others make the rest, and
            // the less of those two always has a bit.
            let sums = digits(set).fold(1_u128, |sums, digit| sums | sums << digit);
            let whole: i32 = digits(set).map(i32::from).sum();
            let nearer = rule.numbers[0].min(whole - rule.numbers[0]);
            rule.numbers[0] == 0 || nearer < 0 || sums >> nearer & 1 == 0
        };
        vec![Constraint::sets(puzzle.shape.size, rule.different_cells(), avoids)]
    },
    law: |rule, _| {
        format!(
            "the cage at {} repeats no digit, and no one or more of its digits make {}",
            rule.cells[0], rule.numbers[0]
        )
    },
    legend: "The digits of a cage marked \"not\" differ, and neither one nor several of them make its number.",
    look: Look::Tagged("not "),
    example: "rellik 4 r2c2 r3c2 r3c3",
    ..CLUE
};

/// Whether some digits are as often odd as even, and as often low as high, with none in the middle.
fn is_balanced(digits: &[i32], size: i32) -> bool {
    let count = |test: &dyn Fn(i32) -> bool| digits.iter().filter(|&&digit| test(digit)).count();
    let halves = [
        count(&|digit| digit % 2 == 0),
        count(&|digit| 2 * digit <= size),
        count(&|digit| 2 * digit > size + 1),
    ];
    halves.iter().all(|half| 2 * half == digits.len())
}

pub const EQUALITY: Kind = Kind {
    keyword: "equality",
    name: "equality",
    foreign: Foreign::NONE.iss("EqualityCage"),
    cues: &[Cue::new(Sign::Cage, &["equality cage", "equal number+odd+low"])],
    cells: 1..=16,
    holds: |trial| {
        all_differ(&trial.digits_once()) && is_balanced(&trial.digits_once(), trial.size())
    },
    compile: |rule, puzzle| {
        let size = puzzle.shape.size;
        let test =
            |set: Marks| is_balanced(&digits(set).map(i32::from).collect::<Vec<_>>(), size.into());
        vec![Constraint::sets(size, rule.different_cells(), test)]
    },
    law: |rule, _| {
        format!(
            "the cage at {} repeats no digit, and has as many odd as even, and as many low as high",
            rule.cells[0]
        )
    },
    legend: "The digits of an EQ cage differ. Half are odd, half are low and half are high.",
    look: Look::Tagged("EQ"),
    example: "equality r2c2 r3c3",
    ..CLUE
};
