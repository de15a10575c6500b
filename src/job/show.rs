//! A puzzle as it stands.

use serde::{Serialize, Serializer};

use super::{Audience, Job, Outcome, Puzzles};
use crate::format::AnyPuzzle;
use crate::variant::{Values, digits};

/// Gives each puzzle back, as `sudoku show` does.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Show;

struct Shown<'a>(&'a AnyPuzzle);

impl Job for Show {
    fn run<'a>(&'a self, puzzles: impl Puzzles<'a>) -> impl Iterator<Item = impl Outcome> {
        puzzles.map(Shown)
    }
}

impl Outcome for Shown<'_> {
    #[inline]
    fn tell(&self, audience: &mut impl Audience) {
        audience.grid(&self.0.values(), || self.0.clone());
    }
}

impl Serialize for Shown<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields {
            puzzle: Values,
            #[serde(skip_serializing_if = "Option::is_none")]
            givens: Option<Values>,
            #[serde(skip_serializing_if = "Option::is_none")]
            candidates: Option<Vec<Vec<u8>>>,
        }

        let puzzle = self.0.values();
        let candidates = self.0.has_marks().then(|| {
            let cells = self.0.position().open_candidates().into_iter().zip(puzzle.as_slice());
            cells
                .map(
                    |(marks, &digit)| if digit == 0 { digits(marks).collect() } else { Vec::new() },
                )
                .collect()
        });

        Fields { puzzle, givens: self.0.givens(), candidates }.serialize(serializer)
    }
}
