//! Where the rows of a table end. This goes by CSV's rules alone, and knows no Sudoku.

use std::ops::Range;

use crate::format::delimited;
use crate::format::read::text::cursor::{Cursor, Wait};

/// A quoted field that runs on for longer than this was never closed.
const LONGEST_ROW: usize = 8 << 20;

/// Takes a row, sets `spans` to its fields, and gives its bytes.
///
/// A quoted field may span lines. If its closing quote never comes, or comes in the middle of a
/// field, the opening one was a stray, and the row ends with its own line.
#[inline]
pub fn take<'a>(
    cursor: &mut Cursor<'a>,
    delimiter: u8,
    spans: &mut Vec<Range<usize>>,
) -> Wait<&'a [u8]> {
    let start = *cursor;
    let line = cursor.raw_line()?.unwrap_or_default();
    delimited::split(line, delimiter, spans);
    if spans.last().is_none_or(|last| !is_open(&line[last.clone()])) {
        return Ok(line);
    }

    let rest = &start.rest()[..start.rest().len().min(LONGEST_ROW)];
    let is_ended = delimited::split(rest, delimiter, spans);
    if !is_ended && rest.len() < LONGEST_ROW {
        start.wait_for_end()?;
    }

    let row = &rest[..spans.last().map_or(0, |span| span.end)];
    let is_stray = |span: &Range<usize>| {
        let field = row[span.clone()].trim_ascii_end();
        memchr::memchr2(b'\n', b'\r', &row[span.clone()]).is_some()
            && (is_open(field) || !field.ends_with(b"\""))
    };
    if row.len() == LONGEST_ROW || spans.iter().any(is_stray) {
        delimited::split(line, delimiter, spans);
        return Ok(line);
    }

    *cursor = start;
    cursor.advance(row.len());
    cursor.raw_line()?;
    Ok(row)
}

/// Whether a field opens a quote that it does not close.
pub fn is_open(field: &[u8]) -> bool {
    let field = field.strip_prefix("\u{feff}".as_bytes()).unwrap_or(field);
    field.starts_with(b"\"") && memchr::memchr_iter(b'"', field).count() % 2 == 1
}
