//! What a batch of puzzles has to say, gathered in memory so that batches can be worked on at once.

use std::fmt::Display;

use serde::Serialize;
use sudoku::collection::Timed;
use sudoku::format::{AnyPuzzle, ErrorKind, Original, ReadError};
use sudoku::job::{Height, Remark};
use sudoku::picture::Sighting;
use sudoku::render::pdf::Sheet;

use unicode_width::UnicodeWidthStr;

use crate::input::Source;
use crate::input::batch::{Batch, Item};
use crate::terminal::Look;

/// The exit status. A run's is the highest of its puzzles'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Yes = 0,
    /// The puzzle is at fault.
    No = 1,
    /// Unreadable input, bad usage or an I/O failure.
    Trouble = 2,
}

/// Whether an empty line goes between two results. It parts a tall one from its neighbours.
pub fn needs_gap(previous: Option<Height>, next: Height) -> bool {
    previous.is_some_and(|previous| previous == Height::Tall || next == Height::Tall)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    /// Always shown.
    Error,
    /// Shown until there have been too many.
    Warning,
    /// Shown once in a run.
    Tip,
}

/// The header of a table, which is written unless it is the one that the output is under already.
pub struct Header {
    /// How much of the page's text comes before it.
    pub offset: usize,
    pub text: Vec<u8>,
    pub line_end: &'static str,
    /// The name of the input that it is from.
    pub source: String,
}

/// A message for stderr.
pub struct Note {
    /// How much of the page's text comes before it.
    pub offset: usize,
    pub severity: Severity,
    pub text: String,
}

/// A puzzle that was read, and where from.
#[derive(Clone, Copy)]
pub struct Located<'a> {
    pub source: &'a Source,
    pub puzzle: &'a AnyPuzzle,
}

impl Display for Located<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.source.label, self.puzzle.line())
    }
}

#[derive(Serialize)]
pub struct JsonRecord<'a, T> {
    source: &'a str,
    line: Option<u64>,
    #[serde(flatten)]
    result: T,
    #[serde(flatten)]
    rules: Option<Rules>,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<&'a Sighting>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fields: Option<&'a Original>,
}

/// The size and the rules of a puzzle whose format states them.
#[derive(Serialize)]
struct Rules {
    size: usize,
    rules: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    author: Option<String>,
    /// The whole puzzle in our typed format, so that the object reads back with its rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<String>,
}

impl<'a, T> JsonRecord<'a, T> {
    pub fn of(Located { source, puzzle }: Located<'a>, result: T) -> Self {
        let rules = (!puzzle.is_bare()).then(|| {
            let position = puzzle.position();
            Rules {
                size: puzzle.size(),
                rules: position.rule_names(),
                title: position.about().title.clone(),
                author: position.about().author.clone(),
                variant: puzzle.as_json_text(),
            }
        });
        let plain = Self::new(&source.name, Some(puzzle.line()), result, puzzle.original());
        Self { rules, picture: puzzle.sighting(), ..plain }
    }

    /// Has the fields of another record in it.
    pub fn with_fields(self, original: Option<&'a Original>) -> Self {
        Self { fields: original.filter(|original| original.fields().next().is_some()), ..self }
    }

    pub fn new(
        source: &'a str,
        line: Option<u64>,
        result: T,
        original: Option<&'a Original>,
    ) -> Self {
        Self { source, line, result, rules: None, picture: None, fields: None }
            .with_fields(original)
    }
}

pub struct Page {
    pub look: Look,
    pub text: Vec<u8>,
    /// The heights of the first and the last result.
    pub ends: Option<(Height, Height)>,
    pub notes: Vec<Note>,
    pub headers: Vec<Header>,
    /// Whether it leaves out something that its input held, beyond what the sink knows of.
    pub is_lossy: bool,
    /// Puzzles for a picture, which can be drawn only when the run is over.
    pub sheets: Vec<Sheet>,
    pub status: Status,
    /// How many puzzles it accounts for.
    pub puzzles: usize,
    /// How many came before them.
    pub start: u64,
}

impl Page {
    pub fn new(look: Look, puzzles: usize) -> Self {
        // Room for any format. Being a batch's largest allocation by far, it also stops glibc from
        // handing the batch's memory back to the kernel each time, which cost a quarter of a bulk
        // run.
        let text = Vec::with_capacity(512 * puzzles);
        Self {
            look,
            text,
            ends: None,
            notes: Vec::new(),
            headers: Vec::new(),
            is_lossy: false,
            sheets: Vec::new(),
            status: Status::Yes,
            puzzles,
            start: 0,
        }
    }

    pub fn for_batch(look: Look, batch: &Batch) -> Self {
        let mut page = Self::new(look, batch.items.len());
        page.start = batch.start;
        for remark in &batch.remarks {
            page.note(Severity::Error, remark.clone());
        }
        page
    }

    /// The item's puzzle. If it could not be read, that is reported instead.
    #[inline]
    pub fn read<'a>(&mut self, item: &'a Item) -> Option<Located<'a>> {
        let puzzle =
            item.record.as_ref().inspect_err(|error| self.unreadable(item.source, error)).ok()?;
        let located = Located { source: item.source, puzzle };
        for caution in puzzle.sighting().map(Sighting::cautions).unwrap_or_default() {
            self.remark(located, Remark::Warning(caution));
        }
        Some(located)
    }

    /// The item's puzzle, for output with a line for each. An unreadable one gets a `#` line, so that
    /// line n stays puzzle n.
    #[inline]
    pub fn read_in_line<'a>(&mut self, item: &'a Item) -> Option<Located<'a>> {
        if let Some(error) =
            item.record.as_ref().err().filter(|error| !self.look.json && error.line().is_some())
        {
            self.line(format_args!("# {}", item.source.describe(error)));
        }
        self.read(item)
    }

    #[cold]
    fn unreadable(&mut self, source: &Source, error: &ReadError) {
        #[derive(Serialize)]
        struct Failure {
            column: Option<usize>,
            error: String,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            timed_out: bool,
        }
        if self.look.json {
            let failure = Failure {
                column: error.column(),
                error: error.to_string(),
                timed_out: error.kind() == ErrorKind::TimedOut,
            };
            self.record(&source.name, error.line(), &failure, error.original());
        }
        let mut text = source.describe(error);
        if let Some((excerpt, fault)) = error.excerpt().filter(|_| self.look.stderr_is_terminal) {
            let width = UnicodeWidthStr::width;
            let carets = "^".repeat(width(&excerpt[fault.clone()]).max(1));
            text += &format!(
                "\n    {excerpt}\n    {}{carets}",
                " ".repeat(width(&excerpt[..fault.start]))
            );
        }
        self.note(Severity::Error, text);
        self.raise(Status::Trouble);
    }

    /// Puts what follows under a header, which is empty for records that have none.
    pub fn header(&mut self, source: &Source, text: &[u8], line_end: &'static str) {
        if self.headers.last().is_none_or(|last| last.text != text) {
            self.headers.push(Header {
                offset: self.text.len(),
                text: text.to_vec(),
                line_end,
                source: source.label.clone(),
            });
        }
    }

    /// Starts a result.
    #[inline]
    pub fn begin(&mut self, height: Height) {
        if needs_gap(self.ends.map(|(_, last)| last), height) {
            self.text.push(b'\n');
        }
        self.ends = Some((self.ends.map_or(height, |(first, _)| first), height));
    }

    /// Adds to the result that has been started.
    #[inline]
    pub fn push(&mut self, text: impl AsRef<[u8]>) {
        self.text.extend_from_slice(text.as_ref());
    }

    /// Adds a result of one line.
    pub fn line(&mut self, text: impl Display) {
        self.begin(Height::OneLine);
        self.push(format!("{text}\n"));
    }

    /// Adds a puzzle's JSON object.
    pub fn json(&mut self, located: Located, result: &impl Serialize) {
        self.object(&JsonRecord::of(located, result));
    }

    /// Adds a JSON object: `source`, `line`, the members of `result`, and the `fields` of the
    /// record if it has any.
    pub fn record(
        &mut self,
        source: &str,
        line: Option<u64>,
        result: &impl Serialize,
        original: Option<&Original>,
    ) {
        self.object(&JsonRecord::new(source, line, result, original));
    }

    /// Adds any JSON object.
    pub fn object(&mut self, object: &impl Serialize) {
        self.begin(Height::OneLine);
        serde_json::to_writer(&mut self.text, object)
            .expect("the result is a struct, and memory takes any write");
        self.text.push(b'\n');
    }

    /// The results for the puzzles of some items. Each that was cut short is reported.
    pub fn in_time<T>(&mut self, items: &[Item], results: Vec<Timed<T>>) -> Vec<T> {
        let puzzles =
            items.iter().filter_map(|item| Some((item.source, item.record.as_ref().ok()?)));
        for ((source, puzzle), _) in puzzles.zip(&results).filter(|(_, own)| own.is_cut_short) {
            let reason = "not rated within the --timeout".to_owned();
            self.remark(Located { source, puzzle }, Remark::Refused(reason));
        }
        results.into_iter().map(|result| result.value).collect()
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Takes in something that is said of a puzzle beside its result.
    #[cold]
    pub fn remark(&mut self, located: Located, remark: Remark) {
        match remark {
            Remark::Failed => self.raise(Status::No),
            Remark::Refused(reason) => {
                self.note(Severity::Error, format!("{located}: {reason}"));
                self.raise(Status::No);
            }
            Remark::Unfit(reason) => {
                self.note(Severity::Error, format!("{located}: {reason}"));
                self.raise(Status::Trouble);
            }
            Remark::Warning(warning) if !self.look.is_quiet => {
                self.note(Severity::Warning, format!("{located}: warning: {warning}"));
            }
            Remark::Tip(tip) if self.look.stderr_is_terminal => {
                self.note(Severity::Tip, format!("tip: {tip}"))
            }
            Remark::Warning(_) | Remark::Tip(_) => {}
        }
    }

    pub fn note(&mut self, severity: Severity, text: String) {
        self.notes.push(Note { offset: self.text.len(), severity, text });
    }
}
