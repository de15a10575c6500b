use predicates::str::{contains, starts_with};

use crate::*;

#[test]
fn the_default_is_the_framed_grid() {
    sudoku("show puzzles/very-easy.txt").assert().code(0).stdout(
        "+-------+-------+-------+
| . 7 . | 2 . 8 | . 3 1 |
| 4 8 . | 3 . 7 | . . . |
| 9 . 3 | . . 4 | 7 5 8 |
+-------+-------+-------+
| . 4 6 | 8 7 . | . . 3 |
| 8 9 . | . 3 . | 5 6 . |
| . . 7 | 9 2 . | 8 1 . |
+-------+-------+-------+
| 7 5 4 | . 1 2 | . . . |
| . . . | 7 . 3 | 1 4 5 |
| 3 . 8 | . 4 . | 2 . 6 |
+-------+-------+-------+
",
    );
}

#[test]
fn each_format_has_its_shape() {
    for (format, start) in [
        ("line", format!("{HARD}\n")),
        ("dots", "..1.78...\n...9..2..\n".to_owned()),
        ("spaces", "0 0 1 0 7 8 0 0 0\n0 0 0 9".to_owned()),
        ("csv", "0,0,1,0,7,8,0,0,0\n0,0,0,9".to_owned()),
        ("hodoku", format!(":0000:x:{HARD}:::\n")),
    ] {
        run(&format!("show --format {format}"), &[HARD]).code(0).stdout(starts_with(start));
    }
    run("show --format candidates", &[TWO_WAYS])
        .stdout(starts_with("+-------+--------+--------+\n| 9 2 1 | 6 57 8 | 3 57 4 |\n"));
}

#[test]
fn one_empty_line_parts_grids_and_a_broken_grid_is_shown_too() {
    let dots = |puzzle| stdout(&run("show --format dots", &[puzzle]));
    run("show --format dots", &[HARD, CLASH]).code(0).stdout(format!(
        "{}\n{}",
        dots(HARD),
        dots(CLASH)
    ));
    assert_eq!(
        stdout(&run("show --format dots --jobs 3", &[HARD; 5000])),
        vec![dots(HARD); 5000].join("\n")
    );
}

#[test]
fn colour_is_added_only_when_asked_for() {
    run("show --color always", &[HARD]).stdout(contains("| . . \x1b[1m1\x1b[0m |"));
    run("show", &[HARD]).stdout(contains("| . . 1 |"));
}
