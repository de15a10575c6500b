//! The names that a sound proof may go by, from its shape alone.

use std::collections::BTreeSet;

use serde_json::Value;

use super::rules::*;

pub fn of(position: &Position, step: &Value) -> Vec<String> {
    let proof = &step["proof"];
    let size = |field: &str| list(&proof[field]).len();
    let names = match proof["kind"].as_str().unwrap() {
        "single" => single(position, step),
        "cover" => return cover(proof).into_iter().collect(),
        "wing" => match (size("set"), position.in_cells(&cells(&proof["set"])).len()) {
            (2, 4) => vec!["xy-wing"],
            (2, 5) => vec!["xyz-wing"],
            (3.., _) => vec!["als-wing"],
            _ => vec![],
        },
        "exclusion" if size("pair") == 2 => vec!["aligned-pair-exclusion"],
        "exclusion" if size("pair") == 3 => vec!["aligned-triple-exclusion"],
        "deadly" => deadly(position, proof),
        "tridagon" => vec!["tridagon"],
        "coloring" if size("clusters") == 1 => vec!["simple-coloring"],
        "coloring" if size("clusters") == 2 => vec!["multi-coloring"],
        "blossom" => vec!["death-blossom"],
        "chain" => chain(list(&proof["links"])),
        "contradiction" | "cases" => forcing(proof),
        _ => vec![],
    };
    names.into_iter().map(str::to_owned).collect()
}

/// `row`, `column`, `box` or `cell`.
fn kind(constraint: &Value) -> &str {
    constraint["house"].as_str().and_then(|house| house.split(' ').next()).unwrap_or("cell")
}

/// How many different values some objects have in a field.
fn variety<'a>(objects: impl IntoIterator<Item = &'a Value>, field: &str) -> usize {
    objects
        .into_iter()
        .filter_map(|object| object.get(field))
        .map(Value::to_string)
        .collect::<BTreeSet<_>>()
        .len()
}

fn single(position: &Position, step: &Value) -> Vec<&'static str> {
    let Some(house) = step["proof"]["within"]["house"].as_str() else {
        return vec!["naked-single"];
    };
    let is_inside = |&cell: &usize| {
        houses(cell).iter().any(|(kind, number)| format!("{kind} {number}") == house)
    };
    match cells_of(&position.open).into_iter().filter(is_inside).count() {
        1 => vec!["full-house", "hidden-single"],
        _ => vec!["hidden-single"],
    }
}

fn cover(proof: &Value) -> Option<String> {
    let (base, cover) = (list(&proof["base"]), list(&proof["cover"]));
    let [from, to] =
        [base, cover].map(|side| Vec::from_iter(side.iter().map(kind).collect::<BTreeSet<_>>()));
    let (houses, digits) =
        (variety(base.iter().chain(cover), "house"), variety(base.iter().chain(cover), "digit"));
    let by_size = |names: [&'static str; 3]| names.get(base.len().checked_sub(2)?).copied();
    let name = match (&from[..], &to[..]) {
        (["cell"], ["box", "row" | "column"]) if houses == 2 => "sue-de-coq",
        (["cell"], _) if houses == 1 => by_size(["naked-pair", "naked-triple", "naked-quad"])?,
        (_, ["cell"]) if houses == 1 => by_size(["hidden-pair", "hidden-triple", "hidden-quad"])?,
        (["box"], ["row" | "column"]) if (houses, digits) == (2, 1) => "pointing",
        (["row" | "column"], ["box"]) if (houses, digits) == (2, 1) => "claiming",
        (["row"], ["column"]) | (["column"], ["row"]) if digits == 1 => {
            by_size(["x-wing", "swordfish", "jellyfish"])?
        }
        _ => return None,
    };
    let direct = if proof["single"].is_null() { "" } else { "direct-" };
    let finned = if list(&proof["fins"]).is_empty() { "" } else { "finned-" };
    Some(format!("{direct}{finned}{name}"))
}

fn deadly(position: &Position, proof: &Value) -> Vec<&'static str> {
    let pattern = &candidates(&proof["pattern"]) | &candidates(&proof["absent"]);
    let (cells, blanks) = (cells_of(&pattern), cells_of(&position.open));
    let mut names = match (cells.len(), digits_of(&pattern).len()) {
        (4, 2) if !cells.is_subset(&blanks) => vec!["avoidable-rectangle"],
        (4, 2) if list(&proof["confined"]).len() == 2 => vec!["hidden-rectangle"],
        (4, 2) => vec!["unique-rectangle"],
        (_, 2) => vec!["unique-loop"],
        _ => vec![],
    };
    names.extend((cells == blanks).then_some("bug"));
    names
}

fn chain(links: &[Value]) -> Vec<&'static str> {
    let strong = links.iter().skip(1).step_by(2);
    let bonds: Vec<&str> = strong
        .map(|link| if link["reason"] == "set" { "set" } else { kind(&link["by"]) })
        .collect();
    let is_grouped = links.iter().any(|link| list(&link["cells"]).len() > 1);
    let passes_digits_on = links.iter().step_by(2).skip(1).all(|link| kind(&link["by"]) != "cell");
    let joins_sets = passes_digits_on && bonds.iter().all(|bond| matches!(*bond, "set" | "cell"));
    let has_like_ends = links[0]["digit"] == links[links.len() - 1]["digit"];
    if variety(links, "digit") == 1 {
        return vec![match bonds[..] {
            ["row", "row"] | ["column", "column"] => "skyscraper",
            ["row", "column"] | ["column", "row"] => "two-string-kite",
            [_, _] if is_grouped => "empty-rectangle",
            [_, _] => "turbot-fish",
            _ => "x-chain",
        }];
    }
    match bonds[..] {
        [_, _] if bonds.contains(&"set") && joins_sets && has_like_ends => vec!["als-xz"],
        [_, _, _] if bonds.contains(&"set") && joins_sets && has_like_ends => vec!["als-xy-wing"],
        _ if bonds.contains(&"set") => vec!["als-chain"],
        _ if joins_sets && variety(links, "digit") == 2 => vec!["remote-pair", "xy-chain"],
        _ if joins_sets => vec!["xy-chain"],
        _ if is_grouped => vec!["grouped-aic"],
        ["cell", middle, "cell"] if middle != "cell" && passes_digits_on && has_like_ends => {
            vec!["w-wing"]
        }
        _ => vec!["aic"],
    }
}

fn forcing(proof: &Value) -> Vec<&'static str> {
    let links: Vec<&Value> =
        list(&proof["branches"]).iter().chain(proof.get("links")).flat_map(list).collect();
    let inner = || {
        links
            .iter()
            .filter(|link| link["reason"] == "step")
            .map(|link| &link["by"]["proof"]["kind"])
    };
    if inner().any(|kind| kind != "cover") {
        return vec!["nested-forcing-chain"];
    }
    let is_static =
        inner().count() == 0 && links.iter().all(|link| list(&link["premises"]).len() <= 1);
    let mut names = vec!["dynamic-forcing-chain"];
    match proof.get("within").map(kind) {
        Some("cell") if is_static => names.push("cell-forcing-chain"),
        Some(_) if is_static => names.push("region-forcing-chain"),
        None if is_static => names.push("aic"),
        _ => {}
    }
    if proof["kind"] == "contradiction" && inner().count() == 0 && variety(links, "digit") == 1 {
        names.push("nishio");
    }
    names
}
