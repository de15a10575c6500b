//! Where the fields of a CSV record lie. The csv crate's own parser, `csv-core`, finds them.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

thread_local! {
    /// A parser for each delimiter met, since building one costs as much as reading a hundred rows.
    static PARSERS: RefCell<Vec<(u8, Reader)>> = const { RefCell::new(Vec::new()) };
}

/// Sets `spans` to the fields of the record that opens `text`, quotes included. Returns whether a
/// line end closed the record; if not, it runs to the end of the text.
pub fn split(text: &[u8], delimiter: u8, spans: &mut Vec<Range<usize>>) -> bool {
    spans.clear();
    let mut start = 0;
    // Up to its first quote, a record needs no parser.
    let line = &text[..memchr::memchr3(b'\n', b'\r', b'"', text).unwrap_or(text.len())];
    for end in memchr::memchr_iter(delimiter, line) {
        spans.push(start..end);
        start = end + 1;
    }

    if text.get(line.len()) != Some(&b'"') {
        spans.push(start..line.len());
        return line.len() < text.len();
    }

    PARSERS.with_borrow_mut(|parsers| {
        let known = parsers
            .iter()
            .position(|&(parted_by, _)| parted_by == delimiter)
            .unwrap_or_else(|| {
                parsers.push((delimiter, ReaderBuilder::new().delimiter(delimiter).build()));
                parsers.len() - 1
            });
        parse(&mut parsers[known].1, text, start, spans)
    })
}

fn parse(
    parser: &mut Reader,
    text: &[u8],
    mut start: usize,
    spans: &mut Vec<Range<usize>>,
) -> bool {
    parser.reset();
    let mut offset = start;
    let mut unused = [0; 256];
    while offset < text.len() {
        let (result, read, _) = parser.read_field(&text[offset..], &mut unused);
        offset += read;
        if let ReadFieldResult::Field { record_end } = result {
            spans.push(start..offset - 1);
            start = offset;
            if record_end {
                return true;
            }
        }
    }

    spans.push(start..text.len());
    false
}

/// A value as a field, in quotes if it needs them.
pub fn quoted(value: &str, delimiter: u8) -> Cow<'_, str> {
    if value.bytes().any(|byte| byte == delimiter || matches!(byte, b'"' | b'\n' | b'\r')) {
        format!("\"{}\"", value.replace('"', "\"\"")).into()
    } else {
        value.into()
    }
}
