//! Writing records back as they came, with other grids in them or more fields.

mod annotate;
mod cells;
mod edits;

use std::borrow::Cow;

pub use annotate::Annotator;
use edits::Edits;

use super::json_text::on_one_line;
use super::original::{Shape, unquoted};
use super::{AnyPuzzle, Format, Original, Record, delimited};
use crate::grid::{Digits, Grid};
use crate::variant::Values;

/// One record, to be written back. It needs a reader that [keeps](super::Reader::keeping) text.
///
/// A table's row keeps its separator, quotes and other fields, and JSON its members and their
/// order, on one line.
#[derive(Clone, Copy, Debug)]
pub struct Rewriter<'a> {
    puzzle: Option<&'a AnyPuzzle>,
    original: Option<&'a Original>,
    with_tabs: bool,
}

impl<'a> Rewriter<'a> {
    /// For a record, readable or not.
    pub fn new(record: &'a Record) -> Self {
        let original = record.as_ref().map_or_else(|error| error.original(), AnyPuzzle::original);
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

    /// Whether it takes several lines once its puzzle has been [replaced](Self::replace).
    pub fn is_tall_with(&self, new: &AnyPuzzle) -> bool {
        self.is_tall()
            || *self.shape() == Shape::Text
                && !new.is_bare()
                && afresh(new).trim_end().contains('\n')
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
            (None, Some(puzzle)) => out.extend(afresh(puzzle).bytes()),
            (None, None) => {}
        }
    }

    /// Writes it with another puzzle that has the same solution. A classic one keeps its layout and its
    /// blank, wherever the record has it.
    pub fn replace(&self, new: &AnyPuzzle, out: &mut Vec<u8>) {
        let was_plain = self.puzzle.is_some_and(|old| !old.states_its_rules());
        match (new.classic(), self.original) {
            (Some(new), _) if was_plain => {
                self.rewrite(new.digits(), || new.grid(), &|same| *same, out)
            }
            (_, Some(original)) if original.shape != Shape::Text => {
                let mut edits = Edits::new(original);
                edits.replace_whole(new);
                self.finish(&edits.into_text(), out);
            }
            _ => out.extend(afresh(new).bytes()),
        }
    }

    /// Writes a classic one with what `change` makes of its puzzle and of each solution, in whichever fields
    /// they stand and inside longer text too. A mask of the clues follows the puzzle. `position` gives
    /// the whole position, where the record has entries or pencil marks.
    pub fn transform(
        &self,
        change: impl Fn(&Digits) -> Digits,
        position: impl FnOnce() -> Grid,
        out: &mut Vec<u8>,
    ) {
        let digits =
            self.puzzle.and_then(AnyPuzzle::classic).map(|classic| change(classic.digits()));
        match digits {
            Some(digits) => self.rewrite(&digits, position, &change, out),
            None => self.copy(out),
        }
    }

    fn rewrite(
        &self,
        digits: &Digits,
        position: impl FnOnce() -> Grid,
        change: &dyn Fn(&Digits) -> Digits,
        out: &mut Vec<u8>,
    ) {
        let Some((format, puzzle)) =
            self.puzzle.and_then(|puzzle| Some((puzzle.format, puzzle.classic()?)))
        else {
            return self.copy(out);
        };
        let is_plain = puzzle.givens().is_none() && !puzzle.has_marks();
        let Some(original) =
            self.original.filter(|original| is_plain || original.shape != Shape::Text)
        else {
            let format =
                if is_plain || format == Format::Variant { format } else { Format::Hodoku };
            return out.extend(
                format.write(&if is_plain { Grid::from(*digits) } else { position() }).bytes(),
            );
        };

        let mut edits = Edits::new(original);
        if is_plain {
            edits.replace(original.puzzle_fields.clone(), puzzle.digits(), digits, format);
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
        let row = without_mark(row);
        let mut spans = Vec::new();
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

/// A puzzle in the format that it came in, or else in one that holds it.
fn afresh(puzzle: &AnyPuzzle) -> String {
    let format = if puzzle.has_marks() && puzzle.format != Format::Hodoku {
        Format::Variant
    } else {
        puzzle.format.or_one_that_holds(puzzle)
    };
    format.write_any(puzzle).or_else(|_| Format::Variant.write_any(puzzle)).unwrap_or_default()
}

/// A byte-order mark belongs at the start of a file, where only a header is sure to stay.
fn without_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

impl AnyPuzzle {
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
        edits.replace_copies(self.classic()?, digits, &change);
        let solution = original
            .solution
            .as_ref()
            .and_then(Values::digits)
            .map(|old| Values::from(&change(&old)));
        Some(Original { solution, ..edits.into_original() })
    }
}
