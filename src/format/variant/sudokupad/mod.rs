//! SudokuPad's own links, which hold a drawing. Only regions, givens and a few cages have a meaning there.
//!
//! A place is a row and a column, counted from 0. The grid may be padded with cells for clues outside it.

pub mod compact;
pub mod scf;

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::Fault;
use super::build::{blank, joined, quoted, whole_number};
use super::drawing::{Drawing, Outline, Paint, Place, Shape, Stroke};
use super::json::{Leftovers, doubt_leftovers, said, text_of, typed};
use crate::variant::{Spot, Spots, Values, Variant, mark, rules};

/// The members of a puzzle that hold no rule. Fog hides clues, but changes none.
const NOT_RULES: [&str; 8] =
    ["id", "cellSize", "settings", "foglight", "triggereffect", "videos", "vd", "d"];
/// The members that a cell may have.
const OF_A_CELL: [&str; 4] = ["value", "centremarks", "pencilMarks", "highlight"];

type Square = (i32, i32);

#[derive(Default, Deserialize)]
#[serde(default)]
struct Document {
    cells: Vec<Vec<Cell>>,
    regions: Vec<Value>,
    cages: Vec<Cage>,
    lines: Vec<Line>,
    arrows: Vec<Line>,
    underlays: Vec<Overlay>,
    overlays: Vec<Overlay>,
    #[serde(alias = "metaData")]
    metadata: BTreeMap<String, Value>,
    #[serde(flatten)]
    leftovers: Leftovers,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Cell {
    value: Value,
    centremarks: Vec<Value>,
    #[serde(rename = "pencilMarks")]
    pencil_marks: Vec<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Cage {
    cells: Vec<Square>,
    value: Value,
    unique: bool,
    hidden: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Line {
    way_points: Vec<(f32, f32)>,
    color: Option<String>,
    /// A path of SVG's, which stands in place of the points.
    #[serde(rename = "d")]
    curve: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Overlay {
    center: Option<(f32, f32)>,
    width: Value,
    height: Value,
    rounded: bool,
    angle: Value,
    background_color: Option<String>,
    border_color: Option<String>,
    text: Value,
}

/// Whether an object is SudokuPad's. Other programs have rows of `cells` too, but no drawings beside them.
pub fn is_one(json: &Value) -> bool {
    let rows = json["cells"].as_array().into_iter().flatten();
    let mut cells = rows.filter_map(Value::as_array).flatten().peekable();
    let is_own = |cell: &Value| {
        cell.as_object()
            .is_some_and(|cell| cell.keys().all(|key| OF_A_CELL.contains(&key.as_str())))
    };
    let has_own_member = ["cellSize", "regions", "lines", "arrows", "overlays", "underlays"]
        .iter()
        .any(|key| json.get(key).is_some());
    has_own_member && cells.peek().is_some() && cells.all(is_own)
}

pub fn read(json: &Value) -> Result<Variant, Fault> {
    let source: Document = typed(json).map_err(|fault| format!("in SudokuPad's JSON, {fault}"))?;
    let metadata = metadata(&source);
    // The rules say why a grid is not one that we can take.
    read_with(&source, &metadata).map_err(|fault| match said(metadata.get("rules").cloned()) {
        Some(words) => format!("{fault}; its rules are {}", quoted(&words)),
        None => fault,
    })
}

fn read_with(source: &Document, metadata: &BTreeMap<String, String>) -> Result<Variant, Fault> {
    let regions =
        source.regions.iter().filter(|region| region.is_array()).map(typed::<Vec<Square>>);
    let regions: Vec<Vec<Square>> = regions.collect::<Result<_, _>>()?;
    let area = Area::of(&source.cells, &regions)?;

    let mut puzzle = blank(area.size)?;
    let mut drawing = area.drawing(source, &mut puzzle);
    area.read_cells(&source.cells, &mut puzzle, &mut drawing)?;
    let text = |name: &str| said(metadata.get(name).cloned());
    puzzle.about.title = text("title");
    puzzle.about.author = text("author");
    if let Some(solution) = text("solution") {
        puzzle.doubt.solution = area.solution(&solution, &source.cells, &puzzle)?;
    }

    let mut labels = vec![None; puzzle.size().pow(2)];
    for (label, region) in regions.iter().enumerate() {
        for cell in area.cells(region, &puzzle)? {
            labels[usize::from(cell.row()) * puzzle.size() + usize::from(cell.column())] =
                Some(label);
        }
    }
    if regions.is_empty() {
        labels = walled_in(&drawing.strokes, &puzzle);
    }
    puzzle.set_regions(&labels)?;

    for (flag, kind) in [("antiknight", &rules::ANTI_KNIGHT), ("antiking", &rules::ANTI_KING)] {
        if text(flag).is_some_and(|flag| flag != "false") {
            puzzle.add(kind, None, Vec::new())?;
        }
    }
    for cage in
        source.cages.iter().filter(|cage| !cage.cells.is_empty() && (cage.unique || !cage.hidden))
    {
        let cells = area.cells(&cage.cells, &puzzle)?;
        let text = text_of(&cage.value);
        match (cage.unique, whole_number(&text).ok()) {
            (true, None) if cage.hidden => puzzle.add(&rules::DISTINCT, None, cells)?,
            (true, sum) if sum.is_some() || text.is_empty() => {
                puzzle.add(&rules::CAGE, sum, cells)?
            }
            _ => drawing.outlines.push(Outline { cells, text }),
        }
    }

    doubt_leftovers(&mut puzzle, "the puzzle", &source.leftovers, &NOT_RULES);
    drawing.add_to(&mut puzzle, text("rules"))?;
    Ok(puzzle)
}

/// The texts about a puzzle. Older links keep each in a cage, as `name: text`.
fn metadata(source: &Document) -> BTreeMap<String, String> {
    let mut texts: BTreeMap<String, String> =
        source.metadata.iter().map(|(name, text)| (name.clone(), text_of(text))).collect();
    for cage in source.cages.iter().filter(|cage| cage.cells.is_empty()) {
        if let Some((name, text)) = text_of(&cage.value).split_once(':') {
            let known = texts.entry(name.trim().to_lowercase()).or_default();
            *known = format!("{known}\n{}", text.trim()).trim().to_owned();
        }
    }
    texts
}

/// The label of each cell's region, where heavy lines are all that show them. With none, each row is one.
fn walled_in(strokes: &[Stroke], puzzle: &Variant) -> Vec<Option<usize>> {
    let walls: Vec<[Square; 2]> = strokes
        .iter()
        .filter(|stroke| stroke.paint.is_seen())
        .filter_map(Stroke::sides)
        .flatten()
        .collect();
    let square = |cell: Spot| (i32::from(cell.row()), i32::from(cell.column()));
    let is_open =
        |one: Spot, other: Spot| !walls.contains(&[square(one.min(other)), square(one.max(other))]);
    let sides: Vec<Vec<Spot>> =
        puzzle.shape.pairs(&[(0, 1), (1, 0)]).into_iter().map(Vec::from).collect();
    let parts: Vec<Spots> = joined(&sides, is_open).iter().map(Spots::from_iter).collect();
    let label = |cell: Spot| match parts.len() {
        1 => Some(cell.row().into()),
        _ => parts.iter().position(|part| part.contains(cell)),
    };
    puzzle.shape.spots().map(label).collect()
}

/// The part of the cells that is played in.
struct Area {
    corner: Square,
    size: i32,
}

impl Area {
    fn of(cells: &[Vec<Cell>], regions: &[Vec<Square>]) -> Result<Self, Fault> {
        let whole =
            [(0, 0), (cells.len() as i32 - 1, cells.first().map_or(0, Vec::len) as i32 - 1)];
        let squares = if regions.is_empty() { whole.to_vec() } else { regions.concat() };
        let span = |line: fn(&Square) -> i32| {
            let first = squares.iter().map(line).min().unwrap_or(0);
            (
                first,
                squares.iter().map(line).max().unwrap_or(0).saturating_sub(first).saturating_add(1),
            )
        };
        match (span(|square| square.0), span(|square| square.1)) {
            ((top, rows), (left, columns)) if rows == columns && top >= 0 && left >= 0 => {
                Ok(Self { corner: (top, left), size: rows })
            }
            ((_, rows), (_, columns)) => {
                Err(format!("the grid is {rows} by {columns}, and must be square"))
            }
        }
    }

    fn cells(&self, squares: &[Square], puzzle: &Variant) -> Result<Vec<Spot>, Fault> {
        let line = |number: i32, first: i32| number.saturating_sub(first).saturating_add(1);
        squares
            .iter()
            .map(|&(row, column)| {
                puzzle.cell(line(row, self.corner.0), line(column, self.corner.1))
            })
            .collect()
    }

    fn place(&self, (down, across): (f32, f32)) -> Place {
        Place { down: down - self.corner.0 as f32, across: across - self.corner.1 as f32 }
    }

    fn drawing(&self, source: &Document, puzzle: &mut Variant) -> Drawing {
        let mut drawing = Drawing::default();
        for (lines, has_arrowhead) in [(&source.lines, false), (&source.arrows, true)] {
            for line in lines {
                if !line.curve.is_null() {
                    puzzle.doubt.add("drawings of curves".to_owned());
                }
                let points = line.way_points.iter().map(|&point| self.place(point)).collect();
                let paint = Paint::of(line.color.as_deref().or(Some("black")));
                drawing.strokes.push(Stroke { points, paint, has_arrowhead });
            }
        }

        let length = |value: &Value| text_of(value).parse().unwrap_or(0.0);
        for overlay in source.underlays.iter().chain(&source.overlays) {
            drawing.shapes.extend(overlay.center.map(|middle| Shape {
                middle: self.place(middle),
                width: length(&overlay.width),
                height: length(&overlay.height),
                is_round: overlay.rounded,
                angle: length(&overlay.angle),
                fill: Paint::of(overlay.background_color.as_deref()),
                border: Paint::of(overlay.border_color.as_deref()),
                text: text_of(&overlay.text),
            }));
        }
        drawing
    }

    /// Reads the givens and the notes. A value in the padding is a clue outside the grid.
    fn read_cells(
        &self,
        rows: &[Vec<Cell>],
        puzzle: &mut Variant,
        drawing: &mut Drawing,
    ) -> Result<(), Fault> {
        for (row, cells) in (-self.corner.0..).zip(rows) {
            for (column, cell) in (-self.corner.1..).zip(cells) {
                let text = text_of(&cell.value);
                let Some(spot) = puzzle.shape.spot(row, column) else {
                    drawing.shapes.push(Shape::of_text(Place::middle_of(row, column), text));
                    continue;
                };
                if !text.is_empty() {
                    puzzle.give(
                        spot,
                        puzzle
                            .symbols
                            .digit(&text)
                            .map_or_else(|| whole_number(&text), |digit| Ok(digit.into()))?,
                    )?;
                    continue;
                }
                let notes = cell
                    .centremarks
                    .iter()
                    .chain(&cell.pencil_marks)
                    .filter_map(|note| puzzle.symbols.digit(&text_of(note)));
                for digit in notes.filter(|&digit| i32::from(digit) <= self.size) {
                    *puzzle.pencilling.notes.entry(spot).or_default() |= mark(digit);
                }
            }
        }
        Ok(())
    }

    /// The stored solution has a character for each cell, the padding too.
    fn solution(
        &self,
        text: &str,
        rows: &[Vec<Cell>],
        puzzle: &Variant,
    ) -> Result<Option<Values>, Fault> {
        if text.chars().count() != rows.iter().map(Vec::len).sum::<usize>() {
            return Ok(None);
        }
        let mut symbols = text.chars();
        let mut solution = Values::blank(puzzle.shape.size);
        for (row, cells) in (-self.corner.0..).zip(rows) {
            for ((column, cell), symbol) in (-self.corner.1..).zip(cells).zip(&mut symbols) {
                let digit = puzzle
                    .symbols
                    .digit(&symbol.to_string())
                    .filter(|&digit| i32::from(digit) <= self.size);
                match (puzzle.shape.spot(row, column), digit) {
                    (Some(spot), Some(digit)) => solution.set(spot, digit),
                    (None, Some(_)) if cell.value.is_null() => {
                        return Err("the puzzle has cells to fill outside its regions, and we have no extra cells".to_owned());
                    }
                    _ => {}
                }
            }
        }
        Ok((solution.count() > 0).then_some(solution))
    }
}
