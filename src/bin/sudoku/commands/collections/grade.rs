use std::ffi::OsString;

use anyhow::Result;
use clap::Args;
use sudoku::collection::{self, Mark, Tally};
use sudoku::format::{AnyPuzzle, Keep, Original};
use sudoku::job::BULK;
use sudoku::variant::Values;

use crate::args::{Global, Inputs, ToFile};
use crate::input::batch::{self, Item};
use crate::input::pairs::Pairs;
use crate::output::page::{Page, Severity, Status};
use crate::run;

/// Mark answers: correct, wrong, incomplete or unreadable
#[derive(Args)]
#[command(after_help = "\
With no flag, each record's stated solution is marked. Any valid completion is correct.
An answer may have reasoning and markup: its last full grid counts, or else its last grid.
A summary goes to stderr, and the exit status is 0 only if every answer is correct.

Examples:
  sudoku grade --column question --answers model_output results.csv
  sudoku grade --givens puzzles.txt answers.txt")]
pub struct Grade {
    #[command(flatten)]
    inputs: Inputs,

    /// The column or JSON member that holds the answer
    #[arg(long, value_name = "NAME")]
    answers: Option<String>,

    /// The puzzles, where the inputs are only their answers, in the same order
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    givens: Option<OsString>,

    #[command(flatten)]
    to_file: ToFile,
}

impl Grade {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let mut sink = self.to_file.sink(global, self.inputs.json)?;
        sink.tolerates = Status::No;
        let mut tally = Tally::default();
        let mut count = |grades: Vec<collection::Grade>| {
            for grade in &grades {
                tally.add(grade);
            }
        };
        let mut sources = self.inputs.sources(global, Keep::Fields);
        if let Some(givens) = &self.givens {
            for source in &mut sources {
                (source.reading.column, source.reading.of_answers) = (self.answers.clone(), true);
            }
            let pairs = Pairs::new(
                global.files.side_input(givens).beside(&self.inputs.reading, Keep::Puzzle),
                sources,
            )?;
            pairs.run(
                global,
                &mut sink,
                |puzzles, answers, page| mark(page, &puzzles, &answers, whole_answer),
                count,
            )?;
        } else {
            for source in &mut sources {
                source.reading.solution_column = self.answers.clone();
            }
            let work = |items: Vec<Item>, page: &mut Page| {
                let states_none =
                    |puzzle: &AnyPuzzle| !puzzle.original().is_some_and(Original::states_solution);
                if self.answers.is_none() && batch::puzzles(&items).next().is_some_and(states_none)
                {
                    let tip =
                        "tip: to say where the answers are, use --answers NAME or --givens FILE";
                    page.note(Severity::Tip, tip.to_owned());
                }
                mark(page, &items, &items, stated_solution)
            };
            run::in_two_stages(global, &sources, &mut sink, BULK, work, |grades, _| count(grades))?;
        }
        sink.finish_with(|page| {
            if tally != Tally::default() {
                page.note(Severity::Error, tally.to_string());
            }
        })
    }
}

#[derive(serde::Serialize)]
struct Marked<'a> {
    #[serde(flatten)]
    grade: &'a collection::Grade,
    /// Why an answer is unreadable.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

fn stated_solution(record: &AnyPuzzle) -> Option<Values> {
    record.original()?.solution().cloned()
}

/// A record in a file of answers may repeat its puzzle before its solution.
fn whole_answer(record: &AnyPuzzle) -> Option<Values> {
    stated_solution(record).or_else(|| Some(record.values()))
}

fn mark(
    page: &mut Page,
    puzzles: &[Item],
    answers: &[Item],
    answer_in: fn(&AnyPuzzle) -> Option<Values>,
) -> Vec<collection::Grade> {
    let pair = |place: usize| {
        Some((
            puzzles[place].record.as_ref().ok()?,
            answers[place].record.as_ref().ok().and_then(answer_in),
        ))
    };
    let grades = collection::grade(
        &(0..puzzles.len().min(answers.len())).filter_map(pair).collect::<Vec<_>>(),
    );
    let mut in_turn = grades.iter();
    for (puzzle, answer) in puzzles.iter().zip(answers) {
        let Some(grade) = page.read_in_line(puzzle).and_then(|_| in_turn.next()) else { continue };
        let (line, original) = match &answer.record {
            Ok(record) => (Some(record.line()), record.original()),
            Err(error) => (error.line(), error.original()),
        };
        let reason = (grade.verdict == Mark::Unreadable).then(|| match &answer.record {
            Ok(record) if answer_in(record).is_some() => {
                "the answer is a grid of another size".to_owned()
            }
            Ok(_) => original
                .and_then(Original::solution_fault)
                .unwrap_or("there is no answer")
                .to_owned(),
            Err(error) => error.to_string(),
        });
        if page.look.json {
            page.record(&answer.source.name, line, &Marked { grade, reason }, original);
        } else {
            let cells = if grade.wrong_cells.is_empty() {
                String::new()
            } else {
                format!(" in {}", grade.wrong_cells)
            };
            let (label, line) = (&answer.source.label, line.unwrap_or(1));
            page.line(format_args!("{label}:{line}: {}{cells}", grade.verdict));
        }
        page.raise(if grade.verdict == Mark::Correct { Status::Yes } else { Status::No });
    }
    grades
}
