//! What `explain`, `hint` and `rate` share: checking a position, and printing its steps.

use std::time::Duration;

use clap::{Args, ValueEnum};
use serde::ser::{Serialize, SerializeStruct, Serializer};
use sudoku::grid::{CellSet, Digits, Grid};
use sudoku::logic::{Path, Step};
use sudoku::render::{Focus, Reveal, ascii, sentence};
use sudoku::solve::{Obstacle, OutOfTime, Solver};

use crate::args;
use crate::output::page::{Located, Page};
use crate::terminal::paragraph;

#[derive(Args, Default)]
pub struct Limit {
    /// Give up on a puzzle after this long, and go on to the next
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    pub timeout: Option<Duration>,
}

#[derive(Args, Default)]
pub struct Teaching {
    /// Which steps to choose
    #[arg(long, value_name = "NAME", default_value = "clearest")]
    path: PathName,

    /// Print the proofs inside a nested chain, which are otherwise a line each
    #[arg(long)]
    full: bool,

    #[command(flatten)]
    pub limit: Limit,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum PathName {
    /// The least to read, with no later technique than the puzzle needs
    #[default]
    Clearest,
    /// The fewest steps, with anything up to forcing chains
    Shortest,
    /// Always the easiest step on the rating scale
    Easiest,
}

/// A step in JSON.
#[derive(serde::Serialize)]
pub struct StepInWords<'a> {
    #[serde(flatten)]
    step: &'a Step,
    text: String,
}

impl Teaching {
    pub const fn path(&self) -> Path {
        match self.path {
            PathName::Clearest => Path::Clearest,
            PathName::Shortest => Path::Shortest,
            PathName::Easiest => Path::Easiest,
        }
    }

    pub fn text(&self, step: &Step, reveal: Reveal) -> String {
        if self.full && reveal == Reveal::All {
            sentence::in_full(step)
        } else {
            sentence::describe(step, reveal)
        }
    }

    pub fn with_text<'a>(&self, step: &'a Step) -> StepInWords<'a> {
        StepInWords { step, text: self.text(step, Reveal::All) }
    }

    /// A step in words after a label, with its technique and difficulty unless it is a single or is
    /// kept back.
    pub fn in_words(&self, label: &str, step: &Step, reveal: Reveal) -> String {
        let text = self.text(step, reveal);
        if step.technique.is_single() || reveal < Reveal::All {
            paragraph(label, &text)
        } else {
            paragraph(label, &format!("{} ({}): {text}", step.technique, step.difficulty))
        }
    }
}

/// The solver for a puzzle, whose entries are checked against `givens`, or else its own where it
/// has them.
pub fn solver(located: Located, givens: Option<&Digits>) -> Result<Solver, Obstacle> {
    match givens.or(located.puzzle.givens()) {
        Some(givens) => Solver::with_givens(located.puzzle.grid(), givens),
        None => Solver::new(located.puzzle.grid()),
    }
}

/// Why a position has no steps or no rating.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Blocked {
    #[error(transparent)]
    Obstacle(#[from] Obstacle),
    #[error("not finished within the --timeout")]
    OutOfTime,
}

impl From<OutOfTime> for Blocked {
    fn from(_: OutOfTime) -> Self {
        Self::OutOfTime
    }
}

impl Serialize for Blocked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mistakes = if let Self::Obstacle(Obstacle::Mistakes(mistakes)) = self {
            mistakes.cells()
        } else {
            CellSet::EMPTY
        };
        let mut fields = serializer.serialize_struct("Blocked", 2)?;
        fields.serialize_field("reason", &self.to_string())?;
        fields.serialize_field("mistakes", &mistakes)?;
        fields.end()
    }
}

/// Prints the pencil marks with a step marked on them.
pub fn print_board(page: &mut Page, grid: &Grid, step: &Step, reveal: Reveal) {
    page.push(ascii::step(grid, &Focus::of(step, grid, reveal), page.look.ink));
}
