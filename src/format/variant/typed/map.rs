//! A map: a symbol for each cell, in rows as people and spreadsheets write them.

use super::Line;
use crate::format::variant::Fault;

/// What a spreadsheet puts between its fields.
pub const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// The symbol of one cell, and the number of its line. A blank field has become a dot.
pub type Symbol = (u64, String);

/// Takes the rows of a map from the front of some lines. The map's heading is on line `heading`.
pub fn take(lines: &mut &[Line], size: usize, heading: u64) -> Result<Vec<Symbol>, (u64, Fault)> {
    let is_frame = |line: &str| line.chars().all(|symbol| "-+=| \t,;".contains(symbol));
    // Only where blanks are empty fields can a line of nothing but delimiters be a row.
    let has_empty_fields = lines.iter().take(size).any(|(_, line)| {
        fields(line, size).is_some_and(|fields| {
            fields.contains(&"") && fields.iter().any(|field| !field.is_empty())
        })
    });

    let mut symbols = Vec::new();
    while symbols.len() < size * size {
        let row = symbols.len() / size + 1;
        let Some((&(number, line), rest)) = lines.split_first() else {
            return Err((heading, format!("the map has {} rows, not {size}", row - 1)));
        };
        *lines = rest;
        if is_frame(line) && !(has_empty_fields && fields(line, size).is_some()) {
            continue;
        }

        let cells = cells(line, size);
        // The whole map may stand on one line.
        if cells.len() != size && (row, cells.len()) != (1, size * size) {
            return Err((
                number,
                format!("row {row} of the map has {} symbols, not {size}", cells.len()),
            ));
        }
        symbols.extend(cells.into_iter().map(|cell| (number, cell)));
    }

    Ok(symbols)
}

/// The first `size` fields of a spreadsheet's row, if each is one symbol or none, and no more follow.
fn fields(line: &str, size: usize) -> Option<Vec<&str>> {
    let delimiter = DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter))?;
    let mut fields: Vec<&str> =
        line.split(delimiter).map(|field| field.trim_matches([' ', '"'])).collect();
    let spare = fields.split_off(size.min(fields.len()));
    let is_symbol = |field: &&str| {
        field.chars().count() <= 1 || field.len() == 2 && field.parse::<u8>().is_ok()
    };
    (fields.len() == size && fields.iter().all(is_symbol) && spare.concat().is_empty())
        .then_some(fields)
}

fn cells(line: &str, size: usize) -> Vec<String> {
    if let Some(fields) = fields(line, size) {
        return fields
            .into_iter()
            .map(|field| if field.is_empty() { "." } else { field }.to_owned())
            .collect();
    }

    let is_separator = |symbol: char| symbol.is_whitespace() || symbol == '|';
    let characters = |line: &str| -> Vec<String> {
        line.chars().filter(|&symbol| !is_separator(symbol)).map(String::from).collect()
    };

    // Any character may be a label, so a comma is a delimiter only where it would be one too many.
    if characters(line).len() == size {
        return characters(line);
    }

    let line = line.replace([',', ';', '"'], " ");
    let words: Vec<&str> = line.split(is_separator).filter(|word| !word.is_empty()).collect();
    if words.len() == size {
        words.into_iter().map(str::to_owned).collect()
    } else {
        characters(&line)
    }
}
