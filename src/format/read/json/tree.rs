//! One JSON value as a tree, with the bytes that each part stands in. This knows no Sudoku.
//!
//! The parser is jiter, which takes the `NaN` that Python writes, and tells where it is.

use std::borrow::Cow;
use std::ops::Range;

use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, Peek};

use crate::format::json_text::{string, without_surrogates};

pub const DEEPEST: usize = 32;
/// The items of an array that are kept. No grid has more, and so a tree stays small.
const MOST_ITEMS: usize = 1000;

#[derive(Default)]
pub struct Node<'a> {
    /// Its key, if it is a member of an object.
    pub name: Cow<'a, str>,
    /// Its own bytes. A value that breaks off has only its first.
    pub written: &'a [u8],
    pub start: usize,
    pub children: Vec<Node<'a>>,
}

/// Why a tree is not whole.
#[derive(PartialEq, Eq)]
pub enum Flaw {
    /// The value goes on beyond the bytes.
    Unfinished,
    TooDeep,
    /// The value cannot go on at this offset.
    Syntax(usize, JiterErrorType),
}

impl From<JiterError> for Flaw {
    fn from(error: JiterError) -> Self {
        use JsonErrorType::*;
        match error.error_type {
            JiterErrorType::JsonError(
                EofWhileParsingList
                | EofWhileParsingObject
                | EofWhileParsingString
                | EofWhileParsingValue,
            ) => Self::Unfinished,
            other => Self::Syntax(error.index, other),
        }
    }
}

/// The value that opens `bytes`, or as much of it as comes before its flaw.
pub fn parse(bytes: &[u8]) -> (Node<'_>, Result<(), Flaw>) {
    let build = |parsed: &[u8]| {
        let mut jiter = Jiter::new(parsed).with_allow_inf_nan();
        let mut node = Node::default();
        let outcome = node.fill(&mut jiter, bytes, 0);
        (node, outcome)
    };
    use JsonErrorType::{LoneLeadingSurrogateInHexEscape as Lone, UnexpectedEndOfHexEscape as Cut};
    match build(bytes) {
        // Text that was cut in the middle of an emoji is common in logs, and jiter refuses it.
        (_, Err(Flaw::Syntax(_, JiterErrorType::JsonError(Lone | Cut)))) => {
            build(&without_surrogates(bytes))
        }
        built => built,
    }
}

impl<'a> Node<'a> {
    fn fill(&mut self, jiter: &mut Jiter, bytes: &'a [u8], depth: usize) -> Result<(), Flaw> {
        let peek = jiter.peek()?;
        self.start = jiter.current_index();
        self.written = &bytes[self.start..=self.start];
        match peek {
            Peek::Array | Peek::Object if depth == DEEPEST => return Err(Flaw::TooDeep),
            Peek::Array => {
                let mut next = jiter.known_array()?;
                while let Some(item) = next {
                    if self.children.len() < MOST_ITEMS {
                        self.adopt(Cow::Borrowed(""), jiter, bytes, depth)?;
                    } else {
                        jiter.known_skip(item)?;
                    }
                    next = jiter.array_step()?;
                }
            }
            Peek::Object => {
                let mut after = jiter.current_index();
                let mut next = jiter.next_object_bytes()?.map(<[u8]>::len);
                while let Some(length) = next {
                    let key = after + memchr::memchr(b'"', &bytes[after..]).unwrap_or(0);
                    self.adopt(string(&bytes[key..key + length + 2]), jiter, bytes, depth)?;
                    after = jiter.current_index();
                    next = jiter.next_key_bytes()?.map(<[u8]>::len);
                }
            }
            _ => jiter.known_skip(peek)?,
        }

        self.written = &bytes[self.start..jiter.current_index()];
        Ok(())
    }

    fn adopt(
        &mut self,
        name: Cow<'a, str>,
        jiter: &mut Jiter,
        bytes: &'a [u8],
        depth: usize,
    ) -> Result<(), Flaw> {
        let mut child = Self { name, ..Self::default() };
        let outcome = child.fill(jiter, bytes, depth + 1);
        self.children.push(child);
        outcome
    }

    pub const fn span(&self) -> Range<usize> {
        self.start..self.start + self.written.len()
    }

    pub fn is_array(&self) -> bool {
        self.written.starts_with(b"[")
    }

    pub fn is_object(&self) -> bool {
        self.written.starts_with(b"{")
    }

    pub fn is_string(&self) -> bool {
        self.written.starts_with(b"\"")
    }

    pub fn is_container(&self) -> bool {
        self.is_array() || self.is_object()
    }

    /// A string's characters, or any other value as it is written.
    pub fn text(&self) -> Cow<'a, str> {
        string(self.written)
    }
}
