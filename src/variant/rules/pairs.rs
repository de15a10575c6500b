//! Rules between two cells, and the negative rules that ban the same relations elsewhere.

use super::{
    Badge, CLUE, Constraint, Cue, Foreign, Kind, Look, MOST_CELLS, Numbers, Rule, Sign, Spot,
    Trial, Variant,
};
use crate::grid::listed;
use crate::variant::constraint::table;

const ON_A_SIDE: Kind = Kind { cells: 2..=2, ..CLUE };

fn differ_by(one: i32, other: i32, difference: i32) -> bool {
    (one - other).abs() == difference
}

fn have_ratio(one: i32, other: i32, ratio: i32) -> bool {
    one == ratio * other || other == ratio * one
}

pub const GREATER: Kind = Kind {
    keyword: "greater",
    name: "greater",
    foreign: Foreign::NONE.iss("GreaterThan"),
    cues: &[Cue::new(Sign::Chevron, &["inequality", "greater", "smaller", "less"]).usual()],
    holds: |trial| trial.each_step(|one, other| one > other),
    compile: |rule, puzzle| rule.along(1, puzzle.shape.size, |one, other| one > other),
    law: |rule, _| format!("{} is greater than {}", rule.cells[0], rule.cells[1]),
    legend: "A sign between two cells points to the smaller digit.",
    look: Look::OnSide(Badge::Chevrons { is_inward: false }),
    example: "greater r2c2 r3c2",
    ..ON_A_SIDE
};

pub const WHITE: Kind = Kind {
    keyword: "white",
    name: "white",
    foreign: Foreign::NONE.fpuzzles("difference").sudokumaker(200).iss("WhiteDot"),
    cues: &[Cue::new(Sign::WhiteDot, &["kropki", "consecutive", "differ"]).usual()],
    numbers: 0..=1,
    holds: |trial| trial.each_step(|one, other| differ_by(one, other, trial.rule.number_or(1))),
    compile: |rule, puzzle| {
        rule.along(1, puzzle.shape.size, |a, b| differ_by(a, b, rule.number_or(1)))
    },
    law: |rule, _| {
        format!(
            "the dot makes {} and {} differ by {}",
            rule.cells[0],
            rule.cells[1],
            rule.number_or(1)
        )
    },
    legend: "Digits joined by a white dot differ by 1, unless it shows another number.",
    look: Look::OnSide(Badge::Ring),
    example: "white r2c2 r3c2",
    ..ON_A_SIDE
};

pub const BLACK: Kind = Kind {
    keyword: "black",
    name: "black",
    foreign: Foreign::NONE.fpuzzles("ratio").sudokumaker(201).iss("BlackDot"),
    cues: &[Cue::new(Sign::BlackDot, &["kropki", "ratio", "double", "twice"]).usual()],
    numbers: 0..=1,
    holds: |trial| trial.each_step(|one, other| have_ratio(one, other, trial.rule.number_or(2))),
    compile: |rule, puzzle| {
        rule.along(1, puzzle.shape.size, |a, b| have_ratio(a, b, rule.number_or(2)))
    },
    law: |rule, _| {
        let times = if rule.number_or(2) == 2 {
            "twice".to_owned()
        } else {
            format!("{} times", rule.number_or(2))
        };
        format!("the dot makes one of {} and {} {times} the other", rule.cells[0], rule.cells[1])
    },
    legend: "One digit at a black dot is twice the other, unless the dot shows another ratio.",
    look: Look::OnSide(Badge::Disc),
    example: "black r2c2 r3c2",
    ..ON_A_SIDE
};

pub const X: Kind = Kind {
    keyword: "x",
    name: "x",
    foreign: Foreign::NONE.iss("X"),
    cues: &[Cue::new(Sign::Letters("X"), &["10"]).usual()],
    holds: |trial| trial.sum() == 10,
    compile: |rule, _| vec![Constraint::sum(&rule.cells, &[], 10)],
    law: |rule, _| format!("the X makes {} and {} sum to 10", rule.cells[0], rule.cells[1]),
    legend: "Digits joined by an X sum to 10.",
    look: Look::OnSide(Badge::Text("X")),
    example: "x r2c2 r3c2",
    ..ON_A_SIDE
};

pub const V: Kind = Kind {
    keyword: "v",
    name: "v",
    foreign: Foreign::NONE.iss("V"),
    cues: &[Cue::new(Sign::Letters("V"), &["5"]).usual()],
    holds: |trial| trial.sum() == 5,
    compile: |rule, _| vec![Constraint::sum(&rule.cells, &[], 5)],
    law: |rule, _| format!("the V makes {} and {} sum to 5", rule.cells[0], rule.cells[1]),
    legend: "Digits joined by a V sum to 5.",
    look: Look::OnSide(Badge::Text("V")),
    example: "v r2c2 r3c2",
    ..ON_A_SIDE
};

/// Its cells are one shape, and then the other in the same order.
pub const CLONE: Kind = Kind {
    keyword: "clone",
    name: "clone",
    foreign: Foreign::NONE.fpuzzles("clone").sudokumaker(302),
    cues: &[Cue::new(Sign::Twins, &["clone", "same arrangement"])],
    cells: 2..=MOST_CELLS,
    fault: |rule, _| {
        (rule.cells.len() % 2 == 1)
            .then_some("the cells of one shape, and then as many of the other")
    },
    holds: |trial| {
        let digits = trial.digits();
        let (one, other) = digits.split_at(digits.len() / 2);
        one == other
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
    example: "clone r2c1 r2c2 r3c3 r3c4",
    ..CLUE
};

/// The cells between which a negative rule holds: all neighbours that have none of some `marks`,
/// or else the rule's own two, marked or not.
fn unmarked(rule: &Rule, puzzle: &Variant, marks: &[&Kind]) -> Vec<[Spot; 2]> {
    if let [one, other] = rule.cells[..] {
        return vec![[one, other]];
    }

    let marked: Vec<&Rule> =
        puzzle.rules.iter().filter(|clue| marks.contains(&clue.kind)).collect();
    let mut pairs = puzzle.shape.pairs(&[(0, 1), (1, 0)]);
    pairs.retain(|&pair| !marked.iter().any(|mark| mark.joins(pair)));
    pairs
}

fn ban(
    rule: &Rule,
    puzzle: &Variant,
    marks: &[&Kind],
    relation: impl Fn(i32, i32) -> bool,
) -> Vec<Constraint> {
    let allowed = table(puzzle.shape.size, |one, other| !relation(one, other));
    let pairs = unmarked(rule, puzzle, marks);
    pairs.into_iter().map(|pair| Constraint::with_table(pair, allowed)).collect()
}

/// Whether no unmarked neighbours are related by any of the rule's numbers.
fn is_never(trial: &Trial, marks: &[&Kind], relation: fn(i32, i32, i32) -> bool) -> bool {
    unmarked(trial.rule, trial.puzzle, marks).into_iter().all(|[one, other]| {
        trial.rule.numbers.iter().all(|&number| !relation(trial.at(one), trial.at(other), number))
    })
}

/// The cells that a negative rule is about, where it gives way to some mark.
fn banned(rule: &Rule, mark: &str) -> String {
    match rule.cells[..] {
        [one, other] => format!("{one} and {other}"),
        _ => format!("neighbours with no {mark} between them"),
    }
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
    foreign: Foreign::NONE.iss("AntiConsecutive"),
    cues: &[Cue::new(
        Sign::Nothing,
        &[
            "nonconsecutive",
            "non consecutive-line",
            "adjacent+cannot+consecutive-line-dot",
            "adjacent+may not+consecutive-line-dot-may or",
        ],
    )],
    cells: 0..=0,
    holds: |trial| trial.each_pair(&[(0, 1), (1, 0)], |one, other| (one - other).abs() != 1),
    compile: |rule, puzzle| ban(rule, puzzle, &[], |one, other| differ_by(one, other, 1)),
    law: |_, _| "neighbours never differ by 1".to_owned(),
    legend: "Cells that share a side never differ by 1.",
    example: "non-consecutive",
    ..CLUE
};

pub const NO_DIFFERENCE: Kind = Kind {
    keyword: "no-difference",
    name: "no-difference",
    foreign: Foreign::NONE,
    cues: &[Cue::new(
        Sign::Nothing,
        &["all+dots+given-not-black dots-line", "negative constraint+dot-no negative"],
    )
    .with(Numbers::Fixed(&[1]))],
    holds: |trial| is_never(trial, &[&WHITE, &BLACK], differ_by),
    compile: |rule, puzzle| {
        ban(rule, puzzle, &[&WHITE, &BLACK], |a, b| {
            rule.numbers.iter().any(|&k| differ_by(a, b, k))
        })
    },
    law: |rule, _| {
        format!("{} never differ by {}", banned(rule, "dot"), listed(&rule.numbers, "or"))
    },
    example: "no-difference 3",
    ..NEGATIVE
};

pub const NO_RATIO: Kind = Kind {
    keyword: "no-ratio",
    name: "no-ratio",
    foreign: Foreign::NONE,
    cues: &[Cue::new(
        Sign::Nothing,
        &["all+dots+given-not-white dots-line", "negative constraint+dot-no negative"],
    )
    .with(Numbers::Fixed(&[2]))],
    holds: |trial| is_never(trial, &[&WHITE, &BLACK], have_ratio),
    compile: |rule, puzzle| {
        ban(rule, puzzle, &[&WHITE, &BLACK], |a, b| {
            rule.numbers.iter().any(|&k| have_ratio(a, b, k))
        })
    },
    law: |rule, _| {
        format!("{} never have a ratio of {}", banned(rule, "dot"), listed(&rule.numbers, "or"))
    },
    example: "no-ratio 4",
    ..NEGATIVE
};

pub const NO_SUM: Kind = Kind {
    keyword: "no-sum",
    name: "no-sum",
    foreign: Foreign::NONE,
    cues: &[
        Cue::new(
            Sign::Nothing,
            &[
                "cannot sum to 5 or 10",
                "all+xs+given-not",
                "all+xes+given-not",
                "all possible x+given-not",
            ],
        )
        .with(Numbers::Fixed(&[5, 10])),
        Cue::new(Sign::Nothing, &["cannot sum to 5, 10, or 15"]).with(Numbers::Fixed(&[5, 10, 15])),
    ],
    holds: |trial| is_never(trial, &[&X, &V], |one, other, sum| one + other == sum),
    compile: |rule, puzzle| ban(rule, puzzle, &[&X, &V], |a, b| rule.numbers.contains(&(a + b))),
    law: |rule, _| {
        format!("{} never sum to {}", banned(rule, "X or V"), listed(&rule.numbers, "or"))
    },
    example: "no-sum 7",
    ..NEGATIVE
};
