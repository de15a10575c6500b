//! One clue's line: its keyword, any pattern in quotes, its numbers and its cells.

use std::sync::Arc;

use super::read::words;
use crate::format::variant::{Fault, unknown};
use crate::variant::rules::{EITHER, Kind};
use crate::variant::{Detail, Rule, Variant};

/// The clue of a line, which has yet to be fitted to the puzzle.
pub fn read(line: &str, puzzle: &Variant) -> Result<Rule, Fault> {
    let mut words = words_and_patterns(line).into_iter();
    match words.next() {
        Some(keyword) if keyword.trim_end_matches(':').eq_ignore_ascii_case(EITHER.keyword) => {
            let words: Vec<&str> = words.collect();
            let mut options = Vec::new();
            for option in words.split(|word| word.eq_ignore_ascii_case("or")) {
                let clues = option.split(|word| word.eq_ignore_ascii_case("and"));
                options.push(
                    clues
                        .map(|clue| plain(clue, puzzle)?.fitted(&puzzle.shape))
                        .collect::<Result<_, _>>()?,
                );
            }
            Rule::either(options, &puzzle.shape)
        }
        keyword => plain(&keyword.into_iter().chain(words).collect::<Vec<_>>(), puzzle),
    }
}

/// The words of a line, where the text in quotes after a keyword that takes a pattern is one.
fn words_and_patterns(line: &str) -> Vec<&str> {
    let mut all: Vec<&str> = Vec::new();
    // A spreadsheet doubles the quotes, which leaves empty pieces between them.
    for piece in line.split('"') {
        let takes_pattern = all
            .last()
            .and_then(|&word| Kind::named(word))
            .is_some_and(|kind| kind.pattern.is_some());
        if takes_pattern && !piece.is_empty() {
            all.push(piece);
        } else {
            all.extend(words(piece));
        }
    }
    all
}

fn plain(words: &[&str], puzzle: &Variant) -> Result<Rule, Fault> {
    let (keyword, mut rest) =
        words.split_first().ok_or("`and` and `or` stand between two clues")?;
    let keyword = keyword.trim_end_matches(':').to_lowercase();
    let kind = Kind::named(&keyword).ok_or_else(|| unknown(&keyword))?;

    let mut detail = Detail::None;
    if let (Some(read_pattern), [text, later @ ..]) = (kind.pattern, rest) {
        detail = Detail::Pattern(Arc::new(read_pattern(text)?));
        rest = later;
    }
    let numbers: Vec<i32> = rest.iter().map_while(|word| word.parse().ok()).collect();
    let cells = puzzle.all_named(&rest[numbers.len()..])?;
    Ok(Rule { kind, numbers, cells, detail })
}
