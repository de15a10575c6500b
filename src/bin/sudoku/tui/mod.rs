//! `sudoku edit`: the board in a terminal.

mod app;
mod board;
mod document;
mod files;
mod keys;
mod screen;
#[cfg(test)]
mod tests;
mod view;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use ratatui::crossterm::event;

use crate::args::Global;
use crate::page::Status;
use crate::terminal;
use app::App;
use screen::Screen;

/// Play a puzzle, or type one in, on a full-screen board
#[derive(Args)]
#[command(after_help = "\
The keys are on the screen, and ? lists them all.

Examples:
  sudoku edit
  sudoku edit puzzle.sudoku")]
pub struct Edit {
    /// The file to open, or to make [default: an empty board]
    file: Option<PathBuf>,
}

/// How often to look up from the keyboard for a signal.
const TICK: Duration = Duration::from_millis(100);

impl Edit {
    pub fn run(&self, global: &Global) -> Result<Status> {
        ensure!(
            io::stdin().is_terminal() && io::stdout().is_terminal(),
            "`edit` needs a terminal; in a script, use `show`, `check` or `solve`"
        );
        let ink = terminal::ink(global.color, &io::stdout());
        let mut app = App::new();
        if let Some(path) = &self.file {
            app.start_with(path)?;
        }
        let mut screen = Screen::enter()?;
        while !app.is_done {
            let area = screen.terminal.draw(|frame| view::draw(frame, &app, ink))?.area;
            while !event::poll(TICK)? {
                if screen.is_signalled() {
                    return Ok(Status::Trouble);
                }
            }
            keys::handle(&mut app, event::read()?, area);
        }
        Ok(Status::Yes)
    }
}
