//! Rules about sums of cells.

use super::{
    Badge, CLUE, Constraint, Cue, Foreign, Kind, Look, MOST_CELLS, Numbers, Rule, Sign, Spot,
    Variant,
};
use crate::grid::Order;

const LINE: Kind = Kind { cells: 2..=MOST_CELLS, ..CLUE };

pub const CAGE: Kind = Kind {
    keyword: "cage",
    name: "cage",
    foreign: Foreign::NONE.fpuzzles("killercage").sudokumaker(301).iss("Cage"),
    cues: &[Cue::new(
        Sign::Cage,
        &["cage+sum-may repeat-can repeat", "cage+add up", "killer", "cage+not repeat"],
    )
    .usual()],
    numbers: 0..=1,
    holds: |trial| {
        let total = trial.rule.number_or(0);
        trial.differ_in(&trial.rule.different_cells()) && (total == 0 || trial.sum() == total)
    },
    compile: |rule, puzzle| {
        let cells = rule.different_cells();
        match rule.number_or(0) {
            0 => vec![Constraint::Distinct(cells)],
            total if cells.len() == rule.cells.len() => {
                vec![Constraint::cage(puzzle.shape.size, cells, total)]
            }
            total => vec![Constraint::Distinct(cells), Constraint::sum(&rule.cells, &[], total)],
        }
    },
    law: |rule, _| match rule.number_or(0) {
        0 => format!("no digit repeats in the cage at {}", rule.cells[0]),
        total => format!("the cage at {} sums to {total} with no digit repeated", rule.cells[0]),
    },
    legend: "The digits of a dashed cage differ, and sum to the number in its corner.",
    look: Look::Cage,
    example: "cage 8 r2c2 r3c2 r3c3",
    ..CLUE
};

pub const SUM: Kind = Kind {
    keyword: "sum",
    name: "sum",
    foreign: Foreign::NONE.iss("Sum"),
    cues: &[
        Cue::new(Sign::Cage, &["cage+sum+may repeat", "cage+sum+can repeat"]),
        Cue::new(Sign::WhiteDot, &["sum-consecutive"]),
        Cue::new(Sign::Letters("XV"), &["xv+15"]).with(Numbers::Fixed(&[15])),
        Cue::new(
            Sign::Outside,
            &["sum+first three", "sum+three digits+nearest-largest", "frame sum"],
        )
        .reaching(3),
    ],
    numbers: 1..=1,
    holds: |trial| trial.sum() == trial.rule.numbers[0],
    compile: |rule, _| vec![Constraint::sum(&rule.cells, &[], rule.numbers[0])],
    law: |rule, _| {
        format!(
            "the {} cells marked from {} sum to {}",
            rule.cells.len(),
            rule.cells[0],
            rule.numbers[0]
        )
    },
    legend: "Digits may repeat in a cage whose sum has a star.",
    look: Look::Cage,
    example: "sum 10 r2c2 r3c2 r3c3 r4c4",
    ..CLUE
};

/// The cells of the shaft sum to the decimal number that those of the bulb make.
fn arrow(bulb: &[Spot], shaft: &[Spot]) -> Vec<Constraint> {
    let number = bulb.iter().copied().rev().zip([-1, -10, -100]);
    let terms = shaft.iter().map(|&spot| (spot, 1)).chain(number);
    vec![Constraint::weighted(terms, 0)]
}

/// A pill's cells as they are listed, and the shaft's.
fn pill_and_shaft(rule: &Rule) -> (&[Spot], &[Spot]) {
    rule.cells.split_at(rule.numbers[0] as usize)
}

fn in_reading_order(cells: &[Spot]) -> Vec<Spot> {
    let mut sorted = cells.to_vec();
    sorted.order();
    sorted
}

fn decimal(digits: &[i32]) -> i32 {
    digits.iter().fold(0, |number, digit| 10 * number + digit)
}

pub const ARROW: Kind = Kind {
    keyword: "arrow",
    name: "arrow",
    foreign: Foreign::NONE.fpuzzles("arrow").sudokumaker(408).iss("Arrow"),
    cues: &[Cue::new(Sign::Arrow, &["arrow+sum", "arrow+add"]).usual()],
    holds: |trial| trial.at(trial.rule.cells[0]) == trial.sum_of(&trial.rule.cells[1..]),
    compile: |rule, _| arrow(&rule.cells[..1], &rule.cells[1..]),
    law: |rule, _| format!("the arrow {} sums to its circle", rule.course()),
    legend: "The digits along an arrow sum to the number in its circle.",
    look: Look::Arrow,
    example: "arrow r2c2 r3c2 r3c3",
    ..LINE
};

/// Its number says how many of its first cells are the pill.
pub const PILL_ARROW: Kind = Kind {
    keyword: "pill-arrow",
    foreign: Foreign::NONE.iss("PillArrow"),
    cues: &[Cue::new(Sign::PillArrow, &["arrow+sum", "arrow+add"]).usual()],
    numbers: 1..=1,
    fault: |rule, _| {
        let fits = matches!(rule.numbers[0], 2 | 3) && rule.cells.len() > rule.numbers[0] as usize;
        (!fits).then_some("a length of 2 or 3, that many cells of the pill, and then the shaft")
    },
    holds: |trial| {
        let (pill, shaft) = pill_and_shaft(trial.rule);
        decimal(&trial.digits_in(&in_reading_order(pill))) == trial.sum_of(shaft)
    },
    compile: |rule, _| {
        let (pill, shaft) = pill_and_shaft(rule);
        arrow(&in_reading_order(pill), shaft)
    },
    law: |rule, _| format!("the arrow {} sums to its pill's number", rule.course()),
    example: "pill-arrow 2 r3c2 r3c1 r4c2 r4c3 r3c3 r2c3 r2c4",
    ..ARROW
};

/// A pill that is read in the order in which its cells are listed, as f-puzzles reads it.
pub const NUMBER_ARROW: Kind = Kind {
    keyword: "number-arrow",
    foreign: Foreign::NONE,
    cues: &[],
    holds: |trial| {
        let (pill, shaft) = pill_and_shaft(trial.rule);
        decimal(&trial.digits_in(pill)) == trial.sum_of(shaft)
    },
    compile: |rule, _| {
        let (pill, shaft) = pill_and_shaft(rule);
        arrow(pill, shaft)
    },
    law: |rule, _| {
        format!(
            "the arrow {} sums to the number in its pill, read from {}",
            rule.course(),
            rule.cells[0]
        )
    },
    legend: "A pill that runs backward is read from right to left, or from bottom to top.",
    example: "number-arrow 2 r3c2 r3c1 r4c2 r4c3 r3c3 r2c3 r2c4",
    ..PILL_ARROW
};

pub const DOUBLE_ARROW: Kind = Kind {
    keyword: "double-arrow",
    name: "double-arrow",
    foreign: Foreign::NONE.fpuzzles("doublearrow").sudokumaker(409).iss("DoubleArrow"),
    cues: &[Cue::new(Sign::RingedLine, &["double arrow", "sum+circles"])],
    holds: |trial| {
        let (low, high, inner) = trial.ends();
        low + high == inner.iter().sum::<i32>()
    },
    compile: |Rule { cells, .. }, _| {
        vec![Constraint::sum(&cells[1..cells.len() - 1], &[cells[0], cells[cells.len() - 1]], 0)]
    },
    law: |rule, _| {
        format!(
            "the ends of the double arrow {} have the same sum as the cells between",
            rule.course()
        )
    },
    legend: "On a DA line, the two circles have the same sum as the cells between.",
    look: Look::Line { colour: [0x90, 0x90, 0x90], tag: "DA", ends: Some(Badge::Ring) },
    example: "double-arrow r2c1 r3c1 r3c2 r3c3 r4c4",
    ..LINE
};

/// All of some parts have one sum. Any two would imply the rest, but each pair prunes by itself.
fn equal_sums(parts: &[Vec<Spot>]) -> Vec<Constraint> {
    /// Beyond this many, a part is compared only with the first few, so that the pairs stay few.
    const MOST_COMPARED: usize = 8;
    let with_earlier = |later: usize| {
        (0..later.min(MOST_COMPARED))
            .map(move |earlier| Constraint::sum(&parts[earlier], &parts[later], 0))
    };
    (1..parts.len()).flat_map(with_earlier).collect()
}

/// A line's middle cell if it has one, and each two cells that are equally far from the middle.
fn from_the_middle(cells: &[Spot]) -> Vec<Vec<Spot>> {
    let half = cells.len() / 2;
    let mut parts = Vec::new();
    if cells.len() % 2 == 1 {
        parts.push(vec![cells[half]]);
    }
    for place in 0..half {
        parts.push(vec![cells[place], cells[cells.len() - 1 - place]]);
    }
    parts
}

pub const ZIPPER: Kind = Kind {
    keyword: "zipper",
    name: "zipper",
    foreign: Foreign::NONE.fpuzzles("zipperline").iss("Zipper"),
    cues: &[Cue::new(Sign::Line, &["zipper", "equal distance+sum", "center+sum of the other two"])],
    holds: |trial| trial.have_one_sum(&from_the_middle(&trial.rule.cells)),
    compile: |rule, _| equal_sums(&from_the_middle(&rule.cells)),
    law: |rule, _| {
        format!(
            "on the zipper {}, pairs equally far from the middle share a sum, which a middle cell equals",
            rule.course()
        )
    },
    legend: "On a Z line, pairs equally far from the middle share a sum, which a middle cell equals.",
    look: Look::Line { colour: [0xc4, 0xb0, 0xf0], tag: "Z", ends: None },
    example: "zipper r2c1 r3c1 r3c2 r3c3 r4c4",
    ..CLUE
};

/// The stretches of a line that each lie within one region.
fn stretches(cells: &[Spot], Variant { shape, .. }: &Variant) -> Vec<Vec<Spot>> {
    cells
        .chunk_by(|&one, &next| shape.region_of(one) == shape.region_of(next))
        .map(<[Spot]>::to_vec)
        .collect()
}

pub const REGION_SUM: Kind = Kind {
    keyword: "region-sum",
    name: "region-sum",
    foreign: Foreign::NONE.fpuzzles("regionsumline").sudokumaker(404).iss("RegionSumLine"),
    cues: &[Cue::new(
        Sign::Line,
        &["region sum", "same sum", "equal sum", "sum+each box", "sum+each region"],
    )],
    holds: |trial| trial.have_one_sum(&stretches(&trial.rule.cells, trial.puzzle)),
    compile: |rule, puzzle| equal_sums(&stretches(&rule.cells, puzzle)),
    law: |rule, _| {
        format!("the line {} has the same sum in each box that it passes", rule.course())
    },
    legend: "Box borders cut an RS line into stretches with the same sum.",
    look: Look::Line { colour: [0x6c, 0xc4, 0xf4], tag: "RS", ends: None },
    example: "region-sum r3c1 r2c1 r2c2 r3c2",
    ..CLUE
};

fn by_region(cells: &[Spot], puzzle: &Variant) -> Vec<Vec<Spot>> {
    let mut cells = cells.to_vec();
    cells.order_by_key(|&spot| puzzle.shape.region_of(spot));
    stretches(&cells, puzzle)
}

/// A region-sum line whose stretches in one region are added together.
pub const REGION_TOTAL: Kind = Kind {
    keyword: "region-total",
    foreign: Foreign::NONE,
    cues: &[],
    holds: |trial| trial.have_one_sum(&by_region(&trial.rule.cells, trial.puzzle)),
    compile: |rule, puzzle| equal_sums(&by_region(&rule.cells, puzzle)),
    legend: "An RT line has the same total in each box that it visits.",
    look: Look::Line { colour: [0x6c, 0xc4, 0xf4], tag: "RT", ends: None },
    example: "region-total r3c1 r2c1 r2c2 r3c2",
    ..REGION_SUM
};

/// The cells in parts of the lengths that the numbers give.
fn parts(rule: &Rule) -> Vec<Vec<Spot>> {
    let mut cells = rule.cells.iter().copied();
    rule.numbers.iter().map(|&length| cells.by_ref().take(length as usize).collect()).collect()
}

/// A region-sum line that says where it is cut, since it branches or its regions are the rows.
pub const EQUAL_SUMS: Kind = Kind {
    keyword: "equal-sums",
    foreign: Foreign::NONE,
    cues: &[],
    numbers: 2..=MOST_CELLS,
    fault: |rule, _| {
        let is_whole = rule.numbers.iter().sum::<i32>() == rule.cells.len() as i32;
        (!is_whole || rule.numbers.contains(&0))
            .then_some("the length of each part, and then the cells of each")
    },
    holds: |trial| trial.have_one_sum(&parts(trial.rule)),
    compile: |rule, _| equal_sums(&parts(rule)),
    law: |rule, _| {
        format!("the {} parts of the line {} have the same sum", rule.numbers.len(), rule.course())
    },
    legend: "Region borders cut an ES line into parts with the same sum.",
    look: Look::Line { colour: [0x6c, 0xc4, 0xf4], tag: "ES", ends: None },
    example: "equal-sums 1 2 r2c1 r3c1 r3c2",
    ..REGION_SUM
};

/// A line's cells, and whether it is a loop, whose closing cell counts once.
fn without_closing(cells: &[Spot]) -> (&[Spot], bool) {
    match cells {
        [first, .., last] if first == last => (&cells[1..], true),
        _ => (cells, false),
    }
}

pub const SUM_LINE: Kind = Kind {
    keyword: "sum-line",
    name: "sum-line",
    foreign: Foreign::NONE.iss("SumLine"),
    cues: &[Cue::new(
        Sign::Line,
        &["divided+sum", "10 line", "ten line", "segments+sum-box-region"],
    )
    .with(Numbers::After(&["exactly ", "sum to ", "sums to ", "summing to ", "sum of "]))],
    numbers: 0..=1,
    // A loop's walk remembers two partial sums.
    fault: |rule, _| (!(1..=45).contains(&rule.number_or(10))).then_some("a sum from 1 to 45"),
    holds: |trial| {
        let (cells, is_loop) = without_closing(&trial.rule.cells);
        let digits = trial.digits_in(cells);
        let divides_from = |start: usize| {
            let mut sum = 0;
            for digit in digits[start..].iter().chain(&digits[..start]) {
                sum += digit;
                if sum == trial.rule.number_or(10) {
                    sum = 0;
                }
            }
            sum == 0
        };
        if is_loop { (0..digits.len()).any(divides_from) } else { divides_from(0) }
    },
    compile: |rule, puzzle| {
        let (cells, is_loop) = without_closing(&rule.cells);
        let total = rule.number_or(10);
        // The state has what the first stretch had before the first cell, and what this one has so far.
        let step = |state: (i32, i32), place: usize, digit: u8| {
            let states = if place == 0 && is_loop {
                (0..total).map(|sum| (sum, sum)).collect()
            } else {
                vec![state]
            };
            let sums =
                states.into_iter().map(move |(before, sum)| (before, sum + i32::from(digit)));
            sums.filter(move |state| state.1 <= total)
                .map(move |(before, sum)| (before, sum % total))
        };
        vec![Constraint::walk(puzzle.shape.size, cells, (0, 0), step, |(before, sum)| {
            before == sum
        })]
    },
    law: |rule, _| {
        format!(
            "the line {} divides into stretches that each sum to {}",
            rule.course(),
            rule.number_or(10)
        )
    },
    legend: "An SM line divides into stretches that each sum to its number, or else to 10.",
    look: Look::Line { colour: [0xa0, 0xc8, 0xb8], tag: "SM", ends: None },
    example: "sum-line 5 r2c2 r3c2 r3c3 r2c3 r2c2",
    ..CLUE
};
