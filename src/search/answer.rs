//! What a search finds.

use crate::grid::Digits;

/// How many solutions a grid has.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum HowMany {
    /// No solution.
    None,
    /// Exactly one.
    One,
    /// Two or more.
    Many,
}

impl std::fmt::Display for HowMany {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(["none", "one", "many"][*self as usize])
    }
}

/// How many solutions a grid has, and one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solutions {
    /// No solution.
    None,
    /// This solution and no other.
    One(Digits),
    /// This solution and at least one more.
    Many(Digits),
}

impl Solutions {
    /// A solution, if there is any.
    pub const fn any(&self) -> Option<&Digits> {
        match self {
            Self::None => None,
            Self::One(solution) | Self::Many(solution) => Some(solution),
        }
    }

    /// The solution, if there is exactly one.
    pub const fn unique(&self) -> Option<&Digits> {
        match self {
            Self::One(solution) => Some(solution),
            Self::None | Self::Many(_) => None,
        }
    }
}

impl From<Solutions> for HowMany {
    fn from(solutions: Solutions) -> Self {
        match solutions {
            Solutions::None => Self::None,
            Solutions::One(_) => Self::One,
            Solutions::Many(_) => Self::Many,
        }
    }
}

/// What is kept of a puzzle's solutions as they are found.
pub trait Answer: Copy {
    /// Whether solutions are only counted, so that they need not be seen.
    const IS_A_COUNT: bool;

    /// Takes note of one more solution.
    fn add(&mut self, solution: impl FnOnce() -> Digits);

    /// Whether more solutions would change nothing.
    fn is_settled(&self) -> bool;

    /// Whether another order of search could have given another answer.
    fn depends_on_order(&self) -> bool;
}

/// The solutions that may still be counted before a limit is reached.
#[derive(Clone, Copy)]
pub struct Countdown(pub u64);

impl Answer for Countdown {
    const IS_A_COUNT: bool = true;

    #[inline(always)]
    fn add(&mut self, _: impl FnOnce() -> Digits) {
        self.0 = self.0.saturating_sub(1);
    }

    #[inline(always)]
    fn is_settled(&self) -> bool {
        self.0 == 0
    }

    fn depends_on_order(&self) -> bool {
        false
    }
}

impl Answer for Solutions {
    const IS_A_COUNT: bool = false;

    #[inline(always)]
    fn add(&mut self, solution: impl FnOnce() -> Digits) {
        match *self {
            Self::None => *self = Self::One(solution()),
            Self::One(first) => *self = Self::Many(first),
            Self::Many(_) => {}
        }
    }

    #[inline(always)]
    fn is_settled(&self) -> bool {
        matches!(self, Self::Many(_))
    }

    fn depends_on_order(&self) -> bool {
        self.is_settled()
    }
}
