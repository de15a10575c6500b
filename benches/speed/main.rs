//! Speed, always as a ratio in one run, since a machine's own speed drifts.
//!
//! ```text
//! cargo bench                              every job, against a plain backtracker, on generated puzzles
//! cargo bench -- FILE...                   the same on the puzzles of each file
//! cargo bench -- FILE --against 'PROGRAM ARGUMENT...' [--ours 'ARGUMENT...']
//!                                          that program against `sudoku solve --jobs 1`, each given FILE last
//! ```

mod backtracker;

use std::fs::File;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use backtracker::backtrack;
use clap::Parser;
use sudoku::disguise::canonical;
use sudoku::format::{Format, Reader};
use sudoku::generate::Generator;
use sudoku::grid::{Cell, CellSet, Digits, Symmetry};
use sudoku::logic::{Logic, Path as Route};
use sudoku::search::{self, Simd};

const ROUNDS: usize = 7;
/// A job is timed on as many puzzles as take about this long.
const PATIENCE: Duration = Duration::from_millis(100);

#[derive(Parser)]
struct Arguments {
    files: Vec<PathBuf>,
    /// Another command, to time on each file
    #[arg(long, requires = "files")]
    against: Option<String>,
    /// Our arguments beside it
    #[arg(long, default_value = "solve --jobs 1", requires = "against")]
    ours: String,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    println!("{}, one thread, median of {ROUNDS} rounds", Simd::in_use());
    if arguments.files.is_empty() {
        every_job("minimal puzzles", &Generator::new(1, Symmetry::None).attempts(0..20_000))?;
    }
    for path in &arguments.files {
        let name = path.display().to_string();
        match &arguments.against {
            Some(other) => race(other, &arguments.ours, path).context(name)?,
            None => every_job(&name, &read(path).context(name.clone())?)?,
        }
    }
    Ok(())
}

fn read(path: &Path) -> Result<Vec<Digits>> {
    Reader::new(File::open(path)?).map(|record| Ok(*record?.digits())).collect()
}

fn seconds(job: impl FnOnce()) -> f64 {
    let start = Instant::now();
    job();
    start.elapsed().as_secs_f64()
}

/// The median round's ratio of two times that are taken in turn, and the second of them.
fn median(mut first: impl FnMut() -> f64, mut second: impl FnMut() -> f64) -> (f64, f64) {
    let mut rounds: Vec<(f64, f64)> =
        (0..ROUNDS).map(|_| (first(), second())).map(|(one, other)| (one / other, other)).collect();
    rounds.sort_by(|one, other| one.0.total_cmp(&other.0));
    rounds[ROUNDS / 2]
}

/// Whole process against whole process.
fn race(other: &str, ours: &str, file: &Path) -> Result<()> {
    let mut words = other.split_whitespace();
    let mut commands = [
        Command::new(words.next().context("--against names no program")?),
        Command::new(env!("CARGO_BIN_EXE_sudoku")),
    ];
    commands[0].args(words);
    commands[1].args(ours.split_whitespace());
    for command in &mut commands {
        ensure!(command.arg(file).stdout(Stdio::null()).status()?.success(), "{command:?} failed");
    }
    let [theirs, own] = &mut commands;
    let (ratio, time) =
        median(|| seconds(|| drop(theirs.status())), || seconds(|| drop(own.status())));
    println!(
        "{}: `sudoku {ours}` takes {time:.3} s, and is {ratio:.2} times as fast as `{other}`",
        file.display()
    );
    Ok(())
}

/// A timer of `job` for each puzzle, on as many of the first few as it is patient enough for.
fn timer<'a>(puzzles: &'a [Digits], job: &'a dyn Fn(&[Digits])) -> impl Fn() -> f64 + 'a {
    let mut count = 1;
    while count < puzzles.len() && seconds(|| job(&puzzles[..count])) < PATIENCE.as_secs_f64() {
        count = puzzles.len().min(2 * count);
    }
    move || seconds(|| job(&puzzles[..count])) / count as f64
}

fn each<T>(job: impl Fn(&Digits) -> T) -> impl Fn(&[Digits]) {
    move |puzzles| {
        for puzzle in puzzles {
            black_box(job(puzzle));
        }
    }
}

fn every_job(name: &str, puzzles: &[Digits]) -> Result<()> {
    for (puzzle, answer) in puzzles.iter().zip(search::solve_all(puzzles)).take(20) {
        ensure!(
            (backtrack(puzzle) == 1) == answer.unique().is_some(),
            "the solvers disagree on {puzzle}"
        );
    }
    println!("{name}\n  {:<24}{:>12}{:>30}", "job", "us each", "in the backtracker's solves");
    let backtracker = each(backtrack);
    let yardstick = timer(puzzles, &backtracker);
    let report = |job: &str, time: &dyn Fn() -> f64| {
        let (ratio, time) = median(&yardstick, time);
        println!("  {job:<24}{:>12.2}{:>30.4}", time * 1e6, 1.0 / ratio);
    };
    let loosened =
        |puzzle: &Digits| puzzle.only_in(puzzle.filled().iter().skip(2).collect::<CellSet>());
    let loose: Vec<Digits> = puzzles.iter().map(loosened).collect();
    report("solve", &timer(puzzles, &|puzzles| drop(black_box(search::solve_all(puzzles)))));
    report(
        "count, less two clues",
        &timer(&loose, &|puzzles| drop(black_box(search::count_all(puzzles, 1_000_000)))),
    );
    report("canonical form", &timer(puzzles, &each(canonical)));
    report("rate", &timer(puzzles, &each(|&puzzle| Logic::PROPER.rate(&puzzle.into()))));
    report(
        "explain",
        &timer(
            puzzles,
            &each(|&puzzle| Logic::PROPER_GIVENS.plan(&puzzle.into(), Route::Clearest)),
        ),
    );
    let generator = Generator::new(2, Symmetry::None);
    report(
        "generate",
        &timer(puzzles, &|puzzles| drop(black_box(generator.attempts(0..puzzles.len() as u64)))),
    );
    let some = &puzzles[..puzzles.len().min(5000)];
    for (dialect, opening, write) in DIALECTS {
        let text = opening.to_owned() + &some.iter().map(write).collect::<String>();
        let count = || Reader::new(text.as_bytes()).flatten().count();
        ensure!(count() == some.len(), "not all of the {dialect} were read");
        report(&format!("read {dialect}"), &|| {
            seconds(|| _ = black_box(count())) / some.len() as f64
        });
    }
    Ok(())
}

/// A name, the text that opens a file, and a record's text.
type Sample = (&'static str, &'static str, fn(&Digits) -> String);

const DIALECTS: [Sample; 7] = [
    ("lines", "", |puzzle| format!("{puzzle}\n")),
    ("table", "id,puzzle\n", |puzzle| format!("17,{puzzle}\n")),
    ("json", "", |puzzle| format!("{{\"id\":17,\"puzzle\":\"{puzzle}\"}}\n")),
    ("grid", "", |&puzzle| Format::Spaces.write(&puzzle.into()) + "\n"),
    ("code", "", |&puzzle| format!("grid = {:?}\n", <[[u8; 9]; 9]>::from(puzzle))),
    ("cells", "", |puzzle| {
        let triple = |cell: Cell| {
            format!(
                "{} {} {}\n",
                cell.row() + 1,
                cell.column() + 1,
                puzzle.get(cell).map_or(0, u8::from)
            )
        };
        Cell::all().map(triple).collect::<String>() + "\n"
    }),
    ("game", "", |&puzzle| Format::Hodoku.write(&puzzle.into())),
];
