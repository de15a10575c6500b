use anyhow::Result;
use clap::Args;
use serde::Serialize;
use sudoku::format::Keep;
use sudoku::grid::Digits;
use sudoku::logic::{Difficulty, Level, Rating, Technique};

use super::steps;
use crate::args::{Global, Inputs};
use crate::page::{Entry, Page, Status};
use crate::run::{self, FEW};

/// Rate a puzzle on Sudoku Explainer's scale
#[derive(Args)]
#[command(after_help = "\
Each line has the puzzle, its rating, its level and its hardest technique, or dashes where there is
not exactly one solution.

Examples:
  sudoku rate puzzle.txt
  sudoku rate collection.sdm | sort -k2n")]
pub struct Rate {
    #[command(flatten)]
    inputs: Inputs,
}

/// A puzzle and its rating in JSON.
#[derive(Serialize)]
pub struct Rated<'a> {
    puzzle: &'a Digits,
    rating: Option<Difficulty>,
    level: Option<Level>,
    technique: Option<Technique>,
}

impl<'a> Rated<'a> {
    pub fn new(puzzle: &'a Digits, rated: Option<Rating>) -> Self {
        let rating = rated.map(|rated| rated.difficulty);
        Self {
            puzzle,
            rating,
            level: rating.map(Difficulty::level),
            technique: rated.and_then(|rated| rated.technique),
        }
    }
}

impl Rate {
    pub fn run(&self, global: &Global) -> Result<Status> {
        run::batches(
            global,
            &self.inputs.sources(Keep::Puzzle),
            run::stdout(global, &self.inputs)?,
            FEW,
            |items, page| {
                for item in items {
                    if let Some(entry) = page.read_in_line(item) {
                        rate(page, entry);
                    }
                }
            },
        )
    }
}

fn rate(page: &mut Page, entry: Entry) {
    let puzzle = entry.puzzle.digits();
    let outcome = steps::solver(entry, None).map(|solver| solver.rating());
    match outcome.ok().flatten() {
        rating if page.look.json => page.json(entry, &Rated::new(puzzle, rating)),
        Some(Rating { difficulty, technique, .. }) => {
            page.line(format_args!(
                "{puzzle} {difficulty} {} {}",
                difficulty.level(),
                technique.map_or("-", Technique::name)
            ));
        }
        None => page.line(format_args!("{puzzle} - - -")),
    }
    match outcome {
        Ok(Some(_)) => {}
        Ok(None) => page.refuse(entry, "several solutions, so no rating"),
        Err(obstacle) => page.refuse(entry, obstacle),
    }
}
