use std::ffi::OsString;
use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};
use clap::Args;
use sudoku::collection::{self, Fact, Seen};
use sudoku::format::Keep;
use sudoku::job::BULK;
use sudoku::logic::{Difficulty, Level, Technique};
use sudoku::search::HowMany;

use crate::args::{self, Global, Inputs, Limit};
use crate::input::batch::{Item, puzzles};
use crate::output::Output;
use crate::output::page::{Page, Status};
use crate::output::records::{Change, Records};
use crate::output::sink::Sink;
use crate::run;
use crate::terminal::Look;

/// Print the records that meet every condition
#[derive(Args)]
#[command(after_help = "\
Puzzles are the same if they differ only by relabelled digits, permuted lines or transposition.
The exit status is 1 if nothing is printed.

Examples:
  sudoku filter --level hard --clues ..24 --minimal bank.txt
  sudoku filter --not-in train.csv --distinct test.csv")]
pub struct Filter {
    #[command(flatten)]
    inputs: Inputs,

    /// Rated at one of these levels
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = args::one_of(Level::ALL, Level::name))]
    level: Vec<Level>,

    /// Rated in this range, such as 2.5..4.2, 9.. or ..3
    #[arg(long, value_name = "RANGE", value_parser = args::ratings)]
    rating: Option<RangeInclusive<Difficulty>>,

    /// With this many clues, such as 17 or 22..26
    #[arg(long, value_name = "RANGE", value_parser = args::clues)]
    clues: Option<RangeInclusive<usize>>,

    /// With one of these as the hardest technique that `rate` names
    #[arg(long, value_name = "NAMES", value_delimiter = ',', hide_possible_values = true, value_parser = args::technique())]
    technique: Vec<Technique>,

    /// With exactly one solution
    #[arg(long)]
    unique: bool,

    /// With one solution and no spare clue
    #[arg(long)]
    minimal: bool,

    /// Not the same as one printed before
    #[arg(long)]
    distinct: bool,

    /// The same as one in FILE
    #[arg(long = "in", value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    within: Vec<OsString>,

    /// The same as none in FILE
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    not_in: Vec<OsString>,

    /// Print the records that would not be printed
    #[arg(long)]
    invert: bool,

    #[command(flatten)]
    limit: Limit,

    #[command(flatten)]
    output: Output,
}

impl Filter {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let (records, sources, mut sink) = Records::open(global, &self.inputs, &self.output)?;
        let sources = self.limit.cover(sources);
        let filter = self.conditions(global)?;
        let (mut printed, mut has_any) = (Seen::default(), false);
        run::in_two_stages(
            global,
            &sources,
            &mut sink,
            run::size(filter.can_be_slow()),
            |items, page| {
                let passes = filter.test(puzzles(&items), self.limit.timeout);
                let passes = page.in_time(&items, passes);
                let key = |(puzzle, passes)| {
                    (passes, (passes && self.distinct).then(|| Seen::key(puzzle)))
                };
                let verdicts = puzzles(&items).zip(passes).map(key).collect();
                (run::for_each_item(&items, verdicts, (false, None)), items)
            },
            |(verdicts, items), page| {
                for (item, (passes, key)) in items.iter().zip(verdicts) {
                    let is_chosen = passes && key.is_none_or(|key| printed.insert(key));
                    if records.read(page, item).is_some() && is_chosen != self.invert {
                        records.print(page, item, Change::None);
                        has_any = true;
                    } else {
                        page.is_lossy = true;
                    }
                }
            },
        )?;
        sink.finish_with(|page| page.raise(if has_any { Status::Yes } else { Status::No }))
    }

    fn conditions(&self, global: &Global) -> Result<collection::Filter> {
        let is_backward = self.rating.as_ref().is_some_and(RangeInclusive::is_empty)
            || self.clues.as_ref().is_some_and(RangeInclusive::is_empty);
        ensure!(!is_backward, "a range runs from its lower end to its higher");
        if let Some(technique) =
            self.technique.iter().find(|technique| !technique.is_on_the_scale())
        {
            bail!(
                "--technique goes by `rate`, which never names {technique}; `hint --technique` finds it"
            );
        }
        let mut filter = collection::Filter::default();
        if let Some(clues) = self.clues.clone() {
            filter.within(Fact::CLUES, clues);
        }
        if let Some(ratings) = self.rating.clone() {
            filter.within(Fact::RATING, ratings);
        }
        if !self.level.is_empty() {
            filter.among(Fact::LEVEL, self.level.clone());
        }
        if !self.technique.is_empty() {
            filter.among(Fact::TECHNIQUE, self.technique.clone());
        }
        if self.unique {
            filter.among(Fact::SOLUTIONS, [HowMany::One]);
        }
        if self.minimal {
            filter.among(Fact::MINIMAL, [true]);
        }
        for name in &self.within {
            filter.in_set(self.read_set(global, name)?);
        }
        for name in &self.not_in {
            filter.not_in_set(self.read_set(global, name)?);
        }
        Ok(filter)
    }

    fn read_set(&self, global: &Global, name: &OsString) -> Result<Seen> {
        let sources = [global.files.side_input(name).beside(&self.inputs.reading, Keep::Puzzle)];
        let (mut sink, mut set) =
            (Sink::new(global, Look::new(global.color, false), None, None)?, Seen::default());
        let keys = |items: Vec<Item>, page: &mut Page| -> Vec<_> {
            items
                .iter()
                .filter_map(|item| page.read(item))
                .map(|located| Seen::key(located.puzzle))
                .collect()
        };
        run::in_two_stages(global, &sources, &mut sink, BULK, keys, |keys, _| {
            for key in keys {
                set.insert(key);
            }
        })?;
        ensure!(
            sink.finish()? == Status::Yes,
            "{} could not be read whole, so nothing was filtered",
            sources[0].label
        );
        Ok(set)
    }
}
