//! How many solutions a puzzle has.

use super::{Audience, Height, Job, Outcome, Puzzles};
use crate::collection;

/// Counts solutions, as `sudoku count` does.
#[derive(Clone, Debug)]
pub struct Count {
    limit: u64,
}

impl Count {
    /// A count that stops at `limit`.
    pub const fn up_to(limit: u64) -> Self {
        Self { limit }
    }
}

#[derive(serde::Serialize)]
struct Counted {
    count: u64,
    limit_reached: bool,
}

impl Job for Count {
    fn run<'a>(&'a self, puzzles: impl Puzzles<'a>) -> impl Iterator<Item = impl Outcome> {
        let counts = collection::count(puzzles, self.limit).into_iter();
        counts.map(|count| Counted { count, limit_reached: count == self.limit })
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
