//! What the screen shows, and what playing does to it.

use std::path::PathBuf;
use std::time::Duration;

use sudoku::editor::{Board, Editor, Move, Refusal};
use sudoku::engine::{self, Timeout};
use sudoku::render::scene::Scene;
use sudoku::search::HowMany;
use sudoku::variant::{Spot, Spots};

use super::hint::Help;
use super::keep::document::Document;
use super::keep::game::Game;
use super::keep::store::{Slot, Store};
use crate::args::Reading;

/// The keyboard is not heard during a search. A puzzle that was set for people takes far less than this.
pub const PATIENCE: Timeout = Some(Duration::from_secs(5));
/// The status line is drawn ten times a second, and may take this much of that.
const GLANCE: Timeout = Some(Duration::from_millis(40));
const TOO_SLOW: &str = "The search did not finish in time. `sudoku solve` can take longer.";

/// What the next key is for.
pub enum Mode {
    Playing,
    ListingKeys,
    /// The digit to highlight is awaited.
    Choosing,
    /// The colour for the cursor's cell is awaited, or for this mark in it.
    Colouring(Option<u8>),
    /// The clock has stopped, and the grid is hidden.
    Paused,
    /// A file name is being typed.
    Naming(Purpose, String),
    /// A new sum for the cursor's cage is being typed.
    Summing(String),
    /// A yes or a no is awaited.
    Confirming(Question),
}

#[derive(Clone, Copy)]
pub enum Purpose {
    Open,
    Save,
}

/// Something that could lose work, and so needs a yes.
pub enum Question {
    Quit,
    Open,
    /// Going to this puzzle of the file.
    Turn(usize),
    NewGame,
    /// Giving up a game for its solution.
    Solve,
    Replace(Document),
    /// Saving in a format that would lose something, where a file with another name would not.
    Lose {
        document: Document,
        lost: Vec<&'static str>,
        instead: PathBuf,
    },
    /// Saving over a file that has changed on disk.
    Overwrite,
    /// Taking up an unsaved board from an earlier window, with its file.
    Rescue(Slot, Box<Board>, Option<PathBuf>),
}

/// The board, whether it was worth keeping, and a game's coarse time and hints.
pub type KeptState = (Board, bool, Option<(u32, u32)>);

pub struct App {
    pub editor: Editor,
    pub cursor: Spot,
    pub is_pencilling: bool,
    pub highlight: Option<u8>,
    pub mode: Mode,
    pub is_done: bool,

    pub message: String,
    /// How many of the message's lines have been scrolled past.
    pub scroll: usize,
    /// Things to say above the message, until the next key.
    pub notices: Vec<String>,
    /// The cells that a check has found fault with.
    pub faults: Spots,
    /// The cells of a picture that may be misread. Each stays marked until its digit or its sum is typed.
    pub doubtful: Spots,
    pub help: Option<Help>,

    /// How files are read.
    pub reading: Reading,
    pub document: Option<Document>,
    /// The files that have been opened and hold more than one grid. No save replaces them.
    pub protected: Vec<PathBuf>,
    /// The board as it was last opened or saved.
    pub saved: Board,

    pub game: Option<Game>,
    /// Whether the last move in a game was `s`, which does not end it.
    pub was_solved_for_them: bool,
    pub store: Store,
    pub slot: Option<Slot>,
    /// What the store was last brought up to date with.
    pub kept: Option<KeptState>,
    pub keeping_failure: Option<String>,
}

pub const FIRST_CELL: Spot = Spot::new(0, 0).expect("a grid has a first cell");

impl App {
    pub fn new(store: Store) -> Self {
        Self {
            editor: Editor::new(Board::default()),
            reading: Reading::default(),
            document: None,
            protected: Vec::new(),
            saved: Board::default(),
            cursor: FIRST_CELL,
            is_pencilling: false,
            mode: Mode::Playing,
            message: "Type a puzzle row by row, with 0 for a blank, or paste one. Then u locks it."
                .to_owned(),
            faults: Spots::EMPTY,
            doubtful: Spots::EMPTY,
            help: None,
            highlight: None,
            scroll: 0,
            notices: Vec::new(),
            game: None,
            was_solved_for_them: false,
            store,
            slot: None,
            kept: None,
            keeping_failure: None,
            is_done: false,
        }
    }

    pub const fn board(&self) -> &Board {
        self.editor.board()
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.game.is_none() && self.board().position() != self.saved.position()
    }

    pub fn scene(&self) -> Scene {
        Scene::of(self.board().position())
    }

    /// Shows a message in place of the last one, and of the marks that went with it.
    pub fn say(&mut self, message: impl Into<String>) {
        (self.message, self.scroll, self.faults, self.help) =
            (message.into(), 0, Spots::EMPTY, None);
    }

    /// Moves the cursor, round the edges.
    pub fn step(&mut self, down: isize, across: isize) {
        let size = self.board().position().size();
        let wrap =
            |place: u8, by: isize| (usize::from(place) + size).wrapping_add_signed(by) % size;
        self.cursor = Spot::new(wrap(self.cursor.row(), down), wrap(self.cursor.column(), across))
            .unwrap_or(self.cursor);
    }

    /// Makes a move, and says so if it was refused or has finished the puzzle.
    pub fn play(&mut self, played: Move) {
        let before = self.board().clone();
        let mended = match played {
            Move::Enter(cell, _) | Move::Clear(cell) | Move::Sum(cell, _) => Some(cell),
            _ => None,
        };
        let outcome = self.editor.play(played);
        if let (Ok(()), Some(cell)) = (outcome, mended) {
            self.doubtful.remove(cell);
        }

        match outcome {
            Err(refusal @ Refusal::Locked(_)) => {
                self.say(format!("{refusal}; u unlocks the givens."))
            }
            Err(refusal) => self.say(format!("{refusal}.")),
            Ok(()) if *self.board() == before => self.say(""),
            Ok(()) => {
                self.was_solved_for_them = false;
                self.judge();
            }
        }
    }

    /// Says what there is to say of a board that has just changed.
    fn judge(&mut self) {
        let board = self.editor.board();
        let message = match &mut self.game {
            _ if board.is_solved() && self.was_solved_for_them => String::new(),
            Some(game) if board.is_solved() => {
                let result = game.finish();
                let best = if board.position().is_classic() {
                    self.store.enter_time(game.score)
                } else {
                    String::new()
                };
                format!("{result} {best}g starts another game.")
            }
            None if board.is_solved() => "Solved. Well done!".to_owned(),
            _ if board.values().is_full() => return self.verify(),
            Some(game) => {
                game.go_on();
                let found = board.position().grid().and_then(|grid| game.has_just_found(&grid));
                found
                    .map(|technique| {
                        format!("That is the {technique}. Play on, or press g for another.")
                    })
                    .unwrap_or_default()
            }
            None => String::new(),
        };
        self.say(message);
    }

    /// A digit key, or a blank key for `None`. While a puzzle is being typed in, the cursor moves
    /// on.
    pub fn type_in(&mut self, digit: Option<u8>) {
        match digit {
            Some(digit) if self.is_pencilling => return self.play(Move::Mark(self.cursor, digit)),
            Some(digit) => self.play(Move::Enter(self.cursor, digit)),
            None => self.play(Move::Clear(self.cursor)),
        }
        if !self.board().is_locked() && !self.is_pencilling {
            self.cursor = self
                .board()
                .values()
                .spots()
                .find(|&cell| cell > self.cursor)
                .unwrap_or(self.cursor);
        }
    }

    /// Clears the cell or, while typing in and with nothing there, the one that was typed last.
    pub fn backspace(&mut self) {
        if !self.board().is_locked() && self.board().values().get(self.cursor) == 0 {
            self.cursor = self
                .board()
                .values()
                .spots()
                .filter(|&cell| cell < self.cursor)
                .last()
                .unwrap_or(self.cursor);
        }
        self.play(Move::Clear(self.cursor));
    }

    /// Asks for the sum of the cursor's cage. A game's puzzle is right as it was made.
    pub fn ask_for_sum(&mut self) {
        match self.game {
            Some(_) => self.say("A game's sums cannot be changed."),
            None => self.mode = Mode::Summing(String::new()),
        }
    }

    pub fn toggle_lock(&mut self) {
        self.play(Move::ToggleLock);
        self.say(if self.board().is_locked() {
            "The givens are locked."
        } else {
            "The givens are unlocked: digits that you type become givens."
        });
    }

    pub fn undo(&mut self) {
        if self.editor.undo() { self.judge() } else { self.say("Nothing to undo.") }
    }

    pub fn redo(&mut self) {
        if self.editor.redo() { self.judge() } else { self.say("Nothing to redo.") }
    }

    /// Solves the board, once a player has agreed to give up their game.
    pub fn offer_to_solve(&mut self) {
        if self.game.is_some() && !self.board().is_solved() {
            self.mode = Mode::Confirming(Question::Solve);
        } else {
            self.solve();
        }
    }

    /// Puts the right digit in the cursor's cell, which counts as a hint.
    pub fn reveal(&mut self) {
        let (board, cell) = (self.board(), self.cursor);
        let Ok(found) = engine::solve_one(&board.as_set(), PATIENCE) else {
            return self.say(TOO_SLOW);
        };
        let symbols = board.position().symbols();
        match found.unique().map(|solution| solution.get(cell)) {
            _ if board.givens().contains(cell) => self.say(format!("{cell} is a given.")),
            _ if !board.is_locked() => self.say("Lock the givens first, with u."),
            None => self.say("The givens do not have exactly one solution."),
            Some(digit) => {
                self.count_hint();
                self.play(Move::Enter(cell, digit));
                self.message.insert_str(0, &format!("{cell} is {}. ", symbols.name(digit)));
            }
        }
    }

    pub fn count_hint(&mut self) {
        if let Some(game) = &mut self.game {
            game.score.hints = game.score.hints.saturating_add(1);
        }
    }

    pub fn solve(&mut self) {
        if self.game.is_some() && !self.board().is_solved() {
            self.was_solved_for_them = true;
            self.count_hint();
        }
        let message = match self.editor.solve(PATIENCE) {
            Ok(HowMany::None) => "Solution NOT found",
            Ok(HowMany::One) => "Solution found",
            Ok(HowMany::Many) => "Solution found (one of several)",
            Err(_) => TOO_SLOW,
        };
        self.say(message);
    }

    pub fn verify(&mut self) {
        let faults = engine::faults(&self.board().puzzle(), false);
        match &faults.in_words()[..] {
            [] => self.say("Sudoku rules do hold."),
            [only] => self.say(format!("Sudoku rules do NOT hold.\nMarked with !: {only}.")),
            [first, rest @ ..] => self.say(format!(
                "Sudoku rules do NOT hold.\nMarked with !: {first}, and {} more.",
                rest.len()
            )),
        }
        self.faults = faults.cells();
    }

    pub fn find_mistakes(&mut self) {
        let board = self.board();
        let Ok(marked) = engine::mistakes(&board.puzzle(), &board.position().givens(), PATIENCE)
        else {
            return self.say(TOO_SLOW);
        };
        match marked {
            Ok(mistakes) if mistakes.cells().is_empty() => self.say("No mistakes so far."),
            Ok(mistakes) => self.find_fault(&mistakes.to_string(), mistakes.cells()),
            Err(improper) => self.find_fault(&improper.to_string(), Spots::EMPTY),
        }
    }

    pub fn find_fault(&mut self, reason: &str, cells: Spots) {
        let (first, rest) = reason.split_at(1);
        self.say(format!("{}{rest}.", first.to_uppercase()));
        self.faults = cells;
    }

    /// How many solutions the givens have, while a puzzle is being typed in. During play it would
    /// be a spoiler.
    pub fn outlook(&self) -> Option<&'static str> {
        (!self.board().is_locked()).then(|| {
            match engine::solve_one(&self.board().as_set(), GLANCE).map(|found| found.how_many) {
                Ok(HowMany::None) => "no solution",
                Ok(HowMany::One) => "one solution",
                Ok(HowMany::Many) => "many solutions",
                Err(_) => "too hard to count here",
            }
        })
    }
}
