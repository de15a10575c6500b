use anyhow::Result;
use clap::Args;
use sudoku::engine::{self, Blocked};
use sudoku::grid::Symmetry;
use sudoku::job::Remark;
use sudoku::search::HowMany;

use sudoku::job::BULK;

use crate::args::{self, Global, Inputs, Limit, Seed};
use crate::input::batch::puzzles;
use crate::output::Grids;
use crate::output::page::Status;
use crate::output::records::{Change, Records};
use crate::run;

/// Remove givens, and then clues, until none is spare
#[derive(Args)]
#[command(after_help = "\
A puzzle without exactly one solution passes through unchanged, with exit status 1.

Examples:
  sudoku minimize puzzle.txt
  sudoku solve puzzle.txt | sudoku minimize --symmetry rotate180")]
pub struct Minimize {
    #[command(flatten)]
    inputs: Inputs,

    /// Remove clues in groups that keep this symmetry
    #[arg(long, value_name = "NAME", default_value = "none", value_parser = args::one_of(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    limit: Limit,

    #[command(flatten)]
    output: Grids,
}

impl Minimize {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let (records, sources, sink) = Records::open(global, &self.inputs, &(&self.output).into())?;
        let (seed, timeout) = (self.seed.choose(), self.limit.timeout);
        run::batches(global, &self.limit.cover(sources), sink, BULK, |items, page| {
            let counts = engine::how_many(puzzles(items), timeout).collect();
            let counts = run::for_each_item(items, counts, Ok(HowMany::None));
            let mut proper = Vec::new();
            for ((number, item), count) in (page.start..).zip(items).zip(&counts) {
                if let (Ok(puzzle), Ok(HowMany::One)) = (&item.record, count) {
                    proper.push((number, puzzle));
                }
            }
            let mut minimal = engine::minimize(&proper, self.symmetry, seed, timeout).into_iter();

            for (item, count) in items.iter().zip(counts) {
                let Some(located) = records.read_in_place(page, item) else { continue };
                let outcome = match count {
                    Ok(HowMany::One) => minimal.next().unwrap_or(Ok(None)),
                    other => other.map(|_| None),
                };
                let refusal = match outcome {
                    Ok(Some(fewer)) => {
                        // Entries have become givens, and a player's notes are gone.
                        page.is_lossy |=
                            located.puzzle.givens().is_some() || !located.puzzle.is_bare();
                        records.print(page, item, Change::Clues(&fewer));
                        continue;
                    }
                    Ok(None) if count == Ok(HowMany::Many) => "several solutions".to_owned(),
                    Ok(None) => engine::why_unsolvable(located.puzzle).to_string(),
                    Err(out_of_time) => Blocked::from(out_of_time).to_string(),
                };
                records.print(page, item, Change::None);
                page.remark(located, Remark::Refused(refusal));
            }
        })
    }
}
