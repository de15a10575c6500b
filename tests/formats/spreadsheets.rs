use super::*;

const EMPTY_ROW: &str = ",,,,,,,,\n";

#[test]
fn exports_read_with_whatever_surrounds_the_grid() {
    for puzzle in [A, &without_row(4)] {
        for blank in ["", "0"] {
            let csv = grid(puzzle, blank, ",");
            let indexed = |first: usize| {
                each_row(puzzle, blank, ",", |number, row| format!("{},{row}", number + first))
            };
            all_give(
                &[puzzle],
                &[
                    format!("sep=;\r\n{}", grid(puzzle, blank, ";")),
                    format!("\"Sunday, no. 12\",,,,,,,,\n{EMPTY_ROW}{csv}{EMPTY_ROW}{EMPTY_ROW}"),
                    format!("Puzzle,7,,,,,,,\n{csv}Total,27,,,,,,,\n"),
                    format!("Title,,,,,,,,\n{EMPTY_ROW}{}", csv.replacen('\n', "\n\n", 1)),
                    format!("A,B,C,D,E,F,G,H,I\n{csv}"),
                    format!("c1,c2,c3,c4,c5,c6,c7,c8,c9\n{csv}"),
                    format!("0,1,2,3,4,5,6,7,8\n{csv}"),
                    format!("1,2,3,4,5,6,7,8,9\n{csv}"),
                    format!(",0,1,2,3,4,5,6,7,8\n{}", indexed(0)),
                    format!("row,1,2,3,4,5,6,7,8,9\n{}", indexed(1)),
                    format!(
                        "\"\",\"V1\",\"V2\",\"V3\",\"V4\",\"V5\",\"V6\",\"V7\",\"V8\",\"V9\"\n{}",
                        indexed(1)
                    ),
                    indexed(1),
                    each_row(puzzle, blank, ",", |_, row| format!("{row},")),
                    each_row(puzzle, blank, ",", |_, row| format!(",,{row},,,")),
                    each_row(puzzle, blank, ",", |number, row| {
                        format!("{row},,{}", if number == 0 { "from page 9" } else { "" })
                    }),
                    each_row(puzzle, blank, "\",\"", |_, row| format!("\"{row}\"")),
                    each_row(puzzle, blank, "\t", |number, row| {
                        format!("Row {}\t{row}", number + 1)
                    }),
                ],
            );
        }
    }
}

#[test]
fn whole_numbers_may_have_decimals() {
    let with = |suffix: &str, text: String| {
        text.chars()
            .map(|c| if c.is_ascii_digit() { format!("{c}{suffix}") } else { c.into() })
            .collect()
    };
    all_give(
        &[A],
        &[
            with(".0", grid(A, "", ",")),
            with("E+00", grid(A, "", ",")),
            with(",00", grid(A, "0", ";")),
            with(".0", grid(A, "NaN", "\t")),
        ],
    );
}

#[test]
fn utf16_reads() {
    let text = format!("\u{feff}{}", grid(A, "", "\t").replace('\n', "\r\n"));
    assert_eq!(read(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), [A]);
    assert_eq!(read(text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), [A]);
}

#[test]
fn empty_rows_belong_to_the_grid_only_where_it_needs_them() {
    for row in [0, 8] {
        all_give(&[&without_row(row)], &[grid(&without_row(row), "", ",")]);
    }
    all_give(
        &[A],
        &[each_row(A, "", ",", |number, row| {
            format!("{row}{}", if number % 3 == 2 { "\n,,,,,,,," } else { "" })
        })],
    );
    all_give(&[A], &[grid(A, "", ",") + &EMPTY_ROW.repeat(110_000)]);
    all_give(
        &[&without_row(4), B],
        &[grid(&without_row(4), "", ",") + EMPTY_ROW + &grid(B, "", ",")],
    );
}

#[test]
fn a_first_row_or_column_that_counts_up_can_be_the_grids_own() {
    let latin: String = (0..81).map(|cell| char::from(b'1' + (cell / 9 + cell % 9) % 9)).collect();
    let csv = grid(&latin, "", ",");
    all_give(
        &[&latin],
        &[
            csv.replace('\n', ",\n"),
            csv.clone() + EMPTY_ROW,
            format!("1,2,3,4,5,6,7,8,9\n{csv}"),
            csv,
        ],
    );
}

#[test]
fn two_readings_are_refused() {
    let advice = "belong to the grid; delete the spare ones, or write 0 in the blank cells";
    assert_eq!(
        read(grid(&without_row(0), "", ",") + EMPTY_ROW),
        [format!("2:1: cannot tell which empty rows {advice}")]
    );
    let empty_edge = each_row(A, "", ",", |_, row| format!(",{},", row.split_once(',').unwrap().1));
    assert_eq!(read(empty_edge), [format!("1:1: cannot tell which empty columns {advice}")]);
}

#[test]
fn a_header_that_fits_the_grid_is_dropped_if_it_counts_from_zero_and_else_refused() {
    let sparse = format!("{}9........", ".".repeat(72));
    all_give(&[&sparse], &[format!("0,1,2,3,4,5,6,7,8\n{}", grid(&sparse, "0", ","))]);
    let four_rows = "5,,,,,,,,\n".repeat(4);
    let records = read(format!("1,2,3,4,5,6,7,8,9\n{four_rows}{EMPTY_ROW}{four_rows}"));
    assert!(records[0].starts_with("1:1: cannot tell which empty rows"), "{records:?}");
}
