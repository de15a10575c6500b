//! The arrays that have the shape of one grid: 81 cells, nine rows, or a list of cells.

use super::tree::Node;
use crate::format::error::Cause;
use crate::format::read::cells::{self, Listed};
use crate::format::read::syntax::nested::{self, List, MANY_CELLS};
use crate::format::read::syntax::symbol::{Token, Value};
use crate::format::read::text::passage::Passage;
use crate::format::{Format, Record};

/// The most bytes of a string that is one cell, such as `"None"`, with its quotes.
const LONGEST_CELL: usize = 6;

/// The grid of an array, if it was meant as one.
pub fn grid(array: &Node, passage: &Passage) -> Option<Record> {
    if let Some(list) = cell_list(array) {
        return nested::flat(passage, &list, Format::Line);
    }
    if is_one_hot(array) {
        return Some(Err(passage.fault_at(Cause::OneHot, array.span())));
    }
    if let Some(rows) = array.children.iter().map(row).collect::<Option<Vec<_>>>() {
        let as_rows = || nested::of_rows(passage, array.span(), &rows, Format::Line);
        return cells::of_triples(passage, &rows).or_else(as_rows);
    }
    cell_objects(array).map(|list| cells::puzzle(passage, &list))
}

/// An array of numbers, nulls and short strings.
fn cell_list(array: &Node) -> Option<List> {
    let token = |item: &Node| {
        let longest = if item.is_string() { LONGEST_CELL } else { MANY_CELLS };
        (item.written.len() <= longest && !item.is_container())
            .then(|| Token { value: Value::of(item.text().trim()), span: item.span() })
    };
    let tokens = array.children.iter().map(token).collect::<Option<_>>()?;
    Some(List { span: array.span(), tokens })
}

/// An array of a few cells, or a string with a character for each.
pub fn row(item: &Node) -> Option<List> {
    let list = if item.is_string() {
        List::of_characters(&item.text(), item.span())
    } else {
        cell_list(item).filter(|_| item.is_array())?
    };
    (list.tokens.len() < MANY_CELLS).then_some(list)
}

/// Whether an array has a zero or a one for each digit of each cell, and perhaps for the blank.
fn is_one_hot(array: &Node) -> bool {
    fn flags(node: &Node) -> Option<usize> {
        match node.written {
            b"0" | b"1" | b"0.0" | b"1.0" | b"true" | b"false" => Some(1),
            _ if node.is_array() => node.children.iter().map(flags).sum(),
            _ => None,
        }
    }
    matches!(flags(array), Some(729 | 810))
}

/// Objects that are each a cell: they name their places, or there are 81 of them, in a list or in
/// rows.
fn cell_objects(array: &Node) -> Option<Vec<Listed>> {
    let mut list = Vec::new();
    for item in &array.children {
        for cell in if item.is_array() { &item.children } else { std::slice::from_ref(item) } {
            // A cell's members are short, and a record's puzzle is not.
            let is_long = |member: &Node| member.is_string() && member.written.len() >= MANY_CELLS;
            if !cell.is_object() || cell.children.iter().any(is_long) {
                return None;
            }
            let mut listed = Listed { span: cell.span(), ..Listed::default() };
            for member in &cell.children {
                listed.set(&member.name, &member.text());
            }
            list.push(listed);
        }
    }

    let are_digits = list.iter().all(|cell| cell.digit <= 9);
    if list.len() == 81 && are_digits && !list.iter().any(Listed::has_place) {
        for (place, cell) in (0..).zip(&mut list) {
            (cell.row, cell.column) = (Some(place / 9), Some(place % 9));
        }
    }

    cells::is_list(&list).then_some(list)
}
