//! The file behind the board.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use sudoku::editor::Board;
use sudoku::format::{Format, Puzzle, Reader};
use sudoku::grid::Cell;
use xxhash_rust::xxh3::xxh3_64;

use crate::input::Source;
use crate::output::save::Draft;
use crate::terminal::printable;

const MOST_PUZZLES: usize = 200_000;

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
    /// A hash of the file as it was last read or written, or none if there was no file.
    stamp: Option<u64>,
}

fn stamp(path: &Path) -> Option<u64> {
    path.is_file()
        .then(|| fs::read(path).ok())
        .flatten()
        .filter(|bytes| !bytes.is_empty())
        .map(|bytes| xxh3_64(&bytes))
}

impl Document {
    pub fn open(path: &Path) -> Result<Self> {
        let name = printable(&path.to_string_lossy());
        // Reading a pipe or a device could wait for ever, with the keyboard unheard.
        ensure!(path.metadata().with_context(|| name.clone())?.is_file(), "{name}: not a file");
        let source = Source::for_the_board(path);
        let (mut puzzles, mut fault) = (Vec::new(), None);
        let mut reader = source.open();
        for record in reader.by_ref() {
            ensure!(
                puzzles.len() < MOST_PUZZLES,
                "{name}: the board opens files of up to 200,000 puzzles"
            );
            match record {
                Ok(puzzle) => puzzles.push(playable(puzzle).with_context(|| name.clone())?),
                Err(error) => fault = fault.or_else(|| Some(source.describe(&error))),
            }
        }
        let first = puzzles.first().ok_or_else(|| anyhow!(fault.clone().unwrap_or_default()))?;
        let holds_more =
            puzzles.len() > 1 || fault.is_some() || reader.has_skipped() || reader.has_notes();
        let format = match first.format() {
            Format::Hodoku => Format::Hodoku,
            read => Format::from_extension(path).unwrap_or(read),
        };
        Ok(Self {
            path: path.to_owned(),
            format,
            puzzles,
            current: 0,
            fault,
            holds_more,
            stamp: stamp(path),
        })
    }

    /// A file yet to be written. Unless its extension says otherwise, it takes the format that
    /// loses nothing.
    pub fn new(path: &Path) -> Self {
        let format = Format::from_extension(path).unwrap_or(Format::Hodoku);
        Self {
            path: path.to_owned(),
            format,
            puzzles: Vec::new(),
            current: 0,
            fault: None,
            holds_more: false,
            stamp: stamp(path),
        }
    }

    pub fn name(&self) -> String {
        printable(&self.path.to_string_lossy())
    }

    /// Forgets what the file held, so that a save over it asks first.
    pub fn doubted(self) -> Self {
        Self { stamp: None, ..self }
    }

    /// Whether a save would replace something that this window has not seen.
    pub fn has_changed_on_disk(&self) -> bool {
        stamp(&self.path).is_some_and(|now| Some(now) != self.stamp)
    }

    /// Writes the board, and returns what the format could not keep.
    pub fn save(&mut self, board: &Board) -> Result<Vec<&'static str>> {
        let grid = board.grid();
        let write = || {
            let mut draft = Draft::new(&self.path)?;
            draft.write_all(self.format.write(&grid).as_bytes())?;
            draft.commit()
        };
        write().with_context(|| format!("cannot write {}", self.name()))?;
        self.stamp = stamp(&self.path);
        let loses_entries = self.format != Format::Hodoku && !grid.entries().is_empty();
        let loses_marks = match self.format {
            Format::Hodoku => false,
            // There a lone candidate reads back as the cell's digit.
            Format::Candidates => Cell::all().any(|cell| grid.candidates(cell).len() == 1),
            _ => Cell::all().any(|cell| !board.marks(cell).is_empty()),
        };
        let losses = [
            loses_entries.then_some("entries apart from givens"),
            loses_marks.then_some("pencil marks"),
        ];
        Ok(losses.into_iter().flatten().collect())
    }
}

/// The puzzle, if it is a classic one. A variant is refused with a link that plays it in a browser.
fn playable(puzzle: Puzzle) -> Result<Puzzle> {
    let Some(variant) = puzzle.variant() else { return Ok(puzzle) };
    let advice = match Format::Link.write_variant(variant) {
        Ok(link) => format!("open this one in a browser:\n{}", link.trim_end()),
        Err(_) => "print this one with `sudoku show -o puzzle.pdf`".to_owned(),
    };
    Err(anyhow!("the board plays only classic puzzles; {advice}"))
}

/// The first puzzle of an input, and whether there are more.
pub fn first_of(source: &Source) -> Result<Option<(Puzzle, bool)>> {
    let mut records = source.open();
    let Some(first) = records.next() else { return Ok(None) };
    let first = playable(first.map_err(|error| anyhow!(source.describe(&error)))?)?;
    Ok(Some((first, records.next().is_some())))
}

/// The first puzzle in pasted text.
pub fn pasted(text: &str) -> Result<Puzzle> {
    let record = Reader::new(text.as_bytes()).next().context("nothing was pasted")?;
    record.map_err(|error| {
        anyhow!("{}{error}", error.line().map(|line| format!("line {line}: ")).unwrap_or_default())
    })
}
