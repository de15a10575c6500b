//! Every input of a run. A `Source` is made only here, and every sink is given this list, so no
//! command can replace a file that it has read without the rule about copies being applied.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use same_file::Handle;

use super::{Kind, Source};

/// What an input holds, or an output keeps, beyond the digits of its puzzles.
#[derive(Clone, Copy, Default)]
pub struct Content {
    /// Entries apart from givens, and pencil marks.
    pub positions: bool,
    /// Fields, solutions and notes beside a puzzle.
    pub notes: bool,
    /// Titles and comments.
    pub other_lines: bool,
}

impl Content {
    const fn exceeds(self, other: Self) -> bool {
        self.positions && !other.positions
            || self.notes && !other.notes
            || self.other_lines && !other.other_lines
    }
}

/// What is known of a file that the run reads.
struct Input {
    /// Its path, unless it is stdin.
    path: Option<PathBuf>,
    label: String,
    /// What it has proved to hold, once it has been read to its end for the run's results.
    held: Arc<OnceLock<Content>>,
}

#[derive(Clone, Default)]
pub struct Files(Arc<Mutex<Vec<Input>>>);

impl Files {
    /// An input whose puzzles the results are made of.
    pub fn input(&self, argument: &OsStr) -> Source {
        let source = Source::new(argument);
        self.add(&source, Arc::clone(&source.held));
        source
    }

    /// An input that only guides the run, as `--givens` does. No output keeps what it holds.
    pub fn side_input(&self, argument: &OsStr) -> Source {
        let source = Source::new(argument);
        self.add(&source, Arc::default());
        source
    }

    fn add(&self, source: &Source, held: Arc<OnceLock<Content>>) {
        let path = match &source.kind {
            Kind::Stdin => None,
            Kind::File(path) => Some(path.clone()),
            Kind::Argument(_) | Kind::Copy(_) => return,
        };
        let input = Input { path, label: source.label.clone(), held };
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(input);
    }

    /// The name of an input that is this file, and that would lose something if it were replaced by
    /// an output that keeps just `kept`. With `None`, the output keeps nothing.
    pub fn would_lose(&self, file: &Handle, kept: Option<Content>) -> Option<String> {
        let loses = |input: &&Input| {
            let own = match &input.path {
                None => Handle::stdin().ok(),
                // To open a named pipe would be to wait for its writer.
                Some(path) => path.is_file().then(|| Handle::from_path(path).ok()).flatten(),
            };
            let is_kept =
                input.held.get().zip(kept).is_some_and(|(held, kept)| !held.exceeds(kept));
            !is_kept && own.is_some_and(|own| own == *file)
        };
        let inputs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        inputs.iter().find(loses).map(|input| input.label.clone())
    }
}
