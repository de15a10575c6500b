//! Grids whose cells stand at fixed places in nine lines, which are read without splitting
//! anything.

use super::row::Part;
use crate::format::read::text::cursor::{Cursor, Wait};
use crate::format::{AnyPuzzle, Format};
use crate::grid::Digits;

/// No proper puzzle has fewer clues. Fewer digits among spaces are something else.
const FEWEST_CLUES: usize = 17;

/// The grid at the cursor, and the cursor after it, if it is tidy and no tenth row follows.
pub fn grid<'a>(start: Cursor<'a>, interactive: bool) -> Wait<Option<(AnyPuzzle, Cursor<'a>)>> {
    let mut ahead = start;
    let mut rows = [&[][..]; 9];
    for row in &mut rows {
        match ahead.raw_line()? {
            Some(line) if is_tidy(line) => *row = line,
            _ => return Ok(None),
        }
    }

    let Some((digits, format)) = written_blanks(&rows).or_else(|| spaces_for_blanks(&rows)) else {
        return Ok(None);
    };

    // Such a first row may number the columns.
    let is_counting = matches!(&digits.to_ascii()[..9], b"123456789" | b".12345678");
    let is_last = |next: Part| matches!(next, Part::Gap | Part::Words(_) | Part::Foreign);
    let is_whole =
        !is_counting && (interactive || ahead.peek_line()?.map(Part::of).is_none_or(is_last));
    Ok(is_whole.then(|| (AnyPuzzle::plain(digits, start.place().line, format), ahead)))
}

fn is_tidy(line: &[u8]) -> bool {
    matches!(line.len(), 1..=9 | 17) && matches!(line[0], b'0'..=b'9' | b'.' | b' ')
}

/// Rows of nine characters, perhaps with one space or one comma between each two.
fn written_blanks(rows: &[&[u8]; 9]) -> Option<(Digits, Format)> {
    let (format, stride) = match rows[0] {
        first if first.len() == 9 => (Format::Dots, 1),
        [_, b' ', ..] => (Format::Spaces, 2),
        [_, b',', ..] => (Format::Csv, 2),
        _ => return None,
    };
    let mut cells = [0; 81];
    for (row, cells) in rows.iter().zip(cells.as_chunks_mut::<9>().0) {
        if row.len() != 8 * stride + 1
            || stride == 2 && (0..8).any(|gap| row[2 * gap + 1] != rows[0][1])
        {
            return None;
        }
        *cells = std::array::from_fn(|column| row[column * stride]);
    }

    Some((Digits::from_ascii(&cells)?, format))
}

/// Rows of digits and spaces. They may be short only if an editor has trimmed them all.
fn spaces_for_blanks(rows: &[&[u8]; 9]) -> Option<(Digits, Format)> {
    let mut cells = [b'.'; 81];
    for (row, cells) in rows.iter().zip(cells.chunks_mut(9)) {
        if row.len() > 9 || !row.iter().all(|byte| matches!(byte, b' ' | b'1'..=b'9')) {
            return None;
        }
        for (cell, &byte) in cells.iter_mut().zip(*row).filter(|(_, byte)| **byte != b' ') {
            *cell = byte;
        }
    }

    let has = |test: fn(&[u8]) -> bool| rows.iter().any(|row| test(row));
    let is_even =
        !has(|row| row.len() < 9) || !has(|row| row.ends_with(b" ")) && has(|row| row.len() == 9);

    // Neither of these is seen where spaces only part the numbers.
    let are_blanks = has(|row| row.windows(2).any(|pair| pair == b"  "))
        && has(|row| row.windows(2).any(|pair| !pair.contains(&b' ')));
    let digits =
        Digits::from_ascii(&cells).filter(|digits| digits.filled().len() >= FEWEST_CLUES)?;
    (is_even && are_blanks).then_some((digits, Format::Dots))
}
