//! What a step costs to read, in about the number of its words.

use super::Path;
use crate::logic::{Proof, Reason, Step};

/// What any step beyond a single costs, before its proof: finding the place, and rubbing out the
/// marks.
const ANY_STEP: usize = 22;
/// What each tier beyond the basics adds, since fewer readers know its techniques well.
const EACH_TIER: usize = 3;
/// On the shortest path a step counts for more than almost any proof.
const STEP_OF_SHORTEST: usize = 100;

pub fn cost(step: &Step, path: Path) -> usize {
    match path {
        _ if step.technique.is_single() => 0,
        Path::Shortest => STEP_OF_SHORTEST + words(&step.proof) / 16,
        _ => ANY_STEP + EACH_TIER * usize::from(step.technique.tier() - 2) + words(&step.proof),
    }
}

fn words(proof: &Proof) -> usize {
    match proof {
        Proof::Single { .. } | Proof::Search { .. } => 0,
        Proof::Cover { base, fins, .. } => 2 * base.len() + 2 * fins.len(),
        Proof::Wing { set, .. } => 4 + 3 * set.len(),
        Proof::Exclusion { pair, excluders } => 3 * (pair.len() + excluders.len()),
        Proof::Deadly { extras, subset, .. } => 8 + 2 * extras.len().min(6) + 4 * subset.len(),
        Proof::Coloring { clusters, .. } => {
            6 + clusters.iter().flatten().map(|colour| 1 + colour.len()).sum::<usize>()
        }
        Proof::Blossom { petals, .. } => petals.iter().map(|petal| 6 + 2 * petal.cells.len()).sum(),
        Proof::Tridagon { extras, .. } => 20 + 2 * extras.len(),
        Proof::Chain { links, .. } => {
            let words = |link: &crate::logic::Link| match link.reason {
                Reason::Set { cells, .. } => 2 * cells.len(),
                _ => 1 + link.cells.len(),
            };
            links.iter().map(words).sum()
        }
        Proof::Contradiction { .. } | Proof::Cases { .. } => {
            // A line for each link that a reader must check.
            let words = |link: &crate::logic::Link| match &link.reason {
                Reason::Step(inner) => 10 + words(&inner.proof),
                Reason::Remaining(_) | Reason::Set { .. } | Reason::Assumed => {
                    4 + link.premises.len()
                }
                Reason::Excluded(_) => 1,
            };
            10 + proof.branches().iter().flatten().map(words).sum::<usize>()
        }
    }
}
