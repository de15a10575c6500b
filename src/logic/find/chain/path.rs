//! From a path of strong links to a step: its name, its shape, its victims and its proof.

use super::strong::{Bond, Links, Node, Strong};
use crate::grid::{Candidate, Cell, CellSet, Digit, House, HouseKind};
use crate::logic::find::found::{Found, Shape};
use crate::logic::position::Position;
use crate::logic::{Constraint, Link, Proof, Reason, Technique};

/// Up to this many strong links, a chain on one digit is priced by its shape rather than its
/// length.
pub const SHORT: usize = 4;

#[derive(Clone, Copy)]
pub struct Chain<'a> {
    pub path: &'a [&'a Strong],
    pub is_loop: bool,
}

/// The shape of the plainest chain with this many strong links.
pub const fn plainest(kinds: Links, strong_links: usize, is_loop: bool) -> Shape {
    Shape::Chain { kinds, strong_links, is_loop, is_parallel: true, is_grouped: false }
}

impl Chain<'_> {
    /// Adds the step, priced as a chain of these `kinds` of links.
    pub fn report(self, position: &Position, found: &mut Found, kinds: Links) {
        let kind = |link: &Strong| link.house().map(House::kind);
        let has_box = self.path.iter().any(|link| kind(link) == Some(HouseKind::Box));
        let is_parallel = !has_box && self.path.iter().all(|link| kind(link) == kind(self.path[0]));
        let (strong_links, is_grouped) = (self.path.len(), self.is_grouped());
        let technique = match strong_links {
            _ if !self.kinds().keep_to_one_digit() => self.mixed_name(),
            3.. => Technique::XChain,
            _ if is_parallel => Technique::Skyscraper,
            _ if !has_box => Technique::TwoStringKite,
            _ if is_grouped => Technique::EmptyRectangle,
            _ => Technique::TurbotFish,
        };
        let shape =
            Shape::Chain { kinds, strong_links, is_loop: self.is_loop, is_parallel, is_grouped };
        found.eliminate_as(technique, shape, self.victims(position), || self.proof());
    }

    /// The narrowest kinds of links that it keeps to.
    pub fn kinds(self) -> Links {
        let digit = self.path[0].from.digit;
        if self.path.iter().all(|link| link.house().is_some() && link.from.digit == digit) {
            if self.path.len() <= SHORT { Links::Grouped } else { Links::Houses }
        } else if self.mixed_name() == Technique::XyChain {
            Links::Cells
        } else {
            Links::Any
        }
    }

    fn is_grouped(self) -> bool {
        self.path.iter().any(|link| link.from.is_group() || link.to.is_group())
    }

    fn mixed_name(self) -> Technique {
        let in_cell = |link: &Strong| matches!(link.within, Bond::Rule(Constraint::Cell { .. }));
        let keeps_digit = self.path.windows(2).all(|pair| pair[0].to.digit == pair[1].from.digit);
        let has_set = self.path.iter().any(|link| matches!(link.within, Bond::Set(_)));
        let is_all_sets = keeps_digit && self.path.iter().all(|link| link.house().is_none());
        let has_same_ends = self.path[0].from.digit == self.path[self.path.len() - 1].to.digit;
        match self.path {
            [_, _] if has_set && is_all_sets && has_same_ends => Technique::AlsXz,
            [_, _, _] if has_set && is_all_sets && has_same_ends => Technique::AlsXyWing,
            _ if has_set => Technique::AlsChain,
            _ if is_all_sets => Technique::XyChain,
            _ if self.is_grouped() => Technique::GroupedAic,
            [a, b, c]
                if keeps_digit && in_cell(a) && !in_cell(b) && in_cell(c) && has_same_ends =>
            {
                Technique::WWing
            }
            _ => Technique::Aic,
        }
    }

    pub fn victims(self, position: &Position) -> impl Iterator<Item = Candidate> {
        let in_loop = if self.is_loop { self.path } else { &[] };
        let ends = (&self.path[self.path.len() - 1].to, &self.path[0].from);
        let weak_links = in_loop.windows(2).map(|pair| (&pair[0].to, &pair[1].from)).chain([ends]);
        let clashing = weak_links.flat_map(|(one, other)| {
            one.clashes(position).filter(|&victim| other.clashes_with(victim))
        });
        // In a loop, a set lacks one of the two digits that link it, and so holds each of the
        // others.
        let locked = in_loop.iter().flat_map(move |link| {
            let sets = if let Bond::Set(set) = link.within { Some(set) } else { None };
            let others = sets.into_iter().flat_map(|set| {
                (set.digits - link.from.digit - link.to.digit).iter().map(move |digit| (set, digit))
            });
            others.flat_map(|(set, digit)| {
                position.candidates_in((position.places(digit) & set.cells).common_peers(), digit)
            })
        });
        clashing.chain(locked)
    }

    fn proof(self) -> Proof {
        let mut links: Vec<Link> = Vec::new();
        let mut add = |node: &Node, holds, reason| {
            let premises = links.len().checked_sub(1).into_iter().collect();
            links.push(Link { digit: node.digit, cells: node.cells, holds, premises, reason });
        };
        let mut previous: Option<&Node> = None;
        for link in self.path {
            let weak = previous.and_then(|node| node.shared_constraint(&link.from));
            add(&link.from, false, weak.map_or(Reason::Assumed, Reason::Excluded));
            let strong = match link.within {
                Bond::Rule(constraint) => Reason::Remaining(constraint),
                Bond::Set(set) => Reason::Set { cells: set.cells, digits: set.digits },
            };
            add(&link.to, true, strong);
            previous = Some(&link.to);
        }
        let closed = previous
            .filter(|_| self.is_loop)
            .and_then(|node| node.shared_constraint(&self.path[0].from));
        Proof::Chain { links, closed }
    }
}

/// Remote pairs: a chain through cells that all have the same two digits holds for either digit.
pub fn remote_pairs(position: &Position, found: &mut Found) {
    let pairs = position.pairs();
    for start in pairs.iter() {
        let digits = position.candidates(start);
        let alike = digits.iter().fold(pairs, |cells, digit| cells & position.places(digit));
        // The cells at each distance from the start.
        let mut rings = vec![CellSet::from(start)];
        while let Some(ring) = rings.last().filter(|ring| !ring.is_empty()) {
            let seen: CellSet = ring.iter().map(Cell::peers).collect();
            rings.push((seen & alike) - rings.iter().copied().collect::<CellSet>());
        }
        for distance in (3..rings.len()).step_by(2) {
            for end in rings[distance].iter().filter(|&end| end > start) {
                let victims = position.candidates_in(start.peers() & end.peers(), digits);
                let proof = || remote_proof(position, end, &rings[..distance]);
                found.eliminate_as(
                    Technique::RemotePair,
                    plainest(Links::Cells, distance + 1, false),
                    victims,
                    proof,
                );
            }
        }
    }
}

/// The chain from `end` back through one cell of each ring.
fn remote_proof(position: &Position, end: Cell, rings: &[CellSet]) -> Proof {
    let mut cells = vec![end];
    for &ring in rings.iter().rev() {
        cells.extend((ring & cells[cells.len() - 1].peers()).first());
    }
    let digits: Vec<Digit> = position.candidates(end).iter().collect();
    let link = |(place, cell): (usize, Cell)| {
        let [from, to] = [place, place + 1].map(|turn| Node::new(digits[turn % 2], cell.into()));
        Strong { from, to, within: Bond::Rule(Constraint::Cell { cell }) }
    };
    let links: Vec<Strong> = cells.into_iter().enumerate().map(link).collect();
    Chain { path: &links.iter().collect::<Vec<_>>(), is_loop: false }.proof()
}
