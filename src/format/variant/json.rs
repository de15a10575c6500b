//! What the JSON of f-puzzles and of SudokuMaker share.

use std::collections::BTreeMap;

use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error};
use serde_json::Value;

use super::Fault;
use super::build::whole_number;
use crate::format::error::opening;
use crate::variant::Variant;

/// The members of an object that its structure has no field for.
pub type Leftovers = BTreeMap<String, Value>;

/// A whole number, which other programs often write as a string. Null and an empty string are none.
#[derive(Clone, Copy, Default)]
pub struct Number(pub Option<i32>);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match Value::deserialize(deserializer)? {
            Value::Null => return Ok(Self(None)),
            Value::String(text) if text.trim().is_empty() => return Ok(Self(None)),
            Value::String(text) => text,
            other => other.to_string(),
        };
        whole_number(&text).map(|number| Self(Some(number))).map_err(D::Error::custom)
    }
}

pub fn numbers(list: &[Number]) -> Vec<i32> {
    list.iter().filter_map(|number| number.0).collect()
}

pub fn typed<T: DeserializeOwned>(value: &Value) -> Result<T, Fault> {
    T::deserialize(value).map_err(|error| error.to_string())
}

/// Whether a value says anything.
pub fn is_set(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(is_so) => *is_so,
        Value::Number(_) => true,
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(members) => !members.is_empty(),
    }
}

/// What a value says, where a text may have become a number or a list of lines.
pub fn text_of(value: &Value) -> String {
    match value {
        Value::Null | Value::Object(_) => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(lines) => lines.iter().map(text_of).collect::<Vec<_>>().join("\n"),
        // A whole number may be written as `15.0`.
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        other => other.to_string(),
    }
}

/// A text, unless it is empty.
pub fn said(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty())
}

/// Takes note of each member of a clue that was not read and may hold a rule, as those that are
/// `harmless` cannot.
pub fn doubt_leftovers(puzzle: &mut Variant, clue: &str, leftovers: &Leftovers, harmless: &[&str]) {
    for (name, value) in leftovers {
        if is_set(value) && !harmless.contains(&name.as_str()) {
            puzzle.doubt.add(format!("the member {:?} of {clue}", opening(name)));
        }
    }
}
