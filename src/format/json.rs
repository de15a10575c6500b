//! Puzzles in JSON: wherever a value has the shape of a grid, whatever its key.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::error::{Cause, ReadError};
use super::symbol::{Value, is_space, span_of};
use super::{Format, Puzzle, Record, inline, lines};

const DEEPEST: usize = 32;
/// The bytes of a long array that are read at a time.
const PIECE: usize = 256 << 10;
/// From this many cells up, an array or a string was meant as a whole grid rather than a row.
const MANY_CELLS: usize = 40;

/// Reads the puzzles in the text of a JSON string.
pub type ReadText = fn(&str) -> Vec<Record>;

/// The lines of what seems to be a JSON value, gathered until its brackets close.
pub struct Document {
    pub first_line: u64,
    pub text: String,
    line_starts: Vec<usize>,
    depth: usize,
}

impl Document {
    /// A new document, if this line seems to open one.
    pub fn opened_by(line: u64, text: &str) -> Option<Self> {
        let rest = text.trim_start_matches(is_space).strip_prefix(['[', '{'])?.trim_start();
        let opens_value = |first: char| matches!(first, '[' | '{' | '"' | '0'..='9');
        (rest.is_empty() || rest.starts_with(opens_value) || rest.starts_with("null")).then(|| Self {
            first_line: line,
            text: String::new(),
            line_starts: Vec::new(),
            depth: 0,
        })
    }

    /// Whether this is one line of JSON Lines, cut short, and `line` starts the next value.
    pub fn is_cut_off_by(&self, line: &str) -> bool {
        let both_open_objects = self.text.starts_with("{\"") && line.starts_with("{\"");
        both_open_objects && self.line_starts.len() == 1 && !self.text.trim_end().ends_with(['[', ':'])
    }

    /// Adds a line, and returns whether it ends the value.
    pub fn push(&mut self, line: &str) -> Result<bool, ReadError> {
        let over = |limit| Err(Cause::OverLimit(limit).on_line(self.first_line));
        if self.text.len() + line.len() > lines::LONGEST || self.line_starts.len() > lines::LONGEST / 4 {
            return over("the JSON value is larger than 16 MiB; write a puzzle to a line, as jq -c '.[]' does");
        }
        let (mut in_string, mut bytes) = (false, line.bytes());
        while let Some(byte) = bytes.next() {
            match byte {
                b'"' => in_string = !in_string,
                b'\\' if in_string => drop(bytes.next()),
                b'[' | b'{' if !in_string && self.depth == DEEPEST => {
                    return over("the JSON is nested more than 32 deep");
                }
                b'[' | b'{' if !in_string => self.depth += 1,
                b']' | b'}' if !in_string => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
        }
        self.line_starts.push(self.text.len());
        self.text += line.trim_start_matches('\u{feff}');
        self.text.push('\n');
        // A string cannot span lines, so one left open means that this line was cut short.
        Ok(self.depth == 0 || in_string)
    }

    /// Splits off the items so far of a long array that is between items, so that any length can be read.
    pub fn take_items(&mut self) -> Option<Self> {
        if self.depth != 1 || self.text.len() < PIECE || !self.text.trim_start().starts_with('[') {
            return None;
        }
        let comma = self.text.trim_end().strip_suffix(',')?.len();
        self.text.replace_range(comma..=comma, "]");
        let first_line = self.first_line + self.line_starts.len() as u64 - 1;
        Some(std::mem::replace(self, Self { first_line, text: "[\n".to_owned(), line_starts: vec![0], depth: 1 }))
    }

    /// The puzzles, or `None` if the lines are better read as plain text: a row in brackets, say.
    pub fn read(&self, read_text: ReadText) -> Option<Vec<Record>> {
        let walk = Walk { document: self, read_text };
        let mut records = Vec::new();
        for value in serde_json::Deserializer::from_str(&self.text).into_iter::<&RawValue>() {
            match value {
                Ok(value) => match walk.grids(value) {
                    found if !found.is_empty() => records.extend(found),
                    _ if value.get().starts_with('{') => records.push(Err(self.fault(Cause::JsonWithoutPuzzle, value))),
                    _ => return None,
                },
                Err(error) if self.text.contains("\":") => {
                    let line = (error.line().max(1) - 1).min(self.line_starts.len() - 1);
                    let message = error.to_string();
                    let cause = Cause::Json(message.split(" at line ").next().unwrap_or_default().to_owned());
                    let column = error.column().saturating_sub(1);
                    records.push(Err(self.fault_at(cause, line, column..column + 1)));
                    break;
                }
                Err(_) => return None,
            }
        }
        Some(records)
    }

    /// The index of the line on which a value starts.
    fn line_index(&self, value: &RawValue) -> usize {
        self.line_starts.partition_point(|&start| start <= span_of(value.get(), &self.text).start) - 1
    }

    fn line_of(&self, value: &RawValue) -> u64 {
        self.first_line + self.line_index(value) as u64
    }

    fn fault(&self, cause: Cause, value: &RawValue) -> ReadError {
        let (line, span) = (self.line_index(value), span_of(value.get(), &self.text));
        self.fault_at(cause, line, span.start - self.line_starts[line]..span.end - self.line_starts[line])
    }

    fn fault_at(&self, cause: Cause, line: usize, span: std::ops::Range<usize>) -> ReadError {
        let end = self.line_starts.get(line + 1).map_or(self.text.len(), |&next| next) - 1;
        cause.at(self.first_line + line as u64, &self.text[self.line_starts[line]..end], span).in_format(Format::Line)
    }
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
            return Vec::from_iter((cells.len() >= MANY_CELLS).then(|| self.grid(value, &cells)));
        }
        if let Some(rows) = items.iter().take(MANY_CELLS).map(|&item| row(item)).collect::<Option<Vec<_>>>() {
            let all = rows.concat();
            let is_grid = all.len() >= 16
                && 4 * all.iter().filter(|(value, _)| value.is_cell() || value.is_blank()).count() > 3 * all.len();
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
