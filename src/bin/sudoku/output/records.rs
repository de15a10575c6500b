//! Giving records back: as they came, or as bare puzzles in a format, or in our own JSON.

use anyhow::Result;
use serde::Serialize;
use sudoku::disguise::Disguise;
use sudoku::format::{AnyPuzzle, Keep, Rewriter};
use sudoku::grid::Digits;
use sudoku::job::Height;
use sudoku::variant::Values;

use crate::args::{Global, Inputs};
use crate::input::Source;
use crate::input::batch::Item;
use crate::output::Output;
use crate::output::page::{JsonRecord, Located, Page};
use crate::output::printer::{Printer, Role};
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
    Clues(&'a AnyPuzzle),
}

#[derive(Serialize)]
struct Listed {
    puzzle: Values,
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

    /// The same for a command that has no meaning for other sizes and rules, and so refuses those.
    pub fn open_classic(
        global: &Global,
        inputs: &Inputs,
        output: &Output,
    ) -> Result<(Self, Vec<Source>, Sink)> {
        let (records, mut sources, sink) = Self::open(global, inputs, output)?;
        for source in &mut sources {
            source.reading.is_classic_only = true;
        }
        Ok((records, sources, sink))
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
        let located = Located { source: item.source, puzzle };
        let disguised = match (change, puzzle.classic()) {
            (Change::Disguise(disguise), Some(classic)) => Some((disguise, classic)),
            _ => None,
        };
        let position = || match (change, disguised) {
            (Change::Clues(fewer), _) => fewer.clone(),
            (_, Some((disguise, classic))) => {
                puzzle.at_grid(disguise.apply_to_grid(&classic.grid()))
            }
            _ => puzzle.clone(),
        };
        let values = || match (change, disguised) {
            (Change::Clues(fewer), _) => fewer.values(),
            (_, Some((disguise, classic))) => Values::from(&disguise.apply(classic.digits())),
            _ => puzzle.values(),
        };
        let solution = |old: &Digits| disguised.map_or(*old, |(disguise, _)| disguise.apply(old));

        match self.rewriter(page, item) {
            Some(record) => {
                // JSON may have stood inside more JSON, which is not given back.
                page.is_lossy |= record.is_json();
                let is_tall = match change {
                    Change::Clues(fewer) => record.is_tall_with(fewer),
                    _ => record.is_tall(),
                };
                page.begin(if is_tall { Height::Tall } else { Height::OneLine });
                match (change, disguised) {
                    (Change::Clues(fewer), _) => record.replace(fewer, &mut page.text),
                    (_, Some((disguise, classic))) => record.transform(
                        solution,
                        || disguise.apply_to_grid(&classic.grid()),
                        &mut page.text,
                    ),
                    _ => record.copy(&mut page.text),
                }
            }
            None if page.look.json => {
                let values = values();
                let changed =
                    values.digits().and_then(|digits| puzzle.fields_with(&digits, solution));
                let new = (!puzzle.is_bare()).then(position);
                let located = Located { puzzle: new.as_ref().unwrap_or(puzzle), ..located };
                page.object(
                    &JsonRecord::of(located, Listed { puzzle: values })
                        .with_fields(changed.as_ref().or(puzzle.original())),
                );
            }
            None => self.printer.print(page, located, Role::Puzzle, &values(), position),
        }
    }
}
