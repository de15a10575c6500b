//! What the jobs that show steps share.

use serde::Serialize;

use super::Remark;
use crate::engine::{Blocked, Step, Timeout};
use crate::logic::Path;
use crate::render::sentence::Notation;
use crate::render::{Reveal, Teller, paragraph};
use crate::variant::Variant;

/// Which steps to show, and how.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Teaching {
    /// Which steps to choose.
    pub path: Path,
    /// Whether to give the proofs inside a nested chain, which are otherwise a line each.
    pub full: bool,
    /// How to write chains.
    pub notation: Notation,
    /// Whether to draw the pencil marks for the steps.
    pub boards: bool,
    /// How long one puzzle may take.
    pub timeout: Timeout,
}

/// A step with its text, as JSON has it.
#[derive(Serialize)]
pub struct StepInWords<'a> {
    #[serde(flatten)]
    step: &'a Step,
    text: String,
}

impl<'a> StepInWords<'a> {
    /// A step of `sudoku explain`.
    pub fn new(teller: Teller, step: &'a Step) -> Self {
        Self { step, text: teller.text(step, Reveal::All) }
    }
}

impl Teaching {
    /// What tells the steps of a puzzle in this way.
    pub const fn teller<'a>(&self, puzzle: &'a Variant) -> Teller<'a> {
        Teller { puzzle, notation: self.notation, is_full: self.full }
    }
}

/// A step as a paragraph after a label. It has its technique and its number on the scale, unless it is a
/// single, or has no such number, or those are kept back.
pub fn in_words(teller: Teller, label: &str, step: &Step, reveal: Reveal) -> String {
    let text = teller.text(step, reveal);
    match step.difficulty().filter(|_| !step.is_single() && reveal == Reveal::All) {
        Some(difficulty) => {
            paragraph(label, &format!("{} ({difficulty}): {text}", step.technique()))
        }
        None => paragraph(label, &text),
    }
}

impl From<&Blocked> for Remark {
    fn from(blocked: &Blocked) -> Self {
        match blocked {
            Blocked::Unfit(reason) => Self::Unfit(reason.clone()),
            _ => Self::Refused(blocked.to_string()),
        }
    }
}
