//! Clues outside the grid. Each has the cells that it looks along, the nearest first.

use super::{CLUE, Constraint, Cue, Foreign, Kind, Look, Rule, Shape, Sign};
use crate::variant::{Marks, mark};

/// Up to this size a walk remembers which digits it has added, and so knows that they differ. On a
/// larger grid that would take too many states.
const LARGEST_EXACT: u8 = 9;

/// Whether a rule's cells run from edge to edge by one of these steps, in either direction.
fn crosses(Rule { cells, .. }: &Rule, shape: &Shape, steps: &[(i32, i32)]) -> bool {
    let runs_by = |(down, across): (i32, i32)| {
        shape.moved(cells[0], (-down, -across)).is_none()
            && *cells == shape.ray(cells[0], (down, across))
    };
    steps.iter().any(|&(down, across)| runs_by((down, across)) || runs_by((-down, -across)))
}

pub(super) const ALONG_A_LINE: Kind = Kind {
    numbers: 1..=1,
    fault: |rule, shape| {
        (!crosses(rule, shape, &[(0, 1), (1, 0)]))
            .then_some("the first two cells of a row or a column")
    },
    ..CLUE
};

/// The line that a clue looks along, as in `row 3 from the left`.
pub(super) fn view(Rule { cells, .. }: &Rule) -> String {
    match cells[0].step_to(cells[1]) {
        (0, step) => format!(
            "row {} from the {}",
            cells[0].row() + 1,
            if step > 0 { "left" } else { "right" }
        ),
        (step, _) => format!(
            "column {} from the {}",
            cells[0].column() + 1,
            if step > 0 { "top" } else { "bottom" }
        ),
    }
}

/// The digits that have been added so far, and their sum, after one more.
fn add((used, sum): (Marks, i32), digit: u8, total: i32, size: u8) -> Option<(Marks, i32)> {
    let sum = sum + i32::from(digit);
    (used & mark(digit) == 0 && sum <= total)
        .then_some((if size <= LARGEST_EXACT { used | mark(digit) } else { 0 }, sum))
}

pub const LITTLE_KILLER: Kind = Kind {
    keyword: "little-killer",
    name: "little-killer",
    foreign: Foreign::NONE.fpuzzles("littlekillersum").sudokumaker(500).iss("LittleKiller"),
    cues: &[Cue::new(Sign::Slanted, &["little killer", "diagonal+sum"]).usual()],
    numbers: 1..=1,
    fault: |rule, shape| {
        (!crosses(rule, shape, &[(1, 1), (1, -1)]))
            .then_some("the first two cells of a diagonal, from its edge")
    },
    holds: |trial| trial.sum() == trial.rule.numbers[0],
    compile: |rule, _| vec![Constraint::sum(&rule.cells, &[], rule.numbers[0])],
    law: |rule, _| format!("the diagonal {} sums to {}", rule.course(), rule.numbers[0]),
    legend: "A number with an arrow is the sum of its diagonal.",
    look: Look::Outside(""),
    example: "little-killer 9 r2c1 r3c2",
    ..CLUE
};

pub const SANDWICH: Kind = Kind {
    keyword: "sandwich",
    name: "sandwich",
    foreign: Foreign::NONE.fpuzzles("sandwichsum").sudokumaker(501).iss("Sandwich"),
    cues: &[Cue::new(Sign::Outside, &["sandwich", "sum+between"])],
    holds: |trial| {
        let digits = trial.digits();
        let filling = digits.split(|&digit| digit == 1 || digit == trial.size()).nth(1);
        filling.is_some_and(|filling| filling.iter().sum::<i32>() == trial.rule.numbers[0])
    },
    compile: |rule, puzzle| {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        enum Walk {
            Before,
            /// The crust that has been passed, and the filling so far.
            Inside(u8, (Marks, i32)),
            After,
        }
        let size = puzzle.shape.size;
        let total = rule.numbers[0];
        let step = |state, _, digit: u8| match (state, digit == 1 || digit == size) {
            (Walk::Before, true) => Some(Walk::Inside(digit, (0, 0))),
            (Walk::Inside(crust, (_, sum)), true) => {
                (digit != crust && sum == total).then_some(Walk::After)
            }
            (Walk::Inside(crust, filling), false) => {
                Some(Walk::Inside(crust, add(filling, digit, total, size)?))
            }
            (Walk::After, true) => None,
            (_, false) => Some(state),
        };
        vec![Constraint::walk(size, &rule.cells, Walk::Before, step, |end| end == Walk::After)]
    },
    law: |rule, shape| {
        format!(
            "in {}, the digits between the 1 and the {} sum to {}",
            view(rule),
            shape.size,
            rule.numbers[0]
        )
    },
    legend: "A plain number outside is the sum of the digits between the lowest and the highest.",
    look: Look::Outside(""),
    example: "sandwich 5 r3c1 r3c2",
    ..ALONG_A_LINE
};

pub const X_SUM: Kind = Kind {
    keyword: "x-sum",
    name: "x-sum",
    foreign: Foreign::NONE.fpuzzles("xsum").sudokumaker(502).iss("XSum"),
    cues: &[Cue::new(Sign::Outside, &["x sum", "first x", "nearest x", "first n "])],
    holds: |trial| {
        let digits = trial.digits();
        digits[..digits[0] as usize].iter().sum::<i32>() == trial.rule.numbers[0]
    },
    compile: |rule, puzzle| {
        let size = puzzle.shape.size;
        let total = rule.numbers[0];
        // The state has how many digits are still to be added, and those that have been.
        let step = |(left, added): (u8, (Marks, i32)), place: usize, digit: u8| match if place == 0
        {
            digit
        } else {
            left
        } {
            0 => Some((0, (0, 0))),
            1 => (add(added, digit, total, size)?.1 == total).then_some((0, (0, 0))),
            left => Some((left - 1, add(added, digit, total, size)?)),
        };
        vec![Constraint::walk(size, &rule.cells, (0, (0, 0)), step, |end| end.0 == 0)]
    },
    law: |rule, _| {
        format!(
            "in {}, the first X digits sum to {}, X being the first",
            view(rule),
            rule.numbers[0]
        )
    },
    legend: "A number marked X is the sum of the first X digits, X being the first.",
    look: Look::Outside("X"),
    example: "x-sum 6 r3c1 r3c2",
    ..ALONG_A_LINE
};

pub const SKYSCRAPER: Kind = Kind {
    keyword: "skyscraper",
    name: "skyscraper",
    foreign: Foreign::NONE.fpuzzles("skyscraper").sudokumaker(503).iss("Skyscraper"),
    cues: &[Cue::new(Sign::Outside, &["skyscraper-hidden", "buildings"])],
    holds: |trial| {
        let digits = trial.digits();
        let is_seen = |&place: &usize| digits[..place].iter().all(|&nearer| nearer < digits[place]);
        (0..digits.len()).filter(is_seen).count() as i32 == trial.rule.numbers[0]
    },
    compile: |rule, puzzle| {
        let size = puzzle.shape.size;
        // The state has the tallest digit so far, and how many have been seen. Since the digits
        // differ, the tallest is at least as great as their number.
        let step = |(tallest, seen): (u8, i32), place: usize, digit: u8| {
            let next = (tallest.max(digit), seen + i32::from(digit > tallest));
            (digit != tallest && usize::from(next.0) > place).then_some(next)
        };
        vec![Constraint::walk(size, &rule.cells, (0, 0), step, |end| {
            end == (size, rule.numbers[0])
        })]
    },
    law: |rule, _| {
        format!("in {}, just {} of the digits exceed all before them", view(rule), rule.numbers[0])
    },
    legend: "A number marked S counts the digits that exceed all before them.",
    look: Look::Outside("S"),
    example: "skyscraper 3 r3c1 r3c2",
    ..ALONG_A_LINE
};

pub const HIDDEN_SKYSCRAPER: Kind = Kind {
    keyword: "hidden-skyscraper",
    name: "hidden-skyscraper",
    foreign: Foreign::NONE.iss("HiddenSkyscraper"),
    cues: &[Cue::new(Sign::Outside, &["first+hidden"])],
    holds: |trial| {
        let digits = trial.digits();
        digits
            .windows(2)
            .find(|pair| pair[1] < pair[0])
            .is_some_and(|pair| pair[1] == trial.rule.numbers[0])
    },
    compile: |rule, puzzle| {
        // The state is the last digit while they rise, and none once the clue's has been hidden.
        let step = |tallest: Option<u8>, _, digit: u8| match (
            tallest,
            i32::from(digit) == rule.numbers[0],
        ) {
            (Some(tallest), true) => (digit < tallest).then_some(None),
            (Some(tallest), false) => (digit > tallest).then_some(Some(digit)),
            (None, is_clued) => (!is_clued).then_some(None),
        };
        vec![Constraint::walk(puzzle.shape.size, &rule.cells, Some(0), step, |end| end.is_none())]
    },
    law: |rule, _| {
        format!(
            "in {}, the first digit that is less than one before it is {}",
            view(rule),
            rule.numbers[0]
        )
    },
    legend: "A number marked H is the first digit that is less than one before it.",
    look: Look::Outside("H"),
    example: "hidden-skyscraper 2 r3c1 r3c2",
    ..ALONG_A_LINE
};

pub const NUMBERED_ROOM: Kind = Kind {
    keyword: "numbered-room",
    name: "numbered-room",
    foreign: Foreign::NONE.sudokumaker(504).iss("NumberedRoom"),
    cues: &[Cue::new(
        Sign::Outside,
        &["numbered room", "nth cell", "nth position", "xth cell", "xth position"],
    )],
    holds: |trial| {
        let digits = trial.digits();
        digits[digits[0] as usize - 1] == trial.rule.numbers[0]
    },
    compile: |Rule { numbers, cells, .. }, puzzle| {
        // The line has the clue's digit only once, so the cell that has it gives the first digit too.
        let room = |(place, &cell): (i32, _)| {
            Constraint::pair(puzzle.shape.size, [cells[0], cell], |first, digit| {
                (first == place) == (digit == numbers[0])
            })
        };
        (1..).zip(cells).map(room).collect()
    },
    law: |rule, _| {
        format!(
            "in {}, the first digit says in which cell the {} stands",
            view(rule),
            rule.numbers[0]
        )
    },
    legend: "A number marked N stands in the cell that the first digit counts to.",
    look: Look::Outside("N"),
    example: "numbered-room 2 r3c1 r3c2",
    ..ALONG_A_LINE
};
