//! Gathering rows until something ends their block, so that they can be judged together.

use super::header;
use super::row::{Part, Row, Standing, blanks_in};
use crate::format::read::text::cursor::{Cursor, Wait};
use crate::format::read::text::passage::Passage;

const MOST_ROWS: usize = 100_000;
const MOST_BYTES: usize = 4 << 20;
/// The most lines, of any standing, in a grid that has empty lines within it.
const LOOSEST_GRID: usize = 36;

pub struct Block<'a> {
    pub rows: Vec<Row<'a>>,
    pub comments: Vec<Passage<'a>>,
    pub end: Cursor<'a>,
    pub is_over_limit: bool,
    /// Where the rows since the last empty line start: how many come before them, and the cursor
    /// there.
    paragraph: (usize, Cursor<'a>),
    /// Whether an empty line has come between two of its rows.
    has_gaps: bool,
}

impl<'a> Block<'a> {
    pub fn gather(start: Cursor<'a>, in_collection: bool, interactive: bool) -> Wait<Self> {
        let rows = Vec::new();
        let comments = Vec::new();
        let mut block = Self {
            rows,
            comments,
            end: start,
            is_over_limit: false,
            paragraph: (0, start),
            has_gaps: false,
        };

        let mut ahead = start;
        let mut set_apart = false;
        while let Some(line) = ahead.line()? {
            match Part::of(line.clone()) {
                Part::Row(row) => block
                    .push(Row { set_apart: std::mem::take(&mut set_apart), ..row }, in_collection),
                Part::Words(row) if block.lacks_only(ahead)? => {
                    block.rows.push(Row { standing: Standing::Firm, ..row })
                }
                Part::Words(_) | Part::Foreign => break,
                Part::Rule => set_apart = true,
                Part::Gap if block.rows.is_empty() || block.drop_next_grid() => break,
                Part::Gap => {
                    block.comments.extend(Some(line).filter(|line| !line.trimmed().is_empty()));
                    block.end = ahead;
                    if block.ends_at_gap(interactive) {
                        break;
                    }
                    (block.paragraph, set_apart) = ((block.rows.len(), ahead), true);
                }
            }
            block.end = ahead;
            let is_long = ahead.since(&start).len() > MOST_BYTES;
            block.is_over_limit =
                block.rows.len() > MOST_ROWS || is_long && block.rows.len() > LOOSEST_GRID;
            if block.is_over_limit || is_long || interactive && block.is_complete() {
                break;
            }
            if block.rows.len() == MOST_ROWS / 100 {
                wait_for_gap(ahead)?;
            }
        }

        block.drop_next_grid();
        Ok(block)
    }

    fn push(&mut self, mut row: Row<'a>, in_collection: bool) {
        // A sheet can end in a million empty rows, and no reading needs more than nine together.
        let is_hollow = |row: &Row| row.standing == Standing::Hollow;
        if is_hollow(&row)
            && self.rows.last_chunk::<9>().is_some_and(|last| last.iter().all(is_hollow))
        {
            return;
        }
        // Among one-line puzzles, a scrap is a puzzle cut short.
        if row.standing == Standing::Scrap && in_collection {
            row.standing = Standing::Firm;
        }
        self.has_gaps |= self.paragraph.0 > 0;
        self.rows.push(row);
    }

    /// Whether the rows so far and those `ahead` are a grid but for the line between them.
    fn lacks_only(&self, mut ahead: Cursor) -> Wait<bool> {
        let above = self.rows.iter().filter(|row| row.is_firm()).count();
        if !(1..8).contains(&above) || self.rows.iter().any(|row| row.tokens.len() < 9) {
            return Ok(false);
        }
        let mut below = 0;
        for _ in 0..LOOSEST_GRID {
            match ahead.line()?.map(Part::of) {
                Some(Part::Row(_)) => below += 1,
                Some(Part::Rule) => {}
                _ => break,
            }
        }
        Ok(above + below == 8)
    }

    /// An empty line ends a grid that has all its rows, and may part the bands of another. Rows that
    /// are too many for two bands end at a second empty line, or at the first if a person is typing.
    fn ends_at_gap(&self, interactive: bool) -> bool {
        let all = rows_in(&self.rows);
        let latest = rows_in(&self.rows[self.paragraph.0..]);
        let is_headed = all == 9 && latest < 9 && self.has_header();
        let is_short =
            all > 6 && (interactive && latest > 6 || self.paragraph.0 == self.rows.len());
        all >= 9 && !is_headed || is_short && !self.has_gaps || self.rows.len() > LOOSEST_GRID
    }

    /// Leaves the latest paragraph unread if it cannot be the rest of this grid, and returns
    /// whether it did.
    fn drop_next_grid(&mut self) -> bool {
        let (earlier, latest) = self.rows.split_at(self.paragraph.0);
        let earlier = rows_in(without_margin(earlier)).saturating_sub(self.has_header().into());
        let is_next_grid =
            earlier > 0 && earlier + latest.iter().filter(|row| row.is_firm()).count() > 9;
        if is_next_grid {
            self.rows.truncate(self.paragraph.0);
            (self.end, self.is_over_limit) = (self.paragraph.1, false);
        }
        is_next_grid
    }

    /// Whether a person who is typing has nothing more to add.
    fn is_complete(&self) -> bool {
        rows_in(without_margin(&self.rows)) >= 9 + usize::from(self.has_header())
    }

    fn has_header(&self) -> bool {
        header::find(&self.rows, true).is_some()
    }
}

/// Waits for the end of a long block, so that its rows are not split again each time that more of
/// it arrives.
fn wait_for_gap(start: Cursor) -> Wait<()> {
    let mut ahead = start;
    while ahead.since(&start).len() < MOST_BYTES
        && ahead.raw_line()?.is_some_and(|line| !line.is_empty())
    {}
    Ok(())
}

/// The rows from the first firm one on. Empty rows above it may be a margin, and only more rows
/// would tell.
fn without_margin<'r, 'a>(rows: &'r [Row<'a>]) -> &'r [Row<'a>] {
    &rows[rows.iter().take_while(|row| !row.is_firm()).count()..]
}

/// The rows that surely or probably belong to a grid.
fn rows_in(rows: &[Row]) -> usize {
    let blanks = blanks_in(rows);
    rows.iter().filter(|row| row.may_be_row(&blanks)).count()
}
