use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use serde::Serialize;
use sudoku::grid::Digits;
use sudoku::logic::{Proof, Step};
use sudoku::render::html::Walkthrough;
use sudoku::render::{Reveal, ascii, sentence};
use sudoku::solve::Solver;

use super::steps::{self, Blocked, StepInWords, Teaching};
use crate::args::{Global, Inputs};
use crate::input::batch::Batches;
use crate::output::destination;
use crate::output::page::{Height, Located, Page, Status};
use crate::output::sink::Sink;
use crate::run::{self, FEW};
use crate::terminal::{Look, paragraph};

/// Solve step by step, in plain English
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku explain puzzle.txt
  sudoku explain --boards puzzle.txt | less
  sudoku explain puzzle.txt -o walk.html")]
pub struct Explain {
    #[command(flatten)]
    inputs: Inputs,

    /// Draw the pencil marks for each step that is more than a single
    #[arg(long, conflicts_with = "json")]
    boards: bool,

    #[command(flatten)]
    teaching: Teaching,

    /// Write to FILE, as a web page with a picture of each step if it ends in .html
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The heading of the web page
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

#[derive(Serialize)]
struct Explained<'a> {
    steps: Vec<StepInWords<'a>>,
    solution: Option<&'a Digits>,
    #[serde(flatten)]
    blocked: Option<Blocked>,
}

impl Explain {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let sink =
            Sink::new(Look::new(global.color, self.inputs.json), self.output.as_deref(), None)?;
        match destination::extension(self.output.as_deref()).as_str() {
            "html" | "htm" => return self.write_page(sink),
            "svg" | "pdf" => {
                bail!("`explain` draws in a web page; use -o FILE.html, which also prints well")
            }
            _ => ensure!(self.title.is_none(), "--title is for a web page; add -o FILE.html"),
        }
        run::batches(global, &self.inputs.sources(sink.keep()), sink, FEW, |items, page| {
            for item in items {
                if let Some(located) = page.read(item) {
                    self.explain(page, located);
                }
            }
        })
    }

    fn write_page(&self, mut sink: Sink) -> Result<Status> {
        let (walkthrough, sources) =
            (Walkthrough::new(self.title.as_deref())?, self.inputs.sources(sink.keep()));
        sink.keeps = None;
        sink.start(&sources)?;
        let items: Vec<_> =
            Batches::new(&sources, 1).flat_map(|batch| batch.items).take(2).collect();
        let [item] = &items[..] else {
            bail!("a web page holds one puzzle, but there are several")
        };
        sink.finish_with(&sources, |page| {
            let Some(located) = page.read(item) else { return };
            match self.steps(located) {
                Ok((solver, steps)) => {
                    warn_of_a_choice(page, located, &solver);
                    page.push(
                        walkthrough.page(solver.grid(), &steps, |step| {
                            self.teaching.text(step, Reveal::All)
                        }),
                    );
                }
                Err(blocked) => page.refuse(located, blocked),
            }
        })
    }

    fn steps(&self, located: Located) -> Result<(Solver, Vec<Step>), Blocked> {
        let solver = steps::solver(located, None)?.with_timeout(self.teaching.limit.timeout);
        let steps = solver.explain(self.teaching.path())?;
        Ok((solver, steps))
    }

    fn explain(&self, page: &mut Page, located: Located) {
        let (solver, steps) = match self.steps(located) {
            Ok(found) => found,
            Err(blocked) => {
                if page.look.json {
                    page.json(
                        located,
                        &Explained { steps: Vec::new(), solution: None, blocked: Some(blocked) },
                    );
                }
                return page.refuse(located, blocked);
            }
        };
        warn_of_a_choice(page, located, &solver);
        if page.look.json {
            let steps = steps.iter().map(|step| self.teaching.with_text(step)).collect();
            page.json(
                located,
                &Explained { steps, solution: Some(solver.solution()), blocked: None },
            );
        } else {
            self.print(page, located, &solver, &steps);
        }
    }

    fn print(&self, page: &mut Page, located: Located, solver: &Solver, steps: &[Step]) {
        let mut grid = solver.grid().clone();
        page.begin(Height::Tall);
        page.push(format!("{located}\n{}", ascii::grid(&grid, page.look.ink)));
        if steps.is_empty() {
            return page.push("The grid is already solved.\n");
        }
        page.push(paragraph("", sentence::KEY));
        if steps.iter().any(|step| matches!(step.proof, Proof::Chain { .. })) {
            page.push(paragraph("", sentence::CHAIN_KEY));
        }
        if self.boards {
            page.push(format!("On the boards: {}.\n", ascii::STEP_KEY));
        }
        let mut number = 1;
        for run in sentence::runs(steps) {
            page.push(format!(
                "\n{}",
                self.teaching.in_words(&format!("{number:>3}. "), &run[0], Reveal::All)
            ));
            if self.boards && !run[0].technique.is_single() {
                steps::print_board(page, &grid, &run[0], Reveal::All);
            }
            for (row, singles) in run[1..].chunks(SINGLES_IN_A_LINE).enumerate() {
                let singles: Vec<String> = singles
                    .iter()
                    .filter_map(sentence::brief)
                    .map(|single| format!("{single:<17}"))
                    .collect();
                page.push(format!(
                    "{:>3}. {}\n",
                    number + 1 + row * SINGLES_IN_A_LINE,
                    singles.join("  ").trim_end()
                ));
            }
            for step in run {
                step.apply(&mut grid);
            }
            number += run.len();
        }
        page.push(format!(
            "\n{}{}",
            ascii::grid(&grid, page.look.ink),
            paragraph("", &sentence::summary(steps))
        ));
    }
}

const SINGLES_IN_A_LINE: usize = 4;

fn warn_of_a_choice(page: &mut Page, located: Located, solver: &Solver) {
    if !solver.is_unique() {
        page.warn(located, "several solutions; the steps lead to one of them");
    }
}
