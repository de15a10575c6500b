//! What depends on whether a person is watching.

use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, stream::RawStream};
use clap::ColorChoice;
use sudoku::render::ascii::Ink;

/// The width to which prose is wrapped.
const WIDTH: usize = 80;

/// How a run's results and messages are to look.
#[derive(Clone, Copy)]
pub struct Look {
    pub json: bool,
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
            follows_extension: true,
            ink: ink(color, &stdout),
            stdout_is_terminal: stdout.is_terminal(),
            stderr_is_terminal: stderr.is_terminal(),
        }
    }

    /// The same, for results that go to a file.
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
    text.chars()
        .map(
            |symbol| {
                if symbol.is_control() {
                    symbol.escape_default().to_string()
                } else {
                    symbol.into()
                }
            },
        )
        .collect()
}

/// Wraps prose after a `label`. Every later line is indented to the label's end, and further by its
/// own indent.
pub fn paragraph(label: &str, text: &str) -> String {
    let mut wrapped = String::new();
    for (number, line) in text.lines().enumerate() {
        let body = line.trim_start();
        let indent = " ".repeat(label.len() + line.len() - body.len());
        let hanging = if body.len() < line.len() { format!("{indent}  ") } else { indent.clone() };
        let options = textwrap::Options::new(WIDTH)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .break_words(false);
        wrapped += &textwrap::fill(
            body,
            options
                .initial_indent(if number == 0 { label } else { &indent })
                .subsequent_indent(&hanging),
        );
        wrapped.push('\n');
    }
    wrapped
}

/// Writes a line to stderr. If even that fails, the exit status is all that is left to speak with.
pub fn say(text: &str) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}
