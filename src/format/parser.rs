//! Lines to records.

use super::block::Block;
use super::error::ReadError;
use super::json::{self, Document};
use super::line::{self, Classifier, Line, Standing};
use super::sections::Sections;
use super::{Format, Puzzle, Record};

/// Turns lines into records. The errors that its methods return end the input.
#[derive(Default)]
pub struct Parser {
    classifier: Classifier,
    block: Block,
    json: Option<Document>,
    pub sections: Sections,
    /// Whether the last puzzle stood on one line.
    pub in_collection: bool,
    /// The last number that stood on a line by itself.
    numbering: Option<u32>,
    pub interactive: bool,
}

impl Parser {
    /// Whether nothing is waiting, so that a one-line puzzle next is simply the next record.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.sections.ready.is_empty() && self.sections.is_outside() && self.block.is_empty() && self.json.is_none()
    }

    pub fn line(&mut self, number: u64, text: &str) -> Result<(), ReadError> {
        if let Some(json) = self.json.take_if(|json| json.is_cut_off_by(text)) {
            self.read_json(&json)?;
        }
        self.json = self.json.take().or_else(|| Document::opened_by(number, text));
        let Some(json) = &mut self.json else { return self.text_line(number, text) };
        let whole = if json.push(text)? { self.json.take() } else { json.take_items() };
        whole.map_or(Ok(()), |json| self.read_json(&json))
    }

    fn read_json(&mut self, json: &Document) -> Result<(), ReadError> {
        let Some(records) = json::read(json, read_text) else {
            return (json.first_line..)
                .zip(json.text.lines())
                .try_for_each(|(number, text)| self.text_line(number, text));
        };
        self.close_block();
        self.add(records);
        Ok(())
    }

    fn text_line(&mut self, number: u64, text: &str) -> Result<(), ReadError> {
        match self.classifier.classify(number, text) {
            Line::Comment => {}
            Line::Rule => self.block.rule(),
            Line::Gap => {
                let records = self.block.gap();
                self.add(records);
            }
            Line::Text => self.close_block(),
            Line::Section(name) => {
                self.close_block();
                self.sections.enter(name);
            }
            Line::Row(row, standing) => {
                let standing = if standing == Standing::Scrap { self.standing_of_scrap(text) } else { standing };
                self.block.push(row, standing, self.in_collection)?;
                if self.interactive && self.block.is_complete() {
                    self.close_block();
                }
            }
            Line::Puzzles(found) => {
                self.close_block();
                match found {
                    Ok(puzzles) => self.add(puzzles.into_iter().map(Ok)),
                    Err(error) => self.add([Err(error)]),
                }
            }
        }
        Ok(())
    }

    /// Among one-line puzzles, a scrap is a puzzle cut short unless it goes on numbering them.
    fn standing_of_scrap(&mut self, text: &str) -> Standing {
        let previous = std::mem::replace(&mut self.numbering, line::number(text.trim()));
        let goes_on = previous.is_some_and(|previous| self.numbering == Some(previous + 1));
        if self.in_collection && !goes_on { Standing::Firm } else { Standing::Scrap }
    }

    pub fn close_block(&mut self) {
        if !self.block.is_empty() {
            let records = self.block.close();
            self.add(records);
        }
    }

    fn add(&mut self, records: impl IntoIterator<Item = Record>) {
        for mut record in records {
            match record {
                Ok(ref puzzle) => self.in_collection = puzzle.format() == Format::Line,
                Err(error) if self.in_collection => record = Err(error.in_format(Format::Line)),
                Err(_) => {}
            }
            self.sections.add(record);
        }
    }

    /// The input has ended.
    pub fn flush(&mut self) -> Result<(), ReadError> {
        self.json.take().map_or(Ok(()), |json| self.read_json(&json))?;
        self.close_block();
        self.sections.finish();
        Ok(())
    }
}

/// The records in the text of a JSON string.
fn read_text(text: &str) -> Vec<Record> {
    if let Ok(digits) = text.parse() {
        return vec![Ok(Puzzle::plain(digits, 1, Format::Line))];
    }
    let mut parser = Parser::default();
    let read = (1..).zip(text.lines()).try_for_each(|(number, line)| parser.text_line(number, line));
    if let Err(error) = read.and_then(|()| parser.flush()) {
        parser.sections.fail(error);
    }
    parser.sections.ready.into()
}
