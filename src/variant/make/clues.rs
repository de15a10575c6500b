//! Clues that a solution obeys.

use super::{Draft, Unmade};
use crate::logic::Level;
use crate::random::Random;
use crate::variant::rules::{self, Kind};
use crate::variant::{Marks, Rule, Shape, Spot, Spots, Values, Variant, mark};

fn rule(kind: &'static Kind, number: Option<i32>, cells: &[Spot]) -> Rule {
    Rule::plain(kind, number.into_iter().collect(), cells.to_vec())
}

/// About as many thermometers as the grid has rows. They go from side to side, and never meet.
pub fn thermometers(shape: &Shape, solution: &Values, random: &mut Random) -> Vec<Rule> {
    let mut found = Vec::new();
    let mut used = Spots::EMPTY;
    let size = usize::from(shape.size);
    let mut bulbs: Vec<Spot> = shape.spots().collect();
    random.shuffle(&mut bulbs);

    // Long ones are the more telling, so they have the first choice of cells.
    for shortest in (3..=5).rev() {
        for &bulb in &bulbs {
            let next = |&last: &Spot| {
                let higher = shape.neighbours(last).filter(|&spot| {
                    solution.get(spot) > solution.get(last) && !used.contains(spot)
                });
                higher.min_by_key(|&spot| solution.get(spot))
            };
            let cells: Vec<Spot> = std::iter::successors(Some(bulb), next).collect();
            if cells.len() >= shortest && !used.contains(bulb) && found.len() < size - 1 {
                used = used | cells.iter().collect();
                found.push(rule(&rules::THERMO, None, &cells));
            }
        }
    }

    found
}

/// Adds lines of a kind wherever random walks happen to obey it. They meet no other line.
pub fn add_lines(
    puzzle: &mut Variant,
    kind: &'static Kind,
    solution: &Values,
    random: &mut Random,
) {
    /// About one walk in a hundred of four cells obeys its rule, so this many find a few.
    const WALKS_OF_EACH_LENGTH: usize = 300;

    let mut used: Spots = puzzle.rules.iter().flat_map(|rule| &rule.cells).collect();
    let most_rules = puzzle.rules.len() + puzzle.size() * 2 / 3;
    // Long ones are the more telling, so they have the first choice of cells.
    for length in (3..=5).rev() {
        for _ in 0..WALKS_OF_EACH_LENGTH {
            let Some(cells) = walk(&puzzle.shape, used, length, random) else { continue };
            let line = rule(kind, None, &cells);
            if puzzle.rules.len() < most_rules && line.holds_in(puzzle, solution) {
                used = used | cells.iter().collect();
                puzzle.rules.push(line);
            }
        }
    }
}

/// A random path from side to side that keeps off some cells, unless it runs into a dead end.
fn walk(shape: &Shape, used: Spots, length: usize, random: &mut Random) -> Option<Vec<Spot>> {
    let mut cells = vec![random.pick(shape.spots().filter(|&spot| !used.contains(spot)))?];
    while cells.len() < length {
        let is_free = |spot: &Spot| !used.contains(*spot) && !cells.contains(spot);
        let next = random.pick(shape.neighbours(cells[cells.len() - 1]).filter(is_free))?;
        cells.push(next);
    }
    Some(cells)
}

/// Every kropki dot, and the rules that there are no others.
pub fn dots(shape: &Shape, solution: &Values) -> Vec<Rule> {
    let mut found =
        vec![rule(&rules::NO_DIFFERENCE, Some(1), &[]), rule(&rules::NO_RATIO, Some(2), &[])];
    for pair in shape.pairs(&[(0, 1), (1, 0)]) {
        let [one, other] = pair.map(|spot| solution.get(spot));
        if one.abs_diff(other) == 1 {
            found.push(rule(&rules::WHITE, None, &pair));
        } else if one.max(other) == 2 * one.min(other) {
            found.push(rule(&rules::BLACK, None, &pair));
        }
    }
    found
}

/// Covers the grid with cages, and returns whether few enough have one cell. Each cell starts as a
/// cage, and neighbours join for as long as the puzzle can still be solved.
pub fn add_cages(
    puzzle: &mut Variant,
    solution: &Values,
    draft: &mut Draft,
) -> Result<bool, Unmade> {
    /// Joins are tried this many at a time, and one by one once that has failed.
    const FIRST_STRIDE: usize = 8;
    let size = puzzle.size();
    let others = puzzle.rules.len();
    let is_easy = draft.level == Some(Level::Easy);
    let largest = if is_easy { 3 } else { (size / 2 + 1).min(5) };

    // Published killers have about one cage for every three cells.
    let fewest = size * size * 10 / 29;
    let mut cages: Vec<Spots> = solution.spots().map(|spot| [spot].into_iter().collect()).collect();
    let mut sides = puzzle.shape.pairs(&[(0, 1), (1, 0)]);
    draft.random.shuffle(&mut sides);
    let write = |puzzle: &mut Variant, cages: &[Spots]| {
        let sum = |cage: &Spots| cage.iter().map(|spot| i32::from(solution.get(spot))).sum();
        puzzle.rules.truncate(others);
        puzzle.rules.extend(
            cages
                .iter()
                .map(|cage| rule(&rules::CAGE, Some(sum(cage)), &Vec::from_iter(cage.iter()))),
        );
    };

    // Single cells pair off first, then those that are left join any cage, and last any cages join.
    let mut waiting: Vec<([Spot; 2], usize)> = [2, 1, 0]
        .into_iter()
        .flat_map(|singles| sides.iter().map(move |&side| (side, singles)))
        .collect();
    waiting.reverse();

    // A join that left the puzzle too hard would do so again, as part of any larger cage.
    let mut stride = FIRST_STRIDE;
    let mut refused = Vec::<Spots>::new();
    let every_cell = solution.filled();
    loop {
        draft.look_at_the_clock()?;
        let mut joined = cages.clone();
        let mut rest = waiting.clone();
        let mut newest = None;
        while joined.len() + stride > cages.len()
            && let Some((side, singles)) = rest.pop()
        {
            let [one, other] =
                side.map(|spot| joined.iter().position(|cage| cage.contains(spot)).unwrap_or(0));
            let both = joined[one] | joined[other];
            let has_room = singles > 0 || joined.len() > fewest;
            let different =
                both.iter().fold(0, |all: Marks, spot| all | mark(solution.get(spot))).count_ones()
                    as usize;
            let are_single =
                [one, other].iter().filter(|&&cage| joined[cage].len() == 1).count() >= singles;
            if one != other
                && has_room
                && are_single
                && both.len() == different
                && different <= largest
                && refused.iter().all(|&cage| !(cage - both).is_empty())
            {
                (joined[one.min(other)], newest) = (both, Some(both));
                joined.remove(one.max(other));
            }
        }
        // With no join made, no side is left waiting.
        let Some(newest) = newest else { break };
        write(puzzle, &joined);
        // An easy killer has givens to make up for whatever its cages leave open.
        if is_easy || draft.judge(puzzle)(&puzzle.values, every_cell) {
            (cages, waiting) = (joined, rest);
        } else if stride > 1 {
            stride /= 2;
        } else {
            refused.push(newest);
            waiting = rest;
        }
    }

    write(puzzle, &cages);
    Ok(cages.iter().filter(|cage| cage.len() == 1).count() <= size / 3)
}
