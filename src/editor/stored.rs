//! A board as JSON. Version 1 had only classic boards, and so no `puzzle`.

use serde::{Deserialize, Serialize};

use super::{Board, Colour};
use crate::format::{Format, Reader};
use crate::grid::ParseError;
use crate::variant::{Pencilling, Spot, Spots, Values, Variant, digits, mark};

#[derive(Serialize, Deserialize)]
pub struct Stored {
    /// The empty grid with its rules and its title, in the typed format, unless it is the classic one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    puzzle: Option<String>,
    digits: Values,
    givens: Spots,
    marks: Vec<Vec<u8>>,
    /// The cells whose marks are all the candidates that they have left. Where this is left out, the marks
    /// are complete if every blank cell has some.
    complete: Option<Spots>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    colours: Vec<(Spot, Option<u8>, Colour)>,
    locked: bool,
}

impl From<Board> for Stored {
    fn from(board: Board) -> Self {
        let position = &board.position;
        let Pencilling { candidates, notes, colours } = &position.pencilling;
        let mut empty = position.with_values(Values::blank(position.shape.size));
        empty.pencilling = Pencilling::default();
        let is_classic = empty == Board::default().position;
        Self {
            puzzle: (!is_classic)
                .then(|| Format::Variant.write_variant(&empty).unwrap_or_default()),
            digits: position.values.clone(),
            givens: board.givens(),
            marks: position.shape.spots().map(|cell| digits(board.marks(cell)).collect()).collect(),
            complete: Some(candidates.keys().filter(|cell| !notes.contains_key(cell)).collect()),
            colours: colours
                .iter()
                .map(|(&(cell, digit), &colour)| (cell, digit, colour))
                .collect(),
            locked: board.locked,
        }
    }
}

impl TryFrom<Stored> for Board {
    type Error = ParseError;

    fn try_from(stored: Stored) -> Result<Self, ParseError> {
        let mut position = match &stored.puzzle {
            Some(typed) => {
                empty_grid(typed).ok_or(ParseError::expected("a puzzle in the typed format"))?
            }
            None => Self::default().position,
        };
        if stored.digits.size() != position.shape.size
            || stored.marks.len() != position.size().pow(2)
        {
            return Err(ParseError::expected("a digit and pencil marks for each cell"));
        }
        if !(stored.givens - stored.digits.filled()).is_empty() {
            return Err(ParseError::expected("a digit in each given cell"));
        }
        position.entries = stored.digits.filled() - stored.givens;
        position.values = stored.digits;
        let mut board = Self { position, locked: stored.locked };

        let cells: Vec<(Spot, Vec<u8>)> = board.position.shape.spots().zip(stored.marks).collect();
        let is_all_marked =
            cells.iter().all(|(cell, marks)| marks.is_empty() == (board.values().get(*cell) != 0));
        for (cell, marks) in cells {
            let is_complete =
                stored.complete.map_or(is_all_marked, |complete| complete.contains(cell));
            for digit in marks {
                board
                    .check(cell, Some(digit))
                    .map_err(|_| ParseError::expected("pencil marks that are digits"))?;
                let Pencilling { candidates, notes, .. } = &mut board.position.pencilling;
                let written = if is_complete { candidates } else { notes };
                *written.entry(cell).or_default() |= mark(digit);
            }
        }
        for (cell, digit, colour) in stored.colours {
            // The colour of a mark that is gone is no loss.
            let _ = board.paint(cell, digit, Some(colour));
        }
        Ok(board)
    }
}

fn empty_grid(typed: &str) -> Option<Variant> {
    let mut records = Reader::new(typed.as_bytes()).with_variants().leaving_doubts();
    Some(records.next()?.ok()?.position().into_owned())
}
