//! Each form against the typed puzzle that it stands for, whole and after a slip.

mod drawings;
mod stored;

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::lz;
use crate::format::{Format, Reader, Record};
use crate::random::Random;
use crate::variant::rules::KINDS;
use crate::variant::{Maker, Style, Variant};

fn typed(lines: &str) -> Variant {
    format!("[variant]\n{lines}").parse().unwrap()
}

fn records(text: &str) -> Vec<Record> {
    Reader::new(text.as_bytes()).with_variants().leaving_doubts().collect()
}

#[track_caller]
fn read(text: &str) -> Variant {
    match &records(text)[..] {
        [Ok(puzzle)] => puzzle.position().into_owned(),
        other => panic!("{text} gives {other:?}"),
    }
}

#[track_caller]
fn refusal(text: &str) -> String {
    match &records(text)[..] {
        [Err(error)] => error.to_string(),
        other => panic!("{text} gives {other:?}"),
    }
}

/// What a puzzle says, a line for each thing and in no particular order.
fn statements(puzzle: &Variant) -> Vec<String> {
    let mut lines: Vec<String> = puzzle.rules.iter().map(ToString::to_string).collect();
    lines.extend(puzzle.shape.regions.iter().map(|region| format!("{region:?}")));
    lines.extend(
        puzzle.values.filled().iter().map(|cell| format!("{cell}={}", puzzle.values.get(cell))),
    );
    lines.sort();
    lines
}

#[track_caller]
fn assert_reads_as(text: &str, lines: &str) {
    assert_eq!(statements(&read(text)), statements(&typed(lines)), "{text}");
}

/// A SudokuMaker link to a 4x4 grid with a 3 in its second cell.
fn sudokumaker(constraints: &[Value]) -> String {
    let mut cells = vec![json!({}); 16];
    cells[1] = json!({"value": 3, "given": true});
    let boxes = json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]});
    let constraints = [&[json!({"type": 0}), boxes], constraints].concat();
    let document =
        json!({"formatVersion": "1.5.0", "puzzle": {"cells": cells, "constraints": constraints}});
    format!(
        "https://sudokumaker.app/?puzzle={}",
        lz_str::compress_to_encoded_uri_component(&document.to_string())
    )
}

const SOLO_KILLER: &str = "2x2k:p,abbba____________,3a7a7a3a3a7a7a3a";

/// A killer whose rows are each three cages of three cells, in the form with pointers.
fn pointed_killer() -> String {
    "6<<F<<O<<F<<O<<6<<O<<6<<F<<".repeat(3)
}

#[test]
fn every_rule_comes_back_from_the_typed_format_and_from_each_link() {
    let solutions = |puzzle: &Variant| puzzle.solutions().collect::<BTreeSet<_>>();
    let mut in_fpuzzles = 0;
    for kind in KINDS {
        let puzzle = typed(&format!("size 4\n{}", kind.example));
        assert_eq!(read(&Format::Variant.write_variant(&puzzle).unwrap()), puzzle);
        let link = Format::SudokuPad.write_variant(&puzzle).unwrap();
        assert_eq!(solutions(&read(&link)), solutions(&puzzle), "{}", kind.example);
        if let Ok(link) = Format::Link.write_variant(&puzzle) {
            assert_eq!(solutions(&read(&link)), solutions(&puzzle), "{}", kind.example);
            in_fpuzzles += 1;
        }
    }
    assert!(in_fpuzzles >= 30, "only {in_fpuzzles} rules went into an f-puzzles link");
}

#[test]
fn version_2_keeps_all_that_a_position_has_and_is_used_only_then() {
    let whole = "version 2\nsize 4\ntitle \"A # B\"\nauthor \"C\"\nrules \"One.\\nTwo.\"\ncandidates r1c1=12\nnotes r1c2=34\ncolours r1c2:3=red r4c4=blue\n";
    let puzzle = typed(whole);
    assert_eq!(puzzle.about.title.as_deref(), Some("A # B"));
    assert_eq!((puzzle.pencilling.notes.len(), puzzle.pencilling.colours.len()), (1, 2));
    let written = Format::Variant.write_variant(&puzzle).unwrap();
    assert!(written.contains("version 2\n"));
    assert_eq!(read(&written), puzzle);
    assert!(
        Format::Variant.write_variant(&typed("size 4\ndiagonal")).unwrap().contains("version 1\n")
    );
}

#[test]
fn iss_strings_read_however_they_are_set_out() {
    let lines = "size 4\ngivens\n3...\n....\n....\n....\ncage 7 r2c1 r2c2\nthermo r3c1 r3c2 r4c2\nanti-king";
    let items =
        [".Shape~4x4", ".~R1C1_3", ".Cage~7~R2C1~R2C2", ".Thermo~R3C1~R3C2~R4C2", ".AntiKing"];
    assert_reads_as(&items.concat(), lines);
    assert_reads_as(&items.join("\n"), lines);
    assert_reads_as(&items.join("  # a comment\n"), lines);
    assert_reads_as(&format!("https://example.org/solver/?q={}", items.concat()), lines);
    assert!(refusal(".Var~A~extra~2").contains("`Var`"));
    assert!(refusal(".Cage~7~R2C1~R2C0").contains("Cage"));
}

#[test]
fn the_general_rules_of_iss_mean_what_they_say() {
    let same_solutions = |items: &str, lines: &str| {
        let [one, other] =
            [read(&format!(".Shape~4x4{items}")), typed(&format!("size 4\n{lines}"))];
        assert_eq!(BTreeSet::from_iter(one.solutions()), other.solutions().collect(), "{items}");
    };
    same_solutions(".Or.~R1C1_1.~R1C2_1.End", "count 1 1 r1c1 r1c2");
    same_solutions(".Or.And.~R1C1_1.~R1C2_2.End.And.~R1C1_2.~R1C2_1.End.End", "cage 3 r1c1 r1c2");
    // This is `1.*4` in Base64.
    same_solutions(".Regex~MS4qNA~R1C1~R1C2~R1C3", "allowed 1 r1c1\nallowed 4 r1c3");
}

#[test]
fn sudokumaker_links_read_by_their_numbers() {
    let link = sudokumaker(&[
        json!({"type": 301, "cages": [{"cells": [4, 5], "value": 3}]}),
        json!({"type": 300, "slow": true, "thermometers": [[8, 9, 13]]}),
        json!({"type": 200, "clues": [{"edge": 3, "value": 1}]}),
        json!({"type": 13, "disabled": true}),
    ]);
    assert_reads_as(
        &link,
        "size 4\ngivens\n.3..\n....\n....\n....\ncage 3 r2c1 r2c2\nslow-thermo r3c1 r3c2 r4c2\nwhite r1c3 r1c4",
    );
    assert!(refusal(&sudokumaker(&[json!({"type": 1000})])).contains("custom"));
    assert!(
        refusal(&sudokumaker(&[json!({"type": 301, "cages": [{"cells": null}]})]))
            .contains("cages")
    );
    let line = json!({"type": 2000, "lines": [[{"x": 0.5, "y": 0.5}, {"x": 2.5, "y": 0.5}]], "style": {"color": "#123456", "thickness": 0.2}});
    assert!(!read(&sudokumaker(&[line])).doubt.is_empty());
}

#[test]
fn solo_ids_read_with_their_cages_and_diagonals() {
    assert_reads_as("2x2x:1b2k4", "size 4\ndiagonal\ngivens\n1..2\n....\n....\n...4");
    let cages = "size 4\ncages\naabb\nccdd\neeff\ngghh\na=3 b=7 c=7 d=3 e=3 f=7 g=7 h=3";
    assert_reads_as(SOLO_KILLER, cages);
    assert_reads_as(&format!("{SOLO_KILLER} Tuesday"), cages);
    assert!(refusal("2x2:1b2k").contains("15 cells"));
}

#[test]
fn both_forms_of_a_killer_string_read_alike_even_when_wrapped() {
    let pointed = pointed_killer();
    let sums = [6, 15, 24, 15, 24, 6, 24, 6, 15];
    let numbers: String =
        (0..81).map(|cell| format!("{}:", 256 * sums[cell / 3 % 9] + cell / 3)).collect();
    let puzzle = read(&pointed);
    assert_eq!(puzzle.rules[2].to_string(), "cage 24 r1c7 r1c8 r1c9");
    assert_eq!(read(&format!("3x3::k:{numbers}")), puzzle);
    assert_eq!(read(&format!("{}\n{}", &pointed[..60], &pointed[60..])), puzzle);
    assert!(refusal(&pointed[..80]).contains("80 cells"));
}

#[test]
fn unpacking_undoes_the_packing_of_the_lz_str_crate() {
    let mut random = Random::new(1, 0);
    for length in 1..200 {
        let text: String =
            (0..length).map(|_| ['a', 'b', '{', '"', 'é', '数'][random.below(6)]).collect();
        for packed in
            [lz_str::compress_to_base64(&text), lz_str::compress_to_encoded_uri_component(&text)]
        {
            assert_eq!(lz::unpack(&packed).ok().as_ref(), Some(&text));
        }
    }
}

/// One character is dropped, doubled or changed. That may alter one clue or one cage's cells, or move the
/// digits of a Solo id, but no puzzle vanishes and none loses a rule that the slip did not touch.
#[test]
fn a_slip_gives_the_same_puzzle_or_one_change_or_an_error() {
    let made =
        Maker::new("6".parse().unwrap(), &[Style::Killer, Style::Thermo], 1).make(0, None).unwrap();
    let texts = [
        Format::Variant.write_variant(&made).unwrap(),
        ".Shape~4x4.~R1C1_3~R4C4_1.Cage~7~R2C1~R2C2.Thermo~R3C1~R3C2~R4C2.Arrow~R1C4~R2C4~R3C4.AntiKing".to_owned(),
        SOLO_KILLER.to_owned(),
        pointed_killer(),
    ];

    let mut random = Random::new(1, 0);
    for text in texts {
        let before = statements(&read(&text));
        for _ in 0..400 {
            let place = random.below(text.len());
            let slip =
                ["", &text[place..=place].repeat(2), "!", "2", " "][random.below(5)].to_owned();
            let damaged = format!("{}{slip}{}", &text[..place], &text[place + 1..]);

            let records = records(&damaged);
            let Ok(puzzles) = records.into_iter().collect::<Result<Vec<_>, _>>() else { continue };
            let [puzzle] = &puzzles[..] else {
                panic!("{damaged} gives {} puzzles", puzzles.len())
            };
            let after = statements(&puzzle.position());
            let lost = before.iter().filter(|line| !after.contains(line)).count();
            assert!(puzzle.is_in_doubt() || lost <= 2, "{damaged} loses {lost} of {before:?}");
        }
    }
}

/// Each value of a link's JSON in turn becomes one of another shape.
#[test]
fn a_misshapen_value_in_fpuzzles_json_takes_no_other_clue_with_it() {
    fn pointers(value: &Value, path: String, all: &mut Vec<String>) {
        for (name, member) in value.as_object().into_iter().flatten() {
            pointers(member, format!("{path}/{name}"), all);
        }
        for (place, item) in value.as_array().into_iter().flatten().enumerate() {
            pointers(item, format!("{path}/{place}"), all);
        }
        all.push(path);
    }

    let puzzle = typed(
        "size 4\ncage 7 r2c1 r2c2\nthermo r3c1 r3c2 r4c2\nwhite r1c3 r1c4\narrow r4c4 r3c4 r2c4\nanti-king",
    );
    let link = Format::Link.write_variant(&puzzle).unwrap();
    let document: Value = serde_json::from_str(
        &lz::unpack(link.trim_end().rsplit_once("load=").unwrap().1).ok().unwrap(),
    )
    .unwrap();
    let mut paths = Vec::new();
    pointers(&document, String::new(), &mut paths);

    for path in paths.iter().filter(|path| !path.is_empty()) {
        for other in [json!(null), json!("x"), json!(7), json!([[]]), json!({"a": 1})] {
            let mut changed = document.clone();
            *changed.pointer_mut(path).unwrap() = other.clone();
            let text = format!(
                "https://f-puzzles.com/?load={}",
                lz_str::compress_to_base64(&changed.to_string())
            );
            if let [Ok(read)] = &records(&text)[..] {
                // A null is how that program leaves a whole kind of clue out.
                let may_lose = usize::from(other.is_null() && path.matches('/').count() == 1);
                let kept = read.position().rules.len();
                assert!(
                    read.is_in_doubt() || kept + may_lose >= puzzle.rules.len(),
                    "{path} as {other}"
                );
            }
        }
    }
}
