//! The two forms in which the forums write a killer on one line.

use super::{Fault, blank};
use crate::variant::{Spot, Variant, rules};

/// The characters that put a cell in the cage of a neighbour, and the step to that neighbour.
const POINTERS: [(char, (i32, i32)); 8] = [
    ('<', (0, -1)),
    ('>', (0, 1)),
    ('^', (-1, 0)),
    ('v', (1, 0)),
    ('`', (-1, -1)),
    ('\'', (-1, 1)),
    (',', (1, -1)),
    ('.', (1, 1)),
];

pub fn read(text: &str) -> Option<Result<Variant, Fault>> {
    if let Some(numbers) = text.strip_prefix("3x3::k:").or_else(|| text.strip_prefix("3x3:d:k:")) {
        return Some(numbered(numbers, text.starts_with("3x3:d")));
    }
    // A killer has some forty cells that are not their cage's first, so a cut one still has many.
    let pointers = text.matches(['<', '>', '^']).count();
    let is_own =
        |symbol: char| symbol.is_ascii_alphanumeric() || POINTERS.iter().any(|own| own.0 == symbol);
    let has_enough =
        pointers >= 10 || pointers > 0 && text.len() == 81 && text.contains(char::is_uppercase);
    (has_enough
        && text.chars().all(is_own)
        && text.starts_with(char::is_alphanumeric) | text.starts_with(['>', 'v'])
        && text.contains(char::is_alphanumeric)
        && text.len() <= 100)
        .then(|| pointed(text))
}

/// Each cell has a number, which is 256 times its cage's sum, plus the cage's id.
fn numbered(text: &str, has_diagonals: bool) -> Result<Variant, Fault> {
    let mut puzzle = blank(9)?;
    let number = |word: &str| {
        word.trim().parse::<i32>().map_err(|_| {
            format!("{:?} is not a cell's number", crate::format::error::opening(word))
        })
    };
    let numbers =
        text.trim_end_matches(':').split(':').map(number).collect::<Result<Vec<i32>, Fault>>()?;
    if numbers.len() != 81 {
        return Err(format!("the killer has {} cells, not 81", numbers.len()));
    }
    let number_at = |spot: Spot| numbers[usize::from(9 * spot.row() + spot.column())];
    let ids: Vec<Option<i32>> =
        numbers.iter().map(|number| (number / 256 != 0).then_some(number % 256)).collect();
    for cells in puzzle.shape.groups(&ids) {
        if let Some(other) = cells.iter().find(|&&spot| number_at(spot) != number_at(cells[0])) {
            return Err(format!("{} and {other} are in one cage, with different sums", cells[0]));
        }
        puzzle.add(&rules::CAGE, [number_at(cells[0]) / 256], cells)?;
    }
    if has_diagonals {
        puzzle.add(&rules::DIAGONAL, None, Vec::new())?;
    }
    Ok(puzzle)
}

/// Each cell has its cage's sum, or points to a neighbour in its cage.
fn pointed(text: &str) -> Result<Variant, Fault> {
    if text.len() != 81 {
        return Err(format!("the killer has {} cells, not 81", text.len()));
    }
    let mut puzzle = blank(9)?;
    let symbol =
        |spot: Spot| char::from(text.as_bytes()[usize::from(9 * spot.row() + spot.column())]);
    let head = |first: Spot| {
        let mut spot = first;
        for _ in 0..81 {
            let Some(&(_, step)) = POINTERS.iter().find(|own| own.0 == symbol(spot)) else {
                return Ok(Some(spot));
            };
            spot = puzzle.shape.moved(spot, step).ok_or(format!("{spot} points off the board"))?;
        }
        Err(format!("the pointers from {first} go round in a loop"))
    };
    let heads = puzzle.shape.spots().map(head).collect::<Result<Vec<_>, Fault>>()?;
    for cells in puzzle.shape.groups(&heads) {
        let head = heads[usize::from(9 * cells[0].row() + cells[0].column())].unwrap_or(cells[0]);
        let sum = symbol(head)
            .to_digit(36)
            .map(|sum| sum + if symbol(head).is_lowercase() { 26 } else { 0 });
        let sum = sum
            .filter(|&sum| sum <= 45)
            .ok_or(format!("{head} has {:?}, which is no sum", symbol(head)))?;
        puzzle.add(&rules::CAGE, [sum as i32], cells)?;
    }
    Ok(puzzle)
}
