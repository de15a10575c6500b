//! A killer's cages, from outlines, colours or heavy walls, and their sums.
//!
//! The rules settle doubts here: each cage has one sum that its size allows, the sums make the grid's
//! total, and the puzzle has a solution.

use super::geometry::median;
use super::network::best;
use super::sheet::Sheet;
use super::sides::{self, Side};
use super::solving::{self, Solutions};
use super::sums::{self, Corner};
use crate::grid::Order;
use crate::variant::rules::CAGE;
use crate::variant::{Rule, Spot, Spots, Values, Variant};

/// Within these odds, as a logarithm, the sums decide whether a side parts two cages.
const UNSURE: f32 = 4.0;
/// With the first of these chances a sum is likely, and with the second it needs no look.
const LIKELY: f32 = 0.8;
const CLEAR: f32 = 0.98;

/// The logarithm of the odds that a side parts two cages.
type Odds<'a> = &'a dyn Fn(&Side) -> f32;

#[derive(Default)]
pub struct Cages {
    cages: Vec<Cage>,
    /// Whether every cell is in one.
    is_whole: bool,
    /// The cells beside a side that is at odds with the cages, and the first of any part with no sum.
    unclear: Spots,
}

struct Cage {
    cells: Spots,
    /// The cell that has its sum.
    head: Spot,
    /// The chance of each sum. One that its size does not allow has none.
    chances: Vec<f32>,
    /// Whether its corner clearly has a sum that its size allows.
    is_clear: bool,
}

/// One reading of all the sums, and how much less likely it is than the likeliest, as a logarithm.
struct Trial {
    sums: Vec<i32>,
    cost: f32,
}

/// What the rules made of the cages.
pub struct Settled {
    pub rules: Vec<Rule>,
    /// The cells of the sums that were changed.
    pub corrected: Spots,
    /// The cells to look at, should the puzzle not be proper.
    pub unclear: Spots,
}

/// Whether so many sides clearly have an outline beside them that the grid must have cages. The lines on the
/// back of a page look like outlines too, but less clearly.
pub fn are_outlined(sides: &[Side]) -> bool {
    let outlined = sides.iter().filter(|side| side.outlined > UNSURE).count();
    // An app that sets each cell on a tile of its own has an edge beside every side.
    (sides.len() * 2 / 5..sides.len() * 19 / 20).contains(&outlined)
}

impl Cages {
    /// The cages of a grid, if it has any.
    pub fn find(sheet: &Sheet, sides: &[Side]) -> Option<Self> {
        /// Colours that differ by this many levels are as likely two as one.
        const TWO_COLOURS: f32 = 10.0;
        let weights: Vec<f32> = sides.iter().map(|side| side.weight).collect();
        let mean_weight = weights.iter().sum::<f32>() / weights.len() as f32;
        let by_outline = |side: &Side| side.outlined;
        let by_colour = |side: &Side| (side.change - TWO_COLOURS) / 3.0;
        let by_wall = |side: &Side| 8.0 * (side.weight / mean_weight.max(f32::MIN_POSITIVE) - 0.85);

        // Cages that cover a grid part over a third of its sides, and boxes only a quarter. A few cages can be
        // told only by their outlines.
        let parted = |odds: Odds| sides.iter().filter(|side| odds(side) > UNSURE / 2.0).count();
        let has_walls = median(&weights) > mean_weight && super::regions::are_irregular(sides);
        let ways: [(Odds, bool); 3] = [
            (&by_outline, parted(&by_outline) >= sheet.mesh.size),
            (&by_colour, 3 * parted(&by_colour) > sides.len()),
            (&by_wall, has_walls),
        ];
        if ways.iter().all(|(_, is_likely)| !is_likely) {
            return None;
        }

        let size = sheet.mesh.size;
        let corners = sums::read(sheet, sheet.mesh.spots().collect());
        let mut partial = None;
        for (place, (odds, _)) in
            ways.into_iter().enumerate().filter(|(_, (_, is_likely))| *is_likely)
        {
            match Self::parted_by(odds, sides, &corners, size) {
                Some(cages) if cages.come_near_the_total(size) => return Some(cages),
                Some(cages) if place == 0 => partial = Some(cages),
                _ => {}
            }
        }
        partial
    }

    /// The cages that some sides make, if most of them have a sum.
    fn parted_by(odds: Odds, sides: &[Side], corners: &[Corner], size: usize) -> Option<Self> {
        let numbered: Spots = corners
            .iter()
            .filter(|corner| corner.presence > 0.5)
            .map(|corner| corner.cell)
            .collect();
        let has_sum = |part: Spots| !(part & numbered).is_empty();
        let parts =
            sides::joined(sides, odds, |one, other, odds| match (has_sum(one), has_sum(other)) {
                (true, true) => odds < -UNSURE,
                _ => odds < 0.0 || odds < UNSURE && (one | other).len() <= size,
            });

        let is_at_odds = |side: &&Side| side.parts(&parts) != (odds(side) > 0.0);
        let mut unclear: Spots =
            sides.iter().filter(is_at_odds).map(|side| side.cells[0]).collect();
        let summed = parts.iter().filter(|&&part| has_sum(part)).count();
        // Where nearly all parts have a sum, so have the others, however faintly.
        let is_whole =
            10 * summed >= 9 * parts.len() && parts.iter().all(|part| part.len() <= size);

        let mut cages = Vec::new();
        for &cells in &parts {
            match Cage::of(cells, corners, size).filter(|_| is_whole || has_sum(cells)) {
                Some(cage) => cages.push(cage),
                None => unclear = unclear | cells.iter().take(1).collect(),
            }
        }
        // Smudges and pencil marks pass for sums, but seldom for clear ones. Only the total can bear out
        // those that are not clear, and only a whole killer has one.
        let clear = cages.iter().filter(|cage| cage.is_clear && cage.cells.len() > 1).count();
        let fewest = if is_whole { cages.len() / 3 } else { cages.len() * 3 / 4 };
        (2 * summed >= parts.len() && clear >= fewest.max(3)).then_some(Self {
            cages,
            is_whole,
            unclear,
        })
    }

    fn likeliest(&self) -> Vec<i32> {
        self.cages.iter().map(|cage| best(&cage.chances).0.into()).collect()
    }

    /// Whether the sums are those of a whole killer, but for a few that may be misread.
    pub fn come_near_the_total(&self, size: usize) -> bool {
        let total = grid_total(size);
        self.is_whole && (self.likeliest().iter().sum::<i32>() - total).abs() < total / 6
    }

    pub fn parts(&self) -> Vec<Spots> {
        self.cages.iter().map(|cage| cage.cells).collect()
    }

    fn rules(&self, sums: &[i32]) -> Vec<Rule> {
        let rule = |(cage, &sum): (&Cage, &i32)| {
            Rule::plain(&CAGE, vec![sum], cage.cells.iter().collect())
        };
        self.cages.iter().zip(sums).map(rule).collect()
    }

    /// The likeliest sums with which a `blank` grid has a solution, and best of all one that has its `digits`.
    pub fn settle(&self, blank: &Variant, digits: &Values) -> Settled {
        let likeliest = self.likeliest();
        let trials = self.trials(blank.size());
        let is_solvable = |trial: &Trial, values: &Values| {
            let mut puzzle = Variant { values: values.clone(), ..blank.clone() };
            puzzle.rules.extend(self.rules(&trial.sums));
            !matches!(solving::solve(&puzzle), Solutions::None)
        };

        // A player's wrong entry must not change a clear sum, so the likeliest reading is first tried alone.
        let chosen = match &trials[..] {
            [] => None,
            [first, ..]
                if first.cost == 0.0
                    && (trials.len() == 1 || is_solvable(first, &blank.values)) =>
            {
                Some(first)
            }
            _ => [digits, &blank.values]
                .into_iter()
                .find_map(|values| trials.iter().find(|trial| is_solvable(trial, values))),
        };
        let sums = chosen.map_or(&likeliest, |trial| &trial.sums);

        let mut by_chance: Vec<&Cage> = self.cages.iter().collect();
        by_chance.order_by(|one, other| best(&one.chances).1.total_cmp(&best(&other.chances).1));
        // However clear they all look, the least clear is where to start.
        let doubted =
            by_chance.iter().take_while(|cage| best(&cage.chances).1 < CLEAR).count().max(1);
        let changed = (0..sums.len()).filter(|&place| sums[place] != likeliest[place]);
        Settled {
            rules: self.rules(sums),
            corrected: changed.map(|place| self.cages[place].head).collect(),
            unclear: self.unclear | by_chance.iter().take(doubted).map(|cage| cage.head).collect(),
        }
    }

    /// The readings that make the grid's total and change at most two sums, the likeliest first.
    fn trials(&self, size: usize) -> Vec<Trial> {
        /// Another sum is worth trying if it has at least this chance. The total and the one solution are
        /// such strict tests that a wrong one hardly ever passes.
        const POSSIBLE: f32 = 0.0003;
        const MOST_CHANGES: usize = 40;
        const MOST_TRIALS: usize = 12;

        let likeliest = self.likeliest();
        if !self.is_whole {
            return vec![Trial { sums: likeliest, cost: 0.0 }];
        }

        // Each change has a cage, its new sum and its cost. The first changes nothing.
        let mut changes = vec![(0, likeliest[0], 0.0)];
        for (place, cage) in self.cages.iter().enumerate() {
            for (sum, &chance) in (0..).zip(&cage.chances) {
                if chance >= POSSIBLE && sum != likeliest[place] {
                    changes.push((
                        place,
                        sum,
                        (best(&cage.chances).1 / chance).ln().max(f32::MIN_POSITIVE),
                    ));
                }
            }
        }
        changes.order_by(|one, other| one.2.total_cmp(&other.2));
        changes.truncate(MOST_CHANGES);

        let mut trials = Vec::new();
        for (first, one) in changes.iter().enumerate() {
            for other in changes[first..].iter().filter(|other| first == 0 || other.0 != one.0) {
                let mut sums = likeliest.clone();
                sums[one.0] = one.1;
                sums[other.0] = other.1;
                if sums.iter().sum::<i32>() == grid_total(size) {
                    trials.push(Trial { sums, cost: one.2 + other.2 });
                }
            }
        }
        trials.order_by(|one, other| one.cost.total_cmp(&other.cost));
        trials.truncate(MOST_TRIALS);
        trials
    }
}

impl Cage {
    fn of(cells: Spots, corners: &[Corner], size: usize) -> Option<Self> {
        let count = Some(cells.len()).filter(|&count| count <= size)?;
        // A pencil mark can pass for a sum, but the sum is in the first cell that has either.
        let inside = || corners.iter().filter(|corner| cells.contains(corner.cell));
        let corner = inside().find(|corner| corner.presence > 0.5).or_else(|| inside().next())?;

        let least = count * (count + 1) / 2;
        let allowed = least..=least + count * (size - count);
        let mut chances = corner.chances.clone();
        for (sum, chance) in chances.iter_mut().enumerate() {
            // Where no number was seen, any sum may stand.
            let unseen = (1.0 - corner.presence) / allowed.clone().count() as f32;
            *chance = if allowed.contains(&sum) { corner.presence * *chance + unseen } else { 0.0 };
        }
        let total = chances.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        for chance in &mut chances {
            *chance /= total;
        }
        let is_clear = corner.presence * corner.chances[usize::from(best(&chances).0)] > LIKELY;
        Some(Self { cells, head: corner.cell, chances, is_clear })
    }
}

/// The sum of all the digits of a grid.
const fn grid_total(size: usize) -> i32 {
    (size * size * (size + 1) / 2) as i32
}
