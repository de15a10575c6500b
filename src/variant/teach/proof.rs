//! What a step rests on: the clues that it uses, and the least that must be known of the cells.

use serde::Serialize;

use super::reason::{Board, Knowledge, Reason};
use super::{Pencil, chain};
use crate::grid::Order;
use crate::variant::search::model::Pruner;
use crate::variant::spot::{Spot, Spots, digits, mark};
use crate::variant::{Rule, Variant};

/// On an otherwise empty board with the puzzle's houses, these alone give a step's result.
#[derive(Clone, Debug, Serialize)]
pub struct Proof {
    /// The typed line of each rule.
    pub clues: Vec<String>,
    pub premises: Vec<Premise>,
}

/// A cell holds one of some digits.
#[derive(Clone, Debug, Serialize)]
pub struct Premise {
    pub cell: Spot,
    pub digits: Vec<u8>,
}

/// The place of the rule that each mechanism came from. Only proofs need to know.
pub struct Sources {
    /// The groups of cells that differ.
    groups: Vec<(Spots, usize)>,
    /// The plain sums, with their totals.
    sums: Vec<((Spots, i32), usize)>,
}

impl Sources {
    fn of(puzzle: &Variant) -> Self {
        let mut sources = Self { groups: Vec::new(), sums: Vec::new() };
        for (place, rule) in puzzle.rules.iter().enumerate() {
            for constraint in rule.constraints(puzzle) {
                if let Some(cells) = constraint.differing() {
                    sources.groups.push((cells.iter().collect(), place));
                }
                if let Some(sum) = constraint.plain_sum() {
                    sources.sums.push((sum, place));
                }
            }
        }
        sources
    }
}

impl<'a> Knowledge<'a> {
    fn sources(&self) -> &Sources {
        self.sources.get_or_init(|| Sources::of(self.puzzle))
    }

    /// The proof of a reason in a position, of which it needs only what is `known`.
    pub fn proof(&self, reason: &Reason, board: &Board, known: &Board) -> Proof {
        let mut clues: Vec<String> = Vec::new();
        // A supposition may take another course from its premises than it took in the position.
        let start = if matches!(reason, Reason::Contradiction(..)) { known } else { board };
        for rule in self.rules_behind(reason, start) {
            let line = rule.to_string();
            if !clues.contains(&line) {
                clues.push(line);
            }
        }

        let mut premises = Vec::new();
        for cell in self.cells.iter() {
            if known.get(cell) != self.puzzle.shape.all_digits() {
                premises.push(Premise { cell, digits: digits(known.get(cell)).collect() });
            }
        }
        Proof { clues, premises }
    }

    /// A position with as much forgotten as leaves a reason its whole effect, and the same cases.
    pub fn least_known(&self, reason: &Reason, board: &Board) -> Board {
        let read = self.cells_read(reason);
        let mut known = board.clone();
        for cell in (self.cells - read).iter() {
            self.forget(&mut known, cell);
        }

        // A filled cell is the plainest premise, and so is the last to be forgotten.
        let mut widest: Vec<Spot> = read.iter().collect();
        widest.order_by_key(|&cell| board.get(cell).count_zeros());
        let is_enough = self.test_of_enough(reason, board);
        for cell in widest {
            let mut without = known.clone();
            self.forget(&mut without, cell);
            if is_enough(&without) {
                known = without;
            }
        }
        known
    }

    /// What is `known`, with each digit that does not matter given back to all the open cells. That often
    /// leaves one short thing to say of them.
    pub fn loosened(&self, reason: &Reason, board: &Board, known: &Board) -> Board {
        let is_enough = self.test_of_enough(reason, board);
        let mut loose = known.clone();
        for digit in digits(self.puzzle.shape.all_digits()) {
            let mut looser = loose.clone();
            for cell in (self.cells - known.placed).iter() {
                looser.candidates[cell.index()] |= mark(digit);
            }
            if is_enough(&looser) {
                loose = looser;
            }
        }
        loose
    }

    fn forget(&self, known: &mut Board, cell: Spot) {
        known.candidates[cell.index()] = self.puzzle.shape.all_digits();
        known.placed.remove(cell);
    }

    /// A test of whether a reason does as much from some knowledge as it does in a position.
    fn test_of_enough(&self, reason: &Reason, board: &Board) -> impl Fn(&Board) -> bool {
        let mut wanted = board.clone();
        let filled = self.narrow(reason, &mut wanted);
        let combinations = self.combinations(reason, board);
        let places_in = move |board: &Board| match *reason {
            Reason::Pointing(house, digit) => board.places(&self.houses[house].cells, mark(digit)),
            _ => Spots::EMPTY,
        };
        let places = places_in(board);

        move |known| {
            let mut after = known.clone();
            let does_as_much = match (self.narrow(reason, &mut after), filled) {
                (Ok(_), Ok(filled)) => self.cells.iter().all(|cell| {
                    let gone = if filled.contains(cell) { !0 } else { board.get(cell) };
                    after.get(cell) & gone & !wanted.get(cell) == 0
                }),
                (Err(_), Err(_)) => true,
                _ => false,
            };
            does_as_much
                && places_in(known) == places
                && self.combinations(reason, known) == combinations
        }
    }

    /// The cells whose candidates can matter to a reason.
    pub fn cells_read(&self, reason: &Reason) -> Spots {
        match *reason {
            Reason::Ways(ref patch, _) => patch.cells,
            _ if self.pruners(reason).is_empty() => self.cells,
            _ => self.pruners(reason).iter().flat_map(Pruner::cells).collect(),
        }
    }

    /// Every rule that a reason uses in a position.
    fn rules_behind(&self, reason: &Reason, board: &Board) -> Vec<Rule> {
        let Reason::Contradiction(trial, chain) = reason else {
            let mut rules = self.rules_at_work(reason);
            rules.extend(self.rules_of_sight(reason, board).into_iter().cloned());
            return rules;
        };

        let mut rules = Vec::new();
        let mut tried = board.clone();
        let mut outcome = self.place(&mut tried, *trial);
        for link in chain {
            if outcome.is_err() {
                break;
            }
            rules.extend(self.rules_behind(link, &tried));
            outcome = self.apply(link, &mut tried);
        }

        // Each digit that was placed on the way left all of its peers.
        let placed = tried.placed - board.placed;
        rules.extend(self.keeping_apart(placed, self.cells, &rules).into_iter().cloned());
        rules
    }

    /// The rules that a reason is about.
    fn rules_at_work(&self, reason: &Reason) -> Vec<Rule> {
        match *reason {
            Reason::Clue(place)
            | Reason::Part(place, _)
            | Reason::Reach(place, _)
            | Reason::MustHold(place, _) => {
                vec![self.clues[place].as_rule()]
            }
            Reason::Ways(ref patch, _) => {
                patch.parts.iter().map(|part| self.clues[part.clue].as_rule()).collect()
            }
            Reason::Remainder(place) => {
                let cages = &self.remainders[place].0.cages;
                let counted = self.sources().sums.iter().filter(|(sum, _)| cages.contains(sum));
                counted.map(|&(_, place)| self.puzzle.rules[place].clone()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The further rules by which a reason's cells make a house, or see one another.
    pub fn rules_of_sight(&self, reason: &Reason, board: &Board) -> Vec<&'a Rule> {
        let mut after = board.clone();
        let changed = match self.narrow(reason, &mut after) {
            Ok(_) => self.cells.iter().filter(|&cell| after.get(cell) != board.get(cell)).collect(),
            // A conflict may be in any cell that is seen.
            Err(_) => self.cells,
        };

        let (house, seers) = match *reason {
            Reason::HiddenSingle(house, _) | Reason::HiddenSubset(house, ..) => {
                (Some(house), Spots::EMPTY)
            }
            Reason::Pointing(house, digit) => {
                (Some(house), board.places(&self.houses[house].cells, mark(digit)))
            }
            Reason::NakedSubset(ref cells, _) => (None, cells.iter().collect()),
            Reason::Chain(ref chain) => (None, chain::cells_of(chain)),
            Reason::Clue(_)
            | Reason::Part(..)
            | Reason::Reach(..)
            | Reason::MustHold(..)
            | Reason::Remainder(_)
            | Reason::Ways(..) => (None, self.cells_read(reason)),
            _ => (None, Spots::EMPTY),
        };

        let mut rules = self.keeping_apart(seers, seers | changed, &self.rules_at_work(reason));
        rules.extend(house.and_then(|house| self.houses[house].rule));
        if let Reason::Chain(chain) = reason {
            rules.extend(chain.iter().filter_map(|pair| self.houses[pair.house?].rule));
        }
        rules
    }

    /// The rules that keep any of some cells apart from any of some others, where no row, column or region
    /// does, and no rule that is `named` already.
    fn keeping_apart(&self, cells: Spots, others: Spots, named: &[Rule]) -> Vec<&'a Rule> {
        let shape = &self.puzzle.shape;
        let mut found: Vec<&Rule> = Vec::new();
        for cell in cells.iter() {
            for other in (others & self.peers[cell.index()]).iter() {
                let shares_a_house = cell.row() == other.row()
                    || cell.column() == other.column()
                    || shape
                        .regions
                        .iter()
                        .any(|region| region.contains(&cell) && region.contains(&other));
                if shares_a_house {
                    continue;
                }

                let groups = self.sources().groups.iter();
                let parting: Vec<&Rule> = groups
                    .filter(|(group, _)| group.contains(cell) && group.contains(other))
                    .map(|&(_, place)| &self.puzzle.rules[place])
                    .collect();
                if !parting.iter().any(|rule| named.contains(rule) || found.contains(rule)) {
                    found.extend(parting.first());
                }
            }
        }
        found
    }

    /// The cells that a supposition passes through.
    pub fn course(&self, trial: Pencil, chain: &[Reason], board: &Board) -> Spots {
        let mut cells: Spots = [trial.cell].into_iter().collect();
        let mut tried = board.clone();
        if self.place(&mut tried, trial).is_err() {
            return cells;
        }

        for link in chain {
            let read = self.cells_read(link);
            if read != self.cells {
                cells = cells | read;
            }
            if self.apply(link, &mut tried).is_err() {
                break;
            }
        }
        cells | (tried.placed - board.placed)
    }
}
