//! A whole solution, step by step.

use serde::{Serialize, Serializer};

use super::teaching::{StepInWords, Teaching, in_words};
use super::{Audience, Height, Job, Outcome, Puzzles, Remark};
use crate::engine::{Blocked, Step, Tutor};
use crate::format::AnyPuzzle;
use crate::grid::listed;
use crate::logic::Technique;
use crate::render::ascii::Ink;
use crate::render::html::Walkthrough;
use crate::render::{Reveal, ascii, paragraph, runs};
use crate::variant::Values;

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
    puzzle: &'a AnyPuzzle,
    path: Result<(Tutor, Vec<Step>), Blocked>,
}

impl Job for Explain {
    fn run<'a>(&'a self, puzzles: impl Puzzles<'a>) -> impl Iterator<Item = impl Outcome> {
        puzzles.map(|puzzle| Explained { job: self, puzzle, path: self.path(puzzle) })
    }

    fn batch_size(&self) -> usize {
        1
    }
}

impl Explain {
    fn path(&self, puzzle: &AnyPuzzle) -> Result<(Tutor, Vec<Step>), Blocked> {
        let tutor = Tutor::new(puzzle, self.teaching.timeout)?;
        let steps = tutor.explain(self.teaching.path, &self.techniques)?;
        Ok((tutor, steps))
    }

    fn tell(
        &self,
        audience: &mut impl Audience,
        puzzle: &AnyPuzzle,
        solution: &Values,
        steps: &[Step],
    ) {
        let position = puzzle.position();
        let teller = self.teaching.teller(&position);
        let ink = audience.ink();
        audience.begin(Height::Tall);
        audience.place();
        audience.write(format!("\n{}", opening(puzzle, ink)));
        if steps.is_empty() {
            return audience.write("The grid is already solved.\n");
        }

        for key in teller.keys(steps) {
            audience.write(paragraph("", &key));
        }
        if self.teaching.boards {
            audience.write(format!("On the boards: {}.\n", ascii::STEP_KEY));
        }

        let mut number = 1;
        let mut last_told = None;
        // A variant has many short runs of singles. The key says how to read them, and the
        // solution below speaks for the last.
        let is_variant = puzzle.classic().is_none();
        for run in runs(steps) {
            audience.write("\n");
            let is_the_end = number > 1 && number + run.len() > steps.len();
            if is_variant && run[0].is_single() && is_the_end && run.len() > SINGLES_IN_A_LINE {
                audience
                    .write(format!("{number:>3}. Singles fill the other {} cells.\n", run.len()));
                break;
            }
            if is_variant && run[0].is_single() {
                let singles = run.iter().filter_map(|single| teller.brief(single));
                tell_singles(audience, number, singles.collect());
                number += run.len();
                continue;
            }

            let label = format!("{number:>3}. ");
            let earlier = last_told.replace(&run[0]);
            audience.write(match earlier.and_then(|earlier| teller.text_after(&run[0], earlier)) {
                Some(text) => paragraph(&label, &text),
                None => in_words(teller, &label, &run[0], Reveal::All),
            });
            if self.teaching.boards && !run[0].is_single() {
                audience.write(teller.board(&run[0], Reveal::All, ink));
            }
            tell_singles(
                audience,
                number + 1,
                run[1..].iter().filter_map(|single| teller.brief(single)).collect(),
            );
            number += run.len();
        }

        // The clues have been listed above, and the solution has no more need of them.
        let mut solved = position.with_values(solution.clone());
        solved.rules.clear();
        audience.write(format!("\n{}", ascii::puzzle(&puzzle.at(solved), ink)));
        audience.write(paragraph("", &teller.summary(steps)));
    }
}

/// The puzzle as it stands. A grid that would show only its boxes gives way to a word.
fn opening(puzzle: &AnyPuzzle, ink: Ink) -> String {
    let whole = ascii::puzzle(puzzle, ink);
    let position = puzzle.position();
    let mut blank = position.with_values(Values::blank(position.shape.size));
    blank.rules.clear();

    let size = position.size();
    match whole.strip_prefix(&ascii::puzzle(&puzzle.at(blank), ink)) {
        Some(clues) if position.shape.has_boxes() && !clues.is_empty() => {
            format!("The {size}x{size} grid is empty.\n{clues}")
        }
        _ => whole,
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
        let Ok((tutor, steps)) = &self.path else { return };
        match &self.job.page {
            Some(page) => {
                audience.write(page.page(self.job.teaching.teller(&self.puzzle.position()), steps))
            }
            None => self.job.tell(audience, self.puzzle, tutor.solution(), steps),
        }
    }

    fn remark(&self, hear: &mut impl FnMut(Remark)) {
        match &self.path {
            Err(blocked) => hear(blocked.into()),
            Ok((tutor, steps)) if tutor.is_unique() => {
                let is_missing =
                    |&&wanted: &&Technique| !steps.iter().any(|step| step.technique().is(wanted));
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
        struct Fields<'a> {
            puzzle: Values,
            steps: Vec<Placed<'a>>,
            solution: Option<&'a Values>,
            #[serde(flatten)]
            blocked: Option<&'a Blocked>,
        }

        #[derive(Serialize)]
        struct Placed<'a> {
            #[serde(flatten)]
            step: StepInWords<'a>,
            #[serde(skip_serializing_if = "Option::is_none")]
            position: Option<String>,
        }

        let puzzle = self.puzzle.position();
        let teller = self.job.teaching.teller(&puzzle);
        let mut steps = Vec::new();
        for step in self.path.iter().flat_map(|(_, steps)| steps) {
            let position = self.job.positions.then(|| step.position_as_text(&puzzle));
            steps.push(Placed { step: StepInWords::new(teller, step), position });
        }

        Fields {
            puzzle: self.puzzle.values(),
            steps,
            solution: self.path.as_ref().ok().map(|(tutor, _)| tutor.solution()),
            blocked: self.path.as_ref().err(),
        }
        .serialize(serializer)
    }
}
