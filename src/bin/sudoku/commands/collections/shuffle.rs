use std::num::NonZeroU64;
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use sudoku::disguise::Disguise;
use sudoku::job::BULK;

use crate::args::{Global, Inputs, Seed};
use crate::input::batch::{Batch, Batches};
use crate::output::Grids;
use crate::output::page::{Page, Status};
use crate::output::records::{Change, Records};
use crate::parallel;

/// Disguise puzzles: relabel digits, permute lines, transpose
#[derive(Args)]
#[command(after_help = "\
Every copy of the puzzle or of a solution in a record is disguised with it; other fields are repeated.

Examples:
  sudoku shuffle puzzle.txt
  sudoku shuffle -n 1000 --seed 1 small.csv")]
pub struct Shuffle {
    #[command(flatten)]
    inputs: Inputs,

    /// How many disguises of each puzzle
    #[arg(short = 'n', long = "number", value_name = "N", default_value = "1")]
    count: NonZeroU64,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    output: Grids,
}

impl Shuffle {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let (records, sources, mut sink) =
            Records::open_classic(global, &self.inputs, &(&self.output).into())?;
        sink.start(&sources)?;
        let (seed, count, look) = (self.seed.choose(), self.count.get(), sink.look);
        // A page holds all the disguises of a few puzzles, or some of one.
        let pieces = |batch| {
            let batch = Arc::new(Batch::confirmed(batch));
            (0..count).step_by(BULK).map(move |first| {
                (Arc::clone(&batch), first..count.min(first.saturating_add(BULK as u64)))
            })
        };
        let tasks = Batches::new(&sources, (BULK as u64).div_ceil(count) as usize).flat_map(pieces);
        let fill = |(batch, copies): (Arc<Batch>, Range<u64>)| {
            let mut page =
                if copies.start == 0 { Page::for_batch(look, &batch) } else { Page::new(look, 0) };
            for (place, item) in (batch.start..).zip(&batch.items) {
                if copies.start == 0 {
                    records.read_in_place(&mut page, item);
                }
                for copy in copies.clone() {
                    let disguise =
                        Disguise::random(seed, place.wrapping_mul(count).wrapping_add(copy));
                    records.print(&mut page, item, Change::Disguise(&disguise));
                }
            }
            page
        };
        parallel::in_order(global.jobs, 0, tasks, fill, |page| sink.emit(page));
        sink.finish()
    }
}
