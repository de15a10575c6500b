//! A puzzle's solution, or a list of them.

use std::cell::Cell;
use std::ops::ControlFlow;

use serde::ser::{Serialize, SerializeSeq, Serializer};

use super::variant::{self, classic, merged};
use super::{Audience, BULK, Job, Outcome, Puzzles, Remark, TRY_WHY};
use crate::collection;
use crate::format::Puzzle;
use crate::grid::{Digits, Grid};
use crate::search::{self, HowMany, Solutions};
use crate::solve::{self, Obstacle};

/// Finds a solution, as `sudoku solve` does.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Solve {
    /// Whether several solutions are as bad as none.
    pub unique: bool,
    /// Whether to use the techniques alone, and give the position where they run out.
    pub no_guess: bool,
    /// How long the search for one variant may take. A classic puzzle never takes long.
    pub timeout: Option<std::time::Duration>,
}

struct Solved<'a> {
    puzzle: &'a Puzzle,
    solutions: HowMany,
    solution: Option<Digits>,
    /// The position where the techniques ran out.
    reached: Option<Box<Grid>>,
}

impl Job for Solve {
    fn run<'a>(&'a self, puzzles: impl Puzzles<'a>) -> impl Iterator<Item = impl Outcome> {
        let solved = classic(puzzles.clone()).zip(collection::solve(classic(puzzles.clone())));
        let outcomes = solved.map(|(puzzle, solutions)| self.outcome(puzzle, solutions));
        merged(puzzles, outcomes, |puzzle| variant::solve(self, puzzle))
    }

    fn batch_size(&self) -> usize {
        if self.no_guess { 1 } else { BULK }
    }
}

impl Solve {
    #[inline]
    fn outcome<'a>(&self, puzzle: &'a Puzzle, solutions: Solutions) -> Solved<'a> {
        let solution = if self.unique { solutions.unique() } else { solutions.any() }.copied();
        let solved = Solved { puzzle, solutions: solutions.into(), solution, reached: None };
        if !self.no_guess || solution.is_none() {
            return solved;
        }
        let reached = solve::without_guessing(&puzzle.grid()).ok();
        let solution = reached.as_ref().map(|grid| *grid.digits()).filter(Digits::is_full);
        Solved { solution, reached: reached.filter(|_| solution.is_none()).map(Box::new), ..solved }
    }
}

#[inline]
fn tell_grid(audience: &mut impl Audience, puzzle: &Puzzle, digits: &Digits) {
    audience.grid(digits, || Grid::new(*digits, puzzle.given_cells()));
}

impl Outcome for Solved<'_> {
    #[inline]
    fn tell(&self, audience: &mut impl Audience) {
        match (&self.solution, &self.reached) {
            (Some(solution), _) => tell_grid(audience, self.puzzle, solution),
            (None, Some(reached)) => audience.grid(reached.digits(), || (**reached).clone()),
            // The puzzle passes through, so that line n stays puzzle n.
            _ if audience.keeps_lines() => tell_grid(audience, self.puzzle, self.puzzle.digits()),
            _ => {}
        }
    }

    #[inline]
    fn remark(&self, hear: &mut impl FnMut(Remark)) {
        if self.solutions != HowMany::One || self.solution.is_none() {
            self.complain(hear);
        }
    }
}

impl Solved<'_> {
    #[cold]
    fn complain(&self, hear: &mut impl FnMut(Remark)) {
        let is_open = self.solutions == HowMany::Many;
        if let Some(reached) = &self.reached {
            let left = 81 - reached.digits().count();
            let reason = if is_open { ": the puzzle has several solutions" } else { "" };
            return hear(Remark::Refused(format!(
                "the techniques run out with {left} cells to go{reason}"
            )));
        }
        hear(match self.solution {
            Some(_) => Remark::Warning("several solutions; this is one of them".to_owned()),
            None if is_open => Remark::Refused("several solutions".to_owned()),
            None => Remark::Refused(Obstacle::of_unsolvable(&self.puzzle.grid()).to_string()),
        });
        hear(TRY_WHY);
    }
}

impl Serialize for Solved<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Fields<'a> {
            puzzle: &'a Digits,
            solution: &'a Option<Digits>,
            solutions: HowMany,
            #[serde(skip_serializing_if = "Option::is_none")]
            position: Option<&'a Digits>,
        }
        let Self { puzzle, solution, solutions, reached } = self;
        let position = reached.as_ref().map(|grid| grid.digits());
        Fields { puzzle: puzzle.digits(), solution, solutions: *solutions, position }
            .serialize(serializer)
    }
}

/// Finds the digits that some solution puts in each cell, as `sudoku solve --candidates` does.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Candidates {
    /// How long one puzzle may take.
    pub timeout: Option<std::time::Duration>,
}

impl Job for Candidates {
    fn run<'a>(&'a self, puzzles: impl Puzzles<'a>) -> impl Iterator<Item = impl Outcome> {
        puzzles.map(|puzzle| match puzzle.variant() {
            Some(own) => variant::candidates(own, self.timeout),
            None => variant::candidates(&puzzle.position(), self.timeout),
        })
    }

    fn batch_size(&self) -> usize {
        1
    }
}

/// Lists solutions, as `sudoku solve --all` does. They are found as they are told or serialized, so
/// a list may be longer than memory.
#[derive(Clone, Debug)]
pub struct List {
    limit: usize,
    /// How long the search for one variant may take. A classic puzzle never takes long.
    pub timeout: Option<std::time::Duration>,
}

impl List {
    /// A list that stops at `limit`.
    pub const fn up_to(limit: usize) -> Self {
        Self { limit, timeout: None }
    }
}

#[derive(serde::Serialize)]
struct Listed<'a> {
    #[serde(flatten)]
    first: Solved<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    all: Option<All<'a>>,
}

struct All<'a> {
    puzzle: &'a Puzzle,
    limit: usize,
    is_cut_short: Cell<bool>,
}

impl Job for List {
    fn run<'a>(&'a self, puzzles: impl Puzzles<'a>) -> impl Iterator<Item = impl Outcome> {
        let solved = classic(puzzles.clone()).zip(collection::solve(classic(puzzles.clone())));
        let outcomes = solved.map(|(puzzle, solutions)| {
            let all = All { puzzle, limit: self.limit, is_cut_short: Cell::new(false) };
            Listed {
                first: Solve::default().outcome(puzzle, solutions),
                all: solutions.any().map(|_| all),
            }
        });
        merged(puzzles, outcomes, |puzzle| variant::list(puzzle, self.limit, self.timeout))
    }
}

impl Outcome for Listed<'_> {
    fn tell(&self, audience: &mut impl Audience) {
        let Some(all) = &self.all else { return self.first.tell(audience) };
        let _ = all.try_each(|solution| {
            tell_grid(audience, all.puzzle, &solution);
            if audience.has_left() { Err(()) } else { Ok(()) }
        });
    }

    fn remark(&self, hear: &mut impl FnMut(Remark)) {
        match &self.all {
            None => self.first.remark(hear),
            Some(all) if all.is_cut_short.get() => {
                hear(Remark::Warning(format!(
                    "there are more solutions than the --limit of {}",
                    all.limit
                )));
            }
            Some(_) => {}
        }
    }
}

impl All<'_> {
    fn try_each<E>(&self, mut visit: impl FnMut(Digits) -> Result<(), E>) -> Result<(), E> {
        let (mut listed, mut outcome) = (0, Ok(()));
        search::for_each_solution(&self.puzzle.grid(), |solution| {
            if listed == self.limit {
                self.is_cut_short.set(true);
                return ControlFlow::Break(());
            }
            (listed, outcome) = (listed + 1, visit(solution));
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        outcome
    }
}

impl Serialize for All<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut solutions = serializer.serialize_seq(None)?;
        self.try_each(|solution| solutions.serialize_element(&solution))?;
        solutions.end()
    }
}
