//! The arguments that several commands share.

use std::ffi::{OsStr, OsString};
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser};
use clap::{Arg, Args, ColorChoice, Command};
use sudoku::format::{Dialect, Format, Keep};
use sudoku::learn::technique_called;
use sudoku::logic::{Difficulty, Technique};
use sudoku::render::sentence::Notation;
use sudoku::variant::{GridRule, Size};

use crate::input::{Files, Source};
use crate::output::destination;
use crate::output::page::Status;
use crate::output::printer::Printer;
use crate::output::sink::Sink;
use crate::terminal::Look;

#[derive(Args)]
#[command(next_help_heading = "General", next_display_order = 100)]
pub struct Global {
    /// Threads to use [default: all cores]
    #[arg(short, long, global = true, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,

    /// When to use colour; `auto` means on a terminal, unless NO_COLOR is set
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,

    #[arg(skip)]
    pub files: Files,
}

#[derive(Args)]
pub struct Inputs {
    /// Files of text or pictures, `-` for stdin, or puzzles themselves [default: stdin]
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    pub inputs: Vec<OsString>,

    /// Print one JSON object per puzzle, one a line
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub reading: Reading,
}

impl Inputs {
    /// The sources, read so as to keep at least `keep` of each record; with none named, stdin.
    pub fn sources(&self, global: &Global, keep: Keep) -> Vec<Source> {
        let keep = if self.json { keep.max(Keep::Fields) } else { keep };
        let stdin = [OsString::from("-")];
        let names = if self.inputs.is_empty() { &stdin[..] } else { &self.inputs };
        names
            .iter()
            .map(|name| global.files.input(name).read_with(self.reading.clone(), keep))
            .collect()
    }
}

#[derive(Args, Clone, Default)]
pub struct Reading {
    /// Read this dialect, in place of recognising one
    #[arg(long, value_name = "DIALECT", help_heading = "Reading", value_parser = one_of(Dialect::ALL, Dialect::name))]
    pub from: Option<Dialect>,

    /// The column or JSON member that holds the puzzle; a nested one by its path, as in data.puzzle
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    pub column: Option<String>,

    /// List on stderr the lines that are in no puzzle, such as titles and comments
    #[arg(long, help_heading = "Reading")]
    pub skipped: bool,

    /// The size of a plain grid, from 4 to 16, or its box's rows and columns, such as 2x3
    #[arg(long, value_name = "N", help_heading = "Reading")]
    pub size: Option<Size>,

    /// Add these rules to every puzzle
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = "Reading", value_parser = grid_rule())]
    pub rules: Vec<GridRule>,

    /// Go by what was read, where a link, a file or a picture may have a rule that was not
    #[arg(long, help_heading = "Reading")]
    pub as_read: bool,

    /// How to settle whether a puzzle is the whole of its source.
    #[arg(skip)]
    pub confirming: Confirming,

    /// Whether the command has no meaning for other sizes and rules.
    #[arg(skip)]
    pub is_classic_only: bool,

    /// The column or member that holds the stated solution.
    #[arg(skip)]
    pub solution_column: Option<String>,

    /// Whether each line is a record, whatever it holds.
    #[arg(skip)]
    pub by_line: bool,

    /// Whether each record is an answer, of which the last grid counts.
    #[arg(skip)]
    pub of_answers: bool,
}

/// How a command settles the doubts of a puzzle that may lack a rule or a digit.
#[derive(Clone, Copy)]
pub enum Confirming {
    /// It judges the puzzle, so a doubt that a search of this length leaves is an error.
    Strictly(Option<Duration>),
    /// It only passes the puzzle on, with any doubts that a short search leaves.
    IfQuick,
}

impl Default for Confirming {
    fn default() -> Self {
        Self::Strictly(None)
    }
}

#[derive(Args, Clone)]
pub struct ToFile {
    /// Write to FILE, all at once or not at all; `-` is stdout
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl ToFile {
    /// The sink for a command that writes words or JSON.
    pub fn sink(&self, global: &Global, json: bool) -> Result<Sink> {
        self.sink_or_drawn(global, json, &[])
    }

    /// The sink for a command that can also draw files with these extensions. Words are never
    /// written under the name of a picture.
    pub fn sink_or_drawn(&self, global: &Global, json: bool, drawn: &[&str]) -> Result<Sink> {
        let extension = self.extension();
        if ["html", "htm", "pdf", "png", "svg"].contains(&&*extension)
            && !drawn.contains(&&*extension)
        {
            let own: String = drawn.iter().map(|own| format!(", .{own}")).collect();
            bail!("this command writes no .{extension} file; it writes text, .json{own}");
        }
        Sink::new(global, Look::new(global.color, json), self.output.as_deref(), None)
    }

    pub fn extension(&self) -> String {
        destination::extension(self.output.as_deref())
    }

    /// The output of a command that reports on puzzles. A report is written even if it finds fault,
    /// and with `Format::Line` it has a line for each puzzle, readable or not.
    pub fn report(&self, global: &Global, json: bool, format: Format) -> Result<(Printer, Sink)> {
        let mut sink = self.sink(global, json)?;
        sink.tolerates = Status::No;
        Ok((Printer::Text(format), sink))
    }
}

#[derive(Args)]
pub struct Wording {
    /// How to write chains: in sentences, or in the shorthand that `sudoku learn eureka` teaches
    #[arg(long, value_name = "NAME", default_value = "words", value_parser = one_of(Notation::ALL, Notation::name))]
    pub notation: Notation,
}

#[derive(Args, Default)]
pub struct Limit {
    /// Give up on a puzzle after this long, and go on to the next
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

impl Limit {
    /// Has the limit cover the search that settles a puzzle's doubts.
    pub fn cover(&self, mut sources: Vec<Source>) -> Vec<Source> {
        for source in &mut sources {
            source.reading.confirming = Confirming::Strictly(self.timeout);
        }
        sources
    }
}

#[derive(Args, Default)]
pub struct Seed {
    /// Give the same result every time, on any machine
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    /// The seed that was given, or else a new one.
    pub fn choose(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()))
    }

    /// The seed that was given, or else a new one that is short enough to be typed again.
    pub fn choose_short(&self) -> u64 {
        self.seed.unwrap_or_else(|| self.choose() % 100_000)
    }

    #[cfg(feature = "edit")]
    pub const fn is_given(&self) -> bool {
        self.seed.is_some()
    }
}

#[derive(Args)]
pub struct Givens {
    /// The puzzle as it was set, to find mistakes in a format that cannot tell givens from entries
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    givens: Option<OsString>,
}

impl Givens {
    /// The file, which is read as the `inputs` are.
    pub fn open(&self, global: &Global, inputs: &Inputs) -> Result<Option<Source>> {
        let Some(name) = &self.givens else { return Ok(None) };
        Ok(Some(global.files.side_input(name).rereadable()?.beside(&inputs.reading, Keep::Puzzle)))
    }
}

/// Parses one of `all` by its name, and lists the names in `--help` and in completions.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(move |chosen| {
        all.iter().copied().find(|&value| name(value) == chosen).ok_or("no such value")
    })
}

/// Parses any name that a technique goes by, and offers our own to completions.
pub fn technique() -> impl TypedValueParser<Value = Technique> {
    #[derive(Clone)]
    struct AnyName;
    impl TypedValueParser for AnyName {
        type Value = Technique;

        fn parse_ref(
            &self,
            command: &Command,
            arg: Option<&Arg>,
            name: &OsStr,
        ) -> Result<Technique, clap::Error> {
            let parser = StringValueParser::new().try_map(|name| technique_called(&name));
            parser.parse_ref(command, arg, name)
        }

        fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
            let taught = Technique::ALL.iter().filter(|&&own| own != Technique::Search);
            Some(Box::new(taught.map(|own| PossibleValue::new(own.name()))))
        }
    }
    AnyName
}

pub fn grid_rule() -> impl TypedValueParser<Value = GridRule> {
    PossibleValuesParser::new(GridRule::all().map(GridRule::name))
        .try_map(|name| name.parse::<GridRule>())
}

pub fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

/// Parses `A..B`, `A..`, `..B` or `A`. An end that is left out is that of `whole`.
fn range<T: FromStr<Err: Into<anyhow::Error>>>(
    text: &str,
    whole: [&str; 2],
) -> Result<RangeInclusive<T>> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let end = |end: &str, default: &str| {
        if end.is_empty() && !text.is_empty() { default } else { end }.parse().map_err(Into::into)
    };
    Ok(end(least, whole[0])?..=end(most, whole[1])?)
}

pub fn clues(text: &str) -> Result<RangeInclusive<usize>> {
    range(text, ["0", "81"])
        .map_err(|_| anyhow!("expected a number or a range, such as 24, 22..26, 30.. or ..24"))
}

pub fn ratings(text: &str) -> Result<RangeInclusive<Difficulty>> {
    // An end beyond the scale, as in 9..99, is the scale's end.
    let is_beyond = |end: &str| end.parse().is_ok_and(|end: f64| end > 13.0);
    let text = text
        .split_once("..")
        .filter(|(_, most)| is_beyond(most))
        .map_or(text, |(least, _)| &text[..least.len() + 2]);
    range(text, ["0", "13"])
        .map_err(|cause| anyhow!("{cause}, or a range, such as 2.5..4.2, 9.. or ..3"))
}
