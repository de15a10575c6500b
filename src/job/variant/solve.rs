//! A variant's solutions: one, all, their number, or the digits that they allow.

use std::cell::Cell;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::{Answer, OUT_OF_TIME, Told, deadline, first_solution, search, unsolvable};
use crate::job::{Audience, Height, Outcome, Remark, Solve};
use crate::logic::Level;
use crate::search::HowMany;
use crate::variant::teach::{Reach, Teacher};
use crate::variant::{Values, Variant, symbol};

#[derive(Serialize)]
pub struct Solved {
    puzzle: Values,
    solution: Option<Values>,
    solutions: Option<HowMany>,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Values>,
}

pub fn solve(job: &Solve, puzzle: &Variant) -> Answer<Solved> {
    let deadline = deadline(job.timeout);
    let (solution, mut solutions) = first_solution(puzzle, deadline);
    let (is_open, mut position) = (solutions == Some(HowMany::Many), None);
    let mut solution = solution.filter(|_| !(job.unique && is_open));
    if job.no_guess && solution.is_some() {
        let mut teacher = Teacher::new(puzzle);
        teacher.deadline = deadline;
        let reached =
            teacher.path(&puzzle.values, Reach::up_to(Level::Diabolical)).map(|path| path.reached);
        solutions = solutions.filter(|_| reached.is_some());
        (solution, position) =
            (reached.clone().filter(Values::is_full), reached.filter(|own| !own.is_full()));
    }
    let remark = match (&solution, &position) {
        (Some(_), _) => {
            is_open.then(|| Remark::Warning("several solutions; this is one of them".to_owned()))
        }
        (None, Some(reached)) => {
            let left = puzzle.size().pow(2) - reached.filled().len();
            let reason = if is_open { ": the puzzle has several solutions" } else { "" };
            Some(Remark::Refused(format!("the techniques run out with {left} cells to go{reason}")))
        }
        _ if solutions.is_none() => Some(Remark::Refused(OUT_OF_TIME.to_owned())),
        _ => Some(Remark::Refused(if is_open {
            "several solutions".to_owned()
        } else {
            unsolvable(puzzle)
        })),
    };
    let told = match solution.as_ref().or(position.as_ref()) {
        Some(values) => Told::Grid(Box::new(puzzle.with_values(values.clone()))),
        None => Told::Filler(Box::new(puzzle.clone())),
    };
    let fields = Solved { puzzle: puzzle.values.clone(), solution, solutions, position };
    Answer { fields, told, remarks: Vec::from_iter(remark) }
}

pub fn count(puzzle: &Variant, limit: u64, timeout: Option<Duration>) -> impl Outcome + use<> {
    #[derive(Serialize)]
    struct Fields {
        count: u64,
        limit_reached: bool,
    }
    let mut search = search(puzzle, deadline(timeout));
    let count = search.count_to(limit);
    let limit_reached = count == limit || search.was_cut_short;
    let told =
        Told::Words(Height::OneLine, format!("{count}{}\n", if limit_reached { "+" } else { "" }));
    let remarks =
        Vec::from_iter(search.was_cut_short.then(|| Remark::Refused(OUT_OF_TIME.to_owned())));
    Answer { fields: Fields { count, limit_reached }, told, remarks }
}

pub fn candidates(puzzle: &Variant, timeout: Option<Duration>) -> impl Outcome + use<> {
    #[derive(Serialize)]
    struct Fields {
        puzzle: Values,
        solutions: Option<HowMany>,
        candidates: Option<Vec<Vec<u8>>>,
    }
    let mut search = search(puzzle, deadline(timeout));
    let all = search.candidates();
    let widest = all.iter().map(Vec::len).max().unwrap_or(0);
    let solutions = (!search.was_cut_short)
        .then_some([HowMany::None, HowMany::One, HowMany::Many][widest.min(2)]);
    let fault = match solutions {
        None => Some(OUT_OF_TIME.to_owned()),
        Some(how_many) => (how_many == HowMany::None).then(|| unsolvable(puzzle)),
    };
    let cell = |digits: &Vec<u8>| {
        format!("{:widest$} ", digits.iter().map(|&digit| symbol(digit)).collect::<String>())
    };
    let rows = all
        .chunks(puzzle.size())
        .map(|row| row.iter().map(cell).collect::<String>().trim_end().to_owned() + "\n");
    let told =
        if fault.is_some() { Told::Nothing } else { Told::Words(Height::Tall, rows.collect()) };
    let fields =
        Fields { puzzle: puzzle.values.clone(), solutions, candidates: solutions.map(|_| all) };
    Answer { fields, told, remarks: Vec::from_iter(fault.map(Remark::Refused)) }
}

#[derive(Serialize)]
struct Listed<'a> {
    #[serde(flatten)]
    first: Answer<Solved>,
    #[serde(skip_serializing_if = "Option::is_none")]
    all: Option<All<'a>>,
}

struct All<'a> {
    puzzle: &'a Variant,
    limit: usize,
    timeout: Option<Duration>,
    /// Why the list stopped, if there may be more.
    ending: Cell<Option<Remark>>,
}

pub fn list(puzzle: &Variant, limit: usize, timeout: Option<Duration>) -> impl Outcome {
    let first = solve(&Solve { timeout, ..Solve::default() }, puzzle);
    let all = first.fields.solution.is_some().then(|| All {
        puzzle,
        limit,
        timeout,
        ending: Cell::new(None),
    });
    Listed { first, all }
}

impl All<'_> {
    fn each(&self) -> impl Iterator<Item = Values> {
        let (mut search, mut listed) = (search(self.puzzle, deadline(self.timeout)), 0);
        std::iter::from_fn(move || {
            let next = search.next();
            listed += 1;
            if search.was_cut_short {
                self.ending.set(Some(Remark::Refused(OUT_OF_TIME.to_owned())));
            } else if next.is_some() && listed > self.limit {
                self.ending.set(Some(Remark::Warning(format!(
                    "there are more solutions than the --limit of {}",
                    self.limit
                ))));
            }
            next.filter(|_| listed <= self.limit)
        })
    }
}

impl Serialize for All<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.each())
    }
}

impl Outcome for Listed<'_> {
    fn tell(&self, audience: &mut impl Audience) {
        let Some(all) = &self.all else { return self.first.tell(audience) };
        for solution in all.each() {
            audience.variant(&all.puzzle.with_values(solution));
            if audience.has_left() {
                break;
            }
        }
    }

    fn remark(&self, hear: &mut impl FnMut(Remark)) {
        match &self.all {
            None => self.first.remark(hear),
            Some(all) => all.ending.take().into_iter().for_each(hear),
        }
    }
}
