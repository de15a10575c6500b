use predicates::str::{contains, starts_with};
use serde_json::json;

use crate::*;

#[test]
fn the_verdict_names_each_kind_of_house_and_each_conflict() {
    run("check", &[HARD, SOLVED, TWO_WAYS, CLASH]).code(1).stderr("").stdout(
        "<stdin>:1: incomplete, one solution (rows ok, columns ok, boxes ok)
<stdin>:2: solved (rows ok, columns ok, boxes ok)
<stdin>:3: incomplete, several solutions (rows ok, columns ok, boxes ok)
<stdin>:4: invalid (rows FAIL, columns ok, boxes FAIL)
  row 1 has 1 in r1c1 and r1c2
  box 1 has 1 in r1c1 and r1c2
",
    );
}

#[test]
fn a_latin_square_breaks_only_the_boxes() {
    sudoku("check puzzles/latin-square.txt").assert().code(1).stdout(starts_with(
        "puzzles/latin-square.txt:1: invalid (rows ok, columns ok, boxes FAIL)\n",
    ));
}

#[test]
fn flags_choose_what_succeeds_and_quiet_prints_nothing() {
    let impossible = format!("2{}", &HARD[1..]);
    for (flag, codes) in [
        ("", [0, 0, 0, 0, 1]),
        ("--solved", [0, 1, 1, 1, 1]),
        ("--unique", [0, 0, 1, 1, 1]),
        ("--why", [0, 0, 1, 1, 1]),
    ] {
        for (grid, code) in [SOLVED, HARD, TWO_WAYS, &impossible, CLASH].into_iter().zip(codes) {
            run(&format!("check --quiet {flag}"), &[grid]).code(code).stdout("").stderr("");
        }
    }
}

#[test]
fn json_has_the_conflicts() {
    let conflict = |house| json!({"house": house, "digit": 1, "cells": ["r1c1", "r1c2"]});
    let expected = json!({
        "source": "<stdin>", "line": 1, "status": "invalid", "rows": false, "columns": true, "boxes": false,
        "conflicts": [conflict("row 1"), conflict("box 1")], "solutions": "none",
    });
    assert_eq!(records(&run("check --json", &[CLASH]).code(1)), [expected]);
}

#[test]
fn mistakes_are_named_without_the_right_digit() {
    let game = format!(":0000:x:+2{}:::", &HARD[1..]);
    let verdict = "<stdin>:1: incomplete, no solution (rows ok, columns ok, boxes ok)\n";
    run("check --mistakes", &[&game])
        .code(1)
        .stdout(format!("{verdict}  the entry in r1c1 is wrong\n"));
    let expected = json!({
        "source": "<stdin>", "line": 1, "status": "incomplete", "rows": true, "columns": true, "boxes": true,
        "conflicts": [], "solutions": "none", "mistakes": ["r1c1"], "wrong_entries": ["r1c1"], "changed_givens": [],
        "lost_marks": [], "givens_solutions": "one",
    });
    assert_eq!(records(&run("check --mistakes --json", &[&game])), [expected]);
    run("check --mistakes", &[&format!(":0000:x:+9{}:::", &HARD[1..])])
        .code(0)
        .stdout(contains("\n  no mistakes\n"));
    run("check --mistakes", &[&format!(":0000:x:{HARD}:911::")])
        .code(1)
        .stdout(contains("\n  the pencil marks in r1c1 have lost the right digit\n"));
}

#[test]
fn givens_come_from_a_file_where_the_format_has_none() {
    run("check --mistakes", &[HARD]).code(2).stdout("").stderr(contains("--givens FILE"));
    let played = format!("2..{}", &HARD[3..]);
    run("check --mistakes --givens puzzles/hard.txt", &[&played]).code(1).stdout(contains(
        "\n  the given in r1c3 is changed or missing; the entry in r1c1 is wrong\n",
    ));
    run("check --mistakes --givens absent.txt", &[HARD])
        .code(2)
        .stderr(starts_with("sudoku: absent.txt: "));
}

#[test]
fn improper_givens_blame_no_entry() {
    run(&format!("check --mistakes --givens {TWO_WAYS}"), &[SOLVED])
        .code(1)
        .stdout(contains("  the givens have several solutions, so no entry can be called wrong\n"));
    run(&format!("check --mistakes --givens {CLASH}"), &[CLASH])
        .code(1)
        .stdout(contains("  the givens have no solution, so no entry is to blame\n"));
}

#[test]
fn why_lists_repairs_and_a_core_in_json() {
    let record = &records(&sudoku("check --why --json puzzles/misprint.txt").assert().code(1))[0];
    assert_eq!(
        record["repairs"],
        json!([{"cell": "r6c7", "digit": 2}, {"cell": "r6c7", "digit": 0}])
    );
    assert_eq!(record["core"], json!(["r4c1", "r4c3", "r4c4", "r4c5", "r5c9", "r6c7", "r6c9"]));
}

#[test]
fn why_shows_a_few_repairs_and_two_rival_solutions() {
    run("check --why", &[TWO_WAYS]).code(1).stdout(starts_with(
        "<stdin>:1: incomplete, several solutions (rows ok, columns ok, boxes ok)
  8 changes of a single cell leave exactly one solution. The likeliest first:
    add 5 in r1c5
    add 7 in r1c5
    add 5 in r1c8
    add 7 in r1c8
    add 5 in r2c5
    and 3 more, which --json lists
  Two of the solutions differ in r1c5, r1c8, r2c5 and r2c8:
+---------+---------+---------+  +---------+---------+---------+
| 9  2  1 | 6 [7] 8 | 3 [5] 4 |  | 9  2  1 | 6 [5] 8 | 3 [7] 4 |
",
    ));
    run("check --why", &[EMPTY])
        .code(1)
        .stdout(contains("  No change of a single cell leaves exactly one solution.\n"));
}

#[test]
fn a_stretch_that_was_copied_one_cell_over_is_put_back() {
    let slipped = HARD.replacen("..1.78...", "...1.78..", 1);
    assert_eq!(records(&run("check --why --json", &[&slipped]))[0]["likeliest"], HARD);
    run("check --why", &[&slipped]).code(1).stdout(predicates::str::contains(
        "  The likeliest repair: move r1c4, r1c6 and r1c7 one cell left",
    ));
    assert!(records(&run("check --why --json", &[HARD]))[0]["likeliest"].is_null());
}
