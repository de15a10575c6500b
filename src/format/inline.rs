//! Puzzles that stand on one line, with whatever else beside them.

use super::error::{Cause, ReadError};
use super::row::Row;
use super::symbol::{Token, Value, is_cell, is_separator, span_of, words};
use super::{Format, Puzzle, Record};
use crate::grid::{Candidate, Cell, CellSet, Digit, DigitSet, Digits, Grid};

/// From this many characters up, a word made mostly of cells was meant as a puzzle, not as a row.
pub const SHORTEST: usize = 20;
/// From this many up, it was meant as one even with a good puzzle beside it: hashes are shorter.
pub const NEARLY_WHOLE: usize = 70;

/// The puzzles that a line holds as runs of characters. There are none if it seems to be something else.
pub fn runs(line: u64, text: &str) -> Result<Vec<Puzzle>, ReadError> {
    let is_link = text.contains("://") || text.starts_with("www.");
    let all = words(text, move |symbol| {
        is_separator(symbol) || matches!(symbol, '=' | '&' | '#') || is_link && symbol == '?'
    });
    let (mut puzzles, mut damaged) = (Vec::new(), Vec::new());
    for word in all.clone() {
        match run(line, word) {
            Some(Ok(puzzle)) => puzzles.push(puzzle),
            Some(Err(cause)) => damaged.push((word, cause)),
            None => {}
        }
    }
    // With only a full grid beside it, a damaged word may be the puzzle, and that grid its solution.
    let has_puzzle = puzzles.iter().any(|puzzle| !puzzle.digits().is_full());
    let matters = |word: &str| {
        puzzles.is_empty()
            || word.len() >= NEARLY_WHOLE
            || !has_puzzle && (is_rounded(word) || word.chars().all(is_cell))
    };
    if let Some((word, cause)) = damaged.into_iter().find(|(word, _)| matters(word)) {
        let culprit = word.matches(|symbol| !is_cell(symbol)).next().filter(|_| matches!(cause, Cause::NotACell(_)));
        return Err(cause.at(line, text, span_of(culprit.unwrap_or(word), text)));
    }
    match &mut puzzles[..] {
        [] => puzzles.extend(in_groups(line, all)),
        [puzzle] if text.starts_with(':') => *puzzle = library_line(puzzle, text)?,
        _ => drop_solutions(&mut puzzles),
    }
    Ok(puzzles)
}

/// Of the grids on one line, keeps the unfinished ones or, if all are full, each different one.
fn drop_solutions(grids: &mut Vec<Puzzle>) {
    if grids.iter().any(|grid| !grid.digits().is_full()) {
        grids.retain(|grid| !grid.digits().is_full());
    }
    grids.dedup_by_key(|grid| *grid.digits());
}

/// One word as a puzzle, if it seems meant as one.
fn run(line: u64, word: &str) -> Option<Result<Puzzle, Cause>> {
    if is_rounded(word) {
        return Some(Err(Cause::Rounded(word.to_owned())));
    }
    if word.len() < SHORTEST {
        return None;
    }
    if let Ok(digits) = word.parse() {
        return Some(Ok(Puzzle::plain(digits, line, Format::Line)));
    }
    // A plus marks the digit after it as the player's entry.
    let (mut values, mut entered, mut symbols) = (Vec::new(), Vec::new(), word.chars().peekable());
    while let Some(symbol) = symbols.next() {
        let entry = symbols.next_if(|&next| symbol == '+' && Digit::from_char(next).is_some());
        entered.extend(entry.map(|_| values.len()));
        values.push(Value::of_char(entry.unwrap_or(symbol)));
    }
    let cells = values.iter().filter(|value| value.is_cell()).count();
    let is_rule = !word.contains(char::is_numeric) && word.contains(|symbol| symbol != '.');
    let share = if matches!(values.len(), 81 | 256) { 1 } else { 3 };
    if is_rule || values.len() < SHORTEST || 4 * cells < share * values.len() || Value::of(word).is_cell() {
        return None;
    }
    Some(match (values.len(), word.matches(|symbol| !is_cell(symbol) && symbol != '+').next()) {
        (81, _) if cells == 81 => {
            let puzzle = Puzzle::from_values(values.into_iter(), line, Format::Line);
            Ok(if entered.is_empty() {
                puzzle
            } else {
                with_entries(&puzzle, entered.into_iter().map(Cell::at).collect())
            })
        }
        (729, None) if cells == 729 => candidate_string(line, &values),
        (81 | 729, stranger) => Err(Cause::not_a_cell(stranger.unwrap_or("+"))),
        (size, _) => Err(Cause::cell_count(size)),
    })
}

/// Whether a word is what a spreadsheet makes of a very long number, such as `5.3E+80`.
pub fn is_rounded(word: &str) -> bool {
    word.len() < 30
        && word.contains(['e', 'E'])
        && word.parse::<f64>().is_ok_and(|number| (1e50..1e82).contains(&number))
        && word.contains(['+', '.'])
}

fn with_entries(puzzle: &Puzzle, entries: CellSet) -> Puzzle {
    let grid = Grid::new(*puzzle.digits(), CellSet::ALL - entries);
    let givens = puzzle.digits().only_in(grid.givens());
    Puzzle::detailed(grid, Some(givens), puzzle.line, Format::Hodoku)
}

/// 729 characters: nine for each cell, each either its own digit or a blank.
fn candidate_string(line: u64, values: &[Value]) -> Result<Puzzle, Cause> {
    let in_place = |(place, value): (usize, &Value)| value.digit().is_none_or(|digit| digit.index() == place % 9);
    if !values.iter().enumerate().all(in_place) {
        return Err(Cause::CellCount(values.len()));
    }
    let cells = values.chunks(9).map(|cell| {
        let marks: DigitSet = cell.iter().filter_map(|value| value.digit()).collect();
        marks.only().map_or(Value::Marks(marks), Value::Digit)
    });
    Ok(Puzzle::from_values(cells, line, Format::Line))
}

/// HoDoKu's `:code:digits:cells:removed:...`, whose cells have been read as `puzzle`.
fn library_line(puzzle: &Puzzle, text: &str) -> Record {
    let position = with_entries(puzzle, puzzle.grid().entries());
    let mut grid = position.grid();
    for word in text.split(':').nth(4).unwrap_or_default().split_whitespace() {
        let Candidate { cell, digit } = removed_candidate(word).ok_or_else(|| {
            Cause::NotACandidate(word.chars().take(20).collect()).at(puzzle.line, text, span_of(word, text))
        })?;
        grid.eliminate(cell, digit);
    }
    Ok(Puzzle::detailed(grid, position.givens().copied(), puzzle.line, Format::Hodoku))
}

fn removed_candidate(word: &str) -> Option<Candidate> {
    let [digit, row, column] = word.chars().map(Digit::from_char).collect::<Option<Vec<_>>>()?[..] else { return None };
    Some(Candidate { cell: Cell::new(row.index(), column.index())?, digit })
}

/// 81 cells in equal groups, a row or a triad to each, between separators.
fn in_groups<'a>(line: u64, all: impl Iterator<Item = &'a str> + Clone) -> Option<Puzzle> {
    let groups = all.filter(|word| word.chars().all(is_cell));
    let size = groups.clone().next()?.chars().count();
    let is_puzzle = matches!(size, 3 | 9)
        && groups.clone().count() * size == 81
        && groups.clone().all(|group| group.chars().count() == size)
        // That is a row of pencil marks in which nothing is ruled out.
        && groups.clone().any(|group| group != "123456789")
        && groups.clone().any(|group| group.contains(|symbol: char| symbol.is_ascii_digit() || symbol == '.'));
    is_puzzle.then(|| Puzzle::from_values(groups.flat_map(str::chars).map(Value::of_char), line, Format::Line))
}

/// The puzzles of a line with a field for each cell. `indexed` says that a header named one more field first.
pub fn fields(row: &Row, indexed: bool) -> Result<Vec<Puzzle>, ReadError> {
    let is_note = |value: Value| value.is_text() || value == Value::Slip;
    let mut tokens = &row.tokens[usize::from(indexed)..];
    // Where blanks are written out, an empty field at the end is only a trailing separator.
    let writes_blanks = !tokens[..tokens.len() - 1].iter().any(|token| token.value == Value::Empty);
    while tokens.len() > 81 && !tokens.len().is_multiple_of(81) {
        tokens = match tokens {
            [first, rest @ ..] if first.value.is_text() => rest,
            [rest @ .., last] if is_note(last.value) || writes_blanks && last.value == Value::Empty => rest,
            _ => break,
        };
    }
    if !matches!(tokens.len(), 81 | 162) {
        return Err(row.fault(Cause::cell_count(tokens.len())));
    }
    if let Some(token) = tokens.iter().find(|token| !token.value.is_cell() && !token.value.is_blank()) {
        return Err(row.not_a_cell(token));
    }
    let grid =
        |cells: &[Token]| Puzzle::from_values(cells.iter().map(|token| token.value), row.line, row.style.format());
    let mut puzzles = tokens.chunks(81).map(grid).collect();
    drop_solutions(&mut puzzles);
    Ok(puzzles)
}

/// Whether `solution` holds every digit of `puzzle`.
pub fn completes(solution: &Digits, puzzle: &Digits) -> bool {
    solution.only_in(puzzle.filled()) == *puzzle
}
