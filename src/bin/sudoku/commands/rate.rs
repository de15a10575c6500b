use anyhow::Result;
use clap::Args;
use sudoku::format::{Format, Keep};
use sudoku::job;

use crate::args::{Global, Inputs, Limit, ToFile};
use crate::output::page::Status;
use crate::run::Run;

/// Rate a puzzle on Sudoku Explainer's scale
#[derive(Args)]
#[command(after_help = "\
Each line has the puzzle, its rating, its level and its hardest technique, or dashes where there is
not exactly one solution.

Examples:
  sudoku rate puzzle.txt
  sudoku rate collection.sdm | sort -k2n")]
pub struct Rate {
    #[command(flatten)]
    inputs: Inputs,

    /// Add ED=rating/pearl/diamond: the hardest step up to the first digit, and the first step
    #[arg(long)]
    pearl: bool,

    #[command(flatten)]
    limit: Limit,

    #[command(flatten)]
    to_file: ToFile,
}

impl Rate {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let output = self.to_file.report(global, self.inputs.json, Format::Line)?;
        let mut job = job::Rate::default();
        (job.opening, job.timeout) = (self.pearl || output.1.look.json, self.limit.timeout);
        job.must_have_a_number = self.pearl;
        Run::new(global, &self.inputs, Keep::Puzzle, output).within(&self.limit).job(&job)
    }
}
