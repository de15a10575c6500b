//! Unpacking lz-string, in which links hold their JSON.
//!
//! The lz-str crate packs ours. Its unpacking has no limit, and a link of 60 KB can ask for gigabytes.

use std::ops::Range;

/// The most UTF-16 units of a link's JSON. A 16x16 puzzle with its drawings has about 100,000.
const LONGEST: usize = 2 << 20;

/// The codes that are no entries of the dictionary.
const NARROW_UNIT: usize = 0;
const WIDE_UNIT: usize = 1;
const END: usize = 2;

pub enum Flaw {
    Damaged,
    TooLong,
}

/// The six bits that a character stands for, in either of lz-string's alphabets. A `+` may have
/// become a space on its way.
pub fn sextet(symbol: u8) -> Option<u8> {
    match symbol {
        b'A'..=b'Z' => Some(symbol - b'A'),
        b'a'..=b'z' => Some(symbol - b'a' + 26),
        b'0'..=b'9' => Some(symbol - b'0' + 52),
        b'+' | b' ' => Some(62),
        b'/' | b'-' => Some(63),
        _ => None,
    }
}

struct Bits {
    sextets: Vec<u8>,
    taken: usize,
}

impl Bits {
    /// A number of this many bits, which come lowest first.
    fn take(&mut self, count: u32) -> Result<usize, Flaw> {
        let mut number = 0;
        for place in 0..count {
            let sextet = self.sextets.get(self.taken / 6).ok_or(Flaw::Damaged)?;
            number |= usize::from(sextet >> (5 - self.taken % 6) & 1) << place;
            self.taken += 1;
        }
        Ok(number)
    }
}

pub fn unpack(data: &str) -> Result<String, Flaw> {
    let mut sextets: Vec<u8> = data.bytes().filter_map(sextet).collect();
    // The last code ends in zeros, which some programs leave off with the padding.
    sextets.extend([0; 3]);
    let mut bits = Bits { sextets, taken: 0 };

    let mut text: Vec<u16> = Vec::new();
    // Each entry of the dictionary is a place in the text so far. The first three are the codes.
    let mut entries: Vec<Range<usize>> = vec![0..0; END + 1];
    let mut previous: Option<Range<usize>> = None;
    loop {
        // An entry is the previous piece and one unit more, so it is known before that unit is.
        let pending = previous.map(|piece| piece.start..piece.end + 1);
        let highest_code = entries.len() - usize::from(pending.is_none());
        let start = text.len();
        match bits.take(highest_code.ilog2() + 1)? {
            END => return Ok(String::from_utf16_lossy(&text)),
            code @ (NARROW_UNIT | WIDE_UNIT) => {
                text.push(bits.take(if code == WIDE_UNIT { 16 } else { 8 })? as u16);
                entries.push(start..start + 1);
            }
            code => {
                let is_pending = code == entries.len();
                let piece = if is_pending { pending.as_ref() } else { entries.get(code) };
                for place in piece.ok_or(Flaw::Damaged)?.clone() {
                    text.push(text[place]);
                }
            }
        }
        if text.len() > LONGEST {
            return Err(Flaw::TooLong);
        }
        entries.extend(pending);
        previous = Some(start..text.len());
    }
}
