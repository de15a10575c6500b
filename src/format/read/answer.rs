//! The grid that a text gives as its answer, where a person or a language model has written
//! reasoning, markup and earlier tries around it.

use super::found::Context;
use super::syntax::symbol::is_cell;
use crate::format::error::{Cause, opening};
use crate::format::{AnyPuzzle, Record};

/// The answer in a field that states a solution.
pub fn read(text: &str, context: Context) -> Result<AnyPuzzle, Cause> {
    let records = if text.len() <= 81 {
        context.grids_in(text)
    } else {
        (context.records_in)(&without_markup(text), context.options)
    };
    last_grid(records).unwrap_or_else(|| match text.trim() {
        "" | "null" => Err(Cause::NoAnswer),
        text => Err(Cause::NotAPuzzle(opening(text))),
    })
}

/// The last full grid, or else the last grid, or else the last fault.
pub fn last_grid(records: Vec<Record>) -> Option<Result<AnyPuzzle, Cause>> {
    let worth = |record: &Record| record.as_ref().ok().map(|grid| grid.is_full());
    Some(records.into_iter().max_by_key(worth)?.map_err(|error| error.into_cause()))
}

/// The text without the Markdown, LaTeX and tags that dress a grid, and with each run of 81 digits
/// on a line of its own.
pub fn without_markup(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for line in text.lines() {
        let line = line.trim_start().trim_start_matches(['#', '>']).trim_start();
        // A dash or a star before eight cells is a blank, and before nine a bullet.
        let item = line.strip_prefix(['-', '*', '\u{2022}']).filter(|item| {
            item.starts_with(' ') && item.matches(|symbol: char| symbol.is_numeric()).count() >= 9
        });
        let mut rest = item.unwrap_or(line);
        while let Some(symbol) = rest.chars().next() {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let tag = rest.strip_prefix('<').and_then(tag_length);
            let (length, written) = match symbol {
                _ if digits == 81 => (81, format!("\n\n{}\n\n", &rest[..81])),
                _ if digits > 0 => (digits, rest[..digits].to_owned()),
                '\\' => command(rest),
                '*' if rest.starts_with("**") && !rest.starts_with("***") => (2, String::new()),
                '&' | '$' | '`' => (1, " ".to_owned()),
                '<' if tag.is_some() => (tag.unwrap_or(1), "\n".to_owned()),
                _ => {
                    plain.push(symbol);
                    (symbol.len_utf8(), String::new())
                }
            };
            plain += &written;
            rest = &rest[length..];
        }
        // A full stop after a row of digits ends a sentence, and is not a tenth cell.
        let row = &plain[plain.rfind('\n').map_or(0, |end| end + 1)..];
        if row.ends_with('.') && row.matches(is_cell).count() > 9 && row.matches('.').count() == 1 {
            plain.pop();
        }
        if !plain.trim_end_matches(' ').ends_with('\n') || line.is_empty() {
            plain.push('\n');
        }
    }

    plain
}

/// The length of the tag whose `<` comes before `text`, if it is one that wraps a whole answer.
fn tag_length(text: &str) -> Option<usize> {
    const WRAPPERS: [&str; 6] = ["answer", "final", "output", "reasoning", "solution", "think"];
    let name = text.strip_prefix('/').unwrap_or(text);
    WRAPPERS.iter().find(|wrapper| name.starts_with(**wrapper))?;
    Some(name.bytes().take(20).position(|byte| byte == b'>')? + text.len() - name.len() + 2)
}

/// The length of the LaTeX command that opens `text`, and what stands for it.
fn command(text: &str) -> (usize, String) {
    let name = text[1..].bytes().take_while(u8::is_ascii_alphabetic).count();
    let mut end = 1 + name;
    match &text[1..end] {
        "" if text.starts_with("\\\\") => return (2, "\n".to_owned()),
        "" => end += usize::from(text[1..].starts_with(['[', ']', '(', ')'])),
        "begin" | "end" | "cline" | "color" => {
            while text[end..].starts_with('{') {
                end += text[end..].find('}').map_or(text.len() - end, |close| close + 1);
            }
        }
        _ => {}
    }
    (end, " ".to_owned())
}
