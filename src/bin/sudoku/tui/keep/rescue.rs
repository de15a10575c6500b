//! Writing the board to the state folder after every change, and offering unsaved work at the next
//! start.

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sudoku::editor::{Board, Editor, Move};
use sudoku::variant::Spots;

use super::document::Document;
use super::game::Progress;
use super::store::{GAMES, Kept, Slot, UNSAVED};
use crate::terminal::printable;
use crate::tui::app::{App, FIRST_CELL, Mode, Question};

/// The most of a game's time that a closed terminal can lose.
const CLOCK_SECONDS: u32 = 5;

/// Where unsaved work was to go.
#[derive(Serialize, Deserialize)]
struct Origin {
    file: Option<String>,
}

impl App {
    /// Puts another board in play. The last one stays in the state folder only if it is an
    /// unfinished game.
    pub fn begin(&mut self, board: Board) {
        self.put_down();
        if let Some(slot) = self.slot.take().filter(|_| self.game.is_none()) {
            slot.clear();
        }
        (self.editor, self.saved, self.cursor) = (Editor::new(board.clone()), board, FIRST_CELL);
        (self.game, self.document, self.kept) = (None, None, None);
        self.doubtful = Spots::EMPTY;
    }

    /// Brings the state folder up to date, if anything has changed.
    pub fn keep(&mut self) {
        let score = self.game.as_ref().map(|game| game.now());
        let is_worth_keeping = if self.game.is_some() {
            !self.board().is_solved()
        } else {
            self.has_unsaved_changes()
        };
        let state = (
            self.board().clone(),
            is_worth_keeping,
            score.map(|score| (score.seconds / CLOCK_SECONDS, score.hints)),
        );
        if self.kept.replace(state.clone()) == Some(state) {
            return;
        }
        if is_worth_keeping {
            self.keeping_failure =
                self.write_slot().err().map(|error| format!("NOT kept for next time: {error:#}."));
        } else if let Some(slot) = self.slot.as_ref().filter(|_| !self.was_solved_for_them) {
            slot.clear();
        }
    }

    fn write_slot(&mut self) -> Result<()> {
        let slot = match self.slot.take() {
            Some(slot) => slot,
            None => self.store.new_slot(if self.game.is_some() { GAMES } else { UNSAVED })?,
        };
        let (slot, board) = (self.slot.insert(slot), self.editor.board().clone());
        match &self.game {
            Some(game) => slot.write(Kept { board, about: Progress::of(game, &self.editor) }),
            None => {
                let path = self
                    .document
                    .as_ref()
                    .and_then(|document| std::path::absolute(&document.path).ok());
                let file = path.and_then(|path| path.to_str().map(str::to_owned));
                slot.write(Kept { board, about: Origin { file } })
            }
        }
    }

    /// Keeps a game's clock to the second.
    fn put_down(&mut self) {
        self.kept = None;
        self.keep();
    }

    /// The window is closing. Returns what to say once the terminal is back.
    pub fn leave(&mut self) -> Option<String> {
        self.put_down();
        let is_kept = self.slot.as_ref().is_some_and(|slot| slot.path.exists());
        let farewell = match &mut self.game {
            _ if self.keeping_failure.is_some() => return self.keeping_failure.take(),
            Some(_) if is_kept => "The game is kept: `sudoku play` goes on with it.".to_owned(),
            Some(game) => game.finish(),
            None if is_kept => "The unsaved board is kept: `sudoku edit` will offer it.".to_owned(),
            None => return None,
        };
        Some(farewell)
    }

    /// Asks about the latest unsaved board that no other window has.
    pub fn offer_rescue(&mut self) {
        for slot in
            self.store.list(UNSAVED).iter().filter_map(|path| Slot::take(path).ok().flatten())
        {
            match slot.read() {
                Ok(Kept { board, about: Origin { file } }) => {
                    self.mode = Mode::Confirming(Question::Rescue(
                        slot,
                        Box::new(board),
                        file.map(PathBuf::from),
                    ));
                    return;
                }
                Err(error) => self.notices.push(format!("Note: {error:#}.")),
            }
        }
    }

    /// Takes up unsaved work, as one move from what its file now holds.
    pub fn rescue(&mut self, slot: Slot, board: Board, file: Option<PathBuf>) {
        self.begin(Board::default());
        let opened = file.map(|path| self.start_with(&path));
        // The file may have changed since that work began, so a save asks first.
        self.document = self.document.take().map(Document::doubted);
        self.play(Move::Load(Box::new(board)));
        self.slot = Some(slot);
        self.say(match opened {
            Some(Err(error)) => {
                format!("Restored, but not its file: {}", printable(&format!("{error:#}")))
            }
            _ => "Restored.".to_owned(),
        });
    }
}
