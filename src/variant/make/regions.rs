//! A jigsaw's regions.

use super::draw_solution;
use crate::grid::Order;
use crate::random::Random;
use crate::variant::{Spot, Spots, Values, Variant};

/// A solution allows only some trades, so a new one is drawn this many times.
const ROUNDS: usize = 4;

/// Bends the boxes into other regions. Two regions trade cells that hold the same digit, so the
/// puzzle always has a solution, whatever its other rules.
pub fn bend(puzzle: &mut Variant, solution: &mut Values, random: &mut Random) {
    let shape = puzzle.shape.clone();
    let size = puzzle.size();
    let rows = || (0..shape.size).map(|row| shape.ray(Spot::at(row, 0), (0, 1))).collect();
    let start: Vec<Vec<Spot>> =
        if shape.regions.is_empty() { rows() } else { shape.regions.clone() };
    let mut regions: Vec<Spots> = start.iter().map(|region| region.iter().collect()).collect();

    // A snake of cells has an outline of 2n + 2, and a compact region has a block of four somewhere.
    let longest = if size < 6 || shape.regions.is_empty() {
        2 * size + 2
    } else {
        2 * size - 2 * (size / 12)
    };
    for _ in 0..ROUNDS {
        let holding =
            |digit: u8| solution.spots().filter(|&spot| solution.get(spot) == digit).collect();
        let by_digit: Vec<Spots> = (1..=shape.size).map(holding).collect();
        for _ in 0..20 * size * size {
            let one = random.below(size);
            let other = random.below(size);
            let digit = random.below(size);
            let traded = (regions[one] | regions[other]) & by_digit[digit];
            let after =
                [one, other].map(|region| (regions[region] | traded) - (regions[region] & traded));
            if one != other
                && after.iter().all(|&region| region.is_joined() && region.outline() <= longest)
            {
                [regions[one], regions[other]] = after;
            }
        }
        puzzle.shape.regions = regions.iter().map(|region| region.iter().collect()).collect();
        puzzle.shape.regions.order();
        if let Ok(Some(another)) = draw_solution(puzzle, random) {
            *solution = another;
        }
    }
}
