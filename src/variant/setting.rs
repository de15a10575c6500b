//! A setter's questions: which givens and clues are spare, and which cannot stand together.

use std::time::Instant;

use super::search::Search;
use super::spot::mark;
use super::{Rule, Spot, Spots, Values, Variant};
use crate::grid::{Order, Symmetry};
use crate::random::Random;

/// A part that one search of this many guesses leaves in doubt is tried again with the next. Quick
/// tries come first, so that the conflict which remains is an easy one to see.
const GUESSES_BY_ROUND: [u64; 3] = [500, 20_000, 1_000_000];
/// A puzzle that was set for people takes far fewer guesses than this, once it has been mended.
const GUESSES_FOR_A_REPAIR: u64 = 20_000;

/// One thing that a puzzle says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Given(Spot),
    Candidates(Spot),
    Clue(Rule),
}

/// A small change that leaves a puzzle with exactly one solution.
#[derive(Clone, Debug)]
pub struct Repair {
    /// What to do, as in `change r1c2 from 3 to 8`.
    pub words: String,
    pub repaired: Variant,
}

/// A puzzle cut down to parts that cannot stand together.
#[derive(Clone, Debug)]
pub struct Clash {
    pub puzzle: Variant,
    /// Whether each part that is left has been shown to be needed.
    pub is_least: bool,
}

impl Variant {
    /// Its rules, digits and candidates, without what a setter or a player has written beside them.
    pub(crate) fn essence(&self) -> Self {
        let mut essence = Self::blank(self.shape.clone());
        essence.rules.clone_from(&self.rules);
        essence.values = self.values.clone();
        essence.pencilling.candidates.clone_from(&self.pencilling.candidates);
        essence.symbols = self.symbols;
        essence
    }

    pub(crate) fn parts(&self) -> Vec<Part> {
        let clues = self.rules.iter().cloned().map(Part::Clue);
        let candidates = self.pencilling.candidates.keys().copied().map(Part::Candidates);
        clues.chain(candidates).chain(self.values.filled().iter().map(Part::Given)).collect()
    }

    fn without(&self, part: &Part) -> Self {
        let mut fewer = self.clone();
        match part {
            Part::Given(spot) => fewer.values.set(*spot, 0),
            Part::Candidates(spot) => fewer.pencilling.candidates.retain(|other, _| other != spot),
            Part::Clue(rule) => {
                if let Some(place) = fewer.rules.iter().position(|other| other == rule) {
                    fewer.rules.remove(place);
                }
            }
        }
        fewer
    }

    /// The number of solutions as far as `limit`, unless the search runs out of guesses or of time.
    fn count_within(&self, limit: u64, guesses: u64, deadline: Option<Instant>) -> Option<u64> {
        let mut search = Search::new(self);
        search.most_guesses = guesses;
        search.deadline = deadline;
        let count = search.count_to(limit);
        (!search.was_cut_short).then_some(count)
    }

    /// The puzzle without the givens, and then the clues, that its one `solution` can spare. Its filled
    /// cells all count as givens, and the rules of the whole grid stay. `None` if the deadline passes.
    pub(crate) fn minimized(
        &self,
        solution: &Values,
        symmetry: Symmetry,
        random: &mut Random,
        deadline: Option<Instant>,
    ) -> Option<Self> {
        let mut puzzle = self.essence();
        puzzle.about = self.about.clone();
        let mut orbits = solution.orbits(symmetry);
        random.shuffle(&mut orbits);
        let mut clues: Vec<Rule> =
            self.rules.iter().filter(|rule| !rule.cells.is_empty()).cloned().collect();
        random.shuffle(&mut clues);

        // Where every dot is shown, taking one away says something too, and may free another part.
        let mut earlier = None;
        while earlier.as_ref() != Some(&puzzle) {
            let can_say_more = puzzle.rules.iter().any(|rule| rule.kind.name.starts_with("no-"));
            earlier = Some(puzzle.clone());
            for &orbit in &orbits {
                let givens = orbit & puzzle.values.filled();
                if !givens.is_empty() && puzzle.can_spare(givens, deadline)? {
                    puzzle.values = puzzle.values.without(givens);
                }
            }
            for clue in &clues {
                let fewer = puzzle.without(&Part::Clue(clue.clone()));
                if fewer != puzzle
                    && fewer.is_solved_by(solution)
                    && fewer.count_within(2, u64::MAX, deadline)? == 1
                {
                    puzzle = fewer;
                }
            }
            if !can_say_more {
                break;
            }
        }

        Some(puzzle)
    }

    /// Whether a proper puzzle has no other solution without some givens. Any other would differ in one.
    fn can_spare(&self, givens: Spots, deadline: Option<Instant>) -> Option<bool> {
        let mut search = Search::new(&Self { values: self.values.without(givens), ..self.clone() });
        search.deadline = deadline;
        for spot in givens {
            search.start_with(spot, !mark(self.values.get(spot)));
            if search.count_to(1) > 0 {
                return Some(false);
            }
        }
        (!search.was_cut_short).then_some(true)
    }

    /// Whether a proper puzzle needs each of its givens and clues. `None` if the deadline passes.
    pub(crate) fn is_minimal(&self, solution: &Values, deadline: Option<Instant>) -> Option<bool> {
        for spot in self.values.filled() {
            if self.can_spare([spot].into_iter().collect(), deadline)? {
                return Some(false);
            }
        }
        for clue in self.rules.iter().filter(|rule| !rule.cells.is_empty()) {
            let fewer = self.without(&Part::Clue(clue.clone()));
            if fewer.is_solved_by(solution) && fewer.count_within(2, u64::MAX, deadline)? == 1 {
                return Some(false);
            }
        }
        Some(true)
    }

    /// A puzzle that has no solution, without each part that it still has none without.
    pub(crate) fn clash(&self, deadline: Option<Instant>) -> Clash {
        let mut puzzle = self.essence();
        let mut doubtful = puzzle.parts();
        for guesses in GUESSES_BY_ROUND {
            for part in std::mem::take(&mut doubtful) {
                let fewer = puzzle.without(&part);
                match fewer.count_within(1, guesses, deadline) {
                    Some(0) => puzzle = fewer,
                    Some(_) => {}
                    None => doubtful.push(part),
                }
            }
        }
        Clash { puzzle, is_least: doubtful.is_empty() }
    }

    /// By how much the sums of its cages exceed that of a full grid, if each cell is in just one.
    pub(crate) fn excess_of_cages(&self) -> Option<i32> {
        let cages: Vec<&Rule> = self.rules.iter().filter(|rule| rule.kind.name == "cage").collect();
        let cells: Vec<Spot> = cages.iter().flat_map(|cage| cage.cells.clone()).collect();
        let is_tiled =
            cells.len() == self.size().pow(2) && Spots::from_iter(&cells).len() == cells.len();
        let sums: Option<i32> =
            cages.iter().map(|cage| cage.numbers.first().filter(|&&sum| sum > 0)).sum();
        Some(sums.filter(|_| is_tiled)? - self.shape.house_total() * i32::from(self.shape.size))
    }

    /// The changes of one part that mend a puzzle with no solution, likeliest first. Only a part of its
    /// `clash` can be at fault.
    pub(crate) fn repairs(&self, clash: &Self, deadline: Option<Instant>) -> Vec<Repair> {
        let mut changes: Vec<(Slip, Repair)> = Vec::new();
        for part in clash.parts() {
            changes.extend(self.changes_of(&part));
        }
        changes.order_by_key(|(slip, _)| *slip);

        let is_proper = |repair: &Repair| {
            let puzzle = &repair.repaired;
            puzzle.excess_of_cages().is_none_or(|excess| excess == 0)
                && puzzle.count_within(2, GUESSES_FOR_A_REPAIR, deadline) == Some(1)
        };
        changes.into_iter().map(|(_, repair)| repair).filter(is_proper).collect()
    }

    fn changes_of(&self, part: &Part) -> Vec<(Slip, Repair)> {
        let mut changes = Vec::new();
        let removal = match part {
            Part::Candidates(spot) => format!("clear the candidates of {spot}"),
            Part::Given(spot) => {
                let old = self.values.get(*spot);
                for new in (1..=self.shape.size).filter(|&new| new != old) {
                    let mut repaired = self.clone();
                    repaired.values.set(*spot, new);
                    let words = format!(
                        "change {spot} from {} to {}",
                        self.symbols.name(old),
                        self.symbols.name(new)
                    );
                    changes.push((Slip::OneFigure, Repair { words, repaired }));
                }
                format!("clear {spot}")
            }
            Part::Clue(clue) => {
                changes = self.other_numbers(clue);
                format!("remove `{clue}`")
            }
        };

        changes.push((Slip::Invention, Repair { words: removal, repaired: self.without(part) }));
        changes
    }

    /// The puzzle with each other number that a clue of one number could have.
    fn other_numbers(&self, clue: &Rule) -> Vec<(Slip, Repair)> {
        let (&[old], Some(place)) =
            (&clue.numbers[..], self.rules.iter().position(|rule| rule == clue))
        else {
            return Vec::new();
        };
        let greatest = i32::from(self.shape.size) * clue.cells.len() as i32;
        let mut changes = Vec::new();
        for new in (0..=greatest).filter(|&new| new != old) {
            // A cage of 0 has no sum, which is no repair of one.
            let is_a_clue = new > 0 || clue.kind.name != "cage";
            let (Ok(rule), true) =
                (Rule::new(clue.kind, vec![new], clue.cells.clone(), &self.shape), is_a_clue)
            else {
                continue;
            };
            let mut repaired = self.clone();
            repaired.rules[place] = rule;
            let is_close =
                old / 10 == new / 10 || old % 10 == new % 10 || old == new % 10 * 10 + new / 10;
            let slip = if is_close { Slip::OneFigure } else { Slip::WholeNumber };
            let words =
                format!("change the {} at {} from {old} to {new}", clue.kind.name, clue.cells[0]);
            changes.push((slip, Repair { words, repaired }));
        }

        changes
    }
}

/// What a copyist would have got wrong, likeliest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Slip {
    /// One figure is another, or two have changed places.
    OneFigure,
    WholeNumber,
    /// The part should not be there at all.
    Invention,
}
