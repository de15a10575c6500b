//! Chains in words, and in Eureka notation.

use crate::grid::{Cell, CellSet, listed};
use crate::logic::{Constraint, Link, Reason, Step};

/// Puts an inner step into words.
pub type Describe = fn(&Step) -> String;

/// `r1c2 is 7`, `r1c2 is not 7`, or the like for a group.
fn statement(link: &Link) -> String {
    match (link.cells.len(), link.holds) {
        (1, true) => format!("{} is {}", link.cells, link.digit),
        (1, false) => format!("{} is not {}", link.cells, link.digit),
        (_, true) => format!("{} is {}", listed(link.cells.iter(), "or"), link.digit),
        (_, false) => format!("{} are not {}", link.cells, link.digit),
    }
}

/// Why a link is the last candidate of its constraint.
fn last_in(constraint: Constraint) -> String {
    constraint.house().map_or("its last candidate".to_owned(), |house| format!("the last place in {house}"))
}

pub fn alternating(step: &Step, links: &[Link], is_loop: bool, result: &str) -> String {
    let (first, last) = (&links[0], &links[links.len() - 1]);
    let follow = |link: &Link| match link.reason {
        Reason::Remaining(constraint) => format!("{} ({})", statement(link), last_in(constraint)),
        _ => statement(link),
    };
    let path = links[1..].iter().map(follow).collect::<Vec<_>>().join(", so ");
    let ends = format!("{}, or {}", statement(&Link { holds: true, ..first.clone() }), statement(last));
    let moral = if is_loop { ", and not both. That closes a loop, in which one end of every link is true" } else { "" };
    let gone: Vec<String> = step.eliminations.iter().map(|gone| format!("{}<>{}", gone.cell, gone.digit)).collect();
    let notation = format!("{}{} => {}", eureka(links), if is_loop { " - loop" } else { "" }, gone.join(", "));
    format!("If {}, then {path}. So either {ends}{moral}. {result}.\n  {notation}", statement(first))
}

fn eureka(links: &[Link]) -> String {
    let strong = |[from, to]: &[Link; 2]| {
        if from.digit == to.digit {
            format!("({}){} = {}", from.digit, compact(from.cells), compact(to.cells))
        } else {
            format!("({}={}){}", from.digit, to.digit, compact(from.cells))
        }
    };
    links.as_chunks().0.iter().map(strong).collect::<Vec<_>>().join(" - ")
}

/// Cells of one line, as in `r1c23`.
fn compact(cells: CellSet) -> String {
    let numbers = |of: fn(Cell) -> usize| {
        let mut numbers: Vec<String> = cells.iter().map(|cell| (of(cell) + 1).to_string()).collect();
        numbers.dedup();
        numbers.concat()
    };
    format!("r{}c{}", numbers(Cell::row), numbers(Cell::column))
}

pub fn contradiction(links: &[Link], result: &str, describe: Describe) -> String {
    let last = &links[links.len() - 1];
    let clash = links.iter().position(|link| (link.cells, link.digit) == (last.cells, last.digit));
    let lines = consequences(links, clash, describe);
    format!(
        "Suppose {}.\n{lines}But {} cannot both be {} and not be. {result}.",
        statement(&links[0]),
        last.cells,
        last.digit
    )
}

pub fn cases(within: Constraint, branches: &[Vec<Link>], result: &str, describe: Describe) -> String {
    let opening = match within {
        Constraint::Cell { cell } => {
            format!("{cell} must be {}", listed(branches.iter().map(|links| links[0].digit), "or"))
        }
        Constraint::House { house, digit } => {
            format!("In {house}, {digit} must be in {}", listed(branches.iter().map(|links| links[0].cells), "or"))
        }
    };
    let case = |links: &Vec<Link>| match &links[..] {
        [only] => format!("If {}, there is nothing to show.\n", statement(only)),
        _ => format!("If {}:\n{}", statement(&links[0]), consequences(links, None, describe)),
    };
    format!("{opening}.\n{}Every case agrees. {result}.", branches.iter().map(case).collect::<String>())
}

/// An indented line for each link that a reader needs. Plain eliminations by a placed digit are named
/// only where they are used, or where they are the point: at the end, and at `clash`.
fn consequences(links: &[Link], clash: Option<usize>, describe: Describe) -> String {
    let mut text = String::new();
    for (place, link) in links.iter().enumerate().skip(1) {
        let premises = link.premises.iter().map(|&premise| &links[premise]);
        let line = match &link.reason {
            Reason::Remaining(Constraint::Cell { .. }) => {
                format!(
                    "{}, since it cannot be {}.",
                    statement(link),
                    listed(premises.map(|premise| premise.digit), "or")
                )
            }
            Reason::Remaining(Constraint::House { house, .. }) => {
                let others = listed(premises.map(|premise| premise.cells), "or");
                format!("{}, since the {} of {house} cannot be in {others}.", statement(link), link.digit)
            }
            Reason::Step(step) => {
                format!("{} ({}): {}", statement(link), step.technique, describe(step).replace('\n', "\n    "))
            }
            _ if place + 1 == links.len() || Some(place) == clash => {
                format!("{}, since {}.", statement(link), listed(premises.map(statement), "and"))
            }
            _ => continue,
        };
        text += &format!("  {line}\n");
    }
    text
}
