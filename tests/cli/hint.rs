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
    run("hint --technique y-wing", &[HARD]).code(2);
}

#[test]
fn a_finished_grid_needs_no_hint() {
    run("hint", &[SOLVED]).code(0).stdout("The grid is already solved.\n");
}
