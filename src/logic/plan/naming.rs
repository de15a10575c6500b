//! Calling a pattern by its simplest name.

use crate::grid::Order;
use crate::logic::{Step, Technique};

/// Forcing chains are too many to compare, and none of them is another's pattern.
const LAST_TIER_OF_PATTERNS: u8 = 5;

/// A key by which techniques sort in the order that people learn them.
fn when_learnt(technique: Technique) -> (u8, bool, Technique) {
    use Technique::{AlignedPairExclusion, AlsWing, AlsXz, SueDeCoq};
    let has_sets = matches!(technique, AlsWing | SueDeCoq | AlsXz | AlignedPairExclusion);
    (technique.tier(), has_sets, technique)
}

/// Drops each step that a technique which is learnt earlier can stand in for: one that rests on no
/// more cells and houses, and removes at least as much.
pub fn by_simplest_names(mut steps: Vec<Step>) -> Vec<Step> {
    steps.order_by_key(|step| when_learnt(step.technique));
    let (mut kept, mut sizes) = (Vec::<Step>::new(), Vec::new());
    for step in steps {
        if step.technique.tier() <= LAST_TIER_OF_PATTERNS && !step.eliminations.is_empty() {
            let size = step.proof.foundations().len();
            let stands_in = |(simpler, &its_size): (&Step, &usize)| {
                its_size <= size
                    && simpler.technique != step.technique
                    && step.eliminations.iter().all(|gone| simpler.eliminations.contains(gone))
            };
            if kept.iter().zip(&sizes).any(stands_in) {
                continue;
            }
            sizes.resize(kept.len(), usize::MAX);
            sizes.push(size);
        }
        kept.push(step);
    }
    kept
}
