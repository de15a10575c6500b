//! What is on the board at one moment, and what each move does to it.

use super::{Colour, Refusal};
use crate::engine::Step;
use crate::format::{AnyPuzzle, Format};
use crate::grid::Grid;
use crate::variant::rules::CAGE;
use crate::variant::{Marks, Pencilling, Shape, Spot, Spots, Values, Variant, mark};

/// A position of any puzzle, as a player has it.
///
/// Its pencil marks are only what the player wrote, and a cell may have none. They are mere notes, which
/// rule nothing out, unless the cell had all its candidates filled in.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(into = "super::stored::Stored", try_from = "super::stored::Stored")]
pub struct Board {
    pub(super) position: Variant,
    pub(super) locked: bool,
}

/// The empty classic board, unlocked for a puzzle to be typed in.
impl Default for Board {
    fn default() -> Self {
        Self::unlocked(Variant::blank(Shape::usual(9)))
    }
}

/// The board for playing a position, which is locked.
impl From<Variant> for Board {
    fn from(position: Variant) -> Self {
        let mut board = Self { position: Variant { set_as: None, ..position }, locked: true };
        board.tidy();
        board
    }
}

impl From<&AnyPuzzle> for Board {
    fn from(puzzle: &AnyPuzzle) -> Self {
        puzzle.position().into_owned().into()
    }
}

impl Board {
    /// A board for a puzzle's givens to be typed in.
    pub fn unlocked(position: Variant) -> Self {
        Self { locked: false, ..position.into() }
    }

    /// The board for playing a classic position, with all its candidates as pencil marks.
    pub fn with_every_mark(grid: &Grid) -> Self {
        let mut board = Self::from(Variant::from(grid));
        board.mark_the_unmarked();
        board.tidy();
        board
    }

    /// The position, with its rules, marks and colours. Notes rule nothing out in it.
    pub const fn position(&self) -> &Variant {
        &self.position
    }

    /// The same position, to put questions to the engine about.
    pub fn puzzle(&self) -> AnyPuzzle {
        AnyPuzzle::stated(self.position.clone(), 1, Format::Variant)
    }

    /// The puzzle as it was set: its rules and its givens, and nothing that was played or pencilled.
    pub fn as_set(&self) -> AnyPuzzle {
        let mut set = self.position.as_set();
        set.pencilling = Pencilling::default();
        AnyPuzzle::stated(set, 1, Format::Variant)
    }

    /// Every digit, given or entered.
    pub const fn values(&self) -> &Values {
        &self.position.values
    }

    /// The cells that hold givens.
    pub fn givens(&self) -> Spots {
        self.values().filled() - self.position.entries
    }

    /// The pencil marks of a cell.
    pub fn marks(&self, cell: Spot) -> Marks {
        let Pencilling { candidates, notes, .. } = &self.position.pencilling;
        notes.get(&cell).or(candidates.get(&cell)).copied().unwrap_or(0)
    }

    /// Whether the givens are safe from change.
    pub const fn is_locked(&self) -> bool {
        self.locked
    }

    /// The colour of a cell, or of one of its pencil marks.
    pub fn colour(&self, cell: Spot, mark: Option<u8>) -> Option<Colour> {
        self.position.pencilling.colours.get(&(cell, mark)).copied()
    }

    /// Whether every cell is filled and no rule is broken.
    pub fn is_solved(&self) -> bool {
        self.position.is_solved_by(self.values())
    }

    /// Whether it has the rules and the givens of another board.
    pub fn is_same_puzzle(&self, other: &Self) -> bool {
        self.has_rules_of(other) && self.position.givens() == other.position.givens()
    }

    fn has_rules_of(&self, other: &Self) -> bool {
        let (one, other) = (&self.position, &other.position);
        one.shape == other.shape
            && one.rules.len() == other.rules.len()
            && one.rules.iter().all(|rule| other.rules.contains(rule))
    }

    /// What this board has that a `copy` of it lacks, in words.
    pub fn lost_in(&self, copy: &Self) -> Vec<&'static str> {
        let (had, has) = (&self.position.pencilling, &copy.position.pencilling);
        let keeps_candidates =
            had.candidates.iter().all(|(cell, marks)| has.candidates.get(cell) == Some(marks));
        let kept = [
            ("the rules", self.has_rules_of(copy)),
            ("entries apart from givens", self.position.entries == copy.position.entries),
            ("pencil marks", keeps_candidates && had.notes == has.notes),
            ("colours", had.colours == has.colours),
            ("the title and the rules in words", self.position.about == copy.position.about),
        ];
        kept.into_iter().filter(|(_, is_kept)| !is_kept).map(|(what, _)| what).collect()
    }

    /// Forgets what was known of marks that are gone.
    pub(super) fn tidy(&mut self) {
        let Pencilling { candidates, notes, colours } = &mut self.position.pencilling;
        candidates.retain(|_, marks| *marks != 0);
        notes.retain(|_, marks| *marks != 0);
        colours.retain(|(cell, digit), _| {
            let marks = notes.get(cell).or(candidates.get(cell)).copied().unwrap_or(0);
            digit.is_none_or(|digit| marks & mark(digit) != 0)
        });
    }

    /// Refuses a cell or a digit that the grid does not have.
    pub(super) fn check(&self, cell: Spot, digit: Option<u8>) -> Result<(), Refusal> {
        let size = self.position.shape.size;
        let fits = self.values().has(cell) && digit.is_none_or(|digit| (1..=size).contains(&digit));
        if fits { Ok(()) } else { Err(Refusal::Outside) }
    }

    pub(super) fn paint(
        &mut self,
        cell: Spot,
        digit: Option<u8>,
        colour: Option<Colour>,
    ) -> Result<(), Refusal> {
        self.check(cell, digit)?;
        if let Some(digit) = digit.filter(|&digit| self.marks(cell) & mark(digit) == 0) {
            return Err(Refusal::Unmarked(cell, self.position.symbols.character(digit)));
        }
        let colours = &mut self.position.pencilling.colours;
        colours.remove(&(cell, digit));
        colours.extend(colour.map(|colour| ((cell, digit), colour)));
        Ok(())
    }

    pub(super) fn wipe_colours(&mut self) {
        self.position.pencilling.colours.clear();
    }

    pub(super) fn set(&mut self, cell: Spot, digit: Option<u8>) -> Result<(), Refusal> {
        self.check(cell, digit)?;
        if self.locked && self.givens().contains(cell) {
            return Err(Refusal::Locked(cell));
        }
        let allowed_before = self.allowed();
        let position = &mut self.position;
        position.values.set(cell, digit.unwrap_or(0));
        position.entries.remove(cell);
        if digit.is_some() && self.locked {
            position.entries.insert(cell);
        }
        position.pencilling.candidates.remove(&cell);
        position.pencilling.notes.remove(&cell);

        // A digit wipes itself from its peers' marks, so taking it back must put it back: otherwise
        // a corrected slip would leave marks that have lost the right digit.
        let peers = self.position.peers_of(cell);
        let wiped = digit.map_or(0, mark);
        for ((peer, allowed), (_, before)) in self.allowed().into_iter().zip(allowed_before) {
            let pencilling = &mut self.position.pencilling;
            if peers.contains(peer) {
                pencilling
                    .candidates
                    .entry(peer)
                    .and_modify(|marks| *marks = (*marks | allowed & !before) & !wiped);
                pencilling.notes.entry(peer).and_modify(|marks| *marks &= !wiped);
            }
        }
        Ok(())
    }

    pub(super) fn set_sum(&mut self, cell: Spot, sum: i32) -> Result<(), Refusal> {
        let size = i32::from(self.position.shape.size);
        let mut cages = self.position.rules.iter_mut().filter(|rule| rule.kind == &CAGE);
        let cage = cages.find(|cage| cage.cells.contains(&cell)).ok_or(Refusal::Uncaged(cell))?;

        let count = cage.cells.len() as i32;
        let least = count * (count + 1) / 2;
        let most = least + count * (size - count);
        if !(least..=most).contains(&sum) {
            return Err(Refusal::Unreachable(least, most));
        }
        cage.numbers = vec![sum];
        Ok(())
    }

    /// A cell that loses a candidate is given all its others, or the step would leave no trace.
    pub(super) fn take(&mut self, step: &Step) -> Result<(), Refusal> {
        let eliminations = step.eliminations();
        for (cell, mut open) in self.position.shape.spots().zip(self.position.open_candidates()) {
            for (_, digit) in eliminations.iter().filter(|(spot, _)| *spot == cell) {
                open &= !mark(*digit);
                self.position.pencilling.notes.remove(&cell);
                self.position.pencilling.candidates.insert(cell, open);
            }
        }
        for (cell, digit) in step.placements() {
            self.set(cell, Some(digit))?;
            self.position.entries.insert(cell);
        }
        Ok(())
    }

    pub(super) fn toggle_mark(&mut self, cell: Spot, digit: u8) -> Result<(), Refusal> {
        self.check(cell, Some(digit))?;
        if self.values().get(cell) != 0 {
            return Err(Refusal::Filled(cell));
        }
        let Pencilling { candidates, notes, .. } = &mut self.position.pencilling;
        match candidates.get_mut(&cell).filter(|_| !notes.contains_key(&cell)) {
            Some(marks) => *marks ^= mark(digit),
            None => *notes.entry(cell).or_default() ^= mark(digit),
        }
        Ok(())
    }

    pub(super) fn auto_mark(&mut self) {
        let before = self.position.pencilling.clone();
        self.mark_the_unmarked();
        let pencilling = &mut self.position.pencilling;
        if *pencilling == before {
            pencilling.candidates.clear();
            pencilling.notes.clear();
        }
    }

    fn mark_the_unmarked(&mut self) {
        for (cell, allowed) in self.allowed() {
            if self.values().get(cell) == 0 && self.marks(cell) == 0 && allowed != 0 {
                self.position.pencilling.candidates.insert(cell, allowed);
            }
        }
    }

    pub(super) fn completed(&self, solution: Values) -> Self {
        let mut position = self.position.with_values(solution);
        position.pencilling = Pencilling::default();
        Self { position, locked: self.locked }
    }

    /// Each cell, with the candidates that the digits alone allow it.
    fn allowed(&self) -> Vec<(Spot, Marks)> {
        self.position
            .shape
            .spots()
            .zip(self.position.without_candidates().open_candidates())
            .collect()
    }
}
