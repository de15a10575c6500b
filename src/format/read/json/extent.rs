//! Where a JSON value ends, found without parsing it, and where to go on after one that is broken.

use memchr::memmem;

const DEEPEST: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Its brackets close after this many bytes.
    Whole(usize),
    /// At this offset it cannot go on.
    Broken(usize),
    TooDeep,
    /// It goes on beyond the bytes.
    Unfinished,
}

/// The extent of the value that opens `bytes`.
pub fn of(bytes: &[u8]) -> Extent {
    let (mut open, mut last, mut offset) = (Vec::new(), b':', 0);
    while let Some(&byte) = bytes.get(offset) {
        match byte {
            b'"' => match string_length(&bytes[offset..]) {
                Extent::Whole(length) if open.is_empty() => return Extent::Whole(length),
                Extent::Whole(length) => offset += length - 1,
                Extent::Broken(length) => return Extent::Broken(offset + length),
                other => return other,
            },
            b'[' | b'{' if open.len() == DEEPEST => return Extent::TooDeep,
            b'[' | b'{'
                if last == b':' || matches!(last, b'[' | b',') && open.last() == Some(&b'[') =>
            {
                open.push(byte)
            }
            b'[' | b'{' => return Extent::Broken(offset),
            b',' | b']' | b'}' | b' ' | b'\n' | b'\r' if open.is_empty() => {
                return Extent::Whole(offset.max(1));
            }
            b']' | b'}' => {
                open.pop();
                if open.is_empty() {
                    return Extent::Whole(offset + 1);
                }
            }
            _ => {}
        }
        if !byte.is_ascii_whitespace() {
            last = byte;
        }
        offset += 1;
    }
    Extent::Unfinished
}

/// A string cannot span lines, so one left open means that its line was cut short.
fn string_length(bytes: &[u8]) -> Extent {
    let mut offset = 1;
    while let Some(found) =
        bytes.get(offset..).and_then(|rest| memchr::memchr3(b'"', b'\\', b'\n', rest))
    {
        offset += found;
        match bytes[offset] {
            b'"' => return Extent::Whole(offset + 1),
            b'\n' => return Extent::Broken(offset),
            _ => offset += 2,
        }
    }
    Extent::Unfinished
}

/// How a value opens, by which its siblings are known: an object up to its first key, or an array's
/// brackets.
pub fn signature(bytes: &[u8]) -> &[u8] {
    const LONGEST: usize = 100;
    let bytes = &bytes[..bytes.len().min(LONGEST)];
    let length = match bytes.first() {
        Some(b'{') => memchr::memchr(b':', bytes).unwrap_or(1),
        Some(b'[') => {
            bytes.iter().take_while(|byte| **byte == b'[' || byte.is_ascii_whitespace()).count()
        }
        _ => 0,
    };
    &bytes[..length]
}

/// Where the next sibling of the broken value that opens `bytes` starts: it has one of the
/// `signatures`, or opens a line with the same `indent`.
pub fn next_sibling(bytes: &[u8], signatures: [&[u8]; 2], indent: usize) -> Option<usize> {
    let by_signature = signatures.into_iter().filter(|signature| !signature.is_empty());
    let by_signature =
        by_signature.filter_map(|signature| Some(memmem::find(&bytes[1..], signature)? + 1));
    let opens_line = |start: &usize| {
        let margin = bytes[*start..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        margin == indent && bytes.get(start + margin) == bytes.first()
    };
    let by_line = memchr::memchr_iter(b'\n', bytes).map(|end| end + 1).find(opens_line);
    let by_comma = [&b"\",\""[..], b"\", \""].into_iter().filter(|_| bytes[0] == b'"');
    let by_comma = by_comma.filter_map(|gap| Some(memmem::find(bytes, gap)? + gap.len() - 1));
    by_signature.chain(by_line).chain(by_comma).min()
}

/// Whether the value that opens `bytes` is, or has as a member, an array of records or of grids.
pub fn opens_collection(bytes: &[u8]) -> bool {
    /// A row is shorter than this, even with spaces.
    const ROW: usize = 40;
    let opens_items = |start: usize| match bytes[start + 1..].trim_ascii_start() {
        [b'{', ..] => true,
        [b'"', rest @ ..] => memchr::memchr(b'"', rest).is_some_and(|length| length > ROW),
        [b'[', rest @ ..] => {
            let first = &rest[..memchr::memchr(b']', rest).unwrap_or(rest.len())];
            first.contains(&b'[') || memchr::memchr_iter(b',', first).count() > ROW
        }
        _ => false,
    };
    if bytes[0] == b'[' {
        opens_items(0)
    } else {
        memchr::memchr_iter(b'[', bytes).any(opens_items)
    }
}
