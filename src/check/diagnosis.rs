//! Why a puzzle has no solution or several, and which slip of the pen would explain it.

use std::ops::ControlFlow;

use crate::grid::{Cell, CellSet, Digit, Digits, Grid, Symmetry};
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

/// What [`diagnose`] found. For a proper puzzle it is all empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Every repair, likeliest first.
    pub repairs: Vec<Repair>,
    /// With no solution: clues that cannot stand together, none of them spare.
    pub core: CellSet,
    /// With several: two of them, as alike as could readily be found.
    pub rivals: Option<[Digits; 2]>,
}

/// Explains a puzzle that has no solution or several.
pub fn diagnose(puzzle: &Digits) -> Diagnosis {
    match search::solve(&Grid::from(*puzzle)) {
        Solutions::One(_) => Diagnosis::default(),
        Solutions::None => {
            // A change anywhere else leaves the core standing.
            let core = core(puzzle);
            Diagnosis { repairs: repairs(puzzle, core), core, rivals: None }
        }
        Solutions::Many(first) => Diagnosis {
            repairs: repairs(puzzle, CellSet::ALL),
            core: CellSet::EMPTY,
            rivals: Some(rivals(puzzle, first)),
        },
    }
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
    let change = |&(cell, digit): &(Cell, Option<Digit>)| {
        let mut changed = *puzzle;
        changed.set(cell, digit);
        changed
    };
    let changes: Vec<(Cell, Option<Digit>)> = (suspects.iter())
        .flat_map(|cell| Digit::all().map(Some).chain([None]).map(move |digit| (cell, digit)))
        .filter(|changed @ &(cell, digit)| {
            digit != puzzle.get(cell) && change(changed).filled().len() >= FEWEST_CLUES
        })
        .collect();
    let answers = search::how_many(&changes.iter().map(change).collect::<Vec<_>>());
    let usual = [Symmetry::Rotate180, Symmetry::Mirror, Symmetry::Flip];
    let is_symmetric =
        |digits: &Digits| usual.iter().any(|symmetry| symmetry.holds_for(digits.filled()));
    let mut repairs: Vec<Repair> = (changes.iter().zip(answers))
        .filter(|&(_, answer)| answer == HowMany::One)
        .map(|(changed @ &(cell, digit), _)| Repair {
            cell,
            digit,
            restores_symmetry: is_symmetric(&change(changed)) && !is_symmetric(puzzle),
        })
        .collect();
    // Setters like symmetry. Failing that, a clue is more often left out or misread than made up.
    repairs.sort_by_cached_key(|repair| {
        let kind = match (puzzle.get(repair.cell), repair.digit) {
            (None, _) => 0,
            (Some(_), Some(_)) => 1,
            (Some(_), None) => 2,
        };
        (!is_symmetric(&change(&(repair.cell, repair.digit))), kind)
    });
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
