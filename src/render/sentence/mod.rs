//! Steps in plain English.
//!
//! ```
//! use sudoku::learn::Lesson;
//! use sudoku::logic::Technique;
//! use sudoku::render::{Reveal, sentence};
//!
//! let example = Lesson::on(Technique::XWing).unwrap().example();
//! assert!(sentence::describe(&example.steps[0], Reveal::How).ends_with("the technique is x-wing."));
//! ```

mod chains;
mod patterns;

use std::collections::BTreeMap;

use super::Reveal;
use super::focus::{named, region};
use crate::grid::{Candidate, CellSet, Digit, DigitSet};
use crate::logic::{Constraint, Proof, Step, Technique};
use patterns::{Deadly, all_of};

/// How to read the names of cells, and [`brief`] singles.
pub const KEY: &str = "r4c6 is row 4, column 6, and boxes are numbered in reading order. In a run of singles, \
    \"(box 5)\" says that the digit has no other place there, and \"(naked)\" that the cell has no other candidate.";

/// How to read a chain, for a reader who meets one.
pub const CHAIN_KEY: &str = "In a chain, = joins two things of which at least one is true, and - two of which at most one is. \
    (2)r4c1=r4c8 is a 2 in either cell, and (1=23)r1c45 is cells r1c4 and r1c5, which hold 1 or else 2 and 3.";

/// How much to say of the steps inside a forcing chain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    ALineEach,
    Full,
}

/// A step in words, as far as it is revealed. A forcing chain takes a line for each link or inner
/// step.
pub fn describe(step: &Step, reveal: Reveal) -> String {
    match reveal {
        Reveal::Where => format!("Look at {}.", named(&region(step))),
        Reveal::How => format!("Look at {}: {}.", named(&region(step)), advice(step.technique)),
        Reveal::All => reasoning(step, Detail::ALineEach),
    }
}

/// A step in words, with the proof of each step inside it, indented by its depth.
pub fn in_full(step: &Step) -> String {
    reasoning(step, Detail::Full)
}

/// A single in few words, such as `r4c6=7 (box 5)`, naming the house in which that is the digit's
/// only place.
pub fn brief(step: &Step) -> Option<String> {
    let (Proof::Single { within }, [Candidate { cell, digit }]) =
        (&step.proof, &step.placements[..])
    else {
        return None;
    };
    Some(format!(
        "{cell}={digit} ({})",
        within.house().map_or("naked".to_owned(), |house| house.to_string())
    ))
}

/// Steps as a reader takes them: singles in runs, and every other step by itself.
pub fn runs(steps: &[Step]) -> impl Iterator<Item = &[Step]> {
    steps.chunk_by(|one, next| one.technique.is_single() && next.technique.is_single())
}

/// How often each technique is used.
pub fn summary(steps: &[Step]) -> String {
    let mut uses: BTreeMap<Technique, usize> = BTreeMap::new();
    for step in steps {
        *uses.entry(step.technique).or_default() += 1;
    }
    let uses: Vec<String> =
        uses.iter().map(|(technique, count)| format!("{technique} ({count})")).collect();
    if uses.is_empty() {
        "The grid is already solved.".to_owned()
    } else {
        format!("Techniques used: {}.", uses.join(", "))
    }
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

fn reasoning(step: &Step, detail: Detail) -> String {
    let argument = match &step.proof {
        Proof::Single { within } => return single(step, *within),
        Proof::Cover { base, cover, single: Some(within), fins } => {
            return format!(
                "{}. Then {}",
                patterns::cover(base, cover, fins),
                single(step, *within).replacen("In", "in", 1)
            );
        }
        Proof::Cover { base, cover, single: None, fins } => patterns::cover(base, cover, fins),
        &Proof::Wing { pair, pair_digits, set, set_digits, shared } => {
            patterns::wing(step.technique, (pair, pair_digits), (set, set_digits), shared)
        }
        Proof::Exclusion { pair, excluders } => patterns::exclusion(step, *pair, *excluders),
        Proof::Deadly { pattern, extras, subset, locked, absent, confined } => {
            let pattern = [&pattern[..], absent].concat();
            patterns::deadly(
                step,
                Deadly { pattern, extras, subset: *subset, locked: *locked, confined },
            )
        }
        Proof::Tridagon { cells, digits, extras } => patterns::tridagon(*cells, *digits, extras),
        Proof::Coloring { digit, clusters } => {
            patterns::coloring(*digit, clusters, &step.eliminations)
        }
        Proof::Blossom { stem, digit, petals } => patterns::blossom(*stem, *digit, petals),
        Proof::Chain { links, closed } => {
            chains::alternating(step.technique, links, closed.is_some())
        }
        Proof::Contradiction { links } => chains::contradiction(links, detail, reasoning),
        Proof::Cases { within, branches } => chains::cases(*within, branches, detail, reasoning),
        Proof::Search { choice: true } => {
            "The puzzle has several solutions, so from here on it is a choice".to_owned()
        }
        Proof::Search { choice: false } => {
            "No technique applies here, so search supplies a digit".to_owned()
        }
    };
    format!("{argument}. {}.", result(step))
}

/// What to do on the board: `Remove 7 from r1c2 and r1c3`.
fn result(step: &Step) -> String {
    if let [Candidate { cell, digit }] = step.placements[..] {
        return format!("Put {digit} in {cell}");
    }
    // Digits that leave the same cells are named together.
    let mut groups: Vec<(DigitSet, CellSet)> = Vec::new();
    for digit in Digit::all() {
        let cells: CellSet = step
            .eliminations
            .iter()
            .filter(|gone| gone.digit == digit)
            .map(|gone| gone.cell)
            .collect();
        match groups.iter_mut().find(|group| group.1 == cells) {
            Some(group) => group.0 |= digit,
            None => groups.extend((!cells.is_empty()).then_some((digit.into(), cells))),
        }
    }
    let clauses: Vec<String> =
        groups.iter().map(|(digits, cells)| format!("{} from {cells}", all_of(*digits))).collect();
    format!("Remove {}", clauses.join("; "))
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
