//! From f-puzzles' JSON to a puzzle.

use serde::Deserialize;
use serde_json::Value;

use super::{DIRECTIONS, Form, TYPED_CLUES, banned_ratios, drawings, has_dots};
use crate::format::variant::build::{blank, joined, row_and_column};
use crate::format::variant::drawing::{Drawing, Paint, Place, Shape as Drawn};
use crate::format::variant::json::{
    Leftovers, Number, doubt_leftovers, is_set, numbers, said, text_of, typed,
};
use crate::format::variant::typed::read_clue as read_typed_clue;
use crate::format::variant::{Fault, unknown};
use crate::variant::rules::{self, Kind, Look};
use crate::variant::{Shape, Spot, Values, Variant, mark};

/// The members of a puzzle that hold no rule. Fog hides clues, but changes none.
const NOT_RULES: [&str; 6] = [
    "successMessage",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "fogofwar",
    "foglight",
];
/// The members of a clue that only say how it looks.
const LOOKS: [&str; 7] = ["baseC", "outlineC", "fontC", "width", "height", "size", "angle"];
/// The members that a cell may have.
const OF_A_CELL: [&str; 9] = [
    "value",
    "given",
    "region",
    "c",
    "cArray",
    "highlight",
    "givenPencilMarks",
    "centerPencilMarks",
    "cornerPencilMarks",
];

#[derive(Deserialize)]
struct Document {
    size: Number,
    grid: Vec<Vec<Cell>>,
    title: Option<String>,
    author: Option<String>,
    ruleset: Option<String>,
    #[serde(default)]
    solution: Value,
    nonconsecutive: Option<bool>,
    negative: Option<Vec<String>>,
    #[serde(flatten)]
    clues: Leftovers,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Cell {
    #[serde(default)]
    value: Number,
    given: Option<bool>,
    /// With no such member a cell is in its usual box, and with null it is in no region.
    #[serde(default, deserialize_with = "present")]
    region: Option<Number>,
    given_pencil_marks: Option<Vec<Number>>,
    center_pencil_marks: Option<Vec<Number>>,
    corner_pencil_marks: Option<Vec<Number>>,
    #[serde(default, rename = "c")]
    shade: Value,
    #[serde(default, rename = "cArray")]
    shades: Value,
}

fn present<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<Number>, D::Error> {
    Number::deserialize(deserializer).map(Some)
}

/// A clue's members. Each is taken out as it is read, so those that are left are known to be unread.
struct Clue(Leftovers);

impl Clue {
    fn take<T: serde::de::DeserializeOwned>(&mut self, name: &str) -> Result<T, Fault> {
        let value = self.0.remove(name).unwrap_or_default();
        typed(&value).map_err(|fault| format!("a clue's `{name}` is missing or malformed: {fault}"))
    }

    fn cells(&mut self, name: &str, puzzle: &Variant) -> Result<Vec<Spot>, Fault> {
        puzzle.all_named(&self.take::<Vec<String>>(name)?)
    }

    /// Those of its lines that have more than one cell.
    fn lines(&mut self, puzzle: &mut Variant) -> Result<Vec<Vec<Spot>>, Fault> {
        let lines: Vec<Vec<String>> = self.take("lines")?;
        if lines.iter().all(|line| line.len() <= 1) {
            puzzle.doubt.add("a circle or a bulb that has no line".to_owned());
        }
        lines.iter().filter(|line| line.len() > 1).map(|line| puzzle.all_named(line)).collect()
    }
}

pub fn kind_of(key: &str) -> Option<&'static Kind> {
    Kind::find(|kind| kind.foreign.fpuzzles == Some(key))
}

/// Whether an object is f-puzzles'. Other programs have a `size` and a `grid` of objects too, but their
/// cells have other members, and they have none of its clues.
pub fn is_one(json: &Value) -> bool {
    let (Some(members), Some(rows)) = (json.as_object(), json["grid"].as_array()) else {
        return false;
    };
    let cells = || rows.iter().filter_map(Value::as_array).flatten().filter_map(Value::as_object);
    let is_own_key = |key: &String| {
        kind_of(key).is_some()
            || ["xv", "negative", "nonconsecutive", "ruleset"].contains(&key.as_str())
    };

    let has_own_cells =
        cells().flat_map(|cell| cell.keys()).all(|key| OF_A_CELL.contains(&key.as_str()));
    let has_zero = cells().any(|cell| cell.get("value").is_some_and(|value| value == 0));
    let has_own_members =
        members.keys().any(is_own_key) || cells().any(|cell| cell.contains_key("region"));
    members.contains_key("size")
        && cells().next().is_some()
        && (has_own_members
            || has_own_cells && !has_zero
            || !has_zero && cells().any(|cell| cell.is_empty()))
}

pub fn read(json: &Value) -> Result<Variant, Fault> {
    let source: Document = typed(json).map_err(|fault| format!("in f-puzzles' JSON, {fault}"))?;
    let mut puzzle = blank(source.size.0.ok_or("the puzzle has no size")?)?;
    let mut drawing = Drawing::default();
    let regions = read_grid(&mut puzzle, &source.grid, &mut drawing)?;
    puzzle.about.title = said(source.title);
    puzzle.about.author = said(source.author);
    puzzle.doubt.solution = stored_solution(&source.solution, &puzzle.shape);

    for (key, value) in source.clues.iter().filter(|(_, value)| is_set(value)) {
        let outcome = match (key.as_str(), kind_of(key)) {
            (key, _) if NOT_RULES.contains(&key) => Ok(()),
            (key, _) if drawings::KEYS.contains(&key) => {
                drawings::read(&mut drawing, &puzzle, key, value, &source.clues)
            }
            (TYPED_CLUES, _) => typed::<Vec<String>>(value).and_then(|lines| {
                lines.iter().try_for_each(|line| puzzle.add_rule(read_typed_clue(line, &puzzle)?))
            }),
            (_, Some(kind)) if kind.needs_no_clue() => typed::<bool>(value)
                .and_then(|_| puzzle.add(puzzle.by_its_regions(kind), None, Vec::new())),
            ("xv", kind) | (_, kind @ Some(_)) => {
                read_clues(&mut puzzle, key, kind, value, &regions)
            }
            (key, None) => return Err(unknown(key)),
        };
        outcome.map_err(|fault| format!("in `{key}`, {fault}"))?;
    }

    // Any dot lifts this rule, which is then a negative one.
    match source.nonconsecutive {
        Some(true) if has_dots(&puzzle) => puzzle.add(&rules::NO_DIFFERENCE, [1], Vec::new())?,
        Some(true) => puzzle.add(&rules::NON_CONSECUTIVE, None, Vec::new())?,
        _ => {}
    }

    for name in source.negative.unwrap_or_default() {
        match name.as_str() {
            "xv" => puzzle.add(&rules::NO_SUM, [5, 10], Vec::new())?,
            "ratio" => puzzle.add(&rules::NO_RATIO, banned_ratios(&puzzle), Vec::new())?,
            "foglight" => {}
            other => return Err(unknown(&format!("negative {other}"))),
        }
    }

    drawing.add_to(&mut puzzle, said(source.ruleset))?;
    Ok(puzzle)
}

/// The number of each cell's region, by the cell's index.
type Regions = [Option<i32>; 256];

fn read_grid(
    puzzle: &mut Variant,
    rows: &[Vec<Cell>],
    drawing: &mut Drawing,
) -> Result<Regions, Fault> {
    let size = puzzle.size();
    if rows.len() != size || rows.iter().any(|row| row.len() != size) {
        return Err(format!("the grid is not {size} rows of {size} cells"));
    }

    let mut regions = [None; 256];
    for (spot, cell) in puzzle.shape.spots().zip(rows.iter().flatten()) {
        if let Some(digit) = cell.value.0.filter(|&digit| digit != 0) {
            puzzle.give(spot, digit)?;
            if cell.given != Some(true) {
                puzzle.entries.insert(spot);
            }
        }
        read_marks(puzzle, spot, cell)?;
        // A shade may be the number of one of the program's own colours, of which the first is white.
        let shade = if is_set(&cell.shade) { &cell.shade } else { &cell.shades[0] };
        if is_set(shade) && *shade != 0 {
            let paint = Paint::of(Some(&text_of(shade)));
            drawing.shapes.push(Drawn::of_shade(
                Place::middle_of(spot.row().into(), spot.column().into()),
                paint,
            ));
        }
        regions[spot.index()] =
            cell.region.map_or(Some(usual_region(&puzzle.shape, spot)), |region| region.0);
    }

    puzzle
        .set_regions(&puzzle.shape.spots().map(|spot| regions[spot.index()]).collect::<Vec<_>>())?;
    Ok(regions)
}

fn read_marks(puzzle: &mut Variant, spot: Spot, cell: &Cell) -> Result<(), Fault> {
    let allowed = numbers(cell.given_pencil_marks.as_deref().unwrap_or_default());
    if !allowed.is_empty() {
        puzzle.add(&rules::ALLOWED, allowed, vec![spot])?;
    }

    let notes = [&cell.center_pencil_marks, &cell.corner_pencil_marks];
    for digit in notes.into_iter().flatten().flat_map(|notes| numbers(notes)) {
        if (1..=puzzle.shape.size.into()).contains(&digit) && puzzle.values.get(spot) == 0 {
            *puzzle.pencilling.notes.entry(spot).or_default() |= mark(digit as u8);
        }
    }
    Ok(())
}

/// The region of a cell that names none: its usual box, or its row at a size with no boxes.
fn usual_region(shape: &Shape, spot: Spot) -> i32 {
    let (rows, columns) = shape.box_sides.unwrap_or((1, shape.size));
    (spot.row() / rows * rows + spot.column() / columns).into()
}

/// The solution that a link stores, as a list or a string. Setters blank what is not to be checked.
fn stored_solution(stored: &Value, shape: &Shape) -> Option<Values> {
    let cells: Vec<Option<i32>> = match stored {
        Value::Array(cells) => {
            cells.iter().map(|cell| typed::<Number>(cell).unwrap_or_default().0).collect()
        }
        Value::String(cells) => cells.chars().map(|cell| Some(cell.to_digit(17)? as i32)).collect(),
        _ => return None,
    };
    let digit = |cell: &Option<i32>| {
        cell.filter(|digit| (1..=shape.size.into()).contains(digit)).unwrap_or(0) as u8
    };
    let solution = Values::of(shape.size, cells.iter().map(digit));
    (cells.len() == solution.as_slice().len() && solution.count() > 0).then_some(solution)
}

/// Reads the clues under one key. With no `kind`, they are X and V.
fn read_clues(
    puzzle: &mut Variant,
    key: &str,
    kind: Option<&'static Kind>,
    clues: &Value,
    regions: &Regions,
) -> Result<(), Fault> {
    for members in typed::<Vec<Leftovers>>(clues)? {
        let mut clue = Clue(members);
        match kind {
            None => read_sum_mark(puzzle, &mut clue)?,
            Some(kind) => read_clue(puzzle, kind, &mut clue, regions)?,
        }
        doubt_leftovers(puzzle, &format!("a clue of `{key}`"), &clue.0, &LOOKS);
    }
    Ok(())
}

fn read_sum_mark(puzzle: &mut Variant, clue: &mut Clue) -> Result<(), Fault> {
    let cells = clue.cells("cells", puzzle)?;
    match clue.take::<Option<String>>("value")?.unwrap_or_default().to_uppercase().as_str() {
        "" => Ok(()),
        "X" => puzzle.add(&rules::X, None, cells),
        "V" => puzzle.add(&rules::V, None, cells),
        other => Err(unknown(other)),
    }
}

fn read_clue(
    puzzle: &mut Variant,
    kind: &'static Kind,
    clue: &mut Clue,
    regions: &Regions,
) -> Result<(), Fault> {
    let Number(value) = if *kind.numbers.end() == 1 { clue.take("value")? } else { Number(None) };
    match (kind.look, Form::of(kind)) {
        (Look::Arrow, _) => read_arrows(puzzle, clue),
        (Look::Quadruple, _) => {
            let cells = clue.cells("cells", puzzle)?;
            let digits = numbers(&clue.take::<Option<Vec<Number>>>("values")?.unwrap_or_default());
            if digits.is_empty() { Ok(()) } else { puzzle.add(kind, digits, cells) }
        }
        (Look::Clones, _) => {
            let [one, other] = [clue.cells("cells", puzzle)?, clue.cells("cloneCells", puzzle)?];
            if one.len() != other.len() {
                return Err("a clone has two shapes of different sizes".to_owned());
            }
            puzzle.add(kind, None, [one, other].concat())
        }
        (_, Form::Lines) => {
            for line in clue.lines(puzzle)? {
                if *kind == rules::REGION_SUM {
                    puzzle.add_equal_parts(stretches(line, regions))?;
                } else {
                    puzzle.add(kind, value, line)?;
                }
            }
            Ok(())
        }
        (_, Form::Outside) => read_outside(puzzle, kind, value, clue),
        (_, Form::Cell) => {
            puzzle.add(kind, value, vec![puzzle.named(&clue.take::<String>("cell")?)?])
        }
        (_, Form::Cells | Form::Flag) => {
            puzzle.add(puzzle.by_its_regions(kind), value, clue.cells("cells", puzzle)?)
        }
    }
}

/// The stretches of a line that each lie in one region. A loop's closing cell counts once, and a cell
/// in no region not at all.
fn stretches(mut line: Vec<Spot>, regions: &Regions) -> Vec<Vec<Spot>> {
    let share_a_region = |one: Spot, next: Spot| regions[one.index()] == regions[next.index()];
    line.retain(|spot| regions[spot.index()].is_some());
    if line.first() == line.last() {
        return joined(&[line], share_a_region);
    }
    line.chunk_by(|&one, &next| share_a_region(one, next)).map(<[Spot]>::to_vec).collect()
}

/// Each line starts with a cell of the bulb. A pill is read in the order of its cells.
fn read_arrows(puzzle: &mut Variant, clue: &mut Clue) -> Result<(), Fault> {
    let bulb = clue.cells("cells", puzzle)?;
    for line in clue.lines(puzzle)? {
        let cells = [&bulb, &line[1..]].concat();
        match bulb.len() {
            1 => puzzle.add(&rules::ARROW, None, cells)?,
            length if bulb.is_sorted() => puzzle.add(&rules::PILL_ARROW, [length as i32], cells)?,
            length => puzzle.add(&rules::NUMBER_ARROW, [length as i32], cells)?,
        }
    }
    Ok(())
}

fn read_outside(
    puzzle: &mut Variant,
    kind: &'static Kind,
    value: Option<i32>,
    clue: &mut Clue,
) -> Result<(), Fault> {
    let (row, column) = row_and_column(&clue.take::<String>("cell")?)?;
    let direction: Option<String> = clue.take("direction")?;
    // A little killer's cells only repeat its walk.
    clue.0.remove("cells");

    let is_diagonal = *kind == rules::LITTLE_KILLER;
    let Some(value) = value.filter(|&value| value != 0 || !is_diagonal) else { return Ok(()) };
    let line = match DIRECTIONS.iter().find(|&&(name, _)| Some(name) == direction.as_deref()) {
        Some(&(_, step)) => puzzle.inward((row, column), step)?,
        None => puzzle.facing(row, column)?,
    };
    puzzle.add(kind, [value], line)
}
