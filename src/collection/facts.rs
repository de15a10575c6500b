//! The table of facts about a puzzle. Annotating, filtering and summing up all go by it.

use std::cmp::Reverse;
use std::fmt;

use super::profile::Profile;
use crate::engine::{self, Reason, Timeout};
use crate::format::AnyPuzzle;
use crate::grid::{Order, Symmetry, by_name};
use crate::logic::{Difficulty, Level, Technique};
use crate::search::HowMany;
use crate::variant::Values;

/// Something that can be worked out about a puzzle. It displays as its name.
#[derive(Clone, Copy)]
pub struct Fact {
    name: &'static str,
    pub(super) work: Work,
    value: fn(&Profile) -> Option<Value>,
}

/// What a fact takes, cheapest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Work {
    Glance,
    Search,
    SearchForEachClue,
    SomeLogic,
    Logic,
}

macro_rules! facts {
    ($($(#[$doc:meta])* $fact:ident = $name:literal, $work:ident, $value:expr;)*) => {
        impl Fact {
            $($(#[$doc])* pub const $fact: Self = Self { name: $name, work: Work::$work, value: $value };)*

            /// Every fact.
            pub const ALL: &[Self] = &[$(Self::$fact),*];
        }
    };
}

facts! {
    /// The number of filled cells.
    CLUES = "clues", Glance, |it| Some(it.puzzle.values().count().into());
    /// Whether there is no solution, one or many.
    SOLUTIONS = "solutions", Search, |it| Some(it.found()?.how_many.into());
    /// The only solution.
    SOLUTION = "solution", Search, |it| it.solution().cloned().map(Value::from);
    /// The difficulty of the hardest step.
    RATING = "rating", Logic, |it| it.rating()?.difficulty.map(Value::from);
    /// The difficulty of the hardest step up to the first digit.
    PEARL = "pearl", Logic, |it| Some(it.opening()?.pearl.into());
    /// The difficulty of the first step.
    DIAMOND = "diamond", Logic, |it| Some(it.opening()?.diamond.into());
    /// The level of the rating.
    LEVEL = "level", SomeLogic, |it| it.level().map(Value::from);
    /// The technique of the hardest step.
    TECHNIQUE = "technique", Logic, |it| it.rating()?.technique.map(Value::from);
    /// Whether every clue is needed for one solution.
    MINIMAL = "minimal", SearchForEachClue, |it| it.is_minimal().map(Value::from);
    /// The symmetry of the filled cells.
    SYMMETRY = "symmetry", Glance, |it| Some(it.puzzle.values().symmetry().into());
    /// The minlex form.
    CANONICAL = "canonical", Glance, |it| Some(Values::from(&engine::canonical(it.puzzle)?).into());
}

impl Fact {
    /// The name that the command line, CSV and JSON use.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// Whether one puzzle can take seconds, so that batches should start small.
    pub fn can_be_slow(self) -> bool {
        self.work == Work::Logic
    }

    pub(super) fn of_each(self, profiles: &[&Profile]) -> Vec<Value> {
        match self.work {
            Work::Glance => {}
            Work::SearchForEachClue => Profile::try_all_clues(profiles),
            Work::Search | Work::SomeLogic | Work::Logic => Profile::solve_all(profiles),
        }
        profiles.iter().map(|profile| (self.value)(profile).unwrap_or(Value::Unknown)).collect()
    }
}

impl PartialEq for Fact {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Fact {}

by_name!(Fact, "a fact, such as clues or rating");

impl fmt::Debug for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

macro_rules! values {
    ($($(#[$doc:meta])* $variant:ident($type:ty),)*) => {
        /// The value of a fact. It displays as it stands in a table.
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
        #[serde(untagged)]
        #[non_exhaustive]
        pub enum Value {
            /// The puzzle has no such thing, as one with two solutions has no rating. It displays
            /// as nothing.
            Unknown,
            $($(#[$doc])* $variant($type),)*
        }

        $(impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        })*

        impl fmt::Display for Value {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    Self::Unknown => Ok(()),
                    $(Self::$variant(value) => value.fmt(f),)*
                }
            }
        }
    };
}

values! {
    /// A number of things.
    Count(usize),
    /// True or false.
    Flag(bool),
    /// A number of solutions.
    Solutions(HowMany),
    /// A rating.
    Difficulty(Difficulty),
    /// A level.
    Level(Level),
    /// A technique or a rule.
    Technique(Reason),
    /// A symmetry.
    Symmetry(Symmetry),
    /// A grid.
    Grid(Values),
}

impl From<Technique> for Value {
    fn from(technique: Technique) -> Self {
        Reason::Technique(technique).into()
    }
}

/// A row for each puzzle, with the value of each fact. Only what those need is worked out.
pub fn facts<'a, P: AsRef<AnyPuzzle> + 'a>(
    puzzles: impl IntoIterator<Item = &'a P>,
    facts: &[Fact],
) -> Vec<Vec<Value>> {
    let survey = Survey { facts: facts.to_vec(), timeout: None };
    survey.of(puzzles.into_iter().map(P::as_ref)).into_iter().map(|row| row.value).collect()
}

/// A result for one puzzle, and whether a timeout left something that it needed unknown.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timed<T> {
    /// The result, such as it is.
    pub value: T,
    /// Whether some work was given up.
    pub is_cut_short: bool,
}

/// Some facts to find of each puzzle, and how long that may take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survey {
    /// The facts, in order.
    pub facts: Vec<Fact>,
    /// A fact that takes longer than this is unknown.
    pub timeout: Timeout,
}

impl Survey {
    /// A row for each puzzle, with the value of each fact.
    pub fn of<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a AnyPuzzle>,
    ) -> Vec<Timed<Vec<Value>>> {
        let profiles: Vec<Profile> =
            puzzles.into_iter().map(|puzzle| Profile::new(puzzle, self.timeout)).collect();
        let profiles: Vec<&Profile> = profiles.iter().collect();
        let mut rows = vec![vec![Value::Unknown; self.facts.len()]; profiles.len()];

        // The dearest come first, since a rating gives its level for nothing.
        let mut columns: Vec<usize> = (0..self.facts.len()).collect();
        columns.order_by_key(|&column| Reverse(self.facts[column].work));
        for column in columns {
            for (row, value) in rows.iter_mut().zip(self.facts[column].of_each(&profiles)) {
                row[column] = value;
            }
        }
        profiles.iter().zip(rows).map(|(profile, row)| profile.timed(row)).collect()
    }
}
