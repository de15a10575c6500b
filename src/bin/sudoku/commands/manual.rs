//! The commands that describe the others.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;

use crate::output::page::Status;

/// Print a shell's completion script
#[derive(Args)]
#[command(after_help = "\
Example:
  sudoku completions bash > ~/.local/share/bash-completion/completions/sudoku")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(&self, mut command: Command) -> Result<Status> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "sudoku", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Status::Yes)
    }
}

/// Print the manual page
#[derive(Args)]
#[command(after_help = "\
Example:
  sudoku man | man -l -")]
pub struct Man;

impl Man {
    /// One page for everything: the top level, and then a section for each command.
    pub fn run(&self, command: Command) -> Result<Status> {
        let mut command = command.disable_help_subcommand(true);
        command.build();
        let (top, mut page) = (clap_mangen::Man::new(command.clone()), Vec::new());
        top.render_title(&mut page)?;
        top.render_name_section(&mut page)?;
        top.render_synopsis_section(&mut page)?;
        top.render_options_section(&mut page)?;
        top.render_extra_section(&mut page)?;
        let mut page = String::from_utf8(page)?.replace(".SH EXTRA", ".SH NOTES");
        for subcommand in command.get_subcommands() {
            let (man, mut section) = (clap_mangen::Man::new(subcommand.clone()), Vec::new());
            man.render_description_section(&mut section)?;
            man.render_synopsis_section(&mut section)?;
            man.render_options_section(&mut section)?;
            man.render_extra_section(&mut section)?;
            page += &format!(".SH \"SUDOKU {}\"\n", subcommand.get_name().to_uppercase());
            page += &String::from_utf8(section)?
                .replace(".SH EXTRA", ".SH NOTES")
                .replace(".SH ", ".SS ");
        }
        io::stdout().write_all(page.as_bytes())?;
        Ok(Status::Yes)
    }
}
