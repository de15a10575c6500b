//! The words under each puzzle.

use std::str::FromStr;

use super::Sheet;
use crate::grid::ParseError;
use crate::render::font;

/// Under the smallest grid, more than this would be too fine to read.
const LONGEST: usize = 500;

/// Words for each puzzle, in which `{number}`, `{level}`, `{rating}`, `{clues}` and the name of any
/// field of its record stand for their values. `{{` and `}}` are braces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Caption(Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Letter(char),
    Field(String),
}

/// A caption that cannot be printed under the puzzle with some number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CaptionError {
    /// Its record lacks a field.
    #[error("the caption asks for {{{1}}}, and puzzle {0} has no field of that name")]
    Field(u64, String),
    /// The font lacks a character.
    #[error("the caption of puzzle {0} has the character {1:?}, which the font cannot show")]
    Character(u64, char),
    /// It has too many characters.
    #[error("the caption of puzzle {0} is longer than {LONGEST} characters")]
    TooLong(u64),
}

impl FromStr for Caption {
    type Err = ParseError;

    fn from_str(mut text: &str) -> Result<Self, ParseError> {
        let mut pieces = Vec::new();
        while let Some(first) = text.chars().next() {
            let (piece, rest) = if text.starts_with("{{") || text.starts_with("}}") {
                (Piece::Letter(first), &text[2..])
            } else if let Some(open) = text.strip_prefix('{') {
                let (name, rest) = (open.split_once('}'))
                    .ok_or(ParseError::expected("a } for each {, or {{ for a brace"))?;
                (Piece::Field(name.trim().to_owned()), rest)
            } else {
                (Piece::Letter(first), &text[first.len_utf8()..])
            };
            pieces.push(piece);
            text = rest;
        }

        Ok(Self(pieces))
    }
}

impl Caption {
    /// Whether it has a place for the value with this name.
    pub fn asks_for(&self, name: &str) -> bool {
        self.0
            .iter()
            .any(|piece| matches!(piece, Piece::Field(field) if field.eq_ignore_ascii_case(name)))
    }

    pub(super) fn for_sheet(&self, number: u64, sheet: &Sheet) -> Result<String, CaptionError> {
        let mut text = String::new();
        for piece in &self.0 {
            match piece {
                Piece::Letter(letter) => text.push(*letter),
                Piece::Field(name) => {
                    let missing = || CaptionError::Field(number, name.clone());
                    text += &value(name, number, sheet).ok_or_else(missing)?;
                }
            }
        }

        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        match text.chars().find(|&symbol| !font::has(symbol)) {
            Some(symbol) => Err(CaptionError::Character(number, symbol)),
            None if text.chars().count() > LONGEST => Err(CaptionError::TooLong(number)),
            None => Ok(text),
        }
    }
}

/// A puzzle that has no level or no rating has a dash for it.
fn value(name: &str, number: u64, sheet: &Sheet) -> Option<String> {
    let or_dash = |known: Option<String>| known.or(Some("\u{2013}".to_owned()));
    match name.to_ascii_lowercase().as_str() {
        "number" => Some(number.to_string()),
        "clues" => Some(sheet.position.givens().count().to_string()),
        "level" => or_dash(sheet.level.map(|level| level.to_string())),
        "rating" => or_dash(sheet.rating.map(|rating| rating.to_string())),
        _ => Some(sheet.fields.iter().find(|field| field.0.eq_ignore_ascii_case(name))?.1.clone()),
    }
}
