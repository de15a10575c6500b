//! One grid as an SVG picture.
//!
//! ```
//! use sudoku::grid::Digits;
//! use sudoku::render::svg::Picture;
//!
//! let picture = Picture::new(Some("Rows & columns"))?.grid(&Digits::EMPTY.into());
//! assert!(picture.contains("Rows &amp; columns"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use super::picture::Picture;
