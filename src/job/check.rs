//! Whether a grid is right.

use serde::{Serialize, Serializer};

use super::{Audience, BULK, Job, OUT_OF_TIME, Outcome, Puzzles, Remark, TRY_WHY, why};
use crate::check::{Improper, State};
use crate::engine::{self, Diagnosis, Faults, Mistakes, OutOfTime, Timeout};
use crate::format::{AnyPuzzle, Original};
use crate::render::ascii;
use crate::search::HowMany;
use crate::variant::{Spots, Values};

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
    /// How long one puzzle may take.
    pub timeout: Timeout,
}

const NO_GIVENS: &str = "this format cannot tell givens from entries; name the original puzzle with --givens FILE, or save the game in the hodoku format";

#[derive(Serialize)]
#[serde(untagged)]
enum Checked<'a> {
    Done(Report<'a>),
    Unfit { error: &'static str },
}

struct Report<'a> {
    puzzle: &'a AnyPuzzle,
    status: State,
    faults: Faults,
    /// This is not known if the timeout came first.
    solutions: Option<HowMany>,
    marking: Option<Box<Marking>>,
    diagnosis: Option<Box<Diagnosis>>,
    timed_out: bool,
    passes: bool,
}

/// How a player's position compares with the solution of its givens.
#[derive(Serialize)]
struct Marking {
    mistakes: Spots,
    #[serde(flatten)]
    kinds: Mistakes,
    givens_solutions: HowMany,
    #[serde(skip)]
    improper: Option<Improper>,
}

impl Job for Check {
    fn run<'a>(&'a self, puzzles: impl Puzzles<'a>) -> impl Iterator<Item = impl Outcome> {
        let counted = engine::how_many(puzzles.clone(), self.timeout);
        puzzles.zip(counted).map(|(puzzle, solutions)| self.outcome(puzzle, solutions.ok()))
    }

    fn batch_size(&self) -> usize {
        if self.why { 1 } else { BULK }
    }
}

impl Check {
    #[inline]
    fn outcome<'a>(&self, puzzle: &'a AnyPuzzle, solutions: Option<HowMany>) -> Checked<'a> {
        let faults = engine::faults(puzzle, solutions > Some(HowMany::None));
        let status = match (faults.is_empty(), puzzle.is_full()) {
            (false, _) => State::Invalid,
            (true, true) => State::Solved,
            (true, false) => State::Incomplete,
        };
        let passes = solutions.is_some_and(|solutions| self.accepts(status, solutions));
        let timed_out = solutions.is_none();
        let mut report = Report {
            puzzle,
            status,
            faults,
            solutions,
            marking: None,
            diagnosis: None,
            timed_out,
            passes,
        };

        if self.mistakes {
            let Some(givens) = givens_of(puzzle) else {
                return Checked::Unfit { error: NO_GIVENS };
            };
            let marking =
                report.in_time(engine::mistakes(puzzle, &givens, self.timeout)).map(Marking::new);
            report.passes &= marking
                .as_ref()
                .is_some_and(|marking| marking.improper.is_none() && marking.mistakes.is_empty());
            report.marking = marking.map(Box::new);
        }

        if let (true, Some(solutions)) = (self.why, solutions) {
            report.diagnosis =
                report.in_time(engine::diagnose(puzzle, solutions, self.timeout)).map(Box::new);
        }

        Checked::Done(report)
    }

    #[inline]
    fn accepts(&self, status: State, solutions: HowMany) -> bool {
        status != State::Invalid
            && (status == State::Solved || !self.solved)
            && (solutions == HowMany::One || !(self.unique || self.why))
    }
}

/// The givens of a puzzle whose source tells those from entries, whether or not it has any entry.
fn givens_of(puzzle: &AnyPuzzle) -> Option<Values> {
    let would_show_entries =
        puzzle.states_its_rules() || puzzle.sighting().is_some() && !puzzle.is_full();
    puzzle.givens().or_else(|| would_show_entries.then(|| puzzle.values()))
}

impl Report<'_> {
    fn in_time<T>(&mut self, result: Result<T, OutOfTime>) -> Option<T> {
        self.timed_out |= result.is_err();
        result.ok()
    }
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            status: State,
            rows: bool,
            columns: bool,
            boxes: bool,
            #[serde(flatten)]
            faults: &'a Faults,
            solutions: Option<HowMany>,
            #[serde(flatten)]
            marking: Option<&'a Marking>,
            #[serde(flatten)]
            why: Option<why::Fields<'a>>,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            timed_out: bool,
        }

        let [rows, columns, boxes] = self.faults.houses_hold();
        Fields {
            status: self.status,
            rows,
            columns,
            boxes,
            faults: &self.faults,
            solutions: self.solutions,
            marking: self.marking.as_deref(),
            why: self.diagnosis.as_deref().map(why::Fields),
            timed_out: self.timed_out,
        }
        .serialize(serializer)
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

    fn tell(&self, audience: &mut impl Audience, puzzle: &AnyPuzzle) {
        let has_no_entries = puzzle.givens().is_none() && self.mistakes.is_empty();
        match self.improper {
            Some(improper) => audience.write(format!("  {improper}\n")),
            None if has_no_entries => {
                audience.write("  no entries were found, so there are no mistakes\n")
            }
            None => audience.write(format!("  {}\n", self.kinds)),
        }
        if audience.is_watching() && !self.mistakes.is_empty() {
            audience.write(ascii::marked(&puzzle.position(), self.mistakes, audience.ink()));
        }
    }
}

impl Outcome for Checked<'_> {
    /// The line is pieced together by hand, since this runs millions of times.
    #[inline]
    fn tell(&self, audience: &mut impl Audience) {
        let Self::Done(report) = self else { return };
        audience.place();
        audience.write(summary(report.status, report.solutions));
        report.faults.tell(|text| audience.write(text));
        if let Some(marking) = &report.marking {
            marking.tell(audience, report.puzzle);
        }
        if let Some(diagnosis) = &report.diagnosis {
            why::tell(audience, diagnosis);
        }
    }

    #[inline]
    fn remark(&self, hear: &mut impl FnMut(Remark)) {
        let Self::Done(report) = self else { return hear(Remark::Unfit(NO_GIVENS.to_owned())) };
        if let Some(fault) =
            report.puzzle.original().and_then(|original| solution_fault(report.puzzle, original))
        {
            hear(Remark::Warning(format!("the stated solution {fault}")));
        }

        let is_marked = report.marking.as_ref().is_some_and(|marking| marking.improper.is_none());
        if report.timed_out {
            hear(Remark::Refused(OUT_OF_TIME.to_owned()));
        } else if report.solutions != Some(HowMany::One) && report.diagnosis.is_none() && !is_marked
        {
            hear(TRY_WHY);
        }

        if !report.passes {
            hear(Remark::Failed);
        }
    }
}

/// What follows a puzzle's place in its first line.
#[inline]
const fn summary(status: State, solutions: Option<HowMany>) -> &'static str {
    match (status, solutions) {
        (State::Invalid, _) => ": invalid",
        (State::Solved, _) => ": solved",
        (State::Incomplete, None) => ": incomplete",
        (State::Incomplete, Some(HowMany::None)) => ": incomplete, no solution",
        (State::Incomplete, Some(HowMany::One)) => ": incomplete, one solution",
        (State::Incomplete, Some(HowMany::Many)) => ": incomplete, several solutions",
    }
}

/// What is wrong with the solution that a record states, if anything.
fn solution_fault(puzzle: &AnyPuzzle, original: &Original) -> Option<&'static str> {
    match original.solution() {
        None => original.states_solution().then_some("cannot be read as a grid"),
        Some(stated) if engine::is_solved_by(puzzle, stated) => None,
        Some(stated) if !stated.is_full() => Some("has blank cells"),
        Some(stated) if !stated.extends(&puzzle.values()) => Some("changes a given"),
        Some(_) => Some("breaks a rule"),
    }
}
