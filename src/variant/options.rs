//! What a plain grid cannot say for itself.

use std::str::FromStr;

use super::Shape;
use super::rules::{KINDS, Kind};
use crate::grid::ParseError;

/// The size of a grid. It parses from a number from 4 to 16, or from a box such as `2x3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Size(pub(crate) Shape);

impl Default for Size {
    fn default() -> Self {
        Self(Shape::usual(9))
    }
}

impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Shape::parse(text).map(Self).ok_or(ParseError::expected(
            "a size from 4 to 16, or a box's rows and columns, such as 2x3",
        ))
    }
}

/// A rule of the whole grid, which needs no clues. It parses from its name, such as `anti-knight`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridRule(pub(crate) &'static Kind);

impl GridRule {
    /// Every such rule.
    pub fn all() -> impl Iterator<Item = Self> {
        KINDS.iter().filter(|kind| kind.needs_no_clue()).map(|&kind| Self(kind))
    }

    /// The name that the command line uses.
    pub const fn name(self) -> &'static str {
        let Self(kind) = self;
        kind.keyword
    }
}

impl FromStr for GridRule {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let named = Self::all().find(|rule| rule.name().eq_ignore_ascii_case(text));
        named.ok_or(ParseError::expected(
            "a rule that needs no clues, such as diagonal, windoku or anti-knight",
        ))
    }
}
