//! What each candidate rules out by plain links, as sets and with no reasons. That is far quicker
//! than following its trail, and shows which few trails are worth following.
//!
//! What it makes true need not be kept. Plain links read both ways, so a candidate that leads to a
//! contradiction rules itself out; and cases that agree on a digit agree on what that rules out.

use std::sync::LazyLock;

use crate::grid::Candidate;
use crate::logic::Constraint;
use crate::logic::constraint::{MEMBERS, MEMBERSHIPS, slots};
use crate::logic::position::Position;

/// A bit for each candidate, by its index.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(16))]
struct Set([u64; Candidate::COUNT.div_ceil(64)]);

impl Set {
    const EMPTY: Self = Self([0; _]);

    const fn has(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 != 0
    }

    const fn add(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, more)| *own |= more);
    }

    fn keep(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, kept)| *own &= kept);
    }
}

/// For each candidate, the others that share a constraint with it.
static CLASHES: LazyLock<Vec<Set>> = LazyLock::new(|| {
    let clashes = |index: usize| {
        let mut set = Set::EMPTY;
        for (constraint, bit) in MEMBERSHIPS[index] {
            slots(0x1ff & !bit)
                .for_each(|slot| set.add(MEMBERS[usize::from(constraint)][slot].into()));
        }
        set
    };
    (0..Candidate::COUNT).map(clashes).collect()
});

pub struct Outlook {
    /// Sets that may hold candidates which are gone already, beside those that are ruled out.
    ruled_out: Vec<Set>,
    /// For each candidate, one more than its place in `ruled_out`, or 0.
    places: [u16; Candidate::COUNT],
    open: Set,
}

/// A bit for each end of a strong link, by its number.
type Ends = u128;

/// The candidates of the constraints that have just two. Only these can be made true by another.
struct StrongLinks {
    /// Each end's index as a candidate, and the ends that are true if it is false.
    ends: Vec<(usize, Ends)>,
    /// For each cell, a bit for each of its candidates that is an end.
    in_cell: [u16; 81],
}

impl StrongLinks {
    /// There are none to be had if their ends are too many to number.
    fn new(position: &Position) -> Option<Self> {
        let mut links = Self { ends: Vec::with_capacity(Ends::BITS as usize), in_cell: [0; 81] };
        let mut numbers = [u8::MAX; Candidate::COUNT];
        for (&open, members) in position.all_open().iter().zip(&MEMBERS) {
            if !(open & open.wrapping_sub(1)).is_power_of_two() {
                continue;
            }
            let [one, other] = [open.trailing_zeros(), open.ilog2()].map(|slot| {
                let end = usize::from(members[slot as usize]);
                if numbers[end] == u8::MAX {
                    let (cell, bit) = MEMBERSHIPS[end][0];
                    numbers[end] = links.ends.len() as u8;
                    links.ends.push((end, 0));
                    links.in_cell[usize::from(cell)] |= bit;
                }
                numbers[end]
            });
            links.ends[usize::from(one)].1 |= Ends::checked_shl(1, other.into())?;
            links.ends[usize::from(other)].1 |= Ends::checked_shl(1, one.into())?;
        }
        Some(links)
    }

    /// For each end, the ends that it makes true at once: the partners of those that it clashes with.
    fn next(&self) -> Vec<Ends> {
        // An end does not clash with itself, so its own partners count only if another has them too.
        let mut offered = [(0, 0); Constraint::COUNT];
        for &(end, partners) in &self.ends {
            for (constraint, _) in MEMBERSHIPS[end] {
                let (once, twice) = &mut offered[usize::from(constraint)];
                (*once, *twice) = (*once | partners, *twice | *once & partners);
            }
        }
        let next = |&(end, own): &(usize, Ends)| {
            let offers = MEMBERSHIPS[end].map(|(constraint, _)| offered[usize::from(constraint)]);
            offers.iter().fold(0, |all, (once, twice)| all | once & !own | twice)
        };
        self.ends.iter().map(next).collect()
    }
}

impl Outlook {
    /// There is none for a position with very many strong links, where most trails lead somewhere.
    pub fn new(position: &Position) -> Option<Self> {
        let (links, clashes) = (StrongLinks::new(position)?, &**CLASHES);
        let ruled_out = Vec::with_capacity(position.count());
        let mut outlook = Self { ruled_out, places: [0; _], open: Set::EMPTY };
        links.ends.iter().for_each(|&(end, _)| outlook.keep(end, clashes[end]));
        outlook.follow_ends(links.next());

        // Any other candidate rules out the ends in its four constraints, and so whatever their
        // partners rule out.
        let mut without_ends = [Set::EMPTY; Constraint::COUNT];
        for &(end, mut partners) in &links.ends {
            let mut after = Set::EMPTY;
            while partners != 0 {
                after.add_all(&outlook.ruled_out[partners.trailing_zeros() as usize]);
                partners &= partners - 1;
            }
            for (constraint, _) in MEMBERSHIPS[end] {
                without_ends[usize::from(constraint)].add_all(&after);
            }
        }
        for (cell, ends) in links.in_cell.into_iter().enumerate() {
            for slot in slots(position.all_open()[cell] & !ends) {
                let start = usize::from(MEMBERS[cell][slot]);
                let mut all = clashes[start];
                for (constraint, _) in MEMBERSHIPS[start] {
                    all.add_all(&without_ends[usize::from(constraint)]);
                }
                outlook.keep(start, all);
            }
        }
        Some(outlook)
    }

    /// Adds to the set of each end the sets of all that it makes true. `reach` starts as the ends
    /// that each makes true at once, and an end that is done stands for all that it reaches.
    fn follow_ends(&mut self, mut reach: Vec<Ends>) {
        for start in 0..reach.len() {
            let (mut all, mut reached, mut waiting) =
                (self.ruled_out[start], reach[start], reach[start]);
            while waiting != 0 {
                let end = waiting.trailing_zeros() as usize;
                all.add_all(&self.ruled_out[end]);
                waiting &= waiting - 1;
                waiting = if end < start {
                    waiting & !reach[end]
                } else {
                    waiting | reach[end] & !reached
                };
                reached |= reach[end];
            }
            (self.ruled_out[start], reach[start]) = (all, reached);
        }
    }

    fn keep(&mut self, start: usize, all: Set) {
        self.open.add(start);
        self.ruled_out.push(all);
        self.places[start] = self.ruled_out.len() as u16;
    }

    fn of(&self, index: usize) -> Option<&Set> {
        self.ruled_out.get(usize::from(self.places[index]).wrapping_sub(1))
    }

    pub fn contradicts_itself(&self, candidate: Candidate) -> bool {
        self.of(candidate.index()).is_some_and(|set| set.has(candidate.index()))
    }

    /// Whether every candidate of a constraint rules out one same candidate.
    pub fn cases_agree(&self, position: &Position, within: Constraint) -> bool {
        let mut common = self.open;
        for slot in slots(position.open(within)) {
            common.keep(self.of(MEMBERS[within.index()][slot].into()).unwrap_or(&Set::EMPTY));
        }
        common != Set::EMPTY
    }
}
