//! Putting one grid in the place of another, whatever stands between its cells.

use std::ops::Range;

use crate::format::original::Shape;
use crate::format::{Format, Original};
use crate::grid::{Digits, Grid};

/// Some bytes of a record, and what is to stand there.
pub type Edit = (Range<usize>, Vec<u8>);

/// The ways to write a blank that can be told from the text around the cells.
const BLANKS: [&str; 10] = [".", "0", "null", "_", "-", "*", "x", "X", "?", "\u{b7}"];

/// The bytes of some fields. A record with none is all puzzle.
pub fn extent(original: &Original, fields: Range<usize>) -> Range<usize> {
    match &original.spans[fields] {
        [] => 0..original.text.len(),
        spans => spans[0].start..spans[spans.len() - 1].end,
    }
}

/// Text that needs no escapes, as the value of a field.
pub fn as_field(original: &Original, text: &str) -> Vec<u8> {
    match original.shape {
        Shape::Value | Shape::Object(_) => format!("\"{text}\"").into(),
        Shape::Text | Shape::Row(_) => text.into(),
    }
}

/// Adds the edits that turn the `old` grid in some fields into the `new`. Failing that, it is
/// written in a `format`.
pub fn replace(
    original: &Original,
    fields: Range<usize>,
    old: &Digits,
    new: &Digits,
    format: Format,
    edits: &mut Vec<Edit>,
) {
    let span = extent(original, fields.clone());
    if fields.len() == 81 {
        let spans = &original.spans[fields];
        let blank = old
            .values()
            .iter()
            .position(|&value| value == 0)
            .map_or(&b"0"[..], |cell| &original.text[spans[cell].clone()]);
        let cell = |&value: &u8| if value == 0 { blank.to_vec() } else { vec![b'0' + value] };
        return edits.extend(spans.iter().cloned().zip(new.values().iter().map(cell)));
    }
    let text = &original.text[span.clone()];
    // A full grid shows no blank. Between commas a dot would not be a number; and null is no
    // character of a string.
    let fits = |blank: &&str| match *blank {
        "." => !old.is_full() || !text.contains(&b','),
        "null" => !text.contains(&b'"'),
        _ => true,
    };
    let in_place = BLANKS
        .into_iter()
        .filter(fits)
        .find_map(|blank| in_place(text, blank.as_bytes(), old, new));
    let afresh = || {
        let format = if original.shape == Shape::Text { format } else { Format::Line };
        as_field(original, format.write(&Grid::from(*new)).trim_end())
    };
    edits.push((span, in_place.unwrap_or_else(afresh)));
}

/// The text with new cells, if its digits and blanks are just the `old` ones.
fn in_place(mut text: &[u8], blank: &[u8], old: &Digits, new: &Digits) -> Option<Vec<u8>> {
    if let (Ok(line), &[blank]) = (<&[u8; 81]>::try_from(text), blank) {
        let written = |digits: &Digits| {
            digits.values().map(|value| if value == 0 { blank } else { b'0' + value })
        };
        return (*line == written(old)).then(|| written(new).to_vec());
    }
    let (mut cells, mut rewritten) =
        (old.values().iter().zip(new.values()), Vec::with_capacity(text.len()));
    while let Some(&byte) = text.first() {
        let (value, length) = match byte {
            b'1'..=b'9' => (Some(byte - b'0'), 1),
            _ if text.starts_with(blank) => (Some(0), blank.len()),
            _ => (None, 1),
        };
        text = &text[length..];
        match value {
            None => rewritten.push(byte),
            Some(value) => match *cells.next().filter(|(old, _)| **old == value)?.1 {
                0 => rewritten.extend_from_slice(blank),
                digit => rewritten.push(b'0' + digit),
            },
        }
    }
    cells.next().is_none().then_some(rewritten)
}

pub fn edited(text: &[u8], mut edits: Vec<Edit>) -> Vec<u8> {
    edits.sort_by_key(|(span, _)| span.start);
    let (mut result, mut done) = (Vec::with_capacity(text.len()), 0);
    for (span, new) in edits {
        result.extend_from_slice(&text[done..span.start]);
        result.extend_from_slice(&new);
        done = span.end;
    }
    result.extend_from_slice(&text[done..]);
    result
}
