//! The `lines` dialect: a puzzle on one line, with whatever else beside it.

use std::ops::Range;

use super::found::{Context, Found};
use super::game;
use super::syntax::nested::MANY_CELLS;
use super::syntax::row::{Style, is_counting};
use super::syntax::symbol::{
    Token, Value, as_count, is_cell, is_rounded, is_rule, is_separator, span_of, without_comment,
    words,
};
use super::syntax::values;
use super::text::passage::Passage;
use super::text::pattern::LinePattern;
use crate::format::error::{Cause, ReadError};
use crate::format::original::Shape;
use crate::format::{AnyPuzzle, Format, Original};
use crate::grid::{Digit, DigitSet, Digits, Grid};

/// From this many characters up, a word made mostly of cells was meant as a puzzle, not as a row.
pub const SHORTEST: usize = 20;
/// From this many up, it was meant as one even with a good puzzle beside it: hashes are shorter.
pub const NEARLY_WHOLE: usize = 70;

/// What the lines so far lead one to expect of the next.
#[derive(Default)]
pub struct Lines {
    /// The pattern of the notes beside the last puzzle.
    notes: Notes,
    /// The last number that stood on a line by itself.
    numbering: Option<u32>,
    /// The exact pattern of the last line, if it had notes around one grid.
    last_line: Option<LinePattern>,
}

impl Lines {
    /// The pattern that the next line is likely to have.
    pub fn take_pattern(&mut self) -> Option<LinePattern> {
        if self.notes.words == 0 { Some(LinePattern::default()) } else { self.last_line.take() }
    }

    /// Reads a line with runs of cells, if this is one.
    pub fn read_runs(&mut self, line: &Passage, context: Context) -> Option<Found> {
        let grids = runs(line)?.map_err(|error| error.in_format(Format::Line));
        let mut found = self.take(grids, line, context);
        if game::is_variant(&line.text) {
            let name = "the shapes and sums of one of SudokuWiki's variants";
            found.records =
                found.records.into_iter().map(|record| context.unread(record, name)).collect();
        }
        Some(found)
    }

    /// Reads a line with a field for each cell, a puzzle's number, or notes that have lost their
    /// puzzle, if this is one of those.
    pub fn read_other(&mut self, line: &Passage, context: Context) -> Option<Found> {
        if let Some(grids) = fields(line) {
            return Some(self.take(grids, line, context));
        }
        if context.in_collection && self.notes.stand_in(&line.text) {
            return Some(Found::one(Err(line.fault(Cause::Missing))));
        }
        let number = as_count(line.trimmed())?;
        let goes_on = self.numbering.is_some_and(|previous| number == previous + 1);
        let is_count = goes_on && context.in_collection
            || context.options.dialect.is_some() && !context.has_puzzles;
        self.numbering = Some(number);
        is_count.then(|| Found::remark(line))
    }

    fn take(&mut self, grids: Result<Grids, ReadError>, line: &Passage, context: Context) -> Found {
        grids.map_or_else(
            |error| Found::one(Err(error)),
            |grids| {
                self.notes = grids.notes(line);
                self.last_line = grids.pattern(line).filter(|_| self.notes.words > 0);
                grids.into_found(line, context)
            },
        )
    }
}

/// The grids of a line, each with the bytes that it stands in.
pub struct Grids(Vec<(AnyPuzzle, Range<usize>)>);

/// `None` if the line is something else.
pub type Outcome = Option<Result<Grids, ReadError>>;

impl Grids {
    fn one(puzzle: AnyPuzzle, span: Range<usize>) -> Outcome {
        Some(Ok(Self(vec![(puzzle, span)])))
    }

    pub fn has_unfinished(&self) -> bool {
        self.0.iter().any(|(grid, _)| !grid.is_full())
    }

    /// The unfinished grids or, if all are full, each different one. A full grid beside a
    /// puzzle is its solution.
    fn into_found(self, line: &Passage, context: Context) -> Found {
        let (mut full, mut puzzles): (Vec<_>, Vec<_>) =
            self.0.into_iter().partition(|(grid, _)| grid.is_full());
        if puzzles.is_empty() {
            full.dedup_by_key(|(grid, _)| grid.values());
            puzzles = std::mem::take(&mut full);
        }

        let is_alone = puzzles.len() == 1;
        let covered: usize = puzzles.iter().map(|(_, span)| span.len()).sum();
        let has_notes = covered < line.trimmed().len();
        let record = |(puzzle, span): (AnyPuzzle, Range<usize>)| {
            if !is_alone || !has_notes {
                return Ok(puzzle);
            }
            context.keep(Ok(puzzle), || {
                let mut original = Original::new(line.text.as_bytes(), Shape::Text);
                (original.spans, original.puzzle_fields) = (vec![span], 0..1);
                if let Some((solution, span)) = full.first() {
                    original.spans.push(span.clone());
                    original.solution_fields = 1..2;
                    original.state(Ok(solution.clone()));
                }
                original
            })
        };

        Found { records: puzzles.into_iter().map(record).collect(), has_notes, ..Found::default() }
    }

    fn pattern(&self, line: &Passage) -> Option<LinePattern> {
        let [(_, span)] = &self.0[..] else { return None };
        LinePattern::of(&line.text[..span.start], &line.text[span.end..])
            .filter(|_| span.len() == 81)
    }

    /// The pattern of the notes around the first grid.
    pub fn notes(&self, line: &Passage) -> Notes {
        let span = &self.0[0].1;
        Notes::of(&[&line.text[..span.start], &line.text[span.end..]])
    }
}

/// The pattern of a line's notes: their punctuation and their number of words.
#[derive(Default)]
pub struct Notes {
    punctuation: String,
    words: usize,
}

impl Notes {
    fn of(parts: &[&str]) -> Self {
        let symbols = parts.iter().flat_map(|part| part.trim_matches(' ').chars());
        let punctuation = symbols
            .filter(|&symbol| symbol == '\t' || symbol.is_ascii_punctuation() && !is_cell(symbol));
        Self {
            punctuation: punctuation.collect(),
            words: parts.iter().map(|part| words(part, is_separator).count()).sum(),
        }
    }

    /// Whether a line has notes of this pattern too, and so is a record that has lost its puzzle.
    pub fn stand_in(&self, text: &str) -> bool {
        let other = Self::of(&[text]);
        let is_telling = !self.punctuation.is_empty() && self.words > 0;
        is_telling
            && other.punctuation == self.punctuation
            && (self.words..=self.words + 1).contains(&other.words)
    }
}

/// The grids that a line holds as runs of characters, or packed into a link.
pub fn runs(line: &Passage) -> Outcome {
    let text = without_comment(&line.text);
    let is_link = text.contains("://") || text.starts_with("www.");
    let all = words(text, move |symbol| {
        is_separator(symbol) || matches!(symbol, '=' | '&' | '#') || is_link && symbol == '?'
    });
    let mut grids = Vec::new();
    let mut damaged = Vec::new();
    for word in all.clone() {
        match run(line.line, word) {
            Some(Ok(puzzle)) => grids.push((puzzle, span_of(word, text))),
            Some(Err(cause)) => damaged.push((word, cause)),
            None => {}
        }
    }

    if grids.is_empty()
        && let Some((word, unpacked)) = game::packed(text, line.line)
    {
        return unpacked.map_or_else(
            |cause| Some(Err(line.fault_in(cause, word))),
            |puzzle| Grids::one(puzzle, span_of(word, text)),
        );
    }

    // With only a full grid beside it, a damaged word may be the puzzle, and that grid its
    // solution.
    let has_puzzle = grids.iter().any(|(grid, _)| !grid.is_full());
    let matters = |word: &str| {
        grids.is_empty()
            || word.len() >= NEARLY_WHOLE
            || !has_puzzle && (is_rounded(word) || word.chars().all(is_cell))
    };

    if let Some((word, cause)) = damaged.into_iter().find(|(word, _)| matters(word)) {
        let culprit = word
            .matches(|symbol| !is_cell(symbol))
            .next()
            .filter(|_| matches!(cause, Cause::NotACell(_)));
        return Some(Err(line.fault_in(cause, culprit.unwrap_or(word))));
    }

    match &mut grids[..] {
        [] => return in_groups(line, all),
        [(puzzle, span)] => {
            if let Err(error) = game::read_position(line, puzzle, span) {
                return Some(Err(error));
            }
        }
        _ => {}
    }

    Some(Ok(Grids(grids)))
}

/// One word as a puzzle, if it seems meant as one.
fn run(line: u64, word: &str) -> Option<Result<AnyPuzzle, Cause>> {
    if is_rounded(word) {
        return Some(Err(Cause::Rounded(word.to_owned())));
    }
    if word.len() < SHORTEST {
        return None;
    }

    if let Ok(digits) = word.parse() {
        return Some(Ok(AnyPuzzle::plain(digits, line, Format::Line)));
    }
    let mut all = Vec::new();
    let mut symbols = word.chars().peekable();
    while let Some(symbol) = symbols.next() {
        let entry = symbols.next_if(|&next| symbol == '+' && Digit::from_char(next).is_some());
        all.push(entry.and_then(Digit::from_char).map_or(Value::of_char(symbol), Value::Entry));
    }

    let filler = values::filler(&all);
    let cells = all.iter().filter(|&&value| value.is_cell() || Some(value) == filler).count();
    let is_rule = !word.contains(char::is_numeric) && word.contains(|symbol| symbol != '.');

    // At the length of a 9x9 or a 16x16 grid, a quarter of cells is enough; elsewhere it takes
    // three.
    let quarters = if matches!(all.len(), 81 | 256) { 1 } else { 3 };
    if is_rule
        || all.len() < SHORTEST
        || 4 * cells < quarters * all.len()
        || Value::of(word).is_cell()
    {
        return None;
    }

    let is_stranger =
        |symbol| !is_cell(symbol) && symbol != '+' && Some(Value::of_char(symbol)) != filler;
    let not_a_cell = || Cause::not_a_cell(word.matches(is_stranger).next().unwrap_or("+"));
    Some(match all.len() {
        81 => values::puzzle(&values::gather(all), line, Format::Line).map_err(|_| not_a_cell()),
        729 if cells == 729 => candidate_string(line, &all),
        729 => Err(not_a_cell()),
        size => Err(Cause::cell_count(size)),
    })
}

/// 729 characters: nine for each cell, each either its own digit or a blank.
fn candidate_string(line: u64, all: &[Value]) -> Result<AnyPuzzle, Cause> {
    let is_in_place = |(place, value): (usize, &Value)| {
        value.digit().is_none_or(|digit| digit.index() == place % 9)
    };
    if !all.iter().enumerate().all(is_in_place) {
        return Err(Cause::CellCount(all.len()));
    }

    let listed: [DigitSet; 81] = std::array::from_fn(|cell| {
        all[9 * cell..][..9].iter().filter_map(|value| value.digit()).collect()
    });
    let digits = Digits::from_values(listed.map(|marks| marks.only().map_or(0, Digit::get)));
    Ok(AnyPuzzle::detailed(
        values::with_marks(Grid::from(digits), &listed),
        None,
        line,
        Format::Line,
    ))
}

/// 81 cells in equal groups, a row or a triad to each, between separators.
fn in_groups<'a>(line: &'a Passage, all: impl Iterator<Item = &'a str> + Clone) -> Outcome {
    let groups = all.filter(|word| word.chars().all(is_cell));
    let first = groups.clone().next()?;
    let size = first.chars().count();
    let is_plain_cell = |symbol: char| symbol.is_ascii_digit() || symbol == '.';
    let is_puzzle = matches!(size, 3 | 9)
        && groups.clone().count() * size == 81
        && groups.clone().all(|group| group.chars().count() == size)
        // That is a row of pencil marks in which nothing is ruled out.
        && groups.clone().any(|group| group != "123456789")
        && groups.clone().any(|group| group.contains(is_plain_cell));
    let span = span_of(first, &line.text).start..span_of(groups.clone().last()?, &line.text).end;
    let all = is_puzzle.then(|| values::gather(groups.flat_map(str::chars).map(Value::of_char)))?;
    Grids::one(values::puzzle(&all, line.line, Format::Line).ok()?, span)
}

/// The grids of a line with a field for each cell.
pub fn fields(line: &Passage) -> Outcome {
    let text = without_comment(&line.text);
    if text.len() < MANY_CELLS || is_rule(text) {
        return None;
    }

    let (style, all) = Style::of(text).split(text);
    let count = |test: fn(Value) -> bool| all.iter().filter(|token| test(token.value)).count();
    let cells = count(Value::is_cell);
    let texts = count(Value::is_text);

    // A sheet may have many empty columns beside one row of a grid, and that row a name at each
    // end.
    let is_whole =
        all.len() >= MANY_CELLS && cells > 16 || matches!(all.len(), 81 | 82) && cells > 0;
    let has_filler =
        values::filler(&all.iter().map(|token| token.value).collect::<Vec<_>>()).is_some();
    if !is_whole
        || style == Style::Packed && cells < 3 * texts
        || texts > cells && !has_filler
        || is_counting(&all, text)
    {
        return None;
    }

    let tokens = without_notes(&all);
    let format = style.format();
    if !matches!(tokens.len(), 81 | 162) {
        return Some(Err(line.fault(Cause::cell_count(tokens.len())).in_format(format)));
    }

    let grid = |cells: &[Token]| match values::puzzle(
        &values::gather(cells.iter().map(|token| token.value)),
        line.line,
        format,
    ) {
        Ok(puzzle) => Ok((puzzle, cells[0].span.start..cells[80].span.end)),
        Err(place) => {
            let stranger = &text[cells[place].span.clone()];
            Err(line.fault_in(Cause::not_a_cell(stranger), stranger).in_format(format))
        }
    };

    Some(tokens.chunks(81).map(grid).collect::<Result<_, _>>().map(Grids))
}

/// The tokens less the notes at either end, as far as there are tokens to spare.
fn without_notes(mut tokens: &[Token]) -> &[Token] {
    // Where blanks are written out, an empty field at the end is only a trailing separator.
    let writes_blanks = !tokens[..tokens.len() - 1].iter().any(|token| token.value == Value::Empty);
    let is_note = |value: Value| {
        value.is_text() || value == Value::Slip || writes_blanks && value == Value::Empty
    };
    while tokens.len() > 81 && !tokens.len().is_multiple_of(81) {
        tokens = match tokens {
            [first, rest @ ..] if first.value.is_text() => rest,
            [rest @ .., last] if is_note(last.value) => rest,
            _ => break,
        };
    }
    tokens
}
