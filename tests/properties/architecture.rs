//! The table of imports in `docs/architecture.md` is the truth. Above all, `logic` cannot see
//! `search`.

use std::fs;
use std::path::Path;

fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(_) if path.ends_with("tests") => String::new(),
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) if !path.to_string_lossy().ends_with(".rs") || path.ends_with("tests.rs") => {
            String::new()
        }
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn each_module_imports_just_what_the_docs_allow() {
    let rows = include_str!("../../docs/architecture.md")
        .lines()
        .filter_map(|line| line.strip_prefix("| `src/"));
    let mut checked = Vec::new();
    for (module, row) in
        rows.filter_map(|row| row.split_once("/` |")).filter(|(module, _)| !module.contains('/'))
    {
        let allowed = row.trim_end_matches('|').rsplit('|').next().unwrap();
        let code = source(&Path::new("src").join(module));
        for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
            for path in line.split("crate::").skip(1) {
                let name: String = path.chars().take_while(char::is_ascii_lowercase).collect();
                assert!(
                    name == module || !name.is_empty() && allowed.contains(&name),
                    "{module} has {line}"
                );
            }
        }
        checked.push(module);
    }
    assert!(
        checked.len()
            == fs::read_dir("src")
                .unwrap()
                .flatten()
                .filter(|entry| entry.path().join("mod.rs").exists())
                .count(),
        "{checked:?}"
    );
}
