use serde_json::json;

use crate::*;

#[test]
fn each_puzzle_gets_a_line() {
    let expected = format!("{HARD} 3.2 hard x-wing\n{SOLVED} 0.0 easy -\n{TWO_WAYS} - - -\n");
    run("rate", &[HARD, SOLVED, TWO_WAYS])
        .code(1)
        .stdout(expected)
        .stderr("<stdin>:3: several solutions, so no rating\n");
}

#[test]
fn json_has_nulls_where_there_is_no_rating() {
    let expected = [
        json!({"source": "<stdin>", "line": 1, "puzzle": HARD, "rating": 3.2, "level": "hard", "technique": "x-wing",
            "pearl": 1.2, "diamond": 1.2}),
        json!({"source": "<stdin>", "line": 2, "puzzle": CLASH, "rating": null, "level": null, "technique": null,
            "pearl": null, "diamond": null}),
    ];
    assert_eq!(records(&run("rate --json", &[HARD, CLASH]).code(1)), expected);
}

#[test]
fn a_timeout_gives_up_on_one_puzzle_and_goes_on() {
    let hardest =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    for command in ["rate", "explain", "hint"] {
        let run = run(&format!("{command} --timeout 0"), &[hardest, hardest]).code(1);
        run.stderr("<stdin>:1: not finished within the --timeout\n<stdin>:2: not finished within the --timeout\n");
    }
}

#[test]
fn a_saved_game_is_rated_as_it_stands_and_says_so() {
    run("rate", &[&format!(":0000:x:+9{}:::", &HARD[1..])])
        .code(0)
        .stderr("<stdin>:1: warning: this rates the position reached, not the givens\n");
}
