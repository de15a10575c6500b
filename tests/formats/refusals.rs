use std::io::Read;

use super::*;

/// `A` in rows, with one of them changed.
fn with_row(separator: &str, changed: usize, change: impl Fn(&str) -> String) -> String {
    each_row(
        A,
        "0",
        separator,
        |number, row| if number == changed { change(row) } else { row.to_owned() },
    )
}

#[test]
fn a_row_of_the_wrong_length_is_named() {
    for separator in ["", " ", ",", "\t"] {
        for row in 0..9 {
            let short = with_row(separator, row, |text| text[1 + separator.len()..].to_owned());
            assert_eq!(read(short), [format!("{0}:1: row {0} has 8 cells, not 9", row + 1)]);
            let long = with_row(separator, row, |text| format!("{text}{separator}5"));
            assert_eq!(read(long), [format!("{0}:1: row {0} has 10 cells, not 9", row + 1)]);
        }
    }
    assert_eq!(read(with_row("", 3, |_| "47".to_owned())), ["4:1: row 4 has 2 cells, not 9"]);
}

#[test]
fn a_bad_cell_is_named() {
    for separator in [";", ","] {
        for slip in ["l", "O", "10", "12", "-5", "2.5", "#N/A", "\u{1b}"] {
            let records = read(with_row(separator, 5, |row| format!("{slip}{}", &row[1..])));
            assert_eq!(records, [format!("6:1: {slip:?} is not a digit from 1 to 9 or a blank")]);
        }
    }
    assert_eq!(
        read(with_row(" ", 2, |row| row.replacen('4', "10", 1))),
        ["3:5: \"10\" is not a digit from 1 to 9 or a blank"]
    );
    assert_eq!(
        read(with_row("", 1, |row| row.replacen('9', "g", 1))),
        ["2:4: \"g\" is not a digit from 1 to 9 or a blank"]
    );
    assert_eq!(
        read(grid(A, "o", "").replacen('o', ".", 1)),
        ["1:2: \"o\" is not a digit from 1 to 9 or a blank"]
    );
    assert_eq!(read(A.replacen('7', "é", 1)), ["1:5: \"é\" is not a digit from 1 to 9 or a blank"]);
    assert_eq!(
        read(format!(":0000:x:{A}:211 90::"))[0],
        "1:95: \"90\" is not a removed candidate: expected its digit, row and column, such as 436"
    );
}

#[test]
fn a_block_is_judged_whole() {
    let (a, b) = (grid(A, ".", ""), grid(B, ".", ""));
    assert_eq!(read(&a[10..]), ["1:1: the grid has 8 rows, not 9"]);
    assert_eq!(read(format!("{a}123456789\n")), ["1:1: the grid has 10 rows, not 9"]);
    assert_eq!(read(format!("123456789\n{a}")), ["1:1: the grid has 10 rows, not 9"]);
    assert_eq!(read(format!("{a}abc.5..7.\n")), ["1:1: the grid has 10 rows, not 9"]);
    assert_eq!(read(format!("{a}12345678\n")), ["1:1: the grid has 10 rows, not 9"]);
    assert_eq!(read(format!("Easy\n---------\n{}", &a[10..])), ["3:1: the grid has 8 rows, not 9"]);
    assert_eq!(read(format!("{}\n{b}", &a[10..])), ["1:1: the grid has 8 rows, not 9", B]);
    assert_eq!(read(format!("{}\n{b}", &a[40..])), ["1:1: the grid has 5 rows, not 9", B]);
    assert_eq!(read(format!("{}{b}", &a[10..])), ["1:1: the grid has 17 rows, not 9"]);
    assert_eq!(
        read(format!("{}===\n{b}{}", &a[10..], &a[..10])),
        ["1:1: the grid has 18 rows, not 9"]
    );
}

#[test]
fn the_usual_accidents_are_recognised() {
    let size = |size| {
        format!(
            "1:0: this looks like a {size}x{size} grid, where 9x9 is expected; if that is its size, see --size"
        )
    };
    all_give(
        &["1:0: this is a 4x4 puzzle, and only classic 9x9 ones are taken here"],
        &[
            "1 0 0 4\n0 4 1 0\n2 0 0 3\n0 3 2 0\n",
            "1004\n0410\n2003\n0320",
            "1,,,4\n,4,1,\n2,,,3\n,3,2,\n",
            "1..4.41.2..3.32.",
        ]
        .map(String::from),
    );
    all_give(
        &[&size(16)],
        &[
            "1 . 12 . 16 . . 3 . 10 . . 5 . . 11\n".repeat(16),
            "1.C.G..3.A..5..B\n".repeat(16),
            "1.C.G..3.A..5..B".repeat(16),
        ],
    );
    assert!(read(b"GIF89a\0\0")[0].starts_with("0:0: this is a GIF picture"));
    assert!(read(b"PK\x03\x04\0")[0].starts_with("0:0: the archive is cut short"));
    assert!(
        read("id;puzzle\n1;5,3E+80\n")[0]
            .starts_with("2:3: a spreadsheet has rounded the 81 digits to 5,3E+80")
    );
    all_give(
        &["0:0: no puzzle found"],
        &["", "\n \n", "# nothing\n", "Dear diary\n"].map(String::from),
    );
}

#[test]
fn an_endless_input_is_refused_after_what_came_before() {
    let first_two = |source: &mut dyn Read| {
        Reader::new(source)
            .map(|record| record.map(|_| ()).map_err(|error| error.to_string()))
            .collect::<Vec<_>>()
    };
    let good = format!("{A}\n");
    assert_eq!(
        first_two(&mut good.as_bytes().chain(std::io::repeat(b'1'))),
        [Ok(()), Err("the line is longer than 16 MiB".to_owned())]
    );
    assert!(read("123456789\n".repeat(100_001))[0].starts_with("1:0: more than 100,000 rows"));
    assert_eq!(
        read(format!("{}\n{B}", "1 ".repeat(40_000))),
        ["1:0: the line is longer than 64 KiB", B]
    );
}
