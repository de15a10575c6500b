//! What a caller can ask of a reader.

use crate::grid::by_name;

/// A way of laying out puzzles. `docs/formats.md` has the rules of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// A puzzle a line, with notes beside it.
    Lines,
    /// A header and records, as CSV has them.
    Table,
    /// JSON values, or JSON Lines.
    Json,
    /// Nine rows: plain, framed or a spreadsheet's.
    Grid,
    /// A literal in brackets or in tags.
    Code,
    /// A list of row, column and digit.
    Cells,
    /// Another program's save or link.
    Game,
}

by_name!(Dialect, "a dialect, such as lines or table");

impl Dialect {
    /// Every dialect.
    pub const ALL: &[Self] =
        &[Self::Lines, Self::Table, Self::Json, Self::Grid, Self::Code, Self::Cells, Self::Game];

    /// The name that the command line uses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Table => "table",
            Self::Json => "json",
            Self::Grid => "grid",
            Self::Code => "code",
            Self::Cells => "cells",
            Self::Game => "game",
        }
    }
}

/// How much of each record a reader keeps. Each costs more than the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Keep {
    /// The puzzle alone.
    #[default]
    Puzzle,
    /// Also the [`Original`](super::Original) of a record that has fields or states a solution.
    Fields,
    /// The `Original` of every record that has text of its own.
    Text,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    /// The only dialect to read, in place of recognition.
    pub dialect: Option<Dialect>,
    /// The name of the puzzle's column or member.
    pub column: Option<String>,
    /// The name of the column or member that states the solution.
    pub solution_column: Option<String>,
    /// Whether each line is a record, whatever it holds.
    pub by_line: bool,
    /// Whether each record is an answer, of which the last grid counts.
    pub of_answers: bool,
    /// How many fields of other texts this text lies within.
    pub depth: u8,
    /// The shape of any plain grid, and the rules to add to every puzzle.
    pub shape: Option<crate::variant::Shape>,
    pub rules: Vec<crate::variant::GridRule>,
    /// Whether to go by what was read, where a text may have a rule that was not.
    pub as_read: bool,
    /// Whether puzzles are given with their doubts, for the caller to settle.
    pub leaves_doubts: bool,
    pub keep: Keep,
    pub lists_skipped: bool,
    /// Whether a person is typing, so that a grid ends at its ninth row.
    pub interactive: bool,
}
