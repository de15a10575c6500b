//! `solve --all`. A list can be longer than memory, so puzzles are taken one by one and written as
//! they go.

use std::cell::Cell;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use anyhow::Result;
use serde::ser::{Serialize, SerializeSeq, Serializer};
use sudoku::grid::{Digits, Grid};
use sudoku::search::{self, Solutions};

use super::{Solved, print, refuse};
use crate::args::Inputs;
use crate::input::batch::Batches;
use crate::output::page::{JsonRecord, Located, Page, Status};
use crate::output::printer::Printer;
use crate::output::sink::Sink;
use crate::run;

/// A list goes out whenever this many bytes of it have gathered.
const PIECE: usize = 64 << 10;

/// A page that is sent on whenever it has grown large.
struct Stream<'a> {
    page: Page,
    sink: &'a mut Sink,
}

/// A grid's solutions up to a limit, which are found as they are wanted.
struct List {
    grid: Grid,
    limit: usize,
    is_cut_short: Cell<bool>,
}

#[derive(serde::Serialize)]
struct Listed<'a> {
    #[serde(flatten)]
    solved: Solved<'a>,
    all: &'a List,
}

pub fn run(
    inputs: &Inputs,
    limit: NonZeroUsize,
    printer: Printer,
    mut sink: Sink,
) -> Result<Status> {
    let sources = inputs.sources(sink.keep());
    sink.start(&sources)?;
    'batches: for batch in Batches::new(&sources, printer.batch_size()) {
        let mut stream = Stream { page: Page::for_batch(sink.look, &batch), sink: &mut sink };
        for (item, solutions) in batch.items.iter().zip(&run::solutions(&batch.items)) {
            let Some(located) = printer.read(&mut stream.page, item) else { continue };
            if *solutions == Solutions::None {
                refuse(&mut stream.page, printer, located, solutions);
            } else if stream.list(printer, located, solutions, limit.get()).is_err() {
                break 'batches;
            }
        }
        if stream.flush().is_err() {
            break;
        }
    }
    sink.finish(&sources)
}

impl Stream<'_> {
    fn list(
        &mut self,
        printer: Printer,
        located: Located,
        solutions: &Solutions,
        limit: usize,
    ) -> io::Result<()> {
        let list = List { grid: located.puzzle.grid(), limit, is_cut_short: Cell::new(false) };
        if self.page.look.json {
            let listed =
                Listed { solved: Solved::new(located, solutions, solutions.any()), all: &list };
            let line = Some(located.puzzle.line());
            serde_json::to_writer(
                &mut *self,
                &JsonRecord::new(&located.source.name, line, listed, located.puzzle.original()),
            )?;
            self.page.push("\n");
        } else {
            list.try_each(|solution| {
                print(&mut self.page, printer, located, &solution);
                self.flush_if_large()
            })?;
        }
        if list.is_cut_short.get() {
            self.page.warn(
                located,
                format_args!("there are more solutions than the --limit of {limit}"),
            );
        }
        Ok(())
    }

    fn flush_if_large(&mut self) -> io::Result<()> {
        if self.page.text.len() > PIECE || !self.page.sheets.is_empty() {
            self.flush()
        } else {
            Ok(())
        }
    }
}

impl Write for Stream<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.page.push(bytes);
        self.flush_if_large().map(|()| bytes.len())
    }

    /// The sink keeps the real error, and reports it when it finishes.
    fn flush(&mut self) -> io::Result<()> {
        let page = std::mem::replace(&mut self.page, Page::new(self.sink.look, 0));
        if self.sink.emit(page).is_break() { Err(io::ErrorKind::Other.into()) } else { Ok(()) }
    }
}

impl List {
    fn try_each<E>(&self, mut visit: impl FnMut(Digits) -> Result<(), E>) -> Result<(), E> {
        let (mut listed, mut outcome) = (0, Ok(()));
        search::for_each_solution(&self.grid, |solution| {
            if listed == self.limit {
                self.is_cut_short.set(true);
                return ControlFlow::Break(());
            }
            (listed, outcome) = (listed + 1, visit(solution));
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        outcome
    }
}

impl Serialize for List {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut solutions = serializer.serialize_seq(None)?;
        self.try_each(|solution| solutions.serialize_element(&solution))?;
        solutions.end()
    }
}
