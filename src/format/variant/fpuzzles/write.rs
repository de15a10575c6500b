//! From a puzzle to a link that f-puzzles or SudokuPad opens.

use serde_json::{Map, Value, json};

use super::{DIRECTIONS, Form, TYPED_CLUES, banned_ratios, figures, has_dots};
use crate::grid::Order;
use crate::variant::rules::{self, Kind};
use crate::variant::scene::Scene;
use crate::variant::{Rule, Shape, Spot, Variant, digits};

/// What one rule adds under a key.
enum Addition {
    Flag,
    Clues(Vec<Value>),
}

/// The keys whose clues SudokuPad draws by itself. It passes over the others, so those need drawings too.
const DRAWN_BY_SUDOKUPAD: [&str; 20] = [
    "diagonal+",
    "diagonal-",
    "littlekillersum",
    "arrow",
    "killercage",
    "ratio",
    "difference",
    "xv",
    "thermometer",
    "palindrome",
    "sandwichsum",
    "even",
    "odd",
    "extraregion",
    "clone",
    "quadruple",
    "betweenline",
    "minimum",
    "maximum",
    "negative",
];

/// The program that a link opens in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Host {
    /// It solves by the rules that it knows, so a link to it must have no other.
    Fpuzzles,
    /// It only shows a puzzle, so a drawing and some words will do for any rule.
    SudokuPad,
}

/// The link of a puzzle, or else the first of its rules that the host cannot hold.
pub fn link(puzzle: &Variant, host: Host) -> Result<String, &Rule> {
    let mut json = Map::new();
    json.insert("size".to_owned(), json!(puzzle.size()));
    let cells: Vec<Value> = puzzle.shape.spots().map(|spot| cell(puzzle, spot)).collect();
    json.insert("grid".to_owned(), json!(cells.chunks(puzzle.size()).collect::<Vec<_>>()));

    let about = &puzzle.about;
    for (key, text) in
        [("title", &about.title), ("author", &about.author), ("ruleset", &Some(ruleset(puzzle)))]
    {
        if let Some(text) = text {
            json.insert(key.to_owned(), json!(text));
        }
    }
    if let Some(solution) = puzzle.doubt.solution.clone().or_else(|| puzzle.quick_solution()) {
        json.insert("solution".to_owned(), json!(solution.as_slice()));
    }

    for rule in &puzzle.rules {
        if *rule.kind == rules::DIAGONAL {
            json.insert("diagonal-".to_owned(), json!(true));
        }
        let (key, addition) = match (addition(rule, puzzle), host) {
            (Some(addition), _) => addition,
            (None, Host::SudokuPad) => {
                (TYPED_CLUES, Addition::Clues(vec![json!(rule.to_string())]))
            }
            (None, Host::Fpuzzles) => return Err(rule),
        };
        match addition {
            Addition::Flag => drop(json.insert(key.to_owned(), json!(true))),
            Addition::Clues(clues) => extend(&mut json, key, clues),
        }

        let scene = Scene::of_one(rule, puzzle);
        let is_drawn = DRAWN_BY_SUDOKUPAD.contains(&key) && *rule.kind != rules::GREATER;
        for (drawing_key, mut drawing) in
            if is_drawn { figures::tags(&scene) } else { figures::whole(&scene) }
        {
            drawing["fromConstraint"] = json!(key);
            extend(&mut json, drawing_key, vec![drawing]);
        }
    }

    let data = lz_str::compress_to_base64(Value::Object(json).to_string().as_str());
    Ok(match host {
        Host::Fpuzzles => format!("https://www.f-puzzles.com/?load={data}"),
        // Here the data is a part of the path, in which a slash would start another.
        Host::SudokuPad => format!("https://sudokupad.app/fpuzzles{}", data.replace('/', "%2F")),
    })
}

/// The setter's words, or else ours. What was not read must go on raising its doubt, in whichever program
/// opens the link.
fn ruleset(puzzle: &Variant) -> String {
    match (&puzzle.about.words, &puzzle.doubt.unread[..]) {
        (Some(words), _) => words.clone(),
        (None, []) => puzzle.legend(),
        (None, unread) => format!("{} The source also had {}.", puzzle.legend(), unread.join("; ")),
    }
}

fn extend(json: &mut Map<String, Value>, key: &str, clues: Vec<Value>) {
    if let Value::Array(list) = json.entry(key).or_insert_with(|| json!([])) {
        list.extend(clues);
    }
}

fn cell(puzzle: &Variant, spot: Spot) -> Value {
    let shape = &puzzle.shape;
    let mut cell = match puzzle.values.get(spot) {
        0 => json!({}),
        digit => json!({"value": digit, "given": !puzzle.entries.contains(spot)}),
    };

    // Regions that are just the rows are how the format says that there are none.
    if shape.regions.is_empty() && shape.box_sides.is_some() {
        cell["region"] = json!(spot.row());
    } else if *shape != Shape::usual(shape.size) {
        cell["region"] = json!(shape.region_of(spot));
    }

    let mut allowed = puzzle.allowed(spot);
    for rule in puzzle
        .rules
        .iter()
        .filter(|rule| *rule.kind == rules::ALLOWED && rule.cells.contains(&spot))
    {
        allowed &= shape.digits_where(|digit| rule.numbers.contains(&digit.into()));
    }

    if allowed != shape.all_digits() {
        // An empty list would bind nothing, and no grid has the digit 0.
        let listed: Vec<u8> = if allowed == 0 { vec![0] } else { digits(allowed).collect() };
        cell["givenPencilMarks"] = json!(listed);
    }

    if let Some(&notes) = puzzle.pencilling.notes.get(&spot) {
        cell["centerPencilMarks"] = json!(digits(notes).collect::<Vec<_>>());
    }
    cell
}

pub fn names(cells: &[Spot]) -> Vec<String> {
    cells.iter().map(|spot| spot.to_string().to_uppercase()).collect()
}

/// The key of a rule and what goes under it, unless the format lacks the rule or means another by it.
fn addition(rule: &Rule, puzzle: &Variant) -> Option<(&'static str, Addition)> {
    let cells = &rule.cells[..];
    let shape = &puzzle.shape;
    let one = |key, clue: Value| Some((key, Addition::Clues(vec![clue])));
    match (rule.kind.keyword, &rule.numbers[..]) {
        // The cells have these digits as their own.
        ("allowed", _) => Some(("grid", Addition::Clues(Vec::new()))),
        ("diagonal", _) => Some(("diagonal+", Addition::Flag)),
        ("non-consecutive", _) if !has_dots(puzzle) => Some(("nonconsecutive", Addition::Flag)),
        ("no-difference", [1]) if cells.is_empty() => Some(("nonconsecutive", Addition::Flag)),
        ("no-sum", [5, 10] | [10, 5]) if cells.is_empty() => one("negative", json!("xv")),
        ("no-ratio", ratios) if cells.is_empty() && ratios == banned_ratios(puzzle) => {
            one("negative", json!("ratio"))
        }
        ("windoku" | "region", _) => Some(extra_regions(rule, puzzle)),
        ("disjoint", _) if !shape.has_boxes() => Some(extra_regions(rule, puzzle)),
        ("region-disjoint", _) => as_kind(&rules::DISJOINT, rule, shape),
        ("region-index", _) => as_kind(&rules::BOX_INDEX, rule, shape),
        ("greater", _) => one("thermometer", json!({"lines": [names(&[cells[1], cells[0]])]})),
        ("x" | "v", _) => {
            one("xv", json!({"cells": names(cells), "value": rule.kind.keyword.to_uppercase()}))
        }
        ("quadruple", digits) => one("quadruple", json!({"cells": names(cells), "values": digits})),
        ("clone", _) => {
            let (original, copy) = cells.split_at(cells.len() / 2);
            one("clone", json!({"cells": names(original), "cloneCells": names(copy)}))
        }
        ("arrow" | "pill-arrow" | "number-arrow", _) => one("arrow", arrow(rule)?),
        ("box-index", _) if !shape.has_boxes() => None,
        ("region-sum", _)
            if cells.first() == cells.last()
                || cells.iter().any(|&spot| shape.region_of(spot).is_none()) =>
        {
            None
        }
        ("little-killer", [0]) => None,
        // Other programs take these lines to have their usual numbers.
        ("lockout", &[gap]) if gap != i32::from(shape.size / 2) => None,
        ("modular", &[modulus]) if modulus != 3 => None,
        _ => as_kind(rule.kind, rule, shape),
    }
}

fn extra_regions(rule: &Rule, puzzle: &Variant) -> (&'static str, Addition) {
    let groups = rule.groups(puzzle).into_iter();
    let clues = groups.map(|group| json!({"cells": names(&Vec::from_iter(group.iter()))}));
    ("extraregion", Addition::Clues(clues.collect()))
}

fn arrow(rule: &Rule) -> Option<Value> {
    let (bulb, shaft) = rule.cells.split_at(rule.number_or(1) as usize);
    let mut bulb = bulb.to_vec();
    if *rule.kind == rules::PILL_ARROW {
        bulb.order();
    }
    let distance_to_shaft = |spot: &&Spot| {
        let (down, across) = spot.step_to(shaft[0]);
        down * down + across * across
    };
    let start = *bulb.iter().min_by_key(distance_to_shaft)?;
    Some(json!({"cells": names(&bulb), "lines": [names(&[&[start], shaft].concat())]}))
}

/// A rule under the key of a kind whose clues are just their cells and their number.
fn as_kind(kind: &Kind, rule: &Rule, shape: &Shape) -> Option<(&'static str, Addition)> {
    let key = kind.foreign.fpuzzles?;
    let mut clues = match Form::of(kind) {
        Form::Flag => return Some((key, Addition::Flag)),
        Form::Cell => names(&rule.cells).into_iter().map(|name| json!({"cell": name})).collect(),
        Form::Cells => vec![json!({"cells": names(&rule.cells)})],
        Form::Lines => vec![json!({"lines": [names(&rule.cells)]})],
        Form::Outside => vec![outside(rule, shape)],
    };
    if let Some(number) = rule.numbers.first() {
        for clue in &mut clues {
            clue["value"] = json!(number.to_string());
        }
    }
    Some((key, Addition::Clues(clues)))
}

fn outside(rule: &Rule, shape: &Shape) -> Value {
    let step = rule.direction(shape);
    let row = i32::from(rule.cells[0].row()) + 1 - step.0;
    let column = i32::from(rule.cells[0].column()) + 1 - step.1;
    let mut clue = json!({"cell": format!("R{row}C{column}")});
    if let Some((direction, _)) = DIRECTIONS.iter().find(|&&(_, diagonal)| diagonal == step) {
        clue["direction"] = json!(direction);
        clue["cells"] = json!(names(&rule.cells));
    }
    clue
}
