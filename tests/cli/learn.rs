use predicates::str::{contains, starts_with};

use crate::*;

#[test]
fn the_answer_waits_until_it_is_asked_for() {
    let lesson = stdout(&run("learn x-wing --seed 7", &[]).code(0));
    let (_, exercise) = lesson.split_once("Exercise 1: find the x-wing.\n").unwrap();
    assert!(
        !exercise.contains('[') && exercise.contains("sudoku learn x-wing --seed 7 --answer"),
        "{exercise}"
    );
    run("learn x-wing --seed 7 --answer", &[])
        .stdout(starts_with("Exercise 1:"))
        .stdout(contains("Remove "));
}

#[test]
fn an_exercise_reads_back_with_the_same_steps() {
    for exercise in records(&run("learn avoidable-rectangle --json -n 3 --seed 1", &[]).code(0)) {
        let hinted = records(&run(
            "hint --json --technique avoidable-rectangle",
            &[exercise["position"].as_str().unwrap()],
        ));
        assert_eq!(hinted[0]["steps"], exercise["steps"]);
    }
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    run("learn swordfsh", &[]).code(2).stderr(contains("a similar value exists: 'swordfish'"));
}
