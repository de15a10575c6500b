mod diagnosis;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use sudoku::check::{self, Improper, Mistakes, State, Verdict};
use sudoku::format::{Keep, Original};
use sudoku::grid::{CellSet, Digits};
use sudoku::render::ascii;
use sudoku::search::HowMany;

use crate::args::{self, Givens, Global, Inputs};
use crate::input::batch::Item;
use crate::input::pairs::Pairs;
use crate::output::page::{Located, Page, Severity, Status};
use crate::output::sink::Sink;
use crate::run;
use diagnosis::Why;

/// Say whether a grid breaks the rules, and whether it can be finished
#[derive(Args)]
#[command(after_help = "\
With no flag, the exit status is 0 if no rule is broken. Blank cells are not checked.
--givens takes one puzzle, or as many as there are positions.

Examples:
  sudoku check puzzle.txt
  sudoku check --why newspaper.txt
  sudoku check --mistakes --givens puzzle.txt my-attempt.txt")]
pub struct Check {
    #[command(flatten)]
    inputs: Inputs,

    /// Succeed only if the grid is also full
    #[arg(long)]
    solved: bool,

    /// Succeed only if there is exactly one solution
    #[arg(long)]
    unique: bool,

    /// Like --unique, and explain a puzzle that has no solution or several
    #[arg(long)]
    why: bool,

    /// Name the entries that disagree with the solution, but never the right digit
    #[arg(long)]
    mistakes: bool,

    #[command(flatten)]
    givens: Givens,

    /// Print no results; only set the exit status
    #[arg(short, long)]
    quiet: bool,
}

/// The further fields of `--mistakes`.
#[derive(Serialize)]
struct Marking {
    mistakes: CellSet,
    #[serde(flatten)]
    kinds: Mistakes,
    givens_solutions: HowMany,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    verdict: Verdict,
    #[serde(flatten)]
    marking: Option<Marking>,
    #[serde(flatten)]
    why: Option<Why>,
}

impl Check {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let mut sink = run::stdout(global, &self.inputs)?;
        sink.look.stderr_is_terminal &= !self.quiet;
        sink.look.json &= !self.quiet;
        let sources = self.inputs.sources(if self.quiet { Keep::Puzzle } else { Keep::Fields });
        let givens = match self.givens.open()? {
            Some(file) if file.open().nth(1).is_some() => {
                return self.check_pairs(global, sink, &Pairs::new(file, sources)?);
            }
            Some(file) => Some(args::only_givens(&file)?),
            None => None,
        };
        run::batches(global, &sources, sink, run::size(self.why), |items, page| {
            for (item, solutions) in items.iter().zip(run::how_many(items)) {
                if let Some(located) = page.read(item) {
                    self.check(page, located, solutions, givens.as_ref());
                }
            }
        })
    }

    fn check_pairs(&self, global: &Global, mut sink: Sink, pairs: &Pairs) -> Result<Status> {
        let work = |puzzles: &[Item], positions: &[Item], page: &mut Page| {
            for ((puzzle, position), solutions) in
                puzzles.iter().zip(positions).zip(run::how_many(positions))
            {
                let Some(Located { puzzle, .. }) = page.read(puzzle) else { continue };
                if let Some(located) = page.read(position) {
                    self.check(
                        page,
                        located,
                        solutions,
                        Some(puzzle.givens().unwrap_or(puzzle.digits())),
                    );
                }
            }
        };
        pairs.run(global, &mut sink, work, |()| {})?;
        sink.finish(&pairs.answers)
    }

    #[inline]
    fn check(
        &self,
        page: &mut Page,
        located: Located,
        solutions: HowMany,
        givens: Option<&Digits>,
    ) {
        let verdict = Verdict::new(located.puzzle.digits(), solutions);
        let mut marked = None;
        if self.mistakes || givens.is_some() {
            let Some(givens) = givens.or(located.puzzle.givens()) else {
                return ask_for_givens(page, located);
            };
            marked = Some(check::mistakes(givens, &located.puzzle.grid()));
        }
        let is_proper = verdict.solutions == HowMany::One;
        let passes = verdict.status != State::Invalid
            && (verdict.status == State::Solved || !self.solved)
            && (is_proper || !(self.unique || self.why))
            && marked.is_none_or(|marked| marked.is_ok_and(|mistakes| mistakes.cells().is_empty()));
        page.raise(if passes { Status::Yes } else { Status::No });
        if self.quiet {
            return;
        }
        if let Some(fault) = located
            .puzzle
            .original()
            .and_then(|original| solution_fault(located.puzzle.digits(), original))
        {
            page.warn(located, format_args!("the stated solution {fault}"));
        }
        let why = self.why.then(|| Why::new(located.puzzle, solutions));
        if page.look.json {
            return page.json(located, &Report { verdict, marking: marked.map(Marking::new), why });
        }
        print_verdict(page, located, &verdict);
        if let Some(marked) = marked {
            print_mistakes(page, located, marked);
        }
        match why {
            Some(why) => why.print(page, located.puzzle),
            None if !is_proper && marked.is_none_or(|marked| marked.is_err()) => page.suggest_why(),
            None => {}
        }
    }
}

/// Pieced together by hand, since this runs millions of times.
#[inline]
fn print_verdict(page: &mut Page, located: Located, verdict: &Verdict) {
    page.push(&located.source.label);
    page.push(":");
    page.push(itoa::Buffer::new().format(located.puzzle.line()));
    page.push(match (verdict.status, verdict.solutions) {
        (State::Invalid, _) => return print_conflicts(page, verdict),
        (State::Solved, _) => ": solved",
        (State::Incomplete, HowMany::None) => ": incomplete, no solution",
        (State::Incomplete, HowMany::One) => ": incomplete, one solution",
        (State::Incomplete, HowMany::Many) => ": incomplete, several solutions",
    });
    page.push(" (rows ok, columns ok, boxes ok)\n");
}

fn print_conflicts(page: &mut Page, verdict: &Verdict) {
    let [rows, columns, boxes] = [verdict.rows, verdict.columns, verdict.boxes]
        .map(|holds| if holds { "ok" } else { "FAIL" });
    page.push(format!(": invalid (rows {rows}, columns {columns}, boxes {boxes})\n"));
    for conflict in &verdict.conflicts {
        page.push(format!("  {conflict}\n"));
    }
}

impl Marking {
    fn new(marked: Result<Mistakes, Improper>) -> Self {
        let givens_solutions = match marked {
            Ok(_) => HowMany::One,
            Err(Improper::NoSolution) => HowMany::None,
            Err(Improper::SeveralSolutions) => HowMany::Many,
        };
        let kinds = marked.unwrap_or_default();
        Self { mistakes: kinds.cells(), kinds, givens_solutions }
    }
}

/// What is wrong with the solution that a record states, if anything.
fn solution_fault(puzzle: &Digits, original: &Original) -> Option<&'static str> {
    match original.solution() {
        None => original.states_solution().then_some("cannot be read as a grid"),
        Some(stated) if !stated.is_full() => Some("has blank cells"),
        Some(stated) if !stated.extends(puzzle) => Some("changes a given"),
        Some(stated) => (!check::conflicts(stated).is_empty()).then_some("breaks a rule"),
    }
}

fn print_mistakes(page: &mut Page, located: Located, marked: Result<Mistakes, Improper>) {
    match marked {
        Err(improper) => page.push(format!("  {improper}\n")),
        Ok(mistakes) => {
            page.push(format!("  {mistakes}\n"));
            if page.look.stdout_is_terminal && !mistakes.cells().is_empty() {
                page.push(ascii::marked(&located.puzzle.grid(), mistakes.cells(), page.look.ink));
            }
        }
    }
}

fn ask_for_givens(page: &mut Page, located: Located) {
    #[derive(Serialize)]
    struct Failure {
        error: &'static str,
    }
    let error = "this format cannot tell givens from entries; name the original puzzle with --givens FILE, or save the game in the hodoku format";
    if page.look.json {
        page.json(located, &Failure { error });
    }
    page.note(Severity::Error, format!("{located}: {error}"));
    page.raise(Status::Trouble);
}
