//! A rule that is checked by walking along some cells, with a little memory of the digits so far.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::spot::{Marks, Spot, mark};

/// A move from one state to the next, on any of some digits.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub digits: Marks,
}

/// Every walk that the rule accepts, as a graph with a layer of edges for each cell. State 0 is the
/// end, and states that accept the same futures are one.
#[derive(Clone, Debug)]
pub struct Automaton {
    pub cells: Vec<Spot>,
    pub layers: Vec<Vec<Edge>>,
    /// The state before the first cell, if any walk is accepted.
    pub start: Option<u32>,
    pub states: usize,
}

impl Automaton {
    /// `step` gives the states that may follow a digit at some place among the cells, which are none if the
    /// rule is then broken, and `accepts` judges the state after the last.
    pub fn new<S: Copy + Eq + Hash, Next: IntoIterator<Item = S>>(
        size: u8,
        cells: Vec<Spot>,
        start: S,
        step: impl Fn(S, usize, u8) -> Next,
        accepts: impl Fn(S) -> bool,
    ) -> Self {
        // Going forward finds the states that can be reached, and each one's moves.
        let mut states = vec![start];
        let mut moves = Vec::new();
        for place in 0..cells.len() {
            let (mut next, mut known) = (Vec::new(), FxHashMap::<S, usize>::default());
            let mut number = |state: S| {
                *known.entry(state).or_insert_with(|| {
                    next.push(state);
                    next.len() - 1
                })
            };
            let from = |&state: &S| {
                let mut outgoing = Vec::new();
                for digit in 1..=size {
                    outgoing.extend(
                        step(state, place, digit).into_iter().map(|next| (digit, number(next))),
                    );
                }
                outgoing
            };
            moves.push(states.iter().map(from).collect::<Vec<Vec<(u8, usize)>>>());
            states = next;
        }

        Self::of_moves(cells, moves, states.into_iter().map(accepts).collect())
    }

    /// The automaton of each state's moves at each place, and of whether each last state is accepted. Going
    /// back, it drops the states that lead nowhere, and merges those with the same moves.
    #[inline(never)]
    fn of_moves(cells: Vec<Spot>, moves: Vec<Vec<Vec<(u8, usize)>>>, accepted: Vec<bool>) -> Self {
        let mut numbers: Vec<Option<u32>> =
            accepted.into_iter().map(|is_accepted| is_accepted.then_some(0)).collect();
        let mut layers = Vec::new();
        let mut count = 1;
        for layer in moves.into_iter().rev() {
            let (mut edges, mut known) =
                (Vec::new(), FxHashMap::<Vec<(u32, Marks)>, u32>::default());
            let mut merged = |outgoing: Vec<(u8, usize)>| {
                let mut ways: Vec<(u32, Marks)> = Vec::new();
                for (digit, to) in
                    outgoing.into_iter().filter_map(|(digit, to)| Some((digit, numbers[to]?)))
                {
                    match ways.iter_mut().find(|way| way.0 == to) {
                        Some(way) => way.1 |= mark(digit),
                        None => ways.push((to, mark(digit))),
                    }
                }
                ways.first()?;
                Some(*known.entry(ways).or_insert_with_key(|ways| {
                    edges.extend(ways.iter().map(|&(to, digits)| Edge { from: count, to, digits }));
                    count += 1;
                    count - 1
                }))
            };
            numbers = layer.into_iter().map(&mut merged).collect();
            layers.push(edges);
        }

        layers.reverse();
        Self { cells, layers, start: numbers[0], states: count as usize }
    }
}
