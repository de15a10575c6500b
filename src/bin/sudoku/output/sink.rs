//! Where pages go: results to stdout or a file, and notes and progress to stderr.

use std::io::{self, ErrorKind};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use sudoku::format::Keep;
use sudoku::job::Height;
use sudoku::render::pdf::Sheet;

use crate::args::Global;
use crate::input::{Content, Files, Source};
use crate::output::destination::{self, Destination};
use crate::output::json_file::JsonFile;
use crate::output::page::{Header, Note, Page, Severity, Status, needs_gap};
use crate::terminal::{Look, harmless, say};

const MOST_WARNINGS: usize = 20;
/// How long a run goes before it shows progress.
const PATIENCE: Duration = Duration::from_millis(500);

/// The picture that a run's puzzles are drawn in at its end.
pub struct Picture {
    /// The most puzzles that it holds.
    pub capacity: usize,
    /// What to say of more.
    pub overflow: &'static str,
    /// Whether it prints fields of the puzzles' records.
    pub needs_fields: bool,
    pub draw: Box<Draw>,
}

type Draw = dyn FnOnce(&[Sheet]) -> Result<Vec<u8>> + Send;

pub struct Sink {
    pub look: Look,
    /// What the output keeps of its inputs beside their digits. This is `None` if it does not keep
    /// even those, as a hint or a filtered list does not. An input that is replaced by an output
    /// which keeps less than it held is copied first.
    pub keeps: Option<Content>,
    /// The worst status with which a file is still written.
    pub tolerates: Status,
    /// Whether the results repeat text from the inputs, which must not drive a terminal.
    pub echoes_input: bool,
    inputs: Files,
    /// The header of the table that is being written, which is empty if that has none.
    header: Option<Vec<u8>>,
    destination: Destination,
    json_file: Option<JsonFile>,
    picture: Option<Picture>,
    sheets: Vec<Sheet>,
    last: Option<Height>,
    status: Status,
    warnings: usize,
    has_tipped: bool,
    progress: Option<ProgressBar>,
    failure: Option<anyhow::Error>,
}

impl Sink {
    /// A sink whose results go to `path`, or else to stdout.
    pub fn new(
        global: &Global,
        mut look: Look,
        path: Option<&Path>,
        picture: Option<Picture>,
    ) -> Result<Self> {
        let extension = destination::extension(path);
        if look.json && matches!(extension.as_str(), "pdf" | "png" | "svg" | "html") {
            bail!("--json writes JSON, not a .{extension} file; drop one of the two");
        }
        let json_file =
            (extension == "json" && !look.json && look.follows_extension).then(JsonFile::default);
        look.json |= matches!(extension.as_str(), "json" | "jsonl") && look.follows_extension;
        look.with_tabs = extension == "tsv";
        Ok(Self {
            look: if destination::is_stdout(path) { look } else { look.in_a_file() },
            keeps: None,
            echoes_input: look.json,
            inputs: global.files.clone(),
            tolerates: Status::Yes,
            header: None,
            destination: Destination::new(path)?,
            json_file,
            picture,
            sheets: Vec::new(),
            last: None,
            status: Status::Yes,
            warnings: 0,
            has_tipped: false,
            progress: None,
            failure: None,
        })
    }

    /// How much of each record the results need.
    pub fn keep(&self) -> Keep {
        let has_captions = self.picture.as_ref().is_some_and(|picture| picture.needs_fields);
        if self.look.json || has_captions { Keep::Fields } else { Keep::Puzzle }
    }

    /// Gets ready for the results of these sources.
    pub fn start(&mut self, sources: &[Source]) -> Result<()> {
        if !sources.iter().any(Source::is_keyboard) {
            self.show_progress(None);
        }
        self.destination.check_apart_from(&self.inputs)
    }

    /// On a terminal, shows how many puzzles are done, out of `total` if that is known, once the
    /// run proves long.
    pub fn show_progress(&mut self, total: Option<u64>) {
        let template = if total.is_some() {
            "{bar:20} {human_pos} of {human_len} puzzles, {elapsed} {msg}"
        } else {
            "{human_pos} puzzles, {elapsed}"
        };
        self.progress = self.look.stderr_is_terminal.then(|| {
            let style =
                ProgressStyle::with_template(template).expect("the templates above are valid");
            let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
                .with_style(style);
            // Even one puzzle can take long, and then no page comes to move the clock.
            let later = bar.clone();
            let _ = std::thread::Builder::new().spawn(move || {
                std::thread::sleep(PATIENCE);
                if !later.is_finished() {
                    later.set_draw_target(ProgressDrawTarget::stderr());
                    later.enable_steady_tick(PATIENCE);
                }
            });
            bar
        });
    }

    /// The progress bar, if there is one.
    pub fn progress(&self) -> Option<ProgressBar> {
        self.progress.clone()
    }

    /// Whether a write has failed, so that there is no point in sending more.
    pub const fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Writes a page, and breaks if there is no point in sending more.
    pub fn emit(&mut self, page: Page) -> ControlFlow<()> {
        if self.has_failed() {
            return ControlFlow::Break(());
        }
        self.status = self.status.max(page.status);
        let progress = self.progress.clone().inspect(|bar| bar.inc(page.puzzles as u64));
        let shares_the_screen =
            !page.notes.is_empty() || self.look.stdout_is_terminal && !page.text.is_empty();
        let written = match &progress {
            Some(bar) if shares_the_screen => bar.suspend(|| self.write(page)),
            _ => self.write(page),
        };
        self.failure = written.err();
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn write(&mut self, mut page: Page) -> Result<()> {
        if let Some((first, last)) = page.ends
            && needs_gap(self.last.replace(last), first)
        {
            self.send(b"\n")?;
        }
        self.put_in_headers(&mut page);
        if page.is_lossy {
            self.keeps = None;
        }
        let mut sent = 0;
        for Note { offset, severity, text } in &page.notes {
            self.warnings += usize::from(*severity == Severity::Warning);
            let is_shown = match severity {
                Severity::Error => true,
                Severity::Warning => self.warnings <= MOST_WARNINGS,
                Severity::Tip => !std::mem::replace(&mut self.has_tipped, true),
            };
            if is_shown {
                self.send(&page.text[std::mem::replace(&mut sent, *offset)..*offset])?;
                say(text);
            }
        }
        self.send(&page.text[sent..])?;
        self.sheets.extend(page.sheets);
        match &self.picture {
            Some(picture) if self.sheets.len() > picture.capacity => {
                Err(anyhow::anyhow!(picture.overflow))
            }
            _ => Ok(()),
        }
    }

    fn put_in_headers(&mut self, page: &mut Page) {
        let mut added = 0;
        for Header { offset, text, line_end, source } in std::mem::take(&mut page.headers) {
            let names = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text);
            let above = self.header.replace(names.to_vec());
            if above.as_ref().is_some_and(|above| above == names) {
                continue;
            }
            if above.is_some() {
                say(&format!(
                    "{source}: these columns differ from those above them, and one table cannot hold both; run each by itself, or use --json"
                ));
                self.status = Status::Trouble;
            }
            if !names.is_empty() {
                let line =
                    [if above.is_none() { &text } else { names }, line_end.as_bytes()].concat();
                for note in page.notes.iter_mut().filter(|note| note.offset >= offset + added) {
                    note.offset += line.len();
                }
                page.text.splice(offset + added..offset + added, line.iter().copied());
                added += line.len();
            }
        }
    }

    fn send(&mut self, bytes: &[u8]) -> Result<()> {
        match &mut self.json_file {
            Some(json_file) => self.destination.write(&json_file.convert(bytes)),
            None if self.echoes_input && self.look.stdout_is_terminal => {
                self.destination.write(&harmless(bytes))
            }
            None => self.destination.write(bytes),
        }
    }

    /// Ends a run with a last page that only its end can give.
    pub fn finish_with(mut self, fill: impl FnOnce(&mut Page)) -> Result<Status> {
        if self.failure.is_none() {
            let mut page = Page::new(self.look, 0);
            fill(&mut page);
            let _ = self.emit(page);
        }
        self.finish()
    }

    /// Ends a run, and returns its status.
    pub fn finish(mut self) -> Result<Status> {
        if let Some(bar) = &self.progress {
            bar.finish_and_clear();
        }
        if let Some(picture) =
            self.picture.take().filter(|_| self.failure.is_none() && !self.sheets.is_empty())
        {
            self.failure = (picture.draw)(&self.sheets).and_then(|file| self.send(&file)).err();
        }
        if let Some(json_file) = self.json_file.take().filter(|_| self.failure.is_none()) {
            self.failure = self.send(&json_file.finish()).err();
        }
        match self.failure {
            Some(failure) if is_closed_pipe(&failure) => return Ok(self.status),
            Some(failure) => return Err(failure),
            None => {}
        }
        match self.warnings.saturating_sub(MOST_WARNINGS) {
            0 => {}
            1 => say("... and 1 more warning"),
            more => say(&format!("... and {more} more warnings")),
        }
        if self.status <= self.tolerates {
            self.destination.commit(&self.inputs, self.keeps)?;
        } else {
            self.destination.abandon();
        }
        Ok(self.status)
    }
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
