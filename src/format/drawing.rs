//! A pattern of cells, drawn with no digits.

use crate::grid::{Cell, CellSet};

/// The marked cells of a drawing: 81 of `x`, `X` or `#` for a mark and `.`, `0` or `_` for none,
/// with any frame and title.
pub fn drawing(bytes: &[u8]) -> Option<CellSet> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let is_mark = |symbol: char| matches!(symbol, 'x' | 'X' | '#');
    let is_cell = |symbol: &char| is_mark(*symbol) || matches!(symbol, '.' | '0' | '_' | '\u{b7}');
    let is_row =
        |line: &&str| line.chars().all(|symbol| is_cell(&symbol) || !symbol.is_alphanumeric());
    let marks: Vec<bool> = text
        .split(['\n', '\r'])
        .filter(is_row)
        .flat_map(str::chars)
        .filter(is_cell)
        .map(is_mark)
        .collect();
    (marks.len() == 81).then(|| Cell::all().filter(|cell| marks[cell.index()]).collect())
}
