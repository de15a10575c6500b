//! A path made fit to read: without the moves and the results that it never uses, and with each move
//! where it is needed.

use super::reason::{Board, Reason};
use super::{Ending, Move, Teacher};
use crate::variant::rules::CAGE;
use crate::variant::spot::{Spot, Spots};

/// How many places are tried for a step that is put off. Each try plays the rest of the path.
const PLACES_TRIED: usize = 12;

impl Teacher<'_> {
    /// The board before each of some moves, and after the last.
    pub(super) fn boards_along(&self, start: &Board, moves: &[Move]) -> Vec<Board> {
        let mut boards = vec![start.clone()];
        for (reason, _) in moves {
            let mut board = boards[boards.len() - 1].clone();
            let _ = self.known.apply(reason, &mut board);
            boards.push(board);
        }
        boards
    }

    /// The moves without any that the later ones can do without. They must still fill their cells, and
    /// come to their ending.
    pub(super) fn needed(&self, start: &Board, mut moves: Vec<Move>, ending: Ending) -> Vec<Move> {
        let boards = self.boards_along(start, &moves);
        for place in (0..moves.len().saturating_sub(1)).rev() {
            if moves[place].1.is_empty()
                && self.succeeds(start, boards[place].clone(), &moves[place + 1..], ending)
            {
                moves.remove(place);
            }
        }
        moves
    }

    /// The moves with each that fills no cell put off until it is needed. By then more is known, so it has
    /// fewer cases and does more, and often does the work of several.
    pub(super) fn put_off(&self, start: &Board, mut moves: Vec<Move>, ending: Ending) -> Vec<Move> {
        let boards = self.boards_along(start, &moves);
        for place in (0..moves.len().saturating_sub(1)).rev() {
            if !moves[place].1.is_empty() {
                continue;
            }
            let waiting = moves.remove(place);
            if self.succeeds(start, boards[place].clone(), &moves[place..], ending) {
                continue;
            }

            // It must come before the first cell that is not filled without it, and before any search.
            let later = &moves[place..];
            let without = self.boards_along(&boards[place], later);
            let is_missed = |&at: &usize| {
                matches!(later[at].0, Reason::Search { .. })
                    || !(later[at].1 - without[at + 1].placed).is_empty()
            };
            let latest = (0..later.len()).find(is_missed).unwrap_or(later.len());
            let is_in_time = |&at: &usize| {
                let mut board = without[at].clone();
                self.known.apply(&waiting.0, &mut board).is_ok()
                    && self.succeeds(start, board, &later[at..], ending)
            };
            let delay = (0..=latest).rev().take(PLACES_TRIED).find(is_in_time).unwrap_or(0);
            moves.insert(place + delay, waiting);
        }
        self.needed(start, moves, ending)
    }

    /// The moves of a whole solution, with each clue kept to the cells in which later moves need its
    /// work. A cage is left whole, as its sets of digits say everything at once.
    pub(super) fn trimmed(&self, start: &Board, mut moves: Vec<Move>) -> Vec<Move> {
        let boards = self.boards_along(start, &moves);
        for place in (0..moves.len()).rev() {
            let (Reason::Clue(clue), filled) = moves[place] else { continue };
            if *self.known.clues[clue].rule.kind == CAGE {
                continue;
            }
            let before = &boards[place];
            let mut after = before.clone();
            let Ok(settled) = self.known.narrow(&moves[place].0, &mut after) else { continue };

            let is_changed = |&cell: &Spot| after.get(cell) != before.get(cell);
            let mut kept: Spots = self.known.cells.iter().filter(is_changed).collect();
            for cell in (kept - settled - filled).iter() {
                let mut fewer = kept;
                fewer.remove(cell);
                let whole = std::mem::replace(&mut moves[place].0, Reason::Part(clue, fewer));
                if !fewer.is_empty()
                    && self.succeeds(start, before.clone(), &moves[place..], Ending::Any)
                {
                    kept = fewer;
                } else {
                    moves[place].0 = whole;
                }
            }
        }
        moves
    }

    /// Whether some moves from a board fill their cells, and come to the ending of a path from `start`.
    fn succeeds(&self, start: &Board, mut board: Board, moves: &[Move], ending: Ending) -> bool {
        for (reason, filled) in moves {
            if self.known.apply(reason, &mut board).is_err() {
                return true;
            }
            if !(*filled - board.placed).is_empty() {
                return false;
            }
        }

        match ending {
            Ending::Any => true,
            Ending::Conflict => false,
            Ending::At(goal) => goal.is_met(start, &board),
        }
    }
}
