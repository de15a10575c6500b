//! Every step's proof, against a checker that knows only each rule's plain test of a grid.

use super::{Goal, Reach, Step, Teacher};
use crate::logic::Level;
use crate::random::Random;
use crate::variant::rules::KINDS;
use crate::variant::rules::tests::{all_grids, typed};
use crate::variant::search::Search;
use crate::variant::{Maker, Spot, Style, Values, Variant, mark};

fn steps_of(puzzle: &Variant, solution: &Values) -> Vec<Step> {
    let mut teacher = Teacher::new(puzzle);
    let reach = Reach {
        hardest: Level::Diabolical,
        solution: Some(solution),
        has_rivals: true,
        goal: Goal::Solution,
        thrift: Some(super::Thrift::ALL[0]),
    };
    let path = teacher.path(&puzzle.values, reach).unwrap();
    let mut steps = teacher.steps(&path);
    steps.extend(teacher.available(&puzzle.values));
    steps
}

/// The digits that a step rules out of each cell.
fn denied(step: &Step) -> Vec<(Spot, u16)> {
    let placed = step.placements.iter().map(|placed| (placed.cell, !mark(placed.digit)));
    placed.chain(step.eliminations.iter().map(|gone| (gone.cell, mark(gone.digit)))).collect()
}

#[test]
fn each_step_follows_from_its_clues_and_premises_alone() {
    let mut random = Random::new(1, 0);
    let mut proved = 0;
    for board in ["size 4", "size 4\nregions\naaab\nabbb\ncccd\ncddd"] {
        let grids = all_grids(&typed(board, ""));
        for kind in KINDS.iter().flat_map(|kind| [kind; 4]) {
            let other = KINDS[random.below(KINDS.len())];
            let puzzle = typed(board, &format!("{}\n{}", kind.example, other.example));
            let Some(solution) = random.pick(grids.iter().filter(|grid| puzzle.is_solved_by(grid)))
            else {
                continue;
            };

            for step in steps_of(&puzzle, solution) {
                let Some(proof) = &step.proof else { continue };
                let clues = typed(board, &proof.clues.join("\n"));
                let fits = |grid: &&Values| {
                    proof
                        .premises
                        .iter()
                        .all(|premise| premise.digits.contains(&grid.get(premise.cell)))
                        && clues.is_solved_by(grid)
                };
                assert!(fits(&solution), "a false premise in {step:?}");
                for grid in grids.iter().filter(fits) {
                    let follows = denied(&step)
                        .iter()
                        .all(|&(cell, marks)| mark(grid.get(cell)) & marks == 0);
                    assert!(follows, "{grid} has the premises of {proof:?}: {}", step.text);
                }
                proved += 1;
            }
        }
    }
    assert!(proved > 500, "{proved}");
}

/// A 6x6 has too many grids to list, so here the search, which the plain tests have checked, looks for one.
#[test]
fn no_grid_has_the_premises_of_a_made_puzzles_step_without_its_result() {
    for style in [Style::Killer, Style::Thermo, Style::Kropki, Style::AntiKnight, Style::Diagonal] {
        let puzzle = Maker::new("6".parse().unwrap(), &[style], 1).make(0, None).unwrap();
        let solution = Search::new(&puzzle).next().unwrap();
        for step in steps_of(&puzzle, &solution) {
            let Some(proof) = &step.proof else { continue };
            let mut denial = typed("size 6", &proof.clues.join("\n"));
            for premise in &proof.premises {
                let marks = premise.digits.iter().map(|&digit| mark(digit)).sum();
                denial.pencilling.candidates.insert(premise.cell, marks);
            }

            let mut search = Search::new(&denial);
            for (cell, marks) in denied(&step) {
                search.start_with(cell, marks);
                assert_eq!(search.count_to(1), 0, "{proof:?}: {}", step.text);
            }
        }
    }
}

#[test]
fn a_whispers_six_is_ruled_out_with_no_supposition() {
    let puzzle = typed("size 9", "whisper r1c1 r1c2 r1c3");
    let steps = Teacher::new(&puzzle).available(&puzzle.values);
    let step = steps.iter().find(|step| step.technique == "cases").unwrap();
    let in_the_middle = step.eliminations.iter().filter(|gone| gone.cell == Spot::at(0, 1));
    assert_eq!(in_the_middle.map(|gone| gone.digit).collect::<Vec<_>>(), [4, 5, 6]);
}
