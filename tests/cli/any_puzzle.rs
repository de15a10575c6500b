//! The commands of setters, players and data sets, on other sizes and rules.

use super::{HARD, records, run, stdout};

/// A 4x4 killer as a game id of Solo's, which two givens would settle.
const OPEN_KILLER: &str = "2x2k:p,abbba____________,3a7a7a3a3a7a7a3a";
const SMALL: &str =
    "[variant]\nsize 4\nthermo r1c1 r1c2 r1c3 r1c4\ncage 5 r2c1 r3c1\nwhite r3c2 r3c3\nodd r4c4";
const SOLUTION: &str = "1234341223414123";

fn killer() -> String {
    std::fs::read_to_string("puzzles/killer.variant").unwrap()
}

#[test]
fn one_table_holds_puzzles_of_every_kind() {
    let rows = [
        "id,puzzle".to_owned(),
        format!("1,{HARD}"),
        format!("2,\"{SMALL}\""),
        format!("3,\"{OPEN_KILLER}\""),
    ];
    let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
    run("annotate --add solutions,level,rating", &rows).success().stdout(format!(
        "id,puzzle,solutions,level,rating\n{},one,hard,3.2\n{},one,easy,\n{},many,,\n",
        rows[1], rows[2], rows[3]
    ));
    run("filter --level easy", &rows).success().stdout(format!("id,puzzle\n{}\n", rows[2]));
    let stats =
        &records(&run("stats --json", &[rows.clone(), rows[1..].to_vec()].concat()).success())[0];
    assert_eq!((&stats["puzzles"], &stats["distinct"]), (&6.into(), &3.into()));
}

#[test]
fn an_answer_is_graded_by_all_the_rules() {
    let row = |answer: &str| format!("\"{OPEN_KILLER}\",{answer}");
    run("grade", &["puzzle,answer", &row("1234341221434321"), &row("1324241331424231")])
        .code(1)
        .stdout(predicates::str::starts_with("<stdin>:2: correct\n<stdin>:3: wrong in r1c1, r1c2"));
}

#[test]
fn minimize_leaves_no_given_or_clue_that_can_be_spared() {
    let padded =
        format!("{SMALL}\ncage 7 r1c3 r1c4\nblack r1c1 r1c2\ngivens\n1...\n..1.\n....\n4...");
    let least = stdout(&run("minimize --seed 1", &[&padded]).success());
    run("solve --unique -f line", &[&least]).stdout(format!("{SOLUTION}\n"));
    let clues: Vec<&str> = least.lines().filter(|line| line.contains(" r")).collect();
    assert!(!clues.is_empty());
    for clue in clues {
        run("count --limit 2", &[&least.replace(&format!("{clue}\n"), "")]).stdout("2+\n");
    }
}

#[test]
fn why_gives_the_clues_that_clash_and_no_others() {
    let broken = format!("{SMALL}\neven r1c1");
    let report = &records(&run("check --why --json", &[&broken]).code(1))[0];
    assert_eq!(
        report["conflict"],
        "[variant]\nversion 1\nsize 4\nthermo r1c1 r1c2 r1c3 r1c4\neven r1c1\n"
    );
    run("check --why", &[&broken]).stdout(predicates::str::ends_with(
        "  These 2 cannot stand together:\n    thermo r1c1 r1c2 r1c3 r1c4\n    even r1c1\n",
    ));
}

#[test]
fn why_finds_the_sum_that_was_mistyped() {
    let whole = killer();
    let slip = whole.replace("a=16", "a=18");
    let report = run("check --why", &[&slip]).code(1);
    assert!(stdout(&report).contains("The sums of the cages do not add up"), "{}", stdout(&report));
    let repaired =
        records(&run("check --why --json", &[&slip]))[0]["likeliest"].as_str().unwrap().to_owned();
    run("solve -f line", &[&repaired]).stdout(stdout(&run("solve -f line", &[&whole])));
}

#[test]
fn a_hint_aims_at_a_cell_or_argues_against_a_digit() {
    let hint = &records(&run("hint --json --cell r4c4", &[SMALL]).success())[0];
    let placed =
        hint["steps"].as_array().unwrap().last().unwrap()["placements"].as_array().unwrap().clone();
    assert!(placed.contains(&serde_json::json!({"cell": "r4c4", "digit": 3})), "{hint}");
    run("hint --why-not r4c4=1", &[SMALL]).success();
    run("hint --why-not r4c4=3", &[SMALL])
        .code(1)
        .stderr("<stdin>:1: 3 cannot be ruled out of r4c4: a solution has it there\n");
    run("hint --cell r5c5", &[SMALL]).code(2).stderr("<stdin>:1: a 4x4 grid has no r5c5\n");
}

#[test]
fn why_not_gives_no_digit_of_a_classic_puzzle_away() {
    let hint = &records(&run("hint --json --why-not r1c1=2", &[HARD]).success())[0];
    let steps = hint["steps"].as_array().unwrap();
    let placed = steps.iter().flat_map(|step| step["placements"].as_array().unwrap());
    assert!(placed.into_iter().all(|digit| digit["cell"] != "r1c1"), "{hint}");
    let last = steps.last().unwrap()["eliminations"].as_array().unwrap();
    assert!(last.contains(&serde_json::json!({"cell": "r1c1", "digit": 2})), "{hint}");
}

#[test]
fn each_position_of_an_explanation_reads_back_with_its_candidates() {
    let explained = &records(&run("explain --positions", &[SMALL]).success())[0];
    for step in explained["steps"].as_array().unwrap() {
        let position = step["position"].as_str().unwrap();
        assert!(position.contains("\ncandidates "), "{position}");
        run("solve -f line", &[position]).stdout(format!("{SOLUTION}\n"));
    }
}

#[test]
fn a_run_of_small_puzzles_repeats_none_and_keeps_its_symmetry_and_givens() {
    let made = stdout(
        &run("generate --size 4 -n 200 --seed 1 --symmetry mirror --clues 6 -f line", &[])
            .success(),
    );
    let lines: std::collections::BTreeSet<&str> = made.lines().collect();
    assert_eq!(lines.len(), 200);
    for line in lines {
        let is_blank = |cell: usize| line.as_bytes()[cell] == b'.';
        assert_eq!(line.matches('.').count(), 10);
        assert!((0..16).all(|cell| is_blank(cell) == is_blank(cell ^ 3)), "{line}");
    }
}
