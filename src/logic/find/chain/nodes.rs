//! The shortest chain for each result, by a breadth-first search from each node.

use rustc_hash::FxHashMap;

use super::bit_matrix::BitMatrix;
use super::path::Chain;
use super::strong::{Bond, Links, Node, Strong, strong_links};
use crate::grid::{Candidate, CellSet, Digit, DigitSet};
use crate::logic::find::found::Found;
use crate::logic::find::sets;
use crate::logic::position::Position;

/// The nodes of a position, with a row of each matrix for each.
struct Web {
    nodes: Vec<Node>,
    /// Each joins any two of its nodes by a strong link. The plainest come first.
    bonds: Vec<Bond>,
    /// For each node, the bonds that it is in.
    bonded: BitMatrix,
    strong: BitMatrix,
    weak: BitMatrix,
    /// For each candidate, the nodes that clash with it.
    clashing: BitMatrix,
}

/// The nodes that are first shown false, and then true, by a path of each length from one start.
struct Layers {
    falses: BitMatrix,
    trues: BitMatrix,
}

/// What a chain eliminates: a set of cells for each digit.
type Victims = [CellSet; 9];

/// Finds chains of two to `longest` strong links.
pub fn shortest(position: &Position, found: &mut Found, kinds: Links, longest: usize) {
    let web = Web::new(position, &strong_links(position, found, kinds), kinds);
    // In the order found, so that the result does not depend on hashing.
    let mut best: Vec<(Vec<Strong>, bool)> = Vec::new();
    let mut places: FxHashMap<Victims, usize> = FxHashMap::default();
    let mut front = Vec::new();
    for start in web.starts(position, kinds, longest).row(0) {
        front.clear();
        front.push(start);
        let (layers, count) = web.search(&mut front, longest);
        let fruitful = web.fruitful(position, start, kinds);
        for length in 2..=count {
            for end in layers.trues.shared(length - 1, &fruitful, 0).filter(|&end| end >= start) {
                let is_loop = web.weak.get(end, start);
                let mut victims = open_victims(position, &web.nodes[start], &web.nodes[end]);
                if !is_loop
                    && places.get(&victims).is_some_and(|&place| best[place].0.len() < length)
                {
                    continue;
                }
                let path = web.trace(&layers, length, end);
                let links: Vec<&Strong> = path.iter().collect();
                let chain = Chain { path: &links, is_loop };
                for victim in chain.victims(position).filter(|_| is_loop) {
                    victims[victim.digit.index()] |= victim.cell;
                }
                let place = *places.entry(victims).or_insert(best.len());
                let bulk =
                    |path: &[Strong]| (path.len(), path.iter().map(Strong::size).sum::<usize>());
                match best.get(place) {
                    None => best.push((path, is_loop)),
                    Some((rival, _)) if bulk(&path) < bulk(rival) => best[place] = (path, is_loop),
                    Some(_) => {}
                }
            }
        }
    }
    for (path, is_loop) in &best {
        let links: Vec<&Strong> = path.iter().collect();
        let chain = Chain { path: &links, is_loop: *is_loop };
        chain.report(position, found, chain.kinds());
    }
}

fn open_victims(position: &Position, one: &Node, other: &Node) -> Victims {
    let mut victims = [CellSet::EMPTY; 9];
    if one.digit == other.digit && one.cells != other.cells {
        victims[one.digit.index()] = one.seen & other.seen & position.places(one.digit);
    } else {
        for victim in one.clashes(position).filter(|&victim| other.clashes_with(victim)) {
            victims[victim.digit.index()] |= victim.cell;
        }
    }
    victims
}

impl Web {
    fn new(position: &Position, links: &[Strong], kinds: Links) -> Self {
        let (mut nodes, mut places) = (Vec::new(), FxHashMap::<(Digit, CellSet), usize>::default());
        let mut number = |digit: Digit, cells: CellSet| {
            *places.entry((digit, cells)).or_insert_with(|| {
                nodes.push(Node::new(digit, cells));
                nodes.len() - 1
            })
        };
        // The nodes of each bond in turn, each with the number of its bond.
        let (mut bonds, mut members) = (Vec::new(), Vec::new());
        for link in links.iter().step_by(2) {
            members.extend(
                [link.from, link.to].map(|own| (bonds.len(), number(own.digit, own.cells))),
            );
            bonds.push(link.within);
        }
        let has_sets = matches!(kinds, Links::Sets | Links::All);
        for set in if has_sets { sets::all(position, 2..=7) } else { Vec::new() } {
            for digit in set.digits {
                members.push((bonds.len(), number(digit, position.places(digit) & set.cells)));
            }
            bonds.push(Bond::Set(set));
        }
        let [mut strong, mut weak] = [(); 2].map(|()| BitMatrix::new(nodes.len(), nodes.len()));
        let mut bonded = BitMatrix::new(nodes.len(), bonds.len());
        for fellows in members.chunk_by(|one, next| one.0 == next.0) {
            for &(bond, from) in fellows {
                bonded.set(from, bond);
                fellows.iter().filter(|to| to.1 != from).for_each(|&(_, to)| strong.set(from, to));
            }
        }
        let mut clashing = BitMatrix::new(Candidate::COUNT, nodes.len());
        for (index, node) in nodes.iter().enumerate() {
            node.each_clash(position, |candidate| clashing.set(candidate, index));
        }
        for (index, node) in nodes.iter().enumerate() {
            let near =
                node.candidate().into_iter().flat_map(|candidate| clashing.row(candidate.index()));
            for other in near.filter(|&other| node.excludes(&nodes[other])) {
                weak.set(index, other);
            }
        }
        Self { nodes, bonds, bonded, strong, weak, clashing }
    }

    /// In its one row, the nodes that clash with a candidate that `start` clashes with too.
    fn fruitful(&self, position: &Position, start: usize, kinds: Links) -> BitMatrix {
        let mut ends = BitMatrix::new(1, self.nodes.len());
        self.nodes[start]
            .each_clash(position, |candidate| ends.merge(0, &self.clashing, candidate));
        // A loop of two sets can lock their other digits even where its own links clash with
        // nothing.
        if kinds == Links::Sets {
            ends.merge(0, &self.weak, start);
        }
        ends
    }

    /// In its one row, the nodes from which a chain may start. Where they far outnumber the
    /// candidates, it is quicker to ask first which candidates any chain eliminates.
    fn starts(&self, position: &Position, kinds: Links, longest: usize) -> BitMatrix {
        let [mut starts, mut all] = [(); 2].map(|()| BitMatrix::new(1, self.nodes.len()));
        (0..self.nodes.len()).for_each(|node| all.set(0, node));
        if self.nodes.len() < 2 * position.count() {
            return all;
        }
        // What a loop of sets locks is also the victim of a chain that goes through one set twice.
        let (longest, mut front) = (longest + usize::from(kinds == Links::Sets), Vec::new());
        for victim in
            position.candidates_in(position.blanks(), DigitSet::ALL).map(|own| own.index())
        {
            front.clear();
            front.extend(self.clashing.row(victim));
            let (Layers { trues, .. }, count) = self.search(&mut front, longest);
            if (0..count).any(|layer| trues.shared(layer, &self.clashing, victim).next().is_some())
            {
                if kinds == Links::Sets {
                    return all;
                }
                starts.merge(0, &self.clashing, victim);
            }
        }
        starts
    }

    /// The layers from supposing the nodes of `front` false, and how many there are. It is left
    /// with other nodes in it.
    fn search(&self, front: &mut Vec<usize>, longest: usize) -> (Layers, usize) {
        let [mut falses, mut trues] =
            [(); 2].map(|()| BitMatrix::new(longest + 1, self.nodes.len()));
        // Row 0 has every node shown false so far, and row 1 every node shown true.
        let mut known = BitMatrix::new(2, self.nodes.len());
        for &start in &*front {
            falses.set(0, start);
            known.set(0, start);
        }
        let mut count = 0;
        while count < longest && !front.is_empty() {
            trues.merge_all(count, &self.strong, front);
            trues.keep_new(count, &mut known, 1);
            front.clear();
            front.extend(trues.row(count).take_while(|_| count + 1 < longest));
            falses.merge_all(count + 1, &self.weak, front);
            falses.keep_new(count + 1, &mut known, 0);
            count += 1;
            front.clear();
            front.extend(falses.row(count));
        }
        (Layers { falses, trues }, count)
    }

    /// The plainest strong link from one node to another.
    fn link(&self, from: usize, to: usize) -> Option<Strong> {
        let within = self.bonds[self.bonded.shared(from, &self.bonded, to).next()?];
        Some(Strong { from: self.nodes[from], to: self.nodes[to], within })
    }

    /// A path of `length` links to `end`. Plainer nodes have lower numbers, and so are preferred.
    fn trace(&self, layers: &Layers, length: usize, end: usize) -> Vec<Strong> {
        let (mut path, mut to) = (Vec::with_capacity(length), Some(end));
        for layer in (0..length).rev() {
            let from = to.and_then(|to| self.strong.shared(to, &layers.falses, layer).next());
            path.extend(from.zip(to).and_then(|(from, to)| self.link(from, to)));
            to = from
                .filter(|_| layer > 0)
                .and_then(|from| self.weak.shared(from, &layers.trues, layer - 1).next());
        }
        path.reverse();
        path
    }
}
