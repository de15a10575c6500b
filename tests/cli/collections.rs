use predicates::str::contains;
use serde_json::json;

use crate::*;

const HARD_FORM: &str =
    "........1.....2.3..45.16...........7..3...5..6.24.8....3..7.2..1.7.2468.5..9...7.";

fn zeros(puzzle: &str) -> String {
    puzzle.replace('.', "0")
}

fn with_file(text: &str, test: impl FnOnce(&str)) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    test(file.path().to_str().unwrap());
}

#[test]
fn annotate_keeps_every_byte_of_a_table_and_overwrites_no_column() {
    let table = format!(
        "\u{feff}id;quiz;clues;note\r\n007;{};?;\"a \"\"b\"\"\nc\"\r\n8;N/A;;x\r\n",
        zeros(HARD)
    );
    let expected = format!(
        "\u{feff}id;quiz;clues;note;clues_2;level\r\n007;{};?;\"a \"\"b\"\"\nc\";26;hard\r\n8;N/A;;x;;\r\n",
        zeros(HARD)
    );
    sudoku("annotate --add clues,level").write_stdin(table).assert().code(2).stdout(expected);
}

#[test]
fn annotate_keeps_json_members_in_order() {
    let array = format!("[{{\"z\": 1.50,\n \"puzzle\": \"{HARD}\", \"a\": [1]}}]");
    run("annotate --add rating,minimal,solutions", &[&array]).stdout(format!(
        "{{\"z\":1.50,\"puzzle\":\"{HARD}\",\"a\":[1],\"rating\":3.2,\"minimal\":false,\"solutions\":\"one\"}}\n"
    ));
}

#[test]
fn annotate_makes_lines_into_csv_with_no_formula() {
    let bad = format!("={}", &HARD[..60]);
    run("annotate --add solution,symmetry", &[HARD, TWO_WAYS, &bad]).code(2).stdout(format!(
        "puzzle,solution,symmetry\n{HARD},{SOLVED},rotate180\n{TWO_WAYS},,none\n'{bad},,\n"
    ));
}

#[test]
fn filter_prints_records_unchanged_and_exits_1_on_none() {
    let (noted, all) = (format!("{} my note", zeros(HARD)), [TWO_WAYS, CLASH, HARD_FORM]);
    let lines = [&[noted.as_str()][..], &all].concat();
    run("filter --rating 3..3.2 --distinct", &lines).code(0).stdout(text(&[&noted]));
    run("filter --rating 3..3.2 --distinct --invert", &lines).stdout(text(&all));
    run("filter --clues 70..", &lines).stdout(text(&[TWO_WAYS]));
    run("filter --technique x-wing --level hard --unique", &lines)
        .stdout(text(&[&noted, HARD_FORM]));
    run("filter --not-in puzzles/hard.txt", &lines).stdout(text(&[TWO_WAYS, CLASH]));
    run("filter --in puzzles/hard.txt", &lines).stdout(text(&[&noted, HARD_FORM]));
    run("filter --rating 3..99", &[HARD]).stdout(text(&[HARD]));
    run("filter --level easy", &lines).code(1).stdout("");
    run("filter --clues 30..20", &lines).code(2);
    run("filter --not-in no-such-file", &lines).code(2).stdout("");
}

#[test]
fn a_header_is_written_once_for_many_batches() {
    let rows = format!("1,{HARD}\n").repeat(5000);
    sudoku("filter --unique")
        .write_stdin(format!("id,puzzle\n{rows}"))
        .assert()
        .stdout(format!("id,puzzle\n{rows}"));
}

#[test]
fn a_rewritten_puzzle_keeps_its_layout_and_its_blank() {
    let spaced =
        |puzzle: &str| zeros(puzzle).chars().map(String::from).collect::<Vec<_>>().join(", ");
    let rows = |puzzle: &str| {
        (0..9)
            .map(|row| format!("{}\n", &puzzle[9 * row..][..9]))
            .collect::<String>()
            .replace('.', "_")
    };
    let layouts: [&dyn Fn(&str) -> String; 4] = [
        &|puzzle| format!("id,puzzle\n\"01\",\"{}\"\n", zeros(puzzle)),
        &|puzzle| format!("{{\"puzzle\": [{}], \"id\": 3}}\n", spaced(puzzle).replace('0', "null")),
        &|puzzle| format!("abc {puzzle} 3.2\n"),
        &rows,
    ];
    for layout in layouts {
        sudoku("canon").write_stdin(layout(HARD)).assert().code(0).stdout(layout(HARD_FORM));
    }
}

#[test]
fn shuffle_disguises_the_stated_solution_too_and_repeats() {
    let table = ["id,puzzle,solution", &format!("1,{HARD},{SOLVED}")];
    let shuffled = stdout(&run("shuffle -n 3000 --seed 1 -j 1", &table));
    run("shuffle -n 3000 --seed 1 -j 3", &table).stdout(shuffled.clone());
    sudoku("grade")
        .write_stdin(shuffled.clone())
        .assert()
        .code(0)
        .stderr(contains("3000 of 3000 correct"));
    assert_eq!(records(&sudoku("stats --json").write_stdin(shuffled).assert())[0]["distinct"], 1);
    sudoku("grade").write_stdin(stdout(&run("canon", &table))).assert().code(0);
}

#[test]
fn shuffle_keeps_entries_and_pencil_marks() {
    let game = stdout(&sudoku("shuffle --seed 2 puzzles/game.hodoku").assert().code(0));
    assert_eq!(
        records(&run("check --mistakes --json", &[&game]))[0]["wrong_entries"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn minimize_passes_on_what_it_cannot_do() {
    let least = stdout(
        &run("minimize --seed 1", &[SOLVED, TWO_WAYS])
            .code(1)
            .stderr("<stdin>:2: several solutions\n"),
    );
    assert!(least.ends_with(&text(&[TWO_WAYS])));
    run("filter --minimal", &[&least]).stdout(text(&[&least[..81]]));
}

#[test]
fn stats_counts_what_it_could_not_read() {
    let summary = json!({
        "puzzles": 3, "unreadable": 1, "distinct": 2, "solutions": {"none": 0, "one": 2, "many": 1}, "clues": {"26": 2, "77": 1},
        "levels": {"easy": 0, "medium": 0, "hard": 2, "diabolical": 0}, "ratings": {"3.2": 2}, "techniques": {"x-wing": 2},
    });
    assert_eq!(
        records(&run("stats --ratings --json", &[HARD, HARD_FORM, TWO_WAYS, &HARD[1..]]).code(2)),
        [summary]
    );
}

#[test]
fn no_answer_shifts_the_rows() {
    let wrong = format!("1{}", &SOLVED[1..]);
    let answers = ["I give up", SOLVED, "", &wrong, &SOLVED[1..], HARD, "Sorry, no."];
    let verdicts = [
        "unreadable",
        "correct",
        "unreadable",
        "wrong in r1c1",
        "unreadable",
        "incomplete",
        "unreadable",
    ];
    let expected = |first: usize| {
        (first..)
            .zip(verdicts)
            .map(|(line, verdict)| format!("<stdin>:{line}: {verdict}\n"))
            .collect::<String>()
    };
    let summary = "puzzles: 1 of 7 correct (14.2%); 1 wrong, 1 incomplete, 4 unreadable\ncells: 109 of 385 blanks filled rightly (28.3%)\n";
    with_file(&text(&[HARD; 7]), |givens| {
        run(&format!("grade --givens {givens}"), &answers)
            .code(1)
            .stdout(expected(1))
            .stderr(summary);
        run(&format!("grade --givens {givens}"), &[SOLVED])
            .code(2)
            .stdout("")
            .stderr(contains("has 7 puzzles, but <stdin> has 1"));
    });
    let table: String =
        answers.iter().map(|answer| format!("{HARD},{SOLVED},\"{answer}\"\n")).collect();
    sudoku("grade --answers output")
        .write_stdin(format!("question,solution,output\n{table}"))
        .assert()
        .code(1)
        .stdout(expected(2));
    let objects: String = answers
        .iter()
        .map(|answer| {
            format!("{}\n", json!({"puzzle": HARD, "solution": SOLVED, "output": answer}))
        })
        .collect();
    sudoku("grade --answers output").write_stdin(objects).assert().code(1).stdout(expected(1));
}

#[test]
fn any_valid_completion_is_correct() {
    let other = stdout(&run("solve --all", &[TWO_WAYS]));
    with_file(&text(&[TWO_WAYS; 2]), |givens| {
        sudoku(&format!("grade --givens {givens}")).write_stdin(other).assert().code(0);
    });
}

#[test]
fn check_warns_of_a_wrong_solution_and_pairs_files() {
    run("check", &["puzzle,solution", &format!("{HARD},1{}", &SOLVED[1..])])
        .code(0)
        .stderr("<stdin>:2: warning: the stated solution breaks a rule\n");
    with_file(&text(&[HARD, HARD_FORM]), |givens| {
        let marked = records(
            &run(
                &format!("check --json --givens {givens}"),
                &[&format!("2{}", &HARD[1..]), HARD_FORM],
            )
            .code(1),
        );
        assert_eq!(
            [&marked[0]["mistakes"], &marked[1]["mistakes"]],
            [&json!(["r1c1"]), &json!([])]
        );
    });
}

#[test]
fn a_rating_that_is_given_up_leaves_its_field_empty_and_says_so() {
    let late = "<stdin>:1: not rated within the --timeout\n";
    run("annotate --add clues,rating --timeout 0", &[HARD])
        .code(1)
        .stdout(format!("puzzle,clues,rating\n{HARD},26,\n"))
        .stderr(late);
    run("filter --rating 1.. --timeout 0", &[HARD]).code(1).stdout("").stderr(late);
    run("stats --ratings --timeout 0", &[HARD]).code(1).stderr(late);
}
