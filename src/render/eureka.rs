//! The notation of players' forums.

use crate::grid::{Cell, CellSet};
use crate::logic::{Link, Reason};

/// Cells in few characters: `r1c23`, `r27c4`, or `r1c23,r2c1` where they are not all crossings of
/// some lines.
pub fn cells(cells: CellSet) -> String {
    let numbers = |part: CellSet, of: fn(Cell) -> usize| -> String {
        (0..9)
            .filter(|&line| part.iter().any(|cell| of(cell) == line))
            .map(|line| (line + 1).to_string())
            .collect()
    };

    // Rows that have the same columns are named together.
    let mut groups: Vec<(String, String)> = Vec::new();
    for row in 0..9 {
        let part: CellSet = cells.iter().filter(|cell| cell.row() == row).collect();
        let rows = numbers(part, Cell::row);
        let columns = numbers(part, Cell::column);
        match groups.iter_mut().find(|group| group.1 == columns) {
            Some(group) => group.0 += &rows,
            None => groups.extend((!part.is_empty()).then_some((rows, columns))),
        }
    }

    groups.iter().map(|(rows, columns)| format!("r{rows}c{columns}")).collect::<Vec<_>>().join(",")
}

/// A chain, with `=` for each strong link and `-` for each weak one. A set lists last the digit
/// that it passes on.
pub fn chain(links: &[Link]) -> String {
    let strong = |[from, to]: &[Link; 2]| match to.reason {
        Reason::Set { cells: set, digits } => {
            format!("({}={}{}){}", from.digit, digits - from.digit - to.digit, to.digit, cells(set))
        }
        _ if from.digit == to.digit => {
            format!("({}){}={}", from.digit, cells(from.cells), cells(to.cells))
        }
        _ => format!("({}={}){}", from.digit, to.digit, cells(from.cells)),
    };
    links.as_chunks().0.iter().map(strong).collect::<Vec<_>>().join(" - ")
}
