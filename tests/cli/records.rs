//! Data work: labels stay true, answers are found, and no file is lost.

use std::fs;

use predicates::str::contains;
use serde_json::json;

use crate::*;

fn in_rows(grid: &str, dress: impl Fn(usize, String) -> String) -> String {
    let row =
        |row: usize| grid[9 * row..][..9].chars().map(String::from).collect::<Vec<_>>().join(" ");
    (0..9).map(|number| dress(number + 1, row(number))).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_disguise_reaches_every_copy_of_the_puzzle_and_its_solution() {
    let record = |puzzle: &str, solution: &str| {
        let mask: Vec<u8> = puzzle.chars().map(|cell| u8::from(cell != '.')).collect();
        json!({
            "prompt": format!("Solve this.\n{}\nThanks.", in_rows(puzzle, |number, row| format!("Row {number}: {row}"))),
            "data": {"puzzle": puzzle.replace('.', "0"), "mask": mask},
            "completion": format!("It is {solution}, in 1 go."),
            "solution": solution,
        })
    };
    for command in ["shuffle --seed 1", "canon"] {
        let changed = &records(&run(command, &[&record(HARD, SOLVED).to_string()]).code(0))[0];
        let puzzle = changed["data"]["puzzle"].as_str().unwrap().replace('0', ".");
        assert_ne!(puzzle, HARD);
        assert_eq!(*changed, record(&puzzle, stdout(&run("solve", &[&puzzle])).trim_end()));
    }
}

#[test]
fn an_answer_is_its_last_full_grid_however_it_is_dressed() {
    let plain = in_rows(SOLVED, |_, row| row);
    let answers = [
        format!("The answer is **{SOLVED}**."),
        format!("#### {SOLVED}"),
        format!("<think>\n{}\nNo.</think><answer>{plain}</answer>", plain.replace('9', "1")),
        format!("{plain}\n\nThe puzzle was:\n{HARD}"),
        in_rows(SOLVED, |number, row| format!("- **Row {number}:** {row}")),
        in_rows(SOLVED, |number, row| format!("{number}. {row}")),
        in_rows(SOLVED, |_, row| format!("| {} |", row.replace(' ', " | "))),
        format!(
            "\\[\\begin{{array}}{{|ccc|}}\\hline\n{}\n\\end{{array}}\\]",
            in_rows(SOLVED, |_, row| format!("{} \\\\ \\hline", row.replace(' ', " & ")))
        ),
        format!("Here it is: {}.", plain.replace('\n', ", ")),
    ];
    let lines = answers.map(|answer| json!({"puzzle": HARD, "reply": answer}).to_string());
    let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
    for flags in ["", "--givens -"] {
        let givens = tempfile::NamedTempFile::new().unwrap();
        fs::write(&givens, text(&[HARD; 9])).unwrap();
        let flags = flags.replace(" -", &format!(" {}", givens.path().display()));
        let verdicts: String = (1..=9).map(|line| format!("<stdin>:{line}: correct\n")).collect();
        run(format!("grade --answers reply {flags}").trim_end(), &lines).stdout(verdicts);
    }
    let short = json!({"puzzle": HARD, "answer": &SOLVED[1..]}).to_string();
    assert_eq!(
        records(&run("grade --json", &[&short]))[0]["reason"],
        "the puzzle has 80 cells, not 81"
    );
}

#[test]
fn every_file_that_is_read_is_copied_before_it_is_replaced() {
    for command in [
        format!("filter --not-in f {SOLVED}"),
        format!("hint --givens f {HARD}"),
        "hint f".into(),
        "rate f".into(),
        "generate --pattern f".into(),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("f"), HARD).unwrap();
        sudoku(&format!("{command} -o f")).current_dir(&folder).assert().code(0);
        assert_eq!(fs::read_to_string(folder.path().join("f.bak")).unwrap(), HARD, "{command}");
        let written = fs::read(folder.path().join("f")).unwrap();
        sudoku("generate -n 0 -o f").current_dir(&folder).assert().code(0);
        assert_eq!(fs::read(folder.path().join("f")).unwrap(), written);
    }
}

#[test]
fn an_extension_packs_or_separates_or_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let table = format!("id;puzzle\n\"a;b\";{HARD}\n");
    let run =
        |arguments: &str| sudoku(arguments).current_dir(&folder).write_stdin(&*table).assert();
    run("annotate --add clues -o a.tsv.gz").code(0);
    assert_eq!(fs::read(folder.path().join("a.tsv.gz")).unwrap()[..2], [0x1f, 0x8b]);
    run("filter a.tsv.gz").stdout(format!("id\tpuzzle\tclues\na;b\t{HARD}\t26\n"));
    run("show -o b.tsv").code(0);
    assert!(fs::read_to_string(folder.path().join("b.tsv")).unwrap().starts_with("0\t0\t1\t"));
    run("show -o c.npz").code(2).stderr(contains("NumPy"));
    run("show -o c.csv.zst").code(2).stderr(contains("zstd"));
}

#[test]
fn tables_with_different_columns_do_not_pass_for_one() {
    let (one, other) = (format!("id,puzzle\n1,{HARD}"), format!("puzzle,by,on\n{HARD},me,Monday"));
    run("filter", &[&one, &other]).code(2).stderr(contains("these columns differ"));
    run("filter", &[&one, &one]).code(0).stdout(format!("{one}\n1,{HARD}\n"));
}

#[test]
fn minimize_keeps_pencil_marks_and_counts_on_them() {
    let marked = format!(":0000:x:{TWO_WAYS}:715::");
    let least = stdout(&run("minimize --seed 1", &[&marked]).success());
    assert!(least.ends_with(":715::\n") && least.matches('.').count() > 50, "{least}");
    run("count", &[&least]).stdout("1\n");
}

#[test]
fn a_field_that_python_wrote_as_nan_is_null_in_our_json() {
    let line = format!("{{\"puzzle\": \"{HARD}\", \"loss\": [NaN, -Infinity, \"NaN\"]}}");
    assert_eq!(
        records(&run("count --json", &[&line]))[0]["fields"],
        json!({"loss": [null, null, "NaN"]})
    );
    run("filter", &[&line]).stdout(text(&[&line]));
}

#[test]
#[cfg(unix)]
fn control_characters_in_a_record_do_not_reach_a_terminal() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, format!("id,puzzle\n\u{1b}[2J\u{9b},{HARD}\n")).unwrap();
    for command in ["filter", "annotate --add clues", "count --json"] {
        let mut terminal =
            rexpect::spawn(&format!("{BINARY} {command} {}", file.path().display()), Some(60_000))
                .unwrap();
        assert!(terminal.exp_eof().unwrap().contains("\\u001b[2J\\u009b"), "{command}");
    }
}
