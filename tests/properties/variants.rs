//! Each rule against a plain oracle, and what must hold of the teacher, the maker and the reader.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;
use sudoku::format::{Format, Puzzle, Reader};
use sudoku::grid::{Digits, Symmetry};
use sudoku::job::{Explain, Job};
use sudoku::logic::Level;
use sudoku::variant::{Maker, Style, Variant};

/// A cell's row and column, from 0.
type Place = (i32, i32);
type Full = [[i32; 6]; 6];

/// Every 6x6 grid whose first row is 3 6 1 4 2 5 and whose last cell is 2.
fn all_grids() -> Vec<Full> {
    fn fill(grid: &mut Full, cell: usize, found: &mut Vec<Full>) {
        let (row, column) = (cell / 6, cell % 6);
        if cell == 36 {
            return found.extend((grid[5][5] == 2).then_some(*grid));
        }
        for digit in 1..=6 {
            let sees = |(r, c): (usize, usize)| {
                r == row || c == column || (r / 2, c / 3) == (row / 2, column / 3)
            };
            if (0..cell)
                .all(|other| !sees((other / 6, other % 6)) || grid[other / 6][other % 6] != digit)
            {
                grid[row][column] = digit;
                fill(grid, cell + 1, found);
            }
        }
    }
    let (mut grid, mut found) = ([[3, 6, 1, 4, 2, 5]; 6], Vec::new());
    fill(&mut grid, 6, &mut found);
    found
}

const GIVENS: &str = "[variant]\nsize 6\ngivens\n361425\n......\n......\n......\n......\n.....2\n";

fn differ(digits: &[i32]) -> bool {
    (0..digits.len()).all(|place| !digits[..place].contains(&digits[place]))
}

fn sum(digits: &[i32]) -> i32 {
    digits.iter().sum()
}

fn steps(digits: &[i32], holds: impl Fn(i32, i32) -> bool) -> bool {
    digits.windows(2).all(|pair| holds(pair[0], pair[1]))
}

/// The lowest and the highest of a line's two ends, and the digits between them.
fn ends(digits: &[i32]) -> (i32, i32, &[i32]) {
    let (first, last) = (digits[0], digits[digits.len() - 1]);
    (first.min(last), first.max(last), &digits[1..digits.len() - 1])
}

/// A rule as it is typed, with N for its number; how many cells it takes, with 6 for a whole column;
/// and whether some digits obey it.
type Oracle = (&'static str, usize, fn(&[i32], i32) -> bool);

const CLUES: &[Oracle] = &[
    ("cage N", 3, |own, n| differ(own) && sum(own) == n),
    ("cage", 4, |own, _| differ(own)),
    ("sum N", 4, |own, n| sum(own) == n),
    ("distinct", 5, |own, _| differ(own)),
    ("arrow", 3, |own, _| own[0] == sum(&own[1..])),
    ("double-arrow", 5, |own, _| own[0] + own[4] == sum(&own[1..4])),
    ("zipper", 5, |own, _| own[0] + own[4] == own[2] && own[1] + own[3] == own[2]),
    ("thermo", 3, |own, _| steps(own, |a, b| a < b)),
    ("slow-thermo", 4, |own, _| steps(own, |a, b| a <= b)),
    ("palindrome", 3, |own, _| own[0] == own[2]),
    ("renban", 3, |own, _| differ(own) && own.iter().all(|a| own.iter().all(|b| a - b < 3))),
    ("nabner", 3, |own, _| (0..3).all(|a| (0..a).all(|b| (own[a] - own[b]).abs() > 1))),
    ("whisper", 3, |own, _| steps(own, |a, b| (a - b).abs() >= 3)),
    (
        "between",
        4,
        |own, _| matches!(ends(own), (low, high, inner) if inner.iter().all(|&a| low < a && a < high)),
    ),
    (
        "lockout",
        3,
        |own, _| matches!(ends(own), (low, high, &[a]) if high - low >= 3 && (a < low || high < a)),
    ),
    ("entropic", 4, |own, _| {
        own.windows(3).all(|run| differ(&[0, 1, 2].map(|a| (run[a] - 1) / 2)))
    }),
    ("modular", 4, |own, _| own.windows(3).all(|run| differ(&[0, 1, 2].map(|a| run[a] % 3)))),
    ("greater", 2, |own, _| own[0] > own[1]),
    ("white", 2, |own, _| (own[0] - own[1]).abs() == 1),
    ("black", 2, |own, _| own[0] == 2 * own[1] || own[1] == 2 * own[0]),
    ("x", 2, |own, _| sum(own) == 10),
    ("v", 2, |own, _| sum(own) == 5),
    ("no-sum N", 2, |own, n| sum(own) != n),
    ("clone", 4, |own, _| own[..2] == own[2..]),
    ("odd", 2, |own, _| own.iter().all(|a| a % 2 == 1)),
    ("even", 2, |own, _| own.iter().all(|a| a % 2 == 0)),
    ("allowed 2 3 6", 2, |own, _| own.iter().all(|a| [2, 3, 6].contains(a))),
    ("quadruple 1 4 4", 4, |own, _| {
        own.contains(&1) && own.iter().filter(|&&a| a == 4).count() > 1
    }),
    ("sandwich N", 6, |own, n| own.split(|&a| a == 1 || a == 6).nth(1).map(sum) == Some(n)),
    ("x-sum N", 6, |own, n| sum(&own[..own[0] as usize]) == n),
    ("skyscraper 3", 6, |own, _| {
        (0..6).filter(|&a| own[..a].iter().all(|&b| b < own[a])).count() == 3
    }),
];

fn at(grid: &Full, (row, column): Place) -> Option<i32> {
    grid.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?).copied()
}

fn places() -> impl Iterator<Item = Place> {
    (0..36).map(|cell| (cell / 6, cell % 6))
}

fn everywhere(grid: &Full, steps: &[Place], holds: fn(i32, i32) -> bool) -> bool {
    let from = |(row, column): Place| {
        steps.iter().all(|step| {
            at(grid, (row + step.0, column + step.1))
                .is_none_or(|other| holds(at(grid, (row, column)).unwrap(), other))
        })
    };
    places().all(from)
}

type WholeOracle = (&'static str, fn(&Full) -> bool);

const WHOLE: &[WholeOracle] = &[
    ("falling-diagonal", |own| differ(&[0, 1, 2, 3, 4, 5].map(|a| own[a][a]))),
    ("rising-diagonal", |own| differ(&[0, 1, 2, 3, 4, 5].map(|a| own[a][5 - a]))),
    ("anti-knight", |own| everywhere(own, &[(1, 2), (1, -2), (2, 1), (2, -1)], |a, b| a != b)),
    ("anti-king", |own| everywhere(own, &[(1, 1), (1, -1)], |a, b| a != b)),
    ("disjoint", |own| {
        places().all(|(r, c)| {
            everywhere(
                own,
                &[(2 * (r % 3), 3 * (c % 3) - 3)][..usize::from((r % 3, c % 3) != (0, 1))],
                |a, b| a != b,
            )
        })
    }),
    ("no-sum 11", |own| everywhere(own, &[(0, 1), (1, 0)], |a, b| a + b != 11)),
    ("no-ratio 5", |own| everywhere(own, &[(0, 1), (1, 0)], |a, b| a != 5 * b && b != 5 * a)),
    ("minimum r3c3", |own| {
        [own[1][2], own[3][2], own[2][1], own[2][3]].iter().all(|&a| own[2][2] < a)
    }),
    ("maximum r3c3", |own| {
        [own[1][2], own[3][2], own[2][1], own[2][3]].iter().all(|&a| own[2][2] > a)
    }),
    ("column-index r3c2", |own| own[2][own[2][1] as usize - 1] == 2),
    ("row-index r3c2", |own| own[own[2][1] as usize - 1][1] == 3),
    ("little-killer 14 r3c1 r4c2", |own| own[2][0] + own[3][1] + own[4][2] + own[5][3] == 14),
    ("region-sum r3c2 r3c3 r3c4 r2c4", |own| {
        own[2][1] + own[2][2] == own[2][3] && own[2][3] == own[1][3]
    }),
    ("pill-arrow 2 r3c1 r3c2 r4c3 r5c4 r6c5", |own| {
        10 * own[2][0] + own[2][1] == own[3][2] + own[4][3] + own[5][4]
    }),
];

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        cases,
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Holds the count, the candidates and the check of a full grid to those that an oracle gives.
fn agrees(rules: &str, grids: &[Full], obeys: impl Fn(&Full) -> bool) {
    let puzzle: Variant = format!("{GIVENS}{rules}").parse().unwrap();
    let (good, bad): (Vec<&Full>, Vec<&Full>) = grids.iter().partition(|grid| obeys(grid));
    assert_eq!(puzzle.count(u64::MAX), good.len() as u64, "{rules}");
    let allowed = |place| {
        (1..=6)
            .filter(|&digit| good.iter().any(|grid| at(grid, place) == Some(digit.into())))
            .collect()
    };
    assert_eq!(puzzle.candidates(), places().map(allowed).collect::<Vec<Vec<u8>>>(), "{rules}");
    for (grid, is_good) in [(good.first(), true), (bad.first(), false)] {
        let Some(grid) = grid else { continue };
        let rows: String =
            grid.iter().map(|row| row.map(|digit| digit.to_string()).concat() + "\n").collect();
        let full: Variant = format!("[variant]\nsize 6\ngivens\n{rows}{rules}").parse().unwrap();
        assert_eq!(full.broken().is_empty(), is_good, "{rules} on {rows}");
    }
}

#[test]
fn each_rule_of_the_whole_grid_agrees_with_its_oracle() {
    let grids = all_grids();
    for (rule, obeys) in WHOLE {
        agrees(rule, &grids, obeys);
    }
}

proptest! {
    #![proptest_config(config(4))]

    #[test]
    fn each_clue_agrees_with_its_oracle(order in Just(Vec::from_iter(places().skip(6))).prop_shuffle(), number in 5..13_i32) {
        let grids = all_grids();
        for &(rule, length, obeys) in CLUES {
            let cells = if length == 6 { (0..6).rev().map(|row| (row, order[0].1)).collect() } else { order[..length].to_vec() };
            let names: Vec<String> = cells.iter().map(|(row, column)| format!("r{}c{}", row + 1, column + 1)).collect();
            let line = format!("{} {}", rule.replace('N', &number.to_string()), names.join(" "));
            agrees(&line, &grids, |grid| obeys(&Vec::from_iter(cells.iter().filter_map(|&cell| at(grid, cell))), number));
        }
    }

    /// Cages that cover most of the grid bring in the rule of 45.
    #[test]
    fn many_cages_agree_with_their_oracle(lengths in vec(2..4_usize, 8), chosen in 0..1000_usize) {
        let (grids, mut cells) = (all_grids(), places().skip(6));
        let cages: Vec<Vec<Place>> = lengths.iter().map(|&length| cells.by_ref().take(length).collect()).collect();
        let total = |grid: &Full, cage: &[Place]| cage.iter().filter_map(|&cell| at(grid, cell)).sum::<i32>();
        let line = |cage: &Vec<Place>| cage.iter().fold(format!("\nsum {}", total(&grids[chosen], cage)), |line, (row, column)| format!("{line} r{}c{}", row + 1, column + 1));
        agrees(&cages.iter().map(line).collect::<String>(), &grids, |grid| cages.iter().all(|cage| total(grid, cage) == total(&grids[chosen], cage)));
    }
}

#[test]
fn a_made_puzzle_is_proper_reads_back_and_is_explained_soundly_with_no_search() {
    for (seed, &style) in (0..).zip(Style::ALL) {
        let puzzle = Maker::new("9".parse().unwrap(), &[style], seed).make(0, None).unwrap();
        let solutions: Vec<String> =
            puzzle.solutions().take(2).map(|own| own.to_string()).collect();
        assert_eq!(solutions.len(), 1, "{style}");
        for format in [Format::Variant, Format::Link] {
            let back: Variant = format.write_variant(&puzzle).unwrap().parse().unwrap();
            assert_eq!(
                Vec::from_iter(back.solutions().take(2).map(|own| own.to_string())),
                solutions,
                "{style} as {format}"
            );
        }
        let (job, record) = (Explain::default(), Puzzle::made_variant(puzzle, 1));
        let explained =
            serde_json::to_value(job.run([&record].into_iter()).next().unwrap()).unwrap();
        let is_true = |mark: &Value| {
            let [_, row, _, column] = mark["cell"].as_str().unwrap().as_bytes() else {
                panic!("{mark}")
            };
            mark["digit"]
                == solutions[0].as_bytes()[usize::from(9 * (row - b'1') + column - b'1')] - b'0'
        };
        assert_eq!(explained["solution"], solutions[0]);
        for step in explained["steps"].as_array().unwrap() {
            assert_ne!(step["technique"], "search");
            assert!(step["placements"].as_array().unwrap().iter().all(is_true), "{step}");
            assert!(!step["eliminations"].as_array().unwrap().iter().any(is_true), "{step}");
        }
    }
}

#[test]
fn a_cut_classic_puzzle_is_never_a_smaller_one() {
    let drawn = crate::puzzles(1, Symmetry::None, 300);
    // The canonical form has the low digits first, and so is the likeliest to pass for a small grid.
    let all: Vec<Digits> =
        drawn.iter().flat_map(|puzzle| [*puzzle, sudoku::disguise::canonical(puzzle)]).collect();
    for (puzzle, length) in
        all.iter().flat_map(|puzzle| [16, 36, 64].map(|length| (puzzle.to_string(), length)))
    {
        let cut = &puzzle[..length];
        for (text, sound) in
            [(cut.to_owned(), 0), (format!("{cut}\n{puzzle}"), 1), (format!("{puzzle}\n{cut}"), 1)]
        {
            let puzzles: Vec<Puzzle> =
                Reader::new(text.as_bytes()).with_variants().flatten().collect();
            assert!(
                puzzles.len() == sound && puzzles.iter().all(|own| own.variant().is_none()),
                "{text}"
            );
        }
    }
}

#[test]
fn a_made_puzzle_is_rated_as_it_was_ordered() {
    for &style in Style::ALL {
        let maker = Maker::new("9".parse().unwrap(), &[style], 1);
        for number in 0..10 {
            let rated = maker.make(number, None).unwrap().level().unwrap();
            assert!(rated <= Level::Medium, "{style} {number}");
        }
    }
    for style in [Style::Killer, Style::Jigsaw, Style::Diagonal] {
        let maker = Maker::new("9".parse().unwrap(), &[style], 1);
        for (number, level) in (0..15).zip([Level::Easy, Level::Medium, Level::Hard].iter().cycle())
        {
            let rated = maker.make(number, Some(*level)).unwrap().level();
            assert_eq!(rated, Some(*level), "{style} {number}");
        }
    }
}
