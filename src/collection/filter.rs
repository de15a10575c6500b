//! Choosing puzzles by their facts, and by whether they are the same as others.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::profile::Profile;
use super::{Fact, Timed, Value};
use crate::disguise::Fingerprint;
use crate::engine::{Timeout, fingerprint};
use crate::format::AnyPuzzle;
use crate::grid::Order;

/// A set of puzzles in which those that are the same count once. It takes 20 to 40 bytes for each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seen(Vec<FxHashSet<Fingerprint>>);

/// A table that grows holds its old and new memory at once; in this many parts, that is hardly more
/// than the new.
const PARTS: usize = 64;

impl Default for Seen {
    fn default() -> Self {
        Self(vec![FxHashSet::default(); PARTS])
    }
}

impl Seen {
    /// What stands for a puzzle in the set. This is the slow part, and needs no access to the set.
    pub fn key(puzzle: &AnyPuzzle) -> Fingerprint {
        fingerprint(puzzle)
    }

    /// Adds a puzzle, and returns whether it is new.
    pub fn insert(&mut self, key: Fingerprint) -> bool {
        self.0[key.part(PARTS)].insert(key)
    }

    /// Whether it holds one that is the same.
    pub fn contains(&self, key: Fingerprint) -> bool {
        self.0[key.part(PARTS)].contains(&key)
    }

    /// The number of distinct puzzles.
    pub fn count(&self) -> usize {
        self.0.iter().map(FxHashSet::len).sum()
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = Fingerprint> {
        self.0.iter().flatten().copied()
    }
}

/// Conditions that a puzzle must all meet. The cheapest are tested first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    ranges: Vec<(Fact, Vec<RangeInclusive<Value>>)>,
    /// Sets, each with whether a puzzle must be in it or must not.
    sets: Vec<(Seen, bool)>,
}

impl Filter {
    /// Requires a fact to lie in a range.
    pub fn within<T: Into<Value>>(&mut self, fact: Fact, range: RangeInclusive<T>) {
        let (least, most) = range.into_inner();
        self.add(fact, vec![least.into()..=most.into()]);
    }

    /// Requires a fact to have one of some values.
    pub fn among<T: Into<Value>>(&mut self, fact: Fact, values: impl IntoIterator<Item = T>) {
        self.add(
            fact,
            values.into_iter().map(T::into).map(|value| value.clone()..=value).collect(),
        );
    }

    /// Requires a puzzle to be the same as one in a set.
    pub fn in_set(&mut self, set: Seen) {
        self.sets.push((set, true));
    }

    /// Requires it to be the same as none.
    pub fn not_in_set(&mut self, set: Seen) {
        self.sets.push((set, false));
    }

    /// Whether one puzzle can take seconds, so that batches should start small.
    pub fn can_be_slow(&self) -> bool {
        self.ranges.iter().any(|(fact, _)| fact.can_be_slow())
    }

    /// Whether each puzzle meets every condition. It fails one that takes longer than the `timeout`.
    pub fn test<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a AnyPuzzle>,
        timeout: Timeout,
    ) -> Vec<Timed<bool>> {
        let profiles: Vec<Profile> =
            puzzles.into_iter().map(|own| Profile::new(own, timeout)).collect();
        let mut left: Vec<usize> = (0..profiles.len()).collect();
        let narrow = |left: &mut Vec<usize>,
                      (fact, ranges): &(Fact, Vec<RangeInclusive<Value>>)| {
            let mut values = fact
                .of_each(&left.iter().map(|&place| &profiles[place]).collect::<Vec<_>>())
                .into_iter();
            left.retain(|_| {
                values.next().is_some_and(|value| ranges.iter().any(|range| range.contains(&value)))
            });
        };
        // A fingerprint costs more than a search, and less than anything dearer than that.
        let (cheap, dear) = self
            .ranges
            .split_at(self.ranges.partition_point(|(fact, _)| fact.work <= Fact::SOLUTIONS.work));
        for condition in cheap {
            narrow(&mut left, condition);
        }
        if !self.sets.is_empty() {
            left.retain(|&place| {
                let key = Seen::key(profiles[place].puzzle);
                self.sets.iter().all(|(set, is_wanted)| set.contains(key) == *is_wanted)
            });
        }
        for condition in dear {
            narrow(&mut left, condition);
        }
        let mut passes = vec![false; profiles.len()];
        for place in left {
            passes[place] = true;
        }
        profiles.iter().zip(passes).map(|(profile, passes)| profile.timed(passes)).collect()
    }

    fn add(&mut self, fact: Fact, ranges: Vec<RangeInclusive<Value>>) {
        self.ranges.push((fact, ranges));
        self.ranges.order_by_key(|(fact, _)| fact.work);
    }
}
