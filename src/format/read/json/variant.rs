//! The JSON values that hold a puzzle of another size or other rules.

use super::tree::Node;
use crate::format::read::found::Context;
use crate::format::read::syntax::names;
use crate::format::read::variants::is_sure;
use crate::format::variant::{self, Fault, Parsed, plain, typed};

/// The puzzle of f-puzzles' or SudokuMaker's JSON, of our own, or of a plain grid that is not 9x9.
pub fn read(node: &Node, context: Context) -> Option<Result<Parsed, Fault>> {
    for member in node.children.iter().filter(|_| node.is_object()) {
        let has_cells = || {
            member
                .children
                .first()
                .and_then(|row| row.children.first())
                .is_some_and(Node::is_object)
        };
        if member.name == "formatVersion" || member.name == "grid" && has_cells() {
            return variant::from_json(&serde_json::from_slice(node.written).ok()?);
        }
        if member.name == "variant" && member.written.starts_with(b"\"[variant]") {
            let text = member.text();
            return Some(
                typed::read((1..).zip(text.lines()).skip(1))
                    .map(Parsed::from)
                    .map_err(|(_, fault)| fault),
            );
        }
    }
    let is_named = |member: &&Node| {
        context
            .options
            .column
            .as_ref()
            .map_or_else(|| names::is_puzzle(&member.name), |own| *own == member.name)
    };
    let grid = if node.is_object() { node.children.iter().find(is_named)? } else { node };
    let side = grid.children.len();
    let is_square = grid.is_array()
        && side != 9
        && grid.children.iter().all(|row| row.is_array() && row.children.len() == side);
    let is_line = grid.is_string() && grid.written.len() != 83;
    if !context.options.takes_variants || !is_square && !is_line {
        return None;
    }
    let told = context.options.shape.as_ref();
    let cell = |cell: &Node| plain::value(&cell.text());
    let values = if is_square {
        grid.children.iter().flat_map(|row| &row.children).map(cell).collect()
    } else {
        plain::values(&grid.text())
    };
    let is_clear = |own: &_| {
        told.is_some() || is_square && side < 8 || is_sure(own) && (is_square || node.is_object())
    };
    plain::grid(values?, told).filter(is_clear).map(|own| Ok(own.into()))
}
