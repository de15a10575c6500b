use std::ffi::{OsStr, OsString};
use std::io::Read;
use std::ops::{ControlFlow, Range, RangeInclusive};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use indicatif::ProgressBar;
use sudoku::collection::Seen;
use sudoku::format::{self, AnyPuzzle, Format, Puzzle};
use sudoku::generate::{Generator, Made, Order, Progress, Share};
use sudoku::grid::{CellSet, Symmetry};
use sudoku::job::{self, Job};
use sudoku::logic::{Difficulty, Level, Technique};
use sudoku::variant::{Maker, Size, Style, Unmade};

use crate::args::{self, Global, Seed};
use crate::input::Source;
use crate::output::Output;
use crate::output::page::{Located, Page, Severity, Status};
use crate::output::printer::Printer;
use crate::output::reply::Reply;
use crate::output::sink::Sink;
use crate::parallel;
use crate::terminal::say;

/// Make puzzles, each with exactly one solution
#[derive(Args)]
#[command(after_help = "\
With no condition, no clue (or symmetric group of clues) of a puzzle is spare. Conditions combine.

Examples:
  sudoku generate --level medium
  sudoku generate --clues 17
  sudoku generate --size 6 --rules killer
  sudoku generate -n 100 --technique x-wing --seed 7 > practice.sdm
  sudoku generate -n 12 --level easy,medium,hard --solutions -o week.pdf")]
pub struct Generate {
    /// How many puzzles to make
    #[arg(short = 'n', long = "number", value_name = "N", default_value_t = 1)]
    count: u64,

    /// The level that `rate` must give each; several are spread evenly, easiest first
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = args::one_of(Level::ALL, Level::name))]
    level: Vec<Level>,

    /// The range in which each must be rated, such as 2.5..4.2 or 9..
    #[arg(long, value_name = "RANGE", value_parser = args::ratings)]
    rating: Option<RangeInclusive<Difficulty>>,

    /// The hardest technique that each must need, as `rate` names it
    #[arg(long, value_name = "NAME", hide_possible_values = true, value_parser = args::technique())]
    technique: Option<Technique>,

    /// The number of givens, such as 17, ..20 or 45..50
    #[arg(long, value_name = "RANGE", value_parser = args::clues)]
    clues: Option<RangeInclusive<usize>>,

    /// Put the clues on the filled cells of a grid, or on each x or # of a drawing
    #[arg(long, value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    pattern: Option<OsString>,

    /// The symmetry of the givens [default: rotate180; none with a pattern or fewer than 22 clues]
    #[arg(long, value_name = "NAME", value_parser = args::one_of(Symmetry::ALL, Symmetry::name))]
    symmetry: Option<Symmetry>,

    /// The size of the grid, from 4 to 16, or its box's rows and columns, such as 2x3 [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<Size>,

    /// Rules beyond the classic ones, each of which the puzzle will need
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = args::one_of(Style::ALL, Style::name))]
    rules: Vec<Style>,

    #[command(flatten)]
    seed: Seed,

    /// Give up when one puzzle has taken this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = args::seconds)]
    timeout: Duration,

    /// Print one JSON object per puzzle, one a line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    output: Output,
}

/// Ranges of attempts whose puzzles may wait for a slow one before them.
const BACKLOG: usize = 8;

/// After this many repeats in a row, a small grid has hardly any new puzzle left.
const MOST_REPEATS: usize = 1000;

/// The wait for the next puzzle, which every thread's search reports to.
struct Wait {
    since: Instant,
    nearest: Option<Progress>,
    is_over: bool,
}

/// A run in progress.
struct Run {
    printer: Printer,
    sink: Sink,
    made: Made,
    count: u64,
}

impl Generate {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let size = self.size.clone().unwrap_or_default();
        if size != Size::default() || !self.rules.is_empty() {
            return self.make_variants(global, size);
        }
        let shares = match self.order(global)?.shares(self.count) {
            Ok(shares) => shares,
            Err(impossible) => {
                say(&format!("sudoku: {impossible}"));
                return Ok(Status::No);
            }
        };
        let (printer, mut sink) =
            self.output.open(global, self.json, Printer::Text(Format::Line))?;
        sink.show_progress(Some(self.count));
        let mut run = Run { printer, sink, made: Made::default(), count: 0 };
        for Share { generator, first, count, .. } in shares {
            let goal = run.count + count;
            self.make(global, &mut run, &generator, first, goal);
            if run.count < goal {
                break;
            }
        }
        run.sink.finish()
    }

    fn make_variants(&self, global: &Global, size: Size) -> Result<Status> {
        let is_for_classic =
            self.rating.is_some() || self.technique.is_some() || self.pattern.is_some();
        ensure!(!is_for_classic, "--rating, --technique and --pattern are for classic puzzles");
        let mut maker = Maker::new(size, &self.rules, self.seed.choose());
        maker.timeout = self.timeout;
        maker.symmetry = self.symmetry.unwrap_or(maker.symmetry);
        maker.givens.clone_from(&self.clues);
        let (printer, mut sink) =
            self.output.open(global, self.json, Printer::Text(Format::Variant))?;
        sink.show_progress(Some(self.count));
        let (look, mut levels) = (sink.look, self.level.clone());
        levels.sort();
        levels.dedup();
        let level_of = |number: u64| {
            let share = u128::from(number) * levels.len() as u128 / u128::from(self.count);
            levels.get(share as usize).copied()
        };
        let make = |number: u64| (number, maker.make(number, level_of(number)));
        let mut seen = Seen::default();
        // A puzzle that has been printed already gives way to one with a number beyond those of the run.
        let mut spare_numbers = self.count..;

        parallel::in_order(global.jobs, BACKLOG, 0..self.count, make, |(number, mut made)| {
            let mut page = Page::new(look, 1);
            for repeats in 0.. {
                match made.map(|variant| AnyPuzzle::stated(variant, number + 1, Format::Variant)) {
                    Ok(puzzle) if seen.insert(Seen::key(&puzzle)) => {
                        print(&mut page, printer, &puzzle)
                    }
                    Ok(_) if repeats < MOST_REPEATS => {
                        made =
                            maker.make(spare_numbers.next().unwrap_or_default(), level_of(number));
                        continue;
                    }
                    outcome => {
                        page.note(
                            Severity::Error,
                            format!("sudoku: {}", outcome.err().unwrap_or(Unmade::NotFound)),
                        );
                        page.raise(Status::No);
                    }
                }
                break;
            }
            let has_failed = page.status != Status::Yes;
            sink.emit(page)?;
            if has_failed { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        sink.finish()
    }

    fn order(&self, global: &Global) -> Result<Order> {
        let mut order = Order::default();
        (order.seed, order.symmetry, order.technique) =
            (self.seed.choose(), self.symmetry, self.technique);
        (order.levels, order.ratings, order.clues) =
            (self.level.clone(), self.rating.clone(), self.clues.clone());
        order.pattern =
            self.pattern.as_deref().map(|input| read_pattern(global, input)).transpose()?;
        Ok(order)
    }

    /// Makes puzzles from attempt `first` on, until the run has `goal` of them or cannot go on.
    fn make(&self, global: &Global, run: &mut Run, generator: &Generator, first: u64, goal: u64) {
        let wait =
            Mutex::new(Wait { since: Instant::now(), nearest: None, is_over: run.count == goal });
        let wait = || wait.lock().unwrap_or_else(PoisonError::into_inner);
        let (bar, look) = (run.sink.progress(), run.sink.look);
        // Where every attempt succeeds, no more are made than needed.
        let is_sure = *generator == Generator::new(generator.seed, generator.symmetry);
        let end = if is_sure { goal } else { u64::MAX };
        let ranges =
            generator.ranges(first).take_while(|range| range.start < end && !wait().is_over);
        let attempt = |range: Range<u64>| {
            let watcher = |progress| wait().hear(progress, self.timeout, bar.as_ref());
            let puzzles = generator.watched_attempts(range.start..range.end.min(end), &watcher);
            (puzzles, wait().is_over)
        };
        parallel::in_order(global.jobs, BACKLOG, ranges, attempt, |(puzzles, was_stopped)| {
            let mut page = Page::new(look, 0);
            for puzzle in &puzzles {
                if run.count < goal && run.made.is_new(generator, puzzle) {
                    (run.count, page.puzzles) = (run.count + 1, page.puzzles + 1);
                    print(&mut page, run.printer, &AnyPuzzle::made(*puzzle, run.count));
                }
            }
            let is_late =
                was_stopped || page.puzzles == 0 && wait().since.elapsed() >= self.timeout;
            if is_late && run.count < goal {
                page.note(Severity::Error, self.apology(run.count, wait().nearest));
                page.raise(Status::No);
            }
            let has_new = page.puzzles > 0;
            let is_over = run.sink.emit(page).is_break() || is_late || run.count == goal;
            let mut wait = wait();
            wait.is_over |= is_over;
            if has_new {
                (wait.since, wait.nearest) = (Instant::now(), None);
            }
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }

    fn apology(&self, made: u64, nearest: Option<Progress>) -> String {
        let nearest =
            nearest.map(|nearest| format!("the nearest had {nearest}; ")).unwrap_or_default();
        format!(
            "sudoku: no such puzzle turned up in {:?}, after {made} of {}; {nearest}try a longer --timeout, another --symmetry or an easier request",
            self.timeout, self.count
        )
    }
}

impl Wait {
    fn hear(
        &mut self,
        progress: Progress,
        timeout: Duration,
        bar: Option<&ProgressBar>,
    ) -> ControlFlow<()> {
        if self.nearest.is_none_or(|nearest| progress < nearest) {
            self.nearest = Some(progress);
            if let Some(bar) = bar {
                bar.set_message(format!("(nearest: {progress})"));
            }
        }
        self.is_over |= self.since.elapsed() >= timeout;
        if self.is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

fn read_pattern(global: &Global, input: &OsStr) -> Result<CellSet> {
    /// Far more than any drawing, and quick to read if the file is something else.
    const LONGEST_DRAWING: u64 = 64 << 10;
    if let Some(pattern) = format::drawing(input.as_encoded_bytes()) {
        return Ok(pattern);
    }
    let (source, mut bytes) = (global.files.side_input(input).rereadable()?, Vec::new());
    source
        .bytes()
        .take(LONGEST_DRAWING)
        .read_to_end(&mut bytes)
        .with_context(|| source.label.clone())?;
    if let Some(pattern) = format::drawing(&bytes) {
        return Ok(pattern);
    }
    let puzzle = source.only_puzzle()?;
    let puzzle = Puzzle::try_from(puzzle).map_err(|error| anyhow!(source.describe(&error)))?;
    Ok(puzzle.givens().unwrap_or(puzzle.digits()).filled())
}

fn print(page: &mut Page, printer: Printer, puzzle: &AnyPuzzle) {
    static SOURCE: LazyLock<Source> = LazyLock::new(|| Source::maker("<generate>"));
    for outcome in job::Describe::default().run([puzzle].into_iter()) {
        Reply { page, printer, located: Located { source: &SOURCE, puzzle }, sink: None }
            .give(&outcome);
    }
}
