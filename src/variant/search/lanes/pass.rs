//! One pass of every constraint over all the lanes.
//!
//! Each constraint is sound on any candidates, and exact when its cells are all settled. So a lane in
//! which a pass changes nothing, and each cell has one digit, is a solution.

use super::digits::{Census, Digits};
use super::lanes_of;
use super::plan::{Cage, Constraint, Plan};
use crate::search::vector::{LANES, LaneSet, Vector};
use crate::variant::automaton::Automaton;
use crate::variant::constraint::Table;
use crate::variant::search::model::Pruner;
use crate::variant::search::state::Plain;
use crate::variant::{Marks, Spot};

/// The candidates of each cell, by its index.
pub struct Board<V>([V; 256]);

impl<V> std::ops::Index<Spot> for Board<V> {
    type Output = V;

    #[inline(always)]
    fn index(&self, cell: Spot) -> &V {
        &self.0[cell.index()]
    }
}

impl<V> std::ops::IndexMut<Spot> for Board<V> {
    #[inline(always)]
    fn index_mut(&mut self, cell: Spot) -> &mut V {
        &mut self.0[cell.index()]
    }
}

/// An open branch of the search in each lane.
pub struct Branches<V> {
    pub board: Board<V>,
    /// Room for a second board, such as the one before a pass.
    pub spare: Board<V>,
    /// Room for what one constraint works out on its way.
    scratch: Vec<[V; 2]>,
}

/// What a pass has made of each lane.
pub struct Outcome<V> {
    pub dead: LaneSet,
    /// The number of the constraint that failed first, counted from 1, or 0 if none is to blame.
    pub culprits: [u16; LANES],
    /// The lanes in which each cell has one digit.
    pub full: LaneSet,
    /// How many cells have changed.
    changes: V,
}

impl<V: Vector> Outcome<V> {
    /// The lanes in which no more than so many cells have changed.
    #[inline(always)]
    pub fn with_changes_up_to(&self, most: u16) -> LaneSet {
        !self.changes.exceeds(V::of(most)).lanes()
    }
}

impl<V: Vector> Branches<V> {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            board: Board([V::ZERO; 256]),
            spare: Board([V::ZERO; 256]),
            scratch: Vec::new(),
        })
    }

    #[inline(always)]
    pub fn pass(&mut self, plan: &Plan, busy: LaneSet) -> Outcome<V> {
        let Self { board, spare: before, scratch } = self;
        let all = V::of(plan.all_digits());
        for &cell in &plan.cells {
            before[cell] = board[cell];
        }

        for (cell, peers) in &plan.far_peers {
            let others = !board[*cell].if_single();
            board.keep_in_each(peers, others);
        }

        let mut dead = !V::of_lanes(busy);
        let mut culprits = V::ZERO;
        let mut number = V::ZERO;
        for constraint in &plan.constraints {
            let fails = match constraint {
                Constraint::House(cells) => match <&[Spot; 9]>::try_from(&cells[..]) {
                    Ok(nine) => board.house::<9>(nine, all),
                    Err(_) => board.house::<16>(cells, all),
                },
                Constraint::Band(triads) => board.band(triads),
                Constraint::Holds(cage, needed) => board.holds(cage, V::of(*needed)),
                Constraint::Sets(cage, sets) => board.sets(cage, sets, all, dead),
                Constraint::Less(cells) => board.less(*cells),
                Constraint::Pair(cells, tables) => board.pair(*cells, tables, plan.size()),
                Constraint::Sum(sum) => board.sum(sum, scratch),
                Constraint::Walk(automaton) => board.walk(automaton, scratch),
                Constraint::Same(one, other) => board.same(one, other),
                Constraint::Scalar(pruner) => board.lane_by_lane(pruner, plan, (!dead).lanes()),
            };
            number = number + V::of(1);
            culprits |= number & fails & !dead;
            dead |= fails;
        }

        let mut changes = V::ZERO;
        let mut least = V::FULL;
        let mut open = V::ZERO;
        for &cell in &plan.cells {
            // A mask is -1 where it is set.
            changes = changes - !board[cell].equals(before[cell]);
            least = least.min(board[cell]);
            open |= board[cell].without_lowest();
        }

        Outcome {
            dead: (dead | least.is_zero()).lanes(),
            culprits: *culprits.words(),
            full: open.is_zero().lanes(),
            changes,
        }
    }
}

/// Each constraint narrows its cells, and returns the mask of the lanes in which it cannot hold.
impl<V: Vector> Board<V> {
    #[inline(always)]
    pub(super) fn union(&self, cells: &[Spot]) -> V {
        let mut all = V::ZERO;
        for &cell in cells {
            all |= self[cell];
        }
        all
    }

    #[inline(always)]
    pub(super) fn keep_in_each(&mut self, cells: &[Spot], digits: V) {
        for &cell in cells {
            self[cell] &= digits;
        }
    }

    /// A settled digit leaves the other cells, and a digit with one place is put there.
    #[inline(always)]
    fn house<const MOST: usize>(&mut self, cells: &[Spot], all: V) -> V {
        let mut loaded = [V::ZERO; MOST];
        let mut candidates = Census::EMPTY;
        let mut settled = Census::EMPTY;
        for (marks, &cell) in loaded.iter_mut().zip(cells) {
            *marks = self[cell];
            candidates.add(*marks);
            settled.add(marks.if_single());
        }
        for (&marks, &cell) in loaded.iter().zip(cells) {
            let alone = marks & !candidates.twice;
            self[cell] = alone | marks.if_single() | marks & !settled.once & alone.is_zero();
        }
        !(settled.twice | candidates.once ^ all).is_zero()
    }

    /// A digit has one triad in each line of a band and in each box. So it stays in a triad only if the four
    /// that share neither have it on one of their two diagonals.
    #[inline(always)]
    fn band(&mut self, triads: &[[[Spot; 3]; 3]; 3]) -> V {
        let mut digits = [[V::ZERO; 3]; 3];
        for line in 0..3 {
            for third in 0..3 {
                digits[line][third] = self.union(&triads[line][third]);
            }
        }

        for line in 0..3 {
            let next = digits[(line + 1) % 3];
            let last = digits[(line + 2) % 3];
            for (third, triad) in triads[line].iter().enumerate() {
                let one = (third + 1) % 3;
                let other = (third + 2) % 3;
                self.keep_in_each(triad, next[one] & last[other] | next[other] & last[one]);
            }
        }

        V::ZERO
    }

    #[inline(always)]
    fn holds(&mut self, cage: &Cage, needed: V) -> V {
        let mut candidates = Census::EMPTY;
        for &cell in &cage.cells {
            candidates.add(self[cell]);
        }
        for &cell in &cage.cells {
            let alone = self[cell] & needed & !candidates.twice;
            self[cell] &= alone | alone.is_zero();
        }
        self.point(cage, needed);
        !(needed & !candidates.once).is_zero()
    }

    /// A digit that a cage needs, and can have only within one house, leaves the rest of that house.
    #[inline(always)]
    pub(super) fn point(&mut self, cage: &Cage, needed: V) {
        for meeting in &cage.meetings {
            let free = !needed | self.union(&meeting.outside);
            self.keep_in_each(&meeting.rest, free);
        }
    }

    #[inline(always)]
    fn less(&mut self, [low, high]: [Spot; 2]) -> V {
        let from_lowest = self[low].lowest_and_up();
        self[high] &= from_lowest + from_lowest;
        let below_highest = self[high].up_to_highest().shifted_down::<1>();
        self[low] &= below_highest;
        self[low].is_zero()
    }

    /// A digit stays while the other cell has a partner for it.
    #[inline(always)]
    fn pair(&mut self, [one, other]: [Spot; 2], tables: &[Table; 2], size: u8) -> V {
        let first = self[one];
        let second = self[other];
        let mut lost_by_first = V::ZERO;
        let mut lost_by_second = V::ZERO;
        let mut digit = V::of(1);
        for (&in_second, &in_first) in tables[0].iter().zip(&tables[1]).take(size.into()) {
            lost_by_first |= digit & (second & V::of(in_second)).is_zero();
            lost_by_second |= digit & (first & V::of(in_first)).is_zero();
            digit = digit + digit;
        }
        self[one] = first & !lost_by_first;
        self[other] = second & !lost_by_second;
        self[one].is_zero()
    }

    #[inline(always)]
    fn same(&mut self, one: &[Spot], other: &[Spot]) -> V {
        let shared = self.union(one) & self.union(other);
        self.keep_in_each(one, shared);
        self.keep_in_each(other, shared);
        V::ZERO
    }

    /// Keeps the digits that lie on some walk from the automaton's start to its end.
    #[inline(always)]
    fn walk(&mut self, automaton: &Automaton, states: &mut Vec<[V; 2]>) -> V {
        // For each state, the lanes in which a walk reaches it, and those in which that goes on to the end.
        const REACHED: usize = 0;
        const LEADS_ON: usize = 1;
        let Some(start) = automaton.start else { return V::FULL };
        states.clear();
        states.resize(automaton.states, [V::ZERO; 2]);
        let blocked = |marks: V, digits: Marks| (marks & V::of(digits)).is_zero();

        states[start as usize][REACHED] = V::FULL;
        for (&cell, layer) in automaton.cells.iter().zip(&automaton.layers) {
            let marks = self[cell];
            for edge in layer {
                let taken = states[edge.from as usize][REACHED] & !blocked(marks, edge.digits);
                states[edge.to as usize][REACHED] |= taken;
            }
        }

        states[0][LEADS_ON] = states[0][REACHED];
        for (&cell, layer) in automaton.cells.iter().zip(&automaton.layers).rev() {
            let marks = self[cell];
            let mut support = V::ZERO;
            for edge in layer {
                let taken = states[edge.to as usize][LEADS_ON]
                    & states[edge.from as usize][REACHED]
                    & !blocked(marks, edge.digits);
                states[edge.from as usize][LEADS_ON] |= taken;
                support |= taken & V::of(edge.digits);
            }
            self[cell] = marks & support;
        }

        !states[0][REACHED]
    }

    #[cold]
    #[inline(never)]
    fn lane_by_lane(&mut self, pruner: &Pruner, plan: &Plan, live: LaneSet) -> V {
        let mut failed: LaneSet = 0;
        let cells = pruner.cells();
        for lane in lanes_of(live) {
            let mut state = Plain { candidates: [0; 256], peers: plan.peers() };
            for cell in cells {
                state.candidates[cell.index()] = self[cell].words()[lane];
            }
            let has_empty_cell = cells.iter().any(|cell| state.candidates[cell.index()] == 0);
            if has_empty_cell || pruner.prune(&mut state, &mut Vec::new()).is_err() {
                failed |= 1 << lane;
            }
            for cell in cells {
                self[cell].words_mut()[lane] = state.candidates[cell.index()];
            }
        }

        V::of_lanes(failed)
    }
}
