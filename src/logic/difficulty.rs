//! Sudoku Explainer's scale of difficulty, and Sudoku Exchange's levels on it.

use std::fmt;
use std::ops::RangeInclusive;

use super::technique::Technique;
use crate::grid::{ParseError, by_name};

/// A difficulty, such as 4.2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Difficulty(pub(crate) u8);

impl Difficulty {
    /// That of a finished grid.
    pub(crate) const ZERO: Self = Self(0);
    /// That of a digit which no technique finds: above every proof.
    pub(crate) const SEARCH: Self = Self(130);

    /// The difficulty times ten.
    pub const fn tenths(self) -> u16 {
        self.0 as u16
    }

    /// The difficulty with this many tenths, up to the 130 of a digit that no technique finds.
    pub const fn from_tenths(tenths: u16) -> Option<Self> {
        if tenths <= Self::SEARCH.tenths() { Some(Self(tenths as u8)) } else { None }
    }

    /// The level that this falls in.
    pub const fn level(self) -> Level {
        match self.0 {
            ..15 => Level::Easy,
            15..25 => Level::Medium,
            25..50 => Level::Hard,
            50.. => Level::Diabolical,
        }
    }

    pub(super) const fn plus(self, tenths: usize) -> Self {
        Self(self.0 + tenths as u8)
    }

    /// Adds a tenth for each of 4, 6, 8, 12, 16, 24, ... that the implied candidates, less two,
    /// exceed.
    pub(super) fn with_length(self, implied: usize) -> Self {
        let bounds = (0..24).map(|step| (4 + 2 * (step % 2)) << (step / 2));
        self.plus(bounds.take_while(|&bound| implied > bound + 2).count())
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl std::str::FromStr for Difficulty {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let tenths = text.parse::<f64>().ok().and_then(|value| {
            (0..=Self::SEARCH.0).find(|&tenths| f64::from(tenths) / 10.0 == value)
        });
        tenths.map(Self).ok_or(ParseError::expected("a rating from 0 to 13 in tenths, such as 4.2"))
    }
}

impl serde::Serialize for Difficulty {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(f64::from(self.0) / 10.0)
    }
}

impl<'de> serde::Deserialize<'de> for Difficulty {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        f64::deserialize(deserializer)?.to_string().parse().map_err(serde::de::Error::custom)
    }
}

/// A band of difficulties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Below 1.5.
    Easy,
    /// Below 2.5.
    Medium,
    /// Below 5.0.
    Hard,
    /// From 5.0.
    Diabolical,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Diabolical];

    /// The name that the command line and JSON use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Diabolical => "diabolical",
        }
    }

    /// The difficulties in the level.
    pub(crate) fn difficulties(self) -> RangeInclusive<Difficulty> {
        let mut all = (0..=Difficulty::SEARCH.0)
            .map(Difficulty)
            .filter(|difficulty| difficulty.level() == self);
        all.next().unwrap_or(Difficulty::ZERO)..=all.next_back().unwrap_or(Difficulty::SEARCH)
    }
}

by_name!(Level, "a level: easy, medium, hard or diabolical");

/// How hard a puzzle is: its hardest step, when the easiest one available is always taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Rating {
    /// The difficulty of that step; 0.0 for a finished grid.
    pub difficulty: Difficulty,
    /// Its technique; none for a finished grid.
    pub technique: Option<Technique>,
}

impl Rating {
    /// That of a puzzle which the techniques cannot finish.
    pub const BEYOND_LOGIC: Self =
        Self { difficulty: Difficulty::SEARCH, technique: Some(Technique::Search) };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn length_adds_a_tenth_at_each_bound() {
        let added = [6, 7, 8, 9, 10, 11, 14, 15, 18, 19, 26, 27]
            .map(|implied| Difficulty(0).with_length(implied).0);
        assert_eq!(added, [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6]);
    }
}
