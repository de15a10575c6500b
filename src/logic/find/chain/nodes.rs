//! The shortest chain for each result, by a breadth-first search from each node.

use rustc_hash::FxHashMap;

use super::bit_matrix::BitMatrix;
use super::path::Chain;
use super::strong::{Links, Node, Strong, strong_links};
use crate::grid::{Candidate, CellSet, Digit};
use crate::logic::find::found::Found;
use crate::logic::position::Position;

/// The nodes of a position, with a row of each matrix for each.
struct Web {
    nodes: Vec<Node>,
    links: Vec<Strong>,
    /// The place in `links` of the plainest link from one node to another.
    between: FxHashMap<(usize, usize), usize>,
    strong: BitMatrix,
    weak: BitMatrix,
    /// The nodes that clash with a candidate that this one clashes with too.
    fruitful: BitMatrix,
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
    let web = Web::new(position, strong_links(position, found, kinds), kinds);
    // In the order found, so that the result does not depend on hashing.
    let mut best: Vec<(Vec<&Strong>, bool)> = Vec::new();
    let mut places: FxHashMap<Victims, usize> = FxHashMap::default();
    for start in 0..web.nodes.len() {
        let (layers, count) = web.search(start, longest);
        for length in 2..=count {
            for end in
                layers.trues.shared(length - 1, &web.fruitful, start).filter(|&end| end >= start)
            {
                let is_loop = web.weak.get(end, start);
                let mut victims = open_victims(position, &web.nodes[start], &web.nodes[end]);
                if !is_loop
                    && places.get(&victims).is_some_and(|&place| best[place].0.len() < length)
                {
                    continue;
                }
                let path = web.trace(&layers, length, end);
                let chain = Chain { path: &path, is_loop };
                for victim in chain.victims(position).filter(|_| is_loop) {
                    victims[victim.digit.index()] |= victim.cell;
                }
                let place = *places.entry(victims).or_insert(best.len());
                match best.get(place).map(|(path, is_loop)| Chain { path, is_loop: *is_loop }) {
                    None => best.push((path, is_loop)),
                    Some(rival) if (length, chain.size()) < (rival.path.len(), rival.size()) => {
                        best[place] = (path, is_loop)
                    }
                    Some(_) => {}
                }
            }
        }
    }
    for (path, is_loop) in &best {
        let chain = Chain { path, is_loop: *is_loop };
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
    fn new(position: &Position, links: Vec<Strong>, kinds: Links) -> Self {
        let (mut nodes, mut between) = (Vec::new(), FxHashMap::default());
        let mut places: FxHashMap<(Digit, CellSet), usize> = FxHashMap::default();
        for (place, link) in links.iter().enumerate() {
            let [from, to] = [link.from, link.to].map(|node| {
                *places.entry((node.digit, node.cells)).or_insert_with(|| {
                    nodes.push(node);
                    nodes.len() - 1
                })
            });
            between.entry((from, to)).or_insert(place);
        }
        let [mut strong, mut weak, mut fruitful] =
            [(); 3].map(|()| BitMatrix::new(nodes.len(), nodes.len()));
        for &(from, to) in between.keys() {
            strong.set(from, to);
        }
        // For each candidate, the nodes that clash with it.
        let mut clashing = BitMatrix::new(Candidate::COUNT, nodes.len());
        for (index, node) in nodes.iter().enumerate() {
            node.each_clash(position, |candidate| clashing.set(candidate, index));
        }
        for (index, node) in nodes.iter().enumerate() {
            node.each_clash(position, |candidate| fruitful.merge(index, &clashing, candidate));
            let near =
                node.candidate().into_iter().flat_map(|candidate| clashing.row(candidate.index()));
            for other in near.filter(|&other| node.excludes(&nodes[other])) {
                weak.set(index, other);
            }
            // A loop of two sets can lock their other digits even where its own links clash with
            // nothing.
            if kinds == Links::Sets {
                fruitful.merge(index, &weak, index);
            }
        }
        Self { nodes, links, between, strong, weak, fruitful }
    }

    /// The layers from `start`, and how many there are.
    fn search(&self, start: usize, longest: usize) -> (Layers, usize) {
        let [mut falses, mut trues] =
            [(); 2].map(|()| BitMatrix::new(longest + 1, self.nodes.len()));
        // Row 0 has every node shown false so far, and row 1 every node shown true.
        let mut known = BitMatrix::new(2, self.nodes.len());
        falses.set(0, start);
        known.set(0, start);
        let mut count = 0;
        while count < longest && falses.row(count).next().is_some() {
            for node in falses.row(count) {
                trues.merge(count, &self.strong, node);
            }
            trues.keep_new(count, &mut known, 1);
            for node in trues.row(count).filter(|_| count + 1 < longest) {
                falses.merge(count + 1, &self.weak, node);
            }
            falses.keep_new(count + 1, &mut known, 0);
            count += 1;
        }
        (Layers { falses, trues }, count)
    }

    /// A path of `length` links to `end`. Plainer nodes have lower numbers, and so are preferred.
    fn trace(&self, layers: &Layers, length: usize, end: usize) -> Vec<&Strong> {
        let (mut path, mut to) = (Vec::with_capacity(length), Some(end));
        for layer in (0..length).rev() {
            let from = to.and_then(|to| self.strong.shared(to, &layers.falses, layer).next());
            path.extend(from.zip(to).map(|ends| &self.links[self.between[&ends]]));
            to = from
                .filter(|_| layer > 0)
                .and_then(|from| self.weak.shared(from, &layers.trues, layer - 1).next());
        }
        path.reverse();
        path
    }
}
