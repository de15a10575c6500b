use std::collections::HashSet;

use sudoku::disguise::{Disguise, canonical};
use sudoku::generate::minimize;
use sudoku::grid::{CellSet, Digits, Symmetry};
use sudoku::search::{self, HowMany};

use crate::puzzles;

/// The least of all 3,359,232 arrangements, each relabelled in reading order.
fn brute_force(digits: &Digits) -> String {
    let threes = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |code: usize| -> [usize; 9] {
        std::array::from_fn(|line| {
            3 * threes[code / 216][line / 3] + threes[code / [1, 6, 36][line / 3] % 6][line % 3]
        })
    };
    let (orders, cells) = ((0..1296).map(order).collect::<Vec<_>>(), digits.to_ascii());
    let mut least = [b'9' + 1; 81];
    for (down, across) in [(9, 1), (1, 9)] {
        for (rows, columns) in
            orders.iter().flat_map(|rows| orders.iter().map(move |columns| (rows, columns)))
        {
            let (mut labels, mut next) = ([0; 64], b'0');
            labels[usize::from(b'.')] = b'.';
            let mut is_less = false;
            for place in 0..81 {
                let label = &mut labels
                    [usize::from(cells[down * rows[place / 9] + across * columns[place % 9]])];
                if *label == 0 {
                    next += 1;
                    *label = next;
                }
                is_less |= *label < least[place];
                if is_less {
                    least[place] = *label;
                } else if *label > least[place] {
                    break;
                }
            }
        }
    }
    String::from_utf8(least.to_vec()).unwrap()
}

/// Grids that are sparse, full, symmetric or full of clashes.
fn awkward() -> Vec<Digits> {
    let puzzle = puzzles(3, Symmetry::Rotate90, 1)[0];
    let solution = *search::solve(&puzzle.into()).unique().unwrap();
    let patterned = |value: fn(usize, usize) -> usize| {
        (0..81)
            .map(|cell| value(cell / 9, cell % 9).to_string())
            .collect::<String>()
            .parse()
            .unwrap()
    };
    let few: CellSet = puzzle.filled().iter().step_by(7).collect();
    vec![
        puzzle,
        solution,
        puzzle.only_in(few),
        Digits::EMPTY,
        patterned(|row, column| (row * 3 + row / 3 + column) % 9 + 1),
        patterned(|_, column| column + 1),
        patterned(|row, column| (row * row + 3 * column * column + row * column) % 4),
    ]
}

#[test]
fn the_canonical_form_is_the_least_of_all_arrangements() {
    for grid in awkward() {
        assert_eq!(canonical(&grid).to_string(), brute_force(&grid), "{grid}");
    }
}

#[test]
fn disguises_have_one_form_and_other_puzzles_have_others() {
    let grids = [puzzles(4, Symmetry::None, 200), awkward(), vec!["1".repeat(81).parse().unwrap()]]
        .concat();
    for (seed, grid) in (0..).zip(&grids) {
        for number in 0..3 {
            assert_eq!(
                canonical(&Disguise::random(seed, number).apply(grid)),
                canonical(grid),
                "{grid}"
            );
        }
    }
    assert_eq!(grids.iter().map(canonical).collect::<HashSet<_>>().len(), grids.len());
}

#[test]
fn a_lone_digit_goes_to_each_cell_and_label_about_equally_often() {
    let lone: Digits = format!("1{}", ".".repeat(80)).parse().unwrap();
    let mut counts = std::collections::HashMap::<Digits, f64>::new();
    for number in 0..729 * 50 {
        *counts.entry(Disguise::random(1, number).apply(&lone)).or_default() += 1.0;
    }
    // With 728 degrees of freedom, chi-squared has a standard deviation of 38.
    let chi_squared: f64 = counts.values().map(|count| (count - 50.0).powi(2) / 50.0).sum();
    assert!(counts.len() == 729 && (600.0..860.0).contains(&chi_squared), "{chi_squared}");
}

#[test]
fn minimizing_keeps_the_solution_and_leaves_no_spare_clue() {
    let solutions: Vec<Digits> = search::solve_all(&puzzles(5, Symmetry::None, 20))
        .iter()
        .map(|found| *found.unique().unwrap())
        .collect();
    for (solution, least) in
        solutions.iter().zip(minimize((0..).zip(solutions.clone()), Symmetry::None, 1))
    {
        assert_eq!(search::solve(&least.into()).unique(), Some(solution));
        let fewer: Vec<Digits> =
            least.filled().iter().map(|cell| least.only_in(CellSet::ALL - cell)).collect();
        assert!(search::how_many(&fewer).iter().all(|&count| count == HowMany::Many));
    }
}
