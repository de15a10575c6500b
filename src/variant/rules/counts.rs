//! Rules about how often digits stand among some cells.

use std::collections::BTreeSet;

use super::cells::{all_cells, must_be_digits};
use super::{
    Badge, CLUE, Constraint, Cue, Foreign, Kind, Look, MOST_CELLS, Numbers, Rule, Shape, Sign, Spot,
};
use crate::grid::{Order, listed};
use crate::variant::{Marks, mark};

fn times(digits: &[i32], digit: i32) -> i32 {
    digits.iter().filter(|&&other| other == digit).count() as i32
}

/// How many of some cells hold one of the `counted` digits passes a test, which any count above `most` passes alike.
fn tally(
    shape: &Shape,
    cells: &[Spot],
    counted: Marks,
    most: i32,
    test: impl Fn(i32) -> bool,
) -> Constraint {
    let step =
        |count: i32, _, digit| Some((count + i32::from(counted & mark(digit) != 0)).min(most + 1));
    Constraint::walk(shape.size, cells, 0, step, test)
}

fn set_of(digits: &[i32]) -> Marks {
    digits.iter().fold(0, |set, &digit| set | mark(digit as u8))
}

/// Its numbers are how many, and then the digits that are counted.
pub const COUNT: Kind = Kind {
    keyword: "count",
    name: "count",
    numbers: 2..=17,
    fault: |rule, shape| {
        let is_digit = |number: &i32| (1..=shape.size.into()).contains(number);
        (!rule.numbers[1..].iter().all(is_digit))
            .then_some("how many, and then digits that the grid has")
    },
    holds: |trial| {
        let (count, counted) = (trial.rule.numbers[0], &trial.rule.numbers[1..]);
        trial.digits().iter().filter(|digit| counted.contains(digit)).count() as i32 == count
    },
    compile: |Rule { numbers, cells, .. }, puzzle| {
        vec![tally(&puzzle.shape, cells, set_of(&numbers[1..]), numbers[0], |count| {
            count == numbers[0]
        })]
    },
    law: |rule, _| {
        let verb = if rule.numbers[0] == 1 { "is" } else { "are" };
        format!(
            "just {} of {} {verb} {}",
            rule.numbers[0],
            all_cells(rule),
            listed(&rule.numbers[1..], "or")
        )
    },
    look: Look::InCells(Badge::Text("#")),
    example: "count 2 1 3 r2c2 r3c3 r4c4",
    ..CLUE
};

pub const CONTAINS: Kind = Kind {
    keyword: "contains",
    name: "contains",
    foreign: Foreign::NONE.iss("ContainAtLeast"),
    cues: &[
        Cue::new(Sign::Cage, &["cage+appear-not"]).with(Numbers::Figures),
        Cue::new(Sign::Outside, &["appear+first three"]).with(Numbers::Figures).reaching(3),
        Cue::new(Sign::WhiteDot, &["in one of+two cells"]).with(Numbers::Figures),
    ],
    numbers: 1..=16,
    fault: must_be_digits,
    holds: |trial| {
        let wanted = &trial.rule.numbers;
        wanted.iter().all(|&digit| times(&trial.digits(), digit) >= times(wanted, digit))
    },
    compile: |Rule { numbers, cells, .. }, puzzle| {
        let mut constraints = vec![Constraint::Holds(cells.clone(), set_of(numbers))];
        for digit in numbers.iter().copied().collect::<BTreeSet<_>>() {
            let least = times(numbers, digit);
            constraints
                .push(tally(&puzzle.shape, cells, set_of(&[digit]), least, |count| count >= least));
        }
        constraints
    },
    law: |rule, _| format!("{} hold {} among them", all_cells(rule), listed(&rule.numbers, "and")),
    legend: "A cage marked H holds the digits that it lists.",
    look: Look::Tagged("H"),
    example: "contains 1 4 4 r2c2 r2c3 r3c3 r3c4",
    ..CLUE
};

/// Its numbers are in twos: how many, and of which digit.
pub const LOOK_AND_SAY: Kind = Kind {
    keyword: "look-and-say",
    name: "look-and-say",
    foreign: Foreign::NONE.iss("LookAndSay").sudokumaker(304),
    cues: &[Cue::new(Sign::Cage, &["look and say"]).with(Numbers::Figures)],
    numbers: 2..=32,
    fault: |rule, shape| {
        let is_pair =
            |pair: &[i32]| pair.get(1).is_some_and(|digit| (1..=shape.size.into()).contains(digit));
        (!rule.numbers.chunks(2).all(is_pair))
            .then_some("numbers in twos: how many, and of which digit")
    },
    holds: |trial| {
        trial.rule.numbers.chunks(2).all(|pair| times(&trial.digits(), pair[1]) == pair[0])
    },
    compile: |Rule { numbers, cells, .. }, puzzle| {
        let exactly = |pair: &[i32]| {
            tally(&puzzle.shape, cells, set_of(&pair[1..]), pair[0], |count| count == pair[0])
        };
        let present: Vec<i32> =
            numbers.chunks(2).filter(|pair| pair[0] > 0).map(|pair| pair[1]).collect();
        numbers
            .chunks(2)
            .map(exactly)
            .chain([Constraint::Holds(cells.clone(), set_of(&present))])
            .collect()
    },
    law: |rule, _| {
        let counts =
            rule.numbers.chunks(2).map(|pair| format!("just {} of the digit {}", pair[0], pair[1]));
        format!("the cage at {} holds {}", rule.cells[0], listed(counts, "and"))
    },
    legend: "The clue of an L cage is read in twos: 23 means just two 3s.",
    look: Look::Tagged("L"),
    example: "look-and-say 2 3 0 1 r2c2 r2c3 r3c3 r3c4",
    ..CLUE
};

pub const COUNTING_CIRCLES: Kind = Kind {
    keyword: "counting-circles",
    name: "counting-circles",
    foreign: Foreign::NONE.iss("CountingCircles"),
    cues: &[Cue::new(
        Sign::Rings,
        &["counting circle", "circle+how many", "circle+number of circles"],
    )],
    holds: |trial| trial.digits().iter().all(|&digit| times(&trial.digits(), digit) == digit),
    compile: |rule, puzzle| {
        let of_digit = |digit: i32| {
            tally(&puzzle.shape, &rule.cells, set_of(&[digit]), digit, |count| {
                count == 0 || count == digit
            })
        };
        (1..=puzzle.shape.size.into()).map(of_digit).collect()
    },
    law: |rule, _| {
        format!("each digit in the circles from {} stands in just that many of them", rule.cells[0])
    },
    legend: "A digit in a hollow circle stands in just that many of those circles.",
    look: Look::InCells(Badge::Ring),
    example: "counting-circles r2c2 r3c3 r4c1",
    ..CLUE
};

pub const COUNT_DISTINCT: Kind = Kind {
    keyword: "count-distinct",
    name: "count-distinct",
    foreign: Foreign::NONE.iss("CountDistinct"),
    cells: 2..=33,
    // A walk remembers the set of digits so far, and above 9x9 there are soon too many sets.
    fault: |rule, shape| {
        (shape.size > 9 && rule.cells.len() > 5).then_some("at most 5 cells above 9x9")
    },
    holds: |trial| {
        trial.digits()[1..].iter().collect::<BTreeSet<_>>().len() as i32 == trial.digits()[0]
    },
    compile: |Rule { cells, .. }, puzzle| {
        let counted = cells.len() - 1;
        let step = |seen: Marks, place: usize, digit: u8| match place < counted {
            true => Some(seen | mark(digit)),
            false => (seen.count_ones() == u32::from(digit)).then_some(0),
        };
        vec![Constraint::walk(
            puzzle.shape.size,
            &[&cells[1..], &cells[..1]].concat(),
            0,
            step,
            |_| true,
        )]
    },
    law: |Rule { cells, .. }, _| {
        format!("{} counts the different digits in {}", cells[0], listed(&cells[1..], "and"))
    },
    look: super::lines::line([0xd8, 0xc0, 0xa0], "CD"),
    example: "count-distinct r2c2 r2c3 r3c3 r3c4",
    ..CLUE
};

fn groups_of(rule: &Rule) -> std::slice::Chunks<'_, Spot> {
    rule.cells.chunks(rule.cells.len() / rule.numbers[0] as usize)
}

/// Its number says into how many groups of one size its cells divide.
pub const SAME_DIGITS: Kind = Kind {
    keyword: "same-digits",
    name: "same-digits",
    foreign: Foreign::NONE.iss("SameValues"),
    numbers: 1..=1,
    cells: 2..=MOST_CELLS,
    fault: |rule, _| {
        let (groups, cells) = (rule.numbers[0] as usize, rule.cells.len());
        let fits = groups >= 2 && cells.is_multiple_of(groups) && cells / groups <= 16;
        (!fits).then_some("the number of groups, and then as many cells of each, up to 16")
    },
    holds: |trial| {
        let sorted = |cells: &[Spot]| {
            let mut digits = trial.digits_in(cells);
            digits.order();
            digits
        };
        groups_of(trial.rule).map(sorted).collect::<BTreeSet<_>>().len() == 1
    },
    compile: |rule, puzzle| {
        let size = puzzle.shape.size;
        let mut constraints = Vec::new();
        for (one, next) in groups_of(rule).zip(groups_of(rule).skip(1)) {
            if let (&[one], &[next]) = (one, next) {
                constraints.push(Constraint::pair(size, [one, next], |a, b| a == b));
                continue;
            }
            // For each digit, the state is how many more of it the first group has had.
            for counted in 1..=size {
                let step = |lead: i32, place: usize, digit: u8| {
                    Some(
                        lead + i32::from(digit == counted) * if place < one.len() { 1 } else { -1 },
                    )
                };
                constraints
                    .push(Constraint::walk(size, &[one, next].concat(), 0, step, |lead| lead == 0));
            }
        }
        constraints
    },
    law: |rule, _| {
        let groups: Vec<String> = groups_of(rule).map(|group| listed(group, "and")).collect();
        format!("the same digits, in any order, are in {}", groups.join("; and in "))
    },
    look: Look::InCells(Badge::Text("=")),
    example: "same-digits 2 r2c1 r2c2 r3c3 r4c3",
    ..CLUE
};
