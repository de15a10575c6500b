//! A record as it stood in its input.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::value::RawValue;

use super::AnyPuzzle;
use super::error::Cause;
use super::json_text;
use crate::variant::Values;

/// A record's own text, with its named fields and its stated solution.
///
/// It serializes as a map of the fields other than the puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Original {
    pub(crate) text: Vec<u8>,
    /// Whether its input ends lines with CR LF.
    pub(crate) crlf: bool,
    pub(crate) shape: Shape,
    /// Where each field stands in `text`, quotes included. Those beyond the last name lie inside
    /// other fields.
    pub(crate) spans: Vec<Range<usize>>,
    /// Which of those hold the puzzle: one, or 81 in a table with a column for each cell.
    pub(crate) puzzle_fields: Range<usize>,
    pub(crate) solution_fields: Range<usize>,
    pub(crate) solution: Option<Values>,
    /// Why what stands where the solution belongs is no grid.
    pub(crate) solution_fault: Option<String>,
}

/// What a record is a record of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Free text, whose fields have no names.
    Text,
    Row(Arc<Heading>),
    /// A JSON string or array.
    Value,
    /// A JSON object with these members.
    Object(Vec<String>),
}

/// What the rows of one table share.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Heading {
    /// The header as it was written, or nothing if the table has none.
    pub text: Vec<u8>,
    /// Without a header, the columns are named by their numbers from 1.
    pub names: Vec<String>,
    pub delimiter: u8,
}

impl Original {
    /// Text in which no field has been found yet.
    pub(super) fn new(text: &[u8], shape: Shape) -> Self {
        let text = text.to_vec();
        let spans = Vec::new();
        Self {
            text,
            crlf: false,
            shape,
            spans,
            puzzle_fields: 0..0,
            solution_fields: 0..0,
            solution: None,
            solution_fault: None,
        }
    }

    /// Takes note of what was read where the solution belongs.
    pub(super) fn state(&mut self, solution: Result<AnyPuzzle, Cause>) {
        match solution {
            Ok(grid) => self.solution = Some(grid.values()),
            Err(cause) => self.solution_fault = Some(cause.to_string()),
        }
    }

    /// A line that is only a puzzle. It stays out of the reader's fast path, which seldom wants it.
    #[inline(never)]
    pub(super) fn of_line(text: &[u8], crlf: bool) -> Box<Self> {
        Box::new(Self { crlf, ..Self::new(text, Shape::Text) })
    }

    /// A line in which one word is the puzzle, and another may be its solution.
    pub(super) fn of_words(line: &str, puzzle: &str, solution: Option<(AnyPuzzle, &str)>) -> Self {
        let span = |word: &str| {
            let start = word.as_ptr().addr() - line.as_ptr().addr();
            start..start + word.len()
        };
        let mut original = Self::new(line.as_bytes(), Shape::Text);
        original.spans.push(span(puzzle));
        original.puzzle_fields = 0..1;
        if let Some((solution, word)) = solution {
            original.spans.push(span(word));
            original.solution_fields = 1..2;
            original.state(Ok(solution));
        }
        original
    }

    /// The record's bytes, without the last line end. UTF-16 has become UTF-8; nothing else has
    /// changed.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The solution that the record states, right or wrong, if it can be read as a grid.
    pub const fn solution(&self) -> Option<&Values> {
        self.solution.as_ref()
    }

    /// Why what it has where a solution belongs cannot be read as a grid.
    pub fn solution_fault(&self) -> Option<&str> {
        self.solution_fault.as_deref()
    }

    /// Whether it has anything where a solution belongs, readable or not.
    pub fn states_solution(&self) -> bool {
        let is_filled = |place: usize| {
            place < self.spans.len() && !matches!(self.value(place).trim(), "" | "null")
        };
        self.solution.is_some() || self.solution_fields.clone().any(is_filled)
    }

    /// The name and the value of each column or member other than the puzzle, in order.
    pub fn fields(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        self.other_fields().map(|(name, place)| (name, self.value(place)))
    }

    /// The value of the column or member with this name, in any case.
    pub fn field(&self, name: &str) -> Option<Cow<'_, str>> {
        let place = self.names().iter().position(|field| field.eq_ignore_ascii_case(name))?;
        (place < self.spans.len()).then(|| self.value(place))
    }

    pub(crate) fn names(&self) -> &[String] {
        match &self.shape {
            Shape::Text | Shape::Value => &[],
            Shape::Row(heading) => &heading.names,
            Shape::Object(names) => names,
        }
    }

    fn other_fields(&self) -> impl Iterator<Item = (&str, usize)> {
        let named = self.names().iter().map(String::as_str).zip(0..self.spans.len());
        named.filter(|(_, place)| !self.puzzle_fields.contains(place))
    }

    /// A field's text without its quotes and escapes.
    pub(crate) fn value(&self, place: usize) -> Cow<'_, str> {
        let written = &self.text[self.spans[place].clone()];
        match self.shape {
            Shape::Object(_) | Shape::Value => json_text::string(written),
            Shape::Text | Shape::Row(_) => unquoted(written),
        }
    }
}

/// The value of a CSV field.
pub(super) fn unquoted(field: &[u8]) -> Cow<'_, str> {
    match field {
        [b'"', inner @ .., b'"'] if inner.contains(&b'"') => {
            String::from_utf8_lossy(inner).replace("\"\"", "\"").into()
        }
        [b'"', inner @ .., b'"'] => String::from_utf8_lossy(inner),
        _ => String::from_utf8_lossy(field),
    }
}

impl Serialize for Original {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (name, place) in self.other_fields() {
            if let Shape::Object(_) = self.shape {
                let json = json_text::standard(&self.text[self.spans[place].clone()]);
                let value: &RawValue =
                    serde_json::from_str(&json).map_err(serde::ser::Error::custom)?;
                map.serialize_entry(name, value)?;
            } else {
                map.serialize_entry(name, &self.value(place))?;
            }
        }
        map.end()
    }
}
