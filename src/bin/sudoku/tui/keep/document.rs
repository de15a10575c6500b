//! The file behind the board.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use sudoku::editor::Board;
use sudoku::format::{AnyPuzzle, Format, Keep, Reader, Record};
use xxhash_rust::xxh3::xxh3_64;

use crate::args::Reading;
use crate::input::Source;
use crate::output::save::Draft;
use crate::terminal::printable;
use crate::tui::app::PATIENCE;

const MOST_PUZZLES: usize = 200_000;

#[derive(Clone)]
pub struct Document {
    pub path: PathBuf,
    pub format: Format,
    pub puzzles: Vec<AnyPuzzle>,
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
    pub fn open(path: &Path, reading: &Reading) -> Result<Self> {
        let name = printable(&path.to_string_lossy());
        // Reading a pipe or a device could wait for ever, with the keyboard unheard.
        ensure!(path.metadata().with_context(|| name.clone())?.is_file(), "{name}: not a file");
        let source = Source::for_the_board(path).read_with(reading.clone(), Keep::Puzzle);
        let (mut puzzles, mut fault) = (Vec::new(), None);
        let mut reader = source.open();
        for record in reader.by_ref() {
            ensure!(
                puzzles.len() < MOST_PUZZLES,
                "{name}: the board opens files of up to 200,000 puzzles"
            );
            match playable(record) {
                Ok(puzzle) => puzzles.push(puzzle),
                Err(error) => fault = fault.or_else(|| Some(source.describe(&error))),
            }
        }
        let first = puzzles.first().ok_or_else(|| anyhow!(fault.clone().unwrap_or_default()))?;
        // The board keeps all that the typed format says, but for its comments.
        let is_typed = first.format() == Format::Variant
            && fs::read(path).is_ok_and(|text| {
                text.trim_ascii_start().starts_with(b"[") && !text.contains(&b'#')
            });
        let holds_more = puzzles.len() > 1
            || fault.is_some()
            || reader.has_skipped()
            || reader.has_notes() && !is_typed;
        let format = match first.format() {
            whole @ (Format::Hodoku | Format::Variant) => whole,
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
        let format = Format::from_extension(path).unwrap_or(Format::Variant);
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

    /// What a board has that would not be read back from this file.
    pub fn would_lose(&self, board: &Board) -> Vec<&'static str> {
        if self.format == Format::Variant {
            return Vec::new();
        }
        let text = self.format.write_any(&board.puzzle()).unwrap_or_default();
        let reader = Reader::new(text.as_bytes()).with_variants().as_read();
        let copy = reader.of_size(board.position().grid_size()).next().and_then(Result::ok);
        board.lost_in(&copy.as_ref().map(Board::from).unwrap_or_default())
    }

    /// A name beside this one that no file has, and whose format loses nothing.
    pub fn name_for_everything(&self) -> PathBuf {
        let mut path = self.path.with_extension("variant");
        let mut number = 1;
        while path.symlink_metadata().is_ok() {
            number += 1;
            path = self.path.with_extension(format!("{number}.variant"));
        }
        path
    }

    pub fn save(&mut self, board: &Board) -> Result<()> {
        let text = self.format.write_any(&board.puzzle())?;
        let write = || {
            let mut draft = Draft::new(&self.path)?;
            draft.write_all(text.as_bytes())?;
            draft.commit()
        };
        write().with_context(|| format!("cannot write {}", self.name()))?;
        self.stamp = stamp(&self.path);
        Ok(())
    }
}

/// The puzzle, unless it may lack a rule. It keeps what was not read, so that a save does too. A picture's
/// doubtful cells are marked on the board, where they can be put right.
fn playable(record: Record) -> Record {
    let puzzle = record?;
    if puzzle.sighting().is_none() && puzzle.is_in_doubt() {
        puzzle.clone().confirm(PATIENCE)?;
    }
    Ok(puzzle)
}

/// The first puzzle of an input, and whether there are more.
pub fn first_of(source: &Source) -> Result<Option<(AnyPuzzle, bool)>> {
    let mut records = source.open();
    let Some(first) = records.next() else { return Ok(None) };
    let first = playable(first).map_err(|error| anyhow!(source.describe(&error)))?;
    Ok(Some((first, records.next().is_some())))
}

/// The first puzzle in pasted text.
pub fn pasted(text: &str) -> Result<AnyPuzzle> {
    let record = Reader::new(text.as_bytes())
        .with_variants()
        .leaving_doubts()
        .next()
        .context("nothing was pasted")?;
    playable(record).map_err(|error| {
        anyhow!("{}{error}", error.line().map(|line| format!("line {line}: ")).unwrap_or_default())
    })
}
