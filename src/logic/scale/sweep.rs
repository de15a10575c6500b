//! The easiest rungs on bit masks alone. Most puzzles end here, and none needs an index of its
//! candidates yet.

use crate::grid::{Cell, CellSet, Digit, Grid, House, HouseKind};
use crate::logic::{Difficulty, Rating, Technique};

/// The places left for each digit.
type Places = [CellSet; 9];

/// Takes full houses and hidden singles until there are none. Returns the hardest that was needed,
/// and the places unless the grid is then full.
pub fn hidden_singles(grid: &Grid) -> (Rating, Option<Places>) {
    let mut places = grid.places();
    let mut rating = Rating { difficulty: Difficulty::ZERO, technique: None };
    let mut needed = |tenths: u8, technique: Technique| {
        if Difficulty(tenths) > rating.difficulty {
            rating = Rating { difficulty: Difficulty(tenths), technique: Some(technique) };
        }
        rating.difficulty.0
    };
    let mut hardest = 0;
    while places != [CellSet::EMPTY; 9] {
        // Once a line has been needed, a full house is only one more hidden single.
        hardest = if hardest < 12 && full_houses(&mut places) {
            needed(10, Technique::FullHouse)
        } else if singles_in(&mut places, HouseKind::Box) {
            needed(12, Technique::HiddenSingle)
        } else if hardest < 15 && full_houses(&mut places) {
            needed(10, Technique::FullHouse)
        } else if singles_in(&mut places, HouseKind::Row)
            | singles_in(&mut places, HouseKind::Column)
        {
            needed(15, Technique::HiddenSingle)
        } else {
            return (rating, Some(places));
        };
    }
    (rating, None)
}

fn place(places: &mut Places, cell: Cell, digit: Digit) {
    for own in places.iter_mut() {
        *own -= cell;
    }
    places[digit.index()] -= cell.peers();
}

fn singles_in(places: &mut Places, kind: HouseKind) -> bool {
    let mut has_placed = false;
    for digit in Digit::all() {
        if places[digit.index()].is_empty() {
            continue;
        }
        for house in kind.houses() {
            if let Some(cell) = (places[digit.index()] & house.cells()).only() {
                place(places, cell, digit);
                has_placed = true;
            }
        }
    }
    has_placed
}

fn full_houses(places: &mut Places) -> bool {
    let blanks: CellSet = places.iter().copied().collect();
    let mut has_placed = false;
    for cell in House::all().filter_map(|house| (blanks & house.cells()).only()) {
        let mut digits = Digit::all().filter(|digit| places[digit.index()].contains(cell));
        if let (Some(digit), None) = (digits.next(), digits.next()) {
            place(places, cell, digit);
            has_placed = true;
        }
    }
    has_placed
}
