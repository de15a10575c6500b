//! The strong links of a position, and the weak links that join one to the next.

use crate::grid::{Candidate, CellSet, Digit, DigitSet, House, HouseKind};
use crate::logic::Constraint;
use crate::logic::position::Position;

/// Which strong links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Links {
    /// Two places for a digit in a house. The chain keeps to one digit.
    Houses,
    /// The same, where a place may also be a group of cells in one triad.
    Grouped,
    /// Two candidates in a cell.
    Cells,
    /// Those of houses and of cells, on any digits.
    Any,
}

/// The claim that a digit is in one of some cells.
#[derive(Clone, Copy)]
pub struct Node {
    pub digit: Digit,
    pub cells: CellSet,
    /// The cells that see all of `cells`.
    seen: CellSet,
}

impl Node {
    fn new(digit: Digit, cells: CellSet) -> Self {
        Self { digit, cells, seen: cells.common_peers() }
    }

    pub fn is_group(&self) -> bool {
        self.cells.only().is_none()
    }

    /// Whether the two cannot both be true.
    fn excludes(&self, other: &Self) -> bool {
        if self.digit == other.digit {
            other.cells.is_subset(self.seen)
        } else {
            self.cells == other.cells && !self.is_group()
        }
    }

    /// The constraint in which this excludes `other`.
    pub fn shared_constraint(&self, other: &Self) -> Option<Constraint> {
        if self.digit == other.digit {
            (self.cells | other.cells)
                .common_houses()
                .next()
                .map(|house| Constraint::House { house, digit: self.digit })
        } else {
            self.cells.only().map(|cell| Constraint::Cell { cell })
        }
    }

    /// The candidates that are false if either this or `other` is true.
    pub fn victims(&self, other: &Self, position: &Position) -> Vec<Candidate> {
        let clashes = |node: &Self, Candidate { cell, digit }: Candidate| {
            if digit == node.digit { node.seen.contains(cell) } else { node.cells == cell.into() }
        };
        let near =
            position.candidates_in(self.seen, self.digit).chain(position.candidates_in(self.cells, DigitSet::ALL));
        near.filter(|&candidate| clashes(self, candidate) && clashes(other, candidate)).collect()
    }

    /// Whether there are any victims, quickly.
    #[inline]
    pub fn has_victims(&self, other: &Self, position: &Position) -> bool {
        if self.digit == other.digit {
            !(self.seen & other.seen & position.places(self.digit)).is_empty()
        } else if other.cells.is_subset(self.seen) {
            !(other.cells & position.places(self.digit) | self.cells & position.places(other.digit)).is_empty()
        } else {
            self.cells == other.cells && self.cells.only().is_some_and(|cell| position.candidates(cell).len() > 2)
        }
    }
}

/// A strong link, one way round: if `from` is false then `to` is true.
#[derive(Clone, Copy)]
pub struct Strong {
    pub from: Node,
    pub to: Node,
    pub within: Constraint,
}

pub struct Graph {
    /// Link `i ^ 1` is link `i` the other way round.
    pub links: Vec<Strong>,
    /// The links that can follow link `i` are `next[starts[i]..starts[i + 1]]`.
    next: Vec<usize>,
    starts: Vec<usize>,
    /// The same as a matrix.
    joined: Vec<bool>,
}

impl Graph {
    pub fn new(position: &Position, kinds: Links) -> Self {
        let links = strong_links(position, kinds);
        let mut by_digit: [Vec<usize>; 9] = Default::default();
        let mut by_cell: Vec<Vec<usize>> = vec![Vec::new(); if kinds == Links::Any { 81 } else { 0 }];
        for (index, link) in links.iter().enumerate() {
            by_digit[link.from.digit.index()].push(index);
            if let Some(list) = link.from.cells.first().and_then(|cell| by_cell.get_mut(cell.index())) {
                list.push(index);
            }
        }
        let (mut next, mut starts) = (Vec::with_capacity(8 * links.len()), vec![0]);
        for (index, Strong { to, .. }) in links.iter().enumerate() {
            let in_cell = to.cells.first().and_then(|cell| by_cell.get(cell.index())).into_iter().flatten();
            let nearby = by_digit[to.digit.index()].iter().chain(in_cell);
            next.extend(nearby.filter(|&&other| other / 2 != index / 2 && to.excludes(&links[other].from)));
            starts.push(next.len());
        }
        let mut joined = vec![false; links.len() * links.len()];
        for (link, range) in starts.windows(2).enumerate() {
            next[range[0]..range[1]].iter().for_each(|after| joined[link * links.len() + after] = true);
        }
        Self { links, next, starts, joined }
    }

    /// Whether link `after` can follow `link`.
    pub fn joins(&self, link: usize, after: usize) -> bool {
        // Reversing both asks the same, and keeps a search's questions within one row of the matrix.
        self.joined[(after ^ 1) * self.links.len() + (link ^ 1)]
    }

    /// The links whose `from` is false if this link's `to` is true.
    pub fn after(&self, link: usize) -> &[usize] {
        &self.next[self.starts[link]..self.starts[link + 1]]
    }
}

fn strong_links(position: &Position, kinds: Links) -> Vec<Strong> {
    let mut links = Vec::new();
    let mut add = |from, to, within| links.extend([Strong { from, to, within }, Strong { from: to, to: from, within }]);
    if matches!(kinds, Links::Cells | Links::Any) {
        for cell in position.pairs().iter() {
            let mut nodes = position.candidates(cell).iter().map(|digit| Node::new(digit, cell.into()));
            if let (Some(from), Some(to)) = (nodes.next(), nodes.next()) {
                add(from, to, Constraint::Cell { cell });
            }
        }
    }
    let is_worth_it =
        |&digit: &Digit| kinds == Links::Any || kinds != Links::Cells && has_a_spare_place(position, digit);
    for digit in Digit::all().filter(is_worth_it) {
        for house in House::all() {
            let within = Constraint::House { house, digit };
            let places = position.places(digit) & house.cells();
            let mut split = |part: CellSet| add(Node::new(digit, part), Node::new(digit, places - part), within);
            match position.open(within).count_ones() {
                // Two cells of a box that share a line are also that line's link, if it is one at all.
                2 if house.kind() == HouseKind::Box
                    && places
                        .common_houses()
                        .any(|line| line != house && position.places(digit) & line.cells() == places) => {}
                2 => split(places.first().into_iter().collect()),
                3..=6 if kinds == Links::Grouped => halves(house, places).for_each(split),
                _ => {}
            }
        }
    }
    links
}

/// Each way to cut `places` into two parts that each lie in one triad of `house`, by one of the parts.
fn halves(house: House, places: CellSet) -> impl Iterator<Item = CellSet> {
    let in_one_triad = |cells: CellSet| cells.common_houses().count() >= 2;
    let mut parts = Vec::new();
    for crossing in places.iter().flat_map(|cell| cell.houses()).filter(|&crossing| crossing != house) {
        let part = places & crossing.cells();
        if in_one_triad(places - part) && !parts.contains(&part) && !parts.contains(&(places - part)) {
            parts.push(part);
        }
    }
    parts.into_iter()
}

/// Whether a digit has a place that is in no way of setting it in all its remaining rows at once. If not,
/// no chain on that digit alone can eliminate anything, and most of the search for one is spared.
fn has_a_spare_place(position: &Position, digit: Digit) -> bool {
    /// Returns whether the rows can be filled from `free`, and strikes from `unused` each cell that helps.
    fn fill(rows: &[CellSet], free: CellSet, unused: &mut CellSet) -> bool {
        let Some((&row, rest)) = rows.split_first() else { return true };
        let mut is_possible = false;
        for cell in (row & free).iter() {
            if !unused.is_empty() && fill(rest, free - cell.peers(), unused) {
                *unused -= cell;
                is_possible = true;
            }
        }
        is_possible
    }
    let places = position.places(digit);
    let rows: Vec<CellSet> =
        HouseKind::Row.houses().map(|row| places & row.cells()).filter(|row| !row.is_empty()).collect();
    let mut unused = places;
    fill(&rows, places, &mut unused);
    !unused.is_empty()
}
