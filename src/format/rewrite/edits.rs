//! The changes that put other grids into a record, field by field.

use std::ops::Range;

use super::cells::{self, Edit};
use crate::format::original::Shape;
use crate::format::{AnyPuzzle, Classic, Format, Original, delimited};
use crate::grid::{Cell, DigitSet, Digits, Grid};
use crate::variant::Values;

/// With fewer clues no puzzle is proper, and a run of other numbers could pass for a copy of it.
const FEWEST_CLUES: usize = 17;

/// Edits to one record, none of which overlap.
pub struct Edits<'a> {
    original: &'a Original,
    edits: Vec<Edit>,
}

impl<'a> Edits<'a> {
    pub fn new(original: &'a Original) -> Self {
        Self { original, edits: Vec::with_capacity(2) }
    }

    /// Adds edits whose places count from `start`, and returns whether any of them was free to make.
    fn add(&mut self, start: usize, edits: impl IntoIterator<Item = Edit>) -> bool {
        let before = self.edits.len();
        for (span, text) in edits {
            let span = start + span.start..start + span.end;
            let place = self.edits.partition_point(|(other, _)| other.end <= span.start);
            if self.edits.get(place).is_none_or(|(next, _)| span.end <= next.start) {
                self.edits.insert(place, (span, text));
            }
        }
        self.edits.len() > before
    }

    /// The bytes of some fields. A record with none is all puzzle.
    fn extent(&self, fields: Range<usize>) -> Range<usize> {
        match &self.original.spans[fields] {
            [] => 0..self.original.text.len(),
            spans => spans[0].start..spans[spans.len() - 1].end,
        }
    }

    /// Puts a text in the place of some fields.
    fn overwrite(&mut self, fields: Range<usize>, text: &str) {
        let text = text.trim_end();
        let field = match &self.original.shape {
            Shape::Value | Shape::Object(_) => serde_json::json!(text).to_string(),
            Shape::Row(heading) => delimited::quoted(text, heading.delimiter).into_owned(),
            Shape::Text => text.to_owned(),
        };
        self.add(0, [(self.extent(fields), field.into_bytes())]);
    }

    /// Turns the `old` grid in some fields into the `new`. If its cells cannot be picked out, it is
    /// written afresh, in the given `format` unless that would not fit in a field.
    pub fn replace(&mut self, fields: Range<usize>, old: &Digits, new: &Digits, format: Format) {
        let Original { text, spans, shape, .. } = self.original;
        if fields.len() == 81 {
            let spans = &spans[fields];
            let blank = old.values().iter().position(|&value| value == 0);
            let blank = blank.map_or(&b"0"[..], |cell| &text[spans[cell].clone()]);
            let cell = |&value: &u8| if value == 0 { blank.to_vec() } else { vec![b'0' + value] };
            self.add(0, spans.iter().cloned().zip(new.values().iter().map(cell)));
            return;
        }

        let span = self.extent(fields.clone());
        let is_whole_record = fields.is_empty() && *shape != Shape::Text;
        if !self.add(span.start, cells::copies(&text[span], old, new)) && !is_whole_record {
            let format = if *shape == Shape::Text { format } else { Format::Line };
            self.overwrite(fields, &format.write(&Grid::from(*new)));
        }
    }

    /// Writes any puzzle afresh in the place of the old one.
    pub fn replace_whole(&mut self, new: &AnyPuzzle) {
        // Our own JSON has the digits in one member, and the whole puzzle in another.
        let member = |name: &str| self.original.names().iter().position(|field| field == name);
        if let (Some(digits), Some(whole), Some(text)) =
            (member("puzzle"), member("variant"), new.as_json_text())
        {
            self.overwrite(digits..digits + 1, &new.values().to_string());
            return self.overwrite(whole..whole + 1, &text);
        }

        let fields = self.original.puzzle_fields.clone();
        let values = new.values();
        if fields.len() == values.as_slice().len() {
            for (field, &digit) in fields.zip(values.as_slice()) {
                self.overwrite(field..field + 1, &new.symbols().field(digit));
            }
            return;
        }

        let format =
            if new.has_marks() { Format::Variant } else { Format::Line.or_one_that_holds(new) };
        self.overwrite(fields, &format.write_any(new).unwrap_or_default());
    }

    /// Puts a position with entries or pencil marks in the place of the puzzle.
    pub fn replace_position(&mut self, position: &Grid) {
        self.overwrite(self.original.puzzle_fields.clone(), &Format::Hodoku.write(position));
        // Our own JSON lists the marks in a member of their own.
        if let Some(place) = self.original.names().iter().position(|name| name == "candidates")
            && position.has_marks()
        {
            let marks: Vec<DigitSet> = Cell::all().map(|cell| position.candidates(cell)).collect();
            self.add(
                0,
                [(self.extent(place..place + 1), serde_json::json!(marks).to_string().into())],
            );
        }
    }

    /// Turns the stated solution, right or wrong, into what `change` makes of it.
    pub fn replace_solution(&mut self, change: &dyn Fn(&Digits) -> Digits) {
        let fields = self.original.solution_fields.clone();
        if let Some(old) =
            self.original.solution.as_ref().and_then(Values::digits).filter(|_| !fields.is_empty())
        {
            self.replace(fields, &old, &change(&old), Format::Line);
        }
    }

    /// Turns every other copy of the puzzle into `new`, makes its masks those of `new`, and turns
    /// its givens and its solutions into what `change` makes of them.
    pub fn replace_copies(
        &mut self,
        puzzle: &Classic,
        new: &Digits,
        change: &dyn Fn(&Digits) -> Digits,
    ) {
        let text = &self.original.text;
        let old = puzzle.digits();
        let edited: usize = self.edits.iter().map(|(span, _)| span.len()).sum();
        if text.len() - edited < 81 {
            return;
        }

        let givens = puzzle.givens().unwrap_or(old);
        self.add(0, cells::solutions(text, givens, change));
        if givens.count() < FEWEST_CLUES || old.is_full() {
            return;
        }

        self.add(0, cells::copies(text, old, new));
        if givens != old {
            self.add(0, cells::copies(text, givens, &change(givens)));
        }

        for marks_clues in [true, false] {
            let mask = |grid: &Digits| {
                Digits::from_values(
                    grid.values().map(|value| u8::from((value != 0) == marks_clues)),
                )
            };
            self.add(0, cells::copies(text, &mask(old), &mask(new)));
        }
    }

    pub fn into_text(self) -> Vec<u8> {
        let text = &self.original.text;
        let mut result = Vec::with_capacity(text.len());
        let mut done = 0;
        for (span, new) in self.edits {
            result.extend_from_slice(&text[done..span.start]);
            result.extend_from_slice(&new);
            done = span.end;
        }
        result.extend_from_slice(&text[done..]);
        result
    }

    /// The edited record, with its fields where the edits have moved them.
    pub fn into_original(self) -> Original {
        let moved = |place: usize| {
            let before = self.edits.iter().filter(|(span, _)| span.end <= place);
            before.fold(place, |place, (span, text)| place + text.len() - span.len())
        };
        let spans =
            self.original.spans.iter().map(|span| moved(span.start)..moved(span.end)).collect();
        let original = self.original.clone();
        Original { text: self.into_text(), spans, ..original }
    }
}
