//! The variant core: time and guesses for each puzzle, and time as a ratio to a classic solve.
//!
//! ```text
//! cargo bench --bench variants               on puzzles of each style that it makes
//! cargo bench --bench variants -- FILE...    on the puzzles of each file
//! ```

use std::fs::File;
use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use sudoku::format::{AnyPuzzle, Format, Reader};
use sudoku::generate::Generator;
use sudoku::grid::Symmetry;
use sudoku::job::{self, Job, Outcome};
use sudoku::search;
use sudoku::variant::{Maker, Size, Style};

const MADE: u64 = 20;

/// What some work gives, and the microseconds that it took for each of `count` puzzles.
fn timed<T>(count: usize, work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let made = black_box(work());
    (made, 1e6 * start.elapsed().as_secs_f64() / count.max(1) as f64)
}

fn report(name: &str, puzzles: &[AnyPuzzle], making: Option<f64>) {
    let classics = Generator::new(1, Symmetry::None).attempts(0..2000);
    let (_, classic) = timed(classics.len(), || search::solve_all(&classics));
    let variants: Vec<_> = puzzles.iter().map(AnyPuzzle::position).collect();
    let (guesses, solve) =
        timed(variants.len(), || variants.iter().map(|own| own.guesses()).sum::<u64>());
    let hinting = job::Hint::default();
    let (_, hint) = timed(puzzles.len(), || {
        hinting.run(puzzles.iter()).map(|own| own.words()).collect::<String>()
    });
    let guesses = guesses as f64 / variants.len().max(1) as f64;
    let making = making.map_or("-".to_owned(), |time| format!("{time:.0}"));
    println!(
        "{name:<16}{solve:>12.0}{:>16.0}{guesses:>12.1}{hint:>12.0}{making:>12}",
        solve / classic
    );
}

fn main() -> Result<()> {
    let files: Vec<String> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    println!(
        "{:<16}{:>12}{:>16}{:>12}{:>12}{:>12}",
        "puzzles", "solve, us", "classic solves", "guesses", "hint, us", "make, us"
    );
    for &style in Style::ALL.iter().filter(|_| files.is_empty()) {
        let maker = Maker::new(Size::default(), &[style], 1);
        let make =
            |number| Ok(AnyPuzzle::stated(maker.make(number, None)?, number, Format::Variant));
        let (puzzles, making) =
            timed(MADE as usize, || (0..MADE).map(make).collect::<Result<Vec<_>>>());
        report(style.name(), &puzzles?, Some(making));
    }
    for file in &files {
        report(
            file,
            &Reader::new(File::open(file)?).with_variants().collect::<Result<Vec<_>, _>>()?,
            None,
        );
    }
    Ok(())
}
