use anyhow::Result;
use clap::Args;
use sudoku::format::{Format, Keep};
use sudoku::job;

use crate::args::{Givens, Global, Inputs, Limit, ToFile};
use crate::output::page::Status;
use crate::run::Run;

/// Say whether a grid breaks the rules, and whether it can be finished
#[derive(Args)]
#[command(after_help = "\
With no flag, the exit status is 0 if no rule is broken. Blank cells are not checked.
--givens takes one puzzle, or as many as there are positions.

Examples:
  sudoku check puzzle.txt
  sudoku check --why newspaper.txt
  sudoku check --mistakes --givens puzzle.txt my-attempt.txt")]
pub struct Check {
    #[command(flatten)]
    inputs: Inputs,

    /// Succeed only if the grid is also full
    #[arg(long)]
    solved: bool,

    /// Succeed only if there is exactly one solution
    #[arg(long)]
    unique: bool,

    /// Like --unique, and explain a puzzle that has no solution or several
    #[arg(long)]
    why: bool,

    /// Name the entries that disagree with the solution, but never the right digit
    #[arg(long)]
    mistakes: bool,

    #[command(flatten)]
    givens: Givens,

    /// Print no results; only set the exit status
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    limit: Limit,

    #[command(flatten)]
    to_file: ToFile,
}

impl Check {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let (printer, mut sink) = self.to_file.report(global, self.inputs.json, Format::Grid)?;
        sink.look.is_quiet = self.quiet;
        sink.look.stderr_is_terminal &= !self.quiet;
        sink.look.json &= !self.quiet;
        let (givens, mut job) = (self.givens.open(global, &self.inputs)?, job::Check::default());
        (job.solved, job.unique) = (self.solved, self.unique || self.why);
        (job.why, job.mistakes) = (self.why && !self.quiet, self.mistakes || givens.is_some());
        job.timeout = self.limit.timeout;
        let keep = if self.quiet { Keep::Puzzle } else { Keep::Fields };
        Run::new(global, &self.inputs, keep, (printer, sink))
            .within(&self.limit)
            .with_givens(&job, givens)
    }
}
