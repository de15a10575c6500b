//! The steps from a position that has been shown to have a solution.

use std::time::{Duration, Instant};

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::judge::widened;
use super::solve::{first_two, search_of, within_marks};
use super::{
    Mistakes, NoSolution, OutOfTime, Proof, Rating, Reason, Step, Timeout, deadline, mistakes,
    why_unsolvable,
};
use crate::format::AnyPuzzle;
use crate::grid::{Candidate, Digit};
use crate::logic::{self, Level, Opening, Path, Technique, Token};
use crate::search::HowMany;
use crate::solve::{self, Obstacle, Solver};
use crate::variant::teach::{self, Goal, Pencil, Reach, Teacher};
use crate::variant::{Spot, Spots, Values, Variant, mark};

/// What a stuck player wants to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Which digit goes in a cell.
    Fill(Spot),
    /// Why a digit, counted from 1, does not go in a cell.
    RuleOut(Spot, u8),
}

/// Why a position has no steps or no rating. It serializes as its `reason` and its `mistakes`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Blocked {
    /// The player has gone wrong.
    #[error("{0}")]
    Mistakes(Mistakes),
    /// It has no solution, and no entry is to blame.
    #[error("{0}")]
    NoSolution(NoSolution),
    /// It has several, and so no hardest step.
    #[error("several solutions, so no rating")]
    SeveralSolutions,
    /// The timeout came first.
    #[error("not finished within the --timeout")]
    OutOfTime,
    /// The digit with this name was to be ruled out of a cell, and a solution has it there.
    #[error("{1} cannot be ruled out of {0}: a solution has it there")]
    Right(Spot, String),
    /// The question names something that the puzzle lacks, as this says.
    #[error("{0}")]
    Unfit(String),
}

impl Blocked {
    /// The cells to look at.
    pub fn cells(&self) -> Spots {
        match self {
            Self::Mistakes(mistakes) => mistakes.cells(),
            Self::NoSolution(cause) => cause.cells,
            _ => Spots::EMPTY,
        }
    }
}

impl From<OutOfTime> for Blocked {
    fn from(_: OutOfTime) -> Self {
        Self::OutOfTime
    }
}

impl From<Obstacle> for Blocked {
    fn from(obstacle: Obstacle) -> Self {
        match obstacle {
            Obstacle::Mistakes(mistakes) => Self::Mistakes(widened(mistakes)),
            other => Self::NoSolution(other.into()),
        }
    }
}

impl Serialize for Blocked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mistakes =
            if let Self::Mistakes(mistakes) = self { mistakes.cells() } else { Spots::EMPTY };
        let mut fields = serializer.serialize_struct("Blocked", 3)?;
        fields.serialize_field("reason", &self.to_string())?;
        fields.serialize_field("mistakes", &mistakes)?;
        if *self == Self::OutOfTime {
            fields.serialize_field("timed_out", &true)?;
        }
        fields.end()
    }
}

/// A position of any puzzle that has a solution within its pencil marks, and so can be taught.
#[derive(Clone, Debug)]
pub struct Tutor {
    core: Core,
    solution: Values,
    is_unique: bool,
}

#[derive(Clone, Debug)]
enum Core {
    Classic(Box<Solver>),
    General { position: Box<Variant>, deadline: Option<Instant> },
}

impl Tutor {
    /// Checks a position. If it has entries, they are checked against its givens before anything else.
    pub fn new(puzzle: &AnyPuzzle, timeout: Timeout) -> Result<Self, Blocked> {
        let Some(classic) = puzzle.classic() else { return Self::of_variant(puzzle, timeout) };
        if timeout.is_some() && classic.has_marks() {
            // The solver's own search would not stop in time.
            within_marks(puzzle, timeout)?;
        }
        let solver = match classic.givens() {
            Some(givens) => Solver::with_givens(classic.grid(), givens)?,
            None => Solver::new(classic.grid())?,
        };
        Ok(Self {
            solution: solver.solution().into(),
            is_unique: solver.is_unique(),
            core: Core::Classic(Box::new(solver.with_timeout(timeout))),
        })
    }

    /// The same, but going on from a picture's notes where those are all the candidates that the player has
    /// left. They are taken to be so if nearly every blank cell has notes, with its own digit among them.
    pub fn from_notes(puzzle: &AnyPuzzle, timeout: Timeout) -> Result<Self, Blocked> {
        /// One cell in so many may have notes that are unclear, or that lack its digit.
        const ONE_IN: usize = 8;
        let tutor = Self::new(puzzle, timeout)?;
        if puzzle.sighting().is_none() || !tutor.is_unique {
            return Ok(tutor);
        }

        let mut position = puzzle.position().into_owned();
        let mut sound = std::mem::take(&mut position.pencilling.notes);
        sound.retain(|&cell, marks| *marks & mark(tutor.solution.get(cell)) != 0);
        let blanks = position.size().pow(2) - position.values.count();
        if sound.is_empty() || ONE_IN * (blanks - sound.len()) > blanks {
            return Ok(tutor);
        }
        position.pencilling.candidates = sound;
        Self::new(&puzzle.at(position), timeout)
    }

    fn of_variant(puzzle: &AnyPuzzle, timeout: Timeout) -> Result<Self, Blocked> {
        let deadline = deadline(timeout);
        let position = Box::new(puzzle.position().into_owned());
        let found = first_two(&position, deadline)?;

        let givens = puzzle.givens().unwrap_or_else(|| puzzle.values());
        let may_be_wrong = found.first.is_none() || !position.values.extends(&givens);
        if may_be_wrong
            && (givens != position.values || puzzle.has_marks())
            && let Ok(mistakes) = mistakes(puzzle, &givens, timeout)?
        {
            return Err(Blocked::Mistakes(mistakes));
        }
        let solution = found.first.ok_or_else(|| Blocked::NoSolution(why_unsolvable(puzzle)))?;
        Ok(Self {
            core: Core::General { position, deadline },
            solution,
            is_unique: found.how_many == HowMany::One,
        })
    }

    /// Goes on for as long as a token is held, in place of its timeout.
    pub fn while_held(mut self, token: &Token) -> Self {
        /// The general core watches no token, and so stops after this long.
        const LONGEST: Timeout = Some(Duration::from_secs(60));
        self.core = match self.core {
            Core::Classic(solver) => {
                Core::Classic(Box::new(solver.with_timeout(None).while_held(token)))
            }
            Core::General { position, .. } => {
                Core::General { position, deadline: deadline(LONGEST) }
            }
        };
        self
    }

    /// The solution that the steps lead to.
    pub const fn solution(&self) -> &Values {
        &self.solution
    }

    /// Whether that is the only one.
    pub const fn is_unique(&self) -> bool {
        self.is_unique
    }

    /// The steps to the solution along a path, by way of some techniques where the puzzle allows.
    pub fn explain(&self, path: Path, wanted: &[Technique]) -> Result<Vec<Step>, OutOfTime> {
        match &self.core {
            Core::Classic(solver) => {
                Ok(Step::in_turn(solver.grid(), solver.explain_by_way_of(path, wanted)?))
            }
            Core::General { position, deadline } => {
                self.steps_to(Goal::Solution, position, *deadline)
            }
        }
    }

    /// The steps along a path, up to and including the next placement.
    pub fn hint(&self, path: Path) -> Result<Vec<Step>, OutOfTime> {
        match &self.core {
            Core::Classic(solver) => Ok(Step::in_turn(solver.grid(), solver.hint_along(path)?)),
            Core::General { position, deadline } => {
                self.steps_to(Goal::NextDigit, position, *deadline)
            }
        }
    }

    /// A hint for someone who is practising a technique, which then comes before any but a single.
    pub fn hint_in_practice(&self, technique: Technique) -> Result<Vec<Step>, OutOfTime> {
        match &self.core {
            Core::Classic(solver) => {
                Ok(Step::in_turn(solver.grid(), solver.hint_in_practice(technique)?))
            }
            Core::General { .. } => self.hint(Path::Clearest),
        }
    }

    /// Every step in the position as it stands: those of some techniques, or of any if none is named.
    pub fn available(&self, only: &[Technique]) -> Result<Vec<Step>, OutOfTime> {
        match &self.core {
            Core::Classic(solver) => {
                let steps = solver.in_time(solver.logic().available(solver.grid(), only))?;
                Ok(steps
                    .into_iter()
                    .map(|step| Step(Proof::Classic(Box::new(solver.grid().clone()), step)))
                    .collect())
            }
            Core::General { position, .. } => {
                let mut steps = general(Teacher::new(position).available(&position.values));
                steps.retain(|step| {
                    only.is_empty() || only.iter().any(|&wanted| step.technique().is(wanted))
                });
                Ok(steps)
            }
        }
    }

    /// A short run of steps that settles an aim. It is empty if that has been done already.
    pub fn towards(&self, aim: Aim, path: Path) -> Result<Vec<Step>, Blocked> {
        let size = self.solution.size();
        let (Aim::Fill(cell) | Aim::RuleOut(cell, _)) = aim;
        let outside = || Blocked::Unfit(format!("a {size}x{size} grid has no {cell}"));
        let no_such_digit = || Blocked::Unfit(format!("a {size}x{size} grid has no such digit"));

        match &self.core {
            Core::Classic(solver) => {
                let cell = cell.cell().ok_or_else(outside)?;
                let (aim, name) = match aim {
                    Aim::Fill(_) => (logic::Aim::Fill(cell), String::new()),
                    Aim::RuleOut(_, digit) => {
                        let digit = Digit::new(digit).ok_or_else(no_such_digit)?;
                        (logic::Aim::RuleOut(Candidate { cell, digit }), digit.to_string())
                    }
                };
                let steps = solver.towards(aim, path)?.ok_or(Blocked::Right(cell.into(), name))?;
                Ok(Step::in_turn(solver.grid(), steps))
            }
            Core::General { .. } if !self.solution.has(cell) => Err(outside()),
            Core::General { position, deadline } => {
                let goal = match aim {
                    Aim::Fill(_) => Goal::Fill(cell),
                    Aim::RuleOut(_, digit) if !(1..=size).contains(&digit) => {
                        return Err(no_such_digit());
                    }
                    Aim::RuleOut(_, digit) => {
                        let mut search = search_of(position, *deadline);
                        search.start_with(cell, mark(digit));
                        if search.count_to(1) > 0 {
                            return Err(Blocked::Right(cell, position.symbols.name(digit)));
                        }
                        Goal::RuleOut(Pencil { cell, digit })
                    }
                };
                Ok(self.steps_to(goal, position, *deadline)?)
            }
        }
    }

    /// The rating, if there is exactly one solution.
    pub fn rating(&self) -> Result<Rating, Blocked> {
        match &self.core {
            Core::Classic(solver) => {
                Ok(solver.in_time(solver.rating())?.ok_or(Blocked::SeveralSolutions)?.into())
            }
            Core::General { .. } if !self.is_unique => Err(Blocked::SeveralSolutions),
            Core::General { position, deadline } => {
                let (teacher, path) = self.path_to(Goal::Solution, position, *deadline)?;
                let (level, technique) = teacher.hardest(&path).unzip();
                Ok(Rating {
                    difficulty: None,
                    level: level.unwrap_or(Level::Easy),
                    technique: technique.map(Reason::named),
                })
            }
        }
    }

    pub(super) fn level(&self) -> Result<Level, Blocked> {
        match &self.core {
            Core::Classic(solver) if self.is_unique => Ok(solver.logic().level(solver.grid())),
            _ => Ok(self.rating()?.level),
        }
    }

    pub(super) fn opening(&self) -> Result<Option<Opening>, OutOfTime> {
        match &self.core {
            Core::Classic(solver) => solver.in_time(solver.opening()),
            Core::General { .. } => Ok(None),
        }
    }

    /// The position that reasons alone reach from a puzzle that has a solution. It is full unless they run
    /// out, and then has its candidates.
    pub fn without_guessing(puzzle: &AnyPuzzle, timeout: Timeout) -> Result<AnyPuzzle, Blocked> {
        if let Some(classic) = puzzle.classic() {
            return Ok(puzzle.at_grid(solve::without_guessing(&classic.grid())?));
        }
        let deadline = deadline(timeout);
        let mut position = puzzle.position().into_owned();
        if puzzle.has_marks() && first_two(&position, deadline)?.first.is_none() {
            position = position.without_candidates();
        }
        let mut teacher = Teacher::new(&position);
        teacher.deadline = deadline;
        let path =
            teacher.path(&position.values, Reach::up_to(Level::Diabolical)).ok_or(OutOfTime)?;
        Ok(puzzle.at(path.end.position_of(&position)))
    }

    fn reach(&self, goal: Goal) -> Reach<'_> {
        Reach {
            solution: Some(&self.solution),
            has_rivals: !self.is_unique,
            goal,
            ..Reach::up_to(Level::Diabolical)
        }
    }

    fn path_to<'a>(
        &self,
        goal: Goal,
        position: &'a Variant,
        deadline: Option<Instant>,
    ) -> Result<(Teacher<'a>, teach::Path), OutOfTime> {
        let mut teacher = Teacher::new(position);
        teacher.deadline = deadline;
        let path = teacher.path(&position.values, self.reach(goal)).ok_or(OutOfTime)?;
        Ok((teacher, path))
    }

    fn steps_to(
        &self,
        goal: Goal,
        position: &Variant,
        deadline: Option<Instant>,
    ) -> Result<Vec<Step>, OutOfTime> {
        if goal == Goal::Solution {
            let mut teacher = Teacher::new(position);
            teacher.deadline = deadline;
            return teacher
                .shortest(&position.values, self.reach(goal))
                .map(general)
                .ok_or(OutOfTime);
        }
        let (teacher, path) = self.path_to(goal, position, deadline)?;
        Ok(general(teacher.steps(&path)))
    }
}

fn general(steps: Vec<teach::Step>) -> Vec<Step> {
    steps.into_iter().map(|step| Step(Proof::General(step))).collect()
}
