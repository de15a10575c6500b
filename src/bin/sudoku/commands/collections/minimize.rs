use anyhow::Result;
use clap::Args;
use sudoku::generate::minimize;
use sudoku::grid::Symmetry;
use sudoku::job::Remark;
use sudoku::search::{self, HowMany};
use sudoku::solve::Obstacle;

use crate::args::{self, Global, Inputs, Seed};
use crate::input::batch::puzzles;
use crate::output::Output;
use crate::output::page::Status;
use crate::output::records::{Change, Records};
use crate::run::{self, BULK};

/// Remove clues until none is spare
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
    output: Output,
}

impl Minimize {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let (records, sources, sink) = Records::open(global, &self.inputs, &self.output)?;
        let seed = self.seed.choose();
        run::batches(global, &sources, sink, BULK, |items, page| {
            let counts = run::for_each_item(
                items,
                search::how_many(puzzles(items).map(|puzzle| puzzle.digits())),
                HowMany::None,
            );
            let proper =
                (page.start..).zip(items).zip(&counts).filter(|(_, count)| **count == HowMany::One);
            let numbered = proper.filter_map(|((number, item), _)| {
                Some((number, *item.record.as_ref().ok()?.digits()))
            });
            let mut minimal = minimize(numbered, self.symmetry, seed).into_iter();
            for (item, count) in items.iter().zip(counts) {
                let Some(located) = records.read_in_place(page, item) else { continue };
                let clues = if count == HowMany::One { minimal.next() } else { None };
                records.print(page, item, clues.as_ref().map_or(Change::None, Change::Clues));
                page.is_lossy |= located.puzzle.givens().is_some() || located.puzzle.has_marks();
                let remark = match count {
                    HowMany::None => Remark::Refused(Obstacle::of_unsolvable(&located.puzzle.grid()).to_string()),
                    HowMany::Many if located.puzzle.has_marks() => Remark::Refused(
                        "the digits alone have several solutions, and pencil marks cannot be minimized".to_owned(),
                    ),
                    HowMany::Many => Remark::Refused("several solutions".to_owned()),
                    HowMany::One if located.puzzle.has_marks() => {
                        Remark::Warning("the pencil marks were set aside, and are not kept".to_owned())
                    }
                    HowMany::One => continue,
                };
                page.remark(located, remark);
            }
        })
    }
}
