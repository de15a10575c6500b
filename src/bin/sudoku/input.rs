//! The inputs of a run, read in batches.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use same_file::Handle;
use sudoku::format::{Keep, ReadError, Reader, Record};

use crate::args::Reading;
use crate::terminal::printable;

/// One file, stdin, or a puzzle typed as an argument.
pub struct Source {
    kind: Kind,
    /// The name for JSON.
    pub name: String,
    /// The name for people.
    pub label: String,
    reading: Reading,
    keep: Keep,
    held: OnceLock<Content>,
}

/// What an input holds, or an output keeps, beyond the digits of its puzzles.
#[derive(Clone, Copy, Default)]
pub struct Content {
    /// Entries apart from givens, and pencil marks.
    pub positions: bool,
    /// Fields, solutions and notes beside a puzzle.
    pub notes: bool,
    /// Titles and comments.
    pub other_lines: bool,
}

impl Content {
    pub const fn exceeds(self, other: Self) -> bool {
        self.positions && !other.positions || self.notes && !other.notes || self.other_lines && !other.other_lines
    }
}

enum Kind {
    Stdin,
    File(PathBuf),
    Argument(String),
}

impl Source {
    pub fn new(argument: &OsStr) -> Self {
        let text = argument.to_string_lossy();
        if argument == "-" {
            Self::named(Kind::Stdin, "<stdin>")
        } else if Path::new(argument).symlink_metadata().is_err() && looks_like_a_puzzle(&text) {
            Self::named(Kind::Argument(text.into_owned()), "<argument>")
        } else {
            Self::file(argument.as_ref())
        }
    }

    pub fn file(path: &Path) -> Self {
        Self::named(Kind::File(path.to_owned()), &path.to_string_lossy())
    }

    fn named(kind: Kind, name: &str) -> Self {
        let (reading, keep) = (Reading::default(), Keep::Puzzle);
        Self { kind, name: name.to_owned(), label: printable(name), reading, keep, held: OnceLock::new() }
    }

    pub fn read_with(self, reading: Reading, keep: Keep) -> Self {
        Self { reading, keep, ..self }
    }

    /// Whether this reads from that file.
    pub fn is(&self, file: &Handle) -> bool {
        let own = match &self.kind {
            Kind::Stdin => Handle::stdin(),
            // To open a named pipe would be to wait for its writer.
            Kind::File(path) if path.is_file() => Handle::from_path(path),
            Kind::File(_) | Kind::Argument(_) => return false,
        };
        own.is_ok_and(|own| own == *file)
    }

    /// What it has proved to hold. One that was not read to its end may hold anything.
    pub fn held(&self) -> Content {
        self.held.get().copied().unwrap_or(Content { positions: true, notes: true, other_lines: true })
    }

    /// Whether a person will be typing into it.
    pub fn is_keyboard(&self) -> bool {
        matches!(self.kind, Kind::Stdin) && io::stdin().is_terminal()
    }

    /// Whether a read may wait on whoever writes it, so that what has been read should be answered first.
    fn may_wait(&self) -> bool {
        match &self.kind {
            Kind::Stdin => true,
            Kind::File(path) => std::fs::metadata(path).is_ok_and(|file| !file.is_file()),
            Kind::Argument(_) => false,
        }
    }

    pub fn open(&self) -> Reader<Box<dyn Read + Send + '_>> {
        let reader: Reader<Box<dyn Read + Send>> = Reader::new(match &self.kind {
            Kind::Stdin => Box::new(io::stdin()),
            Kind::Argument(text) => Box::new(text.as_bytes()),
            Kind::File(path) => match File::open(path) {
                Ok(file) => Box::new(file),
                Err(error) => Box::new(Unreadable(Some(error))),
            },
        });
        let mut reader = reader.keeping(self.keep);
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
        || text.len() >= 81 && Reader::new(text.as_bytes()).any(|record| record.is_ok())
}

/// A file that could not be opened, which fails when read as any other input might.
struct Unreadable(Option<io::Error>);

impl Read for Unreadable {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

/// A puzzle, or the failure to read one, and where it came from.
pub struct Item<'a> {
    pub source: &'a Source,
    pub record: Record,
}

/// Some items, and what the reader has to say beside them.
#[derive(Default)]
pub struct Batch<'a> {
    /// How many items came before these.
    pub start: u64,
    pub items: Vec<Item<'a>>,
    pub remarks: Vec<String>,
}

/// The items of some sources, `size` at a time, or fewer where waiting for more might keep someone waiting.
pub struct Batches<'a> {
    waiting: &'a [Source],
    current: Option<Open<'a>>,
    size: usize,
    taken: u64,
}

struct Open<'a> {
    source: &'a Source,
    reader: Reader<Box<dyn Read + Send + 'a>>,
    may_wait: bool,
    has_positions: bool,
    has_warned: bool,
}

impl<'a> Batches<'a> {
    pub const fn resize(&mut self, size: usize) {
        self.size = size;
    }

    pub const fn new(sources: &'a [Source], size: usize) -> Self {
        Self { waiting: sources, current: None, size, taken: 0 }
    }
}

impl<'a> Iterator for Batches<'a> {
    type Item = Batch<'a>;

    fn next(&mut self) -> Option<Batch<'a>> {
        let mut batch = Batch { start: self.taken, items: Vec::with_capacity(self.size), remarks: Vec::new() };
        while batch.items.len() < self.size {
            if let Some(open) = &mut self.current {
                if open.fill(&mut batch, self.size) {
                    break;
                }
                self.current = None;
            } else {
                let Some((source, rest)) = self.waiting.split_first() else { break };
                let may_wait = source.may_wait();
                if may_wait && !batch.items.is_empty() {
                    break;
                }
                let open = Open { source, reader: source.open(), may_wait, has_positions: false, has_warned: false };
                (self.current, self.waiting) = (Some(open), rest);
            }
        }
        self.taken += batch.items.len() as u64;
        (!batch.items.is_empty() || !batch.remarks.is_empty()).then_some(batch)
    }
}

impl<'a> Open<'a> {
    /// Adds items until the batch has `size` or must not wait, and returns whether there may be more.
    fn fill(&mut self, batch: &mut Batch<'a>, size: usize) -> bool {
        let (source, mut has_more) = (self.source, true);
        while batch.items.len() < size {
            let must_not_wait = self.may_wait && !batch.items.is_empty();
            let Some(record) = (if must_not_wait { self.reader.next_ready() } else { self.reader.next() }) else {
                has_more = must_not_wait;
                break;
            };
            self.has_positions |= record.as_ref().is_ok_and(|puzzle| puzzle.givens().is_some() || puzzle.has_marks());
            batch.items.push(Item { source, record });
        }
        for skipped in self.reader.take_skipped() {
            batch.remarks.push(format!("{}:{}: skipped: {}", source.label, skipped.line, printable(&skipped.text)));
        }
        if let Some(rule) = self.reader.variant_rule().filter(|_| !self.has_warned) {
            self.has_warned = true;
            batch
                .remarks
                .push(format!("{}: warning: this names {rule}, but only the classic rules were used", source.label));
        }
        if !has_more {
            let (notes, other_lines) = (self.reader.has_notes(), self.reader.has_skipped());
            source.held.get_or_init(|| Content { positions: self.has_positions, notes, other_lines });
        }
        has_more
    }
}
