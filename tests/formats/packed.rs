//! gzip, zip and workbooks, and the kinds of file that are refused by name.

use super::conservation::{gzip, zipped};
use super::*;

/// A workbook with one sheet, whose cells are these, from A1 on.
fn xlsx(rows: &[Vec<String>]) -> Vec<u8> {
    let cell = |row: usize, (column, text): (usize, &String)| {
        let name = format!("{}{}", char::from(b'A' + column as u8), row + 1);
        match text.len() {
            0 => String::new(),
            1 | 7 => format!("<c r=\"{name}\"><v>{text}</v></c>"),
            _ => format!("<c r=\"{name}\" t=\"inlineStr\"><is><t>{text}</t></is></c>"),
        }
    };
    let row = |(row, cells): (usize, &Vec<String>)| {
        format!(
            "<row>{}</row>",
            cells.iter().enumerate().map(|own| cell(row, own)).collect::<String>()
        )
    };
    let sheet = format!(
        "<worksheet><sheetData>{}</sheetData></worksheet>",
        rows.iter().enumerate().map(row).collect::<String>()
    );
    let relation = |kind: &str, target: &str| {
        let schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!(
            "<Relationships><Relationship Id=\"r\" Type=\"{schema}/{kind}\" Target=\"{target}\"/></Relationships>"
        )
    };
    zipped(&[
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml").as_bytes()),
        (
            "xl/workbook.xml",
            b"<workbook><sheets><sheet name=\"One\" r:id=\"r\"/></sheets></workbook>",
        ),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/one.xml").as_bytes()),
        ("xl/worksheets/one.xml", sheet.as_bytes()),
    ])
}

fn ods(rows: &[Vec<String>]) -> Vec<u8> {
    let cell = |text: &String| match text.is_empty() {
        true => "<table:table-cell/>".to_owned(),
        false => format!(
            "<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>"
        ),
    };
    let row = |cells: &Vec<String>| {
        format!("<table:table-row>{}</table:table-row>", cells.iter().map(cell).collect::<String>())
    };
    let content = format!(
        "<office:spreadsheet><table:table table:name=\"One\">{}</table:table></office:spreadsheet>",
        rows.iter().map(row).collect::<String>()
    );
    zipped(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", content.as_bytes()),
    ])
}

fn cells(csv: &str) -> Vec<Vec<String>> {
    csv.lines().map(|line| line.split(',').map(String::from).collect()).collect()
}

#[test]
fn a_workbook_holds_a_grid_or_a_table() {
    for workbook in [xlsx, ods] {
        assert_eq!(read(workbook(&cells(&grid(A, "", ",")))), [A]);
        assert_eq!(read(workbook(&cells(&format!("id,puzzle\n1,{A}\n2,{B}")))), [A, B]);
    }
    let rounded = read(xlsx(&cells("id,puzzle\n1,5.3E+80")));
    assert!(rounded[0].starts_with("2:3: in \"One\": a spreadsheet has rounded"), "{rounded:?}");
}

#[test]
fn an_archive_gives_each_file_and_names_the_one_at_fault() {
    let inner = gzip(B.as_bytes());
    let files: [(&str, &[u8]); 5] = [
        ("__MACOSX/._a.csv", b"\0\x05"),
        ("README", b"Some puzzles"),
        ("a.txt", A.as_bytes()),
        ("cut.txt", &A.as_bytes()[..80]),
        ("b.gz", &inner),
    ];
    assert_eq!(
        read(zipped(&files)),
        [A, "1:1: in \"cut.txt\": the puzzle has 80 cells, not 81", B]
    );
    assert_eq!(read([gzip(format!("{A}\n").as_bytes()), inner].concat()), [A, B]);
}

#[test]
fn a_cut_or_altered_archive_never_passes_for_a_whole_one() {
    let text = format!("{A}\n{B}\n").repeat(50);
    for whole in [gzip(text.as_bytes()), zipped(&[("a", text.as_bytes())])] {
        let mut altered = whole.clone();
        altered[70] ^= 1;
        for bytes in [&whole[..whole.len() - 30], &altered] {
            assert!(
                read(bytes).last().unwrap().contains("cut short or damaged"),
                "{:?}",
                read(bytes).last()
            );
        }
    }
}

#[test]
fn other_kinds_are_refused_by_name() {
    let kinds: [(&[u8], &str); 3] =
        [(b"PAR1\x15\0", "Parquet"), (b"\x93NUMPY\x01\0", "NumPy"), (b"\x28\xb5\x2f\xfd", "zstd")];
    for (bytes, name) in kinds {
        assert!(read(bytes)[0].contains(name) && read(zipped(&[("a", bytes)]))[0].contains(name));
    }
}
