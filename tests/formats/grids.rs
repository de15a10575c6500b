use sudoku::format::{Format, Reader};
use sudoku::grid::{Cell, CellSet, Grid};

use super::*;

/// A frame with bars between the boxes, and `rule` between the bands.
fn framed(puzzle: &str, blank: &str, pad: &str, bar: &str, rule: &str) -> String {
    let row = |number: usize, row: &str| {
        let cells: Vec<String> = row.chars().map(String::from).collect();
        let boxes: Vec<String> =
            cells.chunks(3).map(|cells| format!("{pad}{}{pad}", cells.join(pad))).collect();
        format!(
            "{}{bar}{}{bar}",
            if number.is_multiple_of(3) { format!("{rule}\n") } else { String::new() },
            boxes.join(bar)
        )
    };
    each_row(puzzle, blank, "", row) + rule + "\n"
}

#[test]
fn any_blank_reads_with_any_separator() {
    for blank in [".", "0", "_", "-", "*", "x", "X", "?", "·", "•", "–", "o", "E"] {
        all_give(
            &[A],
            &["", " ", "  ", "\t", ",", ", ", ";", " | "]
                .map(|separator| grid(A, blank, separator)),
        );
        all_give(&[A], &[A.replace('.', blank)]);
        let sparse = without_row(4);
        all_give(&[&sparse], &["", " ", ","].map(|separator| grid(&sparse, blank, separator)));
    }
}

#[test]
fn frames_are_decoration() {
    let open = |text: String| {
        text.lines().map(|line| line.trim_matches('|').trim_end().to_owned() + "\n").collect()
    };
    for puzzle in [A, &without_row(0), &without_row(4), &without_row(8)] {
        all_give(
            &[puzzle],
            &[
                framed(puzzle, ".", " ", "|", "+-------+-------+-------+"),
                framed(puzzle, " ", " ", "|", "+-------+-------+-------+"),
                framed(puzzle, " ", "", "|", "*-----------*"),
                framed(puzzle, "0", " ", "|", "========================="),
                framed(puzzle, ".", "", "!", "---!---!---"),
                framed(puzzle, ".", " ", "||", "++=======++"),
                grid(puzzle, "", "|"),
                framed(puzzle, "·", " ", "│", "├───────┼───────┼───────┤"),
                framed(puzzle, " ", " ", "║", "╠═══════╬═══════╬═══════╣"),
                framed(puzzle, ".", " ", "|", "- - - - - - - - -"),
                open(framed(puzzle, ".", " ", "|", "------+-------+------")),
                open(framed(puzzle, " ", " ", "|", "------+-------+------")),
                each_row(puzzle, " ", " │ ", |_, row| format!("║ {row} ║\n╟───┼───┼───╢")),
            ],
        );
    }
}

#[test]
fn rows_and_columns_may_be_named() {
    let letter = |number: usize| char::from(b'A' + number as u8);
    let boxed = |row: &str| format!("| {} | {} | {} |", &row[..5], &row[6..11], &row[12..]);
    all_give(
        &[A],
        &[
            each_row(A, ".", " ", |number, row| format!("{} {row}", letter(number))),
            each_row(A, "0", " ", |number, row| format!("Row {}: {row}", number + 1)),
            each_row(A, ".", "", |number, row| format!("r{} {row}", number + 1)),
            "  1 2 3 4 5 6 7 8 9\n".to_owned()
                + &each_row(A, ".", " ", |number, row| format!("{} {row}", number + 1)),
            "    1 2 3   4 5 6   7 8 9\n  +-------+\n".to_owned()
                + &each_row(A, ".", " ", |number, row| {
                    format!("{} {}", letter(number), boxed(row))
                }),
            "    1 2 3   4 5 6   7 8 9\n".to_owned()
                + &each_row(A, " ", " ", |number, row| format!("{} {}", number + 1, boxed(row))),
            "  1 2 3   4 5 6   7 8 9\n".to_owned()
                + &each_row(A, ".", " ", |_, row| boxed(row))
                + "  1 2 3   4 5 6   7 8 9\n",
            "1 2 3 4 5 6 7 8 9\n-----------------\n".to_owned() + &grid(A, ".", " "),
            "| | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n|:-:|:-:|\n".to_owned()
                + &each_row(A, " ", " | ", |number, row| {
                    format!("| **{}** | {row} |", letter(number))
                }),
            "| 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n|---|---|\n".to_owned()
                + &each_row(A, " ", " | ", |_, row| format!("| {row} |")),
            "| | | | | | | | | |\n|-|-|-|-|-|-|-|-|-|\n".to_owned()
                + &each_row(A, "", "|", |_, row| format!("|{row}|")),
        ],
    );
}

#[test]
fn line_ends_margins_and_stray_lines_do_not_matter() {
    let dots = grid(A, ".", "");
    all_give(
        &[A],
        &[
            dots.replace('\n', "\r\n"),
            dots.replace('\n', "\r"),
            dots.replace('\n', "\n\n"),
            dots.replace('\n', " \t\n"),
            dots.trim_end().to_owned(),
            format!("\u{feff}\n\n{dots}\n\n\u{1a}"),
            format!("Monday's puzzle, no. 12 (hard)\n2026-12-25\n{dots}Good luck!\n"),
            format!("9x9\n{dots}"),
            format!("No. 1234567\n2026-12-25 10:30:00\n{dots}"),
            format!(
                "--------------- Puzzle 1 ---------------\n{dots}---------------The-end---------------\n"
            ),
            format!("Hard\n---------\n{dots}"),
            format!("```\n{dots}```\n"),
            grid(A, "0", "\u{a0}"),
            grid(A, "0", "")
                .chars()
                .map(|c| {
                    c.to_digit(10).and_then(|digit| char::from_u32(0xff10 + digit)).unwrap_or(c)
                })
                .collect(),
            each_row(A, ".", "", |_, row| format!("> {row}")),
            each_row(A, ".", " ", |_, row| format!("\t\t\t{row}")),
            each_row(A, ".", "", |number, row| format!("{row}  # row {number}")),
            each_row(A, ".", " ", |number, row| {
                format!("{row}{}", if number == 3 { "  <-- stuck here" } else { "" })
            }),
            each_row(A, ".", "", |number, row| {
                format!(
                    "{} {} {}{}",
                    &row[..3],
                    &row[3..6],
                    &row[6..],
                    if number % 3 == 2 { "\n" } else { "" }
                )
            }),
            each_row(A, ".", "", |number, row| {
                format!("{row}{}", if number == 3 { "\n" } else { "" })
            }),
            each_row(A, ".", "", |number, row| {
                format!("{row}{}", if number % 3 == 2 { "\n---------" } else { "" })
            }),
        ],
    );
}

#[test]
fn bytes_that_are_not_utf8_do_no_harm_in_a_comment() {
    assert_eq!(read([b"#A Zo\xeb\n", grid(A, ".", "").as_bytes()].concat()), [A]);
}

#[test]
fn arrays_from_programs_read() {
    all_give(
        &[A],
        &[
            each_row(A, "0", ", ", |_, row| format!("[{row}]")),
            format!("board = [\n{}]\n", each_row(A, "0", ", ", |_, row| format!("    [{row}],"))),
            format!("board = [[{}]]\n", rows(A, "None", ", ").join("],\n         [")),
            format!("[[{}]]\n", rows(A, "0", " ").join("]\n [")),
            format!("[{}]\n", rows(A, "0", " ").join("; ")),
            format!("[['{}']]\n", rows(A, ".", "', '").join("'], ['")),
            format!(
                "int grid[9][9] = {{\n{}}};\n",
                each_row(A, "0", ", ", |_, row| format!("  {{{row}}},"))
            ),
            each_row(A, "0", " ", |_, row| {
                row.split(' ')
                    .map(|cell| format!("{cell}.000000000000000000e+00"))
                    .collect::<Vec<_>>()
                    .join(" ")
            }),
        ],
    );
}

#[test]
fn several_grids_read_however_they_are_parted() {
    let (a, b) = (grid(A, "0", ""), grid(B, "0", ""));
    let frame = |puzzle| framed(puzzle, ".", " ", "|", "+---+");
    all_give(
        &[A, B],
        &[
            format!("{a}\n{b}"),
            format!("{a}{b}"),
            format!("Grid 01\n{a}Grid 02\n{b}"),
            format!("2\n{a}\n{b}"),
            format!("1.\n{a}2.\n{b}"),
            format!("{a}=====\n{b}"),
            format!("[Easy]\n{a}[Hard]\n{b}"),
            format!("{a}{B}\n"),
            frame(A) + &frame(B),
            format!(
                "{a}Number of Givens: 27\nDifficulty: Easy\n1. Round: 1 - Mark given (Row: 1 - Column: 3 - Value: 1)\n\n{b}"
            ),
        ],
    );
}

fn position(text: &str) -> Grid {
    Reader::new(text.as_bytes()).next().unwrap().unwrap().grid()
}

#[test]
fn a_saved_game_keeps_givens_and_entries_apart() {
    let state = format!("9{}", &A[1..]);
    let (puzzle, played, colours) = (grid(A, ".", ""), grid(&state, ".", ""), grid(B, ".", ""));
    let only_entries = grid(&format!("9{}", ".".repeat(80)), ".", "");
    for text in [
        format!(
            "[Puzzle]\n{puzzle}[State]\n{played}[Colours]\n{colours}[Pencil_Marks]\n12,34,,5\n[Undo 1]\n{colours}"
        ),
        format!("[Colours]\n{colours}\n[State]\n{played}\n[Puzzle]\n{puzzle}"),
        format!("[Puzzle]\n{puzzle}[State]\n{only_entries}"),
        format!(":0000:x:+{state}:::"),
        format!("+{state}"),
    ] {
        assert_eq!(read(&text), [state.as_str()], "{text}");
        assert_eq!(position(&text).entries(), CellSet::from(Cell::new(0, 0).unwrap()), "{text}");
    }
}

#[test]
fn pencil_marks_read_from_a_grid_a_string_or_a_library_line() {
    let marked = position(&format!(":0000:x:{B}:211 312::"));
    assert_eq!(marked.candidates(Cell::new(0, 0).unwrap()).to_string(), "34");

    let slots = |cell| {
        let digits = marked.digit(cell).map_or(marked.candidates(cell), Into::into).to_string();
        ('1'..='9').map(move |digit| if digits.contains(digit) { digit } else { '.' })
    };
    let framed = Format::Candidates.write(&marked);
    for text in [Cell::all().flat_map(slots).collect(), framed.replace(['|', '+', '-'], ""), framed]
    {
        assert_eq!(position(&text), marked, "{text}");
    }
}

#[test]
fn a_person_typing_is_answered_at_the_ninth_row_and_no_sooner() {
    /// Stands for a keyboard at which nothing more is typed.
    struct Keyboard;
    impl std::io::Read for Keyboard {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            panic!("the reader waited for more")
        }
    }
    let csv = grid(A, "", ",");
    for text in [
        grid(A, ".", ""),
        format!("Title,,,,,,,,\n,,,,,,,,\n{csv}"),
        format!("1,2,3,4,5,6,7,8,9\n{csv}"),
    ] {
        let mut reader = Reader::new(std::io::Read::chain(text.as_bytes(), Keyboard)).interactive();
        assert_eq!(reader.next().unwrap().unwrap().digits().to_string(), A);
    }
}
