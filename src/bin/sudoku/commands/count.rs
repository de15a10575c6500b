use std::num::NonZeroU64;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use sudoku::format::Keep;
use sudoku::search::{self, HowMany};

use crate::args::{Global, Inputs};
use crate::page::Status;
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

/// Puzzles in a batch: most are settled in bulk, but one with many solutions can take a while.
const BATCH: usize = 256;

impl Count {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let limit = self.limit.get();
        run::batches(
            global,
            &self.inputs.sources(Keep::Puzzle),
            run::stdout(global, &self.inputs)?,
            BATCH,
            |items, page| {
                for (item, solutions) in items.iter().zip(run::how_many(items)) {
                    let Some(entry) = page.read_in_line(item) else { continue };
                    let count = match solutions {
                        HowMany::None => 0,
                        HowMany::One => 1,
                        HowMany::Many if limit <= 2 => limit,
                        HowMany::Many => search::count(&entry.puzzle.grid(), limit),
                    };
                    if page.look.json {
                        page.json(entry, &Counted { count, limit_reached: count == limit });
                    } else {
                        page.line(format_args!("{count}{}", if count == limit { "+" } else { "" }));
                    }
                }
            },
        )
    }
}
