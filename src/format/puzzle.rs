use super::variant::{Parsed, as_classic};
use super::{Format, Original};
use crate::grid::{CellSet, Digits, Grid};
use crate::picture::Sighting;
use crate::variant::Variant;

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
    origin: Origin,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Origin {
    Text,
    #[cfg_attr(not(feature = "pictures"), allow(dead_code))]
    Picture(Sighting),
    /// A form that says its size and its rules, which may prove to be the classic ones.
    Declared {
        variant: Option<Box<Variant>>,
        caution: Option<&'static str>,
    },
}

impl Puzzle {
    /// A puzzle that was made rather than read, and is the `number`th of its run.
    pub const fn made(digits: Digits, number: u64) -> Self {
        Self::plain(digits, number, Format::Line)
    }

    /// A variant that was made rather than read, and is the `number`th of its run.
    pub fn made_variant(variant: Variant, number: u64) -> Self {
        Self::declared(variant.into(), number, Format::Variant)
    }

    /// The puzzle, if it has another size or other rules than a classic one. Only a reader that is
    /// [told to](super::Reader::with_variants) gives such puzzles, and their `digits` and `grid` are
    /// blank.
    #[inline]
    pub fn variant(&self) -> Option<&Variant> {
        match &self.detail.as_ref()?.origin {
            Origin::Declared { variant, .. } => variant.as_deref(),
            _ => None,
        }
    }

    /// Whether its format said what its size and its rules are.
    pub fn states_its_rules(&self) -> bool {
        self.detail.as_ref().is_some_and(|detail| matches!(detail.origin, Origin::Declared { .. }))
    }

    /// Where it was seen, if it is from a picture.
    #[inline]
    pub fn sighting(&self) -> Option<&Sighting> {
        match &self.detail.as_ref()?.origin {
            Origin::Picture(sighting) => Some(sighting),
            _ => None,
        }
    }

    /// What a person should be told before they trust that this is the whole puzzle, rightly read.
    #[inline]
    pub fn cautions(&self) -> Vec<String> {
        match self.detail.as_ref().map(|detail| &detail.origin) {
            Some(Origin::Picture(sighting)) => sighting.cautions(),
            Some(Origin::Declared { caution: Some(caution), .. }) => vec![(*caution).to_owned()],
            _ => Vec::new(),
        }
    }

    /// Every filled cell, given or entered.
    pub const fn digits(&self) -> &Digits {
        &self.digits
    }

    /// The whole position, with any entries and pencil marks.
    pub fn grid(&self) -> Grid {
        self.detail.as_ref().map_or_else(|| self.digits.into(), |detail| detail.grid.clone())
    }

    /// The givens of [`Self::grid`], without the work of its candidates.
    pub(crate) fn given_cells(&self) -> CellSet {
        self.detail.as_ref().map_or_else(|| self.digits.filled(), |detail| detail.grid.givens())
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
        let (grid, mut origin) =
            (self.grid(), self.detail.take().map_or(Origin::Text, |own| own.origin));
        // A position that is typed as a plain grid is played under the rules of its puzzle.
        let played = match &origin {
            Origin::Declared { variant: Some(own), .. } => Some((**own).clone()),
            _ => set.variant().map(|_| Variant::from(&grid)),
        };
        if let Some(played) = played {
            let set = set.variant().cloned().unwrap_or_else(|| Variant::from(&set.grid()));
            let entries = played.values.filled() - set.givens().filled();
            let rules =
                if played.is_plain() && set.size() == played.size() { set } else { played.clone() };
            let variant = Variant { values: played.values, entries, ..rules };
            origin = Origin::Declared { variant: Some(Box::new(variant)), caution: None };
        }
        self.detail = Some(Box::new(Detail { grid, givens, origin }));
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
            detail: Some(Box::new(Detail { grid, givens, origin: Origin::Text })),
            original: None,
        }
    }

    fn with_origin(
        grid: Grid,
        givens: Option<Digits>,
        line: u64,
        format: Format,
        origin: Origin,
    ) -> Self {
        let digits = *grid.digits();
        Self {
            detail: Some(Box::new(Detail { grid, givens, origin })),
            ..Self::plain(digits, line, format)
        }
    }

    /// The `number`th grid of a picture.
    #[cfg(feature = "pictures")]
    pub(super) fn seen(reading: crate::picture::Reading, number: u64) -> Self {
        let grid = Grid::new(reading.digits, reading.givens.unwrap_or(reading.digits).filled());
        Self::with_origin(
            grid,
            reading.givens,
            number,
            Format::Line,
            Origin::Picture(reading.sighting),
        )
    }

    pub(super) fn declared(
        Parsed { variant, has_drawings, has_prose }: Parsed,
        line: u64,
        format: Format,
    ) -> Self {
        let caution = match (has_drawings, has_prose) {
            (true, _) => Some(
                "the puzzle has drawings that are no rule in its file; any rule that they stand for was not used",
            ),
            (_, true) => {
                Some("the puzzle has rules in words, which were not read; only its clues were used")
            }
            _ => None,
        };
        let (classic, has_entries) = (as_classic(&variant), !variant.entries.is_empty());
        let origin =
            Origin::Declared { variant: classic.is_none().then(|| Box::new(variant)), caution };
        let (grid, givens) = classic.unwrap_or((Digits::EMPTY.into(), Digits::EMPTY));
        Self::with_origin(grid, has_entries.then_some(givens), line, format, origin)
    }

    /// The same record with another puzzle in it.
    pub(super) fn with_variant(mut self, variant: Variant) -> Self {
        let (line, format) = (self.line, self.format);
        let caution = match self.detail.take().map(|detail| detail.origin) {
            Some(Origin::Declared { caution, .. }) => caution,
            Some(Origin::Picture(_)) => Some(
                "the digits were read from a picture, and are not checked under these rules; compare them",
            ),
            _ => None,
        };
        let origin = Origin::Declared { variant: Some(Box::new(variant)), caution };
        Self {
            original: self.original,
            ..Self::with_origin(Digits::EMPTY.into(), None, line, format, origin)
        }
    }

    /// A game in progress, whose grid tells its givens from its entries.
    pub(super) fn game(grid: Grid, line: u64) -> Self {
        let givens = grid.digits().only_in(grid.givens());
        Self::detailed(grid, Some(givens), line, Format::Hodoku)
    }

    /// Whether this has the same digits as `other`, wherever and however each was written.
    pub(super) fn is_copy_of(&self, other: &Self) -> bool {
        self.digits == other.digits && self.variant() == other.variant()
    }

    /// Whether this is a full grid that holds every digit of an unfinished `puzzle`.
    pub(super) fn completes(&self, puzzle: &Self) -> bool {
        self.digits.is_full() && !puzzle.digits.is_full() && self.digits.extends(&puzzle.digits)
    }
}
