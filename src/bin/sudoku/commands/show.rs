use anyhow::Result;
use clap::Args;
use sudoku::format::{Format, Keep};
use sudoku::job;

use crate::args::{Confirming, Global, Inputs};
use crate::input::Content;
use crate::output::Output;
use crate::output::page::Status;
use crate::output::printer::Printer;
use crate::run::Run;

/// Print a puzzle, or convert it to another format
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku show puzzle.txt
  sudoku show --format line export.csv
  sudoku show puzzles.sdm -o booklet.pdf")]
pub struct Show {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: Output,
}

impl Show {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let (printer, mut sink) =
            self.output.open(global, self.inputs.json, Printer::Text(Format::Grid))?;
        let positions = sink.look.json
            || matches!(printer.format(Format::Line), Some(Format::Hodoku | Format::Variant));
        sink.keeps = Some(Content { positions, ..Content::default() });
        Run::new(global, &self.inputs, Keep::Puzzle, (printer, sink))
            .confirming(Confirming::IfQuick)
            .job(&job::Show::default())
    }
}
