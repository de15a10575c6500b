//! How rows group into grids. Rows are gathered until something ends their block, then judged together.

use super::error::{Cause, ReadError};
use super::line::Standing;
use super::nine::{self, Readings};
use super::row::Row;
use super::symbol::Value;
use super::{Format, Record, table};

const MOST_LINES: usize = 100_000;
const MOST_BYTES: usize = 4 << 20;
/// The most lines, of any standing, in a grid that has empty lines within it.
const LOOSEST_GRID: usize = 36;

#[derive(Clone)]
struct Entry {
    row: Row,
    standing: Standing,
    /// Whether a rule or an empty line comes just before it.
    set_apart: bool,
    /// Whether the last puzzle before it stood on one line.
    in_collection: bool,
}

impl Entry {
    fn is_firm(&self) -> bool {
        self.standing == Standing::Firm
    }

    fn fault(&self, cause: Cause) -> ReadError {
        table::fault_in(&self.row, cause)
    }
}

#[derive(Clone, Default)]
pub struct Block {
    entries: Vec<Entry>,
    bytes: usize,
    /// Where the rows since the last empty line start.
    paragraph: usize,
    set_apart: bool,
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn push(&mut self, row: Row, standing: Standing, in_collection: bool) -> Result<(), ReadError> {
        // A sheet can end in a million empty rows, and no reading needs more than nine together.
        let is_hollow = |entry: &Entry| entry.standing == Standing::Hollow;
        if standing == Standing::Hollow && self.entries.last_chunk::<9>().is_some_and(|last| last.iter().all(is_hollow))
        {
            return Ok(());
        }
        self.bytes += row.text.len();
        if self.entries.len() == MOST_LINES || self.bytes > MOST_BYTES {
            let limit = "more than 100,000 rows or 4 MiB run on without a break; put an empty line between grids";
            return Err(Cause::OverLimit(limit)
                .on_line(std::mem::take(self).entries.first().map_or(row.line, |first| first.row.line)));
        }
        self.entries.push(Entry { row, standing, set_apart: std::mem::take(&mut self.set_apart), in_collection });
        Ok(())
    }

    pub fn rule(&mut self) {
        self.set_apart = true;
    }

    /// An empty line. It ends a grid that has all or nearly all its rows, and may part the bands of another.
    pub fn gap(&mut self) -> Vec<Record> {
        let mut records = self.split_off_earlier();
        let latest = rows_in(&self.entries[self.paragraph..]);
        let is_headed = rows_in(&self.entries) == 9 && latest < 9 && self.has_ruler();
        if rows_in(&self.entries) >= 9 && !is_headed || latest >= 7 || self.entries.len() > LOOSEST_GRID {
            records.extend(self.close());
        }
        (self.paragraph, self.set_apart) = (self.entries.len(), true);
        records
    }

    /// Ends the block.
    pub fn close(&mut self) -> Vec<Record> {
        let mut records = self.split_off_earlier();
        records.extend(judge(std::mem::take(self).entries));
        records
    }

    /// Whether a person who is typing has nothing more to add.
    pub fn is_complete(&self) -> bool {
        // Empty rows at the top may be a margin, and only more rows would tell.
        let margin = self.entries.iter().take_while(|entry| !entry.is_firm()).count();
        rows_in(&self.entries[margin..]) >= 9 + usize::from(self.has_ruler())
    }

    fn has_ruler(&self) -> bool {
        ruler(&self.entries, true).is_some()
    }

    /// Judges the earlier paragraphs alone, if the latest one cannot be the rest of their grid.
    fn split_off_earlier(&mut self) -> Vec<Record> {
        let earlier = rows_in(&self.entries[..self.paragraph]).saturating_sub(self.has_ruler().into());
        let firm_since = self.entries[self.paragraph..].iter().filter(|entry| entry.is_firm()).count();
        if earlier == 0 || earlier + firm_since <= 9 {
            return Vec::new();
        }
        judge(self.entries.drain(..std::mem::take(&mut self.paragraph)).collect())
    }
}

/// The rows that surely or probably belong to a grid.
fn rows_in(entries: &[Entry]) -> usize {
    let symbols = blank_symbols(entries);
    entries
        .iter()
        .filter(|entry| entry.is_firm() || entry.standing == Standing::Hollow && may_be_blanks(entry, &symbols))
        .count()
}

/// The ways in which the firm rows write a blank.
fn blank_symbols(entries: &[Entry]) -> Vec<Value> {
    let mut symbols = Vec::new();
    for value in entries.iter().filter(|entry| entry.is_firm()).flat_map(|entry| entry.row.values()) {
        if value.is_blank() && !symbols.contains(&value) {
            symbols.push(value);
        }
    }
    symbols
}

/// Whether a hollow row writes its blanks as the firm rows do. In a grid of dots, nine dashes are a rule.
fn may_be_blanks(entry: &Entry, symbols: &[Value]) -> bool {
    let symbol = entry.row.tokens[0].value;
    symbols.iter().all(|&other| other == symbol) || symbol != Value::Empty && symbols.contains(&symbol)
}

/// The place of a first row that numbers the columns. Since `1 2 3 4 5 6 7 8 9` can be a true row, it
/// takes a further sign: it is laid out unlike the rows below, or is one too many and cannot stand above them.
fn ruler(entries: &[Entry], unfinished: bool) -> Option<usize> {
    let place = entries.iter().position(Entry::is_firm).filter(|&place| entries[place].row.is_counting())?;
    let (first, below) = (&entries[place].row, &entries[place + 1..]);
    let next = below.iter().find(|entry| entry.is_firm())?;
    let rows = || below.iter().filter(|entry| entry.is_firm()).take(8).map(|entry| &entry.row);
    let width = |row: &Row| row.count(|value| value != Value::Empty || row.style.is_table());
    let is_unlike = next.row.style != first.style
        || rows()
            .all(|row| width(row) > width(first) && row.tokens.last().is_some_and(|last| last.value != Value::Empty))
        || first.tokens.len() > 9 && !first.tokens[0].value.is_cell() && table::has_index(rows());
    let repeats = |row: &Row| row.values().zip(first.values()).any(|(a, b)| a == b && a.digit().is_some());
    let is_a_row_of_puzzles =
        first.values().all(|value| value != Value::Blank('0')) && rows().all(|row| row.count(Value::is_blank) == 0);
    let cannot_stand = rows().any(repeats) || !is_a_row_of_puzzles && table::clashes_in_boxes(first, rows());
    let is_extra = (unfinished || below.len() >= 9) && (first.style.is_table() || next.set_apart);
    (is_unlike || is_extra && cannot_stand).then_some(place)
}

fn judge(mut entries: Vec<Entry>) -> Vec<Record> {
    if let Some(size) = other_size(&entries) {
        return vec![Err(entries[0].fault(Cause::OtherSize(size)))];
    }
    let has_header = drop_decoration(&mut entries);
    let Some(first) = entries.iter().find(|entry| entry.is_firm()) else { return Vec::new() };
    let is_row = |entry: &Entry| entry.row.tokens.len() == 9 || entry.row.style.is_table();
    let (is_few, has_rows) = (entries.len() < 4, entries.iter().any(is_row));
    if is_few && !has_rows || first.in_collection && (is_few || !has_rows && entries.len() != 9) {
        // These are more like the remains of one-line puzzles than of a grid.
        let fault = |entry: &Entry| entry.fault(Cause::cell_count(entry.row.tokens.len())).in_format(Format::Line);
        return entries.iter().map(|entry| Err(fault(entry))).collect();
    }
    let firm: Vec<bool> = entries.iter().map(Entry::is_firm).collect();
    let rows = firm.iter().filter(|&&firm| firm).count();
    match nine::readings(&firm) {
        Readings::One(grids)
            if grids.len() == 1 || grids.iter().all(|grid| is_unbroken(&grid.map(|place| &entries[place]))) =>
        {
            grids.iter().map(|grid| table::read(grid.map(|place| &entries[place].row), has_header)).collect()
        }
        Readings::Several => vec![Err(first.fault(Cause::Ambiguous("row")))],
        _ => vec![Err(first.fault(Cause::RowCount(if rows < 9 { entries.len() } else { rows })))],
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
    (size >= 4
        && ![8, 9, 10, 11].contains(&size)
        && entries.iter().all(|entry| entry.is_firm() | (size == 4) && entry.row.tokens.len() == size))
    .then_some(size)
}

/// Drops what is no row: column numbers, counts between grids, and rules that look like blanks.
/// Returns whether there were column numbers.
fn drop_decoration(entries: &mut Vec<Entry>) -> bool {
    let header = ruler(entries, false).map(|place| entries.remove(place));
    if let Some(header) = &header {
        // A header may stand again below the grid, or above each grid of a sheet.
        let rows = entries.iter().filter(|entry| entry.is_firm()).count();
        if rows % 9 != 0 || rows > 9 {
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
        entry.is_firm() || entry.standing == Standing::Hollow && may_be_blanks(entry, &symbols)
    });
    header.is_some()
}
