//! One puzzle of a booklet, and what is known of it.

use crate::format::AnyPuzzle;
use crate::logic::{Difficulty, Level};
use crate::variant::Variant;

/// One puzzle of a booklet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sheet {
    /// The position to print.
    pub position: Variant,
    /// The level to print beside its number.
    pub level: Option<Level>,
    /// The rating, for a caption.
    pub rating: Option<Difficulty>,
    /// The grid to print in the answer section. With no answers there is no such section.
    pub answer: Option<Variant>,
    pub(super) fields: Vec<(String, String)>,
}

impl Sheet {
    /// A puzzle with no level and no answer.
    pub const fn new(position: Variant) -> Self {
        Self { position, level: None, rating: None, answer: None, fields: Vec::new() }
    }

    /// Takes the named fields of a puzzle's record, and then its title and its author, for a caption.
    pub fn with_fields_of(mut self, puzzle: &AnyPuzzle) -> Self {
        for (name, value) in puzzle.original().into_iter().flat_map(|record| record.fields()) {
            self.fields.push((name.to_owned(), value.into_owned()));
        }
        let about = self.position.about();
        for (name, value) in [("title", &about.title), ("author", &about.author)] {
            self.fields.extend(value.clone().map(|value| (name.to_owned(), value)));
        }
        self
    }
}
