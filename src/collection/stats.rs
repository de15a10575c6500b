//! A summary of a collection.

use std::collections::BTreeMap;

use super::{Fact, Seen, Value, facts};
use crate::format::AnyPuzzle;

/// How many puzzles there are, how many are distinct, and how many have each value of some facts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stats {
    facts: Vec<Fact>,
    histograms: Vec<BTreeMap<Value, u64>>,
    puzzles: u64,
    seen: Seen,
}

impl Stats {
    /// The summary of some puzzles, with a histogram for each of these facts.
    pub fn of<'a>(
        puzzles: impl IntoIterator<Item = &'a AnyPuzzle, IntoIter: Clone>,
        counted: &[Fact],
    ) -> Self {
        let puzzles = puzzles.into_iter();
        Self::of_rows(puzzles.clone().zip(facts(puzzles, counted)), counted)
    }

    /// The summary of puzzles whose values of the `counted` facts are known already.
    pub fn of_rows<'a>(
        rows: impl IntoIterator<Item = (&'a AnyPuzzle, Vec<Value>)>,
        counted: &[Fact],
    ) -> Self {
        let histograms = vec![BTreeMap::new(); counted.len()];
        let mut stats =
            Self { facts: counted.to_vec(), histograms, puzzles: 0, seen: Seen::default() };
        for (puzzle, row) in rows {
            stats.puzzles += 1;
            stats.seen.insert(Seen::key(puzzle));
            for (histogram, value) in stats.histograms.iter_mut().zip(row) {
                *histogram.entry(value).or_default() += 1;
            }
        }
        stats
    }

    /// Adds the puzzles of another summary.
    pub fn merge(&mut self, other: &Self) {
        self.puzzles += other.puzzles;
        for key in other.seen.keys() {
            self.seen.insert(key);
        }
        for (&fact, histogram) in self.facts.iter().zip(&mut self.histograms) {
            for (value, count) in other.histogram(fact) {
                *histogram.entry(value).or_default() += count;
            }
        }
    }

    /// The number of puzzles.
    pub const fn puzzles(&self) -> u64 {
        self.puzzles
    }

    /// The number that are left when those that are the same count once.
    pub fn distinct(&self) -> usize {
        self.seen.count()
    }

    /// Each value of a fact that some puzzle has, in order, with the number that have it.
    pub fn histogram(&self, fact: Fact) -> impl Iterator<Item = (Value, u64)> {
        let histogram =
            self.facts.iter().position(|&own| own == fact).map(|place| &self.histograms[place]);
        histogram
            .into_iter()
            .flatten()
            .map(|(value, &count)| (value.clone(), count))
            .filter(|(value, _)| *value != Value::Unknown)
    }
}
