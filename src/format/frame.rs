//! The ASCII frame around a grid.

use anstyle::Style;

use crate::grid::{Cell, Grid};
use crate::variant::Variant;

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

/// A classic grid in its frame, each column as wide as its widest label.
pub fn draw<L: Into<Label>>(label: impl Fn(Cell) -> L) -> String {
    let labels: Vec<Label> = Cell::all().map(|cell| label(cell).into()).collect();
    Frame { size: 9, box_rows: 3, box_columns: 3, spacing: 1 }.around(&labels)
}

/// The lines around a grid's boxes.
#[derive(Clone, Copy)]
pub struct Frame {
    size: usize,
    box_rows: usize,
    box_columns: usize,
    /// The spaces after each label. Labels that bring their own need none.
    pub spacing: usize,
}

impl Frame {
    /// The frame of a puzzle. Without boxes, it goes only around the whole.
    pub fn of(puzzle: &Variant) -> Self {
        let shape = &puzzle.shape;
        let (rows, columns) =
            shape.box_sides.filter(|_| shape.has_boxes()).unwrap_or((shape.size, shape.size));
        Self { size: puzzle.size(), box_rows: rows.into(), box_columns: columns.into(), spacing: 1 }
    }

    /// The labels of the cells in reading order, each column as wide as its widest.
    pub fn around(self, labels: &[Label]) -> String {
        let Self { size, box_rows, box_columns, spacing } = self;
        let width = |column: usize| {
            labels[column..].iter().step_by(size).map(|label| label.text.len()).max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..size).map(width).collect();
        let dashes =
            |stack: &[usize]| "-".repeat(stack.iter().sum::<usize>() + (box_columns + 1) * spacing);
        let rule =
            format!("+{}+\n", widths.chunks(box_columns).map(dashes).collect::<Vec<_>>().join("+"));

        let mut text = rule.clone();
        for (row, labels) in (1..).zip(labels.chunks(size)) {
            for (column, Label { text: label, style }) in labels.iter().enumerate() {
                if column % box_columns == 0 {
                    text += &"| "[..=spacing];
                }
                if style.is_plain() {
                    text += label;
                } else {
                    text += &format!("{style}{label}{style:#}");
                }
                text.extend(std::iter::repeat_n(' ', widths[column] - label.len() + spacing));
            }
            text += "|\n";
            if row % box_rows == 0 {
                text += &rule;
            }
        }

        text
    }
}
