//! Writing records back as they came, with other grids in them or more fields.

mod annotate;
mod cells;

use std::borrow::Cow;

pub use annotate::Annotator;

use super::original::{Shape, on_one_line};
use super::{Format, Original, Puzzle, Record};
use crate::grid::{Digits, Grid};

/// One record, to be written back. It needs a reader that [keeps](super::Reader::keeping) text.
///
/// A table's row keeps its separator, quotes and other fields, and JSON its members and their
/// order, on one line.
#[derive(Clone, Copy, Debug)]
pub struct Rewriter<'a> {
    puzzle: Option<&'a Puzzle>,
    original: Option<&'a Original>,
}

impl<'a> Rewriter<'a> {
    /// For a record, readable or not.
    pub fn new(record: &'a Record) -> Self {
        let original = record.as_ref().map_or_else(|error| error.original(), Puzzle::original);
        Self { puzzle: record.as_ref().ok(), original }
    }

    /// Whether it is a row of a table or a JSON object, whose other fields matter even without a
    /// puzzle.
    pub fn has_fields(&self) -> bool {
        matches!(self.shape(), Shape::Row(_) | Shape::Object(_))
    }

    /// Whether it is written as JSON.
    pub fn is_json(&self) -> bool {
        matches!(self.shape(), Shape::Value | Shape::Object(_))
    }

    /// Whether it takes several lines, and so needs an empty one between it and its neighbours.
    pub fn is_tall(&self) -> bool {
        match (self.original, self.puzzle) {
            (Some(original), _) => {
                original.shape == Shape::Text
                    && memchr::memchr2(b'\n', b'\r', &original.text).is_some()
            }
            (None, puzzle) => puzzle.is_some_and(|puzzle| !puzzle.format.is_one_line()),
        }
    }

    /// The header of its table, without a line end.
    pub fn header(&self) -> Option<&'a [u8]> {
        let Shape::Row(heading) = self.shape() else { return None };
        Some(&heading.text[..]).filter(|text| !text.is_empty())
    }

    /// The line end that its input uses.
    pub fn line_end(&self) -> &'static str {
        if self.original.is_some_and(|original| original.crlf) && !self.is_json() {
            "\r\n"
        } else {
            "\n"
        }
    }

    /// Writes it unchanged.
    pub fn copy(&self, out: &mut Vec<u8>) {
        match (self.original, self.puzzle) {
            (Some(original), _) => self.finish(&original.text, out),
            (None, Some(puzzle)) => out.extend(puzzle.format.write(&puzzle.grid()).bytes()),
            (None, None) => {}
        }
    }

    /// Writes it with other digits, in the same layout and with the same blank. `position` gives
    /// the whole position, where the record has entries or pencil marks, and `solution` turns any
    /// stated solution into its new one.
    pub fn replace(
        &self,
        digits: &Digits,
        position: impl FnOnce() -> Grid,
        solution: impl FnOnce(&Digits) -> Digits,
        out: &mut Vec<u8>,
    ) {
        let Some(puzzle) = self.puzzle else { return self.copy(out) };
        let is_plain = puzzle.givens().is_none() && !puzzle.has_marks();
        let Some(original) =
            self.original.filter(|original| is_plain || original.shape != Shape::Text)
        else {
            let format = if is_plain { puzzle.format } else { Format::Hodoku };
            return out.extend(
                format.write(&if is_plain { Grid::from(*digits) } else { position() }).bytes(),
            );
        };
        let mut edits = Vec::with_capacity(2);
        if is_plain {
            cells::replace(
                original,
                original.puzzle_fields.clone(),
                puzzle.digits(),
                digits,
                puzzle.format,
                &mut edits,
            );
        } else {
            let line = Format::Hodoku.write(&position());
            edits.push((
                cells::extent(original, original.puzzle_fields.clone()),
                cells::as_field(original, line.trim_end()),
            ));
        }
        if let Some(old) = &original.solution {
            cells::replace(
                original,
                original.solution_fields.clone(),
                old,
                &solution(old),
                Format::Line,
                &mut edits,
            );
        }
        self.finish(&cells::edited(&original.text, edits), out);
    }

    fn shape(&self) -> &'a Shape {
        self.original.map_or(&Shape::Text, |original| &original.shape)
    }

    fn finish(&self, text: &[u8], out: &mut Vec<u8>) {
        // A byte-order mark belongs at the start of a file, where only a header is sure to stay.
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        out.extend_from_slice(&if self.is_json() {
            on_one_line(text)
        } else {
            Cow::Borrowed(text)
        });
        out.extend_from_slice(self.line_end().as_bytes());
    }
}

impl Original {
    /// The same fields, with what `change` makes of any stated solution.
    pub fn with_solution(&self, change: impl FnOnce(&Digits) -> Digits) -> Self {
        let Some(old) = &self.solution else { return self.clone() };
        let (new, mut edits) = (change(old), Vec::new());
        cells::replace(self, self.solution_fields.clone(), old, &new, Format::Line, &mut edits);
        let moved = |place: usize| {
            let before = edits.iter().filter(|(span, _)| span.end <= place);
            before.fold(place, |place, (span, text)| place + text.len() - span.len())
        };
        let spans = self.spans.iter().map(|span| moved(span.start)..moved(span.end)).collect();
        Self { text: cells::edited(&self.text, edits), spans, solution: Some(new), ..self.clone() }
    }
}
