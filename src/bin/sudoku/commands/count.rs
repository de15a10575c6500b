use std::num::NonZeroU64;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use sudoku::collection;
use sudoku::format::Keep;

use crate::args::{Global, Inputs};
use crate::input::batch::puzzles;
use crate::output::page::{Height, Status};
use crate::run;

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
}

#[derive(Serialize)]
struct Counted {
    count: u64,
    limit_reached: bool,
}

/// The fewest puzzles in a batch: enough to fill the lanes, though each may have a million
/// solutions.
const BATCH: usize = 256;

impl Count {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let (limit, sink) = (self.limit.get(), run::stdout(global, &self.inputs)?);
        run::batches(global, &self.inputs.sources(Keep::Puzzle), sink, BATCH, |items, page| {
            for (item, count) in items.iter().zip(run::for_each_item(
                items,
                collection::count(puzzles(items), limit),
                0,
            )) {
                let Some(located) = page.read_in_line(item) else { continue };
                if page.look.json {
                    page.json(located, &Counted { count, limit_reached: count == limit });
                } else {
                    page.begin(Height::OneLine);
                    page.push(itoa::Buffer::new().format(count));
                    page.push(if count == limit { "+\n" } else { "\n" });
                }
            }
        })
    }
}
