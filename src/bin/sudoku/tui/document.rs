//! The file behind the board.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use sudoku::editor::Board;
use sudoku::format::{Format, Puzzle, Reader};
use sudoku::grid::Cell;

use crate::input::Source;
use crate::save::Draft;
use crate::terminal::printable;

const MOST_PUZZLES: usize = 200_000;
/// A file longer than this holds more than one grid, whatever its format.
const ONE_GRID: u64 = 8 << 10;

pub struct Document {
    pub path: PathBuf,
    pub format: Format,
    pub puzzles: Vec<Puzzle>,
    /// Which of them is on the board.
    pub current: usize,
    /// The first of the file's puzzles that could not be read.
    pub fault: Option<String>,
    /// Whether the file holds more than its grid: other puzzles, or text that a save would lose.
    pub holds_more: bool,
}

impl Document {
    pub fn open(path: &Path) -> Result<Self> {
        let name = printable(&path.to_string_lossy());
        // Reading a pipe or a device could wait for ever, with the keyboard unheard.
        ensure!(path.metadata().with_context(|| name.clone())?.is_file(), "{name}: not a file");
        let source = Source::file(path);
        let (mut puzzles, mut fault) = (Vec::new(), None);
        for record in source.open() {
            ensure!(puzzles.len() < MOST_PUZZLES, "{name}: the board opens files of up to 200,000 puzzles");
            match record {
                Ok(puzzle) => puzzles.push(puzzle),
                Err(error) => fault = fault.or_else(|| Some(source.describe(&error))),
            }
        }
        let first = puzzles.first().ok_or_else(|| anyhow!(fault.clone().unwrap_or_default()))?;
        let holds_more = puzzles.len() > 1 || fault.is_some() || has_other_text(path, first)?;
        let format = match first.format() {
            Format::Hodoku => Format::Hodoku,
            read => Format::from_extension(path).unwrap_or(read),
        };
        Ok(Self { path: path.to_owned(), format, puzzles, current: 0, fault, holds_more })
    }

    /// A file yet to be written. Unless its extension says otherwise, it takes the format that loses nothing.
    pub fn new(path: &Path) -> Self {
        let format = Format::from_extension(path).unwrap_or(Format::Hodoku);
        Self { path: path.to_owned(), format, puzzles: Vec::new(), current: 0, fault: None, holds_more: false }
    }

    pub fn name(&self) -> String {
        printable(&self.path.to_string_lossy())
    }

    /// Writes the board, and returns what the format could not keep.
    pub fn save(&self, board: &Board) -> Result<Vec<&'static str>> {
        let grid = board.grid();
        let write = || {
            let mut draft = Draft::new(&self.path)?;
            draft.write_all(self.format.write(&grid).as_bytes())?;
            draft.commit()
        };
        write().with_context(|| format!("cannot write {}", self.name()))?;
        let loses_entries = self.format != Format::Hodoku && !grid.entries().is_empty();
        let loses_marks = match self.format {
            Format::Hodoku => false,
            // There a lone candidate reads back as the cell's digit.
            Format::Candidates => Cell::all().any(|cell| grid.candidates(cell).len() == 1),
            _ => Cell::all().any(|cell| !board.marks(cell).is_empty()),
        };
        let losses = [loses_entries.then_some("entries apart from givens"), loses_marks.then_some("pencil marks")];
        Ok(losses.into_iter().flatten().collect())
    }
}

/// Whether a file says anything that writing its one puzzle back would not: a title, a comment, a solution.
fn has_other_text(path: &Path, puzzle: &Puzzle) -> Result<bool> {
    let mut bytes = Vec::new();
    encoding_rs_io::DecodeReaderBytes::new(File::open(path)?).take(ONE_GRID).read_to_end(&mut bytes)?;
    let meaning = |text: &str| {
        let is_meaningful = |symbol: &char| {
            symbol.is_alphanumeric() && !matches!(symbol, '0' | 'x' | 'X') || matches!(symbol, '[' | '{' | '#')
        };
        let mut symbols: Vec<char> = text.chars().filter(is_meaningful).collect();
        symbols.sort_unstable();
        symbols
    };
    Ok(bytes.len() as u64 == ONE_GRID
        || meaning(&String::from_utf8_lossy(&bytes)) != meaning(&puzzle.format().write(&puzzle.grid())))
}

/// The first puzzle in pasted text.
pub fn pasted(text: &str) -> Result<Puzzle> {
    let record = Reader::new(text.as_bytes()).next().context("nothing was pasted")?;
    record.map_err(|error| anyhow!("{}{error}", error.line().map(|line| format!("line {line}: ")).unwrap_or_default()))
}
