//! What a search finds.

use crate::grid::Digits;

/// How many solutions a grid has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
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
    const NONE: Self;

    /// Takes note of one more solution, and returns whether that settles the answer.
    fn add(&mut self, solution: impl FnOnce() -> Digits) -> bool;
}

impl Answer for HowMany {
    const NONE: Self = Self::None;

    #[inline(always)]
    fn add(&mut self, _: impl FnOnce() -> Digits) -> bool {
        *self = if *self == Self::None { Self::One } else { Self::Many };
        *self == Self::Many
    }
}

impl Answer for Solutions {
    const NONE: Self = Self::None;

    #[inline(always)]
    fn add(&mut self, solution: impl FnOnce() -> Digits) -> bool {
        *self = match *self {
            Self::None => Self::One(solution()),
            Self::One(first) | Self::Many(first) => Self::Many(first),
        };
        matches!(self, Self::Many(_))
    }
}
