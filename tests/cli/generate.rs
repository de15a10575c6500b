use predicates::str::starts_with;

use crate::*;

#[test]
fn a_seed_gives_these_puzzles_everywhere() {
    let pinned = [
        (
            "-n 2 --seed 1",
            [
                "...1...73..9..65......5..688.524....2.......6....812.754..3......69..3..93...5...",
                "......59....1..4....4....279....4.8.8.25.71.6.6.8....412....6....3..2....58......",
            ],
        ),
        (
            "-n 2 --seed 2 --symmetry none --level hard",
            [
                ".....6.9...8.316...1.7.9....71...9.......21....4....72...9.4.6..8....4..3.9....8.",
                ".63....8.4.73.8..1............18....516..9.......3.6.7.......75...54...2..2..78..",
            ],
        ),
    ];
    for (arguments, puzzles) in pinned {
        for (jobs, simd) in [(1, "baseline"), (3, "")] {
            sudoku(&format!("generate {arguments} --jobs {jobs}"))
                .env("SUDOKU_SIMD", simd)
                .assert()
                .code(0)
                .stdout(text(&puzzles));
        }
    }
}

#[test]
fn exactly_as_many_are_made_as_were_asked_for() {
    for count in [0, 1, 17, 100] {
        for request in ["", "--level hard"] {
            assert_eq!(stdout(&run(&format!("generate -n {count} {request}"), &[]).code(0)).lines().count(), count);
        }
    }
}

#[test]
fn without_a_seed_each_run_differs() {
    assert_ne!(stdout(&run("generate", &[])), stdout(&run("generate", &[])));
}

#[test]
fn a_request_that_cannot_be_met_ends_at_the_timeout() {
    run("generate --level easy --technique x-wing --timeout 0.1", &[])
        .code(1)
        .stdout("")
        .stderr(starts_with("sudoku: no such puzzle turned up in 100ms, after 0 of 1;"));
}
