//! Rules that are marked in a cell, or on the corner between four.

use super::{
    Badge, CLUE, Constraint, Cue, Foreign, Kind, Look, Numbers, Rule, Shape, Sign, Spot, Spots,
    Variant,
};
use crate::grid::listed;

fn each_cell(rule: &Rule, shape: &Shape, test: impl Fn(u8) -> bool) -> Vec<Constraint> {
    rule.cells.iter().map(|&spot| Constraint::Allowed(spot, shape.digits_where(&test))).collect()
}

pub(super) fn all_cells(rule: &Rule) -> Spots {
    rule.cells.iter().collect()
}

pub(super) fn must_be_digits(rule: &Rule, shape: &Shape) -> Option<&'static str> {
    (!rule.numbers.iter().all(|number| (1..=shape.size.into()).contains(number)))
        .then_some("digits that the grid has")
}

pub const ALLOWED: Kind = Kind {
    keyword: "allowed",
    name: "allowed",
    foreign: Foreign::NONE,
    numbers: 1..=16,
    fault: must_be_digits,
    holds: |trial| trial.digits().iter().all(|digit| trial.rule.numbers.contains(digit)),
    compile: |rule, puzzle| {
        each_cell(rule, &puzzle.shape, |digit| rule.numbers.contains(&digit.into()))
    },
    law: |rule, _| {
        format!("only {} is allowed in {}", listed(&rule.numbers, "or"), all_cells(rule))
    },
    legend: "A cell with small digits holds one of them.",
    look: Look::InCells(Badge::Numbers),
    example: "allowed 2 3 r3c2 r4c4",
    ..CLUE
};

pub const ODD: Kind = Kind {
    keyword: "odd",
    name: "odd",
    foreign: Foreign::NONE.fpuzzles("odd").sudokumaker(101),
    cues: &[Cue::new(Sign::Disc, &["odd"])],
    holds: |trial| trial.digits().iter().all(|digit| digit % 2 == 1),
    compile: |rule, puzzle| each_cell(rule, &puzzle.shape, |digit| digit % 2 == 1),
    law: |rule, _| format!("{} must be odd", all_cells(rule)),
    legend: "A grey disc holds an odd digit.",
    look: Look::InCells(Badge::Disc),
    example: "odd r3c2 r4c4",
    ..CLUE
};

pub const EVEN: Kind = Kind {
    keyword: "even",
    name: "even",
    foreign: Foreign::NONE.fpuzzles("even").sudokumaker(100),
    cues: &[Cue::new(Sign::Square, &["even"])],
    holds: |trial| trial.digits().iter().all(|digit| digit % 2 == 0),
    compile: |rule, puzzle| each_cell(rule, &puzzle.shape, |digit| digit % 2 == 0),
    law: |rule, _| format!("{} must be even", all_cells(rule)),
    legend: "A grey square holds an even digit.",
    look: Look::InCells(Badge::Square),
    example: "even r3c2 r4c4",
    ..CLUE
};

/// Each of a rule's cells with each of its neighbours that has no mark of the same kind.
fn with_unmarked_neighbours(rule: &Rule, puzzle: &Variant) -> Vec<[Spot; 2]> {
    let alike = puzzle.rules.iter().filter(|other| other.kind == rule.kind);
    let marked: Spots = alike.flat_map(|other| &other.cells).collect();

    let mut pairs = Vec::new();
    for &spot in &rule.cells {
        for neighbour in puzzle.shape.neighbours(spot) {
            if !marked.contains(neighbour) {
                pairs.push([spot, neighbour]);
            }
        }
    }
    pairs
}

fn extreme(rule: &Rule, puzzle: &Variant, relation: fn(i32, i32) -> bool) -> Vec<Constraint> {
    let pairs = with_unmarked_neighbours(rule, puzzle);
    pairs.into_iter().map(|pair| Constraint::pair(puzzle.shape.size, pair, relation)).collect()
}

pub const MINIMUM: Kind = Kind {
    keyword: "minimum",
    name: "minimum",
    foreign: Foreign::NONE.fpuzzles("minimum").sudokumaker(103),
    cues: &[Cue::new(Sign::Inward, &["less", "smaller", "lower", "minimum"]).usual()],
    holds: |trial| {
        with_unmarked_neighbours(trial.rule, trial.puzzle)
            .into_iter()
            .all(|[spot, neighbour]| trial.at(spot) < trial.at(neighbour))
    },
    compile: |rule, puzzle| extreme(rule, puzzle, |digit, neighbour| digit < neighbour),
    law: |rule, _| {
        format!("the minimum in {} is less than its unmarked neighbours", all_cells(rule))
    },
    legend: "A cell with inward points is less than its unmarked neighbours.",
    look: Look::InCells(Badge::Chevrons { is_inward: true }),
    example: "minimum r3c2 r3c3",
    ..CLUE
};

pub const MAXIMUM: Kind = Kind {
    keyword: "maximum",
    name: "maximum",
    foreign: Foreign::NONE.fpuzzles("maximum").sudokumaker(102),
    cues: &[
        Cue::new(Sign::Outward, &["greater", "larger", "maximum"]).usual(),
        Cue::new(Sign::Shade, &["fortress", "greater+adjacent"]),
    ],
    holds: |trial| {
        with_unmarked_neighbours(trial.rule, trial.puzzle)
            .into_iter()
            .all(|[spot, neighbour]| trial.at(spot) > trial.at(neighbour))
    },
    compile: |rule, puzzle| extreme(rule, puzzle, |digit, neighbour| digit > neighbour),
    law: |rule, _| {
        format!("the maximum in {} is greater than its unmarked neighbours", all_cells(rule))
    },
    legend: "A cell with outward points is greater than its unmarked neighbours.",
    look: Look::InCells(Badge::Chevrons { is_inward: false }),
    example: "maximum r3c2 r3c3",
    ..CLUE
};

pub const QUADRUPLE: Kind = Kind {
    keyword: "quadruple",
    name: "quadruple",
    foreign: Foreign::NONE.fpuzzles("quadruple").sudokumaker(303).iss("Quad"),
    cues: &[Cue::new(Sign::Corner, &["quad", "four cells", "4 cells", "surrounding"])
        .usual()
        .with(Numbers::Figures)],
    numbers: 1..=4,
    cells: 1..=4,
    fault: must_be_digits,
    holds: |trial| {
        let times = |digits: &[i32], digit| digits.iter().filter(|&other| other == digit).count();
        let listed = &trial.rule.numbers;
        listed.iter().all(|digit| times(&trial.digits_once(), digit) >= times(listed, digit))
    },
    compile: |rule, puzzle| {
        // The state has a bit for each listed digit that has not been met yet.
        let step = |missing: u8, _, digit: u8| {
            let is_met = |&place: &usize| {
                missing >> place & 1 == 1 && rule.numbers[place] == i32::from(digit)
            };
            Some(
                (0..rule.numbers.len())
                    .find(is_met)
                    .map_or(missing, |place| missing - (1 << place)),
            )
        };
        let cells = rule.different_cells();
        let shape = &puzzle.shape;
        let walk =
            Constraint::walk(shape.size, &cells, (1 << rule.numbers.len()) - 1, step, |missing| {
                missing == 0
            });
        let listed = shape.digits_where(|digit| rule.numbers.contains(&digit.into()));
        vec![Constraint::Holds(cells, listed), walk]
    },
    law: |rule, _| format!("{} hold {} among them", all_cells(rule), listed(&rule.numbers, "and")),
    legend: "The four cells around a circle hold its digits.",
    look: Look::Quadruple,
    example: "quadruple 1 4 4 r2c3 r2c4 r3c3 r3c4",
    ..CLUE
};

/// Each cell's digit d puts the cell's own place in its house at place d of that house.
fn index(
    rule: &Rule,
    shape: &Shape,
    is_house: bool,
    house_of: impl Fn(Spot) -> Vec<Spot>,
) -> Vec<Constraint> {
    let mut constraints = Vec::new();
    for &spot in &rule.cells {
        let house = house_of(spot);
        let ordinal = house.iter().position(|&other| other == spot).unwrap_or(0) as i32 + 1;
        for (place, &target) in (1..).zip(&house) {
            // A house has that digit only once, so the cell that has it gives the index too.
            let holds = |index: i32, digit: i32| {
                (index == place) == (digit == ordinal) || !is_house && index != place
            };
            constraints.push(Constraint::pair(shape.size, [spot, target], holds));
        }
    }
    constraints
}

fn row_of(spot: Spot, shape: &Shape) -> Vec<Spot> {
    shape.ray(Spot::at(spot.row(), 0), (0, 1))
}

fn column_of(spot: Spot, shape: &Shape) -> Vec<Spot> {
    shape.ray(Spot::at(0, spot.column()), (1, 0))
}

fn group_of(spot: Spot, groups: &[Vec<Spot>]) -> Vec<Spot> {
    groups.iter().find(|group| group.contains(&spot)).cloned().unwrap_or_default()
}

pub const ROW_INDEX: Kind = Kind {
    keyword: "row-index",
    name: "row-index",
    foreign: Foreign::NONE.fpuzzles("rowindexer").sudokumaker(600),
    cues: &[
        Cue::new(Sign::Shade, &["row+index", "in row+locat+column"]),
        Cue::new(Sign::Cage, &["row+index", "in row+locat+column"]),
    ],
    holds: |trial| trial.indexes(|spot| column_of(spot, &trial.puzzle.shape)),
    compile: |rule, Variant { shape, .. }| index(rule, shape, true, |spot| column_of(spot, shape)),
    law: |_, _| "a digit d in a marked cell of row r puts r in row d of its column".to_owned(),
    legend: "A digit d in an R cell of row r puts r in row d of its column.",
    look: Look::InCells(Badge::Text("R")),
    example: "row-index r3c2",
    ..CLUE
};

pub const COLUMN_INDEX: Kind = Kind {
    keyword: "column-index",
    name: "column-index",
    foreign: Foreign::NONE.fpuzzles("columnindexer").sudokumaker(601),
    cues: &[
        Cue::new(Sign::Shade, &["column+index", "column+locat", "159"]),
        Cue::new(Sign::Cage, &["column+index", "column+locat", "159"]),
    ],
    holds: |trial| trial.indexes(|spot| row_of(spot, &trial.puzzle.shape)),
    compile: |rule, Variant { shape, .. }| index(rule, shape, true, |spot| row_of(spot, shape)),
    law: |_, _| "a digit d in a marked cell of column c puts c in column d of its row".to_owned(),
    legend: "A digit d in a C cell of column c puts c in column d of its row.",
    look: Look::InCells(Badge::Text("C")),
    example: "column-index r3c2",
    ..CLUE
};

pub const BOX_INDEX: Kind = Kind {
    keyword: "box-index",
    name: "box-index",
    foreign: Foreign::NONE.fpuzzles("boxindexer"),
    fault: |_, shape| shape.box_sides.is_none().then_some("a size that has boxes"),
    holds: |trial| trial.indexes(|spot| group_of(spot, &trial.puzzle.shape.boxes())),
    compile: |rule, Variant { shape, .. }| {
        let boxes = shape.boxes();
        index(rule, shape, shape.has_boxes(), |spot| group_of(spot, &boxes))
    },
    law: |_, _| "a digit d in a marked cell at place p of a box puts p at its place d".to_owned(),
    legend: "A digit d in a B cell at place p of its box puts p at place d.",
    look: Look::InCells(Badge::Text("B")),
    example: "box-index r3c2",
    ..CLUE
};

/// As `box-index`, by whatever regions take the place of the boxes.
pub const REGION_INDEX: Kind = Kind {
    keyword: "region-index",
    foreign: Foreign::NONE,
    cues: &[],
    fault: |rule, shape| {
        let is_outside = |&spot: &Spot| shape.region_of(spot).is_none();
        rule.cells.iter().any(is_outside).then_some("cells that are in regions")
    },
    holds: |trial| trial.indexes(|spot| group_of(spot, &trial.puzzle.shape.regions)),
    compile: |rule, Variant { shape, .. }| {
        index(rule, shape, true, |spot| group_of(spot, &shape.regions))
    },
    law: |_, _| {
        "a digit d in a marked cell at place p of a region puts p at its place d".to_owned()
    },
    legend: "A digit d in a B cell at place p of its region, in reading order, puts p at place d.",
    example: "region-index r3c2",
    ..BOX_INDEX
};
