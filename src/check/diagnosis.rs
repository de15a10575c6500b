//! Why a puzzle has no solution or several, and which slip of the pen would explain it.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use crate::grid::{Cell, CellSet, Digit, Digits, Grid, Order, Symmetry};
use crate::search::{self, HowMany, Solutions};

/// No puzzle with fewer clues has just one solution (McGuire, Tugemann and Civario, 2012).
const FEWEST_CLUES: usize = 17;
/// Solutions looked through for two that are nearly alike.
const SAMPLE: usize = 100;

/// A change of one cell that leaves exactly one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// The cell.
    pub cell: Cell,
    /// What it should hold: a digit, or nothing.
    pub digit: Option<Digit>,
    /// Whether the clues lack a symmetry that they have after the change.
    pub restores_symmetry: bool,
}

/// A move of a stretch of one row by one cell that leaves exactly one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shift {
    /// The clues that move.
    pub cells: CellSet,
    /// Whether they move to the right, or else to the left.
    pub is_rightward: bool,
    /// The puzzle once they have moved.
    pub repaired: Digits,
    /// Whether the clues lack a symmetry that they have after the move.
    pub restores_symmetry: bool,
}

/// What [`diagnose`] found. For a proper puzzle it is all empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Every repair, likeliest first.
    pub repairs: Vec<Repair>,
    /// Every shift, likeliest first.
    pub shifts: Vec<Shift>,
    /// The whole puzzle after the likeliest of all those.
    pub likeliest: Option<Digits>,
    /// With no solution: clues that cannot stand together, none of them spare.
    pub core: CellSet,
    /// With several: two of them, as alike as could readily be found.
    pub rivals: Option<[Digits; 2]>,
}

/// Explains a puzzle that has no solution or several.
pub fn diagnose(puzzle: &Digits) -> Diagnosis {
    let (core, rivals) = match search::solve(&Grid::from(*puzzle)) {
        Solutions::One(_) => return Diagnosis::default(),
        Solutions::None => (core(puzzle), None),
        Solutions::Many(first) => (CellSet::EMPTY, Some(rivals(puzzle, first))),
    };
    // A change anywhere else leaves the core standing.
    let repairs = repairs(puzzle, if rivals.is_none() { core } else { CellSet::ALL });
    let shifts = shifts(puzzle);
    let repaired = repairs.first().map(|repair| changed(puzzle, repair.cell, repair.digit));
    let best_of_each = repaired.into_iter().chain(shifts.first().map(|shift| shift.repaired));
    let likeliest = best_of_each.min_by_key(|repaired| unlikelihood(puzzle, repaired));
    Diagnosis { repairs, shifts, likeliest, core, rivals }
}

fn changed(puzzle: &Digits, cell: Cell, digit: Option<Digit>) -> Digits {
    let mut changed = *puzzle;
    changed.set(cell, digit);
    changed
}

fn is_symmetric(digits: &Digits) -> bool {
    Symmetry::of(digits.filled()) != Symmetry::None
}

/// A key by which repairs of every kind sort likeliest first. Setters like symmetry. Failing that, a
/// clue is more often left out, misplaced or misread than made up, and a small slip is commoner than
/// a large one.
fn unlikelihood(puzzle: &Digits, repaired: &Digits) -> (bool, Reverse<usize>, usize) {
    (!is_symmetric(repaired), Reverse(repaired.count()), puzzle.differences(repaired).len())
}

/// Each stretch starts and ends with a clue, and moves into a blank.
fn shifts(puzzle: &Digits) -> Vec<Shift> {
    let (clues, mut shifts) = (puzzle.filled(), Vec::new());
    for first in clues.iter() {
        for last in clues.iter().filter(|last| last.row() == first.row() && *last >= first) {
            let cells: CellSet =
                clues.iter().filter(|cell| (first..=last).contains(cell)).collect();
            let mut shift = |is_rightward: bool, front: Cell| {
                let by = if is_rightward { 1 } else { -1 };
                let moved = |cell: Cell| Cell::at(cell.index().wrapping_add_signed(by));
                if !clues.contains(moved(front)) {
                    let mut repaired = puzzle.only_in(clues - cells);
                    cells.iter().for_each(|cell| repaired.set(moved(cell), puzzle.get(cell)));
                    let restores_symmetry = is_symmetric(&repaired) && !is_symmetric(puzzle);
                    shifts.push(Shift { cells, is_rightward, repaired, restores_symmetry });
                }
            };
            if first.column() > 0 {
                shift(false, first);
            }
            if last.column() < 8 {
                shift(true, last);
            }
        }
    }
    let trials: Vec<Digits> = shifts.iter().map(|shift| shift.repaired).collect();
    let mut answers = search::how_many(&trials).into_iter();
    shifts.retain(|_| answers.next() == Some(HowMany::One));
    shifts.order_by_key(|shift| unlikelihood(puzzle, &shift.repaired));
    shifts
}

fn core(puzzle: &Digits) -> CellSet {
    if let Some(conflict) = super::conflicts(puzzle).first() {
        return conflict.cells.iter().take(2).collect();
    }
    let is_impossible = |cells| search::solve(&puzzle.only_in(cells).into()) == Solutions::None;
    puzzle.filled().iter().fold(puzzle.filled(), |core, cell| {
        if is_impossible(core - cell) { core - cell } else { core }
    })
}

fn repairs(puzzle: &Digits, suspects: CellSet) -> Vec<Repair> {
    let change = |&(cell, digit): &(Cell, Option<Digit>)| changed(puzzle, cell, digit);
    let changes: Vec<(Cell, Option<Digit>)> = (suspects.iter())
        .flat_map(|cell| Digit::all().map(Some).chain([None]).map(move |digit| (cell, digit)))
        .filter(|changed @ &(cell, digit)| {
            digit != puzzle.get(cell) && change(changed).filled().len() >= FEWEST_CLUES
        })
        .collect();
    let answers = search::how_many(&changes.iter().map(change).collect::<Vec<_>>());
    let mut repairs: Vec<Repair> = (changes.iter().zip(answers))
        .filter(|&(_, answer)| answer == HowMany::One)
        .map(|(changed @ &(cell, digit), _)| Repair {
            cell,
            digit,
            restores_symmetry: is_symmetric(&change(changed)) && !is_symmetric(puzzle),
        })
        .collect();
    repairs.order_by_key(|repair| unlikelihood(puzzle, &change(&(repair.cell, repair.digit))));
    repairs
}

fn rivals(puzzle: &Digits, first: Digits) -> [Digits; 2] {
    let mut others = Vec::new();
    search::for_each_solution(&Grid::from(*puzzle), |solution| {
        others.extend((solution != first).then_some(solution));
        if others.len() < SAMPLE { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    others.push(first);
    let pairs = others
        .iter()
        .enumerate()
        .flat_map(|(place, &one)| others[..place].iter().map(move |&other| [other, one]));
    pairs.min_by_key(|[one, other]| one.differences(other).len()).unwrap_or([first; 2])
}
