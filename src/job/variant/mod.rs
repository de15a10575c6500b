//! The same questions, for a puzzle of another size or other rules.

mod check;
mod solve;
mod teach;

use std::time::{Duration, Instant};

use serde::Serialize;

pub use self::check::check;
pub use self::solve::{candidates, count, list, solve};
pub use self::teach::{explain, hint, rate};
use super::{Audience, Height, Outcome, Puzzles, Remark};
use crate::search::HowMany;
use crate::variant::search::Search;
use crate::variant::{Values, Variant};

const OUT_OF_TIME: &str = "not finished within the --timeout";

/// The outcome of whichever core a puzzle needed.
#[derive(Serialize)]
#[serde(untagged)]
enum Either<C, V> {
    Classic(C),
    Variant(Box<V>),
}

/// The puzzles that the classic core takes.
pub fn classic<'a>(puzzles: impl Puzzles<'a>) -> impl Puzzles<'a> {
    puzzles.filter(|puzzle| puzzle.variant().is_none())
}

/// The outcome for each puzzle: the next of those for the [`classic`] ones, or else its own.
#[inline]
pub fn merged<'a, V: Outcome>(
    puzzles: impl Puzzles<'a>,
    mut classic: impl Iterator<Item = impl Outcome>,
    of_variant: impl Fn(&'a Variant) -> V,
) -> impl Iterator<Item = impl Outcome> {
    puzzles.map_while(move |puzzle| match puzzle.variant() {
        None => classic.next().map(Either::Classic),
        Some(variant) => Some(Either::Variant(Box::new(of_variant(variant)))),
    })
}

impl<C: Outcome, V: Outcome> Outcome for Either<C, V> {
    #[inline]
    fn tell(&self, audience: &mut impl Audience) {
        match self {
            Self::Classic(outcome) => outcome.tell(audience),
            Self::Variant(outcome) => outcome.tell(audience),
        }
    }

    #[inline]
    fn remark(&self, hear: &mut impl FnMut(Remark)) {
        match self {
            Self::Classic(outcome) => outcome.remark(hear),
            Self::Variant(outcome) => outcome.remark(hear),
        }
    }
}

/// An outcome that has been worked out whole: its JSON fields, its words and its remarks.
#[derive(Serialize)]
pub struct Answer<F> {
    #[serde(flatten)]
    fields: F,
    #[serde(skip)]
    told: Told,
    #[serde(skip)]
    remarks: Vec<Remark>,
}

enum Told {
    Nothing,
    Words(Height, String),
    /// Words that follow the puzzle's place.
    Placed(Height, String),
    /// The bytes of a picture.
    File(Vec<u8>),
    Grid(Box<Variant>),
    /// A grid that is written only where each puzzle must have a line.
    Filler(Box<Variant>),
}

impl<F: Serialize> Outcome for Answer<F> {
    fn tell(&self, audience: &mut impl Audience) {
        match &self.told {
            Told::Words(height, words) | Told::Placed(height, words) => {
                audience.begin(*height);
                if matches!(self.told, Told::Placed(..)) {
                    audience.place();
                }
                audience.write(words);
            }
            Told::File(bytes) => audience.write(bytes),
            Told::Grid(grid) => audience.variant(grid),
            Told::Filler(grid) if audience.keeps_lines() => audience.variant(grid),
            Told::Filler(_) | Told::Nothing => {}
        }
    }

    fn remark(&self, hear: &mut impl FnMut(Remark)) {
        self.remarks.iter().cloned().for_each(hear);
    }
}

pub fn show(puzzle: &Variant) -> impl Outcome + use<> {
    #[derive(Serialize)]
    struct Fields {
        puzzle: Values,
        #[serde(skip_serializing_if = "Option::is_none")]
        givens: Option<Values>,
    }
    let givens = (!puzzle.entries.is_empty()).then(|| puzzle.givens());
    let fields = Fields { puzzle: puzzle.values.clone(), givens };
    Answer { fields, told: Told::Grid(Box::new(puzzle.clone())), remarks: Vec::new() }
}

fn deadline(timeout: Option<Duration>) -> Option<Instant> {
    Instant::now().checked_add(timeout?)
}

fn search(puzzle: &Variant, deadline: Option<Instant>) -> Search {
    let mut search = Search::new(puzzle);
    search.deadline = deadline;
    search
}

/// A solution, and how many there are. That is not known if the deadline came first.
fn first_solution(
    puzzle: &Variant,
    deadline: Option<Instant>,
) -> (Option<Values>, Option<HowMany>) {
    let mut search = search(puzzle, deadline);
    let (first, more) = (search.next(), search.count_to(1));
    let how_many =
        [HowMany::None, HowMany::One, HowMany::Many][usize::from(first.is_some()) + more as usize];
    if search.was_cut_short { (None, None) } else { (first, Some(how_many)) }
}

/// Why a puzzle has no solution.
fn unsolvable(puzzle: &Variant) -> String {
    puzzle
        .broken()
        .first()
        .map_or("no solution".to_owned(), |broken| format!("no solution: {broken}"))
}
