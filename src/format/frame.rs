//! The ASCII frame around a grid.

use anstyle::Style;

use crate::grid::{Cell, Grid};

/// What stands in one cell of a frame: ASCII text, and the style to print it in.
pub struct Label {
    pub text: String,
    pub style: Style,
}

impl From<String> for Label {
    fn from(text: String) -> Self {
        Self { text, style: Style::new() }
    }
}

/// A cell's digit, or a dot.
pub fn digit(grid: &Grid, cell: Cell) -> String {
    grid.digit(cell).map_or('.', |digit| digit.to_char()).into()
}

/// A cell's candidates or, if it has none, its digit or a dot.
pub fn candidates(grid: &Grid, cell: Cell) -> String {
    if grid.candidates(cell).is_empty() {
        digit(grid, cell)
    } else {
        grid.candidates(cell).to_string()
    }
}

/// The framed grid, each column as wide as its widest label.
pub fn draw<L: Into<Label>>(label: impl Fn(Cell) -> L) -> String {
    with_spacing(1, label)
}

/// The framed grid with no space around the labels, which bring their own.
pub fn draw_tight(label: impl Fn(Cell) -> Label) -> String {
    with_spacing(0, label)
}

fn with_spacing<L: Into<Label>>(spacing: usize, label: impl Fn(Cell) -> L) -> String {
    let labels: Vec<Label> = Cell::all().map(|cell| label(cell).into()).collect();
    let width = |column: usize| {
        labels[column..].iter().step_by(9).map(|label| label.text.len()).max().unwrap_or(0)
    };
    let widths: [usize; 9] = std::array::from_fn(width);
    let dashes: Vec<String> = widths
        .chunks(3)
        .map(|stack| "-".repeat(stack.iter().sum::<usize>() + 4 * spacing))
        .collect();
    let rule = format!("+{}+\n", dashes.join("+"));

    let mut text = rule.clone();
    for (cell, Label { text: label, style }) in Cell::all().zip(&labels) {
        text += if cell.column() % 3 == 0 { &"| "[..=spacing] } else { "" };
        text += &if style.is_plain() { label.clone() } else { format!("{style}{label}{style:#}") };
        text.extend(std::iter::repeat_n(' ', widths[cell.column()] - label.len() + spacing));
        text += if cell.column() == 8 { "|\n" } else { "" };
        text += if cell.index() % 27 == 26 { &rule } else { "" };
    }
    text
}
