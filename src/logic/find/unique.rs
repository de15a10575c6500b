//! Uniqueness: patterns that could be filled in two ways, and so cannot be all that their cells have.
//!
//! Both finders only find the pattern. Then one of its cells' *extra* candidates must be true, and the
//! four well-known types are four things that can follow from that.

use crate::grid::{Candidate, Cell, CellSet, DigitSet, House};
use crate::logic::found::Found;
use crate::logic::position::Position;
use crate::logic::{Constraint, Difficulty, Proof, Technique};

/// Longer loops are too rare to be worth the search.
const LONGEST_LOOP: usize = 12;

struct Pattern<'a> {
    position: &'a Position,
    cells: CellSet,
    /// The cells with extra candidates.
    roof: CellSet,
    /// The two digits that each cell has in the pattern.
    digits: &'a dyn Fn(Cell) -> DigitSet,
    technique: Technique,
    /// The difficulty of type 1, and of types 2 and 4. Type 3 adds to the latter for its subset.
    difficulties: [Difficulty; 2],
}

impl Pattern<'_> {
    fn extras(&self, cell: Cell) -> DigitSet {
        self.position.candidates(cell) - (self.digits)(cell)
    }

    fn proof(&self, subset: CellSet, locked: Option<Constraint>) -> Proof {
        let list = |digits: &dyn Fn(Cell) -> DigitSet| {
            self.cells.iter().flat_map(|cell| self.position.candidates_in(cell.into(), digits(cell))).collect()
        };
        Proof::Deadly { pattern: list(self.digits), extras: list(&|cell| self.extras(cell)), subset, locked }
    }

    fn conclude(&self, found: &mut Found) {
        let (position, technique, [easiest, usual]) = (self.position, self.technique, self.difficulties);
        let extras: DigitSet = self.roof.iter().map(|cell| self.extras(cell)).collect();
        let plain = || self.proof(CellSet::EMPTY, None);
        if let Some(cell) = self.roof.only() {
            // Type 1: the one cell with extras takes one of them.
            return found.eliminate_as(
                technique,
                easiest,
                position.candidates_in(self.roof, (self.digits)(cell)),
                plain,
            );
        }
        if let Some(digit) = extras.only() {
            // Type 2: the extras are all one digit, so it is in the roof.
            found.eliminate_as(technique, usual, position.candidates_in(self.roof.common_peers(), digit), plain);
        }
        for house in self.roof.common_houses() {
            self.with_subsets(found, house, extras);
            // Type 4: one of two cells takes a locked digit, so the other must take an extra.
            let shared = self.roof.iter().fold(DigitSet::ALL, |shared, cell| shared & (self.digits)(cell));
            for digit in shared
                .iter()
                .filter(|&digit| self.roof.len() == 2 && position.places(digit) & house.cells() == self.roof)
            {
                let gone =
                    self.roof.iter().flat_map(|cell| position.candidates_in(cell.into(), (self.digits)(cell) - digit));
                found.eliminate_as(technique, usual, gone, || {
                    self.proof(CellSet::EMPTY, Some(Constraint::House { house, digit }))
                });
            }
        }
    }

    /// Type 3: the roof acts as one cell that has the extras, and joins a naked subset in its house.
    fn with_subsets(&self, found: &mut Found, house: House, extras: DigitSet) {
        let others = (self.position.blanks() & house.cells()) - self.roof;
        let cells: Vec<Cell> = others.iter().collect();
        for choice in 1..1_u32 << cells.len() {
            let subset: CellSet =
                (0..cells.len()).filter(|place| choice >> place & 1 != 0).map(|place| cells[place]).collect();
            let digits = subset.iter().fold(extras, |digits, cell| digits | self.position.candidates(cell));
            if digits.len() == subset.len() + 1 {
                let difficulty = self.difficulties[1].plus(subset.len().min(3));
                let gone = self.position.candidates_in(others - subset, digits);
                found.eliminate_as(self.technique, difficulty, gone, || self.proof(subset, None));
            }
        }
    }
}

/// Unique rectangles and loops: cells with the same two digits, two or none of them in each house.
pub fn loops(position: &Position, found: &mut Found) {
    let pairs = position.pairs();
    for start in pairs.iter() {
        let digits = position.candidates(start);
        let holders = digits.iter().fold(CellSet::ALL, |cells, digit| cells & position.places(digit));
        // A loop is found from the first of its cells that has no extras.
        let earlier: CellSet = (pairs & holders).iter().take_while(|&cell| cell < start).collect();
        let search = LoopSearch { position, digits, usable: holders - earlier, pairs };
        search.extend(found, [start.into(), CellSet::EMPTY]);
    }
}

struct LoopSearch<'a> {
    position: &'a Position,
    digits: DigitSet,
    usable: CellSet,
    pairs: CellSet,
}

impl LoopSearch<'_> {
    /// The loop's cells have two colours, one for each digit, and each house needs both or neither.
    fn extend(&self, found: &mut Found, colours: [CellSet; 2]) {
        let cells = colours[0] | colours[1];
        let roof = cells - self.pairs;
        let extras = || roof.iter().map(|cell| self.position.candidates(cell) - self.digits).collect::<DigitSet>();
        if cells.len() > LONGEST_LOOP || roof.len() > 2 && extras().len() > 1 {
            return;
        }
        let lone = |cell: Cell| {
            cell.houses().into_iter().find(|house| (cells & house.cells()).len() == 1).map(|house| (cell, house))
        };
        let Some((cell, house)) = cells.iter().find_map(lone) else {
            let (technique, tenths) = match cells.len() {
                4 => (Technique::UniqueRectangle, 45),
                6 => (Technique::UniqueLoop, 46),
                8 => (Technique::UniqueLoop, 47),
                _ => (Technique::UniqueLoop, 50),
            };
            let (position, difficulties) = (self.position, [Difficulty(tenths); 2]);
            return Pattern { position, cells, roof, digits: &|_| self.digits, technique, difficulties }
                .conclude(found);
        };
        let other = usize::from(colours[0].contains(cell));
        for next in
            ((self.usable & house.cells()) - cells).iter().filter(|next| (next.peers() & colours[other]).is_empty())
        {
            let mut colours = colours;
            colours[other] |= next;
            self.extend(found, colours);
        }
    }
}

/// A bivalue universal grave: but for a few extras, each cell has two digits and each digit two places.
pub fn bug(position: &Position, found: &mut Found) {
    let (cells, pairs) = (position.blanks(), position.pairs());
    let roof = cells - pairs;
    // A pattern digit is seen once more in each house; in a house where the cell is the only one with
    // extras, that tells its pattern digits from its extras.
    let mut bare = position.clone();
    for cell in roof.iter() {
        let Some(house) = cell.houses().into_iter().find(|house| (roof & house.cells()).len() == 1) else { return };
        let is_extra = |candidate: &Candidate| (position.places(candidate.digit) & house.cells()).len() != 2;
        position.members(Constraint::Cell { cell }).filter(is_extra).for_each(|extra| bare.eliminate(extra));
    }
    if bare.pairs() == cells && bare.all_open().iter().all(|open| matches!(open.count_ones(), 0 | 2)) {
        let (technique, difficulties) = (Technique::Bug, [Difficulty(56), Difficulty(57)]);
        Pattern { position, cells, roof, digits: &|cell| bare.candidates(cell), technique, difficulties }
            .conclude(found);
    }
}
