//! Chains, loops and forcing chains in words.

use super::patterns::{self, all_of};
use super::{Notation, Voice, choices};
use crate::grid::{Candidate, CellSet, DigitSet, listed};
use crate::logic::{Constraint, Link, Proof, Reason, Step, Technique};
use crate::render::{eureka, focus};

fn one_of(cells: CellSet) -> String {
    listed(cells.iter(), "or")
}

/// `r1c2 is 7`, `r1c2 is not 7`, or the like for a group.
fn statement(link: &Link) -> String {
    match (link.cells.len(), link.holds) {
        (_, true) => format!("{} is {}", one_of(link.cells), link.digit),
        (1, false) => format!("{} is not {}", link.cells, link.digit),
        (_, false) => format!("{} are not {}", link.cells, link.digit),
    }
}

/// That the digit of one link or of the other is true.
fn either(one: &Link, other: &Link) -> String {
    if one.digit == other.digit {
        format!("{} is {}", one_of(one.cells | other.cells), one.digit)
    } else if one.cells == other.cells && one.cells.len() == 1 {
        format!("{} is {} or {}", one.cells, one.digit, other.digit)
    } else {
        let [one, other] = [one, other].map(|link| Link { holds: true, ..link.clone() });
        format!("{}, or {}", statement(&one), statement(&other))
    }
}

/// Whether a candidate is false if the link's digit is in its cells.
fn rules_out(link: &Link, Candidate { cell, digit }: Candidate) -> bool {
    if digit == link.digit {
        link.cells.common_peers().contains(cell)
    } else {
        link.cells == cell.into()
    }
}

pub fn alternating(step: &Step, links: &[Link], is_loop: bool, notation: Notation) -> String {
    let first = &links[0];
    let last = &links[links.len() - 1];
    if step.technique == Technique::RemotePair {
        let cells = listed(links.iter().step_by(2).map(|link| link.cells), "and");
        let digits = all_of(links.iter().map(|link| link.digit).collect());
        let ends = first.cells | last.cells;
        return format!("{digits} alternate along {cells}, so {ends} hold one each");
    }

    let chain = match notation {
        Notation::Eureka => eureka::chain(links),
        Notation::Words => {
            let clause = |(place, pair)| strong_link(pair, place == 0);
            links.as_chunks().0.iter().enumerate().map(clause).collect::<Vec<_>>().join("; ")
        }
    };
    if is_loop {
        let start = statement(first);
        let gains = gains_of_loop(links, &step.eliminations);
        return format!("{chain}; and so {start}. That is a loop, in which {gains}");
    }

    format!("{chain}. So {}", either(first, last))
}

/// A false link and the true one that follows from it.
fn strong_link([from, to]: &[Link; 2], is_first: bool) -> String {
    let (opening, so) = if is_first { ("If", "then") } else { ("then", "so") };
    match to.reason {
        Reason::Set { cells, digits } if cells.len() > 1 => format!(
            "{opening} {cells} ({}) lack {}, {so} they hold {}",
            choices(digits),
            from.digit,
            all_of(digits - from.digit)
        ),
        Reason::Remaining(Constraint::House { house, .. }) => {
            format!("{opening} {}, {so} {} ({house})", statement(from), statement(to))
        }
        _ if is_first => format!("If {}, it is {}", statement(from), to.digit),
        _ => format!("then {} is {}", to.cells, to.digit),
    }
}

/// What a loop proves that the `victims` clash with. Going round it either way makes one end of each
/// weak link true, and leaves each set only one of the two digits that link it.
fn gains_of_loop(links: &[Link], victims: &[Candidate]) -> String {
    let mut gains = Vec::new();
    for (place, link) in links.iter().enumerate().filter(|(_, link)| link.holds) {
        let next = &links[(place + 1) % links.len()];
        if victims.iter().any(|&victim| rules_out(link, victim) && rules_out(next, victim)) {
            gains.push(either(link, next));
        }
        if let Reason::Set { cells, digits } = link.reason {
            let removed: DigitSet = victims.iter().map(|victim| victim.digit).collect();
            let kept = (digits - link.digit - links[place - 1].digit) & removed;
            gains.extend((!kept.is_empty()).then(|| format!("{cells} hold {}", all_of(kept))));
        }
    }
    gains.join("; ")
}

pub fn contradiction(links: &[Link], voice: Voice) -> String {
    let last = &links[links.len() - 1];
    let clash = links.iter().position(|link| (link.cells, link.digit) == (last.cells, last.digit));
    format!(
        "Suppose {}. Then:\n{}So {} is both {} and not",
        statement(&links[0]),
        consequences(links, clash, voice),
        last.cells,
        last.digit
    )
}

pub fn cases(within: Constraint, branches: &[Vec<Link>], voice: Voice) -> String {
    let opening = match within {
        Constraint::Cell { cell } => {
            format!("{cell} is {}", listed(branches.iter().map(|links| links[0].digit), "or"))
        }
        Constraint::House { house, digit } => {
            let places = branches.iter().map(|links| links[0].cells).collect();
            format!("The {digit} of {house} is in {}", one_of(places))
        }
    };
    let case = |links: &Vec<Link>| match &links[..] {
        [only] => format!("If {}, that is the result.\n", statement(only)),
        _ => format!("If {}:\n{}", statement(&links[0]), consequences(links, None, voice)),
    };
    format!("{opening}.\n{}Every case agrees", branches.iter().map(case).collect::<String>())
}

fn place_of(step: &Step) -> String {
    format!("{} in {}", step.technique, focus::named(&focus::region(step)))
}

/// An indented line for each link that a reader needs. Plain eliminations by a placed digit are
/// named only where they are used, or where they are the point: at the end, and at `clash`.
fn consequences(links: &[Link], clash: Option<usize>, voice: Voice) -> String {
    let mut text = String::new();
    for (place, link) in links.iter().enumerate().skip(1) {
        if is_same_step(&links[place - 1], link) {
            continue;
        }
        let premises = link.premises.iter().map(|&premise| &links[premise]);
        let reason = match &link.reason {
            Reason::Remaining(Constraint::Cell { .. }) => {
                format!("not {}", listed(premises.map(|premise| premise.digit), "or"))
            }
            Reason::Remaining(Constraint::House { house, .. }) => {
                let others = premises.map(|premise| premise.cells).collect();
                format!("{house}, not {}", voice.notation.cells(others, "or"))
            }
            Reason::Step(step) => {
                let fellows = links[place..].iter().take_while(|other| is_same_step(link, other));
                text += &inner_step(step, fellows.flat_map(Link::candidates).collect(), voice);
                continue;
            }
            _ if place + 1 == links.len() || Some(place) == clash => {
                listed(premises.map(statement), "and")
            }
            _ => continue,
        };
        text += &format!("  {} ({reason})\n", statement(link));
    }

    text
}

fn is_same_step(one: &Link, other: &Link) -> bool {
    matches!((&one.reason, &other.reason), (Reason::Step(one), Reason::Step(other)) if one.proof == other.proof)
}

/// One line for all that a step inside a chain rules out. A basic step has its reason there, and a
/// chain only its place, unless the voice is full.
fn inner_step(step: &Step, eliminations: Vec<Candidate>, voice: Voice) -> String {
    let cells: CellSet = eliminations.iter().map(|gone| gone.cell).collect();
    let lacks = |cell| {
        format!("{cell} is not {}", listed(focus::digits_of(&eliminations, cell).iter(), "or"))
    };
    let claim = cells.iter().map(lacks).collect::<Vec<_>>().join(", ");
    match &step.proof {
        Proof::Cover { base, cover, fins, .. } => {
            let reason = patterns::cover(base, cover, fins, voice.notation);
            format!(
                "  {claim} ({}: {}{})\n",
                step.technique,
                reason[..1].to_lowercase(),
                &reason[1..]
            )
        }
        _ if voice.is_full => {
            let proof = voice.reasoning(step).replace('\n', "\n    ");
            format!("  {claim} ({}): {proof}\n", step.technique)
        }
        _ => format!("  {claim} ({})\n", place_of(step)),
    }
}

/// One of some `links` as a sentence that stands alone.
pub fn link_alone(link: &Link, links: &[Link]) -> String {
    let causes = listed(link.premises.iter().map(|&premise| statement(&links[premise])), "and");
    let claim = statement(link);
    match &link.reason {
        Reason::Assumed => format!("Suppose {claim}."),
        Reason::Excluded(_) => format!("As {causes}, {claim}."),
        Reason::Remaining(Constraint::Cell { .. }) => {
            format!("As {causes}, {claim}: it has no other candidate.")
        }
        Reason::Remaining(Constraint::House { house, .. }) => {
            format!("As {causes}, {claim}: {house} has no other place for it.")
        }
        Reason::Set { cells, digits } => {
            format!("As {causes}, {cells} ({}) need all the rest, so {claim}.", choices(*digits))
        }
        Reason::Step(step) if causes.is_empty() => format!("{claim}, by {}.", place_of(step)),
        Reason::Step(step) => format!("As {causes}, {claim}, by {}.", place_of(step)),
    }
}
