use super::Format;
use super::symbol::Value;
use crate::grid::{Cell, CellSet, DigitSet, Digits, Grid};

/// A puzzle as it was read. One that is only digits takes no heap memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    digits: Digits,
    pub(super) line: u64,
    pub(super) format: Format,
    detail: Option<Box<Detail>>,
}

/// What some formats say beyond the digits.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Detail {
    grid: Grid,
    givens: Option<Digits>,
}

impl Puzzle {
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

    /// The line on which it starts, counted from 1.
    pub const fn line(&self) -> u64 {
        self.line
    }

    /// The format that it came in, or the nearest one that can be written.
    pub const fn format(&self) -> Format {
        self.format
    }

    pub(super) const fn plain(digits: Digits, line: u64, format: Format) -> Self {
        Self { digits, line, format, detail: None }
    }

    pub(super) fn detailed(grid: Grid, givens: Option<Digits>, line: u64, format: Format) -> Self {
        Self { digits: *grid.digits(), line, format, detail: Some(Box::new(Detail { grid, givens })) }
    }

    /// The puzzle with these 81 values, in reading order.
    pub(super) fn from_values(values: impl Iterator<Item = Value> + Clone, line: u64, format: Format) -> Self {
        let cells = Cell::all().zip(values);
        let mut digits = Digits::EMPTY;
        cells.clone().for_each(|(cell, value)| digits.set(cell, value.digit()));
        let mut marks = cells.filter_map(|(cell, value)| Some((cell, value.marks()?))).peekable();
        if marks.peek().is_none() {
            return Self::plain(digits, line, format);
        }
        let mut grid = Grid::new(digits, CellSet::ALL);
        marks.for_each(|(cell, kept)| grid.eliminate(cell, DigitSet::ALL - kept));
        Self::detailed(grid, None, line, format)
    }
}
