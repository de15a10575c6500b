//! Rules that are marked in a cell, or on the corner between four.

use super::{Badge, CLUE, Constraint, Kind, Look, Rule, Shape, Spot, Spots, Variant};
use crate::grid::listed;
use crate::variant::automaton::Automaton;

fn each_cell(rule: &Rule, shape: &Shape, test: impl Fn(u8) -> bool) -> Vec<Constraint> {
    rule.cells.iter().map(|&spot| Constraint::Allowed(spot, shape.digits_where(&test))).collect()
}

fn all_cells(rule: &Rule) -> Spots {
    rule.cells.iter().collect()
}

fn must_be_digits(rule: &Rule, shape: &Shape) -> Option<&'static str> {
    (!rule.numbers.iter().all(|number| (1..=shape.size.into()).contains(number)))
        .then_some("digits that the grid has")
}

pub const ALLOWED: Kind = Kind {
    keyword: "allowed",
    name: "allowed",
    numbers: 1..=16,
    fault: must_be_digits,
    compile: |rule, puzzle| {
        each_cell(rule, &puzzle.shape, |digit| rule.numbers.contains(&digit.into()))
    },
    law: |rule, _| {
        format!("only {} is allowed in {}", listed(&rule.numbers, "or"), all_cells(rule))
    },
    legend: "A cell with small digits holds one of them.",
    look: Look::InCells(Badge::Numbers),
    ..CLUE
};

pub const ODD: Kind = Kind {
    keyword: "odd",
    name: "odd",
    compile: |rule, puzzle| each_cell(rule, &puzzle.shape, |digit| digit % 2 == 1),
    law: |rule, _| format!("{} must be odd", all_cells(rule)),
    legend: "A grey disc holds an odd digit.",
    look: Look::InCells(Badge::Disc),
    ..CLUE
};

pub const EVEN: Kind = Kind {
    keyword: "even",
    name: "even",
    compile: |rule, puzzle| each_cell(rule, &puzzle.shape, |digit| digit % 2 == 0),
    law: |rule, _| format!("{} must be even", all_cells(rule)),
    legend: "A grey square holds an even digit.",
    look: Look::InCells(Badge::Square),
    ..CLUE
};

/// A relation from each of a rule's cells to each neighbour that has no mark of the same kind.
fn extreme(rule: &Rule, puzzle: &Variant, holds: fn(i32, i32) -> bool) -> Vec<Constraint> {
    let alike: Spots = puzzle
        .rules
        .iter()
        .filter(|own| own.kind == rule.kind)
        .flat_map(|own| &own.cells)
        .collect();
    let pairs = rule
        .cells
        .iter()
        .flat_map(|&spot| puzzle.shape.neighbours(spot).map(move |other| [spot, other]));
    pairs
        .filter(|pair| !alike.contains(pair[1]))
        .map(|pair| Constraint::pair(puzzle.shape.size, pair, holds))
        .collect()
}

pub const MINIMUM: Kind = Kind {
    keyword: "minimum",
    name: "minimum",
    compile: |rule, puzzle| extreme(rule, puzzle, |own, other| own < other),
    law: |rule, _| {
        format!("the minimum in {} is less than its unmarked neighbours", all_cells(rule))
    },
    legend: "A cell with inward points is less than its unmarked neighbours.",
    look: Look::InCells(Badge::Chevrons { is_inward: true }),
    ..CLUE
};

pub const MAXIMUM: Kind = Kind {
    keyword: "maximum",
    name: "maximum",
    compile: |rule, puzzle| extreme(rule, puzzle, |own, other| own > other),
    law: |rule, _| {
        format!("the maximum in {} is greater than its unmarked neighbours", all_cells(rule))
    },
    legend: "A cell with outward points is greater than its unmarked neighbours.",
    look: Look::InCells(Badge::Chevrons { is_inward: false }),
    ..CLUE
};

pub const QUADRUPLE: Kind = Kind {
    keyword: "quadruple",
    name: "quadruple",
    numbers: 1..=4,
    cells: 1..=4,
    fault: must_be_digits,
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
        let (cells, shape) = (rule.different_cells(), &puzzle.shape);
        let walk = Automaton::new(
            shape.size,
            cells.clone(),
            (1 << rule.numbers.len()) - 1,
            step,
            |missing| missing == 0,
        );
        let listed = shape.digits_where(|digit| rule.numbers.contains(&digit.into()));
        vec![Constraint::Holds(cells, listed), Constraint::Automaton(walk)]
    },
    law: |rule, _| format!("{} hold {} among them", all_cells(rule), listed(&rule.numbers, "and")),
    legend: "The four cells around a circle hold its digits.",
    look: Look::Quadruple,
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
        let own = house.iter().position(|&other| other == spot).unwrap_or(0) as i32 + 1;
        for (place, &target) in (1..).zip(&house) {
            // A house has that digit only once, so the cell that has it gives the index too.
            let holds = |index: i32, digit: i32| {
                (index == place) == (digit == own) || !is_house && index != place
            };
            constraints.push(Constraint::pair(shape.size, [spot, target], holds));
        }
    }
    constraints
}

pub const ROW_INDEX: Kind = Kind {
    keyword: "row-index",
    name: "row-index",
    compile: |rule, Variant { shape, .. }| {
        index(rule, shape, true, |spot| shape.ray(Spot::at(0, spot.column()), (1, 0)))
    },
    law: |_, _| "a digit d in a marked cell of row r puts r in row d of its column".to_owned(),
    legend: "A digit d in an R cell of row r puts r in row d of its column.",
    look: Look::InCells(Badge::Text("R")),
    ..CLUE
};

pub const COLUMN_INDEX: Kind = Kind {
    keyword: "column-index",
    name: "column-index",
    compile: |rule, Variant { shape, .. }| {
        index(rule, shape, true, |spot| shape.ray(Spot::at(spot.row(), 0), (0, 1)))
    },
    law: |_, _| "a digit d in a marked cell of column c puts c in column d of its row".to_owned(),
    legend: "A digit d in a C cell of column c puts c in column d of its row.",
    look: Look::InCells(Badge::Text("C")),
    ..CLUE
};

pub const BOX_INDEX: Kind = Kind {
    keyword: "box-index",
    name: "box-index",
    fault: |_, shape| shape.box_sides.is_none().then_some("a size that has boxes"),
    compile: |rule, Variant { shape, .. }| {
        let boxes = shape.boxes();
        index(rule, shape, shape.has_boxes(), |spot| {
            boxes.iter().find(|own| own.contains(&spot)).cloned().unwrap_or_default()
        })
    },
    law: |_, _| "a digit d in a marked cell at place p of a box puts p at its place d".to_owned(),
    legend: "A digit d in a B cell at place p of its box puts p at place d.",
    look: Look::InCells(Badge::Text("B")),
    ..CLUE
};
