//! Rules that keep digits apart.

use super::{CLUE, Constraint, Cue, Foreign, Kind, Look, Rule, Shape, Sign, Spot, Variant};

pub(super) const WHOLE_GRID: Kind = Kind { cells: 0..=0, ..CLUE };

const KNIGHT: [(i32, i32); 4] = [(1, -2), (1, 2), (2, -1), (2, 1)];
const CORNERS: [(i32, i32); 2] = [(1, -1), (1, 1)];

fn falling(shape: &Shape) -> Vec<Spot> {
    shape.ray(Spot::at(0, 0), (1, 1))
}

fn rising(shape: &Shape) -> Vec<Spot> {
    shape.ray(Spot::at(shape.size - 1, 0), (-1, 1))
}

/// The windows in the shape of a box that start at r2c2, and lie one cell apart.
fn windows(shape: &Shape) -> Vec<Vec<Spot>> {
    let (rows, columns) = shape.box_sides.unwrap_or_default();
    let starts = |side: u8| (1..shape.size - side).step_by(usize::from(side) + 1);

    let mut windows = Vec::new();
    for row in starts(rows) {
        for column in starts(columns) {
            windows.push(shape.box_from(Spot::at(row, column)));
        }
    }
    windows
}

/// The first cells of all the regions, then their second cells, and so on.
fn at_each_place(regions: &[Vec<Spot>]) -> impl Iterator<Item = Vec<Spot>> {
    (0..regions[0].len()).map(|place| regions.iter().map(|region| region[place]).collect())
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
    foreign: Foreign::NONE,
    holds: |trial| {
        trial.differ_in(&falling(&trial.puzzle.shape))
            && trial.differ_in(&rising(&trial.puzzle.shape))
    },
    compile: |_, Variant { shape, .. }| {
        vec![Constraint::Distinct(falling(shape)), Constraint::Distinct(rising(shape))]
    },
    law: |_, _| "no digit repeats on a marked diagonal".to_owned(),
    legend: "No digit repeats on a marked diagonal.",
    look: Look::Diagonals,
    example: "diagonal",
    ..WHOLE_GRID
};

pub const FALLING_DIAGONAL: Kind = Kind {
    keyword: "falling-diagonal",
    foreign: Foreign::NONE.fpuzzles("diagonal-").sudokumaker(10),
    cues: &[Cue::new(Sign::Falling, &["diagonal-only contain-three distinct"]).usual()],
    holds: |trial| trial.differ_in(&falling(&trial.puzzle.shape)),
    compile: |_, puzzle| vec![Constraint::Distinct(falling(&puzzle.shape))],
    example: "falling-diagonal",
    ..DIAGONAL
};

pub const RISING_DIAGONAL: Kind = Kind {
    keyword: "rising-diagonal",
    foreign: Foreign::NONE.fpuzzles("diagonal+").sudokumaker(11),
    cues: &[Cue::new(Sign::Rising, &["diagonal-only contain-three distinct"]).usual()],
    holds: |trial| trial.differ_in(&rising(&trial.puzzle.shape)),
    compile: |_, puzzle| vec![Constraint::Distinct(rising(&puzzle.shape))],
    example: "rising-diagonal",
    ..DIAGONAL
};

pub const WINDOKU: Kind = Kind {
    keyword: "windoku",
    name: "windoku",
    foreign: Foreign::NONE.iss("Windoku"),
    fault: needs_boxes,
    holds: |trial| windows(&trial.puzzle.shape).iter().all(|window| trial.differ_in(window)),
    compile: |_, puzzle| windows(&puzzle.shape).into_iter().map(Constraint::Distinct).collect(),
    law: |_, _| "no digit repeats in a shaded window".to_owned(),
    legend: "No digit repeats in a shaded window.",
    look: Look::Shaded,
    example: "windoku",
    ..WHOLE_GRID
};

pub const DISJOINT: Kind = Kind {
    keyword: "disjoint",
    name: "disjoint",
    foreign: Foreign::NONE.fpuzzles("disjointgroups").sudokumaker(14).iss("DisjointSets"),
    cues: &[Cue::new(
        Sign::Nothing,
        &["disjoint", "same+position+box-clone-cage", "same+position+region-clone-cage-shaded"],
    )],
    fault: needs_boxes,
    holds: |trial| at_each_place(&trial.puzzle.shape.boxes()).all(|cells| trial.differ_in(&cells)),
    compile: |_, puzzle| at_each_place(&puzzle.shape.boxes()).map(Constraint::Distinct).collect(),
    law: |_, _| "cells at the same place in their boxes differ".to_owned(),
    legend: "Cells at the same place in their boxes differ.",
    example: "disjoint",
    ..WHOLE_GRID
};

pub const ANTI_KNIGHT: Kind = Kind {
    keyword: "anti-knight",
    name: "anti-knight",
    foreign: Foreign::NONE.fpuzzles("antiknight").sudokumaker(13).iss("AntiKnight"),
    cues: &[Cue::new(
        Sign::Nothing,
        &["knight+same", "knight+equal", "knight+identical", "anti knight", "antiknight"],
    )],
    holds: |trial| trial.each_pair(&KNIGHT, |one, other| one != other),
    compile: |_, puzzle| apart(&puzzle.shape, &KNIGHT),
    law: |_, _| "cells a knight's move apart differ".to_owned(),
    legend: "Cells a knight's move apart differ.",
    example: "anti-knight",
    ..WHOLE_GRID
};

pub const ANTI_KING: Kind = Kind {
    keyword: "anti-king",
    name: "anti-king",
    foreign: Foreign::NONE.fpuzzles("antiking").sudokumaker(12).iss("AntiKing"),
    cues: &[Cue::new(
        Sign::Nothing,
        &[
            "king+move",
            "anti king",
            "antiking",
            "identical+touch+diagonal",
            "diagonally adjacent+same",
        ],
    )],
    holds: |trial| trial.each_pair(&CORNERS, |one, other| one != other),
    compile: |_, puzzle| apart(&puzzle.shape, &CORNERS),
    law: |_, _| "cells that touch at a corner differ".to_owned(),
    legend: "Cells that touch at a corner differ.",
    example: "anti-king",
    ..WHOLE_GRID
};

pub const DISTINCT: Kind = Kind {
    keyword: "distinct",
    name: "distinct",
    foreign: Foreign::NONE.fpuzzles("extraregion").sudokumaker(305).iss("AllDifferent"),
    cues: &[
        Cue::new(
            Sign::Shade,
            &[
                "region+once",
                "region+1 9",
                "region+1 to 9",
                "extra region",
                "windoku",
                "shaded+repeat",
            ],
        ),
        Cue::new(Sign::Cage, &["region+once", "region+1 9", "extra region", "windoku"]),
    ],
    holds: |trial| trial.differ_in(&trial.rule.different_cells()),
    compile: |rule, _| vec![Constraint::Distinct(rule.different_cells())],
    law: |rule, _| format!("no digit repeats in the shaded group at {}", rule.cells[0]),
    legend: "No digit repeats in a shaded group.",
    look: Look::Shaded,
    example: "distinct r2c2 r2c3 r3c2 r4c4",
    ..CLUE
};

/// A region of a jigsaw that holds on top of the boxes.
pub const REGION: Kind = Kind {
    keyword: "region",
    name: "jigsaw",
    foreign: Foreign::NONE,
    cues: &[],
    law: |rule, _| format!("no digit repeats in the region of {}", rule.cells[0]),
    legend: "No digit repeats in a dashed region.",
    look: Look::Cage,
    example: "region r2c2 r2c3 r3c3 r3c4",
    ..DISTINCT
};

/// As `disjoint`, by whatever regions take the place of the boxes.
pub const REGION_DISJOINT: Kind = Kind {
    keyword: "region-disjoint",
    name: "disjoint",
    foreign: Foreign::NONE,
    fault: |_, shape| shape.regions.is_empty().then_some("a grid that has regions"),
    holds: |trial| at_each_place(&trial.puzzle.shape.regions).all(|cells| trial.differ_in(&cells)),
    compile: |_, puzzle| at_each_place(&puzzle.shape.regions).map(Constraint::Distinct).collect(),
    law: |_, _| "cells at the same place in their regions differ".to_owned(),
    legend: "Cells at the same place in their regions, in reading order, differ.",
    example: "region-disjoint",
    ..WHOLE_GRID
};
