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
fn each_variant_lesson_has_its_words_and_an_exercise_that_reads_back() {
    for lesson in sudoku::learn::VariantLesson::ALL {
        let name = lesson.name();
        let taught = stdout(&run(&format!("learn {name} --seed 1"), &[]).code(0));
        let (teaching, exercise) = taught.split_once("Exercise 1:").unwrap();
        assert!(teaching.contains("How to spot it:") && !exercise.contains("So "), "{taught}");

        let set = records(&run(&format!("learn {name} --seed 1 --json"), &[]).code(0)).remove(0);
        let position = set["position"].as_str().unwrap();
        run("count", &[position]).stdout("1\n");
        let offered = records(&run("hint --all --json", &[position])).remove(0);
        let has_its_effect = |step: &serde_json::Value| {
            ["placements", "eliminations"].iter().all(|&part| step[part] == set["steps"][0][part])
                || step["placements"][0].is_object()
                    && step["placements"] == set["steps"][0]["placements"]
        };
        assert!(offered["steps"].as_array().unwrap().iter().any(has_its_effect), "{name}");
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
