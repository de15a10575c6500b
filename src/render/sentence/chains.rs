//! Chains in words.

use super::Detail;
use crate::grid::{CellSet, DigitSet, listed};
use crate::logic::{Constraint, Link, Reason, Step, Technique};
use crate::render::eureka;

/// Puts an inner step into words.
pub type Describe = fn(&Step, Detail) -> String;

/// `r1c2 is 7`, `r1c2 is not 7`, or the like for a group.
fn statement(link: &Link) -> String {
    match (link.cells.len(), link.holds) {
        (1, true) => format!("{} is {}", link.cells, link.digit),
        (1, false) => format!("{} is not {}", link.cells, link.digit),
        (_, true) => format!("{} holds {}", eureka::cells(link.cells), link.digit),
        (_, false) => format!("{} lacks {}", eureka::cells(link.cells), link.digit),
    }
}

pub fn alternating(technique: Technique, links: &[Link], is_loop: bool) -> String {
    let (first, last, notation) = (&links[0], &links[links.len() - 1], eureka::chain(links));
    let [one, other] = [first, last].map(|link| eureka::cells(link.cells));
    if technique == Technique::RemotePair {
        let cells: Vec<String> =
            links.iter().step_by(2).map(|link| link.cells.to_string()).collect();
        let digits: DigitSet = links.iter().map(|link| link.digit).collect();
        let digits = listed(digits.iter(), "and");
        format!("{digits} alternate along {}, so {one} and {other} hold one each", cells.join("-"))
    } else if is_loop {
        let has_set = links.iter().any(|link| matches!(link.reason, Reason::Set { .. }));
        let sets = if has_set { ", and each set keeps its other digits" } else { "" };
        format!("{notation} is a loop, so one end of every link is true{sets}")
    } else if (first.digit, first.cells) == (last.digit, last.cells) {
        format!("{notation}, so {}", statement(last))
    } else if first.digit == last.digit {
        format!("{notation}, so {one} or {other} is {}", first.digit)
    } else {
        format!(
            "{notation}, so {} or {}",
            statement(&Link { holds: true, ..first.clone() }),
            statement(last)
        )
    }
}

pub fn contradiction(links: &[Link], detail: Detail, describe: Describe) -> String {
    let last = &links[links.len() - 1];
    let clash = links.iter().position(|link| (link.cells, link.digit) == (last.cells, last.digit));
    let lines = consequences(links, clash, detail, describe);
    format!(
        "Suppose {}. Then:\n{lines}So {} is both {} and not",
        statement(&links[0]),
        last.cells,
        last.digit
    )
}

pub fn cases(
    within: Constraint,
    branches: &[Vec<Link>],
    detail: Detail,
    describe: Describe,
) -> String {
    let opening = match within {
        Constraint::Cell { cell } => {
            format!("{cell} is {}", listed(branches.iter().map(|links| links[0].digit), "or"))
        }
        Constraint::House { house, digit } => {
            format!(
                "The {digit} of {house} is in {}",
                listed(branches.iter().map(|links| links[0].cells), "or")
            )
        }
    };
    let case = |links: &Vec<Link>| match &links[..] {
        [only] => format!("If {}, that is the result.\n", statement(only)),
        _ => {
            format!("If {}:\n{}", statement(&links[0]), consequences(links, None, detail, describe))
        }
    };
    format!("{opening}.\n{}Every case agrees", branches.iter().map(case).collect::<String>())
}

/// An indented line for each link that a reader needs. Plain eliminations by a placed digit are
/// named only where they are used, or where they are the point: at the end, and at `clash`.
fn consequences(
    links: &[Link],
    clash: Option<usize>,
    detail: Detail,
    describe: Describe,
) -> String {
    let mut text = String::new();
    for (place, link) in links.iter().enumerate().skip(1) {
        let premises = link.premises.iter().map(|&premise| &links[premise]);
        let reason = match &link.reason {
            Reason::Remaining(Constraint::Cell { .. }) => {
                format!("not {}", listed(premises.map(|premise| premise.digit), "or"))
            }
            Reason::Remaining(Constraint::House { house, .. }) => {
                format!(
                    "{house}, not {}",
                    eureka::cells(premises.map(|premise| premise.cells).collect::<CellSet>())
                )
            }
            Reason::Step(step) if detail == Detail::Full => {
                text += &format!(
                    "  {} ({}): {}\n",
                    statement(link),
                    step.technique,
                    describe(step, detail).replace('\n', "\n    ")
                );
                continue;
            }
            Reason::Step(step) => format!(
                "{} in {}",
                step.technique,
                crate::render::focus::named(&crate::render::focus::region(step))
            ),
            _ if place + 1 == links.len() || Some(place) == clash => {
                listed(premises.map(statement), "and")
            }
            _ => continue,
        };
        text += &format!("  {} ({reason})\n", statement(link));
    }
    text
}
