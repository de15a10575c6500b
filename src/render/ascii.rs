//! Framed boards for a terminal. Colour only ever repeats what the characters already say.
//!
//! ```
//! use sudoku::grid::{Cell, Digits};
//! use sudoku::render::ascii::{self, Ink};
//!
//! let corner: Cell = "r1c1".parse()?;
//! assert!(ascii::marked(&Digits::EMPTY.into(), corner.into(), Ink::Plain).contains("|[.] ."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use anstyle::{AnsiColor, Style};

use super::Focus;
use crate::format::frame::{self, Label};
use crate::grid::{CellSet, DigitSet, Grid};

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

/// The framed grid, as [`Format::Grid`](crate::format::Format::Grid) writes it. In colour, givens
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

/// The grid with brackets around some cells.
pub fn marked(grid: &Grid, cells: CellSet, ink: Ink) -> String {
    frame::draw_tight(|cell| match frame::digit(grid, cell) {
        digit if cells.contains(cell) => {
            ink.label(format!("[{digit}]"), AnsiColor::Red.on_default().bold())
        }
        digit => format!(" {digit} ").into(),
    })
}

/// The pencil marks, with a step marked on them as [`STEP_KEY`] says. A lone candidate is in
/// parentheses, so that it does not pass for a placed digit.
pub fn step(grid: &Grid, focus: &Focus, ink: Ink) -> String {
    frame::draw(|cell| {
        let (placed, gone) =
            (Focus::digits(&focus.placements, cell), Focus::digits(&focus.eliminations, cell));
        let suffix = |sign: char, digits: DigitSet| {
            if digits.is_empty() { String::new() } else { format!("{sign}{digits}") }
        };
        let kept = if !(placed | gone).is_empty() {
            (grid.candidates(cell) - gone).to_string()
        } else if grid.candidates(cell).len() == 1 {
            format!("({})", grid.candidates(cell))
        } else {
            frame::candidates(grid, cell)
        };
        let text = kept + &suffix('-', gone) + &suffix('=', placed);
        let in_pattern = focus.cells.contains(cell);
        let style = match () {
            () if !gone.is_empty() => AnsiColor::Red.on_default().bold(),
            () if in_pattern || !placed.is_empty() => AnsiColor::Green.on_default().bold(),
            () if grid.digit(cell).is_some() => Style::new().bold(),
            () => Style::new(),
        };
        ink.label(if in_pattern { format!("[{text}]") } else { format!(" {text}") }, style)
    })
}
