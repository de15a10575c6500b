use super::*;

fn nested(puzzle: &str, blank: &str) -> String {
    format!("[[{}]]", rows(puzzle, blank, ",").join("],["))
}

#[test]
fn a_grid_reads_in_any_shape_and_under_any_key() {
    let pretty = |text: &str| {
        serde_json::to_string_pretty(&serde_json::from_str::<serde_json::Value>(text).unwrap())
            .unwrap()
    };
    let (array, solved) = (nested(A, "0"), nested(A_SOLVED, "0"));
    let documents = [
        nested(A, "null"),
        nested(A, "\"\""),
        nested(A, "0.0"),
        format!("[[\"{}\"]]", rows(A, ".", "\",\"").join("\"],[\"")),
        format!("[{}]", rows(A, "0", ",").join(",")),
        format!("[\"{}\"]", rows(A, ".", "").join("\",\"")),
        format!("\"{A}\""),
        format!("{{\"board\":{array},\"times\":{:?},\"notes\":{:?}}}", [120; 50], [[[1, 2]; 9]; 9]),
        format!("{{\"board\":\"{}\"}}", rows(A, ".", "").join("\\n")),
        format!(
            "{{\"solution\":{solved},\"puzzle\":{array},\"size\":[9,9],\"tags\":[\"a\",\"b\"]}}"
        ),
        format!(
            "{{\"a\":\"{A_SOLVED}\",\"b\":\"{A}\",\"id\":\"12345678-1234-1234-1234-123456789012\"}}"
        ),
        format!(
            "{{\"new\":{{\"grids\":[{{\"value\":{array},\"solution\":{solved}}}],\"results\":1}}}}"
        ),
        array,
    ];
    all_give(&[A], &documents);
    all_give(
        &[A],
        &documents.map(|document| format!("\u{feff}{}\n", pretty(&document).replace('\n', "\r\n"))),
    );
}

#[test]
fn collections_read_in_order() {
    let object = |puzzle| format!("{{\"puzzle\":\"{puzzle}\",\"solution\":\"{A_SOLVED}\"}}");
    all_give(
        &[A, B],
        &[
            format!("[\"{A}\",\"{B}\"]"),
            format!("[{},{}]", nested(A, "0"), nested(B, "0")),
            format!("[{},\n{}]", object(A), object(B)),
            format!("{}\n{}\n", object(A), object(B)),
            format!("[[\"{A_SOLVED}\",\"{A}\"],[\"{B}\"]]"),
            format!("{{\"z\":\"{A}\",\"a\":\"{B}\"}}"),
            format!(
                "{{\"puzzles\":[\"{A}\",\"{B}\"],\"solutions\":[\"{A_SOLVED}\",\"{A_SOLVED}\"]}}"
            ),
        ],
    );
}

#[test]
fn faults_are_placed_and_the_rest_is_read() {
    let object = |puzzle: &str| format!("{{\"puzzle\":\"{puzzle}\"}}");
    assert_eq!(
        read(format!("[\n\"{}\",\n\"{B}\"]", &A[..80])),
        ["2:1: the puzzle has 80 cells, not 81", B]
    );
    assert_eq!(
        read(format!("[{{\"puzzle\":null}},\n{}]", object(B))),
        ["1:2: this JSON value holds no puzzle", B]
    );
    assert_eq!(read(nested(A, "0").replacen("0,", "", 1)), ["1:2: row 1 has 8 cells, not 9"]);
    assert_eq!(
        read(nested(A, "0").replacen('1', "10", 1)),
        ["1:7: \"10\" is not a digit from 1 to 9 or a blank"]
    );
    assert_eq!(
        read(format!("{{\"puzzle\":\"{}\",\"solution\":\"{A_SOLVED}\"}}", &A[..30])),
        ["1:11: the puzzle has 30 cells, not 81"]
    );
    assert_eq!(
        read("[[1,0,0,4],[0,4,1,0],[2,0,0,3],[0,3,2,0]]"),
        ["1:0: this is a 4x4 puzzle, and only classic 9x9 ones are taken here"]
    );
    for cut in [20, object(A).len() - 1] {
        let records = read(format!("{}\n{}\n", &object(A)[..cut], object(B)));
        assert!(
            records.len() == 2 && records[0].contains("invalid JSON") && records[1] == B,
            "{records:?}"
        );
    }
    assert_eq!(read("[".repeat(1000)), ["1:0: the JSON is nested more than 32 deep"]);
}

#[test]
fn an_array_of_any_length_reads_if_it_has_line_breaks() {
    let item = format!("  {{\"puzzle\": \"{A}\", \"note\": \"{}\"}},\n", "n".repeat(4000));
    let text = format!("[\n{}  \"{B}\"\n]\n", item.repeat(5000));
    let lines: Vec<u64> =
        Reader::new(text.as_bytes()).map(|record| record.unwrap().line()).collect();
    assert!(text.len() > 16 << 20 && lines.into_iter().eq(2..=5002));
}

#[test]
fn a_line_of_json_lines_is_one_record_whatever_else_it_holds() {
    let mask = rows(A, "0", ",").join(",").replace(|digit| ('1'..='9').contains(&digit), "1");
    let chat =
        serde_json::json!([{"content": "Fill in the 9x9 grid."}, {"content": grid(A, ".", " ")}]);
    for line in [
        format!("{{\"p\":\"{A}\",\"mask\":[{mask}],\"copy\":\"Solve {A}\",\"s\":\"{A_SOLVED}\"}}"),
        format!("{{\"puzzle\":\"{A}\",\"tries\":[\"{B}\",\"{}\"]}}", without_row(1)),
        format!("{{\"loss\":NaN,\"best\":-Infinity,\"\\ud83d\":\"\\udc00\",\"quiz\":\"{A}\"}}"),
        format!("{{\"input\":{chat},\"ideal\":\"{A_SOLVED}\"}}"),
    ] {
        assert_eq!(read(format!("{line}\n")), [A], "{line}");
        assert_eq!(read(format!("{line}\n{line}\n")), [A, A], "{line}");
    }
    assert_eq!(
        read("{\"\\ud83d\":1,\"note\":\"aaaaaaaaaaaaaaaaaaaa\"}"),
        ["1:1: this JSON value holds no puzzle"]
    );
    assert!(read(format!("{{\"puzzle\":{:?}}}", [[[0; 9]; 9]; 9]))[0].contains("one-hot"));
}

#[test]
fn two_puzzles_in_a_record_are_an_error_until_a_path_names_one() {
    let text = format!("{{\"a\":\"{A}\",\"b\":{{\"c\":[\"{B}\"]}}}}\n").repeat(2);
    let rivals = "\"a\" and \"c\" hold different puzzles; name the one that you mean with --column";
    assert_eq!(read(&text), [format!("1:6: {rivals}"), format!("2:6: {rivals}")]);
    for (column, puzzle) in [("a", A), ("b.c.0", B), ("c", B)] {
        let puzzles = Reader::new(text.as_bytes()).with_column(column);
        assert!(puzzles.map(|record| record.unwrap().digits().to_string()).eq([puzzle; 2]));
    }
}
