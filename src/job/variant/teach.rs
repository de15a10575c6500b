//! A variant's steps, and its level.

use std::time::Duration;

use serde::Serialize;

use super::check::mistakes;
use super::{Answer, OUT_OF_TIME, Told, deadline, first_solution, unsolvable};
use crate::format::Format;
use crate::job::{Explain, Height, Hint, Outcome, Rate, Remark};
use crate::logic::Level;
use crate::render::{Reveal, paragraph};
use crate::search::HowMany;
use crate::variant::teach::{Path, Reach, Step, Teacher};
use crate::variant::{Spot, Values, Variant};

/// Why a position has no steps.
#[derive(Serialize)]
struct Blocked {
    reason: String,
    mistakes: Vec<Spot>,
}

struct Taught<'a> {
    teacher: Teacher<'a>,
    path: Path,
    is_unique: bool,
}

fn teach(
    puzzle: &Variant,
    timeout: Option<Duration>,
    stops_at_a_digit: bool,
) -> Result<Taught<'_>, Blocked> {
    let (deadline, blocked) =
        (deadline(timeout), |reason: String| Blocked { reason, mistakes: Vec::new() });
    let (solution, solutions) = first_solution(puzzle, deadline);
    let Some(solution) = solution else {
        let as_set = (!puzzle.entries.is_empty())
            .then(|| first_solution(&puzzle.with_values(puzzle.givens()), deadline));
        return Err(match as_set {
            Some((Some(solution), Some(HowMany::One))) => {
                let wrong = mistakes(puzzle, &solution);
                Blocked { reason: format!("wrong: {wrong}"), mistakes: wrong.iter().collect() }
            }
            _ => blocked(solutions.map_or(OUT_OF_TIME.to_owned(), |_| unsolvable(puzzle))),
        });
    };
    let mut teacher = Teacher::new(puzzle);
    teacher.deadline = deadline;
    let reach = Reach { hardest: Level::Diabolical, solution: Some(&solution), stops_at_a_digit };
    let path =
        teacher.path(&puzzle.values, reach).ok_or_else(|| blocked(OUT_OF_TIME.to_owned()))?;
    Ok(Taught { teacher, path, is_unique: solutions == Some(HowMany::One) })
}

fn remarks(taught: &Result<Taught, Blocked>) -> Vec<Remark> {
    match taught {
        Err(blocked) => vec![Remark::Refused(blocked.reason.clone())],
        Ok(taught) if taught.is_unique => Vec::new(),
        Ok(_) => {
            vec![Remark::Warning("several solutions; the steps lead to one of them".to_owned())]
        }
    }
}

fn steps_of(taught: &Result<Taught, Blocked>) -> Vec<Step> {
    taught.as_ref().map(|own| own.teacher.steps(&own.path)).unwrap_or_default()
}

/// Some sentences, numbered if there are several.
fn numbered(texts: &[String]) -> String {
    let label =
        |number: usize| if texts.len() > 1 { format!("{number:>3}. ") } else { String::new() };
    let all: String =
        (1..).zip(texts).map(|(number, text)| paragraph(&label(number), text)).collect();
    if texts.is_empty() { "The grid is already solved.\n".to_owned() } else { all }
}

pub fn explain(job: &Explain, puzzle: &Variant) -> impl Outcome + use<> {
    #[derive(Serialize)]
    struct Fields {
        puzzle: Values,
        steps: Vec<Step>,
        solution: Option<Values>,
        #[serde(flatten)]
        blocked: Option<Blocked>,
    }
    let taught = teach(puzzle, job.teaching.timeout, false);
    let (steps, mut remarks) = (steps_of(&taught), remarks(&taught));
    if job.positions || !job.techniques.is_empty() {
        let reason = "--technique and --positions are for classic puzzles only";
        remarks.push(Remark::Unfit(reason.to_owned()));
    }
    let solution = taught.as_ref().ok().map(|own| own.path.reached.clone());
    let framed = |grid: &Variant| Format::Grid.write_variant(grid).unwrap_or_default();
    let told = match (&solution, &job.page) {
        (None, _) => Told::Nothing,
        (Some(solution), Some(page)) => {
            Told::Words(Height::Tall, page.variant(puzzle, &steps, solution))
        }
        (Some(solution), None) => {
            let texts: Vec<String> = steps.iter().map(|step| step.text.clone()).collect();
            let (rules, key) = (
                paragraph("", &puzzle.legend()),
                paragraph("", "r4c7 is the cell in row 4 and column 7."),
            );
            let solved =
                framed(&Variant { rules: Vec::new(), ..puzzle.with_values(solution.clone()) });
            Told::Placed(
                Height::Tall,
                format!("\n{}{rules}{key}\n{}\n{solved}", framed(puzzle), numbered(&texts)),
            )
        }
    };
    let fields = Fields { puzzle: puzzle.values.clone(), steps, solution, blocked: taught.err() };
    Answer { fields, told, remarks }
}

pub fn hint(job: &Hint, puzzle: &Variant) -> impl Outcome + use<> {
    /// A step, with no more than is to be revealed.
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Revealed {
        Where { text: String },
        How { technique: &'static str, difficulty: (), text: String },
        All(Step),
    }
    #[derive(Serialize)]
    struct Fields {
        steps: Vec<Revealed>,
        #[serde(flatten)]
        blocked: Option<Blocked>,
    }
    if job.listing.is_some() || job.aim.is_some() {
        let reason =
            "--all, --technique, --cell and --why-not are for classic puzzles only".to_owned();
        let (remarks, blocked) =
            (vec![Remark::Unfit(reason.clone())], Some(Blocked { reason, mistakes: Vec::new() }));
        return Answer {
            fields: Fields { steps: Vec::new(), blocked },
            told: Told::Nothing,
            remarks,
        };
    }
    let taught = teach(puzzle, job.teaching.timeout, true);
    let (steps, remarks) = (steps_of(&taught), remarks(&taught));
    let words = |step: &Step| match job.reveal {
        Reveal::Where => format!("Look at {}.", step.place),
        Reveal::How => format!("Look at {}. The reason is: {}.", step.place, step.technique),
        Reveal::All => step.text.clone(),
    };
    let texts: Vec<String> = steps.iter().map(words).collect();
    let told = match &job.picture {
        _ if taught.is_err() => Told::Nothing,
        Some(picture) => {
            let step = steps.first().map(|step| (step, job.reveal));
            let caption = texts.first().cloned().unwrap_or_else(|| puzzle.legend());
            Told::File(picture.file(&picture.of_variant(puzzle, step, &caption)))
        }
        None => Told::Words(Height::Tall, numbered(&texts)),
    };
    let revealed = |(step, text): (Step, String)| match job.reveal {
        Reveal::Where => Revealed::Where { text },
        Reveal::How => Revealed::How { technique: step.technique, difficulty: (), text },
        Reveal::All => Revealed::All(step),
    };
    let steps = steps.into_iter().zip(texts).map(revealed).collect();
    Answer { fields: Fields { steps, blocked: taught.err() }, told, remarks }
}

/// The level of a variant. Where it `is_new`, it is told as a puzzle, and has its solution too.
pub fn rate(job: &Rate, puzzle: &Variant, is_new: bool) -> impl Outcome + use<> {
    #[derive(Serialize)]
    struct Fields {
        puzzle: Values,
        rating: (),
        level: Option<Level>,
        technique: Option<&'static str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        solution: Option<Values>,
        #[serde(skip_serializing_if = "Option::is_none")]
        clues: Option<usize>,
    }
    let taught = teach(puzzle, job.timeout, false);
    let mut remarks = match &taught {
        Ok(own) if !own.is_unique => {
            vec![Remark::Refused("several solutions, so no level".to_owned())]
        }
        _ => remarks(&taught),
    };
    if job.must_have_a_number {
        remarks.push(Remark::Unfit(
            "Sudoku Explainer's numbers are for classic puzzles; a variant has only a level"
                .to_owned(),
        ));
    }
    let proper = taught.ok().filter(|own| own.is_unique);
    let hardest = proper.as_ref().map(|own| own.teacher.hardest(&own.path));
    let (level, technique) = (
        hardest.map(|own| own.map_or(Level::Easy, |own| own.0)),
        hardest.flatten().map(|own| own.1),
    );
    let line = format!(
        "{} - {} {}\n",
        puzzle.values,
        level.map_or("-", Level::name),
        technique.unwrap_or("-")
    );
    let told = if is_new {
        Told::Grid(Box::new(puzzle.clone()))
    } else {
        Told::Words(Height::OneLine, line)
    };
    let (solution, clues) = proper
        .filter(|_| is_new)
        .map(|own| (own.path.reached, puzzle.values.filled().len()))
        .unzip();
    Answer {
        fields: Fields {
            puzzle: puzzle.values.clone(),
            rating: (),
            level,
            technique,
            solution,
            clues,
        },
        told,
        remarks,
    }
}
