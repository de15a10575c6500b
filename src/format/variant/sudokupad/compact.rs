//! SudokuPad's compact text: JSON with short keys, few quotes, and nothing for an empty object.

use std::iter::Peekable;
use std::str::Chars;

use serde_json::{Map, Value};

/// The keys that it shortens, at every depth.
const KEYS: [(&str, &str); 22] = [
    ("ce", "cells"),
    ("re", "regions"),
    ("ca", "cages"),
    ("l", "lines"),
    ("a", "arrows"),
    ("o", "overlays"),
    ("u", "underlays"),
    ("v", "value"),
    ("ct", "center"),
    ("w", "width"),
    ("h", "height"),
    ("r", "rounded"),
    ("te", "text"),
    ("fs", "fontSize"),
    ("c", "color"),
    ("c1", "borderColor"),
    ("c2", "backgroundColor"),
    ("th", "thickness"),
    ("hl", "headLength"),
    ("wp", "wayPoints"),
    ("cs", "cellSize"),
    ("t", "title"),
];
/// A puzzle's values lie five deep.
const DEEPEST: usize = 16;

/// The JSON that a text stands for, unless it is damaged.
pub fn parse(text: &str) -> Option<Value> {
    let mut parser = Parser(text.chars().peekable());
    parser.value("", 0).filter(|_| parser.0.next().is_none())
}

struct Parser<'a>(Peekable<Chars<'a>>);

impl Parser<'_> {
    fn takes(&mut self, symbol: char) -> bool {
        self.0.next_if_eq(&symbol).is_some()
    }

    /// The value of a member with this `key`.
    fn value(&mut self, key: &str, depth: usize) -> Option<Value> {
        match self.0.peek()? {
            _ if depth > DEEPEST => None,
            '{' => self.object(depth),
            '[' => self.list(depth),
            '\'' | '"' => self.string().map(Value::String),
            _ => bare(&self.word(), key),
        }
    }

    fn object(&mut self, depth: usize) -> Option<Value> {
        self.0.next();
        let mut members = Map::new();
        while !self.takes('}') {
            let short = if self.0.peek().is_some_and(|next| "'\"".contains(*next)) {
                self.string()?
            } else {
                self.word()
            };
            let key = KEYS.iter().find(|key| key.0 == short).map_or(short.as_str(), |key| key.1);
            self.takes(':').then_some(())?;
            members.insert(key.to_owned(), self.value(key, depth + 1)?);
            self.takes(',');
        }
        Some(Value::Object(members))
    }

    fn list(&mut self, depth: usize) -> Option<Value> {
        self.0.next();
        let mut items = Vec::new();
        loop {
            items.push(self.value("", depth + 1)?);
            match self.0.next()? {
                ',' => {}
                ']' => return Some(Value::Array(items)),
                _ => return None,
            }
        }
    }

    fn word(&mut self) -> String {
        std::iter::from_fn(|| self.0.next_if(|next| !",:]}".contains(*next))).collect()
    }

    /// Each double quote within it has become a single one, with the backslash that it had.
    fn string(&mut self) -> Option<String> {
        let quote = self.0.next()?;
        let mut json = String::from('"');
        loop {
            match self.0.next()? {
                symbol if symbol == quote => return serde_json::from_str(&(json + "\"")).ok(),
                '\\' if self.takes('\'') => json.push('\''),
                '\\' => json.extend(['\\', self.0.next()?]),
                '"' => json += "\\\"",
                symbol => json.push(symbol),
            }
        }
    }
}

fn bare(word: &str, key: &str) -> Option<Value> {
    let is_six_figures = word.len() == 6 && word.bytes().all(|figure| figure.is_ascii_hexdigit());
    let is_a_colour = key.to_lowercase().ends_with("color") || word.parse::<f64>().is_err();
    Some(match word {
        "" => Value::Object(Map::new()),
        "t" => true.into(),
        "f" => false.into(),
        "#0" => "#000000".into(),
        "#F" => "#FFFFFF".into(),
        _ if is_six_figures && is_a_colour => format!("#{word}").into(),
        // A colour under a key that we do not know may look like a number that JSON forbids.
        _ if is_six_figures => {
            serde_json::from_str(word).unwrap_or_else(|_| format!("#{word}").into())
        }
        _ => serde_json::from_str(word).ok()?,
    })
}
