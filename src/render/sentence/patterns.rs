//! Named patterns in words. Each says its idea once, and leaves the result to its caller.

use super::{Notation, choices};
use crate::grid::{Candidate, Cell, CellSet, Digit, DigitSet, House, HouseKind, listed};
use crate::logic::{Constraint, Petal, Step, Technique};
use crate::render::focus;
use crate::render::focus::named;

pub fn all_of(digits: DigitSet) -> String {
    listed(digits.iter(), "and")
}

fn one_of(digits: DigitSet) -> String {
    listed(digits.iter(), "or")
}

fn cells_of(candidates: &[Candidate]) -> CellSet {
    candidates.iter().map(|candidate| candidate.cell).collect()
}

/// Locked candidates, subsets, fish and Sue de Coq.
pub fn cover(
    base: &[Constraint],
    cover: &[Constraint],
    fins: &[Candidate],
    notation: Notation,
) -> String {
    let houses = |side: &[Constraint]| {
        let mut houses: Vec<House> =
            side.iter().filter_map(|constraint| constraint.house()).collect();
        houses.dedup();
        houses
    };
    let cells: CellSet =
        base.iter().chain(cover).filter_map(|constraint| constraint.cell()).collect();
    let digits_in = |house: Option<House>| {
        let chosen = base
            .iter()
            .chain(cover)
            .filter(|constraint| house.is_none() || constraint.house() == house);
        all_of(chosen.filter_map(|constraint| constraint.digit()).collect())
    };

    let digits = digits_in(None);
    match (&houses(base)[..], &houses(cover)[..]) {
        ([], [house]) => format!("In {house}, {cells} hold only {digits}"),
        ([], [line, block]) => {
            let [in_line, in_box] = [line, block].map(|house| digits_in(Some(*house)));
            format!(
                "The {} cells {} need all their digits: {in_line} in {line}, and {in_box} in {block}",
                cells.len(),
                notation.cells(cells, "and")
            )
        }
        ([house], []) => format!("The {digits} of {house} fit only in {cells}"),
        (from, to) if fins.is_empty() => {
            format!("In {}, every {digits} is in {}", named(from), named(to))
        }
        (from, to) => {
            let fins = notation.cells(cells_of(fins), "and");
            format!("In {}, every {digits} is in {}, or in the fin {fins}", named(from), named(to))
        }
    }
}

/// An XY-wing or an XYZ-wing by the cases of the cell that sees the other two, and a larger wing by
/// its set.
pub fn wing(
    technique: Technique,
    (pair, pair_digits): (Cell, DigitSet),
    (set, set_digits): (CellSet, DigitSet),
    x: DigitSet,
    notation: Notation,
) -> String {
    let y = set_digits - pair_digits;
    let z = pair_digits - x;
    match ((set & pair.peers()).only(), technique) {
        (Some(pivot), Technique::XyWing) => {
            format!(
                "{pivot} is {x} or {y}, so {pair} ({}) or {} ({}) is {z}",
                choices(pair_digits),
                set - pivot,
                choices(y | z)
            )
        }
        (Some(pivot), Technique::XyzWing) => {
            format!(
                "{pivot} is {z}, or else {x} or {y}, and then {pair} ({}) or {} ({}) is {z}",
                choices(pair_digits),
                set - pivot,
                choices(y | z)
            )
        }
        _ if z.is_empty() => {
            format!(
                "{pair} takes {}, and {} hold the rest of {}",
                one_of(pair_digits),
                notation.cells(set, "and"),
                choices(set_digits)
            )
        }
        _ => format!(
            "{pair} is {z}, or else {x}, which leaves {} in {}",
            all_of(set_digits - x),
            notation.cells(set, "and")
        ),
    }
}

pub fn exclusion(step: &Step, cells: CellSet, excluders: CellSet) -> String {
    let emptied = listed(excluders.iter(), "or");
    match step.eliminations[..] {
        [Candidate { cell, digit }] => {
            format!(
                "With {digit} in {cell}, any way to fill {} leaves {emptied} empty",
                cells - cell
            )
        }
        _ => format!(
            "Strike out the ways to fill {cells} that leave {emptied} empty, and some candidates are in none of the rest"
        ),
    }
}

/// `r1c2 is 3 or 4, or r5c2 is 3`.
fn escapes(extras: &[Candidate]) -> String {
    let roof = cells_of(extras);
    let digits = extras.iter().map(|extra| extra.digit).collect::<DigitSet>();
    if digits.len() == 1 {
        return format!("{} is {digits}", listed(roof.iter(), "or"));
    }
    roof.iter()
        .map(|cell| format!("{cell} is {}", one_of(focus::digits_of(extras, cell))))
        .collect::<Vec<_>>()
        .join(", or ")
}

/// The parts of a uniqueness step.
pub struct Deadly<'a> {
    /// The whole pattern, whether or not its candidates remain.
    pub pattern: Vec<Candidate>,
    pub extras: &'a [Candidate],
    pub subset: CellSet,
    pub locked: Option<Constraint>,
    pub confined: &'a [Constraint],
}

pub fn deadly(
    step: &Step,
    Deadly { pattern, extras, subset, locked, confined }: Deadly,
    notation: Notation,
) -> String {
    let threat = if step.technique == Technique::Bug {
        "Two candidates everywhere would give no single solution".to_owned()
    } else {
        let digits = all_of(pattern.iter().map(|candidate| candidate.digit).collect());
        format!(
            "Only {digits} in {} would give two solutions",
            notation.cells(cells_of(&pattern), "and")
        )
    };

    if let Some(Constraint::House { digit, .. }) = confined.first() {
        let lines = listed(confined.iter().filter_map(|line| line.house()), "and");
        let Candidate { cell, digit: gone } = step.eliminations[0];
        return format!(
            "{threat}. As {lines} have {digit} nowhere else, {gone} in {cell} would force that"
        );
    }

    let further = match locked {
        Some(Constraint::House { house, digit }) => {
            format!(", and the other is the {digit} of {house}")
        }
        _ if !subset.is_empty() => format!(", which makes a naked subset with {subset}"),
        _ => String::new(),
    };
    format!("{threat}, so {}{further}", escapes(extras))
}

pub fn tridagon(
    cells: CellSet,
    digits: DigitSet,
    extras: &[Candidate],
    notation: Notation,
) -> String {
    let diagonals = HouseKind::Box
        .houses()
        .map(|house| cells & house.cells())
        .filter(|diagonal| !diagonal.is_empty());
    let diagonals: Vec<String> = diagonals.map(|cells| notation.cells(cells, "and")).collect();
    format!(
        "Of the diagonals {}, an odd number rise, so {} cannot fill them all. Hence {}",
        diagonals.join("; "),
        all_of(digits),
        escapes(extras)
    )
}

pub fn coloring(
    digit: Digit,
    clusters: &[[CellSet; 2]],
    victims: &[Candidate],
    notation: Notation,
) -> String {
    let either = |[one, other]: [CellSet; 2]| {
        format!("all of {} or all of {}", notation.cells(one, "and"), notation.cells(other, "and"))
    };
    let loses_a_colour = cells_of(victims) == clusters[0][0];
    let opening = format!("{digit} is in {}", either(clusters[0]));
    match (clusters.get(1), loses_a_colour) {
        (None, true) => format!("{opening}, and two of the first see each other"),
        (None, false) => format!("{opening}, so a cell that sees one of each lacks it"),
        (Some(&other), true) => {
            format!("{opening}; and in {}, both of which the first colour sees", either(other))
        }
        (Some(&other), false) => {
            format!(
                "{opening}; and in {}. The first colours see each other, so a second one holds",
                either(other)
            )
        }
    }
}

pub fn blossom(stem: Cell, digit: Digit, petals: &[Petal], notation: Notation) -> String {
    let case = |petal: &Petal| {
        format!(
            "{} leaves {} in {}",
            petal.lost,
            all_of(petal.digits - petal.lost),
            notation.cells(petal.cells, "and")
        )
    };
    format!(
        "In {stem}, {}. So one of those sets holds {digit}",
        petals.iter().map(case).collect::<Vec<_>>().join("; ")
    )
}
