//! The JSON in SudokuMaker's links.

use serde_json::Value;

use super::{Fault, Parsed, blank, items, number, unknown};
use crate::variant::rules::{self, Kind};
use crate::variant::{Spot, Variant};

/// The types that have `lines`, and are one of our rules as they stand.
const LINES: [(i64, &Kind); 7] = [
    (400, &rules::RENBAN),
    (401, &rules::WHISPER),
    (402, &rules::PALINDROME),
    (403, &rules::BETWEEN),
    (404, &rules::REGION_SUM),
    (407, &rules::LOCKOUT),
    (409, &rules::DOUBLE_ARROW),
];
/// The types that have `cells`, or need none.
const CELLS: [(i64, &Kind); 13] = [
    (10, &rules::FALLING_DIAGONAL),
    (11, &rules::RISING_DIAGONAL),
    (12, &rules::ANTI_KING),
    (13, &rules::ANTI_KNIGHT),
    (14, &rules::DISJOINT),
    (15, &rules::NON_CONSECUTIVE),
    (100, &rules::EVEN),
    (101, &rules::ODD),
    (102, &rules::MAXIMUM),
    (103, &rules::MINIMUM),
    (305, &rules::DISTINCT),
    (600, &rules::ROW_INDEX),
    (601, &rules::COLUMN_INDEX),
];
const OUTSIDE: [&Kind; 4] =
    [&rules::LITTLE_KILLER, &rules::SANDWICH, &rules::X_SUM, &rules::SKYSCRAPER];
const REFUSED: [(i64, &str); 6] = [
    (16, "global entropy"),
    (304, "look-and-say"),
    (405, "sequence"),
    (504, "numbered rooms"),
    (1000, "custom code"),
    (2003, "partial Sudoku rules"),
];

pub fn read(json: &Value) -> Result<Parsed, Fault> {
    let cells = items(&json["cells"]);
    let size = cells.len().isqrt() as i64;
    let is_usual = |key: &str, usual: Value| json.get(key).is_none_or(|own| *own == usual);
    if !is_usual("type", "sudoku".into())
        || !is_usual("width", json["height"].clone())
        || (size * size) as usize != cells.len()
    {
        return Err("only a square SudokuMaker puzzle of the type `sudoku` can be read".to_owned());
    }
    if !is_usual("minDigit", 1.into()) || !is_usual("maxDigit", size.into()) {
        return Err(format!("the digits must go from 1 to {size}"));
    }
    let mut parsed = Parsed::from(blank(size)?);
    let puzzle = &mut parsed.variant;
    for (spot, cell) in puzzle.shape.spots().zip(cells).filter(|(_, cell)| cell["given"] == true) {
        puzzle.give(spot, number(&cell["value"])?.unwrap_or(0))?;
    }
    puzzle.shape.regions.clear();
    let constraints = || items(&json["constraints"]).iter().filter(|own| own["disabled"] != true);
    for constraint in constraints() {
        match constraint["type"].as_i64().unwrap_or(-1) {
            0 | 4000 | 4001 => {}
            2000..=2002 => parsed.has_drawings = true,
            kind => read_constraint(puzzle, kind, constraint)?,
        }
    }
    // A dot lifts a ban on the other colour's relation only if its constraint says so.
    for (dots, key, ban) in [
        (200, "overrideNegativeRatios", &rules::NO_RATIO),
        (201, "overrideNegativeDifferences", &rules::NO_DIFFERENCE),
    ] {
        let banned: Vec<i32> = puzzle
            .rules
            .iter()
            .filter(|rule| rule.kind == ban && rule.cells.is_empty())
            .flat_map(|rule| rule.numbers.clone())
            .collect();
        for constraint in constraints()
            .filter(|own| own["type"] == dots && own[key] != true && !banned.is_empty())
        {
            for clue in items(&constraint["clues"]) {
                puzzle.add(ban, banned.clone(), edge(puzzle, clue)?)?;
            }
        }
    }
    parsed.has_prose = json["comment"].as_str().is_some_and(|prose| !prose.is_empty());
    Ok(parsed)
}

/// The row and the column, counted from 0, of a place in a grid of this width.
fn place(value: &Value, width: usize) -> Result<(i32, i32), Fault> {
    let number = number(value)?.ok_or("a clue has no place")?;
    Ok((number.div_euclid(width as i32), number.rem_euclid(width as i32)))
}

fn cells(puzzle: &Variant, list: &Value) -> Result<Vec<Spot>, Fault> {
    items(list)
        .iter()
        .map(|own| {
            place(own, puzzle.size()).and_then(|(row, column)| puzzle.cell(row + 1, column + 1))
        })
        .collect()
}

fn edge(puzzle: &Variant, clue: &Value) -> Result<Vec<Spot>, Fault> {
    let (half_row, column) = place(&clue["edge"], puzzle.size())?;
    let (row, column) = (half_row / 2 + 1, column + 1);
    let (first, second) = if half_row % 2 == 0 {
        ((row, column - 1), (row, column))
    } else {
        ((row, column), (row + 1, column))
    };
    Ok(vec![puzzle.cell(first.0, first.1)?, puzzle.cell(second.0, second.1)?])
}

fn numbers(list: &Value) -> Result<Vec<i32>, Fault> {
    items(list).iter().filter_map(|item| number(item).transpose()).collect()
}

fn add_lines(
    puzzle: &mut Variant,
    kind: &'static Kind,
    numbers: &[i32],
    lines: &Value,
) -> Result<(), Fault> {
    let mut long = items(lines).iter().filter(|line| items(line).len() > 1);
    long.try_for_each(|line| puzzle.add(kind, numbers.to_vec(), cells(puzzle, line)?))
}

fn read_constraint(puzzle: &mut Variant, kind: i64, json: &Value) -> Result<(), Fault> {
    let find =
        |table: &[(i64, &'static Kind)]| table.iter().find(|own| own.0 == kind).map(|own| own.1);
    let mut clues = items(&json["clues"]).iter();
    match kind {
        1 => puzzle.set_regions(
            &numbers(&json["regions"])?
                .into_iter()
                .map(|label| (label >= 0).then_some(label))
                .collect::<Vec<_>>(),
        ),
        200..=202 => {
            for clue in clues {
                let (kind, value) = match (kind, number(&clue["value"])?) {
                    (200, value) => (&rules::WHITE, value.filter(|&own| own != 1)),
                    (201, value) => (&rules::BLACK, value.filter(|&own| own != 2)),
                    (_, Some(10)) => (&rules::X, None),
                    (_, Some(5)) => (&rules::V, None),
                    (_, value) => {
                        return Err(unknown(&format!("a sum mark of {}", value.unwrap_or(0))));
                    }
                };
                puzzle.add(kind, value, edge(puzzle, clue)?)?;
            }
            let (ban, banned) = (
                [&rules::NO_DIFFERENCE, &rules::NO_RATIO, &rules::NO_SUM][kind as usize - 200],
                numbers(&json["negative"])?,
            );
            if banned.is_empty() { Ok(()) } else { puzzle.add(ban, banned, Vec::new()) }
        }
        300 => add_lines(
            puzzle,
            if json["slow"] == true { &rules::SLOW_THERMO } else { &rules::THERMO },
            &[],
            &json["thermometers"],
        ),
        301 => items(&json["cages"]).iter().try_for_each(|cage| {
            puzzle.add(&rules::CAGE, number(&cage["value"])?, cells(puzzle, &cage["cells"])?)
        }),
        302 => items(&json["groups"]).iter().try_for_each(|group| {
            cells(puzzle, group)?
                .windows(2)
                .try_for_each(|pair| puzzle.add(&rules::CLONE, None, pair.to_vec()))
        }),
        303 => clues.filter(|clue| !items(&clue["digits"]).is_empty()).try_for_each(|clue| {
            let (row, column) = place(&clue["corner"], puzzle.size() + 1)?;
            let square = [(0, 0), (0, 1), (1, 0), (1, 1)]
                .map(|(down, across)| puzzle.cell(row + down, column + across));
            puzzle.add(
                &rules::QUADRUPLE,
                numbers(&clue["digits"])?,
                square.into_iter().flatten().collect(),
            )
        }),
        404 if json["singleRegionTotals"] == true => {
            add_lines(puzzle, &rules::REGION_TOTAL, &[], &json["lines"])
        }
        406 => match &numbers(&json["groups"])?[..] {
            [0b1110, 0b111_0000, 0b11_1000_0000] if puzzle.size() == 9 => {
                add_lines(puzzle, &rules::ENTROPIC, &[], &json["lines"])
            }
            groups => add_lines(puzzle, &rules::GROUPED, groups, &json["lines"]),
        },
        408 => items(&json["bulbsWithArrows"]).iter().try_for_each(|own| {
            let bulb = cells(puzzle, &own["bulbCells"])?;
            let (kind, length) = if bulb.len() == 1 {
                (&rules::ARROW, None)
            } else {
                (&rules::PILL_ARROW, Some(bulb.len() as i32))
            };
            let mut shafts = items(&own["arrows"]).iter().filter(|line| items(line).len() > 1);
            shafts.try_for_each(|line| {
                puzzle.add(kind, length, [&bulb, &cells(puzzle, line)?[1..]].concat())
            })
        }),
        500..=503 => clues.try_for_each(|clue| {
            let (Some(value), (row, column)) =
                (number(&clue["value"])?, place(&clue["outerCell"], puzzle.size() + 2)?)
            else {
                return Ok(());
            };
            let slope = if clue["diagonal"] == 1 { -1 } else { 1 };
            let line = match kind {
                500 => puzzle
                    .inward((row, column), (slope, 1))
                    .or_else(|_| puzzle.inward((row, column), (-slope, -1))),
                _ => puzzle.facing(row, column),
            };
            puzzle.add(OUTSIDE[kind as usize - 500], [value], line?)
        }),
        _ => match (find(&LINES), find(&CELLS)) {
            (Some(kind), _) => {
                let gap = number(&json["minDifference"])?.filter(|_| *kind.numbers.end() > 0);
                add_lines(puzzle, kind, gap.as_slice(), &json["lines"])
            }
            (_, Some(kind)) if *kind.cells.start() > 0 && items(&json["cells"]).is_empty() => {
                Ok(())
            }
            (_, Some(kind)) => puzzle.add(kind, None, cells(puzzle, &json["cells"])?),
            _ => {
                let usual = REFUSED.iter().find(|own| own.0 == kind).map_or("unnamed", |own| own.1);
                let name = json["definition"]["name"].as_str().unwrap_or(usual);
                Err(format!("SudokuMaker's rule {kind}, {name:?}, is not one that we know"))
            }
        },
    }
}
