//! The cells of an `.ods` workbook.
//!
//! The format can repeat a cell a million times in a few bytes. calamine would spell each one out, so
//! the XML is read here, and repeats stay repeats.

use std::fs::File;
use std::io::{self, BufReader};

use quick_xml::XmlVersion;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::sheet::{self, Block, Sheet};
use crate::format::error::{Cause, NO_VALUE};
use crate::format::unpack::damaged;

/// The size of the largest sheet that a spreadsheet makes.
const MOST_ROWS: u32 = 1 << 24;
const MOST_COLUMNS: u32 = 1 << 14;

#[derive(Default)]
struct Reading {
    sheets: Vec<Sheet>,
    /// The rows and the columns of the cell in hand.
    rows: std::ops::Range<u32>,
    columns: std::ops::Range<u32>,
    cell: Option<Cell>,
    /// Whether the reader is within a comment on a cell, which is no part of its text.
    is_in_comment: bool,
}

struct Cell {
    /// Its value, if that is a number.
    number: Option<f64>,
    paragraphs: Vec<String>,
    has_style: bool,
    lacks_value: bool,
}

pub fn sheets(archive: &mut ZipArchive<File>) -> Result<Vec<Sheet>, Cause> {
    let kind =
        io::read_to_string(archive.by_name("mimetype").map_err(damaged)?).map_err(damaged)?;
    if !kind.contains("spreadsheet") {
        return Err(Cause::NotText(
            "an OpenDocument file but no workbook",
            "save it as PDF or as text",
        ));
    }

    let content = BufReader::new(archive.by_name("content.xml").map_err(damaged)?);
    let mut reader = quick_xml::Reader::from_reader(content);
    reader.config_mut().expand_empty_elements = true;
    let mut reading = Reading::default();
    let mut buffer = Vec::new();
    loop {
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) => reading.open(&tag),
            Event::End(tag) => reading.close(tag.local_name().as_ref()),
            Event::Text(text) => reading.write(&text.into_inner()),
            Event::GeneralRef(name) => match name.resolve_char_ref().map_err(damaged)? {
                Some(symbol) => reading.write(&symbol.to_string()),
                None => reading.write(resolve_predefined_entity(&name).unwrap_or("\u{fffd}")),
            },
            Event::Eof => return Ok(reading.sheets),
            _ => {}
        }
        buffer.clear();
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let attribute = tag.try_get_attribute(name).ok()??;
    Some(attribute.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

/// The count in an attribute, which is 1 if there is none.
fn count(tag: &BytesStart, name: &str) -> u32 {
    attribute(tag, name).and_then(|count| count.parse().ok()).unwrap_or(1)
}

impl Reading {
    fn open(&mut self, tag: &BytesStart) {
        /// More spaces in a row than this say no more.
        const MOST_SPACES: u32 = 100;
        match tag.local_name().as_ref() {
            "table" => {
                self.sheets.push(Sheet::named(attribute(tag, "table:name").unwrap_or_default()));
                self.rows = 0..0;
            }
            "table-row" => {
                let end = self.rows.end.saturating_add(count(tag, "table:number-rows-repeated"));
                self.rows = self.rows.end..end.min(MOST_ROWS);
                self.columns = 0..0;
            }
            "table-cell" | "covered-table-cell" => {
                let end =
                    self.columns.end.saturating_add(count(tag, "table:number-columns-repeated"));
                self.columns = self.columns.end..end.min(MOST_COLUMNS);
                self.cell = Some(Cell {
                    number: attribute(tag, "office:value").and_then(|value| value.parse().ok()),
                    paragraphs: Vec::new(),
                    has_style: attribute(tag, "table:style-name")
                        .is_some_and(|style| style != "Default"),
                    lacks_value: attribute(tag, "table:formula").is_some()
                        && attribute(tag, "office:value-type").is_none(),
                });
            }
            "annotation" => self.is_in_comment = true,
            "p" if !self.is_in_comment => {
                if let Some(cell) = &mut self.cell {
                    cell.paragraphs.push(String::new());
                }
            }
            "s" => self.write(&" ".repeat(count(tag, "text:c").min(MOST_SPACES) as usize)),
            "tab" => self.write("\t"),
            "line-break" => self.write("\n"),
            _ => {}
        }
    }

    fn write(&mut self, text: &str) {
        let paragraph = self.cell.as_mut().and_then(|cell| cell.paragraphs.last_mut());
        if let Some(paragraph) = paragraph.filter(|_| !self.is_in_comment) {
            *paragraph += text;
        }
    }

    fn close(&mut self, name: &str) {
        self.is_in_comment &= name != "annotation";
        let is_cell = matches!(name, "table-cell" | "covered-table-cell");
        let (Some(cell), Some(sheet)) = (self.cell.take_if(|_| is_cell), self.sheets.last_mut())
        else {
            return;
        };
        let text = match cell.number {
            Some(value) => sheet::number(value),
            None if cell.lacks_value && cell.paragraphs.is_empty() => NO_VALUE.to_owned(),
            None => cell.paragraphs.join("\n").trim_end_matches(['\n', ' ']).to_owned(),
        };

        if cell.has_style || !text.is_empty() {
            sheet.add(Block {
                rows: self.rows.clone(),
                columns: self.columns.clone(),
                text: text.into(),
            });
        }
    }
}
