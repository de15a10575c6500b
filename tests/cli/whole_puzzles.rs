//! An answer is about the puzzle that was given, and no output loses a rule unasked.

use predicates::str::contains;
use tempfile::TempDir;

use super::{EMPTY, HARD, SOLVED, TWO_WAYS, records, run, stdout};

/// f-puzzles' JSON for some digits, with more members.
fn fpuzzles(digits: &str, members: &str) -> String {
    let cell = |digit: &u8| {
        if *digit == b'.' {
            "{}".to_owned()
        } else {
            format!("{{\"value\":{},\"given\":true}}", *digit as char)
        }
    };
    let row = |row: &[u8]| format!("[{}]", row.iter().map(cell).collect::<Vec<_>>().join(","));
    let rows: Vec<String> = digits.as_bytes().chunks(9).map(row).collect();
    format!("{{\"size\":9,\"grid\":[{}],{members}}}", rows.join(","))
}

#[test]
fn rules_in_words_matter_only_where_the_clues_do_not_settle_the_puzzle() {
    let words = "\"ruleset\":\"Digits on the border are prime.\"";
    run("solve", &[&fpuzzles(HARD, words)]).success().stdout(format!("{SOLVED}\n")).stderr("");
    let open = fpuzzles(TWO_WAYS, words);
    run("solve", &[&open]).code(2).stderr(contains("Digits on the border are prime."));
    run("count --as-read", &[&open]).success().stdout("2\n");
    run("show", &[&open]).success();
}

#[test]
fn a_stored_solution_that_the_clues_rule_out_is_an_error() {
    let stored: Vec<String> = SOLVED.chars().rev().map(String::from).collect();
    run("check", &[&fpuzzles(HARD, &format!("\"solution\":[{}]", stored.join(",")))])
        .code(2)
        .stderr(contains("rule out the solution that is stored"));
}

#[test]
fn clue_lines_with_no_header_are_never_a_title() {
    run("solve", &[HARD, "thermo r1c1 r1c2 r1c3"]).code(2).stderr(contains("[variant]"));
}

#[test]
fn a_file_keeps_the_rules_or_is_refused() {
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    run(&format!("show puzzles/killer.variant -o {}", path("a.txt")), &[]).success();
    run(&format!("count {}", path("a.txt")), &[]).stdout("1\n");
    run(&format!("show puzzles/killer.variant -o {}", path("a.csv")), &[])
        .code(2)
        .stderr(contains("cannot hold this puzzle's rules"));
    assert!(!folder.path().join("a.csv").exists());
    run("show puzzles/killer.variant -f line", &[])
        .success()
        .stdout(format!("{EMPTY}\n"))
        .stderr("");
}

#[test]
fn a_grid_is_answered_in_its_own_symbols() {
    let made = stdout(&run("generate --size 16 --seed 1 -f dots", &[]).success());
    let lowered = |text: &str| -> String {
        let lower = |symbol: char| {
            symbol.to_digit(17).and_then(|digit| char::from_digit(digit - 1, 16)).unwrap_or(symbol)
        };
        text.chars().map(lower).collect::<String>().to_uppercase()
    };
    let solved = stdout(&run("solve", &[&made]).success());
    run("solve", &[&lowered(&made)]).success().stdout(lowered(&solved));
    assert_eq!(
        records(&run("solve --json", &[&lowered(&made)]))[0]["solution"],
        solved.replace('\n', "")
    );
}

#[test]
fn a_search_that_is_stopped_says_so() {
    let marks = "12345678.".to_owned() + &"123456789".repeat(80);
    for puzzle in [&marks, "[variant]\nanti-king"] {
        let counted =
            records(&run("count --json --limit 9999999999999 --timeout 0.05", &[puzzle]).code(1));
        assert_eq!(counted[0]["timed_out"], true);
    }
}
