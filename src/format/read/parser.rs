//! Which dialect reads the text at the cursor.

use super::findings::{Findings, original_of};
use super::json::Json;
use super::lines::Lines;
use super::syntax::symbol::is_comment;
use super::table::Table;
use super::text::cursor::{Cursor, Wait};
use super::text::passage::Passage;
use super::{cells, code, game, grid, markup};
use crate::format::error::{Cause, ReadError, opening};
use crate::format::original::Shape;
use crate::format::{Dialect, Format, Keep, Original, Record};

/// The most bytes in a line that is not a table's or JSON.
const LONGEST_LINE: usize = 64 << 10;

/// How files start that people mistake for something we could read.
const SIGNATURES: [(&[u8], &str); 9] = [
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"GIF8", "a picture"),
    (b"RIFF", "a picture"),
    (b"<svg", "a picture"),
    (b"%PDF", "a PDF"),
    (b"PK\x03\x04", "a workbook or a zip archive"),
    (b"\xd0\xcf\x11\xe0", "a workbook or an Office document"),
    (b"\x1f\x8b", "a gzip archive"),
];

pub struct Parser {
    pub findings: Findings,
    lines: Lines,
    table: Option<Table>,
    json: Json,
    /// Whether the text is that of a field or a string, which holds no table.
    is_inner: bool,
    is_in_plain_collection: bool,
}

impl Parser {
    pub fn new() -> Self {
        Self {
            findings: Findings::new(read_inner),
            lines: Lines::default(),
            table: None,
            json: Json::default(),
            is_inner: false,
            is_in_plain_collection: false,
        }
    }

    /// Whether a line of just 81 cells would be the next record, and would change nothing here.
    #[inline]
    pub fn expects_clean_lines(&self) -> bool {
        self.is_in_plain_collection && self.findings.ready.is_empty()
    }

    /// Reads a record, a block of them, or a line that is in none.
    pub fn step(&mut self, cursor: &mut Cursor) -> Wait<()> {
        let start = *cursor;
        self.read(cursor)?;
        let findings = &mut self.findings;
        if findings.options.keep == Keep::Text {
            keep_text(&mut findings.found, cursor.since(&start), cursor.place().crlf);
        }
        let is_line =
            |record: &Record| record.as_ref().is_ok_and(|puzzle| puzzle.format == Format::Line);
        self.is_in_plain_collection = findings.found.last().is_some_and(is_line)
            && findings.options.dialect.is_none_or(|dialect| dialect == Dialect::Lines)
            && findings.sections.is_outside()
            && self.table.is_none()
            && self.json.is_idle()
            && self.lines.is_plain();
        findings.pass_on();
        Ok(())
    }

    /// The input has ended, perhaps by a `failure`.
    pub fn finish(&mut self, failure: Option<ReadError>) {
        self.json.finish(&mut self.findings);
        self.findings.pass_on();
        self.findings.sections.finish(&mut self.findings.ready);
        self.findings.ready.extend(failure.map(Err));
        self.is_in_plain_collection = false;
    }

    fn read(&mut self, cursor: &mut Cursor) -> Wait<()> {
        if self.findings.options.by_line {
            return self.read_line_alone(cursor);
        }
        // A table or a JSON collection, once begun, reads on until it ends.
        if let Some(table) = &mut self.table {
            if !table.read(cursor, &mut self.findings)? {
                self.table = None;
            }
            return Ok(());
        }
        if self.findings.admits(Dialect::Json) && self.json.read(cursor, &mut self.findings)? {
            return Ok(());
        }
        let mut after = *cursor;
        let Some(bytes) = after.raw_line()? else { return Ok(()) };
        let line = Passage::new(cursor.place(), bytes);
        let is_first = line.line == 1 && line.column == 0;
        if let Some(cause) = not_text(bytes).filter(|_| is_first) {
            self.findings.give_up(cause.anywhere());
        } else if !self.read_aside(&line) && self.read_dialect(cursor, &line, bytes)? {
            return Ok(());
        }
        *cursor = after;
        Ok(())
    }

    fn read_line_alone(&mut self, cursor: &mut Cursor) -> Wait<()> {
        let place = cursor.place();
        let line = Passage::new(place, cursor.raw_line()?.unwrap_or_default());
        let mut record = self.findings.puzzle_in(line.trimmed()).map_err(|cause| line.fault(cause));
        if let Ok(puzzle) = &mut record {
            puzzle.line = line.line;
        }
        self.findings.add(record);
        Ok(())
    }

    /// Deals with a line that no dialect reads, and returns whether this is one.
    fn read_aside(&mut self, line: &Passage) -> bool {
        let (findings, text) = (&mut self.findings, line.trimmed());
        if let Some(name) = game::section_name(text) {
            findings.enter_section(name, line);
        } else if is_comment(text) || findings.sections.is_ignored() && !text.is_empty() {
            findings.skip(line);
        } else if line.text.contains('\0') {
            findings.add(Err(Cause::NulBytes.on_line(line.line)));
        } else {
            // Nine spaces may be a row of blanks.
            return text.is_empty() && line.text != "         ";
        }
        true
    }

    /// Offers the line to each dialect in turn. Returns whether one has moved the cursor; if not,
    /// the line is done.
    fn read_dialect(&mut self, cursor: &mut Cursor, line: &Passage, bytes: &[u8]) -> Wait<bool> {
        let findings = &mut self.findings;
        let may_be_grid = findings.admits(Dialect::Grid) || findings.admits(Dialect::Game);
        if may_be_grid && grid::read_tidy(cursor, findings)? {
            return Ok(true);
        }
        if findings.admits(Dialect::Code) && markup::read(cursor, findings)? {
            return Ok(true);
        }
        if findings.admits(Dialect::Table) && !self.is_inner {
            self.table = Table::open(cursor, line, findings)?;
            if self.table.is_some() || findings.has_given_up {
                return Ok(true);
            }
        }
        if bytes.len() > LONGEST_LINE {
            findings
                .add(Err(Cause::OverLimit("the line is longer than 64 KiB").on_line(line.line)));
            return Ok(false);
        }
        let may_be_line = findings.admits(Dialect::Lines) || findings.admits(Dialect::Game);
        if may_be_line && self.lines.read_runs(line, findings) {
            return Ok(false);
        }
        if findings.admits(Dialect::Code) && code::read(cursor, bytes, findings)? {
            return Ok(true);
        }
        if may_be_line && self.lines.read_other(line, findings) {
            return Ok(false);
        }
        if findings.admits(Dialect::Cells) && cells::read(cursor, line, findings)? {
            return Ok(true);
        }
        if may_be_grid && grid::read(cursor, findings)? {
            return Ok(true);
        }
        let text = line.trimmed();
        let is_strict = matches!(findings.options.dialect, Some(Dialect::Lines | Dialect::Json));
        if game::is_move(text) && findings.has_puzzles {
            findings.add(Err(line.fault(Cause::NotAMove(opening(text)))));
        } else if is_strict && !text.is_empty() || self.json.ends_above(line) {
            findings.add(Err(line.fault(Cause::NotAPuzzle(opening(text))).in_format(Format::Line)));
        } else if text.contains(char::is_alphanumeric) {
            findings.skip(line);
        }
        Ok(false)
    }
}

/// Why an input with this first line is not worth reading.
fn not_text(first_line: &[u8]) -> Option<Cause> {
    let kind = SIGNATURES.iter().find(|(signature, _)| first_line.starts_with(signature));
    kind.map(|&(_, kind)| Cause::NotText(kind))
        .or(first_line.contains(&0).then_some(Cause::NulBytes))
}

/// Gives a lone record the text that it was read from, unless its dialect has given it better.
fn keep_text(found: &mut [Record], text: &[u8], crlf: bool) {
    if let [record] = found {
        let end =
            text.iter().rposition(|byte| !matches!(byte, b'\r' | b'\n')).map_or(0, |last| last + 1);
        original_of(record)
            .get_or_insert_with(|| Box::new(Original::new(&text[..end], Shape::Text)));
    }
    for record in found {
        if let Some(original) = original_of(record) {
            original.crlf = crlf;
        }
    }
}

fn read_inner(text: &str) -> Vec<Record> {
    let (mut parser, mut cursor) = (Parser { is_inner: true, ..Parser::new() }, Cursor::over(text));
    while !cursor.is_at_end() && !parser.findings.has_given_up && parser.step(&mut cursor).is_ok() {
    }
    parser.finish(None);
    parser.findings.ready.into()
}
