//! Where a puzzle of another size or other rules stands in the text. `format::variant` reads it.
//!
//! Most such forms say what they are. A plain grid does not, and so must not pass for one when it
//! could be what is left of a damaged 9x9 puzzle.

use super::found::{Context, Found};
use super::text::cursor::{Cursor, Wait};
use super::text::passage::Passage;
use crate::format::error::Cause;
use crate::format::variant::{self, Fault, Parsed, plain, typed};
use crate::format::{Format, Puzzle, Record};
use crate::variant::{Shape, Variant};

#[derive(Default)]
pub struct Variants {
    /// The shape of the plain grids so far. One input has one.
    shape: Option<Shape>,
}

/// Reads a puzzle in our typed format, which runs to the next one, to a link or to the end.
pub fn read_typed(cursor: &mut Cursor, opening: &Passage) -> Wait<Found> {
    let (mut ahead, mut lines) = (*cursor, Vec::new());
    ahead.raw_line()?;
    let is_own = |line: &Passage| {
        !typed::is_opening(&line.text)
            && !line.text.starts_with("```")
            && variant::one_line(line.trimmed()).is_none()
    };
    while let Some(line) = ahead.peek_line()?.filter(is_own) {
        lines.push(line);
        ahead.raw_line()?;
    }
    *cursor = ahead;
    let record = match typed::read(lines.iter().map(|line| (line.line, &*line.text))) {
        Ok(variant) => Ok(Puzzle::declared(variant.into(), opening.line, Format::Grid)),
        Err((line, fault)) => Err(Cause::Variant(fault).on_line(line)),
    };
    Ok(Found { has_notes: true, ..Found::one(record) })
}

/// Reads a link or another form that takes a line, if this is one.
pub fn read_one_line(cursor: &mut Cursor, line: &Passage) -> Wait<Option<Found>> {
    let Some(mut parsed) = variant::one_line(line.trimmed()) else { return Ok(None) };
    let mut ahead = *cursor;
    ahead.raw_line()?;
    // An ISS string may be written with an item to a line.
    let mut items = line.trimmed().to_owned();
    if variant::is_one_item(&items) {
        // A second list of givens starts another puzzle.
        let is_list = |text: &str| text.strip_prefix(".~").is_some_and(|own| own.contains('~'));
        let mut has_list = is_list(&items);
        while let Some(next) = ahead.peek_line()?.filter(|own| variant::is_one_item(own.trimmed()))
        {
            if is_list(next.trimmed()) && std::mem::replace(&mut has_list, true) {
                break;
            }
            items += next.trimmed();
            ahead.raw_line()?;
        }
        parsed = variant::one_line(&items).unwrap_or(parsed);
    }
    *cursor = ahead;
    Ok(Some(Found { has_notes: true, ..Found::one(record(parsed, line.line)) }))
}

pub fn record(parsed: Result<Parsed, Fault>, line: u64) -> Record {
    let error = |fault| Cause::Variant(fault).on_line(line).in_format(Format::Line);
    parsed.map(|parsed| Puzzle::declared(parsed, line, Format::Line)).map_err(error)
}

/// Whether a grid on one line is beyond doubt. A cut 9x9 line almost never has just one solution,
/// unless it is in canonical form. That starts with blanks, and like any repeats no digit in a row.
pub fn is_sure(grid: &Variant) -> bool {
    let line: Vec<u8> = grid.shape.spots().map(|spot| grid.values.get(spot)).collect();
    let has_repeat =
        |row: &[u8]| (1..=9).any(|digit| row.iter().filter(|&&own| own == digit).count() > 1);
    let may_be_canonical = line.starts_with(&[0; 4]) && !line.chunks(9).any(has_repeat);
    plain::is_convincing(grid) && (grid.size() > 9 || !may_be_canonical && grid.count(2) == 1)
}

impl Variants {
    /// Reads a plain grid that is not 9x9, if one starts at this line.
    pub fn read_plain(&mut self, cursor: &mut Cursor, context: Context) -> Wait<Option<Found>> {
        let told = context.options.shape.as_ref().or(self.shape.as_ref());
        let is_expected = told.is_some() || !context.has_puzzles && context.options.depth == 0;
        if !context.options.takes_variants || !is_expected {
            return Ok(None);
        }
        let (mut ahead, line) = (*cursor, cursor.place().line);
        let Some((first, mut values)) = next_row(&mut ahead)? else { return Ok(None) };
        let side = values.len();
        let found = match plain::shape(side, told) {
            Some(shape) => {
                let mut below = ahead;
                let mut rows = 1;
                while rows < side
                    && let Some((_, row)) =
                        next_row(&mut below)?.filter(|(_, row)| row.len() == side)
                {
                    values.extend(row);
                    rows += 1;
                }
                let shape = boxes_of(&first)
                    .filter(|own| own.size == shape.size && context.options.shape.is_none())
                    .unwrap_or(shape);
                let whole = plain::grid(values.clone(), Some(&shape))
                    .filter(|grid| told.is_some() || side < 8 || plain::is_convincing(grid));
                // A narrow grid with more rows below it is a list of cells, or a piece of a 9x9 one.
                let mut further = below;
                let goes_on = told.is_none()
                    && whole.is_some()
                    && !context.options.interactive
                    && side < 9
                    && next_row(&mut further)?.is_some_and(|(_, row)| row.len() == side)
                    && !whole.as_ref().is_some_and(plain::is_convincing);
                values.truncate(side);
                whole.filter(|_| !goes_on).map(|grid| (grid, below, format_of(&first)))
            }
            None => None,
        };
        let (grid, after, format) = match found {
            Some(found) => found,
            None => {
                let Some(grid) =
                    plain::grid(values, told).filter(|grid| told.is_some() || is_sure(grid))
                else {
                    return Ok(None);
                };
                // Sixteen digits above a line of another length are an id.
                let is_doubtful =
                    told.is_none() && grid.size() == 4 && !context.options.interactive;
                if is_doubtful
                    && ahead.peek_line()?.is_some_and(|next| next.text.len() > 2 * first.text.len())
                {
                    return Ok(None);
                }
                (grid, ahead, Format::Line)
            }
        };
        (self.shape, *cursor) = (Some(grid.shape.clone()), after);
        Ok(Some(Found::one(Ok(Puzzle::declared(grid.into(), line, format)))))
    }
}

/// The next line and its cells, unless it has none. A frame's lines and one empty line are passed.
fn next_row<'a>(cursor: &mut Cursor<'a>) -> Wait<Option<(Passage<'a>, Vec<u8>)>> {
    let is_frame =
        |symbol: char| "-+=| \t".contains(symbol) || ('\u{2500}'..='\u{257f}').contains(&symbol);
    for _ in 0..3 {
        let Some(line) = cursor.line()? else { break };
        let text = line.text.split('#').next().unwrap_or_default().trim_matches([' ', '\u{feff}']);
        if !text.chars().all(is_frame) {
            let values = plain::values(text);
            return Ok(values.map(|values| (line, values)));
        }
    }
    Ok(None)
}

/// The boxes that the bars of a row show.
fn boxes_of(row: &Passage) -> Option<Shape> {
    let across = row
        .text
        .split(['|', '\u{2503}', '\u{2551}'])
        .filter(|part| !part.trim().is_empty())
        .count();
    let side = plain::values(&row.text)?.len();
    Shape::parse(&format!("{across}x{}", side / across.max(1)))
}

fn format_of(row: &Passage) -> Format {
    let marks =
        [('|', Format::Grid), (',', Format::Csv), (' ', Format::Spaces), ('\t', Format::Spaces)];
    marks
        .into_iter()
        .find(|(mark, _)| row.trimmed().contains(*mark))
        .map_or(Format::Dots, |(_, format)| format)
}
