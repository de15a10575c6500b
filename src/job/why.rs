//! What `check --why` says.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::Audience;
use crate::check::{self, Diagnosis, Repair, Shift};
use crate::format::Puzzle;
use crate::grid::{Cell, CellSet, Digit, Grid};
use crate::render::{ascii, paragraph};
use crate::search::HowMany;
use crate::solve::Obstacle;

/// Repairs named in text; JSON has them all.
const SHOWN: usize = 5;
/// Hardly any published puzzle has more clues than this, so a fuller grid is likely a game.
const MOST_CLUES: usize = 45;
const TRY_MISTAKES: &str = "If this is a game in progress, `sudoku check --mistakes --givens PUZZLE` \
    names the entries that are wrong.";

pub struct Why {
    diagnosis: Diagnosis,
    solutions: HowMany,
    /// With no solution, the plainest cause.
    cause: Option<Obstacle>,
}

impl Why {
    pub fn new(puzzle: &Puzzle, solutions: HowMany) -> Self {
        let cause = (solutions == HowMany::None).then(|| Obstacle::of_unsolvable(&puzzle.grid()));
        let are_digits_at_fault = solutions != HowMany::One && cause != Some(Obstacle::Marks);
        let diagnosis = if are_digits_at_fault {
            check::diagnose(puzzle.digits())
        } else {
            Diagnosis::default()
        };
        Self { diagnosis, solutions, cause }
    }

    pub fn tell(&self, audience: &mut impl Audience, puzzle: &Puzzle) {
        let plain_cause = match self.cause {
            _ if self.solutions == HowMany::One => return,
            Some(Obstacle::Marks) => {
                return audience.write(
                    "  The digits allow solutions, but the pencil marks rule out every one.\n",
                );
            }
            Some(Obstacle::NoDigit(cell)) => Some(format!("  No digit fits in {cell}.\n")),
            Some(Obstacle::NoPlace(house, digit)) => {
                Some(format!("  There is no place for {digit} in {house}.\n"))
            }
            _ => None,
        };
        audience.write(plain_cause.as_deref().unwrap_or_default());
        if self.solutions == HowMany::None && puzzle.digits().count() > MOST_CLUES {
            audience.write(paragraph("  ", TRY_MISTAKES));
        }
        let Diagnosis { repairs, shifts, likeliest, core, rivals } = &self.diagnosis;
        let leading = shifts.first().filter(|shift| Some(shift.repaired) == *likeliest);
        if let Some(shift) = leading {
            audience.write(paragraph("  ", &format!("The likeliest repair: {}.", as_move(shift))));
        }
        audience.write(match repairs.len() {
            0 => "  No change of a single cell leaves exactly one solution.\n".to_owned(),
            1 => "  One change of a single cell leaves exactly one solution:\n".to_owned(),
            count => format!("  {count} changes of a single cell leave exactly one solution. The likeliest first:\n"),
        });
        for repair in repairs.iter().take(SHOWN) {
            audience.write(format!("    {}\n", in_words(repair, puzzle)));
        }
        if repairs.len() > SHOWN {
            audience.write(format!("    and {} more, which --json lists\n", repairs.len() - SHOWN));
        }
        if let (None, Some(shift)) = (leading, shifts.first()) {
            audience.write(paragraph("  ", &format!("Less likely: {}.", as_move(shift))));
        }
        if !core.is_empty() && plain_cause.is_none() {
            audience.write(paragraph(
                "  ",
                &format!("These {} clues cannot stand together: {core}.", core.len()),
            ));
            if audience.is_watching() {
                audience.write(ascii::marked(&puzzle.grid(), *core, audience.ink()));
            }
        }
        if let Some([one, other]) = rivals {
            let differences = one.differences(other);
            audience
                .write(paragraph("  ", &format!("Two of the solutions differ in {differences}:")));
            let [left, right] = [one, other]
                .map(|&solution| ascii::marked(&Grid::from(solution), differences, audience.ink()));
            for (left, right) in left.lines().zip(right.lines()) {
                audience.write(format!("{left}  {right}\n"));
            }
        }
    }
}

fn in_words(&Repair { cell, digit, restores_symmetry, .. }: &Repair, puzzle: &Puzzle) -> String {
    let change = match (puzzle.digits().get(cell), digit) {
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

impl Serialize for Why {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Change {
            cell: Cell,
            digit: u8,
        }
        let Diagnosis { repairs, core, rivals, .. } = &self.diagnosis;
        let change = |repair: &Repair| Change {
            cell: repair.cell,
            digit: repair.digit.map_or(0, Digit::get),
        };
        let mut fields = serializer.serialize_struct("Why", 6)?;
        fields.serialize_field("repairs", &repairs.iter().map(change).collect::<Vec<_>>())?;
        fields.serialize_field("likeliest", &self.diagnosis.likeliest)?;
        fields.serialize_field("core", core)?;
        fields.serialize_field("rivals", rivals.as_ref().map_or(&[][..], |rivals| rivals))?;
        fields.serialize_field(
            "differences",
            &rivals.map_or(CellSet::EMPTY, |[one, other]| one.differences(&other)),
        )?;
        if let Some(cause) = self.cause {
            fields.serialize_field("reason", &cause.to_string())?;
        }
        fields.end()
    }
}
