//! One deduction, from either core.

use serde::{Serialize, Serializer};

use super::Reason;
use crate::format::Format;
use crate::grid::Grid;
use crate::logic::{self, Difficulty, Level};
use crate::variant::{Spot, Variant, teach};

/// One deduction, with the position that it starts from. It serializes as its technique, what it places
/// and eliminates, and its proof.
#[derive(Clone, Debug)]
pub struct Step(pub(crate) Proof);

/// Why a step follows.
#[derive(Clone, Debug)]
pub(crate) enum Proof {
    /// By a technique of the classic core, from these pencil marks.
    Classic(Box<Grid>, logic::Step),
    /// By the puzzle's own rules.
    General(teach::Step),
}

impl Step {
    /// A step of the classic core, and the position that it was found in.
    pub fn classic(grid: &Grid, step: &logic::Step) -> Self {
        Self(Proof::Classic(Box::new(grid.clone()), step.clone()))
    }

    /// Steps of the classic core that follow one another from a position.
    pub fn in_turn(start: &Grid, steps: Vec<logic::Step>) -> Vec<Self> {
        let mut grid = start.clone();
        let mut placed = Vec::new();
        for step in steps {
            let before = grid.clone();
            step.apply(&mut grid);
            placed.push(Self(Proof::Classic(Box::new(before), step)));
        }
        placed
    }

    /// What kind of step it is.
    pub fn technique(&self) -> Reason {
        match &self.0 {
            Proof::Classic(_, step) => Reason::Technique(step.technique),
            Proof::General(step) => Reason::named(step.technique),
        }
    }

    /// Its number on Sudoku Explainer's scale, which is for classic puzzles.
    pub fn difficulty(&self) -> Option<Difficulty> {
        match &self.0 {
            Proof::Classic(_, step) => Some(step.difficulty),
            Proof::General(_) => None,
        }
    }

    /// How hard it is.
    pub fn level(&self) -> Level {
        match &self.0 {
            Proof::Classic(_, step) => step.difficulty.level(),
            Proof::General(step) => step.level,
        }
    }

    /// Whether it only fills a cell that has one digit left, a digit's one place, or a clue's last cell.
    pub fn is_single(&self) -> bool {
        match &self.0 {
            Proof::Classic(_, step) => step.technique.is_single(),
            Proof::General(step) => step.is_single(),
        }
    }

    /// The digits that it places.
    pub fn placements(&self) -> Vec<(Spot, u8)> {
        match &self.0 {
            Proof::Classic(_, step) => {
                step.placements.iter().map(|mark| (mark.cell.into(), mark.digit.get())).collect()
            }
            Proof::General(step) => {
                step.placements.iter().map(|mark| (mark.cell, mark.digit)).collect()
            }
        }
    }

    /// The candidates that it eliminates, besides those that a placement clears from its peers.
    pub fn eliminations(&self) -> Vec<(Spot, u8)> {
        match &self.0 {
            Proof::Classic(_, step) => {
                step.eliminations.iter().map(|mark| (mark.cell.into(), mark.digit.get())).collect()
            }
            Proof::General(step) => {
                step.eliminations.iter().map(|mark| (mark.cell, mark.digit)).collect()
            }
        }
    }

    /// The position of its `puzzle` that it starts from, with the candidates.
    pub fn position(&self, puzzle: &Variant) -> Variant {
        match &self.0 {
            Proof::Classic(grid, _) => Variant::from(&**grid),
            Proof::General(step) => step.before.position_of(puzzle),
        }
    }

    /// That position as text that reads back whole.
    pub fn position_as_text(&self, puzzle: &Variant) -> String {
        match &self.0 {
            Proof::Classic(grid, _) => Format::Hodoku.write(grid).trim_end().to_owned(),
            Proof::General(step) => {
                Format::Variant.write_variant(&step.before.position_of(puzzle)).unwrap_or_default()
            }
        }
    }
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Proof::Classic(_, step) => step.serialize(serializer),
            Proof::General(step) => step.serialize(serializer),
        }
    }
}
