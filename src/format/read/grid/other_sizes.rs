//! Grids that are not 9x9, in rows or on one line.
//!
//! A row does not show by itself how it splits: `12 34` is two cells or four. So the lexer's styles are
//! tried in turn, and the one is taken under which the rows make a square.

use super::frame::{self, Framed};
use crate::format::any_puzzle::Layout;
use crate::format::error::Cause;
use crate::format::read::found::{Context, Found};
use crate::format::read::syntax::row::{self, DELIMITERS, Style};
use crate::format::read::syntax::sized::{self, Written};
use crate::format::read::syntax::symbol::{
    Token, is_bar, is_comment, is_rule, is_separator, without_comment, words,
};
use crate::format::read::text::cursor::{Cursor, Wait};
use crate::format::read::text::passage::Passage;
use crate::format::{AnyPuzzle, Format, Original, Record};
use crate::grid::Order;
use crate::variant::{Shape, Variant};

/// Enough rows to show a 25x25 grid whole, or four 16x16 ones.
const MOST_ROWS: usize = 64;
/// A row of a sheet has no more bytes than this, and nor has a 16x16 grid on one line.
const LONGEST_LINE: usize = 2048;
/// The rows and the columns of a samurai, which is five grids that share their corner boxes.
const SAMURAI: usize = 21;

/// One way to split every row of a grid.
#[derive(Clone, Copy, PartialEq)]
enum Splitting {
    By(Style),
    /// A frame has a cell in every second place, and spaces for its blanks.
    InFrame,
    Words,
    Characters,
}

struct Row<'a> {
    line: Passage<'a>,
    tokens: Vec<Token>,
    cells: Vec<Written>,
    after: Cursor<'a>,
}

impl Splitting {
    fn all_for(text: &str) -> Vec<Self> {
        let delimiters = DELIMITERS
            .into_iter()
            .filter(|&delimiter| text.matches(char::from(delimiter)).count() >= 3);
        let mut all: Vec<Self> =
            delimiters.map(|delimiter| Self::By(Style::Delimited(delimiter))).collect();
        if text.matches(is_bar).count() >= 3 {
            all.extend([Self::By(Style::Ruled), Self::InFrame]);
        }

        // An empty field is a blank cell, which the other ways would not count.
        let has_empty_field = DELIMITERS
            .into_iter()
            .any(|delimiter| text.trim().as_bytes().windows(2).any(|pair| pair == [delimiter; 2]));
        if all.is_empty() || !has_empty_field {
            all.extend([Self::Words, Self::Characters]);
        }

        all
    }

    /// The tokens of a line, less any note after them.
    fn split(self, line: &Passage) -> (Vec<Token>, Vec<Written>) {
        let text = without_comment(&line.text);
        let mut tokens = match self {
            Self::By(Style::Ruled) => row::at_bars(text),
            Self::By(style) => style.split(text).1,
            Self::InFrame => row::in_frame(text).unwrap_or_default(),
            Self::Words => row::at_separators(text),
            Self::Characters => row::characters(text).unwrap_or_default(),
        };

        if self == Self::Words {
            while tokens
                .pop_if(|last| Written::of(last, text) == Written::Other && last.span.len() > 2)
                .is_some()
            {}
        }

        let cells = tokens.iter().map(|token| Written::of(token, text)).collect();
        (tokens, cells)
    }

    /// Whether a row may have empty fields around its cells.
    const fn is_padded(self) -> bool {
        matches!(self, Self::By(Style::Delimited(_)))
    }

    fn format(self, row: &str) -> Format {
        match self {
            Self::By(style) => style.format(),
            _ if row.contains(is_bar) => Format::Grid,
            Self::Characters => Format::Dots,
            Self::InFrame | Self::Words => Format::Spaces,
        }
    }

    /// Whether some cells are a row below one of this `width`, and not a title.
    fn is_row(self, cells: &[Written], width: usize) -> bool {
        let count = |test: fn(Written) -> bool| cells.iter().filter(|&&cell| test(cell)).count();
        let others = count(|cell| cell == Written::Other);
        let letters = count(|cell| matches!(cell, Written::Letter(..)));
        let beyond_p = count(|cell| matches!(cell, Written::Letter(26.., _)));
        let is_title = others > 2
            || others > 0 && count(Written::is_cell) < 2
            || width < 10 && letters > 1
            || width <= 17 && beyond_p > 1;
        // A samurai's rows may leave out the gaps between its grids.
        let is_samurai = [9, 18, SAMURAI].contains(&cells.len()) && [18, SAMURAI].contains(&width);
        cells.len() >= 3
            && !is_title
            && (self.is_padded() || cells.len().abs_diff(width) <= 2 || is_samurai)
    }
}

/// Reads a grid of another size, if one starts at the cursor.
pub fn read(cursor: &mut Cursor, context: Context) -> Wait<Option<Found>> {
    let mut start = *cursor;
    while start.peek_line()?.is_some_and(|line| is_frame(&line))
        && start.since(cursor).len() < LONGEST_LINE
    {
        start.line()?;
    }

    let Some(first) = start.peek_line()?.filter(|line| line.text.len() <= LONGEST_LINE) else {
        return Ok(None);
    };

    let one_line = on_one_line(&first, context);
    // Sixteen cells may be one row of sixteen, but a script that sends 4x4 grids waits for each answer.
    let mut below = start;
    below.line()?;
    let is_awaited = context.expected_size == Some(4)
        || below.rest().is_empty() && one_line.as_ref().is_some_and(AnyPuzzle::shows_its_size);
    let mut damaged = None;
    for splitting in
        Splitting::all_for(&first.text).into_iter().filter(|_| one_line.is_none() || !is_awaited)
    {
        let rows = gather(start, splitting, context)?;
        match judge(&rows, splitting, context) {
            Some((Ok(puzzle), after)) => return Ok(Some(take(Ok(puzzle), after, cursor, &rows))),
            Some((error, after)) => damaged = damaged.or(Some((error, after))),
            None => {}
        }
    }

    Ok(match (one_line, damaged) {
        (Some(puzzle), None) => {
            *cursor = below;
            Some(Found {
                has_notes: puzzle.original.is_some() || first.text.contains(' '),
                ..Found::one(Ok(puzzle))
            })
        }
        (_, Some((error, after))) => Some(take(error, after, cursor, &[])),
        (None, None) => None,
    })
}

fn take<'a>(record: Record, after: Cursor<'a>, cursor: &mut Cursor<'a>, rows: &[Row]) -> Found {
    let cells = record.as_ref().map_or(0, |puzzle| puzzle.size().pow(2));
    let written = rows.iter().flat_map(|row| &row.cells).filter(|&&cell| cell != Written::Empty);
    *cursor = after;
    Found { has_notes: written.count() > cells, ..Found::one(record) }
}

/// Whether a line is a frame's. `----` may be a row of blanks, and `--` is too short to be either.
fn is_frame(line: &Passage) -> bool {
    let text = line.trimmed();
    let is_blanks = words(text, is_separator)
        .all(|word| word.bytes().all(|byte| b"-_*".contains(&byte)))
        && (text.contains(' ') || text.len() <= 16)
        && !text.contains("-|-");
    is_rule(text) && !is_blanks && !text.contains('.')
        || is_rule(text) && text.contains("--") && text.contains(['+', ':', '.'])
}

/// The rows from the cursor on. One empty line may part two bands.
fn gather<'a>(mut ahead: Cursor<'a>, splitting: Splitting, context: Context) -> Wait<Vec<Row<'a>>> {
    let mut rows: Vec<Row> = Vec::new();
    let mut gaps = 0;
    while rows.len() < MOST_ROWS && gaps < 2 {
        // What is too large to be solved need not be waited for.
        if rows.first().is_some_and(|row| row.cells.len() > 18 && !splitting.is_padded())
            && ahead.rest().is_empty()
        {
            break;
        }
        let Some(line) = ahead.line()? else { break };
        let is_gap = line.trimmed().is_empty() && line.text.matches('\t').count() < 3;
        if is_gap || is_comment(line.trimmed()) {
            if rows.is_empty() || is_complete(&rows, splitting, context) {
                break;
            }
            gaps += 1;
            continue;
        }
        if is_frame(&line) {
            if let Some(last) = rows.last_mut() {
                last.after = ahead;
            }
            continue;
        }

        let (tokens, cells) = splitting.split(&line);
        let width = rows.first().map_or(cells.len(), |row| row.cells.len());
        let is_names = rows.is_empty()
            && cells.len() >= 4
            && splitting != Splitting::Characters
            && frame::is_header(&cells);
        if !is_names && !splitting.is_row(&cells, width)
            || width > MOST_ROWS && !splitting.is_padded()
        {
            break;
        }
        rows.push(Row { line, tokens, cells, after: ahead });
        gaps = 0;
        if context.options.interactive && is_complete(&rows, splitting, context) {
            break;
        }
    }

    Ok(rows)
}

/// Whether no more rows need be waited for: these make a grid, or are a 9x9 one.
fn is_complete(rows: &[Row], splitting: Splitting, context: Context) -> bool {
    let has_large_digit = rows.iter().flat_map(|row| &row.cells).any(|cell| cell.worth() > Some(9));
    let width = rows[0].cells.len();
    let is_nine = rows.len() >= 9 && (width < 12 || !has_large_digit && splitting.is_padded());
    is_nine || rows.len() > width || matches!(judge(rows, splitting, context), Some((Ok(_), _)))
}

/// The first grid of some rows, or what is wrong with it, and the cursor after it.
fn judge<'a>(
    rows: &[Row<'a>],
    splitting: Splitting,
    context: Context,
) -> Option<(Record, Cursor<'a>)> {
    let first = rows.first()?;
    let last = rows.last()?;
    let format = splitting.format(&first.line.text);
    let fault =
        |row: &Row, cause: Cause| Some((Err(row.line.fault(cause).in_format(format)), last.after));
    let cells: Vec<&[Written]> = rows.iter().map(|row| &row.cells[..]).collect();
    let told = context.options.shape.as_ref();

    let window = match frame::find(
        &cells,
        splitting.is_padded(),
        told.map(|shape| shape.size.into()),
        rows.len() == MOST_ROWS,
    ) {
        Framed::Grid(window) => window,
        Framed::Ambiguous => return fault(first, Cause::Ambiguous("row or column")),
        Framed::Nine => return None,
        Framed::None => {
            return damage(&cells).and_then(|(place, cause)| fault(&rows[place], cause));
        }
    };

    let rows = &rows[window.top..window.top + window.side];
    let cell = |row: &Row, column: usize| {
        row.cells.get(window.left + column).copied().unwrap_or(Written::Empty)
    };
    let written: Vec<Written> =
        rows.iter().flat_map(|row| (0..window.side).map(move |column| cell(row, column))).collect();
    let shape = boxes_of(&rows[0], window.side).unwrap_or_else(|| Shape::usual(window.side as u8));
    let record = match sized::grid(shape, &written) {
        Ok(grid) => Ok(AnyPuzzle::of_unstated_size(grid, Layout::Rows, rows[0].line.line, format)),
        Err(place) => {
            let row = &rows[place / window.side];
            let span = row.tokens[window.left + place % window.side].span.clone();
            let cause = Cause::NotInSize(row.line.text[span.clone()].to_owned(), window.side);
            Err(row.line.fault_at(cause, span).in_format(format))
        }
    };

    // Rows that go on below a grid may be a list of numbers, unless that grid is plainly a puzzle.
    let is_stacked = window.is_followed;
    let is_plainly_one = record.as_ref().is_ok_and(|puzzle| puzzle.position().is_convincing());
    if is_stacked && !is_plainly_one && told.is_none() {
        return None;
    }

    Some((record, if is_stacked { rows[window.side - 1].after } else { last.after }))
}

/// What is wrong with rows that were meant as a grid of another size, and which of them shows it.
fn damage(rows: &[&[Written]]) -> Option<(usize, Cause)> {
    let written = |row: &&[Written]| {
        row.iter().rposition(|&cell| cell != Written::Empty).map_or(0, |last| last + 1)
    };
    let widths: Vec<usize> = rows.iter().map(written).collect();
    let widest = widths.iter().copied().max()?;
    if rows.len() == SAMURAI && widest == SAMURAI {
        return Some((0, Cause::Samurai));
    }

    let with = |width: usize| widths.iter().filter(|&&other| other == width).count();
    let side = widths.iter().copied().max_by_key(|&width| with(width))?;
    // Next to 9, it is likelier that a 9x9 grid has lost or gained a column.
    if side < 4 || (8..=11).contains(&side) || rows.len() < side - 1 || with(side) < side - 2 {
        return None;
    }

    match widths.iter().position(|&width| width != side) {
        _ if side > 16 => (rows.len() % side <= 1 || rows.len() == MOST_ROWS)
            .then_some((0, Cause::OtherSize(side))),
        _ if rows.len() > side + 1 || !frame::SIZES.contains(&side) => None,
        Some(row) => {
            Some((row, Cause::RowLength { row: row + 1, cells: widths[row], expected: side }))
        }
        None => (rows.len() != side)
            .then_some((0, Cause::RowCount { rows: rows.len(), expected: side })),
    }
}

/// The boxes that the bars of a row show.
fn boxes_of(row: &Row, side: usize) -> Option<Shape> {
    let has_cell = |part: &&str| !part.trim().is_empty();
    let across = row.line.text.split(is_bar).filter(has_cell).count();
    let is_even = across > 1 && side.is_multiple_of(across);
    is_even.then(|| Shape::parse(&format!("{across}x{}", side / across))).flatten()
}

/// The grid of a line that has all its cells: by themselves, or in one word among notes.
fn on_one_line(line: &Passage, context: Context) -> Option<AnyPuzzle> {
    let puzzle =
        |grid: Variant| AnyPuzzle::of_unstated_size(grid, Layout::Line, line.line, Format::Line);
    let whole = Splitting::all_for(&line.text)
        .into_iter()
        .find_map(|splitting| square(&splitting.split(line).1));
    if let Some(grid) = whole {
        return Some(puzzle(grid));
    }

    let text = without_comment(&line.text);
    let all = words(text, is_separator);
    // Beside a classic puzzle, sixteen digits are an id.
    if all.clone().any(|word| word.len() == 81) {
        return None;
    }

    let in_word = |word: &str| {
        let cells: Vec<Written> =
            row::characters(word)?.iter().map(|token| Written::of(token, word)).collect();
        square(&cells)
    };
    let mut grids: Vec<(Variant, &str)> = all
        .filter(|word| word.len() >= 16)
        .filter_map(|word| Some((in_word(word)?, word)))
        .collect();
    grids.order_by_key(|(grid, _)| grid.values.is_full());
    let (grid, word) = grids.first()?.clone();
    let found = puzzle(grid);
    let is_expected = context.expected_size == Some(found.size());
    if !is_expected && !found.shows_its_size()
        || grids.get(1).is_some_and(|(other, _)| !other.values.is_full())
    {
        return None;
    }

    let solution = grids.get(1).map(|(solution, word)| (puzzle(solution.clone()), *word));
    context.keep(Ok(found), || Original::of_words(&line.text, word, solution)).ok()
}

fn square(cells: &[Written]) -> Option<Variant> {
    let side = cells.len().isqrt();
    if side * side != cells.len() || side == 9 || !Shape::SIZES.contains(&side) {
        return None;
    }
    let has_digit = cells.iter().any(|cell| matches!(cell, Written::Number(_) | Written::Blank));
    let is_letters = side > 9 && cells.iter().all(|cell| matches!(cell, Written::Letter(..)));
    sized::grid(Shape::usual(side as u8), cells).ok().filter(|_| has_digit || is_letters)
}
