//! A collection in each dialect, with one record damaged: that one is reported, and the others are
//! unchanged.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

struct Layout {
    opening: &'static str,
    /// The lines of one puzzle, which are what gets damaged.
    lines: fn(&str) -> Vec<String>,
    /// What stands around them; `N` is the record's number and `@` the puzzle.
    record: &'static str,
    between: &'static str,
    ending: &'static str,
}

const fn layout(
    opening: &'static str,
    lines: fn(&str) -> Vec<String>,
    record: &'static str,
) -> Layout {
    Layout { opening, lines, record, between: "\n", ending: "\n" }
}

fn one_line(puzzle: &str) -> Vec<String> {
    vec![puzzle.to_owned()]
}

fn wrapped(puzzle: &str, before: &str, after: &str) -> Vec<String> {
    rows(puzzle, "0", ",").iter().map(|row| format!("{before}{row}{after}")).collect()
}

const LAYOUTS: [Layout; 14] = [
    layout("", one_line, "@"),
    layout("", one_line, "@ ED=N.0/1.2/1.2"),
    layout("id,puzzle,level\n", one_line, "N,@,hard"),
    layout("p\tnote\n", one_line, "\"@\"\t\"two\nlines\""),
    layout("", one_line, "N;@;hard"),
    layout("", one_line, "{\"id\":N,\"puzzle\":\"@\"}"),
    Layout {
        between: ",\n",
        ending: "\n]\n",
        ..layout("[\n", one_line, "  {\n    \"puzzle\": \"@\",\n    \"id\": N\n  }")
    },
    Layout { between: ",", ending: "]}", ..layout("{\"puzzles\":[", one_line, "\"@\"") },
    layout("", |puzzle| rows(puzzle, ".", ""), "@\n"),
    layout("", |puzzle| rows(puzzle, "0", ""), "Grid 0N\n@"),
    layout("", |puzzle| rows(puzzle, "0", " "), "# day N\n@"),
    layout("", |puzzle| rows(puzzle, "0", ","), "@\n"),
    layout("", |puzzle| wrapped(puzzle, "  {", "},"), "int gridN[9][9] = {\n@\n};"),
    layout(
        "",
        |puzzle| rows(puzzle, "0", "").iter().map(|row| format!("<row>{row}</row>")).collect(),
        "<grid>\n@\n</grid>",
    ),
];

/// One accident that a reader can notice, at the line and the cell that `place` picks.
fn damage(lines: &mut Vec<String>, accident: u8, place: usize) {
    let row = place % lines.len();
    let cells: Vec<usize> = lines[row]
        .match_indices(|c: char| c == '.' || c.is_ascii_digit())
        .map(|(at, _)| at)
        .collect();
    let cell = cells[place % cells.len()];
    match (accident, lines.len()) {
        (0, _) => lines[row].replace_range(cell..=cell, "§"),
        (1, _) => lines[row].insert_str(cell, "12345"),
        (2, 1) => lines[row].truncate(20 + place % 60),
        (_, 1) => drop(lines[row].remove(cell)),
        (2, _) => drop(lines.remove(row)),
        _ => lines.insert(row, lines[row].clone()),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 150, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn one_damaged_record_is_one_error_in_its_place(bad in 0..4_usize, accident in 0..4_u8, place in 0..729_usize) {
        let puzzles = [A, B, &without_row(4), A];
        for layout in &LAYOUTS {
            let record = |(number, puzzle): (usize, &&str)| {
                let mut lines = (layout.lines)(puzzle);
                if number == bad {
                    damage(&mut lines, accident, place);
                }
                layout.record.replace('N', &(number + 1).to_string()).replace('@', &lines.join("\n"))
            };
            let records: Vec<String> = puzzles.iter().enumerate().map(record).collect();
            let text = [layout.opening, &records.join(layout.between), layout.ending].concat();
            let found: Vec<_> = read(&text).into_iter().map(|record| Some(record).filter(|text| !text.contains(':'))).collect();
            let expected: Vec<_> = (0..4).map(|number| (number != bad).then(|| puzzles[number].to_owned())).collect();
            prop_assert_eq!(found, expected, "{}", text);
        }
    }
}

#[test]
fn a_json_item_that_has_lost_a_character_costs_no_other() {
    let item = |puzzle: &str| format!("{{\"id\": 7, \"puzzle\": \"{puzzle}\"}}");
    for (opening, between, ending) in [("[\n", ",\n", "\n]"), ("[", ",", "]"), ("", "\n", "\n")] {
        for (place, _) in item(B).match_indices(['}', '"', ':', ',']) {
            let mut broken = item(B);
            broken.remove(place);
            let text = [opening, &[item(A), broken, item(A)].join(between), ending].concat();
            let records = read(&text);
            assert!(
                matches!(&records[..], [a, fault, b] if a == A && b == A && (fault == B || fault.contains(':'))),
                "{text} gave {records:?}"
            );
        }
    }
}
