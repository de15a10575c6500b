//! The strong links of a position, and the weak links that join one to the next.

use super::bit_matrix::BitMatrix;
use crate::grid::{Candidate, CellSet, Digit, House, HouseKind};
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

    /// One of its candidates.
    fn candidate(&self) -> Option<Candidate> {
        self.cells.first().map(|cell| Candidate { cell, digit: self.digit })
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

    /// Whether a candidate is false if this is true.
    pub fn clashes_with(&self, Candidate { cell, digit }: Candidate) -> bool {
        if digit == self.digit { self.seen.contains(cell) } else { self.cells == cell.into() }
    }

    /// The candidates that are false if this is true.
    pub fn clashes(&self, position: &Position) -> impl Iterator<Item = Candidate> {
        let in_houses =
            (self.seen & position.places(self.digit)).iter().map(|cell| Candidate { cell, digit: self.digit });
        let in_cell = self.cells.only().into_iter().flat_map(|cell| position.members(Constraint::Cell { cell }));
        in_houses.chain(in_cell.filter(|other| other.digit != self.digit))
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
    /// For each link, those whose `to` clashes with a candidate that its `from` also clashes with.
    pub fruitful: BitMatrix,
}

impl Graph {
    pub fn new(position: &Position, kinds: Links) -> Self {
        let links = strong_links(position, kinds);
        // For each candidate, the links whose `to` clashes with it.
        let mut clashing = BitMatrix::new(Candidate::COUNT, links.len());
        for (index, link) in links.iter().enumerate() {
            link.to.clashes(position).for_each(|candidate| clashing.set(candidate.index(), index));
        }
        let mut fruitful = BitMatrix::new(links.len(), links.len());
        let (mut next, mut starts) = (Vec::with_capacity(8 * links.len()), vec![0]);
        for (index, Strong { from, to, .. }) in links.iter().enumerate() {
            from.clashes(position).for_each(|candidate| fruitful.merge(index, &clashing, candidate.index()));
            // A link can follow this one if, turned round, it ends in something that clashes with `to`.
            let near = to
                .candidate()
                .into_iter()
                .flat_map(|candidate| clashing.row(candidate.index()))
                .map(|turned| turned ^ 1);
            next.extend(near.filter(|&other| other / 2 != index / 2 && to.excludes(&links[other].from)));
            starts.push(next.len());
        }
        Self { links, next, starts, fruitful }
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
