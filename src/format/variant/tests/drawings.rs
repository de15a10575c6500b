//! SudokuPad's links, in which a clue is only drawn.

use super::*;

/// A link to a 4x4 grid with some drawings, and with these rules in words.
fn drawn(mut drawings: Value, rules: &str) -> String {
    let boxes = [[0, 0], [0, 2], [2, 0], [2, 2]].map(|[row, column]| {
        [[row, column], [row, column + 1], [row + 1, column], [row + 1, column + 1]]
    });
    drawings["cells"] = json!(vec![vec![json!({}); 4]; 4]);
    drawings["regions"] = json!(boxes);
    drawings["metadata"] = json!({"rules": rules});
    format!("https://sudokupad.app/scl{}", lz_str::compress_to_base64(&drawings.to_string()))
}

fn line(colour: &str, points: &[[f64; 2]]) -> Value {
    json!({"wayPoints": points, "color": colour, "thickness": 12})
}

fn disc(centre: [f64; 2], width: f64, colour: &str) -> Value {
    json!({"center": centre, "width": width, "height": width, "rounded": true, "backgroundColor": colour, "borderColor": "#000000"})
}

#[test]
fn usual_marks_need_no_words() {
    let drawings = json!({
        "cages": [{"cells": [[3, 0], [3, 1]], "value": "5"}],
        "lines": [line("#cfcfcf", &[[0.5, 0.5], [0.5, 2.5]])],
        "underlays": [disc([0.5, 0.5], 0.8, "#cfcfcf")],
        "overlays": [disc([1.5, 1.0], 0.3, "#ffffff"), disc([2.0, 3.5], 0.3, "#000000")],
    });
    let clues = "cage 5 r4c1 r4c2\nthermo r1c1 r1c2 r1c3\nwhite r2c1 r2c2\nblack r2c4 r3c4";
    assert_reads_as(&drawn(drawings, ""), &format!("size 4\n{clues}"));
}

#[test]
fn the_words_say_what_each_colour_of_line_means() {
    let drawings = json!({"lines": [
        line("#34bbe6", &[[0.5, 0.5], [0.5, 2.5]]),
        line("#e6261f", &[[3.5, 0.5], [3.5, 1.5]]),
    ]});
    for (blue, red) in [("renban", "palindrome"), ("palindrome", "renban")] {
        let rules = format!("Blue lines are {blue} lines. Red lines are {red} lines.");
        let clues = format!("size 4\n{blue} r1c1 r1c2 r1c3\n{red} r4c1 r4c2");
        assert_reads_as(&drawn(drawings.clone(), &rules), &clues);
    }
}

#[test]
fn a_mark_with_a_rule_of_its_own_is_an_error_that_quotes_it() {
    let drawings = json!({"lines": [line("#123456", &[[0.5, 0.5], [0.5, 2.5]])]});
    let link = drawn(drawings, "Digits on a rope multiply to a square.");
    let error = link.parse::<Variant>().unwrap_err().to_string();
    assert!(error.contains("on a rope multiply"), "{error}");
}

#[test]
fn the_shortest_links_have_givens_and_flags() {
    // `B` is a 1 and one blank, and each `y` is seven blanks.
    let link = format!("https://sudokupad.app/scfB2{}{}x", "y".repeat(9), "0".repeat(15));
    assert_reads_as(&link, &format!("diagonal\ngivens\n1.2{}", ".".repeat(78)));
}

#[test]
fn a_short_link_is_an_error_with_the_command_that_fetches_it() {
    let error = refusal("https://sudokupad.app/abc123defg");
    assert!(error.contains("curl -s https://sudokupad.app/api/puzzle/abc123defg"), "{error}");
}
