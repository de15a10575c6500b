//! Games: starting one, keeping it, resuming it and finishing it.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sudoku::editor::Board;
use sudoku::generate::Generator;
use sudoku::grid::{Grid, Symmetry};
use sudoku::learn::{Exercise, Lesson};
use sudoku::logic::{Level, Technique};

use super::store::{GAMES, Kept, Slot};
use crate::tui::app::App;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Level(Level),
    Practice(Technique),
}

impl Default for Kind {
    fn default() -> Self {
        Self::Level(Level::Medium)
    }
}

/// What is kept of a game, beside its board.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub kind: Kind,
    pub seconds: u32,
    pub hints: u32,
}

pub struct Game {
    /// As it stood when the clock was last started or stopped.
    pub score: Score,
    running_since: Option<Instant>,
    /// What is being practised, until the player has found an answer.
    exercise: Option<Exercise>,
}

impl Game {
    pub fn now(&self) -> Score {
        let more = self.running_since.map_or(Duration::ZERO, |since| since.elapsed());
        Score { seconds: self.score.seconds.saturating_add(more.as_secs() as u32), ..self.score }
    }

    pub fn clock(&self) -> String {
        match self.now().seconds {
            seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
            seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
        }
    }

    pub fn name(&self) -> String {
        match self.score.kind {
            Kind::Level(level) => format!("{level} game"),
            Kind::Practice(technique) => format!("{technique} practice"),
        }
    }

    /// Stops the clock, and says how the game went.
    pub fn finish(&mut self) -> String {
        (self.score, self.running_since) = (self.now(), None);
        match self.score.hints {
            0 => format!("Solved in {}, with no hint.", self.clock()),
            1 => format!("Solved in {}, with 1 hint.", self.clock()),
            hints => format!("Solved in {}, with {hints} hints.", self.clock()),
        }
    }

    /// Starts the clock again, if it has stopped.
    pub fn go_on(&mut self) {
        self.running_since.get_or_insert_with(Instant::now);
    }

    /// The technique that is being practised, the first time that a position shows one of its
    /// results.
    pub fn has_just_found(&mut self, grid: &Grid) -> Option<Technique> {
        let technique = self.exercise.as_ref()?.answer_in(grid)?.technique;
        self.exercise = None;
        Some(technique)
    }
}

impl App {
    pub fn start_game(&mut self, kind: Kind, seed: u64) {
        let waiting = self.store.list(GAMES).len();
        let lesson =
            if let Kind::Practice(technique) = kind { Lesson::on(technique) } else { None };
        let (board, exercise, opening) = match (lesson, kind) {
            (Some(lesson), _) => {
                let exercise = lesson.exercise(seed, 0);
                let task = format!(
                    "Find the {}, and make its change. n gives a hint.",
                    lesson.technique()
                );
                (Board::with_every_mark(&exercise.position), Some(exercise), task)
            }
            (None, kind) => {
                let level = if let Kind::Level(level) = kind { level } else { Level::Medium };
                let puzzle = Generator::new(seed, Symmetry::Rotate180)
                    .with_level(level)
                    .puzzles()
                    .ok()
                    .and_then(|mut puzzles| puzzles.next());
                (
                    Board::from(&Grid::from(puzzle.unwrap_or_default())),
                    None,
                    format!("A new {level} game."),
                )
            }
        };
        self.begin(board);
        self.game = Some(Game {
            score: Score { kind, seconds: 0, hints: 0 },
            running_since: Some(Instant::now()),
            exercise,
        });
        self.say(if waiting > 0 {
            format!("{opening}\nYour unfinished game is kept: [ goes back to it.")
        } else {
            opening
        });
        self.keep();
    }

    /// Opens the last unfinished game that no other window has, and returns whether there is one.
    pub fn resume(&mut self) -> bool {
        self.store.list(GAMES).iter().any(|path| self.open_game(path))
    }

    /// Goes to an older unfinished game, or a newer one.
    pub fn turn_game(&mut self, by: isize) {
        let own = self.slot.as_ref().map(|slot| slot.path.clone()).unwrap_or_default();
        let mut others = self.store.list(GAMES);
        others.retain(|path| *path != own && (*path > own) == (by > 0));
        others.sort();
        if by < 0 {
            others.reverse();
        }
        if !others.iter().any(|path| self.open_game(path)) {
            self.say("There are no more unfinished games that way.");
        }
    }

    fn open_game(&mut self, path: &Path) -> bool {
        let open = || -> Result<Option<(Kept<Score>, Slot)>> {
            Slot::take(path)?.map(|slot| Ok((slot.read()?, slot))).transpose()
        };
        match open() {
            Ok(Some((kept, slot))) => {
                self.begin(kept.board);
                self.game = Some(Game {
                    score: kept.about,
                    running_since: Some(Instant::now()),
                    exercise: None,
                });
                self.slot = Some(slot);
                self.say("Welcome back. g starts a new game, and keeps this one.");
                return true;
            }
            Ok(None) => self.notices.push("Another window has one of your games.".to_owned()),
            Err(error) => self.notices.push(format!("Note: {error:#}.")),
        }
        false
    }
}
