//! Bytes to lines, in a buffer that is used again and again.

use std::io::{ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytes;

use super::error::Cause;
use crate::grid::Digits;

/// The most bytes in a line, or in a JSON value.
pub const LONGEST: usize = 16 << 20;
const FIRST_CAPACITY: usize = 128 << 10;

/// How files start that people mistake for something we could read.
const SIGNATURES: [(&[u8], &str); 9] = [
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"GIF8", "a picture"),
    (b"RIFF", "a picture"),
    (b"<svg", "a picture"),
    (b"%PDF", "a PDF"),
    (b"PK\x03\x04", "a workbook or a zip archive"),
    (b"\xd0\xcf\x11\xe0", "a workbook or an Office document"),
    (b"\x1f\x8b", "a gzip archive"),
];

pub struct Lines<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    /// The bytes from `start` to `end` are unread, and those before `searched` hold no line end.
    start: usize,
    searched: usize,
    end: usize,
    /// Whether the last line ended with CR, so that an LF next belongs to it.
    after_return: bool,
    exhausted: bool,
    /// The number of the last line taken.
    pub number: u64,
}

pub enum Next<'a> {
    Line(&'a [u8]),
    /// No whole line is in the buffer: call `fill`.
    Pending,
    End,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        let (source, buffer) = (DecodeReaderBytes::new(source), vec![0; FIRST_CAPACITY]);
        Self { source, buffer, start: 0, searched: 0, end: 0, after_return: false, exhausted: false, number: 0 }
    }

    /// Takes the next line if it is just 81 digits and dots: the fast path for collections.
    #[inline]
    pub fn take_clean(&mut self) -> Option<Digits> {
        self.finish_line_end();
        let (text, [b'\n' | b'\r', ..]) = self.buffer[self.start..self.end].split_first_chunk()? else { return None };
        let digits = Digits::from_ascii(text)?;
        self.advance(self.start + 81);
        Some(digits)
    }

    pub fn take(&mut self) -> Next<'_> {
        self.finish_line_end();
        let (start, from) = (self.start, self.searched.max(self.start));
        let stop = match memchr::memchr2(b'\n', b'\r', &self.buffer[from..self.end]) {
            Some(offset) => from + offset,
            None if self.exhausted && start == self.end => return Next::End,
            None if self.exhausted => self.end,
            None => {
                self.searched = self.end;
                return Next::Pending;
            }
        };
        self.advance(stop);
        Next::Line(&self.buffer[start..stop])
    }

    /// Reads once, which may block. After an error there are no more lines.
    pub fn fill(&mut self) -> Result<(), Cause> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.searched, self.end, self.start) =
                (self.searched.saturating_sub(self.start), self.end - self.start, 0);
        }
        if self.end > LONGEST {
            let cause =
                if self.buffer[0] == 0 { Cause::NulBytes } else { Cause::OverLimit("the line is longer than 16 MiB") };
            return Err(cause);
        }
        if self.end == self.buffer.len() {
            self.buffer.resize((2 * self.end).min(LONGEST + 1), 0);
        }
        match self.source.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.exhausted = true,
            Ok(read) => self.end += read,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    #[inline]
    fn advance(&mut self, stop: usize) {
        self.after_return = stop < self.end && self.buffer[stop] == b'\r';
        self.start = (stop + 1).min(self.end);
        self.number += 1;
    }

    #[inline]
    fn finish_line_end(&mut self) {
        if self.after_return && self.start < self.end {
            self.start += usize::from(self.buffer[self.start] == b'\n');
            self.after_return = false;
        }
    }
}

/// Why an input with this first line is not worth reading.
pub fn not_text(first_line: &[u8]) -> Option<Cause> {
    let kind = SIGNATURES.iter().find(|(signature, _)| first_line.starts_with(signature));
    kind.map(|&(_, kind)| Cause::NotText(kind)).or(first_line.contains(&0).then_some(Cause::NulBytes))
}
