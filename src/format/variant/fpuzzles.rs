//! The JSON of f-puzzles, which SudokuPad's links carry too.

use serde_json::{Map, Value, json};

use super::{Fault, Parsed, blank, items, number, row_and_column, unknown};
use crate::variant::rules::{self, Kind};
use crate::variant::{Rule, Shape, Spot, Variant};

/// Where a clue keeps its cells.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// It has none, and is `true`.
    Flag,
    Cell,
    Cells,
    Lines,
    /// It has a `cell` in the ring around the grid.
    Outside,
}

/// The keys whose clues are one of our rules as they stand. A clue's `value` is its number.
const KEYS: &[(&str, &Kind, Form)] = &[
    ("diagonal-", &rules::FALLING_DIAGONAL, Form::Flag),
    ("diagonal+", &rules::RISING_DIAGONAL, Form::Flag),
    ("disjointgroups", &rules::DISJOINT, Form::Flag),
    ("antiknight", &rules::ANTI_KNIGHT, Form::Flag),
    ("antiking", &rules::ANTI_KING, Form::Flag),
    ("odd", &rules::ODD, Form::Cell),
    ("even", &rules::EVEN, Form::Cell),
    ("minimum", &rules::MINIMUM, Form::Cell),
    ("maximum", &rules::MAXIMUM, Form::Cell),
    ("difference", &rules::WHITE, Form::Cells),
    ("ratio", &rules::BLACK, Form::Cells),
    ("killercage", &rules::CAGE, Form::Cells),
    ("extraregion", &rules::DISTINCT, Form::Cells),
    ("rowindexer", &rules::ROW_INDEX, Form::Cells),
    ("columnindexer", &rules::COLUMN_INDEX, Form::Cells),
    ("boxindexer", &rules::BOX_INDEX, Form::Cells),
    ("thermometer", &rules::THERMO, Form::Lines),
    ("slowthermometer", &rules::SLOW_THERMO, Form::Lines),
    ("doublearrow", &rules::DOUBLE_ARROW, Form::Lines),
    ("palindrome", &rules::PALINDROME, Form::Lines),
    ("renban", &rules::RENBAN, Form::Lines),
    ("nabner", &rules::NABNER, Form::Lines),
    ("whispers", &rules::WHISPER, Form::Lines),
    ("betweenline", &rules::BETWEEN, Form::Lines),
    ("lockout", &rules::LOCKOUT, Form::Lines),
    ("entropicline", &rules::ENTROPIC, Form::Lines),
    ("modularline", &rules::MODULAR, Form::Lines),
    ("zipperline", &rules::ZIPPER, Form::Lines),
    ("regionsumline", &rules::REGION_SUM, Form::Lines),
    ("littlekillersum", &rules::LITTLE_KILLER, Form::Outside),
    ("sandwichsum", &rules::SANDWICH, Form::Outside),
    ("xsum", &rules::X_SUM, Form::Outside),
    ("skyscraper", &rules::SKYSCRAPER, Form::Outside),
];
const NOT_RULES: [&str; 12] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "successMessage",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "fogofwar",
    "foglight",
];
const DRAWINGS: [&str; 5] = ["line", "rectangle", "circle", "text", "cage"];
const DIRECTIONS: [(&str, (i32, i32)); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];

/// Whether an object is f-puzzles'. Other programs have grids of objects too, but give a blank cell
/// a value.
pub fn is_one(json: &Value) -> bool {
    let is_cell = |cell: &Value| {
        cell.is_object()
            && cell.get("value").is_none_or(|value| number(value).is_ok_and(|own| own > Some(0)))
    };
    let mut cells = items(&json["grid"]).iter().flat_map(items).peekable();
    json["size"].is_number() && cells.peek().is_some() && cells.all(is_cell)
}

pub fn read(json: &Value) -> Result<Parsed, Fault> {
    let mut parsed = Parsed::from(blank(json["size"].as_i64().ok_or("the link holds no puzzle")?)?);
    let puzzle = &mut parsed.variant;
    read_grid(puzzle, items(&json["grid"]))?;
    let is_set = |value: &Value| {
        ![json!(null), json!(false), json!(""), json!([]), json!({})].contains(value)
    };
    for (key, value) in json
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, value)| is_set(value) && !NOT_RULES.contains(&key.as_str()))
    {
        let pictures_a_rule = |own: &Value| {
            ["fromConstraint", "isNewConstraint", "isLLConstraint"]
                .iter()
                .any(|key| is_set(&own[key]))
        };
        match (key.as_str(), KEYS.iter().find(|own| own.0 == key)) {
            (_, Some(&(_, kind, Form::Flag))) => puzzle.add(kind, None, Vec::new())?,
            ("nonconsecutive" | "negative", _) => {}
            (key, _) if DRAWINGS.contains(&key) => {
                parsed.has_drawings |= !items(value).iter().all(pictures_a_rule)
            }
            (key, known)
                if known.is_none() && !["arrow", "xv", "quadruple", "clone"].contains(&key) =>
            {
                return Err(unknown(key));
            }
            (key, known) => {
                for clue in value.as_array().ok_or(format!("`{key}` is not a list of clues"))? {
                    read_clue(puzzle, key, known.map(|own| (own.1, own.2)), clue)
                        .map_err(|fault| format!("in `{key}`, {fault}"))?;
                }
            }
        }
    }
    if is_set(&json["nonconsecutive"]) {
        let has_dots =
            puzzle.rules.iter().any(|rule| [rules::WHITE, rules::BLACK].contains(rule.kind));
        puzzle.add(
            if has_dots { &rules::NO_DIFFERENCE } else { &rules::NON_CONSECUTIVE },
            has_dots.then_some(1),
            Vec::new(),
        )?;
    }
    for name in items(&json["negative"]) {
        match name.as_str().unwrap_or_default() {
            "xv" => puzzle.add(&rules::NO_SUM, [5, 10], Vec::new())?,
            "ratio" => puzzle.add(&rules::NO_RATIO, banned_ratios(puzzle), Vec::new())?,
            other => return Err(unknown(&format!("negative {other}"))),
        }
    }
    parsed.has_prose = is_set(&json["ruleset"]);
    Ok(parsed)
}

/// The ratios that a negative rule bans: those of the black dots, or else 2.
fn banned_ratios(puzzle: &Variant) -> Vec<i32> {
    let dots = puzzle.rules.iter().filter(|rule| *rule.kind == rules::BLACK);
    let ratios: std::collections::BTreeSet<i32> = dots.map(|dot| dot.number_or(2)).collect();
    if ratios.is_empty() { vec![2] } else { ratios.into_iter().collect() }
}

fn read_grid(puzzle: &mut Variant, rows: &[Value]) -> Result<(), Fault> {
    let size = puzzle.size();
    if rows.len() != size || rows.iter().any(|row| items(row).len() != size) {
        return Err(format!("the grid is not {size} rows of {size} cells"));
    }
    let mut labels = Vec::new();
    for (spot, cell) in puzzle.shape.spots().zip(rows.iter().flat_map(items)) {
        if let Some(digit) = number(&cell["value"])? {
            puzzle.give(spot, digit)?;
            if cell["given"] != true {
                puzzle.entries.insert(spot);
            }
        }
        if !items(&cell["givenPencilMarks"]).is_empty() {
            puzzle.add(&rules::ALLOWED, numbers(&cell["givenPencilMarks"])?, vec![spot])?;
        }
        labels
            .push(cell.get("region").map_or(Ok(Some(usual_region(&puzzle.shape, spot))), number)?);
    }
    puzzle.set_regions(&labels)
}

/// The region of a cell that names none: its usual box, or its row at a size with no boxes.
fn usual_region(shape: &Shape, spot: Spot) -> i32 {
    let (rows, columns) = Shape::usual(shape.size).box_sides.unwrap_or((1, shape.size));
    (spot.row() / rows * rows + spot.column() / columns).into()
}

fn numbers(list: &Value) -> Result<Vec<i32>, Fault> {
    items(list).iter().filter_map(|item| number(item).transpose()).collect()
}

fn read_clue(
    puzzle: &mut Variant,
    key: &str,
    known: Option<(&'static Kind, Form)>,
    clue: &Value,
) -> Result<(), Fault> {
    let name = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let cells = |list: &Value| {
        items(list).iter().map(|own| puzzle.named(&name(own))).collect::<Result<Vec<Spot>, Fault>>()
    };
    let lines: Vec<Vec<Spot>> =
        items(&clue["lines"]).iter().map(cells).collect::<Result<_, _>>()?;
    let own = cells(&clue["cells"])?;
    match (key, known) {
        ("arrow", _) => {
            let (kind, length) = if own.len() == 1 {
                (&rules::ARROW, None)
            } else {
                (&rules::PILL_ARROW, Some(own.len() as i32))
            };
            lines
                .iter()
                .filter(|line| line.len() > 1)
                .try_for_each(|line| puzzle.add(kind, length, [&own, &line[1..]].concat()))
        }
        ("xv", _) => match name(&clue["value"]).to_uppercase().as_str() {
            "" => Ok(()),
            "X" => puzzle.add(&rules::X, None, own),
            "V" => puzzle.add(&rules::V, None, own),
            other => Err(unknown(other)),
        },
        ("quadruple", _) if items(&clue["values"]).is_empty() => Ok(()),
        ("quadruple", _) => puzzle.add(&rules::QUADRUPLE, numbers(&clue["values"])?, own),
        (_, None) => puzzle.add(&rules::CLONE, None, [own, cells(&clue["cloneCells"])?].concat()),
        (_, Some((kind, form))) => {
            let value = if *kind.numbers.end() > 0 { number(&clue["value"])? } else { None };
            match form {
                Form::Lines => lines
                    .into_iter()
                    .filter(|line| line.len() > 1)
                    .try_for_each(|line| puzzle.add(kind, value, line)),
                Form::Cell => puzzle.add(kind, value, vec![puzzle.named(&name(&clue["cell"]))?]),
                Form::Outside if value.is_none() => Ok(()),
                Form::Outside => {
                    let (row, column) = row_and_column(&name(&clue["cell"]))?;
                    let line = match DIRECTIONS.iter().find(|own| clue["direction"] == own.0) {
                        Some(&(_, step)) => puzzle.inward((row, column), step),
                        None => puzzle.facing(row, column),
                    };
                    puzzle.add(kind, value, line?)
                }
                Form::Flag | Form::Cells => puzzle.add(kind, value, own),
            }
        }
    }
}

/// The f-puzzles link of a puzzle, or else the first of its rules that the format cannot hold.
pub fn link(puzzle: &Variant) -> Result<String, String> {
    let shape = &puzzle.shape;
    let cell = |spot: Spot| {
        let mut cell = json!({});
        if puzzle.values.get(spot) != 0 {
            cell =
                json!({"value": puzzle.values.get(spot), "given": !puzzle.entries.contains(spot)});
        }
        if *shape != Shape::usual(shape.size) {
            cell["region"] = if shape.regions.is_empty() {
                json!(spot.row())
            } else {
                json!(shape.region_of(spot))
            };
        }
        cell
    };
    let grid: Vec<Vec<Value>> = (0..shape.size)
        .map(|row| shape.ray(Spot::at(row, 0), (0, 1)).into_iter().map(cell).collect())
        .collect();
    let mut json =
        Map::from_iter([("size".to_owned(), json!(shape.size)), ("grid".to_owned(), json!(grid))]);
    for rule in &puzzle.rules {
        write_rule(&mut json, rule, puzzle).ok_or_else(|| {
            format!("an f-puzzles link cannot hold `{rule}`; use --format variant")
        })?;
    }
    Ok(format!(
        "https://www.f-puzzles.com/?load={}",
        lz_str::compress_to_base64(Value::Object(json).to_string().as_str())
    ))
}

fn write_rule(json: &mut Map<String, Value>, rule: &Rule, puzzle: &Variant) -> Option<()> {
    let name = |spot: &Spot| spot.to_string().to_uppercase();
    let names = |cells: &[Spot]| cells.iter().map(name).collect::<Vec<_>>();
    let (cells, value, shape) =
        (&rule.cells[..], rule.numbers.first().map(i32::to_string), &puzzle.shape);
    let has_dots =
        || puzzle.rules.iter().any(|own| [rules::WHITE, rules::BLACK].contains(own.kind));
    let (key, clues): (&str, Vec<Value>) = match (rule.kind.keyword, &rule.numbers[..]) {
        ("diagonal", _) => {
            json.insert("diagonal-".to_owned(), json!(true));
            ("diagonal+", Vec::new())
        }
        ("non-consecutive", _) if !has_dots() => ("nonconsecutive", Vec::new()),
        ("no-difference", [1]) if cells.is_empty() => ("nonconsecutive", Vec::new()),
        ("no-sum", [5, 10] | [10, 5]) if cells.is_empty() => ("negative", vec![json!("xv")]),
        ("no-ratio", ratios) if cells.is_empty() && ratios == banned_ratios(puzzle) => {
            ("negative", vec![json!("ratio")])
        }
        ("windoku" | "region", _) => (
            "extraregion",
            rule.groups(puzzle)
                .iter()
                .map(|own| json!({"cells": names(&Vec::from_iter(own.iter()))}))
                .collect(),
        ),
        ("greater", _) => ("thermometer", vec![json!({"lines": [names(&[cells[1], cells[0]])]})]),
        (letter @ ("x" | "v"), _) => {
            ("xv", vec![json!({"cells": names(cells), "value": letter.to_uppercase()})])
        }
        ("quadruple", digits) => {
            ("quadruple", vec![json!({"cells": names(cells), "values": digits})])
        }
        ("clone", _) => (
            "clone",
            vec![
                json!({"cells": names(&cells[..cells.len() / 2]), "cloneCells": names(&cells[cells.len() / 2..])}),
            ],
        ),
        ("arrow" | "pill-arrow", _) => {
            let (bulb, shaft) = cells.split_at(rule.number_or(1) as usize);
            let start = bulb.iter().min_by_key(|own| {
                own.step_to(shaft[0]).0.pow(2) + own.step_to(shaft[0]).1.pow(2)
            })?;
            (
                "arrow",
                vec![json!({"cells": names(bulb), "lines": [names(&[&[*start], shaft].concat())]})],
            )
        }
        ("allowed", digits) => {
            for spot in cells {
                let cell = json["grid"][usize::from(spot.row())][usize::from(spot.column())]
                    .as_object_mut()?;
                cell.insert("givenPencilMarks".to_owned(), json!(digits)).is_none().then_some(())?;
            }
            return Some(());
        }
        // Other programs take these lines to have their usual numbers.
        ("lockout", &[gap]) if gap != i32::from(shape.size / 2) => return None,
        ("modular", &[modulus]) if modulus != 3 => return None,
        _ => {
            let &(key, _, form) = KEYS.iter().find(|own| own.1 == rule.kind)?;
            let mut clues = match form {
                Form::Flag => Vec::new(),
                Form::Cell => cells.iter().map(|spot| json!({"cell": name(spot)})).collect(),
                Form::Cells => vec![json!({"cells": names(cells)})],
                Form::Lines => vec![json!({"lines": [names(cells)]})],
                Form::Outside => {
                    let step = rule.direction(shape);
                    let (row, column) = (
                        i32::from(cells[0].row()) + 1 - step.0,
                        i32::from(cells[0].column()) + 1 - step.1,
                    );
                    let mut clue = json!({"cell": format!("R{row}C{column}")});
                    if let Some((direction, _)) = DIRECTIONS.iter().find(|own| own.1 == step) {
                        (clue["direction"], clue["cells"]) =
                            (json!(direction), json!(names(cells)));
                    }
                    vec![clue]
                }
            };
            clues
                .iter_mut()
                .filter(|_| value.is_some())
                .for_each(|clue| clue["value"] = json!(value));
            (key, clues)
        }
    };
    let entry =
        json.entry(key).or_insert_with(|| if clues.is_empty() { json!(true) } else { json!([]) });
    entry.as_array_mut().into_iter().zip([clues]).for_each(|(list, clues)| list.extend(clues));
    Some(())
}
