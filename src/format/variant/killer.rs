//! The two forms in which the forums write a killer on one line.

use super::Fault;
use super::build::{blank, whole_number};
use crate::variant::{Shape, Spot, Variant, rules};

const NUMBERED: &str = "3x3::k:";
const NUMBERED_WITH_DIAGONALS: &str = "3x3:d:k:";
/// The characters that put a cell in the cage of a neighbour, and the step to that neighbour.
const POINTERS: [(u8, (i32, i32)); 8] = [
    (b'<', (0, -1)),
    (b'>', (0, 1)),
    (b'^', (-1, 0)),
    (b'v', (1, 0)),
    (b'`', (-1, -1)),
    (b'\'', (-1, 1)),
    (b',', (1, -1)),
    (b'.', (1, 1)),
];

/// Whether either form has this character.
pub fn is_own(symbol: u8) -> bool {
    symbol == b':' || sum_of(symbol).is_some() || step_of(symbol).is_some()
}

fn step_of(symbol: u8) -> Option<(i32, i32)> {
    POINTERS.iter().find(|&&(pointer, _)| pointer == symbol).map(|&(_, step)| step)
}

fn sum_of(symbol: u8) -> Option<i32> {
    match symbol {
        b'0'..=b'9' => Some((symbol - b'0').into()),
        b'A'..=b'Z' => Some((symbol - b'A' + 10).into()),
        b'a'..=b'j' => Some((symbol - b'a' + 36).into()),
        _ => None,
    }
}

/// Whether a word was meant as a killer, even if it has been cut or has a slip in it.
pub fn is_one(word: &str) -> bool {
    /// Half of either form has more pointers or colons than this, and no ordinary word has.
    const MANY: usize = 10;
    let strangers = word.bytes().filter(|&symbol| !is_own(symbol)).count();
    let sums = word.bytes().filter(|&symbol| sum_of(symbol).is_some()).count();
    let has_capital = word.contains(char::is_uppercase);

    // Markdown has backticks too, around digits that are no sums of cages.
    let slanted = if has_capital { word.matches(['`', '\'']).count() } else { 0 };
    let pointers = word.matches(['<', '>', '^']).count() + slanted;
    let is_whole = pointers > 0 && word.len() == 81 && has_capital;
    let is_pointed = (pointers >= MANY || is_whole) && strangers <= 1 && sums > pointers / 8;

    let numbers = word.split(':').filter(|part| part.len() >= 3 && part.parse::<u16>().is_ok());
    word.starts_with(NUMBERED)
        || word.starts_with(NUMBERED_WITH_DIAGONALS)
        || numbers.count() > 2 * MANY
        || is_pointed
}

/// Whether a word may be the first line of a killer that is wrapped narrowly, or set out in rows.
pub fn may_start(word: &str) -> bool {
    word.len() >= 9 && word.contains(['<', '>', '^']) && word.bytes().all(is_own)
}

pub fn read(code: &str) -> Result<Variant, Fault> {
    if let Some(numbers) = code.strip_prefix(NUMBERED) {
        return numbered(numbers);
    }
    if let Some(numbers) = code.strip_prefix(NUMBERED_WITH_DIAGONALS) {
        let mut puzzle = numbered(numbers)?;
        puzzle.add(&rules::DIAGONAL, None, Vec::new())?;
        return Ok(puzzle);
    }
    if code.contains(':') {
        return Err(format!(
            "a killer in numbers starts with {NUMBERED} or {NUMBERED_WITH_DIAGONALS}"
        ));
    }
    pointed(code.as_bytes())
}

fn place_of(spot: Spot) -> usize {
    usize::from(9 * spot.row() + spot.column())
}

/// Each cell has a number, which is 256 times its cage's sum, plus the cage's id.
fn numbered(code: &str) -> Result<Variant, Fault> {
    let words = code.trim_end_matches(':').split(':');
    let numbers = words.map(whole_number).collect::<Result<Vec<i32>, Fault>>()?;
    if numbers.len() != 81 {
        return Err(format!("the killer has {} cells, not 81", numbers.len()));
    }

    let mut puzzle = blank(9)?;
    // A sum of 0 puts a cell in no cage.
    let ids: Vec<Option<i32>> =
        numbers.iter().map(|number| (number / 256 != 0).then_some(number % 256)).collect();
    for cells in puzzle.shape.groups(&ids) {
        let number = numbers[place_of(cells[0])];
        if let Some(other) = cells.iter().find(|&&spot| numbers[place_of(spot)] != number) {
            return Err(format!("{} and {other} are in one cage, with different sums", cells[0]));
        }
        puzzle.add(&rules::CAGE, [number / 256], cells)?;
    }

    Ok(puzzle)
}

/// Each cell has its cage's sum, or points to a neighbour in its cage.
fn pointed(code: &[u8]) -> Result<Variant, Fault> {
    if code.len() != 81 {
        return Err(format!("the killer has {} cells, not 81", code.len()));
    }

    let mut puzzle = blank(9)?;
    let mut heads = Vec::new();
    for spot in puzzle.shape.spots() {
        heads.push(Some(head_of(spot, code, &puzzle.shape)?));
    }

    for cells in puzzle.shape.groups(&heads) {
        let head = head_of(cells[0], code, &puzzle.shape)?;
        let symbol = code[place_of(head)];
        let Some(sum) = sum_of(symbol) else {
            return Err(format!("{head} has {:?}, which is no sum", char::from(symbol)));
        };
        puzzle.add(&rules::CAGE, [sum], cells)?;
    }

    Ok(puzzle)
}

/// The cell at which the pointers from `first` end.
fn head_of(first: Spot, code: &[u8], shape: &Shape) -> Result<Spot, Fault> {
    let mut spot = first;
    for _ in code {
        let Some(step) = step_of(code[place_of(spot)]) else { return Ok(spot) };
        spot = shape.moved(spot, step).ok_or_else(|| format!("{spot} points off the board"))?;
    }
    Err(format!("the pointers from {first} go round in a loop"))
}
