//! Picks the positions that `sudoku learn` sets, from the lines of `sudoku rate` on stdin.
//! `exercises.sh` runs it.

use std::collections::{BTreeMap, HashMap};
use std::io;

use anyhow::{Context, Result};
use sudoku::format::Format;
use sudoku::generate::minimize;
use sudoku::grid::{Cell, CellSet, Digit, DigitSet, Digits, Grid, Symmetry};
use sudoku::learn::Lesson;
use sudoku::logic::{Logic, Technique};
use sudoku::search;

/// Puzzles walked for each rating and technique, so that rare ones are not drowned.
const OF_EACH_KIND: usize = 16;
/// One worked example, and the exercises.
const KEPT: usize = 6;
/// Tridagons built, from which the plainest are kept.
const TRIDAGONS: usize = 60;

/// The less the better: how many easier techniques help, and then how many candidates there are to
/// look through.
type Rank = (usize, usize);

fn main() -> Result<()> {
    let order: Vec<Technique> = Lesson::all().map(Lesson::technique).collect();
    let mut found: BTreeMap<Technique, Vec<(Rank, Grid)>> = BTreeMap::new();
    let mut walked: HashMap<String, usize> = HashMap::new();
    for (number, line) in (0..).zip(io::stdin().lines()) {
        let line = line?;
        let (puzzle, kind) =
            line.split_once(' ').context("expected the output of `sudoku rate`")?;
        let puzzle: Digits = puzzle.parse()?;
        let count = walked.entry(kind.to_owned()).or_default();
        *count += 1;
        if *count <= OF_EACH_KIND {
            for (technique, position) in walk(puzzle.into(), &order) {
                found.entry(technique).or_default().push(position);
            }
        }
        let tridagons = found.entry(Technique::Tridagon).or_default();
        if tridagons.len() < TRIDAGONS {
            tridagons.extend(around_a_tridagon(&puzzle, number, &order));
        }
    }
    for technique in order {
        let positions =
            found.get_mut(&technique).with_context(|| format!("no position for {technique}"))?;
        positions.sort_by_key(|(rank, _)| *rank);
        for (_, position) in positions.iter().take(KEPT) {
            print!("{technique} {}", Format::Hodoku.write(position));
        }
    }
    Ok(())
}

fn candidates(grid: &Grid) -> usize {
    Cell::all().map(|cell| grid.candidates(cell).len()).sum()
}

/// Solves a puzzle by the first lesson that helps, and gives its best position for each technique
/// of that one's tier.
fn walk(mut grid: Grid, order: &[Technique]) -> BTreeMap<Technique, (Rank, Grid)> {
    /// With fewer blanks than this, a single can be seen without looking.
    const FEWEST_BLANKS: usize = 20;
    let mut best: BTreeMap<Technique, (Rank, Grid)> = BTreeMap::new();
    while !grid.digits().is_full() {
        let mut helpful = Vec::new();
        for &technique in order {
            // A dynamic chain nearly always helps, and takes long to find.
            let is_past = |first: &sudoku::logic::Step| {
                technique.tier() > first.technique.tier()
                    || technique == Technique::DynamicForcingChain
            };
            if helpful.first().is_some_and(is_past) {
                break;
            }
            helpful.extend(Logic::PROPER_GIVENS.available(&grid, &[technique]).into_iter().next());
        }
        for (easier, step) in helpful.iter().enumerate() {
            let rank = (easier, candidates(&grid));
            let is_fair = step.technique.tier() > 1 || 81 - grid.digits().count() >= FEWEST_BLANKS;
            if is_fair && best.get(&step.technique).is_none_or(|(old, _)| rank < *old) {
                best.insert(step.technique, (rank, grid.clone()));
            }
        }
        let Some(step) = helpful.first() else { break };
        step.apply(&mut grid);
    }
    best
}

/// A position with this puzzle's solution in which a tridagon helps and no basic technique does, if
/// one comes of it.
fn around_a_tridagon(puzzle: &Digits, number: u64, order: &[Technique]) -> Option<(Rank, Grid)> {
    let solution = *search::solve(&(*puzzle).into()).unique()?;
    let (cells, digits) = almost_a_tridagon(&solution)?;
    // The three digits stay only in the one box that sees none of the pattern.
    let is_kept = |&cell: &Cell| {
        !cells.contains(cell)
            && (cell.row() >= 6 && cell.column() >= 6
                || solution.get(cell).is_some_and(|digit| !digits.contains(digit)))
    };
    let start = solution.only_in(Cell::all().filter(is_kept).collect());
    search::solve(&start.into()).unique()?;
    let mut grid = Grid::from(minimize([(number, start)], Symmetry::None, 0)[0]);
    for cell in cells {
        grid.eliminate(cell, DigitSet::ALL - digits - solution.get(cell)?);
    }
    let basics: Vec<Technique> =
        order.iter().copied().filter(|technique| technique.tier() <= 2).collect();
    while let Some(step) = Logic::PROPER_GIVENS.available(&grid, &basics).first() {
        step.apply(&mut grid);
    }
    let helps =
        |technique: &Technique| !Logic::PROPER_GIVENS.available(&grid, &[*technique]).is_empty();
    let easier = || {
        order
            .iter()
            .copied()
            .take_while(|&technique| technique != Technique::Tridagon)
            .filter(helps)
            .count()
    };
    helps(&Technique::Tridagon).then(|| ((easier(), candidates(&grid)), grid.clone()))
}

/// Diagonals of odd parity in the four top left boxes, all but one of whose cells hold three
/// digits.
fn almost_a_tridagon(solution: &Digits) -> Option<(CellSet, DigitSet)> {
    const DIAGONALS: [[usize; 3]; 6] =
        [[0, 1, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0], [1, 0, 2], [0, 2, 1]];
    (0..6_usize.pow(4)).find_map(|code| {
        let choices = [code % 6, code / 6 % 6, code / 36 % 6, code / 216];
        let cell = |place: usize| {
            Cell::new(
                place / 6 * 3 + place % 3,
                place / 3 % 2 * 3 + DIAGONALS[choices[place / 3]][place % 3],
            )
        };
        let cells: CellSet = (0..12).filter_map(cell).collect();
        let uses =
            |digit: Digit| cells.iter().filter(|&cell| solution.get(cell) == Some(digit)).count();
        let digits: DigitSet = Digit::all().filter(|&digit| uses(digit) >= 3).collect();
        let is_odd = choices.iter().filter(|&&choice| choice >= 3).count() % 2 == 1;
        (is_odd && digits.len() == 3 && digits.iter().map(uses).sum::<usize>() == 11)
            .then_some((cells, digits))
    })
}
