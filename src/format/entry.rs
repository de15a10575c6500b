//! A line of a block: a row, and what is known of its place.

use super::line::Standing;
use super::row::Row;
use super::symbol::Value;

pub struct Entry {
    pub row: Row,
    pub standing: Standing,
    /// Whether a rule or an empty line comes just before it.
    pub set_apart: bool,
    /// Whether the last puzzle before it stood on one line.
    pub in_collection: bool,
}

impl Entry {
    pub fn is_firm(&self) -> bool {
        self.standing == Standing::Firm
    }

    /// Whether it is firm, or is hollow and writes its blanks as the firm rows do, with one of `symbols`.
    /// In a grid of dots, nine dashes are a rule.
    pub fn may_be_row(&self, symbols: &[Value]) -> bool {
        if self.standing != Standing::Hollow {
            return self.is_firm();
        }
        let symbol = self.row.tokens[0].value;
        symbols.iter().all(|&other| other == symbol) || symbol != Value::Empty && symbols.contains(&symbol)
    }
}

/// The ways in which the firm rows write a blank.
pub fn blank_symbols(entries: &[Entry]) -> Vec<Value> {
    let mut symbols = Vec::new();
    for value in entries.iter().filter(|entry| entry.is_firm()).flat_map(|entry| entry.row.values()) {
        if value.is_blank() && !symbols.contains(&value) {
            symbols.push(value);
        }
    }
    symbols
}
