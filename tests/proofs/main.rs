//! Every step that logic takes is checked by code that shares nothing with it.

mod checker;
mod links;

use std::collections::BTreeSet;

use checker::{Position, check, list};
use serde_json::{Value, json};
use sudoku::generate::Generator;
use sudoku::grid::{CellSet, Digits, Grid, Symmetry};
use sudoku::logic::{Logic, Step, Technique};
use sudoku::search;

/// Puzzles that need what random ones seldom do. They are from our generator, but for the last, which is Arto Inkala's.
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

/// Each step of a puzzle's solution, with the position before it as the library and the checker have it.
fn walk(puzzle: Digits, logic: Logic) -> impl Iterator<Item = (Grid, Position, Step)> {
    let (mut grid, mut position) = (Grid::from(puzzle), Position::new(&puzzle.to_string()));
    logic.steps(&grid).map(move |step| {
        let before = (grid.clone(), position.clone());
        step.apply(&mut grid);
        position.apply(&to_json(&step));
        (before.0, before.1, step)
    })
}

#[track_caller]
fn confirm(puzzle: Digits, position: &Position, step: &Step, unique: bool) {
    if let Err(fault) = check(position, &to_json(step), unique) {
        panic!("{fault}, in {puzzle}: {}", to_json(step));
    }
}

#[test]
fn every_step_follows_and_together_they_solve_the_puzzle() {
    let mut used = BTreeSet::new();
    for puzzle in puzzles(400) {
        let solution = *search::solve(&puzzle.into()).unique().unwrap();
        let mut placed = puzzle.filled().len();
        for (_, position, step) in walk(puzzle, Logic::PROPER) {
            confirm(puzzle, &position, &step, true);
            assert!(step.placements.iter().all(|placed| solution.get(placed.cell) == Some(placed.digit)));
            assert!(step.eliminations.iter().all(|gone| solution.get(gone.cell) != Some(gone.digit)));
            placed += step.placements.len();
            used.insert(step.technique);
        }
        assert_eq!(placed, 81, "logic ran out on {puzzle}");
    }
    // What direct claiming places, an easier step always has.
    let unused: Vec<_> = Technique::ALL.iter().filter(|technique| !used.contains(technique)).collect();
    assert_eq!(unused, [&Technique::DirectClaiming, &Technique::Search]);
}

#[test]
fn every_available_step_follows_and_not_just_the_easiest() {
    let cheap: Vec<Technique> =
        Technique::ALL.iter().copied().take_while(|&technique| technique < Technique::DynamicForcingChain).collect();
    let mut checked = 0;
    for puzzle in puzzles(12) {
        for (grid, position, _) in
            walk(puzzle, Logic::PROPER).filter(|(_, _, step)| !step.technique.is_single()).take(2)
        {
            let steps = Logic::PROPER.available(&grid, &cheap);
            steps.iter().for_each(|step| confirm(puzzle, &position, step, true));
            checked += steps.len();
        }
    }
    assert!(checked > 1000, "only {checked} steps");
}

#[test]
fn with_several_solutions_no_step_assumes_one() {
    for puzzle in puzzles(60) {
        let loosened = puzzle.only_in(CellSet::ALL - puzzle.filled().first().unwrap());
        walk(loosened, Logic::CAUTIOUS).for_each(|(_, position, step)| confirm(loosened, &position, &step, false));
    }
}

/// The steps that are more than singles, as JSON, each with its position.
fn hard_steps() -> impl Iterator<Item = (Position, Value)> {
    let steps = puzzles(40).into_iter().flat_map(|puzzle| walk(puzzle, Logic::PROPER));
    steps.filter(|(_, _, step)| !step.technique.is_single()).map(|(_, position, step)| (position, to_json(&step)))
}

/// The JSON pointers of a step's lists of links.
fn branches(step: &Value) -> Vec<String> {
    let cases = (0..list(&step["proof"]["branches"]).len()).map(|case| format!("/proof/branches/{case}"));
    cases.chain(step["proof"].get("links").map(|_| "/proof/links".to_owned())).collect()
}

#[test]
fn a_proof_with_one_link_changed_or_removed_is_rejected() {
    let mut spoilt = 0;
    for (position, step) in hard_steps().filter(|(_, step)| step["difficulty"].as_f64() < Some(9.0)) {
        for branch in branches(&step) {
            for place in 0..list(step.pointer(&branch).unwrap()).len() {
                let spoilers: [fn(&mut Vec<Value>, usize); 3] = [
                    |links, place| drop(links.remove(place)),
                    |links, place| links[place]["holds"] = json!(links[place]["holds"] == false),
                    |links, place| links[place]["digit"] = json!(links[place]["digit"].as_u64().unwrap() % 9 + 1),
                ];
                for spoil in spoilers {
                    let mut forged = step.clone();
                    spoil(forged.pointer_mut(&branch).unwrap().as_array_mut().unwrap(), place);
                    assert!(check(&position, &forged, true).is_err(), "accepted {forged}");
                    spoilt += 1;
                }
            }
        }
    }
    assert!(spoilt > 1000, "only {spoilt} forgeries");
}

#[test]
fn a_conclusion_that_is_true_but_does_not_follow_is_rejected() {
    let puzzle: Digits = include_str!("../../puzzles/hard.txt").replace('\n', "").parse().unwrap();
    let (_, position, step) =
        walk(puzzle, Logic::PROPER).find(|(_, _, step)| step.technique == Technique::XWing).unwrap();
    // The solution has 9 in r1c1, so it is true that 2 is not there; but the X-wing on 3 does not show it.
    let mut forged = to_json(&step);
    forged["eliminations"] = json!([{"cell": "r1c1", "digit": 2}]);
    assert_eq!(check(&position, &forged, true), Err("the pattern allows an eliminated candidate".to_owned()));
}

#[test]
fn a_uniqueness_step_is_rejected_unless_the_solution_is_known_to_be_unique() {
    let (position, step) = hard_steps().find(|(_, step)| step["proof"]["kind"] == "deadly").unwrap();
    assert_eq!(check(&position, &step, true), Ok(()));
    assert!(check(&position, &step, false).is_err());
}
