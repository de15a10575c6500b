//! An independent checker of steps. It reads their JSON, uses nothing from the library, and knows
//! only the rules of Sudoku. It never learns the solution: it confirms that a conclusion *follows*,
//! that each field of the proof is true of the position, and that the proof has the shape which its
//! name says.

mod links;
mod names;
mod patterns;
mod rules;

pub use rules::{Position, Unique, list};
use rules::{Verdict, candidates, require};
use serde_json::Value;

pub fn check(position: &Position, step: &Value, unique: Unique) -> Verdict {
    let effects = &candidates(&step["placements"]) | &candidates(&step["eliminations"]);
    require(
        !effects.is_empty() && effects.is_subset(&position.open),
        "the step does nothing, or acts on what is gone",
    )?;
    match step["proof"]["kind"].as_str().unwrap() {
        "single" => patterns::single(position, step),
        "cover" => patterns::cover(position, step),
        "wing" => patterns::wing(position, step),
        "exclusion" => patterns::exclusion(position, step),
        "deadly" => patterns::deadly(position, step, unique),
        "tridagon" => patterns::tridagon(position, step),
        "coloring" => patterns::coloring(position, step),
        "blossom" => patterns::blossom(position, step),
        "chain" | "contradiction" | "cases" => links::check(position, step),
        other => Err(format!("{other} is no proof")),
    }?;
    let names = names::of(position, step);
    require(
        names.iter().any(|name| step["technique"] == name.as_str()),
        &format!("the shape is that of {names:?}"),
    )
}
