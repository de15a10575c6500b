//! Proofs as data. `docs/proofs.md` says what each must show, and `tests/proofs` checks that it does.

use super::{Constraint, Step};
use crate::grid::{Candidate, Cell, CellSet, Digit, DigitSet};

/// Why a step follows from its position.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Proof {
    /// A constraint has one candidate left.
    #[non_exhaustive]
    Single {
        /// That constraint.
        within: Constraint,
    },
    /// The candidates of some constraints all lie in as many others, and so use those up.
    #[non_exhaustive]
    Cover {
        /// Constraints that share no candidate.
        base: Vec<Constraint>,
        /// The constraints that lose their other candidates.
        cover: Vec<Constraint>,
        /// In a direct step, the constraint that this leaves with one candidate.
        single: Option<Constraint>,
    },
    /// A cell of two candidates bears on a set of cells in one house, which has one digit to spare.
    #[non_exhaustive]
    Wing {
        /// The cell.
        pair: Cell,
        /// Its two candidates.
        pair_digits: DigitSet,
        /// The almost locked set.
        set: CellSet,
        /// Its candidates.
        set_digits: DigitSet,
        /// The cell's digits that the set would lose if the cell took them.
        shared: DigitSet,
    },
    /// Every way to fill two cells with some candidate would empty a third.
    #[non_exhaustive]
    Exclusion {
        /// The two cells.
        pair: CellSet,
        /// Cells of two candidates that see both.
        excluders: CellSet,
    },
    /// Without one of its extra candidates, a pattern could be filled in two ways.
    #[non_exhaustive]
    Deadly {
        /// Two candidates in each cell, and each digit twice or never in each house.
        pattern: Vec<Candidate>,
        /// The other candidates of those cells, of which one must be true.
        extras: Vec<Candidate>,
        /// Cells that make a naked subset together with the extras.
        subset: CellSet,
        /// A constraint whose candidates all lie in the cells with extras.
        locked: Option<Constraint>,
    },
    /// If the first link is false then the last is true, so whatever clashes with both is false.
    #[non_exhaustive]
    Chain {
        /// Links that are false and true by turns.
        links: Vec<Link>,
        /// In a loop, the constraint in which the last link excludes the first.
        closed: Option<Constraint>,
    },
    /// The first link is assumed, and the last contradicts an earlier one.
    #[non_exhaustive]
    Contradiction {
        /// The assumption and what follows from it.
        links: Vec<Link>,
    },
    /// Each candidate of a constraint leads to the same result.
    #[non_exhaustive]
    Cases {
        /// The constraint.
        within: Constraint,
        /// For each candidate, the links from assuming it to the result.
        branches: Vec<Vec<Link>>,
    },
    /// There is no proof: search supplied the digit.
    #[non_exhaustive]
    Search {
        /// Whether another solution has another digit there.
        choice: bool,
    },
}

/// One statement in a chain: that a digit is, or is not, in some cells.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Link {
    /// The digit.
    pub digit: Digit,
    /// One cell or, in a grouped chain, two or three that share a line and a box.
    pub cells: CellSet,
    /// Whether the digit is in one of the cells, or in none.
    pub holds: bool,
    /// The earlier links that it follows from, counted from 0.
    pub premises: Vec<usize>,
    /// How it follows.
    #[serde(flatten)]
    pub reason: Reason,
}

/// How a link follows from its premises.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "reason", content = "by", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Reason {
    /// It is supposed, for the sake of argument.
    Assumed,
    /// It is false since its premise, in the same constraint, is true: a weak link.
    Excluded(Constraint),
    /// It is true since its premises, the rest of the constraint, are false: a strong link.
    Remaining(Constraint),
    /// It is false by a step that holds once its premises are eliminated.
    Step(Box<Step>),
}

impl Link {
    /// The candidates that the link speaks of.
    pub fn candidates(&self) -> impl Iterator<Item = Candidate> + use<> {
        let digit = self.digit;
        self.cells.iter().map(move |cell| Candidate { cell, digit })
    }
}

impl Proof {
    /// The lists of links, if it is made of any.
    pub(crate) fn branches(&self) -> &[Vec<Link>] {
        match self {
            Self::Chain { links, .. } | Self::Contradiction { links } => std::slice::from_ref(links),
            Self::Cases { branches, .. } => branches,
            _ => &[],
        }
    }

    /// The number of links, those of inner steps included.
    pub(super) fn size(&self) -> usize {
        let inner = |link: &Link| if let Reason::Step(step) = &link.reason { step.proof.size() } else { 0 };
        self.branches().iter().flatten().map(|link| 1 + inner(link)).sum()
    }

    /// The constraints whose remaining candidates a pattern or a forcing chain counts on.
    pub(crate) fn foundations(&self) -> Vec<Constraint> {
        let strong =
            |link: &Link| if let Reason::Remaining(constraint) = link.reason { Some(constraint) } else { None };
        let own: &[Constraint] = match self {
            Self::Single { within } | Self::Cases { within, .. } => std::slice::from_ref(within),
            Self::Cover { base, .. } => base,
            _ => &[],
        };
        own.iter().copied().chain(self.branches().iter().flatten().filter_map(strong)).collect()
    }
}
