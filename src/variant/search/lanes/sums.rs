//! A sum in the lanes: no cell can stray further from its extreme than the total leaves room for.

use super::digits::Digits;
use super::pass::Board;
use crate::search::vector::Vector;
use crate::variant::Spot;
use crate::variant::search::sum;

/// A sum whose every partial result fits a lane.
pub struct Sum {
    pub cells: Vec<Spot>,
    groups: Vec<Group>,
    total: i16,
}

/// Cells that have one factor, and all differ.
struct Group {
    cells: Vec<Spot>,
    factor: u16,
    is_added: bool,
}

/// The least and the most that a group's digits can add up to, and how far one open cell has gone in each.
#[derive(Clone, Copy)]
struct Bounds<V> {
    least: V,
    most: V,
    /// The highest digit of an open cell, in the least sum.
    top: V,
    /// The lowest digit of an open cell, in the greatest sum.
    bottom: V,
}

impl Sum {
    pub fn new(sum: &sum::Sum) -> Option<Self> {
        let reach: i64 = sum
            .groups
            .iter()
            .map(|(factor, cells)| 16 * i64::from(factor.abs()) * cells.len() as i64)
            .sum();
        if reach + i64::from(sum.total.abs()) > i64::from(i16::MAX / 2) {
            return None;
        }

        let group = |(factor, cells): &(i32, Vec<Spot>)| Group {
            cells: cells.clone(),
            factor: factor.unsigned_abs() as u16,
            is_added: *factor > 0,
        };
        let cells = sum.groups.iter().flat_map(|(_, cells)| cells.clone()).collect();
        Some(Self {
            cells,
            groups: sum.groups.iter().map(group).collect(),
            total: sum.total as i16,
        })
    }
}

impl<V: Vector> Board<V> {
    #[inline(always)]
    pub(super) fn sum(&mut self, sum: &Sum, extremes: &mut Vec<[V; 2]>) -> V {
        extremes.clear();
        // How far the sum may rise from its least, and fall from its most.
        let mut rise = V::of(sum.total as u16);
        let mut fall = V::ZERO - rise;
        for group in &sum.groups {
            let bounds = self.bounds(&group.cells);
            extremes.push([bounds.top, bounds.bottom]);
            let least = bounds.least.times(group.factor);
            let most = bounds.most.times(group.factor);
            if group.is_added {
                rise = rise - least;
                fall = fall + most;
            } else {
                rise = rise + most;
                fall = fall - least;
            }
        }

        let fails = V::ZERO.exceeds(rise | fall);

        for (group, &mut [top, bottom]) in sum.groups.iter().zip(extremes) {
            let (mut up, mut down) = if group.is_added { (rise, fall) } else { (fall, rise) };
            if group.factor > 1 {
                up = V::by_lane(|lane| up.words()[lane] / group.factor);
                down = V::by_lane(|lane| down.words()[lane] / group.factor);
            }
            let ceiling = top + up;
            let too_high = ceiling.digits_above() & !ceiling.exceeds(V::of(15));
            let high_enough = (bottom - bottom.min(down + V::of(1))).digits_above();
            for &cell in &group.cells {
                let marks = self[cell];
                self[cell] = marks & high_enough & !too_high | marks.if_single();
            }
        }

        fails
    }

    /// Each open cell takes the free digit that is nearest to its own extreme, in any order.
    #[inline(always)]
    fn bounds(&self, cells: &[Spot]) -> Bounds<V> {
        if let [cell] = *cells {
            let least = self[cell].lowest().value();
            let most = self[cell].value();
            return Bounds { least, most, top: least, bottom: most };
        }

        let mut possible = V::ZERO;
        let mut settled = V::ZERO;
        for &cell in cells {
            possible |= self[cell];
            settled |= self[cell].if_single();
        }

        let mut free_below = possible & !settled;
        let mut free_above = free_below;

        let mut bounds = Bounds { least: V::ZERO, most: V::ZERO, top: V::ZERO, bottom: V::of(16) };
        for &cell in cells {
            let marks = self[cell];
            let single = marks.if_single();
            let is_open = single.is_zero();
            let low = (free_below & marks.lowest_and_up()).lowest() & is_open;
            let high = (free_above & marks.up_to_highest()).highest() & is_open;
            free_below &= !low;
            free_above &= !high;

            // A cell that finds no free digit is in a lane that has no solution, where any bound is sound.
            let low = (low | single).value();
            let high = (high | single).value();
            bounds.least = bounds.least + low;
            bounds.most = bounds.most + high;
            bounds.top = bounds.top.max(low & is_open);
            bounds.bottom = bounds.bottom.min(high | !is_open);
        }

        bounds
    }
}
