//! The short searches by which the rules speak on a reading.

use crate::search;
use crate::variant::search::Search;
use crate::variant::{Values, Variant};

/// The hardest published killers take fewer guesses than this, and a picture asks for dozens of searches.
const MOST_GUESSES: u64 = 30_000;

pub enum Solutions {
    None,
    One(Values),
    Several,
    /// The search was too long.
    Unknown,
}

pub fn solve(puzzle: &Variant) -> Solutions {
    if let Some(grid) = puzzle.grid() {
        let found = search::solve(&grid);
        return match (found.unique(), found.any()) {
            (Some(only), _) => Solutions::One(only.into()),
            (None, Some(_)) => Solutions::Several,
            (None, None) => Solutions::None,
        };
    }

    let mut search = Search::new(puzzle);
    search.most_guesses = MOST_GUESSES;
    match (search.next(), search.count_to(1)) {
        _ if search.was_cut_short => Solutions::Unknown,
        (None, _) => Solutions::None,
        (Some(only), 0) => Solutions::One(only),
        (Some(_), _) => Solutions::Several,
    }
}

/// Whether some givens have exactly one solution under the rules of a puzzle.
pub fn is_proper(puzzle: &Variant, givens: Values) -> bool {
    matches!(solve(&Variant { values: givens, ..puzzle.clone() }), Solutions::One(_))
}
