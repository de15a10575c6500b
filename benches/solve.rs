//! The engine's speed, as a multiple of a plain bitmask backtracker's in the same run.
//!
//!     cargo bench                  on generated puzzles
//!     cargo bench -- FILE...       on the puzzles of each file

use std::fs::File;
use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use sudoku::format::Reader;
use sudoku::generate::Generator;
use sudoku::grid::{Cell, Digits, Symmetry};
use sudoku::logic::Level;
use sudoku::search::{self, Simd};

const ROUNDS: usize = 5;
/// The backtracker is timed on no more puzzles than it solves in about this long.
const PATIENCE: Duration = Duration::from_millis(500);

fn main() -> Result<()> {
    println!("{}, one thread, uniqueness proved, median of {ROUNDS} rounds", Simd::in_use());
    let paths: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if paths.is_empty() {
        let mut generator = Generator::new(1, Symmetry::None);
        measure("minimal", &generator.attempts(0..20_000))?;
        generator.level = Some(Level::Diabolical);
        measure("diabolical", &generator.attempts(0..10_000))?;
    }
    for path in &paths {
        let records = Reader::new(File::open(path).context(path.clone())?);
        let puzzles: Result<Vec<Digits>, _> = records.map(|record| record.map(|puzzle| *puzzle.digits())).collect();
        measure(path, &puzzles.context(path.clone())?)?;
    }
    Ok(())
}

fn measure(name: &str, puzzles: &[Digits]) -> Result<()> {
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let start = Instant::now();
        let answers = black_box(search::solve_all(puzzles));
        let engine = start.elapsed().as_secs_f64() / puzzles.len() as f64;

        let (start, mut solved) = (Instant::now(), 0.0);
        for (puzzle, answer) in puzzles.iter().zip(&answers).take_while(|_| start.elapsed() < PATIENCE) {
            ensure!((backtrack(puzzle) == 1) == answer.unique().is_some(), "the solvers disagree on {puzzle}");
            solved += 1.0;
        }
        rounds.push((start.elapsed().as_secs_f64() / solved / engine, engine));
    }
    rounds.sort_by(|one, other| one.0.total_cmp(&other.0));
    let (ratio, engine) = rounds[ROUNDS / 2];
    println!("{name}: {} puzzles, {:.2} us each, {ratio:.0} times the backtracker", puzzles.len(), engine * 1e6);
    Ok(())
}

/// The number of solutions, as far as two, always trying the cell with the fewest candidates.
fn backtrack(puzzle: &Digits) -> u32 {
    type Houses = [usize; 3];
    fn fill(blanks: &mut [Houses], used: [u16; 27]) -> u32 {
        let free = |houses: &Houses| houses.iter().fold(0x3fe, |free: u16, &house| free & !used[house]);
        let Some(best) = (0..blanks.len()).min_by_key(|&place| free(&blanks[place]).count_ones()) else { return 1 };
        blanks.swap(0, best);
        let (houses, mut found) = (blanks[0], 0);
        for digit in (1..=9).filter(|digit| free(&houses) >> digit & 1 != 0) {
            let mut used = used;
            houses.iter().for_each(|&house| used[house] |= 1 << digit);
            found += if found < 2 { fill(&mut blanks[1..], used) } else { 0 };
        }
        found
    }
    let (mut blanks, mut used) = (Vec::new(), [0; 27]);
    for cell in Cell::all() {
        let houses = cell.houses().map(|house| 9 * house.kind() as usize + house.number());
        match puzzle.get(cell).map(|digit| 1 << digit.get()) {
            Some(bit) if houses.iter().any(|&house| used[house] & bit != 0) => return 0,
            Some(bit) => houses.iter().for_each(|&house| used[house] |= bit),
            None => blanks.push(houses),
        }
    }
    fill(&mut blanks, used)
}
