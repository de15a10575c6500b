//! Rules about the order and the spacing of the digits along a line.

use super::trial::all_differ;
use super::{
    Badge, CLUE, Constraint, Cue, Foreign, Kind, Look, MOST_CELLS, Numbers, Rule, Shape, Sign,
};
use crate::grid::Order;
use crate::variant::{Marks, mark};

pub(super) const fn line(colour: [u8; 3], tag: &'static str) -> Look {
    Look::Line { colour, tag, ends: None }
}

pub const THERMO: Kind = Kind {
    keyword: "thermo",
    name: "thermo",
    foreign: Foreign::NONE.fpuzzles("thermometer").sudokumaker(300).iss("Thermo"),
    cues: &[Cue::new(Sign::Thermo, &["thermo-slow", "bulb+increas-same"]).usual()],
    holds: |trial| trial.each_step(|lower, higher| lower < higher),
    compile: |rule, puzzle| {
        let mut constraints = rule.along(1, puzzle.shape.size, |lower, higher| lower < higher);
        constraints.push(Constraint::Distinct(rule.different_cells()));
        constraints
    },
    law: |rule, _| format!("the thermometer rises {}", rule.course()),
    legend: "Digits rise along a thermometer from its bulb.",
    look: Look::Thermo,
    example: "thermo r2c2 r3c2 r3c3",
    ..CLUE
};

pub const SLOW_THERMO: Kind = Kind {
    keyword: "slow-thermo",
    name: "slow-thermo",
    foreign: Foreign::NONE.fpuzzles("slowthermometer"),
    cues: &[Cue::new(Sign::Thermo, &["slow", "increase or+same", "not decrease"])],
    holds: |trial| trial.each_step(|lower, higher| lower <= higher),
    compile: |rule, puzzle| rule.along(1, puzzle.shape.size, |lower, higher| lower <= higher),
    law: |rule, _| format!("the slow thermometer never falls {}", rule.course()),
    legend: "Digits never fall along a hollow thermometer from its bulb.",
    look: Look::Thermo,
    example: "slow-thermo r2c2 r3c3 r3c4",
    ..CLUE
};

pub const PALINDROME: Kind = Kind {
    keyword: "palindrome",
    name: "palindrome",
    foreign: Foreign::NONE.fpuzzles("palindrome").sudokumaker(402).iss("Palindrome"),
    cues: &[Cue::new(Sign::Line, &["palindrom", "read the same+direction"])],
    holds: |trial| trial.digits().iter().eq(trial.digits().iter().rev()),
    compile: |Rule { cells, .. }, puzzle| {
        let mirrored = cells.iter().zip(cells.iter().rev()).take(cells.len() / 2);
        mirrored
            .map(|(&one, &other)| Constraint::pair(puzzle.shape.size, [one, other], |a, b| a == b))
            .collect()
    },
    law: |rule, _| format!("the palindrome {} reads the same both ways", rule.course()),
    legend: "A P line reads the same from either end.",
    look: line([0xc8, 0xc8, 0xc8], "P"),
    example: "palindrome r2c2 r3c2 r3c3",
    ..CLUE
};

pub const RENBAN: Kind = Kind {
    keyword: "renban",
    name: "renban",
    foreign: Foreign::NONE.fpuzzles("renban").sudokumaker(400).iss("Renban"),
    cues: &[
        Cue::new(Sign::Line, &["renban", "consecutive+set", "consecutive+any order"]),
        Cue::new(Sign::Cage, &["renban", "cage+consecutive+any order"]),
    ],
    holds: |trial| {
        let mut digits = trial.digits_once();
        digits.order();
        digits.windows(2).all(|pair| pair[0] + 1 == pair[1])
    },
    compile: |rule, puzzle| {
        let is_run = |set: Marks| (u32::from(set >> set.trailing_zeros()) + 1).is_power_of_two();
        vec![Constraint::sets(puzzle.shape.size, rule.different_cells(), is_run)]
    },
    law: |rule, _| format!("the renban line {} holds a run, in any order", rule.course()),
    legend: "An R line holds a run of different digits, in any order.",
    look: line([0xf0, 0x98, 0xf0], "R"),
    example: "renban r2c2 r3c2 r3c3",
    ..CLUE
};

pub const NABNER: Kind = Kind {
    keyword: "nabner",
    name: "nabner",
    foreign: Foreign::NONE.fpuzzles("nabner"),
    cues: &[Cue::new(Sign::Line, &["nabner"]), Cue::new(Sign::Cage, &["cage+not+consecutive"])],
    holds: |trial| {
        let digits = trial.digits_once();
        all_differ(&digits) && digits.iter().all(|digit| !digits.contains(&(digit + 1)))
    },
    compile: |rule, puzzle| {
        vec![Constraint::sets(puzzle.shape.size, rule.different_cells(), |set| set & set >> 1 == 0)]
    },
    law: |rule, _| {
        format!("any two digits of the nabner line {} differ by 2 or more", rule.course())
    },
    legend: "Any two digits of an N line differ by 2 or more.",
    look: line([0xe8, 0xc8, 0x50], "N"),
    example: "nabner r2c2 r3c3",
    ..CLUE
};

fn whisper_gap(rule: &Rule, shape: &Shape) -> i32 {
    rule.number_or(shape.size.div_ceil(2).into())
}

pub const WHISPER: Kind = Kind {
    keyword: "whisper",
    name: "whisper",
    foreign: Foreign::NONE.fpuzzles("whispers").sudokumaker(401).iss("Whisper"),
    cues: &[Cue::new(Sign::Line, &["whisper", "differ+at least", "differ+or more"])
        .with(Numbers::After(&["at least ", "differ by ", "minimum difference of "]))],
    numbers: 0..=1,
    holds: |trial| {
        trial.each_step(|one, other| {
            (one - other).abs() >= whisper_gap(trial.rule, &trial.puzzle.shape)
        })
    },
    compile: |rule, puzzle| {
        rule.along(1, puzzle.shape.size, |a, b| (a - b).abs() >= whisper_gap(rule, &puzzle.shape))
    },
    law: |rule, shape| {
        format!(
            "neighbours on the whisper line {} differ by {} or more",
            rule.course(),
            whisper_gap(rule, shape)
        )
    },
    legend: "Neighbours on a W line differ by at least its number, or else by half the grid's size.",
    look: line([0x78, 0xe0, 0x78], "W"),
    example: "whisper r2c2 r3c2 r3c3",
    ..CLUE
};

/// The inner cells of a line hold only what `inner` allows for its two ends, the lower first.
fn by_ends(
    Rule { cells, .. }: &Rule,
    shape: &Shape,
    inner: impl Fn(u8, u8) -> Option<Marks>,
) -> Vec<Constraint> {
    // The walk takes both ends first. Its state is the first end, and then the digits allowed.
    let step = |state: Marks, place: usize, digit: u8| match place {
        0 => Some(digit.into()),
        1 => inner(digit.min(state as u8), digit.max(state as u8)),
        _ => (state & mark(digit) != 0).then_some(state),
    };
    let order = [&cells[cells.len() - 1..], &cells[..cells.len() - 1]].concat();
    vec![Constraint::walk(shape.size, &order, 0, step, |_| true)]
}

pub const BETWEEN: Kind = Kind {
    keyword: "between",
    name: "between",
    foreign: Foreign::NONE.fpuzzles("betweenline").sudokumaker(403).iss("Between"),
    cues: &[Cue::new(Sign::RingedLine, &["between-sum"])],
    cells: 2..=MOST_CELLS,
    holds: |trial| {
        let (low, high, inner) = trial.ends();
        inner.iter().all(|&digit| low < digit && digit < high)
    },
    compile: |rule, puzzle| {
        by_ends(rule, &puzzle.shape, |low, high| {
            Some(puzzle.shape.digits_where(|digit| low < digit && digit < high))
        })
    },
    law: |rule, _| {
        format!(
            "the digits of the line {} lie strictly between those in its circles",
            rule.course()
        )
    },
    legend: "The digits of a B line lie strictly between those in its circles.",
    look: Look::Line { colour: [0xa8, 0xa8, 0xa8], tag: "B", ends: Some(Badge::Ring) },
    example: "between r2c2 r3c2 r3c3",
    ..CLUE
};

fn lockout_gap(rule: &Rule, shape: &Shape) -> i32 {
    rule.number_or((shape.size / 2).into())
}

pub const LOCKOUT: Kind = Kind {
    keyword: "lockout",
    name: "lockout",
    foreign: Foreign::NONE.fpuzzles("lockout").sudokumaker(407).iss("Lockout"),
    cues: &[Cue::new(Sign::DiamondLine, &["lockout", "diamond"]).usual()],
    numbers: 0..=1,
    cells: 2..=MOST_CELLS,
    holds: |trial| {
        let (low, high, inner) = trial.ends();
        high - low >= lockout_gap(trial.rule, &trial.puzzle.shape)
            && inner.iter().all(|&digit| digit < low || high < digit)
    },
    compile: |rule, puzzle| {
        let outside = |low, high| puzzle.shape.digits_where(|digit| digit < low || high < digit);
        by_ends(rule, &puzzle.shape, |low, high| {
            (i32::from(high - low) >= lockout_gap(rule, &puzzle.shape)).then(|| outside(low, high))
        })
    },
    law: |rule, shape| {
        format!(
            "the diamonds of the line {} differ by {} or more, and its other digits lie outside them",
            rule.course(),
            lockout_gap(rule, shape)
        )
    },
    legend: "The diamonds of an L line differ by at least its number, or half the size, and its other digits lie outside them.",
    look: Look::Line { colour: [0x98, 0xb8, 0xf8], tag: "L", ends: Some(Badge::Diamond) },
    example: "lockout r2c2 r3c2 r3c3",
    ..CLUE
};

/// Cells fewer than `groups` steps apart are in different groups, and so those that many steps
/// apart are in the same one.
fn cycle(
    rule: &Rule,
    shape: &Shape,
    groups: usize,
    group_of: impl Fn(i32) -> Option<i32>,
) -> Vec<Constraint> {
    let relation = |steps: usize| {
        rule.along(steps, shape.size, |a, b| (group_of(a) == group_of(b)) == (steps == groups))
    };
    let grouped = shape.digits_where(|digit| group_of(digit.into()).is_some());
    let members = rule.cells.iter().map(|&spot| Constraint::Allowed(spot, grouped));
    (1..=groups.min(rule.cells.len())).flat_map(relation).chain(members).collect()
}

/// Whether a digit is low, middle or high, as 0, 1 or 2. The middle third takes up any rounding.
pub(super) fn third_of(digit: i32, size: i32) -> i32 {
    let outer = (size + 1) / 3;
    if digit <= outer {
        0
    } else if digit <= size - outer {
        1
    } else {
        2
    }
}

pub const ENTROPIC: Kind = Kind {
    keyword: "entropic",
    name: "entropic",
    foreign: Foreign::NONE.fpuzzles("entropicline").iss("Entropic"),
    cues: &[Cue::new(Sign::Line, &["entrop", "low+high+line", "123+456+789"])],
    holds: |trial| trial.cycles(3, |digit| third_of(digit, trial.size())),
    compile: |rule, puzzle| {
        cycle(rule, &puzzle.shape, 3, |digit| Some(third_of(digit, puzzle.shape.size.into())))
    },
    law: |rule, _| {
        format!(
            "any three cells in a row of the entropic line {} hold a low, a middle and a high digit",
            rule.course()
        )
    },
    legend: "Any three cells in a row of an E line hold a low, a middle and a high digit.",
    look: line([0xff, 0xc0, 0x98], "E"),
    example: "entropic r2c2 r3c2 r3c3 r4c4",
    ..CLUE
};

pub const MODULAR: Kind = Kind {
    keyword: "modular",
    name: "modular",
    foreign: Foreign::NONE.fpuzzles("modularline").iss("Modular"),
    cues: &[
        Cue::new(Sign::Line, &["modular", "147+258", "1,4,7", "1, 4, 7"]),
        Cue::new(Sign::Line, &["alternate+odd", "parity line", "odd+even+adjacent"])
            .with(Numbers::Fixed(&[2])),
    ],
    numbers: 0..=1,
    fault: |rule, _| (rule.number_or(3) == 0).then_some("a modulus above 0"),
    holds: |trial| {
        let modulus = trial.rule.number_or(3);
        trial.cycles(modulus as usize, |digit| digit % modulus)
    },
    compile: |rule, puzzle| {
        cycle(rule, &puzzle.shape, rule.number_or(3) as usize, |digit| {
            Some(digit % rule.number_or(3))
        })
    },
    law: |rule, _| {
        format!(
            "any {0} cells in a row of the line {1} differ modulo {0}",
            rule.number_or(3),
            rule.course()
        )
    },
    legend: "Any three cells in a row of an M line differ modulo 3, or as many as its number says.",
    look: line([0x60, 0xd0, 0xc8], "M"),
    example: "modular r2c2 r3c2 r3c3 r4c4",
    ..CLUE
};

/// Each of its numbers is a group of digits, with bit d set for the digit d.
pub const GROUPED: Kind = Kind {
    keyword: "grouped",
    foreign: Foreign::NONE.sudokumaker(406),
    cues: &[],
    numbers: 1..=16,
    holds: |trial| {
        let groups = &trial.rule.numbers;
        let group_of = |digit: i32| groups.iter().copied().find(|group| group >> digit & 1 == 1);
        trial.digits().into_iter().all(|digit| group_of(digit).is_some())
            && trial.cycles(groups.len(), |digit| group_of(digit).unwrap_or(0))
    },
    compile: |rule, puzzle| {
        let group_of =
            |digit: i32| rule.numbers.iter().copied().find(|group| group >> digit & 1 == 1);
        cycle(rule, &puzzle.shape, rule.numbers.len(), group_of)
    },
    law: |rule, _| {
        format!(
            "any {} cells in a row of the line {} hold digits of different groups",
            rule.numbers.len(),
            rule.course()
        )
    },
    legend: "A G line passes through its groups of digits in turn.",
    look: line([0xff, 0xc0, 0x98], "G"),
    example: "grouped 10 20 r2c2 r3c2 r3c3",
    ..ENTROPIC
};

pub const SEQUENCE: Kind = Kind {
    keyword: "sequence",
    name: "sequence",
    foreign: Foreign::NONE.sudokumaker(405),
    cues: &[Cue::new(
        Sign::Line,
        &[
            "arithmetic+sequence",
            "arithmetic+progression",
            "same difference",
            "constant difference",
        ],
    )],
    holds: |trial| trial.digits().windows(3).all(|run| run[1] - run[0] == run[2] - run[1]),
    compile: |rule, puzzle| {
        // The state has the last digit and, from the second on, the step to it.
        let step = |(last, gap): (i32, i32), place: usize, digit: u8| {
            let next = (i32::from(digit), if place == 0 { 0 } else { i32::from(digit) - last });
            (place < 2 || next.1 == gap).then_some(next)
        };
        vec![Constraint::walk(puzzle.shape.size, &rule.cells, (0, 0), step, |_| true)]
    },
    law: |rule, _| format!("the digits of the line {} go by equal steps", rule.course()),
    legend: "The digits of an SQ line go by equal steps, which may be 0.",
    look: line([0xb0, 0xd0, 0xa0], "SQ"),
    example: "sequence r2c2 r3c2 r3c3",
    ..CLUE
};

/// Its cells are the digit that is thrown, the one that says how far, and those where it may land.
pub const SLINGSHOT: Kind = Kind {
    keyword: "slingshot",
    name: "slingshot",
    foreign: Foreign::NONE.iss("ValueIndexing"),
    cells: 3..=18,
    holds: |trial| {
        let digits = trial.digits();
        digits.get(1 + digits[1] as usize) == Some(&digits[0])
    },
    compile: |rule, puzzle| {
        // The state has the digit that is thrown, and the place where it lands. After that it has neither.
        let step = |(thrown, landing): (u8, usize), place: usize, digit: u8| match place {
            0 => Some((digit, 0)),
            1 => Some((thrown, 1 + usize::from(digit))),
            _ if place == landing => (digit == thrown).then_some((0, 0)),
            _ => Some((thrown, landing)),
        };
        vec![Constraint::walk(puzzle.shape.size, &rule.cells, (0, 0), step, |end| end == (0, 0))]
    },
    law: |Rule { cells, .. }, _| {
        format!(
            "the digit of {} stands again as many cells beyond {1}, toward {2}, as {1} says",
            cells[0],
            cells[1],
            cells[cells.len() - 1]
        )
    },
    legend: "From its tag, an SL line's first digit stands again as many cells beyond its second as that one says.",
    look: line([0xd0, 0xb0, 0xb0], "SL"),
    example: "slingshot r2c2 r3c2 r3c3 r3c4",
    ..CLUE
};
