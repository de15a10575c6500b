//! The inputs of a run.

pub mod batch;
mod files;
pub mod pairs;

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow, bail};
pub use files::{Content, Files};
use sudoku::format::{AnyPuzzle, Keep, Puzzle, ReadError, Reader, Record};

use crate::args::{Confirming, Reading};
use crate::terminal::printable;

/// One file, stdin, or a puzzle typed as an argument.
pub struct Source {
    kind: Kind,
    /// The name for JSON.
    pub name: String,
    /// The name for people.
    pub label: String,
    pub reading: Reading,
    pub keep: Keep,
    held: Arc<OnceLock<Content>>,
}

enum Kind {
    Stdin,
    File(PathBuf),
    Argument(String),
    /// A nameless file that holds what a stream gave.
    Copy(File),
}

impl Source {
    fn new(argument: &OsStr) -> Self {
        let text = argument.to_string_lossy();
        if argument == "-" {
            Self::named(Kind::Stdin, "<stdin>")
        } else if Path::new(argument).symlink_metadata().is_err() && looks_like_a_puzzle(&text) {
            Self::named(Kind::Argument(text.into_owned()), "<argument>")
        } else {
            Self::file(argument.as_ref())
        }
    }

    /// Where a run's puzzles come from when they are made, and not read.
    pub fn maker(name: &str) -> Self {
        Self::named(Kind::Argument(String::new()), name)
    }

    /// A file that the board opens. The board has its own rule for what it may save over.
    #[cfg(feature = "edit")]
    pub fn for_the_board(path: &Path) -> Self {
        Self::file(path)
    }

    fn file(path: &Path) -> Self {
        Self::named(Kind::File(path.to_owned()), &path.to_string_lossy())
    }

    fn named(kind: Kind, name: &str) -> Self {
        let (reading, keep) = (Reading::default(), Keep::Puzzle);
        Self {
            kind,
            name: name.to_owned(),
            label: printable(name),
            reading,
            keep,
            held: Arc::default(),
        }
    }

    pub fn read_with(self, reading: Reading, keep: Keep) -> Self {
        Self { reading, keep, ..self }
    }

    /// For a file that goes with the inputs, which may or may not have their `--column`.
    pub fn beside(self, inputs: &Reading, keep: Keep) -> Self {
        let shared = Reading {
            as_read: inputs.as_read,
            size: inputs.size.clone(),
            rules: inputs.rules.clone(),
            ..Reading::default()
        };
        let with_column =
            self.read_with(Reading { column: inputs.column.clone(), ..shared.clone() }, keep);
        let has_it = inputs.column.is_none()
            || with_column.may_wait()
            || with_column.open().next().is_some_and(|first| first.is_ok());
        if has_it { with_column } else { with_column.read_with(shared, keep) }
    }

    /// Copies a stream to a nameless file, so that it can be read more than once.
    pub fn rereadable(mut self) -> io::Result<Self> {
        if self.may_wait() {
            let mut copy = tempfile::tempfile()?;
            io::copy(&mut self.bytes(), &mut copy)?;
            self.kind = Kind::Copy(copy);
        }
        Ok(self)
    }

    /// Its one puzzle, where no more is wanted.
    pub fn only_puzzle(&self) -> Result<AnyPuzzle> {
        let puzzles: Result<Vec<_>, _> =
            self.open().take(2).map(|record| self.confirm(record)).collect();
        match <[AnyPuzzle; 1]>::try_from(puzzles.map_err(|error| anyhow!(self.describe(&error)))?) {
            Ok([puzzle]) => Ok(puzzle),
            Err(_) => bail!("{}: one puzzle is wanted here, but this holds several", self.label),
        }
    }

    /// Takes note of what it has proved to hold, now that it has been read to its end.
    pub fn record_held(&self, content: Content) {
        self.held.get_or_init(|| content);
    }

    /// The file's name, if it is a file.
    #[cfg(feature = "edit")]
    pub fn path(&self) -> Option<&Path> {
        if let Kind::File(path) = &self.kind { Some(path) } else { None }
    }

    /// Whether a person will be typing into it.
    pub fn is_keyboard(&self) -> bool {
        matches!(self.kind, Kind::Stdin) && io::stdin().is_terminal()
    }

    /// Whether a read may wait on whoever writes it, so that what has been read should be answered
    /// first.
    pub fn may_wait(&self) -> bool {
        match &self.kind {
            Kind::Stdin => true,
            Kind::File(path) => std::fs::metadata(path).is_ok_and(|file| !file.is_file()),
            Kind::Argument(_) | Kind::Copy(_) => false,
        }
    }

    pub fn bytes(&self) -> Box<dyn Read + Send + '_> {
        let file = match &self.kind {
            Kind::Stdin => return Box::new(io::stdin()),
            Kind::Argument(text) => return Box::new(text.as_bytes()),
            Kind::File(path) => File::open(path),
            Kind::Copy(file) => file.try_clone().and_then(|mut file| file.rewind().map(|()| file)),
        };
        match file {
            Ok(file) => Box::new(file),
            Err(error) => Box::new(Unreadable(Some(error))),
        }
    }

    /// Settles the doubts of a record that [`open`](Self::open) gave. This may take a search.
    pub fn confirm(&self, record: Record) -> Record {
        let mut puzzle = record?;
        if self.reading.is_classic_only {
            puzzle = Puzzle::try_from(puzzle)?.into();
        }
        match (puzzle, self.reading.confirming) {
            (puzzle, _) if self.reading.as_read => Ok(puzzle),
            (puzzle, Confirming::Strictly(timeout)) => puzzle.confirm(timeout),
            (mut puzzle, Confirming::IfQuick) => {
                puzzle.confirm_if_quick();
                Ok(puzzle)
            }
        }
    }

    pub fn open(&self) -> Reader<Box<dyn Read + Send + '_>, AnyPuzzle> {
        let mut reader =
            Reader::new(self.bytes()).with_variants().keeping(self.keep).leaving_doubts();
        if self.reading.as_read {
            reader = reader.as_read();
        }
        if let Some(column) = &self.reading.solution_column {
            reader = reader.with_solution_column(column);
        }

        if let Some(size) = &self.reading.size {
            reader = reader.of_size(size.clone());
        }
        reader = self.reading.rules.iter().copied().fold(reader, Reader::with_rule);
        if self.reading.by_line {
            reader = reader.by_line();
        }
        if self.reading.of_answers {
            reader = reader.of_answers();
        }
        if let Some(dialect) = self.reading.from {
            reader = reader.in_dialect(dialect);
        }
        if let Some(column) = &self.reading.column {
            reader = reader.with_column(column);
        }
        if self.reading.skipped {
            reader = reader.listing_skipped();
        }
        if !self.is_keyboard() {
            return reader;
        }
        let _ = writeln!(io::stderr(), "Paste a grid, then press Enter. Ctrl-D ends the input.");
        reader.interactive()
    }

    /// `FILE:LINE:COLUMN: cause`, as much of it as applies.
    pub fn describe(&self, error: &ReadError) -> String {
        let line = error.line().map(|line| format!(":{line}")).unwrap_or_default();
        let column = error.column().map(|column| format!(":{column}")).unwrap_or_default();
        format!("{}{line}{column}: {error}", self.label)
    }
}

/// Whether an argument that names no file was meant as a puzzle, even a faulty one.
fn looks_like_a_puzzle(text: &str) -> bool {
    let cells = text.matches(|symbol: char| symbol.is_ascii_digit() || symbol == '.').count();
    cells >= 40 && 4 * cells >= 3 * text.len()
        || text.starts_with("http") && text.contains("://")
        || text.len() >= 12
            && Reader::new(text.as_bytes())
                .with_variants()
                .leaving_doubts()
                .any(|record| record.is_ok())
}

/// A file that could not be opened, which fails when read as any other input might.
struct Unreadable(Option<io::Error>);

impl Read for Unreadable {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}
