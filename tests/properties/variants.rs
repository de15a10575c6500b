//! What must hold of the teacher, the maker and the reader.

use serde_json::Value;
use sudoku::format::{AnyPuzzle, Format, Reader};
use sudoku::grid::{Digits, Symmetry};
use sudoku::job::{Explain, Job};
use sudoku::logic::Level;
use sudoku::variant::{Maker, Style, Variant};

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
        let (job, record) = (Explain::default(), AnyPuzzle::stated(puzzle, 1, Format::Variant));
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
fn a_puzzle_of_each_large_size_is_made() {
    for size in ["10", "12", "16"] {
        let puzzle = Maker::new(size.parse().unwrap(), &[], 1).make(0, None).unwrap();
        assert_eq!(puzzle.count(2), 1, "{size}");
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
            let puzzles: Vec<AnyPuzzle> =
                Reader::new(text.as_bytes()).with_variants().flatten().collect();
            assert!(
                puzzles.len() == sound && puzzles.iter().all(|own| own.classic().is_some()),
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
