//! The inputs of a run, read in batches.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use sudoku::format::{ReadError, Reader, Record};

use crate::terminal::printable;

/// One file, stdin, or a puzzle typed as an argument.
pub struct Source {
    kind: Kind,
    /// The name for JSON.
    pub name: String,
    /// The name for people.
    pub label: String,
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
        Self { kind, name: name.to_owned(), label: printable(name) }
    }

    /// The sources that some arguments name; with none, stdin.
    pub fn all(arguments: &[OsString]) -> Vec<Self> {
        if arguments.is_empty() {
            vec![Self::new("-".as_ref())]
        } else {
            arguments.iter().map(|argument| Self::new(argument)).collect()
        }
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

/// The items of some sources, `size` at a time, or fewer where waiting for more might keep someone waiting.
pub struct Batches<'a> {
    waiting: &'a [Source],
    current: Option<Open<'a>>,
    size: usize,
}

struct Open<'a> {
    source: &'a Source,
    reader: Reader<Box<dyn Read + Send + 'a>>,
    may_wait: bool,
}

impl<'a> Batches<'a> {
    pub const fn new(sources: &'a [Source], size: usize) -> Self {
        Self { waiting: sources, current: None, size }
    }
}

impl<'a> Iterator for Batches<'a> {
    type Item = Vec<Item<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut batch = Vec::with_capacity(self.size);
        while batch.len() < self.size {
            let Some(Open { source, reader, may_wait }) = &mut self.current else {
                let Some((source, rest)) = self.waiting.split_first() else { break };
                let may_wait = source.may_wait();
                if may_wait && !batch.is_empty() {
                    break;
                }
                (self.current, self.waiting) = (Some(Open { source, reader: source.open(), may_wait }), rest);
                continue;
            };
            let must_not_wait = *may_wait && !batch.is_empty();
            match if must_not_wait { reader.next_ready() } else { reader.next() } {
                Some(record) => batch.push(Item { source, record }),
                None if must_not_wait => break,
                None => self.current = None,
            }
        }
        (!batch.is_empty()).then_some(batch)
    }
}
