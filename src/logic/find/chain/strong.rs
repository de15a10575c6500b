//! The strong links of a position, and the nodes that they join.

use crate::grid::{Candidate, CellSet, Digit, House, HouseKind};
use crate::logic::Constraint;
use crate::logic::find::sets::{self, AlmostLocked};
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
    /// The same, with groups.
    AnyGrouped,
    /// Two digits of a cell or of an almost locked set.
    Sets,
    All,
}

impl Links {
    pub const fn keep_to_one_digit(self) -> bool {
        matches!(self, Self::Houses | Self::Grouped)
    }
}

/// The claim that a digit is in one of some cells.
#[derive(Clone, Copy)]
pub struct Node {
    pub digit: Digit,
    pub cells: CellSet,
    /// The cells that see all of `cells`.
    pub seen: CellSet,
}

impl Node {
    pub fn new(digit: Digit, cells: CellSet) -> Self {
        Self { digit, cells, seen: cells.common_peers() }
    }

    /// One of its candidates.
    pub fn candidate(&self) -> Option<Candidate> {
        self.cells.first().map(|cell| Candidate { cell, digit: self.digit })
    }

    pub fn is_group(&self) -> bool {
        self.cells.only().is_none()
    }

    /// Whether the two cannot both be true.
    pub fn excludes(&self, other: &Self) -> bool {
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
    pub within: Bond,
}

/// Why two nodes cannot both be false.
#[derive(Clone, Copy)]
pub enum Bond {
    Rule(Constraint),
    Set(AlmostLocked),
}

impl Strong {
    pub const fn house(&self) -> Option<House> {
        if let Bond::Rule(constraint) = self.within { constraint.house() } else { None }
    }
}

/// The links, plainest first. Link `i ^ 1` is link `i` the other way round.
pub fn strong_links(position: &Position, kinds: Links) -> Vec<Strong> {
    let mut links = Vec::new();
    let mut add = |from, to, within| links.extend([Strong { from, to, within }, Strong { from: to, to: from, within }]);
    let is_one_digit = kinds.keep_to_one_digit();
    let has_groups = matches!(kinds, Links::Grouped | Links::AnyGrouped | Links::All);
    if !is_one_digit {
        for cell in position.pairs().iter() {
            let mut nodes = position.candidates(cell).iter().map(|digit| Node::new(digit, cell.into()));
            if let (Some(from), Some(to)) = (nodes.next(), nodes.next()) {
                add(from, to, Bond::Rule(Constraint::Cell { cell }));
            }
        }
    }
    let is_worth_it = |&digit: &Digit| {
        if is_one_digit { has_a_spare_place(position, digit) } else { !matches!(kinds, Links::Cells | Links::Sets) }
    };
    for digit in Digit::all().filter(is_worth_it) {
        for house in House::all() {
            let within = Constraint::House { house, digit };
            let places = position.places(digit) & house.cells();
            let mut split =
                |part: CellSet| add(Node::new(digit, part), Node::new(digit, places - part), Bond::Rule(within));
            match position.open(within).count_ones() {
                // Two cells of a box that share a line are also that line's link, if it is one at all.
                2 if house.kind() == HouseKind::Box
                    && places
                        .common_houses()
                        .any(|line| line != house && position.places(digit) & line.cells() == places) => {}
                2 => split(places.first().into_iter().collect()),
                3..=6 if has_groups => halves(house, places).for_each(split),
                _ => {}
            }
        }
    }
    if matches!(kinds, Links::Sets | Links::All) {
        for set in sets::all(position, 2..=7) {
            let nodes: Vec<Node> =
                set.digits.iter().map(|digit| Node::new(digit, position.places(digit) & set.cells)).collect();
            for (place, &from) in nodes.iter().enumerate() {
                for &to in &nodes[..place] {
                    add(from, to, Bond::Set(set));
                }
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
