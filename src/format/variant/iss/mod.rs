//! The strings of Interactive Sudoku Solver, such as `.Cage~7~R2C2~R3C2.AntiKnight.~R1C1_3`.

mod coded;
mod groups;

use super::build::{blank, figures, whole_number};
use super::{Fault, unknown};
use crate::format::error::opening;
use crate::grid::Order;
use crate::variant::rules::{self, Kind, Look};
use crate::variant::{Detail, Rule, Spot, Variant};

/// The items that say what the grid is, and so are read before the others.
const LAYOUT: [&str; 3] = ["Shape", "NoBoxes", "Jigsaw"];
/// The items that are not just one of our rules under another name.
const OTHERS: [&str; 18] = [
    "",
    "Given",
    "Diagonal",
    "StrictKropki",
    "StrictXV",
    "Indexing",
    "EqualSum",
    "ContainExact",
    "FullRankTies",
    "Binary",
    "BinaryX",
    "Or",
    "And",
    "Container",
    "Replicate",
    "End",
    "SearchPriority",
    "RegionSameValues",
];
/// The items that are beyond a grid of plain cells, with what they need.
const REFUSED: [(&str, &str); 6] = [
    ("Var", "extra cells"),
    ("Doppelganger", "extra cells"),
    ("ChaosConstruction", "regions that must be found"),
    ("ChaosArrow", "regions that must be found"),
    ("ChaosCount", "regions that must be found"),
    ("ConnectedValues", "regions that must be found"),
];

/// A name and its arguments.
pub struct Item<'a> {
    pub name: &'a str,
    arguments: Vec<&'a str>,
}

impl Item<'_> {
    pub fn is_givens(&self) -> bool {
        matches!(self.name, "" | "Given")
    }

    /// Whether it is a rule or a clue that is too small to be a puzzle by itself.
    pub fn is_only_a_part(&self) -> bool {
        /// A puzzle needs about as many cells in its one clue as a classic one needs givens.
        const FEWEST_CELLS: usize = 17;
        !self.is_list_of_givens() && self.arguments.len() <= FEWEST_CELLS
    }

    /// Whether it lists several givens, which a puzzle does only once.
    pub fn is_list_of_givens(&self) -> bool {
        self.is_givens() && self.arguments.len() > 1
    }
}

pub fn items(code: &str) -> Vec<Item<'_>> {
    let mut items = Vec::new();
    for written in code.split('.').map(str::trim).filter(|written| !written.is_empty()) {
        let mut parts = written.split('~');
        items.push(Item { name: parts.next().unwrap_or_default(), arguments: parts.collect() });
    }
    items
}

fn kind_of(name: &str) -> Option<&'static Kind> {
    Kind::find(|kind| kind.foreign.iss == Some(name))
}

fn is_known(name: &str) -> bool {
    LAYOUT.contains(&name) || OTHERS.contains(&name) || kind_of(name).is_some()
}

/// Whether a text opens with an item, whether or not we know its rule.
pub fn is_one(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('.') else { return false };
    let rest = rest.trim_start_matches(['.', ' ']);
    let length = rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let (name, after) = rest.split_at(length);

    let is_name = name.starts_with(|first: char| first.is_ascii_uppercase());
    let has_two_words = name
        .as_bytes()
        .windows(2)
        .any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    // A row of a grid may be `.X.......`, so a name alone must be longer than that.
    let is_bare_rule = is_name && name.len() > 2 && (is_known(name) || has_two_words);
    let opens_a_group = is_name && after.starts_with('.') && after.contains("~R");
    after.starts_with('~') && (is_name || name.is_empty()) || is_bare_rule || opens_a_group
}

pub fn read(code: &str) -> Result<Variant, Fault> {
    let code: String = code.split_whitespace().collect();
    let items = items(&code);
    // A rule that we lack is the likeliest cause of anything else that looks wrong.
    if let Some(item) = items.iter().find(|item| !is_known(item.name)) {
        return Err(match REFUSED.iter().find(|(name, _)| *name == item.name) {
            Some((name, needs)) => format!("the rule `{name}` needs {needs}, which we do not have"),
            None => unknown(item.name),
        });
    }

    let mut puzzle = blank(size(&items)?)?;
    read_regions(&mut puzzle, &items)?;
    groups::read(&mut puzzle, &items)?;
    if items.iter().any(|item| item.name == "FullRankTies" && item.arguments == ["any"]) {
        allow_ties(&mut puzzle.rules);
    }
    Ok(puzzle)
}

fn allow_ties(clues: &mut [Rule]) {
    for clue in clues {
        if let Detail::Options(options) = &mut clue.detail {
            for option in options {
                allow_ties(option);
            }
        } else if *clue.kind == rules::FULL_RANK {
            clue.kind = &rules::TIED_RANK;
        }
    }
}

fn size(items: &[Item]) -> Result<i32, Fault> {
    let mut shapes: Vec<&[&str]> =
        items.iter().filter(|item| item.name == "Shape").map(|item| &item.arguments[..]).collect();
    shapes.dedup();
    let sides = match shapes[..] {
        [] => return Ok(9),
        [[sides]] => sides.split_once('x'),
        [_] => None,
        _ => return Err("the string has two different `Shape`s".to_owned()),
    };
    match sides {
        Some((rows, columns)) if rows == columns => whole_number(rows),
        _ => Err("a `Shape` must be square, with the digits from 1 up".to_owned()),
    }
}

/// The first `Jigsaw` takes the place of the boxes if there are none. Any other holds on top.
fn read_regions(puzzle: &mut Variant, items: &[Item]) -> Result<(), Fault> {
    let size = puzzle.size();
    if items.iter().any(|item| item.name == "NoBoxes") {
        puzzle.shape.regions.clear();
    }

    for item in items.iter().filter(|item| item.name == "Jigsaw") {
        let map: Vec<char> = item.arguments.last().unwrap_or(&"").chars().collect();
        if map.len() != size * size {
            return Err(format!("a `Jigsaw` has {} cells, not {}", map.len(), size * size));
        }
        // A character that stands any other number of times marks the cells that are in no region.
        let is_region = |label: &char| map.iter().filter(|&other| other == label).count() == size;
        let labels: Vec<Option<char>> =
            map.iter().map(|label| is_region(label).then_some(*label)).collect();
        if puzzle.shape.regions.is_empty() {
            puzzle.set_regions(&labels)?;
        } else {
            for cells in puzzle.shape.groups(&labels) {
                puzzle.add(&rules::REGION, None, cells)?;
            }
        }
    }

    Ok(())
}

/// A cell such as `R1Cb`, whose row and column are each one character.
fn cell(puzzle: &Variant, name: &str) -> Result<Spot, Fault> {
    let line = |symbol: u8| char::from(symbol).to_digit(36);
    if let [b'R' | b'r', row, b'C' | b'c', column] = *name.as_bytes()
        && let (Some(row), Some(column)) = (line(row), line(column))
    {
        return puzzle.cell(row as i32, column as i32);
    }
    Err(format!("{:?} is not a cell such as R4C7", opening(name)))
}

fn cells(puzzle: &Variant, names: &[&str]) -> Result<Vec<Spot>, Fault> {
    names.iter().map(|name| cell(puzzle, name)).collect()
}

fn numbers(words: &[&str]) -> Result<Vec<i32>, Fault> {
    words.iter().map(|word| whole_number(word)).collect()
}

fn read_item(puzzle: &mut Variant, item: &Item) -> Result<(), Fault> {
    match (item.name, &item.arguments[..], kind_of(item.name)) {
        ("" | "Given", givens, _) => read_givens(puzzle, givens),
        ("Diagonal", ["1"], _) => puzzle.add(&rules::RISING_DIAGONAL, None, Vec::new()),
        ("Diagonal", ["-1"], _) => puzzle.add(&rules::FALLING_DIAGONAL, None, Vec::new()),
        ("StrictXV", [], _) => puzzle.add(&rules::NO_SUM, [5, 10], Vec::new()),
        ("StrictKropki", [], _) => {
            puzzle.add(&rules::NO_DIFFERENCE, [1], Vec::new())?;
            puzzle.add(&rules::NO_RATIO, [2], Vec::new())
        }
        ("Indexing", ["R", names @ ..], _) => {
            puzzle.add(&rules::ROW_INDEX, None, cells(puzzle, names)?)
        }
        ("Indexing", ["C", names @ ..], _) => {
            puzzle.add(&rules::COLUMN_INDEX, None, cells(puzzle, names)?)
        }
        ("SearchPriority", ..)
        | ("RegionSameValues", [], _)
        | ("FullRankTies", ["any" | "only-unclued"], _) => Ok(()),
        ("FullRankTies", ["none"], _) => puzzle.add(&rules::NO_TIES, None, Vec::new()),
        ("Pair" | "PairX" | "Binary" | "BinaryX" | "Regex" | "NFA", [code, lines @ ..], _) => {
            coded::read(puzzle, item.name, code, lines)
        }
        ("EqualSum", names, _) => {
            let parts: Vec<&[&str]> = names.split(|name| *name == "-").collect();
            let all = cells(puzzle, &parts.concat())?;
            puzzle.add(&rules::EQUAL_SUMS, parts.iter().map(|part| part.len() as i32), all)
        }
        ("Sum", [sum, names @ ..], _) if sum.contains("_=_") => {
            let parts: Vec<&str> = sum.split('_').filter(|part| *part != "=").collect();
            puzzle.add(&rules::WEIGHTED_SUM, numbers(&parts)?, cells(puzzle, names)?)
        }
        ("SumLine", [sum, names @ .., "LOOP"], Some(kind)) if !names.is_empty() => {
            puzzle.add(kind, [whole_number(sum)?], cells(puzzle, &[names, &names[..1]].concat())?)
        }
        ("LookAndSay", [clue, names @ ..], Some(kind)) => {
            puzzle.add(kind, figures(clue)?, cells(puzzle, names)?)
        }
        ("ContainAtLeast", [digits, names @ ..], Some(kind)) => puzzle.add(
            kind,
            numbers(&digits.split('_').collect::<Vec<_>>())?,
            cells(puzzle, names)?,
        ),
        ("ContainExact", [digits, names @ ..], _) => {
            let mut digits = numbers(&digits.split('_').collect::<Vec<_>>())?;
            digits.order();
            let counts = digits.chunk_by(i32::eq).flat_map(|alike| [alike.len() as i32, alike[0]]);
            puzzle.add(&rules::LOOK_AND_SAY, counts, cells(puzzle, names)?)
        }
        ("Quad", [corner, digits @ ..], _) => read_quad(puzzle, corner, digits),
        ("LittleKiller", [sum, first], _) => read_little_killer(puzzle, sum, first),
        ("Sandwich", [sum, line], Some(kind)) => read_outside(puzzle, kind, line, &[sum]),
        (name, [line, clues @ ..], Some(kind))
            if matches!(kind.look, Look::Outside(_))
                && name != "LittleKiller"
                && matches!(clues.len(), 1 | 2) =>
        {
            read_outside(puzzle, kind, line, clues)
        }
        (_, names, Some(kind)) if matches!(kind.look, Look::OnSide(_)) => {
            read_pairs(puzzle, kind, names)
        }
        (_, arguments, Some(kind)) if !matches!(kind.look, Look::Outside(_)) => {
            read_plain(puzzle, kind, arguments)
        }
        _ => Err("the arguments are not as the rule needs them".to_owned()),
    }
}

fn read_givens(puzzle: &mut Variant, givens: &[&str]) -> Result<(), Fault> {
    for given in givens.iter().filter(|given| !given.is_empty()) {
        let parts: Vec<&str> = given.split('_').collect();
        let spot = cell(puzzle, parts[0])?;
        match numbers(&parts[1..])?[..] {
            [digit] if puzzle.values.get(spot) == 0 => puzzle.give(spot, digit)?,
            ref digits => puzzle.add(&rules::ALLOWED, digits.to_vec(), vec![spot])?,
        }
    }
    Ok(())
}

/// An item that has some numbers, and then its cells.
fn read_plain(puzzle: &mut Variant, kind: &'static Kind, arguments: &[&str]) -> Result<(), Fault> {
    /// What a whisper means with no number, at any size.
    const WHISPER_GAP: u8 = 5;
    let leading = arguments.iter().take_while(|word| !word.starts_with(['R', 'r'])).count();
    let mut numbers = numbers(&arguments[..leading])?;
    let cells = cells(puzzle, &arguments[leading..])?;

    if *kind == rules::WHISPER && numbers.is_empty() && puzzle.shape.size.div_ceil(2) != WHISPER_GAP
    {
        numbers.push(WHISPER_GAP.into());
    }

    puzzle.add(kind, numbers.clone(), cells.clone())?;

    // Beyond its first cell, a pill holds only decimal digits.
    if *kind == rules::PILL_ARROW && puzzle.size() > 9 {
        let mut pill = cells[..numbers[0] as usize].to_vec();
        pill.order();
        puzzle.add(&rules::ALLOWED, 1..=9, pill[1..].to_vec())?;
    }

    Ok(())
}

/// An item that binds every two neighbours among its cells, the earlier one first.
fn read_pairs(puzzle: &mut Variant, kind: &'static Kind, names: &[&str]) -> Result<(), Fault> {
    let cells = cells(puzzle, names)?;
    if let Some(lone) = cells.iter().find(|spot| !cells.iter().any(|other| other.touches(**spot))) {
        return Err(format!("{lone} is beside none of the other cells"));
    }
    if cells.is_empty() {
        return Err("there are no cells".to_owned());
    }
    for (place, &later) in cells.iter().enumerate() {
        for &earlier in cells[..place].iter().filter(|earlier| earlier.touches(later)) {
            puzzle.add(kind, None, vec![earlier, later])?;
        }
    }
    Ok(())
}

fn read_quad(puzzle: &mut Variant, corner: &str, digits: &[&str]) -> Result<(), Fault> {
    let corner = cell(puzzle, corner)?;
    let mut square = Vec::new();
    for (down, across) in [(1, 1), (1, 2), (2, 1), (2, 2)] {
        square.push(
            puzzle.cell(i32::from(corner.row()) + down, i32::from(corner.column()) + across)?,
        );
    }
    puzzle.add(&rules::QUADRUPLE, numbers(digits)?, square)
}

fn read_little_killer(puzzle: &mut Variant, sum: &str, first: &str) -> Result<(), Fault> {
    let first = cell(puzzle, first)?;
    let step = match (first.row(), first.column()) {
        (_, 0) => (1, 1),
        (0, _) => (1, -1),
        (_, column) if column + 1 == puzzle.shape.size => (-1, -1),
        _ => (-1, 1),
    };
    puzzle.add(&rules::LITTLE_KILLER, [whole_number(sum)?], puzzle.shape.ray(first, step))
}

/// The clues of a line such as `R3`: one from the left or the top, and one from the other end.
fn read_outside(
    puzzle: &mut Variant,
    kind: &'static Kind,
    line: &str,
    clues: &[&str],
) -> Result<(), Fault> {
    let number = line.strip_prefix(['R', 'r', 'C', 'c']).unwrap_or_default();
    let radix = if number.len() == 1 { 17 } else { 10 };
    let Ok(place) = i32::from_str_radix(number, radix) else {
        return Err(format!("{:?} is not a line such as R3 or C3", opening(line)));
    };

    let ends = [0, i32::from(puzzle.shape.size) + 1];
    for (clue, end) in clues.iter().zip(ends).filter(|(clue, _)| !clue.is_empty()) {
        let is_row = line.starts_with(['R', 'r']);
        let cells = if is_row { puzzle.facing(place, end)? } else { puzzle.facing(end, place)? };
        puzzle.add(kind, [whole_number(clue)?], cells)?;
    }
    Ok(())
}
