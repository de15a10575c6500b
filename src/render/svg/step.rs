//! A step on a numbered grid, with its legend. Digits are drawn last, with a white edge, so that
//! nothing covers them.

use svg::Node;
use svg::node::element::{Group, Rectangle};

use super::marks::{self, CHAIN_INK, Sign, Style};
use super::{LEADING, NUMBERS, SMALL, label, text};
use crate::grid::{Candidate, Grid};
use crate::logic::{Link, Proof, Reason, Step};
use crate::render::picture::{Face, Square};
use crate::render::{Focus, Reveal, focus};

/// More arrows than this hide more than they show.
const MOST_ARROWS: usize = 48;

/// The drawing, and how far down it reaches.
pub fn draw(square: Square, grid: &Grid, step: Option<(&Step, Reveal)>) -> (Group, f32) {
    let mut drawing = numbers(square);
    for cell in step.map(|(step, reveal)| Focus::of(step, grid, reveal)).unwrap_or_default().cells {
        let (x, y) = square.at(cell.column() as f32, cell.row() as f32);
        let shade = Rectangle::new()
            .set("x", x)
            .set("y", y)
            .set("width", square.unit())
            .set("height", square.unit());
        drawing.append(shade.set("fill", "#fef9e2"));
    }
    square.draw_lines(&mut drawing);
    let shown = step.filter(|(_, reveal)| *reveal == Reveal::All).map(|(step, _)| step);
    let legend = shown.map(|step| draw_proof(&mut drawing, square, grid, step)).unwrap_or_default();
    let mut digits = Group::new()
        .set("stroke", "white")
        .set("stroke-width", 3)
        .set("stroke-linejoin", "round")
        .set("paint-order", "stroke");
    square.draw_digits(&mut digits, grid, shown.is_some() || grid.has_marks());
    drawing.append(digits);
    let bottom = draw_legend(&mut drawing, square, &legend);
    (drawing, bottom)
}

fn numbers(square: Square) -> Group {
    let mut numbers = Group::new();
    for line in 0..9_u8 {
        let ((x, y), (left, top)) =
            (square.at(f32::from(line) + 0.5, f32::from(line) + 0.5), square.corner);
        numbers.append(text(
            &format!("c{}", line + 1),
            (x, top - NUMBERS / 2.0),
            SMALL - 1.0,
            Face::Mark,
        ));
        numbers.append(text(
            &format!("r{}", line + 1),
            (left - NUMBERS + 2.0, y + 5.0),
            SMALL - 1.0,
            Face::Mark,
        ));
    }
    numbers
}

/// Draws arrows and signs, and returns what each kind of sign means.
fn draw_proof(
    drawing: &mut Group,
    square: Square,
    grid: &Grid,
    step: &Step,
) -> Vec<(Sign, String)> {
    let arrows = arrows(&step.proof);
    for &(from, to, ink) in &arrows {
        let ends = from.candidates().flat_map(|one| {
            to.candidates().map(move |other| (square.mark(one), square.mark(other)))
        });
        let apart = ends.filter(|(start, end)| start != end);
        if let Some((start, end)) = apart.min_by(|one, other| {
            marks::distance(one.0, one.1).total_cmp(&marks::distance(other.0, other.1))
        }) {
            drawing.append(marks::arrow(start, end, to.holds, ink));
        }
    }
    let results = [
        (Sign::Placed, "place".to_owned(), step.placements.clone()),
        (Sign::Removed, "remove".to_owned(), step.eliminations.clone()),
    ];
    let parts = focus::parts(step, grid).into_iter().enumerate();
    let parts = parts
        .map(|(number, part)| (Sign::Part(Style::of_part(number)), part.name, part.candidates));
    let (mut drawn, mut legend) = (Vec::<Candidate>::new(), Vec::new());
    for (sign, name, mut candidates) in results.into_iter().chain(parts) {
        candidates.retain(|candidate| !drawn.contains(candidate));
        for &candidate in &candidates {
            drawing.append(sign.at(square.mark(candidate)));
        }
        legend.extend((!candidates.is_empty()).then_some((sign, name)));
        drawn.extend(candidates);
    }
    for (is_strong, name) in [(true, "strong link"), (false, "weak link")] {
        legend.extend(
            arrows
                .iter()
                .any(|(_, to, _)| to.holds == is_strong)
                .then(|| (Sign::Arrow { is_strong }, name.to_owned())),
        );
    }
    legend
}

/// Each link's premise, the link, and the colour of its branch.
fn arrows(proof: &Proof) -> Vec<(&Link, &Link, &'static str)> {
    let mut arrows = Vec::new();
    for (number, links) in proof.branches().iter().enumerate() {
        let ink = if matches!(proof, Proof::Cases { .. }) {
            Style::of_part(number).ink
        } else {
            CHAIN_INK
        };
        for link in links.iter().filter(|link| !matches!(link.reason, Reason::Step(_))) {
            arrows.extend(link.premises.iter().map(|&premise| (&links[premise], link, ink)));
        }
    }
    if let Proof::Chain { links, closed: Some(_) } = proof {
        arrows.push((&links[links.len() - 1], &links[0], CHAIN_INK));
    }
    if arrows.len() > MOST_ARROWS { Vec::new() } else { arrows }
}

/// Returns how far down it reaches.
fn draw_legend(drawing: &mut Group, square: Square, legend: &[(Sign, String)]) -> f32 {
    /// The room for a sign, and for one letter of its name.
    const SIGN: f32 = 30.0;
    const LETTER: f32 = 0.52 * SMALL;
    let (right, mut y) = square.at(9.0, 9.0);
    let mut x = right;
    for (sign, name) in legend {
        let width = SIGN + LETTER * (name.len() + 1) as f32;
        if x + width > right {
            (x, y) = (square.corner.0, y + LEADING + 4.0);
        }
        drawing.append(sign.at((x + 12.0, y - 5.0)));
        drawing.append(label(name, (x + SIGN, y)));
        x += width;
    }
    y + 4.0
}
