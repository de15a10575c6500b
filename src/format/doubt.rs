//! Whether a puzzle is the whole of what its source holds.
//!
//! Rules in words, drawings and unclear cells may hide something, or may not. A setter's puzzle has
//! exactly one solution, so if what was read has just one too, and it is the stored one, nothing is
//! missing that could change an answer.

use std::time::{Duration, Instant};

use super::error::Cause;
use super::{AnyPuzzle, Record};
use crate::picture::Sighting;
use crate::variant::search::Search;
use crate::variant::{Doubt, Spots, Values, Variant};

/// What the search of some givens finds.
enum Found {
    None,
    One(Box<Values>),
    Several,
}

struct OutOfTime;

/// How far a search may go.
#[derive(Clone, Copy)]
struct Budget {
    deadline: Option<Instant>,
    guesses: u64,
}

impl AnyPuzzle {
    /// Whether it may lack a rule or a digit of its source, until it has been [confirmed](Self::confirm).
    #[inline]
    pub fn is_in_doubt(&self) -> bool {
        !self.is_bare() && (self.sighting().is_some() || !self.position().doubt.is_empty())
    }

    /// The puzzle, if an answer about it is one about its source, and otherwise an error that names what
    /// was not read. This takes a search, which stops at the `timeout`.
    pub fn confirm(mut self, timeout: Option<Duration>) -> Record {
        if !self.is_in_doubt() {
            return Ok(self);
        }
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        match self.objection(Budget { deadline, guesses: u64::MAX }) {
            Ok(None) => {
                self.drop_doubts();
                Ok(self)
            }
            Ok(Some(objection)) => Err(self.into_error(Cause::Doubtful(objection))),
            Err(OutOfTime) => Err(self.into_error(Cause::Unconfirmed)),
        }
    }

    /// Drops its doubts if a short search settles them. Any that stay are written with it.
    pub fn confirm_if_quick(&mut self) {
        /// Nearly every published puzzle takes fewer, and these take some hundredths of a second.
        const GUESSES: u64 = 20_000;
        if self.is_in_doubt()
            && matches!(self.objection(Budget { deadline: None, guesses: GUESSES }), Ok(None))
        {
            self.drop_doubts();
        }
    }

    pub(super) fn drop_doubts(&mut self) {
        if !self.is_bare() && !self.position().doubt.is_empty() {
            self.set_position(Variant { doubt: Doubt::default(), ..self.position().into_owned() });
        }
    }

    fn objection(&self, budget: Budget) -> Result<Option<String>, OutOfTime> {
        let position = self.position();
        match self.sighting() {
            Some(sighting) => about_a_picture(&position, sighting, budget),
            None => about_rules(&position, budget),
        }
    }
}

fn search(puzzle: &Variant, budget: Budget) -> Result<Found, OutOfTime> {
    let mut search = Search::new(puzzle);
    search.deadline = budget.deadline;
    search.most_guesses = budget.guesses;
    match (search.next(), search.count_to(1)) {
        _ if search.was_cut_short => Err(OutOfTime),
        (None, _) => Ok(Found::None),
        (Some(solution), 0) => Ok(Found::One(Box::new(solution))),
        (Some(_), _) => Ok(Found::Several),
    }
}

fn about_rules(position: &Variant, budget: Budget) -> Result<Option<String>, OutOfTime> {
    let Doubt { unread, solution: stored } = &position.doubt;
    let puzzle = position.as_set();
    let breaks_a_rule =
        stored.as_ref().is_some_and(|stored| stored.is_full() && !puzzle.is_solved_by(stored));
    let finding = if breaks_a_rule {
        "rule out the solution that is stored with it"
    } else {
        match search(&puzzle, budget)? {
            Found::One(only) if stored.as_ref().is_none_or(|stored| only.extends(stored)) => {
                return Ok(None);
            }
            Found::One(_) => "rule out the solution that is stored with it",
            Found::None => "have no solution",
            Found::Several => "have several solutions",
        }
    };

    let missing = if unread.is_empty() {
        "so it seems to have been set with other rules".to_owned()
    } else {
        format!("so it seems to have a rule in what was not read: {}", unread.join("; "))
    };
    let missing = missing.replace(char::is_control, " ");
    Ok(Some(format!(
        "the puzzle's givens and clues {finding}, {missing}; use --as-read to go by the clues alone"
    )))
}

/// No verdict against the puzzle or the player may rest on a cell that could be misread.
fn about_a_picture(
    position: &Variant,
    sighting: &Sighting,
    budget: Budget,
) -> Result<Option<String>, OutOfTime> {
    const ADVICE: &str = "compare them with the picture in `sudoku edit`, or use --as-read";
    let doubtful = sighting.doubtful;
    let rests_on = |cells: Spots| {
        (!cells.is_empty())
            .then(|| format!("the verdict would rest on {cells}, which may be misread; {ADVICE}"))
    };
    let blanks = position.shape.spots().collect::<Spots>() - position.values.filled();

    Ok(match search(&position.as_set(), budget)? {
        Found::One(solution) => {
            let wrong = position.values.differences(&solution) - blanks;
            let is_all_but_done = (blanks - doubtful).is_empty();
            rests_on(wrong & doubtful).or(rests_on(blanks).filter(|_| is_all_but_done))
        }
        Found::Several if doubtful.is_empty() => Some(
            "the picture's digits have several solutions, so it seems to have a digit or a rule that was not read; name a rule with --rules, or use --as-read".to_owned(),
        ),
        Found::Several => rests_on(doubtful),
        // Any sum or wall that is misread leaves no solution, whatever the digits are.
        Found::None if position.has_cages() || position.shape.is_jigsaw() => Some(rests_on(doubtful).unwrap_or_else(|| {
            "the picture's regions and digits have no solution, so one may be misread; compare them in `sudoku edit`, or use --as-read".to_owned()
        })),
        Found::None => {
            let clashing: Spots = position.broken().iter().flat_map(|broken| broken.cells.clone()).collect();
            let without = position.with_values(position.givens().without(doubtful));
            match search(&without, budget)? {
                Found::None => rests_on(clashing & doubtful),
                _ => rests_on(doubtful),
            }
        }
    })
}
