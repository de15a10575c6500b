//! What `explain`, `hint` and `rate` share: checking a position, and printing its steps.

use serde::Serialize;
use sudoku::grid::{CellSet, Digits, Grid};
use sudoku::logic::Step;
use sudoku::render::{Focus, Reveal, ascii, sentence};
use sudoku::solve::{Obstacle, Solver};

use crate::page::{Entry, Page};
use crate::terminal::paragraph;

/// The solver for a puzzle, whose entries are checked against `givens`, or else its own where it has them.
pub fn solver(entry: Entry, givens: Option<&Digits>) -> Result<Solver, Obstacle> {
    match givens.or(entry.puzzle.givens()) {
        Some(givens) => Solver::with_givens(entry.puzzle.grid(), givens),
        None => Solver::new(entry.puzzle.grid()),
    }
}

/// The JSON fields that say why a position has no steps or no rating.
#[derive(Serialize)]
pub struct Blocked {
    reason: String,
    mistakes: CellSet,
}

impl From<Obstacle> for Blocked {
    fn from(obstacle: Obstacle) -> Self {
        let mistakes = if let Obstacle::Mistakes(mistakes) = obstacle { mistakes.cells() } else { CellSet::EMPTY };
        Self { reason: obstacle.to_string(), mistakes }
    }
}

/// A step in JSON.
#[derive(Serialize)]
pub struct Told<'a> {
    #[serde(flatten)]
    step: &'a Step,
    text: String,
}

impl<'a> From<&'a Step> for Told<'a> {
    fn from(step: &'a Step) -> Self {
        Self { step, text: sentence::describe(step, Reveal::All) }
    }
}

/// A step in words after a label, with its technique and difficulty unless it is a single or is kept back.
pub fn in_words(label: &str, step: &Step, reveal: Reveal) -> String {
    let text = sentence::describe(step, reveal);
    if step.technique.is_single() || reveal < Reveal::All {
        paragraph(label, &text)
    } else {
        paragraph(label, &format!("{} ({}): {text}", step.technique, step.difficulty))
    }
}

/// Prints the pencil marks with a step marked on them.
pub fn print_board(page: &mut Page, grid: &Grid, step: &Step, reveal: Reveal) {
    page.push(ascii::step(grid, &Focus::of(step, grid, reveal), page.look.ink));
}
