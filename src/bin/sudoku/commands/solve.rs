use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use clap::Args;
use sudoku::format::Keep;
use sudoku::job;

use crate::args::{Global, Inputs, Limit};
use crate::output::Output;
use crate::output::page::Status;
use crate::output::printer::Printer;
use crate::run::Run;

/// Print the solution
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku solve puzzle.txt
  sudoku solve --unique collection.sdm -o answers.sdm
  sudoku solve --all --limit 10 draft.txt")]
pub struct Solve {
    #[command(flatten)]
    inputs: Inputs,

    /// Treat several solutions like none
    #[arg(long)]
    unique: bool,

    /// List every solution, up to --limit
    #[arg(long, conflicts_with_all = ["unique", "no_guess"])]
    all: bool,

    /// The most solutions that --all lists for a puzzle
    #[arg(long, value_name = "N", default_value = "1000", requires = "all")]
    limit: NonZeroUsize,

    /// Use the techniques alone; where they run out, print the position reached
    #[arg(long)]
    no_guess: bool,

    /// For each cell, print the digits that some solution puts there
    #[arg(long, conflicts_with_all = ["unique", "no_guess", "all", "format"])]
    candidates: bool,

    #[command(flatten)]
    time: Limit,

    #[command(flatten)]
    output: Output,
}

impl Solve {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let output = self.output.open(global, self.inputs.json, Printer::AsRead)?;
        let is_drawn = matches!(output.0, Printer::Picture(_) | Printer::Pdf(_));
        ensure!(!(self.candidates && is_drawn), "--candidates writes text or JSON, and no picture");
        let run = Run::new(global, &self.inputs, Keep::Puzzle, output).within(&self.time);
        let timeout = self.time.timeout;
        if self.all {
            let mut job = job::List::up_to(self.limit.get());
            job.timeout = timeout;
            return run.streamed(&job);
        }
        if self.candidates {
            let mut job = job::Candidates::default();
            job.timeout = timeout;
            return run.job(&job);
        }
        let mut job = job::Solve::default();
        (job.unique, job.no_guess, job.timeout) = (self.unique, self.no_guess, timeout);
        run.job(&job)
    }
}
