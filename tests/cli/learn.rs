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
    run("learn swordfsh", &[]).code(2).stderr(contains("the nearest is swordfish"));
}

#[test]
fn a_technique_answers_to_its_other_names() {
    for (name, own) in [
        ("XWing", "x-wing"),
        ("y-wing", "xy-wing"),
        ("kite", "two-string-kite"),
        ("naked_pairs", "naked-pair"),
        ("simple-colouring", "simple-coloring"),
    ] {
        run(&format!("learn {name}"), &[])
            .stdout(predicates::str::starts_with(format!("{own} (tier")));
    }
    run("learn eureka", &[]).stdout(predicates::str::starts_with("Forums write chains"));
}

#[test]
fn the_first_lessons_show_no_candidates() {
    for name in ["full-house", "hidden-single", "naked-single"] {
        let lesson = stdout(&run(&format!("learn {name} --seed 3"), &[]));
        let cells = lesson.lines().filter(|line| line.starts_with('|')).flat_map(str::chars);
        assert_eq!(cells.filter(|cell| matches!(cell, '1'..='9' | '.')).count(), 2 * 81, "{name}");
    }
}
