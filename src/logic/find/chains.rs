//! Chains of alternating strong and weak links: one search, whose results are named by their shape.
//!
//! ```text
//!   a = b - c = d        = strong: at least one is true      - weak: at most one is
//! ```
//!
//! If `a` is false then `d` is true, so whatever clashes with both is false. If `d` also excludes `a`
//! the chain is a loop, and the same holds of the two ends of each weak link.

use std::ops::RangeInclusive;

pub use super::graph::Links;
use super::graph::{Graph, Node, Strong};
use crate::grid::{House, HouseKind};
use crate::logic::found::Found;
use crate::logic::position::Position;
use crate::logic::{Constraint, Difficulty, Link, Proof, Reason, Technique};

/// The end of a path: its first and last links, and where in the queue the rest of it is.
#[derive(Clone, Copy)]
struct Tip {
    start: u16,
    link: u16,
    before: u32,
    shape: Shape,
}

/// A bit for each thing about a path that bears on its name or difficulty.
type Shape = u8;

/// Finds the chains whose number of strong links is in `lengths`, breadth first from every link at once.
///
/// Between two links it follows one shortest path of each shape, so that the easiest is among them.
pub fn find(position: &Position, found: &mut Found, kinds: Links, lengths: RangeInclusive<usize>) {
    let graph = Graph::new(position, kinds);
    let count = graph.links.len();
    let shapes: Vec<Shape> = graph.links.iter().map(|link| shape(kinds, link)).collect();
    let mut reached = vec![0_u16; count * count];
    let mut queue: Vec<Tip> = (0..count as u16)
        .map(|link| Tip { start: link, link, before: u32::MAX, shape: shapes[usize::from(link)] })
        .collect();
    let (mut level, mut path) = (0..count, Vec::new());
    for length in 2..=*lengths.end() {
        if level.is_empty() || !found.wants(least_difficulty(kinds, length, true)) {
            break;
        }
        // A loop is easier than an open chain of its length, so the last and largest level needs only loops.
        let wants_open = found.wants(least_difficulty(kinds, length, false));
        let goes_on = length < *lengths.end() && found.wants(least_difficulty(kinds, length + 1, true));
        for before in level.clone() {
            let tip = queue[before];
            let (start, first) = (usize::from(tip.start), &graph.links[usize::from(tip.start)]);
            for &link in graph.after(tip.link.into()) {
                let last = &graph.links[link];
                let is_loop = graph.joins(link, start) && (length > 2 || kinds == Links::Any);
                if !(goes_on || wants_open || is_loop) {
                    continue;
                }
                let shape = tip.shape | shapes[link];
                let known = &mut reached[start * count + link];
                // Of two mixed chains only the shortest are named apart, so later any shape will do.
                let alike = if kinds == Links::Any && length > 3 { u16::MAX } else { 1 << shape };
                if *known & alike != 0 || link / 2 == start / 2 {
                    continue;
                }
                *known |= 1 << shape;
                let next = Tip { link: link as u16, before: before as u32, shape, ..tip };
                if goes_on {
                    queue.push(next);
                }
                // The same chain is also found from its other end.
                if length >= *lengths.start()
                    && link > start
                    && (is_loop || wants_open && last.to.has_victims(&first.from, position))
                {
                    let tips = std::iter::successors(Some(&next), |tip| queue.get(tip.before as usize));
                    path.clear();
                    path.extend(tips.map(|tip| &graph.links[usize::from(tip.link)]));
                    path.reverse();
                    report(position, found, kinds, &path, is_loop);
                }
            }
        }
        level = level.end..queue.len();
    }
}

fn shape(kinds: Links, link: &Strong) -> Shape {
    match (kinds, link.within) {
        (Links::Grouped, Constraint::House { house, .. }) => {
            1 << house.kind() as u8 | Shape::from(link.from.is_group() || link.to.is_group()) << 3
        }
        (Links::Any, Constraint::House { .. }) => 1,
        _ => 0,
    }
}

fn report(position: &Position, found: &mut Found, kinds: Links, path: &[&Strong], is_loop: bool) {
    let ends = (&path[path.len() - 1].to, &path[0].from);
    let weak_links = path.windows(2).map(|pair| (&pair[0].to, &pair[1].from)).filter(|_| is_loop);
    let mut victims = Vec::new();
    for (one, other) in weak_links.chain([ends]).filter(|(one, other)| one.has_victims(other, position)) {
        victims.extend(one.victims(other, position));
    }
    if victims.is_empty() {
        return;
    }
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
