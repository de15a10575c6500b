//! Plain grids of other sizes than 9x9, in the usual layouts.

use crate::variant::{Shape, Values, Variant};

/// The sizes that a plain grid may have without being told: those with boxes.
const UNTOLD: [usize; 7] = [4, 6, 8, 10, 12, 15, 16];

/// The value of a cell: a number, a letter from `A` for 10, or 0 for a blank.
pub fn value(word: &str) -> Option<u8> {
    match word {
        "" | "." | "_" | "-" | "*" | "?" | "x" | "X" | "\u{b7}" | "null" | "None" | "nil"
        | "-1" => Some(0),
        _ if word.len() == 1 => u8::from_str_radix(word, 17).ok(),
        _ => word.parse().ok().filter(|_| word.len() == 2),
    }
}

/// The values of some text in which separators part the cells, or else each character is one.
pub fn values(text: &str) -> Option<Vec<u8>> {
    let is_separator = |symbol: char| {
        symbol.is_whitespace() || ",;|[](){}\"'\u{feff}\u{2502}\u{2503}\u{2551}".contains(symbol)
    };
    // A spreadsheet leaves a blank cell's field empty.
    let delimiter = [',', ';', '\t'].into_iter().find(|&delimiter| text.contains(delimiter));
    if let Some(delimiter) = delimiter.filter(|_| !text.contains(['[', '{', '(', '\n'])) {
        return text
            .split(delimiter)
            .map(|field| value(field.trim_matches(is_separator)))
            .collect();
    }
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    let has_numbers = words
        .clone()
        .all(|word| word.len() == 1 || matches!(word.as_bytes(), [b'0' | b'1', b'0'..=b'9']));
    // Pairs between bars, such as `12|34`, are the boxes of a 4x4 grid and not numbers.
    if words.clone().count() > 3
        && (has_numbers || words.clone().any(|word| word.len() > 1 && value(word) == Some(0)))
    {
        return words.map(value).collect();
    }
    words.flat_map(|word| word.split_inclusive(|_| true)).map(value).collect()
}

/// The shape of a grid with this many cells in a row, where the user may have `told` it.
pub fn shape(side: usize, told: Option<&Shape>) -> Option<Shape> {
    match told {
        Some(told) => (usize::from(told.size) == side && side != 9).then(|| told.clone()),
        None => UNTOLD.contains(&side).then(|| Shape::usual(side as u8)),
    }
}

/// The grid of these values, if they are a grid's and none is too great for it.
pub fn grid(values: Vec<u8>, told: Option<&Shape>) -> Option<Variant> {
    let shape = shape(values.len().isqrt(), told)
        .filter(|shape| usize::from(shape.size).pow(2) == values.len())?;
    let fits = values.iter().all(|&value| value <= shape.size);
    fits.then(|| Variant { values: Values::of(shape.size, values), ..Variant::blank(shape) })
}

/// Whether a grid could not well be the remains of a damaged 9x9 one: it has a digit above 9, or
/// else has as many digits as a puzzle of its size needs, and none of them clash.
pub fn is_convincing(grid: &Variant) -> bool {
    let filled = grid.values.filled();
    let fewest = if grid.size() == 4 { 4 } else { grid.size().pow(2) / 5 };
    filled.iter().any(|spot| grid.values.get(spot) > 9)
        || grid.size() < 9 && filled.len() >= fewest && grid.broken().is_empty()
}
