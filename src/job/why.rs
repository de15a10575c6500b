//! What `check --why` says.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Audience;
use crate::check::{self, Shift};
use crate::engine::{Diagnosis, Finding};
use crate::format::Format;
use crate::grid::{Cell, CellSet, Digit, Grid};
use crate::render::{ascii, paragraph};
use crate::search::HowMany;
use crate::solve::Obstacle;
use crate::variant::setting::{Clash, Part, Repair};
use crate::variant::{Spots, Values, Variant};

/// Repairs named in text; JSON has them all.
const SHOWN: usize = 5;
/// Hardly any published puzzle has more clues than this, so a fuller grid is likely a game.
const MOST_CLUES: usize = 45;
const TRY_MISTAKES: &str = "If this is a game in progress, `sudoku check --mistakes --givens PUZZLE` \
    names the entries that are wrong.";

/// A conflict with more parts than this is too long to take in.
const MOST_PARTS: usize = 20;

pub fn tell(audience: &mut impl Audience, diagnosis: &Diagnosis) {
    match &diagnosis.0 {
        Finding::Proper | Finding::Classic { solutions: HowMany::One, .. } => {}
        Finding::Classic { grid, cause, diagnosis, .. } => {
            tell_classic(audience, grid, *cause, diagnosis)
        }
        Finding::Unsolvable { clash, excess, repairs } => {
            if let Some((excess, total)) = excess {
                let sums = total + excess;
                audience.write(paragraph("  ", &format!("The sums of the cages do not add up: they make {sums}, and a full grid makes {total}.")));
            }
            tell_repairs(
                audience,
                "given or clue",
                repairs.iter().map(|repair| repair.words.clone()).collect(),
            );
            tell_clash(audience, clash);
        }
        Finding::Open { rivals, repairs } => {
            if !repairs.is_empty() {
                tell_repairs(
                    audience,
                    "cell",
                    repairs.iter().map(|repair| repair.words.clone()).collect(),
                );
            }
            tell_rivals(audience, rivals);
        }
    }
}

fn tell_classic(
    audience: &mut impl Audience,
    grid: &Grid,
    cause: Option<Obstacle>,
    diagnosis: &check::Diagnosis,
) {
    let plain_cause = match cause {
        Some(Obstacle::Marks) => {
            return audience
                .write("  The digits allow solutions, but the pencil marks rule out every one.\n");
        }
        Some(Obstacle::NoMark(cell)) => {
            return audience.write(format!(
                "  The digits allow solutions, but the pencil marks leave no candidate in {cell}.\n"
            ));
        }
        Some(Obstacle::NoDigit(cell)) => Some(format!("  No digit fits in {cell}.\n")),
        Some(Obstacle::NoPlace(house, digit)) => {
            Some(format!("  There is no place for {digit} in {house}.\n"))
        }
        _ => None,
    };

    audience.write(plain_cause.as_deref().unwrap_or_default());
    if cause.is_some() && grid.digits().count() > MOST_CLUES {
        audience.write(paragraph("  ", TRY_MISTAKES));
    }

    let check::Diagnosis { repairs, shifts, likeliest, core, rivals } = diagnosis;
    let leading = shifts.first().filter(|shift| Some(shift.repaired) == *likeliest);
    if let Some(shift) = leading {
        audience.write(paragraph("  ", &format!("The likeliest repair: {}.", as_move(shift))));
    }

    tell_repairs(audience, "cell", repairs.iter().map(|repair| in_words(repair, grid)).collect());
    if let (None, Some(shift)) = (leading, shifts.first()) {
        audience.write(paragraph("  ", &format!("Less likely: {}.", as_move(shift))));
    }

    if !core.is_empty() && plain_cause.is_none() {
        audience.write(paragraph(
            "  ",
            &format!("These {} clues cannot stand together: {core}.", core.len()),
        ));
        if audience.is_watching() {
            audience.write(ascii::marked(&grid.into(), (*core).into(), audience.ink()));
        }
    }

    if let Some(rivals) = rivals {
        tell_rivals(audience, &rivals.map(|solution| Variant::from(&Grid::from(solution))));
    }
}

/// The changes of one `part` that leave exactly one solution, likeliest first.
fn tell_repairs(audience: &mut impl Audience, part: &str, repairs: Vec<String>) {
    audience.write(match repairs.len() {
        0 => format!("  No change of a single {part} leaves exactly one solution.\n"),
        1 => format!("  One change of a single {part} leaves exactly one solution:\n"),
        count => format!("  {count} changes of a single {part} leave exactly one solution. The likeliest first:\n"),
    });
    for repair in repairs.iter().take(SHOWN) {
        audience.write(format!("    {repair}\n"));
    }
    if repairs.len() > SHOWN {
        audience.write(format!("    and {} more, which --json lists\n", repairs.len() - SHOWN));
    }
}

fn tell_clash(audience: &mut impl Audience, Clash { puzzle, is_least }: &Clash) {
    let parts = puzzle.parts();
    let caveat = if *is_least { "" } else { ", and perhaps fewer cannot" };
    if parts.len() > MOST_PARTS {
        let words = format!(
            "{} givens and clues cannot stand together{caveat}; --json has them as `conflict`.",
            parts.len()
        );
        return audience.write(paragraph("  ", &words));
    }

    audience.write(match parts.len() {
        0 => "  No grid has these regions.\n".to_owned(),
        1 => "  No grid obeys this:\n".to_owned(),
        count => format!("  These {count} cannot stand together{caveat}:\n"),
    });
    for part in parts {
        audience.write(match part {
            Part::Clue(rule) => format!("    {rule}\n"),
            Part::Given(cell) => {
                format!("    the {} in {cell}\n", puzzle.symbols.name(puzzle.values.get(cell)))
            }
            Part::Candidates(cell) => format!("    the candidates of {cell}\n"),
        });
    }
}

fn tell_rivals(audience: &mut impl Audience, rivals: &[Variant; 2]) {
    let differences = rivals[0].values.differences(&rivals[1].values);
    audience.write(paragraph("  ", &format!("Two of the solutions differ in {differences}:")));
    let [left, right] =
        rivals.each_ref().map(|solution| ascii::marked(solution, differences, audience.ink()));
    for (left, right) in left.lines().zip(right.lines()) {
        audience.write(format!("{left}  {right}\n"));
    }
}

fn in_words(
    &check::Repair { cell, digit, restores_symmetry, .. }: &check::Repair,
    grid: &Grid,
) -> String {
    let change = match (grid.digit(cell), digit) {
        (Some(old), Some(new)) => format!("change {cell} from {old} to {new}"),
        (None, Some(new)) => format!("add {new} in {cell}"),
        (_, None) => format!("clear {cell}"),
    };
    change + symmetry_note(restores_symmetry)
}

fn as_move(shift: &Shift) -> String {
    let side = if shift.is_rightward { "right" } else { "left" };
    format!("move {} one cell {side}{}", shift.cells, symmetry_note(shift.restores_symmetry))
}

const fn symmetry_note(is_restored: bool) -> &'static str {
    if is_restored { " (restores the symmetry)" } else { "" }
}

/// A diagnosis as members of a JSON object.
pub struct Fields<'a>(pub &'a Diagnosis);

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        match &self.0.0 {
            Finding::Classic { cause, diagnosis, .. } => {
                of_classic(&mut fields, *cause, diagnosis)?
            }
            Finding::Proper => of_variant(&mut fields, &[], None, &[])?,
            Finding::Unsolvable { clash, repairs, .. } => {
                of_variant(&mut fields, repairs, Some(&clash.puzzle), &[])?
            }
            Finding::Open { rivals, repairs } => {
                of_variant(&mut fields, repairs, None, &rivals[..])?
            }
        }
        fields.end()
    }
}

fn of_classic<M: SerializeMap>(
    fields: &mut M,
    cause: Option<Obstacle>,
    diagnosis: &check::Diagnosis,
) -> Result<(), M::Error> {
    #[derive(serde::Serialize)]
    struct Change {
        cell: Cell,
        digit: u8,
    }

    let check::Diagnosis { repairs, likeliest, core, rivals, .. } = diagnosis;
    let change = |repair: &check::Repair| Change {
        cell: repair.cell,
        digit: repair.digit.map_or(0, Digit::get),
    };
    fields.serialize_entry("repairs", &repairs.iter().map(change).collect::<Vec<_>>())?;
    fields.serialize_entry("likeliest", likeliest)?;
    fields.serialize_entry("core", core)?;
    fields.serialize_entry("rivals", rivals.as_ref().map_or(&[][..], |rivals| rivals))?;
    fields.serialize_entry(
        "differences",
        &rivals.map_or(CellSet::EMPTY, |[one, other]| one.differences(&other)),
    )?;
    match cause {
        Some(cause) => fields.serialize_entry("reason", &cause.to_string()),
        None => Ok(()),
    }
}

fn of_variant<M: SerializeMap>(
    fields: &mut M,
    repairs: &[Repair],
    conflict: Option<&Variant>,
    rivals: &[Variant],
) -> Result<(), M::Error> {
    #[derive(serde::Serialize)]
    struct Change<'a> {
        text: &'a str,
    }

    let typed = |puzzle: &Variant| Format::Variant.write_variant(puzzle).ok();
    let rivals: Vec<&Values> = rivals.iter().map(Variant::values).collect();
    let differences =
        if let [one, other] = rivals[..] { one.differences(other) } else { Spots::EMPTY };
    fields.serialize_entry(
        "repairs",
        &repairs.iter().map(|repair| Change { text: &repair.words }).collect::<Vec<_>>(),
    )?;
    fields.serialize_entry(
        "likeliest",
        &repairs.first().and_then(|repair| typed(&repair.repaired)),
    )?;
    fields.serialize_entry("conflict", &conflict.and_then(typed))?;
    fields.serialize_entry("rivals", &rivals)?;
    fields.serialize_entry("differences", &differences)
}
