//! The working of a step in words: what is known of its cells, and the cases and sums that this leaves.

use super::reason::{Board, Knowledge, Reason, View, exhaust};
use super::ways::{MOST_LISTED, Patch};
use crate::grid::{capital, listed};
use crate::variant::Rule;
use crate::variant::implied::Remainder;
use crate::variant::rules::CAGE;
use crate::variant::search::model::Pruner;
use crate::variant::search::prune::can_hold;
use crate::variant::search::sum::Bounds;
use crate::variant::spot::{Marks, Spots, digits};

/// A longer list of a cage's combinations tells a reader less than their number does.
const MOST_COMBINATIONS: usize = 6;
/// With more sums than this, a step is too long to take in at once.
const MOST_SUMS: usize = 4;

/// The cells on one side of a sum, and in words what they add up to.
struct Side {
    cells: Spots,
    makes: String,
    is_exact: bool,
}

impl Knowledge<'_> {
    /// The rule of 45, with its sums.
    pub fn arithmetic(&self, remainder: &Remainder) -> String {
        let Remainder { block, cages, innies, outies, total } = remainder;
        let whole = self.puzzle.shape.house_total() * block.houses.len() as i32;
        let (verb, it) = if block.houses.len() == 1 { ("sums", "it") } else { ("sum", "them") };
        let place = match (innies.is_empty(), outies.is_empty()) {
            (_, true) => "inside",
            (true, false) => "over",
            (false, false) => "mostly over",
        };

        let totals: Vec<String> = cages.iter().map(|(_, total)| total.to_string()).collect();
        let caged = match &totals[..] {
            [only] => format!("The cage {place} {it} makes {only}"),
            _ => format!("The cages {place} {it} make {} = {}", totals.join("+"), whole - total),
        };

        let rest = match (innies.is_empty(), outies.is_empty()) {
            (true, true) => "which must be the same".to_owned(),
            (false, true) => format!("which leaves {total} for {}", added(*innies)),
            (true, false) => format!("which is {} too many, in {} outside", -total, added(*outies)),
            (false, false) => {
                let by = match total {
                    0 => "the same as".to_owned(),
                    1.. => format!("{total} more than"),
                    _ => format!("{} less than", -total),
                };
                format!(
                    "which makes {}, left open, {by} {}, which lies outside",
                    added(*innies),
                    added(*outies)
                )
            }
        };
        format!("{} {verb} to {whole}. {caged}, {rest}.", capital(&self.names(&block.houses)))
    }

    /// What is `known` of a reason's cells, as a sentence. Cells of which the same is said are named together.
    pub fn facts(&self, reason: &Reason, known: &Board) -> String {
        match self.known_of(reason, known) {
            facts if facts.is_empty() => facts,
            facts => format!("Here {facts}. "),
        }
    }

    /// The same as a clause.
    fn known_of(&self, reason: &Reason, known: &Board) -> String {
        let mut alike: Vec<(Marks, Spots)> = Vec::new();
        for cell in self.cells_read(reason).iter() {
            let marks = known.get(cell);
            match alike.iter_mut().find(|(other, _)| *other == marks) {
                Some((_, cells)) => cells.insert(cell),
                None => alike.push((marks, [cell].into_iter().collect())),
            }
        }
        alike.retain(|&(marks, _)| marks != self.puzzle.shape.all_digits());

        let mut facts = Vec::new();
        for (marks, cells) in alike {
            let verb = if cells.len() == 1 { "is" } else { "are" };
            facts.push(format!("{cells} {verb} {}", self.range(marks)));
        }
        facts.join("; ")
    }

    /// A killer's cage in one sentence, if the sets that still fit it are few. It comes with their digits.
    pub fn fitting_of_cage(
        &self,
        reason: &Reason,
        rule: &Rule,
        known: &Board,
    ) -> Option<(String, Marks)> {
        let total = rule.numbers.first().filter(|&&total| total > 0 && *rule.kind == CAGE)?;
        let sets = self
            .combinations(reason, known)
            .filter(|sets| (1..=MOST_COMBINATIONS).contains(&sets.len()))?;
        let choices = listed(sets.iter().map(|&set| self.written(set)), "or");
        let sentence = match self.known_of(reason, known) {
            facts if facts.is_empty() => {
                format!("The {total} cage at {} must be {choices}.", rule.cells[0])
            }
            facts => format!("{facts}, so the {total} cage must be {choices}."),
        };
        Some((sentence, sets.iter().fold(0, |all, set| all | set)))
    }

    fn written(&self, set: Marks) -> String {
        let names: Vec<String> = digits(set).map(|digit| self.name(digit)).collect();
        format!("{{{}}}", names.join(","))
    }

    /// What is `known` of a reason's cells in a position, and the combinations and sums that this leaves.
    pub fn grounds(&self, reason: &Reason, board: &Board, known: &Board) -> String {
        let mut words = self.facts(reason, known);
        let cells = self.cells_read(reason);
        if let Some(fitting) = self.combinations(reason, known)
            && (cells - known.placed).len() > 1
        {
            words += &self.in_words(&fitting);
        }

        // Of a clue's several sums, only those that rule something out are worth working through.
        let mut sides: Vec<Side> = Vec::new();
        for pruner in self.pruners(reason) {
            let mut after = known.clone();
            let outcome = exhaust(std::slice::from_ref(pruner), &mut View(&mut after, &self.peers));
            if outcome.is_ok() && cells.iter().all(|cell| board.get(cell) & !after.get(cell) == 0) {
                continue;
            }
            for side in self.sides(pruner, known).unwrap_or_default() {
                sides.retain(|told| told.cells != side.cells || told.is_exact || !side.is_exact);
                if sides.iter().all(|told| told.cells != side.cells) {
                    sides.push(side);
                }
            }
        }

        for side in sides.iter().take(MOST_SUMS) {
            words += &format!("Together {} {}. ", side.cells, side.makes);
        }
        words
    }

    /// The ways to fill a patch, if they are few enough to list.
    pub fn cases(&self, patch: &Patch, most: usize, known: &Board) -> String {
        let cells = patch.cells;
        let Some(ways) = self.ways(patch, known, most.min(MOST_LISTED)) else {
            return format!(
                "Take {cells} together, and some digits leave no way to fill the rest. "
            );
        };

        let mut written = Vec::new();
        for way in ways {
            written.push(way.iter().map(|&digit| self.name(digit)).collect::<Vec<_>>().join("-"));
        }
        format!("In that order, {cells} can only be {}. ", listed(written, "or"))
    }

    /// The sets of digits that a reason's cells can still hold, if it is about such sets.
    pub fn combinations(&self, reason: &Reason, board: &Board) -> Option<Vec<Marks>> {
        self.pruners(reason).iter().find_map(|pruner| {
            let Pruner::Sets(cells, sets) = pruner else { return None };
            let candidates: [Marks; 16] =
                std::array::from_fn(|place| cells.get(place).map_or(0, |&cell| board.get(cell)));
            let fits = |set: &Marks| can_hold(&candidates, cells.len().min(16), *set);
            Some(sets.iter().copied().filter(fits).collect())
        })
    }

    fn in_words(&self, combinations: &[Marks]) -> String {
        let written = |&set: &Marks| self.written(set);
        match combinations.len() {
            0 => "No combination fits. ".to_owned(),
            1 => format!("Only {} fits. ", written(&combinations[0])),
            2..=MOST_COMBINATIONS => {
                format!("Only {} fit. ", listed(combinations.iter().map(written), "and"))
            }
            count => format!("That leaves {count} combinations. "),
        }
    }

    /// What each side of a sum can make or, where the other side is known, must make.
    fn sides(&self, pruner: &Pruner, board: &Board) -> Option<Vec<Side>> {
        let Pruner::Sum(sum) = pruner else { return None };
        let mut board = board.clone();
        let mut side = |sign: i32| {
            let mut least = 0;
            let mut most = 0;
            let mut cells = Spots::EMPTY;
            for (_, group) in sum.groups.iter().filter(|(factor, _)| *factor == sign) {
                let (low, high) = Bounds::of(&View(&mut board, &self.peers), group).ok()?.times(1);
                (least, most, cells) = (least + low, most + high, cells | group.iter().collect());
            }
            Some((least, most, cells))
        };

        let plus = side(1)?;
        let minus = side(-1)?;
        let is_plain = sum.groups.iter().all(|(factor, _)| factor.abs() == 1);
        let mut sides = Vec::new();
        for ((least, most, cells), (other, other_most, others), excess) in
            [(plus, minus, sum.total), (minus, plus, -sum.total)]
        {
            let is_fixed = is_plain && !others.is_empty() && other == other_most;
            let (makes, is_exact) = if least == most {
                (format!("make {least}"), true)
            } else if is_fixed && (least..=most).contains(&(other + excess)) {
                (format!("must make {}", other + excess), true)
            } else {
                (format!("make from {least} to {most}"), false)
            };
            if cells.len() > 1 {
                sides.push(Side { cells, makes, is_exact });
            }
        }

        Some(sides)
    }
}

/// Some cells as a sum.
fn added(cells: Spots) -> String {
    cells.iter().map(|cell| cell.to_string()).collect::<Vec<_>>().join(" + ")
}
