//! Shapes and texts as marks. Where one lies, in a cell, on a side, on a corner or outside, tells most.

use super::marks::{Mark, Marks};
use super::{Paint, Place, Shape};
use crate::variant::rules::Sign;
use crate::variant::{Spot, Spots, Variant};

/// A shape that is at least this wide, in cells, is no dot. One that is nearly a cell wide is a shade.
const LARGE: f32 = 0.55;
const FULL: f32 = 0.95;

/// The shapes whose meaning depends on the lines that meet them.
#[derive(Default)]
pub struct Pieces {
    pub bodies: Vec<Body>,
    pub shades: Vec<(Spot, Paint)>,
    /// Each text outside the grid, with its row and its column.
    pub outside: Vec<((i32, i32), String)>,
}

/// A shape that fills most of a cell, or a pill over several.
pub struct Body {
    pub form: Form,
    pub cells: Vec<Spot>,
    pub paint: Paint,
    /// Whether a line has been found to start or to end in it.
    pub is_joined: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Disc,
    Ring,
    Square,
    Diamond,
}

/// Adds the marks that shapes make by themselves, and returns the others.
pub fn sort(shapes: Vec<Shape>, puzzle: &Variant, marks: &mut Marks) -> Pieces {
    let shapes = with_their_texts(shapes);
    let has_chevrons = shapes.iter().any(|shape| ["<", ">", "^"].contains(&shape.text.as_str()));
    let mut pieces = Pieces::default();
    for shape in shapes {
        let around = cells_around(shape.middle, puzzle);
        let longer = shape.width.max(shape.height);
        let is_plain = shape.text.is_empty();
        let is_upright = shape.angle % 90.0 == 0.0;
        if shape.middle.cell(puzzle).is_none() && !is_plain {
            pieces.outside.push((shape.middle.square(), shape.text));
        } else if is_plain
            && is_upright
            && !shape.is_round
            && shape.width.min(shape.height) >= FULL
            && shape.fill.is_seen()
        {
            pieces
                .shades
                .extend(covered(&shape, puzzle).into_iter().map(|cell| (cell, shape.fill)));
        } else if is_plain && longer >= LARGE && (around.len() == 1 || longer > 1.0) {
            pieces.bodies.push(body(&shape, puzzle));
        } else if around.len() == 2 && longer < FULL {
            marks.known.push(on_a_side(shape, around, has_chevrons));
        } else if around.len() == 4 && !is_plain {
            marks
                .known
                .push(Mark { text: shape.text, ..Mark::new(Sign::Corner, around, Paint::NONE) });
        } else {
            marks.strange.push(if is_plain { "small shapes" } else { "texts in the grid" });
        }
    }
    pieces
}

/// The shapes that can be seen, each with the texts that lie in it. A quadruple's digits may come one by one.
fn with_their_texts(shapes: Vec<Shape>) -> Vec<Shape> {
    let is_drawn = |shape: &Shape| shape.fill.is_seen() || shape.border.is_seen();
    let (mut drawn, texts): (Vec<Shape>, Vec<Shape>) = shapes.into_iter().partition(is_drawn);
    // Some programs draw the circle around a clue outside the grid as a character.
    for text in
        texts.into_iter().filter(|text| !["", "\u{25ef}", "\u{25cb}"].contains(&text.text.trim()))
    {
        let holds = |shape: &&mut Shape| {
            shape.width.max(shape.height) < FULL
                && shape.middle.distance_to(text.middle) < (shape.width / 2.0).max(0.05)
        };
        match drawn.iter_mut().find(holds) {
            Some(shape) => {
                shape.text += &text.text;
                shape.angle = text.angle;
            }
            None => drawn.push(Shape { width: 0.0, height: 0.0, ..text }),
        }
    }
    for shape in &mut drawn {
        shape.text = shape.text.trim().to_owned();
    }
    drawn
}

/// The cell that a place lies in, or the two or four that meet there.
fn cells_around(place: Place, puzzle: &Variant) -> Vec<Spot> {
    let (is_between_rows, is_between_columns) = place.on_lines();
    let offsets = |is_between: bool| if is_between { &[-0.5, 0.5][..] } else { &[0.0] };
    let mut cells = Vec::new();
    for down in offsets(is_between_rows) {
        for across in offsets(is_between_columns) {
            cells.push(
                Place { down: place.down + down, across: place.across + across }.cell(puzzle),
            );
        }
    }
    cells.into_iter().collect::<Option<_>>().unwrap_or_default()
}

/// The cells whose middles lie in a shape.
fn covered(shape: &Shape, puzzle: &Variant) -> Vec<Spot> {
    let is_turned = shape.angle.rem_euclid(180.0) == 90.0;
    let (width, height) =
        if is_turned { (shape.height, shape.width) } else { (shape.width, shape.height) };
    let is_inside = |cell: &Spot| {
        let middle = Place::middle_of(cell.row().into(), cell.column().into());
        (middle.down - shape.middle.down).abs() < height / 2.0
            && (middle.across - shape.middle.across).abs() < width / 2.0
    };
    puzzle.shape.spots().filter(is_inside).collect()
}

fn body(shape: &Shape, puzzle: &Variant) -> Body {
    let form = match shape.is_round {
        true if shape.fill.is_seen() => Form::Disc,
        true => Form::Ring,
        false if shape.angle % 90.0 == 0.0 => Form::Square,
        false => Form::Diamond,
    };
    let paint = if shape.fill.is_seen() { shape.fill } else { shape.border };
    Body { form, cells: covered(shape, puzzle), paint, is_joined: false }
}

fn on_a_side(shape: Shape, mut cells: Vec<Spot>, has_chevrons: bool) -> Mark {
    // The way that a sign points, in degrees clockwise from the right.
    let pointing = match shape.text.as_str() {
        ">" => Some(0.0),
        "\u{2228}" => Some(90.0),
        "v" if has_chevrons => Some(90.0),
        "<" => Some(180.0),
        "^" | "\u{2227}" => Some(270.0),
        _ => None,
    };
    if let Some(pointing) = pointing {
        if (pointing + shape.angle + 45.0_f32).rem_euclid(360.0) >= 180.0 {
            cells.reverse();
        }
        return Mark::new(Sign::Chevron, cells, Paint::NONE);
    }

    match ["X", "V", "XV"].into_iter().find(|letters| shape.text.eq_ignore_ascii_case(letters)) {
        Some(letters) => Mark::new(Sign::Letters(letters), cells, Paint::NONE),
        None => {
            let sign = if shape.fill.is_dark() { Sign::BlackDot } else { Sign::WhiteDot };
            Mark { text: shape.text, ..Mark::new(sign, cells, shape.fill) }
        }
    }
}

impl Pieces {
    /// Adds the marks of the shapes that no line has taken.
    pub fn finish(self, puzzle: &Variant, marks: &mut Marks) {
        let mut rings = Vec::new();
        for Body { form, cells, paint, .. } in
            self.bodies.into_iter().filter(|body| !body.is_joined)
        {
            match (form, cells.len()) {
                (Form::Disc, 1) => marks.known.push(Mark::new(Sign::Disc, cells, paint)),
                (Form::Square, 1) => marks.known.push(Mark::new(Sign::Square, cells, paint)),
                (Form::Ring, 1) => rings.extend(cells),
                _ => marks.strange.push("large shapes"),
            }
        }
        if !rings.is_empty() {
            marks.known.push(Mark::new(Sign::Rings, rings, Paint::NONE));
        }

        let mut shades = self.shades;
        while let Some(&(first, paint)) = shades.first() {
            let alike: Spots =
                shades.iter().filter(|shade| shade.1 == paint).map(|shade| shade.0).collect();
            let patch = alike.joined_to(first);
            shades.retain(|shade| shade.1 != paint || !patch.contains(shade.0));
            marks.known.push(Mark::new(Sign::Shade, patch.iter().collect(), paint));
        }

        let beyond = i32::from(puzzle.shape.size);
        for ((row, column), text) in self.outside {
            match puzzle.facing(row.clamp(-1, beyond) + 1, column.clamp(-1, beyond) + 1) {
                Ok(cells) if cells[0].touches(cells[1]) => {
                    marks.known.push(Mark { text, ..Mark::new(Sign::Outside, cells, Paint::NONE) })
                }
                _ => marks.strange.push("texts outside the grid"),
            }
        }
    }
}
