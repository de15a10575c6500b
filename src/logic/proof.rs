//! Proofs as data. `docs/proofs.md` says what each must show, and `tests/proofs` checks that it
//! does.

use super::position::Position;
use super::{Constraint, Step};
use crate::grid::{Candidate, Cell, CellSet, Digit, DigitSet, House};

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
        /// Candidates of the base outside the cover. Only what clashes with all of them is lost.
        fins: Vec<Candidate>,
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
    /// Every way to fill two or three cells with some candidate would empty another.
    #[non_exhaustive]
    Exclusion {
        /// The two cells, or three.
        pair: CellSet,
        /// Cells that see them all, with no more candidates than they are.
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
        /// The rest of the pattern: candidates that are gone, or whose cells have been filled.
        absent: Vec<Candidate>,
        /// Constraints whose candidates all lie in the pattern.
        confined: Vec<Constraint>,
    },
    /// Three digits cannot fill twelve cells, so one of their other candidates is true.
    #[non_exhaustive]
    Tridagon {
        /// Three cells on a diagonal in each of four boxes.
        cells: CellSet,
        /// The three digits.
        digits: DigitSet,
        /// The other candidates of those cells.
        extras: Vec<Candidate>,
    },
    /// Strong links join places of a digit into clusters, in each of which one colour is true and
    /// the other false.
    #[non_exhaustive]
    Coloring {
        /// The digit.
        digit: Digit,
        /// The two colours of one cluster, or of two whose first colours see each other.
        clusters: Vec<[CellSet; 2]>,
    },
    /// Each candidate of a cell would lock a set, and each of those sets then holds one digit.
    #[non_exhaustive]
    Blossom {
        /// The cell.
        stem: Cell,
        /// The digit that each set would hold.
        digit: Digit,
        /// A set for each candidate of the cell.
        petals: Vec<Petal>,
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

/// An almost locked set of a death blossom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Petal {
    /// The digit that the set loses if the stem takes it.
    pub lost: Digit,
    /// The set's cells.
    pub cells: CellSet,
    /// Their candidates.
    pub digits: DigitSet,
}

/// One statement in a chain: that a digit is, or is not, in some cells.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Link {
    /// The digit.
    pub digit: Digit,
    /// One cell or, in a grouped chain, several of one house.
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
    /// It is true since an almost locked set lacks its premise's digit, and so holds all the
    /// others.
    #[non_exhaustive]
    Set {
        /// The set's cells.
        cells: CellSet,
        /// Their candidates.
        digits: DigitSet,
    },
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
            Self::Chain { links, .. } | Self::Contradiction { links } => {
                std::slice::from_ref(links)
            }
            Self::Cases { branches, .. } => branches,
            Self::Single { .. }
            | Self::Cover { .. }
            | Self::Wing { .. }
            | Self::Exclusion { .. } => &[],
            Self::Deadly { .. }
            | Self::Tridagon { .. }
            | Self::Coloring { .. }
            | Self::Blossom { .. } => &[],
            Self::Search { .. } => &[],
        }
    }

    /// The number of links, those of inner steps included.
    pub(super) fn size(&self) -> usize {
        let inner =
            |link: &Link| if let Reason::Step(step) = &link.reason { step.proof.size() } else { 0 };
        self.branches().iter().flatten().map(|link| 1 + inner(link)).sum()
    }

    /// Whether it has a chain inside it.
    pub(super) fn is_nested(&self) -> bool {
        self.branches().iter().flatten().any(
            |link| matches!(&link.reason, Reason::Step(step) if !step.proof.branches().is_empty()),
        )
    }

    /// What it rests on: the constraints whose remaining candidates it counts on.
    pub(crate) fn foundations(&self) -> Vec<Constraint> {
        let of_cells = |cells: CellSet| cells.iter().map(|cell| Constraint::Cell { cell });
        let mut foundations: Vec<Constraint> = match self {
            Self::Single { within } | Self::Cases { within, .. } => vec![*within],
            Self::Cover { base, single, .. } => base.iter().chain(single).copied().collect(),
            Self::Wing { pair, set, .. } => of_cells(*set | *pair).collect(),
            Self::Exclusion { pair, excluders } => of_cells(*pair | *excluders).collect(),
            Self::Deadly { pattern, absent, subset, locked, confined, .. } => {
                let cells: CellSet =
                    pattern.iter().chain(absent).map(|candidate| candidate.cell).collect();
                of_cells(cells | *subset).chain(*locked).chain(confined.iter().copied()).collect()
            }
            Self::Tridagon { cells, .. } => of_cells(*cells).collect(),
            Self::Coloring { digit, clusters } => {
                let has_both = |house: &House| {
                    clusters.iter().any(|cluster| {
                        cluster.iter().all(|&colour| !(colour & house.cells()).is_empty())
                    })
                };
                House::all()
                    .filter(has_both)
                    .map(|house| Constraint::House { house, digit: *digit })
                    .collect()
            }
            Self::Blossom { stem, petals, .. } => {
                of_cells(petals.iter().map(|petal| petal.cells).collect::<CellSet>() | *stem)
                    .collect()
            }
            Self::Chain { .. } | Self::Contradiction { .. } | Self::Search { .. } => Vec::new(),
        };
        for link in self.branches().iter().flatten() {
            match &link.reason {
                Reason::Assumed | Reason::Excluded(_) => {}
                Reason::Remaining(constraint) => foundations.push(*constraint),
                Reason::Set { cells, .. } => foundations.extend(of_cells(*cells)),
                Reason::Step(step) => foundations.extend(step.proof.foundations()),
            }
        }
        foundations
    }

    /// Whether every candidate that a forcing chain speaks of is still there.
    pub(super) fn is_intact(&self, position: &Position) -> bool {
        self.branches().iter().flatten().all(|link| {
            let inner_is_intact = match &link.reason {
                Reason::Step(step) => {
                    step.eliminations.iter().all(|&gone| position.has(gone))
                        && step.proof.is_intact(position)
                }
                _ => true,
            };
            inner_is_intact && link.candidates().all(|candidate| position.has(candidate))
        })
    }
}
