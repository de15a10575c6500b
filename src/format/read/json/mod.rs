//! The `json` dialect. A value of ordinary size is parsed whole. A larger or a broken collection is
//! opened, and its items are read one at a time, so that neither its size nor a fault costs the
//! other items.

mod extent;
mod object;
mod walk;

use extent::Extent;
use serde_json::value::RawValue;
use walk::Walk;

use super::findings::Findings;
use super::syntax::names;
use super::text::cursor::{Cursor, Wait};
use super::text::passage::Passage;
use crate::format::error::{Cause, ReadError};
use crate::format::{Dialect, Format};

/// The most bytes that are parsed at once.
const PIECE: usize = 256 << 10;
const DEEPEST: usize = 32;
/// Items without a puzzle that may open an array before it shows whether it is a collection.
const MOST_DOUBTFUL: usize = 10_000;

#[derive(Default)]
pub struct Json {
    /// The arrays and objects whose items are being read, outermost first.
    open: Vec<Container>,
    /// The line of the last value, if that was an object on a line of its own.
    record_line: Option<u64>,
}

#[derive(Default)]
struct Container {
    is_array: bool,
    /// Whether it holds the solutions of a collection beside it.
    is_ignored: bool,
    /// In an object, the name of the member whose value is next.
    key: Option<String>,
    has_records: bool,
    /// Errors that count only if a puzzle turns up among the items.
    doubtful: Vec<ReadError>,
    /// How the last sound item opened.
    signature: Vec<u8>,
    line: u64,
}

impl Json {
    pub fn is_idle(&self) -> bool {
        self.open.is_empty() && self.record_line.is_none()
    }

    /// Whether a line comes straight after a record of JSON Lines, and so should be one.
    pub fn ends_above(&self, line: &Passage) -> bool {
        self.record_line == Some(line.line - 1)
            && !line.trimmed().is_empty()
            && !line.trimmed().starts_with("``")
    }

    pub fn finish(&mut self, findings: &mut Findings) {
        // A fault in the last item has taken the closing brackets with it, and has been reported.
        if let Some(outermost) =
            self.open.first().filter(|_| !findings.ends_in_error && !findings.has_given_up)
        {
            let cause =
                Cause::Json("the input ends before this array or object is closed".to_owned());
            findings.add(Err(cause.on_line(outermost.line).in_format(Format::Line)));
        }
        self.open.clear();
    }

    /// Reads a value or a piece of one, and returns whether the text at the cursor is JSON.
    pub fn read(&mut self, cursor: &mut Cursor, findings: &mut Findings) -> Wait<bool> {
        let rest = cursor.rest();
        if !self.open.is_empty() {
            let gap = rest
                .iter()
                .take_while(|byte| byte.is_ascii_whitespace() || b",:".contains(byte))
                .count();
            if gap > 0 {
                cursor.advance(gap);
            } else if let [b']' | b'}', ..] = rest {
                self.open.pop();
                cursor.advance(1);
            } else {
                self.read_value(cursor, findings)?;
            }
            return Ok(true);
        }
        let text = rest.strip_prefix("\u{feff}".as_bytes()).unwrap_or(rest);
        let text = &text[text.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()..];
        let opens_value = match text {
            [b'[' | b'{', inner @ ..] => inner
                .trim_ascii_start()
                .first()
                .is_none_or(|next| b"[{}\"n-0123456789".contains(next)),
            [b'"', ..] => findings.options.dialect == Some(Dialect::Json),
            _ => false,
        };
        if !opens_value || findings.sections.is_ignored() {
            return Ok(false);
        }
        let mut ahead = *cursor;
        ahead.advance(rest.len() - text.len());
        let is_json = self.read_value(&mut ahead, findings)?;
        if is_json {
            *cursor = ahead;
        }
        Ok(is_json)
    }

    fn read_value(&mut self, cursor: &mut Cursor, findings: &mut Findings) -> Wait<bool> {
        let bytes = &cursor.rest()[..cursor.rest().len().min(PIECE)];
        let (length, is_large) = match extent::of(bytes) {
            Extent::TooDeep => return Ok(too_deep(cursor, findings)),
            Extent::Whole(length) => (length, false),
            Extent::Broken(offset) => (offset + 1, false),
            Extent::Unfinished if bytes.len() == PIECE => (PIECE, true),
            Extent::Unfinished => cursor.wait_for_end().map(|()| (bytes.len(), false))?,
        };
        if length == 0 {
            return Ok(false);
        }
        let passage = cursor.peek(length);
        let error = match serde_json::from_str::<&RawValue>(&passage.text) {
            Ok(value) => {
                let is_json = self.take(&passage, value, findings);
                cursor.advance(if is_json { length } else { 0 });
                return Ok(is_json);
            }
            Err(error) => error,
        };
        let is_container = matches!(bytes[0], b'[' | b'{');
        let is_item = self.open.last().is_some_and(|container| container.is_array);
        let is_collection = is_container && !is_item && extent::opens_collection(&bytes[..length]);
        // Nothing but JSON has keys.
        let is_json = !self.open.is_empty()
            || is_large
            || passage.text.contains("\":")
            || findings.options.dialect.is_some();
        let is_list_of_strings = is_collection && bytes[1..].trim_ascii_start().starts_with(b"\"");
        if !is_json && !is_list_of_strings {
            return Ok(false);
        }
        if is_large && is_container || is_collection && !is_json_line(bytes) {
            return Ok(self.enter(cursor, findings));
        }
        let skipped = if is_large {
            self.pass_long_string(cursor)?
        } else {
            self.length_of_broken(cursor, length)?
        };
        if !is_large {
            findings.add(Err(syntax_fault(&passage, &error, skipped)));
        }
        if let Some(container) = self.open.last_mut() {
            container.key = None;
        }
        cursor.advance(skipped);
        Ok(true)
    }

    /// Takes in a sound value, and returns whether it is JSON rather than, say, a row in brackets.
    fn take(&mut self, passage: &Passage, value: &RawValue, findings: &mut Findings) -> bool {
        let mut walk = Walk { passage, findings };
        let Some(container) = self.open.last_mut() else {
            let mut records = walk.grids(value);
            let is_object = passage.text.starts_with('{');
            if records.is_empty() && (is_object || walk.findings.options.dialect.is_some()) {
                records.push(Err(walk.lost(value)));
            }
            let is_json = !records.is_empty();
            if is_json {
                self.record_line =
                    (is_object && !passage.text.contains('\n')).then_some(passage.line);
            }
            findings.found.append(&mut records);
            return is_json;
        };
        let key = container.key.take();
        if !container.is_array && key.is_none() {
            container.key = Some(passage.text.trim_matches('"').to_owned());
        }
        if container.is_ignored
            || container.has_records && key.is_some_and(|key| names::is_solution(&key))
        {
            return true;
        }
        let mut records = walk.grids(value);
        if container.is_array && records.is_empty() {
            container.doubtful.push(walk.lost(value));
        } else if container.is_array {
            container.signature = extent::signature(passage.text.as_bytes()).to_vec();
        }
        container.has_records |= !records.is_empty() || container.doubtful.len() > MOST_DOUBTFUL;
        if container.has_records {
            findings.found.extend(container.doubtful.drain(..).map(Err));
        }
        findings.found.append(&mut records);
        true
    }

    fn enter(&mut self, cursor: &mut Cursor, findings: &mut Findings) -> bool {
        if self.open.len() == DEEPEST {
            return too_deep(cursor, findings);
        }
        let is_ignored = self.open.last_mut().is_some_and(|outer| {
            outer.key.take().is_some_and(|key| names::is_solution(&key) && findings.has_puzzles)
                || outer.is_ignored
        });
        let (is_array, line) = (cursor.rest()[0] == b'[', cursor.place().line);
        self.open.push(Container { is_array, is_ignored, line, ..Container::default() });
        findings.has_notes = true;
        cursor.advance(1);
        true
    }

    /// The length of a string too long to be a puzzle, such as a picture.
    fn pass_long_string(&self, cursor: &Cursor) -> Wait<usize> {
        match extent::of(cursor.rest()) {
            Extent::Whole(length) | Extent::Broken(length) => Ok(length.max(1)),
            Extent::TooDeep | Extent::Unfinished => {
                cursor.wait_for_end().map(|()| cursor.rest().len())
            }
        }
    }

    /// How much text a broken value takes with it. Its brackets seemed to cover `length` bytes.
    fn length_of_broken(&self, cursor: &Cursor, length: usize) -> Wait<usize> {
        let bytes = &cursor.rest()[..cursor.rest().len().min(PIECE)];
        let earlier = self.open.last().map_or(&[][..], |container| &container.signature);
        let sibling = |bytes| {
            extent::next_sibling(bytes, [extent::signature(bytes), earlier], cursor.place().column)
        };
        if extent::of(bytes) == Extent::Whole(length) {
            return Ok(sibling(&bytes[..length]).unwrap_or(length));
        }
        if self.open.is_empty() && is_json_line(bytes) {
            return Ok(memchr::memchr(b'\n', bytes).unwrap_or(bytes.len()));
        }
        // The sibling may be the very text at which the value broke, and its signature runs on from
        // there.
        let near = &bytes[..bytes.len().min(length + PIECE / 16)];
        match sibling(near).or_else(|| sibling(bytes)) {
            Some(start) => Ok(start),
            None if bytes.len() == PIECE => Ok(PIECE),
            None => cursor.wait_for_end().map(|()| bytes.len()),
        }
    }
}

/// Whether an object was meant to end with its line, as in JSON Lines.
fn is_json_line(bytes: &[u8]) -> bool {
    let Some(end) = memchr::memchr(b'\n', bytes) else { return false };
    let goes_on = match &bytes[end + 1..] {
        [b' ' | b'\t', indented @ ..] => {
            indented.trim_ascii_start().first().is_some_and(|next| b"\"[]{}".contains(next))
        }
        next => next.starts_with(b"\""),
    };
    bytes.starts_with(b"{\"") && !bytes[..end].trim_ascii_end().ends_with(b"[") && !goes_on
}

fn too_deep(cursor: &Cursor, findings: &mut Findings) -> bool {
    findings.give_up(
        Cause::OverLimit("the JSON is nested more than 32 deep").on_line(cursor.place().line),
    );
    true
}

/// The error for a broken value, which covers the first `length` bytes of `passage`.
fn syntax_fault(passage: &Passage, error: &serde_json::Error, length: usize) -> ReadError {
    let message = error.to_string();
    let cause = Cause::Json(message.split(" at line ").next().unwrap_or_default().to_owned());
    let line_start: usize =
        passage.text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let own = passage.text[..passage.text.floor_char_boundary(length)].trim_end().len();
    let offset = (line_start + error.column()).min(own).saturating_sub(1);
    passage.fault_at(cause, offset..offset + 1).in_format(Format::Line)
}
