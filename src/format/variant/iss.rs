//! The strings of Interactive Sudoku Solver, such as `.Cage~7~R2C2~R3C2.AntiKnight.~R1C1_3`.

use super::{Fault, blank, unknown};
use crate::format::error::opening;
use crate::variant::rules::{self, Kind};
use crate::variant::{Spot, Variant};

/// The items that are one of our rules as they stand: some numbers, and then the cells.
const ITEMS: &[(&str, &Kind)] = &[
    ("Windoku", &rules::WINDOKU),
    ("DisjointSets", &rules::DISJOINT),
    ("AntiKnight", &rules::ANTI_KNIGHT),
    ("AntiKing", &rules::ANTI_KING),
    ("AntiConsecutive", &rules::NON_CONSECUTIVE),
    ("Cage", &rules::CAGE),
    ("AllDifferent", &rules::DISTINCT),
    ("Sum", &rules::SUM),
    ("Thermo", &rules::THERMO),
    ("Arrow", &rules::ARROW),
    ("PillArrow", &rules::PILL_ARROW),
    ("DoubleArrow", &rules::DOUBLE_ARROW),
    ("Palindrome", &rules::PALINDROME),
    ("Renban", &rules::RENBAN),
    ("Whisper", &rules::WHISPER),
    ("Between", &rules::BETWEEN),
    ("Lockout", &rules::LOCKOUT),
    ("Entropic", &rules::ENTROPIC),
    ("Modular", &rules::MODULAR),
    ("Zipper", &rules::ZIPPER),
    ("RegionSumLine", &rules::REGION_SUM),
];
/// The items that bind every two neighbours among their cells.
const PAIRS: [(&str, &Kind); 5] = [
    ("WhiteDot", &rules::WHITE),
    ("BlackDot", &rules::BLACK),
    ("X", &rules::X),
    ("V", &rules::V),
    ("GreaterThan", &rules::GREATER),
];
const OUTSIDE: [(&str, &Kind); 3] =
    [("Sandwich", &rules::SANDWICH), ("XSum", &rules::X_SUM), ("Skyscraper", &rules::SKYSCRAPER)];

fn is_one(text: &str) -> bool {
    let first = text.trim_start_matches(['.', ' ']).split(['.', '~']).next().unwrap_or_default();
    let is_name = first.starts_with(|own: char| own.is_ascii_uppercase())
        && first.bytes().all(|own| own.is_ascii_alphanumeric());
    let is_bare = ITEMS.iter().any(|item| item.0 == first)
        || first.starts_with("Strict")
        || first == "NoBoxes";
    text.starts_with('.') && (is_bare || text.contains('~') && (is_name || first.is_empty()))
}

/// Whether a line is a single item. ISS also writes a puzzle with each item on a line of its own.
pub fn is_one_item(text: &str) -> bool {
    is_one(text) && text.rfind('.') == Some(0)
}

pub fn read(text: &str) -> Option<Result<Variant, Fault>> {
    is_one(text).then(|| {
        let text: String = text.split_whitespace().collect();
        let items: Vec<Vec<&str>> = text
            .split('.')
            .filter(|item| !item.is_empty())
            .map(|item| item.split('~').collect())
            .collect();
        let named = |name: &'static str| items.iter().filter(move |item| item[0] == name);
        // A rule that we lack is the likeliest cause of anything else that looks wrong.
        if let Some(item) = items.iter().find(|item| !is_known(item[0])) {
            return Err(unknown(item[0]));
        }
        let mut puzzle = blank(
            match named("Shape")
                .next()
                .map(|item| (item.get(1).and_then(|own| own.split_once('x')), item.len()))
            {
                None => 9,
                Some((Some((rows, columns)), 2)) if rows == columns => rows.parse().unwrap_or(0),
                Some(_) => {
                    return Err("a `Shape` must be square, with the digits from 1 up".to_owned());
                }
            },
        )?;
        let has_boxes = named("NoBoxes").next().is_none() && !puzzle.shape.regions.is_empty();
        let mut labels = vec![None; puzzle.size().pow(2)];
        for (number, item) in named("Jigsaw").enumerate() {
            let map: Vec<Option<char>> = item[item.len() - 1].chars().map(Some).collect();
            if map.len() != labels.len() {
                return Err(format!("a `Jigsaw` has {} cells, not {}", map.len(), labels.len()));
            }
            let is_whole = |own: &&Option<char>| {
                map.iter().filter(|other| other == own).count() == puzzle.size()
            };
            let regions: Vec<Option<char>> =
                map.iter().map(|own| Some(own).filter(is_whole).and_then(|own| *own)).collect();
            if has_boxes || number > 0 {
                puzzle
                    .shape
                    .groups(&regions)
                    .into_iter()
                    .try_for_each(|cells| puzzle.add(&rules::REGION, None, cells))?;
            } else {
                labels = regions;
            }
        }
        if !has_boxes {
            puzzle.set_regions(&labels)?;
        }
        for item in items.iter().filter(|item| !["Shape", "NoBoxes", "Jigsaw"].contains(&item[0])) {
            read_item(&mut puzzle, item[0], &item[1..])
                .map_err(|fault| format!("in `{}`, {fault}", item[0]))?;
        }
        Ok(puzzle)
    })
}

fn is_known(name: &str) -> bool {
    let others = [
        "",
        "Given",
        "Shape",
        "NoBoxes",
        "Jigsaw",
        "Diagonal",
        "StrictKropki",
        "StrictXV",
        "Quad",
        "Indexing",
        "LittleKiller",
    ];
    others.contains(&name) || ITEMS.iter().chain(&PAIRS).chain(&OUTSIDE).any(|item| item.0 == name)
}

/// A cell such as `R1Cb`, whose row and column are each one character.
fn cell(puzzle: &Variant, name: &str) -> Result<Spot, Fault> {
    let line = |symbol: u8| char::from(symbol).to_digit(36).map(|line| line as i32);
    match *name.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', column] if line(row).and(line(column)).is_some() => {
            puzzle.cell(line(row).unwrap_or(0), line(column).unwrap_or(0))
        }
        _ => Err(format!("{:?} is not a cell such as R4C7", opening(name))),
    }
}

fn number(text: &str) -> Result<i32, Fault> {
    text.parse().map_err(|_| format!("{:?} is not a whole number", opening(text)))
}

fn read_item(puzzle: &mut Variant, name: &str, arguments: &[&str]) -> Result<(), Fault> {
    let cells = |names: &[&str]| {
        names.iter().map(|name| cell(puzzle, name)).collect::<Result<Vec<Spot>, Fault>>()
    };
    let find = |table: &[(&str, &'static Kind)]| {
        table.iter().find(|item| item.0 == name).map(|item| item.1)
    };
    let size = i32::from(puzzle.shape.size);
    match (name, arguments) {
        ("" | "Given", _) => arguments.iter().filter(|own| !own.is_empty()).try_for_each(|own| {
            let mut parts = own.split('_');
            let spot = cell(puzzle, parts.next().unwrap_or_default())?;
            match parts.map(number).collect::<Result<Vec<i32>, Fault>>()?[..] {
                [digit] if puzzle.values.get(spot) == 0 => puzzle.give(spot, digit),
                ref digits => puzzle.add(&rules::ALLOWED, digits.to_vec(), vec![spot]),
            }
        }),
        ("Diagonal", ["1"]) => puzzle.add(&rules::RISING_DIAGONAL, None, Vec::new()),
        ("Diagonal", ["-1"]) => puzzle.add(&rules::FALLING_DIAGONAL, None, Vec::new()),
        ("StrictXV", []) => puzzle.add(&rules::NO_SUM, [5, 10], Vec::new()),
        ("StrictKropki", []) => {
            puzzle.add(&rules::NO_DIFFERENCE, [1], Vec::new())?;
            puzzle.add(&rules::NO_RATIO, [2], Vec::new())
        }
        ("Indexing", ["R", names @ ..]) => puzzle.add(&rules::ROW_INDEX, None, cells(names)?),
        ("Indexing", ["C", names @ ..]) => puzzle.add(&rules::COLUMN_INDEX, None, cells(names)?),
        ("Quad", [corner, digits @ ..]) => {
            let corner = cell(puzzle, corner)?;
            let at = |(down, across): (i32, i32)| {
                puzzle.cell(i32::from(corner.row()) + down, i32::from(corner.column()) + across)
            };
            let square =
                [(1, 1), (1, 2), (2, 1), (2, 2)].into_iter().map(at).collect::<Result<_, _>>()?;
            puzzle.add(
                &rules::QUADRUPLE,
                digits.iter().map(|own| number(own)).collect::<Result<Vec<_>, _>>()?,
                square,
            )
        }
        ("LittleKiller", [sum, first]) => {
            let first = cell(puzzle, first)?;
            let step = match (first.row(), first.column()) {
                (_, 0) => (1, 1),
                (0, _) => (1, -1),
                (_, column) if i32::from(column) + 1 == size => (-1, -1),
                _ => (-1, 1),
            };
            puzzle.add(&rules::LITTLE_KILLER, [number(sum)?], puzzle.shape.ray(first, step))
        }
        _ => match (find(ITEMS), find(&PAIRS), find(&OUTSIDE), arguments) {
            (Some(kind), ..) => {
                let leading =
                    arguments.iter().take_while(|own| !own.starts_with(['R', 'r'])).count();
                let mut numbers = arguments[..leading]
                    .iter()
                    .map(|own| number(own))
                    .collect::<Result<Vec<_>, _>>()?;
                numbers.extend(
                    (name == "Whisper" && leading == 0 && size.div_euclid(2) + size % 2 != 5)
                        .then_some(5),
                );
                puzzle.add(kind, numbers, cells(&arguments[leading..])?)
            }
            (_, Some(kind), ..) => {
                let all = cells(arguments)?;
                let pairs = (0..all.len())
                    .flat_map(|later| all[..later].iter().map(move |&earlier| (earlier, later)));
                pairs
                    .filter(|&(one, later)| one.touches(all[later]))
                    .try_for_each(|(one, later)| puzzle.add(kind, None, vec![one, all[later]]))
            }
            (.., Some(kind), [first, second, rest @ ..]) => {
                let (line, clues) = if name == "Sandwich" {
                    (second, vec![first])
                } else {
                    (first, [second].into_iter().chain(rest).collect())
                };
                let place = line.get(1..).and_then(|own| {
                    i32::from_str_radix(own, if own.len() == 1 { 17 } else { 10 }).ok()
                });
                let place =
                    place.ok_or(format!("{:?} is not a line such as R3 or C3", opening(line)))?;
                for (clue, end) in
                    clues.into_iter().zip([0, size + 1]).filter(|(clue, _)| !clue.is_empty())
                {
                    let cells = if line.starts_with(['R', 'r']) {
                        puzzle.facing(place, end)
                    } else {
                        puzzle.facing(end, place)
                    };
                    puzzle.add(kind, [number(clue)?], cells?)?;
                }
                Ok(())
            }
            _ => Err("the arguments are not as the rule needs them".to_owned()),
        },
    }
}
