//! What the jobs that show steps share: checking a position, and putting its steps in words.

use std::time::Duration;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::format::Puzzle;
use crate::grid::{Candidate, CellSet};
use crate::logic::{Path, Step};
use crate::render::sentence::Notation;
use crate::render::{Reveal, paragraph};
use crate::solve::{Obstacle, OutOfTime, Solver};

/// Which steps to show, and how.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Teaching {
    /// Which steps to choose.
    pub path: Path,
    /// Whether to give the proofs inside a nested chain, which are otherwise a line each.
    pub full: bool,
    /// How to write chains.
    pub notation: Notation,
    /// Whether to draw the pencil marks for the steps.
    pub boards: bool,
    /// How long one puzzle may take.
    pub timeout: Option<Duration>,
}

/// A step with its text, as JSON has it.
#[derive(serde::Serialize)]
pub struct StepInWords<'a> {
    #[serde(flatten)]
    step: &'a Step,
    text: String,
}

impl Teaching {
    pub(super) fn text(&self, step: &Step, reveal: Reveal) -> String {
        if self.full && reveal == Reveal::All {
            self.notation.in_full(step)
        } else {
            self.notation.describe(step, reveal)
        }
    }

    /// A step with its text, which serializes as a step of `sudoku explain` does.
    pub fn with_text<'a>(&self, step: &'a Step) -> impl Serialize + use<'a> {
        StepInWords { step, text: self.text(step, Reveal::All) }
    }

    /// A step as a paragraph after a label. It has its technique and difficulty, unless it is a
    /// single or those are kept back.
    pub(super) fn in_words(&self, label: &str, step: &Step, reveal: Reveal) -> String {
        let text = self.text(step, reveal);
        if step.technique.is_single() || reveal < Reveal::All {
            paragraph(label, &text)
        } else {
            paragraph(label, &format!("{} ({}): {text}", step.technique, step.difficulty))
        }
    }
}

/// The solver for a puzzle, whose entries have been checked against any givens that it has.
pub fn solver(puzzle: &Puzzle, timeout: Option<Duration>) -> Result<Solver, Obstacle> {
    let solver = match puzzle.givens() {
        Some(givens) => Solver::with_givens(puzzle.grid(), givens),
        None => Solver::new(puzzle.grid()),
    };
    Ok(solver?.with_timeout(timeout))
}

/// Why a position has no steps or no rating.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Blocked {
    #[error(transparent)]
    Obstacle(#[from] Obstacle),
    #[error("not finished within the --timeout")]
    OutOfTime,
    #[error("{} cannot be ruled out of {}: a solution has it there", .0.digit, .0.cell)]
    Right(Candidate),
}

impl From<OutOfTime> for Blocked {
    fn from(_: OutOfTime) -> Self {
        Self::OutOfTime
    }
}

impl Serialize for Blocked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mistakes = match self {
            Self::Obstacle(Obstacle::Mistakes(mistakes)) => mistakes.cells(),
            _ => CellSet::EMPTY,
        };
        let mut fields = serializer.serialize_struct("Blocked", 2)?;
        fields.serialize_field("reason", &self.to_string())?;
        fields.serialize_field("mistakes", &mistakes)?;
        fields.end()
    }
}
