//! Chains of alternating strong and weak links: one search, whose results are named by their shape.
//!
//! ```text
//!   a = b - c = d        = strong: at least one is true      - weak: at most one is
//! ```
//!
//! If `a` is false then `d` is true, so whatever clashes with both is false. If `d` also excludes `a`
//! the chain is a loop, and the same holds of the two ends of each weak link.

use std::ops::RangeInclusive;

use super::bit_matrix::BitMatrix;
pub use super::graph::Links;
use super::graph::{Graph, Node, Strong};
use crate::grid::{House, HouseKind};
use crate::logic::found::Found;
use crate::logic::position::Position;
use crate::logic::{Difficulty, Link, Proof, Reason, Technique};

/// Up to this many strong links, every shortest path between two ends is reported, since such chains
/// differ in name and difficulty by their shape. Beyond it, one will do.
const SHORT: usize = 4;

/// Finds the chains whose number of strong links is in `lengths`.
///
/// It goes breadth first from every link at once, and keeps only which links each has reached. A path
/// is traced out only between two ends that are known to eliminate something.
pub fn find(position: &Position, found: &mut Found, kinds: Links, lengths: RangeInclusive<usize>) {
    let graph = Graph::new(position, kinds);
    let count = graph.links.len();
    // `reached[n]` has, for each link, those that end a path from it of at most `n + 1` links.
    let mut reached = vec![BitMatrix::identity(count)];
    for length in 2..=*lengths.end() {
        if !found.wants(least_difficulty(kinds, length, true)) {
            break;
        }
        let shorter = &reached[length - 2];
        let mut longer = shorter.clone();
        for start in 0..count {
            graph.after(start).iter().for_each(|&next| longer.merge(start, shorter, next));
        }
        if longer == *shorter {
            break;
        }
        for start in (0..count).filter(|_| lengths.contains(&length)) {
            // The same chain is also found from its other end.
            for end in graph.fruitful.common(start, &longer, shorter).filter(|end| end / 2 > start / 2) {
                let is_loop = graph.after(end).contains(&start) && (length > 2 || kinds == Links::Any);
                if found.wants(least_difficulty(kinds, length, is_loop)) {
                    let mut visit = |path: &[usize]| report(position, found, kinds, &graph, path, is_loop);
                    trace(&graph, &reached, &mut vec![start], end, length <= SHORT, &mut visit);
                }
            }
        }
        reached.push(longer);
    }
}

/// Extends `path` to `end` by one link for each matrix in `reached`: in every way, or in the first.
fn trace(
    graph: &Graph,
    reached: &[BitMatrix],
    path: &mut Vec<usize>,
    end: usize,
    every: bool,
    visit: &mut impl FnMut(&[usize]),
) {
    let Some((rest, nearer)) = reached.split_last() else { return visit(path) };
    let ways = graph.after(path[path.len() - 1]).iter().filter(|&&next| rest.get(next, end));
    for &next in ways.take(if every { usize::MAX } else { 1 }) {
        path.push(next);
        trace(graph, nearer, path, end, every, visit);
        path.pop();
    }
}

fn report(position: &Position, found: &mut Found, kinds: Links, graph: &Graph, path: &[usize], is_loop: bool) {
    let path = &path.iter().map(|&link| &graph.links[link]).collect::<Vec<&Strong>>()[..];
    let ends = (&path[path.len() - 1].to, &path[0].from);
    let weak_links = path.windows(2).map(|pair| (&pair[0].to, &pair[1].from)).filter(|_| is_loop);
    let victims = weak_links
        .chain([ends])
        .flat_map(|(one, other)| one.clashes(position).filter(|&victim| other.clashes_with(victim)));
    let (technique, surcharge) = match kinds {
        Links::Grouped => single_digit_shape(path),
        Links::Houses => (Technique::XChain, 0),
        Links::Cells | Links::Any => (mixed_shape(path), 0),
    };
    let difficulty = least_difficulty(kinds, path.len(), is_loop).plus(surcharge);
    found.eliminate_as(technique, difficulty, victims, || proof(path, is_loop));
}

/// The difficulty of the plainest chain with this many strong links.
fn least_difficulty(kinds: Links, length: usize, is_loop: bool) -> Difficulty {
    let tenths = match (kinds, is_loop) {
        (Links::Grouped, _) => return Difficulty([40, 54, 58][length.clamp(2, 4) - 2]),
        (Links::Houses | Links::Cells, true) => 65,
        (Links::Houses, false) => 66,
        (Links::Cells, false) | (Links::Any, _) => 70,
    };
    // An open chain implies two more candidates than a loop: its victim, first true and then false.
    Difficulty(tenths).with_length(2 * length + if is_loop { 0 } else { 2 })
}

/// The name of a short chain on one digit, and the tenths that its shape adds.
fn single_digit_shape(path: &[&Strong]) -> (Technique, usize) {
    let kind = |link: &Strong| link.within.house().map(House::kind);
    let has_box = path.iter().any(|link| kind(link) == Some(HouseKind::Box));
    let is_parallel = !has_box && path.iter().all(|link| kind(link) == kind(path[0]));
    let is_grouped = path.iter().any(|link| link.from.is_group() || link.to.is_group());
    let technique = match path.len() {
        3.. => Technique::XChain,
        _ if is_parallel => Technique::Skyscraper,
        _ if !has_box => Technique::TwoStringKite,
        _ if is_grouped => Technique::EmptyRectangle,
        _ => Technique::TurbotFish,
    };
    (technique, if is_grouped { 3 } else { usize::from(!is_parallel) })
}

fn mixed_shape(path: &[&Strong]) -> Technique {
    let in_cell = |link: &Strong| link.within.cell().is_some();
    let keeps_digit = path.windows(2).all(|pair| pair[0].to.digit == pair[1].from.digit);
    match path {
        _ if keeps_digit && path.iter().all(|link| in_cell(link)) => Technique::XyChain,
        [a, b, c] if keeps_digit && in_cell(a) && !in_cell(b) && in_cell(c) && a.from.digit == c.to.digit => {
            Technique::WWing
        }
        _ => Technique::Aic,
    }
}

fn proof(path: &[&Strong], is_loop: bool) -> Proof {
    let mut links: Vec<Link> = Vec::new();
    let mut add = |node: &Node, holds, reason| {
        let premises = links.len().checked_sub(1).into_iter().collect();
        links.push(Link { digit: node.digit, cells: node.cells, holds, premises, reason });
    };
    let mut previous: Option<&Node> = None;
    for link in path {
        let weak = previous.and_then(|node| node.shared_constraint(&link.from));
        add(&link.from, false, weak.map_or(Reason::Assumed, Reason::Excluded));
        add(&link.to, true, Reason::Remaining(link.within));
        previous = Some(&link.to);
    }
    let closed = previous.filter(|_| is_loop).and_then(|node| node.shared_constraint(&path[0].from));
    Proof::Chain { links, closed }
}
