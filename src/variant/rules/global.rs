//! Rules of the whole grid that do more than keep digits apart.

use super::grid::WHOLE_GRID;
use super::lines::third_of;
use super::{Constraint, Cue, Foreign, Kind, Shape, Sign, Spot, Trial};
use crate::grid::listed;
use crate::variant::{Marks, digits, mark};

fn squares(shape: &Shape) -> Vec<[Spot; 4]> {
    let square = |[one, other]: [Spot; 2]| {
        [one, Spot::at(one.row(), other.column()), Spot::at(other.row(), one.column()), other]
    };
    shape.pairs(&[(1, 1)]).into_iter().map(square).collect()
}

/// Whether each square of four cells has a digit of each of so many groups.
fn covers_groups(trial: &Trial, groups: i32, is_in: impl Fn(i32, i32) -> bool) -> bool {
    squares(&trial.puzzle.shape).iter().all(|square| {
        (0..groups)
            .all(|group| trial.digits_in(square).into_iter().any(|digit| is_in(digit, group)))
    })
}

fn in_each_square(shape: &Shape, groups: i32, is_in: impl Fn(i32, i32) -> bool) -> Vec<Constraint> {
    // The state has a bit for each group that has been met.
    let step = |met: u32, _, digit: u8| {
        let of_digit = (0..groups).filter(|&group| is_in(digit.into(), group));
        Some(of_digit.fold(met, |met, group| met | 1 << group))
    };
    let walk = |square: &[Spot; 4]| {
        Constraint::walk(shape.size, square, 0, step, |met| met.count_ones() == groups as u32)
    };
    squares(shape).iter().map(walk).collect()
}

pub const GLOBAL_ENTROPY: Kind = Kind {
    keyword: "global-entropy",
    name: "global-entropy",
    foreign: Foreign::NONE.iss("GlobalEntropy"),
    cues: &[Cue::new(Sign::Nothing, &["2x2+low+high"])],
    holds: |trial| covers_groups(trial, 3, |digit, third| third_of(digit, trial.size()) == third),
    compile: |_, puzzle| {
        in_each_square(&puzzle.shape, 3, |digit, third| {
            third_of(digit, puzzle.shape.size.into()) == third
        })
    },
    law: |_, _| "each square of four cells holds a low, a middle and a high digit".to_owned(),
    example: "global-entropy",
    ..WHOLE_GRID
};

pub const GLOBAL_MODULAR: Kind = Kind {
    keyword: "global-modular",
    name: "global-modular",
    foreign: Foreign::NONE.iss("GlobalMod"),
    cues: &[Cue::new(Sign::Nothing, &["2x2+147", "2x2+1,4,7", "2x2+1, 4, 7"])],
    holds: |trial| covers_groups(trial, 3, |digit, remainder| digit % 3 == remainder),
    compile: |_, puzzle| {
        in_each_square(&puzzle.shape, 3, |digit, remainder| digit % 3 == remainder)
    },
    law: |_, _| {
        "each square of four cells holds digits with all three remainders on division by 3"
            .to_owned()
    },
    example: "global-modular",
    ..WHOLE_GRID
};

/// Each of its numbers is a group of digits, with bit d set for the digit d.
pub const GLOBAL_GROUPS: Kind = Kind {
    keyword: "global-groups",
    name: "global-entropy",
    foreign: Foreign::NONE.sudokumaker(16),
    numbers: 1..=8,
    holds: |trial| {
        let groups = &trial.rule.numbers;
        covers_groups(trial, groups.len() as i32, |digit, group| {
            groups[group as usize] >> digit & 1 == 1
        })
    },
    compile: |rule, puzzle| {
        in_each_square(&puzzle.shape, rule.numbers.len() as i32, |digit, group| {
            rule.numbers[group as usize] >> digit & 1 == 1
        })
    },
    law: |rule, _| {
        let groups = rule
            .numbers
            .iter()
            .map(|group| format!("one of {}", listed(digits((group >> 1) as Marks), "or")));
        format!("each square of four cells holds {}", groups.collect::<Vec<_>>().join("; and "))
    },
    example: "global-groups 2 24",
    ..WHOLE_GRID
};

/// Every two cells that share no row or column, with the steps along rows and columns that part them.
fn by_taxi(shape: &Shape) -> Vec<([Spot; 2], i32)> {
    let mut pairs = Vec::new();
    for one in shape.spots() {
        for other in
            shape.spots().filter(|other| other.row() > one.row() && other.column() != one.column())
        {
            let (down, across) = one.step_to(other);
            pairs.push(([one, other], down + across.abs()));
        }
    }
    pairs.retain(|&(_, distance)| distance <= shape.size.into());
    pairs
}

pub const ANTI_TAXICAB: Kind = Kind {
    keyword: "anti-taxicab",
    name: "anti-taxicab",
    foreign: Foreign::NONE.iss("AntiTaxicab"),
    cues: &[Cue::new(Sign::Nothing, &["taxicab"])],
    holds: |trial| {
        by_taxi(&trial.puzzle.shape)
            .into_iter()
            .all(|(pair, distance)| trial.digits_in(&pair) != [distance; 2])
    },
    compile: |_, puzzle| {
        let ban = |(pair, distance)| {
            Constraint::pair(puzzle.shape.size, pair, |one, other| [one, other] != [distance; 2])
        };
        by_taxi(&puzzle.shape).into_iter().map(ban).collect()
    },
    law: |_, _| "no digit d is just d steps, along rows and columns, from another d".to_owned(),
    example: "anti-taxicab",
    ..WHOLE_GRID
};

pub const FLATMATES: Kind = Kind {
    keyword: "flatmates",
    name: "flatmates",
    foreign: Foreign::NONE.iss("DutchFlatmates"),
    cues: &[Cue::new(Sign::Nothing, &["flatmate", "flat mate", "5+1+above+9+below"])],
    holds: |trial| {
        let shape = &trial.puzzle.shape;
        let has = |cell, down, digit| {
            shape.moved(cell, (down, 0)).is_some_and(|mate| trial.at(mate) == digit)
        };
        let mut middles = shape.spots().filter(|&cell| trial.at(cell) == (trial.size() + 1) / 2);
        middles.all(|cell| has(cell, -1, 1) || has(cell, 1, trial.size()))
    },
    compile: |_, puzzle| {
        let shape = &puzzle.shape;
        // The state has whether the last digit was a 1, and the digits that may come next.
        let step = |(follows_one, allowed): (bool, Marks), _, digit: u8| {
            let needs_mate = digit == shape.size.div_ceil(2) && !follows_one;
            let next = if needs_mate { mark(shape.size) } else { Marks::MAX };
            (allowed & mark(digit) != 0).then_some((digit == 1, next))
        };
        let walk = |column| {
            let cells = shape.ray(Spot::at(0, column), (1, 0));
            Constraint::walk(shape.size, &cells, (false, Marks::MAX), step, |end| {
                end.1 == Marks::MAX
            })
        };
        (0..shape.size).map(walk).collect()
    },
    law: |_, shape| {
        format!(
            "each {} has a 1 just above it or a {} just below it",
            shape.size.div_ceil(2),
            shape.size
        )
    },
    example: "flatmates",
    ..WHOLE_GRID
};
