//! Giving records back: as they came, or as bare puzzles in a format, or in our own JSON.

use anyhow::Result;
use serde::Serialize;
use sudoku::disguise::Disguise;
use sudoku::format::{Keep, Rewriter};
use sudoku::grid::{Digits, Grid};
use sudoku::job::Height;

use crate::args::{Global, Inputs};
use crate::input::Source;
use crate::input::batch::Item;
use crate::output::Output;
use crate::output::page::{Located, Page};
use crate::output::printer::Printer;
use crate::output::sink::Sink;

#[derive(Clone, Copy)]
pub struct Records {
    printer: Printer,
    /// Whether `--json` was given. A file's extension alone leaves JSON records as they are.
    is_wrapped: bool,
}

/// What becomes of a record's puzzle.
#[derive(Clone, Copy)]
pub enum Change<'a> {
    None,
    Disguise(&'a Disguise),
    /// Other clues with the same solution.
    Clues(&'a Digits),
}

#[derive(Serialize)]
struct Listed<'a> {
    puzzle: &'a Digits,
}

impl Records {
    pub fn open(
        global: &Global,
        inputs: &Inputs,
        output: &Output,
    ) -> Result<(Self, Vec<Source>, Sink)> {
        let (printer, sink) = output.open_for_records(global, inputs.json)?;
        let keep = if printer == Printer::AsRead { Keep::Text } else { sink.keep() };
        Ok((Self { printer, is_wrapped: inputs.json }, inputs.sources(global, keep), sink))
    }

    /// The record's rewriter, if it goes out as it came.
    fn rewriter<'a>(self, page: &Page, item: &'a Item) -> Option<Rewriter<'a>> {
        let record = Rewriter::new(&item.record).with_tabs(page.look.with_tabs);
        let is_as_read = self.printer == Printer::AsRead
            && (!page.look.json || record.is_json() && !self.is_wrapped);
        is_as_read.then_some(record)
    }

    /// Starts on an item, and gives its puzzle. If it could not be read, that is reported instead.
    pub fn read<'a>(self, page: &mut Page, item: &'a Item) -> Option<Located<'a>> {
        if let Some(record) = self.rewriter(page, item)
            && (item.record.is_ok() || record.has_fields())
        {
            page.header(
                item.source,
                &record.written_header().unwrap_or_default(),
                record.line_end(),
            );
        }
        page.read(item)
    }

    /// Starts on an item, and gives its puzzle. What could not be read keeps its place: a row or an
    /// object as it is, and a line as a comment.
    pub fn read_in_place<'a>(self, page: &mut Page, item: &'a Item) -> Option<Located<'a>> {
        match self.rewriter(page, item).filter(|record| record.has_fields()) {
            Some(record) => {
                let located = self.read(page, item);
                if located.is_none() && !page.look.json {
                    page.begin(Height::OneLine);
                    record.copy(&mut page.text);
                }
                located
            }
            None if item.record.is_ok() => self.read(page, item),
            None => self.printer.read(page, item),
        }
    }

    pub fn print(self, page: &mut Page, item: &Item, change: Change) {
        let Ok(puzzle) = &item.record else { return };
        let digits = match change {
            Change::None => *puzzle.digits(),
            Change::Disguise(disguise) => disguise.apply(puzzle.digits()),
            Change::Clues(clues) => *clues,
        };
        let position = || match change {
            Change::None => puzzle.grid(),
            Change::Disguise(disguise) => disguise.apply_to_grid(&puzzle.grid()),
            Change::Clues(clues) => Grid::from(*clues),
        };
        let solution = |old: &Digits| {
            if let Change::Disguise(disguise) = change { disguise.apply(old) } else { *old }
        };
        match self.rewriter(page, item) {
            Some(record) => {
                // JSON may have stood inside more JSON, which is not given back.
                page.is_lossy |= record.is_json();
                page.begin(if record.is_tall() { Height::Tall } else { Height::OneLine });
                match change {
                    Change::None => record.copy(&mut page.text),
                    Change::Disguise(_) => record.transform(solution, position, &mut page.text),
                    Change::Clues(_) => record.replace(&digits, position, solution, &mut page.text),
                }
            }
            None if page.look.json => {
                let changed = puzzle.fields_with(&digits, solution);
                page.record(
                    &item.source.name,
                    Some(puzzle.line()),
                    &Listed { puzzle: &digits },
                    changed.as_ref(),
                );
            }
            None => self.printer.print(page, puzzle, &digits, position),
        }
    }
}
