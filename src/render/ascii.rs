//! Framed boards for a terminal. Colour only ever repeats what the characters already say.
//!
//! ```

//! use sudoku::render::ascii::{self, Ink};
//! use sudoku::variant::Spot;
//!
//! let position = "1234341221434321".parse()?;
//! let corner = ["r1c1".parse::<Spot>()?].into_iter().collect();
//! assert!(ascii::marked(&position, corner, Ink::Plain).contains("|[1] 2 |"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use anstyle::{AnsiColor, Style};

use super::Focus;
use crate::format::frame::{self, Frame, Label};
use crate::format::{AnyPuzzle, Format};
use crate::grid::Grid;
use crate::variant::{Marks, Spot, Spots, Variant, digits};

/// What the marks on [`step`]'s board mean.
pub const STEP_KEY: &str = "[ ] the pattern, - candidates to remove, = the digit to place";

/// Whether to add ANSI colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// Plain text.
    Plain,
    /// Text with colours.
    Color,
}

impl Ink {
    fn label(self, text: String, style: Style) -> Label {
        Label { text, style: if self == Self::Color { style } else { Style::new() } }
    }
}

/// The framed grid, as [`Format::Grid`] writes it. In colour, givens
/// are bold.
pub fn grid(grid: &Grid, ink: Ink) -> String {
    let entries = grid.entries();
    frame::draw(|cell| {
        let style = match grid.digit(cell) {
            None => Style::new(),
            Some(_) if entries.contains(cell) => AnsiColor::Cyan.on_default(),
            Some(_) => Style::new().bold(),
        };
        ink.label(frame::digit(grid, cell), style)
    })
}

/// Any puzzle as [`Format::Grid`] writes it, which for a classic one is [`grid`].
pub fn puzzle(puzzle: &AnyPuzzle, ink: Ink) -> String {
    match puzzle.classic() {
        Some(classic) => grid(&classic.grid(), ink),
        None => Format::Grid.write_any(puzzle).unwrap_or_default(),
    }
}

/// The digits of a position, with brackets around some cells.
pub fn marked(position: &Variant, cells: Spots, ink: Ink) -> String {
    let label = |cell: Spot| match position.symbols.name(position.values.get(cell)) {
        digit if cells.contains(cell) => {
            ink.label(format!("[{digit}]"), AnsiColor::Red.on_default().bold())
        }
        digit => format!(" {digit} ").into(),
    };
    let mut frame = Frame::of(position);
    frame.spacing = 0;
    frame.around(&position.shape.spots().map(label).collect::<Vec<_>>())
}

/// The pencil marks, with a step marked on them as [`STEP_KEY`] says. A lone candidate is in
/// parentheses, so that it does not pass for a placed digit.
pub fn step(position: &Variant, focus: &Focus, ink: Ink) -> String {
    let written = |marks: Marks| {
        digits(marks).map(|digit| position.symbols.character(digit)).collect::<String>()
    };
    let suffix = |sign: char, marks: Marks| {
        if marks == 0 { String::new() } else { format!("{sign}{}", written(marks)) }
    };

    let mut labels = Vec::new();
    for (cell, marks) in position.shape.spots().zip(position.open_candidates()) {
        let placed = Focus::digits(&focus.placements, cell);
        let gone = Focus::digits(&focus.eliminations, cell);
        let is_filled = position.values.get(cell) != 0;
        let kept = match marks.count_ones() {
            _ if placed | gone != 0 => written(marks & !gone),
            0 => ".".to_owned(),
            1 if !is_filled => format!("({})", written(marks)),
            _ => written(marks),
        };
        let text = kept + &suffix('-', gone) + &suffix('=', placed);

        let in_pattern = focus.cells.contains(cell);
        let style = if gone != 0 {
            AnsiColor::Red.on_default().bold()
        } else if in_pattern || placed != 0 {
            AnsiColor::Green.on_default().bold()
        } else if is_filled {
            Style::new().bold()
        } else {
            Style::new()
        };
        labels.push(
            ink.label(if in_pattern { format!("[{text}]") } else { format!(" {text}") }, style),
        );
    }

    Frame::of(position).around(&labels)
}
