//! The drawings of f-puzzles, which may picture a rule that is listed too, or be all that there is of one.

use serde::Deserialize;
use serde_json::Value;

use super::TYPED_CLUES;
use super::read::kind_of;
use crate::format::error::opening;
use crate::format::variant::Fault;
use crate::format::variant::drawing::{Drawing, Outline, Paint, Place, Shape, Stroke};
use crate::format::variant::json::{Leftovers, is_set, text_of, typed};
use crate::variant::Variant;

pub const KEYS: [&str; 5] = ["line", "rectangle", "circle", "text", "cage"];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Piece {
    cells: Vec<String>,
    lines: Vec<Vec<String>>,
    value: Value,
    width: Value,
    height: Value,
    angle: Value,
    #[serde(rename = "baseC")]
    fill: Option<String>,
    #[serde(rename = "outlineC")]
    border: Option<String>,
    from_constraint: Option<String>,
    is_new_constraint: Value,
    #[serde(rename = "isLLConstraint")]
    is_lockout_constraint: Value,
}

impl Piece {
    /// Whether it says that it pictures one of the `clues`.
    fn pictures_one_of(&self, clues: &Leftovers) -> bool {
        // The name that it gives, such as `German Whispers`, has the start of its rule's key.
        let name = self
            .from_constraint
            .as_deref()
            .unwrap_or_default()
            .to_lowercase()
            .replace(['-', ' '], "");
        let is_named = |key: &str| {
            (key == TYPED_CLUES || kind_of(key).is_some())
                && name.contains(&key[..key.len().min(4)])
        };
        // The grid's own clues are the digits that its cells allow.
        name == "grid"
            || is_set(&self.is_new_constraint)
            || is_set(&self.is_lockout_constraint)
            || clues.iter().any(|(key, clues)| is_set(clues) && is_named(key))
    }
}

/// Adds the drawings under a key, but for those that picture one of the `clues`.
pub fn read(
    drawing: &mut Drawing,
    puzzle: &Variant,
    key: &str,
    pieces: &Value,
    clues: &Leftovers,
) -> Result<(), Fault> {
    for piece in
        typed::<Vec<Piece>>(pieces)?.into_iter().filter(|piece| !piece.pictures_one_of(clues))
    {
        let text = text_of(&piece.value);
        let length = |value: &Value| text_of(value).parse().unwrap_or(0.0);
        match key {
            "line" => {
                for line in &piece.lines {
                    let paint = Paint::of(piece.border.as_deref().or(Some("black")));
                    drawing.strokes.push(Stroke {
                        points: places(line)?,
                        paint,
                        has_arrowhead: false,
                    });
                }
            }
            // SudokuPad takes these for its fog and its messages.
            "cage"
                if piece.cells.is_empty()
                    || ["FOW", "FOGLIGHT"].contains(&text.as_str())
                    || text.starts_with("msg") => {}
            "cage" => {
                drawing.outlines.push(Outline { cells: puzzle.all_named(&piece.cells)?, text })
            }
            "text" => {
                let shape = Shape::of_text(middle_of(&piece.cells)?, text);
                drawing.shapes.push(Shape { angle: length(&piece.angle), ..shape });
            }
            _ => drawing.shapes.push(Shape {
                middle: middle_of(&piece.cells)?,
                width: length(&piece.width),
                height: length(&piece.height),
                is_round: key == "circle",
                angle: length(&piece.angle),
                fill: Paint::of(piece.fill.as_deref()),
                border: Paint::of(piece.border.as_deref()),
                text,
            }),
        }
    }
    Ok(())
}

/// The middles of some cells. Setters write fractions in their names to draw between them.
fn places(names: &[String]) -> Result<Vec<Place>, Fault> {
    let place = |name: &String| {
        let lines = name.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
        let numbers =
            lines.and_then(|(row, column)| row.parse::<f32>().ok().zip(column.parse::<f32>().ok()));
        let (row, column) =
            numbers.ok_or_else(|| format!("{:?} is not a cell such as R4C7", opening(name)))?;
        Ok(Place { down: row - 0.5, across: column - 0.5 })
    };
    names.iter().map(place).collect()
}

fn middle_of(names: &[String]) -> Result<Place, Fault> {
    let places = places(names)?;
    let mean = |length: fn(&Place) -> f32| {
        places.iter().map(length).sum::<f32>() / places.len().max(1) as f32
    };
    Ok(Place { down: mean(|place| place.down), across: mean(|place| place.across) })
}
