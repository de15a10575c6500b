use serde_json::json;

use crate::*;

#[test]
fn a_hint_is_revealed_by_degrees() {
    run("hint --reveal where", &[HARD]).code(0).stdout("Look at box 8.\n");
    run("hint --reveal how", &[HARD])
        .stdout("Look at box 8: a digit has only one place (hidden-single).\n");
    run("hint", &[HARD]).stdout("In box 8, only r8c4 can hold a 7.\n");
    assert_eq!(
        records(&run("hint --reveal where --json", &[HARD]))[0]["steps"],
        json!([{"text": "Look at box 8."}])
    );
}

#[test]
fn a_mistake_comes_before_anything_else() {
    sudoku("hint puzzles/game.hodoku")
        .assert()
        .code(1)
        .stdout("Mend a mistake first: the entry in r1c1 is wrong.\n");
    run("hint --givens puzzles/hard.txt", &[&format!("2{}", &HARD[1..])])
        .code(1)
        .stdout("Mend a mistake first: the entry in r1c1 is wrong.\n");
    let record = &records(&sudoku("hint --json puzzles/game.hodoku").assert().code(1))[0];
    assert_eq!((&record["steps"], &record["mistakes"]), (&json!([]), &json!(["r1c1"])));
}

#[test]
fn all_lists_each_effect_once_and_technique_narrows_it_first() {
    let last_cell = format!(".{}", &SOLVED[1..]);
    run("hint --all", &[&last_cell])
        .stdout("In row 1, only r1c1 is empty and only 9 is missing.\n");
    run("hint --all --technique naked-single,x-wing", &[&last_cell])
        .stdout("r1c1 can only be 9: every other digit is ruled out.\n");
    run("hint --all --technique x-wing", &[&last_cell])
        .code(0)
        .stdout("No such step is available.\n");
    run("hint --technique q-wing", &[HARD]).code(2);
}

#[test]
fn a_finished_grid_needs_no_hint() {
    run("hint", &[SOLVED]).code(0).stdout("The grid is already solved.\n");
}

/// A position in which the next digit takes a hidden rectangle.
const STUCK: &str =
    "..7.563.9.3.87964.96..238573..6129751523974866795841..71326859449.7352.....9417..";

#[test]
fn one_cell_takes_only_the_steps_that_it_needs() {
    run("hint --cell r8c4", &[HARD]).code(0).stdout("In box 8, only r8c4 can hold a 7.\n");
    run("hint --cell r1c3", &[HARD]).code(0).stdout("r1c3 is filled already.\n");
    let record = &records(&run("hint --json --cell r1c1", &[HARD]))[0];
    let steps = record["steps"].as_array().unwrap();
    assert_eq!(
        steps.last().unwrap()["placements"][0],
        serde_json::json!({"cell": "r1c1", "digit": 9})
    );
    assert!(steps.len() < 30, "{}", steps.len());
}

#[test]
fn why_not_rules_a_digit_out_unless_it_is_right() {
    run("hint --why-not r1c1=7", &[HARD]).code(0).stdout("r1c1 sees the 7 in r1c5.\n");
    run("hint --why-not r8c4=4", &[HARD])
        .code(0)
        .stdout(predicates::str::ends_with("Remove 4 from r8c4, which sees both.\n"));
    run("hint --why-not r9c2=8", &[STUCK])
        .code(0)
        .stdout(predicates::str::ends_with("from r9c2.\n"));
    run("hint --why-not r1c1=9", &[HARD])
        .code(1)
        .stderr("<stdin>:1: 9 cannot be ruled out of r1c1: a solution has it there\n");
}
