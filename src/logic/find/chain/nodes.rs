//! The shortest chain for each result, by a breadth-first search from each node.

use rustc_hash::FxHashMap;

use super::bit_matrix::BitMatrix;
use super::path::Chain;
use super::strong::{Links, Node, Strong, strong_links};
use crate::grid::{Candidate, CellSet, Digit, DigitSet};
use crate::logic::find::found::Found;
use crate::logic::position::Position;

/// The nodes of a position, with a row of each matrix for each.
struct Web {
    nodes: Vec<Node>,
    links: Vec<Strong>,
    /// The links from each node, plainest first: where each leads, and its place in `links`.
    leads: Vec<Vec<(u32, u32)>>,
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
    let web = Web::new(position, strong_links(position, found, kinds));
    // In the order found, so that the result does not depend on hashing.
    let mut best: Vec<(Vec<&Strong>, bool)> = Vec::new();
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
    fn new(position: &Position, links: Vec<Strong>) -> Self {
        let (mut nodes, mut leads) = (Vec::new(), Vec::<Vec<(u32, u32)>>::new());
        let mut places: FxHashMap<(Digit, CellSet), u32> = FxHashMap::default();
        for (place, link) in (0..).zip(&links).step_by(2) {
            let [from, to] = [&link.from, &link.to].map(|node| {
                *places.entry((node.digit, node.cells)).or_insert_with(|| {
                    nodes.push(*node);
                    leads.push(Vec::with_capacity(16));
                    nodes.len() as u32 - 1
                })
            });
            leads[from as usize].push((to, place));
            leads[to as usize].push((from, place + 1));
        }
        let [mut strong, mut weak] = [(); 2].map(|()| BitMatrix::new(nodes.len(), nodes.len()));
        for (from, leads) in leads.iter().enumerate() {
            leads.iter().for_each(|&(to, _)| strong.set(from, to as usize));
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
        Self { nodes, links, leads, strong, weak, clashing }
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
        let (mut starts, mut front) = (BitMatrix::new(1, self.nodes.len()), Vec::new());
        if kinds == Links::Sets || self.nodes.len() < 2 * position.count() {
            (0..self.nodes.len()).for_each(|node| starts.set(0, node));
            return starts;
        }
        for victim in
            position.candidates_in(position.blanks(), DigitSet::ALL).map(|own| own.index())
        {
            front.clear();
            front.extend(self.clashing.row(victim));
            let (Layers { trues, .. }, count) = self.search(&mut front, longest);
            if (0..count).any(|layer| trues.shared(layer, &self.clashing, victim).next().is_some())
            {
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

    /// A path of `length` links to `end`. Plainer nodes have lower numbers, and so are preferred.
    fn trace(&self, layers: &Layers, length: usize, end: usize) -> Vec<&Strong> {
        let (mut path, mut to) = (Vec::with_capacity(length), Some(end));
        for layer in (0..length).rev() {
            let from = to.and_then(|to| self.strong.shared(to, &layers.falses, layer).next());
            let lead = from
                .and_then(|from| self.leads[from].iter().find(|lead| Some(lead.0 as usize) == to));
            path.extend(lead.map(|&(_, place)| &self.links[place as usize]));
            to = from
                .filter(|_| layer > 0)
                .and_then(|from| self.weak.shared(from, &layers.trues, layer - 1).next());
        }
        path.reverse();
        path
    }
}
