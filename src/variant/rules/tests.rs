//! Every rule's mechanisms against its plain test, at two sizes.

use super::{KINDS, Rule};
use crate::random::Random;
use crate::search::Simd;
use crate::variant::search::Search;
use crate::variant::{Spot, Values, Variant};

/// A 4x4 grid, a 4x4 jigsaw, and a 6x6 grid with enough givens to leave a few thousand solutions.
const BOARDS: [&str; 3] = [
    "size 4",
    "size 4\nregions\naaab\nabbb\ncccd\ncddd",
    "size 6\ngivens\n361425\n......\n......\n......\n......\n.....2",
];

pub fn typed(board: &str, rules: &str) -> Variant {
    format!("[variant]\n{board}\n{rules}").parse().unwrap()
}

/// Every way to fill a puzzle's houses, by the simplest search that there is.
pub fn all_grids(puzzle: &Variant) -> Vec<Values> {
    fn fill(puzzle: &Variant, grid: &mut Values, found: &mut Vec<Values>) {
        let Some(blank) = grid.spots().find(|&spot| grid.get(spot) == 0) else {
            return found.push(grid.clone());
        };
        let sees = |other: &Spot| {
            other.row() == blank.row()
                || other.column() == blank.column()
                || puzzle.shape.region_of(*other) == puzzle.shape.region_of(blank)
        };
        let seen: Vec<u8> = grid.spots().filter(sees).map(|other| grid.get(other)).collect();
        for digit in (1..=puzzle.shape.size).filter(|digit| !seen.contains(digit)) {
            grid.set(blank, digit);
            fill(puzzle, grid, found);
        }
        grid.set(blank, 0);
    }

    let mut found = Vec::new();
    fill(puzzle, &mut puzzle.values.clone(), &mut found);
    found
}

/// Holds the count, the candidates and the check of a full grid to what the plain tests say, and
/// returns how many of the grids pass those.
fn agrees(puzzle: &Variant, grids: &[Values]) -> usize {
    let rules = &puzzle.rules;
    let (good, bad): (Vec<&Values>, Vec<&Values>) =
        grids.iter().partition(|grid| puzzle.is_solved_by(grid));
    assert_eq!(puzzle.count(u64::MAX), good.len() as u64, "{rules:?}");
    let first = |simd| Search::with(simd, puzzle).take(20).collect::<Vec<_>>();
    for simd in Simd::available() {
        assert_eq!(first(simd), first(Simd::in_use()), "{rules:?} with {simd}");
    }

    for (spot, candidates) in puzzle.shape.spots().zip(puzzle.candidates()) {
        let is_used = |&digit: &u8| good.iter().any(|grid| grid.get(spot) == digit);
        let used: Vec<u8> = (1..=puzzle.shape.size).filter(is_used).collect();
        assert_eq!(candidates, used, "{rules:?} at {spot}");
    }

    for (some, is_good) in [(&good, true), (&bad, false)] {
        for &grid in some.iter().take(5) {
            let is_unbroken = puzzle.with_values(grid.clone()).broken().is_empty();
            assert_eq!(is_unbroken, is_good, "{rules:?} on {grid}");
        }
    }

    good.len()
}

#[test]
fn each_example_agrees_with_its_plain_test() {
    let grids = BOARDS.map(|board| all_grids(&typed(board, "")));
    for kind in KINDS {
        let mut rules_some_out = false;
        for (board, grids) in BOARDS.iter().zip(&grids) {
            let puzzle = typed(board, kind.example);
            assert_eq!(puzzle.rules[0].kind, *kind);
            rules_some_out |= agrees(&puzzle, grids) < grids.len();
        }
        assert!(rules_some_out, "{kind:?}");
    }
}

#[test]
fn each_clue_agrees_with_its_plain_test_wherever_it_lies() {
    let mut random = Random::new(1, 0);
    for board in BOARDS {
        let grids = all_grids(&typed(board, ""));
        for kind in KINDS.iter().flat_map(|kind| [kind; 3]) {
            let mut puzzle = typed(board, kind.example);
            let rule = puzzle.rules[0].clone();
            let mut anywhere: Vec<Spot> = puzzle.shape.spots().collect();
            random.shuffle(&mut anywhere);
            anywhere.truncate(rule.cells.len());

            // A clue outside the grid cannot lie just anywhere.
            if let Ok(moved) = (Rule { cells: anywhere, ..rule }).fitted(&puzzle.shape) {
                puzzle.rules[0] = moved;
                agrees(&puzzle, &grids);
            }
        }
    }
}

#[test]
fn a_mark_lifts_the_negative_rule_beside_it() {
    let grids = all_grids(&typed("size 4\ngivens\n1234\n3412\n2143\n4321", ""));
    let dots = "no-difference 3\nwhite 3 r2c2 r2c3\nwhite 3 r3c2 r3c3\nwhite 3 r2c2 r3c2";
    let count = |more: &str| {
        let board = "size 4\ngivens\n1234\n3412\n2143\n4321";
        agrees(&typed(board, &format!("{dots}\n{more}")), &grids)
    };
    assert_eq!(count(""), 0);
    assert_eq!(count("white 3 r2c3 r3c3"), 1);
    assert_eq!(count("white 3 r2c3 r3c3\nno-difference 3 r2c3 r3c3"), 0);
}

/// Sums that cover most of the grid bring in the rule of 45.
#[test]
fn many_sums_agree_with_their_plain_tests() {
    let mut random = Random::new(2, 0);
    let bare = typed(BOARDS[2], "");
    let grids = all_grids(&bare);
    for _ in 0..4 {
        let solution = &grids[random.below(grids.len())];
        let mut cells = bare.shape.spots().skip(6);
        let mut puzzle = bare.clone();
        for _ in 0..8 {
            let cage: Vec<Spot> = cells.by_ref().take(2 + random.below(2)).collect();
            let total = cage.iter().map(|&spot| i32::from(solution.get(spot))).sum();
            puzzle.rules.push(Rule::plain(&super::SUM, vec![total], cage));
        }
        assert!(agrees(&puzzle, &grids) > 0);
    }
}
