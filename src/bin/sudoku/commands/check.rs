use anyhow::Result;
use clap::Args;
use serde::Serialize;
use sudoku::check::{self, Conflict, Improper, Mistakes};
use sudoku::format::{Keep, Original};
use sudoku::grid::{CellSet, Digits, HouseKind};
use sudoku::render::ascii;
use sudoku::search::HowMany;

use super::diagnosis::Why;
use crate::args::{self, Givens, Global, Inputs};
use crate::batch::Item;
use crate::page::{Entry, Page, Severity, Status};
use crate::pairs::Pairs;
use crate::run;
use crate::sink::Sink;

/// Say whether a grid breaks the rules, and whether it can be finished
#[derive(Args)]
#[command(after_help = "\
With no flag, the exit status is 0 if no rule is broken. Blank cells are not checked.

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

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Solved,
    Incomplete,
    Invalid,
}

#[derive(Serialize)]
struct Verdict {
    status: State,
    rows: bool,
    columns: bool,
    boxes: bool,
    conflicts: Vec<Conflict>,
    solutions: HowMany,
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
                if let Some(entry) = page.read(item) {
                    self.check(page, entry, solutions, givens.as_ref());
                }
            }
        })
    }

    fn check_pairs(&self, global: &Global, mut sink: Sink, pairs: &Pairs) -> Result<Status> {
        let work = |puzzles: &[Item], positions: &[Item], page: &mut Page| {
            for ((puzzle, position), solutions) in puzzles.iter().zip(positions).zip(run::how_many(positions)) {
                let Some(Entry { puzzle, .. }) = page.read(puzzle) else { continue };
                if let Some(entry) = page.read(position) {
                    self.check(page, entry, solutions, Some(puzzle.givens().unwrap_or(puzzle.digits())));
                }
            }
        };
        pairs.run(global, &mut sink, work, |()| {})?;
        sink.finish(&pairs.answers)
    }

    #[inline]
    fn check(&self, page: &mut Page, entry: Entry, solutions: HowMany, givens: Option<&Digits>) {
        let verdict = Verdict::new(entry.puzzle.digits(), solutions);
        let mut marked = None;
        if self.mistakes || givens.is_some() {
            let Some(givens) = givens.or(entry.puzzle.givens()) else { return ask_for_givens(page, entry) };
            marked = Some(check::mistakes(givens, &entry.puzzle.grid()));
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
        if let Some(fault) =
            entry.puzzle.original().and_then(|original| solution_fault(entry.puzzle.digits(), original))
        {
            page.warn(entry, format_args!("the stated solution {fault}"));
        }
        let why = self.why.then(|| Why::new(entry.puzzle, solutions));
        if page.look.json {
            return page.json(entry, &Report { verdict, marking: marked.map(Marking::new), why });
        }
        verdict.print(page, entry);
        marked.into_iter().for_each(|marked| print_mistakes(page, entry, marked));
        match why {
            Some(why) => why.print(page, entry.puzzle),
            None if !is_proper && marked.is_none_or(|marked| marked.is_err()) => page.suggest_why(),
            None => {}
        }
    }
}

impl Verdict {
    #[inline]
    fn new(digits: &Digits, solutions: HowMany) -> Self {
        // A grid that has a solution breaks no rule.
        let conflicts = if solutions != HowMany::None { Vec::new() } else { check::conflicts(digits) };
        let holds = |kind| conflicts.iter().all(|conflict| conflict.house.kind() != kind);
        let status = match (conflicts.is_empty(), digits.is_full()) {
            (false, _) => State::Invalid,
            (true, true) => State::Solved,
            (true, false) => State::Incomplete,
        };
        let [rows, columns, boxes] = [HouseKind::Row, HouseKind::Column, HouseKind::Box].map(holds);
        Self { status, rows, columns, boxes, conflicts, solutions }
    }

    /// Pieced together by hand, since this runs millions of times.
    #[inline]
    fn print(&self, page: &mut Page, entry: Entry) {
        page.push(&entry.source.label);
        page.push(":");
        page.push(itoa::Buffer::new().format(entry.puzzle.line()));
        page.push(match (self.status, self.solutions) {
            (State::Invalid, _) => return self.print_conflicts(page),
            (State::Solved, _) => ": solved (rows ok, columns ok, boxes ok)\n",
            (State::Incomplete, HowMany::None) => ": incomplete, no solution (rows ok, columns ok, boxes ok)\n",
            (State::Incomplete, HowMany::One) => ": incomplete, one solution (rows ok, columns ok, boxes ok)\n",
            (State::Incomplete, HowMany::Many) => ": incomplete, several solutions (rows ok, columns ok, boxes ok)\n",
        });
    }

    fn print_conflicts(&self, page: &mut Page) {
        let [rows, columns, boxes] =
            [self.rows, self.columns, self.boxes].map(|holds| if holds { "ok" } else { "FAIL" });
        page.push(format!(": invalid (rows {rows}, columns {columns}, boxes {boxes})\n"));
        self.conflicts.iter().for_each(|conflict| page.push(format!("  {conflict}\n")));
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

fn print_mistakes(page: &mut Page, entry: Entry, marked: Result<Mistakes, Improper>) {
    match marked {
        Err(improper) => page.push(format!("  {improper}\n")),
        Ok(mistakes) => {
            page.push(format!("  {mistakes}\n"));
            if page.look.stdout_is_terminal && !mistakes.cells().is_empty() {
                page.push(ascii::marked(&entry.puzzle.grid(), mistakes.cells(), page.look.ink));
            }
        }
    }
}

fn ask_for_givens(page: &mut Page, entry: Entry) {
    #[derive(Serialize)]
    struct Failure {
        error: &'static str,
    }
    let error = "this format cannot tell givens from entries; name the original puzzle with --givens FILE, or save the game in the hodoku format";
    if page.look.json {
        page.json(entry, &Failure { error });
    }
    page.note(Severity::Error, format!("{entry}: {error}"));
    page.raise(Status::Trouble);
}
