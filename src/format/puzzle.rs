use super::{Format, Original};
use crate::grid::{Digits, Grid};

/// A puzzle as it was read. One that is only digits takes no heap memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    digits: Digits,
    pub(super) line: u64,
    pub(super) format: Format,
    detail: Option<Box<Detail>>,
    pub(super) original: Option<Box<Original>>,
}

/// What some formats say beyond the digits.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Detail {
    grid: Grid,
    givens: Option<Digits>,
}

impl Puzzle {
    /// A puzzle that was made rather than read, and is the `number`th of its run.
    pub const fn made(digits: Digits, number: u64) -> Self {
        Self::plain(digits, number, Format::Line)
    }

    /// Every filled cell, given or entered.
    pub const fn digits(&self) -> &Digits {
        &self.digits
    }

    /// The whole position, with any entries and pencil marks.
    pub fn grid(&self) -> Grid {
        self.detail.as_ref().map_or_else(|| self.digits.into(), |detail| detail.grid.clone())
    }

    /// Whether the position has pencil marks.
    pub fn has_marks(&self) -> bool {
        self.detail.as_ref().is_some_and(|detail| detail.grid.has_marks())
    }

    /// The puzzle as it was set, where the format keeps givens apart from entries.
    pub fn givens(&self) -> Option<&Digits> {
        self.detail.as_ref()?.givens.as_ref()
    }

    /// Takes this as a position that was played from the `set` puzzle, whatever it said of its own
    /// givens.
    pub fn take_givens_from(&mut self, set: &Self) {
        let givens = Some(*set.givens().unwrap_or(&set.digits));
        self.detail = Some(Box::new(Detail { grid: self.grid(), givens }));
    }

    /// The line on which it starts, counted from 1.
    pub const fn line(&self) -> u64 {
        self.line
    }

    /// The format that it came in, or the nearest one that can be written.
    pub const fn format(&self) -> Format {
        self.format
    }

    /// The record's text, fields and stated solution, if the reader was
    /// [keeping](super::Reader::keeping) them.
    pub fn original(&self) -> Option<&Original> {
        self.original.as_deref()
    }

    pub(super) const fn plain(digits: Digits, line: u64, format: Format) -> Self {
        Self { digits, line, format, detail: None, original: None }
    }

    pub(super) fn detailed(grid: Grid, givens: Option<Digits>, line: u64, format: Format) -> Self {
        Self {
            digits: *grid.digits(),
            line,
            format,
            detail: Some(Box::new(Detail { grid, givens })),
            original: None,
        }
    }

    /// A game in progress, whose grid tells its givens from its entries.
    pub(super) fn game(grid: Grid, line: u64) -> Self {
        let givens = grid.digits().only_in(grid.givens());
        Self::detailed(grid, Some(givens), line, Format::Hodoku)
    }

    /// Whether this has the same digits as `other`, wherever and however each was written.
    pub(super) fn is_copy_of(&self, other: &Self) -> bool {
        self.digits == other.digits
    }

    /// Whether this is a full grid that holds every digit of an unfinished `puzzle`.
    pub(super) fn completes(&self, puzzle: &Self) -> bool {
        self.digits.is_full() && !puzzle.digits.is_full() && self.digits.extends(&puzzle.digits)
    }
}
