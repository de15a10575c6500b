//! A whole solution, step by step.

use serde::{Serialize, Serializer};

use super::teaching::{Blocked, Teaching, solver};
use super::variant::{self, classic, merged};
use super::{Audience, Height, Job, Outcome, Puzzles, Remark};
use crate::format::{Format, Puzzle};
use crate::grid::{Digits, listed};
use crate::logic::{Step, Technique};
use crate::render::html::Walkthrough;
use crate::render::{Focus, Reveal, ascii, paragraph, sentence};
use crate::solve::Solver;

const SINGLES_IN_A_LINE: usize = 4;

/// Explains a solution, as `sudoku explain` does.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Explain {
    /// Which steps to show, and how.
    pub teaching: Teaching,
    /// The techniques to show, where the puzzle allows.
    pub techniques: Vec<Technique>,
    /// Whether each step in JSON has the position before it.
    pub positions: bool,
    /// The web page to tell them in, in place of plain text.
    pub page: Option<Walkthrough>,
}

struct Explained<'a> {
    job: &'a Explain,
    puzzle: &'a Puzzle,
    path: Result<(Solver, Vec<Step>), Blocked>,
}

impl Job for Explain {
    fn run<'a>(&'a self, puzzles: impl Puzzles<'a>) -> impl Iterator<Item = impl Outcome> {
        let outcomes = classic(puzzles.clone()).map(|puzzle| Explained {
            job: self,
            puzzle,
            path: self.path(puzzle),
        });
        merged(puzzles, outcomes, |puzzle| variant::explain(self, puzzle))
    }

    fn batch_size(&self) -> usize {
        1
    }
}

impl Explain {
    fn path(&self, puzzle: &Puzzle) -> Result<(Solver, Vec<Step>), Blocked> {
        let solver = solver(puzzle, self.teaching.timeout)?;
        let steps = solver.explain_with(self.teaching.path, &self.techniques)?;
        Ok((solver, steps))
    }

    fn tell(&self, audience: &mut impl Audience, solver: &Solver, steps: &[Step]) {
        let (mut grid, ink, teaching) = (solver.grid().clone(), audience.ink(), &self.teaching);
        audience.begin(Height::Tall);
        audience.place();
        audience.write(format!("\n{}", ascii::grid(&grid, ink)));
        if steps.is_empty() {
            return audience.write("The grid is already solved.\n");
        }
        audience.write(paragraph("", sentence::KEY));
        teaching.notation.keys(steps).for_each(|key| audience.write(paragraph("", key)));
        if teaching.boards {
            audience.write(format!("On the boards: {}.\n", ascii::STEP_KEY));
        }
        let mut number = 1;
        for run in sentence::runs(steps) {
            audience.write("\n");
            audience.write(teaching.in_words(&format!("{number:>3}. "), &run[0], Reveal::All));
            if teaching.boards && !run[0].technique.is_single() {
                audience.write(ascii::step(&grid, &Focus::of(&run[0], &grid, Reveal::All), ink));
            }
            tell_singles(
                audience,
                number + 1,
                run[1..].iter().filter_map(sentence::brief).collect(),
            );
            for step in run {
                step.apply(&mut grid);
            }
            number += run.len();
        }
        audience.write(format!(
            "\n{}{}",
            ascii::grid(&grid, ink),
            paragraph("", &sentence::summary(steps))
        ));
    }
}

/// Writes some singles, a few to a line. The first of them has this number.
fn tell_singles(audience: &mut impl Audience, number: usize, singles: Vec<String>) {
    for (row, singles) in singles.chunks(SINGLES_IN_A_LINE).enumerate() {
        let padded: Vec<String> = singles.iter().map(|single| format!("{single:<17}")).collect();
        let first = number + row * SINGLES_IN_A_LINE;
        audience.write(format!("{first:>3}. {}\n", padded.join("  ").trim_end()));
    }
}

impl Outcome for Explained<'_> {
    fn tell(&self, audience: &mut impl Audience) {
        let (Ok((solver, steps)), job) = (&self.path, self.job) else { return };
        let text = |step: &Step| job.teaching.text(step, Reveal::All);
        match &job.page {
            Some(page) => {
                audience.write(page.page_in(job.teaching.notation, solver.grid(), steps, text))
            }
            None => job.tell(audience, solver, steps),
        }
    }

    fn remark(&self, hear: &mut impl FnMut(Remark)) {
        match &self.path {
            Err(blocked) => hear(Remark::Refused(blocked.to_string())),
            Ok((solver, steps)) if solver.is_unique() => {
                let is_missing = |&&own: &&Technique| !steps.iter().any(|step| step.is_of(own));
                let missing = listed(self.job.techniques.iter().filter(is_missing), "or");
                if !missing.is_empty() {
                    hear(Remark::Warning(format!("no path was found that shows {missing}")));
                }
            }
            Ok(_) => {
                hear(Remark::Warning("several solutions; the steps lead to one of them".to_owned()))
            }
        }
    }
}

impl Serialize for Explained<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a, T> {
            puzzle: &'a Digits,
            steps: Vec<Placed<T>>,
            solution: Option<&'a Digits>,
            #[serde(flatten)]
            blocked: Option<&'a Blocked>,
        }
        #[derive(Serialize)]
        struct Placed<T> {
            #[serde(flatten)]
            step: T,
            #[serde(skip_serializing_if = "Option::is_none")]
            position: Option<String>,
        }
        let mut placed = Vec::new();
        if let Ok((solver, steps)) = &self.path {
            let mut grid = solver.grid().clone();
            for step in steps {
                let line = || Format::Hodoku.write(&grid).trim_end().to_owned();
                let position = self.job.positions.then(line);
                placed.push(Placed { step: self.job.teaching.with_text(step), position });
                step.apply(&mut grid);
            }
        }
        Fields {
            puzzle: self.puzzle.digits(),
            steps: placed,
            solution: self.path.as_ref().ok().map(|(solver, _)| solver.solution()),
            blocked: self.path.as_ref().err(),
        }
        .serialize(serializer)
    }
}
