//! The loop that most commands share: read the inputs in batches, fill a page for each, and write the pages.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use sudoku::format::Puzzle;
use sudoku::grid::Digits;
use sudoku::search::{self, HowMany, Solutions};

use crate::args::{Global, Inputs};
use crate::input::{Batch, Batches, Item, Source};
use crate::page::{Page, Status};
use crate::parallel;
use crate::sink::Sink;
use crate::terminal::Look;

/// Puzzles in a batch for the search engine: enough to keep its lanes full.
pub const BULK: usize = 2048;
/// Puzzles in the first batch where one can take seconds. Batches grow for as long as they prove quick.
pub const FEW: usize = 1;
/// A batch that takes this long costs little to hand over, and keeps no thread waiting.
const PACE: Duration = Duration::from_millis(2);
const LARGEST_PACED: usize = 512;
/// Puzzles whose results may wait for a slow one before them, at the least.
const BACKLOG: usize = 256;

/// A sink for stdout.
pub fn stdout(global: &Global, inputs: &Inputs) -> Result<Sink> {
    Sink::new(Look::new(global.color, inputs.json), None, None)
}

/// Runs `work` on the sources, `size` puzzles at a time.
pub fn batches(
    global: &Global,
    sources: &[Source],
    mut sink: Sink,
    size: usize,
    work: impl Fn(&[Item], &mut Page) + Sync,
) -> Result<Status> {
    sink.start(sources)?;
    let look = sink.look;
    let paced = AtomicUsize::new(size);
    let fill = |batch: Batch| {
        let (mut page, started) = (Page::for_batch(look, &batch), Instant::now());
        work(&batch.items, &mut page);
        if size == FEW {
            let next = if started.elapsed() < PACE { 2 * batch.items.len() } else { batch.items.len() / 2 };
            paced.store(next.clamp(FEW, LARGEST_PACED), Ordering::Relaxed);
        }
        page
    };
    let mut batches = Batches::new(sources, size);
    let tasks = std::iter::from_fn(|| {
        batches.resize(paced.load(Ordering::Relaxed));
        batches.next()
    });
    parallel::in_order(global.jobs, (BACKLOG / size).max(4), tasks, fill, |page| sink.emit(page));
    sink.finish(sources)
}

/// The solutions of each item; none for one that could not be read.
pub fn solutions(items: &[Item]) -> Vec<Solutions> {
    complete(items, search::solve_all(digits(items)), |solutions| matches!(solutions, Solutions::Many(_)))
}

/// The same, for when the solutions themselves are not wanted.
pub fn how_many(items: &[Item]) -> Vec<HowMany> {
    complete(items, search::how_many(digits(items)), |&count| count == HowMany::Many)
}

fn digits<'a>(items: &'a [Item]) -> impl Iterator<Item = &'a Digits> {
    items.iter().filter_map(|item| item.record.as_ref().ok()).map(Puzzle::digits)
}

/// Makes the answers for the puzzles' digits into answers for the items: it leaves a place for each
/// that could not be read, and lets pencil marks narrow those that have many solutions.
fn complete<A: From<Solutions>>(items: &[Item], mut answers: Vec<A>, is_many: impl Fn(&A) -> bool) -> Vec<A> {
    if answers.len() < items.len() {
        let mut found = answers.into_iter();
        let answer =
            |item: &Item| item.record.as_ref().ok().and_then(|_| found.next()).unwrap_or(Solutions::None.into());
        answers = items.iter().map(answer).collect();
    }
    for (answer, item) in answers.iter_mut().zip(items).filter(|(answer, _)| is_many(answer)) {
        if let Some(puzzle) = item.record.as_ref().ok().filter(|puzzle| puzzle.has_marks()) {
            *answer = search::solve(&puzzle.grid()).into();
        }
    }
    answers
}
