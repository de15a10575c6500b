//! How the rows of a block group into grids.

use super::entry::{Entry, blank_symbols};
use super::error::Cause;
use super::line::Standing;
use super::nine::{self, Readings};
use super::symbol::Value;
use super::{Format, Record, header, table};

/// The grids of a block, or what is wrong with it.
pub fn judge(mut entries: Vec<Entry>) -> Vec<Record> {
    if let Some(size) = other_size(&entries) {
        return vec![Err(entries[0].row.fault(Cause::OtherSize(size)))];
    }
    let has_header = drop_decoration(&mut entries);
    let Some(first) = entries.iter().find(|entry| entry.is_firm()) else { return Vec::new() };
    let is_row = |entry: &Entry| entry.row.tokens.len() == 9 || entry.row.style.is_table();
    let (is_few, has_rows) = (entries.len() < 4, entries.iter().any(is_row));
    if is_few && !has_rows || first.in_collection && (is_few || !has_rows && entries.len() != 9) {
        // These are more like the remains of one-line puzzles than of a grid.
        let fault = |entry: &Entry| entry.row.fault(Cause::cell_count(entry.row.tokens.len())).in_format(Format::Line);
        return entries.iter().map(|entry| Err(fault(entry))).collect();
    }
    let firm: Vec<bool> = entries.iter().map(Entry::is_firm).collect();
    let rows = firm.iter().filter(|&&firm| firm).count();
    // If the first row were a header after all, an empty row would be the grid's.
    let has_blanks = entries.iter().any(|entry| entry.is_firm() && entry.row.values().take(9).any(Value::is_blank));
    if rows == 9 && entries.len() > 9 && !has_header && has_blanks && first.row.is_counting() {
        return vec![Err(first.row.fault(Cause::Ambiguous("row")))];
    }
    match nine::readings(&firm) {
        Readings::One(grids)
            if grids.len() == 1 || grids.iter().all(|grid| is_unbroken(&grid.map(|place| &entries[place]))) =>
        {
            grids.iter().map(|grid| table::read(grid.map(|place| &entries[place].row), has_header)).collect()
        }
        Readings::Several => vec![Err(first.row.fault(Cause::Ambiguous("row")))],
        _ => vec![Err(first.row.fault(Cause::RowCount(if rows < 9 { entries.len() } else { rows })))],
    }
}

/// Whether nine rows out of many are parted only as a grid's rows are: between bands, or everywhere.
fn is_unbroken(grid: &[&Entry; 9]) -> bool {
    let mut within_bands = (0..9).filter(|row| row % 3 != 0).map(|row| grid[row].set_apart);
    within_bands.clone().all(|apart| apart) || !within_bands.any(|apart| apart)
}

/// The side of a square grid that is not 9x9.
fn other_size(entries: &[Entry]) -> Option<usize> {
    let size = entries.len();
    (size >= 4 && !(8..=11).contains(&size) && entries.iter().all(|entry| entry.row.tokens.len() == size))
        .then_some(size)
}

/// Drops what is no row: column numbers, counts between grids, and rules that look like blanks.
/// Returns whether there were column numbers.
fn drop_decoration(entries: &mut Vec<Entry>) -> bool {
    let header = header::find(entries, false).map(|place| entries.remove(place));
    if let Some(header) = &header {
        // A header may stand again below the grid, or above each grid of a sheet.
        let rows = entries.iter().filter(|entry| entry.is_firm()).count();
        if rows != 9 {
            entries.retain(|entry| entry.row.text != header.row.text);
        }
    }
    let symbols = blank_symbols(entries);
    let mut rows = 0;
    entries.retain_mut(|entry| {
        if entry.standing == Standing::Scrap && rows % 9 != 0 {
            entry.standing = Standing::Firm;
        }
        rows += usize::from(entry.is_firm());
        entry.may_be_row(&symbols)
    });
    header.is_some()
}
