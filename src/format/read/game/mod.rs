//! The `game` dialect: other programs' saves and links, with their givens, entries and pencil
//! marks.

mod links;
mod position;
mod saves;
mod sections;

pub use links::{is_variant, packed};
pub use position::{played, read_position};
pub use saves::{is_move, only_saved, opens_save, read_rest};
pub use sections::{Sections, section_name};
