//! A puzzle's solutions: one, all, their number, or the digits that they allow.

use std::ops::ControlFlow;
use std::time::Instant;

use super::{OutOfTime, Puzzles, Timeout, deadline};
use crate::format::{AnyPuzzle, Classic};
use crate::grid::Digits;
use crate::search::{self, HowMany, Solutions};
use crate::variant::search::{Search, Tally, tally};
use crate::variant::{Marks, Values, Variant};

/// How many solutions a puzzle has, and one of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// None, one or many.
    pub how_many: HowMany,
    /// A solution, if there is any.
    pub first: Option<Values>,
}

impl Found {
    /// The solution, if there is exactly one.
    pub fn unique(&self) -> Option<&Values> {
        self.first.as_ref().filter(|_| self.how_many == HowMany::One)
    }
}

impl From<Solutions> for Found {
    #[inline]
    fn from(solutions: Solutions) -> Self {
        Self { how_many: solutions.into(), first: solutions.any().map(Values::from) }
    }
}

/// The solutions that have been counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// Their number, which is at most the limit.
    pub solutions: u64,
    /// Whether the timeout stopped the count.
    pub timed_out: bool,
}

/// The digits of those puzzles that the lanes take, all at once.
fn classic_digits<'a>(puzzles: impl Puzzles<'a>) -> impl Iterator<Item = &'a Digits> + Clone {
    puzzles.filter_map(AnyPuzzle::classic).map(Classic::digits)
}

/// Solves each puzzle. Pencil marks narrow the search where the digits alone leave several solutions,
/// and are otherwise a player's, who may be wrong.
pub fn solve<'a>(
    puzzles: impl Puzzles<'a>,
    timeout: Timeout,
) -> impl Iterator<Item = Result<Found, OutOfTime>> {
    let mut of_digits = search::solve_all(classic_digits(puzzles.clone())).into_iter();
    puzzles.map(
        #[inline(always)]
        move |puzzle| match puzzle.classic().and_then(|_| of_digits.next()) {
            Some(Solutions::Many(_)) if puzzle.has_marks() => within_marks(puzzle, timeout),
            Some(solutions) => Ok(solutions.into()),
            None => of_variant(&puzzle.position(), deadline(timeout)),
        },
    )
}

/// Like [`solve`], and a little faster, for when the solutions themselves are not wanted.
pub fn how_many<'a>(
    puzzles: impl Puzzles<'a>,
    timeout: Timeout,
) -> impl Iterator<Item = Result<HowMany, OutOfTime>> {
    let mut of_digits = search::how_many(classic_digits(puzzles.clone())).into_iter();
    puzzles.map(move |puzzle| match puzzle.classic().and_then(|_| of_digits.next()) {
        Some(HowMany::Many) if puzzle.has_marks() => Ok(within_marks(puzzle, timeout)?.how_many),
        Some(how_many) => Ok(how_many),
        None => Ok(of_variant(&puzzle.position(), deadline(timeout))?.how_many),
    })
}

/// Like [`solve`], for one puzzle.
pub fn solve_one(puzzle: &AnyPuzzle, timeout: Timeout) -> Result<Found, OutOfTime> {
    solve([puzzle].into_iter(), timeout).next().unwrap_or(Err(OutOfTime))
}

/// The solutions that a puzzle's pencil marks allow. Marks alone can make a search very long, which the
/// general core is the better at.
#[cold]
pub(super) fn within_marks(puzzle: &AnyPuzzle, timeout: Timeout) -> Result<Found, OutOfTime> {
    first_two(&puzzle.position(), deadline(timeout))
}

#[cold]
pub(super) fn of_variant(
    position: &Variant,
    deadline: Option<Instant>,
) -> Result<Found, OutOfTime> {
    let found = first_two(position, deadline)?;
    if found.how_many != HowMany::None || position.pencilling.candidates.is_empty() {
        return Ok(found);
    }
    let of_digits = first_two(&position.without_candidates(), deadline)?;
    Ok(if of_digits.how_many == HowMany::One { of_digits } else { found })
}

pub(super) fn first_two(position: &Variant, deadline: Option<Instant>) -> Result<Found, OutOfTime> {
    let Tally { count, mut first, is_in_order, was_cut_short } = tally(position, 2, deadline);
    let how_many = match count {
        0 => HowMany::None,
        1 => HowMany::One,
        _ => HowMany::Many,
    };
    if how_many == HowMany::Many && !is_in_order {
        // Which of several is given must not depend on the number of threads.
        first = Some(search_of(position, deadline).next().ok_or(OutOfTime)?);
    }
    if was_cut_short && count < 2 { Err(OutOfTime) } else { Ok(Found { how_many, first }) }
}

pub(super) fn search_of(position: &Variant, deadline: Option<Instant>) -> Search {
    let mut search = Search::new(position);
    search.deadline = deadline;
    search
}

/// Counts the solutions that each puzzle's pencil marks allow, as far as a `limit`.
pub fn count<'a>(
    puzzles: impl Puzzles<'a>,
    limit: u64,
    timeout: Timeout,
) -> impl Iterator<Item = Count> {
    let is_only_digits = |puzzle: &AnyPuzzle| puzzle.classic().is_some() && !puzzle.has_marks();
    let digits = classic_digits(puzzles.clone().filter(move |puzzle| is_only_digits(puzzle)));
    let mut of_digits = search::count_all(digits, limit).into_iter();

    puzzles.map(move |puzzle| {
        if is_only_digits(puzzle) {
            return Count { solutions: of_digits.next().unwrap_or_default(), timed_out: false };
        }

        let deadline = deadline(timeout);
        let Tally { count, was_cut_short, .. } = tally(&puzzle.position(), limit, deadline);
        Count { solutions: count, timed_out: was_cut_short && count < limit }
    })
}

/// Visits each solution that a puzzle's pencil marks allow, until `visit` breaks.
pub fn for_each_solution(
    puzzle: &AnyPuzzle,
    timeout: Timeout,
    mut visit: impl FnMut(Values) -> ControlFlow<()>,
) -> Result<(), OutOfTime> {
    if let Some(classic) = puzzle.classic().filter(|classic| !classic.has_marks()) {
        search::for_each_solution(&classic.grid(), |solution| visit(Values::from(&solution)));
        return Ok(());
    }
    let deadline = deadline(timeout);
    let mut search = search_of(&puzzle.position(), deadline);
    let _ = search.try_for_each(visit);
    if search.was_cut_short { Err(OutOfTime) } else { Ok(()) }
}

/// For each cell in reading order, a bit for each digit that some solution puts there. Bit 0 is for 1.
pub fn candidates(puzzle: &AnyPuzzle, timeout: Timeout) -> Result<Vec<Marks>, OutOfTime> {
    let deadline = deadline(timeout);
    let mut search = search_of(&puzzle.position(), deadline);
    let candidates = search.candidates();
    if search.was_cut_short { Err(OutOfTime) } else { Ok(candidates) }
}
