use std::collections::HashSet;
use std::ops::ControlFlow;

use super::state::{Block, State};
use super::word::{Lanes, WIDTH};
use super::*;
use crate::grid::{Cell, CellSet, Digit};
use crate::random::Random;

/// The oracle: plain backtracking that shares nothing with the engine. Finds up to `limit`
/// solutions.
fn naive(puzzle: &Digits, limit: usize) -> Vec<Digits> {
    fn fits(cells: &[u8; 81], at: usize, digit: u8) -> bool {
        let corner = at / 27 * 27 + at % 9 / 3 * 3;
        let peers =
            (0..9).flat_map(|k| [at / 9 * 9 + k, 9 * k + at % 9, corner + k / 3 * 9 + k % 3]);
        peers.filter(|&peer| peer != at).all(|peer| cells[peer] != digit)
    }
    fn fill(mut cells: [u8; 81], limit: usize, found: &mut Vec<Digits>) {
        let options = |at: usize| (1..=9).filter(move |&digit| fits(&cells, at, digit));
        let Some(at) = (0..81).filter(|&at| cells[at] == 0).min_by_key(|&at| options(at).count())
        else {
            return found.push(Digits::from_values(cells));
        };
        for digit in options(at).collect::<Vec<_>>() {
            if found.len() < limit {
                cells[at] = digit;
                fill(cells, limit, found);
            }
        }
    }
    let (cells, mut found) = (*puzzle.values(), Vec::new());
    if (0..81).all(|at| cells[at] == 0 || fits(&cells, at, cells[at])) {
        fill(cells, limit, &mut found);
    }
    found
}

/// Grids of 30 to 45 clues, a third of them with a clue changed: proper, contradictory and
/// ambiguous.
fn mixed_grids(count: u64) -> Vec<Digits> {
    let grid = |seed| {
        let mut random = Random::new(seed, 0);
        let mut cells: Vec<Cell> = Cell::all().collect();
        random.shuffle(&mut cells);
        let mut digits =
            random.solution().only_in(cells[..30 + random.below(16)].iter().copied().collect());
        if seed % 3 == 0 {
            digits.set(cells[0], Some(Digit::at(random.below(9))));
        }
        digits
    };
    (0..count).map(grid).collect()
}

fn solve_with(simd: Simd, puzzles: &[Digits]) -> (Vec<Solutions>, u64) {
    batch::solve(simd, &puzzles.iter().map(Start::Digits).collect::<Vec<_>>(), Solutions::None)
}

#[test]
fn every_instruction_set_agrees_with_the_naive_solver() {
    let puzzles = mixed_grids(600);
    let truths: Vec<Vec<Digits>> = puzzles.iter().map(|puzzle| naive(puzzle, 2)).collect();
    for size in 0..=2 {
        assert!(
            truths.iter().filter(|truth| truth.len() == size).count() > 50,
            "too few grids with {size} solutions"
        );
    }
    for simd in Simd::available() {
        for ((puzzle, truth), answer) in
            puzzles.iter().zip(&truths).zip(solve_with(simd, &puzzles).0)
        {
            match (answer, &truth[..]) {
                (Solutions::None, []) => {}
                (Solutions::One(solution), [only]) => assert_eq!(solution, *only),
                (Solutions::Many(solution), [_, _]) => {
                    assert_eq!(naive(&solution, 1), [solution]);
                    assert_eq!(solution.only_in(puzzle.filled()), *puzzle);
                }
                _ => panic!("{simd} says {answer:?} of {puzzle}"),
            }
        }
    }
}

#[test]
fn an_answer_depends_on_neither_neighbours_nor_instruction_set() {
    let mut puzzles = mixed_grids(200);
    puzzles.extend(STUBBORN.map(|(text, _)| text.parse::<Digits>().unwrap()));
    let alone: Vec<Solutions> = puzzles.iter().map(|&puzzle| solve(&puzzle.into())).collect();
    assert!(
        how_many(&puzzles).into_iter().eq(alone.iter().map(|&solutions| HowMany::from(solutions)))
    );
    for simd in Simd::available() {
        assert_eq!(solve_with(simd, &puzzles).0, alone);
    }
}

/// Proper puzzles, easy and hard, with contradictory grids and a few ambiguous ones among them.
fn mostly_proper() -> Vec<Digits> {
    const HARD: &str =
        "98.7..6..75..4......3..8.7.5....7.3...94.........2.1..3.......1.9...5.8...52....6";
    let mut puzzles = vec![HARD.parse::<Digits>().unwrap(); 3];
    for (at, grid) in mixed_grids(1500).into_iter().enumerate() {
        if at % 100 == 0 || naive(&grid, 2).len() < 2 {
            puzzles.push(grid);
        }
    }
    // A minimal puzzle needs guesses, and so do most that have one clue wrong.
    for seed in 0..150 {
        let mut random = Random::new(seed, 1);
        let mut puzzle = random.solution();
        for cell in Cell::all() {
            let fewer = puzzle.without(CellSet::from_iter([cell]));
            if count(&fewer.into(), 2) == 1 {
                puzzle = fewer;
            }
        }
        puzzles.push(puzzle);
        puzzle.set(Cell::all().next().unwrap(), Some(Digit::at(random.below(9))));
        puzzles.push(puzzle);
    }
    puzzles
}

#[test]
fn the_waves_of_every_instruction_set_agree_with_the_naive_solver() {
    let puzzles = mostly_proper();
    let truths: Vec<Vec<Digits>> = puzzles.iter().map(|puzzle| naive(puzzle, 2)).collect();
    let ambiguous: Vec<usize> = (0..puzzles.len()).filter(|&at| truths[at].len() == 2).collect();
    assert!(ambiguous.len() > 2);

    for simd in Simd::available() {
        let settled = waves::solve(simd, &Vec::from_iter(&puzzles));
        assert_eq!(settled.left, ambiguous, "{simd}");
        for (at, truth) in truths.iter().enumerate().filter(|(_, truth)| truth.len() < 2) {
            assert_eq!(settled.answers[at].any(), truth.first(), "{simd} on {}", puzzles[at]);
        }
    }
}

#[test]
fn a_large_batch_gets_the_answers_of_the_lanes() {
    let mut with_stubborn = mostly_proper();
    with_stubborn.extend(STUBBORN.map(|(text, _)| text.parse::<Digits>().unwrap()));
    // With few ambiguous grids the waves go on to the end, and with many they give up.
    for puzzles in [with_stubborn, mixed_grids(1500), vec![Digits::EMPTY; 600]] {
        let expected = solve_with(Simd::in_use(), &puzzles).0;
        for simd in Simd::available() {
            assert_eq!(solutions_of_many(simd, &Vec::from_iter(&puzzles)), expected, "{simd}");
        }
        assert!(how_many(&puzzles).into_iter().eq(expected.into_iter().map(HowMany::from)));
    }
}

#[test]
fn counting_and_listing_find_each_solution_once() {
    for puzzle in mixed_grids(60) {
        let truth: HashSet<Digits> = naive(&puzzle, usize::MAX).into_iter().collect();
        let mut listed = Vec::new();
        for_each_solution(&puzzle.into(), |solution| {
            listed.push(solution);
            ControlFlow::Continue(())
        });
        assert_eq!(listed.len(), truth.len());
        assert_eq!(HashSet::from_iter(listed), truth);
        for limit in [1, 2, 3, 1_000_000] {
            assert_eq!(count(&puzzle.into(), limit), limit.min(truth.len() as u64));
        }
    }
}

#[test]
fn counts_side_by_side_are_those_of_the_naive_solver() {
    let loosened = |puzzle: &Digits| puzzle.without(puzzle.filled().iter().take(4).collect());
    let puzzles: Vec<Digits> = mixed_grids(150).iter().map(loosened).collect();
    let truths: Vec<u64> = puzzles.iter().map(|puzzle| naive(puzzle, 500).len() as u64).collect();
    assert!(truths.contains(&500) && truths.contains(&2));
    for simd in Simd::available() {
        let counts = batch::solve(
            simd,
            &puzzles.iter().map(Start::Digits).collect::<Vec<_>>(),
            Countdown(500),
        )
        .0;
        assert!(
            counts.iter().map(|Countdown(left)| 500 - left).eq(truths.iter().copied()),
            "{simd}"
        );
    }
}

#[test]
fn every_instruction_set_moves_positions_across_lanes_as_the_portable_code_does() {
    let mut random = Random::new(1, 0);
    let mut lanes = |bound: usize| Lanes(std::array::from_fn(|_| random.below(bound) as u32));
    let blocks = std::array::from_fn(|_| Block(std::array::from_fn(|_| lanes(1 << 30))));
    let chosen = lanes(pool::LANES);
    for simd in Simd::available() {
        let (mut seats, mut states) = (Block::EMPTY, [State::EMPTY; WIDTH]);
        simd.gather(&blocks, &chosen, &mut seats);
        simd.transpose(&seats, &mut states);
        for (state, lane) in states.iter().zip(chosen.0.map(|lane| lane as usize)) {
            assert_eq!(state.0, blocks[lane / WIDTH].get(lane).0, "{simd}");
        }
    }
}

#[test]
fn marks_narrow_the_search_only_where_the_digits_leave_a_choice() {
    let puzzles = mixed_grids(200);
    let with = |size| {
        puzzles
            .iter()
            .map(|puzzle| (puzzle, naive(puzzle, 3)))
            .find(|(_, all)| all.len() == size)
            .unwrap()
    };

    let (&proper, solutions) = with(1);
    let mut noted = Grid::from(proper);
    let blank = Cell::all().find(|&cell| proper.get(cell).is_none()).unwrap();
    noted.eliminate(blank, solutions[0].get(blank).unwrap());
    assert_eq!(solve(&noted), Solutions::One(solutions[0]));

    let (&ambiguous, solutions) = with(2);
    let mut narrowed = Grid::from(ambiguous);
    let choice = solutions[0].differences(&solutions[1]).first().unwrap();
    narrowed.eliminate(choice, solutions[0].get(choice).unwrap());
    assert_eq!(solve(&narrowed), Solutions::One(solutions[1]));
}

/// The worst grids that `climb` has found, and whether each has a solution.
const STUBBORN: [(&str, bool); 8] = [
    ("..9...........8...............7.....7.85.43.....9..7....5..7........5......4.....", true),
    (".3.....2................35.5.......43..194..8........1.........................8.", true),
    ("2..3.........2.9.5...9153......4...............259...............................", true),
    ("......4..45........3.......1.5...3....3.2..572...7...............................", true),
    ("............2341....1..............4........3....1...7......7......4.2...........", true),
    ("2..8.7......5.....1.........6........7........84........................5........", false),
    ("........6........................4.....65.271......3.......68.......3749....8.6.5", false),
    (".......6........7....2..385........................9.3.216..5.8......1.6..6..52.7", false),
];

/// The guesses that it takes to solve a grid, and to list its first two solutions.
fn work(puzzle: &Digits) -> u64 {
    let mut found = 0;
    let listing = explore::explore(Simd::in_use(), &State::from_digits(puzzle), &mut |_| {
        found += 1;
        if found < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    listing.max(solve_with(Simd::in_use(), &[*puzzle]).1)
}

#[test]
fn stubborn_grids_take_bounded_work() {
    for (text, solvable) in STUBBORN {
        let puzzle = text.parse().unwrap();
        assert!(work(&puzzle) < 6_000, "{text} took {} guesses", work(&puzzle));
        assert_eq!(solve(&puzzle.into()).any().is_some(), solvable, "{text}");
    }
}

/// Mutates sparse grids to maximise the engine's work, and prints the worst of each climb.
#[test]
#[ignore = "takes minutes; docs/performance.md says how to run it"]
fn climb() {
    let mut worst = 0;
    for seed in 0..40 {
        let mut random = Random::new(seed, 1);
        let sparse = (0..24).map(|_| Cell::at(random.below(81))).collect();
        let mut best = (0, random.solution().only_in(sparse));
        for _ in 0..20_000 {
            let mut next = best.1;
            for _ in 0..=random.below(2) {
                let filled = next.filled();
                next.set(
                    filled.iter().nth(random.below(filled.len())).unwrap_or(Cell::at(0)),
                    None,
                );
                for _ in 0..random.below(3) {
                    let cell = Cell::at(random.below(81));
                    let fitting = Grid::from(next).candidates(cell);
                    next.set(cell, fitting.iter().nth(random.below(fitting.len())));
                }
            }
            let guesses = work(&next);
            // Left free, the climb drifts to the empty grid, where any solution takes some 50
            // guesses.
            if guesses >= best.0 && next.filled().len() >= 12 + seed as usize % 8 {
                best = (guesses, next);
            }
        }
        let start = std::time::Instant::now();
        let answer = solve(&best.1.into());
        println!(
            "{} {} guesses, {:?}, solvable: {}",
            best.1,
            best.0,
            start.elapsed(),
            answer.any().is_some()
        );
        worst = worst.max(best.0);
    }
    assert!(worst < 6_000);
}
