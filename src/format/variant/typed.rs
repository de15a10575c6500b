//! Our own typed format, version 1, which holds any puzzle that we read. `docs/variants.md` has it.

use std::fmt::Write;

use super::{Fault, plain, unknown};
use crate::format::error::opening;
use crate::variant::rules::{self, Kind};
use crate::variant::{Shape, Spot, Variant, symbol};

const VERSION: &str = "1";
/// The labels of regions and cages, in the order in which they are written.
const LABELS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// Whether a line opens a puzzle.
pub fn is_opening(line: &str) -> bool {
    without_comment(line).eq_ignore_ascii_case("[variant]")
}

fn without_comment(line: &str) -> &str {
    line.split('#')
        .next()
        .unwrap_or_default()
        .trim_matches(|symbol: char| symbol.is_whitespace() || symbol == '\u{feff}')
}

/// The puzzle of the lines after its opening, each with its number. A fault comes with its line's.
pub fn read<'a>(lines: impl Iterator<Item = (u64, &'a str)>) -> Result<Variant, (u64, Fault)> {
    let mut lines = lines
        .map(|(number, line)| (number, without_comment(line)))
        .filter(|(_, line)| !line.is_empty());
    let (mut puzzle, mut is_begun) = (Variant::blank(Shape::usual(9)), false);
    // Each cage of the map has its label, and its place among the rules.
    let mut cages: Vec<(char, usize)> = Vec::new();
    while let Some((number, line)) = lines.next() {
        let words: Vec<&str> = line
            .split(|symbol: char| symbol.is_whitespace() || symbol == ',')
            .filter(|word| !word.is_empty())
            .collect();
        let keyword = words.first().unwrap_or(&"").to_lowercase();
        let here = |fault: Fault| (number, fault);
        match (keyword.as_str(), &words[1.min(words.len())..]) {
            ("version", [VERSION]) => continue,
            ("version", _) => {
                return Err(here(format!("this release reads version {VERSION} of the format")));
            }
            ("size", _) if is_begun => return Err(here("`size` must come first".to_owned())),
            ("size", words) => {
                let shape = Shape::parse(&words.concat())
                    .ok_or("`size` takes a number from 4 to 16, or a box such as 2x3");
                puzzle = Variant::blank(shape.map_err(|fault| here(fault.to_owned()))?);
            }
            ("no-boxes", []) => puzzle.shape.regions.clear(),
            ("givens" | "entries", []) => {
                for (spot, (line, own)) in
                    puzzle.shape.spots().zip(map(&mut lines, puzzle.size(), number)?)
                {
                    let digit = plain::value(own.encode_utf8(&mut [0; 4]))
                        .ok_or((line, format!("{own:?} is not a digit or a blank")))?;
                    if digit != 0 {
                        puzzle.give(spot, digit.into()).map_err(|fault| (line, fault))?;
                        if keyword == "entries" {
                            puzzle.entries.insert(spot)
                        } else {
                            puzzle.entries.remove(spot)
                        }
                    }
                }
            }
            ("regions" | "cages", []) => {
                let symbols = map(&mut lines, puzzle.size(), number)?;
                let labels: Vec<Option<char>> =
                    symbols.iter().map(|&(_, own)| Some(own).filter(|&own| own != '.')).collect();
                if keyword == "regions" {
                    puzzle.set_regions(&labels).map_err(here)?;
                } else {
                    let label = |spot: Spot| {
                        labels[usize::from(spot.row()) * labels.len().isqrt()
                            + usize::from(spot.column())]
                    };
                    cages.clear();
                    for cells in puzzle.shape.groups(&labels) {
                        cages.extend(label(cells[0]).map(|label| (label, puzzle.rules.len())));
                        puzzle.add(&rules::CAGE, None, cells).map_err(here)?;
                    }
                }
            }
            _ if line.contains('=') => sums(&mut puzzle, line, &cages).map_err(here)?,
            (keyword, words) => rule(&mut puzzle, keyword, words).map_err(here)?,
        }
        is_begun = true;
    }
    Ok(puzzle)
}

/// A symbol for each cell, with the number of its line. The map's heading is on line `heading`.
fn map<'a>(
    lines: &mut impl Iterator<Item = (u64, &'a str)>,
    size: usize,
    heading: u64,
) -> Result<Vec<(u64, char)>, (u64, Fault)> {
    let is_rule = |line: &str| line.chars().all(|symbol| "-+=| ".contains(symbol));
    let (mut rows, mut symbols) = (lines.filter(|(_, line)| !is_rule(line)), Vec::new());
    for row in 1..=size {
        let (number, line) =
            rows.next().ok_or((heading, format!("the map has {} rows, not {size}", row - 1)))?;
        let own: Vec<char> =
            line.chars().filter(|&symbol| !symbol.is_whitespace() && symbol != '|').collect();
        if own.len() != size {
            return Err((
                number,
                format!("row {row} of the map has {} symbols, not {size}", own.len()),
            ));
        }
        symbols.extend(own.into_iter().map(|symbol| (number, symbol)));
    }
    Ok(symbols)
}

/// Gives cages of the map the sums in a line such as `a=12 b=7`.
fn sums(puzzle: &mut Variant, line: &str, cages: &[(char, usize)]) -> Result<(), Fault> {
    let tight = line.split('=').map(str::trim).collect::<Vec<_>>().join("=");
    for word in tight.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()) {
        let parts = word
            .split_once('=')
            .and_then(|(label, sum)| Some((label.parse::<char>().ok()?, sum.parse::<u16>().ok()?)));
        let (label, sum) =
            parts.ok_or_else(|| format!("{:?} is not a cage's sum such as a=12", opening(word)))?;
        let &(_, place) = cages
            .iter()
            .find(|cage| cage.0 == label)
            .ok_or(format!("the map has no cage {label:?}"))?;
        if !std::mem::replace(&mut puzzle.rules[place].numbers, vec![sum.into()]).is_empty() {
            return Err(format!("cage {label:?} is given two sums"));
        }
    }
    Ok(())
}

fn rule(puzzle: &mut Variant, keyword: &str, words: &[&str]) -> Result<(), Fault> {
    let kind = Kind::named(keyword).ok_or_else(|| unknown(keyword))?;
    let numbers: Vec<i32> = words.iter().map_while(|word| word.parse().ok()).collect();
    let cells =
        words[numbers.len()..].iter().map(|name| puzzle.named(name)).collect::<Result<_, _>>()?;
    puzzle.add(kind, numbers, cells)
}

/// The text of a puzzle, ending with a newline.
pub fn write(puzzle: &Variant) -> String {
    let (shape, mut text) = (&puzzle.shape, format!("[variant]\nversion {VERSION}\n"));
    let _ = match shape.box_sides.filter(|&sides| Some(sides) != Shape::usual(shape.size).box_sides)
    {
        Some((rows, columns)) => writeln!(text, "size {rows}x{columns}"),
        None => writeln!(text, "size {}", shape.size),
    };
    let map = |name: &str, symbol: &dyn Fn(Spot) -> char| {
        let after = |spot: Spot| if spot.column() + 1 == shape.size { '\n' } else { ' ' };
        format!(
            "{name}\n{}",
            shape.spots().flat_map(|spot| [symbol(spot), after(spot)]).collect::<String>()
        )
    };
    let label =
        |place: Option<usize>| place.and_then(|place| LABELS.chars().nth(place)).unwrap_or('.');
    let givens = puzzle.givens();
    if !givens.filled().is_empty() {
        text += &map("givens", &|spot| symbol(givens.get(spot)));
    }
    if !puzzle.entries.is_empty() {
        text += &map("entries", &|spot| symbol(puzzle.values.get(spot) - givens.get(spot)));
    }
    if shape.is_jigsaw() {
        text += &if shape.regions.is_empty() {
            "no-boxes\n".to_owned()
        } else {
            map("regions", &|spot| label(shape.region_of(spot)))
        };
    }
    // Cages make a map if they fill the grid, as a killer's do, and there are labels enough.
    let (mut cages, mut others): (Vec<_>, Vec<_>) =
        puzzle.rules.iter().partition(|rule| *rule.kind == rules::CAGE);
    let mut caged: Vec<Spot> = cages.iter().flat_map(|cage| cage.cells.clone()).collect();
    caged.sort();
    if cages.len() <= LABELS.len() && caged.into_iter().eq(shape.spots()) {
        cages.sort_by_key(|cage| cage.cells.iter().min());
        text +=
            &map("cages", &|spot| label(cages.iter().position(|cage| cage.cells.contains(&spot))));
        let sums = cages
            .iter()
            .zip(LABELS.chars())
            .filter_map(|(cage, label)| Some(format!("{label}={}", cage.numbers.first()?)));
        text.extend(sums.collect::<Vec<_>>().chunks(10).map(|line| line.join(" ") + "\n"));
    } else {
        others = puzzle.rules.iter().collect();
    }
    text.extend(others.iter().map(|rule| format!("{rule}\n")));
    text
}
