//! The command line, with exact output.

mod any_puzzle;
mod check;
mod collections;
mod count;
#[cfg(unix)]
mod docs;
#[cfg(all(unix, feature = "edit"))]
mod edit;
mod everywhere;
mod explain;
#[cfg(unix)]
mod files;
mod generate;
mod hint;
mod learn;
#[cfg(feature = "pictures")]
mod photographs;
mod pictures;
mod rate;
mod reading;
mod records;
mod show;
mod solve;
#[cfg(unix)]
mod streams;
mod variants;
mod whole_puzzles;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use serde_json::Value;

/// `scripts/platforms.sh` names a script that runs it under emulation.
const BINARY: &str = match option_env!("SUDOKU_UNDER_TEST") {
    Some(script) => script,
    None => env!("CARGO_BIN_EXE_sudoku"),
};

/// `puzzles/hard.txt`, which needs an X-wing, and its solution.
const HARD: &str =
    "..1.78......9..2..7.4.2.6......47..3.1.....8.5..86......3.8.7.5..2..5......31.4..";
const SOLVED: &str =
    "921678354368954271754123698289547163416239587537861942693482715142795836875316429";
/// `SOLVED` with a rectangle emptied, which can be filled in two ways.
const TWO_WAYS: &str =
    "9216.83.43689.42.1754123698289547163416239587537861942693482715142795836875316429";
const CLASH: &str =
    "11...............................................................................";
const EMPTY: &str =
    ".................................................................................";

/// The command with these arguments, which are split at spaces.
fn sudoku(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command
        .args(arguments.split_whitespace())
        .env_remove("CLICOLOR_FORCE")
        .env_remove("SUDOKU_SIMD");
    command
}

fn run(arguments: &str, lines: &[&str]) -> Assert {
    sudoku(arguments).write_stdin(text(lines)).assert()
}

fn text(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

fn stdout(run: &Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn records(run: &Assert) -> Vec<Value> {
    stdout(run).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
