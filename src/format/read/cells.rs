//! The `cells` dialect: a list of row, column and digit. JSON, XML and program source have such
//! lists too.

use std::ops::Range;

use super::found::{Context, Found};
use super::syntax::nested::List;
use super::syntax::sized::{self, Written};
use super::syntax::symbol::{Value, as_count, is_comment, is_separator, without_comment, words};
use super::syntax::values::with_marks;
use super::text::cursor::{Cursor, Wait};
use super::text::passage::Passage;
use crate::format::any_puzzle::Layout;
use crate::format::error::Cause;
use crate::format::{AnyPuzzle, Dialect, Format, Record};
use crate::grid::{Cell, CellSet, Digit, DigitSet, Digits, Grid};
use crate::variant::Shape;

/// Nine lines of three numbers may be the remains of a grid, so a list has more.
pub const FEWEST: usize = 10;
/// Enough to list every cell of a 25x25 grid, and so to name its size.
pub const MOST: usize = 1000;

/// One cell of a list, as it was written.
#[derive(Default)]
pub struct Listed {
    pub row: Option<u32>,
    pub column: Option<u32>,
    /// 0 for a blank.
    pub digit: u32,
    /// Whether it is a given, if the list says.
    pub is_given: Option<bool>,
    pub marks: DigitSet,
    pub span: Range<usize>,
}

impl Listed {
    pub fn triple([row, column, digit]: [u32; 3], span: Range<usize>) -> Self {
        Self { row: Some(row), column: Some(column), digit, span, ..Self::default() }
    }

    /// Takes in a member or an attribute.
    pub fn set(&mut self, name: &str, value: &str) {
        let numbers = || {
            value
                .split(|symbol: char| !symbol.is_ascii_digit())
                .filter_map(|number| number.parse::<u32>().ok())
        };
        let is_true = matches!(value, "true" | "True" | "1");
        match name.to_ascii_lowercase().as_str() {
            "row" | "r" | "y" => self.row = numbers().next(),
            "column" | "col" | "c" | "x" => self.column = numbers().next(),
            "position" => (self.row, self.column) = (numbers().next(), numbers().nth(1)),
            "value" | "val" | "v" | "digit" | "number" | "num" | "n" if !value.starts_with('-') => {
                self.digit = numbers().next().unwrap_or(if is_blank(value) { 0 } else { u32::MAX });
            }
            "fixed" | "given" | "isgiven" | "locked" => self.is_given = Some(is_true),
            "editable" => self.is_given = Some(!is_true),
            "earmarks" | "candidates" | "notes" | "marks" => {
                self.marks = value.chars().filter_map(Digit::from_char).collect()
            }
            _ => {}
        }
    }

    pub const fn has_place(&self) -> bool {
        self.row.is_some() && self.column.is_some()
    }
}

fn is_blank(value: &str) -> bool {
    Value::of(value.trim_matches(['"', ' '])).is_blank()
}

/// Whether some items were meant as the cells of a grid.
pub fn is_list(cells: &[Listed]) -> bool {
    let placed = cells.iter().filter(|cell| cell.has_place()).count();
    placed >= FEWEST && 2 * placed > cells.len() && cells.iter().any(|cell| cell.digit != 0)
}

/// The puzzle of a list whose spans lie in `passage`.
pub fn puzzle(passage: &Passage, cells: &[Listed]) -> Record {
    let fault =
        |cause, cell: &Listed| passage.fault_at(cause, cell.span.clone()).in_format(Format::Line);
    if let Some(puzzle) = of_other_size(passage, cells) {
        return Ok(puzzle);
    }

    let base = base(cells).map_err(|(cause, place)| fault(cause, &cells[place]))?;
    let mut digits = Digits::EMPTY;
    let mut givens = CellSet::EMPTY;
    let mut marks = [DigitSet::ALL; 81];
    for listed in cells {
        let place = listed
            .row
            .zip(listed.column)
            .and_then(|(row, column)| Cell::new((row - base) as usize, (column - base) as usize));
        let (Some(cell), 0..=9) = (place, listed.digit) else {
            return Err(fault(Cause::NotATriple, listed));
        };
        let digit = Digit::new(listed.digit as u8);
        if digits.get(cell).is_some_and(|earlier| Some(earlier) != digit) {
            return Err(fault(Cause::CellTwice(cell), listed));
        }
        digits.set(cell, digit);
        if listed.is_given == Some(true) {
            givens |= cell;
        }
        if !listed.marks.is_empty() {
            marks[cell.index()] = listed.marks;
        }
    }

    let line = passage.line_at(cells.first().map_or(0, |first| first.span.start));
    if cells.iter().any(|cell| cell.is_given.is_some()) {
        return Ok(AnyPuzzle::game(with_marks(Grid::new(digits, givens), &marks), line));
    }

    let grid = with_marks(digits.into(), &marks);
    Ok(if grid.has_marks() {
        AnyPuzzle::detailed(grid, None, line, Format::Line)
    } else {
        AnyPuzzle::plain(digits, line, Format::Line)
    })
}

/// The puzzle of a list that is not of a 9x9 grid, and shows by its first and last rows which it is.
fn of_other_size(passage: &Passage, cells: &[Listed]) -> Option<AnyPuzzle> {
    let Err((Cause::OtherSize(side), _)) = base(cells) else { return None };
    let shape = Shape::parse(&side.to_string())?;
    let first = u32::from(cells.iter().all(|cell| cell.row != Some(0) && cell.column != Some(0)));

    let mut written = vec![Written::Blank; side * side];
    for cell in cells.iter().filter(|cell| cell.digit != 0) {
        let digit = Written::Number(cell.digit.try_into().ok()?);
        let slot = written
            .get_mut((cell.row? - first) as usize * side + (cell.column? - first) as usize)?;
        if ![Written::Blank, digit].contains(slot) || cell.is_given == Some(false) {
            return None;
        }
        *slot = digit;
    }

    let line = passage.line_at(cells.first()?.span.start);
    Some(AnyPuzzle::of_unstated_size(
        sized::grid(shape, &written).ok()?,
        Layout::Rows,
        line,
        Format::Line,
    ))
}

/// Rows of three numbers as a list of cells. The 27 triads of a grid are not one, nor is a table of
/// neighbours.
pub fn of_triples(passage: &Passage, rows: &[List]) -> Option<Record> {
    let listed = |row: &List| {
        let numbers: Vec<u32> = row
            .tokens
            .iter()
            .map(|token| Some(token.value.number()? as u32))
            .collect::<Option<_>>()?;
        Some(Listed::triple(numbers.try_into().ok()?, row.span.clone()))
    };
    let list: Vec<Listed> = rows.iter().map(listed).collect::<Option<_>>()?;
    let is_sparse = list.len() < 81 && list.iter().any(|cell| cell.digit == 0);
    (is_list(&list) && !is_sparse).then(|| puzzle(passage, &list))
}

/// The number of the first row and column, or why there is none and the cell to blame.
fn base(cells: &[Listed]) -> Result<u32, (Cause, usize)> {
    let numbers = |cell: &Listed| [cell.row, cell.column].into_iter().flatten();
    let with = |test: fn(u32) -> bool| cells.iter().position(|cell| numbers(cell).any(test));
    let highest = cells.iter().flat_map(numbers).max().unwrap_or(0) as usize;
    let side = highest + usize::from(with(|number| number == 0).is_some());
    let beyond_nine = cells.iter().filter(|cell| numbers(cell).any(|number| number > 9)).count();
    if beyond_nine > 1
        || side < 9 && cells.iter().all(|cell| cell.digit as usize <= side) && matches!(side, 4 | 6)
    {
        return Err((Cause::OtherSize(side), 0));
    }

    match (with(|number| number == 0), with(|number| number == 9)) {
        (Some(_), None) => Ok(0),
        (None, Some(_)) => Ok(1),
        (Some(zero), Some(nine)) => Err((Cause::MixedBase, zero.max(nine))),
        (None, None) => Err((Cause::UnknownBase, 0)),
    }
}

/// The three numbers of `1 9 3`, `1,9,3`, `r1c9=3` or `given(1, 9, 3).`
fn triple(text: &str) -> Option<[u32; 3]> {
    let text = text.split_once('(').map_or(text, |(_, rest)| rest).trim_end_matches(['.', ' ']);
    let mut numbers =
        words(text, |symbol| is_separator(symbol) || matches!(symbol, '=' | 'r' | 'c' | 'R' | 'C'));
    let mut number = || numbers.next().filter(|word| word.len() <= 2)?.parse().ok();
    let three = [number()?, number()?, number()?];
    numbers.next().is_none().then_some(three)
}

/// The triples of a line that has nothing else. A logic program may state several facts in one.
fn triples(text: &str) -> Option<Vec<[u32; 3]>> {
    let facts = without_comment(text).split_inclusive(").").filter(|fact| !fact.trim().is_empty());
    facts.map(triple).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty() && !is_comment(text))
}

/// Whether a line that is no triple was meant as one, and has lost a number or has a slip.
fn is_faulty_triple(text: &str) -> bool {
    let parts = words(text, is_separator);
    let numbers = parts.clone().filter(|part| part.parse::<u8>().is_ok()).count();
    (2..=4).contains(&parts.clone().count())
        && numbers > 0
        && parts.clone().all(|part| part.len() <= 2)
}

/// For a header such as `row,col,value`, whether the column comes first.
fn header(text: &str) -> Option<bool> {
    let mut named = Listed::default();
    for (place, name) in words(text, is_separator).take(4).enumerate() {
        named.set(name, &(place + 1).to_string());
    }
    let order = (named.row?, named.column?, named.digit);
    matches!(order, (1, 2, 3) | (2, 1, 3)).then_some(order.0 == 2)
}

/// Reads a list of triples, if one starts at the line `first`, or under it if that is its header
/// or its count.
pub fn read(cursor: &mut Cursor, first: &Passage, context: Context) -> Wait<Option<Found>> {
    /// More lines than this with no triple end a list.
    const LONGEST_BREAK: usize = 2;
    let is_column_first = header(&first.text);
    let is_headed = is_column_first.is_some() || as_count(first.trimmed()).is_some();
    if !is_headed && triples(&first.text).is_none() && !is_faulty_triple(&first.text) {
        return Ok(None);
    }

    let mut ahead = *cursor;
    let mut end = *cursor;
    if is_headed {
        ahead.line()?;
    }

    // The lines since the last triple are a break if the list then starts again, and else a fault.
    let (mut cells, mut between): (Vec<Listed>, Vec<(Listed, bool)>) = (Vec::new(), Vec::new());
    let mut last = None;
    let mut other_lines = 0;
    while cells.len() < MOST && other_lines <= LONGEST_BREAK {
        let start = ahead.since(cursor).len();
        let Some(line) = ahead.line()? else { break };
        let span = start..start + line.text.len();
        let text = line.trimmed();
        let Some(all) = triples(text) else {
            // An empty line after the last row ends the list, so that a script has its answer.
            let is_whole = text.is_empty() && last == Some(9);
            if is_whole || cells.is_empty() && !text.is_empty() && !is_faulty_triple(text) {
                break;
            }
            other_lines += 1;
            if !text.is_empty() && !is_comment(text) {
                let is_cut = other_lines == 1 && is_faulty_triple(text);
                between.push((Listed { span, ..Listed::default() }, is_cut));
            }
            continue;
        };
        if other_lines > 0 && last.is_some_and(|last| all[0][0] < last) {
            break;
        }
        (last, other_lines, end) = (all.last().map(|entry| entry[0]), 0, ahead);
        cells.extend(between.drain(..).map(|(line, _)| line));
        for mut numbers in all {
            if is_column_first == Some(true) {
                numbers.swap(0, 1);
            }
            cells.push(Listed::triple(numbers, span.clone()));
        }
    }

    let is_asked_for = is_column_first.is_some() || context.options.dialect == Some(Dialect::Cells);
    if cells.is_empty() || !is_list(&cells) && !is_asked_for {
        return Ok(None);
    }

    // A last line that is nearly a triple was cut short, and is no title.
    if let Some((line, true)) = between.into_iter().next() {
        cells.push(line);
        end.line()?;
    }

    let mut found = Found::one(puzzle(&cursor.peek(end.since(cursor).len()), &cells));
    if is_headed && is_column_first.is_none() {
        found.skip(first);
    }

    *cursor = end;
    Ok(Some(found))
}
