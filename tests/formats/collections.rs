use super::*;

#[test]
fn anything_may_stand_beside_a_puzzle() {
    let shapes: [fn(&str) -> String; 12] = [
        |puzzle| format!("{puzzle} ED=1.2/1.2/1.2"),
        |puzzle| format!("{puzzle}#17"),
        |puzzle| format!("{puzzle}\t27\t0.123456789012345678901"),
        |puzzle| format!("7b4112f8ea0e {}  7.2", puzzle.replace('.', "0")),
        |puzzle| format!("1234567890123456789012345678901234abcdef {puzzle}"),
        |puzzle| format!("17,\"{puzzle}\",hard,2026-12-25T10:00:00"),
        |puzzle| format!("Puzzle #3: {puzzle}"),
        |puzzle| format!("{puzzle}:1:{A_SOLVED}"),
        |puzzle| format!("https://example.org/play?bd={puzzle}&lang=en"),
        |puzzle| format!("[play](https://example.org/#{puzzle})"),
        |puzzle| rows(puzzle, ".", "").join("/"),
        |puzzle| rows(puzzle, "0", " ").join(" "),
    ];
    all_give(&[A, B], &shapes.map(|shape| format!("{}\n{}\n", shape(A), shape(B))));
}

#[test]
fn lines_that_follow_a_pattern_read_as_they_do_alone() {
    let notes =
        [("00ab12 ", "  7.2"), ("fe ", "  10.25"), ("7 ", " 1."), ("", "\t3"), ("cage ", " 7.2")];
    let puzzles = [A, B, A_SOLVED, &A[1..], &A.replace('.', "0"), &format!("{A}1")];
    let mut lines = Vec::new();
    for (before, after) in notes {
        for puzzle in puzzles {
            lines.push(format!("00ab12 {B}  7.2\n"));
            lines.push(format!("{before}{puzzle}{after}\n"));
        }
    }

    let grids = |text: &str| {
        Vec::from_iter(
            Reader::new(text.as_bytes()).map(|record| record.ok().map(|puzzle| *puzzle.digits())),
        )
    };
    let alone: Vec<_> = lines.iter().flat_map(|line| grids(line)).collect();
    assert_eq!(grids(&lines.concat()), alone);
}

#[test]
fn a_rule_below_a_line_of_a_bank_is_not_dropped() {
    let bank = format!("0a {B} 7.2\n1b {B} 7.2\n2c {A} 7.2\ncage 10 r1c1 r1c2\n");
    let records: Vec<bool> = Reader::new(bank.as_bytes()).map(|record| record.is_ok()).collect();
    assert_eq!(records, [true, true, false]);
}

#[test]
fn headings_counts_and_comments_are_not_puzzles() {
    all_give(
        &[A, B],
        &[
            format!("2\n{A}\n{B}"),
            format!("1000000\r\n{A}\r\n{B}\r\n"),
            format!("# {A_SOLVED}\n// easy\n{A}\n\nThe hard one\n-------\n{B}\n"),
            format!("1\n{A}\n2\n{B}\n"),
            format!("{A} {B}"),
            format!("{A}\n{}\n{B}\n", "-".repeat(81)),
        ],
    );
}

#[test]
fn a_data_set_gives_its_puzzles_and_not_their_solutions() {
    let fields = |puzzle: &str, blank| rows(puzzle, blank, ",").join(",");
    let names =
        |prefix: &str| (0..81).map(|cell| format!("{prefix}{cell}")).collect::<Vec<_>>().join(",");
    all_give(
        &[A],
        &[
            format!("quizzes,solutions\n{},{A_SOLVED}\n", A.replace('.', "0")),
            format!("solution;puzzle\n{A_SOLVED};{A}\n"),
            format!("{}\n{}\n", names("cell"), fields(A, "")),
            format!("{}\n{},\n", names(""), fields(A, "0")),
            format!(",{}\n0,{}\n", names(""), fields(A, "0")),
            format!("{},{}\n", fields(A_SOLVED, "0"), fields(A, "0")),
        ],
    );
    all_give(&[A_SOLVED], &[format!("{A_SOLVED},{A_SOLVED}")]);
}

#[test]
fn a_damaged_puzzle_is_not_replaced_by_its_solution() {
    assert_eq!(read(format!("{},{A_SOLVED}", &A[..80])), ["1:1: the puzzle has 80 cells, not 81"]);
    assert_eq!(read(format!("{},{A_SOLVED}", &A[..30])), ["1:1: the puzzle has 30 cells, not 81"]);
    assert!(
        read(format!("1.07E+78,{A_SOLVED}"))[0]
            .starts_with("1:1: a spreadsheet has rounded the 81 digits to 1.07E+78")
    );
}

#[test]
fn each_line_cut_short_is_one_error_in_its_place() {
    for length in 1..81 {
        for blank in [".", "0"] {
            let cut = A.replace('.', blank)[..length].to_owned();
            let records = read(format!("{A}\n{cut}\n{cut}\n{B}\n"));
            assert!(
                records.len() == 4 && records[1].starts_with("2:") && records[2].starts_with("3:"),
                "{cut} gave {records:?}"
            );
            assert_eq!([&records[0], &records[3]], [A, B]);
        }
    }
    assert_eq!(read(format!("{A}\n123\n{B}")), [A, "2:1: the puzzle has 3 cells, not 81", B]);
}
