//! How a line splits into cells.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::Format;
use super::error::{Cause, ReadError};
use super::symbol::{Token, Value, is_bar, is_cell, is_separator, is_space, is_wrapper, span_of, words};

/// The separators of a spreadsheet export. The comma is last since it may be a decimal comma.
const DELIMITERS: [u8; 3] = [b'\t', b';', b','];

/// How the cells of a row are told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// By tabs, semicolons or commas.
    Delimited,
    /// By a bar after each cell.
    Ruled,
    /// By bars between the boxes, and anything within them.
    Boxed,
    /// By spaces.
    Spaced,
    /// Not at all: a character is a cell.
    Packed,
}

impl Style {
    /// Whether a cell can be empty, and its row still be whole.
    pub fn is_table(self) -> bool {
        matches!(self, Self::Delimited | Self::Ruled)
    }

    pub fn format(self) -> Format {
        match self {
            Self::Delimited => Format::Csv,
            Self::Ruled | Self::Boxed => Format::Grid,
            Self::Spaced => Format::Spaces,
            Self::Packed => Format::Dots,
        }
    }
}

/// A line that may be a row of a grid.
#[derive(Clone, Debug)]
pub struct Row {
    pub line: u64,
    pub text: String,
    pub style: Style,
    pub tokens: Vec<Token>,
}

impl Row {
    pub fn values(&self) -> impl DoubleEndedIterator<Item = Value> + Clone {
        self.tokens.iter().map(|token| token.value)
    }

    pub fn count(&self, test: impl Fn(Value) -> bool) -> usize {
        self.values().filter(|&value| test(value)).count()
    }

    /// The error for the row as a whole.
    pub fn fault(&self, cause: Cause) -> ReadError {
        cause.at(self.line, &self.text, 0..self.text.len()).in_format(self.style.format())
    }

    /// The error for one of its tokens that should be a cell.
    pub fn not_a_cell(&self, token: &Token) -> ReadError {
        let cause = Cause::not_a_cell(&self.text[token.span.clone()]);
        cause.at(self.line, &self.text, token.span.clone()).in_format(self.style.format())
    }

    /// Whether the row is just the numbers from 0 or 1 up, as in a header, after at most a corner cell.
    pub fn is_counting(&self) -> bool {
        let number = |token: &Token| token.value.number().or_else(|| self.text[token.span.clone()].parse().ok());
        let written = self.tokens.iter().filter(|token| token.value != Value::Empty);
        let numbers: Option<Vec<usize>> = written.map(number).skip_while(Option::is_none).collect();
        numbers.is_some_and(|numbers| matches!(numbers.len(), 9 | 81) && counts_up(numbers.into_iter().map(Some)))
    }
}

/// Whether these are the numbers from 0 or 1 up.
pub fn counts_up(numbers: impl Iterator<Item = Option<usize>> + Clone) -> bool {
    (0..=1).any(|first| numbers.clone().zip(first..).all(|(number, expected)| number == Some(expected)))
}

/// Splits lines, keeping a CSV parser for each delimiter that it has met.
#[derive(Default)]
pub struct Splitter {
    parsers: [Option<Box<csv_core::Reader>>; 3],
}

impl Splitter {
    pub fn split(&mut self, line: u64, text: &str) -> Row {
        let delimiter = DELIMITERS.iter().position(|&delimiter| {
            // Tabs also indent, and commas also part boxes: a few make a table only between single cells.
            let enough = if delimiter == b'\t' && text.contains(' ') { 8 } else { 6 };
            let count = text.bytes().filter(|&byte| byte == delimiter).count();
            let fields = || text.split(char::from(delimiter));
            count >= enough && !fields().all(holds_several) || count >= 3 && fields().all(|field| field.len() <= 1)
        });
        let bars = text.matches(is_bar).count();
        let (style, tokens) = match delimiter {
            _ if bars >= 8 && text.split(is_bar).filter(|part| holds_several(part)).count() < 3 => {
                (Style::Ruled, between_bars(text).into_iter().map(|part| field(part, text)).collect())
            }
            Some(delimiter) if bars < 2 => (Style::Delimited, self.delimited(delimiter, text)),
            _ if bars >= 2 => (Style::Boxed, by_position(text).unwrap_or_else(|| by_words(text).1)),
            _ => by_words(text),
        };
        Row { line, text: text.to_owned(), style, tokens }
    }

    fn delimited(&mut self, delimiter: usize, text: &str) -> Vec<Token> {
        let parser = self.parsers[delimiter]
            .get_or_insert_with(|| Box::new(ReaderBuilder::new().delimiter(DELIMITERS[delimiter]).build()));
        parser.reset();
        // The parser finds where each field ends; `field` then takes the text from the line itself.
        let (mut tokens, mut start, mut unquoted) = (Vec::new(), 0, vec![0; text.len() + 1]);
        loop {
            let (result, read, _) = parser.read_field(&text.as_bytes()[start..], &mut unquoted);
            if result != (ReadFieldResult::Field { record_end: false }) {
                tokens.push(field(&text[start..], text));
                return tokens;
            }
            tokens.push(field(&text[start..start + read - 1], text));
            start += read;
        }
    }
}

/// The token for one field, less its padding and anything that opens a list, as in `board = [[5`.
fn field(part: &str, text: &str) -> Token {
    let part = part.rsplit_once(['[', '{']).map_or(part, |(_, rest)| rest);
    let part = part.trim_matches(|symbol| is_space(symbol) || is_wrapper(symbol) || symbol == '=');
    Token { value: Value::of(part), span: span_of(part, text) }
}

/// Whether a field holds a box or a row, rather than one cell.
fn holds_several(field: &str) -> bool {
    words(field, is_separator).nth(2).is_some()
}

/// The pieces between bars, without the margins outside a frame. Eight bars leave no margins.
fn between_bars(text: &str) -> Vec<&str> {
    let mut parts: Vec<&str> = text.split(is_bar).collect();
    if parts.len() == 9 {
        return parts;
    }
    parts.pop_if(|last| last.chars().all(is_separator));
    if parts.first().is_some_and(|first| first.chars().all(is_separator)) {
        parts.remove(0);
    }
    parts
}

/// The cells of a frame that leaves its blanks as spaces: `|   7   | 2   8 |   3 1 |`.
fn by_position(text: &str) -> Option<Vec<Token>> {
    let parts: Vec<&str> = text.split(is_bar).collect();
    let size = |part: &str| part.chars().count();
    let (boxes, margin) = match parts[..] {
        [margin, left, middle, right, _] if size(left) == size(middle) && size(right) == size(middle) => {
            ([left, middle, right], margin)
        }
        // With no outer bars, an editor may have trimmed the line's end.
        [left, middle, right] if size(middle).checked_sub(size(left))? <= 1 => ([left, middle, right], &text[..0]),
        _ => return None,
    };
    let mut tokens: Vec<Token> = words(margin, is_separator).map(|label| field(label, text)).collect();
    let width = size(boxes[1]);
    let stride = ((width + 1) / 3).max(1);
    for (part, indent) in boxes.into_iter().zip([width - size(boxes[0]), 0, 0]) {
        let span = span_of(part, text);
        let mut cells = [(); 3].map(|()| Token { value: Value::Empty, span: span.start..span.start });
        for (place, (offset, symbol)) in
            (indent..).zip(part.char_indices()).filter(|(_, (_, symbol))| !is_space(*symbol))
        {
            // The middle cell is at the centre of the box, and the others one stride to each side.
            let centres = [width.checked_sub(1)? / 2, width / 2];
            let slot = (0..3).find(|slot| centres.iter().any(|centre| place + stride == centre + slot * stride))?;
            let value = Value::Digit(Value::of_char(symbol).digit().filter(|_| cells[slot].value == Value::Empty)?);
            cells[slot] = Token { value, span: span.start + offset..span.start + offset + symbol.len_utf8() };
        }
        tokens.extend(cells);
    }
    Some(tokens)
}

/// Whether a word was meant as a run of cells: most of it is cells, or it is a row with one letter for its blanks.
fn is_packed(word: &str) -> bool {
    let mut strangers = word.chars().filter(|&symbol| !is_cell(symbol));
    let is_lettered = word.len() == 9 && strangers.next().is_some_and(|first| strangers.all(|other| other == first));
    is_lettered || 2 * word.matches(is_cell).count() > word.chars().count()
}

/// A cell to a word or, where the words are too few for that, a cell to a character.
fn by_words(text: &str) -> (Style, Vec<Token>) {
    let named = text.split_once(':').filter(|(name, _)| Value::of(name.trim_matches(is_space)) == Value::Label);
    let all = words(named.map_or(text, |(_, rest)| rest), is_separator);
    let mut tokens: Vec<Token> = all.filter(|&word| word != "+").map(|word| field(word, text)).collect();
    // A note beside the row runs from its first word to the end of the line.
    let note = tokens.iter().position(|token| token.value == Value::Word && !is_packed(&text[token.span.clone()]));
    let is_row = |before: &[Token]| {
        let symbols = before.iter().flat_map(|token| text[token.span.clone()].chars());
        symbols.clone().count() >= 9 && symbols.clone().any(|symbol| symbol.is_ascii_digit() || symbol == '.')
    };
    if let Some(note) = note.filter(|&note| is_row(&tokens[..note])) {
        tokens.truncate(note);
    }
    if tokens.len() > 5 || tokens.iter().all(|token| token.span.len() == 1) {
        return (Style::Spaced, tokens);
    }
    let mut cells = Vec::new();
    for token in tokens {
        let word = &text[token.span.clone()];
        if is_packed(word) {
            cells.extend(word.split_inclusive(|_| true).map(|symbol| field(symbol, text)));
        } else {
            cells.push(token);
        }
    }
    (Style::Packed, cells)
}
