//! The flags for reading, and what keeps `-o` from losing anything.

use std::fs;

use super::*;

#[test]
fn json_has_a_records_fields_and_reads_back() {
    let shown = run("show --json", &["id,puzzle", &format!("007,{HARD}")]).success();
    let expected = format!(
        "{{\"source\":\"<stdin>\",\"line\":2,\"puzzle\":\"{HARD}\",\"fields\":{{\"id\":\"007\"}}}}"
    );
    assert_eq!(stdout(&shown), text(&[&expected]));

    let game = format!(":0000:x:+9{}:212::", &HARD[1..]);
    let json = stdout(&run("show --json", &[&game]));
    run("show -f hodoku", &[json.trim_end()]).success().stdout(text(&[&game]));
}

#[test]
fn a_title_states_no_rule_and_is_skipped() {
    run("check -q --skipped", &["Killer sudoku", HARD])
        .success()
        .stderr("<stdin>:1: skipped: Killer sudoku\n");
}

#[test]
fn an_input_that_held_more_is_kept_beside_its_replacement() {
    let folder = tempfile::tempdir().unwrap();
    let (read, table) = (
        |name: &str| fs::read_to_string(folder.path().join(name)).ok(),
        format!("id,puzzle\n1,{HARD}\n"),
    );
    for copy in ["t.txt.bak", "t.txt.2.bak"] {
        fs::write(folder.path().join("t.txt"), &table).unwrap();
        let message = format!("sudoku: t.txt held more than was written; the old file is {copy}\n");
        sudoku("solve t.txt -o t.txt").current_dir(&folder).assert().success().stderr(message);
        assert_eq!((read("t.txt"), read(copy)), (Some(text(&[SOLVED])), Some(table.clone())));
    }
    sudoku("solve t.txt -o t.txt").current_dir(&folder).assert().success().stderr("");
}

#[test]
fn the_extension_chooses_the_format_or_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let written = |name: &str, puzzles: &[&str]| {
        sudoku(&format!("show -o {name}"))
            .current_dir(&folder)
            .write_stdin(text(puzzles))
            .assert()
            .success();
        fs::read_to_string(folder.path().join(name)).unwrap()
    };
    let object = |line| format!("{{\"source\":\"<stdin>\",\"line\":{line},\"puzzle\":\"{HARD}\"}}");
    assert_eq!(written("a.sdm", &[HARD]), text(&[&HARD.replace('.', "0")]));
    assert_eq!(written("a.hodoku", &[HARD]), format!(":0000:x:{HARD}:::\n"));
    assert_eq!(written("a.jsonl", &[HARD, HARD]), text(&[&object(1), &object(2)]));
    assert_eq!(written("a.json", &[HARD]), text(&[&object(1)]));
    assert_eq!(written("a.json", &[HARD, HARD]), format!("[\n{},\n{}\n]\n", object(1), object(2)));
    for arguments in ["show -o b.jpg", "hint -o b.html", "rate -o b.png", "show --json -o b.pdf"] {
        sudoku(arguments).current_dir(&folder).write_stdin(HARD).assert().code(2);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
    run("show -f line -o -", &[HARD]).success().stdout(text(&[HARD]));
}

#[test]
fn a_file_that_is_being_read_or_is_read_only_is_not_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("p.txt");
    fs::write(&path, text(&[HARD])).unwrap();
    let appending = fs::OpenOptions::new().append(true).open(&path).unwrap();
    let done = std::process::Command::new(BINARY)
        .arg("solve")
        .arg(&path)
        .stdout(appending)
        .output()
        .unwrap();
    assert_eq!(done.status.code(), Some(2));

    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let refusal = "sudoku: cannot write p.txt: it is read-only\n";
    sudoku("solve p.txt -o p.txt").current_dir(&folder).assert().code(2).stderr(refusal);
    assert_eq!(fs::read_to_string(&path).unwrap(), text(&[HARD]));
}
