//! Gathering rows until something ends their block, so that they can be judged together.

use super::entry::{Entry, blank_symbols};
use super::error::{Cause, ReadError};
use super::judge::judge;
use super::line::Standing;
use super::row::Row;
use super::{Record, header};

const MOST_LINES: usize = 100_000;
const MOST_BYTES: usize = 4 << 20;
/// The most lines, of any standing, in a grid that has empty lines within it.
const LOOSEST_GRID: usize = 36;

#[derive(Default)]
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
        let (rows, latest) = (rows_in(&self.entries), rows_in(&self.entries[self.paragraph..]));
        let is_headed = rows == 9 && latest < 9 && self.has_header();
        if rows >= 9 && !is_headed || latest >= 7 || self.entries.len() > LOOSEST_GRID {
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
        rows_in(without_margin(&self.entries)) >= 9 + usize::from(self.has_header())
    }

    fn has_header(&self) -> bool {
        header::find(&self.entries, true).is_some()
    }

    /// Judges the earlier paragraphs alone, if the latest one cannot be the rest of their grid.
    fn split_off_earlier(&mut self) -> Vec<Record> {
        let earlier = rows_in(without_margin(&self.entries[..self.paragraph])).saturating_sub(self.has_header().into());
        let firm_since = self.entries[self.paragraph..].iter().filter(|entry| entry.is_firm()).count();
        if earlier == 0 || earlier + firm_since <= 9 {
            return Vec::new();
        }
        judge(self.entries.drain(..std::mem::take(&mut self.paragraph)).collect())
    }
}

/// The entries from the first firm row on. Empty rows above it may be a margin, and only more rows would tell.
fn without_margin(entries: &[Entry]) -> &[Entry] {
    &entries[entries.iter().take_while(|entry| !entry.is_firm()).count()..]
}

/// The rows that surely or probably belong to a grid.
fn rows_in(entries: &[Entry]) -> usize {
    let symbols = blank_symbols(entries);
    entries.iter().filter(|entry| entry.may_be_row(&symbols)).count()
}
