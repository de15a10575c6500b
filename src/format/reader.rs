use std::fmt;
use std::io::{self, Read};
use std::marker::PhantomData;
use std::panic::AssertUnwindSafe;

use super::error::{Cause, ReadError};
use super::options::{Dialect, Keep, Options};
use super::read::{Parser, Pending, Skipped, Window};
use super::unpack::{self, Bytes, Content, Contents, Part, Parts};
use super::{AnyPuzzle, Format, Original, Puzzle, Record};
use crate::variant::{GridRule, Rule, Size, Variant};

/// The puzzles of an input, in order, in whatever dialects it holds them. The input may be text, or
/// gzip, a zip archive, a workbook, a picture or a PDF.
///
/// A bad puzzle is an error in its place, and reading goes on. An input with no puzzle gives one
/// error. Every line that says anything is in a record, in an error, or
/// [skipped](Self::listing_skipped). Memory does not grow with the input, unless it is a workbook.
///
/// It gives classic puzzles, and an error for any other, unless it is told to take
/// [those too](Self::with_variants).
pub struct Reader<R, P = Puzzle> {
    options: Options,
    /// The input, until its first bytes have been looked at.
    unopened: Option<R>,
    /// The files of an archive that are still to come, and the name of the one in hand.
    parts: Option<(AssertUnwindSafe<Parts>, String)>,
    window: AssertUnwindSafe<Window<Bytes<R>>>,
    parser: Parser,
    /// Whether the text in hand has been read to its end.
    is_between_texts: bool,
    has_records: bool,
    /// The size of the last plain grid that was not 9x9.
    last_size: Option<usize>,
    gives: PhantomData<P>,
}

impl<R: Read> Reader<R> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        Self {
            options: Options::default(),
            unopened: Some(source),
            parts: None,
            window: AssertUnwindSafe(Window::new(Bytes::Inner(Box::new(io::empty())))),
            parser: Parser::default(),
            is_between_texts: true,
            has_records: false,
            last_size: None,
            gives: PhantomData,
        }
    }

    /// Takes puzzles of other sizes and rules too.
    pub fn with_variants(self) -> Reader<R, AnyPuzzle> {
        let Self {
            options,
            unopened,
            parts,
            window,
            parser,
            is_between_texts,
            has_records,
            last_size,
            ..
        } = self;
        Reader {
            options,
            unopened,
            parts,
            window,
            parser,
            is_between_texts,
            has_records,
            last_size,
            gives: PhantomData,
        }
    }
}

impl<R: Read, P> Reader<R, P> {
    /// Takes a grid as whole at its ninth row, without waiting to see a tenth: for a person who is
    /// typing.
    pub fn interactive(mut self) -> Self {
        self.options.interactive = true;
        self
    }

    /// Reads this dialect alone, in place of recognising one.
    pub fn in_dialect(mut self, dialect: Dialect) -> Self {
        self.options.dialect = Some(dialect);
        self
    }

    /// Takes the puzzle from the column of a table, or the member of a JSON object, that has this
    /// name. Names between dots, as in `data.puzzle`, are a path through nested members.
    pub fn with_column(mut self, name: impl Into<String>) -> Self {
        self.options.column = Some(name.into());
        self
    }

    /// Takes the stated solution from the column or member that has this name, whatever it holds.
    pub fn with_solution_column(mut self, name: impl Into<String>) -> Self {
        self.options.solution_column = Some(name.into());
        self
    }

    /// Takes each line as one record, so that an empty line or a remark is an error in its place.
    pub fn by_line(mut self) -> Self {
        self.options.by_line = true;
        self
    }

    /// Takes each field that is read, or each line, as an answer: whatever reasoning and markup it
    /// has, its grid is the last full one, or else the last.
    pub fn of_answers(mut self) -> Self {
        self.options.of_answers = true;
        self
    }

    /// Takes every plain grid to have this size.
    pub fn of_size(mut self, size: Size) -> Self {
        self.options.shape = Some(size.0);
        self
    }

    /// Adds a rule to every puzzle.
    pub fn with_rule(mut self, rule: GridRule) -> Self {
        self.options.rules.push(rule);
        self
    }

    /// Goes by what was read, where a source has or may have a rule that was not. Without this, such a
    /// puzzle is an error, unless its one solution shows that nothing is missing.
    pub fn as_read(mut self) -> Self {
        self.options.as_read = true;
        self
    }

    /// Leaves it to the caller to [confirm](AnyPuzzle::confirm) each puzzle, as on another thread.
    pub fn leaving_doubts(mut self) -> Self {
        self.options.leaves_doubts = true;
        self
    }

    /// Keeps this much of each record, for [`AnyPuzzle::original`] and [`ReadError::original`].
    pub fn keeping(mut self, keep: Keep) -> Self {
        self.options.keep = keep;
        self
    }

    /// Keeps the lines that are in no record, such as titles and comments, for
    /// [`take_skipped`](Self::take_skipped).
    pub fn listing_skipped(mut self) -> Self {
        self.options.lists_skipped = true;
        self
    }

    /// The lines skipped since the last call.
    pub fn take_skipped(&mut self) -> Vec<Skipped> {
        std::mem::take(&mut self.parser.remarks.skipped)
    }

    /// Whether any line so far has been skipped.
    pub const fn has_skipped(&self) -> bool {
        self.parser.remarks.has_skipped
    }

    /// Whether any record so far has held more than its grid: notes, fields or a solution.
    pub const fn has_notes(&self) -> bool {
        self.parser.remarks.has_notes
    }

    /// The next record, if it can be had without waiting for more input.
    #[inline(always)]
    pub fn next_ready(&mut self) -> Option<Record> {
        match self.next_expected() {
            Some(puzzle) => Some(Ok(puzzle)),
            None => self.next_parsed(),
        }
    }

    /// The next record, if it has arrived and is a classic puzzle on a line like the one before. A loop
    /// over these is the quickest way through a collection.
    #[inline(always)]
    pub fn next_expected(&mut self) -> Option<AnyPuzzle> {
        let (number, line) = self.window.take_line(self.parser.expected_line()?)?;
        let mut puzzle = AnyPuzzle::plain(line.digits, number, Format::Line);
        if self.options.keep == Keep::Text {
            puzzle.original = Some(Original::of_line(line.cells, line.crlf));
        }
        Some(puzzle)
    }

    #[inline(always)]
    fn next_record(&mut self) -> Option<Record> {
        loop {
            match self.next_ready() {
                None if !self.is_between_texts => self.window.fill(),
                None if self.open_next() => {}
                record => return record,
            }
        }
    }

    #[inline(never)]
    fn next_parsed(&mut self) -> Option<Record> {
        while self.parser.ready.is_empty() && !self.is_between_texts {
            let mut cursor = self.window.cursor();
            if self.parser.has_given_up || cursor.is_at_end().ok()? {
                self.parser.finish(self.window.take_failure());
                self.is_between_texts = true;
                break;
            }
            if let Err(Pending) = self.parser.step(&mut cursor, &self.options) {
                return None;
            }
            let place = cursor.place();
            self.window.move_to(place);
        }

        let is_classic = self.parser.ready.front()?.as_ref().is_ok_and(|puzzle| puzzle.is_bare());
        self.has_records = true;
        if is_classic && self.options.shape.is_none() && self.options.rules.is_empty() {
            return self.parser.ready.pop_front();
        }

        match (self.parser.ready.pop_front()?.and_then(|puzzle| self.admit(puzzle)), &self.parts) {
            (Err(error), Some((_, name))) if !name.is_empty() => Some(Err(error.in_part(name))),
            (record, _) => Some(record),
        }
    }

    /// Gives a puzzle the rules that were asked for, and refuses one that may lack a rule.
    fn admit(&mut self, mut puzzle: AnyPuzzle) -> Record {
        if let Err(cause) = self.settle_size(&mut puzzle).and_then(|()| self.add_rules(&mut puzzle))
        {
            return Err(puzzle.into_error(cause));
        }

        if self.options.as_read {
            puzzle.drop_doubts();
            return Ok(puzzle);
        }
        if let Some(drawn) = puzzle.sighting().and_then(|sighting| sighting.unread) {
            return Err(puzzle.into_error(Cause::Drawn(drawn)));
        }
        if self.options.leaves_doubts { Ok(puzzle) } else { puzzle.confirm(None) }
    }

    /// A plain grid must be of the size that was told. If none was, it must show its size or have that of
    /// the grid before it, so that a damaged 9x9 puzzle stays an error.
    fn settle_size(&mut self, puzzle: &mut AnyPuzzle) -> Result<(), Cause> {
        let size = puzzle.size();
        match &self.options.shape {
            _ if puzzle.states_its_rules() => {}
            Some(told) if usize::from(told.size) != size => {
                return Err(Cause::Variant(format!(
                    "this is a {size}x{size} grid, and the size was given as {}",
                    told.size
                )));
            }
            _ if !puzzle.is_of_unstated_size() => {}
            Some(told) => puzzle
                .set_position(Variant { shape: told.clone(), ..puzzle.position().into_owned() }),
            None if self.last_size == Some(size) || puzzle.shows_its_size() => {
                self.last_size = Some(size)
            }
            None => return Err(Cause::OtherSize(size)),
        }

        Ok(())
    }

    fn add_rules(&self, puzzle: &mut AnyPuzzle) -> Result<(), Cause> {
        if self.options.rules.is_empty() {
            return Ok(());
        }
        let mut position = puzzle.position().into_owned();
        for added in &self.options.rules {
            let rule = Rule::new(added.0, Vec::new(), Vec::new(), &position.shape)
                .map_err(Cause::Variant)?;
            if !position.rules.contains(&rule) {
                position.rules.push(rule);
            }
        }
        puzzle.set_position(position);
        Ok(())
    }

    /// Goes on to the input's next text, and returns whether there is anything more to give.
    fn open_next(&mut self) -> bool {
        let next = match self.unopened.take().map(unpack::open) {
            Some(Ok(Contents::Text(bytes))) => Ok(bytes),
            Some(Ok(Contents::Parts(parts))) => {
                self.parts = Some((AssertUnwindSafe(parts), String::new()));
                self.parser.remarks.has_notes = true;
                return true;
            }
            Some(Err(cause)) => Err(cause),
            None => match self
                .parts
                .as_mut()
                .and_then(|(parts, part_name)| Some((parts.next()?, part_name)))
            {
                Some((Part { name, content }, part_name)) => {
                    *part_name = name;
                    match content {
                        Ok(Content::Text(bytes)) => Ok(Bytes::Inner(bytes)),
                        Ok(Content::Seen(puzzle)) => {
                            self.parser.remarks.has_notes = true;
                            self.parser.ready.push_back(Ok(*puzzle));
                            return true;
                        }
                        Err(cause) => Err(cause),
                    }
                }
                None if self.has_records => return false,
                None => {
                    self.parts = None;
                    Err(Cause::NoPuzzle)
                }
            },
        };

        let remarks = std::mem::take(&mut self.parser.remarks);
        self.parser = Parser::default();
        self.parser.remarks = remarks;
        match next.map_err(Cause::anywhere) {
            Ok(bytes) => (*self.window, self.is_between_texts) = (Window::new(bytes), false),
            Err(error) => self.parser.finish(Some(error)),
        }

        true
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Puzzle, ReadError>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_record()?.and_then(Puzzle::try_from))
    }
}

impl<R: Read> Iterator for Reader<R, AnyPuzzle> {
    type Item = Record;

    #[inline(always)]
    fn next(&mut self) -> Option<Record> {
        self.next_record()
    }
}

/// Reads the one puzzle of a text, in any dialect.
///
/// ```
/// use sudoku::format::{ErrorKind, Puzzle};
///
/// let pasted = format!("Puzzle 7\n5 3 0 0 7 0 0 0 0\n{}", "0 0 0 0 0 0 0 0 0\n".repeat(8));
/// assert_eq!(pasted.parse::<Puzzle>()?.digits().count(), 3);
/// assert_eq!("hello".parse::<Puzzle>().unwrap_err().kind(), ErrorKind::NoPuzzle);
/// # Ok::<(), sudoku::format::ReadError>(())
/// ```
impl std::str::FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        text.parse::<AnyPuzzle>()?.try_into()
    }
}

/// Reads the one puzzle of a text, of any size and rules.
impl std::str::FromStr for AnyPuzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Record {
        let mut records = Reader::new(text.as_bytes()).with_variants();
        let first = records.next().unwrap_or_else(|| Err(Cause::NoPuzzle.anywhere()))?;
        match records.next() {
            None => Ok(first),
            Some(second) => Err(Cause::SeveralGrids.on_line(second?.line)),
        }
    }
}

/// Reads the position of a text's one puzzle.
impl std::str::FromStr for Variant {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(text.parse::<AnyPuzzle>()?.position().into_owned())
    }
}

impl<R, P> fmt::Debug for Reader<R, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("options", &self.options).finish_non_exhaustive()
    }
}
