//! What a line can be within a grid.

use crate::format::error::{Cause, ReadError};
use crate::format::read::game;
use crate::format::read::lines::{self, NEARLY_WHOLE};
use crate::format::read::syntax::row::{Style, is_counting};
use crate::format::read::syntax::symbol::{
    Token, Value, as_count, is_cell, is_comment, is_rule, is_separator, without_comment, words,
};
use crate::format::read::text::passage::Passage;

/// A sheet's row with a thousand empty columns is shorter than this.
const LONGEST: usize = 64 << 10;

pub enum Part<'a> {
    /// An empty line or a comment, which may part two grids or two bands.
    Gap,
    /// A horizontal line of a frame.
    Rule,
    Row(Row<'a>),
    /// A title or a note: it ends the grid, unless the rows around it show that it is a damaged
    /// row.
    Words(Row<'a>),
    /// The start of something in another dialect.
    Foreign,
}

/// How sure it is that a line is a row of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The line is surely a row, though it may have too few cells or too many.
    Firm,
    /// The line has no digit, as `,,,,,,,,` and `---------` have none. It may be a row of blanks or
    /// mere decoration, and only the rows around it can tell.
    Hollow,
    /// The line has just a few characters, such as `17`. Between two grids it is a count or a
    /// puzzle's number, and within a grid it is a row that was cut short.
    Scrap,
}

#[derive(Clone)]
pub struct Row<'a> {
    pub line: Passage<'a>,
    pub style: Style,
    pub tokens: Vec<Token>,
    pub standing: Standing,
    /// Whether a rule or an empty line comes just before it.
    pub set_apart: bool,
}

impl<'a> Part<'a> {
    pub fn of(line: Passage<'a>) -> Self {
        let trimmed = line.trimmed();
        if trimmed.is_empty() && line.text.matches('\t').count() < 8 || is_comment(trimmed) {
            return Self::Gap;
        }

        let is_foreign = line.text.len() > LONGEST
            || line.text.contains('\0')
            || game::section_name(trimmed).is_some()
            || trimmed.starts_with("{\"")
            || trimmed.len() >= lines::SHORTEST
                && (lines::runs(&line).is_some() || lines::fields(&line).is_some());
        if is_foreign {
            return Self::Foreign;
        }

        let text = without_comment(&line.text);
        let (style, tokens) = Style::of(text).split(text);
        let first = tokens.iter().map(|token| token.value).find(|&value| value != Value::Empty);
        let is_uniform =
            |blank: Value| tokens.len() == 9 && tokens.iter().all(|token| token.value == blank);
        let standing = match first {
            None if tokens.len() >= 9 => Standing::Hollow,
            Some(first) if is_rule(trimmed) && first.is_blank() && is_uniform(first) => {
                Standing::Hollow
            }
            Some(_) if is_rule(trimmed) => return Self::Rule,
            None => return Self::Rule,
            Some(_) if tokens.len() <= 3 || as_count(trimmed).is_some() => Standing::Scrap,
            Some(_) => Standing::Firm,
        };

        let is_dated = trimmed.split([' ', 'T']).next().is_some_and(is_date);
        let row = Row { line, style, tokens, standing, set_apart: false };
        let is_words = standing != Standing::Hollow
            && (is_dated || first.is_some_and(|first| row.is_words(first)));
        if is_words { Self::Words(row) } else { Self::Row(row) }
    }
}

impl Row<'_> {
    pub fn values(&self) -> impl DoubleEndedIterator<Item = Value> + Clone {
        self.tokens.iter().map(|token| token.value)
    }

    pub fn is_firm(&self) -> bool {
        self.standing == Standing::Firm
    }

    pub fn is_counting(&self) -> bool {
        is_counting(&self.tokens, &self.line.text)
    }

    /// Whether it is firm, or is hollow and writes its blanks as the firm rows do, with one of
    /// `blanks`. In a grid of dots, nine dashes are a rule.
    pub fn may_be_row(&self, blanks: &[Value]) -> bool {
        if self.standing != Standing::Hollow {
            return self.is_firm();
        }
        let first = self.tokens[0].value;
        blanks.iter().all(|&other| other == first)
            || first != Value::Empty && blanks.contains(&first)
    }

    /// Splits it again, in the style of its grid.
    pub fn restyle(&mut self, style: Style) {
        (self.style, self.tokens) = style.split(without_comment(&self.line.text));
    }

    /// The error for the row as a whole.
    pub fn fault(&self, cause: Cause) -> ReadError {
        self.line.fault(cause).in_format(self.style.format())
    }

    /// The error for one of its tokens that should be a cell.
    pub fn not_a_cell(&self, token: &Token) -> ReadError {
        let cause = Cause::not_a_cell(&self.line.text[token.span.clone()]);
        self.line.fault_at(cause, token.span.clone()).in_format(self.style.format())
    }

    fn count(&self, test: impl Fn(Value) -> bool) -> usize {
        self.values().filter(|&value| test(value)).count()
    }

    /// Whether it is nine cells of any kind: digits, blanks, pencil marks, or one letter again and
    /// again.
    fn is_whole(&self) -> bool {
        let letter = self.values().find(|value| value.letter().is_some());
        let fits =
            |value: Value| value.is_cell() || value.marks().is_some() || Some(value) == letter;
        // A header such as `c1 c2 c3` is all annotation.
        self.tokens.len() == 9
            && self.values().all(fits)
            && self.count(|value| matches!(value, Value::Annotated(_))) < 8
    }

    /// Whether it has more words than cells. `first` is the value that it opens with.
    fn is_words(&self, first: Value) -> bool {
        let text = without_comment(&self.line.text);
        let symbols = text.chars().filter(|&symbol| !is_separator(symbol));
        let cell_symbols = symbols.clone().filter(|&symbol| is_cell(symbol)).count();
        let other_symbols = symbols.count() - cell_symbols;
        if self.is_whole() || cell_symbols >= NEARLY_WHOLE && other_symbols < 9 {
            return false;
        }

        if self.style.is_table() {
            let marks = self.count(|value| matches!(value, Value::Marks(_)));
            let cells = self.count(Value::is_cell) + if marks > 2 { marks } else { 0 };
            return first == Value::Word && cells <= 2 || self.count(Value::is_text) > cells + 1;
        }

        let is_cell_run = |tokens: &[Token]| tokens.iter().all(|token| token.value.is_cell());
        let has_named_row = first != Value::Word
            && self.tokens.len() < 14
            && self.tokens.windows(9).any(is_cell_run);
        match self.count(|value| value == Value::Word) {
            _ if has_named_row => false,
            0 if self.style == Style::Packed && self.tokens.len() == 9 => false,
            1.. if self.style == Style::Packed => true,
            _ if other_symbols > 2 && !text.contains(|symbol: char| symbol.is_ascii_digit()) => {
                true
            }
            _ => other_symbols > 0 && (cell_symbols < 7 || cell_symbols < 2 * other_symbols),
        }
    }
}

/// The ways in which the firm rows write a blank.
pub fn blanks_in(rows: &[Row]) -> Vec<Value> {
    let mut blanks = Vec::new();
    for value in rows.iter().filter(|row| row.is_firm()).flat_map(Row::values) {
        if value.is_blank() && !blanks.contains(&value) {
            blanks.push(value);
        }
    }
    blanks
}

/// Whether a word is a date such as `2026-12-25`, which is made of the same characters as a row.
pub fn is_date(text: &str) -> bool {
    text.len() == 10 && may_be_date(text)
}

/// Whether a word of any length can be a date, as `5.12.2026` can.
pub fn may_be_date(text: &str) -> bool {
    let parts: Vec<&str> = words(text, |symbol| matches!(symbol, '-' | '.' | '/')).collect();
    let is_year =
        |part: &str| part.len() == 4 && (part.starts_with("19") || part.starts_with("20"));
    let is_numeric = parts.iter().all(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
    let has_a_year = match parts[..] {
        [year, a, b] | [a, b, year] if is_year(year) => a.len() <= 2 && b.len() <= 2,
        _ => false,
    };
    is_numeric && has_a_year && parts.concat().len() + 2 == text.len()
}
