//! Adding named fields to records.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::Write;

use serde::Serialize;

use super::{Rewriter, without_mark};
use crate::format::original::Shape;
use crate::format::{Format, delimited};

/// Appends columns to a table and members to JSON objects. Other records become CSV under the
/// header `puzzle`.
///
/// A name that a record has already gets a number, as in `solution_2`, so that nothing is
/// overwritten.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Annotator {
    names: Vec<String>,
}

impl Annotator {
    /// One that adds fields with these names.
    pub fn new(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { names: names.into_iter().map(Into::into).collect() }
    }

    /// The header for a record, without a line end, if it goes under one.
    pub fn header(&self, record: &Rewriter) -> Option<Vec<u8>> {
        let (mut header, taken, delimiter) = match record.shape() {
            Shape::Object(_) => return None,
            Shape::Row(heading) => {
                (record.header()?.to_vec(), &heading.names[..], heading.delimiter)
            }
            Shape::Text | Shape::Value => (b"puzzle".to_vec(), &[][..], b','),
        };
        for name in self.free_names(taken) {
            header.push(delimiter);
            header.extend(as_text(&name, delimiter).bytes());
        }
        Some(record.separated(&header).into_owned())
    }

    /// Writes a record with a value for each name.
    pub fn write(&self, record: &Rewriter, values: &[impl Display + Serialize], out: &mut Vec<u8>) {
        let text = record.original.map_or(&[][..], |original| &original.text);
        let mut longer = Vec::with_capacity(text.len() + 128);
        match (record.shape(), record.original) {
            (Shape::Object(names), Some(original)) => {
                let end = original.spans[..names.len()].last().map_or(1, |span| span.end);
                longer.extend_from_slice(&text[..end]);
                for (place, (name, value)) in self.free_names(names).iter().zip(values).enumerate()
                {
                    longer.extend(if place + names.len() > 0 { &b","[..] } else { b"" });
                    let _ =
                        write!(longer, "{}:{}", serde_json::json!(name), serde_json::json!(value));
                }
                longer.push(b'}');
            }
            (Shape::Row(heading), Some(original)) => {
                // The new fields go under their names, even in a row that is too short or too long.
                let width = heading.names.len();
                let end = original.spans.get(width - 1).map_or(text.len(), |span| span.end);
                longer.extend_from_slice(&text[..end]);
                longer.resize(end + width.saturating_sub(original.spans.len()), heading.delimiter);
                append(&mut longer, values, heading.delimiter);
                longer.extend_from_slice(&text[end..]);
            }
            _ => {
                longer.extend(as_text(&first_field(record, text), b',').bytes());
                append(&mut longer, values, b',');
            }
        }

        // Whatever is no object has become a row, even if it was JSON.
        match record.shape() {
            Shape::Object(_) => record.finish(&longer, out),
            _ => {
                out.extend_from_slice(&record.separated(without_mark(&longer)));
                out.extend_from_slice(record.line_end().as_bytes());
            }
        }
    }

    fn free_names(&self, taken: &[String]) -> Vec<String> {
        let mut free: Vec<String> = Vec::new();
        for name in &self.names {
            let is_free = |name: &String| {
                !taken.iter().chain(&free).any(|other| other.eq_ignore_ascii_case(name))
            };
            let numbered = (2..).map(|number| format!("{name}_{number}"));
            free.extend(std::iter::once(name.clone()).chain(numbered).find(is_free));
        }
        free
    }
}

/// The puzzle of a record that has no fields, with its own blank; or its `text`, if it could not be
/// read.
fn first_field(record: &Rewriter, text: &[u8]) -> String {
    let Some(puzzle) = record.puzzle else { return String::from_utf8_lossy(text).into_owned() };
    let is_played = puzzle.givens().is_some() || puzzle.has_marks();
    let format = match puzzle.classic() {
        Some(_) if is_played => Format::Hodoku,
        None if is_played => Format::Variant,
        _ => Format::Line.or_one_that_holds(puzzle),
    };
    if let Some(written) = puzzle.as_written().filter(|_| format == Format::Variant) {
        return written.to_owned();
    }

    let field = format.write_any(puzzle).unwrap_or_default().trim_end().to_owned();
    let zeros = field.replace('.', "0");
    let has_zeros =
        format == Format::Line && memchr::memmem::find(text, zeros.as_bytes()).is_some();
    if has_zeros { zeros } else { field }
}

fn append(row: &mut Vec<u8>, values: &[impl Display], delimiter: u8) {
    for value in values {
        row.push(delimiter);
        row.extend(as_text(&value.to_string(), delimiter).bytes());
    }
}

/// A CSV field that a spreadsheet takes as text, and never as a formula.
fn as_text(text: &str, delimiter: u8) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula {
        return delimited::quoted(&format!("'{text}"), delimiter).into_owned().into();
    }
    delimited::quoted(text, delimiter)
}
