//! A variant in the text formats. Only our own and a link keep its rules.

use super::fpuzzles::{self, Host};
use super::typed;
use crate::format::frame::{Frame, Label};
use crate::format::{AnyPuzzle, Format};
use crate::variant::rules::Look;
use crate::variant::{Marks, Rule, Spot, Spots, Symbols, Variant, digits};

/// Why a format cannot hold a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unwritable(String);

impl Format {
    /// The text of any puzzle, ending with a newline.
    pub fn write_any(self, puzzle: &AnyPuzzle) -> Result<String, Unwritable> {
        match puzzle.classic() {
            Some(classic) if !self.states_rules() => Ok(self.write(&classic.grid())),
            _ => self.write_variant(&puzzle.position()),
        }
    }

    /// The text of a position, ending with a newline.
    pub fn write_variant(self, puzzle: &Variant) -> Result<String, Unwritable> {
        let grid = puzzle.grid().filter(|_| !self.states_rules());
        if let Some(grid) = grid {
            return Ok(self.write(&grid));
        }

        let symbols = puzzle.symbols;
        let character = |digit: u8| symbols.character(digit).to_string();
        let in_rows = |cell: &dyn Fn(u8) -> String, separator: &str| {
            let row = |digits: &[u8]| {
                digits.iter().map(|&digit| cell(digit)).collect::<Vec<_>>().join(separator) + "\n"
            };
            puzzle.values.as_slice().chunks(puzzle.size()).map(row).collect::<String>()
        };

        Ok(match self {
            Self::Variant => typed::write(puzzle),
            Self::Link | Self::SudokuPad => match fpuzzles::link(
                puzzle,
                if self == Self::Link { Host::Fpuzzles } else { Host::SudokuPad },
            ) {
                Ok(link) => link + "\n",
                Err(rule) => {
                    return Err(Unwritable(format!(
                        "an f-puzzles link cannot hold `{rule}`; use --format sudokupad or variant"
                    )));
                }
            },
            Self::Grid => framed(puzzle),
            Self::Line => in_rows(&character, "").replace('\n', "") + "\n",
            Self::Sdm => format!("{}\n", puzzle.values).replace('.', "0"),
            Self::Dots => in_rows(&character, ""),
            Self::Spaces => in_rows(&|digit| symbols.field(digit), " "),
            Self::Csv => in_rows(&|digit| symbols.field(digit), ","),
            Self::Candidates => {
                pencil_marks(puzzle, &puzzle.open_candidates()) + &other_rules(puzzle, &[])
            }
            Self::Hodoku => {
                return Err(Unwritable(
                    "the hodoku format is for classic puzzles; use --format variant".to_owned(),
                ));
            }
        })
    }

    const fn states_rules(self) -> bool {
        matches!(self, Self::Variant | Self::Link | Self::SudokuPad)
    }

    /// This format if it reads back with all of a puzzle's rules, and otherwise our own.
    pub fn or_one_that_holds(self, puzzle: &AnyPuzzle) -> Self {
        if puzzle.is_bare() || self.keeps_rules_of(&puzzle.position()) {
            self
        } else {
            Self::Variant
        }
    }

    /// Whether the text of a position in this format reads back with all of its rules.
    pub fn keeps_rules_of(self, puzzle: &Variant) -> bool {
        self.states_rules() || puzzle.is_plain() && puzzle.doubt.unread.is_empty()
    }
}

impl AnyPuzzle {
    /// The whole puzzle as a member of JSON has it, if 81 digits would not say what it is: in our typed
    /// format, and in the symbols `1` to `G`.
    pub fn as_json_text(&self) -> Option<String> {
        let position = self.position();
        let is_classic = self.size() == 9 && Format::Line.keeps_rules_of(&position);
        (!is_classic).then(|| {
            typed::write(&Variant { symbols: Symbols::default(), ..position.into_owned() })
        })
    }
}

/// The grid with its regions and cages drawn, above a list of the other rules.
fn framed(puzzle: &Variant) -> String {
    // A cage that overlaps another, or is in pieces, would be misread from a drawing.
    let mut cages: Vec<&Rule> = Vec::new();
    for rule in &puzzle.rules {
        let is_apart =
            cages.iter().all(|cage| rule.cells.iter().all(|spot| !cage.cells.contains(spot)));
        let is_drawn = rule.kind.look == Look::Cage
            && rule.kind.name == "cage"
            && is_apart
            && Spots::from_iter(&rule.cells).is_joined();
        if is_drawn {
            cages.push(rule);
        }
    }

    let grid = if cages.is_empty() && puzzle.shape.has_boxes() {
        in_boxes(puzzle)
    } else {
        with_walls(puzzle, &cages)
    };
    grid + &other_rules(puzzle, &cages)
}

/// The names of a puzzle's rules, and each clue but those that are `drawn`. A reader that meets these
/// lines knows that the grid above them is not the whole puzzle.
fn other_rules(puzzle: &Variant, drawn: &[&Rule]) -> String {
    let names = puzzle.rule_names();
    if names.is_empty() {
        return String::new();
    }
    let mut text = format!("Rules beyond the classic ones: {}\n", names.join(", "));
    for rule in puzzle.rules.iter().filter(|rule| !drawn.contains(rule)) {
        if !rule.cells.is_empty() || !rule.numbers.is_empty() {
            text += &format!("  {rule}\n");
        }
    }
    text
}

/// Each cell's digits, in a frame around the boxes if there are any.
pub fn pencil_marks(puzzle: &Variant, candidates: &[Marks]) -> String {
    let written = |&marks: &Marks| {
        let symbols: String = digits(marks).map(|digit| puzzle.symbols.character(digit)).collect();
        if symbols.is_empty() { ".".to_owned() } else { symbols }
    };
    in_frame(puzzle, &candidates.iter().map(written).collect::<Vec<_>>())
}

fn in_boxes(puzzle: &Variant) -> String {
    let names: Vec<String> =
        puzzle.values.as_slice().iter().map(|&digit| puzzle.symbols.name(digit)).collect();
    in_frame(puzzle, &names)
}

/// A label for each cell, all as wide as the widest.
fn in_frame(puzzle: &Variant, labels: &[String]) -> String {
    let width = labels.iter().map(String::len).max().unwrap_or(1);
    let padded: Vec<Label> = labels.iter().map(|label| format!("{label:width$}").into()).collect();
    Frame::of(puzzle).around(&padded)
}

/// A wall is heavy between regions and light between cages. Where there are cages, a region's wall
/// that a cage crosses is dotted. Each cage's sum stands in the wall above its first cell.
fn with_walls(puzzle: &Variant, cages: &[&Rule]) -> String {
    const ACROSS: [&str; 4] = ["   ", "---", "...", "==="];
    const DOWN: [char; 4] = [' ', '|', ':', '#'];
    let shape = &puzzle.shape;
    let mut text = String::new();
    let cage_of = |spot: Spot| cages.iter().position(|cage| cage.cells.contains(&spot));
    let wall = |one: Option<Spot>, other: Option<Spot>| {
        let (Some(one), Some(other)) = (one, other) else {
            return if cages.is_empty() { 1 } else { 3 };
        };
        let parts_regions = shape.region_of(one) != shape.region_of(other);
        let is_caged = cage_of(one).is_some();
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
            let sum = sum.map(i32::to_string).unwrap_or_default();
            let side = ACROSS[wall(shape.spot(row - 1, column), here)];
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
                    puzzle.symbols.character(puzzle.values.get(spot))
                }
            };
            text += &here.map_or("\n".to_owned(), |spot| format!(" {} ", digit(spot)));
        }
    }

    text
}
