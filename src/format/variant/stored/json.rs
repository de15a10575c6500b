//! The cages, the regions and the givens among the members of some JSON.

use serde_json::Value;

use super::tiling::{self, Listing, Token};
use crate::format::variant::json::text_of;
use crate::grid::Order;
use crate::variant::{Spots, Values, Variant};

/// The killer or the jigsaw of an object, or the killer of a list of cages, with the names of the members that
/// it was read from. One that `is_passed_over`, as a solution is, holds none of it.
pub fn read(json: &Value, is_passed_over: impl Fn(&str) -> bool) -> Option<(Variant, Vec<&str>)> {
    let members: Vec<(&str, &Value)> = match json.as_object() {
        Some(members) => members
            .iter()
            .map(|(name, value)| (name.as_str(), value))
            .filter(|member| !is_passed_over(member.0))
            .collect(),
        None => vec![("", json)],
    };

    let mut killers = Vec::new();
    let mut jigsaws = Vec::new();
    let mut used = Vec::new();
    for &(name, value) in &members {
        let found = killers.len() + jigsaws.len();
        killers.extend(listings(value).iter().flat_map(|listings| tiling::killers(listings)));
        let lists: Vec<Vec<Token>> = items(value).into_iter().map(tokens).collect();
        let tilings = tiling::tilings(&lists.iter().map(Vec::as_slice).collect::<Vec<_>>());
        jigsaws.extend(tilings.iter().filter_map(|parts| tiling::jigsaw(parts)));

        let labels = scalars(value);
        if let Some(parts) = tiling::parts_of(&labels) {
            jigsaws.extend(tiling::jigsaw(&parts));
            for &(other, sums) in members.iter().filter(|member| member.0 != name) {
                let before = killers.len();
                killers.extend(
                    sums_of(&parts, &labels, sums)
                        .iter()
                        .filter_map(|sums| tiling::killer(&parts, sums)),
                );
                used.extend((killers.len() > before).then_some(other));
            }
        }
        used.extend((killers.len() + jigsaws.len() > found).then_some(name));
    }

    let mut puzzle = match (killers.is_empty(), jigsaws.is_empty()) {
        (true, true) => return None,
        (true, false) => tiling::only(jigsaws)?,
        (false, true) => tiling::only(killers)?,
        (false, false) => super::combined(&tiling::only(killers)?, &tiling::only(jigsaws)?)?,
    };

    // Any other member with something for each cell must be the givens, and there can be only one such.
    for &(name, value) in
        members.iter().filter(|member| !used.contains(&member.0)).collect::<Vec<_>>()
    {
        let symbols = scalars(value);
        if symbols.len() != puzzle.size().pow(2) {
            // A grid with a cell too many or too few must not be passed over.
            let is_like_a_grid = symbols.len() > puzzle.size().pow(2) / 2
                && symbols.iter().all(|symbol| digit(symbol, &puzzle).is_some());
            if is_like_a_grid {
                return None;
            }
            continue;
        }
        let digits: Option<Vec<u8>> = symbols.iter().map(|symbol| digit(symbol, &puzzle)).collect();
        match digits {
            Some(digits) if puzzle.values.count() == 0 => {
                puzzle.values = Values::of(puzzle.shape.size, digits)
            }
            None if value.is_string() && text_of(value).contains(' ') => continue,
            _ => return None,
        }
        used.push(name);
    }
    (puzzle.has_cages() || puzzle.values.count() > 0).then_some((puzzle, used))
}

/// The digit that a cell's symbol stands for, which is 0 for a blank.
fn digit(symbol: &str, puzzle: &Variant) -> Option<u8> {
    match symbol {
        "" | "0" | "." | "-" | "_" | "-1" => Some(0),
        _ => puzzle.symbols.digit(symbol).filter(|&digit| digit <= puzzle.shape.size),
    }
}

/// The items of a list, or the members of an object.
fn items(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(items) => items.iter().collect(),
        Value::Object(members) => members.values().collect(),
        _ => Vec::new(),
    }
}

/// What a value has for each cell, if it is a map in rows, in one list or in a string.
fn scalars(value: &Value) -> Vec<String> {
    let of_text = |text: &str| {
        text.chars().filter(|symbol| !symbol.is_whitespace()).map(String::from).collect()
    };
    match value {
        Value::String(text) => of_text(text),
        Value::Array(items) => {
            let is_of_rows = items.len() <= 16
                && items.iter().all(|row| row.as_str().is_some_and(|row| row.len() >= items.len()));
            let of_item = |item: &Value| {
                if item.is_array() || is_of_rows { scalars(item) } else { vec![text_of(item)] }
            };
            items.iter().flat_map(of_item).collect()
        }
        _ => Vec::new(),
    }
}

/// The numbers and the cells within a value. A cell that is an object has its row before its column.
fn tokens(value: &Value) -> Vec<Token> {
    match value {
        Value::Object(members) => {
            let mut members: Vec<_> = members.iter().collect();
            members.order_by_key(|(name, _)| !name.starts_with(['r', 'y', 'i', 'R', 'Y']));
            members.into_iter().flat_map(|(_, member)| tokens(member)).collect()
        }
        Value::Array(items) => items.iter().flat_map(tokens).collect(),

        other => super::tokens(&text_of(other)),
    }
}

/// Each way to take a value for a list of cages. Where they are objects, any member may have the cells, and any
/// other the sum.
fn listings(value: &Value) -> Vec<Vec<Listing>> {
    /// A cage has its sum and its cells, and perhaps an id and a colour. Each two members are tried.
    const MOST_MEMBERS: usize = 8;
    let cages = items(value);
    let Some(members) = cages.first().and_then(|cage| cage.as_object()) else {
        return vec![
            cages.into_iter().map(|cage| Listing { sum: None, tokens: tokens(cage) }).collect(),
        ];
    };

    let mut ways = Vec::new();
    for cells in members.keys().take(MOST_MEMBERS) {
        for sum in members.keys().take(MOST_MEMBERS).filter(|&sum| sum != cells) {
            let listing = |cage: &&Value| {
                Some(Listing {
                    sum: Some(text_of(&cage[sum]).parse().ok()?),
                    tokens: tokens(&cage[cells]),
                })
            };
            ways.extend(cages.iter().map(listing).collect::<Option<Vec<_>>>());
        }
    }
    ways
}

/// Each way to take a value for the sums of a map's parts: by their labels, in the order of those, or as a grid.
fn sums_of(parts: &[Spots], labels: &[String], sums: &Value) -> Vec<Vec<i32>> {
    let size = labels.len().isqrt();
    let places = |part: &Spots| {
        part.iter()
            .map(|cell| usize::from(cell.row()) * size + usize::from(cell.column()))
            .collect::<Vec<_>>()
    };
    let label = |part: &Spots| labels[places(part)[0]].as_str();
    let mut in_order: Vec<&str> = parts.iter().map(label).collect();
    in_order
        .order_by_key(|label| (label.parse::<i32>().ok(), label.to_uppercase() == *label, *label));

    let listed = scalars(sums);
    let by_label = |part: &Spots| text_of(&sums[label(part)]).parse().ok();
    let by_order = |part: &Spots| {
        // A list whose labels count from 1 may have a spare item at its start.
        let spare =
            listed.len().checked_sub(parts.len()).filter(|&spare| spare <= 1 && sums.is_array())?;
        listed[spare + in_order.iter().position(|&other| other == label(part))?].parse().ok()
    };
    let by_cell = |part: &Spots| {
        let grid = Some(&listed).filter(|listed| listed.len() == labels.len())?;
        let mut written: Vec<i32> = places(part)
            .into_iter()
            .filter_map(|place| grid[place].parse().ok())
            .filter(|&sum| sum != 0)
            .collect();
        written.dedup();
        written.pop().filter(|_| written.is_empty())
    };

    let ways: [Option<Vec<i32>>; 3] = [
        parts.iter().map(by_label).collect(),
        parts.iter().map(by_order).collect(),
        parts.iter().map(by_cell).collect(),
    ];
    ways.into_iter().flatten().collect()
}
