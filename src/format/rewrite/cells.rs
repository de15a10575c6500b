//! Finding a known grid in any text, and putting another in its place, whatever stands between its
//! cells.

use std::ops::Range;

use crate::grid::{DigitSet, Digits, House};

/// Some bytes of a text, and what is to stand there.
pub type Edit = (Range<usize>, Vec<u8>);

/// The ways to write a blank that can be told from the text around the cells.
const BLANKS: [&str; 13] =
    [".", "0", "null", "None", "NaN", "-1", "_", "-", "*", "x", "X", "?", "\u{b7}"];
/// How many digits or blanks may stand between two rows, as those of the label `2.` do.
const MOST_BETWEEN_ROWS: usize = 3;

/// A digit or a blank of the text: its value, which is 0 for the blank, and its bytes.
type Symbol = (u8, Range<usize>);

/// The edits that turn each copy of `old` in the text into `new`. Where there are copies with
/// different blanks, some edits may overlap.
pub fn copies(text: &[u8], old: &Digits, new: &Digits) -> Vec<Edit> {
    if let Ok(line) = <&[u8; 81]>::try_from(text) {
        for blank in [b'.', b'0'] {
            let written = |digits: &Digits| {
                digits.values().map(|value| if value == 0 { blank } else { b'0' + value })
            };
            if *line == written(old) {
                return vec![(0..81, written(new).to_vec())];
            }
        }
    }

    let fits = |cell: usize, value: u8| old.values()[cell] == value;
    if old.is_full() {
        // A full grid shows no blank, and between commas a dot would not be a number.
        let blank = if text.contains(&b',') { "0" } else { "." };
        return rewrite(text, &symbols(text, ""), blank, fits, |_| Some(*new));
    }

    let blanks =
        BLANKS.iter().filter(|blank| memchr::memmem::find(text, blank.as_bytes()).is_some());
    blanks
        .flat_map(|blank| rewrite(text, &symbols(text, blank), blank, fits, |_| Some(*new)))
        .collect()
}

/// The edits that turn each solution of `puzzle` in the text into what `change` makes of it.
pub fn solutions(text: &[u8], puzzle: &Digits, change: &dyn Fn(&Digits) -> Digits) -> Vec<Edit> {
    let fits = |cell: usize, value: u8| [0, value].contains(&puzzle.values()[cell]);
    let is_valid = |grid: &Digits| {
        let digits_in =
            |house: House| house.cells().iter().filter_map(|cell| grid.get(cell)).collect();
        House::all().map(digits_in).all(|digits: DigitSet| digits == DigitSet::ALL)
    };
    rewrite(text, &symbols(text, ""), ".", fits, |grid| is_valid(grid).then(|| change(grid)))
}

/// The digits of the text, and its blanks if `blank` is not empty.
fn symbols(text: &[u8], blank: &str) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    let mut offset = 0;
    while let Some(&byte) = text.get(offset) {
        let start = offset;
        if !blank.is_empty() && text[offset..].starts_with(blank.as_bytes()) {
            offset += blank.len();
            symbols.push((0, start..offset));
        } else {
            offset += 1;
            symbols.extend(matches!(byte, b'1'..=b'9').then(|| (byte - b'0', start..offset)));
        }
    }
    symbols
}

/// Finds nine rows of nine symbols in which each cell `fits`, and rewrites them if `change` agrees.
fn rewrite(
    text: &[u8],
    symbols: &[Symbol],
    blank: &str,
    fits: impl Fn(usize, u8) -> bool,
    change: impl Fn(&Digits) -> Option<Digits>,
) -> Vec<Edit> {
    let edit_at = |first: usize, stride: usize| {
        let rows = symbols.get(first..first + 8 * stride + 9)?;
        let symbol = |cell: usize| &rows[cell / 9 * stride + cell % 9];
        (0..81).all(|cell| fits(cell, symbol(cell).0)).then_some(())?;
        let new = change(&Digits::from_values(std::array::from_fn(|cell| symbol(cell).0)))?;
        let start = symbol(0).1.start;
        let mut written = Vec::new();
        let mut done = start;
        for (cell, &value) in new.values().iter().enumerate() {
            written.extend_from_slice(&text[done..symbol(cell).1.start]);
            let digit = [b'0' + value];
            written.extend_from_slice(if value == 0 { blank.as_bytes() } else { &digit });
            done = symbol(cell).1.end;
        }
        Some(((start..done, written), rows.len()))
    };

    let mut edits = Vec::new();
    let mut first = 0;
    while first + 81 <= symbols.len() {
        let found = (9..=9 + MOST_BETWEEN_ROWS).find_map(|stride| edit_at(first, stride));
        first += found.as_ref().map_or(1, |&(_, length)| length);
        edits.extend(found.map(|(edit, _)| edit));
    }

    edits
}
