//! Choosing, among the reasons that a position has, the few that lead to the most digits.
//!
//! The simplest reason is often one of a dozen that each take away a candidate or two. A person looks for the
//! one that gets somewhere.

use super::reason::{Board, Knowledge, Reason};
use crate::grid::Order;
use crate::logic::Level;

/// The most reasons that are tried two at a time, since the work grows with their square.
const MOST_PAIRED: usize = 48;
/// How far a path looks ahead.
#[derive(Clone, Copy)]
pub struct Thrift {
    /// More digits than this are no better, since by then the next reason will be an easy one.
    enough: usize,
    /// Whether the last of some equal choices is taken, in place of the first.
    is_backward: bool,
}

impl Thrift {
    /// None of these is always the best, so a whole solution tries each.
    pub const ALL: [Self; 4] = [
        Self { enough: 12, is_backward: false },
        Self { enough: 2, is_backward: false },
        Self { enough: 40, is_backward: false },
        Self { enough: 12, is_backward: true },
    ];
}

impl Knowledge<'_> {
    /// The one reason up to a level, or else the two, after which singles fill the most cells.
    pub fn most_fruitful(
        &self,
        board: &Board,
        hardest: Level,
        thrift: Thrift,
    ) -> Option<Vec<Reason>> {
        let mut reasons = self.reasons_up_to(board, hardest);
        if thrift.is_backward {
            reasons.reverse();
            reasons.order_by_key(|reason| self.level(reason));
        }

        let alone = reasons.iter().map(|reason| vec![reason]);
        if let Some(best) = self.best_of(alone, board, thrift.enough) {
            return Some(best);
        }

        let few = &reasons[..reasons.len().min(MOST_PAIRED)];
        let pairs = few.iter().enumerate().flat_map(|(place, first)| {
            few[place + 1..].iter().map(move |second| vec![first, second])
        });
        self.best_of(pairs, board, thrift.enough)
    }

    /// Of two that fill as many cells the first is taken, which is the simpler.
    fn best_of<'r>(
        &self,
        choices: impl Iterator<Item = Vec<&'r Reason>>,
        board: &Board,
        enough: usize,
    ) -> Option<Vec<Reason>> {
        let mut best = None;
        let mut most = 0;
        for choice in choices {
            let mut after = board.clone();
            if choice.iter().any(|reason| self.apply(reason, &mut after).is_err()) {
                continue;
            }
            let gain = |after: &Board| (after.placed - board.placed).len();
            while gain(&after) < enough
                && matches!(self.advance_by_singles(&mut after), Some((_, Ok(()))))
            {}
            if gain(&after) > most {
                most = gain(&after);
                best = Some(choice.into_iter().cloned().collect());
            }
            if most >= enough {
                break;
            }
        }
        best
    }
}
