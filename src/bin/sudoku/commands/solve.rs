use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use sudoku::grid::{Digits, Grid};
use sudoku::logic::Logic;
use sudoku::search::{self, HowMany, Solutions};
use sudoku::solve::Obstacle;

use crate::args::{Global, Inputs};
use crate::batch::Batches;
use crate::output::Output;
use crate::page::{Entry, Page, Status};
use crate::printer::Printer;
use crate::run::{self, FEW};
use crate::sink::Sink;

/// Print the solution
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku solve puzzle.txt
  sudoku solve --unique collection.sdm -o answers.sdm
  sudoku solve --all --limit 10 draft.txt")]
pub struct Solve {
    #[command(flatten)]
    inputs: Inputs,

    /// Treat several solutions like none
    #[arg(long)]
    unique: bool,

    /// List every solution, up to --limit
    #[arg(long, conflicts_with_all = ["unique", "no_guess"])]
    all: bool,

    /// The most solutions that --all lists for a puzzle
    #[arg(long, value_name = "N", default_value = "1000", requires = "all")]
    limit: NonZeroUsize,

    /// Use the techniques alone; where they run out, print the position reached
    #[arg(long)]
    no_guess: bool,

    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Solved<'a> {
    puzzle: &'a Digits,
    solution: Option<&'a Digits>,
    solutions: HowMany,
    /// Where `--no-guess` ran out of techniques.
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<&'a Digits>,
}

impl<'a> Solved<'a> {
    fn new(entry: Entry<'a>, solutions: &Solutions, solution: Option<&'a Digits>) -> Self {
        Self { puzzle: entry.puzzle.digits(), solution, solutions: (*solutions).into(), position: None }
    }
}

/// A list of solutions goes out whenever this many bytes of it have gathered.
const PIECE: usize = 64 << 10;

impl Solve {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let (printer, sink) = self.output.open(global, self.inputs.json, Printer::AsRead)?;
        if self.all {
            return self.list_all(printer, sink);
        }
        let size = if self.no_guess { FEW } else { printer.batch_size() };
        run::batches(global, &self.inputs.sources(sink.keep()), sink, size, |items, page| {
            for (item, solutions) in items.iter().zip(&run::solutions(items)) {
                if let Some(entry) = printer.read(page, item) {
                    self.solve(page, printer, entry, solutions);
                }
            }
        })
    }

    #[inline]
    fn solve(&self, page: &mut Page, printer: Printer, entry: Entry, solutions: &Solutions) {
        match solutions {
            Solutions::None => refuse(page, printer, entry, solutions),
            Solutions::Many(_) if self.unique => refuse(page, printer, entry, solutions),
            _ if self.no_guess => deduce(page, printer, entry, solutions),
            Solutions::One(solution) => answer(page, printer, entry, solutions, solution),
            Solutions::Many(solution) => {
                answer(page, printer, entry, solutions, solution);
                page.warn(entry, "several solutions; this is one of them");
                page.suggest_why();
            }
        }
    }

    /// `--all`. A list can be longer than memory, so puzzles are taken one by one and written as they go.
    fn list_all(&self, printer: Printer, mut sink: Sink) -> Result<Status> {
        let sources = self.inputs.sources(sink.keep());
        sink.start(&sources)?;
        let _ = Batches::new(&sources, printer.batch_size()).try_for_each(|batch| {
            let (mut page, items) = (Page::for_batch(sink.look, &batch), batch.items);
            for (item, solutions) in items.iter().zip(&run::solutions(&items)) {
                match printer.read(&mut page, item) {
                    Some(entry) if *solutions == Solutions::None => refuse(&mut page, printer, entry, solutions),
                    Some(entry) => self.list(&mut page, &mut sink, printer, entry, solutions)?,
                    None => {}
                }
            }
            sink.emit(page)
        });
        sink.finish(&sources)
    }

    fn list(
        &self,
        page: &mut Page,
        sink: &mut Sink,
        printer: Printer,
        entry: Entry,
        solutions: &Solutions,
    ) -> ControlFlow<()> {
        if page.look.json {
            // The object is left open, for its last field to be written in pieces.
            page.json(entry, &Solved::new(entry, solutions, solutions.any()));
            page.text.truncate(page.text.len() - "}\n".len());
            page.push(",\"all\":[");
        }
        let (mut listed, mut flow) = (0, ControlFlow::Continue(()));
        search::for_each_solution(&entry.puzzle.grid(), |solution| {
            if listed == self.limit.get() {
                page.warn(entry, format_args!("there are more solutions than the --limit of {listed}"));
                return ControlFlow::Break(());
            }
            if page.look.json {
                page.push(format!("{}\"{solution}\"", if listed == 0 { "" } else { "," }));
            } else {
                print(page, printer, entry, &solution);
            }
            listed += 1;
            if page.text.len() > PIECE || !page.sheets.is_empty() {
                flow = sink.emit(std::mem::replace(page, Page::new(page.look, 0)));
            }
            flow
        });
        page.push(if page.look.json { "]}\n" } else { "" });
        flow
    }
}

#[inline]
fn answer(page: &mut Page, printer: Printer, entry: Entry, solutions: &Solutions, solution: &Digits) {
    if page.look.json {
        page.json(entry, &Solved::new(entry, solutions, Some(solution)));
    } else {
        print(page, printer, entry, solution);
    }
}

#[inline]
fn print(page: &mut Page, printer: Printer, entry: Entry, digits: &Digits) {
    printer.print(page, entry.puzzle.format(), digits, || Grid::new(*digits, entry.puzzle.grid().givens()));
}

/// Says why there is no answer. In `line` output the puzzle passes through, so that line n stays puzzle n.
#[cold]
fn refuse(page: &mut Page, printer: Printer, entry: Entry, solutions: &Solutions) {
    if page.look.json {
        page.json(entry, &Solved::new(entry, solutions, None));
    } else if printer.prints_lines(entry.puzzle.format()) {
        print(page, printer, entry, entry.puzzle.digits());
    }
    match solutions {
        Solutions::None => page.refuse(entry, Obstacle::of_unsolvable(&entry.puzzle.grid())),
        _ => page.refuse(entry, "several solutions"),
    }
    page.suggest_why();
}

/// `--no-guess`.
#[cold]
fn deduce(page: &mut Page, printer: Printer, entry: Entry, solutions: &Solutions) {
    let mut grid = entry.puzzle.grid();
    if grid.has_marks() && search::solve(&Grid::from(*grid.digits())).unique().is_some() {
        // The digits settle the puzzle, so its marks are mere notes, and may be wrong.
        grid = Grid::new(*grid.digits(), grid.givens());
    }
    let logic = if solutions.unique().is_some() { Logic::PROPER } else { Logic::CAUTIOUS };
    logic.steps(&grid).for_each(|step| step.apply(&mut grid));
    let reached = *grid.digits();
    if reached.is_full() {
        return answer(page, printer, entry, solutions, &reached);
    }
    if page.look.json {
        page.json(entry, &Solved { position: Some(&reached), ..Solved::new(entry, solutions, None) });
    } else {
        printer.print(page, entry.puzzle.format(), &reached, || grid);
    }
    let reason = if solutions.unique().is_some() { "" } else { ": the puzzle has several solutions" };
    page.refuse(entry, format_args!("the techniques run out with {} cells to go{reason}", 81 - reached.filled().len()));
}
