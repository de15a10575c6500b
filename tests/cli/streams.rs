use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::*;

fn shell(script: &str) -> Assert {
    assert_cmd::Command::new("sh")
        .args(["-c", script, BINARY])
        .timeout(std::time::Duration::from_secs(60))
        .assert()
}

#[test]
fn each_puzzle_is_answered_while_stdin_stays_open() {
    let mut child = Command::new(BINARY)
        .args(["solve", "--format", "line"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let (sender, answers) = std::sync::mpsc::channel();
    std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
    for puzzle in [
        HARD,
        include_str!("../../puzzles/hard.txt"),
        &format!("{{\"puzzle\":\"{HARD}\"}}"),
        &format!("{HARD}\r"),
    ] {
        writeln!(input, "{puzzle}").unwrap();
        assert_eq!(answers.recv_timeout(std::time::Duration::from_secs(60)).as_deref(), Ok(SOLVED));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    shell(&format!("yes {HARD} | \"$0\" solve | head -1")).stdout(text(&[SOLVED])).stderr("");
    shell(&format!("\"$0\" solve --all --limit 99999999999 {EMPTY} | head -1 | wc -c | tr -d ' '"))
        .stdout("82\n")
        .stderr("");
    shell("\"$0\" generate -n 99999999999 | head -1 | wc -c | tr -d ' '").stdout("82\n").stderr("");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_and_an_endless_line_exit_2() {
    shell(&format!("\"$0\" solve {HARD} > /dev/full"))
        .code(2)
        .stderr(predicates::str::contains("cannot write the output"));
    shell("\"$0\" check /dev/zero").code(2).stderr(predicates::str::contains("NUL bytes"));
}

#[test]
#[cfg(target_os = "linux")]
fn more_puzzles_pass_through_than_memory_could_hold() {
    shell(&format!(
        "ulimit -d 32768; yes {HARD} | head -500000 | \"$0\" show --format line --jobs 2 | wc -l"
    ))
    .stdout("500000\n");
}
