//! A file of puzzles and files of answers, side by side. Both are counted first, so that no row can
//! shift unseen.

use anyhow::{Context, Result, bail};
use sudoku::format::{Keep, Record, Rewriter};
use sudoku::job::BULK;

use crate::args::Global;
use crate::input::Source;
use crate::input::batch::{Batch, Batches, Item};
use crate::output::page::Page;
use crate::output::sink::Sink;
use crate::parallel;

pub struct Pairs {
    puzzles: [Source; 1],
    answers: Vec<Source>,
}

impl Pairs {
    /// Fails unless there is an answer for each puzzle. Where answers stand one to a line, any line
    /// is one.
    pub fn new(puzzles: Source, answers: Vec<Source>) -> Result<Self> {
        let rereadable = |source: Source| {
            let label = source.label.clone();
            source.rereadable().with_context(|| format!("cannot read {label}"))
        };
        let puzzles = [rereadable(puzzles)?];
        let mut answers = answers.into_iter().map(rereadable).collect::<Result<Vec<_>>>()?;
        let (mut wanted, mut records, mut are_lines) = (0, 0, true);
        each_record(&puzzles, |_| wanted += 1)?;
        for source in &mut answers {
            source.keep = Keep::Text;
        }
        let outcome = each_record(&answers, |record| {
            let has_fields = record.is_ok() && Rewriter::new(record).has_fields();
            let is_tall = record.is_ok() && Rewriter::new(record).is_tall();
            (records, are_lines) = (records + 1, are_lines && !has_fields && !is_tall);
        });
        if are_lines && has_a_line_for_each(&mut answers, wanted) {
            return Ok(Self { puzzles, answers });
        }
        outcome?;
        if records != wanted {
            let names: Vec<&str> = answers.iter().map(|source| source.label.as_str()).collect();
            bail!(
                "{} has {wanted} puzzles, but {} has {records} to go with them",
                puzzles[0].label,
                names.join(", ")
            );
        }
        Ok(Self { puzzles, answers })
    }

    /// Like [`in_two_stages`](crate::run::in_two_stages), where `work` gets the puzzles and their
    /// answers.
    pub fn run<T: Send>(
        &self,
        global: &Global,
        sink: &mut Sink,
        work: impl Fn(Vec<Item>, Vec<Item>, &mut Page) -> T + Sync,
        mut then: impl FnMut(T) + Send,
    ) -> Result<()> {
        sink.start(&self.answers)?;
        let look = sink.look;
        let mut answers = Batches::new(&self.answers, BULK);
        let tasks = Batches::new(&self.puzzles, BULK).map(|puzzles| {
            let answers = answers.take_exactly(puzzles.items.len());
            (puzzles, answers)
        });
        let fill = |(puzzles, answers): (Batch, Batch)| {
            let mut page = Page::for_batch(look, &answers);
            (work(puzzles.confirmed().items, answers.items, &mut page), page)
        };
        parallel::in_order(global.jobs, 0, tasks, fill, |(made, page)| {
            then(made);
            sink.emit(page)
        });
        Ok(())
    }
}

/// Visits the records, and fails at an input that is at fault as a whole.
fn each_record(sources: &[Source], mut visit: impl FnMut(&Record)) -> Result<()> {
    for source in sources {
        for record in source.open() {
            match &record {
                Err(error) if error.line().is_none() => bail!(source.describe(error)),
                _ => visit(&record),
            }
        }
    }
    Ok(())
}

/// Whether there are that many lines, not counting spare empty ones at the end. If so, they are
/// read line by line.
fn has_a_line_for_each(sources: &mut [Source], wanted: u64) -> bool {
    let read_by_line = |sources: &mut [Source], by_line: bool| {
        for source in sources {
            source.reading.by_line = by_line;
        }
    };
    read_by_line(sources, true);
    let (mut lines, mut last_with_text) = (0, 0);
    let outcome = each_record(sources, |record| {
        lines += 1;
        let original = record.as_ref().err().and_then(|error| error.original());
        if original.is_none_or(|original| !original.text().trim_ascii().is_empty()) {
            last_with_text = lines;
        }
    });
    let fits = outcome.is_ok() && (last_with_text..=lines).contains(&wanted);
    read_by_line(sources, fits);
    fits
}
