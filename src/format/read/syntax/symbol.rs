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
    /// Pencil marks among the signs and letters with which a post marks a pattern: `*29`, `a7` or
    /// `3-58`.
    Annotated(DigitSet),
    /// A player's digit: `u5` or `+5`.
    Entry(Digit),
    /// A letter, or `-1` as `'-'`: a blank if the whole grid uses it as one, and else a name or a
    /// slip.
    Filler(char),
    /// The name of a row, such as `r3`.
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
            '·' | '•' | '∙' | '⋅' | '・' | '．' | '□' | '×' | '–' | '—' | '−' => {
                Self::Blank(narrow)
            }
            _ => Digit::from_char(narrow).map_or(
                if narrow.is_alphabetic() { Self::Filler(narrow) } else { Self::Slip },
                Self::Digit,
            ),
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

        if ["null", "none", "nan", "na", "nil", "nothing", "undefined"]
            .iter()
            .any(|word| text.eq_ignore_ascii_case(word))
        {
            return Self::Blank('0');
        }

        if text == "-1" {
            return Self::Filler('-');
        }
        let digits: DigitSet = text.chars().filter_map(Digit::from_char).collect();
        match digits.only() {
            _ if digits.len() == text.len() => Self::Marks(digits),
            _ if is_row_name(text) => Self::Label,
            Some(digit) if text.len() == 2 && text.starts_with(['u', '+']) => Self::Entry(digit),
            _ if is_annotated(text, digits) => Self::Annotated(digits),
            _ if text.len() > 3 || text.starts_with(char::is_alphabetic) => Self::Word,
            _ => Self::Slip,
        }
    }

    /// Whether this is a digit or a written blank.
    pub fn is_cell(self) -> bool {
        matches!(self, Self::Digit(_) | Self::Entry(_) | Self::Blank(_))
    }

    pub fn is_blank(self) -> bool {
        matches!(self, Self::Blank(_) | Self::Empty)
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Label | Self::Word | Self::Annotated(_)) || self.letter().is_some()
    }

    /// The number that this is, from 0 to 9.
    pub fn number(self) -> Option<usize> {
        if self == Self::Blank('0') {
            Some(0)
        } else {
            self.digit().map(|digit| digit.get().into())
        }
    }

    pub fn digit(self) -> Option<Digit> {
        if let Self::Digit(digit) | Self::Entry(digit) = self { Some(digit) } else { None }
    }

    pub fn letter(self) -> Option<char> {
        if let Self::Filler(symbol) = self {
            Some(symbol).filter(|symbol| symbol.is_alphabetic())
        } else {
            None
        }
    }

    /// The candidates that this stands for in a grid of pencil marks, unless it is a lone digit.
    pub fn marks(self) -> Option<DigitSet> {
        match self {
            Self::Marks(marks) | Self::Annotated(marks) => Some(marks),
            Self::Filler('-') => Digit::new(1).map(DigitSet::from),
            _ => None,
        }
    }
}

/// Whether a word is these digits, once each, and a few signs or letters.
fn is_annotated(text: &str, digits: DigitSet) -> bool {
    let signs = text.matches(['*', '#', '@', '-', '+', '^', '%', '&', '$', '~', '?']).count();
    let letters = text.matches(|symbol: char| symbol.is_ascii_alphabetic()).count();
    // A cell can be in two named sets at once; more letters make a word.
    !digits.is_empty() && letters <= 2 && digits.len() + signs + letters == text.len()
}

/// Whether a word is what a spreadsheet makes of a very long number, such as `5.3E+80`.
pub fn is_rounded(word: &str) -> bool {
    word.len() < 30
        && word.contains(['e', 'E'])
        && word.contains(['+', '.'])
        && word.replace(',', ".").parse::<f64>().is_ok_and(|number| (1e50..1e82).contains(&number))
}

/// The value of a line that is a number as one would write a count.
pub fn as_count(text: &str) -> Option<u32> {
    /// No collection has ten million puzzles and says so; nine digits are a row.
    const LONGEST: usize = 7;
    let digits = text.strip_suffix(['.', ':', ')']).unwrap_or(text);
    digits.parse().ok().filter(|_| text.len() <= LONGEST && !digits.starts_with(['0', '+']))
}

/// Whether a line is drawn only with the strokes and corners of a frame.
pub fn is_rule(text: &str) -> bool {
    let is_stroke = |symbol| {
        matches!(symbol, '-' | '=' | '_' | '*' | '~' | '+' | '–' | '—' | '\u{2500}'..='\u{257f}')
            && !is_bar(symbol)
    };
    let is_corner = |symbol| {
        matches!(symbol, '.' | ':' | '\'' | '`' | '/' | '\\' | '#' | '>')
            || is_bar(symbol)
            || is_space(symbol)
    };
    text.chars().all(|symbol| is_stroke(symbol) || is_corner(symbol)) && text.contains(is_stroke)
}

/// Whether a line is a comment. A spreadsheet's error value in a row's first cell is not one,
/// and nor is a vector in Lisp.
pub fn is_comment(text: &str) -> bool {
    let opens_with = |openings: &[&str]| openings.iter().any(|opening| text.starts_with(opening));
    opens_with(&["#", "//", "%"])
        && !opens_with(&["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!"])
        && !text.strip_prefix("#(").is_some_and(|rest| {
            rest.is_empty() || rest.starts_with(|next| next == '#' || is_cell(next))
        })
}

/// A line up to any comment after its cells. In `Puzzle #1: 53..7` and among pencil marks, `#`
/// opens none.
pub fn without_comment(text: &str) -> &str {
    let is_after_cells = |start: &usize| {
        text[..*start].matches(is_cell).count() >= 9 || text[..*start].contains(",,")
    };
    let is_annotation =
        |start: &usize| text.contains(is_bar) && text[*start + 2..].starts_with(char::is_numeric);
    let starts = [" #", "\t#", " //", " <-"].into_iter().filter_map(|opening| text.find(opening));
    &text[..starts
        .filter(|start| is_after_cells(start) && !is_annotation(start))
        .min()
        .unwrap_or(text.len())]
}

/// The digit of `7.0`, `7.`, `7,00` or `7.000e+00`.
fn whole_number(text: &str) -> Option<char> {
    let mantissa = text.strip_suffix("e+00").or(text.strip_suffix("E+00")).unwrap_or(text);
    let (digit, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    digit
        .parse()
        .ok()
        .filter(|digit: &char| digit.is_ascii_digit() && fraction.bytes().all(|byte| byte == b'0'))
}

/// The `7` of Markdown's `**7**`.
fn bold(text: &str) -> Option<&str> {
    text.strip_prefix("**")?
        .strip_suffix("**")
        .filter(|inner| inner.len() == 1 && inner.chars().all(char::is_alphanumeric))
}

fn is_row_name(text: &str) -> bool {
    let name = text
        .strip_suffix(|last: char| last.is_ascii_digit())
        .unwrap_or_default()
        .trim_end_matches([' ', '_']);
    name.eq_ignore_ascii_case("r") || name.eq_ignore_ascii_case("row")
}

pub fn is_cell(symbol: char) -> bool {
    Value::of_char(symbol).is_cell()
}

/// White space, and the invisible characters that come along with a paste or a `cat`.
pub fn is_space(symbol: char) -> bool {
    symbol.is_whitespace()
        || matches!(symbol, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}')
}

/// The upright lines of a frame.
pub fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '!' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎' | '｜')
}

/// The quotes and brackets that programs put around cells and rows.
pub fn is_wrapper(symbol: char) -> bool {
    matches!(
        symbol,
        '"' | '\'' | '`' | '“' | '”' | '‘' | '’' | '[' | ']' | '(' | ')' | '{' | '}' | '<' | '>'
    )
}

/// Anything that parts one word from the next.
pub fn is_separator(symbol: char) -> bool {
    !symbol.is_ascii_alphanumeric()
        && (is_space(symbol)
            || is_bar(symbol)
            || is_wrapper(symbol)
            || matches!(symbol, ',' | ';' | ':' | '/'))
}

/// The non-empty pieces of `text` between separators.
pub fn words(
    text: &str,
    separator: impl Fn(char) -> bool + Clone,
) -> impl Iterator<Item = &str> + Clone {
    text.split(separator).filter(|word| !word.is_empty())
}

/// Where `part`, which must be a slice of `text`, lies in it.
pub fn span_of(part: &str, text: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
