//! The fast path for collections, whose lines differ only in their cells and in their numbers.

use crate::grid::Digits;

/// The most bytes of notes on either side of a puzzle. They cannot then hold a grid of their own.
const LONGEST_NOTES: usize = 64;
/// In a pattern, this stands for a number of any length, in decimal or hexadecimal.
const NUMBER: u8 = b'0';

/// What stands around the puzzle on a line, such as an id and a rating.
#[derive(Default)]
pub struct LinePattern {
    before: Vec<u8>,
    after: Vec<u8>,
}

/// A line that has a pattern.
pub struct Match<'a> {
    pub digits: Digits,
    pub cells: &'a [u8; 81],
    /// Its bytes, with its line end.
    pub length: usize,
    pub crlf: bool,
}

impl LinePattern {
    /// The pattern of the notes around a puzzle, if no other numbers could give them a meaning.
    /// After a colon, numbers may be candidates.
    pub fn of(before: &str, after: &str) -> Option<Self> {
        let is_inert = |notes: &str| notes.len() <= LONGEST_NOTES && !notes.contains(':');
        let outline = |notes: &str| {
            let mut outline: Vec<u8> =
                notes.bytes().map(|byte| if is_figure(byte) { NUMBER } else { byte }).collect();
            outline.dedup_by(|byte, last| *byte == NUMBER && *last == NUMBER);
            outline
        };
        (is_inert(before) && is_inert(after))
            .then(|| Self { before: outline(before), after: outline(after) })
    }

    pub const fn has_notes(&self) -> bool {
        !(self.before.is_empty() && self.after.is_empty())
    }

    /// The first line of some text, if it has this pattern.
    #[inline(always)]
    pub fn match_line<'a>(&self, text: &'a [u8]) -> Option<Match<'a>> {
        let (cells, rest) = skip(&self.before, text)?.split_first_chunk()?;
        let (next, crlf) = match skip(&self.after, rest)? {
            [b'\n', next @ ..] => (next, false),
            [b'\r', b'\n', next @ ..] => (next, true),
            _ => return None,
        };
        let digits = Digits::from_ascii(cells)?;

        // Beside a full grid, a note may be a damaged puzzle.
        if self.has_notes() && digits.is_full() {
            return None;
        }
        // A line that starts with a letter may state a rule for this puzzle, unless that is its id.
        let is_another =
            || self.before.first() == Some(&NUMBER) && skip(&self.before, next).is_some();
        if matches!(next, [b'A'..=b'z', ..]) && !is_another() {
            return None;
        }
        Some(Match { digits, cells, length: text.len() - next.len(), crlf })
    }
}

#[inline(always)]
fn is_figure(byte: u8) -> bool {
    // A table has no branch that a hexadecimal id would make hard to predict.
    const FIGURES: [bool; 256] = {
        let mut figures = [false; 256];
        let mut byte = 0_u8;
        while byte < 128 {
            figures[byte as usize] = matches!(byte, b'0'..=b'9' | b'a'..=b'f');
            byte += 1;
        }
        figures
    };
    FIGURES[usize::from(byte)]
}

/// What follows the notes that some text opens with, if they have this outline.
#[inline(always)]
fn skip<'a>(outline: &[u8], text: &'a [u8]) -> Option<&'a [u8]> {
    let mut rest = text;
    for &expected in outline {
        let length = match expected {
            NUMBER => {
                rest.iter().take(LONGEST_NOTES + 1).take_while(|&&byte| is_figure(byte)).count()
            }
            _ => usize::from(rest.first() == Some(&expected)),
        };
        if length == 0 {
            return None;
        }
        rest = &rest[length..];
    }
    (text.len() - rest.len() <= LONGEST_NOTES).then_some(rest)
}
