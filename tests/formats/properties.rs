use std::io::Read;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use sudoku::format::Format;
use sudoku::grid::{Cell, CellSet, Digit, DigitSet, Digits, Grid};

use super::*;

/// Any digits at all, from nearly none to nearly all, rules or no rules.
fn digits() -> impl Strategy<Value = Digits> {
    (0..100_u8, vec((0..100_u8, 1..=9_u8), 81)).prop_map(|(density, cells)| {
        let mut digits = Digits::EMPTY;
        for (cell, (roll, digit)) in Cell::all().zip(cells) {
            digits.set(cell, Digit::new(digit).filter(|_| roll < density));
        }
        digits
    })
}

/// Positions with entries and pencil marks.
fn positions() -> impl Strategy<Value = Grid> {
    (digits(), vec((any::<bool>(), 0..30_u8), 81)).prop_map(|(digits, cells)| {
        let givens: CellSet = Cell::all()
            .zip(&cells)
            .filter(|(_, (given, _))| *given)
            .map(|(cell, _)| cell)
            .collect();
        let mut grid = Grid::new(digits, givens);
        for (cell, (_, gone)) in Cell::all().zip(cells) {
            grid.eliminate(cell, Digit::new(gone).into_iter().collect::<DigitSet>());
        }
        grid
    })
}

/// Pieces of real files in any order.
fn jumbles() -> impl Strategy<Value = Vec<u8>> {
    let small = [
        "\n", "\n\n", "\r", " ", "\t", ",", ";", "|", "\"", "[", "]", "{", "}", ":", "+", "#", "é",
        "─", "0", "5", "12", ".", "-", "A", "\0",
    ];
    let large = [
        "[Puzzle]\n",
        "[State]\n",
        ",,,,,,,,\n",
        "1,2,3,4,5,6,7,8,9\n",
        "1.3.5.7.9\n",
        "| 1   3 |       | 7     |\n",
        "---------\n",
        "{\"a\":",
        "5.3E+80",
        A,
    ];
    let pieces: Vec<String> = small
        .iter()
        .chain(&large)
        .map(|&piece| piece.to_owned())
        .chain([grid(A, "", ","), grid(B, ".", " ")])
        .collect();
    vec(
        prop_oneof![20 => select(pieces).prop_map(String::into_bytes), 1 => vec(any::<u8>(), 1)],
        0..40,
    )
    .prop_map(|pieces| pieces.concat())
}

/// Gives out its bytes a few at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let size = buffer.len().min(self.1);
        self.0.read(&mut buffer[..size])
    }
}

fn only_position(text: &str) -> Grid {
    let records: Vec<_> = Reader::new(text.as_bytes()).collect();
    let [Ok(puzzle)] = &records[..] else { panic!("{text} gave {records:?}") };
    puzzle.grid()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 500, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_format_reads_back(grid in positions()) {
        for format in [Format::Grid, Format::Line, Format::Dots, Format::Spaces, Format::Csv, Format::Sdm] {
            prop_assert_eq!(only_position(&format.write(&grid)), Grid::from(*grid.digits()));
        }
        prop_assert_eq!(&only_position(&Format::Hodoku.write(&grid)), &grid);

        let back = only_position(&Format::Candidates.write(&grid));
        for cell in Cell::all() {
            // A last candidate is taken as the cell's digit, unless a peer lists it too.
            let last = grid.candidates(cell).only().filter(|_| back.digit(cell).is_some());
            prop_assert_eq!(back.digit(cell), grid.digit(cell).or(last));
            prop_assert!(grid.candidates(cell).is_empty() || back.candidates(cell).is_subset(grid.candidates(cell)));
        }
    }

    /// A space before a line keeps it off the fast path.
    #[test]
    fn the_fast_path_agrees_with_the_general_one(before in jumbles(), puzzles in vec(digits(), 1..4), blank in select(&[".", "0"][..])) {
        let file = |margin: &str| {
            let lines: String = puzzles.iter().map(|puzzle| format!("{margin}{}\n", puzzle.to_string().replace('.', blank))).collect();
            let records = Reader::new(before.chain(&b"\n"[..]).chain(lines.as_bytes()));
            records.map(|record| record.map_err(|error| error.line())).collect::<Vec<_>>()
        };
        prop_assert_eq!(file(""), file(" "));
    }

    #[test]
    fn nothing_panics_and_timing_never_matters(bytes in jumbles(), step in 1..100_usize) {
        let describe = |source: &mut dyn Read| format!("{:?}", Reader::new(source).collect::<Vec<_>>());
        prop_assert_eq!(describe(&mut &bytes[..]), describe(&mut Trickle(&bytes, step)));
        let records = read(&bytes);
        prop_assert!(!records.is_empty() && !records.concat().contains(char::is_control));
    }
}
