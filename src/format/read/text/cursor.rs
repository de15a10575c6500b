//! A place in the text that has arrived so far.
//!
//! A dialect looks ahead on a copy of the cursor. If it runs out of text it returns [`Pending`],
//! having changed nothing, and is asked again when there is more. So the pace of an input
//! does not change what is read, but for one thing: a puzzle whose writer pauses after it is answered
//! without the lines that come later.

use super::passage::Passage;

/// More text is needed.
pub struct Pending;

pub type Wait<T> = Result<T, Pending>;

#[derive(Clone, Copy)]
pub struct Place {
    pub offset: usize,
    pub line: u64,
    /// The bytes of the line that lie behind.
    pub column: usize,
    /// Whether the text so far ended with CR, so that an LF next belongs to it.
    pub after_return: bool,
    /// Whether the last line ended with CR.
    pub crlf: bool,
}

impl Place {
    pub const START: Self =
        Self { offset: 0, line: 1, column: 0, after_return: false, crlf: false };
}

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a [u8],
    place: Place,
    /// Whether no more text will come.
    has_ended: bool,
    /// Whether the text stops only because the buffer that holds it is full.
    is_cut: bool,
}

impl<'a> Cursor<'a> {
    pub fn resume(text: &'a [u8], mut place: Place, has_ended: bool) -> Self {
        if place.after_return && place.offset < text.len() {
            place.offset += usize::from(text[place.offset] == b'\n');
            place.after_return = false;
        }
        Self { text, place, has_ended, is_cut: false }
    }

    pub const fn cut(self, is_cut: bool) -> Self {
        Self { is_cut, ..self }
    }

    /// The start of a text that is all there.
    pub fn over(text: &'a str) -> Self {
        Self::resume(text.as_bytes(), Place::START, true)
    }

    pub const fn place(&self) -> Place {
        self.place
    }

    /// The bytes that have arrived and lie ahead.
    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.place.offset..]
    }

    /// The bytes from an earlier cursor to this one.
    pub fn since(&self, earlier: &Self) -> &'a [u8] {
        &self.text[earlier.place.offset..self.place.offset]
    }

    pub fn is_at_end(&self) -> Wait<bool> {
        if self.rest().is_empty() { self.wait_for_end().map(|()| true) } else { Ok(false) }
    }

    /// Succeeds once all of the input has arrived.
    pub fn wait_for_end(&self) -> Wait<()> {
        if self.has_ended { Ok(()) } else { Err(Pending) }
    }

    /// Takes the rest of the line, and gives its bytes without the line end.
    pub fn raw_line(&mut self) -> Wait<Option<&'a [u8]>> {
        let rest = self.rest();
        let Some(length) = memchr::memchr2(b'\n', b'\r', rest) else {
            self.wait_for_end()?;
            self.place.offset += rest.len();
            self.place.column += rest.len();
            return Ok(Some(rest).filter(|rest| !rest.is_empty()));
        };
        self.place.offset += length;
        self.pass_line_end();
        Ok(Some(&rest[..length]))
    }

    /// Takes the rest of the line, and gives it as text that knows its place.
    pub fn line(&mut self) -> Wait<Option<Passage<'a>>> {
        let start = self.place;
        Ok(self.raw_line()?.map(|bytes| Passage::new(start, bytes)))
    }

    /// Takes the next line, unless none of it has arrived. Whoever writes the text may then be waiting
    /// for an answer, as nobody does in the middle of a line.
    pub fn arrived_line(&mut self) -> Wait<Option<Passage<'a>>> {
        if self.rest().is_empty() && !self.is_cut { Ok(None) } else { self.line() }
    }

    pub fn peek_line(&self) -> Wait<Option<Passage<'a>>> {
        let mut ahead = *self;
        ahead.line()
    }

    /// The next `length` bytes, which may span lines.
    pub fn peek(&self, length: usize) -> Passage<'a> {
        Passage::new(self.place, &self.rest()[..length])
    }

    pub fn advance(&mut self, length: usize) {
        let goal = self.place.offset + length;
        while self.place.offset < goal {
            let ahead = &self.text[self.place.offset..goal];
            let line_end = memchr::memchr2(b'\n', b'\r', ahead);
            self.place.offset += line_end.unwrap_or(ahead.len());
            self.place.column += ahead.len();
            if line_end.is_some() {
                self.pass_line_end();
            }
        }
    }

    fn pass_line_end(&mut self) {
        let rest = self.rest();
        self.place = Place {
            offset: self.place.offset + if rest.starts_with(b"\r\n") { 2 } else { 1 },
            line: self.place.line + 1,
            column: 0,
            after_return: rest == b"\r",
            crlf: rest[0] == b'\r',
        };
    }
}
