//! `sudoku edit` and `sudoku play`: the board in a terminal.

mod app;
mod draw;
mod hint;
mod keep;
mod keys;
mod screen;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use sudoku::editor::Board;
use sudoku::format::Keep;
use sudoku::logic::{Level, Technique};
use sudoku::variant::{GridRule, Size, Style, Variant};

use crate::args::{self, Global, Reading, Seed};
use crate::output::page::Status;
use crate::terminal;
use app::App;
use keep::game::{Kind, Recipe};
use keep::store::Store;
use screen::Screen;

/// Open a puzzle, or type one in, on a full-screen board
#[derive(Args)]
#[command(after_help = "\
The keys are on the screen, and ? lists them all.

Examples:
  sudoku edit
  sudoku edit puzzle.sudoku
  sudoku generate --clues 20 | sudoku edit")]
pub struct Edit {
    /// A file to open or to make, or a puzzle of 81 cells [default: a puzzle on a pipe, or else an
    /// empty board]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<OsString>,

    /// The size of a plain grid or of the empty board, from 4 to 16, or its box's rows and columns
    #[arg(long, value_name = "N")]
    size: Option<Size>,

    /// Add these rules to the puzzle
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = args::grid_rule())]
    rules: Vec<GridRule>,

    /// Go by what was read, where a link, a file or a picture may have a rule that was not
    #[arg(long)]
    as_read: bool,
}

/// Play a game on the board, or go on with the last one
#[derive(Args)]
#[command(after_help = "\
A game is kept after every move. With no flag, the last unfinished one is resumed; the others wait behind [ and ].

Examples:
  sudoku play
  sudoku play --level hard
  sudoku play --rules killer
  sudoku play newspaper.jpg
  sudoku play --practice x-wing")]
pub struct Play {
    /// Play this puzzle, or go on with it: a file of text or a picture, `-`, or 81 cells
    #[arg(value_hint = clap::ValueHint::FilePath, conflicts_with_all = ["level", "practice", "seed", "size", "rules"])]
    file: Option<OsString>,

    /// Start a game at this level [default: medium; for other sizes and rules, easy or medium]
    #[arg(long, value_name = "NAME", value_parser = args::one_of(Level::ALL, Level::name))]
    level: Option<Level>,

    /// Start from a position that needs this technique; `sudoku learn` lists them
    #[arg(long, value_name = "TECHNIQUE", conflicts_with = "level", hide_possible_values = true, value_parser = args::technique())]
    practice: Option<Technique>,

    /// Start a game of this size, from 4 to 16, or with boxes of these rows and columns, such as 2x3
    #[arg(long, value_name = "N", conflicts_with = "practice")]
    size: Option<Size>,

    /// Start a game with these rules beyond the classic ones
    #[arg(long, value_name = "NAMES", value_delimiter = ',', conflicts_with = "practice", value_parser = args::one_of(Style::ALL, Style::name))]
    rules: Vec<Style>,

    /// Go by what was read, where a link, a file or a picture may have a rule that was not
    #[arg(long, requires = "file")]
    as_read: bool,

    #[command(flatten)]
    seed: Seed,
}

/// How often to look up from the keyboard: for a signal, the clock, or a hint that has been found.
const TICK: Duration = Duration::from_millis(100);

impl Edit {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let mut app = new_app("edit")?;
        app.reading = Reading {
            size: self.size.clone(),
            rules: self.rules.clone(),
            as_read: self.as_read,
            ..Reading::default()
        };
        app.begin(Board::unlocked(Variant::empty(
            self.size.clone().unwrap_or_default(),
            &self.rules,
        )?));
        let piped = (!io::stdin().is_terminal()).then(|| "-".into());
        if let Some(source) = self.file.clone().or(piped).map(|name| global.files.input(&name)) {
            match source.path() {
                Some(path) => app.start_with(path)?,
                None => app.start_from(&source.read_with(app.reading.clone(), Keep::Puzzle))?,
            }
        }
        app.offer_rescue();
        show(global, app)
    }
}

impl Play {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let mut app = new_app("play")?;
        let kind = self.practice.map(Kind::Practice).or(self.level.map(Kind::Level));
        let is_new =
            kind.is_some() || self.seed.is_given() || self.size.is_some() || !self.rules.is_empty();
        if let Some(name) = &self.file {
            app.reading.as_read = self.as_read;
            app.start_game_from(
                &global.files.input(name).read_with(app.reading.clone(), Keep::Puzzle),
            )?;
        } else if is_new || !app.resume() {
            let recipe =
                Recipe { size: self.size.clone().unwrap_or_default(), styles: self.rules.clone() };
            app.start_game(kind, &recipe, self.seed.choose())?;
        }
        show(global, app)
    }
}

fn new_app(command: &str) -> Result<App> {
    ensure!(
        io::stdout().is_terminal(),
        "`{command}` needs a terminal; in a script, use `show`, `check` or `solve`"
    );
    Ok(App::new(Store::of_user()?))
}

fn show(global: &Global, mut app: App) -> Result<Status> {
    let outcome = take_keys(global, &mut app);
    if let Some(farewell) = app.leave() {
        terminal::say(&farewell);
    }
    outcome
}

fn take_keys(global: &Global, app: &mut App) -> Result<Status> {
    let ink = terminal::ink(global.color, &io::stdout());
    let mut screen = Screen::enter()?;
    while !app.is_done {
        let area = screen.terminal.draw(|frame| draw::draw(frame, app, ink))?.area;
        if screen.is_signalled() {
            return Ok(Status::Trouble);
        }
        if let Some(event) = screen.next_event(TICK)? {
            keys::handle(app, event, area);
        }
        app.collect_hint(Duration::ZERO);
        app.keep();
    }
    Ok(Status::Yes)
}
