//! Records with hostile fields, in each format, encoding and pace: the same records come back, one
//! for one.

use std::io::{Read, Write};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::json;
use sudoku::format::Keep;

use super::*;

/// A puzzle, and the notes that stand before and after it.
type Row = (String, String, String);

fn note() -> impl Strategy<Value = String> {
    let marks = [
        "",
        "# I give up",
        "// no",
        "% of",
        "#",
        "```",
        "[Puzzle]",
        "a \"b\", c;\td|e",
        "é\u{1f600}",
    ];
    let hostile = [
        "two\nlines".to_owned(),
        "ends\r\n".to_owned(),
        "\n\n{\"puzzle\": 1}\n".to_owned(),
        format!("see\n7,{B},x\n7;{B};x\n7\t{B}\tx\nabove"),
        format!("<!-- {B} --> ]]> &amp;"),
        grid(B, "0", " "),
        B.to_owned(),
        A_SOLVED.to_owned(),
    ];
    let short: Vec<String> = marks.map(String::from).into_iter().chain(hostile).collect();
    prop_oneof![60 => select(short), 1 => Just("Let me think. ".repeat(25_000))]
}

fn records() -> impl Strategy<Value = Vec<Row>> {
    let puzzle = select(vec![A.to_owned(), B.to_owned(), without_row(4)]);
    vec((note(), puzzle, note()), 1..5)
}

fn table(records: &[Row], delimiter: char, line_end: &str) -> String {
    let field = |text: &str| match text.contains([delimiter, '"', '\n', '\r']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text.to_owned(),
    };
    let header = ("be\nfore".to_owned(), "puzzle".to_owned(), "after".to_owned());
    let row =
        |(a, b, c): &Row| format!("{}{delimiter}{b}{delimiter}{}{line_end}", field(a), field(c));
    [header].iter().chain(records).map(row).collect()
}

fn written(records: &[Row], format: usize) -> String {
    let flat = |(a, b, c): &Row| json!({"be\nfore": a, "puzzle": b, "after": c});
    let nested = |(a, b, c): &Row| json!({"be\nfore": a, "data": {"quiz": b}, "after": c});
    let objects: Vec<_> = records.iter().map(flat).collect();
    match format {
        0 => table(records, ',', "\n"),
        1 => table(records, ';', "\r\n"),
        2 => table(records, '\t', "\n"),
        3 => objects.iter().map(|object| format!("{object}\n")).collect(),
        4 => records.iter().map(|record| format!("{}\r\n", nested(record))).collect(),
        5 => json!(objects).to_string(),
        6 => format!("{:#}", json!(objects)),
        _ => format!("{:#}", json!({"by": "us", "puzzles": objects})),
    }
}

fn encoded(text: &str, encoding: usize) -> Vec<u8> {
    let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    match encoding {
        0 => text.into(),
        1 => format!("\u{feff}{text}").into(),
        2 => units().flat_map(u16::to_le_bytes).collect(),
        3 => units().flat_map(u16::to_be_bytes).collect(),
        4 => gzip(text.as_bytes()),
        _ => zipped(&[("data", text.as_bytes())]),
    }
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Gives out its bytes in pieces of these sizes, round and round.
struct Pieces<'a>(&'a [u8], std::iter::Cycle<std::vec::IntoIter<usize>>);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        // A long note in tiny pieces would only make the test slow.
        let size = self.1.next().unwrap() + self.0.len() / 50;
        let size = buffer.len().min(size);
        self.0.read(&mut buffer[..size])
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 600, failure_persistence: None, max_shrink_iters: 200, ..ProptestConfig::default() })]

    #[test]
    fn every_record_comes_back_once(records in records(), format in 0..8_usize, encoding in 0..6_usize, sizes in vec(1..200_usize, 1..4)) {
        let bytes = encoded(&written(&records, format), encoding);
        let reader = Reader::new(Pieces(&bytes, sizes.into_iter().cycle())).keeping(Keep::Text);
        let as_row = |record: Result<sudoku::format::Puzzle, sudoku::format::ReadError>| {
            let puzzle = record.map_err(|error| error.to_string())?;
            let field = |name| puzzle.original()?.field(name).map(String::from);
            let notes = field("be\nfore").zip(field("after")).ok_or("a field is lost")?;
            Ok((notes.0, puzzle.digits().to_string(), notes.1))
        };
        prop_assert_eq!(reader.map(as_row).collect::<Result<Vec<Row>, String>>(), Ok(records));
    }
}
