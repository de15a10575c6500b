//! The loop that most commands share: read the inputs in batches, fill a page for each, and write
//! the pages.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use sudoku::collection;
use sudoku::search::{HowMany, Solutions};

use crate::args::{Global, Inputs};
use crate::input::Source;
use crate::input::batch::{Batch, Batches, Item, puzzles};
use crate::output::page::{Page, Status};
use crate::output::sink::Sink;
use crate::parallel;
use crate::terminal::Look;

/// Puzzles in a batch for the search engine: enough to keep its lanes full.
pub const BULK: usize = 2048;
/// Puzzles in a batch where one can take seconds. A batch smaller than `BULK` grows for as long as
/// it proves quick.
pub const FEW: usize = 1;
/// A batch that takes this long costs little to hand over, and keeps no thread waiting.
const PACE: Duration = Duration::from_millis(10);
/// Batches whose results may wait for a slow one before them. Full ones are even, and need fewer.
const BACKLOG: usize = 16;

/// A sink for stdout.
pub fn stdout(global: &Global, inputs: &Inputs) -> Result<Sink> {
    Sink::new(Look::new(global.color, inputs.json), None, None)
}

/// The size of batch for a job that can be slow on one puzzle, or cannot.
pub const fn size(can_be_slow: bool) -> usize {
    if can_be_slow { FEW } else { BULK }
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
    sink.finish(sources)
}

/// The same, where `then` takes what `work` makes of each batch, in the input's order.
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
        let (mut page, started) = (Page::for_batch(look, &batch), Instant::now());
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

/// The solutions of each item; none for one that could not be read.
pub fn solutions(items: &[Item]) -> Vec<Solutions> {
    for_each_item(items, collection::solve(puzzles(items)), Solutions::None)
}

/// The same, for when the solutions themselves are not wanted.
pub fn how_many(items: &[Item]) -> Vec<HowMany> {
    for_each_item(items, collection::how_many(puzzles(items)), HowMany::None)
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
