//! The `json` dialect: where the records are.
//!
//! A line of JSON Lines is a record, and so is an item of an array. An array of records, or a
//! document that wraps some, is opened and read an item at a time, so that neither its size nor a
//! fault costs the other items.

mod record;
mod shape;
mod tree;

use record::Fields;
use tree::{DEEPEST, Flaw, Node};

use super::found::{Context, Found};
use super::syntax::names;
use super::text::cursor::{Cursor, Wait};
use super::text::passage::Passage;
use super::text::window::LARGEST;

use crate::format::error::{Cause, ReadError};
use crate::format::{AnyPuzzle, Dialect, Format};

/// A value that runs on for this many bytes is opened, if it has shown itself a collection by then.
const PIECE: usize = 1 << 20;

#[derive(Default)]
pub struct Json {
    /// The arrays and objects whose items are being read, outermost first.
    open: Vec<Container>,
    /// The line of the last value, if that was an object on a line of its own.
    record_line: Option<u64>,
    ends_in_error: bool,
}

#[derive(Default)]
struct Container {
    is_array: bool,
    /// Whether each item should hold a puzzle, so that one without is an error.
    is_of_records: bool,
    /// Whether it holds the solutions of a collection beside it.
    is_ignored: bool,
    /// Whether the last item was a row or a cell that a lost bracket had spilt.
    is_in_fragment: bool,
    /// In an object, the name of the member whose value is next.
    key: Option<String>,
    last: Option<AnyPuzzle>,
    /// How a message is to name a member that states a rule for all the puzzles inside.
    rule: Option<String>,
    line: u64,
}

impl Json {
    pub fn is_idle(&self) -> bool {
        self.open.is_empty() && self.record_line.is_none()
    }

    /// Whether a line comes straight after a record of JSON Lines, and so should be one.
    pub fn ends_above(&self, line: &Passage) -> bool {
        let text = line.trimmed();
        self.record_line == Some(line.line - 1) && !text.is_empty() && !text.starts_with("``")
    }

    /// The error for an input that ends here. A broken last item has been reported already.
    pub fn finish(&mut self) -> Option<ReadError> {
        let outermost = self.open.drain(..).next().filter(|_| !self.ends_in_error)?;
        let cause = Cause::Json("the input ends before this array or object is closed".to_owned());
        Some(cause.on_line(outermost.line).in_format(Format::Line))
    }

    /// Reads a value or a piece of one, if the text at the cursor is JSON.
    pub fn read(&mut self, cursor: &mut Cursor, context: Context) -> Wait<Option<Found>> {
        let rest = cursor.rest();
        let is_gap = |byte: &&u8| match self.open[..] {
            [] => matches!(byte, b' ' | b'\t'),
            _ => byte.is_ascii_whitespace() || b",:".contains(byte),
        };
        let text = rest.strip_prefix("\u{feff}".as_bytes()).unwrap_or(rest);
        let text = &text[text.iter().take_while(is_gap).count()..];
        let mut ahead = *cursor;
        ahead.advance(rest.len() - text.len());
        let may_follow_bracket = |next: &u8| b"[{}\"nN-0123456789".contains(next);
        let found = match (text, self.open.is_empty()) {
            ([], false) if !rest.is_empty() => Some(Found::default()),
            ([b']' | b'}', ..], false) => {
                self.open.pop();
                ahead.advance(1);
                Some(Found::default())
            }
            ([b'[' | b'{', inner @ ..], true)
                if inner.trim_ascii_start().first().is_none_or(may_follow_bracket) =>
            {
                self.read_value(&mut ahead, context)?
            }
            ([b'"', ..], true) if context.options.dialect == Some(Dialect::Json) => {
                self.read_value(&mut ahead, context)?
            }
            (_, false) => self.read_value(&mut ahead, context)?,
            (_, true) => None,
        };

        if let Some(found) = &found {
            self.ends_in_error = found.records.last().map_or(self.ends_in_error, Result::is_err);
            *cursor = ahead;
        }

        Ok(found)
    }

    fn read_value(&mut self, cursor: &mut Cursor, context: Context) -> Wait<Option<Found>> {
        let is_item = self.open.last().is_some_and(|outer| outer.is_array);
        let is_next_line = self.record_line == Some(cursor.place().line - 1);
        for limit in [PIECE, LARGEST] {
            let bytes = &cursor.rest()[..cursor.rest().len().min(limit)];
            let (mut node, outcome) = tree::parse(bytes);
            // A number that reaches the end of the bytes may go on beyond them.
            let is_number = !node.is_container() && !node.is_string();
            let outcome = match outcome {
                Ok(()) if is_number && node.written.len() == bytes.len() => Err(Flaw::Unfinished),
                outcome => outcome,
            };
            let key = self.open.last().and_then(|outer| outer.key.clone());
            node.name = key.unwrap_or_default().into();
            match outcome {
                Ok(()) => return self.take(&node, cursor, context),
                Err(Flaw::TooDeep) => return Ok(Some(too_deep(cursor))),
                Err(Flaw::Unfinished) if bytes.len() == limit => {
                    let is_collection = has_list(&node, &cursor.peek(limit), context);
                    let is_wrapper = !is_item && (node.is_array() || limit == LARGEST);
                    if (is_collection || is_wrapper) && node.is_container() && !is_next_line {
                        return Ok(Some(self.enter(cursor, is_collection, context)));
                    }
                }
                Err(flaw) => {
                    if flaw == Flaw::Unfinished {
                        cursor.wait_for_end()?;
                    }
                    return self.take_broken(&node, &flaw, cursor, context);
                }
            }
        }

        let cause = Cause::OverLimit("the JSON record is longer than 16 MiB");
        Ok(Some(Found::fatal(cause.on_line(cursor.place().line))))
    }

    /// Takes in a sound value. There is nothing if it is no JSON after all, but a row in brackets.
    fn take(&mut self, node: &Node, cursor: &mut Cursor, context: Context) -> Wait<Option<Found>> {
        let passage = cursor.peek(node.written.len());
        let mut after = *cursor;
        after.advance(node.written.len());
        if let Some(outer) = self.open.last_mut() {
            let is_key = !outer.is_array && outer.key.is_none();
            if is_key || outer.is_ignored || names::is_solution(&node.name) && context.has_puzzles {
                (outer.key, *cursor) = (is_key.then(|| node.text().into_owned()), after);
                return Ok(Some(Found::default()));
            }
        }

        let is_one_line = after.place().line == passage.line;
        let fields = Fields::of(node, &passage, context);
        if self.holds_records(node, &fields, &passage, context) {
            let is_json_line = self.open.is_empty()
                && is_one_line
                && (self.record_line.is_some() || node.is_object() && has_next_object(after)?);
            if !is_json_line {
                let entered = self.enter(cursor, true, context);
                if let Some(container) = self.open.last_mut() {
                    container.rule = fields.rule_for_all().or(container.rule.take());
                }
                return Ok(Some(entered));
            }
        }

        let has_notes = node.is_object() && node.children.len() > 1
            || node.is_array() && node.children.len() < 9 && node.children.len() > 1;
        let mut found = Found { has_notes, ..Found::default() };
        match self.open.last_mut() {
            None if !fields.has_puzzle()
                && !node.is_object()
                && context.options.dialect.is_none() =>
            {
                return Ok(None);
            }
            None => {
                self.record_line = (node.is_object() && is_one_line).then_some(passage.line);
                found.records.push(fields.record());
            }
            Some(outer) => {
                found.records = outer.take(node, &fields, &passage, context);
                if let Some(name) = &outer.rule {
                    found.records = found
                        .records
                        .into_iter()
                        .map(|record| context.unread(record, name))
                        .collect();
                }
            }
        }

        *cursor = after;
        Ok(Some(found))
    }

    /// Whether a value is a collection to be opened, unless it proves to be a line of JSON Lines.
    fn holds_records(
        &self,
        node: &Node,
        all: &Fields,
        passage: &Passage,
        context: Context,
    ) -> bool {
        let is_item = self.open.last().is_some_and(|outer| outer.is_array);
        if all.is_one_document() {
            return false;
        }

        if node.is_array() {
            // An id, a puzzle and its solution are one row of a data set, and not a list.
            let is_field = |item: &Node| {
                let is_plain = !item.is_container() && !matches!(item.written, b"null" | b"\"\"");
                let is_grid = || item.is_array() && shape::grid(item, passage).is_some();
                is_plain || is_grid()
            };
            let is_row = node.children.len() < 9 && node.children.iter().all(is_field);
            let is_list =
                !is_row && !is_item || all.has_several() || has_list(node, passage, context);
            return shape::grid(node, passage).is_none() && all.has_puzzle() && is_list;
        }

        node.is_object()
            && if is_item {
                all.has_several() && has_list(node, passage, context)
            } else {
                all.has_several() || !all.names_its_puzzle() && has_list(node, passage, context)
            }
    }

    /// Reports a broken value, and takes up again where the next one opens.
    fn take_broken(
        &mut self,
        node: &Node,
        flaw: &Flaw,
        cursor: &mut Cursor,
        context: Context,
    ) -> Wait<Option<Found>> {
        let bytes = cursor.rest();
        let (offset, message) = match flaw {
            Flaw::Syntax(offset, error) => (*offset, error.to_string()),
            _ => (bytes.len(), "the value is never closed".to_owned()),
        };
        let passage = cursor.peek(bytes.len().min(offset + 1));
        let is_item = self.open.last().is_some_and(|outer| outer.is_array);
        if !is_item && breaks_in_list(node) | has_list(node, &passage, context) {
            let mut next_line = *cursor;
            next_line.raw_line()?;
            let is_json_line = self.record_line.is_some() || has_next_object(next_line)?;
            if !self.open.is_empty() || node.is_array() || !is_json_line {
                return Ok(Some(self.enter(cursor, true, context)));
            }
        }

        // Nothing but JSON has keys, and brackets without them may be a program's literal.
        let has_key = node.is_object() && passage.text.contains("\":");
        let is_json = has_key || node.is_object() && self.record_line.is_some();
        if self.open.is_empty() && !is_json && context.options.dialect.is_none() {
            return Ok(None);
        }

        let length = self.length_of_broken(cursor, offset)?;
        let offset = offset.min(bytes[..length].trim_ascii_end().len().saturating_sub(1));
        let error = passage.fault_at(Cause::Json(message), offset..offset + 1);
        match self.open.last_mut() {
            Some(outer) => outer.key = None,
            None => self.record_line = Some(passage.line),
        }

        cursor.advance(length);
        Ok(Some(Found::one(Err(error.in_format(Format::Line)))))
    }

    /// How much text goes with a value that breaks at `fault`: all up to the next one like it, which
    /// opens a line no deeper, or follows a comma and starts with the same bytes.
    fn length_of_broken(&self, cursor: &Cursor, fault: usize) -> Wait<usize> {
        let bytes = cursor.rest();
        let is_inside = !self.open.is_empty();
        let key = bytes.iter().skip(2).take_while(|byte| byte.is_ascii_alphanumeric()).count();
        let opening = match bytes {
            [b'{', b'"', ..] => &bytes[..2 + key],
            [b'{', ..] => b"{\"",
            _ => &bytes[..1],
        };

        for end in memchr::memchr2_iter(b'\n', b',', bytes) {
            let next = bytes[end + 1..].trim_ascii_start();
            let margin = bytes[end + 1..].iter().take_while(|byte| b" \t".contains(byte)).count();
            let is_bare_puzzle = next
                .get(..81)
                .is_some_and(|run| run.iter().all(|&byte| byte == b'.' || byte.is_ascii_digit()));
            let is_next = match (bytes[end], next.first()) {
                (b'\n', _) if !is_inside && (fault <= end || is_bare_puzzle) => true,
                (b'\n', Some(first)) if margin <= cursor.place().column => {
                    *first == bytes[0] || !is_inside && !b"\"]}".contains(first)
                }
                (b',', _) => is_inside && opening != b"[" && next.starts_with(opening),
                _ => false,
            };
            if is_next {
                return Ok(end + 1);
            }
        }

        cursor.wait_for_end().map(|()| bytes.len())
    }

    fn enter(&mut self, cursor: &mut Cursor, is_collection: bool, context: Context) -> Found {
        if self.open.len() == DEEPEST {
            return too_deep(cursor);
        }
        let is_ignored = self.open.last_mut().is_some_and(|outer| {
            let is_solution = outer.key.take().is_some_and(|key| names::is_solution(&key));
            is_solution && context.has_puzzles || outer.is_ignored
        });
        let is_array = cursor.rest()[0] == b'[';
        let line = cursor.place().line;
        let is_of_records = is_array && (is_collection || self.open.is_empty());
        let rule = self.open.last().and_then(|outer| outer.rule.clone());
        let container =
            Container { is_array, is_of_records, is_ignored, rule, line, ..<_>::default() };
        self.open.push(container);
        cursor.advance(1);
        Found { has_notes: true, ..Found::default() }
    }
}

impl Container {
    /// The records of one of its items or members.
    fn take(
        &mut self,
        node: &Node,
        fields: &Fields,
        passage: &Passage,
        context: Context,
    ) -> Vec<crate::format::Record> {
        let is_fragment = !fields.has_puzzle() && !b"{\"n".contains(&node.written[0]);
        let was_in_fragment = std::mem::replace(&mut self.is_in_fragment, is_fragment);
        self.is_of_records |= self.is_array && fields.has_puzzle();
        self.key = None;
        if !fields.has_puzzle() && !self.is_of_records || is_fragment && was_in_fragment {
            return Vec::new();
        }

        if is_fragment {
            return vec![Err(passage.fault(Cause::StrayCells).in_format(Format::Line))];
        }

        // A document may keep a whole collection in one string.
        if !self.is_array && node.is_string() && fields.has_several() {
            let placed = |record| passage.placed(record, node.span());
            return context.grids_in(&node.text()).into_iter().map(placed).collect();
        }

        let record = fields.record();
        if let (false, Ok(grid)) = (self.is_array, &record)
            && self.last.replace(grid.clone()).is_some_and(|last| grid.completes(&last))
        {
            return Vec::new();
        }

        vec![record]
    }
}

/// Whether a value is or holds a list of puzzles: an array with two, or one that is named for them.
fn has_list(node: &Node, passage: &Passage, context: Context) -> bool {
    if names::is_solution(&node.name) || node.is_array() && shape::grid(node, passage).is_some() {
        return false;
    }
    let is_plural = names::is_only_puzzle(&node.name) && node.name.ends_with('s');
    let is_puzzle = |item: &&Node| Fields::of(item, passage, context).has_open_puzzle();
    node.is_array() && node.children.iter().filter(is_puzzle).nth(usize::from(!is_plural)).is_some()
        || node.children.iter().any(|child| has_list(child, passage, context))
}

/// Whether a value breaks off within an array whose items are too large to be rows or cells.
fn breaks_in_list(node: &Node) -> bool {
    let is_record = |item: &Node| match item.written {
        [b'{', ..] | [b'"'] => true,
        [b'['] => item.children.first().is_some_and(Node::is_container),
        _ => (item.is_array() || item.is_string()) && shape::row(item).is_none(),
    };
    node.written == b"[" && node.children.first().is_some_and(is_record)
        || node.written == b"{" && node.children.last().is_some_and(breaks_in_list)
}

/// Whether the next line with any text opens an object, as the next line of JSON Lines would.
fn has_next_object(cursor: Cursor) -> Wait<bool> {
    let rest = cursor.rest();
    match rest.iter().find(|byte| !matches!(byte, b'\r' | b'\n')) {
        Some(&next) => Ok(next == b'{'),
        None => cursor.wait_for_end().map(|()| false),
    }
}

fn too_deep(cursor: &Cursor) -> Found {
    let cause = Cause::OverLimit("the JSON is nested more than 32 deep");
    Found::fatal(cause.on_line(cursor.place().line))
}
