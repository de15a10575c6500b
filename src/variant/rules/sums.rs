//! Rules about sums of cells.

use super::{Badge, CLUE, Constraint, Kind, Look, MOST_CELLS, Rule, Spot, Variant};

const LINE: Kind = Kind { cells: 2..=MOST_CELLS, ..CLUE };

pub const CAGE: Kind = Kind {
    keyword: "cage",
    name: "cage",
    numbers: 0..=1,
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
    ..CLUE
};

pub const SUM: Kind = Kind {
    keyword: "sum",
    name: "sum",
    numbers: 1..=1,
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
    ..CLUE
};

/// The cells after the first `pill` sum to the number that those make.
fn arrow(rule: &Rule, pill: usize) -> Vec<Constraint> {
    let mut bulb = rule.cells[..pill].to_vec();
    bulb.sort();
    let number = bulb.into_iter().rev().zip([-1, -10, -100]);
    vec![Constraint::weighted(rule.cells[pill..].iter().map(|&spot| (spot, 1)).chain(number), 0)]
}

pub const ARROW: Kind = Kind {
    keyword: "arrow",
    name: "arrow",
    compile: |rule, _| arrow(rule, 1),
    law: |rule, _| format!("the arrow {} sums to the digit in its circle", rule.course()),
    legend: "The digits along an arrow sum to the number in its circle.",
    look: Look::Arrow,
    ..LINE
};

/// Its number says how many of its first cells are the pill.
pub const PILL_ARROW: Kind = Kind {
    keyword: "pill-arrow",
    numbers: 1..=1,
    fault: |rule, _| {
        let fits = matches!(rule.numbers[0], 2 | 3) && rule.cells.len() > rule.numbers[0] as usize;
        (!fits).then_some("a length of 2 or 3, that many cells of the pill, and then the shaft")
    },
    compile: |rule, _| arrow(rule, rule.numbers[0] as usize),
    law: |rule, _| format!("the arrow {} sums to the number in its pill", rule.course()),
    ..ARROW
};

pub const DOUBLE_ARROW: Kind = Kind {
    keyword: "double-arrow",
    name: "double-arrow",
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

pub const ZIPPER: Kind = Kind {
    keyword: "zipper",
    name: "zipper",
    compile: |Rule { cells, .. }, _| {
        let (half, last) = (cells.len() / 2, cells.len() - 1);
        let middle = (cells.len() % 2 == 1).then(|| vec![cells[half]]);
        equal_sums(
            &middle
                .into_iter()
                .chain((0..half).map(|place| vec![cells[place], cells[last - place]]))
                .collect::<Vec<_>>(),
        )
    },
    law: |rule, _| {
        format!(
            "on the zipper {}, pairs equally far from the middle share a sum, which a middle cell equals",
            rule.course()
        )
    },
    legend: "On a Z line, pairs equally far from the middle share a sum, which a middle cell equals.",
    look: Look::Line { colour: [0xc4, 0xb0, 0xf0], tag: "Z", ends: None },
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
    compile: |rule, puzzle| equal_sums(&stretches(&rule.cells, puzzle)),
    law: |rule, _| {
        format!("the line {} has the same sum in each box that it passes", rule.course())
    },
    legend: "Box borders cut an RS line into stretches with the same sum.",
    look: Look::Line { colour: [0x6c, 0xc4, 0xf4], tag: "RS", ends: None },
    ..CLUE
};

/// A region-sum line whose stretches in one region are added together.
pub const REGION_TOTAL: Kind = Kind {
    keyword: "region-total",
    compile: |rule, puzzle| {
        let mut cells = rule.cells.clone();
        cells.sort_by_key(|&spot| puzzle.shape.region_of(spot));
        equal_sums(&stretches(&cells, puzzle))
    },
    legend: "An RT line has the same total in each box that it visits.",
    look: Look::Line { colour: [0x6c, 0xc4, 0xf4], tag: "RT", ends: None },
    ..REGION_SUM
};
