//! Lines of loose text that state a rule apart from their grid: clues with no header, a list of cages, a map of
//! regions. Cages and regions that tile a grid are read. Beside any other, the grid is not the whole puzzle.

use super::syntax::rules::{self, Regions};
use super::syntax::symbol::{is_comment, is_rule, is_separator, words};
use super::text::cursor::{Cursor, Wait};
use super::text::passage::Passage;
use crate::format::variant::{iss, stored, typed};
use crate::variant::rules::Kind;
use crate::variant::{Spot, Variant};

/// How many empty lines, comments and rows of labels may stand between a grid and its clues.
const MOST_BETWEEN: usize = 20;
/// No killer opens with this many cages that take as many characters each.
const MOST_ALIKE: usize = 9;
/// A word of this many characters is a puzzle or a hash, and no part of a clue.
const LONG_WORD: usize = 32;

/// Some lines that state rules.
pub struct Stray<'a> {
    pub line: u64,
    /// How a message is to name them.
    pub name: String,
    pub end: Cursor<'a>,
    /// The empty grid with their cages or regions, if that is all that they state.
    pub layout: Option<Variant>,
}

/// The lines at the cursor, if they state a rule. Below a grid, a capitalised name is no title of it.
pub fn at<'a>(cursor: Cursor<'a>, is_below_a_grid: bool) -> Wait<Option<Stray<'a>>> {
    let Some(mut stray) = first_at(cursor, is_below_a_grid)? else { return Ok(None) };
    while let Some(next) = first_at(stray.end, true)? {
        stray.end = next.end;
        stray.layout =
            stray.layout.zip(next.layout).and_then(|(one, other)| stored::combined(&one, &other));
    }
    Ok(Some(stray))
}

/// The rules that are stated just below a grid. Only text that has arrived is looked at, since a script
/// may be waiting for the grid's answer.
pub fn below(mut ahead: Cursor) -> Wait<Option<Stray>> {
    let mut is_in_a_map = false;
    for _ in 0..MOST_BETWEEN {
        if is_plainly_a_grid(ahead.rest().trim_ascii_start()) {
            break;
        }
        if let Some(stray) = at(ahead, true)? {
            return Ok(Some(stray));
        }
        let Some(line) = ahead.arrived_line()? else { break };
        let text = line.trimmed();
        is_in_a_map =
            (is_in_a_map || text.bytes().any(|byte| byte.is_ascii_alphabetic())) && is_labels(text);
        if !(text.is_empty() || is_in_a_map || is_comment(text) || is_rule(text)) {
            break;
        }
    }

    Ok(None)
}

/// Whether a line is a row of a map of cages, whose labels stand side by side.
fn is_labels(text: &str) -> bool {
    let labels: Vec<u8> = text.bytes().take(LONG_WORD).filter(|&byte| byte != b' ').collect();
    let has_run = labels.windows(2).any(|pair| pair[0] == pair[1]);
    let is_one_word = !text.contains(' ') || words(text, is_separator).all(|word| word.len() == 1);
    text.len() < LONG_WORD && has_run && is_one_word && labels.iter().all(u8::is_ascii_alphanumeric)
}

/// Whether some text plainly opens with no rule. Millions of grids pass here, and show that at a glance:
/// their first rows have no letter, and more blanks than a map has of any label.
fn is_plainly_a_grid(text: &[u8]) -> bool {
    /// Nearly every grid has shown ten blanks in this many bytes.
    const GLANCE: usize = 64;
    let Some(glance) = text.first_chunk::<GLANCE>() else { return false };
    // These loops have no early way out, so that they run on whole vectors.
    let count = |test: fn(u8) -> bool| glance.iter().map(|&byte| u8::from(test(byte))).sum::<u8>();
    let has_pairs = count(|byte| byte == b',') > 0 && count(|byte| byte == b' ') > 0;
    let has_nine_cells = matches!(memchr::memchr(b'\n', glance), Some(9 | 10 | 17 | 18));
    has_nine_cells
        && !has_pairs
        && count(|byte| byte >= b'A') == 0
        && count(|byte| byte == b'0' || byte == b'.') > 9
}

fn first_at<'a>(cursor: Cursor<'a>, is_below_a_grid: bool) -> Wait<Option<Stray<'a>>> {
    if cursor.rest().starts_with(b"\n") || is_plainly_a_grid(cursor.rest()) {
        return Ok(None);
    }
    let mut end = cursor;
    let Some(line) = end.arrived_line()? else { return Ok(None) };
    let text = line.trimmed();
    if let Some((layout, end)) = cages_at(cursor)? {
        return Ok(Some(Stray {
            line: line.line,
            name: "a list of cages".to_owned(),
            end,
            layout: Some(layout),
        }));
    }
    if let Some((layout, end)) = map_at(cursor)? {
        return Ok(Some(Stray {
            line: line.line,
            name: "a map of regions".to_owned(),
            end,
            layout,
        }));
    }
    if is_heading(text)
        && let Some((layout @ Some(_), end)) = match cages_at(end)? {
            Some((layout, end)) => Some((Some(layout), end)),
            None => map_at(end)?.filter(|_| text.to_lowercase().starts_with("regions")),
        }
    {
        return Ok(Some(Stray {
            line: line.line,
            name: format!("{text:?} on line {}", line.line),
            end,
            layout,
        }));
    }

    let states = if iss::is_one(text) {
        is_loose_item(text, end, is_below_a_grid)?
    } else if is_heading(text) {
        // The map below a heading goes with it.
        let mut ahead = end;
        while ahead.arrived_line()?.is_some_and(|row| is_labels(row.trimmed())) {
            end = ahead;
        }
        true
    } else {
        is_clue(text, is_below_a_grid)
    };

    let quote = || text.chars().take(60).collect::<String>();
    Ok(states.then(|| Stray {
        line: line.line,
        name: format!("{:?} on line {}", quote(), line.line),
        end,
        layout: None,
    }))
}

/// The killer of a list of cages that starts at the cursor, and the end of that list.
fn cages_at(mut ahead: Cursor) -> Wait<Option<(Variant, Cursor)>> {
    /// A 4x4 killer has at least four cages, and a 16x16 one fewer than 200.
    const CAGES: std::ops::RangeInclusive<usize> = 4..=200;
    /// Empty lines may part the cages of each row or box.
    const MOST_GAPS: usize = 16;
    let killer_of = |lines: &[Passage]| {
        let lines: Vec<&str> = lines.iter().map(|line| &*line.text).collect();
        CAGES.contains(&lines.len()).then(|| stored::read_lines(&lines)).flatten()
    };

    let mut lines = Vec::new();
    let mut gaps = 0;
    let mut end = ahead;
    while let Some(line) = ahead.arrived_line()? {
        let is_gap = !lines.is_empty() && line.text.chars().all(is_separator);
        if is_gap && gaps < MOST_GAPS && killer_of(&lines).is_none() {
            gaps += 1;
            continue;
        }
        if !stored::may_list_a_cage(&line.text) {
            break;
        }

        lines.push(line);
        end = ahead;
        // The rows of a grid are all alike, and cages seldom are.
        let is_alike = |line: &Passage| line.text.len() == lines[0].text.len();
        if lines.len() > *CAGES.end() || lines.len() == MOST_ALIKE && lines.iter().all(is_alike) {
            return Ok(None);
        }
    }
    Ok(killer_of(&lines).map(|layout| (layout, end)))
}

/// Whether a line is one item of an ISS string, and goes with a grid for want of other items.
fn is_loose_item(text: &str, mut ahead: Cursor, is_below_a_grid: bool) -> Wait<bool> {
    if !matches!(&iss::items(text)[..], [only] if !only.is_givens() && only.name != "Shape") {
        return Ok(false);
    }
    while let Some(next) = ahead.arrived_line()? {
        if !next.trimmed().is_empty() && !is_comment(next.trimmed()) {
            let is_more_items = iss::is_one(next.trimmed()) || next.text.contains('~');
            return Ok(!is_more_items);
        }
    }
    Ok(is_below_a_grid)
}

fn is_heading(text: &str) -> bool {
    let word = text.trim_end_matches([':', ',', ' ']);
    ["cages", "regions", "cage sums"].iter().any(|heading| word.eq_ignore_ascii_case(heading))
}

fn is_clue(text: &str, is_below_a_grid: bool) -> bool {
    let has_long_word = text.len() >= LONG_WORD
        && text
            .as_bytes()
            .split(|byte| b" ,;\t".contains(byte))
            .any(|word| word.len() >= LONG_WORD);
    if has_long_word
        || is_comment(text)
        || !text.bytes().any(|byte| byte.is_ascii_alphabetic() || byte == b',')
    {
        return false;
    }

    let is_keyword = text == "no-boxes" || Kind::named(text).is_some_and(Kind::needs_no_clue);
    let is_title = !is_below_a_grid && text.starts_with(char::is_uppercase);
    is_keyword && !is_title
        || text.starts_with("Rules beyond the classic ones")
        || typed::is_clue(text)
        || is_listed_clue(text)
}

/// Whether a line is a sum or a rule's name and then cells, as `17 A1 A2` and `cage 17: (1,1) (1,2)` are.
fn is_listed_clue(text: &str) -> bool {
    let all: Vec<&str> =
        words(text, |symbol| symbol != ',' && is_separator(symbol) || "=+-".contains(symbol))
            .map(|word| word.trim_matches(','))
            .filter(|word| !word.is_empty())
            .collect();
    let is_cell = |word: &str| {
        matches!(word.as_bytes(), [b'A'..=b'P' | b'a'..=b'i', b'1'..=b'9'] | [b'0'..=b'9', b',', b'0'..=b'9'])
            || word.parse::<Spot>().is_ok()
    };

    let cells = all.iter().filter(|word| is_cell(word)).count();
    let numbers = all.iter().filter(|word| word.parse::<u8>().is_ok()).count();
    match all.first() {
        Some(first) if first.starts_with(char::is_alphabetic) && !is_cell(first) => {
            cells >= 2 && cells + numbers + 2 >= all.len() && rules::is_named_for_a_rule(first)
        }
        // A row of pencil marks may have letters too, but its cells are nine.
        Some(first) => {
            cells >= 2
                && numbers == 1
                && cells + 1 == all.len()
                && all.len() != 9
                && !is_cell(first)
        }
        None => false,
    }
}

/// The jigsaw of a map of irregular regions that starts at the cursor, on one line or in rows, and its end.
fn map_at(mut ahead: Cursor) -> Wait<Option<(Option<Variant>, Cursor)>> {
    let mut labels = String::new();
    let mut counts = [0_u8; 128];
    let mut width = None;
    for _ in 0..2 * MOST_BETWEEN {
        let Some(line) = ahead.arrived_line()? else { break };
        let before = labels.len();
        for label in line.text.bytes().filter(|byte| !b" ,;|\t+-[]\"".contains(byte)) {
            // The blanks of a grid soon show that it is no map.
            if !label.is_ascii_alphanumeric() || counts[usize::from(label)] == 16 {
                return Ok(None);
            }
            counts[usize::from(label)] += 1;
            labels.push(label.into());
        }

        let length = labels.len() - before;
        match width {
            _ if length == 0 && before > 0 => continue,
            None if rules::regions_in(&labels) == Some(Regions::Irregular) => {
                return Ok(Some((stored::read_map(&labels), ahead)));
            }
            None if (4..=16).contains(&length) => width = Some(length),
            Some(side) if side == length && labels.len() < side * side => {}
            Some(side) if side == length => {
                return Ok((rules::regions_in(&labels) == Some(Regions::Irregular))
                    .then(|| (stored::read_map(&labels), ahead)));
            }
            _ => break,
        }
    }

    Ok(None)
}
