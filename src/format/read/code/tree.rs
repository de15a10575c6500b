//! The brackets of a literal, and the cells inside them.

use std::ops::Range;

use crate::format::read::lines::SHORTEST;
use crate::format::read::syntax::nested::List;
use crate::format::read::syntax::symbol::{Token, Value};
use crate::format::read::text::cursor::{Cursor, Wait};
use crate::format::read::text::passage::Passage;

/// A longer list is not read whole, but each grid inside it is.
const LONGEST: usize = 64 << 10;
const DEEPEST: usize = 8;
/// Words that are no cells: this many may be slips or arguments, and one more ends the literal.
const MOST_WORDS: usize = 3;

pub enum Item {
    Cell(Token),
    Group(Group),
}

/// A pair of brackets, or a string with a character for each cell.
#[derive(Default)]
pub struct Group {
    pub items: Vec<Item>,
    pub span: Range<usize>,
    pub is_string: bool,
    /// Whether a comma has come since the last item.
    is_after_comma: bool,
}

impl Group {
    pub fn groups(&self) -> impl Iterator<Item = &Self> {
        self.items
            .iter()
            .filter_map(|item| if let Item::Group(group) = item { Some(group) } else { None })
    }

    pub fn cells(&self) -> impl Iterator<Item = &Token> {
        self.items
            .iter()
            .filter_map(|item| if let Item::Cell(token) = item { Some(token) } else { None })
    }

    fn push(&mut self, item: Item) {
        self.items.push(item);
        self.is_after_comma = false;
    }

    fn push_elided(&mut self, offset: usize) {
        self.push(Item::Cell(Token { value: Value::Empty, span: offset..offset }));
    }
}

/// What comes next in a literal.
enum Lexeme {
    Opening,
    Closing,
    Comma,
    /// Space, a comment, or the name of a constructor.
    Nothing,
    Word,
    Quoted,
    /// Something that no literal holds.
    Stop,
}

/// The literal whose opening bracket is at the cursor. One whose brackets never close ends where
/// its cells do.
pub fn parse<'a>(cursor: &Cursor<'a>) -> Wait<Option<(Passage<'a>, Group)>> {
    let bytes = &cursor.rest()[..cursor.rest().len().min(LONGEST)];
    let mut tree = Tree::default();
    let mut offset = 0;
    while tree.whole.is_none() {
        let (lexeme, length) =
            if offset < bytes.len() { lexeme(bytes, offset) } else { (Lexeme::Stop, 0) };
        // What reaches the end of the bytes may go on beyond them.
        if offset + length >= bytes.len() && !matches!(lexeme, Lexeme::Closing) {
            if bytes.len() == LONGEST {
                return Ok(None);
            }
            cursor.wait_for_end()?;
        }
        if !tree.take(&lexeme, bytes, offset..offset + length) {
            break;
        }
        offset += length;
    }

    if tree.is_no_literal {
        return Ok(None);
    }
    while !tree.open.is_empty() {
        tree.close(tree.end);
    }

    // Spans count bytes, so bytes that were not UTF-8 would move them; such a passage is left to
    // other dialects.
    Ok(tree
        .whole
        .filter(|whole| str::from_utf8(&bytes[..whole.span.end]).is_ok())
        .map(|whole| (cursor.peek(whole.span.end), whole)))
}

#[derive(Default)]
struct Tree {
    open: Vec<Group>,
    whole: Option<Group>,
    cells: usize,
    words: usize,
    has_elided: bool,
    /// Where the last cell or bracket ended.
    end: usize,
    is_no_literal: bool,
}

impl Tree {
    /// Takes in a lexeme, and returns whether the literal goes on.
    fn take(&mut self, lexeme: &Lexeme, bytes: &[u8], span: Range<usize>) -> bool {
        let text = String::from_utf8_lossy(&bytes[span.clone()]);
        let depth = self.open.len();
        match (lexeme, self.open.last_mut()) {
            (Lexeme::Opening, _) if depth < DEEPEST => {
                self.open.push(Group { span: span.clone(), ..Group::default() })
            }
            (Lexeme::Closing, _) => self.close(span.end),
            (Lexeme::Nothing, _) => return true,
            (Lexeme::Comma, Some(group)) => {
                if (group.is_after_comma || group.items.is_empty())
                    && group.groups().next().is_none()
                {
                    group.push_elided(span.start);
                    self.has_elided = true;
                }
                group.is_after_comma = true;
            }
            (Lexeme::Word, Some(group)) => {
                let value = word_value(&text);
                let is_word = matches!(value, Value::Word | Value::Label | Value::Annotated(_))
                    && text.starts_with(char::is_alphabetic);
                self.words += usize::from(is_word);
                let is_in_list = bytes[span.end..].starts_with(b",");
                self.is_no_literal = is_word && self.cells == 0 && !is_in_list;
                if self.is_no_literal || self.words > MOST_WORDS {
                    return false;
                }
                self.cells += 1;
                group.push(Item::Cell(Token { value, span: span.clone() }));
            }
            (Lexeme::Quoted, Some(group)) => {
                let inner = &text[1..text.len() - 1];
                // A longer string is a whole puzzle, for `lines` to read.
                self.is_no_literal = inner.len() >= 2 * SHORTEST;
                self.cells += 1;
                group.push(quoted(inner, span.clone()));
            }
            _ => return false,
        }

        self.end = span.end;
        !self.is_no_literal
    }

    fn close(&mut self, end: usize) {
        let Some(mut group) = self.open.pop() else { return };
        group.span.end = end;
        // A last comma usually adds nothing, but where blanks are left out it may stand before the
        // ninth cell.
        if self.has_elided && group.is_after_comma && group.cells().count() % 9 == 8 {
            group.push_elided(end);
        }
        match self.open.last_mut() {
            Some(parent) => parent.push(Item::Group(group)),
            None => self.whole = Some(group),
        }
    }
}

/// The value of a word, less the suffix of a typed number such as `5u8` or `5L`.
fn word_value(text: &str) -> Value {
    let is_typed = text.len() > 1
        && ["u8", "i8", "i32", "u32", "usize", "L", "f", "u"]
            .contains(&text.get(1..).unwrap_or_default().trim_start_matches('_'));
    Value::of(if is_typed { &text[..1] } else { text })
}

fn quoted(inner: &str, span: Range<usize>) -> Item {
    let value = Value::of(inner.trim());
    if inner.chars().count() <= 2 || value.is_cell() {
        return Item::Cell(Token { value, span });
    }
    let List { span, tokens } = List::of_characters(inner, span);
    Item::Group(Group {
        items: tokens.into_iter().map(Item::Cell).collect(),
        span,
        is_string: true,
        is_after_comma: false,
    })
}

/// The lexeme at `offset`, and its length.
fn lexeme(bytes: &[u8], offset: usize) -> (Lexeme, usize) {
    let rest = &bytes[offset..];
    let until = |test: &dyn Fn(u8) -> bool| {
        rest[1..].iter().position(|&byte| test(byte)).map_or(rest.len(), |place| place + 1)
    };
    let line_end = || until(&|byte| byte == b'\n' || byte == b'\r');
    match rest {
        [b'[' | b'{' | b'(', ..] => (Lexeme::Opening, 1),
        [b']' | b'}' | b')', ..] => (Lexeme::Closing, 1),
        [b',', ..] => (Lexeme::Comma, 1),
        [b'=', ..] => (Lexeme::Stop, 1),
        [b'\'' | b'#' | b'&' | b'@' | b'`', b'(' | b'[' | b'{', ..] => (Lexeme::Nothing, 1),
        [b'/', b'*', ..] => {
            (Lexeme::Nothing, memchr::memmem::find(rest, b"*/").map_or(rest.len(), |end| end + 2))
        }
        [b'/', b'/', ..] | [b'#' | b'%', ..] | [b'-', b'-', b' ', ..] | [b';', b';', ..] => {
            (Lexeme::Nothing, line_end())
        }
        // MATLAB's continuation.
        [b'.', b'.', b'.', b'\n' | b'\r', ..]
            if bytes[..offset].trim_ascii_end().ends_with(b";") =>
        {
            (Lexeme::Nothing, 3)
        }
        [b';' | b'|' | b'\\', ..] => (Lexeme::Nothing, 1),
        [space, ..] if space.is_ascii_whitespace() => (Lexeme::Nothing, 1),
        &[quote @ (b'"' | b'\''), ..] => match until(&|byte| byte == quote || byte == b'\n') {
            end if rest.get(end) == Some(&quote) => (Lexeme::Quoted, end + 1),
            end => (Lexeme::Stop, end),
        },
        _ => {
            word(rest, until(&|byte| byte.is_ascii_whitespace() || b"[]{}(),;|=\"".contains(&byte)))
        }
    }
}

/// A word of this length, unless it names the brackets after it, as in `vec![`, `listOf(` or `new
/// int[]{`.
fn word(rest: &[u8], length: usize) -> (Lexeme, usize) {
    let (name, after) = rest.split_at(length);
    match after {
        _ if !name[0].is_ascii_alphabetic() => (Lexeme::Word, length),
        [b'[', b']', ..] => {
            (Lexeme::Nothing, length + after.chunks(2).take_while(|pair| pair == b"[]").count() * 2)
        }
        [b'[' | b'{' | b'(', ..] => (Lexeme::Nothing, length),
        _ if name == b"new" => (Lexeme::Nothing, length),
        _ => (Lexeme::Word, length),
    }
}
