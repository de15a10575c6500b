//! What characters and words stand for.

use std::ops::Range;

use crate::grid::{Digit, DigitSet};

/// What stands where a cell might.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Digit(Digit),
    /// A blank, written with this symbol.
    Blank(char),
    /// Nothing between two separators: a blank, or a part of the sheet outside the grid.
    Empty,
    /// Several different digits.
    Marks(DigitSet),
    /// The name of a row, such as `C` or `r3`.
    Label,
    /// Text that was not meant as a cell.
    Word,
    /// Something short that is no cell, such as `10` or `-5`.
    Slip,
}

/// A value and the bytes of its line that it came from.
#[derive(Clone, Debug)]
pub struct Token {
    pub value: Value,
    pub span: Range<usize>,
}

impl Value {
    pub fn of_char(symbol: char) -> Self {
        let narrow = match symbol {
            '０'..='９' => char::from(b'0' + (symbol as u32 - '０' as u32) as u8),
            _ => symbol,
        };
        match narrow {
            '0' | '.' | '_' | '-' | '*' | 'x' | 'X' | '?' => Self::Blank(narrow),
            '·' | '•' | '∙' | '⋅' | '・' | '．' | '□' | '×' | '–' | '—' | '−' => Self::Blank(narrow),
            _ => Digit::from_char(narrow)
                .map_or(if narrow.is_alphabetic() { Self::Label } else { Self::Slip }, Self::Digit),
        }
    }

    /// The value of a word or a field.
    pub fn of(text: &str) -> Self {
        let mut symbols = text.chars();
        match (symbols.next(), symbols.next()) {
            (None, _) => return Self::Empty,
            (Some(symbol), None) => return Self::of_char(symbol),
            _ => {}
        }
        if let Some(inner) = bold(text) {
            return Self::of(inner);
        }
        if let Some(digit) = whole_number(text) {
            return Self::of_char(digit);
        }
        if ["null", "none", "nan", "na"].iter().any(|word| text.eq_ignore_ascii_case(word)) {
            return Self::Blank('0');
        }
        match text.chars().map(Digit::from_char).collect::<Option<DigitSet>>() {
            Some(marks) if marks.len() == text.len() => Self::Marks(marks),
            _ if is_row_name(text) => Self::Label,
            _ if text.len() > 3 || text.starts_with(char::is_alphabetic) => Self::Word,
            _ => Self::Slip,
        }
    }

    /// Whether this is a digit or a written blank.
    pub fn is_cell(self) -> bool {
        matches!(self, Self::Digit(_) | Self::Blank(_))
    }

    pub fn is_blank(self) -> bool {
        matches!(self, Self::Blank(_) | Self::Empty)
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Label | Self::Word)
    }

    /// The number that this is, from 0 to 9.
    pub fn number(self) -> Option<usize> {
        if self == Self::Blank('0') { Some(0) } else { self.digit().map(|digit| digit.get().into()) }
    }

    pub fn digit(self) -> Option<Digit> {
        if let Self::Digit(digit) = self { Some(digit) } else { None }
    }

    pub fn marks(self) -> Option<DigitSet> {
        if let Self::Marks(marks) = self { Some(marks) } else { None }
    }
}

/// The digit of `7.0`, `7.`, `7,00` or `7.000e+00`.
fn whole_number(text: &str) -> Option<char> {
    let mantissa = text.strip_suffix("e+00").or(text.strip_suffix("E+00")).unwrap_or(text);
    let (digit, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    digit.parse().ok().filter(|digit: &char| digit.is_ascii_digit() && fraction.bytes().all(|byte| byte == b'0'))
}

/// The `7` of Markdown's `**7**`.
fn bold(text: &str) -> Option<&str> {
    text.strip_prefix("**")?
        .strip_suffix("**")
        .filter(|inner| inner.len() == 1 && inner.chars().all(char::is_alphanumeric))
}

fn is_row_name(text: &str) -> bool {
    let name = text.strip_suffix(|last: char| last.is_ascii_digit()).unwrap_or_default().trim_end_matches([' ', '_']);
    name.eq_ignore_ascii_case("r") || name.eq_ignore_ascii_case("row")
}

pub fn is_cell(symbol: char) -> bool {
    Value::of_char(symbol).is_cell()
}

/// White space, and the invisible characters that come along with a paste or a `cat`.
pub fn is_space(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}')
}

/// The upright lines of a frame.
pub fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '!' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎' | '｜')
}

/// The quotes and brackets that programs put around cells and rows.
pub fn is_wrapper(symbol: char) -> bool {
    matches!(symbol, '"' | '\'' | '`' | '“' | '”' | '‘' | '’' | '[' | ']' | '(' | ')' | '{' | '}' | '<' | '>')
}

/// Anything that parts one word from the next.
pub fn is_separator(symbol: char) -> bool {
    !symbol.is_ascii_alphanumeric()
        && (is_space(symbol) || is_bar(symbol) || is_wrapper(symbol) || matches!(symbol, ',' | ';' | ':' | '/'))
}

/// The non-empty pieces of `text` between separators.
pub fn words(text: &str, separator: impl Fn(char) -> bool + Clone) -> impl Iterator<Item = &str> + Clone {
    text.split(separator).filter(|word| !word.is_empty())
}

/// Where `part`, which must be a slice of `text`, lies in it.
pub fn span_of(part: &str, text: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
