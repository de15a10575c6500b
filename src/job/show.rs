//! A puzzle as it stands.

use serde::{Serialize, Serializer};

use super::variant::{self, classic, merged};
use super::{Audience, Job, Outcome, Puzzles};
use crate::format::Puzzle;
use crate::grid::{Cell, DigitSet, Digits};

/// Gives each puzzle back, as `sudoku show` does.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Show;

struct Shown<'a>(&'a Puzzle);

impl Job for Show {
    fn run<'a>(&'a self, puzzles: impl Puzzles<'a>) -> impl Iterator<Item = impl Outcome> {
        merged(puzzles.clone(), classic(puzzles).map(Shown), variant::show)
    }
}

impl Outcome for Shown<'_> {
    #[inline]
    fn tell(&self, audience: &mut impl Audience) {
        audience.grid(self.0.digits(), || self.0.grid());
    }
}

impl Serialize for Shown<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            puzzle: &'a Digits,
            #[serde(skip_serializing_if = "Option::is_none")]
            givens: Option<&'a Digits>,
            #[serde(skip_serializing_if = "Option::is_none")]
            candidates: Option<Vec<DigitSet>>,
        }
        let marked = self.0.has_marks().then(|| self.0.grid());
        let candidates = marked.map(|grid| Cell::all().map(|cell| grid.candidates(cell)).collect());
        Fields { puzzle: self.0.digits(), givens: self.0.givens(), candidates }
            .serialize(serializer)
    }
}
