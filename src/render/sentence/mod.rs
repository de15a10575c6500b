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

use super::focus::{named, region};
use super::{Reveal, eureka};
use crate::grid::{Candidate, CellSet, Digit, DigitSet, by_name, listed};
use crate::logic::{Constraint, Proof, Step, Technique};
pub(super) use chains::link_alone;
use patterns::{Deadly, all_of};

/// How to read the names of cells, and [`brief`] singles.
pub const KEY: &str = "r4c6 is row 4, column 6, and boxes are numbered in reading order. In a run of singles, \
    \"(box 5)\" says that the digit has no other place there, and \"(naked)\" that the cell has no other candidate.";

/// How to read a chain in [`Notation::Eureka`].
pub const CHAIN_KEY: &str = "In a chain, = joins two things of which at least one is true, and - two of which at most one is. \
    (2)r4c1=r4c8 is a 2 in either cell, and (1=23)r1c45 is cells r1c4 and r1c5, which hold 1 or else 2 and 3.";

/// How to read the steps that are beyond the basics, in [`Notation::Words`].
const WORDS_KEY: &str = "Cells see each other if they share a row, a column or a box. \
    \"(2/7)\" lists the candidates of the cells before it. In a chain, \
    \"(row 4)\" says that the digit has no other place in that row.";

const FORCING_KEY: &str = "In a forcing chain, each line follows from those above it. \
    \"(not 3 or 5)\" names the cell's other candidates, which they have ruled out, \
    and \"(box 1, not r1c2)\" the digit's other places in that house.";

/// How chains and groups of cells are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// In sentences, with every cell named in full.
    #[default]
    Words,
    /// In the shorthand of players' forums, such as `(5)r2c7=r3c9 - (5=8)r9c9`.
    Eureka,
}

by_name!(Notation, "words or eureka");

impl Notation {
    /// Every notation.
    pub const ALL: &[Self] = &[Self::Words, Self::Eureka];

    /// The name that the command line uses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Words => "words",
            Self::Eureka => "eureka",
        }
    }

    /// As [`describe`], in this notation.
    pub fn describe(self, step: &Step, reveal: Reveal) -> String {
        match reveal {
            Reveal::Where => format!("Look at {}.", named(&region(step))),
            Reveal::How => format!("Look at {}: {}.", named(&region(step)), advice(step.technique)),
            Reveal::All => Voice { notation: self, is_full: false }.reasoning(step),
        }
    }

    /// As [`in_full`], in this notation.
    pub fn in_full(self, step: &Step) -> String {
        Voice { notation: self, is_full: true }.reasoning(step)
    }

    /// What a reader must be told, beyond [`KEY`], to follow some steps.
    pub fn keys<'a>(
        self,
        steps: impl IntoIterator<Item = &'a Step, IntoIter: Clone>,
    ) -> impl Iterator<Item = &'static str> {
        let steps = steps.into_iter();
        let has = |is_kind: fn(&Step) -> bool| steps.clone().any(is_kind);
        let is_forcing =
            |step: &Step| matches!(step.proof, Proof::Contradiction { .. } | Proof::Cases { .. });
        let notation_key = match self {
            Self::Words => has(|step| step.technique.tier() > 2).then_some(WORDS_KEY),
            Self::Eureka => has(|step| !step.proof.branches().is_empty()).then_some(CHAIN_KEY),
        };
        notation_key.into_iter().chain(has(is_forcing).then_some(FORCING_KEY))
    }

    fn cells(self, cells: CellSet, conjunction: &str) -> String {
        match self {
            Self::Words => listed(cells.iter(), conjunction),
            Self::Eureka => eureka::cells(cells),
        }
    }
}

#[derive(Clone, Copy)]
struct Voice {
    notation: Notation,
    /// Whether a step inside a forcing chain has its proof, and not just a line.
    is_full: bool,
}

/// A step in words, as far as it is revealed. A forcing chain takes a line for each link or inner
/// step.
pub fn describe(step: &Step, reveal: Reveal) -> String {
    Notation::Words.describe(step, reveal)
}

/// A step in words, with the proof of each step inside it, indented by its depth.
pub fn in_full(step: &Step) -> String {
    Notation::Words.in_full(step)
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

fn advice(technique: Technique) -> String {
    match technique {
        Technique::FullHouse => "one cell is left (full-house)".to_owned(),
        Technique::HiddenSingle => "a digit has only one place (hidden-single)".to_owned(),
        Technique::NakedSingle => "a cell has only one candidate (naked-single)".to_owned(),
        Technique::Search => "no technique applies, so try a digit (search)".to_owned(),
        other => format!("the technique is {other}"),
    }
}

impl Voice {
    fn reasoning(self, step: &Step) -> String {
        let notation = self.notation;
        let argument = match &step.proof {
            Proof::Single { within } => return single(step, *within),
            Proof::Cover { base, cover, single: Some(within), fins } => {
                return format!(
                    "{}. Then {}",
                    patterns::cover(base, cover, fins, notation),
                    single(step, *within).replacen("In", "in", 1)
                );
            }
            Proof::Cover { base, cover, single: None, fins } => {
                patterns::cover(base, cover, fins, notation)
            }
            &Proof::Wing { pair, pair_digits, set, set_digits, shared } => patterns::wing(
                step.technique,
                (pair, pair_digits),
                (set, set_digits),
                shared,
                notation,
            ),
            Proof::Exclusion { pair, excluders } => patterns::exclusion(step, *pair, *excluders),
            Proof::Deadly { pattern, extras, subset, locked, absent, confined } => {
                let pattern = [&pattern[..], absent].concat();
                patterns::deadly(
                    step,
                    Deadly { pattern, extras, subset: *subset, locked: *locked, confined },
                    notation,
                )
            }
            Proof::Tridagon { cells, digits, extras } => {
                patterns::tridagon(*cells, *digits, extras, notation)
            }
            Proof::Coloring { digit, clusters } => {
                patterns::coloring(*digit, clusters, &step.eliminations, notation)
            }
            Proof::Blossom { stem, digit, petals } => {
                patterns::blossom(*stem, *digit, petals, notation)
            }
            Proof::Chain { links, closed } => {
                chains::alternating(step, links, closed.is_some(), notation)
            }
            Proof::Contradiction { links } => chains::contradiction(links, self),
            Proof::Cases { within, branches } => chains::cases(*within, branches, self),
            Proof::Search { choice: true } => {
                "The puzzle has several solutions, so from here on it is a choice".to_owned()
            }
            Proof::Search { choice: false } => {
                "No technique applies here, so search supplies a digit".to_owned()
            }
        };

        match why_there(step) {
            Some(reason) => format!("{argument}. {}{reason}.", result(step)),
            None => format!("{argument}. Either way, {}.", result(step).to_lowercase()),
        }
    }
}

/// Why the step's conclusion rules out just those candidates, where its argument has not said so.
/// There is none for a chain whose ends differ: each end rules them out in its own way.
fn why_there(step: &Step) -> Option<String> {
    let victims: CellSet = step.eliminations.iter().map(|gone| gone.cell).collect();
    let which = if victims.len() == 1 { ", which sees" } else { ", which see" };
    Some(match &step.proof {
        Proof::Chain { links, closed: None } => {
            let first = &links[0];
            let last = &links[links.len() - 1];
            match (first.cells | last.cells).len() {
                _ if first.digit != last.digit && step.technique != Technique::RemotePair => {
                    return None;
                }
                1 => String::new(),
                2 => format!("{which} both"),
                _ => format!("{which} them all"),
            }
        }
        Proof::Wing { .. } if step.technique == Technique::XyWing => format!("{which} both"),
        Proof::Wing { pair_digits, shared, .. } if pair_digits != shared => {
            format!("{which} every such {}", *pair_digits - *shared)
        }
        Proof::Blossom { digit, .. } => format!("{which} every such {digit}"),
        Proof::Cover { fins, .. } if !fins.is_empty() => format!("{which} the fin too"),
        _ => String::new(),
    })
}

/// Candidates as they stand after a cell's name: `2/7`.
fn choices(digits: DigitSet) -> String {
    digits.iter().map(|digit| digit.to_string()).collect::<Vec<_>>().join("/")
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
