use std::collections::HashSet;

use predicates::str::{ends_with, starts_with};
use serde_json::json;

use crate::*;

#[test]
fn the_answer_comes_in_the_format_of_the_puzzle() {
    sudoku("solve puzzles/partial.sudoku")
        .assert()
        .code(0)
        .stdout(starts_with("7,8,3,4,9,6,1,2,5\n1,2,5,7,3,8,9,6,4\n"));
    sudoku("solve puzzles/hard.txt").assert().code(0).stdout(starts_with("921678354\n368954271\n"));
    sudoku("solve puzzles/solved.txt")
        .assert()
        .code(0)
        .stdout(include_str!("../../puzzles/solved.txt"));
    sudoku(&format!("solve {HARD}")).assert().code(0).stdout(text(&[SOLVED]));
    run("solve --format hodoku", &[HARD]).stdout(starts_with(":0000:x:+9+21+678+3"));
}

#[test]
fn no_solution_prints_nothing_but_the_reason() {
    sudoku("solve puzzles/random.txt")
        .assert()
        .code(1)
        .stdout("")
        .stderr("puzzles/random.txt:1: no solution: row 1 has 9 in r1c1 and r1c5\n");
    sudoku("solve puzzles/misprint.txt")
        .assert()
        .code(1)
        .stderr("puzzles/misprint.txt:1: no solution: box 3 has no place for 9\n");
    run("solve", &[&format!("12345678.........9{}", ".".repeat(63))])
        .code(1)
        .stderr("<stdin>:1: no solution: no digit fits in r1c9\n");
}

#[test]
fn line_n_stays_puzzle_n() {
    let unreadable = "<stdin>:3:1: the puzzle has 70 cells, not 81";
    run("solve", &[HARD, CLASH, &HARD[..70], HARD])
        .code(2)
        .stdout(text(&[SOLVED, CLASH, &format!("# {unreadable}"), SOLVED]))
        .stderr(text(&["<stdin>:2: no solution: row 1 has 1 in r1c1 and r1c2", unreadable]));
}

#[test]
fn several_solutions_are_a_warning_unless_one_is_demanded() {
    run("solve", &[TWO_WAYS])
        .code(0)
        .stdout(starts_with("9216"))
        .stderr("<stdin>:1: warning: several solutions; this is one of them\n");
    run("solve --unique", &[TWO_WAYS])
        .code(1)
        .stdout(text(&[TWO_WAYS]))
        .stderr("<stdin>:1: several solutions\n");
}

#[test]
fn warnings_stop_after_twenty() {
    let run = run("solve", &[TWO_WAYS; 25]).code(0).stderr(ends_with(
        "<stdin>:20: warning: several solutions; this is one of them\n... and 5 more warnings\n",
    ));
    assert_eq!(stdout(&run).lines().count(), 25);
}

#[test]
fn marks_matter_only_where_the_digits_leave_a_choice() {
    for flags in ["", "--no-guess"] {
        let solve = format!("solve --format line {flags}");
        run(&solve, &[&format!(":0000:x:{HARD}:911::")]).code(0).stdout(text(&[SOLVED]));
        run(&solve, &[&format!(":0000:x:{TWO_WAYS}:515::")])
            .code(0)
            .stdout(text(&[SOLVED]))
            .stderr("");
    }
}

#[test]
fn no_guess_stops_where_the_techniques_do() {
    run("solve --no-guess", &[&format!(".{}", &TWO_WAYS[1..])])
        .code(1)
        .stdout(text(&[TWO_WAYS]))
        .stderr("<stdin>:1: the techniques run out with 4 cells to go: the puzzle has several solutions\n");
}

#[test]
fn all_lists_distinct_solutions_up_to_the_limit() {
    let both = stdout(&run("solve --all", &[TWO_WAYS]).code(0).stderr(""));
    assert!(both.lines().count() == 2 && both.contains(SOLVED));

    let many = stdout(
        &run("solve --all --limit 3000", &[EMPTY])
            .code(0)
            .stderr("<stdin>:1: warning: there are more solutions than the --limit of 3000\n"),
    );
    assert_eq!(many.lines().collect::<HashSet<_>>().len(), 3000);
    sudoku("check --solved --quiet").write_stdin(many.clone()).assert().code(0);

    let record = &records(&run("solve --all --limit 3000 --json", &[EMPTY]))[0];
    assert_eq!(record["all"], json!(many.lines().collect::<Vec<_>>()));
}

#[test]
fn json_has_a_record_for_every_puzzle() {
    let expected = [
        json!({"source": "<stdin>", "line": 1, "puzzle": HARD, "solution": SOLVED, "solutions": "one"}),
        json!({"source": "<stdin>", "line": 2, "puzzle": CLASH, "solution": null, "solutions": "none"}),
        json!({"source": "<stdin>", "line": 3, "column": 1, "error": "the puzzle has 80 cells, not 81"}),
    ];
    assert_eq!(records(&run("solve --json", &[HARD, CLASH, &HARD[1..]]).code(2)), expected);
}
