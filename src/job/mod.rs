//! The questions that the commands ask: puzzles go in, and an outcome comes out for each.
//!
//! An [`Outcome`] serializes as the command's JSON and words itself as the command's text. Every
//! job takes a puzzle of any size and rules.
//!
//! ```
//! use sudoku::format::AnyPuzzle;
//! use sudoku::job::{self, Job, Outcome};
//!
//! let puzzle: AnyPuzzle = "..1.78......9..2..7.4.2.6......47..3.1.....8.5..86......3.8.7.5..2..5......31.4..".parse()?;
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

mod why;

pub use check::Check;
pub use count::Count;
pub use explain::Explain;
pub use hint::{Hint, Question};
pub use rate::{Describe, Rate};
pub use show::Show;
pub use solve::{Candidates, List, Solve};
pub use teaching::{StepInWords, Teaching};

use crate::engine::Puzzles;
use crate::format::{AnyPuzzle, Format};
use crate::render::ascii::Ink;
use crate::variant::Values;

/// Puzzles to take at a time where each is quick: enough to keep the search engine's lanes full.
pub const BULK: usize = 8192;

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

const OUT_OF_TIME: &str = "not finished within the --timeout";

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

    /// Writes a grid as an answer of its own. `position` gives its rules, givens and pencil marks too.
    fn grid(&mut self, _values: &Values, position: impl FnOnce() -> AnyPuzzle) {
        self.write(Format::Line.write_any(&position()).unwrap_or_default());
    }

    /// Writes a solution, which has no more need of its rules.
    fn solution(&mut self, values: &Values, position: impl FnOnce() -> AnyPuzzle) {
        self.grid(values, position);
    }

    /// Writes the puzzle itself, in the place of an answer that it does not have. Nothing need be
    /// written, unless line n must stay puzzle n.
    fn no_grid(&mut self) {}

    /// Starts an answer.
    fn begin(&mut self, _height: Height) {}

    /// Writes where the puzzle stands, such as `FILE:LINE`.
    fn place(&mut self) {
        self.write("puzzle");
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
