//! Saved games, whose `[Puzzle]` holds the givens and whose `[State]` holds the player's position.

use std::collections::VecDeque;

use super::{Puzzle, ReadError, Record};
use crate::grid::{CellSet, Grid};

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

/// Takes records as they are read, and passes on those that count.
#[derive(Default)]
pub struct Sections {
    current: Section,
    is_saved_game: bool,
    /// A `[Puzzle]` whose `[State]` may follow, or the other way about.
    half: Option<(Section, Puzzle)>,
    /// Grids under other names: colours and the like if this proves to be a saved game, or else puzzles.
    aside: Vec<Record>,
    pub ready: VecDeque<Record>,
}

impl Sections {
    /// Whether a record added now would be passed on as it is.
    pub fn is_outside(&self) -> bool {
        self.current == Section::None
    }

    pub fn enter(&mut self, name: &str) {
        self.current = match name.to_ascii_lowercase().as_str() {
            "puzzle" => Section::Puzzle,
            "state" => Section::State,
            _ => Section::Other,
        };
        if self.current != Section::Other {
            self.is_saved_game = true;
            self.aside.clear();
        }
    }

    pub fn add(&mut self, record: Record) {
        match (self.current, record) {
            (Section::None, record) => self.ready.push_back(record),
            (Section::Other, _) if self.is_saved_game => {}
            (Section::Other, record) => {
                self.aside.push(record);
                if self.aside.len() > MOST_ASIDE {
                    self.finish();
                }
            }
            (section, Ok(puzzle)) => match self.half.take() {
                Some((Section::Puzzle, givens)) if section == Section::State => {
                    self.ready.push_back(Ok(game(&givens, &puzzle)))
                }
                Some((Section::State, state)) if section == Section::Puzzle => {
                    self.ready.push_back(Ok(game(&puzzle, &state)))
                }
                earlier => {
                    self.ready.extend(earlier.map(|(section, half)| Ok(alone(section, half))));
                    self.half = Some((section, puzzle));
                }
            },
            // Half of a damaged game is not the game.
            (section, Err(error)) => {
                let earlier = self.half.take().filter(|(earlier, _)| *earlier == section);
                self.ready.extend(earlier.map(|(section, half)| Ok(alone(section, half))));
                self.ready.push_back(Err(error));
            }
        }
    }

    /// Passes on whatever was waiting to see what came next.
    pub fn finish(&mut self) {
        self.ready.extend(self.half.take().map(|(section, half)| Ok(alone(section, half))));
        self.ready.extend(self.aside.drain(..));
        self.current = Section::None;
    }

    /// Passes on an error that ends the input, whatever section it is in.
    pub fn fail(&mut self, error: ReadError) {
        self.finish();
        self.add(Err(error));
    }
}

fn alone(section: Section, half: Puzzle) -> Puzzle {
    if section == Section::Puzzle && !half.has_marks() { game(&half, &half) } else { half }
}

/// The player's position. A state with none of the givens holds only entries, so they are put back.
fn game(puzzle: &Puzzle, state: &Puzzle) -> Puzzle {
    let (givens, mut digits) = (puzzle.digits(), *state.digits());
    if (givens.filled() & digits.filled()).is_empty() {
        givens.filled().iter().for_each(|cell| digits.set(cell, givens.get(cell)));
    }
    let mut grid = Grid::new(digits, CellSet::ALL - givens.differences(&digits));
    let marks = state.grid();
    (CellSet::ALL - digits.filled())
        .iter()
        .for_each(|cell| grid.eliminate(cell, grid.candidates(cell) - marks.candidates(cell)));
    Puzzle::detailed(grid, Some(*givens), puzzle.line.min(state.line), puzzle.format)
}
