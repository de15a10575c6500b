//! The interactive board's state, moves and undo. It knows no terminal.
//!
//! ```
//! use sudoku::editor::{Board, Editor, Move};
//!
//! let mut editor = Editor::new(Board::default());
//! editor.play(Move::Enter("r1c1".parse()?, 5))?;
//! assert_eq!(editor.board().values().count(), 1);
//! assert!(editor.undo());
//! assert_eq!(editor.board(), &Board::default());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod stored;

#[cfg(test)]
mod tests;

pub use crate::variant::Colour;
pub use board::Board;

use crate::engine::{self, OutOfTime, Step, Timeout};
use crate::search::HowMany;
use crate::variant::Spot;

/// Something that changes the board, and that undo can take back. Digits count from 1.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Move {
    /// Fills a cell: with a given while unlocked, and otherwise with an entry.
    Enter(Spot, u8),
    /// Clears a cell's digit or, if it has none, its pencil marks.
    Clear(Spot),
    /// Adds or removes one pencil mark.
    Mark(Spot, u8),
    /// Marks every candidate in each blank cell that has no marks or, if all have some, wipes them.
    AutoMark,
    /// Gives the cage that a cell is in another sum.
    Sum(Spot, i32),
    /// Unlocks the givens, or locks them again.
    ToggleLock,
    /// Replaces the whole board.
    Load(Box<Board>),
    /// Takes the steps of a hint.
    Apply(Vec<Step>),
    /// Colours a cell, or one of its pencil marks, or takes that colour off.
    Colour(Spot, Option<u8>, Option<Colour>),
    /// Takes every colour off.
    WipeColours,
}

/// Why a move was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The cell is a given, and the givens are locked.
    #[error("{0} is a given")]
    Locked(Spot),
    /// The cell is filled, so it takes no pencil marks.
    #[error("{0} is filled, so it takes no pencil marks")]
    Filled(Spot),
    /// The cell has no such pencil mark to colour.
    #[error("{0} has no pencil mark {1}")]
    Unmarked(Spot, char),
    /// The cell is in no cage.
    #[error("{0} is in no cage")]
    Uncaged(Spot),
    /// No different digits in the cage have such a sum.
    #[error("a cage of this size sums to at least {0} and at most {1}")]
    Unreachable(i32, i32),
    /// The grid has no such cell or no such digit.
    #[error("this grid is too small for that")]
    Outside,
}

/// A board and its history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Editor {
    board: Board,
    past: Vec<Board>,
    future: Vec<Board>,
}

impl Editor {
    /// Starts from a board, with nothing to undo.
    pub const fn new(board: Board) -> Self {
        Self { board, past: Vec::new(), future: Vec::new() }
    }

    /// Goes on from a board with the [`history`](Self::history) that it had.
    pub const fn with_history(board: Board, past: Vec<Board>, future: Vec<Board>) -> Self {
        Self { board, past, future }
    }

    /// The boards that undo leads to, and those that redo leads to. In both the nearest is last.
    pub fn history(&self) -> (&[Board], &[Board]) {
        (&self.past, &self.future)
    }

    /// The board as it is now.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// Makes a move. One that changes nothing leaves nothing to undo.
    pub fn play(&mut self, played: Move) -> Result<(), Refusal> {
        let mut board = self.board.clone();
        match played {
            Move::Enter(cell, digit) => board.set(cell, Some(digit))?,
            Move::Clear(cell) => board.set(cell, None)?,
            Move::Mark(cell, digit) => board.toggle_mark(cell, digit)?,
            Move::AutoMark => board.auto_mark(),
            Move::Sum(cell, sum) => board.set_sum(cell, sum)?,
            Move::ToggleLock => board.locked = !board.locked,
            Move::Apply(steps) => steps.iter().try_for_each(|step| board.take(step))?,
            Move::Colour(cell, mark, colour) => board.paint(cell, mark, colour)?,
            Move::WipeColours => board.wipe_colours(),
            Move::Load(loaded) => board = *loaded,
        }
        board.tidy();
        self.advance(board);
        Ok(())
    }

    /// Fills the blanks from a solution, as one move. With none, the board stays as it is.
    pub fn solve(&mut self, timeout: Timeout) -> Result<HowMany, OutOfTime> {
        let found = engine::solve_one(&self.board.puzzle(), timeout)?;
        if let Some(solution) = found.first {
            self.advance(self.board.completed(solution));
        }
        Ok(found.how_many)
    }

    /// Takes back the last move, and returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.past
            .pop()
            .map(|board| self.future.push(std::mem::replace(&mut self.board, board)))
            .is_some()
    }

    /// Makes again the last move that was taken back, and returns whether there was one.
    pub fn redo(&mut self) -> bool {
        self.future
            .pop()
            .map(|board| self.past.push(std::mem::replace(&mut self.board, board)))
            .is_some()
    }

    fn advance(&mut self, board: Board) {
        if board != self.board {
            self.past.push(std::mem::replace(&mut self.board, board));
            self.future.clear();
        }
    }
}
