//! Grids and steps for people to look at: ASCII boards, English sentences, SVG, PNG, PDF and web pages.
//!
//! ```
//! use sudoku::grid::Digits;
//! use sudoku::render::{Reveal, ascii, sentence, svg};
//! use sudoku::solve::Solver;
//!
//! let puzzle: Digits = "..1.78......9..2..7.4.2.6......47..3.1.....8.5..86......3.8.7.5..2..5......31.4..".parse()?;
//! let solver = Solver::new(puzzle.into())?;
//! let step = &solver.hint()[0];
//!
//! assert_eq!(sentence::describe(step, Reveal::Where), "Look at box 8.");
//! assert!(ascii::grid(solver.grid(), ascii::Ink::Plain).contains("| . . 1 | . 7 8 | . . . |"));
//! assert!(svg::Picture::new(None)?.step(solver.grid(), step, Reveal::All).contains("only r8c4"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod ascii;
mod drawing;
mod eureka;
mod file;
mod focus;
mod font;
pub mod histogram;
pub mod html;
mod paragraph;
pub mod pdf;

pub use crate::variant::scene;
pub mod sentence;
mod sketch;
mod square;
mod step;
pub mod svg;
mod teller;

pub use focus::Focus;
pub use font::TitleError;
pub use paragraph::paragraph;
pub use teller::{Teller, runs};

/// How much of a step to give away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reveal {
    /// Only the region to look at.
    Where,
    /// The region and the technique.
    How,
    /// The reasoning and its result.
    #[default]
    All,
}
