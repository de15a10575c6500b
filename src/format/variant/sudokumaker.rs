//! The JSON in SudokuMaker's links. Rows and columns count from 0 here.

use serde::Deserialize;
use serde_json::Value;

use super::build::{blank, figures, joined};
use super::drawing::{Drawing, Outline, Paint, Place, Shape, Stroke};
use super::json::{Leftovers, Number, doubt_leftovers, numbers, said, text_of, typed};
use super::{Fault, unknown};
use crate::format::error::opening;
use crate::grid::Order;
use crate::variant::rules::{self, Kind, Look};
use crate::variant::{Spot, Values, Variant};

const GIVENS: u32 = 0;
const REGIONS: u32 = 1;
const NON_CONSECUTIVE: u32 = 15;
const DIFFERENCES: u32 = 200;
const RATIOS: u32 = 201;
const SUM_MARKS: u32 = 202;
const DRAWN_LINES: u32 = 2000;
const DRAWN_CAGES: u32 = 2001;
const DRAWN_SYMBOLS: u32 = 2002;
/// In a puzzle of the type `custom`, rows and columns are houses only if this says so.
const ROWS_AND_COLUMNS: u32 = 2003;
const FOG: [u32; 2] = [4000, 4001];
const CUSTOM_CODE: u32 = 1000;
/// The members of a constraint that hold no rule.
const HARMLESS: [&str; 3] = ["name", "style", "id"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Document {
    format_version: String,
    puzzle: Puzzle,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Puzzle {
    #[serde(rename = "type")]
    kind: Option<String>,
    name: Option<String>,
    author: Option<String>,
    comment: Option<String>,
    width: Option<i32>,
    height: Option<i32>,
    min_digit: Option<i32>,
    max_digit: Option<i32>,
    cells: Vec<Option<Cell>>,
    constraints: Vec<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Cell {
    value: Number,
    given: bool,
}

/// What every constraint has.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Constraint {
    #[serde(rename = "type")]
    code: u32,
    #[serde(default)]
    disabled: bool,
    #[serde(default)]
    solver_ignored: bool,
    #[serde(flatten)]
    members: Leftovers,
}

#[derive(Deserialize)]
struct Cage {
    cells: Vec<i32>,
    #[serde(default)]
    value: Value,
    #[serde(flatten)]
    leftovers: Leftovers,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Arrows {
    bulb_cells: Vec<i32>,
    arrows: Vec<Vec<i32>>,
    #[serde(flatten)]
    leftovers: Leftovers,
}

#[derive(Deserialize)]
struct OnEdge {
    edge: i32,
    #[serde(default)]
    value: Number,
    #[serde(flatten)]
    leftovers: Leftovers,
}

#[derive(Deserialize)]
struct OnCorner {
    corner: i32,
    digits: Vec<Number>,
    #[serde(flatten)]
    leftovers: Leftovers,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Outside {
    outer_cell: i32,
    #[serde(default)]
    value: Number,
    diagonal: Option<i32>,
    #[serde(flatten)]
    leftovers: Leftovers,
}

/// A place of a drawn line, in cells.
#[derive(Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

/// How some drawn symbols look.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Symbol {
    #[serde(rename = "type")]
    kind: String,
    width: f32,
    height: f32,
    rx: f32,
    ry: f32,
    angle: f32,
    fill: Option<String>,
    stroke: Option<String>,
    text: Value,
}

impl Constraint {
    /// Takes a member out, so that those which are left at the end are known to be unread.
    fn take<T: serde::de::DeserializeOwned>(&mut self, name: &str) -> Result<T, Fault> {
        let value = self.members.remove(name).unwrap_or_default();
        typed(&value).map_err(|fault| format!("`{name}` is missing or malformed: {fault}"))
    }

    fn take_flag(&mut self, name: &str) -> Result<bool, Fault> {
        self.take::<Option<bool>>(name).map(Option::unwrap_or_default)
    }
}

pub fn is_one(json: &Value) -> bool {
    json.get("formatVersion").is_some() && json["puzzle"].is_object()
}

pub fn read(json: &Value) -> Result<Variant, Fault> {
    let Document { format_version, puzzle: source } =
        typed(json).map_err(|fault| format!("in SudokuMaker's JSON, {fault}"))?;
    let mut constraints = Vec::new();
    for constraint in &source.constraints {
        constraints.push(
            typed::<Constraint>(constraint).map_err(|fault| format!("in a constraint, {fault}"))?,
        );
    }

    if constraints.iter().any(|constraint| constraint.code == GIVENS && constraint.disabled) {
        return Err("the puzzle's givens are switched off".to_owned());
    }
    constraints.retain(|constraint| !constraint.disabled);

    // Other clues may go by the regions.
    constraints.order_by_key(|constraint| constraint.code != REGIONS);

    let mut reading = Reading {
        puzzle: blank(size(&source, &constraints)?)?,
        has_zero_for_no_clue: format_version.starts_with("1.0"),
        lifting_nothing: Vec::new(),
        drawing: Drawing::default(),
    };
    reading.puzzle.shape.regions.clear();
    for mut constraint in constraints {
        let name = format!("SudokuMaker's rule {}", constraint.code);
        reading.add(&mut constraint).map_err(|fault| format!("in {name}, {fault}"))?;
        doubt_leftovers(&mut reading.puzzle, &name, &constraint.members, &HARMLESS);
    }

    reading.ban_across_dots()?;

    let mut puzzle = reading.puzzle;
    puzzle.about.title = said(source.name);
    puzzle.about.author = said(source.author);
    // The values that are not givens serve as a check only if there is something to be checked.
    puzzle.doubt.solution = read_cells(&mut puzzle, source.cells)?;
    reading.drawing.add_to(&mut puzzle, said(source.comment))?;
    if puzzle.doubt.unread.is_empty() {
        puzzle.doubt.solution = None;
    }
    Ok(puzzle)
}

fn size(source: &Puzzle, constraints: &[Constraint]) -> Result<i32, Fault> {
    let size = source.cells.len().isqrt() as i32;
    let is_square = (size * size) as usize == source.cells.len()
        && [source.width, source.height].into_iter().flatten().all(|side| side == size);
    let has_houses = constraints.iter().any(|constraint| constraint.code == ROWS_AND_COLUMNS);
    let highest =
        match source.kind.as_deref() {
            None | Some("sudoku") if is_square => source.max_digit.unwrap_or(size),
            Some("custom") if is_square && has_houses => source.max_digit.unwrap_or(9),
            _ => return Err(
                "only a square SudokuMaker puzzle with the rules of rows and columns can be read"
                    .to_owned(),
            ),
        };
    if source.min_digit.unwrap_or(1) != 1 || highest != size {
        return Err(format!("the digits must go from 1 to {size}"));
    }

    Ok(size)
}

/// Reads the givens. The other values may be someone's attempt, but if they fill the grid they are its solution.
fn read_cells(puzzle: &mut Variant, cells: Vec<Option<Cell>>) -> Result<Option<Values>, Fault> {
    let mut stored = Values::blank(puzzle.shape.size);
    for (spot, cell) in puzzle.shape.spots().zip(cells) {
        let Cell { value: Number(value), given } = cell.unwrap_or_default();
        let Some(digit) = value.filter(|&digit| digit != 0) else { continue };
        if given {
            puzzle.give(spot, digit)?;
        }
        if (1..=puzzle.shape.size.into()).contains(&digit) {
            stored.set(spot, digit as u8);
        }
    }

    Ok(stored.is_full().then_some(stored))
}

struct Reading {
    puzzle: Variant,
    /// Version 1.0 writes 0 outside the grid where there is no clue, but for a sandwich.
    has_zero_for_no_clue: bool,
    /// Each dot that does not lift the ban on the other colour's relation, with the kind of that ban.
    lifting_nothing: Vec<(&'static Kind, Vec<Spot>)>,
    drawing: Drawing,
}

impl Reading {
    fn add(&mut self, constraint: &mut Constraint) -> Result<(), Fault> {
        let code = constraint.code;
        if constraint.solver_ignored {
            self.puzzle.doubt.add("a clue that is hidden from the solver".to_owned());
        }
        if constraint.solver_ignored || FOG.contains(&code) || code == ROWS_AND_COLUMNS {
            constraint.members.clear();
            return Ok(());
        }

        match (code, Kind::find(|kind| kind.foreign.sudokumaker == Some(code))) {
            (GIVENS, _) => Ok(()),
            (REGIONS, _) => {
                let labels: Vec<i32> = constraint.take("regions")?;
                let labels: Vec<Option<i32>> =
                    labels.into_iter().map(|label| (label >= 0).then_some(label)).collect();
                self.add_regions(&labels)
            }
            (NON_CONSECUTIVE, _) => self.puzzle.add(&rules::NO_DIFFERENCE, [1], Vec::new()),
            (DIFFERENCES | RATIOS | SUM_MARKS, _) => self.add_edge_marks(constraint),
            (_, Some(kind)) => self.add_kind(kind, constraint),
            (DRAWN_LINES | DRAWN_CAGES | DRAWN_SYMBOLS, _) => self.add_drawings(constraint),
            (CUSTOM_CODE, _) => {
                let name = text_of(&constraint.take::<Value>("definition")?["name"]);
                Err(format!("{:?} is custom code, which cannot be read", opening(&name)))
            }
            (_, None) => Err(unknown("unnamed")),
        }
    }

    fn add_drawings(&mut self, constraint: &mut Constraint) -> Result<(), Fault> {
        let paint =
            Paint::of(constraint.take::<Value>("style")?["color"].as_str().or(Some("black")));
        for line in constraint.take::<Option<Vec<Vec<Point>>>>("lines")?.unwrap_or_default() {
            let points =
                line.iter().map(|point| Place { down: point.y, across: point.x }).collect();
            self.drawing.strokes.push(Stroke { points, paint, has_arrowhead: false });
        }
        for cage in constraint.take::<Option<Vec<Cage>>>("cages")?.unwrap_or_default() {
            self.drawing
                .outlines
                .push(Outline { cells: self.cells(&cage.cells)?, text: text_of(&cage.value) });
        }

        // Each symbol is its place across and down, and then which of the looks it has.
        let looks = constraint.take::<Option<Vec<Symbol>>>("params")?.unwrap_or_default();
        for symbol in constraint.take::<Option<Vec<Vec<Value>>>>("symbols")?.unwrap_or_default() {
            let number =
                |place: usize| symbol.get(place).and_then(Value::as_f64).unwrap_or(0.0) as f32;
            let look = looks.get(number(2) as usize).ok_or("a symbol has no look")?;
            let middle = Place { down: number(1), across: number(0) };
            let text = Shape { angle: look.angle, ..Shape::of_text(middle, text_of(&look.text)) };
            let painted = Shape {
                fill: Paint::of(look.fill.as_deref()),
                border: Paint::of(look.stroke.as_deref()),
                ..text.clone()
            };
            match look.kind.as_str() {
                "text" => self.drawing.shapes.push(text),
                "rectangle" => self.drawing.shapes.push(Shape {
                    width: look.width,
                    height: look.height,
                    ..painted
                }),
                "ellipse" => self.drawing.shapes.push(Shape {
                    width: 2.0 * look.rx,
                    height: 2.0 * look.ry,
                    is_round: true,
                    ..painted
                }),
                _ => self.puzzle.doubt.add("drawings of arrows or other symbols".to_owned()),
            }
        }
        Ok(())
    }

    /// A second set of regions holds on top of the first.
    fn add_regions(&mut self, labels: &[Option<i32>]) -> Result<(), Fault> {
        if self.puzzle.shape.regions.is_empty() {
            return self.puzzle.set_regions(labels);
        }
        for cells in self.puzzle.shape.groups(labels) {
            self.puzzle.add(&rules::REGION, None, cells)?;
        }
        Ok(())
    }

    fn add_kind(&mut self, kind: &'static Kind, constraint: &mut Constraint) -> Result<(), Fault> {
        match kind.look {
            _ if kind.needs_no_clue() => {
                self.puzzle.add(self.puzzle.by_its_regions(kind), None, Vec::new())
            }
            Look::Unseen => self.puzzle.add(
                kind,
                numbers(&constraint.take::<Vec<Number>>("groups")?),
                Vec::new(),
            ),
            Look::Cage | Look::Tagged(_) => self.add_cages(kind, constraint.take("cages")?),
            Look::Arrow => self.add_arrows(constraint.take("bulbsWithArrows")?),
            Look::Quadruple => self.add_quadruples(constraint.take("clues")?),
            Look::Outside(_) => self.add_outside(kind, constraint.take("clues")?),
            Look::Clones => {
                for group in self.lines(constraint.take("groups")?)? {
                    for pair in group.windows(2) {
                        self.puzzle.add(kind, None, pair.to_vec())?;
                    }
                }
                Ok(())
            }
            Look::Thermo => {
                let kind = if constraint.take_flag("slow")? { &rules::SLOW_THERMO } else { kind };
                let lines = self.lines(constraint.take("thermometers")?)?;
                self.add_each(kind, &[], lines)
            }
            Look::Line { .. } => self.add_lines(kind, constraint),
            _ => match self.cells(&constraint.take::<Vec<i32>>("cells")?)? {
                cells if cells.is_empty() => Ok(()),
                cells => self.puzzle.add(kind, None, cells),
            },
        }
    }

    fn add_lines(&mut self, kind: &'static Kind, constraint: &mut Constraint) -> Result<(), Fault> {
        /// The groups 123, 456 and 789, with bit d for the digit d.
        const THIRDS: [i32; 3] = [0b1110, 0b111_0000, 0b11_1000_0000];
        let mut lines = self.lines(constraint.take("lines")?)?;
        match kind.keyword {
            // Within one constraint, lines of these two kinds that share a cell are one line.
            "renban" => self.add_each(kind, &[], joined(&lines, |_, _| true)),
            "region-sum" => {
                self.add_region_sums(&lines, constraint.take_flag("singleRegionTotals")?)
            }
            "whisper" => {
                let Number(gap) = constraint.take("minDifference")?;
                self.add_each(kind, gap.as_slice(), lines)
            }
            "grouped" => match numbers(&constraint.take::<Vec<Number>>("groups")?) {
                groups if groups == THIRDS && self.puzzle.size() == 9 => {
                    self.add_each(&rules::ENTROPIC, &[], lines)
                }
                groups => self.add_each(kind, &groups, lines),
            },
            "double-arrow" => {
                lines.retain(|line| line.len() > 2);
                self.add_each(kind, &[], lines)
            }
            _ => self.add_each(kind, &[], lines),
        }
    }

    fn add_region_sums(&mut self, lines: &[Vec<Spot>], is_by_totals: bool) -> Result<(), Fault> {
        let shape = self.puzzle.shape.clone();
        let stretches = joined(lines, |one, next| shape.region_of(one) == shape.region_of(next));
        for whole in joined(lines, |_, _| true) {
            if is_by_totals {
                self.puzzle.add(&rules::REGION_TOTAL, None, whole)?;
            } else {
                let parts = stretches.iter().filter(|stretch| whole.contains(&stretch[0]));
                self.puzzle.add_equal_parts(parts.cloned().collect())?;
            }
        }
        Ok(())
    }

    fn add_each(
        &mut self,
        kind: &'static Kind,
        numbers: &[i32],
        lines: Vec<Vec<Spot>>,
    ) -> Result<(), Fault> {
        for line in lines {
            self.puzzle.add(kind, numbers.to_vec(), line)?;
        }
        Ok(())
    }

    fn add_cages(&mut self, kind: &'static Kind, cages: Vec<Cage>) -> Result<(), Fault> {
        for Cage { cells, value, leftovers } in cages {
            doubt_leftovers(&mut self.puzzle, "a cage", &leftovers, &HARMLESS);
            let numbers = match typed::<Number>(&value) {
                _ if *kind == rules::LOOK_AND_SAY => figures(&text_of(&value))?,
                sum => Vec::from_iter(sum?.0),
            };
            self.puzzle.add(kind, numbers, self.cells(&cells)?)?;
        }
        Ok(())
    }

    fn add_arrows(&mut self, bulbs: Vec<Arrows>) -> Result<(), Fault> {
        for Arrows { bulb_cells, arrows, leftovers } in bulbs {
            doubt_leftovers(&mut self.puzzle, "an arrow", &leftovers, &HARMLESS);
            let bulb = self.cells(&bulb_cells)?;
            // Each arrow starts in the bulb.
            for arrow in self.lines(arrows)? {
                let cells = [&bulb, &arrow[1..]].concat();
                match bulb.len() {
                    1 => self.puzzle.add(&rules::ARROW, None, cells)?,
                    length => self.puzzle.add(&rules::PILL_ARROW, [length as i32], cells)?,
                }
            }
        }
        Ok(())
    }

    fn add_quadruples(&mut self, clues: Vec<OnCorner>) -> Result<(), Fault> {
        for OnCorner { corner, digits, leftovers } in clues {
            doubt_leftovers(&mut self.puzzle, "a quadruple", &leftovers, &HARMLESS);
            let (row, column) = place(corner, self.puzzle.size() + 1);
            // A corner on the edge of the grid has fewer than four cells.
            let around = [(-1, -1), (-1, 0), (0, -1), (0, 0)].into_iter();
            let square = around
                .filter_map(|(down, across)| self.puzzle.shape.spot(row + down, column + across))
                .collect();
            if !digits.is_empty() {
                self.puzzle.add(&rules::QUADRUPLE, numbers(&digits), square)?;
            }
        }
        Ok(())
    }

    fn add_outside(&mut self, kind: &'static Kind, clues: Vec<Outside>) -> Result<(), Fault> {
        for Outside { outer_cell, value: Number(value), diagonal, leftovers } in clues {
            doubt_leftovers(&mut self.puzzle, "a clue outside the grid", &leftovers, &HARMLESS);
            let is_zero_for_none = self.has_zero_for_no_clue && *kind != rules::SANDWICH;
            let Some(value) = value.filter(|&value| value != 0 || !is_zero_for_none) else {
                continue;
            };

            let (row, column) = place(outer_cell, self.puzzle.size() + 2);
            let line = match diagonal {
                _ if *kind != rules::LITTLE_KILLER => self.puzzle.facing(row, column)?,
                Some(rise @ (1 | -1)) => {
                    let rightward = self.puzzle.inward((row, column), (-rise, 1));
                    rightward.or_else(|_| self.puzzle.inward((row, column), (rise, -1)))?
                }
                _ => return Err("a little killer has no `diagonal` of 1 or -1".to_owned()),
            };
            self.puzzle.add(kind, [value], line)?;
        }

        Ok(())
    }

    fn add_edge_marks(&mut self, constraint: &mut Constraint) -> Result<(), Fault> {
        let (ban, unlifted) = match constraint.code {
            DIFFERENCES => {
                let lifts = constraint.take_flag("overrideNegativeRatios")?;
                (&rules::NO_DIFFERENCE, (!lifts).then_some(&rules::NO_RATIO))
            }
            RATIOS => {
                let lifts = constraint.take_flag("overrideNegativeDifferences")?;
                (&rules::NO_RATIO, (!lifts).then_some(&rules::NO_DIFFERENCE))
            }
            _ => (&rules::NO_SUM, None),
        };

        for OnEdge { edge, value: Number(value), leftovers } in
            constraint.take::<Vec<OnEdge>>("clues")?
        {
            doubt_leftovers(&mut self.puzzle, "a mark between cells", &leftovers, &HARMLESS);
            let (kind, number) = match (constraint.code, value) {
                (DIFFERENCES, _) => (&rules::WHITE, value.filter(|&difference| difference != 1)),
                (RATIOS, _) => (&rules::BLACK, value.filter(|&ratio| ratio != 2)),
                (_, Some(10)) => (&rules::X, None),
                (_, Some(5)) => (&rules::V, None),
                _ => return Err(unknown(&format!("a sum mark of {}", value.unwrap_or(0)))),
            };
            let pair = self.beside(edge)?;
            self.lifting_nothing.extend(unlifted.map(|ban| (ban, pair.clone())));
            self.puzzle.add(kind, number, pair)?;
        }

        let banned =
            numbers(&constraint.take::<Option<Vec<Number>>>("negative")?.unwrap_or_default());
        if banned.is_empty() { Ok(()) } else { self.puzzle.add(ban, banned, Vec::new()) }
    }

    /// Our negative rules give way to any dot, so each ban that a dot does not lift is stated again.
    fn ban_across_dots(&mut self) -> Result<(), Fault> {
        for (ban, pair) in std::mem::take(&mut self.lifting_nothing) {
            let everywhere =
                self.puzzle.rules.iter().filter(|rule| rule.kind == ban && rule.cells.is_empty());
            let banned: Vec<i32> = everywhere.flat_map(|rule| rule.numbers.clone()).collect();
            if !banned.is_empty() {
                self.puzzle.add(ban, banned, pair)?;
            }
        }
        Ok(())
    }

    /// The two cells beside an edge. Rows of upright edges and of level ones take turns.
    fn beside(&self, edge: i32) -> Result<Vec<Spot>, Fault> {
        let (half_row, column) = place(edge, self.puzzle.size());
        let row = half_row / 2;
        let pair = if half_row % 2 == 0 {
            [(row, column - 1), (row, column)]
        } else {
            [(row, column), (row + 1, column)]
        };
        pair.into_iter().map(|(row, column)| self.puzzle.cell(row + 1, column + 1)).collect()
    }

    fn cells(&self, numbers: &[i32]) -> Result<Vec<Spot>, Fault> {
        let places = numbers.iter().map(|&number| place(number, self.puzzle.size()));
        places.map(|(row, column)| self.puzzle.cell(row + 1, column + 1)).collect()
    }

    /// Those of some lines that have more than one cell.
    fn lines(&self, lines: Vec<Vec<i32>>) -> Result<Vec<Vec<Spot>>, Fault> {
        lines.iter().filter(|line| line.len() > 1).map(|line| self.cells(line)).collect()
    }
}

/// The row and the column of a place in a grid of this width.
fn place(number: i32, width: usize) -> (i32, i32) {
    (number.div_euclid(width as i32), number.rem_euclid(width as i32))
}
