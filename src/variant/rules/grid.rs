//! Rules that keep digits apart.

use super::{CLUE, Constraint, Kind, Look, Rule, Shape, Spot};

const WHOLE_GRID: Kind = Kind { cells: 0..=0, ..CLUE };

fn diagonal(shape: &Shape, is_rising: bool) -> Constraint {
    let (first, step) =
        if is_rising { (Spot::at(shape.size - 1, 0), (-1, 1)) } else { (Spot::at(0, 0), (1, 1)) };
    Constraint::Distinct(shape.ray(first, step))
}

fn needs_boxes(_: &Rule, shape: &Shape) -> Option<&'static str> {
    shape.box_sides.is_none().then_some("a size that has boxes")
}

fn apart(shape: &Shape, steps: &[(i32, i32)]) -> Vec<Constraint> {
    shape.pairs(steps).into_iter().map(|pair| Constraint::Distinct(pair.into())).collect()
}

pub const DIAGONAL: Kind = Kind {
    keyword: "diagonal",
    name: "diagonal",
    compile: |_, puzzle| vec![diagonal(&puzzle.shape, false), diagonal(&puzzle.shape, true)],
    law: |_, _| "no digit repeats on a marked diagonal".to_owned(),
    legend: "No digit repeats on a marked diagonal.",
    look: Look::Diagonals,
    ..WHOLE_GRID
};

pub const FALLING_DIAGONAL: Kind = Kind {
    keyword: "falling-diagonal",
    compile: |_, puzzle| vec![diagonal(&puzzle.shape, false)],
    ..DIAGONAL
};

pub const RISING_DIAGONAL: Kind = Kind {
    keyword: "rising-diagonal",
    compile: |_, puzzle| vec![diagonal(&puzzle.shape, true)],
    ..DIAGONAL
};

pub const WINDOKU: Kind = Kind {
    keyword: "windoku",
    name: "windoku",
    fault: needs_boxes,
    compile: |_, puzzle| {
        let (shape, (rows, columns)) = (&puzzle.shape, puzzle.shape.box_sides.unwrap_or_default());
        let starts = |side: u8| (1..shape.size - side).step_by(usize::from(side) + 1);
        let corners =
            starts(rows).flat_map(|row| starts(columns).map(move |column| Spot::at(row, column)));
        corners.map(|corner| Constraint::Distinct(shape.box_from(corner))).collect()
    },
    law: |_, _| "no digit repeats in a shaded window".to_owned(),
    legend: "No digit repeats in a shaded window.",
    look: Look::Shaded,
    ..WHOLE_GRID
};

pub const DISJOINT: Kind = Kind {
    keyword: "disjoint",
    name: "disjoint",
    fault: needs_boxes,
    compile: |_, puzzle| {
        let boxes = puzzle.shape.boxes();
        (0..boxes.len())
            .map(|place| Constraint::Distinct(boxes.iter().map(|own| own[place]).collect()))
            .collect()
    },
    law: |_, _| "cells at the same place in their boxes differ".to_owned(),
    legend: "Cells at the same place in their boxes differ.",
    ..WHOLE_GRID
};

pub const ANTI_KNIGHT: Kind = Kind {
    keyword: "anti-knight",
    name: "anti-knight",
    compile: |_, puzzle| apart(&puzzle.shape, &[(1, -2), (1, 2), (2, -1), (2, 1)]),
    law: |_, _| "cells a knight's move apart differ".to_owned(),
    legend: "Cells a knight's move apart differ.",
    ..WHOLE_GRID
};

pub const ANTI_KING: Kind = Kind {
    keyword: "anti-king",
    name: "anti-king",
    compile: |_, puzzle| apart(&puzzle.shape, &[(1, -1), (1, 1)]),
    law: |_, _| "cells that touch at a corner differ".to_owned(),
    legend: "Cells that touch at a corner differ.",
    ..WHOLE_GRID
};

pub const DISTINCT: Kind = Kind {
    keyword: "distinct",
    name: "distinct",
    compile: |rule, _| vec![Constraint::Distinct(rule.different_cells())],
    law: |rule, _| format!("no digit repeats in the shaded group at {}", rule.cells[0]),
    legend: "No digit repeats in a shaded group.",
    look: Look::Shaded,
    ..CLUE
};

/// A region of a jigsaw that holds on top of the boxes.
pub const REGION: Kind = Kind {
    keyword: "region",
    name: "jigsaw",
    law: |rule, _| format!("no digit repeats in the region of {}", rule.cells[0]),
    legend: "No digit repeats in a dashed region.",
    look: Look::Cage,
    ..DISTINCT
};
