use std::hash::{BuildHasher, RandomState};
use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use sudoku::format::Format;
use sudoku::generate::Generator;
use sudoku::grid::{Digits, Symmetry};
use sudoku::logic::{Level, Logic, Technique};

use super::rate::Rated;
use crate::args::{self, Global};
use crate::output::Output;
use crate::page::{Page, Severity, Status};
use crate::parallel;
use crate::printer::Printer;

/// Make puzzles, each with exactly one solution
#[derive(Args)]
#[command(after_help = "\
With no level or technique, no clue (or symmetric group of clues) of a puzzle is spare.

Examples:
  sudoku generate --level medium
  sudoku generate -n 100 --technique x-wing --seed 7 > practice.sdm
  sudoku generate -n 12 --level hard --solutions -o week.pdf")]
pub struct Generate {
    /// How many puzzles to make
    #[arg(short = 'n', long = "number", value_name = "N", default_value_t = 1)]
    count: u64,

    /// The level that `rate` must give each
    #[arg(long, value_parser = args::one_of(Level::ALL, Level::name))]
    level: Option<Level>,

    /// The hardest technique that each must need
    #[arg(long, value_name = "NAME", value_parser = args::technique())]
    technique: Option<Technique>,

    /// The symmetry of the givens
    #[arg(long, value_name = "NAME", default_value = "rotate180", value_parser = args::one_of(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,

    /// Make the same puzzles every time, on any machine
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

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

impl Generate {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let mut generator = Generator::new(self.seed.unwrap_or_else(|| RandomState::new().hash_one(())), self.symmetry);
        (generator.level, generator.technique) = (self.level, self.technique);
        let (printer, mut sink) = self.output.open(global, self.json, Printer::Text(Format::Line))?;
        sink.show_progress(Some(self.count));

        let (mut made, mut last_made) = (0, Instant::now());
        parallel::in_order(
            global.jobs,
            BACKLOG,
            self.attempts(),
            |attempts| generator.attempts(attempts),
            |mut puzzles| {
                puzzles.truncate(usize::try_from(self.count - made).unwrap_or(usize::MAX));
                let mut page = Page::new(sink.look, puzzles.len());
                for puzzle in &puzzles {
                    made += 1;
                    print(&mut page, printer, puzzle, made);
                }
                let has_timed_out = puzzles.is_empty() && made < self.count && last_made.elapsed() >= self.timeout;
                if has_timed_out {
                    page.note(Severity::Error, self.apology(made));
                    page.raise(Status::No);
                }
                sink.emit(page)?;
                if !puzzles.is_empty() {
                    last_made = Instant::now();
                }
                if has_timed_out || made == self.count { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
        sink.finish(&[])
    }

    /// The attempts, in ranges that start small, so that a few puzzles come at once, and grow until
    /// they fill the search engine's lanes. Where every attempt succeeds, no more are made than needed.
    fn attempts(&self) -> impl Iterator<Item = Range<u64>> {
        let is_picky = self.level.is_some() || self.technique.is_some();
        let (largest, end) = if is_picky { (128, u64::MAX) } else { (1024, self.count) };
        let next =
            move |range: &Range<u64>| (range.end < end).then(|| range.end..end.min(range.end + range.end.min(largest)));
        std::iter::successors(Some(0..end.min(16)), next)
    }

    fn apology(&self, made: u64) -> String {
        format!(
            "sudoku: no such puzzle turned up in {:?}, after {made} of {}; try a longer --timeout, another --symmetry or an easier request",
            self.timeout, self.count
        )
    }
}

fn print(page: &mut Page, printer: Printer, puzzle: &Digits, number: u64) {
    if page.look.json {
        page.record("<generate>", Some(number), &Rated::new(puzzle, Logic::PROPER.rate(&(*puzzle).into())), None);
    } else {
        printer.print(page, Format::Line, puzzle, || (*puzzle).into());
    }
}
