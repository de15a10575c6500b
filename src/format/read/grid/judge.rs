//! How the rows of a block group into grids.

use super::nine::{self, Readings};
use super::row::{Row, Standing, blanks_in, may_be_date};
use super::{columns, header};
use crate::format::error::Cause;
use crate::format::read::syntax::symbol::{Value, is_wrapper};
use crate::format::{Format, Record};

/// Fewer rows than this were not meant as a grid, unless they have its width.
const FEWEST_ROWS: usize = 4;

/// The grids of a block, or what is wrong with it. The lines that prove to be no rows are moved to
/// `dropped`.
pub fn judge<'a>(
    rows: &mut Vec<Row<'a>>,
    in_collection: bool,
    dropped: &mut Vec<Row<'a>>,
) -> Vec<Record> {
    if let Some(size) = other_size(rows) {
        return vec![Err(rows[0].fault(Cause::OtherSize(size)))];
    }
    let has_header = drop_decoration(rows, in_collection, dropped);
    share_style(rows);
    let Some(first) = rows.iter().find(|row| row.is_firm()) else { return Vec::new() };
    let is_few = rows.len() < FEWEST_ROWS;
    let has_rows = rows.iter().any(|row| row.tokens.len() == 9 || row.style.is_table());
    if is_few && !has_rows || in_collection && (is_few || !has_rows && rows.len() != 9) {
        // These are more like the remains of one-line puzzles than of a grid.
        let fault =
            |row: &Row| row.fault(Cause::cell_count(row.tokens.len())).in_format(Format::Line);
        return rows.iter().map(|row| Err(fault(row))).collect();
    }

    let firm: Vec<bool> = rows.iter().map(Row::is_firm).collect();
    let count = firm.iter().filter(|&&firm| firm).count();
    // If the first row were a header after all, an empty row would be the grid's.
    let has_blanks =
        rows.iter().any(|row| row.is_firm() && row.values().take(9).any(Value::is_blank));
    if count == 9 && rows.len() > 9 && !has_header && has_blanks && first.is_counting() {
        return vec![Err(first.fault(Cause::Ambiguous("row")))];
    }

    match nine::readings(&firm) {
        Readings::One(grids)
            if grids.len() == 1
                || grids.iter().all(|grid| is_unbroken(grid.map(|place| &rows[place]))) =>
        {
            grids
                .iter()
                .map(|grid| columns::read(grid.map(|place| &rows[place]), has_header))
                .collect()
        }
        Readings::Several => vec![Err(first.fault(Cause::Ambiguous("row")))],
        _ => vec![Err(first.fault(Cause::RowCount {
            rows: if count < 9 { rows.len() } else { count },
            expected: 9,
        }))],
    }
}

/// A grid has one style: where most rows are a table's, the others are split in the same way.
fn share_style(rows: &mut [Row]) {
    let Some(style) =
        rows.get(rows.len() / 2).map(|row| row.style).filter(|style| style.is_table())
    else {
        return;
    };
    if 2 * rows.iter().filter(|row| row.style == style).count() > rows.len() {
        for row in rows
            .iter_mut()
            .filter(|row| row.style != style && row.is_firm() && row.tokens.len() != 9)
        {
            row.restyle(style);
        }
    }
}

/// Whether nine rows out of many are parted only as a grid's rows are: between bands, or
/// everywhere.
fn is_unbroken(grid: [&Row; 9]) -> bool {
    let mut within_bands = (0..9).filter(|row| row % 3 != 0).map(|row| grid[row].set_apart);
    within_bands.clone().all(|apart| apart) || !within_bands.any(|apart| apart)
}

/// The side of a square grid that is not 9x9.
fn other_size(rows: &[Row]) -> Option<usize> {
    let size = rows.len();
    let is_square = rows.iter().all(|row| row.tokens.len() == size);
    (size >= FEWEST_ROWS && !(8..=11).contains(&size) && is_square).then_some(size)
}

/// Drops what is no row: dates, column numbers, counts between grids, bits of a program, and rules
/// that look like blanks. Returns whether there were column numbers.
fn drop_decoration<'a>(
    rows: &mut Vec<Row<'a>>,
    in_collection: bool,
    dropped: &mut Vec<Row<'a>>,
) -> bool {
    let is_code = |row: &Row| {
        let has_syntax = row.line.text.contains(|symbol: char| is_wrapper(symbol) || symbol == '=');
        has_syntax && row.tokens.len() < 9
    };
    if !in_collection && rows.len() < FEWEST_ROWS && rows.iter().all(is_code) {
        dropped.append(rows);
    }

    if rows.len() > 1 && is_caption(&rows[0], &rows[1..]) {
        dropped.push(rows.remove(0));
    }
    if rows
        .split_last()
        .is_some_and(|(last, others)| !others.is_empty() && is_caption(last, others))
    {
        dropped.extend(rows.pop());
    }

    let header = header::find(rows, false).map(|place| rows.remove(place));
    // A header may stand again below the grid, or above each grid of a sheet.
    if let Some(header) =
        header.as_ref().filter(|_| rows.iter().filter(|row| row.is_firm()).count() != 9)
    {
        rows.retain(|row| row.line.text != header.line.text);
    }

    let blanks = blanks_in(rows);
    let mut firm = 0;
    dropped.extend(rows.extract_if(.., |row| {
        if row.standing == Standing::Scrap && firm % 9 != 0 {
            row.standing = Standing::Firm;
        }
        firm += usize::from(row.is_firm());
        !row.may_be_row(&blanks)
    }));
    let has_header = header.is_some();
    dropped.extend(header);
    has_header
}

/// Whether a line above or below the `others` is written unlike them, and can be a date or has
/// words.
fn is_caption(row: &Row, others: &[Row]) -> bool {
    let has_own_style = || others.iter().all(|other| other.style != row.style);
    let has_own_blank = || {
        let blanks = blanks_in(others);
        row.values().any(|value| value.is_blank() && !blanks.contains(&value))
    };
    let has_words = row.line.text.matches(char::is_alphabetic).count() >= 3 && !row.is_counting();
    may_be_date(row.line.trimmed()) && (has_own_style() || has_own_blank())
        || has_words && has_own_style()
}
