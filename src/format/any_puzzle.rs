//! A puzzle as it was read, in the form of the core that takes it.

use std::borrow::Cow;

use super::error::{Cause, ReadError};
use super::{Format, Original};
use crate::grid::{CellSet, Digits, Grid};
use crate::picture::Sighting;
use crate::variant::{Symbols, Values, Variant};

/// A puzzle of any size and rules, as it was read. One that is only 81 digits takes no heap memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnyPuzzle {
    body: Body,
    pub(super) line: u64,
    pub(super) format: Format,
    pub(super) original: Option<Box<Original>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Body {
    /// The text had only the cells of a 9x9 grid.
    Bare(Classic),
    Whole(Box<Whole>),
}

/// A position for the classic core.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Classic {
    digits: Digits,
    play: Option<Box<Play>>,
}

/// What some formats say beyond the digits.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Play {
    grid: Grid,
    givens: Option<Digits>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Whole {
    position: Variant,
    /// The same position for the classic core, if that can take it.
    classic: Option<Classic>,
    origin: Origin,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Origin {
    /// A form that says its size and its rules, and its text if that is one line.
    Stated(Option<String>),
    /// A plain grid, whose size is only what its number of cells suggests.
    Unstated(Layout),
    #[cfg_attr(not(feature = "pictures"), allow(dead_code))]
    Picture(Sighting),
}

/// How a plain grid's cells were set out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    Line,
    Rows,
}

impl Classic {
    fn new(grid: Grid, givens: Option<Digits>) -> Self {
        Self { digits: *grid.digits(), play: Some(Box::new(Play { grid, givens })) }
    }

    /// Every filled cell, given or entered.
    pub const fn digits(&self) -> &Digits {
        &self.digits
    }

    /// The whole position, with any entries and pencil marks.
    pub fn grid(&self) -> Grid {
        self.play.as_ref().map_or_else(|| self.digits.into(), |play| play.grid.clone())
    }

    /// The givens of [`Self::grid`], without the work of its candidates.
    fn given_cells(&self) -> CellSet {
        self.play.as_ref().map_or_else(|| self.digits.filled(), |play| play.grid.givens())
    }

    /// Whether the position has pencil marks.
    pub fn has_marks(&self) -> bool {
        self.play.as_ref().is_some_and(|play| play.grid.has_marks())
    }

    /// The puzzle as it was set, where the format keeps givens apart from entries.
    pub fn givens(&self) -> Option<&Digits> {
        self.play.as_ref()?.givens.as_ref()
    }
}

impl AnyPuzzle {
    /// The position for the classic core, if the puzzle has the classic size and rules.
    #[inline]
    pub fn classic(&self) -> Option<&Classic> {
        match &self.body {
            Body::Bare(classic) => Some(classic),
            Body::Whole(whole) => whole.classic.as_ref(),
        }
    }

    /// The position, whatever its size and rules.
    pub fn position(&self) -> Cow<'_, Variant> {
        match &self.body {
            Body::Bare(classic) => Cow::Owned(Variant::from(&classic.grid())),
            Body::Whole(whole) => Cow::Borrowed(&whole.position),
        }
    }

    /// Every filled cell, given or entered.
    #[inline]
    pub fn values(&self) -> Values {
        match &self.body {
            Body::Bare(classic) => classic.digits().into(),
            Body::Whole(whole) => whole.position.values.clone(),
        }
    }

    /// The number of rows, of columns and of digits.
    #[inline]
    pub fn size(&self) -> usize {
        self.whole().map_or(9, |whole| whole.position.size())
    }

    /// The symbols in which it writes its digits.
    #[inline]
    pub fn symbols(&self) -> Symbols {
        self.whole().map_or_else(Symbols::default, |whole| whole.position.symbols)
    }

    /// The puzzle as it was set, where the format keeps givens apart from entries.
    #[inline]
    pub fn givens(&self) -> Option<Values> {
        match self.classic() {
            Some(classic) => classic.givens().map(Values::from),
            None => {
                let position = self.position();
                let was_played = position.set_as.is_some() || !position.entries.is_empty();
                was_played.then(|| position.as_set().values)
            }
        }
    }

    /// Whether its candidates rule out more than its digits do.
    #[inline]
    pub fn has_marks(&self) -> bool {
        match self.classic() {
            Some(classic) => classic.has_marks(),
            None => !self.position().pencilling.candidates.is_empty(),
        }
    }

    /// The same puzzle with other cells filled. Those that were not givens are entries.
    pub fn with_values(&self, values: &Values) -> Self {
        match (&self.body, values.digits()) {
            (Body::Bare(classic), Some(digits)) => {
                self.at_grid(Grid::new(digits, classic.given_cells()))
            }
            _ => self.at(self.position().with_values(values.clone())),
        }
    }

    /// Another position, which is written as this one would be.
    pub fn at(&self, position: Variant) -> Self {
        let origin = match self.whole().map(|whole| &whole.origin) {
            Some(&Origin::Unstated(layout)) => Origin::Unstated(layout),
            _ => Origin::Stated(None),
        };
        Self {
            body: Whole::body(position, origin),
            line: self.line,
            format: self.format,
            original: None,
        }
    }

    /// Another classic position, which is written as this one would be.
    pub fn at_grid(&self, grid: Grid) -> Self {
        Self::detailed(grid, None, self.line, self.format)
    }

    /// Whether no cell is blank.
    pub fn is_full(&self) -> bool {
        match &self.body {
            Body::Bare(classic) => classic.digits.is_full(),
            Body::Whole(whole) => whole.position.values.is_full(),
        }
    }

    #[inline]
    fn whole(&self) -> Option<&Whole> {
        match &self.body {
            Body::Bare(_) => None,
            Body::Whole(whole) => Some(whole),
        }
    }

    /// Whether its text had only the cells of a 9x9 grid.
    #[inline]
    pub fn is_bare(&self) -> bool {
        self.whole().is_none()
    }

    /// Whether its format said what its size and its rules are.
    pub fn states_its_rules(&self) -> bool {
        self.whole().is_some_and(|whole| matches!(whole.origin, Origin::Stated(_)))
    }

    /// Where it was seen, if it is from a picture.
    #[inline]
    pub fn sighting(&self) -> Option<&Sighting> {
        match &self.whole()?.origin {
            Origin::Picture(sighting) => Some(sighting),
            _ => None,
        }
    }

    /// The link or the string that it came as, if that is one line.
    pub fn as_written(&self) -> Option<&str> {
        match &self.whole()?.origin {
            Origin::Stated(text) => text.as_deref(),
            _ => None,
        }
    }

    /// Takes this as a position that was played from the `set` puzzle, whatever it said of its own
    /// givens. A position that is typed as a plain grid is played under the rules of its puzzle.
    pub fn take_givens_from(&mut self, set: &Self) {
        if let (Some(played), Some(set)) = (self.classic(), set.classic()) {
            let classic = Classic::new(played.grid(), Some(*set.givens().unwrap_or(&set.digits)));
            match &mut self.body {
                Body::Bare(bare) => *bare = classic,
                Body::Whole(whole) => whole.classic = Some(classic),
            }
            return;
        }

        let mut position = self.position().into_owned();
        let set = set.position();
        if set.size() == position.size() {
            if position.is_plain() {
                position.shape = set.shape.clone();
                position.rules = set.rules.clone();
                position.doubt = set.doubt.clone();
            }
            position.entries = position.values.filled() - set.givens().filled();
            position.set_as = Some(set.givens());
        }

        self.set_position(position);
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

    /// A classic puzzle that was made rather than read, and is the `number`th of its run.
    pub const fn made(digits: Digits, number: u64) -> Self {
        Self::plain(digits, number, Format::Line)
    }

    pub(super) const fn plain(digits: Digits, line: u64, format: Format) -> Self {
        Self { body: Body::Bare(Classic { digits, play: None }), line, format, original: None }
    }

    pub(super) fn detailed(grid: Grid, givens: Option<Digits>, line: u64, format: Format) -> Self {
        Self { body: Body::Bare(Classic::new(grid, givens)), line, format, original: None }
    }

    /// A game in progress, whose grid tells its givens from its entries.
    pub(super) fn game(grid: Grid, line: u64) -> Self {
        let givens = grid.digits().only_in(grid.givens());
        Self::detailed(grid, Some(givens), line, Format::Hodoku)
    }

    /// A position that was made, or read from a form that states its rules.
    pub fn stated(position: Variant, line: u64, format: Format) -> Self {
        Self { body: Whole::body(position, Origin::Stated(None)), line, format, original: None }
    }

    pub(super) fn of_unstated_size(
        grid: Variant,
        layout: Layout,
        line: u64,
        format: Format,
    ) -> Self {
        Self { body: Whole::body(grid, Origin::Unstated(layout)), line, format, original: None }
    }

    /// The `number`th grid of a picture.
    #[cfg(feature = "pictures")]
    pub(super) fn seen(reading: crate::picture::Reading, number: u64) -> Self {
        let format = if reading.position.is_plain() { Format::Line } else { Format::Variant };
        let body = Whole::body(reading.position, Origin::Picture(reading.sighting));
        Self { body, line: number, format, original: None }
    }

    /// Keeps the text that it came as, if that is one line.
    pub(super) fn written_as(mut self, text: Option<&[u8]>) -> Self {
        let line =
            text.map(<[u8]>::trim_ascii).filter(|text| !text.iter().any(u8::is_ascii_control));
        if let Body::Whole(whole) = &mut self.body {
            whole.origin =
                Origin::Stated(line.map(|line| String::from_utf8_lossy(line).into_owned()));
        }
        self
    }

    /// Puts another position in the record.
    pub(super) fn set_position(&mut self, position: Variant) {
        let origin = match self.whole() {
            Some(whole) if whole.position.rules == position.rules => whole.origin.clone(),
            Some(Whole { origin: picture @ Origin::Picture(_), .. }) => picture.clone(),
            _ => Origin::Stated(None),
        };
        let givens = self.classic().and_then(Classic::givens).copied();
        self.body = Whole::body(position, origin);
        if let Body::Whole(whole) = &mut self.body
            && let Some(play) = whole.classic.as_mut().and_then(|classic| classic.play.as_mut())
        {
            play.givens = givens.or(play.givens);
        }
    }

    /// The error that takes its place.
    pub(super) fn into_error(self, cause: Cause) -> ReadError {
        let mut error = cause.on_line(self.line).in_format(self.format);
        *error.original_mut() = self.original;
        error
    }

    /// Whether it is a plain grid that is not 9x9, and so has only been taken to be of its size.
    pub(super) fn is_of_unstated_size(&self) -> bool {
        self.whole().is_some_and(|whole| matches!(whole.origin, Origin::Unstated(_)))
    }

    /// Whether it could not well be what is left of a damaged 9x9 grid, or some other numbers.
    pub(super) fn shows_its_size(&self) -> bool {
        let Some(Whole { position: grid, origin: Origin::Unstated(layout), .. }) = self.whole()
        else {
            return true;
        };
        if grid.shape.box_sides.is_none() {
            return false;
        }

        if *layout == Layout::Rows {
            return grid.size() < 8 || grid.is_convincing();
        }

        // A cut 9x9 line almost never has just one solution, unless it is in canonical form. That starts
        // with blanks, and like any 9x9 grid repeats no digit in a row of nine.
        let line = grid.values.as_slice();
        let has_repeat = |row: &[u8]| {
            (1..row.len()).any(|place| row[place] != 0 && row[..place].contains(&row[place]))
        };
        let may_be_canonical = line.starts_with(&[0; 4]) && !line.chunks(9).any(has_repeat);
        grid.is_convincing() && (grid.size() > 9 || !may_be_canonical && grid.count(2) == 1)
    }

    /// Whether this has the same digits and rules as `other`, wherever and however each was written.
    pub(super) fn is_copy_of(&self, other: &Self) -> bool {
        let has_same_rules = || {
            let one = self.position();
            let other = other.position();
            one.rules == other.rules && one.shape == other.shape
        };
        self.values() == other.values() && (self.is_bare() && other.is_bare() || has_same_rules())
    }

    /// Whether this is a full grid that holds every digit of an unfinished `puzzle`.
    pub(super) fn completes(&self, puzzle: &Self) -> bool {
        self.is_full() && !puzzle.is_full() && self.values().extends(&puzzle.values())
    }
}

impl Whole {
    fn body(position: Variant, origin: Origin) -> Body {
        let classic = position.grid().map(|grid| {
            let givens = grid.digits().only_in(grid.givens());
            Classic::new(grid, (!position.entries.is_empty()).then_some(givens))
        });
        Body::Whole(Box::new(Self { position, classic, origin }))
    }
}
