//! The reader, on files as people hold them. Each fixture is built from the two puzzles below.

mod collections;
mod conservation;
mod damage;
mod dialects;
mod grids;
mod json;
mod packed;
mod properties;
mod refusals;
mod spreadsheets;
mod tables;

use sudoku::format::Reader;

const A: &str = "..1.78......9..2..7.4.2.6......47..3.1.....8.5..86......3.8.7.5..2..5......31.4..";
const A_SOLVED: &str =
    "921678354368954271754123698289547163416239587537861942693482715142795836875316429";
const B: &str = "...97156....8....9....35..7.2....3.1.98...27.5.3....8.6..15....8....2....57389...";

/// `A` with one row emptied.
fn without_row(row: usize) -> String {
    format!("{}{}{}", &A[..9 * row], ".".repeat(9), &A[9 * row + 9..])
}

/// The nine rows of a puzzle, with this blank and this separator.
fn rows(puzzle: &str, blank: &str, separator: &str) -> Vec<String> {
    let cells: Vec<String> = puzzle
        .chars()
        .map(|cell| if cell == '.' { blank.to_owned() } else { cell.to_string() })
        .collect();
    cells.chunks(9).map(|row| row.join(separator)).collect()
}

fn grid(puzzle: &str, blank: &str, separator: &str) -> String {
    each_row(puzzle, blank, separator, |_, row| row.to_owned())
}

/// The rows, each dressed by `dress`, which is also told its number from 0.
fn each_row(
    puzzle: &str,
    blank: &str,
    separator: &str,
    dress: impl Fn(usize, &str) -> String,
) -> String {
    rows(puzzle, blank, separator)
        .iter()
        .enumerate()
        .map(|(number, row)| dress(number, row) + "\n")
        .collect()
}

/// Each record: a puzzle's 81 characters, or `LINE:COLUMN: cause`.
fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |record: Result<sudoku::format::Puzzle, sudoku::format::ReadError>| match record
    {
        Ok(puzzle) => puzzle.digits().to_string(),
        Err(error) => {
            format!("{}:{}: {error}", error.line().unwrap_or(0), error.column().unwrap_or(0))
        }
    };
    Reader::new(bytes.as_ref()).map(describe).collect()
}

/// Checks that each input gives exactly these records, and reports every one that does not.
#[track_caller]
fn all_give(expected: &[&str], inputs: &[String]) {
    let wrong: Vec<String> = inputs
        .iter()
        .filter(|input| read(input) != expected)
        .map(|input| format!("{input}\ngave {:?}\n", read(input)))
        .collect();
    assert!(wrong.is_empty(), "expected {expected:?}, but\n{}", wrong.join("\n"));
}
