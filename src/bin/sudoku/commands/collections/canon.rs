use anyhow::Result;
use clap::Args;
use sudoku::disguise::Disguise;
use sudoku::job::BULK;

use crate::args::{Global, Inputs};
use crate::output::Grids;
use crate::output::page::Status;
use crate::output::records::{Change, Records};
use crate::run;

/// Print each puzzle in its canonical (minlex) form
#[derive(Args)]
#[command(after_help = "\
Puzzles have the same form if they differ only by relabelled digits, permuted lines or transposition.

Examples:
  sudoku canon puzzle.txt
  sudoku canon --format line bank.txt | sort | uniq -d")]
pub struct Canon {
    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    output: Grids,
}

impl Canon {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let (records, sources, sink) =
            Records::open_classic(global, &self.inputs, &(&self.output).into())?;
        run::batches(global, &sources, sink, BULK, |items, page| {
            for item in items {
                if let Some(classic) =
                    records.read_in_place(page, item).and_then(|located| located.puzzle.classic())
                {
                    records.print(
                        page,
                        item,
                        Change::Disguise(&Disguise::to_canonical(classic.digits())),
                    );
                }
            }
        })
    }
}
