//! Which parts of the grid a step is about.

use crate::grid::{Candidate, Cell, CellSet, DigitSet, Grid, House, HouseKind, listed};
use crate::logic::{Constraint, Link, Proof, Reason, Step, Technique};

use super::Reveal;
use crate::engine;
use crate::variant::{Marks, Spot, Spots, mark};

/// What to mark on a board to show a step, or as much of it as is revealed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Focus {
    /// The cells to look at.
    pub cells: Spots,
    /// The candidates that make up the pattern.
    pub pattern: Vec<(Spot, u8)>,
    /// The digits that the step places.
    pub placements: Vec<(Spot, u8)>,
    /// The candidates that it eliminates.
    pub eliminations: Vec<(Spot, u8)>,
}

impl Focus {
    /// The focus of a step in the position that it was found in.
    pub fn of(step: &Step, grid: &Grid, reveal: Reveal) -> Self {
        if reveal < Reveal::All {
            return Self {
                cells: region(step).into_iter().map(House::cells).collect::<CellSet>().into(),
                ..Self::default()
            };
        }

        let mut pattern: Vec<Candidate> =
            parts(step, grid).into_iter().flat_map(|part| part.candidates).collect();
        pattern.retain(|candidate| !step.eliminations.contains(candidate));
        let mut cells: CellSet = pattern.iter().map(|candidate| candidate.cell).collect();
        if let Proof::Deadly { absent, .. } = &step.proof {
            cells |= absent.iter().map(|candidate| candidate.cell).collect::<CellSet>();
        }

        let placed = |candidates: &[Candidate]| {
            candidates.iter().map(|mark| (mark.cell.into(), mark.digit.get())).collect()
        };
        Self {
            cells: cells.into(),
            pattern: placed(&pattern),
            placements: placed(&step.placements),
            eliminations: placed(&step.eliminations),
        }
    }

    /// The focus of a step of any puzzle.
    pub fn of_any(step: &engine::Step, reveal: Reveal) -> Self {
        match &step.0 {
            engine::Proof::Classic(grid, classic) => Self::of(classic, grid, reveal),
            engine::Proof::General(general) if reveal < Reveal::All => {
                Self { cells: general.cells, ..Self::default() }
            }
            engine::Proof::General(general) => Self {
                cells: general.shown,
                pattern: Vec::new(),
                placements: step.placements(),
                eliminations: step.eliminations(),
            },
        }
    }

    /// The digits of a cell among some candidates.
    pub(super) fn digits(candidates: &[(Spot, u8)], cell: Spot) -> Marks {
        let in_cell = candidates.iter().filter(|&&(spot, _)| spot == cell);
        in_cell.fold(0, |marks, &(_, digit)| marks | mark(digit))
    }
}

/// The digits of a cell among some candidates of a classic grid.
pub(super) fn digits_of(candidates: &[Candidate], cell: Cell) -> DigitSet {
    candidates
        .iter()
        .filter(|candidate| candidate.cell == cell)
        .map(|candidate| candidate.digit)
        .collect()
}

/// Candidates that play one part in a proof, and what a legend calls them.
pub(super) struct Part {
    pub name: String,
    pub candidates: Vec<Candidate>,
}

/// What to draw of a step. A candidate in several parts is drawn for the first.
pub(super) fn parts(step: &Step, grid: &Grid) -> Vec<Part> {
    let part = |name: &str, candidates: Vec<Candidate>| Part { name: name.to_owned(), candidates };
    let present = |cells: CellSet, digits: DigitSet| -> Vec<Candidate> {
        let of_cell = |cell: Cell| {
            (grid.candidates(cell) & digits).iter().map(move |digit| Candidate { cell, digit })
        };
        cells.iter().flat_map(of_cell).collect()
    };
    let whole = |cells: CellSet| present(cells, DigitSet::ALL);
    let linked = |links: &[Link], holds: bool| {
        links.iter().filter(|link| link.holds == holds).flat_map(Link::candidates).collect()
    };

    let mut parts = match &step.proof {
        Proof::Single { .. } | Proof::Search { .. } => {
            vec![part("pattern", step.placements.clone())]
        }
        Proof::Cover { base, fins, .. } => {
            let mut body = whole(CellSet::ALL);
            body.retain(|&candidate| {
                base.iter().any(|constraint| constraint.covers(candidate))
                    && !fins.contains(&candidate)
            });
            vec![part("pattern", body), part("fin", fins.clone())]
        }
        Proof::Wing { pair, set, .. } if set.len() == 2 => {
            let pivot = *set & pair.peers();
            vec![part("pivot", whole(pivot)), part("pincers", whole((*set - pivot) | *pair))]
        }
        Proof::Wing { pair, set, .. } => {
            vec![part("set", whole(*set)), part("cell", whole((*pair).into()))]
        }
        Proof::Exclusion { pair, excluders } => {
            vec![part("cells to fill", whole(*pair)), part("would be emptied", whole(*excluders))]
        }
        Proof::Deadly { pattern, extras, subset, .. } => {
            // In a grave the pattern is the whole grid, so only its exceptions are worth marking.
            let is_shown = |candidate: &&Candidate| {
                step.technique != Technique::Bug
                    || extras.iter().any(|extra| extra.cell == candidate.cell)
            };
            vec![
                part("pattern", pattern.iter().filter(is_shown).copied().collect()),
                part("extra", extras.clone()),
                part("subset", whole(*subset)),
            ]
        }
        Proof::Tridagon { cells, digits, extras } => {
            vec![part("pattern", present(*cells, *digits)), part("extra", extras.clone())]
        }
        Proof::Coloring { digit, clusters } => {
            let colours = clusters.iter().flatten().zip([
                "first colour",
                "second colour",
                "other first",
                "other second",
            ]);
            colours.map(|(&cells, name)| part(name, present(cells, (*digit).into()))).collect()
        }
        Proof::Blossom { stem, petals, .. } => {
            let petals = petals
                .iter()
                .map(|petal| part(&format!("set for {}", petal.lost), whole(petal.cells)));
            std::iter::once(part("stem", whole((*stem).into()))).chain(petals).collect()
        }
        Proof::Chain { links, .. } => {
            let sets = links.iter().filter_map(|link| {
                if let Reason::Set { cells, .. } = link.reason { Some(cells) } else { None }
            });
            let sets = sets.map(|cells| part(&format!("set {cells}"), whole(cells)));
            [part("if false", linked(links, false)), part("then true", linked(links, true))]
                .into_iter()
                .chain(sets)
                .collect()
        }
        // A forcing chain rules out too much to mark it all.
        Proof::Contradiction { links } => {
            let clash = links[links.len() - 1].candidates().collect();
            vec![part("both true and false", clash), part("would be true", linked(links, true))]
        }
        Proof::Cases { branches, .. } => {
            let case = |links: &Vec<Link>| {
                part(&format!("if {} is {}", links[0].cells, links[0].digit), linked(links, true))
            };
            branches.iter().map(case).collect()
        }
    };

    parts.retain(|part| !part.candidates.is_empty());
    parts
}

/// The houses in which to look for a step.
pub(super) fn region(step: &Step) -> Vec<House> {
    let around = |cells: CellSet| match cells.common_houses().last() {
        Some(house) => vec![house],
        None => {
            HouseKind::Box.houses().filter(|house| !(house.cells() & cells).is_empty()).collect()
        }
    };
    let mut houses = match &step.proof {
        Proof::Single { within: Constraint::House { house, .. } } => vec![*house],
        Proof::Cover { base, .. } if step.technique == Technique::SueDeCoq => {
            around(base.iter().filter_map(|constraint| constraint.cell()).collect())
        }
        Proof::Tridagon { cells, .. } => around(*cells),
        Proof::Coloring { clusters, .. } => around(clusters.iter().flatten().copied().collect()),
        Proof::Blossom { stem, .. } => around((*stem).into()),
        Proof::Cover { base, cover, .. } => {
            let side = if base[0].house().is_some() { base } else { cover };
            side.iter().filter_map(|constraint| constraint.house()).collect()
        }
        Proof::Wing { pair, set, .. } => around(*set | *pair),
        Proof::Exclusion { pair, .. } => around(*pair),
        Proof::Deadly { extras, .. } => around(extras.iter().map(|extra| extra.cell).collect()),
        Proof::Chain { links, .. } => around(links[0].cells | links[links.len() - 1].cells),
        Proof::Single { .. } | Proof::Search { .. } => {
            around(step.placements.iter().map(|placed| placed.cell).collect())
        }
        Proof::Contradiction { links } => around(links[0].cells),
        Proof::Cases { branches, .. } => {
            around(branches.iter().map(|links| links[0].cells).collect())
        }
    };

    houses.dedup();
    houses
}

/// Houses of one kind, as in `box 4` or `rows 2 and 7`.
pub(super) fn named(houses: &[House]) -> String {
    let plural = match houses {
        [] | [_] => return listed(houses, "and"),
        [first, ..] => ["rows", "columns", "boxes"][first.kind() as usize],
    };
    format!("{plural} {}", listed(houses.iter().map(|house| house.number() + 1), "and"))
}
