//! What is inside an input: text, what gzip packed, a zip's files, sheets or a picture's grids.
//! Each kind is known by its first bytes, and never by a name.

mod workbook;

use std::fs::File;
use std::io::{self, Chain, Cursor, Read, Seek, SeekFrom};

use flate2::read::{DeflateDecoder, MultiGzDecoder};
use zip::{CompressionMethod, ZipArchive};

use super::error::Cause;

/// Enough bytes to tell every kind, and fewer than any puzzle has, so that no answer waits for more.
const HEAD: u64 = 12;
/// How many archives may lie one within another. One that holds itself would never end.
const DEEPEST: usize = 2;

const ZIP: &[u8] = b"PK\x03\x04";

type Boxed = Box<dyn Read + Send + Sync>;
type Peeked<R> = Chain<Cursor<Vec<u8>>, R>;

/// The bytes of one text.
pub enum Bytes<R> {
    Plain(Peeked<R>),
    Gzip(Box<Peeked<MultiGzDecoder<Peeked<R>>>>),
    Inner(Boxed),
}

impl<R: Read> Read for Bytes<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let damaged = |error: io::Error| match error.kind() {
            io::ErrorKind::UnexpectedEof | io::ErrorKind::InvalidInput => io::Error::new(
                error.kind(),
                format!("the archive is cut short or damaged: {error}"),
            ),
            _ => error,
        };
        match self {
            Self::Plain(bytes) => bytes.read(buffer),
            Self::Gzip(bytes) => bytes.read(buffer).map_err(damaged),
            Self::Inner(bytes) => bytes.read(buffer).map_err(damaged),
        }
    }
}

/// A file of an archive, a sheet of a workbook, or a grid of a picture, which has no name.
pub struct Part {
    pub name: String,
    pub content: Result<Content, Cause>,
}

pub enum Content {
    Text(Boxed),
    /// A grid of a picture, which has been read already.
    #[cfg_attr(not(feature = "pictures"), allow(dead_code))]
    Seen(Box<super::AnyPuzzle>),
}

pub type Parts = Box<dyn Iterator<Item = Part> + Send + Sync>;

pub enum Contents<R> {
    Text(Bytes<R>),
    Parts(Parts),
}

/// Looks at the first bytes of an input, and opens it accordingly.
pub fn open<R: Read>(source: R) -> Result<Contents<R>, Cause> {
    open_within(source, 0)
}

fn open_within<R: Read>(mut source: R, depth: usize) -> Result<Contents<R>, Cause> {
    let mut head = Vec::new();
    read_start(&mut source, HEAD, &mut head)?;
    let mut bytes = Cursor::new(head.clone()).chain(source);
    Ok(match head[..] {
        _ if depth > DEEPEST => Contents::Text(Bytes::Plain(bytes)),
        [0x1f, 0x8b, ..] => open_gzip(MultiGzDecoder::new(bytes), depth)?,
        _ if has_parts(&head) => Contents::Parts(parts_of(&mut bytes, &head, depth)?),
        _ => Contents::Text(Bytes::Plain(bytes)),
    })
}

/// Reads the first `count` bytes, and on past any line ends there. A read that stops at a line's end is
/// taken for a writer who awaits an answer, and the lines below would then be parted from those above.
fn read_start(source: &mut impl Read, count: u64, start: &mut Vec<u8>) -> io::Result<()> {
    /// Endless empty lines must not be gathered.
    const MOST_LINE_ENDS: usize = 64;
    source.take(count).read_to_end(start)?;
    for _ in 0..MOST_LINE_ENDS {
        let is_at_a_line_end =
            start.len() as u64 >= count && matches!(start.last(), Some(b'\n' | b'\r'));
        if !is_at_a_line_end || source.take(1).read_to_end(start)? == 0 {
            break;
        }
    }
    Ok(())
}

/// A gzip file's checksum comes at its end. So that a file of ordinary size gives no puzzle that its
/// checksum then disowns, its start is unpacked before any of it is read.
fn open_gzip<R: Read>(
    mut decoder: MultiGzDecoder<Peeked<R>>,
    depth: usize,
) -> Result<Contents<R>, Cause> {
    /// This is fifty thousand puzzles, and takes a hundredth of a second.
    const CHECKED_FIRST: u64 = 4 << 20;
    let mut start = Vec::new();
    let mut ending = None;
    match read_start(&mut decoder, CHECKED_FIRST, &mut start) {
        // What comes before a cut is sound.
        Err(cut) if cut.kind() == io::ErrorKind::UnexpectedEof => ending = Some(cut),
        Err(error) => return Err(damaged(error)),
        Ok(()) => {}
    }

    let head = start[..start.len().min(HEAD as usize)].to_vec();
    match (ending, has_parts(&head)) {
        (Some(cut), true) => Err(damaged(cut)),
        (Some(cut), false) => {
            Ok(Contents::Text(Bytes::Inner(Box::new(Cursor::new(start).chain(Failing(Some(cut)))))))
        }
        (None, true) => {
            Ok(Contents::Parts(parts_of(&mut Cursor::new(start).chain(decoder), &head, depth)?))
        }
        (None, false) => {
            Ok(Contents::Text(Bytes::Gzip(Box::new(Cursor::new(start).chain(decoder)))))
        }
    }
}

/// The end of a stream, which is an error.
struct Failing(Option<io::Error>);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

/// Whether a file that starts with these bytes is a zip archive, a picture or a PDF.
fn has_parts(head: &[u8]) -> bool {
    #[cfg(feature = "pictures")]
    if crate::picture::is_picture(head) {
        return true;
    }
    head.starts_with(ZIP)
}

#[cfg_attr(not(feature = "pictures"), allow(unused_variables))]
fn parts_of(bytes: &mut dyn Read, head: &[u8], depth: usize) -> Result<Parts, Cause> {
    #[cfg(feature = "pictures")]
    if !head.starts_with(ZIP) {
        return grids(bytes);
    }
    // A zip's directory is at its end, so a stream must first be copied to where it can seek.
    let mut file = tempfile::tempfile()?;
    io::copy(bytes, &mut file)?;
    parts(file, depth)
}

/// The grids of a picture or a PDF.
#[cfg(feature = "pictures")]
fn grids(source: impl Read) -> Result<Parts, Cause> {
    /// A scanned book takes some hundreds of megabytes, and the file must be held whole.
    const LARGEST: u64 = 512 << 20;
    let mut file = Vec::new();
    if source.take(LARGEST + 1).read_to_end(&mut file)? as u64 > LARGEST {
        return Err(Cause::OverLimit("the picture or PDF is larger than 512 MiB"));
    }
    Ok(Box::new((1..).zip(crate::picture::read(file)).map(|(number, reading)| {
        let content =
            reading.map(|grid| Content::Seen(Box::new(super::AnyPuzzle::seen(grid, number))));
        Part { name: String::new(), content: content.map_err(Cause::from) }
    })))
}

fn parts(file: File, depth: usize) -> Result<Parts, Cause> {
    let mut archive = ZipArchive::new(file.try_clone()?).map_err(damaged)?;
    if let Some(sheets) = workbook::sheets(&mut archive, &file)? {
        return Ok(Box::new(sheets.into_iter()));
    }

    Ok(Box::new((0..archive.len()).flat_map(move |index| -> Parts {
        let Some((name, content)) = member(&mut archive, &file, index) else {
            return Box::new(std::iter::empty());
        };
        let content = match content.and_then(|bytes| open_within(bytes, depth + 1)) {
            Ok(Contents::Parts(parts)) => return parts,
            Ok(Contents::Text(bytes)) => Ok(Content::Text(Box::new(bytes))),
            Err(cause) => Err(cause),
        };
        Box::new(std::iter::once(Part { name, content }))
    })))
}

/// One file of an archive, unless it is a folder or the hidden file of some desktop.
fn member(
    archive: &mut ZipArchive<File>,
    file: &File,
    index: usize,
) -> Option<(String, Result<Boxed, Cause>)> {
    // A checksum comes after its file, so the file is unpacked once to test it before any of it is read.
    let flaw = archive
        .by_index(index)
        .ok()
        .and_then(|mut entry| io::copy(&mut entry, &mut io::sink()).err());
    let entry = match archive.by_index_raw(index) {
        Ok(entry) => entry,
        Err(error) => {
            return Some((format!("file {}", index + 1), Err(damaged(error))));
        }
    };

    let name = entry.name().map(String::from).unwrap_or_default();
    let is_hidden =
        name.rsplit('/').next().is_some_and(|last| last.starts_with('.') || last == "Thumbs.db");
    let bytes = || -> Result<Boxed, Cause> {
        if let Some(flaw) = flaw {
            return Err(damaged(flaw));
        }
        let mut handle = file.try_clone()?;
        handle.seek(SeekFrom::Start(entry.data_start().unwrap_or_default()))?;
        let stored = handle.take(entry.compressed_size());
        // The zip crate's reader borrows its archive, and this one must outlive the call.
        match entry.compression() {
            _ if entry.encrypted() => {
                Err(Cause::NotText("locked by a password", "unpack it first"))
            }
            CompressionMethod::STORE => Ok(Box::new(stored)),
            CompressionMethod::DEFLATE => Ok(Box::new(DeflateDecoder::new(stored))),
            _ => Err(Cause::NotText("packed by a rare method", "unpack it first")),
        }
    };

    (!entry.is_dir() && !is_hidden).then(|| (name, bytes()))
}

fn damaged(error: impl std::fmt::Display) -> Cause {
    Cause::Damaged(error.to_string())
}
