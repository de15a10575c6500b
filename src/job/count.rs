//! How many solutions a puzzle has.

use super::{Audience, Height, Job, OUT_OF_TIME, Outcome, Puzzles, Remark};
use crate::engine::{self, Timeout};

/// Counts solutions, as `sudoku count` does.
#[derive(Clone, Debug)]
pub struct Count {
    limit: u64,
    /// How long one puzzle may take.
    pub timeout: Timeout,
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
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    timed_out: bool,
}

impl Job for Count {
    fn run<'a>(&'a self, puzzles: impl Puzzles<'a>) -> impl Iterator<Item = impl Outcome> {
        engine::count(puzzles, self.limit, self.timeout).map(|count| Counted {
            count: count.solutions,
            limit_reached: count.solutions == self.limit || count.timed_out,
            timed_out: count.timed_out,
        })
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

    fn remark(&self, hear: &mut impl FnMut(Remark)) {
        if self.timed_out {
            hear(Remark::Refused(OUT_OF_TIME.to_owned()));
        }
    }
}
