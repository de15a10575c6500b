//! Logic first, with search as its fallback: explanations, hints and ratings.
//!
//! Search is asked one thing beforehand, whether the position has a solution and only one. Logic
//! then works without knowing the answer.
//!
//! ```
//! use sudoku::grid::Digits;
//! use sudoku::logic::Path;
//! use sudoku::solve::Solver;
//!
//! let puzzle: Digits = "..1.78......9..2..7.4.2.6......47..3.1.....8.5..86......3.8.7.5..2..5......31.4..".parse()?;
//! let solver = Solver::new(puzzle.into())?;
//! assert_eq!(solver.rating().unwrap().difficulty.to_string(), "3.2");
//! assert_eq!(solver.hint().len(), 1);
//! assert!(solver.explain(Path::Clearest)?.len() >= 54);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod obstacle;

use std::time::{Duration, Instant};

pub use obstacle::Obstacle;

use crate::check::{self, Mistakes};
use crate::grid::{Candidate, Cell, Digits, Grid, Order};
use crate::logic::{Aim, Logic, Opening, Path, Rating, Step, Technique, Token};
use crate::search::{self, Solutions};

/// The work was not finished within its [timeout](Solver::with_timeout).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not finished in time")]
#[non_exhaustive]
pub struct OutOfTime;

/// The position that the techniques alone reach, which is full unless they run out.
///
/// Where the digits settle the puzzle, its pencil marks are mere notes and may be wrong, so they
/// are set aside.
///
/// ```
/// use sudoku::grid::Digits;
/// use sudoku::solve::without_guessing;
///
/// let puzzle: Digits = "..1.78......9..2..7.4.2.6......47..3.1.....8.5..86......3.8.7.5..2..5......31.4..".parse()?;
/// assert!(without_guessing(&puzzle.into())?.digits().is_full());
/// assert_eq!(without_guessing(&Digits::EMPTY.into())?.digits().count(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn without_guessing(grid: &Grid) -> Result<Grid, Obstacle> {
    let unmarked = Grid::new(*grid.digits(), grid.givens());
    let are_notes = grid.has_marks() && search::solve(&unmarked).unique().is_some();
    let mut reached = if are_notes { unmarked } else { grid.clone() };
    let logic = match search::solve(&reached) {
        Solutions::None => return Err(Obstacle::of_unsolvable(grid)),
        Solutions::One(_) => Logic::PROPER,
        Solutions::Many(_) => Logic::CAUTIOUS,
    };
    for step in logic.steps(&reached) {
        step.apply(&mut reached);
    }
    Ok(reached)
}

/// A position that has been shown to have a solution within its pencil marks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solver {
    grid: Grid,
    solution: Digits,
    unique: bool,
    logic: Logic,
}

impl Solver {
    /// Checks a position. If it has entries, they are checked against its givens before anything
    /// else.
    pub fn new(grid: Grid) -> Result<Self, Obstacle> {
        let givens = grid.digits().only_in(grid.givens());
        Self::with_givens(grid, &givens)
    }

    /// Checks a position that may have lost or changed some of the `givens` it was played
    /// from.
    pub fn with_givens(grid: Grid, givens: &Digits) -> Result<Self, Obstacle> {
        let refuse = |mistakes: Mistakes| {
            if mistakes.cells().is_empty() { Ok(()) } else { Err(Obstacle::Mistakes(mistakes)) }
        };
        if givens != grid.digits() {
            check::mistakes(givens, &grid).map_or(Ok(()), refuse)?;
        }
        let solutions = search::solve(&grid);
        let &solution = solutions.any().ok_or_else(|| Obstacle::of_unsolvable(&grid))?;
        refuse(Mistakes::against(&solution, grid.digits(), &grid))?;
        let unique = solutions.unique().is_some();
        let own_givens = Grid::from(grid.digits().only_in(grid.givens()));
        let logic = match unique {
            true if own_givens == grid || search::solve(&own_givens).unique().is_some() => {
                Logic::PROPER_GIVENS
            }
            true => Logic::PROPER,
            false => Logic::CAUTIOUS,
        };
        Ok(Self { grid, solution, unique, logic })
    }

    /// Gives up once this much time has passed from now. Only the methods that can return
    /// [`OutOfTime`] say so.
    pub fn with_timeout(self, timeout: Option<Duration>) -> Self {
        Self {
            logic: self
                .logic
                .until(timeout.and_then(|timeout| Instant::now().checked_add(timeout))),
            ..self
        }
    }

    /// Gives up when the token is dropped, as it would at a timeout.
    pub fn while_held(self, token: &Token) -> Self {
        Self { logic: self.logic.while_held(token), ..self }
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
        self.logic
    }

    /// The easiest step again and again, to the solution. Where logic runs out, search supplies one
    /// digit and logic goes on.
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

    /// The steps to the solution along a path.
    pub fn explain(&self, path: Path) -> Result<Vec<Step>, OutOfTime> {
        let planned = self.is_planned(path).then(|| self.logic.plan(&self.grid, path)).flatten();
        self.in_time(planned.unwrap_or_else(|| self.steps().collect()))
    }

    /// As [`explain`](Self::explain), by way of some techniques where the puzzle allows.
    pub fn explain_by_way_of(
        &self,
        path: Path,
        wanted: &[Technique],
    ) -> Result<Vec<Step>, OutOfTime> {
        let is_worth_it = self.unique && !wanted.is_empty() && !self.grid.digits().is_full();
        match is_worth_it.then(|| self.logic.showing(&self.grid, path, wanted)).flatten() {
            Some(steps) => self.in_time(steps),
            None => self.explain(path),
        }
    }

    /// A short run of steps that fills one cell or rules out one candidate. It is empty if that has
    /// been done already, and `None` if the candidate is in a solution.
    pub fn towards(&self, aim: Aim, path: Path) -> Result<Option<Vec<Step>>, OutOfTime> {
        if let Aim::RuleOut(candidate) = aim
            && self.allows(candidate)
        {
            return Ok(None);
        }
        if aim.is_met_in(&self.grid) {
            return Ok(Some(Vec::new()));
        }
        let planned = self.unique.then(|| self.logic.towards(&self.grid, path, aim)).flatten();
        let step_by_step = || {
            let mut grid = self.grid.clone();
            let is_needed = |step: &Step| {
                let was_met = aim.is_met_in(&grid);
                step.apply(&mut grid);
                !was_met
            };
            self.steps().take_while(is_needed).collect()
        };
        let steps = planned.unwrap_or_else(step_by_step);
        self.in_time(Some(match aim {
            Aim::RuleOut(candidate) => self.giving_least_away(candidate, steps),
            Aim::Fill(_) => steps,
        }))
    }

    /// The first few of some steps that rule out a candidate, and then one that argues against it and
    /// places nothing. One placement in another cell is as short an argument as any, and stays.
    fn giving_least_away(&self, candidate: Candidate, mut steps: Vec<Step>) -> Vec<Step> {
        let placed: Vec<Candidate> =
            steps.iter().flat_map(|step| step.placements.clone()).collect();
        if placed.len() <= 1 && placed.iter().all(|digit| digit.cell != candidate.cell) {
            return steps;
        }

        let is_readable = |technique: &Technique| {
            technique.tier() < Technique::DynamicForcingChain.tier()
                || *technique == Technique::DynamicForcingChain
        };
        let readable: Vec<Technique> = Technique::ALL.iter().copied().filter(is_readable).collect();
        // A step that takes other digits from the cell as well would often show which one it has.
        let is_against = |step: &Step| {
            let in_cell = step.eliminations.iter().filter(|gone| gone.cell == candidate.cell);
            step.placements.is_empty() && in_cell.eq([&candidate])
        };
        let mut grid = self.grid.clone();
        for taken in 0..steps.len() {
            if let Some(argument) =
                self.logic.available(&grid, &readable).into_iter().find(is_against)
            {
                steps.truncate(taken);
                steps.push(argument);
                break;
            }
            steps[taken].apply(&mut grid);
        }
        steps
    }

    /// Whether some solution has this digit in this cell.
    fn allows(&self, candidate @ Candidate { cell, digit }: Candidate) -> bool {
        let mut with_it = self.grid.clone();
        with_it.place(candidate);
        self.solution.get(cell) == Some(digit)
            || self.grid.candidates(cell).contains(digit)
                && search::solve(&with_it) != Solutions::None
    }

    /// The clearest steps up to and including the next placement. There are none for a finished
    /// grid.
    pub fn hint(&self) -> Vec<Step> {
        self.hint_along(Path::Clearest).unwrap_or_default()
    }

    /// The steps along a path, up to and including the next placement.
    pub fn hint_along(&self, path: Path) -> Result<Vec<Step>, OutOfTime> {
        if let Some(hint) =
            self.is_planned(path).then(|| self.logic.hint(&self.grid, path)).flatten()
        {
            return Ok(hint);
        }
        let mut hint = Vec::new();
        for step in self.steps() {
            let places = !step.placements.is_empty();
            hint.push(step);
            if places {
                break;
            }
        }
        self.in_time(hint)
    }

    /// A hint for someone who is practising a technique, which then comes before any but a single.
    pub fn hint_in_practice(&self, technique: Technique) -> Result<Vec<Step>, OutOfTime> {
        let usual = self.hint_along(Path::Clearest)?;
        if !technique.is_single() && usual.first().is_none_or(|step| step.technique.is_single()) {
            return Ok(usual);
        }
        let own = self.logic.available(&self.grid, &[technique]).into_iter().next();
        self.in_time(own.map_or(usual, |step| vec![step]))
    }

    /// The rating, if there is exactly one solution. A puzzle beyond every technique rates as
    /// `search`.
    pub fn rating(&self) -> Option<Rating> {
        self.unique.then(|| self.logic.rating(&self.grid))
    }

    /// The pearl and diamond ratings, if there is exactly one solution.
    pub fn opening(&self) -> Option<Opening> {
        self.unique.then(|| self.logic.opening(&self.grid).unwrap_or(Opening::BEYOND_LOGIC))
    }

    /// A result, unless the timeout may have cut it short.
    pub fn in_time<T>(&self, result: T) -> Result<T, OutOfTime> {
        if self.logic.is_out_of_time() { Err(OutOfTime) } else { Ok(result) }
    }

    /// With several solutions there is no goal to plan for.
    fn is_planned(&self, path: Path) -> bool {
        self.unique && path != Path::Easiest && !self.grid.digits().is_full()
    }

    /// The solution's digit for a cell with few candidates: one where solutions differ, if there is
    /// any.
    fn search_step(&self, grid: &Grid) -> Option<Step> {
        let mut blanks: Vec<Cell> =
            Cell::all().filter(|&cell| grid.digit(cell).is_none()).collect();
        blanks.order_by_key(|&cell| grid.candidates(cell).len());
        let mut answers = blanks
            .into_iter()
            .filter_map(|cell| Some(Candidate { cell, digit: self.solution.get(cell)? }));
        let has_alternative = |answer: &Candidate| {
            let mut without = grid.clone();
            without.eliminate(answer.cell, answer.digit);
            search::solve(&without)
                .any()
                .is_some_and(|other| other.get(answer.cell) != Some(answer.digit))
        };
        let choice = answers.clone().filter(|_| !self.unique).find(has_alternative);
        Some(Step::from_search(choice.or_else(|| answers.next())?, choice.is_some()))
    }
}
