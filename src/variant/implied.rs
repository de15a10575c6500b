//! What follows from whole houses, since each holds every digit once: the rule of 45, and the law
//! of leftovers. The search prunes by them, and the teacher tells them.

use rustc_hash::FxHashSet;

use super::shape::{House, HouseKind, Shape};
use super::spot::Spots;
use crate::grid::Order;

/// Some houses of one kind that lie side by side.
#[derive(Clone, Debug)]
pub struct Block {
    /// Their places in the list of houses.
    pub houses: Vec<usize>,
    pub cells: Spots,
}

/// The cells that some cages leave open in a block, less those by which they stick out of it.
#[derive(Clone, Debug)]
pub struct Remainder {
    pub block: Block,
    /// The cells and the sum of each cage.
    pub cages: Vec<(Spots, i32)>,
    pub innies: Spots,
    pub outies: Spots,
    /// By how much the innies exceed the outies.
    pub total: i32,
}

impl Remainder {
    /// The number of its cells.
    pub fn len(&self) -> usize {
        (self.innies | self.outies).len()
    }
}

/// Two sets of cells that hold the same digits: those of a block that lie outside some regions, and
/// those of the regions that lie outside the block.
#[derive(Clone, Debug)]
pub struct Leftovers {
    pub block: Block,
    pub inside: Spots,
    pub outside: Spots,
}

/// How much of a cage is inside a block.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
enum Lies {
    Wholly,
    Mostly,
    Partly,
}

/// Every run of rows and of columns, and every set of up to `most_regions` regions that touch.
fn blocks(shape: &Shape, houses: &[House], most_regions: usize) -> Vec<Block> {
    let cells: Vec<Spots> = houses.iter().map(|house| house.cells.iter().collect()).collect();
    let regions = shape.regions.len();
    let borders: Vec<Spots> = cells[..regions].iter().map(|region| region.neighbours()).collect();
    let mut blocks: Vec<Block> =
        (0..houses.len()).map(|place| Block { houses: vec![place], cells: cells[place] }).collect();
    let mut seen = FxHashSet::default();
    let mut next = 0;
    while let Some(block) = blocks.get(next).cloned() {
        let last = block.houses[block.houses.len() - 1];
        let joins = |&other: &usize| match houses[last].kind {
            HouseKind::Row | HouseKind::Column => {
                other == last + 1
                    && houses[other].kind == houses[last].kind
                    && block.houses.len() + 1 < shape.size.into()
            }
            _ => {
                other < regions
                    && block.houses.len() < most_regions
                    && !block.houses.contains(&other)
                    && !(borders[other] & block.cells).is_empty()
            }
        };
        let others = if last < regions { 0..regions } else { last + 1..houses.len().min(last + 2) };
        for other in others.filter(joins) {
            if seen.insert(block.cells | cells[other]) {
                blocks.push(Block {
                    houses: [&block.houses[..], &[other]].concat(),
                    cells: block.cells | cells[other],
                });
            }
        }
        next += 1;
    }

    blocks
}

/// The remainders of every block that have at most `most_cells` cells, or lie in one house. Smaller
/// blocks come first.
pub fn remainders(
    shape: &Shape,
    houses: &[House],
    sums: &[(Spots, i32)],
    most_cells: usize,
) -> Vec<Remainder> {
    let mut found = Vec::new();
    let mut seen = FxHashSet::default();
    let mut near: Vec<(Spots, i32, Lies)> = Vec::new();
    let mut cages: Vec<(Spots, i32)> = Vec::new();
    let all_cells = sums.iter().fold(Spots::EMPTY, |all, &(cells, _)| all | cells);
    let are_apart = all_cells.len() == sums.iter().map(|(cells, _)| cells.len()).sum::<usize>();
    for block in if sums.is_empty() { Vec::new() } else { blocks(shape, houses, 3) } {
        // Each cage that crosses the edge of a block leaves a cell over, on one side or the other.
        let crosses = |(cells, _): &&(Spots, i32)| {
            !(*cells & block.cells).is_empty() && !(*cells - block.cells).is_empty()
        };
        if are_apart
            && block.houses.len() > 1
            && sums.iter().filter(crosses).nth(most_cells).is_some()
        {
            continue;
        }

        near.clear();
        for &(cells, total) in sums.iter().filter(|(cells, _)| !(*cells & block.cells).is_empty()) {
            let lies = match cells - block.cells {
                Spots::EMPTY => Lies::Wholly,
                outside if outside.len() < (cells & block.cells).len() => Lies::Mostly,
                _ => Lies::Partly,
            };
            near.push((cells, total, lies));
        }
        near.order_by_key(|&(.., lies)| lies != Lies::Wholly);
        for counted in [Lies::Wholly, Lies::Mostly, Lies::Partly] {
            let mut covered = Spots::EMPTY;
            cages.clear();
            for &(cells, total, lies) in &near {
                if lies <= counted && (covered & cells).is_empty() {
                    covered = covered | cells;
                    cages.push((cells, total));
                }
            }
            let innies = block.cells - covered;
            let outies = covered - block.cells;
            let is_in_one_house = block.houses.len() == 1 && outies.is_empty();
            let is_small = (innies | outies).len() <= most_cells || is_in_one_house;
            if !cages.is_empty()
                && is_small
                && seen.insert(if innies.is_empty() { (outies, innies) } else { (innies, outies) })
            {
                let caged: i32 = cages.iter().map(|(_, total)| total).sum();
                let total = shape.house_total() * block.houses.len() as i32 - caged;
                found.push(Remainder {
                    block: block.clone(),
                    cages: cages.clone(),
                    innies,
                    outies,
                    total,
                });
            }
        }
    }

    found
}

/// The leftovers of each run of lines in a jigsaw, where they are fewer than a house has cells.
pub fn leftovers(shape: &Shape, houses: &[House]) -> Vec<Leftovers> {
    let mut found = Vec::new();
    let mut seen = FxHashSet::default();
    let mut regions: Vec<Spots> =
        shape.regions.iter().map(|region| region.iter().collect()).collect();
    for block in if shape.is_jigsaw() { blocks(shape, houses, 1) } else { Vec::new() } {
        regions.order_by_key(|&region| (region - block.cells).len());
        let Some(nearest) = regions.get(..block.houses.len()) else { continue };
        let covered = nearest.iter().fold(Spots::EMPTY, |all, &region| all | region);
        let inside = block.cells - covered;
        let outside = covered - block.cells;
        if (1..shape.size.into()).contains(&inside.len())
            && block.houses.len() > 1
            && seen.insert(inside | outside)
        {
            found.push(Leftovers { block, inside, outside });
        }
    }

    found
}
