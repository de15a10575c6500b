//! The items that hold others up to an `End`: choices, and clues that are copied across the grid.

use std::slice::Iter;

use super::{Item, LAYOUT, cell, coded, read_item};
use crate::format::variant::Fault;
use crate::variant::rules::{ALLOWED, Look, PILL_ARROW};
use crate::variant::{Detail, Rule, Spot, Variant};

/// The most groups within one another.
const DEEPEST: usize = 16;
/// The most options of one choice, once any choices within it have been multiplied out.
const MOST_OPTIONS: usize = 256;

/// Reads every item but those that say what the grid is.
pub fn read(puzzle: &mut Variant, items: &[Item]) -> Result<(), Fault> {
    let mut rest = items.iter();
    while let Some(item) = rest.next() {
        read_one(puzzle, item, &mut rest, 0)?;
    }
    Ok(())
}

/// Reads an item, with those that it holds from the `rest`.
fn read_one(
    puzzle: &mut Variant,
    item: &Item,
    rest: &mut Iter<Item>,
    depth: usize,
) -> Result<(), Fault> {
    let name = if item.is_givens() { "Given" } else { item.name };
    match name {
        "End" => Err("an `End` closes no group".to_owned()),
        _ if LAYOUT.contains(&name) && depth == 0 => Ok(()),
        "And" | "Container" => add_all(puzzle, members(puzzle, rest, depth)?.concat()),
        "Or" => add_choice(puzzle, members(puzzle, rest, depth)?),
        "Replicate" => add_copies(puzzle, &item.arguments, &members(puzzle, rest, depth)?.concat()),
        _ => read_item(puzzle, item).map_err(|fault| format!("in `{name}`, {fault}")),
    }
}

/// The clues of each item of a group, where a given is a clue too.
fn members(puzzle: &Variant, rest: &mut Iter<Item>, depth: usize) -> Result<Vec<Vec<Rule>>, Fault> {
    if depth == DEEPEST {
        return Err("groups are nested more than 16 deep".to_owned());
    }
    let mut members = Vec::new();
    // They are all added here too, so that the limits of a puzzle hold while they are gathered.
    let mut together = Variant::blank(puzzle.shape.clone());
    loop {
        let item = rest.next().ok_or("a group has no `End`")?;
        if item.name == "End" {
            return Ok(members);
        }
        let mut alone = Variant::blank(puzzle.shape.clone());
        read_one(&mut alone, item, rest, depth + 1)?;
        for cell in alone.values.filled() {
            alone.add(&ALLOWED, [alone.values.get(cell).into()], vec![cell])?;
        }
        add_all(&mut together, alone.rules.clone())?;

        // An item may list several clues, and each is then a member. But a group is one, and so are the
        // several clues that we make of a run of dots or of a pill.
        let is_one = ["And", "Container", "Replicate", "Or"].contains(&item.name)
            || alone
                .rules
                .iter()
                .any(|clue| matches!(clue.kind.look, Look::OnSide(_)) || *clue.kind == PILL_ARROW);
        if is_one {
            members.push(alone.rules);
        } else {
            members.extend(alone.rules.into_iter().map(|clue| vec![clue]));
        }
    }
}

fn add_all(puzzle: &mut Variant, clues: Vec<Rule>) -> Result<(), Fault> {
    clues.into_iter().try_for_each(|clue| puzzle.add_rule(clue))
}

/// Our choices hold no further ones, so an option that has one becomes an option for each of its own.
fn add_choice(puzzle: &mut Variant, members: Vec<Vec<Rule>>) -> Result<(), Fault> {
    let mut options = Vec::new();
    for member in members {
        let mut ways: Vec<Vec<Rule>> = vec![Vec::new()];
        for clue in member {
            let inner = match clue.detail {
                Detail::Options(inner) => inner,
                _ => vec![vec![clue]],
            };
            if options.len() + ways.len() * inner.len() > MOST_OPTIONS {
                return Err("an `Or` has more than 256 options".to_owned());
            }
            ways = ways
                .iter()
                .flat_map(|way| inner.iter().map(move |more| [&way[..], more].concat()))
                .collect();
        }
        options.extend(ways);
    }

    match options.len() {
        1 => add_all(puzzle, options.concat()),
        _ => puzzle.add_rule(Rule::either(options, &puzzle.shape)?),
    }
}

/// The targets are a bit for each cell in reading order, from the origin on.
fn add_copies(puzzle: &mut Variant, arguments: &[&str], clues: &[Rule]) -> Result<(), Fault> {
    let (targets, origin) = match arguments {
        [targets] => (coded::flags(targets)?, Spot::at(0, 0)),
        [targets, origin] => (coded::flags(targets)?, cell(puzzle, origin)?),
        _ => return Err("`Replicate` takes its targets, and perhaps an origin".to_owned()),
    };

    let mut cells = puzzle.shape.spots().skip_while(|&cell| cell != origin);
    for is_target in targets {
        let target = cells.next();
        if is_target {
            let step = origin.step_to(target.ok_or("`Replicate` has a target off the board")?);
            for clue in clues {
                puzzle.add_rule(moved(clue, step, puzzle)?)?;
            }
        }
    }
    Ok(())
}

fn moved(clue: &Rule, step: (i32, i32), puzzle: &Variant) -> Result<Rule, Fault> {
    let mut copy = clue.clone();
    for cell in &mut copy.cells {
        *cell = puzzle.shape.moved(*cell, step).ok_or("`Replicate` moves a clue off the board")?;
    }
    if let Detail::Options(options) = &mut copy.detail {
        for inner in options.iter_mut().flatten() {
            *inner = moved(inner, step, puzzle)?;
        }
    }
    Ok(copy)
}
