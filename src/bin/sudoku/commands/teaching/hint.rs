use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use sudoku::format::{Format, Keep};
use sudoku::job::{self, Question};
use sudoku::logic::Technique;
use sudoku::render::Reveal;
use sudoku::variant::Spot;

use super::steps::Teaching;
use crate::args::{self, Givens, Global, Inputs, ToFile};
use crate::output::PNG_ON_A_TERMINAL;
use crate::output::page::Status;
use crate::output::print::Medium;
use crate::output::printer::Printer;
use crate::run::Run;

/// Show the way to the next digit
#[derive(Args)]
#[command(after_help = "\
A wrong entry is reported before anything else, with exit status 1.

Examples:
  sudoku hint --reveal where game.txt
  sudoku hint --why-not r4c7=5 game.txt
  sudoku hint --all --technique x-wing,swordfish game.txt
  sudoku hint game.txt -o step.svg")]
pub struct Hint {
    #[command(flatten)]
    inputs: Inputs,

    /// How much to give away
    #[arg(long, value_name = "DEGREE", default_value = "all")]
    reveal: Degree,

    /// Show the way to the digit of this cell, such as r4c7
    #[arg(long, value_name = "CELL", conflicts_with_all = ["all", "technique"])]
    cell: Option<Spot>,

    /// Show why a digit cannot go in a cell, such as r4c7=5; exit 1 if it does go there
    #[arg(long, value_name = "CELL=DIGIT", conflicts_with_all = ["all", "technique", "cell"], value_parser = candidate)]
    why_not: Option<(Spot, String)>,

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
    #[arg(short, long, value_name = "NAME", conflicts_with = "json")]
    format: Option<Medium>,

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

fn candidate(text: &str) -> Result<(Spot, String)> {
    let (cell, digit) =
        text.split_once('=').context("expected a cell and a digit, such as r4c7=5")?;
    let digit = digit.trim();
    let is_a_digit =
        matches!(digit.len(), 1 | 2) && digit.bytes().all(|byte| byte.is_ascii_alphanumeric());
    ensure!(is_a_digit, "expected a digit after the =");
    Ok((cell.trim().parse()?, digit.to_owned()))
}

impl Hint {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let (givens, mut job) = (self.givens.open(global, &self.inputs)?, job::Hint::default());
        job.teaching = self.teaching.with_boards(self.boards);

        job.reveal = match self.reveal {
            Degree::Where => Reveal::Where,
            Degree::How => Reveal::How,
            Degree::All => Reveal::All,
        };
        job.question = match (self.cell, self.why_not.clone()) {
            (Some(cell), _) => Question::Fill(cell),
            (_, Some((cell, digit))) => Question::RuleOut(cell, digit),
            _ if self.all || !self.technique.is_empty() => {
                Question::Available(self.technique.clone())
            }
            _ => Question::NextDigit,
        };
        let sink = self.to_file.sink_or_drawn(global, self.inputs.json, &["svg", "png"])?;
        let medium = self.format.or(Medium::from_str(&self.to_file.extension(), true).ok());
        ensure!(medium != Some(Medium::Png) || !sink.look.stdout_is_terminal, PNG_ON_A_TERMINAL);
        let run = Run::new(global, &self.inputs, Keep::Puzzle, (Printer::Text(Format::Grid), sink))
            .within(&self.teaching.limit);
        if let Some(medium) = medium {
            job.picture = Some(medium.picture(None)?);
            return run.alone(&job, givens, medium.overflow());
        }
        run.with_givens(&job, givens)
    }
}
