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
            assert_eq!(
                stdout(&run(&format!("generate -n {count} {request}"), &[]).code(0))
                    .lines()
                    .count(),
                count
            );
        }
    }
}

#[test]
fn without_a_seed_each_run_differs() {
    assert_ne!(stdout(&run("generate", &[])), stdout(&run("generate", &[])));
}

#[test]
fn a_rare_request_ends_at_the_timeout_and_says_how_near_it_came() {
    run("generate --clues 17 --symmetry mirror --timeout 0.2", &[]).code(1).stdout("").stderr(
        starts_with("sudoku: no such puzzle turned up in 200ms, after 0 of 1; the nearest had "),
    );
}

#[test]
fn a_request_that_contradicts_itself_says_why() {
    let two_empty_rows = format!("--pattern {}{}", ".".repeat(18), "x".repeat(63));
    for (request, reason) in [
        ("--clues ..16", "a puzzle with one solution has from 17 to 81 clues"),
        ("--clues 30..20", "a range runs from its lower end to its higher"),
        (
            "--clues 26..27 --symmetry rotate90",
            "with the symmetry rotate90, the number of clues is a multiple of 4, or one more",
        ),
        (
            "--level hard --technique naked-single",
            "no puzzle can be rated like that: hard is 2.5 to 4.9, but naked-single is 2.3",
        ),
        (
            "--level easy,hard --rating 3..",
            "no puzzle can be rated like that: easy is 0.0 to 1.4, but the range is 3.0 to 13.0",
        ),
        (
            "--rating 3.1",
            "no puzzle can be rated like that: the range is 3.1 to 3.1, but no known puzzle has such a rating",
        ),
        (
            "--technique als-xz",
            "`rate` never names als-xz, since it is not on the rating scale; `sudoku learn als-xz` has exercises",
        ),
        (
            &two_empty_rows,
            "the pattern has no clue in row 1 or row 2, so any solution could swap them",
        ),
        (
            "--pattern puzzles/hard.txt --clues 30",
            "the pattern has 26 cells, which is not the number of clues asked for",
        ),
        (
            "--pattern puzzles/hard.txt --symmetry flip",
            "the pattern does not have the symmetry flip",
        ),
    ] {
        run(&format!("generate {request}"), &[])
            .code(1)
            .stdout("")
            .stderr(format!("sudoku: {reason}\n"));
    }
}

#[test]
fn a_mix_of_levels_is_even_and_shares_no_solution() {
    let made = records(&run("generate -n 8 --level hard,easy,medium --seed 1 --json", &[]).code(0));
    let levels: Vec<&str> = made.iter().map(|puzzle| puzzle["level"].as_str().unwrap()).collect();
    assert_eq!(levels, ["easy", "easy", "easy", "medium", "medium", "medium", "hard", "hard"]);
    assert_eq!(
        made.iter()
            .map(|puzzle| puzzle["solution"].to_string())
            .collect::<std::collections::HashSet<_>>()
            .len(),
        8
    );
}

#[test]
fn a_pattern_may_be_drawn() {
    let shape =
        |puzzle: &str, mark: &str| puzzle.replace(|symbol: char| symbol.is_ascii_digit(), mark);
    let rows = |text: String| {
        (0..9).map(|row| format!("{}\r\n", &text[9 * row..][..9])).collect::<String>()
    };
    for drawing in [
        shape(HARD, "x"),
        rows(shape(HARD, "#")),
        format!("My shape\n{}", rows(shape(HARD, "X"))),
        HARD.to_owned(),
    ] {
        let made =
            stdout(&run("generate --pattern - --level medium --seed 1", &[&drawing]).code(0));
        assert_eq!(shape(made.trim_end(), "x"), shape(HARD, "x"));
    }
}

#[test]
fn a_search_repeats_for_any_jobs_and_instruction_set() {
    for request in [
        "--clues 20",
        "--rating 7.5..8.4",
        "--pattern puzzles/hard.txt",
        "--clues 40..42 --level hard",
    ] {
        let made = |jobs, simd| {
            stdout(
                &sudoku(&format!("generate -n 3 --seed 1 -j {jobs} {request}"))
                    .env("SUDOKU_SIMD", simd)
                    .assert()
                    .code(0),
            )
        };
        assert_eq!(made(1, "baseline"), made(3, ""), "{request}");
    }
}

#[test]
fn a_blank_title_gives_a_sound_picture() {
    for (format, title) in [("svg", ""), ("pdf", ""), ("svg", " "), ("pdf", "i")] {
        let run =
            sudoku(&format!("generate --seed 1 -f {format} --title")).arg(title).assert().code(0);
        assert!(!String::from_utf8_lossy(&run.get_output().stdout).contains("inf"));
    }
}
