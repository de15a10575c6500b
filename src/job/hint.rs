//! The way to the next digit.

use serde::{Serialize, Serializer};

use super::teaching::{Blocked, Teaching, solver};
use super::variant::{self, classic, merged};
use super::{Audience, Height, Job, Outcome, Puzzles, Remark};
use crate::format::Puzzle;
use crate::grid::{Candidate, Grid};
use crate::logic::{Aim, Difficulty, Step, Technique};
use crate::render::{Focus, Reveal, ascii, svg};
use crate::solve::{Obstacle, Solver};

/// Gives a hint, as `sudoku hint` does.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hint {
    /// Which steps to show, and how.
    pub teaching: Teaching,
    /// How much to give away.
    pub reveal: Reveal,
    /// Has every step in the position listed: those of these techniques, or of any if it is empty.
    pub listing: Option<Vec<Technique>>,
    /// What the steps are to settle, in place of the next digit.
    pub aim: Option<Aim>,
    /// The picture to draw the first step in, in place of plain text.
    pub picture: Option<svg::Picture>,
}

struct Hinted<'a> {
    job: &'a Hint,
    puzzle: &'a Puzzle,
    hint: Result<(Solver, Vec<Step>), Blocked>,
}

/// A step in JSON, with no more than is to be revealed.
#[derive(Serialize)]
#[serde(untagged)]
enum Revealed<T> {
    Where { text: String },
    How { technique: Technique, difficulty: Difficulty, text: String },
    All(T),
}

impl Job for Hint {
    fn run<'a>(&'a self, puzzles: impl Puzzles<'a>) -> impl Iterator<Item = impl Outcome> {
        let outcomes = classic(puzzles.clone()).map(|puzzle| Hinted {
            job: self,
            puzzle,
            hint: self.hint(puzzle),
        });
        merged(puzzles, outcomes, |puzzle| variant::hint(self, puzzle))
    }

    fn batch_size(&self) -> usize {
        1
    }
}

impl Hint {
    fn hint(&self, puzzle: &Puzzle) -> Result<(Solver, Vec<Step>), Blocked> {
        let solver = solver(puzzle, self.teaching.timeout)?;
        let path = self.teaching.path;
        let steps = match (&self.listing, self.aim) {
            (Some(only), _) => solver.in_time(solver.logic().available(solver.grid(), only))?,
            (None, Some(aim @ Aim::RuleOut(candidate))) => {
                solver.towards(aim, path)?.ok_or(Blocked::Right(candidate))?
            }
            (None, Some(aim)) => solver.towards(aim, path)?.unwrap_or_default(),
            (None, None) => solver.hint_along(path)?,
        };
        Ok((solver, steps))
    }

    fn tell(&self, audience: &mut impl Audience, solver: &Solver, steps: &[Step]) {
        let mut grid = solver.grid().clone();
        audience.begin(Height::Tall);
        if steps.is_empty() {
            return audience.write(self.why_no_steps(&grid) + "\n");
        }
        for (number, step) in (1..).zip(steps) {
            let label = if steps.len() > 1 { format!("{number:>3}. ") } else { String::new() };
            audience.write(self.teaching.in_words(&label, step, self.reveal));
            if self.teaching.boards {
                audience.write(ascii::step(
                    &grid,
                    &Focus::of(step, &grid, self.reveal),
                    audience.ink(),
                ));
            }
            if self.listing.is_none() {
                step.apply(&mut grid);
            }
        }
        if let (Some(Aim::RuleOut(_)), Reveal::All) = (self.aim, self.reveal)
            && steps.last().is_some_and(|last| !last.placements.is_empty())
        {
            audience.write(self.why_no_steps(&grid) + "\n");
        }
        if self.teaching.boards {
            audience.write(format!("On the boards: {}.\n", ascii::STEP_KEY));
        }
    }

    /// Why a position needs no step, or has none.
    fn why_no_steps(&self, grid: &Grid) -> String {
        match self.aim {
            Some(Aim::Fill(cell)) if grid.digit(cell).is_some() => {
                format!("{cell} is filled already.")
            }
            Some(Aim::RuleOut(Candidate { cell, digit })) => {
                let twin = cell.peers().iter().find(|&peer| grid.digit(peer) == Some(digit));
                match (grid.digit(cell), twin) {
                    (Some(own), _) => format!("{cell} is {own}, and so not {digit}."),
                    (None, Some(twin)) => format!("{cell} sees the {digit} in {twin}."),
                    (None, None) => format!("The pencil marks of {cell} have no {digit}."),
                }
            }
            _ if grid.digits().is_full() => "The grid is already solved.".to_owned(),
            _ => "No such step is available.".to_owned(),
        }
    }
}

impl Outcome for Hinted<'_> {
    fn tell(&self, audience: &mut impl Audience) {
        match (&self.hint, &self.job.picture) {
            (Ok((solver, steps)), None) => self.job.tell(audience, solver, steps),
            (Ok((solver, steps)), Some(picture)) => {
                let Hint { teaching, reveal, .. } = self.job;
                let drawing = match steps.first() {
                    Some(step) => picture.of_step(solver.grid(), step, *reveal, teaching.notation),
                    None => picture.of_grid(solver.grid()),
                };
                audience.write(picture.file(&drawing));
            }
            // A mistake is the hint, and so a result. Any other obstacle is only a remark.
            (Err(Blocked::Obstacle(Obstacle::Mistakes(mistakes))), None) => {
                audience.begin(Height::Tall);
                audience.write(format!("Mend a mistake first: {mistakes}.\n"));
                if audience.is_watching() {
                    audience.write(ascii::marked(
                        &self.puzzle.grid(),
                        mistakes.cells(),
                        audience.ink(),
                    ));
                }
            }
            (Err(_), _) => {}
        }
    }

    fn remark(&self, hear: &mut impl FnMut(Remark)) {
        const TIP: &str = "`sudoku check --why` looks for a miscopied clue; with --givens FILE, `hint` names a wrong entry";
        match &self.hint {
            Ok((solver, _)) if solver.is_unique() => {}
            Ok(_) => hear(Remark::Warning("several solutions".to_owned())),
            Err(Blocked::Obstacle(Obstacle::Mistakes(_))) if self.job.picture.is_none() => {
                hear(Remark::Failed)
            }
            Err(blocked) => {
                hear(Remark::Refused(blocked.to_string()));
                if matches!(blocked, Blocked::Obstacle(_)) && self.puzzle.givens().is_none() {
                    hear(Remark::Tip(TIP));
                }
            }
        }
    }
}

impl Serialize for Hinted<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a, T> {
            steps: Vec<Revealed<T>>,
            #[serde(flatten)]
            blocked: Option<&'a Blocked>,
        }
        let Hint { teaching, reveal, .. } = self.job;
        let steps = self.hint.iter().flat_map(|(_, steps)| steps).map(|step| {
            let Step { technique, difficulty, .. } = *step;
            match reveal {
                Reveal::Where => Revealed::Where { text: teaching.text(step, *reveal) },
                Reveal::How => {
                    Revealed::How { technique, difficulty, text: teaching.text(step, *reveal) }
                }
                Reveal::All => Revealed::All(teaching.with_text(step)),
            }
        });
        Fields { steps: steps.collect(), blocked: self.hint.as_ref().err() }.serialize(serializer)
    }
}
