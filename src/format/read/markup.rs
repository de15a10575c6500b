//! Grids in XML or HTML: rows in tags, a tag for each cell, or cells that name their places.

use std::ops::Range;

use quick_xml::events::{BytesStart, Event};

use super::cells::{self, Listed};
use super::findings::Findings;
use super::lines::NEARLY_WHOLE;
use super::syntax::nested::{self, List};
use super::syntax::symbol::{Token, Value, is_cell};
use super::syntax::{names, variants};
use super::text::cursor::{Cursor, Wait};
use super::text::passage::Passage;
use crate::format::{Format, Record};

/// A longer element is not read whole, but each element inside it that starts a line is.
const LONGEST: usize = 256 << 10;
const DEEPEST: usize = 32;
/// HTML's elements that have no end tag.
const VOID: [&str; 7] = ["br", "col", "hr", "img", "input", "link", "meta"];

#[derive(Default)]
struct Element {
    name: String,
    /// What its attributes say of it as a cell.
    cell: Listed,
    /// Its own text, or its `value`.
    text: String,
    children: Vec<Element>,
    span: Range<usize>,
}

/// Reads the element that starts this line, and returns whether it holds any grid.
pub fn read(cursor: &mut Cursor, findings: &mut Findings) -> Wait<bool> {
    let rest = cursor.rest().trim_ascii_start();
    if !matches!(rest, [b'<', letter, ..] if letter.is_ascii_alphabetic()) {
        return Ok(false);
    }
    let Some(root) = parse(cursor)? else { return Ok(false) };
    let passage = cursor.peek(root.span.end);
    let mut records = Vec::new();
    grids(&passage, &root, &mut records);
    if records.is_empty() {
        return Ok(false);
    }
    findings.found.append(&mut records);
    findings.has_notes = true;
    findings.variant_rule = findings.variant_rule.or_else(|| variant_rule(&root));
    cursor.advance(root.span.end);
    Ok(true)
}

/// The element at the cursor. There is none if it is malformed, or has a one-line puzzle for
/// `lines` to read.
fn parse(cursor: &Cursor) -> Wait<Option<Element>> {
    let available = &cursor.rest()[..cursor.rest().len().min(LONGEST)];
    let mut reader = quick_xml::Reader::from_reader(available);
    reader.config_mut().check_end_names = false;
    let mut open: Vec<Element> = Vec::new();
    while open.len() <= DEEPEST {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event();
        let end = reader.buffer_position() as usize;
        if available[start..end]
            .split(|&byte| !is_cell(byte.into()))
            .any(|run| run.len() >= NEARLY_WHOLE)
        {
            break;
        }
        let finished = match event {
            Ok(Event::Start(tag)) if !VOID.contains(&Element::new(&tag, start).name.as_str()) => {
                open.push(Element::new(&tag, start));
                continue;
            }
            Ok(Event::Start(tag) | Event::Empty(tag)) => Some(Element::new(&tag, start)),
            Ok(Event::End(_)) => open.pop(),
            Ok(Event::Text(text)) => {
                if let Some(element) = open.last_mut() {
                    element.text += &text.into_inner();
                }
                continue;
            }
            Ok(Event::Eof) | Err(_) if end == available.len() && end < LONGEST => {
                return cursor.wait_for_end().map(|()| None);
            }
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => continue,
        };
        let Some(mut element) = finished else { break };
        element.span.end = end;
        if element.cell.digit == 0 && element.children.is_empty() {
            element.cell.set("value", &element.text);
        }
        match open.last_mut() {
            Some(parent) => parent.children.push(element),
            None => return Ok(Some(element)),
        }
    }
    Ok(None)
}

impl Element {
    fn new(tag: &BytesStart, start: usize) -> Self {
        let name = tag.local_name().as_ref().to_ascii_lowercase();
        let mut element = Self { name, span: start..start, ..Self::default() };
        for attribute in tag.html_attributes().with_checks(false).flatten() {
            element.cell.set(attribute.key.as_ref(), &attribute.value);
            if attribute.key.as_ref() == "value" {
                element.text = attribute.value.into_owned();
            }
        }
        element
    }

    /// The cell that this is: its text, or that of the one element inside it.
    fn token(&self) -> Option<Token> {
        match &self.children[..] {
            [] => Some(Token { value: Value::of(self.text.trim()), span: self.span.clone() }),
            [only] => only.token(),
            _ => None,
        }
    }

    /// The cells directly inside this, as elements or as characters. Headings are not cells.
    fn list(&self) -> Option<List> {
        if self.children.is_empty() {
            return Some(List::of_characters(self.text.trim(), self.span.clone()));
        }
        let tokens = self
            .children
            .iter()
            .filter(|child| child.name != "th")
            .map(Self::token)
            .collect::<Option<_>>()?;
        Some(List { span: self.span.clone(), tokens })
    }

    /// The rows inside this: its commonest kind of child. A table's may be grouped in bands.
    fn rows(&self) -> Option<Vec<List>> {
        let children = self.children.iter().flat_map(|child| {
            if child.name == "tbody" { &child.children[..] } else { std::slice::from_ref(child) }
        });
        let children: Vec<&Self> = children.collect();
        let name = &children.get(children.len() / 2)?.name;
        let is_heading = |row: &Self| {
            !row.children.is_empty() && row.children.iter().all(|cell| cell.name == "th")
        };
        children
            .iter()
            .filter(|child| child.name == *name && !is_heading(child))
            .map(|row| row.list())
            .collect()
    }
}

fn grids(passage: &Passage, element: &Element, records: &mut Vec<Record>) {
    if names::is_solution(&element.name) && !records.is_empty() || element.children.is_empty() {
        return;
    }
    let placed = element
        .children
        .iter()
        .filter(|child| child.cell.row.is_some() || child.cell.column.is_some());
    let listed: Vec<Listed> =
        placed.map(|child| Listed { span: child.span.clone(), ..child.cell }).collect();
    // Spans count bytes, so bytes that were not UTF-8 would move them; such a passage is left to
    // other dialects.
    if !matches!(passage.text, std::borrow::Cow::Borrowed(_)) {
        return;
    }
    let as_cells = || cells::is_list(&listed).then(|| cells::puzzle(passage, &listed));
    let as_list = || nested::flat(passage, &element.list()?, Format::Dots);
    let as_rows = || {
        let rows = element
            .rows()
            .filter(|rows| rows.iter().all(|row| row.tokens.len() < nested::MANY_CELLS))?;
        nested::of_rows(passage, element.span.clone(), &rows, Format::Dots)
            .filter(|_| rows.len() > 1)
    };
    match as_cells().or_else(as_list).or_else(as_rows) {
        Some(record) => records.push(record),
        None => {
            for child in &element.children {
                grids(passage, child, records);
            }
        }
    }
}

fn variant_rule(element: &Element) -> Option<&'static str> {
    variants::named_by(&element.name).or_else(|| element.children.iter().find_map(variant_rule))
}
