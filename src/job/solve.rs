//! A puzzle's solution, or a list of them.

use std::cell::Cell;
use std::ops::{ControlFlow, Deref};
use std::rc::Rc;

use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use super::{Audience, BULK, Height, Job, OUT_OF_TIME, Outcome, Puzzles, Remark, TRY_WHY};
use crate::engine::{self, Found, OutOfTime, Timeout, Tutor};
use crate::format::AnyPuzzle;
use crate::search::HowMany;
use crate::variant::{Marks, Values, digits};

/// Finds a solution, as `sudoku solve` does.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Solve {
    /// Whether several solutions are as bad as none.
    pub unique: bool,
    /// Whether to use the techniques alone, and give the position where they run out.
    pub no_guess: bool,
    /// How long one puzzle may take.
    pub timeout: Timeout,
}

/// What was found of one puzzle.
struct Answer {
    /// This is not known if the timeout came first.
    solutions: Option<HowMany>,
    solution: Option<Values>,
    /// The position where the techniques ran out.
    reached: Option<Box<AnyPuzzle>>,
}

/// A puzzle and its answer, which stays among those of its batch. To pass a solution along by value
/// takes a sixth as long as to find it.
struct Solved<'a> {
    puzzle: &'a AnyPuzzle,
    batch: Rc<Vec<Answer>>,
    place: usize,
}

impl Deref for Solved<'_> {
    type Target = Answer;

    #[inline]
    fn deref(&self) -> &Answer {
        &self.batch[self.place]
    }
}

impl Job for Solve {
    fn run<'a>(&'a self, puzzles: impl Puzzles<'a>) -> impl Iterator<Item = impl Outcome> {
        self.solve(puzzles)
    }

    fn batch_size(&self) -> usize {
        if self.no_guess { 1 } else { BULK }
    }
}

impl Solve {
    fn solve<'a, P: Puzzles<'a>>(
        &self,
        puzzles: P,
    ) -> impl Iterator<Item = Solved<'a>> + use<'a, P> {
        let mut answers = Vec::with_capacity(puzzles.size_hint().1.unwrap_or_default());
        for found in engine::solve(puzzles.clone(), self.timeout) {
            answers.push(match found {
                Ok(Found { how_many, first }) => {
                    Answer { solutions: Some(how_many), solution: first, reached: None }
                }
                Err(OutOfTime) => Answer { solutions: None, solution: None, reached: None },
            });
        }

        if self.unique || self.no_guess {
            for (puzzle, answer) in puzzles.clone().zip(&mut answers) {
                self.restrict(puzzle, answer);
            }
        }
        let batch = Rc::new(answers);
        puzzles.enumerate().map(move |(place, puzzle)| Solved {
            puzzle,
            batch: Rc::clone(&batch),
            place,
        })
    }

    /// Takes back a solution that is one of several or needs a guess, if such are not wanted.
    fn restrict(&self, puzzle: &AnyPuzzle, answer: &mut Answer) {
        if self.unique && answer.solutions != Some(HowMany::One) {
            answer.solution = None;
        }
        if self.no_guess && answer.solution.take().is_some() {
            match Tutor::without_guessing(puzzle, self.timeout) {
                Ok(reached) if reached.is_full() => answer.solution = Some(reached.values()),
                Ok(reached) => answer.reached = Some(Box::new(reached)),
                Err(_) => answer.solutions = None,
            }
        }
    }
}

impl Outcome for Solved<'_> {
    #[inline(always)]
    fn tell(&self, audience: &mut impl Audience) {
        match (&self.solution, &self.reached) {
            (Some(solution), _) => {
                audience.solution(solution, || self.puzzle.with_values(solution))
            }
            (None, Some(reached)) => audience.grid(&reached.values(), || (**reached).clone()),
            (None, None) => audience.no_grid(),
        }
    }

    #[inline]
    fn remark(&self, hear: &mut impl FnMut(Remark)) {
        if self.solutions != Some(HowMany::One) || self.solution.is_none() {
            self.complain(hear);
        }
    }
}

impl Solved<'_> {
    #[cold]
    fn complain(&self, hear: &mut impl FnMut(Remark)) {
        let Some(solutions) = self.solutions else {
            return hear(Remark::Refused(OUT_OF_TIME.to_owned()));
        };
        let is_open = solutions == HowMany::Many;
        if let Some(reached) = &self.reached {
            let left = reached.size().pow(2) - reached.values().count();
            let reason = if is_open { ": the puzzle has several solutions" } else { "" };
            return hear(Remark::Refused(format!(
                "the techniques run out with {left} cells to go{reason}"
            )));
        }

        hear(match self.solution {
            Some(_) => Remark::Warning("several solutions; this is one of them".to_owned()),
            None if is_open => Remark::Refused("several solutions".to_owned()),
            None => Remark::Refused(engine::why_unsolvable(self.puzzle).to_string()),
        });
        hear(TRY_WHY);
    }
}

impl Serialize for Solved<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Fields<'a> {
            puzzle: Values,
            solution: &'a Option<Values>,
            solutions: Option<HowMany>,
            #[serde(skip_serializing_if = "Option::is_none")]
            position: Option<Values>,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            timed_out: bool,
        }

        Fields {
            puzzle: self.puzzle.values(),
            solution: &self.solution,
            solutions: self.solutions,
            position: self.reached.as_deref().map(AnyPuzzle::values),
            timed_out: self.solutions.is_none(),
        }
        .serialize(serializer)
    }
}

/// Finds the digits that some solution puts in each cell, as `sudoku solve --candidates` does.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Candidates {
    /// How long one puzzle may take.
    pub timeout: Timeout,
}

struct Narrowed<'a> {
    puzzle: &'a AnyPuzzle,
    candidates: Option<Vec<Marks>>,
}

impl Job for Candidates {
    fn run<'a>(&'a self, puzzles: impl Puzzles<'a>) -> impl Iterator<Item = impl Outcome> {
        puzzles.map(|puzzle| Narrowed {
            puzzle,
            candidates: engine::candidates(puzzle, self.timeout).ok(),
        })
    }

    fn batch_size(&self) -> usize {
        1
    }
}

impl Narrowed<'_> {
    /// The most digits that any cell has.
    fn widest(&self) -> Option<usize> {
        self.candidates.as_ref()?.iter().map(|marks| marks.count_ones() as usize).max()
    }
}

impl Outcome for Narrowed<'_> {
    fn tell(&self, audience: &mut impl Audience) {
        let (Some(candidates), Some(widest @ 1..)) = (&self.candidates, self.widest()) else {
            return;
        };
        let symbols = self.puzzle.symbols();
        audience.begin(Height::Tall);
        for row in candidates.chunks(self.puzzle.size()) {
            let mut line = String::new();
            for &marks in row {
                let cell: String = digits(marks).map(|digit| symbols.character(digit)).collect();
                line += &format!("{cell:widest$} ");
            }
            audience.write(format!("{}\n", line.trim_end()));
        }
    }

    fn remark(&self, hear: &mut impl FnMut(Remark)) {
        match self.widest() {
            None => hear(Remark::Refused(OUT_OF_TIME.to_owned())),
            Some(0) => hear(Remark::Refused(engine::why_unsolvable(self.puzzle).to_string())),
            Some(_) => {}
        }
    }
}

impl Serialize for Narrowed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Fields {
            puzzle: Values,
            solutions: Option<HowMany>,
            candidates: Option<Vec<Vec<u8>>>,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            timed_out: bool,
        }

        let solutions = self.widest().map(|widest| match widest {
            0 => HowMany::None,
            1 => HowMany::One,
            _ => HowMany::Many,
        });
        let listed =
            |cells: &Vec<Marks>| cells.iter().map(|&marks| digits(marks).collect()).collect();
        let candidates = self.candidates.as_ref().map(listed);
        Fields {
            puzzle: self.puzzle.values(),
            solutions,
            candidates,
            timed_out: solutions.is_none(),
        }
        .serialize(serializer)
    }
}

/// Lists solutions, as `sudoku solve --all` does. They are found as they are told or serialized, so
/// a list may be longer than memory.
#[derive(Clone, Debug)]
pub struct List {
    limit: usize,
    /// How long one puzzle may take.
    pub timeout: Timeout,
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
    #[serde(flatten)]
    all: Option<All<'a>>,
}

struct All<'a> {
    job: &'a List,
    puzzle: &'a AnyPuzzle,
    ending: Cell<Ending>,
}

/// Why a list has stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Whole,
    AtTheLimit,
    OutOfTime,
}

impl Job for List {
    fn run<'a>(&'a self, puzzles: impl Puzzles<'a>) -> impl Iterator<Item = impl Outcome> {
        let solve = Solve { timeout: self.timeout, ..Solve::default() };
        solve.solve(puzzles).map(|first| {
            let puzzle = first.puzzle;
            let all = first.solution.is_some().then(|| All {
                job: self,
                puzzle,
                ending: Cell::new(Ending::Whole),
            });
            Listed { first, all }
        })
    }
}

impl Outcome for Listed<'_> {
    fn tell(&self, audience: &mut impl Audience) {
        let Some(all) = &self.all else { return self.first.tell(audience) };
        let _ = all.try_each(|solution| {
            audience.solution(&solution, || all.puzzle.with_values(&solution));
            if audience.has_left() { Err(()) } else { Ok(()) }
        });
    }

    fn remark(&self, hear: &mut impl FnMut(Remark)) {
        let Some(all) = &self.all else { return self.first.remark(hear) };
        match all.ending.get() {
            Ending::Whole => {}
            Ending::AtTheLimit => hear(Remark::Warning(format!(
                "there are more solutions than the --limit of {}",
                all.job.limit
            ))),
            Ending::OutOfTime => hear(Remark::Refused(OUT_OF_TIME.to_owned())),
        }
    }
}

impl All<'_> {
    fn try_each<E>(&self, mut visit: impl FnMut(Values) -> Result<(), E>) -> Result<(), E> {
        let mut listed = 0;
        let mut outcome = Ok(());
        let search = engine::for_each_solution(self.puzzle, self.job.timeout, |solution| {
            if listed == self.job.limit {
                self.ending.set(Ending::AtTheLimit);
                return ControlFlow::Break(());
            }
            listed += 1;
            outcome = visit(solution);
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });

        if search.is_err() {
            self.ending.set(Ending::OutOfTime);
        }
        outcome
    }
}

/// The members `all` and, if the list shows a need for it, `timed_out`.
impl Serialize for All<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut members = serializer.serialize_map(None)?;
        members.serialize_entry("all", &Solutions(self))?;
        if self.ending.get() == Ending::OutOfTime {
            members.serialize_entry("timed_out", &true)?;
        }
        members.end()
    }
}

struct Solutions<'a>(&'a All<'a>);

impl Serialize for Solutions<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut solutions = serializer.serialize_seq(None)?;
        self.0.try_each(|solution| solutions.serialize_element(&solution))?;
        solutions.end()
    }
}
