//! What a line is: decoration, a row, or puzzles of its own.

use super::error::{Cause, ReadError};
use super::row::{Row, Splitter, Style};
use super::symbol::{Token, Value, is_bar, is_cell, is_separator, is_space, words};
use super::{Format, Puzzle, inline};

/// The most bytes in a line that is not JSON.
const LONGEST: usize = 64 << 10;
/// From this many fields up, a line was meant as a whole puzzle.
const MANY_FIELDS: usize = 40;

pub enum Line<'a> {
    /// Nothing but space.
    Gap,
    /// A horizontal line of a frame.
    Rule,
    Comment,
    /// A title, a header or a note.
    Text,
    /// `[Name]`.
    Section(&'a str),
    Row(Row, Standing),
    Puzzles(Result<Vec<Puzzle>, ReadError>),
}

/// How sure it is that a line is a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It is one, whole or not.
    Firm,
    /// It is a row of blanks or mere decoration: `,,,,,,,,` or `---------`.
    Hollow,
    /// Between grids it is a count or a number; within one, a short row.
    Scrap,
}

#[derive(Default)]
pub struct Classifier {
    splitter: Splitter,
    /// Whether a header has named an index and then a field for each cell.
    indexed: bool,
}

impl Classifier {
    pub fn classify<'a>(&mut self, number: u64, whole: &'a str) -> Line<'a> {
        let trimmed = whole.trim_matches(is_space);
        if is_comment(trimmed) {
            return Line::Comment;
        }
        if let Some(name) = section(trimmed) {
            return Line::Section(name);
        }
        if whole.len() > LONGEST {
            return Line::Puzzles(Err(Cause::OverLimit("the line is longer than 64 KiB").on_line(number)));
        }
        if whole.contains('\0') {
            return Line::Puzzles(Err(Cause::NulBytes.on_line(number)));
        }
        let comment = [" #", "\t#", " //", " <-"].iter().filter_map(|opening| whole.find(opening)).min();
        // In `Puzzle #1: 53..7` the sign opens no comment.
        for text in comment.map(|start| &whole[..start]).into_iter().chain([whole]) {
            match self.classify_text(number, text) {
                Line::Text => {}
                line => return line,
            }
        }
        Line::Text
    }

    fn classify_text(&mut self, number: u64, text: &str) -> Line<'static> {
        let trimmed = text.trim_matches(is_space);
        match inline::runs(number, if trimmed.starts_with(':') { trimmed } else { text }) {
            Ok(puzzles) if puzzles.is_empty() => {}
            found => return Line::Puzzles(found.map_err(|error| error.in_format(Format::Line))),
        }
        let row = self.splitter.split(number, text);
        let Some(first) = row.values().find(|&value| value != Value::Empty) else {
            return match row.tokens.len() {
                9.. => Line::Row(row, Standing::Hollow),
                _ if trimmed.is_empty() => Line::Gap,
                _ => Line::Rule,
            };
        };
        if is_rule(trimmed) {
            let is_row = row.tokens.len() == 9 && first.is_blank() && row.values().all(|value| value == first);
            return if is_row { Line::Row(row, Standing::Hollow) } else { Line::Rule };
        }
        // A sheet may have many empty columns beside a grid.
        if row.tokens.len() >= MANY_FIELDS && row.count(|value| value != Value::Empty) > 16
            || matches!(row.tokens.len(), 81 | 82)
        {
            if is_text(&row, first) || row.is_counting() {
                self.indexed = row.tokens.len() % 81 == 1 && row.style.is_table();
                return Line::Text;
            }
            return Line::Puzzles(inline::fields(&row, self.indexed));
        }
        if is_text(&row, first) || trimmed.split([' ', 'T']).next().is_some_and(is_date) {
            return Line::Text;
        }
        let is_scrap = row.tokens.len() <= 3 || trimmed.len() <= 7 && self::number(trimmed).is_some();
        Line::Row(row, if is_scrap { Standing::Scrap } else { Standing::Firm })
    }
}

/// Whether a line is a comment. A spreadsheet's error value in a row's first cell is not one.
fn is_comment(text: &str) -> bool {
    let opens_with = |openings: &[&str]| openings.iter().any(|opening| text.starts_with(opening));
    opens_with(&["#", "//", "%"]) && !opens_with(&["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!"])
}

fn section(text: &str) -> Option<&str> {
    let name = text.strip_prefix('[')?.strip_suffix(']')?;
    let is_name = name.chars().all(|symbol| symbol.is_alphanumeric() || matches!(symbol, ' ' | '_' | '-' | '.'))
        && name.contains(|symbol: char| symbol.is_alphabetic() && !is_cell(symbol))
        && name.split(' ').count() < 9;
    is_name.then_some(name.trim())
}

/// Whether a line is drawn only with the strokes and corners of a frame.
fn is_rule(text: &str) -> bool {
    let is_stroke = |symbol| {
        matches!(symbol, '-' | '=' | '_' | '*' | '~' | '+' | '–' | '—' | '\u{2500}'..='\u{257f}') && !is_bar(symbol)
    };
    let is_corner = |symbol| {
        matches!(symbol, '.' | ':' | '\'' | '`' | '/' | '\\' | '#' | '>') || is_bar(symbol) || is_space(symbol)
    };
    text.contains(is_stroke) && text.chars().all(|symbol| is_stroke(symbol) || is_corner(symbol))
}

/// Whether a line has more words than cells. `first` is the value that it opens with.
fn is_text(row: &Row, first: Value) -> bool {
    let marks = row.count(|value| value.marks().is_some());
    let cells = row.count(Value::is_cell) + if marks > 2 { marks } else { 0 };
    let symbols = row.text.chars().filter(|&symbol| !is_separator(symbol));
    let cell_symbols = symbols.clone().filter(|&symbol| is_cell(symbol)).count();
    let other_symbols = symbols.count() - cell_symbols;
    if cell_symbols >= inline::NEARLY_WHOLE && other_symbols < 9 {
        return false;
    }
    if row.style.is_table() {
        return first == Value::Word && cells <= 2 || row.count(Value::is_text) > cells + 1;
    }
    let is_cell_run = |tokens: &[Token]| tokens.iter().all(|token| token.value.is_cell());
    match row.count(|value| value == Value::Word) {
        _ if first != Value::Word && row.tokens.windows(9).any(is_cell_run) && row.tokens.len() < 14 => false,
        0 if row.style == Style::Packed && row.tokens.len() == 9 => false,
        1.. if row.style == Style::Packed => true,
        _ if other_symbols > 2 && !row.text.contains(|symbol: char| symbol.is_ascii_digit()) => true,
        _ => other_symbols > 0 && (cell_symbols < 7 || cell_symbols < 2 * other_symbols),
    }
}

/// Whether a word is a date such as `2026-12-25`, which is made of the same characters as a row.
fn is_date(text: &str) -> bool {
    let parts: Vec<&str> = words(text, |symbol| matches!(symbol, '-' | '.' | '/')).collect();
    let is_year = |part: &str| part.len() == 4 && (part.starts_with("19") || part.starts_with("20"));
    let is_numeric = parts.iter().all(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
    text.len() == 10
        && is_numeric
        && matches!(parts[..], [year, a, b] | [a, b, year] if is_year(year) && a.len() == 2 && b.len() == 2)
}

/// The value of a line that is a number as one would write a count.
pub fn number(text: &str) -> Option<u32> {
    let digits = text.strip_suffix(['.', ':', ')']).unwrap_or(text);
    digits.parse().ok().filter(|_| !digits.starts_with(['0', '+']))
}
