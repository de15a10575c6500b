use predicates::prelude::*;
use predicates::str::{contains, ends_with, starts_with};

use crate::*;

const READERS: [&str; 7] = ["check", "solve", "show", "count", "explain", "hint", "rate"];

#[test]
fn a_bad_input_is_reported_and_the_others_are_still_done() {
    for command in READERS {
        let alone = stdout(&sudoku(&format!("{command} puzzles/hard.txt")).assert().code(0));
        run(&format!("{command} absent.txt - puzzles/hard.txt"), &[])
            .code(2)
            .stdout(alone)
            .stderr(starts_with("absent.txt: ").and(ends_with("\n<stdin>: no puzzle found\n")));
    }
}

#[test]
fn an_argument_that_is_nearly_a_puzzle_is_not_taken_for_a_file() {
    sudoku(&format!("show {}", &HARD[1..]))
        .assert()
        .code(2)
        .stderr("<argument>:1:1: the puzzle has 80 cells, not 81\n");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    run("show", &[&HARD.replacen('1', "\u{1b}", 1)])
        .code(2)
        .stderr("<stdin>:1:3: \"\\u{1b}\" is not a digit from 1 to 9 or a blank\n");
    run("show \u{1b}[2J", &[]).code(2).stderr(starts_with("\\u{1b}[2J: "));
}

#[test]
fn output_depends_on_neither_jobs_nor_instruction_set() {
    let puzzles = stdout(&run("generate -n 2500 --seed 3", &[])).replace('9', ".");
    let solve = |jobs, simd| {
        stdout(
            &sudoku(&format!("solve --jobs {jobs}"))
                .env("SUDOKU_SIMD", simd)
                .write_stdin(puzzles.clone())
                .assert(),
        )
    };
    assert!(solve(1, "") == solve(2, "avx2") && solve(1, "") == solve(5, "baseline"));
}

#[test]
fn the_version_names_the_instruction_set() {
    sudoku("--version")
        .env("SUDOKU_SIMD", "baseline")
        .assert()
        .stdout(format!("sudoku {} (baseline)\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn every_command_has_an_example_a_manual_section_and_completions() {
    let (manual, script) =
        (stdout(&run("man", &[]).code(0)), stdout(&run("completions bash", &[]).code(0)));
    for command in READERS.iter().chain(&["generate", "completions", "man"]) {
        run(&format!("{command} --help"), &[])
            .code(0)
            .stdout(contains("Example").and(contains(format!("\n  sudoku {command} "))));
        assert!(
            manual.contains(&format!("SUDOKU {}", command.to_uppercase()))
                && script.contains(&format!("sudoku,{command})"))
        );
    }
}

#[test]
fn bad_usage_exits_2() {
    for arguments in [
        "",
        "frobnicate",
        "solve --jobs 0",
        "show --format xml",
        "solve --limit 3",
        "generate --timeout=-1",
    ] {
        run(arguments, &[HARD]).code(2).stdout("");
    }
}
