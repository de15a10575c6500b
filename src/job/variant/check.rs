//! Whether a variant's grid is right.

use serde::Serialize;

use super::{Answer, OUT_OF_TIME, Told, deadline, first_solution};
use crate::check::State;
use crate::job::check::summary;
use crate::job::{Check, Height, Outcome, Remark};
use crate::search::HowMany;
use crate::variant::{Broken, Spot, Spots, Values, Variant};

#[derive(Serialize)]
struct Report {
    status: State,
    rows: bool,
    columns: bool,
    boxes: bool,
    solutions: Option<HowMany>,
    broken: Vec<Broken>,
    #[serde(flatten)]
    marking: Option<Marking>,
}

#[derive(Serialize)]
struct Marking {
    mistakes: Vec<Spot>,
    givens_solutions: Option<HowMany>,
}

pub fn check(job: &Check, puzzle: &Variant) -> impl Outcome + use<> {
    let (broken, deadline) = (puzzle.broken(), deadline(job.timeout));
    let solutions =
        if broken.is_empty() { first_solution(puzzle, deadline).1 } else { Some(HowMany::None) };
    let status = match (broken.is_empty(), puzzle.values.is_full()) {
        (false, _) => State::Invalid,
        (true, true) => State::Solved,
        (true, false) => State::Incomplete,
    };
    let mut words = solutions.map_or(": incomplete", |own| summary(status, own)).to_owned();
    words += if broken.is_empty() { " (no rule is broken)\n" } else { "\n" };
    words.extend(broken.iter().map(|own| format!("  {own}\n")));
    let mut passes = solutions.is_some_and(|own| job.accepts(status, own));
    let marking = job.mistakes.then(|| {
        let (solution, givens_solutions) = first_solution(&puzzle.with_values(puzzle.givens()), deadline);
        let wrong = solution.filter(|_| givens_solutions == Some(HowMany::One)).map(|own| mistakes(puzzle, &own));
        words += &match wrong {
            None => "  the givens were not shown to have exactly one solution, so no entry can be marked\n".to_owned(),
            Some(cells) if cells.is_empty() => "  no mistakes\n".to_owned(),
            Some(cells) => format!("  wrong: {cells}\n"),
        };
        passes &= wrong.is_some_and(|cells| cells.is_empty());
        Marking { mistakes: wrong.unwrap_or_default().iter().collect(), givens_solutions }
    });
    let mut remarks = Vec::from_iter((!passes).then_some(Remark::Failed));
    remarks.extend(solutions.is_none().then(|| Remark::Refused(OUT_OF_TIME.to_owned())));
    if job.why && solutions != Some(HowMany::One) && broken.is_empty() {
        remarks.push(Remark::Warning(
            "--why is for classic puzzles; `solve --candidates` shows what is left open".to_owned(),
        ));
    }
    let [rows, columns, boxes] =
        ["row", "column", "box"].map(|rule| broken.iter().all(|own| own.rule != rule));
    let fields = Report { status, rows, columns, boxes, solutions, broken, marking };
    Answer { fields, told: Told::Placed(Height::OneLine, words), remarks }
}

/// The entries that differ from the solution.
pub fn mistakes(puzzle: &Variant, solution: &Values) -> Spots {
    puzzle.entries.iter().filter(|&spot| puzzle.values.get(spot) != solution.get(spot)).collect()
}
