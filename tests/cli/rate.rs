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
        json!({"source": "<stdin>", "line": 1, "puzzle": HARD, "rating": 3.2, "level": "hard", "technique": "x-wing"}),
        json!({"source": "<stdin>", "line": 2, "puzzle": CLASH, "rating": null, "level": null, "technique": null}),
    ];
    assert_eq!(records(&run("rate --json", &[HARD, CLASH]).code(1)), expected);
}
