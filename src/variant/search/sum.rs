//! How a sum rules candidates out.

use super::state::{Conflict, Outcome, State};
use crate::variant::spot::{Marks, Spot, Spots, digits, highest, is_settled, lowest, mark};

/// With no more open cells than this, every way to fill them is tried.
const FEW: usize = 3;

/// A sum whose cells are in groups. Those of one group have one factor, and all differ.
#[derive(Clone, Debug)]
pub struct Sum {
    pub groups: Vec<(i32, Vec<Spot>)>,
    pub total: i32,
}

impl Sum {
    pub fn new(terms: &[(Spot, i32)], total: i32, peers: &[Spots; 256]) -> Self {
        let mut groups = Vec::new();
        let mut left = terms.to_vec();
        while let Some(&(_, factor)) = left.first() {
            let alike = left.iter().filter(|term| term.1 == factor).map(|term| term.0).collect();
            let group = largest_group(alike, peers);
            left.retain(|&(spot, times)| times != factor || !group.contains(spot));
            groups.push((factor, group.iter().collect()));
        }
        Self { groups, total }
    }

    #[inline]
    pub fn prune(&self, state: &mut impl State) -> Outcome {
        let mut open = [(Spot::at(0, 0), 0); FEW];
        let mut count = 0;
        let mut rest = self.total;
        let mut least = 0;
        let mut most = 0;
        for (factor, cells) in &self.groups {
            for &spot in cells {
                if is_settled(state.get(spot)) {
                    rest -= factor * i32::from(lowest(state.get(spot)));
                } else {
                    (open[count.min(FEW - 1)], count) = ((spot, *factor), count + 1);
                }
            }
            let (low, high) = Bounds::of(state, cells)?.times(*factor);
            (least, most) = (least + low, most + high);
        }

        if self.total < least || most < self.total {
            return Err(Conflict);
        }
        if count <= FEW {
            return exactly(state, &open[..count], rest);
        }

        // No cell can stray further from its group's extreme than the total leaves room for.
        let up = self.total - least;
        let down = most - self.total;
        for (factor, cells) in
            self.groups.iter().filter(|(factor, _)| up.min(down) < 15 * factor.abs())
        {
            let (above, below) = if *factor > 0 {
                (up / factor, down / factor)
            } else {
                (down / -factor, up / -factor)
            };
            let bounds = Bounds::of(state, cells)?;
            let near_low = (0..=above.min(15)).fold(0, |all, shift| all | bounds.lowest << shift);
            let near_high = (0..=below.min(15)).fold(0, |all, shift| all | bounds.highest >> shift);
            for &spot in cells {
                if !is_settled(state.get(spot)) {
                    state.keep(spot, near_low & near_high)?;
                }
            }
        }

        Ok(())
    }
}

/// As many of some cells as are readily found to be all peers. The larger its groups, the tighter a
/// sum's bounds.
fn largest_group(cells: Spots, peers: &[Spots; 256]) -> Spots {
    let mut largest: Spots = cells.iter().take(1).collect();
    for first in cells.iter() {
        // Two cells mostly settle which house a group is in.
        let mut seconds = cells & peers[first.index()];
        while let Some(second) = seconds.iter().next() {
            let mut group: Spots = [first, second].into_iter().collect();
            let mut fitting = cells & peers[first.index()] & peers[second.index()];
            while let Some(next) = fitting.iter().next() {
                group.insert(next);
                fitting = fitting & peers[next.index()];
            }
            seconds = seconds - group;
            largest = if group.len() > largest.len() { group } else { largest };
        }
    }

    largest
}

/// The lowest and the highest different digits that the open cells of a group could hold, and the
/// sums that those make with its settled cells.
pub struct Bounds {
    lowest: Marks,
    highest: Marks,
    least: i32,
    most: i32,
}

impl Bounds {
    #[inline(always)]
    pub fn of(state: &impl State, cells: &[Spot]) -> Result<Self, Conflict> {
        let mut bounds = Self { lowest: 0, highest: 0, least: 0, most: 0 };
        let possible = state.union(cells);
        let settled = cells
            .iter()
            .map(|&spot| state.get(spot))
            .filter(|&marks| is_settled(marks))
            .fold(0, |all, marks| all | marks);
        for marks in cells.iter().map(|&spot| state.get(spot)) {
            let mut low = lowest(marks);
            let mut high = highest(marks);
            if low != high {
                // Each open cell takes the nearest free digit to its own extreme, in any order.
                let above = possible & !settled & !bounds.lowest & Marks::MAX << (low - 1);
                let below = possible & !settled & !bounds.highest & Marks::MAX >> (16 - high);
                if above == 0 || below == 0 {
                    return Err(Conflict);
                }
                (low, high) = (lowest(above), highest(below));
                (bounds.lowest, bounds.highest) =
                    (bounds.lowest | mark(low), bounds.highest | mark(high));
            }
            (bounds.least, bounds.most) =
                (bounds.least + i32::from(low), bounds.most + i32::from(high));
        }

        Ok(bounds)
    }

    /// The least and the most that the group adds to a sum.
    pub const fn times(&self, factor: i32) -> (i32, i32) {
        if factor > 0 {
            (factor * self.least, factor * self.most)
        } else {
            (factor * self.most, factor * self.least)
        }
    }
}

/// Keeps the digits with which a few cells can make a total, where peers differ.
#[inline]
fn exactly(state: &mut impl State, open: &[(Spot, i32)], total: i32) -> Outcome {
    let apart =
        |one: Spot, other: Spot| if state.peers(one).contains(other) { Marks::MAX } else { 0 };
    let mut support = [0; FEW];
    match *open {
        [] => return if total == 0 { Ok(()) } else { Err(Conflict) },
        [(_, factor)] => support[0] = as_mark(total, factor),
        [(a, factor_a), (b, factor_b)] => {
            [support[0], support[1]] =
                pair([state.get(a), state.get(b)], [factor_a, factor_b], total, apart(a, b));
        }
        [(a, factor_a), (b, factor_b), (c, factor_c), ..] => {
            let from_a = apart(c, a);
            let from_b = apart(c, b);
            let between = apart(a, b);
            for digit in digits(state.get(c)) {
                let others = [
                    state.get(a) & !(from_a & mark(digit)),
                    state.get(b) & !(from_b & mark(digit)),
                ];
                let [one, other] = pair(
                    others,
                    [factor_a, factor_b],
                    total - factor_c * i32::from(digit),
                    between,
                );
                support = [
                    support[0] | one,
                    support[1] | other,
                    support[2] | if one == 0 { 0 } else { mark(digit) },
                ];
            }
        }
    }

    open.iter().zip(support).try_for_each(|(&(spot, _), marks)| state.keep(spot, marks))
}

/// The digit that makes `total` when it is multiplied by `factor`, as a set.
fn as_mark(total: i32, factor: i32) -> Marks {
    if total % factor == 0 && (1..=16).contains(&(total / factor)) {
        mark((total / factor) as u8)
    } else {
        0
    }
}

/// The digits with which two cells can make a total. They may not share any digit in `apart`.
#[inline(always)]
fn pair([one, other]: [Marks; 2], factors: [i32; 2], total: i32, apart: Marks) -> [Marks; 2] {
    let shifted = |marks: Marks, by: i32| {
        (u64::from(marks) << 16 << by.clamp(0, 16) >> (16 - by.clamp(-16, 0))) as Marks
    };
    match (factors[0] * factors[1], total * factors[0]) {
        // With factors of 1, the partner of every digit is found at once, by a mirror or a shift.
        (1, sum) => {
            let partners = |marks: Marks| shifted(marks.reverse_bits(), sum - 17);
            let kept = one & partners(other) & !(apart & as_mark(sum, 2));
            [kept, partners(kept)]
        }
        (-1, difference) => {
            let kept = one & shifted(other, difference) & !if difference == 0 { apart } else { 0 };
            [kept, shifted(kept, -difference)]
        }
        _ => digits(one).fold([0, 0], |[first, second], digit| {
            let partner = other
                & as_mark(total - factors[0] * i32::from(digit), factors[1])
                & !(apart & mark(digit));
            [first | if partner == 0 { 0 } else { mark(digit) }, second | partner]
        }),
    }
}
