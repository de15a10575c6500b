use std::num::NonZeroUsize;

use anyhow::Result;
use clap::Args;
use sudoku::format::Keep;
use sudoku::job;

use crate::args::{Global, Inputs};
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

    #[command(flatten)]
    output: Output,
}

impl Solve {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let output = self.output.open(global, self.inputs.json, Printer::AsRead)?;
        let run = Run::new(global, &self.inputs, Keep::Puzzle, output);
        if self.all {
            return run.streamed(&job::List::up_to(self.limit.get()));
        }
        let mut job = job::Solve::default();
        (job.unique, job.no_guess) = (self.unique, self.no_guess);
        run.job(&job)
    }
}
