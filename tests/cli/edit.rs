//! What needs a real pseudo-terminal.

use predicates::str::contains;
use rexpect::session::{PtySession, spawn_command};
use tempfile::TempDir;

use crate::*;

fn in_a_terminal(script: &str, folder: &TempDir) -> PtySession {
    let mut command = std::process::Command::new("sh");
    command
        .args(["-c", &format!("stty rows 24 cols 80; {script}"), BINARY])
        .current_dir(folder)
        .env("NO_COLOR", "1")
        .env("XDG_STATE_HOME", folder.path());
    spawn_command(command, Some(60_000)).unwrap()
}

fn press(terminal: &mut PtySession, keys: &str) {
    terminal.send(keys).unwrap();
    terminal.flush().unwrap();
}

#[test]
fn without_a_terminal_edit_says_so() {
    run("edit", &[]).code(2).stderr(contains("needs a terminal"));
}

#[test]
fn the_board_solves_saves_and_gives_the_terminal_back() {
    let folder = TempDir::new().unwrap();
    std::fs::copy("puzzles/partial.sudoku", folder.path().join("a.sudoku")).unwrap();
    for keys in ["\u{3}", "vswyq"] {
        let mut terminal = in_a_terminal(
            "before=$(stty -g); \"$0\" edit a.sudoku; echo \"exit $?\"; [ \"$(stty -g)\" = \"$before\" ] && echo restored",
            &folder,
        );
        terminal.exp_string("verify").unwrap();
        press(&mut terminal, keys);
        // The end of mouse reports, and then of the alternate screen.
        for expected in ["\x1b[?1000l", "\x1b[?1049l", "exit 0", "restored"] {
            terminal.exp_string(expected).unwrap();
        }
    }
    assert!(
        std::fs::read_to_string(folder.path().join("a.sudoku"))
            .unwrap()
            .starts_with("7,8,3,4,9,6,1,2,5\n")
    );
}

#[test]
fn a_terminal_gets_a_prompt_a_frame_a_caret_and_a_tip() {
    let folder = TempDir::new().unwrap();
    let mut terminal = in_a_terminal("\"$0\" solve", &folder);
    terminal.exp_string("Paste a grid").unwrap();
    press(&mut terminal, include_str!("../../puzzles/hard.txt"));
    terminal.exp_string("| 9 2 1 | 6 7 8 | 3 5 4 |").unwrap();
    press(&mut terminal, &text(&[&HARD.replacen('1', "l", 1), CLASH]));
    terminal.exp_string("\n      ^\r\n").unwrap();
    terminal.exp_string("sudoku check --why").unwrap();
}

#[test]
fn a_puzzle_opens_from_an_argument_or_a_pipe() {
    for script in [format!("\"$0\" edit {HARD}"), format!("echo {HARD} | \"$0\" edit")] {
        let folder = TempDir::new().unwrap();
        let mut terminal = in_a_terminal(&format!("{script}; echo \"exit $?\""), &folder);
        terminal.exp_string("55 to go").unwrap();
        press(&mut terminal, "q");
        terminal.exp_string("exit 0").unwrap();
    }
}

#[test]
fn play_goes_on_with_the_last_game() {
    let folder = TempDir::new().unwrap();
    let mut terminal = in_a_terminal("\"$0\" play --level hard --seed 1; \"$0\" play", &folder);
    for expected in ["hard game", "The game is kept", "hard game", "The game is kept"] {
        terminal.exp_string(expected).unwrap();
        press(&mut terminal, if expected == "hard game" { "q" } else { "" });
    }
}

#[test]
fn a_brought_puzzle_is_played_with_notes_and_resumed_with_its_undo() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("a.txt"), HARD).unwrap();
    let mut terminal = in_a_terminal("\"$0\" play a.txt; \"$0\" play a.txt", &folder);
    for (expected, keys) in [
        ("55 to go", "p2m"),
        ("mistakes", "cgP"),
        ("Paused", " s"),
        ("solution?", "np9q"),
        ("The game is kept", ""),
        ("54 to go", "zP"),
        ("Paused", " "),
        ("marks 2 | pen | 55 to go", "q"),
    ] {
        terminal.exp_string(expected).unwrap();
        press(&mut terminal, keys);
    }
    terminal.exp_string("The game is kept").unwrap();
}

#[test]
fn a_closed_terminal_ends_the_board_and_keeps_the_game() {
    use std::os::unix::fs::PermissionsExt;
    let folder = TempDir::new().unwrap();
    // The shell that holds the terminal ends, and the board is in no position to be told.
    let script = "trap '' HUP; (\"$0\" play --seed 1 </dev/tty; echo $? >status) & wait";
    let mut terminal = in_a_terminal(script, &folder);
    terminal.exp_string("to go").unwrap();
    drop(terminal);
    let has_ended = |_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        std::fs::read(folder.path().join("status")).is_ok_and(|status| status == b"2\n")
    };
    assert!((0..600).any(has_ended));
    let state = folder.path().join("sudoku");
    assert!(std::fs::read_dir(state.join("games")).unwrap().count() > 0);
    assert_eq!(state.metadata().unwrap().permissions().mode() & 0o777, 0o700);
}
