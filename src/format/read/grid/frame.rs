//! Where a grid that is not 9x9 lies among its rows, which may have a header, an index, notes and
//! empty fields around it.

use crate::format::read::syntax::row::counts_up;
use crate::format::read::syntax::sized::Written;

/// The sizes that a plain grid may have without being told: those with boxes.
pub const SIZES: [usize; 8] = [4, 6, 8, 10, 12, 14, 15, 16];

#[derive(Clone, Copy)]
pub struct Window {
    pub top: usize,
    pub left: usize,
    pub side: usize,
    /// Whether more rows of cells stand below it.
    pub is_followed: bool,
}

pub enum Framed {
    Grid(Window),
    /// A grid could lie in several places.
    Ambiguous,
    /// The rows are those of a 9x9 grid.
    Nine,
    None,
}

/// Whether some tokens number or name the rows or the columns, after at most a corner.
pub fn is_header(cells: &[Written]) -> bool {
    let written: Vec<Written> =
        cells.iter().copied().filter(|&cell| cell != Written::Empty).collect();
    let Some((&corner, rest)) = written.split_first() else { return false };
    let names = if corner == Written::Other { rest } else { &written };
    let number = |cell: &Written| match *cell {
        Written::Letter(worth, _)
            if names[0] != Written::Number(0) && names[0] != Written::Number(1) =>
        {
            Some(usize::from(worth - 10))
        }
        _ => cell.worth().map(usize::from),
    };
    names.len() >= 3
        && (counts_up(names.iter().map(number)) || names.iter().all(|&cell| cell == Written::Other))
}

/// Finds the first grid. Rows that are `padded` may have empty fields at their ends. With `is_cut`,
/// more rows follow these.
pub fn find(rows: &[&[Written]], is_padded: bool, told: Option<usize>, is_cut: bool) -> Framed {
    let is_written = |cell: &Written| *cell != Written::Empty;
    let Some(first) = rows.iter().position(|row| row.iter().any(is_written)) else {
        return Framed::None;
    };
    let below_header = is_header(rows[first]).then_some(first + 1);
    let beside_index = |top: usize| {
        let left = rows[top..].iter().filter_map(|row| row.iter().position(is_written)).min()?;
        let column: Vec<Written> =
            rows[top..].iter().filter_map(|row| row.get(left).copied()).collect();
        is_header(&column).then_some(left + 1)
    };

    // A grid's own first row may count up, or its first column, but hardly both.
    let corners = [
        below_header.and_then(|top| Some((top, beside_index(top)?))),
        Some((0, 0)),
        below_header.map(|top| (top, 0)),
        beside_index(0).map(|left| (0, left)),
    ];
    for (top, left) in corners.into_iter().flatten() {
        let inner: Vec<&[Written]> =
            rows[top..].iter().map(|row| row.get(left..).unwrap_or_default()).collect();
        match within(&inner, is_padded, told, is_cut) {
            Framed::Grid(window) => {
                return Framed::Grid(Window {
                    top: top + window.top,
                    left: left + window.left,
                    ..window
                });
            }
            Framed::None => {}
            other => return other,
        }
    }

    Framed::None
}

/// The grid among rows that have no header and no index.
fn within(rows: &[&[Written]], is_padded: bool, told: Option<usize>, is_cut: bool) -> Framed {
    let has_cell = |row: &&[Written]| row.iter().any(|cell| cell.is_cell());
    let (Some(top), Some(bottom)) =
        (rows.iter().position(has_cell), rows.iter().rposition(has_cell))
    else {
        return Framed::None;
    };
    let room = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    if !is_padded && rows.iter().any(|row| row.len() != room) {
        return Framed::None;
    }

    let left =
        rows.iter().filter_map(|row| row.iter().position(|cell| cell.is_cell())).min().unwrap_or(0);
    let right = rows
        .iter()
        .filter_map(|row| row.iter().rposition(|cell| cell.is_cell()))
        .max()
        .unwrap_or(0);
    let height = bottom + 1 - top;
    let width = right + 1 - left;

    let is_whole = |row: &&[Written]| {
        row.get(left..=right).is_some_and(|cells| !cells.contains(&Written::Empty))
    };
    let writes_blanks = rows.iter().copied().filter(has_cell).all(|row| is_whole(&row));
    let highest = rows.iter().flat_map(|row| row.iter()).filter_map(|cell| cell.worth()).max();
    let could_be_nine =
        !writes_blanks && matches!((rows.len(), room), (8..=10, 9 | 10)) && highest <= Some(9);
    if told.is_none() && (width == 9 && highest <= Some(9) || could_be_nine) {
        return Framed::Nine;
    }

    for side in told.map_or(SIZES.to_vec(), |side| vec![side]) {
        let has_large_digit =
            side < 9 && matches!(highest, Some(highest @ ..=9) if usize::from(highest) > side);
        let is_too_small = width > side || has_large_digit && !writes_blanks;
        if is_too_small || side > room || side > rows.len() || writes_blanks && width != side {
            continue;
        }
        // The places from which a run of `side` covers from `first` to `last`, within `room`.
        let starts = |first: usize, last: usize, room: usize| {
            (last + 1).saturating_sub(side)..first.min(room - side) + 1
        };
        let lefts = starts(left, right, room);
        let is_followed = height > side;
        let tops = if is_followed { top..top + 1 } else { starts(top, bottom, rows.len()) };

        let filled = rows.iter().copied().filter(has_cell).count();
        let is_stack =
            is_cut || filled.is_multiple_of(side) && rows[top..].iter().take(side).all(has_cell);
        if is_followed && (!is_stack || top + side > rows.len()) || writes_blanks && filled < side {
            continue;
        }
        return match (tops.len(), lefts.len()) {
            (1, 1) => {
                Framed::Grid(Window { top: tops.start, left: lefts.start, side, is_followed })
            }
            _ if filled + 2 < side || width + 2 < side => Framed::None,
            _ => Framed::Ambiguous,
        };
    }

    Framed::None
}
