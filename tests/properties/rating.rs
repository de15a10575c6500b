use sudoku::grid::{Cell, Digit, Digits, Symmetry};
use sudoku::logic::Logic;
use sudoku::solve::Solver;

use crate::puzzles;

#[test]
fn turning_and_relabelling_a_puzzle_keeps_its_rating() {
    for puzzle in puzzles(8, Symmetry::None, 300) {
        let mut disguised = Digits::EMPTY;
        for cell in Cell::all() {
            let relabelled = puzzle.get(cell).and_then(|digit| Digit::new(digit.get() * 2 % 9 + 1));
            disguised.set(Cell::new(cell.column(), (11 - cell.row()) % 9).unwrap(), relabelled);
        }
        assert_eq!(
            Logic::PROPER.rate(&puzzle.into()),
            Logic::PROPER.rate(&disguised.into()),
            "{puzzle}"
        );
    }
}

#[test]
fn a_hint_ends_at_its_first_placement_and_offers_a_single_whenever_there_is_one() {
    for puzzle in puzzles(9, Symmetry::None, 10) {
        let mut grid = sudoku::grid::Grid::from(puzzle);
        while !grid.digits().is_full() {
            let hint = Solver::new(grid.clone()).unwrap().hint();
            assert_eq!(
                hint.iter().position(|step| !step.placements.is_empty()),
                Some(hint.len() - 1)
            );
            if Cell::all().any(|cell| grid.candidates(cell).len() == 1) {
                assert!(hint[0].technique.is_single());
            }
            for step in hint {
                step.apply(&mut grid);
            }
        }
    }
}

/// Our own puzzles, some on every rung, so that a wrong price cannot pass.
#[test]
fn ratings_stay_as_they_are() {
    for line in include_str!("ratings.txt").lines() {
        let (puzzle, expected) = line.split_once(' ').unwrap();
        let rating = Logic::PROPER.rate(&puzzle.parse::<Digits>().unwrap().into()).unwrap();
        assert_eq!(
            format!("{} {}", rating.difficulty, rating.technique.unwrap()),
            expected,
            "{puzzle}"
        );
    }
}
