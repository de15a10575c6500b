use anyhow::Result;
use clap::Args;
use serde::ser::{Serialize, SerializeMap, Serializer};
use sudoku::collection::{self, Fact, Survey, Value};
use sudoku::format::Keep;
use sudoku::job::Height;
use sudoku::logic::Level;
use sudoku::render::histogram;
use sudoku::search::HowMany;

use crate::args::{Global, Inputs, Limit, ToFile};
use crate::input::batch::puzzles;
use crate::output::page::{Page, Status};
use crate::run;

/// Sum up a collection, with histograms
#[derive(Args)]
#[command(
    mut_arg("json", |json| json.help("Print the summary as one JSON object")),
    after_help = "\
Examples:
  sudoku stats bank.txt
  sudoku stats --ratings --json train.csv test.csv"
)]
pub struct Stats {
    #[command(flatten)]
    inputs: Inputs,

    /// Also count each rating and each hardest technique, which is slower
    #[arg(long)]
    ratings: bool,

    #[command(flatten)]
    limit: Limit,

    #[command(flatten)]
    to_file: ToFile,
}

/// The histograms and their names. The last two are for `--ratings`.
const HISTOGRAMS: [(&str, Fact); 5] = [
    ("solutions", Fact::SOLUTIONS),
    ("clues", Fact::CLUES),
    ("levels", Fact::LEVEL),
    ("ratings", Fact::RATING),
    ("techniques", Fact::TECHNIQUE),
];

struct Summary {
    totals: [(&'static str, u64); 3],
    histograms: Vec<(&'static str, Counts)>,
}

struct Counts(Vec<(String, u64)>);

impl Stats {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let mut sink = self.to_file.sink(global, self.inputs.json)?;
        sink.tolerates = Status::Trouble;
        let is_json = std::mem::take(&mut sink.look.json);
        let chosen = &HISTOGRAMS[..if self.ratings { 5 } else { 3 }];
        let facts: Vec<Fact> = chosen.iter().map(|(_, fact)| *fact).collect();
        let survey = Survey { facts: facts.clone(), timeout: self.limit.timeout };
        let sources = self.limit.cover(self.inputs.sources(global, Keep::Puzzle));
        let (mut stats, mut unreadable) = (collection::Stats::of([], &facts), 0);
        run::in_two_stages(
            global,
            &sources,
            &mut sink,
            run::size(self.ratings),
            |items, page| {
                let rows = survey.of(puzzles(&items));
                let rows = puzzles(&items).zip(page.in_time(&items, rows));
                (
                    collection::Stats::of_rows(rows, &facts),
                    items.iter().filter(|item| page.read(item).is_none()).count(),
                )
            },
            |(more, failures), _| {
                stats.merge(&more);
                unreadable += failures as u64;
            },
        )?;
        let summary = Summary {
            totals: [
                ("puzzles", stats.puzzles()),
                ("unreadable", unreadable),
                ("distinct", stats.distinct() as u64),
            ],
            histograms: chosen
                .iter()
                .map(|&(name, fact)| (name, Counts::of(&stats, fact)))
                .collect(),
        };
        let json = serde_json::to_string(&summary)?;
        sink.finish_with(|page| if is_json { page.line(json) } else { summary.print(page) })
    }
}

impl Counts {
    fn of(stats: &collection::Stats, fact: Fact) -> Self {
        let mut counts: Vec<(Value, u64)> = stats.histogram(fact).collect();
        // Where there are few values, each is listed even if no puzzle has it.
        let always: Vec<Value> = if fact == Fact::SOLUTIONS {
            [HowMany::None, HowMany::One, HowMany::Many].map(Value::from).into()
        } else {
            Level::ALL.iter().filter(|_| fact == Fact::LEVEL).map(|&level| level.into()).collect()
        };
        counts.extend(always.into_iter().map(|value| (value, 0)));
        counts.sort_by(|one, other| one.0.cmp(&other.0));
        counts.dedup_by(|one, other| one.0 == other.0);
        Self(counts.into_iter().map(|(value, count)| (value.to_string(), count)).collect())
    }
}

impl Summary {
    fn print(&self, page: &mut Page) {
        page.begin(Height::Tall);
        for (name, total) in self.totals {
            page.push(format!("{name:<10}  {total}\n"));
        }
        for (name, counts) in self.histograms.iter().filter(|(_, counts)| !counts.0.is_empty()) {
            page.push(format!("\n{name}\n{}", histogram::draw(&counts.0)));
        }
    }
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (name, total) in &self.totals {
            map.serialize_entry(name, total)?;
        }
        for (name, counts) in &self.histograms {
            map.serialize_entry(name, counts)?;
        }
        map.end()
    }
}

impl Serialize for Counts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(value, count)| (value, count)))
    }
}
