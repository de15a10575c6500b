use std::num::NonZeroU64;

use anyhow::Result;
use clap::Args;
use sudoku::format::{Format, Keep};
use sudoku::job;

use crate::args::{Global, Inputs, Limit, ToFile};
use crate::output::page::Status;
use crate::run::Run;

/// Count a puzzle's solutions
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku count puzzle.txt
  sudoku count --limit 100 drafts.txt")]
pub struct Count {
    #[command(flatten)]
    inputs: Inputs,

    /// Stop at N solutions, and print `N+`
    #[arg(long, value_name = "N", default_value = "1000000")]
    limit: NonZeroU64,

    #[command(flatten)]
    time: Limit,

    #[command(flatten)]
    to_file: ToFile,
}

impl Count {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let output = self.to_file.report(global, self.inputs.json, Format::Line)?;
        let mut job = job::Count::up_to(self.limit.get());
        job.timeout = self.time.timeout;
        Run::new(global, &self.inputs, Keep::Puzzle, output).within(&self.time).job(&job)
    }
}
