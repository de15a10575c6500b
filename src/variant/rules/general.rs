//! Rules in which a setter says what is meant: patterns, sums with factors, and choices.

use super::lines::line;
use super::{
    Badge, CLUE, Constraint, Detail, Foreign, Kind, Look, MOST_CELLS, Pattern, Rule, Shape, Spot,
    Spots,
};
use crate::variant::constraint::table;

const GREY: [u8; 3] = [0xb8, 0xb8, 0xd0];

fn pattern_of(rule: &Rule) -> &Pattern {
    match &rule.detail {
        Detail::Pattern(pattern) => pattern,
        _ => unreachable!("a rule that takes a pattern is refused without one"),
    }
}

pub const PAIR: Kind = Kind {
    keyword: "pair",
    name: "pair",
    foreign: Foreign::NONE.iss("Pair"),
    pattern: Some(Pattern::of_expression),
    cells: 2..=MOST_CELLS,
    holds: |trial| trial.each_step(|one, next| pattern_of(trial.rule).matches(&[one, next])),
    compile: |rule, puzzle| {
        rule.along(1, puzzle.shape.size, |one, next| pattern_of(rule).matches(&[one, next]))
    },
    law: |rule, _| {
        format!(
            "each digit and the next on the 2 line {} match {}",
            rule.course(),
            pattern_of(rule)
        )
    },
    look: line(GREY, "2"),
    example: "pair \"1[23]|[23].\" r2c2 r3c2 r3c3",
    ..CLUE
};

/// Each cell with each later one.
fn all_pairs(cells: &[Spot]) -> Vec<[Spot; 2]> {
    let mut pairs = Vec::new();
    for (place, &later) in cells.iter().enumerate() {
        pairs.extend(cells[..place].iter().map(|&earlier| [earlier, later]));
    }
    pairs
}

pub const ALL_PAIRS: Kind = Kind {
    keyword: "all-pairs",
    foreign: Foreign::NONE.iss("PairX"),
    // The pairs grow with the square of the cells.
    cells: 2..=32,
    holds: |trial| {
        let pairs = all_pairs(&trial.rule.cells);
        pairs.iter().all(|pair| pattern_of(trial.rule).matches(&trial.digits_in(pair)))
    },
    compile: |rule, puzzle| {
        let table = table(puzzle.shape.size, |one, other| pattern_of(rule).matches(&[one, other]));
        all_pairs(&rule.cells).into_iter().map(|pair| Constraint::with_table(pair, table)).collect()
    },
    law: |rule, _| {
        format!(
            "each digit and any later one on the A2 line {} match {}",
            rule.course(),
            pattern_of(rule)
        )
    },
    look: line(GREY, "A2"),
    example: "all-pairs \"1.|[23][234]\" r2c2 r3c2 r3c3",
    ..PAIR
};

pub const PATTERN: Kind = Kind {
    keyword: "pattern",
    name: "pattern",
    foreign: Foreign::NONE.iss("Regex"),
    pattern: Some(Pattern::of_expression),
    holds: |trial| pattern_of(trial.rule).matches(&trial.digits()),
    compile: |rule, puzzle| {
        // Before the first digit there is no state, which stands for all those that the pattern starts in.
        let pattern = pattern_of(rule);
        let step = |state: Option<u32>, _, digit| {
            let states = if state.is_some() { state.as_slice() } else { &pattern.starts };
            states
                .iter()
                .flat_map(|&state| pattern.after(state, digit))
                .map(Some)
                .collect::<Vec<_>>()
        };
        let accepts = |state: Option<u32>| state.is_some_and(|state| pattern.ends.contains(&state));
        vec![Constraint::walk(puzzle.shape.size, &rule.cells, None, step, accepts)]
    },
    law: |rule, _| {
        format!("the digits of the PT line {} match {}", rule.course(), pattern_of(rule))
    },
    look: line(GREY, "PT"),
    example: "pattern \"(1|2[34])+.?\" r2c2 r3c2 r3c3 r4c4",
    ..CLUE
};

pub const AUTOMATON: Kind = Kind {
    keyword: "automaton",
    foreign: Foreign::NONE.iss("NFA"),
    pattern: Some(Pattern::of_table),
    law: |rule, _| {
        format!("the digits of the AU line {} are a run that its automaton accepts", rule.course())
    },
    legend: "The digits of an AU line are a run that its automaton, in the puzzle's file, accepts.",
    look: line(GREY, "AU"),
    example: "automaton \"start 0; end 1; 0 13 1; 1 24 0\" r2c2 r3c2 r3c3",
    ..PATTERN
};

/// Its numbers are the total, and then a factor for each cell.
pub const WEIGHTED_SUM: Kind = Kind {
    keyword: "weighted-sum",
    name: "sum",
    numbers: 2..=MOST_CELLS + 1,
    fault: |rule, _| {
        let factors = &rule.numbers[1..];
        let fits =
            factors.len() == rule.cells.len() && factors.iter().all(|factor| factor.abs() <= 100);
        (!fits).then_some("a total, a factor from -100 to 100 for each cell, and then the cells")
    },
    holds: |trial| {
        let terms = trial.digits().into_iter().zip(&trial.rule.numbers[1..]);
        terms.map(|(digit, factor)| digit * factor).sum::<i32>() == trial.rule.numbers[0]
    },
    compile: |Rule { numbers, cells, .. }, _| {
        vec![Constraint::weighted(
            cells.iter().copied().zip(numbers[1..].iter().copied()),
            numbers[0],
        )]
    },
    law: |Rule { numbers, cells, .. }, _| {
        let mut terms = String::new();
        for (cell, factor) in cells.iter().zip(&numbers[1..]) {
            terms += if *factor < 0 { " - " } else { " + " };
            terms += &if factor.abs() == 1 {
                cell.to_string()
            } else {
                format!("{} x {cell}", factor.abs())
            };
        }
        format!("{} makes {}", terms.trim_start_matches([' ', '+']), numbers[0])
    },
    look: Look::InCells(Badge::Text("+")),
    example: "weighted-sum 3 2 -1 1 r2c2 r3c3 r4c4",
    ..CLUE
};

fn options_of(rule: &Rule) -> &[Vec<Rule>] {
    if let Detail::Options(options) = &rule.detail { options } else { &[] }
}

/// The options of a choice, with these words between the clues of one, and between two.
pub fn in_words(
    options: &[Vec<Rule>],
    word: impl Fn(&Rule) -> String,
    and: &str,
    or: &str,
) -> String {
    let option = |clues: &Vec<Rule>| clues.iter().map(&word).collect::<Vec<_>>().join(and);
    options.iter().map(option).collect::<Vec<_>>().join(or)
}

/// Its cells are those of all its options.
pub const EITHER: Kind = Kind {
    keyword: "either",
    name: "either",
    fault: |rule, _| {
        let is_plain = |clue: &Rule| !clue.cells.is_empty() && clue.kind.keyword != "either";
        let options = options_of(rule);
        let fits = !options.is_empty()
            && options.iter().all(|option| !option.is_empty() && option.iter().all(is_plain));
        (!fits).then_some("clues that have cells, joined by `and` and `or`")
    },
    holds: |trial| {
        let holds = |clue: &Rule| clue.holds_in(trial.puzzle, trial.grid);
        options_of(trial.rule).iter().any(|option| option.iter().all(holds))
    },
    compile: |rule, puzzle| {
        let constraints =
            |option: &Vec<Rule>| option.iter().flat_map(|clue| clue.constraints(puzzle)).collect();
        vec![Constraint::Either(options_of(rule).iter().map(constraints).collect())]
    },
    law: |rule, shape| {
        format!("either {}", in_words(options_of(rule), |clue| clue.law(shape), ", and ", "; or "))
    },
    look: Look::InCells(Badge::Text("?")),
    example: "either cage 3 r2c2 r3c3 and odd r4c4 or distinct r3c1 r4c3 r2c4",
    ..CLUE
};

impl Rule {
    /// A choice among groups of clues.
    pub fn either(options: Vec<Vec<Self>>, shape: &Shape) -> Result<Self, String> {
        let cells: Spots = options.iter().flatten().flat_map(|clue| &clue.cells).collect();
        let choice = Self::plain(&EITHER, Vec::new(), cells.iter().collect());
        Self { detail: Detail::Options(options), ..choice }.fitted(shape)
    }
}
