//! Wings and chains, over whatever cells the rules keep apart.
//!
//! A chain is a run of pairs of candidates. One of each pair is true, and each pair's second clashes with the
//! next one's first. So the chain's first candidate or its last is true.

use std::collections::VecDeque;

use super::Pencil;
use super::reason::{Board, Knowledge, View};
use crate::variant::search::state::{Outcome, State};
use crate::variant::spot::{Spots, digits, mark};

/// The most pairs of a wing or another chain at the hard level, and of any chain.
pub const SHORT: usize = 3;
pub const LONGEST: usize = 6;

/// The only two candidates of a cell, or the only two places of a digit in a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub ends: [Pencil; 2],
    pub house: Option<usize>,
}

/// The name of the classic technique that a chain is.
pub fn technique(chain: &[Pair]) -> &'static str {
    let digit = chain[0].ends[0].digit;
    match chain.iter().filter(|pair| pair.house.is_none()).count() {
        0 if chain.iter().all(|pair| pair.ends[0].digit == digit) => "x-chain",
        SHORT if chain.len() == SHORT => "xy-wing",
        in_cells if in_cells == chain.len() => "xy-chain",
        _ => "aic",
    }
}

impl Knowledge<'_> {
    fn clash(&self, one: Pencil, other: Pencil) -> bool {
        match one.cell == other.cell {
            true => one.digit != other.digit,
            false => one.digit == other.digit && self.peers[one.cell.index()].contains(other.cell),
        }
    }

    /// Every pair of a position, each way round.
    fn pairs(&self, board: &Board) -> Vec<Pair> {
        let mut pairs = Vec::new();
        for cell in self.cells - board.placed {
            if let [one, other] = digits(board.get(cell)).collect::<Vec<_>>()[..] {
                pairs.push(Pair {
                    ends: [one, other].map(|digit| Pencil { cell, digit }),
                    house: None,
                });
            }
        }
        for (place, house) in self.houses.iter().enumerate() {
            for digit in 1..=self.puzzle.shape.size {
                if let [one, other] = Vec::from_iter(board.places(&house.cells, mark(digit)))[..] {
                    pairs.push(Pair {
                        ends: [one, other].map(|cell| Pencil { cell, digit }),
                        house: Some(place),
                    });
                }
            }
        }
        let turned = |pair: &Pair| Pair { ends: [pair.ends[1], pair.ends[0]], ..*pair };
        pairs.iter().flat_map(|pair| [*pair, turned(pair)]).collect()
    }

    /// The candidates that clash with both of two.
    fn caught_between(&self, [one, other]: [Pencil; 2], board: &Board) -> Vec<Pencil> {
        let near = self.peers[one.cell.index()] | Spots::from_iter([one.cell]);
        let candidates = near
            .iter()
            .flat_map(|cell| digits(board.get(cell)).map(move |digit| Pencil { cell, digit }));
        candidates
            .filter(|&candidate| self.clash(candidate, one) && self.clash(candidate, other))
            .collect()
    }

    /// The shortest chain of at most so many pairs that rules something out.
    pub fn shortest_chain(&self, board: &Board, most: usize) -> Option<Vec<Pair>> {
        let pairs = self.pairs(board);
        let clashing = |pair: &Pair| {
            (0..pairs.len()).filter(|&next| self.clash(pair.ends[1], pairs[next].ends[0])).collect()
        };
        let onward: Vec<Vec<usize>> = pairs.iter().map(clashing).collect();

        let mut shortest: Option<Vec<Pair>> = None;
        for first in 0..pairs.len() {
            let longest = shortest.as_ref().map_or(most, |chain| chain.len() - 1);
            let mut is_reached = vec![false; pairs.len()];
            let mut waiting = VecDeque::from([vec![first]]);
            while let Some(places) = waiting.pop_front() {
                let last = places[places.len() - 1];
                if places.len() > 1
                    && !self
                        .caught_between([pairs[first].ends[0], pairs[last].ends[1]], board)
                        .is_empty()
                {
                    shortest = Some(places.iter().map(|&place| pairs[place]).collect());
                    break;
                }
                for &next in onward[last].iter().filter(|_| places.len() < longest) {
                    if !std::mem::replace(&mut is_reached[next], true) {
                        waiting.push_back([&places[..], &[next]].concat());
                    }
                }
            }
        }
        shortest
    }

    /// Takes away what clashes with both ends of a chain, if one of each of its pairs must still be true.
    pub fn narrow_by_chain(&self, chain: &[Pair], view: &mut View) -> Outcome {
        let holds = |pair: &Pair| {
            let [one, other] = pair.ends;
            match pair.house {
                None => view.get(one.cell) & !mark(one.digit) & !mark(other.digit) == 0,
                Some(house) => {
                    let places = view.0.places(&self.houses[house].cells, mark(one.digit));
                    places.iter().all(|cell| cell == one.cell || cell == other.cell)
                }
            }
        };
        if !chain.iter().all(holds) {
            return Ok(());
        }
        let ends = [chain[0].ends[0], chain[chain.len() - 1].ends[1]];
        self.caught_between(ends, view.0)
            .iter()
            .try_for_each(|caught| view.keep(caught.cell, !mark(caught.digit)))
    }

    /// A chain in words, up to what its ends show.
    pub fn along_chain(&self, chain: &[Pair]) -> String {
        let is = |Pencil { cell, digit }: Pencil| format!("{cell} is {}", self.name(digit));
        let is_not = |Pencil { cell, digit }: Pencil| format!("{cell} is not {}", self.name(digit));
        let mut text = String::new();
        for (place, pair) in chain.iter().enumerate() {
            let why = match pair.house {
                None => "its only other candidate".to_owned(),
                Some(house) => format!("the only other place in {}", self.houses[house].name),
            };
            let (opening, link) = if place == 0 { ("If", "then") } else { ("Then", "so") };
            text += &format!(
                "{opening} {}, {link} {}, {why}. ",
                is_not(pair.ends[0]),
                is(pair.ends[1])
            );
        }
        text + &format!(
            "Either way, {} or {}. ",
            is(chain[0].ends[0]),
            is(chain[chain.len() - 1].ends[1])
        )
    }
}

pub fn cells_of(chain: &[Pair]) -> Spots {
    chain.iter().flat_map(|pair| pair.ends).map(|end| end.cell).collect()
}
