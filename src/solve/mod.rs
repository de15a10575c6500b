//! Logic first, with search as its fallback: explanations, hints and ratings.
//!
//! Search is asked one thing beforehand, whether the position has a solution and only one. Logic then
//! works without knowing the answer.

mod obstacle;

pub use obstacle::Obstacle;

use crate::check::{self, Mistakes};
use crate::grid::{Candidate, Cell, Digits, Grid};
use crate::logic::{Difficulty, Logic, Rating, Step, Technique};
use crate::search;

/// A position that has been shown to have a solution within its pencil marks.
#[derive(Clone, Debug)]
pub struct Solver {
    grid: Grid,
    solution: Digits,
    unique: bool,
}

impl Solver {
    /// Checks a position. If it has entries, they are checked against its givens before anything else.
    pub fn new(grid: Grid) -> Result<Self, Obstacle> {
        let givens = grid.digits().only_in(grid.givens());
        Self::with_givens(grid, &givens)
    }

    /// The same, for a position that may have lost or changed some of the `givens` it was played from.
    pub fn with_givens(grid: Grid, givens: &Digits) -> Result<Self, Obstacle> {
        let refuse =
            |mistakes: Mistakes| if mistakes.cells().is_empty() { Ok(()) } else { Err(Obstacle::Mistakes(mistakes)) };
        if givens != grid.digits() {
            check::mistakes(givens, &grid).map_or(Ok(()), refuse)?;
        }
        let solutions = search::solve(&grid);
        let &solution = solutions.any().ok_or_else(|| Obstacle::of_unsolvable(&grid))?;
        refuse(Mistakes::against(&solution, grid.digits(), &grid))?;
        Ok(Self { grid, solution, unique: solutions.unique().is_some() })
    }

    /// The position.
    pub const fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The solution that [`steps`](Self::steps) leads to.
    pub const fn solution(&self) -> &Digits {
        &self.solution
    }

    /// Whether that is the only one.
    pub const fn is_unique(&self) -> bool {
        self.unique
    }

    /// The techniques that are sound for this position.
    pub const fn logic(&self) -> Logic {
        if self.unique { Logic::PROPER } else { Logic::CAUTIOUS }
    }

    /// Every step to the solution. Where logic runs out, search supplies one digit and logic goes on.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let mut grid = self.grid.clone();
        let mut deductions = self.logic().steps(&grid);
        std::iter::from_fn(move || {
            let step = deductions.next().or_else(|| self.search_step(&grid))?;
            step.apply(&mut grid);
            if step.technique == Technique::Search {
                deductions = self.logic().steps(&grid);
            }
            Some(step)
        })
    }

    /// The steps up to and including the next placement. There are none for a finished grid.
    pub fn hint(&self) -> Vec<Step> {
        let mut hint = Vec::new();
        for step in self.steps() {
            let places = !step.placements.is_empty();
            hint.push(step);
            if places {
                break;
            }
        }
        hint
    }

    /// The rating, if there is exactly one solution. A puzzle beyond every technique rates as `search`.
    pub fn rating(&self) -> Option<Rating> {
        let beyond = Rating { difficulty: Difficulty::SEARCH, technique: Some(Technique::Search) };
        self.unique.then(|| Logic::PROPER.rate(&self.grid).unwrap_or(beyond))
    }

    /// The solution's digit for a cell with few candidates: one where solutions differ, if there is any.
    fn search_step(&self, grid: &Grid) -> Option<Step> {
        let mut blanks: Vec<Cell> = Cell::all().filter(|&cell| grid.digit(cell).is_none()).collect();
        blanks.sort_by_key(|&cell| grid.candidates(cell).len());
        let mut answers =
            blanks.into_iter().filter_map(|cell| Some(Candidate { cell, digit: self.solution.get(cell)? }));
        let has_alternative = |answer: &Candidate| {
            let mut without = grid.clone();
            without.eliminate(answer.cell, answer.digit);
            search::solve(&without).any().is_some_and(|other| other.get(answer.cell) != Some(answer.digit))
        };
        let choice = answers.clone().filter(|_| !self.unique).find(has_alternative);
        Some(Step::from_search(choice.or_else(|| answers.next())?, choice.is_some()))
    }
}
