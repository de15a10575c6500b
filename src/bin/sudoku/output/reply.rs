//! One puzzle's outcome on its way to a page. This is the one place that chooses between JSON and
//! words.

use std::io;

use sudoku::format::AnyPuzzle;
use sudoku::job::{Audience, Height, Outcome};
use sudoku::render::ascii::Ink;
use sudoku::variant::Values;

use crate::output::page::{JsonRecord, Located, Page};
use crate::output::printer::{Printer, Role};
use crate::output::sink::Sink;

/// A long answer goes out whenever this many bytes of it have gathered.
const PIECE: usize = 64 << 10;

pub struct Reply<'a> {
    pub page: &'a mut Page,
    pub printer: Printer,
    pub located: Located<'a>,
    /// Where the page goes whenever it grows large, if an answer can be longer than memory.
    pub sink: Option<&'a mut Sink>,
}

impl Reply<'_> {
    #[inline]
    pub fn give(mut self, outcome: &impl Outcome) {
        match self.page.look {
            look if look.is_quiet => {}
            look if look.json => self.serialize(outcome),
            _ => outcome.tell(&mut self),
        }
        outcome.remark(&mut |remark| self.page.remark(self.located, remark));
    }

    fn serialize(&mut self, outcome: &impl Outcome) {
        if self.sink.is_none() {
            return self.page.json(self.located, outcome);
        }
        // A write fails only when the sink has, and the sink keeps that error.
        let record = JsonRecord::of(self.located, outcome);
        let _ = serde_json::to_writer(&mut *self, &record);
        self.page.push("\n");
    }

    #[inline]
    fn send_if_large(&mut self) {
        if let Some(sink) = &mut self.sink
            && (self.page.text.len() > PIECE || !self.page.sheets.is_empty())
        {
            let _ = sink.emit(std::mem::replace(self.page, Page::new(sink.look, 0)));
        }
    }
}

impl Audience for Reply<'_> {
    #[inline]
    fn write(&mut self, text: impl AsRef<[u8]>) {
        self.page.push(text);
    }

    #[inline]
    fn grid(&mut self, values: &Values, position: impl FnOnce() -> AnyPuzzle) {
        self.printer.print(self.page, self.located, Role::Puzzle, values, position);
        self.send_if_large();
    }

    #[inline(always)]
    fn solution(&mut self, values: &Values, position: impl FnOnce() -> AnyPuzzle) {
        self.printer.print(self.page, self.located, Role::Solution, values, position);
        self.send_if_large();
    }

    fn no_grid(&mut self) {
        self.printer.pass_through(self.page, self.located);
    }

    #[inline]
    fn begin(&mut self, height: Height) {
        self.page.begin(height);
    }

    #[inline]
    fn place(&mut self) {
        self.page.push(&self.located.source.label);
        self.page.push(":");
        self.page.push(itoa::Buffer::new().format(self.located.puzzle.line()));
    }

    fn is_watching(&self) -> bool {
        self.page.look.stdout_is_terminal
    }

    fn ink(&self) -> Ink {
        self.page.look.ink
    }

    fn has_left(&self) -> bool {
        self.sink.as_ref().is_some_and(|sink| sink.has_failed())
    }
}

impl io::Write for Reply<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.page.push(bytes);
        self.send_if_large();
        if self.has_left() { Err(io::ErrorKind::Other.into()) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
