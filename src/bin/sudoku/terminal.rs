//! What depends on whether a person is watching.

use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, stream::RawStream};
use clap::ColorChoice;
use sudoku::render::ascii::Ink;

/// How a run's results and messages are to look.
#[derive(Clone, Copy)]
pub struct Look {
    pub json: bool,
    /// Whether only the exit status and the errors are wanted.
    pub is_quiet: bool,
    /// Whether a table is to have tabs between its fields.
    pub with_tabs: bool,
    /// Whether the name of the output file may choose JSON.
    pub follows_extension: bool,
    pub ink: Ink,
    pub stdout_is_terminal: bool,
    pub stderr_is_terminal: bool,
}

impl Look {
    pub fn new(color: ColorChoice, json: bool) -> Self {
        let (stdout, stderr) = (io::stdout(), io::stderr());
        Self {
            json,
            is_quiet: false,
            with_tabs: false,
            follows_extension: true,
            ink: ink(color, &stdout),
            stdout_is_terminal: stdout.is_terminal(),
            stderr_is_terminal: stderr.is_terminal(),
        }
    }

    /// The look of results that go to a file, which have no colour and no marked boards.
    pub fn in_a_file(self) -> Self {
        Self { ink: Ink::Plain, stdout_is_terminal: false, ..self }
    }
}

pub fn ink(color: ColorChoice, stream: &impl RawStream) -> Ink {
    match color {
        ColorChoice::Always => Ink::Color,
        ColorChoice::Auto if AutoStream::choice(stream) != anstream::ColorChoice::Never => {
            Ink::Color
        }
        ColorChoice::Auto | ColorChoice::Never => Ink::Plain,
    }
}

/// Text that cannot drive a terminal: each control character becomes its escape, such as `\u{1b}`.
pub fn printable(text: &str) -> String {
    let shown = |symbol: char| {
        if symbol.is_control() { symbol.escape_default().to_string() } else { symbol.into() }
    };
    text.chars().map(shown).collect()
}

/// Records that cannot drive a terminal. Tabs and line ends stay, and any other control character
/// becomes an escape that is right in a JSON string too.
pub fn harmless(records: &[u8]) -> Vec<u8> {
    let mut text = String::with_capacity(records.len());
    for symbol in String::from_utf8_lossy(records).replace("\r\n", "\n").chars() {
        if symbol.is_control() && !matches!(symbol, '\t' | '\n') {
            text += &format!("\\u{:04x}", u32::from(symbol));
        } else {
            text.push(symbol);
        }
    }
    text.into_bytes()
}

/// Writes a line to stderr. If even that fails, the exit status is all that is left to speak with.
pub fn say(text: &str) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}
