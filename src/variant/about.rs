//! What a position has beside its rules and its digits.

use std::collections::BTreeMap;

use super::{Colour, Marks, Spot, Values};

/// What a setter has written about a puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct About {
    /// Its title.
    pub title: Option<String>,
    /// Who set it.
    pub author: Option<String>,
    /// Its rules in the setter's own words.
    pub words: Option<String>,
}

/// What has been pencilled into the grid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pencilling {
    /// The only digits that some blank cells may take.
    pub candidates: BTreeMap<Spot, Marks>,
    /// A player's jottings, which rule nothing out.
    pub notes: BTreeMap<Spot, Marks>,
    /// The colour of a cell, or of one mark in it.
    pub colours: BTreeMap<(Spot, Option<u8>), Colour>,
}

/// Why the rules that were read may not be all that a puzzle has, and what can show that they are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Doubt {
    /// Each thing of its source that may hold a rule, as a message would name it.
    pub unread: Vec<String>,
    /// The solution that its source stores, which may have blanks.
    pub solution: Option<Values>,
}

impl Doubt {
    pub fn is_empty(&self) -> bool {
        self.unread.is_empty() && self.solution.is_none()
    }

    pub fn add(&mut self, unread: String) {
        /// A message that names more than this many things is not read to its end.
        const MOST: usize = 8;
        if self.unread.len() < MOST && !self.unread.contains(&unread) {
            self.unread.push(unread);
        }
    }
}
