//! Marking answers.

use std::fmt;

use crate::engine::{self, Found};
use crate::format::AnyPuzzle;
use crate::variant::{Spots, Values};

/// What an answer is worth. It displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    /// A full grid that keeps every given and breaks no rule.
    Correct,
    /// It breaks a rule or a given, or cannot be completed.
    Wrong,
    /// It has blanks, and can be completed.
    Incomplete,
    /// It is no grid at all.
    Unreadable,
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["correct", "wrong", "incomplete", "unreadable"][*self as usize])
    }
}

/// The marking of one answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// The verdict.
    pub verdict: Mark,
    /// The cells that differ from the only solution. Where there is not just one, those that break
    /// a given or a rule.
    pub wrong_cells: Spots,
    /// The number of the puzzle's blank cells.
    #[serde(skip)]
    asked: usize,
    /// The number of those that the answer fills and that are not wrong.
    #[serde(skip)]
    right: usize,
}

/// Marks each answer against its puzzle. `None` is an answer that could not be read.
pub fn grade(pairs: &[(&AnyPuzzle, Option<Values>)]) -> Vec<Grade> {
    let found = engine::solve(pairs.iter().map(|pair| pair.0), None);
    let graded = |((puzzle, answer), found): (&(&AnyPuzzle, Option<Values>), Result<Found, _>)| {
        grade_one(puzzle, answer.as_ref(), found.ok().as_ref().and_then(Found::unique))
    };
    pairs.iter().zip(found).map(graded).collect()
}

fn grade_one(puzzle: &AnyPuzzle, answer: Option<&Values>, solution: Option<&Values>) -> Grade {
    let givens = puzzle.values();
    let asked = givens.as_slice().len() - givens.count();
    let Some(answer) = answer.filter(|answer| answer.size() == givens.size()) else {
        return Grade { verdict: Mark::Unreadable, wrong_cells: Spots::EMPTY, asked, right: 0 };
    };
    if solution == Some(answer) {
        return Grade { verdict: Mark::Correct, wrong_cells: Spots::EMPTY, asked, right: asked };
    }

    let (wrong_cells, can_be_completed) = match solution {
        Some(solution) => {
            let wrong = solution.differences(answer) & answer.filled();
            (wrong, wrong.is_empty())
        }
        None => by_the_rules(puzzle, answer),
    };
    let verdict = match (can_be_completed, answer.is_full()) {
        (true, true) => Mark::Correct,
        (true, false) => Mark::Incomplete,
        (false, _) => Mark::Wrong,
    };
    Grade {
        verdict,
        wrong_cells,
        asked,
        right: (answer.filled() - givens.filled() - wrong_cells).len(),
    }
}

/// The cells of an answer that break a given or a rule, and whether it can be completed.
fn by_the_rules(puzzle: &AnyPuzzle, answer: &Values) -> (Spots, bool) {
    let givens = puzzle.values();
    let mut merged = answer.clone();
    for cell in givens.filled() - answer.filled() {
        merged.set(cell, givens.get(cell));
    }
    let position = puzzle.with_values(&merged);

    let changed = givens.differences(&merged) & givens.filled();
    let wrong = changed | (engine::faults(&position, false).cells() - givens.filled());
    let is_solvable =
        || engine::solve_one(&position, None).is_ok_and(|found| found.first.is_some());
    (wrong, wrong.is_empty() && is_solvable())
}

/// The sum of some grades. It displays as two lines: by puzzles, and by cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    marks: [u64; 4],
    asked: u64,
    right: u64,
}

impl Tally {
    /// Counts one more.
    pub const fn add(&mut self, grade: &Grade) {
        self.marks[grade.verdict as usize] += 1;
        self.asked += grade.asked as u64;
        self.right += grade.right as u64;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Rounded down, so that 100% means all.
        let share =
            |part: u64, whole: u64| (1000 * part).checked_div(whole).unwrap_or(1000) as f64 / 10.0;
        let ([correct, wrong, incomplete, unreadable], all) = (self.marks, self.marks.iter().sum());
        write!(f, "puzzles: {correct} of {all} correct ({:.1}%); ", share(correct, all))?;
        writeln!(f, "{wrong} wrong, {incomplete} incomplete, {unreadable} unreadable")?;
        write!(
            f,
            "cells: {} of {} blanks filled rightly ({:.1}%)",
            self.right,
            self.asked,
            share(self.right, self.asked)
        )
    }
}
