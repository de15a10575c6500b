//! Every step that logic takes is checked by code that shares nothing with it.

mod checker;
mod forgeries;

use checker::{Position, Unique, check};
use serde_json::Value;
use sudoku::generate::Generator;
use sudoku::grid::{Cell, CellSet, Digit, Digits, Grid, Symmetry};
use sudoku::learn::{Exercise, Lesson};
use sudoku::logic::{Logic, Path, Step, Technique};
use sudoku::search;

/// Puzzles that need what random ones seldom do. They are our own, but for the last, which is Arto
/// Inkala's.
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
fn walk(
    puzzle: Digits,
    steps: impl IntoIterator<Item = Step>,
) -> impl Iterator<Item = (Grid, Position, Step)> {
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

/// Checks that each step follows from what those before it left, and that together they give the
/// solution.
fn confirm_path(puzzle: Digits, steps: Vec<Step>, unique: Unique) {
    let mut solved = Grid::from(puzzle);
    for (_, position, step) in walk(puzzle, steps) {
        confirm(puzzle, &position, &step, unique);
        step.apply(&mut solved);
    }
    assert_eq!(
        search::solve(&puzzle.into()).unique(),
        Some(solved.digits()),
        "logic ran out on {puzzle}"
    );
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
            confirm_path(
                puzzle,
                Logic::PROPER_GIVENS.plan(&puzzle.into(), path).unwrap(),
                Unique::Givens,
            );
        }
    }
}

#[test]
fn a_planned_path_has_no_later_tier_and_fewer_steps_than_the_easiest() {
    let (mut planned, mut easiest) = (0, 0);
    for puzzle in Generator::new(2, Symmetry::None).attempts(0..200) {
        let [clear, easy] = [Path::Clearest, Path::Easiest]
            .map(|path| Logic::PROPER.plan(&puzzle.into(), path).unwrap());
        let latest = |steps: &[Step]| steps.iter().map(|step| step.technique.tier()).max();
        assert!(latest(&clear) <= latest(&easy), "{puzzle}");
        planned += clear.iter().filter(|step| !step.technique.is_single()).count();
        easiest += easy.iter().filter(|step| !step.technique.is_single()).count();
    }
    assert!(2 * planned < easiest, "{planned} steps against {easiest}");
}

/// The checker's view of a position, which may have entries and pencil marks.
fn position_of(grid: &Grid) -> Position {
    let pair = |cell: Cell, digit: Digit| (cell.index(), u64::from(digit.get()));
    let open = Cell::all()
        .flat_map(|cell| grid.candidates(cell).iter().map(move |digit| pair(cell, digit)))
        .collect();
    Position {
        open,
        entries: grid.entries().iter().map(|cell| pair(cell, grid.digit(cell).unwrap())).collect(),
    }
}

/// Each lesson's example and some exercises. Nested chains are slow to find, so theirs has only its
/// example.
fn exercises(count: u64) -> impl Iterator<Item = (Technique, Exercise)> {
    Lesson::all().flat_map(move |lesson| {
        let numbers = 0..if lesson.technique().tier() < 7 { count } else { 0 };
        numbers
            .map(move |number| lesson.exercise(1, number))
            .chain([lesson.example()])
            .map(move |exercise| (lesson.technique(), exercise))
    })
}

#[test]
fn every_technique_has_exercises_whose_answers_follow() {
    let untaught = Technique::ALL.iter().filter(|&&technique| Lesson::on(technique).is_none());
    assert_eq!(untaught.collect::<Vec<_>>(), [&Technique::Search]);
    for (technique, Exercise { position, steps, .. }) in exercises(5) {
        let singles = [Technique::HiddenSingle, Technique::NakedSingle];
        assert!(
            technique.is_single() || Logic::PROPER.available(&position, &singles).is_empty(),
            "a single beside {technique}"
        );
        assert!(
            search::solve(&position.digits().only_in(position.givens()).into()).unique().is_some()
        );
        assert_eq!(steps[0].technique, technique);
        for step in steps.iter().take(10) {
            confirm(*position.digits(), &position_of(&position), step, Unique::Givens);
        }
    }
}

#[test]
fn every_available_step_follows_and_not_just_the_easiest() {
    let cheap: Vec<Technique> = Technique::ALL
        .iter()
        .copied()
        .filter(|&technique| technique < Technique::DynamicForcingChain)
        .collect();
    let mut checked = 0;
    for (_, Exercise { position, .. }) in exercises(0) {
        for step in Logic::PROPER_GIVENS.available(&position, &cheap) {
            confirm(*position.digits(), &position_of(&position), &step, Unique::Givens);
            checked += 1;
        }
    }
    assert!(checked > 2000, "only {checked} steps");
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
