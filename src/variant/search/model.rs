//! A puzzle's rules as mechanisms, with what they imply: which cells differ, which groups hold
//! every digit, and which sums follow from those.

use super::either::Either;
use super::prune;
use super::state::{Candidates, Conflict, Outcome, Plain, State};
use super::sum::Sum;
use crate::variant::Values;
use crate::variant::constraint::{Constraint, Table, reversed};
use crate::variant::implied::{self, Remainder};
use crate::variant::shape::{House, Shape};
use crate::variant::spot::{Marks, Spot, Spots, mark};
use crate::variant::{Variant, automaton::Automaton};

/// A mechanism in the form in which it prunes.
#[derive(Clone, Debug)]
pub enum Pruner {
    Allowed(Spot, Marks),
    /// Cells that hold every one of these digits.
    Holds(Vec<Spot>, Marks),
    /// Two cells, and the table from each to the other.
    Pair([Spot; 2], Box<[Table; 2]>),
    Sets(Vec<Spot>, std::sync::Arc<[Marks]>),
    Sum(Sum),
    Walk(Automaton),
    /// Two sets of cells that hold the same digits.
    Same(Vec<Spot>, Vec<Spot>),
    Either(Either),
}

impl Pruner {
    /// The pruner of a constraint, unless knowing the peers is all that it needs.
    pub fn of(constraint: Constraint, size: u8, peers: &[Spots; 256]) -> Option<Self> {
        let all_differ =
            |cells: Spots| cells.iter().all(|spot| (cells - peers[spot.index()]).len() == 1);
        Some(match constraint {
            Constraint::Allowed(spot, marks) => Self::Allowed(spot, marks),
            Constraint::Distinct(cells) if cells.len() < size.into() => return None,
            Constraint::Distinct(cells) if cells.len() > size.into() => Self::Allowed(cells[0], 0),
            Constraint::Distinct(cells) => Self::Holds(cells, ((1_u32 << size) - 1) as Marks),
            Constraint::Holds(cells, marks) => Self::Holds(cells, marks),
            Constraint::Pair(cells, mut table) => {
                if peers[cells[0].index()].contains(cells[1]) {
                    table = std::array::from_fn(|place| table[place] & !(1 << place));
                }
                Self::Pair(cells, Box::new([table, reversed(&table)]))
            }
            Constraint::Sets { cells, sets, .. } => Self::Sets(cells, sets),
            Constraint::Sum { ref terms, total } => match constraint.plain_sum() {
                Some((cells, _)) if !terms.is_empty() && all_differ(cells) => {
                    return Self::of(
                        Constraint::cage(size, cells.iter().collect(), total),
                        size,
                        peers,
                    );
                }
                _ => Self::Sum(Sum::new(terms, total, peers)),
            },
            Constraint::Automaton(automaton) => Self::Walk(automaton),
            Constraint::Either(options) => Self::Either(Either::new(options, size, peers)),
        })
    }

    pub fn cells(&self) -> Spots {
        match self {
            Self::Allowed(spot, _) => [spot].into_iter().collect(),
            Self::Holds(cells, _)
            | Self::Sets(cells, _)
            | Self::Walk(Automaton { cells, .. })
            | Self::Either(Either { cells, .. }) => cells.iter().collect(),
            Self::Pair(cells, _) => cells.iter().collect(),
            Self::Sum(sum) => sum.groups.iter().flat_map(|(_, cells)| cells).collect(),
            Self::Same(one, other) => one.iter().chain(other).collect(),
        }
    }

    /// Narrows its own cells, and returns the digits that they must hold and have not yet placed.
    #[inline(always)]
    pub fn prune(&self, state: &mut impl State, scratch: &mut Vec<u8>) -> Result<Marks, Conflict> {
        let done: Outcome = match self {
            Self::Allowed(spot, marks) => state.keep(*spot, *marks),
            Self::Holds(cells, needed) => {
                // A house's digits point through its overlaps with other houses, which is cheaper.
                let is_house = cells.len() == needed.count_ones() as usize && cells.len() > 4;
                return prune::hidden_singles(state, cells, *needed)
                    .map(|()| if is_house { 0 } else { *needed });
            }
            Self::Pair([one, other], tables) => {
                state.keep(*other, prune::partners(&tables[0], state.get(*one)))?;
                state.keep(*one, prune::partners(&tables[1], state.get(*other)))
            }
            Self::Sets(cells, sets) => return prune::sets(state, cells, sets),
            Self::Sum(sum) => sum.prune(state),
            Self::Walk(automaton) => prune::walk(state, automaton, scratch),
            Self::Same(one, other) => prune::same_digits(state, one, other),
            Self::Either(either) => either.prune(state),
        };

        done.map(|()| 0)
    }

    /// The cells among which the digits that `prune` returns must stand.
    pub fn holders(&self) -> &[Spot] {
        if let Self::Holds(cells, _) | Self::Sets(cells, _) = self { cells } else { &[] }
    }
}

/// What both the search and the teacher start from.
pub struct Model {
    pub size: u8,
    pub houses: Vec<House>,
    pub peers: Box<[Spots; 256]>,
    /// The pruners of the rules, each with the place of its rule.
    pub clues: Vec<(usize, Pruner)>,
    /// The cells of each cage or other plain sum, and its total.
    sums: Vec<(Spots, i32)>,
}

impl Model {
    pub fn of(puzzle: &Variant) -> Self {
        let size = puzzle.shape.size;
        let houses = puzzle.shape.houses();
        let of_rule = |(place, rule): (usize, &crate::variant::Rule)| {
            rule.constraints(puzzle).into_iter().map(move |constraint| (place, constraint))
        };
        let constraints: Vec<(usize, Constraint)> =
            puzzle.rules.iter().enumerate().flat_map(of_rule).collect();
        let peers = peers(&houses, constraints.iter().map(|(_, constraint)| constraint));
        let sums =
            constraints.iter().filter_map(|(_, constraint)| constraint.plain_sum()).collect();
        let clues = constraints
            .into_iter()
            .filter_map(|(rule, constraint)| Some((rule, Pruner::of(constraint, size, &peers)?)))
            .collect();
        Self { size, houses, peers, clues, sums }
    }

    /// The remainders of the rule of 45 that have at most this many cells, each with its pruner.
    pub fn remainders(&self, shape: &Shape, most_cells: usize) -> Vec<(Remainder, Pruner)> {
        let with_pruner = |remainder: Remainder| {
            let [innies, outies] =
                [remainder.innies, remainder.outies].map(|cells| Vec::from_iter(cells.iter()));
            let sum = if innies.is_empty() {
                Constraint::sum(&outies, &[], -remainder.total)
            } else {
                Constraint::sum(&innies, &outies, remainder.total)
            };
            Some((remainder, Pruner::of(sum, self.size, &self.peers)?))
        };
        implied::remainders(shape, &self.houses, &self.sums, most_cells)
            .into_iter()
            .filter_map(with_pruner)
            .collect()
    }
}

/// For each cell, the cells that some rule keeps from holding the same digit.
fn peers<'a>(
    houses: &[House],
    constraints: impl Iterator<Item = &'a Constraint> + Clone,
) -> Box<[Spots; 256]> {
    let mut peers = Box::new([Spots::EMPTY; 256]);
    let mut keep_apart = |cells: &[Spot]| {
        let all: Spots = cells.iter().collect();
        for &spot in cells {
            peers[spot.index()] = peers[spot.index()] | all;
            peers[spot.index()].remove(spot);
        }
    };

    for house in houses {
        keep_apart(&house.cells);
    }
    for cells in constraints.filter_map(Constraint::differing) {
        keep_apart(cells);
    }

    peers
}

/// Each filled cell's digit, and every digit for each of the others.
pub fn candidates(values: &Values) -> Candidates {
    let mut candidates = [0; 256];
    let all = ((1_u32 << values.size()) - 1) as Marks;
    for spot in values.spots() {
        candidates[spot.index()] = if values.get(spot) == 0 { all } else { mark(values.get(spot)) };
    }
    candidates
}

/// As [`candidates`], within the puzzle's pencil marks.
pub fn marked_candidates(puzzle: &Variant, values: &Values) -> Candidates {
    let mut candidates = candidates(values);
    for (&spot, &marks) in &puzzle.pencilling.candidates {
        if values.get(spot) == 0 {
            candidates[spot.index()] &= marks;
        }
    }
    candidates
}

/// The cells of a constraint that its filled cells break, whatever its blank ones might hold.
pub fn at_fault(constraint: &Constraint, values: &Values) -> Vec<Spot> {
    static NO_PEERS: [Spots; 256] = [Spots::EMPTY; 256];
    if let Constraint::Distinct(cells) = constraint {
        return values.repeated(cells);
    }
    let mut state = Plain { candidates: candidates(values), peers: &NO_PEERS };
    let pruner = Pruner::of(constraint.clone(), values.size(), &NO_PEERS);
    let is_broken = pruner.is_some_and(|pruner| pruner.prune(&mut state, &mut Vec::new()).is_err());
    // A clue that nothing could satisfy is no fault of cells that are still blank.
    let is_begun = !(constraint.cells() & values.filled()).is_empty();
    constraint.cells().iter().filter(|_| is_broken && is_begun).collect()
}
