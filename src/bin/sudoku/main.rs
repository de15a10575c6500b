//! The `sudoku` command: a thin front end to the library.

mod args;
mod commands;
mod help;
mod input;
mod output;
mod parallel;
mod run;
mod terminal;
#[cfg(feature = "edit")]
mod tui;

use std::process::ExitCode;
use std::sync::LazyLock;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use commands::collections::{annotate, canon, filter, grade, minimize, shuffle, stats};
use commands::teaching::{explain, hint, learn};
use commands::{check, count, generate, manual, rate, show, solve};
use output::page::Status;
use output::sink;
use sudoku::search::Simd;

/// Check, solve, explain, rate, generate and play Sudoku
#[derive(Parser)]
#[command(name = "sudoku", version = VERSION.as_str(), after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: args::Global,
}

static VERSION: LazyLock<String> =
    LazyLock::new(|| format!("{} ({})", env!("CARGO_PKG_VERSION"), Simd::in_use()));

const AFTER_HELP: &str = "\
Examples:
  sudoku solve puzzle.txt
  sudoku generate --level hard | sudoku explain

Exit status: 0 yes; 1 no (the puzzle is at fault); 2 unreadable input, bad usage or an I/O failure.";

#[derive(Subcommand)]
enum Command {
    Check(check::Check),
    Solve(solve::Solve),
    Show(show::Show),
    Count(count::Count),
    Explain(explain::Explain),
    Hint(hint::Hint),
    Rate(rate::Rate),
    Generate(generate::Generate),
    #[cfg(feature = "edit")]
    Edit(tui::Edit),
    #[cfg(feature = "edit")]
    Play(tui::Play),
    Learn(learn::Learn),
    Annotate(annotate::Annotate),
    Filter(filter::Filter),
    Stats(stats::Stats),
    Grade(grade::Grade),
    Canon(canon::Canon),
    Shuffle(shuffle::Shuffle),
    Minimize(minimize::Minimize),
    Completions(manual::Completions),
    Man(manual::Man),
}

fn main() -> ExitCode {
    let matches = help::grouped(Cli::command()).get_matches();
    let Cli { command, global } =
        Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let outcome = match command {
        Command::Check(check) => check.run(&global),
        Command::Solve(solve) => solve.run(&global),
        Command::Show(show) => show.run(&global),
        Command::Count(count) => count.run(&global),
        Command::Explain(explain) => explain.run(&global),
        Command::Hint(hint) => hint.run(&global),
        Command::Rate(rate) => rate.run(&global),
        Command::Generate(generate) => generate.run(&global),
        #[cfg(feature = "edit")]
        Command::Edit(edit) => edit.run(&global),
        #[cfg(feature = "edit")]
        Command::Play(play) => play.run(&global),
        Command::Learn(learn) => learn.run(&global),
        Command::Annotate(annotate) => annotate.run(&global),
        Command::Filter(filter) => filter.run(&global),
        Command::Stats(stats) => stats.run(&global),
        Command::Grade(grade) => grade.run(&global),
        Command::Canon(canon) => canon.run(&global),
        Command::Shuffle(shuffle) => shuffle.run(&global),
        Command::Minimize(minimize) => minimize.run(&global),
        Command::Completions(completions) => completions.run(Cli::command()),
        Command::Man(man) => man.run(Cli::command()),
    };
    let status = outcome.unwrap_or_else(|error| {
        if sink::is_closed_pipe(&error) {
            return Status::Yes;
        }
        terminal::say(&format!("sudoku: {}", terminal::printable(&format!("{error:#}"))));
        Status::Trouble
    });
    ExitCode::from(status as u8)
}
