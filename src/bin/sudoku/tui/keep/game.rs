//! Games: starting one, keeping it, resuming it and finishing it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use sudoku::editor::{Board, Editor};
use sudoku::engine;
use sudoku::generate::Generator;
use sudoku::grid::{Grid, Symmetry};
use sudoku::learn::{Exercise, Lesson};
use sudoku::logic::{Level, Technique};
use sudoku::search::HowMany;
use sudoku::variant::{Maker, Size, Style, Variant};

use super::document;
use super::store::{GAMES, Kept, Slot};
use crate::input::Source;
use crate::tui::app::{App, Mode, PATIENCE};

/// The moves that can still be undone after a resume. A whole game with pencil marks takes fewer,
/// and each adds about a kilobyte to a file that is written after every move.
const KEPT_MOVES: usize = 500;
/// A player will wait this long for a new game.
const TIME_TO_MAKE: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Level(Level),
    Practice(Technique),
}

/// The size and the rules of a new game.
#[derive(Default)]
pub struct Recipe {
    pub size: Size,
    pub styles: Vec<Style>,
}

impl Recipe {
    fn make(&self, level: Option<Level>, seed: u64) -> Result<Variant> {
        if self.size != Size::default() || !self.styles.is_empty() {
            let mut maker = Maker::new(self.size.clone(), &self.styles, seed);
            maker.timeout = TIME_TO_MAKE;
            return Ok(maker.make(0, level)?);
        }
        let generator =
            Generator::new(seed, Symmetry::Rotate180).with_level(level.unwrap_or(Level::Medium));
        let digits = generator.puzzles()?.next().context("no such puzzle turned up")?;
        Ok(Variant::from(&Grid::from(digits)))
    }
}

/// What is kept of a game, beside its board.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub kind: Kind,
    pub seconds: u32,
    pub hints: u32,
    /// Whether the player brought the puzzle, which may have been part done, and so sets no record.
    #[serde(default, rename = "brought")]
    pub is_brought: bool,
}

/// The score, and the boards that undo and redo lead to.
#[derive(Serialize, Deserialize)]
pub struct Progress {
    #[serde(flatten)]
    score: Score,
    #[serde(default)]
    past: Vec<Board>,
    #[serde(default)]
    future: Vec<Board>,
}

impl Progress {
    pub fn of(game: &Game, editor: &Editor) -> Self {
        let nearest = |boards: &[Board]| boards[boards.len().saturating_sub(KEPT_MOVES)..].to_vec();
        let (past, future) = editor.history();
        Self { score: game.now(), past: nearest(past), future: nearest(future) }
    }
}

impl Kept<Progress> {
    /// Whether this game has all the work that a board has, so that nothing is lost by taking it up.
    fn goes_on_from(&self, board: &Board) -> bool {
        let has_only_digits = board
            .values()
            .spots()
            .all(|cell| board.marks(cell) == 0 && board.colour(cell, None).is_none());
        let has_its_digits = self.board.values().extends(board.values());
        let has_been_there = self.board == *board || self.about.past.contains(board);
        self.board.is_same_puzzle(board) && (has_only_digits && has_its_digits || has_been_there)
    }
}

pub fn clock(seconds: u32) -> String {
    match seconds {
        ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        _ => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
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
        clock(self.now().seconds)
    }

    pub fn name(&self, board: &Board) -> String {
        let styles: String =
            Style::of(board.position()).iter().map(|style| format!("{style} ")).collect();
        match self.score.kind {
            Kind::Level(level) => format!("{level} {styles}game"),
            Kind::Practice(technique) => format!("{technique} practice"),
        }
    }

    fn running(score: Score, exercise: Option<Exercise>) -> Self {
        Self { score, running_since: Some(Instant::now()), exercise }
    }

    fn stop(&mut self) {
        (self.score, self.running_since) = (self.now(), None);
    }

    /// Stops the clock, and says how the game went.
    pub fn finish(&mut self) -> String {
        self.stop();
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
    /// Starts a game of some kind, or else at the level that is usual for its recipe.
    pub fn start_game(&mut self, kind: Option<Kind>, recipe: &Recipe, seed: u64) -> Result<()> {
        let waiting = self.store.list(GAMES).len();
        let lesson =
            if let Some(Kind::Practice(technique)) = kind { Lesson::on(technique) } else { None };
        let (board, exercise, opening, kind) = match (lesson, kind) {
            (Some(lesson), Some(kind)) => {
                let exercise = lesson.exercise(seed, 0);
                let task = format!(
                    "Find the {}, and make its change. n gives a hint.",
                    lesson.technique()
                );
                (Board::with_every_mark(&exercise.position), Some(exercise), task, kind)
            }
            _ => {
                let wanted = if let Some(Kind::Level(level)) = kind { Some(level) } else { None };
                let board = Board::from(recipe.make(wanted, seed)?);
                let level = engine::level(&board.puzzle(), None)?;
                (board, None, format!("A new {level} game."), Kind::Level(level))
            }
        };
        self.begin(board);
        let score = Score { kind, seconds: 0, hints: 0, is_brought: false };
        self.game = Some(Game::running(score, exercise));
        self.say(if waiting > 0 {
            format!("{opening}\nYour unfinished game is kept: [ goes back to it.")
        } else {
            opening
        });
        self.introduce(&self.board().puzzle());
        self.keep();
        Ok(())
    }

    /// Starts a game on the first puzzle of an input, or goes on with an unfinished one on it.
    pub fn start_game_from(&mut self, source: &Source) -> Result<()> {
        let (puzzle, has_more) = document::first_of(source)?.context("no puzzle found")?;
        let (board, name) = (Board::from(&puzzle), &source.label);
        let is_same = |path: &&PathBuf| {
            let kept = Slot::take(path).ok().flatten().and_then(|slot| slot.read().ok());
            kept.is_some_and(|kept: Kept<Progress>| kept.goes_on_from(&board))
        };
        if self.store.list(GAMES).iter().filter(is_same).any(|path| self.open_game(path)) {
            return Ok(());
        }
        let advice = || format!("{name} is no game as it stands; `sudoku edit` can mend it");
        let set = board.as_set();
        match engine::solve_one(&set, Some(TIME_TO_MAKE)).with_context(advice)?.how_many {
            HowMany::None => bail!("{}: {}", advice(), engine::why_unsolvable(&set)),
            HowMany::Many => bail!("{}: several solutions", advice()),
            HowMany::One => {}
        }
        let kind = Kind::Level(engine::level(&set, PATIENCE).unwrap_or(Level::Diabolical));
        self.begin(board);
        self.game =
            Some(Game::running(Score { kind, seconds: 0, hints: 0, is_brought: true }, None));
        self.say(if has_more { "This is the first of several puzzles." } else { "" });
        self.introduce(&puzzle);
        self.keep();
        Ok(())
    }

    pub fn pause(&mut self) {
        self.mode = Mode::Paused;
        self.game.iter_mut().for_each(Game::stop);
    }

    /// Ends a pause.
    pub fn go_on(&mut self) {
        if !self.board().is_solved() {
            self.game.iter_mut().for_each(Game::go_on);
        }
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
        let open = || -> Result<Option<(Kept<Progress>, Slot)>> {
            Slot::take(path)?.map(|slot| Ok((slot.read()?, slot))).transpose()
        };
        match open() {
            Ok(Some((Kept { board, about: Progress { score, past, future } }, slot))) => {
                self.begin(board.clone());
                self.editor = Editor::with_history(board, past, future);
                self.game = Some(Game::running(score, None));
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
