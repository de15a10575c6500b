//! From bytes to records: [`Window`] holds the text, [`Parser`] picks a dialect, and the dialect
//! reads strictly.

// The dialects.
mod cells;
mod code;
mod game;
mod grid;
mod json;
mod lines;
mod markup;
mod table;

mod findings;
mod parser;
mod syntax;
mod text;

pub use findings::Skipped;
pub use parser::Parser;
pub use text::cursor::Pending;
pub use text::window::Window;
