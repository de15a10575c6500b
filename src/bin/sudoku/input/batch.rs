//! The records of a run's inputs, a batch at a time.

use std::io::Read;

use sudoku::engine;
use sudoku::format::{AnyPuzzle, Reader, Record};

use crate::input::{Content, Source};
use crate::terminal::printable;

/// The size of a first batch where one puzzle can take seconds. Any batch that is smaller than
/// `BULK` grows for as long as it proves quick.
pub const FEW: usize = 1;

/// A puzzle, or the failure to read one, and where it came from.
pub struct Item<'a> {
    pub source: &'a Source,
    pub record: Record,
}

/// Some items, and what the reader has to say beside them.
#[derive(Default)]
pub struct Batch<'a> {
    /// How many items came before these.
    pub start: u64,
    pub items: Vec<Item<'a>>,
    pub remarks: Vec<String>,
}

impl Batch<'_> {
    /// Settles the doubts of its puzzles. This is left to the thread that works on them.
    pub fn confirmed(mut self) -> Self {
        if puzzles(&self.items).any(|puzzle| !puzzle.is_bare()) {
            let confirm = |Item { source, record }| Item { source, record: source.confirm(record) };
            self.items = self.items.into_iter().map(confirm).collect();
        }
        self
    }
}

/// The puzzles among some items.
pub fn puzzles<'a>(items: &'a [Item]) -> impl Iterator<Item = &'a AnyPuzzle> + Clone {
    items.iter().filter_map(|item| item.record.as_ref().ok())
}

/// The items of some sources, `size` at a time, or fewer where waiting for more might keep someone
/// waiting.
pub struct Batches<'a> {
    waiting: &'a [Source],
    current: Option<Open<'a>>,
    size: usize,
    taken: u64,
}

struct Open<'a> {
    source: &'a Source,
    reader: Reader<Box<dyn Read + Send + 'a>, AnyPuzzle>,
    may_wait: bool,
    has_positions: bool,
}

impl<'a> Batches<'a> {
    pub const fn resize(&mut self, size: usize) {
        self.size = size;
    }

    /// The next `count` items, however slow they may be, or else all that are left.
    pub fn take_exactly(&mut self, count: usize) -> Batch<'a> {
        let mut whole = Batch { start: self.taken, ..Batch::default() };
        while whole.items.len() < count {
            self.resize(count - whole.items.len());
            let Some(batch) = self.next() else { break };
            whole.items.extend(batch.items);
            whole.remarks.extend(batch.remarks);
        }
        whole
    }

    pub const fn new(sources: &'a [Source], size: usize) -> Self {
        Self { waiting: sources, current: None, size, taken: 0 }
    }
}

impl<'a> Iterator for Batches<'a> {
    type Item = Batch<'a>;

    fn next(&mut self) -> Option<Batch<'a>> {
        let mut batch =
            Batch { start: self.taken, items: Vec::with_capacity(self.size), remarks: Vec::new() };
        while batch.items.len() < self.size {
            if let Some(open) = &mut self.current {
                if open.fill(&mut batch, self.size) {
                    break;
                }
                self.current = None;
            } else {
                let Some((source, rest)) = self.waiting.split_first() else { break };
                let may_wait = source.may_wait();
                if may_wait && !batch.items.is_empty() {
                    break;
                }
                let open = Open { source, reader: source.open(), may_wait, has_positions: false };
                (self.current, self.waiting) = (Some(open), rest);
            }
        }
        self.taken += batch.items.len() as u64;
        (!batch.items.is_empty() || !batch.remarks.is_empty()).then_some(batch)
    }
}

impl<'a> Open<'a> {
    /// Adds items until the batch has `size` or must not wait, and returns whether there may be
    /// more.
    fn fill(&mut self, batch: &mut Batch<'a>, size: usize) -> bool {
        let (source, mut has_more) = (self.source, true);
        while batch.items.len() < size {
            if let Some(puzzle) = self.reader.next_expected() {
                batch.items.push(Item { source, record: Ok(puzzle) });
                continue;
            }

            let must_not_wait = self.may_wait && !batch.items.is_empty();
            let Some(record) =
                (if must_not_wait { self.reader.next_ready() } else { self.reader.next() })
            else {
                has_more = must_not_wait;
                break;
            };
            self.has_positions |=
                record.as_ref().is_ok_and(|puzzle| puzzle.givens().is_some() || puzzle.has_marks());
            let is_slow = record.as_ref().is_ok_and(engine::can_be_slow);
            batch.items.push(Item { source, record });
            if is_slow {
                break;
            }
        }
        for skipped in self.reader.take_skipped() {
            batch.remarks.push(format!(
                "{}:{}: skipped: {}",
                source.label,
                skipped.line,
                printable(&skipped.text)
            ));
        }

        if !has_more {
            let (notes, other_lines) = (self.reader.has_notes(), self.reader.has_skipped());
            source.record_held(Content { positions: self.has_positions, notes, other_lines });
        }
        has_more
    }
}
