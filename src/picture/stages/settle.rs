//! What the rules have to say about doubtful cells. They may choose between the readings of an
//! unclear printed digit, and they never change a clear one or a player's entry.

use super::Reading;
use super::cells::Seen;
use super::givens::Split;
use crate::grid::{Cell, CellSet, Digit, Digits, Grid};
use crate::picture::Sighting;
use crate::search::{self, HowMany};

/// A reading with at least this chance is clear, and is never changed.
const CLEAR: f32 = 0.98;
/// A reading with less than this chance is doubtful, unless the rules bear it out.
const LIKELY: f32 = 0.9;
/// Another reading is worth trying if it has at least this chance.
const POSSIBLE: f32 = 0.005;
/// The most other readings that are tried, and the most that are taken together. With more, some
/// choice among them would make a proper puzzle by luck.
const MOST_TRIED: usize = 12;
const MOST_CHANGED: u32 = 3;

pub fn reading(seen: &Seen, split: &Split, page: usize) -> Reading {
    let mut digits = seen.likeliest();
    let printed = CellSet::ALL - split.entries;
    let below = |chance: f32| {
        Cell::all().filter(|&cell| seen.certainty(cell) < chance).collect::<CellSet>()
    };

    // On a grid that nobody has begun, one unclear stroke is likelier to be a crease than an entry.
    let stray = split.entries.only().filter(|cell| seen.chances[cell.index()][0] > 1.0 - CLEAR);
    if let Some(cell) = stray {
        digits.set(cell, None);
    }
    let mut solutions = search::solve(&Grid::from(digits.only_in(printed)));
    let mut corrected = CellSet::EMPTY;
    if solutions.unique().is_none()
        && let Some(mended) =
            mend(seen, &digits, printed, below(CLEAR) - split.written - split.entries)
    {
        (corrected, digits) = (differing(&digits, &mended), mended);
        solutions = search::solve(&Grid::from(digits.only_in(printed)));
    }

    let doubtful = match solutions.unique() {
        Some(solution) => {
            // A digit that agrees with the solution was hardly misread as that very digit, though it
            // may be a note. One that disagrees is the player's mistake only if it is clear.
            let wrong = differing(&digits, solution) & digits.filled();
            let may_be_blank = |cell: &Cell| seen.chances[cell.index()][0] > 1.0 - LIKELY;
            below(LIKELY).iter().filter(may_be_blank).collect::<CellSet>()
                | (below(LIKELY) - digits.filled())
                | (wrong & below(0.995))
        }
        None => below(CLEAR) | (clashing(&digits) & below(0.995)),
    };

    let doubtful = (doubtful | stray.into_iter().collect::<CellSet>()) - corrected;
    let corners =
        seen.mesh.corners().map(|corner| [corner.x.round() as i32, corner.y.round() as i32]);

    let sighting = Sighting { page, corners, doubtful, corrected, drawn: None };
    Reading {
        digits,
        givens: (!split.entries.is_empty() && stray.is_none()).then(|| digits.only_in(printed)),
        sighting,
    }
}

/// The likeliest other reading of the `unclear` cells whose `printed` digits make a proper puzzle.
fn mend(seen: &Seen, digits: &Digits, printed: CellSet, unclear: CellSet) -> Option<Digits> {
    // Each change has a cell, its new digit, and how much less likely that makes the whole.
    let mut changes: Vec<(Cell, Option<Digit>, f32)> = Vec::new();
    for cell in unclear.iter() {
        for (value, &chance) in (0..).zip(&seen.chances[cell.index()]) {
            if chance >= POSSIBLE && Digit::new(value) != digits.get(cell) {
                changes.push((cell, Digit::new(value), (seen.certainty(cell) / chance).ln()));
            }
        }
    }

    changes.sort_by(|one, other| one.2.total_cmp(&other.2));
    changes.truncate(MOST_TRIED);
    let mut trials: Vec<(f32, Digits)> = Vec::new();
    for chosen in (1..1_u32 << changes.len()).filter(|chosen| chosen.count_ones() <= MOST_CHANGED) {
        let mut cost = 0.0;
        let mut trial = *digits;
        for (_, &(cell, digit, price)) in
            changes.iter().enumerate().filter(|(bit, _)| chosen >> bit & 1 == 1)
        {
            trial.set(cell, digit);
            cost += price;
        }
        trials.push((cost, trial));
    }

    trials.sort_by(|one, other| one.0.total_cmp(&other.0));
    let puzzles: Vec<Digits> = trials.iter().map(|(_, trial)| trial.only_in(printed)).collect();
    Some(trials[search::how_many(&puzzles).iter().position(|&count| count == HowMany::One)?].1)
}

fn differing(one: &Digits, other: &Digits) -> CellSet {
    Cell::all().filter(|&cell| one.get(cell) != other.get(cell)).collect()
}

/// The cells whose digit a peer has too.
pub fn clashing(digits: &Digits) -> CellSet {
    let clashes =
        |&cell: &Cell| cell.peers().iter().any(|peer| digits.get(peer) == digits.get(cell));
    digits.filled().iter().filter(clashes).collect()
}
