//! A drawing's pieces as marks: a kind of sign, the cells that it is about, its text and its colour.

use super::{Drawing, Paint, lines, shapes};
use crate::variant::rules::Sign;
use crate::variant::{Spot, Spots, Variant};

#[derive(Clone, Debug)]
pub struct Mark {
    pub sign: Sign,
    pub cells: Vec<Spot>,
    pub text: String,
    pub paint: Paint,
}

impl Mark {
    pub fn new(sign: Sign, cells: Vec<Spot>, paint: Paint) -> Self {
        Self { sign, cells, text: String::new(), paint }
    }
}

#[derive(Default)]
pub struct Marks {
    pub known: Vec<Mark>,
    /// How a message is to name each piece that is no kind of mark.
    pub strange: Vec<&'static str>,
}

pub fn gather(drawing: Drawing, puzzle: &Variant) -> Marks {
    let mut marks = Marks::default();
    let mut pieces = shapes::sort(drawing.shapes, puzzle, &mut marks);
    lines::sort(drawing.strokes, puzzle, &mut pieces, &mut marks);

    for outline in drawing.outlines {
        // An extra region is exported as both an outline and a shade.
        let cells: Spots = outline.cells.iter().collect();
        if outline.text.is_empty()
            && cells.iter().all(|cell| pieces.shades.iter().any(|shade| shade.0 == cell))
        {
            pieces.shades.retain(|shade| !cells.contains(shade.0));
        }
        marks
            .known
            .push(Mark { text: outline.text, ..Mark::new(Sign::Cage, outline.cells, Paint::NONE) });
    }

    pieces.finish(puzzle, &mut marks);
    marks
}
