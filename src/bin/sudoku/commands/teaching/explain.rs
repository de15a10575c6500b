use anyhow::{Result, bail, ensure};
use clap::Args;
use sudoku::format::{Format, Keep};
use sudoku::job;
use sudoku::render::html::Walkthrough;

use super::steps::Teaching;
use crate::args::{Global, Inputs, ToFile};
use crate::output::destination;
use crate::output::page::Status;
use crate::output::printer::Printer;
use crate::run::Run;

/// Solve step by step, in plain English
#[derive(Args)]
#[command(after_help = "\
A file that ends in .html becomes a web page, with a picture of each step.

Examples:
  sudoku explain puzzle.txt
  sudoku explain --boards puzzle.txt | less
  sudoku explain puzzle.txt -o walk.html")]
pub struct Explain {
    #[command(flatten)]
    inputs: Inputs,

    /// Draw the pencil marks for each step that is more than a single
    #[arg(long, conflicts_with = "json")]
    boards: bool,

    #[command(flatten)]
    teaching: Teaching,

    #[command(flatten)]
    to_file: ToFile,

    /// The heading of the web page
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

impl Explain {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let output = (Printer::Text(Format::Grid), self.to_file.sink(global, self.inputs.json)?);
        let (run, mut job) =
            (Run::new(global, &self.inputs, Keep::Puzzle, output), job::Explain::default());
        job.teaching = self.teaching.with_boards(self.boards);
        match destination::extension(self.to_file.output.as_deref()).as_str() {
            "html" | "htm" => {
                job.page = Some(Walkthrough::new(self.title.as_deref())?);
                run.alone(&job, None, "a web page holds one puzzle, but there are several")
            }
            "svg" | "pdf" => {
                bail!("`explain` draws in a web page; use -o FILE.html, which also prints well")
            }
            _ => {
                ensure!(self.title.is_none(), "--title is for a web page; add -o FILE.html");
                run.job(&job)
            }
        }
    }
}
