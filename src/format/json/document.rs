//! Gathering the lines of a JSON value, and finding places in them again.

use std::ops::Range;

use serde_json::value::RawValue;

use crate::format::error::{Cause, ReadError};
use crate::format::symbol::{is_space, span_of};
use crate::format::{Format, lines};

const DEEPEST: usize = 32;
/// The bytes of a long array that are read at a time.
const PIECE: usize = 256 << 10;

/// The lines of what seems to be a JSON value, gathered until its brackets close.
pub struct Document {
    pub first_line: u64,
    pub text: String,
    line_starts: Vec<usize>,
    depth: usize,
}

impl Document {
    /// A new document, if this line seems to open one.
    pub fn opened_by(line: u64, text: &str) -> Option<Self> {
        let rest = text.trim_start_matches(is_space).strip_prefix(['[', '{'])?.trim_start();
        let opens_value = |first: char| matches!(first, '[' | '{' | '"' | '0'..='9');
        (rest.is_empty() || rest.starts_with(opens_value) || rest.starts_with("null")).then(|| Self {
            first_line: line,
            text: String::new(),
            line_starts: Vec::new(),
            depth: 0,
        })
    }

    /// Whether this is one line of JSON Lines, cut short, and `line` starts the next value.
    pub fn is_cut_off_by(&self, line: &str) -> bool {
        let both_open_objects = self.text.starts_with("{\"") && line.starts_with("{\"");
        both_open_objects && self.line_starts.len() == 1 && !self.text.trim_end().ends_with(['[', ':'])
    }

    /// Adds a line, and returns whether it ends the value.
    pub fn push(&mut self, line: &str) -> Result<bool, ReadError> {
        let over = |limit| Err(Cause::OverLimit(limit).on_line(self.first_line));
        if self.text.len() + line.len() > lines::LONGEST || self.line_starts.len() > lines::LONGEST / 4 {
            return over("the JSON value is larger than 16 MiB; write a puzzle to a line, as jq -c '.[]' does");
        }
        let (mut in_string, mut bytes) = (false, line.bytes());
        while let Some(byte) = bytes.next() {
            match byte {
                b'"' => in_string = !in_string,
                b'\\' if in_string => drop(bytes.next()),
                b'[' | b'{' if !in_string && self.depth == DEEPEST => {
                    return over("the JSON is nested more than 32 deep");
                }
                b'[' | b'{' if !in_string => self.depth += 1,
                b']' | b'}' if !in_string => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
        }
        self.line_starts.push(self.text.len());
        self.text += line.trim_start_matches('\u{feff}');
        self.text.push('\n');
        // A string cannot span lines, so one left open means that this line was cut short.
        Ok(self.depth == 0 || in_string)
    }

    /// Splits off the items so far of a long array that is between items, so that any length can be read.
    pub fn take_items(&mut self) -> Option<Self> {
        if self.depth != 1 || self.text.len() < PIECE || !self.text.trim_start().starts_with('[') {
            return None;
        }
        let comma = self.text.trim_end().strip_suffix(',')?.len();
        self.text.replace_range(comma..=comma, "]");
        let first_line = self.first_line + self.line_starts.len() as u64 - 1;
        Some(std::mem::replace(self, Self { first_line, text: "[\n".to_owned(), line_starts: vec![0], depth: 1 }))
    }

    /// The error for text that is not JSON.
    pub fn syntax_fault(&self, error: &serde_json::Error) -> ReadError {
        let line = error.line().clamp(1, self.line_starts.len()) - 1;
        let message = error.to_string();
        let cause = Cause::Json(message.split(" at line ").next().unwrap_or_default().to_owned());
        let column = error.column().saturating_sub(1);
        self.fault_at(cause, line, column..column + 1)
    }

    /// The index of the line on which a value starts.
    fn line_index(&self, value: &RawValue) -> usize {
        self.line_starts.partition_point(|&start| start <= span_of(value.get(), &self.text).start) - 1
    }

    pub fn line_of(&self, value: &RawValue) -> u64 {
        self.first_line + self.line_index(value) as u64
    }

    pub fn fault(&self, cause: Cause, value: &RawValue) -> ReadError {
        let (line, span) = (self.line_index(value), span_of(value.get(), &self.text));
        self.fault_at(cause, line, span.start - self.line_starts[line]..span.end - self.line_starts[line])
    }

    fn fault_at(&self, cause: Cause, line: usize, span: Range<usize>) -> ReadError {
        let end = self.line_starts.get(line + 1).map_or(self.text.len(), |&next| next) - 1;
        cause.at(self.first_line + line as u64, &self.text[self.line_starts[line]..end], span).in_format(Format::Line)
    }
}
