//! Other sizes and rules.

use predicates::str::contains;

use crate::*;

const SMALL: &str = "1....2.3..4....1";
const SMALL_SOLVED: &str = "1324421331422431";
/// `SMALL_SOLVED` as a killer with four givens.
const KILLER: &str = "[variant]\nsize 4\ngivens\n1.2.\n4.1.\n....\n....\ncages\naabb\nccdd\neeff\ngghh\na=4 b=6 c=6 d=4 e=4 f=6 g=6 h=4";

#[test]
fn a_plain_grid_of_another_size_is_read_in_each_layout() {
    let solved = "1324\n4213\n3142\n2431\n";
    run("solve", &["1..4", ".2.3", "3.4.", "2..1"]).success().stdout(solved);
    run("solve -f dots", &["1,,,4", ",2,,3", "3,,4,", "2,,,1"]).success().stdout(solved);
    run("solve -f dots", &["[[1,0,0,4],[0,2,0,3],[3,0,4,0],[2,0,0,1]]"]).success().stdout(solved);
    run("solve", &["1..4.2.33.4.2..1"]).success().stdout(text(&[SMALL_SOLVED]));
    let framed = stdout(&run("show", &["1..4.2.33.4.2..1"]));
    assert_eq!(
        framed,
        "+-----+-----+\n| 1 . | . 4 |\n| . 2 | . 3 |\n+-----+-----+\n| 3 . | 4 . |\n| 2 . | . 1 |\n+-----+-----+\n"
    );
    run("solve -f dots", &[&framed]).success().stdout(solved);
}

#[test]
fn a_line_that_could_be_a_cut_puzzle_needs_its_size_told() {
    run("count", &["1..............2"]).code(2);
    run("count --size 4", &["1..............2"]).success().stdout("18\n");
    run("count --size 4", &[HARD]).code(2).stderr(contains("the size was given as 4"));
    run("count --size 4", &[SMALL]).success().stdout("1\n");
}

#[test]
fn check_names_a_broken_rule_and_its_cells() {
    let puzzle =
        ["[variant]", "size 4", "givens", "12..", "....", "....", "....", "cage 4 r1c1 r1c2"];
    let words = "<stdin>:1: invalid\n  r1c1 and r1c2 break the rule that the cage at r1c1 sums to 4 with no digit repeated\n";
    run("check", &puzzle).code(1).stdout(words);
    let record = &records(&run("check --json", &puzzle))[0];
    assert_eq!((&record["broken"][0]["rule"], &record["size"]), (&"cage".into(), &4.into()));
    run("check --solved --rules diagonal", &[SOLVED]).code(1).stdout(contains("marked diagonal"));
}

#[test]
fn a_wrong_entry_is_found_by_the_variants_solution() {
    let played = [KILLER, "entries", ".4..", "....", "....", "...."];
    run("check --mistakes", &played).code(1).stdout(contains("the entry in r1c2 is wrong"));
    run("hint", &played).code(1).stdout("Mend a mistake first: the entry in r1c2 is wrong.\n");
}

#[test]
fn no_command_takes_a_variant_for_a_classic_puzzle() {
    let diagonal = stdout(&run("show --rules diagonal -f variant", &[HARD]));
    for command in ["canon", "shuffle", "show -f hodoku"] {
        run(command, &[&diagonal]).code(2);
    }
    run("rate --pearl", &[KILLER]).code(2);
    for format in ["--json", "-f link"] {
        run("count", &[&stdout(&run(&format!("show {format}"), &[&diagonal]))]).stdout("0\n");
    }
    run("count", &[&stdout(&run("show", &[&diagonal]))]).code(2).stderr(contains("diagonal"));
    run("count", &["By Nicolas Cage, 1997", HARD]).success().stderr("");
}

#[test]
fn a_fault_in_the_typed_format_has_its_line() {
    for (line, message) in [
        ("cage 4 r1c1 r5c1", "r5c1 is off the 4x4 board"),
        ("fog r1c1", "the rule `fog` is not one that we know"),
        ("version 3", "this release reads versions 1 to 2 of the format"),
    ] {
        let read = run("count", &["[variant]", "size 4", line, KILLER]).code(2);
        read.stderr(format!("<stdin>:3: {message}\n")).stdout(predicates::str::ends_with("1\n"));
    }
    run("count", &["[variant]", "size 4", "cage 40 r1c1 r1c2"]).success().stdout("0\n");
}

#[test]
fn candidates_are_those_of_some_solution() {
    let record = &records(&run("solve --candidates --json", &[TWO_WAYS]).success())[0];
    assert_eq!(record["candidates"][4], serde_json::json!([5, 7]));
    assert_eq!(record["candidates"][0], serde_json::json!([9]));
}

#[test]
fn the_seed_fixes_the_puzzles_and_an_impossible_order_ends() {
    let make = |jobs| {
        stdout(
            &sudoku(&format!("generate -n 4 --size 6 --rules killer,jigsaw --seed 5 -j {jobs}"))
                .assert(),
        )
    };
    assert_eq!(make(1), make(3));
    run("count", &[&make(2)]).success().stdout("1\n1\n1\n1\n");
    let medium = stdout(&sudoku("generate --rules killer --level medium --seed 1").assert());
    assert_eq!(records(&run("rate --json", &[&medium]))[0]["level"], "medium");
    sudoku("generate --size 4 --rules diagonal,anti-knight")
        .assert()
        .code(1)
        .stderr("sudoku: no grid of this size obeys those rules\n");
}

#[test]
fn a_clue_of_several_sums_shows_each_that_counts() {
    let givens = format!("givens\n. . 3 . . .{}", "\n. . . . . .".repeat(5));
    let puzzle = ["[variant]", "size 6", &givens, "zipper r3c1 r2c2 r1c3 r2c4 r3c5"];
    assert_eq!(
        records(&run("explain --json", &puzzle))[0]["steps"][0]["text"],
        "On the zipper from r3c1 to r3c5, pairs equally far from the middle share a sum, which \
         a middle cell equals. Here r1c3 is 3. Together r3c1 and r3c5 must make 3. Together \
         r2c2 and r2c4 must make 3. So r2c2, r2c4, r3c1 and r3c5 must be 1 or 2."
    );
}
