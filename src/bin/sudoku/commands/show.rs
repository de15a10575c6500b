use anyhow::Result;
use clap::Args;
use serde::Serialize;
use sudoku::format::{Format, Puzzle};
use sudoku::grid::{Cell, DigitSet, Digits};

use crate::args::{Global, Inputs};
use crate::input::Content;
use crate::output::Output;
use crate::output::page::Status;
use crate::output::printer::Printer;
use crate::run;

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

#[derive(Serialize)]
struct Shown<'a> {
    puzzle: &'a Digits,
    #[serde(skip_serializing_if = "Option::is_none")]
    givens: Option<&'a Digits>,
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Vec<DigitSet>>,
}

impl<'a> Shown<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let marked = puzzle.has_marks().then(|| puzzle.grid());
        let candidates = marked.map(|grid| Cell::all().map(|cell| grid.candidates(cell)).collect());
        Self { puzzle: puzzle.digits(), givens: puzzle.givens(), candidates }
    }
}

impl Show {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let (printer, mut sink) =
            self.output.open(global, self.inputs.json, Printer::Text(Format::Grid))?;
        let positions = sink.look.json || printer == Printer::Text(Format::Hodoku);
        sink.keeps = Some(Content { positions, ..Content::default() });
        run::batches(
            global,
            &self.inputs.sources(sink.keep()),
            sink,
            printer.batch_size(),
            |items, page| {
                for item in items {
                    match printer.read(page, item) {
                        Some(located) if page.look.json => {
                            page.json(located, &Shown::new(located.puzzle))
                        }
                        Some(located) => printer.print(
                            page,
                            located.puzzle.format(),
                            located.puzzle.digits(),
                            || located.puzzle.grid(),
                        ),
                        None => {}
                    }
                }
            },
        )
    }
}
