//! Saves in sections, whose `[Puzzle]` holds the givens and whose `[State]` holds the player's
//! position.

use std::collections::VecDeque;

use super::position::played;
use crate::format::read::syntax::names;
use crate::format::read::syntax::symbol::is_cell;
use crate::format::{AnyPuzzle, Record};

/// More grids than this under other names, with no `[Puzzle]` yet, make a collection with headings.
const MOST_ASIDE: usize = 16;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Section {
    #[default]
    None,
    Puzzle,
    State,
    Other,
}

/// The name in a line such as `[Puzzle]`.
pub fn section_name(text: &str) -> Option<&str> {
    let name = text.strip_prefix('[')?.strip_suffix(']')?;
    let is_name = name
        .chars()
        .all(|symbol| symbol.is_alphanumeric() || matches!(symbol, ' ' | '_' | '-' | '.'))
        && name.contains(|symbol: char| symbol.is_alphabetic() && !is_cell(symbol))
        && name.split(' ').count() < 9;
    is_name.then_some(name.trim())
}

/// Takes records as they are read, and passes on those that count.
#[derive(Default)]
pub struct Sections {
    current: Section,
    is_saved_game: bool,
    /// A `[Puzzle]` whose `[State]` may follow, or the other way about.
    half: Option<(Section, AnyPuzzle)>,
    /// Grids under other names: colours and the like if this proves to be a saved game, or else
    /// puzzles.
    aside: Vec<Record>,
}

impl Sections {
    /// Whether a record added now would be passed on as it is.
    pub fn is_outside(&self) -> bool {
        self.current == Section::None
    }

    /// Whether this is a part of a saved game that holds no position, such as its colours or its
    /// history.
    pub fn is_ignored(&self) -> bool {
        self.is_saved_game && self.current == Section::Other
    }

    /// Starts a section. Returns the first line of each grid that now proves to have been no
    /// puzzle.
    pub fn enter(&mut self, name: &str, ready: &mut VecDeque<Record>) -> Vec<u64> {
        let name = name.to_ascii_lowercase();
        match name.as_str() {
            "puzzle" => self.current = Section::Puzzle,
            "state" => self.current = Section::State,
            // `[Puzzle 2]` is a heading in a collection.
            _ if names::is_puzzle(&name) => self.finish(ready),
            _ => self.current = Section::Other,
        }

        if !matches!(self.current, Section::Puzzle | Section::State) {
            return Vec::new();
        }
        self.is_saved_game = true;
        self.aside
            .drain(..)
            .filter_map(|record| record.map_or_else(|error| error.line(), |grid| Some(grid.line)))
            .collect()
    }

    pub fn add(&mut self, record: Record, ready: &mut VecDeque<Record>) {
        match (self.current, record) {
            (Section::None, record) => ready.push_back(record),
            (Section::Other, record) => {
                self.aside.push(record);
                if self.aside.len() > MOST_ASIDE {
                    self.finish(ready);
                }
            }
            (section, Ok(puzzle)) => match self.half.take() {
                Some((Section::Puzzle, givens)) if section == Section::State => {
                    ready.push_back(Ok(played(&givens, &puzzle)))
                }
                Some((Section::State, state)) if section == Section::Puzzle => {
                    ready.push_back(Ok(played(&puzzle, &state)))
                }
                earlier => {
                    ready.extend(earlier.map(alone));
                    self.half = Some((section, puzzle));
                }
            },
            // Half of a damaged game is not the game.
            (section, Err(error)) => {
                ready
                    .extend(self.half.take().filter(|(earlier, _)| *earlier == section).map(alone));
                ready.push_back(Err(error));
            }
        }
    }

    /// Passes on whatever was waiting to see what came next.
    pub fn finish(&mut self, ready: &mut VecDeque<Record>) {
        ready.extend(self.half.take().map(alone));
        ready.extend(self.aside.drain(..));
        self.current = Section::None;
    }
}

fn alone((section, half): (Section, AnyPuzzle)) -> Record {
    Ok(if section == Section::Puzzle && !half.has_marks() { played(&half, &half) } else { half })
}
