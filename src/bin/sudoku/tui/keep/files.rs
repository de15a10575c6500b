//! Opening, saving and quitting, without losing anything.

use std::path::{Path, PathBuf};

use anyhow::Result;
use sudoku::editor::{Board, Move};
use sudoku::format::AnyPuzzle;
use sudoku::variant::Style;

use super::document::{self, Document};
use super::game::Recipe;
use crate::input::Source;
use crate::terminal::printable;
use crate::tui::app::{App, Mode, Purpose, Question};

impl App {
    /// Opens the file named on the command line, or takes its name for a puzzle yet to be typed.
    pub fn start_with(&mut self, path: &Path) -> Result<()> {
        if path.metadata().is_ok_and(|file| file.len() > 0 || !file.is_file()) {
            self.show(Document::open(path, &self.reading)?);
        } else {
            self.document = Some(Document::new(path));
            self.message.insert_str(0, "A new file.\n");
        }
        Ok(())
    }

    /// Opens a puzzle that has no file: an argument, or the first on a pipe.
    pub fn start_from(&mut self, source: &Source) -> Result<()> {
        if let Some((first, has_more)) = document::first_of(source)? {
            self.begin(Board::from(&first));
            self.say(if has_more {
                "This is the first of several puzzles. To step through them, open a file."
            } else {
                ""
            });
            self.introduce(&first);
        }
        Ok(())
    }

    /// Does something that would lose unsaved changes, asking first if there are any.
    pub fn risk(&mut self, question: Question) {
        if self.has_unsaved_changes() {
            self.mode = Mode::Confirming(question)
        } else {
            self.go_ahead(question)
        }
    }

    pub fn go_ahead(&mut self, question: Question) {
        match question {
            Question::Quit => (self.saved, self.is_done) = (self.board().clone(), true),
            Question::Open => self.mode = Mode::Naming(Purpose::Open, String::new()),
            Question::Turn(current) => {
                if let Some(mut document) = self.document.take() {
                    document.current = current;
                    self.show(document);
                }
            }
            Question::NewGame => {
                let kind = self.game.as_ref().map(|game| game.score.kind);
                let position = self.board().position();
                let recipe = Recipe { size: position.grid_size(), styles: Style::of(position) };
                if let Err(error) =
                    self.start_game(kind, &recipe, crate::args::Seed::default().choose())
                {
                    self.say(format!("No new game: {error}."));
                }
            }
            Question::Solve => self.solve(),
            Question::Replace(document) => self.offer_to_save(document),
            Question::Lose { document, .. } => self.save_as(document),
            Question::Overwrite => self.save_over(),
            Question::Rescue(slot, board, file) => self.rescue(slot, *board, file),
        }
    }

    /// Goes so many puzzles on, or back, in the open file.
    pub fn turn(&mut self, by: isize) {
        if self.game.is_some() {
            return self.turn_game(by);
        }
        let next = |document: &Document| {
            document.current.checked_add_signed(by).filter(|&next| next < document.puzzles.len())
        };
        match self.document.as_ref().and_then(next) {
            Some(next) => self.risk(Question::Turn(next)),
            None => self.say("There are no more puzzles that way."),
        }
    }

    pub fn paste(&mut self, text: &str) {
        match document::pasted(text) {
            Ok(puzzle) => {
                if self.game.is_some() {
                    self.begin(Board::default());
                }
                self.play(Move::Load(Box::new(Board::from(&puzzle))));
                self.say("Pasted a puzzle.");
            }
            Err(error) => self.say(format!("Cannot paste that: {error}")),
        }
    }

    pub fn save(&mut self) {
        match &self.document {
            Some(document) if self.is_protected(&document.path) => self.protect(&document.name()),
            Some(document) if document.has_changed_on_disk() => {
                self.mode = Mode::Confirming(Question::Overwrite)
            }
            Some(_) => self.save_over(),
            None => self.ask_for_name(),
        }
    }

    fn save_over(&mut self) {
        if let Some(document) = self.document.clone() {
            self.offer_to_save(document);
        }
    }

    pub fn ask_for_name(&mut self) {
        self.mode = Mode::Naming(Purpose::Save, String::new());
    }

    /// A file name has been typed.
    pub fn named(&mut self, purpose: Purpose, name: &str) {
        let in_home =
            name.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        let path = in_home.unwrap_or_else(|| PathBuf::from(name));
        let is_open =
            self.document.as_ref().is_some_and(|document| is_same_file(&document.path, &path));
        match purpose {
            Purpose::Open => match Document::open(&path, &self.reading) {
                Ok(document) => self.show(document),
                Err(error) => self.say(format!("{error:#}")),
            },
            Purpose::Save if is_open => self.save(),
            Purpose::Save if self.is_protected(&path) => self.protect(&printable(name)),
            Purpose::Save if path.exists() => {
                self.mode = Mode::Confirming(Question::Replace(Document::new(&path)))
            }
            Purpose::Save => self.offer_to_save(Document::new(&path)),
        }
    }

    fn is_protected(&self, path: &Path) -> bool {
        self.protected.iter().any(|protected| is_same_file(protected, path))
    }

    fn protect(&mut self, name: &str) {
        self.say(format!(
            "{name} holds more than this grid, so the board needs a file of its own."
        ));
        self.ask_for_name();
    }

    /// Saves at once if the file's format loses nothing, and otherwise asks first.
    fn offer_to_save(&mut self, document: Document) {
        let lost = document.would_lose(self.board());
        if lost.is_empty() {
            return self.save_as(document);
        }
        let instead = document.name_for_everything();
        self.mode = Mode::Confirming(Question::Lose { document, lost, instead });
    }

    /// Saves under a new name, whose format loses nothing.
    pub fn save_whole(&mut self, path: &Path) {
        self.save_as(Document::new(path));
    }

    fn save_as(&mut self, mut document: Document) {
        if let Err(error) = document.save(self.board()) {
            return self.say(format!("NOT saved: {error:#}"));
        }
        self.say(format!("Saved {}.", document.name()));
        self.saved = self.board().clone();
        self.document = Some(document);
    }

    fn show(&mut self, document: Document) {
        self.begin(Board::from(&document.puzzles[document.current]));
        self.say(match (&document.fault, document.puzzles.len()) {
            (Some(fault), _) => format!("Not all of the file could be read. {fault}"),
            (None, 1) => String::new(),
            (None, _) => "[ and ] step between the file's puzzles.".to_owned(),
        });
        self.introduce(&document.puzzles[document.current]);
        if document.holds_more && !self.is_protected(&document.path) {
            self.protected.push(document.path.clone());
        }
        self.document = Some(document);
    }

    /// Gives any unusual rules of a puzzle that has just been opened. Marks the cells of a picture that
    /// should be compared with it, and says so.
    pub fn introduce(&mut self, puzzle: &AnyPuzzle) {
        let position = puzzle.position();
        let rules = position.about().words.clone().unwrap_or_else(|| position.unusual_rules());
        let lines = position.about().title.iter().map(String::as_str).chain(rules.lines());
        self.notices.extend(lines.map(printable));
        if let Some(sighting) = puzzle.sighting() {
            self.doubtful = sighting.doubtful | sighting.corrected;
        }
        for caution in
            puzzle.sighting().map(sudoku::picture::Sighting::cautions).unwrap_or_default()
        {
            self.message.insert_str(0, &format!("Note: {caution}.\n"));
        }
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
