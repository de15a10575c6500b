//! Every step that logic takes is checked by code that shares nothing with it.

mod checker;
mod forgeries;

use std::collections::BTreeMap;

use checker::{Position, Unique, check};
use serde_json::Value;
use sudoku::generate::Generator;
use sudoku::grid::{CellSet, Digits, Grid, Symmetry};
use sudoku::logic::{Logic, Path, Step, Technique};
use sudoku::search;

/// Puzzles that need what random ones seldom do. They are our own, but for the last, which is Arto Inkala's.
const RARE: &[&str] = &[
    "...9.5..3.214.....39....6.............96..48.1.6..9.27..41..7.........38....86..4", // swordfish
    "39............759...7........9..24...7..86..1.8..1..3..5...47.6...........6.2...4", // hidden-triple
    "2.6...4......3.....8......9.6...4..5....7.3.19.1...2.....35.6....581....89...2...", // unique-loop
    "..4.......5..8..1.1.....26...6....354....98...7...162...39.8....4..27...7.13.....", // naked-quad
    "....5.4..6........8....7.1...3.9..624..2...3.....1....7..3...8..58.4...3.4....6.5", // jellyfish
    "1............9..716..41..8589.....2.2...8739...6............8.....1...4....678.12", // hidden-quad
    "....4...2.1..2.......8.1.4..........53.1.2.9...937.5....5...6..79.23..1.28...9.5.", // bug
    ".43..98....6..39.2...6........8.53.9.3....74...72.....1...8.....8.9....4......5..", // aligned-pair-exclusion
    ".92..3.1..18..7.9.3.....6..2....8.7......6.4...5...8........4..7.6.32..992.8.....", // nishio
    "...7....3.2..4..8...5..6.2..9..1....5.....9...4...3..1..74..3...82..1..7.....7.62", // dynamic-forcing-chain
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..", // nested-forcing-chain
];

fn puzzles(count: u64) -> Vec<Digits> {
    let mut puzzles = Generator::new(1, Symmetry::None).attempts(0..count);
    puzzles.extend(RARE.iter().map(|text| text.parse::<Digits>().unwrap()));
    puzzles
}

fn to_json(step: &Step) -> Value {
    serde_json::to_value(step).unwrap()
}

/// Each of some steps, with the position before it as the library and the checker have it.
fn walk(puzzle: Digits, steps: impl IntoIterator<Item = Step>) -> impl Iterator<Item = (Grid, Position, Step)> {
    let (mut grid, mut position) = (Grid::from(puzzle), Position::new(&puzzle.to_string()));
    steps.into_iter().map(move |step| {
        let before = (grid.clone(), position.clone());
        step.apply(&mut grid);
        position.apply(&to_json(&step));
        (before.0, before.1, step)
    })
}

#[track_caller]
fn confirm(puzzle: Digits, position: &Position, step: &Step, unique: Unique) {
    if let Err(fault) = check(position, &to_json(step), unique) {
        panic!("{fault}, in {puzzle}: {}", to_json(step));
    }
}

/// Checks that each step follows from what those before it left, and that together they give the solution.
fn confirm_path(puzzle: Digits, steps: Vec<Step>, unique: Unique) {
    let mut solved = Grid::from(puzzle);
    for (_, position, step) in walk(puzzle, steps) {
        confirm(puzzle, &position, &step, unique);
        step.apply(&mut solved);
    }
    assert_eq!(search::solve(&puzzle.into()).unique(), Some(solved.digits()), "logic ran out on {puzzle}");
}

#[test]
fn the_easiest_steps_follow_and_solve_the_puzzle() {
    for puzzle in puzzles(300) {
        confirm_path(puzzle, Logic::PROPER.steps(&puzzle.into()).collect(), Unique::Position);
    }
}

#[test]
fn planned_steps_follow_from_what_the_steps_before_them_left() {
    for (path, count) in [(Path::Clearest, 400), (Path::Shortest, 40)] {
        for puzzle in puzzles(count) {
            confirm_path(puzzle, Logic::PROPER_GIVENS.plan(&puzzle.into(), path).unwrap(), Unique::Givens);
        }
    }
}

#[test]
fn a_planned_path_has_no_later_tier_and_fewer_steps_than_the_easiest() {
    let (mut planned, mut easiest) = (0, 0);
    for puzzle in Generator::new(2, Symmetry::None).attempts(0..200) {
        let [clear, easy] =
            [Path::Clearest, Path::Easiest].map(|path| Logic::PROPER.plan(&puzzle.into(), path).unwrap());
        let latest = |steps: &[Step]| steps.iter().map(|step| step.technique.tier()).max();
        assert!(latest(&clear) <= latest(&easy), "{puzzle}");
        planned += clear.iter().filter(|step| !step.technique.is_single()).count();
        easiest += easy.iter().filter(|step| !step.technique.is_single()).count();
    }
    assert!(2 * planned < easiest, "{planned} steps against {easiest}");
}

/// Up to `each` steps of every technique, from all that are available at the puzzles' dead ends.
fn samples(each: usize) -> Vec<(Digits, Position, Step)> {
    let mut counts: BTreeMap<Technique, usize> = BTreeMap::new();
    let mut samples = Vec::new();
    for puzzle in puzzles(300) {
        for (grid, position, step) in walk(puzzle, Logic::PROPER.steps(&puzzle.into())) {
            let is_wanted = |technique: &Technique| counts.get(technique).is_none_or(|&count| count < each);
            let cheap = Technique::ALL.iter().copied().filter(|&technique| technique < Technique::DynamicForcingChain);
            let wanted: Vec<Technique> = cheap.filter(is_wanted).collect();
            let mut steps =
                if step.technique.tier() > 2 { Logic::PROPER_GIVENS.available(&grid, &wanted) } else { Vec::new() };
            steps.push(step);
            for step in steps {
                let count = counts.entry(step.technique).or_default();
                if *count < each {
                    *count += 1;
                    samples.push((puzzle, position.clone(), step));
                }
            }
        }
    }
    samples
}

#[test]
fn every_available_step_follows_and_every_technique_is_found() {
    let samples = samples(60);
    for (puzzle, position, step) in &samples {
        confirm(*puzzle, position, step, Unique::Givens);
    }
    // What direct claiming places, an easier step always has.
    let is_unused = |technique: &&Technique| samples.iter().all(|sample| sample.2.technique != **technique);
    let unused: Vec<_> = Technique::ALL.iter().filter(is_unused).collect();
    assert_eq!(unused, [&Technique::DirectClaiming, &Technique::Tridagon, &Technique::Search]);
}

#[test]
fn with_several_solutions_no_step_assumes_one() {
    for puzzle in puzzles(60) {
        let loosened = puzzle.only_in(CellSet::ALL - puzzle.filled().first().unwrap());
        for (_, position, step) in walk(loosened, Logic::CAUTIOUS.steps(&loosened.into())) {
            confirm(loosened, &position, &step, Unique::Nothing);
        }
    }
}
