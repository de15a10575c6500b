//! The strong links of a position, and the nodes that they join.

use crate::grid::{Candidate, CellSet, Digit, DigitSet, House, HouseKind};
use crate::logic::Constraint;
use crate::logic::constraint::count;
use crate::logic::find::found::Found;
use crate::logic::find::sets::AlmostLocked;
use crate::logic::position::Position;

/// Which strong links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Links {
    /// Two places for a digit in a house. The chain keeps to one digit.
    Houses,
    /// Two places of a digit in a house, each of which may be a group of cells in one triad.
    Grouped,
    /// Two candidates in a cell.
    Cells,
    /// Those of houses and of cells, on any digits.
    Any,
    /// Two places of a digit, which may be groups, or two candidates in a cell.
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
        self.cells.has_several()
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

    /// Visits the index of each of its `clashes`: plain loops, since graphs are built from this.
    #[inline]
    pub fn each_clash(&self, position: &Position, mut visit: impl FnMut(usize)) {
        for cell in self.seen & position.places(self.digit) {
            visit(Candidate { cell, digit: self.digit }.index());
        }
        if let Some(cell) = self.cells.only() {
            for digit in position.candidates(cell) - self.digit {
                visit(Candidate { cell, digit }.index());
            }
        }
    }

    /// The candidates that are false if this is true.
    pub fn clashes(&self, position: &Position) -> impl Iterator<Item = Candidate> {
        let in_houses = (self.seen & position.places(self.digit))
            .iter()
            .map(|cell| Candidate { cell, digit: self.digit });
        let in_cell = self
            .cells
            .only()
            .into_iter()
            .flat_map(|cell| position.members(Constraint::Cell { cell }));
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
    /// The cells that a reader must look at.
    pub fn size(&self) -> usize {
        match self.within {
            Bond::Set(set) => set.cells.len() + 1,
            Bond::Rule(_) => (self.from.cells | self.to.cells).len(),
        }
    }

    pub const fn house(&self) -> Option<House> {
        if let Bond::Rule(constraint) = self.within { constraint.house() } else { None }
    }
}

/// The links of cells and houses, plainest first. Link `i ^ 1` is link `i` the other way round.
pub fn strong_links(position: &Position, found: &mut Found, kinds: Links) -> Vec<Strong> {
    let mut links = Vec::new();
    let mut add = |from, to, within| {
        links.extend([Strong { from, to, within }, Strong { from: to, to: from, within }])
    };
    let is_one_digit = kinds.keep_to_one_digit();
    let has_groups = matches!(kinds, Links::Grouped | Links::AnyGrouped | Links::All);
    if !is_one_digit {
        for cell in position.pairs().iter() {
            let mut nodes =
                position.candidates(cell).iter().map(|digit| Node::new(digit, cell.into()));
            if let (Some(from), Some(to)) = (nodes.next(), nodes.next()) {
                add(from, to, Bond::Rule(Constraint::Cell { cell }));
            }
        }
    }
    let digits = match kinds {
        Links::Houses | Links::Grouped => found.promising_digits(position),
        Links::Cells | Links::Sets => DigitSet::EMPTY,
        Links::Any | Links::AnyGrouped | Links::All => DigitSet::ALL,
    };
    for digit in digits {
        for house in House::all() {
            let within = Constraint::House { house, digit };
            let places = position.places(digit) & house.cells();
            let mut split = |part: CellSet| {
                add(Node::new(digit, part), Node::new(digit, places - part), Bond::Rule(within))
            };
            match count(position.open(within)) {
                // Two cells of a box that share a line are also that line's link, if it is one at
                // all.
                2 if house.kind() == HouseKind::Box
                    && places.common_houses().any(|line| {
                        line != house && position.places(digit) & line.cells() == places
                    }) => {}
                2 => split(places.first().into_iter().collect()),
                3..=6 if has_groups => {
                    for part in halves(house, places) {
                        split(part);
                    }
                }
                _ => {}
            }
        }
    }
    links
}

/// Each way to cut `places` into two parts that each lie in one triad of `house`, by one of the
/// parts.
fn halves(house: House, places: CellSet) -> impl Iterator<Item = CellSet> {
    let in_one_triad = |cells: CellSet| cells.common_houses().count() >= 2;
    let mut parts = Vec::new();
    for crossing in
        places.iter().flat_map(|cell| cell.houses()).filter(|&crossing| crossing != house)
    {
        let part = places & crossing.cells();
        if in_one_triad(places - part)
            && !parts.contains(&part)
            && !parts.contains(&(places - part))
        {
            parts.push(part);
        }
    }
    parts.into_iter()
}
