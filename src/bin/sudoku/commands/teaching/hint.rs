use anyhow::Result;
use clap::{Args, ValueEnum};
use sudoku::format::{Format, Keep};
use sudoku::job;
use sudoku::logic::Technique;
use sudoku::render::{Reveal, svg};

use super::steps::Teaching;
use crate::args::{self, Givens, Global, Inputs, ToFile};
use crate::output::page::Status;
use crate::output::printer::Printer;
use crate::output::{ONE_TO_AN_SVG, destination};
use crate::run::Run;

/// Show the way to the next digit
#[derive(Args)]
#[command(after_help = "\
A wrong entry is reported before anything else, with exit status 1.

Examples:
  sudoku hint --reveal where game.txt
  sudoku hint --all --technique x-wing,swordfish game.txt
  sudoku hint game.txt -o step.svg")]
pub struct Hint {
    #[command(flatten)]
    inputs: Inputs,

    /// How much to give away
    #[arg(long, value_name = "DEGREE", default_value = "all")]
    reveal: Degree,

    /// List every step available in the position as it stands
    #[arg(long)]
    all: bool,

    /// List only the steps of these techniques, which `sudoku learn` lists; implies --all
    #[arg(long, value_name = "NAMES", value_delimiter = ',', hide_possible_values = true, value_parser = args::technique())]
    technique: Vec<Technique>,

    /// Draw the pencil marks for each step
    #[arg(long, conflicts_with_all = ["json", "format"])]
    boards: bool,

    #[command(flatten)]
    teaching: Teaching,

    /// Draw the first step as a picture
    #[arg(short, long, value_name = "NAME", value_parser = ["svg"], conflicts_with = "json")]
    format: Option<String>,

    #[command(flatten)]
    to_file: ToFile,

    #[command(flatten)]
    givens: Givens,
}

#[derive(Clone, Copy, ValueEnum)]
enum Degree {
    /// The region to look at
    Where,
    /// The region and the technique
    How,
    /// The reasoning and the answer
    All,
}

impl Hint {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let (givens, mut job) = (self.givens.open(global)?, job::Hint::default());
        job.teaching = self.teaching.with_boards(self.boards);
        job.listing = (self.all || !self.technique.is_empty()).then(|| self.technique.clone());
        job.reveal = match self.reveal {
            Degree::Where => Reveal::Where,
            Degree::How => Reveal::How,
            Degree::All => Reveal::All,
        };
        let output = (Printer::Text(Format::Grid), self.to_file.sink(global, self.inputs.json)?);
        let run = Run::new(global, &self.inputs, Keep::Puzzle, output);
        if self.format.is_some() || destination::extension(self.to_file.output.as_deref()) == "svg"
        {
            job.picture = Some(svg::Picture::new(None)?);
            return run.alone(&job, givens, ONE_TO_AN_SVG);
        }
        run.with_givens(&job, givens)
    }
}
