//! The unread part of an input, in a buffer that is used again and again.

use std::io::{ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::cursor::{Cursor, Place, Supply};
use crate::format::error::{Cause, ReadError};
use crate::grid::Digits;

/// The most bytes that are held at once, and so the longest line.
const LARGEST: usize = 16 << 20;
const FIRST_CAPACITY: usize = 128 << 10;

pub struct Window<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    /// The bytes from `place.offset` to `end` are unread.
    place: Place,
    end: usize,
    supply: Supply,
    /// What cut the input short, to be reported after the lines before it.
    failure: Option<Cause>,
}

pub struct CleanLine<'a> {
    pub number: u64,
    pub digits: Digits,
    pub text: &'a [u8; 81],
    pub crlf: bool,
}

impl<R: Read> Window<R> {
    pub fn new(source: R) -> Self {
        // UTF-8 passes through with its byte-order mark, so that a table can be written back as it
        // came.
        let source = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source);
        Self {
            source,
            buffer: vec![0; FIRST_CAPACITY],
            place: Place::START,
            end: 0,
            supply: Supply::Flowing,
            failure: None,
        }
    }

    pub fn cursor(&self) -> Cursor<'_> {
        Cursor::resume(&self.buffer[..self.end], self.place, self.supply)
    }

    pub const fn move_to(&mut self, place: Place) {
        self.place = place;
    }

    /// Takes the next line if it is just 81 digits and dots: the fast path for collections.
    #[inline]
    pub fn take_clean_line(&mut self) -> Option<CleanLine<'_>> {
        let (text, rest) = self.buffer[self.place.offset..self.end].split_first_chunk()?;
        let length = match rest {
            [b'\n', ..] => 82,
            [b'\r', b'\n', ..] => 83,
            _ => return None,
        };
        let digits = Digits::from_ascii(text)?;
        self.place =
            Place { offset: self.place.offset + length, line: self.place.line + 1, ..Place::START };
        Some(CleanLine { number: self.place.line - 1, digits, text, crlf: length == 83 })
    }

    /// Reads once, which may block.
    pub fn fill(&mut self) {
        if self.place.offset > 0 {
            self.buffer.copy_within(self.place.offset..self.end, 0);
            self.end -= std::mem::take(&mut self.place.offset);
        }
        if self.end > LARGEST {
            let is_binary = self.buffer[0] == 0;
            return self.fail(if is_binary {
                Cause::NulBytes
            } else {
                Cause::OverLimit("the line is longer than 16 MiB")
            });
        }
        if self.end == self.buffer.len() {
            self.buffer.resize((2 * self.end).min(LARGEST + 1), 0);
        }
        match self.source.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.supply = Supply::Ended,
            Ok(read) => {
                self.end += read;
                self.supply =
                    if self.end == self.buffer.len() { Supply::Flowing } else { Supply::Paused };
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => self.fail(error.into()),
        }
    }

    /// Ends the input at its last whole line.
    fn fail(&mut self, cause: Cause) {
        self.end = memchr::memrchr2(b'\n', b'\r', &self.buffer[..self.end])
            .map_or(0, |line_end| line_end + 1);
        (self.supply, self.failure) = (Supply::Ended, Some(cause));
    }

    pub fn take_failure(&mut self) -> Option<ReadError> {
        self.failure.take().map(|cause| match cause {
            Cause::Io(_) => cause.anywhere(),
            _ => cause.on_line(self.place.line),
        })
    }
}
