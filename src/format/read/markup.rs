//! Grids in XML or HTML: rows in tags, a tag for each cell, cells that name their places, or a
//! puzzle in an attribute or a text. quick-xml says where the elements and the comments are.

use std::ops::Range;

use quick_xml::XmlVersion;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};

use super::cells::{self, Listed};
use super::fields::{self, Holds, Label};
use super::found::{Context, Found};
use super::lines::SHORTEST;
use super::syntax::nested::{self, List};
use super::syntax::symbol::{Token, Value};
use super::syntax::{names, rules};
use super::text::cursor::{Cursor, Wait};
use super::text::passage::Passage;
use crate::format::original::Shape;
use crate::format::{Format, Original, Record};

/// A longer element is not read whole, but each element inside it is.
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
    /// The names and values of its attributes that are long enough to hold a puzzle.
    attributes: Vec<(String, String)>,
    /// How a message is to name an attribute that states a rule.
    rule_in_attributes: Option<String>,
    children: Vec<Element>,
    span: Range<usize>,
}

/// What stands at a `<`.
enum Markup {
    Element {
        root: Element,
        has_comment: bool,
    },
    /// This many bytes hold no puzzle: a comment, a declaration, or a tag of a very long element.
    Passed(usize),
    Malformed,
}

/// Reads the element or the comment at the cursor. There is nothing if the text is better left to
/// the other dialects, as rows with `<br>` between them are.
pub fn read(cursor: &mut Cursor, context: Context) -> Wait<Option<Found>> {
    let rest = cursor.rest();
    let text = rest.strip_prefix("\u{feff}".as_bytes()).unwrap_or(rest).trim_ascii_start();
    if !matches!(text, [b'<', next, ..] if next.is_ascii_alphabetic() || b"!?/".contains(next)) {
        return Ok(None);
    }

    let mut start = *cursor;
    start.advance(rest.len() - text.len());
    let mut found = Found::default();
    let length = match parse(&start)? {
        Markup::Malformed => return Ok(None),
        Markup::Passed(length) => length,
        Markup::Element { root, has_comment } => {
            grids(&start.peek(root.span.end), &root, context, &mut found.records);
            found.has_notes = true;
            match memchr::memchr(b'>', text) {
                _ if !found.records.is_empty() => root.span.end,
                Some(end_of_tag) if has_comment => end_of_tag + 1,
                _ => return Ok(None),
            }
        }
    };

    if found.records.is_empty() {
        found.skip(&start.peek(length));
    }
    start.advance(length);
    *cursor = start;
    Ok(Some(found))
}

fn parse(cursor: &Cursor) -> Wait<Markup> {
    let available = &cursor.rest()[..cursor.rest().len().min(LONGEST)];
    let mut reader = quick_xml::Reader::from_reader(available);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends) = (false, true);
    config.allow_dangling_amp = true;
    let (mut open, mut has_comment): (Vec<Element>, bool) = (Vec::new(), false);
    while open.len() <= DEEPEST {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event();
        let end = reader.buffer_position() as usize;
        let mut finished = None;
        match (event, open.last_mut()) {
            (Ok(Event::Start(tag)), _) => {
                open.push(Element::new(&tag, start..end));
                finished = open.pop_if(|element| VOID.contains(&element.name.as_str()));
            }
            (Ok(Event::Empty(tag)), _) => finished = Some(Element::new(&tag, start..end)),
            (Ok(Event::End(_)), Some(_)) => finished = open.pop(),
            (Ok(Event::Text(text)), Some(element)) => element.text += &text.into_inner(),
            (Ok(Event::CData(text)), Some(element)) => element.text += &text.into_inner(),
            (Ok(Event::GeneralRef(name)), Some(element)) => element.text.push(character(&name)),
            (Ok(Event::Eof) | Err(_), _) => {
                // A character that is cut in two at the end of what has arrived is an error too.
                if available.len() < LONGEST && end + 4 > available.len() {
                    cursor.wait_for_end()?;
                }
                let is_long = available.len() == LONGEST || has_comment;
                let first = open.first().filter(|_| is_long);
                return Ok(first.map_or(Markup::Malformed, |root| Markup::Passed(root.span.end)));
            }
            (Ok(_), Some(_)) => has_comment = true,
            (Ok(Event::CData(_)), None) => return Ok(Markup::Passed("<![CDATA[".len())),
            (Ok(_), None) => return Ok(Markup::Passed(end)),
        }
        let Some(mut element) = finished else { continue };
        element.span.end = end;
        if element.cell.digit == 0 && element.children.is_empty() {
            element.cell.set("value", &element.text);
        }
        match open.last_mut() {
            Some(parent) => parent.children.push(element),
            None => return Ok(Markup::Element { root: element, has_comment }),
        }
    }

    Ok(Markup::Malformed)
}

/// What a reference stands for. One that is unknown is no cell, and so cannot pass for a blank.
fn character(reference: &BytesRef) -> char {
    let named = || match &**reference {
        "nbsp" => Some(' '),
        "middot" => Some('\u{b7}'),
        name => resolve_predefined_entity(name)?.chars().next(),
    };
    reference.resolve_char_ref().ok().flatten().or_else(named).unwrap_or('\u{fffd}')
}

impl Element {
    fn new(tag: &BytesStart, span: Range<usize>) -> Self {
        let name = tag.local_name().as_ref().to_ascii_lowercase();
        let mut element = Self { name, span, ..Self::default() };
        for attribute in tag.html_attributes().with_checks(false).flatten() {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            let key = attribute.key.as_ref();
            let value = value.unwrap_or(attribute.value.clone());
            element.cell.set(key, &value);
            if element.rule_in_attributes.is_none() && key != "value" {
                element.rule_in_attributes = rules::stated_by(key, &value);
            }
            if key == "value" {
                element.text = value.into_owned();
            } else if value.len() >= SHORTEST {
                element.attributes.push((key.to_owned(), value.into_owned()));
            }
        }

        element
    }

    /// How a message is to name it, if it states a rule.
    fn rule(&self) -> Option<String> {
        let has_clues =
            !self.children.is_empty() || self.text.trim().is_empty() && !self.name.ends_with('s');
        if has_clues && rules::is_named_for_a_rule(&self.name) {
            return Some(format!("the element {:?}", self.name));
        }
        rules::stated_by(&self.name, self.text.trim())
    }

    /// The puzzles in its attributes and its own text.
    fn own_records(&self, passage: &Passage, context: Context) -> Vec<Record> {
        let attributes =
            self.attributes.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let content = Some((self.name.as_str(), self.text.as_str()))
            .filter(|(_, text)| text.trim().len() >= SHORTEST);
        let (labels, texts): (Vec<Label>, Vec<&str>) = attributes
            .chain(content)
            .map(|(name, text)| (Label { name, ..Label::default() }, text))
            .unzip();
        let mut grids: Vec<Vec<Record>> = texts.iter().map(|text| context.grids_in(text)).collect();
        let holds: Vec<Holds> =
            grids.iter().zip(&texts).map(|(grids, text)| Holds::best(grids, text)).collect();
        let mut claims = fields::puzzles(&labels, |place| holds[place]);
        claims.retain(|&place| holds[place] != Holds::Other);
        let stated = fields::solution(&labels, |place| holds[place], &claims, |_| true);
        let stated = stated.and_then(|place| grids[place].pop()?.ok());
        let found = claims.iter().flat_map(|&place| std::mem::take(&mut grids[place]));
        let mut records: Vec<Record> =
            found.map(|record| passage.placed(record, self.span.clone())).collect();
        if records.len() == 1 && self.children.is_empty() {
            records = Vec::from_iter(records.pop().map(|record| {
                context.keep(record, || {
                    let text = passage.text.get(self.span.clone()).unwrap_or_default();
                    let mut original = Original::new(text.as_bytes(), Shape::Text);
                    if let Some(solution) = stated {
                        original.state(Ok(solution));
                    }
                    original
                })
            }));
        }

        records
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

/// Adds the grids of an element. A rule that one of its children states is about all of them.
fn grids(passage: &Passage, element: &Element, context: Context, records: &mut Vec<Record>) {
    let before = records.len();
    own_grids(passage, element, context, records);
    if let Some(name) = element
        .children
        .iter()
        .find_map(Element::rule)
        .or_else(|| element.rule_in_attributes.clone())
    {
        let found = records.split_off(before);
        records.extend(found.into_iter().map(|record| context.unread(record, &name)));
    }
}

fn own_grids(passage: &Passage, element: &Element, context: Context, records: &mut Vec<Record>) {
    if names::is_solution(&element.name) && (context.has_puzzles || !records.is_empty()) {
        return;
    }
    for record in element.own_records(passage, context) {
        // A full grid that follows its puzzle is the solution, whatever its tag.
        if !matches!((&record, records.last()), (Ok(grid), Some(Ok(last))) if grid.completes(last))
        {
            records.push(record);
        }
    }

    if element.children.is_empty() {
        return;
    }
    let placed = element
        .children
        .iter()
        .filter(|child| child.cell.row.is_some() || child.cell.column.is_some());
    let listed: Vec<Listed> =
        placed.map(|child| Listed { span: child.span.clone(), ..child.cell }).collect();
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
            for child in element.children.iter().filter(|child| child.rule().is_none()) {
                grids(passage, child, context, records);
            }
        }
    }
}
