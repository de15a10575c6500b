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
use sudoku::logic::{Level, Technique};

use crate::args::{self, Global, Seed};
use crate::output::page::Status;
use crate::terminal;
use app::App;
use keep::game::Kind;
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
}

/// Play a game on the board, or go on with the last one
#[derive(Args)]
#[command(after_help = "\
A game is kept after every move. With no flag, the last unfinished one is resumed; the others wait behind [ and ].

Examples:
  sudoku play
  sudoku play --level hard
  sudoku play newspaper.jpg
  sudoku play --practice x-wing")]
pub struct Play {
    /// Play this puzzle, or go on with it: a file of text or a picture, `-`, or 81 cells
    #[arg(value_hint = clap::ValueHint::FilePath, conflicts_with_all = ["level", "practice", "seed"])]
    file: Option<OsString>,

    /// Start a game at this level [default: medium]
    #[arg(long, value_name = "NAME", value_parser = args::one_of(Level::ALL, Level::name))]
    level: Option<Level>,

    /// Start from a position that needs this technique; `sudoku learn` lists them
    #[arg(long, value_name = "TECHNIQUE", conflicts_with = "level", hide_possible_values = true, value_parser = args::technique())]
    practice: Option<Technique>,

    #[command(flatten)]
    seed: Seed,
}

/// How often to look up from the keyboard: for a signal, the clock, or a hint that has been found.
const TICK: Duration = Duration::from_millis(100);

impl Edit {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let mut app = new_app("edit")?;
        let piped = (!io::stdin().is_terminal()).then(|| "-".into());
        if let Some(source) = self.file.clone().or(piped).map(|name| global.files.input(&name)) {
            match source.path() {
                Some(path) => app.start_with(path)?,
                None => app.start_from(&source.with_variants())?,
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
        if let Some(name) = &self.file {
            app.start_game_from(&global.files.input(name).with_variants())?;
        } else if kind.is_some() || self.seed.is_given() || !app.resume() {
            app.start_game(kind.unwrap_or_default(), self.seed.choose());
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
