//! Program source, markup, lists of cells and other programs' saves.

use sudoku::format::Format;

use super::*;

/// The row, the column and the digit of each clue, with rows and columns counted from `base`.
fn triples(puzzle: &str, base: usize) -> impl Iterator<Item = (usize, usize, char)> {
    let clues = puzzle.chars().enumerate().filter(|(_, digit)| *digit != '.');
    clues.map(move |(cell, digit)| (cell / 9 + base, cell % 9 + base, digit))
}

fn saved(text: &str) -> String {
    let records: Vec<_> = Reader::new(text.as_bytes()).collect();
    let [Ok(puzzle)] = &records[..] else { panic!("{text} gave {records:?}") };
    Format::Hodoku.write(&puzzle.grid())
}

#[test]
fn a_literal_reads_in_any_language() {
    let literal = |blank, gap, open: &str, close: &str| {
        format!("{open}{}{close}", rows(A, blank, gap).join(&format!("{close},\n {open}")))
    };
    all_give(
        &[A],
        &[
            format!(
                "#include <stdio.h>\nint g[9][9] = {{{}}};\nint main(void) {{\n  for (int i = 0; i < 9; i++) f(g[i]);\n  return 0;\n}}\n",
                literal("0", ", ", "{", "}")
            ),
            format!(
                "int[][] board = new int[][] {{\n{}\n}};",
                literal("-1", ",", "new int[] {", "}")
            ),
            format!("problem(1, [{}]).", literal("_", ",", "[", "]")),
            format!("(defvar *grid* '(({})))", rows(A, "nil", " ").join(")\n(")),
            format!("const grid = [\n{}\n];", literal("", ",", "[", "]")),
            format!("B = [{}];", rows(A, "0", " ").join(";\n")),
            format!("let grid = vec![{}];", literal("0", ", ", "vec![", "]")),
            format!("grid = np.array([{}], dtype=int)  # easy", literal("0", ", ", "[", "]")),
            format!(
                "<sudoku>\n{}</sudoku>",
                each_row(A, "0", "", |_, row| format!(" <row>{row}</row>"))
            ),
            format!(
                "<table>{}</table>",
                each_row(A, "", "</td><td>", |_, row| format!("<tr><td>{row}</td></tr>"))
            ),
        ],
    );
}

#[test]
fn a_list_of_cells_reads_if_it_shows_where_counting_starts() {
    let list = |base, item: fn(usize, usize, char) -> String, gap| {
        triples(A, base)
            .map(|(row, column, digit)| item(row, column, digit))
            .collect::<Vec<_>>()
            .join(gap)
    };
    for base in [0, 1] {
        all_give(
            &[A],
            &[
                list(base, |row, column, digit| format!("{row} {column} {digit}"), "\n"),
                format!(
                    "col,row,value\n{}",
                    list(base, |row, column, digit| format!("{column},{row},{digit}"), "\n")
                ),
                format!(
                    "[{}]",
                    list(base, |row, column, digit| format!("[{row},{column},{digit}]"), ",")
                ),
                format!(
                    "[{}]",
                    list(
                        base,
                        |y, x, value| format!("{{\"x\":{x},\"y\":{y},\"value\":{value}}}"),
                        ","
                    )
                ),
                format!(
                    "<p>{}</p>",
                    list(
                        base,
                        |y, x, value| format!("<cell row=\"{y}\" col=\"{x}\">{value}</cell>"),
                        "\n"
                    )
                ),
            ],
        );
    }
    let inner: String = triples(A, 1)
        .filter(|cell| cell.0 < 9 && cell.1 < 9)
        .map(|(a, b, c)| format!("{a} {b} {c}\n"))
        .collect();
    assert!(read(inner)[0].contains("count from 0 or from 1"));
}

#[test]
fn a_saved_game_is_read_whole() {
    let game = format!(":0000:x:+9{}:212::\n", &A[1..]);
    let framed = |puzzle: &str| {
        let row = |_, row: &str| format!("|{}|{}|{}|", &row[..3], &row[3..6], &row[6..]);
        format!("*-----------*\n{}*-----------*\n\n\n", each_row(puzzle, ".", "", row))
    };
    assert_eq!(saved(&format!("{}I009\nE01002\n", framed(A))), game);
    assert_eq!(saved(&format!("+9{}:212", &A[1..])), game);

    let code = |digit: char| format!("0{}", if digit == '.' { '0' } else { digit });
    let link = format!(
        "https://example.org/sudoku.htm?bd=S9B0i{}",
        A[1..].chars().map(code).collect::<String>()
    );
    assert_eq!(saved(&link), format!(":0000:x:+9{}:::\n", &A[1..]));
    assert_eq!(
        read(format!("{}I099999\n", framed(A))),
        ["14:1: \"I099999\" is not a move in the grid above it, such as I063 or E03005"]
    );
}

#[test]
fn a_rule_that_is_not_read_is_an_error_unless_that_is_waived() {
    let text = format!("{{\"grid\":\"{A}\",\"cages\":[{{\"sum\":3}}]}}");
    let error = Reader::new(text.as_bytes()).next().unwrap().unwrap_err();
    assert!(error.to_string().contains("cages"), "{error}");
    assert_eq!(
        Reader::new(text.as_bytes()).as_read().next().unwrap().unwrap().digits().to_string(),
        A
    );
}

#[test]
fn no_line_above_or_beside_a_puzzle_costs_it() {
    let list =
        |puzzle| triples(puzzle, 1).map(|(a, b, c)| format!("{a} {b} {c}\n")).collect::<String>();
    let flat = |puzzle| rows(puzzle, "0", ", ").join(", ");
    let facts = |puzzle| {
        list(puzzle)
            .replace(' ', ",")
            .lines()
            .map(|own| format!("given({own}). "))
            .collect::<String>()
    };
    all_give(
        &[A, B],
        &[
            format!("a = [{}];\nb = [{}];\n", flat(A), flat(B)),
            format!("26\n{}30\n{}", list(A), list(B)),
            format!("{}\n\n{}\n", facts(A), facts(B)),
            format!("(define a\n #(#({})))\n{B}", rows(A, "0", " ").join(")\n #(")),
            format!(
                "\\begin{{sudoku}}\n{}\\end{{sudoku}}\n{B}",
                each_row(A, " ", "|", |_, row| format!("|{row}|."))
            ),
        ],
    );
    for typo in ["1 3", "l 3 1", "1 3 1 1"] {
        assert_eq!(
            read(format!("{typo}\n{}\n{}", list(A), list(B))),
            ["1:1: expected a row, a column and a digit", B]
        );
    }
}

#[test]
fn xml_is_read_as_xml() {
    let in_rows = |dress: fn(&str) -> String| {
        each_row(A, "0", "", |_, row| format!("<row>{}</row>", dress(row)))
    };
    let entities = |row: &str| row.bytes().map(|byte| format!("&#{byte};")).collect();
    let game = |puzzle: &str| format!("<game data=\"{puzzle}\"/>");
    all_give(
        &[A],
        &[
            format!(
                "<?xml version=\"1.0\"?><b>{}</b>",
                in_rows(|row| format!("<![CDATA[{row}]]>"))
            ),
            format!("<b>{}</b>", in_rows(entities)),
            format!("<!--\n{}\n-->\n<all>{}<!-- {} --></all>", game(B), game(A), game(B)),
            format!(
                "<all><note>{}</note><!-- {} -->{}</all>",
                "words\n".repeat(50_000),
                game(B),
                game(A)
            ),
            format!("<all><p>{A}</p><q>{A_SOLVED}</q></all>"),
        ],
    );
}

#[test]
fn only_games_are_read_as_games() {
    let text = format!("{A}\n:0000:x:{A}:::\n");
    let records = Reader::new(text.as_bytes()).in_dialect(sudoku::format::Dialect::Game);
    assert!(records.map(|record| record.is_ok()).eq([false, true]));
}
