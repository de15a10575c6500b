//! A chain for each two end links that eliminate something.

use std::ops::RangeInclusive;

use super::bit_matrix::BitMatrix;
use super::graph::Graph;
use super::path::{Chain, SHORT, plainest};
use super::strong::{Links, Strong, strong_links};
use crate::logic::find::found::Found;
use crate::logic::position::Position;

/// Finds the chains whose number of strong links is in `lengths`.
///
/// It goes breadth first from every link at once, and keeps only which links each has reached. A
/// path is traced out only between two ends that are known to eliminate something. Short chains
/// differ in name and difficulty by their shape, so all their shortest paths are reported; of a
/// longer one, any will do.
pub fn every(position: &Position, found: &mut Found, kinds: Links, lengths: RangeInclusive<usize>) {
    let links = strong_links(position, found, kinds);
    if links.len() < 2 * lengths.start() {
        return;
    }
    let graph = Graph::new(position, links, kinds);
    let count = graph.links.len();
    // `reached[n]` has, for each link, those that end a path from it of at most `n + 1` links.
    let mut reached = vec![BitMatrix::identity(count)];
    for length in 2..=*lengths.end() {
        if !found.wants(plainest(kinds, length, true)) {
            break;
        }
        let shorter = &reached[length - 2];
        let mut longer = shorter.clone();
        for start in 0..count {
            longer.merge_all(start, shorter, graph.after(start));
        }
        if longer == *shorter {
            break;
        }
        for start in (0..count).filter(|_| lengths.contains(&length)) {
            // The same chain is also found from its other end.
            for end in
                graph.fruitful.common(start, &longer, shorter).filter(|end| end / 2 > start / 2)
            {
                let is_loop =
                    graph.after(end).contains(&start) && (length > 2 || kinds == Links::Any);
                let shape = plainest(kinds, length, is_loop);
                if !is_loop && kinds != Links::Grouped && found.wants_only_results(shape) {
                    let (first, last) = (&graph.links[start].from, &graph.links[end].to);
                    let victims =
                        first.clashes(position).filter(|&victim| last.clashes_with(victim));
                    found.add_effects(found.technique, shape, victims, false);
                } else if found.wants(shape) {
                    let mut visit = |path: &[usize]| {
                        let path: Vec<&Strong> =
                            path.iter().map(|&link| &graph.links[link]).collect();
                        Chain { path: &path, is_loop }.report(position, found, kinds);
                    };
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
