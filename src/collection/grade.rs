//! Marking answers.

use std::fmt;

use crate::check;
use crate::format::Puzzle;
use crate::grid::{Cell, CellSet, Digits, Grid};
use crate::search::{self, Solutions};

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
    pub wrong_cells: CellSet,
    /// The puzzle's blank cells.
    #[serde(skip)]
    asked: CellSet,
    /// Those of them that the answer fills and that are not wrong.
    #[serde(skip)]
    right: CellSet,
}

/// Marks each answer against its puzzle. `None` is an answer that could not be read.
pub fn grade(pairs: &[(&Puzzle, Option<&Digits>)]) -> Vec<Grade> {
    let solutions = super::solve(pairs.iter().map(|pair| pair.0));
    pairs
        .iter()
        .zip(&solutions)
        .map(|(&(puzzle, answer), solutions)| grade_one(puzzle, answer, solutions))
        .collect()
}

fn grade_one(puzzle: &Puzzle, answer: Option<&Digits>, solutions: &Solutions) -> Grade {
    let givens = puzzle.digits().filled();
    let mut grade = Grade {
        verdict: Mark::Unreadable,
        wrong_cells: CellSet::EMPTY,
        asked: CellSet::ALL - givens,
        right: CellSet::EMPTY,
    };
    let Some(answer) = answer else { return grade };
    let can_be_completed = match solutions.unique() {
        Some(solution) => {
            grade.wrong_cells = solution.differences(answer) & answer.filled();
            grade.wrong_cells.is_empty()
        }
        None => {
            let mut merged = *answer;
            for cell in Cell::all().filter(|&cell| answer.get(cell).is_none()) {
                merged.set(cell, puzzle.digits().get(cell));
            }
            let clashing: CellSet =
                check::conflicts(&merged).iter().map(|conflict| conflict.cells).collect();
            grade.wrong_cells =
                (puzzle.digits().differences(&merged) & givens) | (clashing - givens);
            grade.wrong_cells.is_empty() && search::solve(&Grid::from(merged)).any().is_some()
        }
    };
    grade.right = (grade.asked & answer.filled()) - grade.wrong_cells;
    grade.verdict = match (can_be_completed, answer.is_full()) {
        (true, true) => Mark::Correct,
        (true, false) => Mark::Incomplete,
        (false, _) => Mark::Wrong,
    };
    grade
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
        self.asked += grade.asked.len() as u64;
        self.right += grade.right.len() as u64;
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
