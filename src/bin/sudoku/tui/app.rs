//! What the screen shows, and what playing does to it.

use std::path::PathBuf;

use sudoku::check;
use sudoku::editor::{Board, Editor, Move, Refusal};
use sudoku::grid::{Cell, CellSet, Digit, Grid};
use sudoku::logic::Step;
use sudoku::render::{Focus, Reveal, sentence};
use sudoku::search::{self, Solutions};
use sudoku::solve::Solver;

use super::document::Document;

/// What the next key is for.
pub enum Mode {
    Playing,
    Help,
    /// A file name is being typed.
    Naming(Purpose, String),
    /// A yes or a no is awaited.
    Confirming(Risk),
}

#[derive(Clone, Copy)]
pub enum Purpose {
    Open,
    Save,
}

/// Something that would lose work.
pub enum Risk {
    Quit,
    Open,
    /// Going to this puzzle of the file.
    Turn(usize),
    Replace(Document),
}

/// A hint, and how far it has been shown.
struct Hint {
    /// The position before the first of `steps`.
    grid: Grid,
    steps: Vec<Step>,
    reveal: Reveal,
}

pub struct App {
    pub editor: Editor,
    pub document: Option<Document>,
    /// The files that have been opened and hold more than one grid. No save replaces them.
    pub protected: Vec<PathBuf>,
    /// The board as it was last opened or saved.
    pub saved: Board,
    pub cursor: Cell,
    pub is_pencilling: bool,
    pub mode: Mode,
    pub message: String,
    /// The cells that a check has found fault with.
    pub faults: CellSet,
    hint: Option<Hint>,
    pub is_done: bool,
}

pub const FIRST_CELL: Cell = Cell::new(0, 0).expect("a grid has a first cell");

impl App {
    pub fn new() -> Self {
        Self {
            editor: Editor::new(Board::EMPTY),
            document: None,
            protected: Vec::new(),
            saved: Board::EMPTY,
            cursor: FIRST_CELL,
            is_pencilling: false,
            mode: Mode::Playing,
            message: "Type a puzzle row by row, with 0 for a blank, or paste one. Then u locks it.".to_owned(),
            faults: CellSet::EMPTY,
            hint: None,
            is_done: false,
        }
    }

    pub const fn board(&self) -> &Board {
        self.editor.board()
    }

    pub fn has_unsaved_changes(&self) -> bool {
        let (board, saved) = (self.board(), &self.saved);
        board.digits() != saved.digits()
            || board.givens() != saved.givens()
            || Cell::all().any(|cell| board.marks(cell) != saved.marks(cell))
    }

    /// Shows a message in place of the last one, and of the marks that went with it.
    pub fn say(&mut self, message: impl Into<String>) {
        (self.message, self.faults, self.hint) = (message.into(), CellSet::EMPTY, None);
    }

    /// What the hint on show marks on the board.
    pub fn focus(&self) -> Focus {
        self.hint.as_ref().map(|hint| Focus::of(&hint.steps[0], &hint.grid, hint.reveal)).unwrap_or_default()
    }

    /// Moves the cursor, round the edges.
    pub fn step(&mut self, down: isize, across: isize) {
        let wrap = |place: usize, by: isize| (place + 9).wrapping_add_signed(by) % 9;
        self.cursor =
            Cell::new(wrap(self.cursor.row(), down), wrap(self.cursor.column(), across)).unwrap_or(self.cursor);
    }

    /// Makes a move, and says so if it was refused or has finished the puzzle.
    pub fn play(&mut self, played: Move) {
        let outcome = self.editor.play(played);
        let digits = *self.board().digits();
        match outcome {
            Err(refusal @ Refusal::Locked(_)) => self.say(format!("{refusal}; u unlocks the givens.")),
            Err(refusal) => self.say(format!("{refusal}.")),
            Ok(()) if !digits.is_full() => self.say(""),
            Ok(()) if check::conflicts(&digits).is_empty() => self.say("Solved. Well done!"),
            Ok(()) => self.verify(),
        }
    }

    /// A digit key, or a blank key for `None`. While a puzzle is being typed in, the cursor moves on.
    pub fn type_in(&mut self, digit: Option<Digit>) {
        match digit {
            Some(digit) if self.is_pencilling => return self.play(Move::Mark(self.cursor, digit)),
            Some(digit) => self.play(Move::Enter(self.cursor, digit)),
            None => self.play(Move::Clear(self.cursor)),
        }
        if !self.board().is_locked() && !self.is_pencilling {
            self.cursor = Cell::all().nth(self.cursor.index() + 1).unwrap_or(self.cursor);
        }
    }

    /// Clears the cell or, while typing in and with nothing there, the one that was typed last.
    pub fn backspace(&mut self) {
        if !self.board().is_locked() && self.board().digits().get(self.cursor).is_none() {
            self.cursor = Cell::all().take(self.cursor.index()).last().unwrap_or(self.cursor);
        }
        self.play(Move::Clear(self.cursor));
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
        let message = if self.editor.undo() { "" } else { "Nothing to undo." };
        self.say(message);
    }

    pub fn redo(&mut self) {
        let message = if self.editor.redo() { "" } else { "Nothing to redo." };
        self.say(message);
    }

    pub fn solve(&mut self) {
        let message = match self.editor.solve() {
            Solutions::None => "Solution NOT found",
            Solutions::One(_) => "Solution found",
            Solutions::Many(_) => "Solution found (one of several)",
        };
        self.say(message);
    }

    pub fn verify(&mut self) {
        let conflicts = check::conflicts(self.board().digits());
        match &conflicts[..] {
            [] => self.say("Sudoku rules do hold."),
            [only] => self.say(format!("Sudoku rules do NOT hold.\nMarked with !: {only}.")),
            [first, rest @ ..] => {
                self.say(format!("Sudoku rules do NOT hold.\nMarked with !: {first}, and {} more.", rest.len()))
            }
        }
        self.faults = conflicts.iter().map(|conflict| conflict.cells).collect();
    }

    pub fn find_mistakes(&mut self) {
        let board = self.board();
        match check::mistakes(&board.digits().only_in(board.givens()), &board.grid()) {
            Ok(mistakes) if mistakes.cells().is_empty() => self.say("No mistakes so far."),
            Ok(mistakes) => self.find_fault(&mistakes.to_string(), mistakes.cells()),
            Err(improper) => self.find_fault(&improper.to_string(), CellSet::EMPTY),
        }
    }

    fn find_fault(&mut self, reason: &str, cells: CellSet) {
        let (first, rest) = reason.split_at(1);
        self.say(format!("{}{rest}.", first.to_uppercase()));
        self.faults = cells;
    }

    /// Reveals one degree more: where, how, the answer, and then the same of the next step.
    pub fn hint(&mut self) {
        let hint = match self.hint.take() {
            Some(hint @ Hint { reveal: Reveal::Where, .. }) => Hint { reveal: Reveal::How, ..hint },
            Some(hint @ Hint { reveal: Reveal::How, .. }) => Hint { reveal: Reveal::All, ..hint },
            Some(mut hint) if hint.steps.len() > 1 => {
                hint.steps.remove(0).apply(&mut hint.grid);
                Hint { reveal: Reveal::Where, ..hint }
            }
            _ => match Solver::new(self.board().grid()) {
                Ok(solver) => Hint { grid: self.board().grid(), steps: solver.hint(), reveal: Reveal::Where },
                Err(obstacle) => return self.find_fault(&obstacle.to_string(), obstacle.cells()),
            },
        };
        let Some(step) = hint.steps.first() else { return self.say("The grid is already solved.") };
        let text = sentence::describe(step, hint.reveal);
        let more = if hint.reveal < Reveal::All || hint.steps.len() > 1 { " (n for more)" } else { "" };
        // A forcing chain does not fit on the screen, so it gives its opening and its result.
        self.say(match text.lines().collect::<Vec<_>>()[..] {
            [first, _, .., last] => format!("{first} ... {last} `sudoku hint` prints the whole proof.{more}"),
            _ => format!("{}{more}", text.lines().next().unwrap_or_default()),
        });
        self.hint = Some(hint);
    }

    /// How many solutions the digits have, while a puzzle is being typed in. During play it would be a spoiler.
    pub fn outlook(&self) -> Option<&'static str> {
        (!self.board().is_locked()).then(|| match search::solve(&Grid::from(*self.board().digits())) {
            Solutions::None => "no solution",
            Solutions::One(_) => "one solution",
            Solutions::Many(_) => "many solutions",
        })
    }
}
