//! A variant in the text formats. Only our own and a link keep its rules.

use super::{link, typed};
use crate::format::Format;
use crate::variant::rules::Look;
use crate::variant::{Rule, Spot, Spots, Variant, symbol};

/// Why a format cannot hold a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unwritable(String);

impl Format {
    /// The text of a variant, ending with a newline.
    pub fn write_variant(self, puzzle: &Variant) -> Result<String, Unwritable> {
        let (values, last) = (puzzle.values(), puzzle.shape.size - 1);
        let numbers = |separator: char| {
            let after = |spot: Spot| if spot.column() == last { '\n' } else { separator };
            values.spots().map(|spot| format!("{}{}", values.get(spot), after(spot))).collect()
        };
        let rows = || {
            values
                .to_string()
                .into_bytes()
                .chunks(puzzle.size())
                .map(|row| format!("{}\n", row.escape_ascii()))
                .collect()
        };
        Ok(match self {
            Self::Variant => typed::write(puzzle),
            Self::Link => link(puzzle).map_err(Unwritable)?.trim_end().to_owned() + "\n",
            Self::Grid => framed(puzzle),
            Self::Line => format!("{values}\n"),
            Self::Sdm => format!("{values}\n").replace('.', "0"),
            Self::Dots => rows(),
            Self::Spaces => numbers(' '),
            Self::Csv => numbers(','),
            Self::Candidates | Self::Hodoku => {
                return Err(Unwritable(format!(
                    "the {self} format is for classic puzzles; use --format variant"
                )));
            }
        })
    }

    /// Whether the text of a variant in this format reads back with all of its rules.
    pub fn keeps(self, puzzle: &Variant) -> bool {
        matches!(self, Self::Variant | Self::Link) || puzzle.is_plain()
    }
}

/// The grid with its regions and cages drawn, above a list of the other rules.
fn framed(puzzle: &Variant) -> String {
    // A cage that overlaps another, or is in pieces, would be misread from a drawing.
    let (mut cages, mut listed): (Vec<&Rule>, Vec<&Rule>) = (Vec::new(), Vec::new());
    for rule in &puzzle.rules {
        let is_apart =
            cages.iter().all(|cage| rule.cells.iter().all(|spot| !cage.cells.contains(spot)));
        let is_drawn = rule.kind.look == Look::Cage
            && rule.kind.name == "cage"
            && is_apart
            && Spots::from_iter(&rule.cells).is_joined();
        if is_drawn { cages.push(rule) } else { listed.push(rule) }
    }
    let mut text = if cages.is_empty() && puzzle.shape.has_boxes() {
        in_boxes(puzzle)
    } else {
        with_walls(puzzle, &cages)
    };
    if !puzzle.rule_names().is_empty() {
        text += &format!("Rules beyond the classic ones: {}\n", puzzle.rule_names().join(", "));
    }
    text.extend(
        listed
            .iter()
            .filter(|rule| !rule.cells.is_empty() || !rule.numbers.is_empty())
            .map(|rule| format!("  {rule}\n")),
    );
    text
}

fn in_boxes(puzzle: &Variant) -> String {
    let ((rows, columns), mut text) = (puzzle.shape.box_sides.unwrap_or((1, 1)), String::new());
    let rule = format!("+{}", "-".repeat(2 * usize::from(columns) + 1)).repeat(rows.into()) + "+\n";
    for spot in puzzle.shape.spots() {
        if spot.column() == 0 && spot.row() % rows == 0 {
            text += &rule;
        }
        text += if spot.column() % columns == 0 { "| " } else { "" };
        text.extend([symbol(puzzle.values.get(spot)), ' ']);
        text += if spot.column() + 1 == puzzle.shape.size { "|\n" } else { "" };
    }
    text + &rule
}

/// A wall is heavy between regions and light between cages. Where there are cages, a region's wall
/// that a cage crosses is dotted. Each cage's sum stands in the wall above its first cell.
fn with_walls(puzzle: &Variant, cages: &[&Rule]) -> String {
    const ACROSS: [&str; 4] = ["   ", "---", "...", "==="];
    const DOWN: [char; 4] = [' ', '|', ':', '#'];
    let (shape, mut text) = (&puzzle.shape, String::new());
    let cage_of = |spot: Spot| cages.iter().position(|cage| cage.cells.contains(&spot));
    let wall = |one: Option<Spot>, other: Option<Spot>| {
        let (Some(one), Some(other)) = (one, other) else {
            return if cages.is_empty() { 1 } else { 3 };
        };
        let (parts_regions, is_caged) =
            (shape.region_of(one) != shape.region_of(other), cage_of(one).is_some());
        match (parts_regions, cage_of(one) != cage_of(other)) {
            (true, false) if cages.is_empty() => 1,
            (true, false) if is_caged => 2,
            (true, _) => 3,
            (false, parts_cages) => usize::from(parts_cages),
        }
    };
    let size = i32::from(shape.size);
    for row in 0..=size {
        for column in 0..size {
            let here = shape.spot(row, column);
            let sum = cages
                .iter()
                .find(|cage| cage.cells.iter().min() == here.as_ref())
                .and_then(|cage| cage.numbers.first());
            let (sum, side) = (
                sum.map(i32::to_string).unwrap_or_default(),
                ACROSS[wall(shape.spot(row - 1, column), here)],
            );
            text += &format!("+{sum}{}", &side[sum.len().min(3)..]);
        }
        text += "+\n";
        for column in (0..=size).filter(|_| row < size) {
            let here = shape.spot(row, column);
            text.push(DOWN[wall(shape.spot(row, column - 1), here)]);
            let digit = |spot| {
                if puzzle.values.get(spot) == 0 && !cages.is_empty() {
                    ' '
                } else {
                    symbol(puzzle.values.get(spot))
                }
            };
            text += &here.map_or("\n".to_owned(), |spot| format!(" {} ", digit(spot)));
        }
    }
    text
}
