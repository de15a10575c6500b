//! Where the forms that state their own rules stand in the text. `format::variant` reads each.

use super::found::Found;
use super::text::cursor::{Cursor, Wait};
use super::text::passage::Passage;
use crate::format::error::Cause;
use crate::format::variant::{Claim, Fault, claims, iss, typed};
use crate::format::{AnyPuzzle, Format, Record};
use crate::grid::Digits;
use crate::variant::Variant;

/// A mail program that wraps a long link at 72 columns makes about this many lines of it.
const MOST_WRAPS: usize = 200;

/// Reads a puzzle in our typed format, which runs to the next puzzle in any form, or to the end.
pub fn read_typed(cursor: &mut Cursor, opening: &Passage) -> Wait<Found> {
    let mut ahead = *cursor;
    ahead.raw_line()?;
    let mut lines: Vec<Passage> = Vec::new();
    while let Some(line) = ahead.peek_line()? {
        let text = line.trimmed();
        let is_map = lines.last().is_some_and(|heading| {
            !heading.text.contains(char::is_numeric)
                && heading.text.len() < 16
                && heading.text.contains(char::is_alphabetic)
        });
        let has_link = || {
            !typed::is_statement(text)
                && claims(text.split('#').next().unwrap_or(text)).iter().any(|claim| claim.is_sure)
        };
        let is_classic = !is_map && text.parse::<Digits>().is_ok();
        if typed::is_opening(text)
            || text.starts_with("```")
            || iss::is_one(text)
            || is_classic
            || has_link()
        {
            break;
        }
        lines.push(line);
        ahead.raw_line()?;
    }

    *cursor = ahead;

    let numbered: Vec<(u64, &str)> = lines.iter().map(|line| (line.line, &*line.text)).collect();
    let record = match typed::read(&numbered) {
        Ok(position) => Ok(AnyPuzzle::stated(position, opening.line, Format::Variant)),
        Err((line, fault)) => Err(Cause::Variant(fault).on_line(line)),
    };
    Ok(Found { has_notes: true, ..Found::one(record) })
}

/// Reads the links, killer strings and game ids of a line, if it has any. The last may be wrapped.
pub fn read_claimed(cursor: &mut Cursor, line: &Passage) -> Wait<Option<Found>> {
    let mut claims = claims(line.trimmed());
    let Some(last) = claims.pop() else { return Ok(None) };
    let mut after = *cursor;
    after.raw_line()?;

    let is_sure = last.is_sure;
    let mut outcomes: Vec<Result<Variant, Fault>> =
        claims.iter().filter(|claim| claim.is_sure).map(Claim::parse).collect();
    match last.parse() {
        Err(fault) => match unwrapped(last, after)? {
            Some((puzzle, end)) => {
                outcomes.push(Ok(puzzle));
                after = end;
            }
            None if is_sure => outcomes.push(Err(fault)),
            None if outcomes.is_empty() => return Ok(None),
            None => {}
        },
        parsed => outcomes.push(parsed),
    }

    let text = (outcomes.len() == 1).then(|| after.since(cursor));
    let records = outcomes.into_iter().map(|outcome| record(outcome, line.line, text)).collect();
    *cursor = after;
    Ok(Some(Found { records, has_notes: true, ..Found::default() }))
}

/// The puzzle that a claim makes with the lines below it, and the cursor after those.
fn unwrapped<'a>(mut claim: Claim, mut ahead: Cursor<'a>) -> Wait<Option<(Variant, Cursor<'a>)>> {
    for _ in 0..MOST_WRAPS {
        if !ahead.arrived_line()?.is_some_and(|line| claim.extend(line.trimmed())) {
            break;
        }
        if let Ok(puzzle) = claim.parse() {
            return Ok(Some((puzzle, ahead)));
        }
    }
    Ok(None)
}

/// The record of a puzzle that was written as this `text`.
fn record(outcome: Result<Variant, Fault>, line: u64, text: Option<&[u8]>) -> Record {
    match outcome {
        Ok(position) => Ok(AnyPuzzle::stated(position, line, Format::Line).written_as(text)),
        Err(fault) => Err(Cause::Variant(fault).on_line(line).in_format(Format::Line)),
    }
}

/// The strings of Interactive Sudoku Solver. One may run over several lines, and a file may have one on
/// each line, so where a string ends must be judged from what its items say.
#[derive(Default)]
pub struct IssStrings {
    /// The line of a string that may as well be the rest of the one above it.
    doubtful_line: Option<u64>,
}

/// How a line stands to the string above it.
enum Link {
    GoesOn,
    IsAnother,
    MayBeEither,
}

impl IssStrings {
    /// Reads a string, if one starts at `line`.
    pub fn read(&mut self, cursor: &mut Cursor, line: &Passage) -> Wait<Option<Found>> {
        if !iss::is_one(line.trimmed()) {
            return Ok(None);
        }
        let mut code = code_of(line).to_owned();
        let mut above = code.clone();
        let mut end = *cursor;
        end.raw_line()?;

        let mut is_doubtful = self.doubtful_line == Some(line.line);
        let mut ahead = end;
        let mut is_after_gap = false;

        // A lone item is no puzzle, so the rest is waited for.
        while let Some(next) =
            if iss::items(&code).len() == 1 { ahead.line()? } else { ahead.arrived_line()? }
        {
            let below = code_of(&next);
            if below.is_empty() {
                is_after_gap |= next.trimmed().is_empty();
                if is_after_gap && ahead.rest().is_empty() {
                    break;
                }
                continue;
            }
            match link(&code, &above, below) {
                Link::GoesOn if !is_after_gap || below.starts_with('.') => {}
                Link::MayBeEither if !is_after_gap => {
                    self.doubtful_line = Some(next.line);
                    is_doubtful = true;
                    break;
                }
                _ => break,
            }
            code += below;
            above = below.to_owned();
            end = ahead;
        }

        let mut outcome = iss::read(&code);
        if let (Ok(puzzle), true) = (&mut outcome, is_doubtful) {
            let advice =
                "a line beside it that may be more of the same string (an empty line parts two)";
            puzzle.doubt.add(advice.to_owned());
        }

        let record = record(outcome, line.line, Some(end.since(cursor)));
        *cursor = end;
        Ok(Some(Found { has_notes: true, ..Found::one(record) }))
    }
}

/// A line without its comment, and without a name after its items.
fn code_of<'a>(line: &'a Passage) -> &'a str {
    let text = line.trimmed().split('#').next().unwrap_or_default().trim_end();
    let starts_a_name = |&(place, _): &(usize, &str)| {
        let rest = &text[place..];
        !rest.contains('~')
            && !rest.contains(" .")
            && rest.trim_start().starts_with(char::is_alphabetic)
            && !text[..place].ends_with(['~', '.'])
    };
    let name =
        text.match_indices([' ', '\t']).find(starts_a_name).filter(|_| text.starts_with('.'));
    name.map_or(text, |(place, _)| &text[..place])
}

fn link(code: &str, above: &str, below: &str) -> Link {
    if !iss::is_one(below) {
        let is_own = |symbol: char| symbol.is_ascii_alphanumeric() || "~_.-".contains(symbol);
        let is_rest = || {
            below.contains('~')
                || below.starts_with('_')
                || iss::read(code).is_err() && iss::read(&format!("{code}{below}")).is_ok()
        };
        return if below.chars().all(is_own) && is_rest() { Link::GoesOn } else { Link::IsAnother };
    }

    let earlier = iss::items(code);
    let later = iss::items(below);
    let is_in_both =
        |test: fn(&iss::Item) -> bool| earlier.iter().any(test) && later.iter().any(test);
    if is_in_both(|item| item.name == "Shape") || is_in_both(|item| item.is_list_of_givens()) {
        return Link::IsAnother;
    }

    let above = iss::items(above);
    let is_lone_rule = |items: &[iss::Item]| matches!(items, [only] if only.is_only_a_part());
    let opens_with_shape = later.len() > 1 && later[0].name == "Shape";
    if is_lone_rule(&above) || is_lone_rule(&later) || above.len() + later.len() == 2 {
        Link::GoesOn
    } else if opens_with_shape {
        Link::IsAnother
    } else {
        Link::MayBeEither
    }
}
