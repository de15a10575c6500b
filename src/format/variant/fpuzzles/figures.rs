//! A scene's figures as drawings of f-puzzles, for the clues that SudokuPad would not draw by itself.

use serde_json::{Value, json};

use super::write::names;
use crate::variant::Spot;
use crate::variant::scene::{Badge, Figure, Line, Scene};

const BLACK: &str = "#000000";
const WHITE: &str = "#FFFFFF";
const GREY: &str = "#C8C8C8";
const DARK: &str = "#808080";

/// A drawing, and the key that it goes under.
pub type Piece = (&'static str, Value);

/// All that a scene has.
pub fn whole(scene: &Scene) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = scene
        .shaded
        .iter()
        .map(|cell| shape("rectangle", &[cell], 1.0, "#C8C8C866", "#00000000"))
        .collect();
    pieces.extend(scene.figures.iter().flat_map(figure));
    pieces
}

/// Only the tags by which the rules in words speak of a scene's clues.
pub fn tags(scene: &Scene) -> Vec<Piece> {
    let is_a_tag = |figure: &&Figure| {
        matches!(figure, Figure::Label(..) | Figure::Tag(..) | Figure::Digits(..))
    };
    scene.figures.iter().filter(is_a_tag).flat_map(figure).collect()
}

fn figure(figure: &Figure) -> Vec<Piece> {
    match figure {
        Figure::Cage(cells, label) => vec![cage(&Vec::from_iter(*cells), label)],
        Figure::Outline(cells) => vec![cage(&Vec::from_iter(*cells), "")],
        Figure::Line(cells, Line::Wide(colour)) => vec![line(cells, &hex(*colour), 0.45)],
        Figure::Line(cells, Line::Narrow(colour)) => vec![line(cells, &hex(*colour), 0.2)],
        Figure::Line(cells, Line::Diagonal) => vec![line(cells, "#34BBE6", 0.08)],
        Figure::Line(cells, Line::Thermo) => {
            vec![line(cells, GREY, 0.55), shape("circle", &cells[..1], 0.8, GREY, GREY)]
        }
        Figure::Line(cells, Line::HollowThermo) => {
            vec![
                line(cells, GREY, 0.55),
                line(cells, WHITE, 0.28),
                shape("circle", &cells[..1], 0.8, "#FFFFFF00", DARK),
            ]
        }
        Figure::Arrow(pill, shaft) => {
            let mut pieces = vec![line(&[&pill[..], shaft].concat(), DARK, 0.1)];
            pieces.extend(pill.iter().map(|&cell| badge(&[cell], Badge::Ring, 0.8)));
            pieces
        }
        Figure::InCell(cell, mark) => vec![badge(&[*cell], *mark, 0.75)],
        Figure::OnSide(cells, Badge::Chevrons { .. }, _) => {
            let sign = match cells[0].step_to(cells[1]) {
                (0, 1..) => ">",
                (0, _) => "<",
                (1.., _) => "\u{2228}",
                _ => "\u{2227}",
            };
            vec![text(names(cells), sign, 0.6)]
        }
        Figure::OnSide(cells, mark, number) => {
            vec![badge(cells, *mark, 0.3), text(names(cells), number, 0.3)]
        }
        Figure::OnCorner(cells, digits) => {
            vec![badge(cells, Badge::Ring, 0.6), text(names(cells), digits, 0.35)]
        }
        Figure::Digits(cell, label) | Figure::Tag(cell, label) => {
            vec![text(names(&[*cell]), label, 0.35)]
        }
        Figure::Label(cells, label) => vec![text(names(cells), label, 0.35)],
        Figure::Outside(first, (down, across), label) => {
            let place = format!(
                "R{}C{}",
                i32::from(first.row()) + 1 - down,
                i32::from(first.column()) + 1 - across
            );
            let arrows = [["\u{2196}", "", "\u{2197}"], [""; 3], ["\u{2199}", "", "\u{2198}"]];
            let arrow = arrows[(down + 1) as usize][(across + 1) as usize];
            vec![text(vec![place], &format!("{label}{arrow}"), 0.7)]
        }
    }
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

fn cage(cells: &[Spot], label: &str) -> Piece {
    ("cage", json!({"cells": names(cells), "value": label, "outlineC": BLACK, "fontC": BLACK}))
}

fn line(cells: &[Spot], colour: &str, width: f64) -> Piece {
    ("line", json!({"lines": [names(cells)], "outlineC": colour, "width": width}))
}

fn text(cells: Vec<String>, text: &str, size: f64) -> Piece {
    ("text", json!({"cells": cells, "value": text, "fontC": BLACK, "size": size}))
}

fn shape(key: &'static str, cells: &[Spot], side: f64, fill: &str, border: &str) -> Piece {
    (
        key,
        json!({"cells": names(cells), "baseC": fill, "outlineC": border, "fontC": BLACK, "width": side, "height": side}),
    )
}

fn badge(cells: &[Spot], badge: Badge, side: f64) -> Piece {
    let is_large = cells.len() == 1;
    match badge {
        Badge::Disc if is_large => shape("circle", cells, side, "#C8C8C899", GREY),
        Badge::Disc => shape("circle", cells, side, BLACK, BLACK),
        Badge::Ring | Badge::Numbers => shape("circle", cells, side, WHITE, DARK),
        Badge::Square => shape("rectangle", cells, side, "#C8C8C899", GREY),
        Badge::Diamond => {
            let (key, mut square) = shape("rectangle", cells, 0.6, WHITE, DARK);
            square["angle"] = json!(45);
            (key, square)
        }
        Badge::Chevrons { is_inward } => {
            text(names(cells), if is_inward { "min" } else { "max" }, 0.35)
        }
        Badge::Text(letters) => text(names(cells), letters, 0.6),
    }
}
