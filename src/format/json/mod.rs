//! Puzzles in JSON: wherever a value has the shape of a grid, whatever its key.

mod document;

use std::collections::BTreeMap;

pub use document::Document;
use serde_json::value::RawValue;

use super::error::Cause;
use super::symbol::{Value, is_space};
use super::{Format, Puzzle, Record, inline};

/// From this many cells up, an array or a string was meant as a whole grid rather than a row.
const MANY_CELLS: usize = 40;

/// Reads the puzzles in the text of a JSON string.
pub type ReadText = fn(&str) -> Vec<Record>;

/// A document's puzzles, or `None` if its lines are better read as plain text: a row in brackets, say.
pub fn read(document: &Document, read_text: ReadText) -> Option<Vec<Record>> {
    let walk = Walk { document, read_text };
    let mut records = Vec::new();
    for value in serde_json::Deserializer::from_str(&document.text).into_iter::<&RawValue>() {
        match value.map(|value| (value, walk.grids(value))) {
            Ok((_, found)) if !found.is_empty() => records.extend(found),
            Ok((value, _)) if value.get().starts_with('{') => {
                records.push(Err(document.fault(Cause::JsonWithoutPuzzle, value)))
            }
            // Nothing but JSON has keys.
            Err(error) if document.text.contains("\":") => {
                records.push(Err(document.syntax_fault(&error)));
                break;
            }
            _ => return None,
        }
    }
    Some(records)
}

struct Walk<'a> {
    document: &'a Document,
    read_text: ReadText,
}

fn parse<'a, T: serde::Deserialize<'a>>(value: &'a RawValue, opening: char) -> Option<T> {
    value.get().starts_with(opening).then(|| serde_json::from_str(value.get()).ok())?
}

/// What a number, a null or a short string stands for as a cell.
fn cell(value: &RawValue) -> Option<Value> {
    let text = value.get();
    let is_scalar = !text.starts_with(['[', '{', '"']) || text.starts_with('"') && text.len() <= 6;
    is_scalar.then(|| Value::of(text.trim_matches('"').trim()))
}

/// The cells of an array of them, each with the value that it came from.
fn cells(value: &RawValue) -> Option<Vec<(Value, &RawValue)>> {
    // Anything longer is far from a grid, and costly to hold.
    let items: Vec<&RawValue> = parse(value, '[').filter(|items: &Vec<_>| items.len() <= 1000)?;
    items.into_iter().map(|item| Some((cell(item)?, item))).collect()
}

/// Whether some values were meant as cells, and are not just other numbers.
fn are_meant_as_cells(cells: &[(Value, &RawValue)]) -> bool {
    4 * cells.iter().filter(|(value, _)| value.is_cell() || value.is_blank()).count() > cells.len()
}

/// The cells of a row: an array, or a string with a character for each.
fn row(value: &RawValue) -> Option<Vec<(Value, &RawValue)>> {
    let from_string = |text: String| {
        text.chars().filter(|&symbol| !is_space(symbol)).map(|symbol| (Value::of_char(symbol), value)).collect()
    };
    parse(value, '"').map(from_string).or_else(|| cells(value)).filter(|row: &Vec<_>| row.len() < MANY_CELLS)
}

impl Walk<'_> {
    fn grids(&self, value: &RawValue) -> Vec<Record> {
        if let Some(text) = parse::<String>(value, '"') {
            self.string(value, &text)
        } else if let Some(members) = parse(value, '{') {
            self.object(members)
        } else if let Some(items) = parse::<Vec<&RawValue>>(value, '[') {
            self.array(value, &items)
        } else if inline::is_rounded(value.get()) {
            vec![Err(self.document.fault(Cause::Rounded(value.get().to_owned()), value))]
        } else {
            self.string(value, value.get())
        }
    }

    fn string(&self, value: &RawValue, text: &str) -> Vec<Record> {
        let relocate = |record: Record| match record {
            Ok(mut puzzle) => {
                puzzle.line = self.document.line_of(value);
                Ok(puzzle)
            }
            Err(error) => Err(self.document.fault(error.into_cause(), value)),
        };
        if text.len() < inline::SHORTEST {
            Vec::new()
        } else {
            (self.read_text)(text).into_iter().map(relocate).collect()
        }
    }

    fn array(&self, value: &RawValue, items: &[&RawValue]) -> Vec<Record> {
        if let Some(cells) = cells(value).filter(|cells| cells.iter().all(|(_, item)| item.get().len() < MANY_CELLS)) {
            return Vec::from_iter(
                (cells.len() >= MANY_CELLS && are_meant_as_cells(&cells)).then(|| self.grid(value, &cells)),
            );
        }
        if let Some(rows) = items.iter().take(MANY_CELLS).map(|&item| row(item)).collect::<Option<Vec<_>>>() {
            let all = rows.concat();
            let is_grid = all.len() >= 16 && are_meant_as_cells(&all);
            let fault = |cause, value| vec![Err(self.document.fault(cause, value))];
            return match rows.iter().position(|row| row.len() != 9) {
                _ if !is_grid || rows.iter().all(|row| row.len() < 4) => Vec::new(),
                Some(_) if rows.iter().all(|row| row.len() == items.len()) => {
                    fault(Cause::OtherSize(items.len()), value)
                }
                Some(row) => fault(Cause::RowLength { row: row + 1, cells: rows[row].len(), expected: 9 }, items[row]),
                None if items.len() != 9 => fault(Cause::RowCount(items.len()), value),
                None => vec![self.grid(value, &all)],
            };
        }
        // In a collection, an item that is like the others but has no puzzle has lost it.
        let kind = |item: &RawValue| item.get().as_bytes()[0];
        let (mut records, mut model) = (Vec::new(), None);
        for (place, &item) in items.iter().enumerate() {
            let found = self.grids(item);
            let lost = match model {
                None if !found.is_empty() => {
                    model = Some(kind(item));
                    &items[..place]
                }
                Some(_) if found.is_empty() => &items[place..=place],
                _ => &[],
            };
            let lost = lost.iter().filter(|item| Some(kind(item)) == model);
            records.extend(lost.map(|item| Err(self.document.fault(Cause::JsonWithoutPuzzle, item))).chain(found));
        }
        // A row of a data set: a puzzle and its solution, in either order.
        if let [Ok(one), Ok(other)] = &records[..] {
            let solves = |full: &Puzzle, puzzle: &Puzzle| {
                full.digits().is_full()
                    && !puzzle.digits().is_full()
                    && inline::completes(full.digits(), puzzle.digits())
            };
            if let Some(place) = [solves(one, other), solves(other, one)].iter().position(|&solves| solves) {
                drop(records.remove(place));
            }
        }
        records
    }

    fn grid(&self, value: &RawValue, cells: &[(Value, &RawValue)]) -> Record {
        if cells.len() != 81 {
            return Err(self.document.fault(Cause::cell_count(cells.len()), value));
        }
        if let Some((_, item)) = cells.iter().find(|(value, _)| !value.is_cell() && !value.is_blank()) {
            return Err(self.document.fault(Cause::not_a_cell(item.get().trim_matches('"')), item));
        }
        Ok(Puzzle::from_values(cells.iter().map(|&(value, _)| value), self.document.line_of(value), Format::Line))
    }

    /// The grids of an object's members, less the solutions of the others.
    fn object(&self, members: BTreeMap<String, &RawValue>) -> Vec<Record> {
        let promises_puzzle = members.keys().any(|key| key.eq_ignore_ascii_case("puzzle"));
        let mut found: Vec<(String, &RawValue, Vec<Record>)> =
            members.into_iter().map(|(key, value)| (key.to_lowercase(), value, self.grids(value))).collect();
        found.retain(|(_, _, records)| !records.is_empty());
        found.sort_by_key(|(_, value, _)| value.get().as_ptr());
        let first_puzzle = found
            .iter()
            .flat_map(|(_, _, records)| records.iter().flatten())
            .map(|puzzle| *puzzle.digits())
            .find(|digits| !digits.is_full());
        let is_beside_the_point = |(key, value, records): &(String, &RawValue, Vec<Record>)| match &records[0] {
            _ if key.starts_with("solution") || key.starts_with("answer") => true,
            Ok(grid) if grid.digits().is_full() => {
                key.contains("solved") || first_puzzle.is_some_and(|puzzle| inline::completes(grid.digits(), &puzzle))
            }
            Ok(_) => false,
            // An identifier or a time can look like the start of a puzzle.
            Err(_) => {
                let is_mixed = value.get().starts_with('"')
                    && value.get().contains(|symbol: char| symbol.is_alphabetic() || symbol == '-');
                value.get().len() < inline::NEARLY_WHOLE && (first_puzzle.is_some() || is_mixed)
            }
        };
        if promises_puzzle || !found.iter().all(is_beside_the_point) {
            found.retain(|member| !is_beside_the_point(member));
        }
        found.into_iter().flat_map(|(_, _, records)| records).collect()
    }
}
