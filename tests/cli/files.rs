//! `-o FILE`.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use predicates::str::{ends_with, starts_with};
use tempfile::TempDir;

use crate::*;

struct Folder(TempDir);

impl Folder {
    fn with(name: &str, lines: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join(name), text(lines)).unwrap();
        Self(folder)
    }

    fn run(&self, arguments: &str) -> Assert {
        sudoku(arguments).current_dir(&self.0).assert()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn the_extension_implies_the_format() {
    let folder = Folder::with("in", &[HARD]);
    for (name, start) in [
        ("a.sudoku", "9,2,1"),
        ("a.CSV", "9,2,1"),
        ("a.sdk", "921678354\n"),
        ("a.sdm", SOLVED),
        ("a.txt", SOLVED),
        ("a.svg", "<svg"),
    ] {
        folder.run(&format!("solve in -o {name}")).code(0).stdout("");
        assert!(folder.read(name).starts_with(start), "{name}");
    }
}

#[test]
fn a_run_that_fails_leaves_the_file_and_nothing_beside_it() {
    let folder = Folder::with("in", &[HARD, CLASH]);
    folder.run("solve in -o in").code(1).stderr(ends_with("sudoku: in was not written\n"));
    assert_eq!(
        (folder.read("in"), fs::read_dir(&folder.0).unwrap().count()),
        (text(&[HARD, CLASH]), 1)
    );
    folder
        .run("solve in -o no/such/file")
        .code(2)
        .stderr(starts_with("sudoku: cannot write no/such/file: "));
}

#[test]
fn the_input_may_be_replaced_and_keeps_its_permissions_and_links() {
    let folder = Folder::with("in", &[HARD]);
    let path = |name: &str| folder.0.path().join(name);
    fs::set_permissions(path("in"), fs::Permissions::from_mode(0o640)).unwrap();
    fs::create_dir(path("links")).unwrap();
    symlink("../in", path("links/in")).unwrap();
    symlink("../new", path("links/new")).unwrap();
    folder.run("solve links/in -o links/in").code(0);
    folder.run("show in --format line -o links/new").code(0);
    assert_eq!([folder.read("in"), folder.read("new")], [text(&[SOLVED]), text(&[SOLVED])]);
    assert_eq!(fs::metadata(path("in")).unwrap().permissions().mode() & 0o777, 0o640);
    assert!(path("links/in").is_symlink() && path("links/new").is_symlink());
}

#[test]
fn devices_and_pipes_are_written_directly() {
    let folder = Folder::with("in", &[HARD]);
    let script = "echo first > log; \"$0\" solve in -o /dev/stdout >> log; mkfifo pipe; \"$0\" solve in -o pipe & cat pipe >> log; wait";
    Command::new("sh").args(["-c", script, BINARY]).current_dir(&folder.0).assert().code(0);
    assert_eq!(folder.read("log"), text(&["first", SOLVED, SOLVED]));
}

#[test]
fn a_file_named_like_a_puzzle_wins() {
    Folder::with(HARD, &[CLASH]).run(&format!("show --format line {HARD}")).stdout(text(&[CLASH]));
}
