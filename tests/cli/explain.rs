use predicates::str::{contains, ends_with};
use serde_json::json;

use crate::*;

#[test]
fn steps_are_numbered_and_say_why() {
    run("explain", &[HARD]).code(0).stdout(contains(
        "
  1. In box 8, only r8c4 can hold a 7.
  2. r8c7=8 (column 7)  r8c8=3 (box 9)     r1c7=3 (box 3)     r8c5=9 (naked)

  6. hidden-triple (4.0): The 4, 6 and 7 of row 5 fit only in r5c1, r5c3 and
",
    ));
    run("explain", &[&format!(".{}", &SOLVED[1..])])
        .stdout(ends_with("+\nTechniques used: full-house (1).\n"));
    run("explain", &[SOLVED]).code(0).stdout(ends_with("The grid is already solved.\n"));
}

#[test]
fn json_steps_carry_their_proofs() {
    let record = &records(&run("explain --json", &[HARD]))[0];
    let first = json!({
        "technique": "hidden-single", "difficulty": 1.2, "placements": [{"cell": "r8c4", "digit": 7}], "eliminations": [],
        "proof": {"kind": "single", "within": {"house": "box 8", "digit": 7}}, "text": "In box 8, only r8c4 can hold a 7.",
    });
    assert_eq!((&record["steps"][0], &record["solution"]), (&first, &json!(SOLVED)));
}

#[test]
fn with_several_solutions_the_rest_is_a_choice() {
    run("explain", &[TWO_WAYS]).code(0).stdout(contains(
        "  1. search (13.0): The puzzle has several solutions, so from here on it is a\n     choice.",
    ));
    let record = &records(&run("explain --json", &[EMPTY]).code(0))[0];
    let placements = record["steps"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|step| step["placements"].as_array().unwrap());
    assert_eq!(placements.count(), 81);
}

#[test]
fn a_position_with_no_solution_is_reported() {
    run("explain", &[CLASH])
        .code(1)
        .stdout("")
        .stderr("<stdin>:1: no solution: row 1 has 1 in r1c1 and r1c2\n");
    run("explain", &[&format!(":0000:x:{HARD}:911::")])
        .code(1)
        .stderr("<stdin>:1: the pencil marks in r1c1 have lost the right digit\n");
    run("explain", &[&format!(":0000:x:{TWO_WAYS}:515 518::")])
        .code(1)
        .stderr(contains("the pencil marks rule out every way"));
}

#[test]
fn boards_mark_the_pattern_and_the_eliminations_without_colour() {
    run("explain --boards puzzles/diabolical.txt", &[])
        .stdout(contains("|  234    48-3    24   |"))
        .stdout(contains("|  6     [34]     249  |"));
}

#[test]
fn a_chain_is_told_in_words_or_in_eureka() {
    let w_wing =
        ".31.94672.743.2198...7.15434..6.973119.23.486...14.259.16.7..2425841396774..26.15";
    let first = |flags: &str| {
        let listed = run(&format!("hint --json --technique w-wing {flags}"), &[w_wing]);
        records(&listed)[0]["steps"][0]["text"].as_str().unwrap().to_owned()
    };
    assert_eq!(
        first(""),
        "If r3c5 is not 6, it is 8; then r4c5 is not 8, so r4c2 is 8 (row 4); then r6c2 is 6. \
         So r3c5 or r6c2 is 6. Remove 6 from r3c2, which sees both."
    );
    assert_eq!(
        first("--notation eureka"),
        "(6=8)r3c5 - (8)r4c5=r4c2 - (8=6)r6c2. \
         So r3c5 or r6c2 is 6. Remove 6 from r3c2, which sees both."
    );
}

#[test]
fn a_path_shows_the_technique_that_is_asked_for_and_by_its_simplest_name() {
    let uses = |flags: &str, puzzles: &str, name: &str| {
        let paths = records(&run(&format!("explain --json {flags}"), &[puzzles]));
        let steps = |path: &serde_json::Value| path["steps"].as_array().unwrap().clone();
        paths.iter().filter(|path| steps(path).iter().any(|step| step["technique"] == name)).count()
    };
    assert_eq!((uses("", HARD, "x-wing"), uses("--technique x-wing", HARD, "x-wing")), (0, 1));
    let made = stdout(&sudoku("generate -n 10 --technique skyscraper --seed 1").assert());
    assert_eq!(uses("--technique skyscraper", &made, "skyscraper"), 10);
    assert_eq!(uses("", &made, "finned-x-wing"), 0);
    run("explain --technique tridagon", &[HARD])
        .code(0)
        .stderr("<stdin>:1: warning: no path was found that shows tridagon\n");
}

#[test]
fn each_position_leads_to_its_step() {
    let record = &records(&run("explain --positions", &[HARD]))[0];
    assert_eq!(record["puzzle"], HARD);
    let step = &record["steps"][5];
    let listed =
        run("hint --json --technique hidden-triple", &[step["position"].as_str().unwrap()]);
    let is_it = |own: &serde_json::Value| own["eliminations"] == step["eliminations"];
    assert!(records(&listed)[0]["steps"].as_array().unwrap().iter().any(is_it));
}
