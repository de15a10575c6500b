//! The clues of one cell, in words for a player.

use super::search::model::{Model, Pruner};
use super::search::prune::can_hold;
use super::{Marks, Rule, Spot, Variant, digits};
use crate::grid::Order;

/// A longer list of a cage's sets of digits tells a player less than their number does.
const MOST_SETS: usize = 12;

impl Variant {
    /// A sentence for each clue that a cell is part of. A cage has the sets of digits that still fit, too.
    pub fn clues_at(&self, cell: Spot) -> Vec<String> {
        let mut sentences = Vec::new();
        for rule in self.rules.iter().filter(|rule| rule.cells.contains(&cell)) {
            let law = crate::grid::capital(&rule.law(&self.shape));
            let sets =
                self.sets_that_fit(rule).map(|sets| self.in_words(&sets)).unwrap_or_default();
            sentences.push(format!("{law}.{sets}"));
        }
        sentences
    }

    /// The sets of digits that the filled cells and the candidates leave a clue, if it is a choice of sets.
    fn sets_that_fit(&self, rule: &Rule) -> Option<Vec<Marks>> {
        let alone = Self { rules: vec![rule.clone()], ..Self::blank(self.shape.clone()) };
        let open = self.open_candidates();
        let open =
            |cell: &Spot| open[usize::from(cell.row()) * self.size() + usize::from(cell.column())];

        Model::of(&alone).clues.into_iter().find_map(|(_, pruner)| {
            let Pruner::Sets(cells, sets) = pruner else { return None };
            let candidates: [Marks; 16] =
                std::array::from_fn(|place| cells.get(place).map_or(0, open));
            let fits = |&set: &Marks| can_hold(&candidates, cells.len().min(16), set);
            (cells.len() > 1).then(|| sets.iter().copied().filter(fits).collect())
        })
    }

    fn in_words(&self, sets: &[Marks]) -> String {
        let written =
            |&set: &Marks| digits(set).map(|digit| self.symbols.character(digit)).collect();
        let mut written: Vec<String> = sets.iter().map(written).collect();
        written.order();
        match sets.len() {
            0 => " No set of digits fits.".to_owned(),
            1..=MOST_SETS => format!(" Fits: {}", written.join(" ")),
            count => format!(" {count} sets of digits fit."),
        }
    }
}
