//! The yardstick: a plain bitmask backtracker, which anyone could write.

use sudoku::grid::{Cell, Digits};

/// The number of solutions, as far as two, always trying the cell with the fewest candidates.
pub fn backtrack(puzzle: &Digits) -> u32 {
    type Houses = [usize; 3];
    fn take(used: &mut [u16; 27], houses: Houses, bit: u16) {
        for house in houses {
            used[house] |= bit;
        }
    }
    fn fill(blanks: &mut [Houses], used: [u16; 27]) -> u32 {
        let free =
            |houses: &Houses| houses.iter().fold(0x3fe, |free: u16, &house| free & !used[house]);
        let Some(best) = (0..blanks.len()).min_by_key(|&place| free(&blanks[place]).count_ones())
        else {
            return 1;
        };
        blanks.swap(0, best);
        let (houses, mut found) = (blanks[0], 0);
        for digit in (1..=9).filter(|digit| free(&houses) >> digit & 1 != 0) {
            let mut used = used;
            take(&mut used, houses, 1 << digit);
            found += if found < 2 { fill(&mut blanks[1..], used) } else { 0 };
        }
        found
    }
    let (mut blanks, mut used) = (Vec::new(), [0; 27]);
    for cell in Cell::all() {
        let houses = cell.houses().map(|house| 9 * house.kind() as usize + house.number());
        match puzzle.get(cell).map(|digit| 1 << digit.get()) {
            Some(bit) if houses.iter().any(|&house| used[house] & bit != 0) => return 0,
            Some(bit) => take(&mut used, houses, bit),
            None => blanks.push(houses),
        }
    }
    fill(&mut blanks, used)
}
