use anyhow::Result;
use clap::Args;
use serde::ser::{Serialize, SerializeMap, Serializer};
use sudoku::collection::{Fact, Survey, Value};
use sudoku::format::{Annotator, Keep, Rewriter};

use sudoku::job::Height;
use sudoku::variant::Values;

use crate::args::{self, Global, Inputs, Limit, ToFile};
use crate::input::Content;
use crate::input::batch::{Item, puzzles};
use crate::output::page::{Page, Status};
use crate::run;

/// Add columns of facts, such as clues and rating
#[derive(Args)]
#[command(after_help = "\
A table or JSON keeps all its fields. Other input becomes CSV.

Examples:
  sudoku annotate --add clues,rating,level train.csv -o rated.csv
  sudoku annotate --add solution bank.txt")]
pub struct Annotate {
    #[command(flatten)]
    inputs: Inputs,

    /// The facts to add, in order
    #[arg(long, value_name = "FACTS", required = true, value_delimiter = ',', value_parser = args::one_of(Fact::ALL, Fact::name))]
    add: Vec<Fact>,

    #[command(flatten)]
    limit: Limit,

    #[command(flatten)]
    to_file: ToFile,
}

struct Annotated<'a> {
    puzzle: Values,
    facts: &'a [Fact],
    values: &'a [Value],
}

impl Serialize for Annotated<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("puzzle", &self.puzzle)?;
        for (fact, value) in self.facts.iter().zip(self.values) {
            map.serialize_entry(fact.name(), value)?;
        }
        map.end()
    }
}

impl Annotate {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let mut sink = self.to_file.sink(global, self.inputs.json)?;
        sink.keeps = Some(Content { positions: true, notes: true, other_lines: false });
        sink.echoes_input = true;
        // A rating that was given up is an empty field, and no reason to lose the others.
        sink.tolerates = Status::No;
        let annotator = Annotator::new(self.add.iter().map(|fact| fact.name()));
        let size = run::size(self.add.iter().any(|fact| fact.can_be_slow()));
        let survey = Survey { facts: self.add.clone(), timeout: self.limit.timeout };
        let sources = self.limit.cover(self.inputs.sources(global, Keep::Text));
        run::batches(global, &sources, sink, size, |items, page| {
            let rows = survey.of(puzzles(items));
            let rows = page.in_time(items, rows);
            let mut above = None;
            for (item, values) in items.iter().zip(run::for_each_item(
                items,
                rows,
                vec![Value::Unknown; self.add.len()],
            )) {
                let record = Rewriter::new(&item.record).with_tabs(page.look.with_tabs);
                let kind = Some((record.header(), record.has_fields(), record.is_json()));
                let is_a_row =
                    item.record.as_ref().err().is_none_or(|error| error.line().is_some());
                if is_a_row && !page.look.json && std::mem::replace(&mut above, kind) != kind {
                    page.header(
                        item.source,
                        &annotator.header(&record).unwrap_or_default(),
                        record.line_end(),
                    );
                }
                self.print(page, item, &annotator, &values);
            }
        })
    }

    fn print(&self, page: &mut Page, item: &Item, annotator: &Annotator, values: &[Value]) {
        let (record, located) =
            (Rewriter::new(&item.record).with_tabs(page.look.with_tabs), page.read(item));
        // Only a table comes back whole: notes beside a line are dropped, as is whatever stood
        // round JSON records.
        page.is_lossy |= !record.has_fields() || record.is_json();
        let is_wrapped =
            page.look.json && (self.inputs.json || !(record.is_json() && record.has_fields()));
        let has_place = item
            .record
            .as_ref()
            .err()
            .is_none_or(|error| error.line().is_some() && !page.look.json);
        match located {
            Some(located) if is_wrapped => page.json(
                located,
                &Annotated { puzzle: located.puzzle.values(), facts: &self.add, values },
            ),
            _ if has_place => {
                page.begin(Height::OneLine);
                annotator.write(&record, values, &mut page.text);
            }
            _ => {}
        }
    }
}
