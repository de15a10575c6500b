//! What the rules have to say about doubtful cells. They may choose between the readings of an
//! unclear printed digit, and they never change a clear one or a player's entry.

use super::cells::Seen;
use super::drawn::Drawn;
use super::sheet::Page;
use super::solving::{self, Solutions};
use super::{Reading, givens, notes};
use crate::grid::Order;
use crate::picture::Sighting;
use crate::variant::{Spot, Spots, Values, Variant};

/// A reading with at least this chance is clear, and is never changed.
const CLEAR: f32 = 0.98;
/// A digit that is against the rules or the solution is believed only with this chance.
const BEYOND_DOUBT: f32 = 0.995;
/// A reading with less than this chance is doubtful, unless the rules bear it out.
const LIKELY: f32 = 0.9;
/// Another reading is worth trying if it has at least this chance.
const POSSIBLE: f32 = 0.005;
/// The most other readings that are taken together. With more, some choice among them would make a proper
/// puzzle by luck.
const MOST_CHANGED: u32 = 3;

/// The position in a grid on the page with this number.
pub fn reading(seen: &Seen, drawn: &Drawn, page: &Page, number: usize) -> Reading {
    let mut position =
        Variant { values: seen.likeliest(), symbols: seen.symbols, ..drawn.blank.clone() };
    let cages = drawn.cages.settle(&drawn.blank, &position.values);
    position.rules.extend(cages.rules);
    let split = givens::split(seen, &position, page);
    position.entries = split.entries;

    // On a grid that nobody has begun, one unclear stroke is likelier to be a crease than an entry.
    let may_be_blank = |chance: f32| -> Spots {
        seen.mesh.spots().filter(|&cell| seen.at(cell).chances[0] > chance).collect()
    };
    let stray = if split.entries.len() == 1 {
        split.entries & may_be_blank(1.0 - CLEAR)
    } else {
        Spots::EMPTY
    };
    position.values = position.values.without(stray);
    position.entries = position.entries - stray;

    let mut solutions = solving::solve(&position.as_set());
    let mut corrected = cages.corrected;
    if matches!(solutions, Solutions::None | Solutions::Several)
        && drawn.unread.is_none()
        && let Some(mended) =
            mend(seen, &position, seen.below(CLEAR) - split.written - split.entries)
    {
        corrected = corrected | position.values.differences(&mended);
        position.values = mended;
        solutions = solving::solve(&position.as_set());
    }

    let filled = position.values.filled();
    let doubtful = match &solutions {
        Solutions::One(solution) => {
            // A digit that agrees with the solution was hardly misread as that very digit, though it
            // may be a note. One that disagrees is the player's mistake only if it is clear.
            let wrong = position.values.differences(solution) & filled;
            let unproved = may_be_blank(1.0 - LIKELY) | (seen.below(LIKELY) - filled);
            ((seen.below(LIKELY) & unproved) | (wrong & seen.below(BEYOND_DOUBT)) | stray)
                - corrected
        }
        _ => {
            let clashing: Spots =
                position.broken().iter().flat_map(|broken| &broken.cells).collect();
            let of_walls = if position.shape.is_jigsaw() { drawn.unclear } else { Spots::EMPTY };
            seen.below(CLEAR)
                | (clashing & seen.below(BEYOND_DOUBT))
                | stray
                | cages.unclear
                | of_walls
        }
    };

    let blank = seen.mesh.spots().collect::<Spots>() - filled;
    position.pencilling.notes = notes::read(&page.gray, seen, blank);
    let corners =
        seen.mesh.corners().map(|corner| [corner.x.round() as i32, corner.y.round() as i32]);
    Reading {
        position,
        sighting: Sighting { page: number, corners, doubtful, corrected, unread: drawn.unread },
    }
}

/// The likeliest other reading of the `unclear` cells with which the givens make a proper puzzle.
fn mend(seen: &Seen, position: &Variant, unclear: Spots) -> Option<Values> {
    // A variant's search takes a thousand times as long as a classic one.
    let most_tried = if position.is_classic() { 12 } else { 5 };

    // Each change has a cell, its new digit, and how much less likely that makes the whole.
    let mut changes: Vec<(Spot, u8, f32)> = Vec::new();
    for cell in unclear {
        for (digit, &chance) in (0..).zip(&seen.at(cell).chances) {
            if chance >= POSSIBLE && digit != position.values.get(cell) {
                changes.push((cell, digit, (seen.certainty(cell) / chance).ln()));
            }
        }
    }
    changes.order_by(|one, other| one.2.total_cmp(&other.2));
    changes.truncate(most_tried);

    let mut trials: Vec<(f32, Values)> = Vec::new();
    for chosen in (1..1_u32 << changes.len()).filter(|chosen| chosen.count_ones() <= MOST_CHANGED) {
        let mut cost = 0.0;
        let mut trial = position.values.clone();
        for (bit, &(cell, digit, price)) in changes.iter().enumerate() {
            if chosen >> bit & 1 == 1 {
                trial.set(cell, digit);
                cost += price;
            }
        }
        trials.push((cost, trial));
    }

    trials.order_by(|one, other| one.0.total_cmp(&other.0));
    let mut trials = trials.into_iter().map(|(_, trial)| trial);
    trials.find(|trial| solving::is_proper(position, trial.without(position.entries)))
}
