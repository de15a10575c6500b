//! Puzzles packed into links, by Sudoku Exchange and by SudokuWiki.

use crate::format::error::Cause;
use crate::format::read::syntax::values::with_marks;
use crate::format::{AnyPuzzle, Format};
use crate::grid::{Cell, CellSet, Digit, DigitSet, Digits, Grid};

/// A short link gives each clue a character, and no puzzle has fewer than 17 clues.
const SHORTEST: usize = 17;

/// The packed puzzle in a line, and the text that it stands in.
pub fn packed(text: &str, line: u64) -> Option<(&str, Result<AnyPuzzle, Cause>)> {
    let is_packed = |code: &&str| {
        code.len() >= SHORTEST && code.contains(|symbol: char| symbol.is_ascii_alphabetic())
    };
    if let Some(code) = wiki_code(text)
        .filter(|code| code.len() > 2 * SHORTEST + 81 || is_packed(code) && has_header(code))
    {
        return Some((code, wiki(code).map(|grid| AnyPuzzle::game(grid, line))));
    }
    // Many sites have a parameter `s`, so a damaged one is an error only in a link that is about
    // Sudoku.
    let code = parameter(text, "s").filter(is_packed)?;
    let digits = short(code).map(|digits| AnyPuzzle::plain(digits, line, Format::Line));
    (digits.is_ok() || text.contains("sudoku")).then_some((code, digits))
}

/// Whether a line has SudokuWiki's code for one of its variants.
pub fn is_variant(text: &str) -> bool {
    wiki_code(text).is_some_and(|code| has_header(code) && !code.starts_with('S'))
}

fn wiki_code(text: &str) -> Option<&str> {
    parameter(text, "bd").or(Some(text.trim()).filter(|code| has_header(code) && code.len() == 165))
}

/// Whether a code opens with a letter for its kind of puzzle, its size and its version.
fn has_header(code: &str) -> bool {
    matches!(code.as_bytes(), [b'A'..=b'Z', b'9', b'B', ..])
}

fn parameter<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let value = text
        .split(['?', '&'])
        .skip(1)
        .find_map(|part| part.strip_prefix(name)?.strip_prefix('='))?;
    value.split(|symbol: char| !symbol.is_ascii_alphanumeric()).next()
}

/// Each character is a number n from 0 to 59: the digit n mod 10, and then n div 10 blanks.
fn short(code: &str) -> Result<Digits, Cause> {
    let mut cells = Vec::new();
    for byte in code.bytes() {
        let number = match byte {
            b'0'..=b'9' => byte - b'0',
            b'A'..=b'Z' => byte - b'A' + 10,
            b'a'..=b'x' => byte - b'a' + 36,
            _ => return Err(Cause::Link("it has a character that stands for no cell")),
        };
        cells.push(number % 10);
        cells.resize(cells.len() + usize::from(number / 10), 0);
    }

    cells
        .try_into()
        .map(Digits::from_values)
        .map_err(|cells: Vec<u8>| Cause::CellCount(cells.len()))
}

/// Two characters a cell: in base 36 after a header, or in base 32 in the older form.
fn wiki(code: &str) -> Result<Grid, Cause> {
    let (body, base) = if has_header(code) { (&code[3..], 36) } else { (code, 32) };
    // A variant's shapes and sums follow its cells.
    let body =
        if code.starts_with('S') || base == 32 { body } else { body.get(..162).unwrap_or(body) };
    if body.len() != 162 {
        return Err(Cause::cell_count(body.len() / 2));
    }

    let mut digits = Digits::EMPTY;
    let mut givens = CellSet::EMPTY;
    let mut listed = [DigitSet::ALL; 81];
    for cell in Cell::all() {
        let number = u16::from_str_radix(&body[2 * cell.index()..][..2], base).ok();
        let (is_given, digit, marks) = match number {
            Some(number) if base == 32 => {
                let marks = DigitSet::from_bits(number >> 1);
                (number & 1 != 0, marks.only(), marks)
            }
            Some(number @ 0..=9) => (true, Digit::new(number as u8), DigitSet::EMPTY),
            Some(number @ 10..=18) => (false, Digit::new(number as u8 - 9), DigitSet::EMPTY),
            Some(number @ 19..=529) => (false, None, DigitSet::from_bits(number - 18)),
            _ => return Err(Cause::Link("it has two characters that stand for no cell")),
        };
        digits.set(cell, digit);
        if is_given {
            givens |= cell;
        }
        if !marks.is_empty() {
            listed[cell.index()] = marks;
        }
    }

    Ok(with_marks(Grid::new(digits, givens), &listed))
}
