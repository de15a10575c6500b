use predicates::str::contains;

use crate::*;

#[test]
fn an_svg_tells_givens_from_entries() {
    let picture = stdout(&sudoku("show --format svg puzzles/game.hodoku").assert().code(0));
    assert_eq!(
        (picture.matches("font-weight=\"bold\"").count(), picture.matches("#1a56b0").count()),
        (26, 5)
    );
}

#[test]
fn an_svg_holds_one_puzzle() {
    for command in ["show", "hint"] {
        run(&format!("{command} --format svg"), &[HARD, HARD])
            .code(2)
            .stdout("")
            .stderr("sudoku: an SVG holds one puzzle; for several, use --format pdf\n");
    }
}

#[test]
fn a_chain_is_drawn_with_an_arrow_for_each_link() {
    let w_wing =
        ".31.94672.743.2198...7.15434..6.973119.23.486...14.259.16.7..2425841396774..26.15";
    let picture = stdout(&run("hint --technique w-wing --format svg", &[w_wing]).code(0));
    // Two of the five links are weak, and the legend has one more.
    assert_eq!(
        (picture.matches("class=\"arrow\"").count(), picture.matches("dasharray").count()),
        (5, 2 + 1)
    );
    assert!(["r9", "c9", "strong link", "w-wing: "].iter().all(|words| picture.contains(words)));
}

#[test]
fn a_worked_solution_is_one_page_with_a_picture_for_each_part() {
    let folder = tempfile::TempDir::new().unwrap();
    sudoku(&format!("explain {HARD} --title <b>x&y -o walk.html"))
        .current_dir(&folder)
        .assert()
        .code(0)
        .stdout("");
    let page = std::fs::read_to_string(folder.path().join("walk.html")).unwrap();
    let headings: Vec<&str> =
        page.split("<h2>").skip(1).map(|rest| rest.split_once("</h2>").unwrap().0).collect();
    assert_eq!(
        headings,
        [
            "The puzzle",
            "Steps 1 to 5: singles",
            "Step 6: hidden-triple (4.0)",
            "Steps 7 to 56: singles"
        ]
    );
    assert!(
        page.matches("<svg").count() == 4
            && page.contains("<h1>&lt;b&gt;x&amp;y</h1>")
            && !page.contains("src=")
    );
    sudoku(&format!("explain {HARD} {HARD} -o two.html")).current_dir(&folder).assert().code(2);
}

#[test]
fn a_title_stays_text() {
    run("show --format svg --title </text><script>&", &[HARD])
        .stdout(contains("&lt;/text&gt;&lt;script&gt;&amp;"));
    run("show --format pdf --title Łódź)Судоку(Ω\\", &[HARD]).code(0);
    run("show --format pdf --title 数独", &[HARD])
        .code(2)
        .stderr("sudoku: the title has the character '数', which the font cannot show\n");
    run("show --format svg --title \u{1b}", &[HARD]).code(2).stdout("");
}

#[test]
fn a_booklet_has_as_many_pages_as_its_layout_needs() {
    for (flags, pages) in [
        ("", 4),
        ("--per-page 1", 13),
        ("--per-page 2 --paper letter", 7),
        ("--per-page 6 --solutions", 5),
    ] {
        let booklet =
            run(&format!("generate -n 13 --level easy --format pdf {flags}"), &[]).code(0);
        let booklet = String::from_utf8_lossy(&booklet.get_output().stdout);
        assert!(
            booklet.starts_with("%PDF") && booklet.contains(&format!("/Count {pages}\n")),
            "{flags}"
        );
    }
}

#[test]
fn booklet_flags_are_refused_for_text() {
    run("generate --solutions", &[]).code(2).stderr(contains("are for a PDF"));
}

#[test]
fn a_book_has_its_size_and_its_font() {
    let book =
        run("show -f pdf --paper 152.4x228.6mm --gutter 12mm --caption {clues}", &[HARD]).code(0);
    let book = String::from_utf8_lossy(&book.get_output().stdout);
    assert!(book.contains("/MediaBox [0 0 432") && book.contains("/FontFile2"));
    run("show -f pdf --paper 148x210", &[HARD]).code(2).stderr(contains("148x210mm"));
    run("show -f pdf --gutter 12", &[HARD]).code(2).stderr(contains("a bare number is inches"));
}

#[test]
fn a_caption_that_cannot_be_printed_whole_is_refused() {
    let refusal = |name: &str, caption: &str, message: &str| {
        run(
            &format!("show -f pdf --first-number 41 --caption {caption}"),
            &["name,puzzle", &format!("{name},{HARD}")],
        )
        .code(2)
        .stdout("")
        .stderr(format!("sudoku: the caption {message}\n"));
    };
    refusal("a", "{author}", "asks for {author}, and puzzle 41 has no field of that name");
    refusal("数", "{name}", "of puzzle 41 has the character '数', which the font cannot show");
    refusal(&"n".repeat(501), "{name}", "of puzzle 41 is longer than 500 characters");
}

#[cfg(feature = "pictures")]
#[test]
fn what_is_drawn_reads_back_as_a_picture() {
    let read_back = |arguments: &str| {
        let file = run(arguments, &[HARD]).code(0).get_output().stdout.clone();
        stdout(&sudoku("show -f line").write_stdin(file).assert())
    };
    assert_eq!(read_back("show -f png --title Łódź"), text(&[HARD]));
    assert_eq!(
        read_back("show -f pdf --paper a5 --caption {rating} --solutions"),
        text(&[HARD, SOLVED])
    );
}
