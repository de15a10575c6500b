//! The way to the next digit.

use serde::{Serialize, Serializer};

use super::teaching::{StepInWords, Teaching, in_words};
use super::{Audience, Height, Job, Outcome, Puzzles, Remark};
use crate::engine::{Aim, Blocked, Reason, Step, Tutor};
use crate::format::AnyPuzzle;
use crate::logic::{Difficulty, Technique};
use crate::render::{Reveal, ascii, svg};
use crate::variant::{Spot, Variant};

/// A variant's way to a digit can be long. A hint is a nudge, and stops after the steps that fit in this
/// many words.
const MOST_WORDS: usize = 100;

/// Gives a hint, as `sudoku hint` does.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hint {
    /// Which steps to show, and how.
    pub teaching: Teaching,
    /// How much to give away.
    pub reveal: Reveal,
    /// What the steps are to answer.
    pub question: Question,
    /// The picture to draw the first step in, in place of plain text.
    pub picture: Option<svg::Picture>,
}

/// What a player asks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Question {
    /// Where the next digit goes.
    #[default]
    NextDigit,
    /// What steps there are in the position: those of these techniques, or of any if it is empty.
    Available(Vec<Technique>),
    /// Which digit goes in a cell.
    Fill(Spot),
    /// Why a digit, as the puzzle writes it, does not go in a cell.
    RuleOut(Spot, String),
}

struct Hinted<'a> {
    job: &'a Hint,
    puzzle: &'a AnyPuzzle,
    hint: Result<(Tutor, Vec<Step>), Blocked>,
    /// The cell that the steps lead to, if they stop short of it.
    beyond: Option<Spot>,
}

/// A step in JSON, with no more than is to be revealed.
#[derive(Serialize)]
#[serde(untagged)]
enum Revealed<'a> {
    Where { text: String },
    How { technique: Reason, difficulty: Option<Difficulty>, text: String },
    All(StepInWords<'a>),
}

impl Job for Hint {
    fn run<'a>(&'a self, puzzles: impl Puzzles<'a>) -> impl Iterator<Item = impl Outcome> {
        puzzles.map(|puzzle| {
            let mut hint = self.hint(puzzle);
            let beyond = hint.as_mut().ok().and_then(|(_, steps)| self.cut_short(puzzle, steps));
            Hinted { job: self, puzzle, hint, beyond }
        })
    }

    fn batch_size(&self) -> usize {
        1
    }
}

impl Hint {
    fn hint(&self, puzzle: &AnyPuzzle) -> Result<(Tutor, Vec<Step>), Blocked> {
        let tutor = Tutor::from_notes(puzzle, self.teaching.timeout)?;
        let path = self.teaching.path;
        let steps = match &self.question {
            Question::NextDigit => tutor.hint(path)?,
            Question::Available(only) => tutor.available(only)?,
            Question::Fill(cell) => tutor.towards(Aim::Fill(*cell), path)?,
            Question::RuleOut(cell, name) => {
                let digit = puzzle
                    .symbols()
                    .digit(name)
                    .filter(|&digit| usize::from(digit) <= puzzle.size());
                let digit = digit
                    .ok_or_else(|| Blocked::Unfit(format!("this puzzle has no digit {name}")))?;
                tutor.towards(Aim::RuleOut(*cell, digit), path)?
            }
        };

        Ok((tutor, steps))
    }

    /// Keeps the first steps of a variant's long hint, and returns the cell that the rest would fill.
    fn cut_short(&self, puzzle: &AnyPuzzle, steps: &mut Vec<Step>) -> Option<Spot> {
        if self.question != Question::NextDigit || puzzle.classic().is_some() {
            return None;
        }
        let &(cell, _) = steps.last()?.placements().first()?;

        let position = puzzle.position();
        let teller = self.teaching.teller(&position);
        let mut words = 0;
        for (place, step) in steps.iter().enumerate() {
            words += teller.text(step, Reveal::All).split_whitespace().count();
            if place > 0 && words > MOST_WORDS {
                steps.truncate(place);
                return Some(cell);
            }
        }
        None
    }

    fn tell(&self, audience: &mut impl Audience, position: &Variant, steps: &[Step]) {
        let teller = self.teaching.teller(position);
        audience.begin(Height::Tall);
        let Some(last) = steps.last() else {
            return audience.write(self.why_no_steps(position) + "\n");
        };

        for (number, step) in (1..).zip(steps) {
            let label = if steps.len() > 1 { format!("{number:>3}. ") } else { String::new() };
            audience.write(in_words(teller, &label, step, self.reveal));
            if self.teaching.boards {
                audience.write(teller.board(step, self.reveal, audience.ink()));
            }
        }

        // A digit that is ruled out by a placement has not been named yet.
        if let (Question::RuleOut(..), Reveal::All) = (&self.question, self.reveal)
            && !last.placements().is_empty()
        {
            let mut values = position.values.clone();
            for (cell, digit) in steps.iter().flat_map(Step::placements) {
                values.set(cell, digit);
            }
            audience.write(self.why_no_steps(&position.with_values(values)) + "\n");
        }

        if self.teaching.boards {
            audience.write(format!("On the boards: {}.\n", ascii::STEP_KEY));
        }
    }

    /// Why a position needs no step, or has none.
    fn why_no_steps(&self, position: &Variant) -> String {
        let values = &position.values;
        match &self.question {
            Question::Fill(cell) if values.get(*cell) != 0 => format!("{cell} is filled already."),
            Question::RuleOut(cell, name) => {
                let digit = position.symbols.digit(name).unwrap_or_default();
                let twin = position.peers_of(*cell).iter().find(|&peer| values.get(peer) == digit);
                match (values.get(*cell), twin) {
                    (0, Some(twin)) => format!("{cell} sees the {name} in {twin}."),
                    (0, None) => format!("The pencil marks of {cell} have no {name}."),
                    (other, _) => {
                        format!("{cell} is {}, and so not {name}.", position.symbols.name(other))
                    }
                }
            }
            _ if values.is_full() => "The grid is already solved.".to_owned(),
            _ => "No such step is available.".to_owned(),
        }
    }
}

impl Outcome for Hinted<'_> {
    fn tell(&self, audience: &mut impl Audience) {
        let position = self.puzzle.position();
        match (&self.hint, &self.job.picture) {
            (Ok((_, steps)), None) => {
                self.job.tell(audience, &position, steps);
                if let Some(cell) = self.beyond {
                    audience
                        .write(format!("That is a start. `--cell {cell}` goes on to a digit.\n"));
                }
            }
            (Ok((_, steps)), Some(picture)) => audience.write(match steps.first() {
                Some(step) => picture.file(&picture.of_step(
                    self.job.teaching.teller(&position),
                    step,
                    self.job.reveal,
                )),
                None => picture.position(&position),
            }),
            // A mistake is the hint, and so a result. Any other obstacle is only a remark.
            (Err(Blocked::Mistakes(mistakes)), None) => {
                audience.begin(Height::Tall);
                audience.write(format!("Mend a mistake first: {mistakes}.\n"));
                if audience.is_watching() {
                    audience.write(ascii::marked(&position, mistakes.cells(), audience.ink()));
                }
            }
            (Err(_), _) => {}
        }
    }

    fn remark(&self, hear: &mut impl FnMut(Remark)) {
        const TIP: &str = "`sudoku check --why` looks for a miscopied clue; with --givens FILE, `hint` names a wrong entry";
        match &self.hint {
            Ok((tutor, _)) if tutor.is_unique() => {}
            Ok(_) => hear(Remark::Warning("several solutions".to_owned())),
            Err(Blocked::Mistakes(_)) if self.job.picture.is_none() => hear(Remark::Failed),
            Err(blocked) => {
                hear(blocked.into());
                if matches!(blocked, Blocked::NoSolution(_)) && self.puzzle.givens().is_none() {
                    hear(Remark::Tip(TIP));
                }
            }
        }
    }
}

impl Serialize for Hinted<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            steps: Vec<Revealed<'a>>,
            #[serde(flatten)]
            blocked: Option<&'a Blocked>,
        }

        let position = self.puzzle.position();
        let teller = self.job.teaching.teller(&position);
        let steps =
            self.hint.iter().flat_map(|(_, steps)| steps).map(|step| match self.job.reveal {
                Reveal::Where => Revealed::Where { text: teller.text(step, Reveal::Where) },
                Reveal::How => Revealed::How {
                    technique: step.technique(),
                    difficulty: step.difficulty(),
                    text: teller.text(step, Reveal::How),
                },
                Reveal::All => Revealed::All(StepInWords::new(teller, step)),
            });
        Fields { steps: steps.collect(), blocked: self.hint.as_ref().err() }.serialize(serializer)
    }
}
