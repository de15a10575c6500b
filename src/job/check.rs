//! Whether a grid is right.

use serde::Serialize;

use super::variant::{self, classic, merged};
use super::why::Why;
use super::{Audience, BULK, Job, Outcome, Puzzles, Remark, TRY_WHY};
use crate::check::{self, Improper, Mistakes, State, Verdict};
use crate::collection;
use crate::format::{Original, Puzzle};
use crate::grid::{CellSet, Digits};
use crate::render::ascii;
use crate::search::HowMany;

/// Checks a grid against the rules, as `sudoku check` does. With no field set, a grid passes if it
/// breaks none.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Check {
    /// Whether the grid must also be full.
    pub solved: bool,
    /// Whether there must be exactly one solution.
    pub unique: bool,
    /// Whether there must be exactly one solution, and any other number is to be explained.
    pub why: bool,
    /// Whether to name the entries that disagree with the solution of the givens.
    pub mistakes: bool,
    /// How long the search for one variant may take. A classic puzzle never takes long.
    pub timeout: Option<std::time::Duration>,
}

const NO_GIVENS: &str = "this format cannot tell givens from entries; name the original puzzle with --givens FILE, or save the game in the hodoku format";

#[derive(Serialize)]
#[serde(untagged)]
enum Checked<'a> {
    Done(Report<'a>),
    Unfit { error: &'static str },
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    verdict: Verdict,
    #[serde(flatten)]
    marking: Option<Box<Marking>>,
    #[serde(flatten)]
    why: Option<Box<Why>>,
    #[serde(skip)]
    puzzle: &'a Puzzle,
    #[serde(skip)]
    passes: bool,
}

/// How a player's position compares with the solution of its givens.
#[derive(Serialize)]
struct Marking {
    mistakes: CellSet,
    #[serde(flatten)]
    kinds: Mistakes,
    givens_solutions: HowMany,
    #[serde(skip)]
    improper: Option<Improper>,
}

impl Job for Check {
    fn run<'a>(&'a self, puzzles: impl Puzzles<'a>) -> impl Iterator<Item = impl Outcome> {
        let counted = classic(puzzles.clone()).zip(collection::how_many(classic(puzzles.clone())));
        let outcomes = counted.map(|(puzzle, solutions)| self.outcome(puzzle, solutions));
        merged(puzzles, outcomes, |puzzle| variant::check(self, puzzle))
    }

    fn batch_size(&self) -> usize {
        if self.why { 1 } else { BULK }
    }
}

impl Check {
    #[inline]
    fn outcome<'a>(&self, puzzle: &'a Puzzle, solutions: HowMany) -> Checked<'a> {
        let verdict = Verdict::new(puzzle.digits(), solutions);
        let marking = match puzzle.givens() {
            _ if !self.mistakes => None,
            Some(givens) => Some(Box::new(Marking::new(check::mistakes(givens, &puzzle.grid())))),
            None => return Checked::Unfit { error: NO_GIVENS },
        };
        let passes = self.accepts(verdict.status, solutions)
            && marking.as_ref().is_none_or(|own| own.improper.is_none() && own.mistakes.is_empty());
        let why = self.why.then(|| Box::new(Why::new(puzzle, solutions)));
        Checked::Done(Report { verdict, marking, why, puzzle, passes })
    }

    #[inline]
    pub(super) fn accepts(&self, status: State, solutions: HowMany) -> bool {
        status != State::Invalid
            && (status == State::Solved || !self.solved)
            && (solutions == HowMany::One || !(self.unique || self.why))
    }
}

impl Marking {
    fn new(marked: Result<Mistakes, Improper>) -> Self {
        let givens_solutions = match marked {
            Ok(_) => HowMany::One,
            Err(Improper::NoSolution) => HowMany::None,
            Err(Improper::SeveralSolutions) => HowMany::Many,
        };
        let kinds = marked.unwrap_or_default();
        Self { mistakes: kinds.cells(), kinds, givens_solutions, improper: marked.err() }
    }

    fn tell(&self, audience: &mut impl Audience, puzzle: &Puzzle) {
        match self.improper {
            Some(improper) => audience.write(format!("  {improper}\n")),
            None => audience.write(format!("  {}\n", self.kinds)),
        }
        if audience.is_watching() && !self.mistakes.is_empty() {
            audience.write(ascii::marked(&puzzle.grid(), self.mistakes, audience.ink()));
        }
    }
}

impl Outcome for Checked<'_> {
    /// The line is pieced together by hand, since this runs millions of times.
    #[inline]
    fn tell(&self, audience: &mut impl Audience) {
        let Self::Done(Report { verdict, marking, why, puzzle, .. }) = self else { return };
        audience.place();
        audience.write(summary(verdict.status, verdict.solutions));
        if verdict.status == State::Invalid {
            tell_conflicts(audience, verdict);
        } else {
            audience.write(" (rows ok, columns ok, boxes ok)\n");
        }
        if let Some(marking) = marking {
            marking.tell(audience, puzzle);
        }
        if let Some(why) = why {
            why.tell(audience, puzzle);
        }
    }

    #[inline]
    fn remark(&self, hear: &mut impl FnMut(Remark)) {
        let Self::Done(Report { verdict, marking, why, puzzle, passes }) = self else {
            return hear(Remark::Unfit(NO_GIVENS.to_owned()));
        };
        if let Some(fault) = puzzle.original().and_then(|own| solution_fault(puzzle.digits(), own))
        {
            hear(Remark::Warning(format!("the stated solution {fault}")));
        }
        let is_explained =
            why.is_some() || marking.as_ref().is_some_and(|own| own.improper.is_none());
        if verdict.solutions != HowMany::One && !is_explained {
            hear(TRY_WHY);
        }
        if !passes {
            hear(Remark::Failed);
        }
    }
}

/// What follows a puzzle's place in its first line.
#[inline]
pub(super) const fn summary(status: State, solutions: HowMany) -> &'static str {
    match (status, solutions) {
        (State::Invalid, _) => ": invalid",
        (State::Solved, _) => ": solved",
        (State::Incomplete, HowMany::None) => ": incomplete, no solution",
        (State::Incomplete, HowMany::One) => ": incomplete, one solution",
        (State::Incomplete, HowMany::Many) => ": incomplete, several solutions",
    }
}

fn tell_conflicts(audience: &mut impl Audience, verdict: &Verdict) {
    let [rows, columns, boxes] = [verdict.rows, verdict.columns, verdict.boxes]
        .map(|holds| if holds { "ok" } else { "FAIL" });
    audience.write(format!(" (rows {rows}, columns {columns}, boxes {boxes})\n"));
    for conflict in &verdict.conflicts {
        audience.write(format!("  {conflict}\n"));
    }
}

/// What is wrong with the solution that a record states, if anything.
fn solution_fault(puzzle: &Digits, original: &Original) -> Option<&'static str> {
    match original.solution() {
        None => original.states_solution().then_some("cannot be read as a grid"),
        Some(stated) if !stated.is_full() => Some("has blank cells"),
        Some(stated) if !stated.extends(puzzle) => Some("changes a given"),
        Some(stated) => (!check::conflicts(stated).is_empty()).then_some("breaks a rule"),
    }
}
