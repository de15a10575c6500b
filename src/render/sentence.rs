//! Steps in plain English.

use super::focus::{named, region};
use super::{Focus, Reveal, chains};
use crate::grid::{Candidate, Cell, CellSet, Digit, DigitSet, House, listed};
use crate::logic::{Constraint, Proof, Step, Technique};

/// A step in words, as far as it is revealed. A long proof takes several lines, indented by its depth.
pub fn describe(step: &Step, reveal: Reveal) -> String {
    match reveal {
        Reveal::Where => format!("Look at {}.", named(&region(step))),
        Reveal::How => format!("Look at {}: {}.", named(&region(step)), advice(step.technique)),
        Reveal::All => reasoning(step),
    }
}

/// A single in few words, such as `r4c6=7 (box 5)`, naming the house in which that is the digit's only place.
pub fn brief(step: &Step) -> Option<String> {
    let (Proof::Single { within }, [Candidate { cell, digit }]) = (&step.proof, &step.placements[..]) else {
        return None;
    };
    Some(format!("{cell}={digit} ({})", within.house().map_or("naked".to_owned(), |house| house.to_string())))
}

fn advice(technique: Technique) -> String {
    match technique {
        Technique::FullHouse => "one cell is left (full-house)".to_owned(),
        Technique::HiddenSingle => "a digit has only one place (hidden-single)".to_owned(),
        Technique::NakedSingle => "a cell has only one candidate (naked-single)".to_owned(),
        Technique::Search => "no technique applies, so try a digit (search)".to_owned(),
        other => format!("the technique is {other}"),
    }
}

fn reasoning(step: &Step) -> String {
    let result = result(step);
    match &step.proof {
        Proof::Single { within } => single(step, *within),
        Proof::Cover { base, cover, single: None } => format!("{}. {result}.", locked(base, cover)),
        Proof::Cover { base, cover, single: Some(within) } => {
            format!("{}. After that, {}", locked(base, cover), single(step, *within).replacen("In", "in", 1))
        }
        Proof::Wing { pair, pair_digits, set, set_digits, shared } => {
            let by_pivot = small_wing(step.technique, *pair, *pair_digits, *set, *set_digits, *shared);
            format!("{}. {result}.", by_pivot.unwrap_or_else(|| wing(*pair, *pair_digits, *set, *set_digits, *shared)))
        }
        Proof::Exclusion { pair, excluders } => {
            let Candidate { cell, digit } = step.eliminations[0];
            let (partner, emptied) = (*pair - cell, listed(excluders.iter(), "or"));
            format!(
                "If {cell} were {digit}, then whatever {partner} took would leave {emptied} with no candidate. {result}."
            )
        }
        Proof::Deadly { pattern, extras, subset, locked } => {
            format!("{}{}. {result}.", deadly(step.technique, pattern, extras), escape(extras, *subset, *locked))
        }
        Proof::Chain { links, closed } => chains::alternating(step, links, closed.is_some(), &result),
        Proof::Contradiction { links } => chains::contradiction(links, &result, reasoning),
        Proof::Cases { within, branches } => chains::cases(*within, branches, &result, reasoning),
        Proof::Search { choice: true } => {
            format!("The puzzle has several solutions, so from here on it is a choice. {result}.")
        }
        Proof::Search { choice: false } => format!("No technique applies here, so search supplies a digit. {result}."),
    }
}

/// What to do on the board: `Remove 7 from r1c2 and r1c3`.
fn result(step: &Step) -> String {
    if let [Candidate { cell, digit }] = step.placements[..] {
        return format!("Put {digit} in {cell}");
    }
    // Digits that leave the same cells are named together.
    let mut groups: Vec<(DigitSet, CellSet)> = Vec::new();
    for digit in Digit::all() {
        let cells: CellSet =
            step.eliminations.iter().filter(|gone| gone.digit == digit).map(|gone| gone.cell).collect();
        match groups.iter_mut().find(|group| group.1 == cells) {
            Some(group) => group.0 |= digit,
            None => groups.extend((!cells.is_empty()).then_some((digit.into(), cells))),
        }
    }
    let clauses: Vec<String> =
        groups.iter().map(|(digits, cells)| format!("{} from {cells}", all_of(*digits))).collect();
    format!("Remove {}", clauses.join("; "))
}

fn all_of(digits: DigitSet) -> String {
    listed(digits.iter(), "and")
}

fn one_of(digits: DigitSet) -> String {
    listed(digits.iter(), "or")
}

/// `a 7` or `an 8`.
fn a(digit: Digit) -> String {
    format!("{} {digit}", if digit.get() == 8 { "an" } else { "a" })
}

fn single(step: &Step, within: Constraint) -> String {
    let Candidate { cell, digit } = step.placements[0];
    match within.house() {
        Some(house) if step.technique == Technique::FullHouse => {
            format!("In {house}, only {cell} is empty and only {digit} is missing.")
        }
        Some(house) => format!("In {house}, only {cell} can hold {}.", a(digit)),
        None => format!("{cell} can only be {digit}: every other digit is ruled out."),
    }
}

/// Locked candidates, subsets and fish.
fn locked(base: &[Constraint], cover: &[Constraint]) -> String {
    let houses = |side: &[Constraint]| side.iter().filter_map(|constraint| constraint.house()).collect::<Vec<House>>();
    let cells: CellSet = base.iter().chain(cover).filter_map(|constraint| constraint.cell()).collect();
    let digits = all_of(base.iter().chain(cover).filter_map(|constraint| constraint.digit()).collect());
    match (&houses(base)[..], &houses(cover)[..]) {
        ([], [house, ..]) => {
            format!("{cells} can hold only {digits}, so the rest of {house} cannot have those digits")
        }
        ([house, ..], []) => {
            format!("The {digits} of {house} fit only in {cells}, so those cells can hold nothing else")
        }
        (from, to) => {
            let (from, to) = (named(from), named(to));
            format!("In {from}, every place for {digits} lies in {to}, so the rest of {to} cannot have it")
        }
    }
}

/// An XY-wing or an XYZ-wing as it is usually taught: by the cases of the cell that sees the other two.
fn small_wing(
    technique: Technique,
    pair: Cell,
    pair_digits: DigitSet,
    set: CellSet,
    set_digits: DigitSet,
    x: DigitSet,
) -> Option<String> {
    let pivot = (set & pair.peers()).only()?;
    let (other, y, z) = (set - pivot, set_digits - pair_digits, pair_digits - x);
    let pivot_digits = match technique {
        Technique::XyWing => x | y,
        Technique::XyzWing => set_digits,
        _ => return None,
    };
    let cases = format!("If it is {x}, {pair} is {z}; if it is {y}, {other} is {z}");
    Some(format!("{pivot} is {}. {cases}. Either way, one of these cells is {z}", one_of(pivot_digits)))
}

fn wing(pair: Cell, pair_digits: DigitSet, set: CellSet, set_digits: DigitSet, shared: DigitSet) -> String {
    let opening = format!(
        "{set} have only {} between them, and so can lack just one. {pair} is {}",
        all_of(set_digits),
        one_of(pair_digits)
    );
    match shared.only() {
        Some(shared) => {
            let other = pair_digits - shared;
            format!(
                "{opening}; if it is {shared}, they lack {shared} and must hold {other}. Either way, one of these cells is {other}"
            )
        }
        None => format!(
            "{opening}, and whichever it is, they lack that digit and hold all the rest. So each digit is in one of these cells"
        ),
    }
}

/// The pattern of a uniqueness step, and the extras of which one is true.
fn deadly(technique: Technique, pattern: &[Candidate], extras: &[Candidate]) -> String {
    let threat = if technique == Technique::Bug {
        "A grid in which every empty cell has two candidates, and every digit two places in each house, never has just one solution".to_owned()
    } else {
        let cells: CellSet = pattern.iter().map(|candidate| candidate.cell).collect();
        let digits = all_of(pattern.iter().map(|candidate| candidate.digit).collect());
        format!("If {cells} held only {digits}, those could be swapped to give a second solution")
    };
    let roof: CellSet = extras.iter().map(|extra| extra.cell).collect();
    let ways = roof.iter().map(|cell| format!("{cell} is {}", one_of(Focus::digits(extras, cell))));
    format!("{threat}. So {}", ways.collect::<Vec<_>>().join(", or "))
}

/// What follows from one of the extras being true.
fn escape(extras: &[Candidate], subset: CellSet, locked: Option<Constraint>) -> String {
    let roof: CellSet = extras.iter().map(|extra| extra.cell).collect();
    match locked {
        Some(Constraint::House { house, digit }) => {
            format!(
                ". The {digit} of {house} fits only in {roof}, so one of them is {digit} and the other takes its extra digit"
            )
        }
        _ if !subset.is_empty() => format!(
            ". Either way that cell and {subset} make a naked subset, whose digits the rest of their house cannot have"
        ),
        _ => String::new(),
    }
}
