//! Rules that read each row and each column, from either end, as a number.

use std::collections::BTreeSet;

use super::grid::WHOLE_GRID;
use super::outside::{ALONG_A_LINE, view};
use super::{Constraint, Cue, Foreign, Kind, Look, Rule, Shape, Sign, Spot, Trial};
use crate::variant::mark;

/// Each row and each column, from either end.
fn all_lines(shape: &Shape) -> Vec<Vec<Spot>> {
    let mut lines = Vec::new();
    for number in 0..shape.size {
        for line in [shape.ray(Spot::at(number, 0), (0, 1)), shape.ray(Spot::at(0, number), (1, 0))]
        {
            lines.push(line.iter().rev().copied().collect());
            lines.push(line);
        }
    }
    lines
}

/// How many other lines are less than the clue's, and how many are equal to it.
fn standing(trial: &Trial) -> (i32, usize) {
    let numbers: Vec<Vec<i32>> =
        all_lines(&trial.puzzle.shape).iter().map(|line| trial.digits_in(line)).collect();
    let clued = trial.digits();
    let less = numbers.iter().filter(|&number| *number < clued).count();
    (less as i32, numbers.iter().filter(|&number| *number == clued).count() - 1)
}

/// Four lines start with each digit, one from each edge. So a rank gives a line's first digit, and how many
/// of the other three that start so are less.
fn ranked(rule: &Rule, shape: &Shape, may_tie: bool) -> Vec<Constraint> {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    enum Rival {
        /// It is known to be less or greater, or starts with another digit.
        Placed,
        Level,
        /// It is level so far, and the clue's line goes on with this digit.
        Facing(u8),
    }
    let first = ((rule.numbers[0] + 3) / 4) as u8;
    let below = (rule.numbers[0] + 3) % 4;

    // The walk takes each rival's first cell, and then the two lines' cells in turn.
    let direction = |line: &[Spot]| line[0].step_to(line[1]);
    let mut cells = Vec::new();
    for rival in all_lines(shape).iter().filter(|rival| direction(rival) != direction(&rule.cells))
    {
        cells.push(rival[0]);
        cells.extend(
            rule.cells[1..].iter().zip(&rival[1..]).flat_map(|(&clued, &other)| [clued, other]),
        );
    }

    let stride = 2 * rule.cells.len() - 1;
    let step = |(less, rival): (i32, Rival), place: usize, digit: u8| {
        let next = match rival {
            _ if place.is_multiple_of(stride) => {
                (less, if digit == first { Rival::Level } else { Rival::Placed })
            }
            Rival::Placed => (less, Rival::Placed),
            Rival::Level => (less, Rival::Facing(digit)),
            Rival::Facing(clued) if clued == digit => (less, Rival::Level),
            Rival::Facing(clued) => (less + i32::from(digit < clued), Rival::Placed),
        };
        let is_a_tie = place % stride == stride - 1 && next.1 == Rival::Level;
        (next.0 <= below && (may_tie || !is_a_tie)).then_some(next)
    };
    let walk = Constraint::walk(shape.size, &cells, (0, Rival::Placed), step, |end| end.0 == below);
    vec![Constraint::Allowed(rule.cells[0], mark(first)), walk]
}

pub const FULL_RANK: Kind = Kind {
    keyword: "full-rank",
    name: "full-rank",
    foreign: Foreign::NONE.iss("FullRank"),
    cues: &[Cue::new(Sign::Outside, &["rank"])],
    fault: |rule, shape| match (1..=4 * i32::from(shape.size)).contains(&rule.numbers[0]) {
        true => (ALONG_A_LINE.fault)(rule, shape),
        false => Some("a rank from 1 to four times the size"),
    },
    holds: |trial| standing(trial) == (trial.rule.numbers[0] - 1, 0),
    compile: |rule, puzzle| ranked(rule, &puzzle.shape, false),
    law: |rule, _| {
        format!("read as a number, {} has rank {} among all the lines", view(rule), rule.numbers[0])
    },
    legend: "Read each row and column from either end as a number. One marked # has that rank from the least, and no equal.",
    look: Look::Outside("#"),
    example: "full-rank 10 r3c1 r3c2",
    ..ALONG_A_LINE
};

pub const TIED_RANK: Kind = Kind {
    keyword: "tied-rank",
    foreign: Foreign::NONE,
    cues: &[],
    holds: |trial| standing(trial).0 == trial.rule.numbers[0] - 1,
    compile: |rule, puzzle| ranked(rule, &puzzle.shape, true),
    legend: "Read each row and column from either end as a number. One marked T has that rank from the least, which equals share.",
    look: Look::Outside("T"),
    example: "tied-rank 10 r3c1 r3c2",
    ..FULL_RANK
};

pub const NO_TIES: Kind = Kind {
    keyword: "no-ties",
    name: "no-ties",
    holds: |trial| {
        let lines = all_lines(&trial.puzzle.shape);
        lines.iter().map(|line| trial.digits_in(line)).collect::<BTreeSet<_>>().len() == lines.len()
    },
    compile: |_, puzzle| {
        // The state is the first line's last digit while the two are level, and none once they have differed.
        let step = |level: Option<u8>, place: usize, digit: u8| match level {
            Some(_) if place.is_multiple_of(2) => Some(Some(digit)),
            _ => Some(level.filter(|&last| last == digit).map(|_| 0)),
        };
        let lines = all_lines(&puzzle.shape);
        let mut constraints = Vec::new();
        // Two lines that are equal are so from their other ends too, so one of them need be read only forward.
        for (place, forward) in lines.iter().enumerate().skip(1).step_by(2) {
            for other in lines[place + 1..]
                .iter()
                .filter(|other| other[0].step_to(other[1]) != forward[0].step_to(forward[1]))
            {
                let cells: Vec<Spot> =
                    forward.iter().zip(other).flat_map(|(&one, &other)| [one, other]).collect();
                constraints.push(Constraint::walk(
                    puzzle.shape.size,
                    &cells,
                    Some(0),
                    step,
                    |level| level.is_none(),
                ));
            }
        }
        constraints
    },
    law: |_, _| {
        "no two rows or columns have their digits in the same order, from either end".to_owned()
    },
    example: "no-ties",
    ..WHOLE_GRID
};
