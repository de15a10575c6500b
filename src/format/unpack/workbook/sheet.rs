//! One sheet's cells, and the CSV that stands for them.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Seek, Write};
use std::ops::Range;
use std::sync::Arc;

use crate::format::delimited;
use crate::format::error::Cause;
use crate::format::unpack::Boxed;

/// The most empty rows or columns that can belong to a grid, whose side is at most 16.
const WIDEST_GAP: u32 = 15;
/// A grid may end in this many empty rows or columns, and still have a digit in a third of them.
const MARGIN: u32 = 6;

const TOO_LARGE: Cause = Cause::OverLimit(
    "the sheet's cells repeat into over 64 MiB more text than its file has; save it as CSV",
);

/// Some cells with one text. Rows and columns count from 0.
pub struct Block {
    pub rows: Range<u32>,
    pub columns: Range<u32>,
    pub text: Arc<str>,
}

#[derive(Default)]
pub struct Sheet {
    pub name: String,
    /// The cells that have a text, in reading order.
    pub blocks: Vec<Block>,
    /// The rows and the columns of all the cells that have a text, a border or any other style.
    styled: Option<(Range<u32>, Range<u32>)>,
    has_styled_blanks: bool,
}

impl Sheet {
    pub fn named(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    pub fn add(&mut self, block: Block) {
        let widened = |known: Range<u32>, more: &Range<u32>| {
            known.start.min(more.start)..known.end.max(more.end)
        };
        let (rows, columns) =
            self.styled.take().unwrap_or((block.rows.clone(), block.columns.clone()));
        self.styled = Some((widened(rows, &block.rows), widened(columns, &block.columns)));
        if block.text.is_empty() {
            self.has_styled_blanks = true;
        } else {
            self.blocks.push(block);
        }
    }

    /// The rows and the columns to write.
    ///
    /// A file does not hold the blank cells at the end of a grid. Borders show where that is; without
    /// them, empty rows and columns are added, so that the reader sees each place where it could lie.
    fn extent(&self) -> Option<(Range<u32>, Range<u32>)> {
        let rows = self.blocks.iter().map(|block| block.rows.end).max()?;
        let columns = self.blocks.iter().map(|block| block.columns.end).max()?;
        let single = self.blocks.iter().filter(|block| block.text.len() <= 2).count();
        let is_a_grid = 2 * single > self.blocks.len() && columns < 81;

        // A whole sheet may have borders, which then show nothing.
        let is_near = |styled: &(Range<u32>, Range<u32>)| {
            styled.0.end - rows <= WIDEST_GAP && styled.1.end - columns <= WIDEST_GAP
        };
        Some(match self.styled.clone().filter(|styled| self.has_styled_blanks && is_near(styled)) {
            Some(styled) if is_a_grid => styled,
            // A square of fields would be taken for a grid of just that size.
            _ if is_a_grid => (0..rows + MARGIN, 0..columns + MARGIN + u32::from(rows == columns)),
            _ => (0..rows, 0..columns),
        })
    }

    /// Its CSV, in which line n is row n. The bytes are taken from an `allowance`.
    pub fn as_csv(&self, allowance: &mut u64) -> Result<Boxed, Cause> {
        let Some((rows, columns)) = self.extent() else { return Ok(Box::new(io::empty())) };
        let kept = self.kept_columns(columns);
        let mut csv = BufWriter::new(tempfile::tempfile()?);
        let mut write = |line: &[u8], times: u32| {
            *allowance =
                allowance.checked_sub(line.len() as u64 * u64::from(times)).ok_or(TOO_LARGE)?;
            (0..times).try_for_each(|_| csv.write_all(line)).map_err(Cause::from)
        };

        let hollow = line(&[], &kept);
        write(b"\n", rows.start)?;
        let mut next = rows.start;
        for blocks in self.blocks.chunk_by(|one, other| one.rows == other.rows) {
            let gap = blocks[0].rows.start.saturating_sub(next);
            let edge = gap.min(WIDEST_GAP);
            write(&hollow, edge)?;
            write(b"\n", gap - edge)?;
            write(&line(blocks, &kept), blocks[0].rows.len() as u32)?;
            next = blocks[0].rows.end;
        }

        write(&hollow, rows.end.saturating_sub(next))?;

        let mut file = csv.into_inner().map_err(io::IntoInnerError::into_error)?;
        file.rewind()?;
        Ok(Box::new(file))
    }

    /// Those of some columns that are used, or are near one that is.
    fn kept_columns(&self, columns: Range<u32>) -> Vec<u32> {
        let spans: BTreeSet<(u32, u32)> =
            self.blocks.iter().map(|block| (block.columns.start, block.columns.end)).collect();
        let mut kept: Vec<u32> = Vec::new();
        for (start, end) in spans {
            let next = kept.last().map_or(columns.start, |last| last + 1);
            kept.extend(
                start.saturating_sub(WIDEST_GAP).max(next)..(end + WIDEST_GAP).min(columns.end),
            );
        }
        kept
    }
}

/// The line of one row's blocks. One that is longer than any reader takes is cut, and so refused.
fn line(blocks: &[Block], columns: &[u32]) -> Vec<u8> {
    const LONGEST: usize = 32 << 20;
    let mut line = Vec::new();
    let mut blocks = blocks.iter().peekable();
    for &column in columns {
        while blocks.next_if(|block| block.columns.end <= column).is_some() {}
        if let Some(block) =
            blocks.peek().filter(|block| block.columns.contains(&column) && line.len() < LONGEST)
        {
            line.extend(delimited::quoted(&block.text, b',').bytes());
        }
        line.push(b',');
    }

    line.pop();
    line.push(b'\n');
    line
}

/// A number as a sheet shows it. One this long has lost digits, and must not be written out as if it had
/// them all.
pub fn number(value: f64) -> String {
    if value.abs() >= 1e15 { format!("{value:E}").replace('E', "E+") } else { value.to_string() }
}
