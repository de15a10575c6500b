//! Which strong links can follow which.

use super::bit_matrix::BitMatrix;
use super::strong::{Links, Strong};
use crate::grid::Candidate;
use crate::logic::position::Position;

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
    pub fn new(position: &Position, links: Vec<Strong>, kinds: Links) -> Self {
        // For each candidate, the links whose `to` clashes with it.
        let mut clashing = BitMatrix::new(Candidate::COUNT, links.len());
        for (index, link) in links.iter().enumerate() {
            link.to.each_clash(position, |candidate| clashing.set(candidate, index));
        }
        let mut fruitful = BitMatrix::new(links.len(), links.len());
        let (mut next, mut starts) = (Vec::with_capacity(8 * links.len()), vec![0]);
        for (index, Strong { from, to, .. }) in links.iter().enumerate() {
            from.each_clash(position, |candidate| fruitful.merge(index, &clashing, candidate));
            // A link can follow this one if, turned round, it ends in something that clashes with
            // `to`.
            for other in
                clashing.row(to.candidate().map_or(0, Candidate::index)).map(|turned| turned ^ 1)
            {
                let from = &links[other].from;
                if other / 2 != index / 2
                    && to.excludes(from)
                    && (from.digit == to.digit || !kinds.keep_to_one_digit())
                {
                    next.push(other);
                }
            }
            starts.push(next.len());
        }
        Self { links, next, starts, fruitful }
    }

    /// The links whose `from` is false if this link's `to` is true.
    pub fn after(&self, link: usize) -> &[usize] {
        &self.next[self.starts[link]..self.starts[link + 1]]
    }
}
