//! Killers and jigsaws as programs store them, in JSON or a cage to a line.
//!
//! There is no list of dialects. Every way to take the numbers is tried, and the reading is the one whose cages
//! or regions tile a grid. Rows come before columns.

mod json;
mod tiling;

pub use self::json::read as read_json;
use self::tiling::{Listing, Token};
use crate::variant::Variant;

/// The killer whose cages are these lines, with no digits.
pub fn read_lines(lines: &[&str]) -> Option<Variant> {
    let listings: Vec<Listing> =
        lines.iter().map(|line| Listing { sum: None, tokens: tokens(line) }).collect();
    tiling::only(tiling::killers(&listings))
}

/// Whether a line could list a cage, as no row of a classic grid does.
pub fn may_list_a_cage(line: &str) -> bool {
    /// A cage of 16 cells takes this many characters, at eight to a cell.
    const LONGEST: usize = 160;
    /// So many figures in a row are a puzzle or a hash. Millions of lines are turned away by this.
    const LONG_NUMBER: usize = 40;
    let is_figure = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    let has_long_number =
        || line.as_bytes().split(|byte| !is_figure(byte)).any(|run| run.len() >= LONG_NUMBER);
    line.len() <= LONGEST && !has_long_number() && (2..=34).contains(&tokens(line).len())
}

/// The empty grid whose regions have these labels, one to a character.
pub fn read_map(labels: &str) -> Option<Variant> {
    let labels: Vec<String> = labels.chars().map(String::from).collect();
    tiling::jigsaw(&tiling::parts_of(&labels)?)
}

/// A grid's digits under the cages or the regions of a `layout`, if they are of one size.
pub fn combined(grid: &Variant, layout: &Variant) -> Option<Variant> {
    let mut puzzle = (grid.size() == layout.size()).then(|| grid.clone())?;
    if layout.rules.is_empty() {
        puzzle.shape = layout.shape.clone();
    }
    puzzle.rules.extend(layout.rules.iter().cloned());
    Some(puzzle)
}

/// The numbers and the names of cells in a text. Words such as `cage` and `sum` are passed over.
fn tokens(text: &str) -> Vec<Token> {
    let words = text.split(|symbol: char| !symbol.is_ascii_alphanumeric());
    words.filter_map(Token::of).collect()
}
