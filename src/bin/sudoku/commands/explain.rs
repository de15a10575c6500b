use std::collections::BTreeMap;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use sudoku::format::Keep;
use sudoku::grid::Digits;
use sudoku::logic::{Proof, Step, Technique};
use sudoku::render::{Reveal, ascii, sentence};
use sudoku::solve::Solver;

use super::steps::{self, Blocked, StepInWords, Teaching};
use crate::args::{Global, Inputs};
use crate::page::{Entry, Height, Page, Status};
use crate::run::{self, FEW};
use crate::terminal::paragraph;

/// Solve step by step, in plain English
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku explain puzzle.txt
  sudoku explain --boards puzzle.txt | less")]
pub struct Explain {
    #[command(flatten)]
    inputs: Inputs,

    /// Draw the pencil marks for each step that is more than a single
    #[arg(long, conflicts_with = "json")]
    boards: bool,

    #[command(flatten)]
    teaching: Teaching,
}

#[derive(Serialize)]
struct Explained<'a> {
    steps: Vec<StepInWords<'a>>,
    solution: Option<&'a Digits>,
    #[serde(flatten)]
    blocked: Option<Blocked>,
}

const KEY: &str = "r4c6 is row 4, column 6, and boxes are numbered in reading order. In a run of singles, \
    \"(box 5)\" says that the digit has no other place there, and \"(naked)\" that the cell has no other candidate.";

impl Explain {
    pub fn run(&self, global: &Global) -> Result<Status> {
        run::batches(
            global,
            &self.inputs.sources(Keep::Puzzle),
            run::stdout(global, &self.inputs)?,
            FEW,
            |items, page| {
                for item in items {
                    if let Some(entry) = page.read(item) {
                        self.explain(page, entry);
                    }
                }
            },
        )
    }

    fn steps(&self, entry: Entry) -> Result<(Solver, Vec<Step>), Blocked> {
        let solver = steps::solver(entry, None)?.with_timeout(self.teaching.limit.timeout);
        let steps = solver.explain(self.teaching.path())?;
        Ok((solver, steps))
    }

    fn explain(&self, page: &mut Page, entry: Entry) {
        let (solver, steps) = match self.steps(entry) {
            Ok(found) => found,
            Err(blocked) => {
                if page.look.json {
                    page.json(entry, &Explained { steps: Vec::new(), solution: None, blocked: Some(blocked) });
                }
                return page.refuse(entry, blocked);
            }
        };
        if !solver.is_unique() {
            page.warn(entry, "several solutions; the steps lead to one of them");
        }
        if page.look.json {
            let steps = steps.iter().map(|step| self.teaching.with_text(step)).collect();
            page.json(entry, &Explained { steps, solution: Some(solver.solution()), blocked: None });
        } else {
            self.print(page, entry, &solver, &steps);
        }
    }

    fn print(&self, page: &mut Page, entry: Entry, solver: &Solver, steps: &[Step]) {
        let mut grid = solver.grid().clone();
        page.begin(Height::Tall);
        page.push(format!("{entry}\n{}", ascii::grid(&grid, page.look.ink)));
        if steps.is_empty() {
            return page.push("The grid is already solved.\n");
        }
        page.push(paragraph("", KEY));
        if steps.iter().any(|step| matches!(step.proof, Proof::Chain { .. })) {
            page.push(paragraph("", sentence::CHAIN_KEY));
        }
        if self.boards {
            page.push(format!("On the boards: {}.\n", ascii::STEP_KEY));
        }
        let mut number = 1;
        for run in steps.chunk_by(|one, next| one.technique.is_single() && next.technique.is_single()) {
            page.push(format!("\n{}", self.teaching.in_words(&format!("{number:>3}. "), &run[0], Reveal::All)));
            if self.boards && !run[0].technique.is_single() {
                steps::print_board(page, &grid, &run[0], Reveal::All);
            }
            for (row, singles) in run[1..].chunks(SINGLES_IN_A_LINE).enumerate() {
                let singles: Vec<String> =
                    singles.iter().filter_map(sentence::brief).map(|single| format!("{single:<17}")).collect();
                page.push(format!("{:>3}. {}\n", number + 1 + row * SINGLES_IN_A_LINE, singles.join("  ").trim_end()));
            }
            run.iter().for_each(|step| step.apply(&mut grid));
            number += run.len();
        }
        page.push(format!("\n{}{}", ascii::grid(&grid, page.look.ink), paragraph("", &techniques_used(steps))));
    }
}

const SINGLES_IN_A_LINE: usize = 4;

fn techniques_used(steps: &[Step]) -> String {
    let mut uses: BTreeMap<Technique, usize> = BTreeMap::new();
    steps.iter().for_each(|step| *uses.entry(step.technique).or_default() += 1);
    let uses: Vec<String> = uses.iter().map(|(technique, count)| format!("{technique} ({count})")).collect();
    format!("Techniques used: {}.", uses.join(", "))
}
