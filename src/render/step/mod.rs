//! A step on a numbered grid, with its legend.

mod signs;

use signs::{Arrow, CHAIN_INK, Sign, Style, distance};

use super::drawing::{Drawing, Face, Item, Point, Rgb};
use super::sketch::Sketch;
use super::square::Square;
use super::{Focus, Reveal, focus, font};
use crate::grid::{Candidate, Cell, CellSet, Grid};
use crate::logic::{Link, Proof, Reason, Step};
use crate::variant::{Marks, Spots, Variant};

pub const SIDE: f32 = 540.0;
/// The size of the letters round a grid.
pub const SMALL: f32 = 15.0;
/// The room for the numbers of rows and columns.
const NUMBERS: f32 = 22.0;
const SQUARE: Square = Square { corner: (NUMBERS, NUMBERS), side: SIDE };
const SHADE: Rgb = [0xfe, 0xf6, 0xd0];
const BACKGROUND: Rgb = [0xe3, 0xee, 0xfb];
/// The colour of a chain within a chain, which no case of the outer one has.
const INNER_INK: Rgb = [0x15, 0x80, 0x3d];
/// More links than this are drawn thinner, so that the grid shows through them.
const MANY_LINKS: usize = 24;

/// A link that follows from others, or is supposed. Links are numbered through all the branches of a
/// proof from 1, and a supposition has the number of the link before it.
pub struct Numbered<'a> {
    pub number: usize,
    pub link: &'a Link,
    pub branch: &'a [Link],
    ink: Rgb,
}

pub fn numbered(proof: &Proof) -> Vec<Numbered<'_>> {
    let mut all = Vec::new();
    let mut number = 0;
    for (case, branch) in proof.branches().iter().enumerate() {
        let is_case = matches!(proof, Proof::Cases { .. });
        let ink = if is_case { Style::of_part(case).ink } else { CHAIN_INK };
        for link in branch {
            number += usize::from(link.reason != Reason::Assumed);
            all.push(Numbered { number, link, branch, ink });
        }
    }
    all
}

/// A grid with the numbers of its rows and columns, and some cells shaded.
pub fn board(grid: &Grid, shaded: CellSet, with_marks: bool) -> Drawing {
    let position = Variant::from(grid);
    let marks = if with_marks { position.open_candidates() } else { Vec::new() };
    of_position(&position, shaded.into(), &marks, |_| {})
}

/// Any position with the numbers of its rows and columns, some cells shaded, and these pencil marks.
/// `signs` draws what lies under its digits.
pub fn of_position(
    position: &Variant,
    shaded: Spots,
    marks: &[Marks],
    signs: impl FnOnce(&mut Sketch),
) -> Drawing {
    on_background(position, Spots::EMPTY, shaded, marks, signs)
}

/// As [`of_position`], with some more cells in a fainter shade.
pub fn on_background(
    position: &Variant,
    background: Spots,
    shaded: Spots,
    marks: &[Marks],
    signs: impl FnOnce(&mut Sketch),
) -> Drawing {
    let mut drawing = Drawing { size: SQUARE.at(9.0, 9.0), ..Drawing::default() };
    let mut sketch = Sketch::new(&mut drawing, SQUARE, position);
    sketch.names_of_lines(NUMBERS / 3.0, SMALL - 1.0);
    sketch.shade(background - shaded, BACKGROUND);
    sketch.grid(shaded, SHADE);
    signs(&mut sketch);
    sketch.digits();
    sketch.marks(marks);
    drawing
}

/// The grid once some singles have been taken, with the cells that they filled shaded.
pub fn after_singles(before: &Grid, singles: &[Step]) -> Drawing {
    let mut after = before.clone();
    for single in singles {
        single.apply(&mut after);
    }
    board(&after, after.digits().differences(before.digits()), false)
}

/// The position with a step drawn on it, as far as that is revealed.
pub fn draw(grid: &Grid, step: &Step, reveal: Reveal) -> Drawing {
    let shaded = Focus::of(step, grid, reveal).cells;
    if reveal < Reveal::All {
        let position = Variant::from(grid);
        return of_position(&position, shaded, &position.written_marks(), |_| {});
    }

    let position = Variant::from(grid);
    let mut legend = Vec::new();
    let signs = |sketch: &mut Sketch| legend = draw_signs(sketch.drawing, grid, step);
    let mut drawing = of_position(&position, shaded, &position.open_candidates(), signs);
    if !step.proof.branches().is_empty() {
        drawing.items.extend(arrows(grid, &step.proof, None));
        for Numbered { number, link, .. } in numbered(&step.proof) {
            if let Some(inner) = chain_within(link) {
                drawing.items.push(Item::Within(number, arrows(grid, inner, Some(INNER_INK))));
            }
        }
        legend.push((Sign::Arrow { is_strong: true }, "so true (strong link)".to_owned()));
        legend.push((Sign::Arrow { is_strong: false }, "so false (weak link)".to_owned()));
    }

    draw_legend(&mut drawing, &legend);
    drawing
}

/// Draws a sign behind each candidate that plays a part, and returns what each kind of sign means.
fn draw_signs(drawing: &mut Drawing, grid: &Grid, step: &Step) -> Vec<(Sign, String)> {
    let results = [
        (Sign::Placed, "place".to_owned(), step.placements.clone()),
        (Sign::Removed, "remove".to_owned(), step.eliminations.clone()),
    ];
    let parts = focus::parts(step, grid).into_iter().enumerate();
    let parts = parts
        .map(|(number, part)| (Sign::Part(Style::of_part(number)), part.name, part.candidates));
    let mut drawn = Vec::<Candidate>::new();
    let mut legend = Vec::new();
    for (sign, name, mut candidates) in results.into_iter().chain(parts) {
        candidates.retain(|candidate| !drawn.contains(candidate));
        for &candidate in &candidates {
            sign.draw(drawing, SQUARE.mark(candidate));
        }
        legend.extend((!candidates.is_empty()).then_some((sign, name)));
        drawn.extend(candidates);
    }

    legend
}

/// The proof of a link, if that is a chain of its own.
pub fn chain_within(link: &Link) -> Option<&Proof> {
    match &link.reason {
        Reason::Step(step) => Some(&step.proof).filter(|proof| !proof.branches().is_empty()),
        _ => None,
    }
}

/// The arrows to each link from its premises, with its number on the last of them. They have one `colour` if
/// that is given, and otherwise one for each case.
fn arrows(grid: &Grid, proof: &Proof, colour: Option<Rgb>) -> Vec<Item> {
    let mut items = Vec::new();
    let links = numbered(proof);
    let weight = if links.len() > MANY_LINKS { 0.55 } else { 1.0 };
    let marks =
        |cell: Cell| grid.candidates(cell).iter().map(move |digit| Candidate { cell, digit });
    let mut taken: Vec<Point> =
        Cell::all().flat_map(marks).map(|candidate| SQUARE.mark(candidate)).collect();
    let mut add = |number: usize, arrows: Vec<Arrow>| {
        let Some(last) = arrows.last() else { return };
        let mut layer = Drawing::default();
        for arrow in &arrows {
            arrow.draw(&mut layer, weight);
        }
        last.number(&mut layer, number, &mut taken);
        match colour {
            Some(_) => items.extend(layer.items),
            None => items.push(Item::Link(number, layer.items)),
        }
    };

    for &Numbered { number, link, branch, ink } in &links {
        // An inner step may rest on dozens of links, of which the latest stands for all.
        let is_inner = matches!(link.reason, Reason::Step(_));
        let premises = &link.premises[if is_inner { link.premises.len().max(1) - 1 } else { 0 }..];
        add(
            number,
            premises
                .iter()
                .filter_map(|&premise| arrow(&branch[premise], link, colour.unwrap_or(ink)))
                .collect(),
        );
    }

    if let Proof::Chain { links, closed: Some(_) } = proof {
        add(
            links.len(),
            Vec::from_iter(arrow(&links[links.len() - 1], &links[0], colour.unwrap_or(CHAIN_INK))),
        );
    }
    items
}

/// The shortest arrow from a candidate of one link to a candidate of another.
fn arrow(from: &Link, to: &Link, ink: Rgb) -> Option<Arrow> {
    let ends = (from.candidates())
        .flat_map(|one| to.candidates().map(move |other| (SQUARE.mark(one), SQUARE.mark(other))));
    let (start, end) = (ends.filter(|(start, end)| start != end))
        .min_by(|one, other| distance(one.0, one.1).total_cmp(&distance(other.0, other.1)))?;
    Some(Arrow::between(start, end, to.holds, ink))
}

fn draw_legend(drawing: &mut Drawing, legend: &[(Sign, String)]) {
    /// The room for a sign, and between lines.
    const SIGN: f32 = 30.0;
    const LINE: f32 = 26.0;
    let (right, mut y) = drawing.size;
    let mut x = right;
    for (sign, name) in legend {
        let width = SIGN + SMALL * (font::width(name, Face::Mark) + 0.8);
        if x + width > right {
            (x, y) = (NUMBERS, y + LINE);
        }
        sign.draw(drawing, (x + 12.0, y - 5.0));
        drawing.text(name, (x + SIGN, y), SMALL, Face::Mark);
        x += width;
    }

    drawing.size.1 = y + 6.0;
}
