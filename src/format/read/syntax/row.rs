//! How a line splits into cells.

use super::symbol::{
    Token, Value, is_bar, is_cell, is_separator, is_space, is_wrapper, span_of, words,
};
use crate::format::{Format, delimited};

/// The separators of a spreadsheet export. The comma is last since it may be a decimal comma.
pub const DELIMITERS: [u8; 3] = [b'\t', b';', b','];
/// A row in fewer words than this has its cells run together: in one word, or in three and a name.
const FEWEST_WORDS: usize = 6;

/// How the cells of a row are told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// By tabs, semicolons or commas.
    Delimited(u8),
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
    /// The style that a line would have as a row.
    pub fn of(text: &str) -> Self {
        let bars = text.matches(is_bar).count();
        if bars >= 8 && text.split(is_bar).filter(|part| holds_several(part)).count() < 3 {
            return Self::Ruled;
        }
        if bars >= 2 {
            return Self::Boxed;
        }
        match DELIMITERS.into_iter().find(|&delimiter| parts_cells(delimiter, text)) {
            Some(delimiter) => Self::Delimited(delimiter),
            None => by_words(text).0,
        }
    }

    /// Whether a cell can be empty, and its row still be whole.
    pub fn is_table(self) -> bool {
        matches!(self, Self::Delimited(_) | Self::Ruled)
    }

    pub fn format(self) -> Format {
        match self {
            Self::Delimited(_) => Format::Csv,
            Self::Ruled | Self::Boxed => Format::Grid,
            Self::Spaced => Format::Spaces,
            Self::Packed => Format::Dots,
        }
    }

    /// The cells of a line in a grid of this style. A line without the style's bars or delimiters,
    /// as a header may be, is split into words, and the style returned says so.
    pub fn split(self, text: &str) -> (Self, Vec<Token>) {
        let count = |delimiter| memchr::memchr_iter(delimiter, text.as_bytes()).count();
        match self {
            Self::Delimited(delimiter) if count(delimiter) >= 3 => {
                let mut spans = Vec::new();
                delimited::split(text.as_bytes(), delimiter, &mut spans);
                (self, spans.into_iter().map(|span| field(&text[span], text)).collect())
            }
            Self::Ruled if text.matches(is_bar).count() >= 4 => (self, at_bars(text)),
            _ if text.matches(is_bar).count() >= 2 => {
                (Self::Boxed, by_position(text).unwrap_or_else(|| by_words(text).1))
            }
            _ => by_words(text),
        }
    }
}

/// Tabs also indent, and commas also part boxes: a few make a table only between single cells.
fn parts_cells(delimiter: u8, text: &str) -> bool {
    let enough = if delimiter == b'\t' && text.contains(' ') { 8 } else { 6 };
    let count = memchr::memchr_iter(delimiter, text.as_bytes()).count();
    let fields = || text.split(char::from(delimiter));
    count >= enough && !fields().all(holds_several)
        || count >= 3 && fields().all(|field| field.len() <= 1)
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

/// A token for each piece between bars.
pub fn at_bars(text: &str) -> Vec<Token> {
    between_bars(text).into_iter().map(|part| field(part, text)).collect()
}

/// A token for each word, after any name of the row, as in `r3:`.
pub fn at_separators(text: &str) -> Vec<Token> {
    let all = words(after_name(text), is_separator)
        .filter(|&word| word != "+")
        .map(|word| field(word, text));
    all.filter(|token| token.value != Value::Empty).collect()
}

/// A token for each character, unless they stand in words of different lengths, as those of a title do.
pub fn characters(text: &str) -> Option<Vec<Token>> {
    let groups = words(after_name(text), is_separator).filter(|&word| word != "+");
    let length = groups.clone().next()?.chars().count();
    let is_even = groups.clone().all(|group| group.chars().count() == length);
    let symbols = groups.flat_map(|group| group.split_inclusive(|_| true));
    is_even.then(|| symbols.map(|symbol| field(symbol, text)).collect())
}

/// The cells of a frame of any size that has a space around each, and leaves its blanks as spaces.
pub fn in_frame(text: &str) -> Option<Vec<Token>> {
    let parts: Vec<&str> = text.split(is_bar).collect();
    let mut tokens = Vec::new();
    for part in parts.get(1..parts.len() - 1)? {
        if part.len() % 2 == 0 || part.bytes().step_by(2).any(|byte| byte != b' ') {
            return None;
        }
        for place in (1..part.len()).step_by(2) {
            let token = field(part.get(place..=place)?, text);
            let is_space = token.value == Value::Empty;
            tokens.push(if is_space { Token { value: Value::Blank(' '), ..token } } else { token });
        }
    }
    Some(tokens)
}

fn after_name(text: &str) -> &str {
    let is_name = |name: &str| {
        matches!(Value::of(name.trim_matches(is_space)), Value::Label | Value::Filler(_))
    };
    text.split_once(':').filter(|(name, _)| is_name(name)).map_or(text, |(_, rest)| rest)
}

/// The pieces between bars, without the margins outside a frame. Eight bars leave no margins.
fn between_bars(text: &str) -> Vec<&str> {
    let mut parts: Vec<&str> = text.split(is_bar).collect();
    if parts.len() == 9 {
        return parts;
    }
    // LaTeX's sudoku environment ends each row with a full stop.
    let is_latex = parts.len() == 11 && parts[0].trim().is_empty() && parts[10].trim() == ".";
    parts.pop_if(|last| is_latex || last.chars().all(is_separator));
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
        [margin, left, middle, right, _]
            if size(left) == size(middle) && size(right) == size(middle) =>
        {
            ([left, middle, right], margin)
        }
        // With no outer bars, an editor may have trimmed the line's end.
        [left, middle, right] if size(middle).checked_sub(size(left))? <= 1 => {
            ([left, middle, right], &text[..0])
        }
        _ => return None,
    };

    let mut tokens: Vec<Token> =
        words(margin, is_separator).map(|label| field(label, text)).collect();
    let width = size(boxes[1]);
    let stride = ((width + 1) / 3).max(1);
    for (part, indent) in boxes.into_iter().zip([width - size(boxes[0]), 0, 0]) {
        let span = span_of(part, text);
        let mut cells =
            [(); 3].map(|()| Token { value: Value::Empty, span: span.start..span.start });
        for (place, (offset, symbol)) in
            (indent..).zip(part.char_indices()).filter(|(_, (_, symbol))| !is_space(*symbol))
        {
            // The middle cell is at the centre of the box, and the others one stride to each side.
            let centres = [width.checked_sub(1)? / 2, width / 2];
            let slot = (0..3).find(|slot| {
                centres.iter().any(|centre| place + stride == centre + slot * stride)
            })?;
            let value = Value::Digit(
                Value::of_char(symbol).digit().filter(|_| cells[slot].value == Value::Empty)?,
            );
            cells[slot] =
                Token { value, span: span.start + offset..span.start + offset + symbol.len_utf8() };
        }
        tokens.extend(cells);
    }

    Some(tokens)
}

/// Whether some text was meant as a run of cells: most of it is cells, or it is a row with one
/// letter for its blanks.
fn is_packed(text: &str) -> bool {
    let symbols = text.chars().filter(|&symbol| !is_separator(symbol));
    let mut strangers = symbols.clone().filter(|&symbol| !is_cell(symbol));
    let all = symbols.count();
    let strange = strangers.clone().count();
    2 * strange < all
        || all == 9 && strangers.next().is_some_and(|first| strangers.all(|other| other == first))
}

/// A cell to a word or, where the words are too few for that, a cell to a character.
fn by_words(text: &str) -> (Style, Vec<Token>) {
    let mut tokens = at_separators(text);

    // A note beside the row runs from its first word to the end of the line.
    let note = tokens
        .iter()
        .position(|token| token.value == Value::Word && !is_packed(&text[token.span.clone()]));
    let is_row = |before: &[Token]| {
        let mut symbols = before.iter().flat_map(|token| text[token.span.clone()].chars());
        symbols.clone().count() >= 9
            && symbols.any(|symbol| symbol.is_ascii_digit() || symbol == '.')
    };

    if let Some(note) = note.filter(|&note| is_row(&tokens[..note])) {
        tokens.truncate(note);
    }
    if tokens.len() >= FEWEST_WORDS || tokens.iter().all(|token| token.span.len() == 1) {
        return (Style::Spaced, tokens);
    }

    let is_in_triads =
        tokens.iter().all(|token| token.span.len() == 3) && is_packed(after_name(text));
    let mut characters = Vec::with_capacity(9);
    for token in tokens {
        let word = &text[token.span.clone()];
        if is_in_triads || is_packed(word) {
            characters.extend(word.split_inclusive(|_| true).map(|symbol| field(symbol, text)));
        } else {
            characters.push(token);
        }
    }

    (Style::Packed, characters)
}

/// Whether the values are just the numbers from 0 or 1 up, as in a header, after at most a corner
/// cell.
pub fn is_counting(tokens: &[Token], text: &str) -> bool {
    let number =
        |token: &Token| token.value.number().or_else(|| text[token.span.clone()].parse().ok());
    let written = tokens.iter().filter(|token| token.value != Value::Empty);
    let numbers = written.map(number).skip_while(Option::is_none);
    counts_up(numbers.clone()) && matches!(numbers.count(), 9 | 81)
}

/// Whether these are the numbers from 0 or 1 up.
pub fn counts_up(numbers: impl Iterator<Item = Option<usize>> + Clone) -> bool {
    (0..=1).any(|first| {
        numbers.clone().zip(first..).all(|(number, expected)| number == Some(expected))
    })
}
