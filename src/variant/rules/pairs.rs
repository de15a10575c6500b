//! Rules between two cells, and the negative rules that ban the same relations elsewhere.

use super::{Badge, CLUE, Constraint, Kind, Look, MOST_CELLS, Rule, Variant};
use crate::grid::listed;
use crate::variant::constraint::table;

const PAIR: Kind = Kind { cells: 2..=2, ..CLUE };

fn differ_by(one: i32, other: i32, difference: i32) -> bool {
    (one - other).abs() == difference
}

fn have_ratio(one: i32, other: i32, ratio: i32) -> bool {
    one == ratio * other || other == ratio * one
}

pub const GREATER: Kind = Kind {
    keyword: "greater",
    name: "greater",
    compile: |rule, puzzle| rule.along(1, puzzle.shape.size, |one, other| one > other),
    law: |rule, _| format!("{} is greater than {}", rule.cells[0], rule.cells[1]),
    legend: "A sign between two cells points to the smaller digit.",
    look: Look::OnSide(Badge::Chevrons { is_inward: false }),
    ..PAIR
};

pub const WHITE: Kind = Kind {
    keyword: "white",
    name: "white",
    numbers: 0..=1,
    compile: |rule, puzzle| {
        rule.along(1, puzzle.shape.size, |a, b| differ_by(a, b, rule.number_or(1)))
    },
    law: |rule, _| {
        format!(
            "{} and {} differ by {}, as their white dot says",
            rule.cells[0],
            rule.cells[1],
            rule.number_or(1)
        )
    },
    legend: "Digits joined by a white dot differ by 1, or by its number.",
    look: Look::OnSide(Badge::Ring),
    ..PAIR
};

pub const BLACK: Kind = Kind {
    keyword: "black",
    name: "black",
    numbers: 0..=1,
    compile: |rule, puzzle| {
        rule.along(1, puzzle.shape.size, |a, b| have_ratio(a, b, rule.number_or(2)))
    },
    law: |rule, _| {
        let times = if rule.number_or(2) == 2 {
            "twice".to_owned()
        } else {
            format!("{} times", rule.number_or(2))
        };
        format!(
            "one of {} and {} is {times} the other, as their black dot says",
            rule.cells[0], rule.cells[1]
        )
    },
    legend: "Digits joined by a black dot have a ratio of 2, or of its number.",
    look: Look::OnSide(Badge::Disc),
    ..PAIR
};

pub const X: Kind = Kind {
    keyword: "x",
    name: "x",
    compile: |rule, _| vec![Constraint::sum(&rule.cells, &[], 10)],
    law: |rule, _| format!("{} and {} sum to 10, as their X says", rule.cells[0], rule.cells[1]),
    legend: "Digits joined by an X sum to 10.",
    look: Look::OnSide(Badge::Text("X")),
    ..PAIR
};

pub const V: Kind = Kind {
    keyword: "v",
    name: "v",
    compile: |rule, _| vec![Constraint::sum(&rule.cells, &[], 5)],
    law: |rule, _| format!("{} and {} sum to 5, as their V says", rule.cells[0], rule.cells[1]),
    legend: "Digits joined by a V sum to 5.",
    look: Look::OnSide(Badge::Text("V")),
    ..PAIR
};

/// Its cells are one shape, and then the other in the same order.
pub const CLONE: Kind = Kind {
    keyword: "clone",
    name: "clone",
    cells: 2..=MOST_CELLS,
    fault: |rule, _| {
        (rule.cells.len() % 2 == 1)
            .then_some("the cells of one shape, and then as many of the other")
    },
    compile: |rule, puzzle| {
        rule.along(rule.cells.len() / 2, puzzle.shape.size, |one, other| one == other)
    },
    law: |rule, _| {
        format!(
            "the shapes at {} and {} hold the same digits",
            rule.cells[0],
            rule.cells[rule.cells.len() / 2]
        )
    },
    legend: "Shaded cells with the same letter hold the same digit.",
    look: Look::Clones,
    ..CLUE
};

/// Bans a relation between all neighbours that have none of some `marks`. With two cells, it bans
/// it between just those, marked or not.
fn ban(
    rule: &Rule,
    puzzle: &Variant,
    marks: &[&Kind],
    relation: impl Fn(i32, i32) -> bool,
) -> Vec<Constraint> {
    let allowed = table(puzzle.shape.size, |one, other| !relation(one, other));
    if let [one, other] = rule.cells[..] {
        return vec![Constraint::with_table([one, other], allowed)];
    }
    let marked: Vec<&Rule> = puzzle.rules.iter().filter(|own| marks.contains(&own.kind)).collect();
    let mut pairs = puzzle.shape.pairs(&[(0, 1), (1, 0)]);
    pairs.retain(|pair| {
        !marked.iter().any(|mark| pair.iter().all(|spot| mark.cells.contains(spot)))
    });
    pairs.into_iter().map(|pair| Constraint::Pair(pair, allowed)).collect()
}

const NEGATIVE: Kind = Kind {
    numbers: 1..=32,
    cells: 0..=2,
    fault: |rule, _| (rule.cells.len() == 1).then_some("two cells or none"),
    ..CLUE
};

pub const NON_CONSECUTIVE: Kind = Kind {
    keyword: "non-consecutive",
    name: "non-consecutive",
    cells: 0..=0,
    compile: |rule, puzzle| ban(rule, puzzle, &[], |one, other| differ_by(one, other, 1)),
    law: |_, _| "neighbours never differ by 1".to_owned(),
    legend: "Cells that share a side never differ by 1.",
    ..CLUE
};

pub const NO_DIFFERENCE: Kind = Kind {
    keyword: "no-difference",
    name: "no-difference",
    compile: |rule, puzzle| {
        ban(rule, puzzle, &[&WHITE, &BLACK], |a, b| {
            rule.numbers.iter().any(|&k| differ_by(a, b, k))
        })
    },
    law: |rule, _| {
        format!("neighbours with no dot never differ by {}", listed(&rule.numbers, "or"))
    },
    legend: "Every white dot that could be drawn is.",
    ..NEGATIVE
};

pub const NO_RATIO: Kind = Kind {
    keyword: "no-ratio",
    name: "no-ratio",
    compile: |rule, puzzle| {
        ban(rule, puzzle, &[&WHITE, &BLACK], |a, b| {
            rule.numbers.iter().any(|&k| have_ratio(a, b, k))
        })
    },
    law: |rule, _| {
        format!("neighbours with no dot never have a ratio of {}", listed(&rule.numbers, "or"))
    },
    legend: "Every black dot that could be drawn is.",
    ..NEGATIVE
};

pub const NO_SUM: Kind = Kind {
    keyword: "no-sum",
    name: "no-sum",
    compile: |rule, puzzle| ban(rule, puzzle, &[&X, &V], |a, b| rule.numbers.contains(&(a + b))),
    law: |rule, _| {
        format!("neighbours with no X or V never sum to {}", listed(&rule.numbers, "or"))
    },
    legend: "Every X and V that could be drawn is.",
    ..NEGATIVE
};
