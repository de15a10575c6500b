//! The questions that the commands ask: puzzles go in, and an outcome comes out for each.
//!
//! An [`Outcome`] serializes as the command's JSON and words itself as the command's text. Only this
//! layer chooses the engine that a puzzle needs, so a caller never has to ask what kind it has.
//!
//! ```
//! use sudoku::format::Puzzle;
//! use sudoku::job::{self, Job, Outcome};
//!
//! let puzzle: Puzzle = "..1.78......9..2..7.4.2.6......47..3.1.....8.5..86......3.8.7.5..2..5......31.4..".parse()?;
//! let job = job::Count::up_to(10);
//! let outcome = job.run([&puzzle].into_iter()).next().unwrap();
//! assert_eq!(outcome.words(), "1\n");
//! assert_eq!(serde_json::to_string(&outcome)?, r#"{"count":1,"limit_reached":false}"#);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod count;
mod explain;
mod hint;
mod rate;
mod show;
mod solve;
mod teaching;
mod variant;
mod why;

pub use check::Check;
pub use count::Count;
pub use explain::Explain;
pub use hint::Hint;
pub use rate::{Describe, Rate};
pub use show::Show;
pub use solve::{Candidates, List, Solve};
pub use teaching::Teaching;

use crate::format::{Format, Puzzle};
use crate::grid::{Digits, Grid};
use crate::render::ascii::Ink;
use crate::variant::Variant;

/// Puzzles to take at a time where each is quick: enough to keep the search engine's lanes full.
pub const BULK: usize = 2048;

/// Some puzzles, which can be gone through more than once.
pub trait Puzzles<'a>: Iterator<Item = &'a Puzzle> + Clone {}

impl<'a, I: Iterator<Item = &'a Puzzle> + Clone> Puzzles<'a> for I {}

/// A question that can be asked of any puzzle.
pub trait Job: Sync {
    /// The outcome for each puzzle, in order.
    fn run<'a>(&'a self, puzzles: impl Puzzles<'a>) -> impl Iterator<Item = impl Outcome>;

    /// How many puzzles to give it at first. This is 1 where one puzzle can take seconds.
    fn batch_size(&self) -> usize {
        BULK
    }
}

/// The answer for one puzzle.
pub trait Outcome: serde::Serialize {
    /// Writes the answer for people.
    fn tell(&self, audience: &mut impl Audience);

    /// Hands over what there is to say beside the answer, whether that is told or serialized. With
    /// no remark but warnings and tips, the puzzle has passed.
    fn remark(&self, _hear: &mut impl FnMut(Remark)) {}

    /// The answer as plain text, with any grid on one line.
    fn words(&self) -> String {
        let mut text = String::new();
        self.tell(&mut text);
        text
    }
}

/// Something that is said of a puzzle beside its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// The puzzle is at fault, and the answer says how.
    Failed,
    /// The puzzle is at fault for this reason.
    Refused(String),
    /// The question cannot be asked of this puzzle, for this reason.
    Unfit(String),
    /// The answer stands, but may not be what was expected.
    Warning(String),
    /// Advice for a person, which need be given only once.
    Tip(&'static str),
}

const TRY_WHY: Remark =
    Remark::Tip("`sudoku check --why` looks for the clue that is wrong or missing");

/// How many lines an answer takes. An empty line should part a tall one from its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Height {
    /// One line.
    OneLine,
    /// Several lines.
    Tall,
}

/// Whoever an outcome is told to. It knows where the puzzle came from, and how grids are wanted.
pub trait Audience {
    /// Adds to the answer: UTF-8 text, unless the job was asked for a PNG.
    fn write(&mut self, text: impl AsRef<[u8]>);

    /// Writes a grid as an answer of its own. `position` gives its givens and pencil marks too.
    fn grid(&mut self, digits: &Digits, _position: impl FnOnce() -> Grid) {
        self.write(Format::Line.write(&Grid::from(*digits)));
    }

    /// Writes a variant's grid as an answer of its own.
    fn variant(&mut self, grid: &Variant) {
        self.write(format!("{}\n", grid.values()));
    }

    /// Starts an answer.
    fn begin(&mut self, _height: Height) {}

    /// Writes where the puzzle stands, such as `FILE:LINE`.
    fn place(&mut self) {
        self.write("puzzle");
    }

    /// Whether each puzzle must have a line, even one that has no answer.
    fn keeps_lines(&self) -> bool {
        false
    }

    /// Whether a person is watching, for whom a board with its faults marked is worth the room.
    fn is_watching(&self) -> bool {
        false
    }

    /// Whether boards may have colour.
    fn ink(&self) -> Ink {
        Ink::Plain
    }

    /// Whether it has stopped listening, so that a long list need not go on.
    fn has_left(&self) -> bool {
        false
    }
}

impl Audience for String {
    fn write(&mut self, text: impl AsRef<[u8]>) {
        *self += &Self::from_utf8_lossy(text.as_ref());
    }
}
