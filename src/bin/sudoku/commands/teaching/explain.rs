use anyhow::{Result, ensure};
use clap::Args;
use sudoku::format::{Format, Keep};
use sudoku::job;
use sudoku::logic::Technique;
use sudoku::render::html::Walkthrough;

use super::steps::Teaching;
use crate::args::{self, Givens, Global, Inputs, ToFile};
use crate::output::page::Status;
use crate::output::printer::Printer;
use crate::run::Run;

/// Solve step by step, in plain English
#[derive(Args)]
#[command(after_help = "\
A file that ends in .html becomes a web page, with a picture of each step.

Examples:
  sudoku explain puzzle.txt
  sudoku generate --technique x-wing | sudoku explain --technique x-wing
  sudoku explain --boards puzzle.txt | less
  sudoku explain puzzle.txt -o walk.html")]
pub struct Explain {
    #[command(flatten)]
    inputs: Inputs,

    /// Draw the pencil marks for each step that is more than a single
    #[arg(long, conflicts_with = "json")]
    boards: bool,

    /// Take a path that shows these techniques, where the puzzle allows one
    #[arg(long, value_name = "NAMES", value_delimiter = ',', hide_possible_values = true, value_parser = args::technique())]
    technique: Vec<Technique>,

    /// Print JSON in which each step has the position before it, as a `hodoku` line or a typed puzzle
    #[arg(long, conflicts_with = "boards")]
    positions: bool,

    #[command(flatten)]
    givens: Givens,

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
        let (givens, mut job) = (self.givens.open(global, &self.inputs)?, job::Explain::default());
        job.teaching = self.teaching.with_boards(self.boards);
        (job.techniques, job.positions) = (self.technique.clone(), self.positions);
        let (json, pages) = (self.inputs.json || self.positions, ["html", "htm"]);
        let sink = self.to_file.sink_or_drawn(global, json, &pages)?;
        let run = Run::new(global, &self.inputs, Keep::Puzzle, (Printer::Text(Format::Grid), sink))
            .within(&self.teaching.limit);
        if pages.contains(&&*self.to_file.extension()) {
            job.page = Some(Walkthrough::new(self.title.as_deref())?);
            return run.alone(&job, givens, "a web page holds one puzzle, but there are several");
        }
        ensure!(self.title.is_none(), "--title is for a web page; add -o FILE.html");
        run.with_givens(&job, givens)
    }
}
