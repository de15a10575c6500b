use sudoku::format::{Dialect, Keep};

use super::*;

#[test]
fn a_record_without_its_puzzle_is_an_error_in_its_place() {
    assert_eq!(read(format!("id,puzzle\n1,\n2,{B}\n")), ["2:3: the puzzle is missing", B]);
    assert_eq!(read(format!("id,p\n1,N/A\n2,{B}\n")), ["2:3: \"N/A\" is not a puzzle", B]);
    assert_eq!(read(format!("1,,hard\n2,{B},hard\n")), ["1:3: the puzzle is missing", B]);
    assert_eq!(
        read(format!("puzzle,solution\n,{A_SOLVED}\n{B},\n")),
        ["2:1: the puzzle is missing", B]
    );
    assert_eq!(read(format!("{A},{A_SOLVED}\n,{A_SOLVED}\n")), [A, "2:1: the puzzle is missing"]);
    let short = "3:1: the row has 1 field, not 2; if this is no table, read it with --from lines";
    assert_eq!(read(format!("id,puzzle\n1,{A}\n2\n3,{B}")), [A, short, B]);
}

#[test]
fn fields_may_span_lines_hold_lists_and_start_with_a_hash() {
    let list = format!("[{}]", rows(B, "0", ", ").join(", "));
    all_give(
        &[A, B],
        &[
            format!("id,puzzle,note\n#1,{A},\"one\n\ntwo, \"\"three\"\"\"\n# a comment\n#2,{B},\n"),
            format!("id,grid\n1,\"{}\"\n2,\"{list}\"\n", rows(A, ".", "").join("\n")),
            format!("id,puzzle,note\n1,{A},\"never closed\n2,{B},fine\n"),
            format!("sep=,\nMy list,\n,\nkey,p\n1,{A}\n2,{B}\n"),
            format!("```csv\nid,puzzle\n1,{A}\n2,{B}\n```\n"),
            format!("id,puzzle\n1,{A}\nid,puzzle\n2,{B}\n"),
            format!("id,puzzle\n1,{A}\npuzzle,level,by\n{B},hard,me\n"),
            format!("| id | puzzle |\n|---|---|\n| 1 | {A} |\n| 2 | {B} |\n\nThe end\n"),
        ],
    );
}

#[test]
fn a_record_keeps_its_text_its_fields_and_its_solution() {
    let row = format!("007;{A};\"a \"\"b\"\"\";{A_SOLVED}");
    let object = format!(
        "{{\"id\":\"007\",\"quiz\":\"{A}\",\"note\":\"a \\\"b\\\"\",\"answer\":\"{A_SOLVED}\"}}"
    );
    for (text, own) in
        [(format!("id;quiz;note;answer\r\n{row}\r\n"), &row), (format!("[{object}]"), &object)]
    {
        let puzzle = Reader::new(text.as_bytes()).keeping(Keep::Fields).next().unwrap().unwrap();
        let original = puzzle.original().unwrap();
        let fields: Vec<String> =
            original.fields().map(|(name, value)| format!("{name}={value}")).collect();
        assert_eq!(fields, ["id=007", "note=a \"b\"", &format!("answer={A_SOLVED}")]);
        assert_eq!(
            (original.text(), original.solution()),
            (own.as_bytes(), Some(&A_SOLVED.parse().unwrap()))
        );
    }
}

#[test]
fn a_column_or_a_dialect_can_be_named() {
    let first = |reader: Reader<&[u8]>| {
        reader
            .map(|record| {
                record.map_or_else(|error| error.to_string(), |puzzle| puzzle.digits().to_string())
            })
            .collect::<Vec<_>>()
    };
    let (table, object) =
        (format!("puzzle,mine\n{A},{B}\n"), format!("{{\"puzzle\":\"{A}\",\"mine\":\"{B}\"}}"));
    assert_eq!(first(Reader::new(table.as_bytes())), [A]);
    assert_eq!(first(Reader::new(table.as_bytes()).with_column("mine")), [B]);
    assert_eq!(first(Reader::new(object.as_bytes()).with_column("mine")), [B]);
    assert_eq!(
        first(Reader::new(table.as_bytes()).with_column("yours")),
        ["there is no column \"yours\"; the columns are \"puzzle\", \"mine\""]
    );
    assert_eq!(
        first(Reader::new(table.as_bytes()).in_dialect(Dialect::Lines)),
        ["\"puzzle,mine\" is not a puzzle", A, B]
    );
}

#[test]
fn every_other_line_is_listed_as_skipped() {
    let text = format!("Monday\n{}\n# by me\n{B}\nThe end\n", grid(A, ".", ""));
    let mut reader = Reader::new(text.as_bytes()).listing_skipped();
    assert_eq!(reader.by_ref().count(), 2);
    let skipped: Vec<_> =
        reader.take_skipped().into_iter().map(|skipped| (skipped.line, skipped.text)).collect();
    assert_eq!(skipped, [(1, "Monday".into()), (12, "# by me".into()), (14, "The end".to_owned())]);
}

#[test]
fn the_last_line_of_a_quoted_field_is_no_record_of_its_own() {
    for note in ["two\nlines", "two\nmore;lines"] {
        assert_eq!(
            read(format!("id;note;quiz;answer\n#0;\"{note}\";{A};{A_SOLVED}\n#1;;{B};\n")),
            [A, B]
        );
    }
}

#[test]
fn a_row_is_one_record_and_keeps_its_header() {
    let rivals =
        "2:1: \"a\" and \"b\" hold different puzzles; name the one that you mean with --column";
    assert_eq!(read(format!("a,b\n{A},{B}\n{B},{B}\n")), [rivals, B]);
    for table in [format!("id,puzzle\n1,{A},\n"), format!("#,puzzle\n1,{A}\n")] {
        let record =
            Reader::new(table.as_bytes()).with_variants().keeping(Keep::Text).next().unwrap();
        assert_eq!(
            sudoku::format::Rewriter::new(&record).header(),
            table.lines().next().map(str::as_bytes)
        );
    }
}
