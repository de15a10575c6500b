mod listing;

use std::num::NonZeroUsize;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use sudoku::grid::{Digits, Grid};
use sudoku::search::{HowMany, Solutions};
use sudoku::solve::{self, Obstacle};

use crate::args::{Global, Inputs};
use crate::output::Output;
use crate::output::page::{Located, Page, Status};
use crate::output::printer::Printer;
use crate::run::{self, FEW};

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
    fn new(located: Located<'a>, solutions: &Solutions, solution: Option<&'a Digits>) -> Self {
        Self {
            puzzle: located.puzzle.digits(),
            solution,
            solutions: (*solutions).into(),
            position: None,
        }
    }
}

impl Solve {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let (printer, sink) = self.output.open(global, self.inputs.json, Printer::AsRead)?;
        if self.all {
            return listing::run(&self.inputs, self.limit, printer, sink);
        }
        let size = if self.no_guess { FEW } else { printer.batch_size() };
        run::batches(global, &self.inputs.sources(sink.keep()), sink, size, |items, page| {
            for (item, solutions) in items.iter().zip(&run::solutions(items)) {
                if let Some(located) = printer.read(page, item) {
                    self.solve(page, printer, located, solutions);
                }
            }
        })
    }

    #[inline]
    fn solve(&self, page: &mut Page, printer: Printer, located: Located, solutions: &Solutions) {
        match solutions {
            Solutions::None => refuse(page, printer, located, solutions),
            Solutions::Many(_) if self.unique => refuse(page, printer, located, solutions),
            _ if self.no_guess => deduce(page, printer, located, solutions),
            Solutions::One(solution) => answer(page, printer, located, solutions, solution),
            Solutions::Many(solution) => {
                answer(page, printer, located, solutions, solution);
                page.warn(located, "several solutions; this is one of them");
                page.suggest_why();
            }
        }
    }
}

#[inline]
fn answer(
    page: &mut Page,
    printer: Printer,
    located: Located,
    solutions: &Solutions,
    solution: &Digits,
) {
    if page.look.json {
        page.json(located, &Solved::new(located, solutions, Some(solution)));
    } else {
        print(page, printer, located, solution);
    }
}

#[inline]
fn print(page: &mut Page, printer: Printer, located: Located, digits: &Digits) {
    printer.print(page, located.puzzle.format(), digits, || {
        Grid::new(*digits, located.puzzle.grid().givens())
    });
}

/// Says why there is no answer. In `line` output the puzzle passes through, so that line n stays
/// puzzle n.
#[cold]
fn refuse(page: &mut Page, printer: Printer, located: Located, solutions: &Solutions) {
    if page.look.json {
        page.json(located, &Solved::new(located, solutions, None));
    } else if printer.prints_lines(located.puzzle.format()) {
        print(page, printer, located, located.puzzle.digits());
    }
    match solutions {
        Solutions::None => page.refuse(located, Obstacle::of_unsolvable(&located.puzzle.grid())),
        _ => page.refuse(located, "several solutions"),
    }
    page.suggest_why();
}

/// `--no-guess`.
#[cold]
fn deduce(page: &mut Page, printer: Printer, located: Located, solutions: &Solutions) {
    let Ok(grid) = solve::without_guessing(&located.puzzle.grid()) else {
        return refuse(page, printer, located, solutions);
    };
    let reached = *grid.digits();
    if reached.is_full() {
        return answer(page, printer, located, solutions, &reached);
    }
    if page.look.json {
        page.json(
            located,
            &Solved { position: Some(&reached), ..Solved::new(located, solutions, None) },
        );
    } else {
        printer.print(page, located.puzzle.format(), &reached, || grid);
    }
    let reason =
        if solutions.unique().is_some() { "" } else { ": the puzzle has several solutions" };
    page.refuse(
        located,
        format_args!(
            "the techniques run out with {} cells to go{reason}",
            81 - reached.filled().len()
        ),
    );
}
