//! How many solutions a puzzle has.

use super::variant::{self, classic, merged};
use super::{Audience, Height, Job, Outcome, Puzzles};
use crate::collection;

/// Counts solutions, as `sudoku count` does.
#[derive(Clone, Debug)]
pub struct Count {
    limit: u64,
    /// How long the search for one variant may take. A classic puzzle never takes long.
    pub timeout: Option<std::time::Duration>,
}

impl Count {
    /// A count that stops at `limit`.
    pub const fn up_to(limit: u64) -> Self {
        Self { limit, timeout: None }
    }
}

#[derive(serde::Serialize)]
struct Counted {
    count: u64,
    limit_reached: bool,
}

impl Job for Count {
    fn run<'a>(&'a self, puzzles: impl Puzzles<'a>) -> impl Iterator<Item = impl Outcome> {
        let counts = collection::count(classic(puzzles.clone()), self.limit).into_iter();
        let outcomes = counts.map(|count| Counted { count, limit_reached: count == self.limit });
        merged(puzzles, outcomes, |puzzle| variant::count(puzzle, self.limit, self.timeout))
    }

    /// This many fill the lanes, though each may have a million solutions.
    fn batch_size(&self) -> usize {
        256
    }
}

impl Outcome for Counted {
    fn tell(&self, audience: &mut impl Audience) {
        audience.begin(Height::OneLine);
        audience.write(itoa::Buffer::new().format(self.count));
        audience.write(if self.limit_reached { "+\n" } else { "\n" });
    }
}
