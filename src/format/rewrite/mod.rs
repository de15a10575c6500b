//! Writing records back as they came, with other grids in them or more fields.

mod annotate;
mod cells;
mod edits;

use std::borrow::Cow;

pub use annotate::Annotator;
use edits::Edits;

use super::json_text::on_one_line;
use super::original::{Shape, unquoted};
use super::{Format, Original, Puzzle, Record, delimited};
use crate::grid::{Digits, Grid};

/// One record, to be written back. It needs a reader that [keeps](super::Reader::keeping) text.
///
/// A table's row keeps its separator, quotes and other fields, and JSON its members and their
/// order, on one line.
#[derive(Clone, Copy, Debug)]
pub struct Rewriter<'a> {
    puzzle: Option<&'a Puzzle>,
    original: Option<&'a Original>,
    with_tabs: bool,
}

impl<'a> Rewriter<'a> {
    /// For a record, readable or not.
    pub fn new(record: &'a Record) -> Self {
        let original = record.as_ref().map_or_else(|error| error.original(), Puzzle::original);
        Self { puzzle: record.as_ref().ok(), original, with_tabs: false }
    }

    /// Has a table's rows written with tabs between their fields, whatever they came with.
    pub const fn with_tabs(self, with_tabs: bool) -> Self {
        Self { with_tabs, ..self }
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

    /// The header as it is to be written, which differs from [`header`](Self::header) by its
    /// [tabs](Self::with_tabs).
    pub fn written_header(&self) -> Option<Cow<'a, [u8]>> {
        self.header().map(|header| self.separated(header))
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

    /// Writes it with other digits, in the same layout and with the same blank, wherever it has its
    /// puzzle. `position` gives the whole position, where the record has entries or pencil marks,
    /// and `solution` turns any stated solution into its new one.
    pub fn replace(
        &self,
        digits: &Digits,
        position: impl FnOnce() -> Grid,
        solution: impl FnOnce(&Digits) -> Digits,
        out: &mut Vec<u8>,
    ) {
        let stated = self.original.and_then(Original::solution).map(|old| (*old, solution(old)));
        let change =
            |old: &Digits| stated.filter(|(own, _)| own == old).map_or(*old, |(_, new)| new);
        self.rewrite(digits, position, &change, out);
    }

    /// Writes it with what `change` makes of its puzzle and of each solution, in whichever fields
    /// they stand and inside longer text too. A mask of the clues follows the puzzle. `position` is
    /// as for [`replace`](Self::replace).
    pub fn transform(
        &self,
        change: impl Fn(&Digits) -> Digits,
        position: impl FnOnce() -> Grid,
        out: &mut Vec<u8>,
    ) {
        let digits = self.puzzle.map_or(Digits::EMPTY, |puzzle| change(puzzle.digits()));
        self.rewrite(&digits, position, &change, out);
    }

    fn rewrite(
        &self,
        digits: &Digits,
        position: impl FnOnce() -> Grid,
        change: &dyn Fn(&Digits) -> Digits,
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
        let mut edits = Edits::new(original);
        if is_plain {
            edits.replace(original.puzzle_fields.clone(), puzzle.digits(), digits, puzzle.format);
        } else {
            edits.replace_position(&position());
        }
        edits.replace_solution(change);
        edits.replace_copies(puzzle, digits, change);
        self.finish(&edits.into_text(), out);
    }

    fn shape(&self) -> &'a Shape {
        self.original.map_or(&Shape::Text, |original| &original.shape)
    }

    /// A row that has its own table's delimiter, or else commas, as it is to be written.
    fn separated<'r>(&self, row: &'r [u8]) -> Cow<'r, [u8]> {
        let delimiter =
            if let Shape::Row(heading) = self.shape() { heading.delimiter } else { b',' };
        if !self.with_tabs || delimiter == b'\t' {
            return row.into();
        }
        let (row, mut spans) = (without_mark(row), Vec::new());
        delimited::split(row, delimiter, &mut spans);
        let field = |span| delimited::quoted(&unquoted(&row[span]), b'\t').into_owned();
        spans.into_iter().map(field).collect::<Vec<_>>().join("\t").into_bytes().into()
    }

    fn finish(&self, text: &[u8], out: &mut Vec<u8>) {
        let text = without_mark(text);
        out.extend_from_slice(&match self.shape() {
            Shape::Value | Shape::Object(_) => on_one_line(text),
            Shape::Row(_) => self.separated(text),
            Shape::Text => Cow::Borrowed(text),
        });
        out.extend_from_slice(self.line_end().as_bytes());
    }
}

/// A byte-order mark belongs at the start of a file, where only a header is sure to stay.
fn without_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

impl Original {
    /// A copy of the fields, with what `change` makes of any stated solution.
    pub fn with_solution(&self, change: impl FnOnce(&Digits) -> Digits) -> Self {
        let (mut edits, solution) = (Edits::new(self), self.solution.as_ref().map(change));
        edits.replace_solution(&|old| solution.unwrap_or(*old));
        Self { solution, ..edits.into_original() }
    }
}

impl Puzzle {
    /// A copy of the record's fields, in which `digits` stand wherever those other than the
    /// puzzle's own held it, and each solution is what `change` makes of it.
    pub fn fields_with(
        &self,
        digits: &Digits,
        change: impl Fn(&Digits) -> Digits,
    ) -> Option<Original> {
        let original = self.original()?;
        let mut edits = Edits::new(original);
        edits.replace_solution(&change);
        edits.replace_copies(self, digits, &change);
        Some(Original { solution: original.solution.as_ref().map(change), ..edits.into_original() })
    }
}
