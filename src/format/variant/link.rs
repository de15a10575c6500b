//! Links that hold a puzzle's JSON, and that JSON by itself.

use serde_json::Value;

use super::lz::{self, Flaw};
use super::{Fault, fpuzzles, sudokumaker, sudokupad};
use crate::variant::Variant;

/// The most characters of a link's data. A full puzzle with its drawings takes about 10,000.
const LONGEST: usize = 100_000;

/// A JSON object that is f-puzzles', SudokuMaker's or SudokuPad's.
pub struct Document(Value);

impl Document {
    pub fn claim(json: Value) -> Option<Self> {
        (sudokumaker::is_one(&json) || fpuzzles::is_one(&json) || sudokupad::is_one(&json))
            .then_some(Self(json))
    }

    pub fn parse(&self) -> Result<Variant, Fault> {
        if sudokumaker::is_one(&self.0) {
            sudokumaker::read(&self.0)
        } else if self.0.get("grid").is_none() && self.0.get("cells").is_some() {
            sudokupad::read(&self.0)
        } else {
            fpuzzles::read(&self.0)
        }
    }
}

/// The puzzle in a link's data.
pub fn read(data: &str) -> Result<Variant, Fault> {
    const DAMAGED: &str = "the link is cut short or damaged";
    if data.len() > LONGEST {
        return Err("the link has more than 100,000 characters".to_owned());
    }
    let text = match lz::unpack(data) {
        Ok(text) => text,
        Err(Flaw::Damaged) => return Err(DAMAGED.to_owned()),
        Err(Flaw::TooLong) => {
            return Err("the link unpacks to over 2 million characters".to_owned());
        }
    };
    let json = serde_json::from_str(&text).ok().or_else(|| sudokupad::compact::parse(&text));
    Document(json.ok_or(DAMAGED)?).parse()
}
