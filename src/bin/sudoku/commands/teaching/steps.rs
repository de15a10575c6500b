//! The flags that `explain` and `hint` share.

use clap::{Args, ValueEnum};
use sudoku::job;
use sudoku::logic::Path;

use crate::args::{Limit, Wording};

#[derive(Args)]
pub struct Teaching {
    /// Which steps to choose
    #[arg(long, value_name = "NAME", default_value = "clearest")]
    path: PathName,

    /// Print the proofs inside a nested chain, which are otherwise a line each
    #[arg(long)]
    full: bool,

    #[command(flatten)]
    wording: Wording,

    #[command(flatten)]
    pub limit: Limit,
}

#[derive(Clone, Copy, ValueEnum)]
enum PathName {
    /// The least to read, with no later technique than the puzzle needs
    Clearest,
    /// The fewest steps, with anything up to forcing chains
    Shortest,
    /// Always the easiest step on the rating scale
    Easiest,
}

impl Teaching {
    pub fn with_boards(&self, boards: bool) -> job::Teaching {
        let mut teaching = job::Teaching::default();
        teaching.path = match self.path {
            PathName::Clearest => Path::Clearest,
            PathName::Shortest => Path::Shortest,
            PathName::Easiest => Path::Easiest,
        };
        (teaching.full, teaching.boards, teaching.timeout) =
            (self.full, boards, self.limit.timeout);
        teaching.notation = self.wording.notation;
        teaching
    }
}
