//! From text to records. [`Window`] holds the text, and [`Parser`] hands it to the dialects.

// These formats have parsers that say where a record is, and `fields` then finds its puzzle.
mod fields;
mod json;
mod markup;
mod table;

// These are the dialects of loose text.
mod cells;
mod code;
mod forms;
mod game;
mod grid;
mod lines;
mod loose;
mod strays;

mod answer;
mod found;
mod parser;
mod syntax;
mod text;

pub use found::Skipped;
pub use parser::Parser;
pub use text::cursor::Pending;
pub use text::window::Window;
