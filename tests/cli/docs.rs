//! Every `console` block of the README and the docs is run, and must print what it shows.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::*;

/// Runs a page's commands in a folder that holds only a copy of `puzzles/`. Returns how many there
/// were.
fn run_page(page: &Path) -> usize {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("puzzles")).unwrap();
    for puzzle in fs::read_dir("puzzles").unwrap().map(|entry| entry.unwrap().path()) {
        fs::copy(&puzzle, folder.path().join(&puzzle)).unwrap();
    }
    let path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let content = fs::read_to_string(page).unwrap();
    let blocks =
        content.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for example in &examples {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        let run = Command::new("sh")
            .args(["-c", &format!("exec 2>&1; {command}")])
            .env("PATH", &path)
            .current_dir(&folder)
            .assert();
        assert_eq!(stdout(&run).trim_end(), shown.trim_end(), "in {}: {command}", page.display());
    }
    examples.len()
}

#[test]
fn the_readme_shows_real_output() {
    assert!(run_page("README.md".as_ref()) >= 8);
}

#[test]
fn the_docs_show_real_output() {
    let pages: Vec<PathBuf> =
        fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path()).collect();
    let examples: usize = pages
        .iter()
        .filter(|page| page.extension().unwrap() == "md")
        .map(|page| run_page(page))
        .sum();
    assert!(examples >= 5);
}
