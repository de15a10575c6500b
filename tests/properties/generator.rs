use std::collections::HashSet;

use sudoku::generate::Generator;
use sudoku::grid::{CellSet, Symmetry};
use sudoku::logic::{Level, Logic, Technique};
use sudoku::search;

use crate::{puzzles, sat};

#[test]
fn puzzles_are_proper_symmetric_and_minimal() {
    for &symmetry in Symmetry::ALL {
        for puzzle in puzzles(4, symmetry, 4) {
            assert_eq!(sat::solutions(&puzzle), 1);
            assert!(symmetry.holds_for(puzzle.filled()));
            for cell in puzzle.filled().iter() {
                // The largest symmetric pattern of clues without this one.
                let (row, column) = (cell.row(), cell.column());
                let images = match symmetry {
                    Symmetry::Rotate180 => vec![(8 - row, 8 - column)],
                    Symmetry::Rotate90 => {
                        vec![(column, 8 - row), (8 - row, 8 - column), (8 - column, row)]
                    }
                    Symmetry::Mirror => vec![(row, 8 - column)],
                    Symmetry::Flip => vec![(8 - row, column)],
                    Symmetry::Diagonal => vec![(column, row)],
                    Symmetry::Antidiagonal => vec![(8 - column, 8 - row)],
                    _ => vec![],
                };
                let kept: CellSet = (puzzle.filled() - cell)
                    .iter()
                    .filter(|other| !images.contains(&(other.row(), other.column())))
                    .collect();
                assert!(symmetry.holds_for(kept));
                assert_eq!(sat::solutions(&puzzle.only_in(kept)), 2, "{cell} is spare in {puzzle}");
            }
        }
    }
}

#[test]
fn puzzles_rate_as_they_were_asked_to() {
    let levels = Level::ALL.iter().map(|&level| (Some(level), None));
    let techniques =
        [Technique::FullHouse, Technique::NakedSingle, Technique::XyWing, Technique::Aic]
            .map(|technique| (None, Some(technique)));
    for (level, technique) in levels.chain(techniques) {
        let mut generator = Generator::new(5, Symmetry::Rotate180);
        (generator.level, generator.technique) = (level, technique);
        let made = generator.attempts(0..150);
        assert!(!made.is_empty(), "no {level:?} {technique:?}");
        for puzzle in made {
            let rating = Logic::PROPER.rate(&puzzle.into()).unwrap();
            assert!(search::solve(&puzzle.into()).unique().is_some());
            assert!(
                level.is_none_or(|level| rating.difficulty.level() == level)
                    && technique.is_none_or(|_| rating.technique == technique)
            );
        }
    }
}

#[test]
fn an_attempt_does_not_depend_on_the_others() {
    let generator = Generator::new(6, Symmetry::None);
    assert_eq!(
        generator.attempts(0..70),
        [generator.attempts(0..3), generator.attempts(3..70)].concat()
    );
}

/// The number of rectangles whose corners hold two digits crosswise survives relabelling and
/// reordering, so grids from one pattern would all share it.
#[test]
fn solution_grids_are_not_one_pattern_in_disguise() {
    let pairs = || (0..9).flat_map(|a| (0..a).map(move |b| (a, b)));
    let rectangles = |grid: [u8; 81]| {
        let is_crossed = |(r, s), (c, d): (usize, usize)| {
            grid[9 * r + c] == grid[9 * s + d] && grid[9 * r + d] == grid[9 * s + c]
        };
        pairs()
            .map(|rows| pairs().filter(|&columns| is_crossed(rows, columns)).count())
            .sum::<usize>()
    };
    let solutions = search::solve_all(&puzzles(7, Symmetry::None, 50));
    let counts: HashSet<usize> = solutions
        .iter()
        .map(|solutions| rectangles(solutions.unique().unwrap().to_ascii()))
        .collect();
    assert!(counts.len() > 8, "{counts:?}");
}

#[test]
fn conditions_combine() {
    let rating = |text: &str| text.parse().unwrap();
    for (symmetry, clues, ratings) in [
        (Symmetry::None, 19..=20, rating("0")..=rating("13")),
        (Symmetry::None, 21..=21, rating("2.6")..=rating("4.5")),
        (Symmetry::Diagonal, 22..=22, rating("0")..=rating("2")),
        (Symmetry::Rotate180, 41..=41, rating("5")..=rating("13")),
        (Symmetry::Rotate90, 80..=81, rating("0")..=rating("1")),
    ] {
        for puzzle in Generator::new(1, symmetry)
            .with_clues(clues.clone())
            .with_ratings(ratings.clone())
            .puzzles()
            .unwrap()
            .take(2)
        {
            assert_eq!(sat::solutions(&puzzle), 1);
            assert!(
                clues.contains(&puzzle.count()) && symmetry.holds_for(puzzle.filled()),
                "{puzzle}"
            );
            assert!(
                ratings.contains(&Logic::PROPER.rate(&puzzle.into()).unwrap().difficulty),
                "{puzzle}"
            );
        }
    }
}

#[test]
fn no_rating_that_a_puzzle_has_is_called_impossible() {
    for line in include_str!("ratings.txt").lines() {
        let [_, rating, name] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let mut generator = Generator::new(1, Symmetry::None)
            .with_ratings(rating.parse().unwrap()..=rating.parse().unwrap());
        generator.technique =
            Technique::ALL.iter().copied().find(|technique| technique.name() == name);
        assert_eq!(generator.check(), Ok(()), "{line}");
    }
}
