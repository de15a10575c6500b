//! A cage in the lanes: each set of digits is tried in all of them at once.

use super::digits::{Census, Digits};
use super::pass::Board;
use super::plan::Cage;
use crate::search::vector::Vector;
use crate::variant::{Marks, Spot};

impl<V: Vector> Board<V> {
    /// Keeps the digits that some set which still fits puts in each cell. Lanes that are `dead` count for
    /// nothing, so that they keep no set from being passed over.
    #[inline(always)]
    pub(super) fn sets(&mut self, cage: &Cage, sets: &[Marks], all: V, dead: V) -> V {
        // Nearly all cages are small, and are much quicker with their cells in registers.
        match cage.cells.len() {
            2 => self.sets_within::<2>(cage, &cage.cells[..2], sets, all, dead),
            3 => self.sets_within::<3>(cage, &cage.cells[..3], sets, all, dead),
            4 => self.sets_within::<4>(cage, &cage.cells[..4], sets, all, dead),
            5 => self.sets_within::<5>(cage, &cage.cells[..5], sets, all, dead),
            6 => self.sets_within::<6>(cage, &cage.cells[..6], sets, all, dead),
            _ => self.sets_within::<16>(cage, &cage.cells, sets, all, dead),
        }
    }

    #[inline(always)]
    fn sets_within<const MOST: usize>(
        &mut self,
        cage: &Cage,
        cells: &[Spot],
        sets: &[Marks],
        all: V,
        dead: V,
    ) -> V {
        let count = cells.len().min(MOST);
        let mut candidates = [V::ZERO; MOST];
        let mut possible = V::ZERO;
        let mut required = V::ZERO;
        for place in 0..count {
            candidates[place] = self[cells[place]];
            possible |= candidates[place];
            required |= candidates[place].if_single();
        }

        // A digit that a house has nowhere else must be in the set.
        for meeting in &cage.meetings {
            required |= all & !self.union(&meeting.rest);
        }

        let mut support = [V::ZERO; MOST];
        let mut needed = all;
        let mut has_any = V::ZERO;
        let mut within = [V::ZERO; MOST];
        for &set in sets {
            let set = V::of(set);
            let may_fit = (set & !possible | required & !set | dead).is_zero();
            if may_fit.is_empty() {
                continue;
            }
            for place in 0..count {
                within[place] = candidates[place] & set;
            }
            let fits = may_fit & settle_within(&mut within[..count], set);
            for place in 0..count {
                support[place] |= within[place] & fits;
            }
            needed &= set | !fits;
            has_any |= fits;
        }

        for place in 0..count {
            self[cells[place]] = support[place];
        }
        self.point(cage, needed);
        !has_any
    }
}

/// One round of naked and of hidden singles among cells that are to hold just the digits of a set. That
/// finds nearly all that a full matching would. Returns the lanes in which they still can.
#[inline(always)]
fn settle_within<V: Vector>(cells: &mut [V], set: V) -> V {
    let mut settled = Census::EMPTY;
    for marks in cells.iter() {
        settled.add(marks.if_single());
    }

    let mut candidates = Census::EMPTY;
    let mut least = V::FULL;
    for marks in cells.iter_mut() {
        *marks = *marks & !settled.once | marks.if_single();
        least = least.min(*marks);
        candidates.add(*marks);
    }

    let mut faults = settled.twice | candidates.once ^ set;
    for marks in cells.iter_mut() {
        let alone = *marks & !candidates.twice;
        faults |= alone.without_lowest();
        *marks = alone | *marks & alone.is_zero();
    }

    faults.is_zero() & !least.is_zero()
}
