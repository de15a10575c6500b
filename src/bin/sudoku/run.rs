//! The loop that most commands share: read the inputs in batches, fill a page for each, and write
//! the pages.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use sudoku::format::Keep;
use sudoku::job::{BULK, Job};

use crate::args::{Confirming, Global, Inputs, Limit};
use crate::input::Source;
use crate::input::batch::{Batch, Batches, FEW, Item, puzzles};
use crate::input::pairs::Pairs;
use crate::output::page::{Page, Status};
use crate::output::printer::Printer;
use crate::output::reply::Reply;
use crate::output::sink::Sink;
use crate::parallel;

/// A batch that takes this long costs little to hand over, and keeps no thread waiting.
const PACE: Duration = Duration::from_millis(10);
/// How many finished batches may wait for a slow one that comes before them in the input. Batches of
/// the full size all take about the same time, so a quarter as many may wait.
const BACKLOG: usize = 16;

/// The size of batch for a job that can be slow on one puzzle, or cannot.
pub const fn size(can_be_slow: bool) -> usize {
    if can_be_slow { FEW } else { BULK }
}

/// A run that puts one question to every puzzle of its inputs.
pub struct Run<'a> {
    global: &'a Global,
    sources: Vec<Source>,
    printer: Printer,
    sink: Sink,
}

impl<'a> Run<'a> {
    /// A run that reads at least `keep` of each record, and more if its output needs that.
    pub fn new(
        global: &'a Global,
        inputs: &Inputs,
        keep: Keep,
        (printer, sink): (Printer, Sink),
    ) -> Self {
        Self { global, sources: inputs.sources(global, keep.max(sink.keep())), printer, sink }
    }

    /// Has a limit cover the reading of each puzzle too.
    pub fn within(self, limit: &Limit) -> Self {
        Self { sources: limit.cover(self.sources), ..self }
    }

    pub fn confirming(mut self, confirming: Confirming) -> Self {
        for source in &mut self.sources {
            source.reading.confirming = confirming;
        }
        self
    }

    /// Does the job on all threads.
    pub fn job(self, job: &impl Job) -> Result<Status> {
        self.with_givens(job, None)
    }

    /// Does the job on positions that were played from the puzzles in `givens`: its only puzzle, or
    /// else one for each position.
    pub fn with_givens(mut self, job: &impl Job, givens: Option<Source>) -> Result<Status> {
        let (printer, size) = (self.printer, job.batch_size().min(self.printer.batch_size()));
        let only = match givens {
            Some(file) if file.open().nth(1).is_some() => return self.pair_by_pair(job, file),
            Some(file) => Some(file.only_puzzle()?),
            None => None,
        };
        let work = |mut items: Vec<Item>, page: &mut Page| {
            if let Some(givens) = &only {
                items
                    .iter_mut()
                    .flat_map(|item| &mut item.record)
                    .for_each(|own| own.take_givens_from(givens));
            }
            answer(job, &items, printer, page, None);
        };
        in_two_stages(self.global, &self.sources, &mut self.sink, size, work, |(), _| {})?;
        self.sink.finish()
    }

    fn pair_by_pair(mut self, job: &impl Job, givens: Source) -> Result<Status> {
        let work = |givens: Vec<Item>, positions: Vec<Item>, page: &mut Page| {
            let mut items = Vec::new();
            for (givens, mut position) in givens.into_iter().zip(positions) {
                if let (Ok(givens), Ok(own)) = (&givens.record, &mut position.record) {
                    own.take_givens_from(givens);
                }
                items.push(if givens.record.is_ok() { position } else { givens });
            }
            answer(job, &items, self.printer, page, None);
        };
        Pairs::new(givens, self.sources)?.run(self.global, &mut self.sink, work, |()| {})?;
        self.sink.finish()
    }

    /// Does a job whose answers can be longer than memory. The puzzles are taken one by one, and
    /// their answers are written as they come.
    pub fn streamed(mut self, job: &impl Job) -> Result<Status> {
        self.sink.start(&self.sources)?;
        for batch in Batches::new(&self.sources, self.printer.batch_size()).map(Batch::confirmed) {
            let mut page = Page::for_batch(self.sink.look, &batch);
            answer(job, &batch.items, self.printer, &mut page, Some(&mut self.sink));
            if self.sink.emit(page).is_break() {
                break;
            }
        }
        self.sink.finish()
    }

    /// Does a job whose answer is a whole file, such as a picture. A second puzzle is an error,
    /// which `several` words.
    pub fn alone(
        mut self,
        job: &impl Job,
        givens: Option<Source>,
        several: &str,
    ) -> Result<Status> {
        self.sink.start(&self.sources)?;
        let mut batches = Batches::new(&self.sources, 2);
        let mut batch = batches.next().unwrap_or_default().confirmed();
        if batch.items.len() > 1 || batches.any(|batch| !batch.items.is_empty()) {
            bail!("{several}");
        }
        if let (Some(givens), [Item { record: Ok(own), .. }]) = (givens, &mut batch.items[..]) {
            own.take_givens_from(&givens.only_puzzle()?);
        }
        let mut page = Page::for_batch(self.sink.look, &batch);
        answer(job, &batch.items, self.printer, &mut page, None);
        let _ = self.sink.emit(page);
        self.sink.finish()
    }
}

/// Puts the outcome of each item on a page, which goes to the `sink` whenever it grows large.
#[inline]
fn answer(
    job: &impl Job,
    items: &[Item],
    printer: Printer,
    page: &mut Page,
    mut sink: Option<&mut Sink>,
) {
    let mut outcomes = job.run(puzzles(items));
    for item in items {
        if let Some(located) = printer.read(page, item)
            && let Some(outcome) = outcomes.next()
        {
            Reply { page, printer, located, sink: sink.as_deref_mut() }.give(&outcome);
        }
    }
}

/// Runs `work` on the sources, `size` puzzles at a time.
pub fn batches(
    global: &Global,
    sources: &[Source],
    mut sink: Sink,
    size: usize,
    work: impl Fn(&[Item], &mut Page) + Sync,
) -> Result<Status> {
    in_two_stages(global, sources, &mut sink, size, |items, page| work(&items, page), |(), _| {})?;
    sink.finish()
}

/// Runs `work` on the batches of the sources, on all threads, and hands what it makes of each to
/// `then` in the input's order.
pub fn in_two_stages<'a, T: Send>(
    global: &Global,
    sources: &'a [Source],
    sink: &mut Sink,
    size: usize,
    work: impl Fn(Vec<Item<'a>>, &mut Page) -> T + Sync,
    mut then: impl FnMut(T, &mut Page) + Send,
) -> Result<()> {
    sink.start(sources)?;
    let look = sink.look;
    let paced = AtomicUsize::new(size);
    let fill = |batch: Batch<'a>| {
        let started = Instant::now();
        let batch = batch.confirmed();
        let mut page = Page::for_batch(look, &batch);
        let made = work(batch.items, &mut page);
        if size < BULK {
            let next = if started.elapsed() < PACE { 2 * page.puzzles } else { page.puzzles / 2 };
            paced.store(next.clamp(size, BULK), Ordering::Relaxed);
        }
        (made, page)
    };
    let mut batches = Batches::new(sources, size);
    let tasks = std::iter::from_fn(|| {
        batches.resize(paced.load(Ordering::Relaxed));
        batches.next()
    });
    parallel::in_order(
        global.jobs,
        if size == FEW { BACKLOG } else { BACKLOG / 4 },
        tasks,
        fill,
        |(made, mut page)| {
            then(made, &mut page);
            sink.emit(page)
        },
    );
    Ok(())
}

/// Makes answers for the puzzles into answers for the items, with a `filler` for each that could
/// not be read.
pub fn for_each_item<A: Clone>(items: &[Item], answers: Vec<A>, filler: A) -> Vec<A> {
    if answers.len() == items.len() {
        return answers;
    }
    let mut answers = answers.into_iter();
    items
        .iter()
        .map(|item| {
            item.record.as_ref().ok().and_then(|_| answers.next()).unwrap_or_else(|| filler.clone())
        })
        .collect()
}
