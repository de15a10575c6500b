use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use serde::Serialize;
use sudoku::grid::{Digits, Grid};
use sudoku::logic::{Difficulty, Step, Technique};
use sudoku::render::{Reveal, ascii, sentence, svg};
use sudoku::solve::{Obstacle, Solver};

use super::steps::{self, Blocked, StepInWords, Teaching};
use crate::args::{self, Givens, Global, Inputs};
use crate::input::batch::Batches;
use crate::output::ONE_TO_AN_SVG;
use crate::output::page::{Height, Located, Page, Severity, Status};
use crate::output::sink::Sink;
use crate::run::{self, FEW};
use crate::terminal::Look;

/// Show the way to the next digit
#[derive(Args)]
#[command(after_help = "\
A wrong entry is reported before anything else, with exit status 1.

Examples:
  sudoku hint --reveal where game.txt
  sudoku hint --all --technique x-wing,swordfish game.txt
  sudoku hint game.txt -o step.svg")]
pub struct Hint {
    #[command(flatten)]
    inputs: Inputs,

    /// How much to give away
    #[arg(long, value_name = "DEGREE", default_value = "all")]
    reveal: Degree,

    /// List every step available in the position as it stands
    #[arg(long)]
    all: bool,

    /// List only the steps of these techniques, which `sudoku learn` lists; implies --all
    #[arg(long, value_name = "NAMES", value_delimiter = ',', hide_possible_values = true, value_parser = args::technique())]
    technique: Vec<Technique>,

    /// Draw the pencil marks for each step
    #[arg(long, conflicts_with_all = ["json", "format"])]
    boards: bool,

    #[command(flatten)]
    teaching: Teaching,

    /// Draw the first step as a picture
    #[arg(short, long, value_name = "NAME", value_parser = ["svg"], conflicts_with = "json")]
    format: Option<String>,

    /// Write to FILE, as a picture if it ends in .svg
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    givens: Givens,
}

#[derive(Clone, Copy, ValueEnum)]
enum Degree {
    /// The region to look at
    Where,
    /// The region and the technique
    How,
    /// The reasoning and the answer
    All,
}

/// A step in JSON, with no more than is to be revealed.
#[derive(Serialize)]
#[serde(untagged)]
enum Revealed<'a> {
    Where { text: String },
    How { technique: Technique, difficulty: Difficulty, text: String },
    All(StepInWords<'a>),
}

#[derive(Serialize)]
struct Hinted<'a> {
    steps: Vec<Revealed<'a>>,
    #[serde(flatten)]
    blocked: Option<Blocked>,
}

impl Hint {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let givens = self.givens.read()?;
        let look = Look::new(global.color, self.inputs.json);
        let sink = Sink::new(look, self.output.as_deref(), None)?;
        let extension = self.output.as_deref().and_then(Path::extension);
        if self.format.is_some()
            || !look.json
                && extension.is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
        {
            return self.draw(sink, givens.as_ref());
        }
        run::batches(global, &self.inputs.sources(sink.keep()), sink, FEW, |items, page| {
            for item in items {
                let Some(located) = page.read(item) else { continue };
                match self.steps(located, givens.as_ref()) {
                    Ok((solver, steps)) => self.hint(page, located, &solver, &steps),
                    Err(blocked) => refuse(page, located, blocked),
                }
            }
        })
    }

    const fn reveal(&self) -> Reveal {
        match self.reveal {
            Degree::Where => Reveal::Where,
            Degree::How => Reveal::How,
            Degree::All => Reveal::All,
        }
    }

    const fn lists(&self) -> bool {
        self.all || !self.technique.is_empty()
    }

    fn steps(
        &self,
        located: Located,
        givens: Option<&Digits>,
    ) -> Result<(Solver, Vec<Step>), Blocked> {
        let solver = steps::solver(located, givens)?.with_timeout(self.teaching.limit.timeout);
        let steps = match self.lists() {
            true => solver.in_time(solver.logic().available(solver.grid(), &self.technique))?,
            false => solver.hint_along(self.teaching.path())?,
        };
        Ok((solver, steps))
    }

    fn hint(&self, page: &mut Page, located: Located, solver: &Solver, steps: &[Step]) {
        if !solver.is_unique() {
            page.warn(located, "several solutions");
        }
        if page.look.json {
            return page.json(
                located,
                &Hinted {
                    steps: steps.iter().map(|step| self.revealed(step)).collect(),
                    blocked: None,
                },
            );
        }
        page.begin(Height::Tall);
        match steps.len() {
            0 if solver.grid().digits().is_full() => page.push("The grid is already solved.\n"),
            0 => page.push("No such step is available.\n"),
            _ => self.print(page, solver.grid().clone(), steps),
        }
    }

    fn print(&self, page: &mut Page, mut grid: Grid, steps: &[Step]) {
        for (number, step) in (1..).zip(steps) {
            let label = if steps.len() > 1 { format!("{number:>3}. ") } else { String::new() };
            page.push(self.teaching.in_words(&label, step, self.reveal()));
            if self.boards {
                steps::print_board(page, &grid, step, self.reveal());
            }
            if !self.lists() {
                step.apply(&mut grid);
            }
        }
        if self.boards {
            page.push(format!("On the boards: {}.\n", ascii::STEP_KEY));
        }
    }

    fn revealed<'a>(&self, step: &'a Step) -> Revealed<'a> {
        let text = || sentence::describe(step, self.reveal());
        match self.reveal {
            Degree::Where => Revealed::Where { text: text() },
            Degree::How => Revealed::How {
                technique: step.technique,
                difficulty: step.difficulty,
                text: text(),
            },
            Degree::All => Revealed::All(self.teaching.with_text(step)),
        }
    }

    fn draw(&self, mut sink: Sink, givens: Option<&Digits>) -> Result<Status> {
        let sources = self.inputs.sources(sink.keep());
        let items: Vec<_> =
            Batches::new(&sources, 1).flat_map(|batch| batch.items).take(2).collect();
        let [item] = &items[..] else { bail!(ONE_TO_AN_SVG) };
        let (mut page, picture) = (Page::new(sink.look, 1), svg::Picture::new(None)?);
        if let Some(located) = page.read(item) {
            match self.steps(located, givens) {
                Ok((solver, steps)) => page.push(match steps.first() {
                    Some(step) => picture.step(solver.grid(), step, self.reveal()),
                    None => picture.grid(solver.grid()),
                }),
                Err(blocked) => page.refuse(located, blocked),
            }
        }
        let _ = sink.emit(page);
        sink.finish(&sources)
    }
}

/// A mistake is the hint, and so a result; any other obstacle is an error.
fn refuse(page: &mut Page, located: Located, blocked: Blocked) {
    if page.look.json {
        page.json(located, &Hinted { steps: Vec::new(), blocked: Some(blocked) });
    }
    match blocked {
        Blocked::Obstacle(Obstacle::Mistakes(mistakes)) if !page.look.json => {
            page.begin(Height::Tall);
            page.push(format!("Mend a mistake first: {mistakes}.\n"));
            if page.look.stdout_is_terminal {
                page.push(ascii::marked(&located.puzzle.grid(), mistakes.cells(), page.look.ink));
            }
            page.raise(Status::No);
        }
        Blocked::Obstacle(Obstacle::Mistakes(_)) | Blocked::OutOfTime => {
            page.refuse(located, blocked)
        }
        Blocked::Obstacle(_) if located.puzzle.givens().is_some() => page.refuse(located, blocked),
        Blocked::Obstacle(_) => {
            page.refuse(located, blocked);
            let tip = "tip: `sudoku check --why` looks for a miscopied clue; with --givens FILE, `hint` names a wrong entry";
            page.note(Severity::Tip, tip.to_owned());
        }
    }
}
