//! The unread part of an input, in a buffer that is used again and again.

use std::io::{ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::cursor::{Cursor, Place};
use super::pattern::{LinePattern, Match};
use crate::format::error::{Cause, ReadError};

/// The most bytes that are held at once, and so the longest line.
pub const LARGEST: usize = 16 << 20;
const FIRST_CAPACITY: usize = 128 << 10;

pub struct Window<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    /// The bytes from `place.offset` to `end` are unread.
    place: Place,
    end: usize,
    has_ended: bool,
    /// What cut the input short, to be reported after the lines before it.
    failure: Option<Cause>,
}

impl<R: Read> Window<R> {
    pub fn new(source: R) -> Self {
        // UTF-8 passes through with its byte-order mark, so that a table can be written back as it
        // came.
        let source = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source);
        Self {
            source,
            buffer: Vec::new(),
            place: Place::START,
            end: 0,
            has_ended: false,
            failure: None,
        }
    }

    pub fn cursor(&self) -> Cursor<'_> {
        Cursor::resume(&self.buffer[..self.end], self.place, self.has_ended)
            .cut(self.end == self.buffer.len())
    }

    pub const fn move_to(&mut self, place: Place) {
        self.place = place;
    }

    /// Takes the next line, with its number, if it has a pattern.
    #[inline(always)]
    pub fn take_line(&mut self, pattern: &LinePattern) -> Option<(u64, Match<'_>)> {
        let Place { offset, line, .. } = self.place;
        let found = pattern.match_line(&self.buffer[offset..self.end])?;
        self.place = Place { offset: offset + found.length, line: line + 1, ..Place::START };
        Some((line, found))
    }

    /// Reads more text, which may block.
    ///
    /// A long record is parsed again after each call. So that this costs no more than parsing it
    /// twice, reading goes on until the text has doubled, or has a line end at which its writer may
    /// be waiting for an answer.
    pub fn fill(&mut self) {
        let unread = self.end - self.place.offset;
        self.read_once();
        while unread > FIRST_CAPACITY
            && self.end < (2 * unread).min(LARGEST)
            && !self.has_ended
            && !matches!(self.buffer[self.end - 1], b'\n' | b'\r')
        {
            self.read_once();
        }
    }

    fn read_once(&mut self) {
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
            self.buffer.resize((2 * self.end).clamp(FIRST_CAPACITY, LARGEST + 1), 0);
        }
        match self.source.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.has_ended = true,
            Ok(read) => self.end += read,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => self.fail(error.into()),
        }
    }

    /// Ends the input at its last whole line.
    fn fail(&mut self, cause: Cause) {
        self.end = memchr::memrchr2(b'\n', b'\r', &self.buffer[..self.end])
            .map_or(0, |line_end| line_end + 1);
        (self.has_ended, self.failure) = (true, Some(cause));
    }

    pub fn take_failure(&mut self) -> Option<ReadError> {
        self.failure.take().map(|cause| match cause {
            Cause::Io(_) => cause.anywhere(),
            _ => cause.on_line(self.place.line),
        })
    }
}
