//! The steps of any puzzle, in words and in pictures.

use std::collections::BTreeMap;

use super::ascii::{self, Ink};
use super::drawing::Drawing;
use super::sentence::{self, Notation};
use super::{Focus, Reveal, step};
use crate::engine::{Proof, Reason, Step};
use crate::variant::rules::CAGE;
use crate::variant::{Spots, Variant};

/// Tells the steps of one puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Teller<'a> {
    /// The position that the first step starts from.
    pub puzzle: &'a Variant,
    /// How to write chains.
    pub notation: Notation,
    /// Whether to give the proofs inside a nested chain, which are otherwise a line each.
    pub is_full: bool,
}

/// Steps as a reader takes them: singles in runs, and every other step by itself.
pub fn runs(steps: &[Step]) -> impl Iterator<Item = &[Step]> {
    steps.chunk_by(|one, next| one.is_single() && next.is_single())
}

impl Teller<'_> {
    /// A step in words, as far as it is revealed.
    pub fn text(&self, step: &Step, reveal: Reveal) -> String {
        match (&step.0, reveal) {
            (Proof::Classic(_, step), Reveal::All) if self.is_full => self.notation.in_full(step),
            (Proof::Classic(_, step), _) => self.notation.describe(step, reveal),
            (Proof::General(step), Reveal::Where) => format!("Look at {}.", step.place),
            (Proof::General(step), Reveal::How) => {
                format!("Look at {}. The reason is: {}.", step.place, step.technique)
            }
            (Proof::General(step), Reveal::All) => step.text.clone(),
        }
    }

    /// A step's words where an `earlier` one has just told part of them, if that is so.
    pub fn text_after(&self, step: &Step, earlier: &Step) -> Option<String> {
        match (&step.0, &earlier.0) {
            (Proof::General(step), Proof::General(earlier)) => step.text_after(earlier),
            _ => None,
        }
    }

    /// A single in few words, such as `r4c6=7 (box 5)`.
    pub fn brief(&self, single: &Step) -> Option<String> {
        match &single.0 {
            Proof::Classic(_, step) => sentence::brief(step),
            Proof::General(step) => {
                let placed = step.placements.first().filter(|_| step.is_single())?;
                let why = match step.technique {
                    "naked-single" => "naked",
                    "hidden-single" => &step.place,
                    clue => clue,
                };
                Some(format!("{}={} ({why})", placed.cell, self.puzzle.symbols.name(placed.digit)))
            }
        }
    }

    /// What a reader must be told to follow some steps, a paragraph for each thing.
    pub fn keys(&self, steps: &[Step]) -> Vec<String> {
        let classic = steps.iter().filter_map(|step| match &step.0 {
            Proof::Classic(_, step) => Some(step),
            Proof::General(_) => None,
        });
        // A step states the rule that it is named for, though not that a cage's digits differ.
        let mut untold = self.puzzle.clone();
        untold.rules.retain(|rule| {
    let states_it = |step: &Step| matches!(&step.0, Proof::General(step) if step.technique == rule.kind.name && !step.is_single());
    *rule.kind == CAGE || !steps.iter().any(states_it)
});

        // The rows, columns and boxes of a 9x9 grid go without saying.
        let has_classic_houses = untold.size() == 9 && untold.shape.has_boxes();
        let rules = if has_classic_houses { untold.legend_of_clues() } else { untold.legend() };

        let mut keys = vec![rules, sentence::KEY.to_owned()];
        if steps.iter().any(|step| matches!(&step.0, Proof::General(step) if step.is_last_cell)) {
            keys[1] += " A clue's name marks its last cell.";
        }
        keys.extend(self.notation.keys(classic).map(str::to_owned));
        keys.retain(|key| !key.is_empty());
        keys
    }

    /// How often each technique is used.
    pub fn summary(&self, steps: &[Step]) -> String {
        let mut uses: BTreeMap<Reason, usize> = BTreeMap::new();
        for step in steps {
            *uses.entry(step.technique()).or_default() += 1;
        }
        if uses.is_empty() {
            return "The grid is already solved.".to_owned();
        }
        let uses: Vec<String> =
            uses.iter().map(|(technique, count)| format!("{technique} ({count})")).collect();
        format!("Techniques used: {}.", uses.join(", "))
    }

    /// The pencil marks before a step, with that marked on them as far as it is revealed.
    pub fn board(&self, step: &Step, reveal: Reveal, ink: Ink) -> String {
        ascii::step(&step.position(self.puzzle), &Focus::of_any(step, reveal), ink)
    }

    /// The same as a drawing.
    pub(super) fn drawing(&self, step: &Step, reveal: Reveal) -> Drawing {
        let background = match &step.0 {
            Proof::Classic(grid, step) => return step::draw(grid, step, reveal),
            Proof::General(step) if reveal == Reveal::All => step.background,
            Proof::General(_) => Spots::EMPTY,
        };
        let position = step.position(self.puzzle);
        let focus = Focus::of_any(step, reveal);
        step::on_background(
            &position,
            background,
            focus.cells,
            &position.open_candidates(),
            |sketch| {
                for &(cell, digit) in &focus.placements {
                    sketch.choose(cell, digit);
                }
                for &(cell, digit) in &focus.eliminations {
                    sketch.strike(cell, digit);
                }
            },
        )
    }

    /// The grid once a run of singles has been taken, with the cells that they filled shaded.
    pub(super) fn after_singles(&self, singles: &[Step]) -> Drawing {
        let before = singles[0].position(self.puzzle);
        let mut values = before.values.clone();
        let mut filled = Spots::EMPTY;
        for (cell, digit) in singles.iter().flat_map(Step::placements) {
            values.set(cell, digit);
            filled.insert(cell);
        }
        step::of_position(&before.with_values(values), filled, &[], |_| {})
    }
}
